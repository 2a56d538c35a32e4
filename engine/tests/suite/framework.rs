//! `decisionFramework`: its corrections and its own keys.

use serde_json::{Value, json};
use weighpoint::Session;

use crate::support::{assert_mentions, call, each, succeed, with};

fn decision(analysis: &str, more: Value) -> Value {
    let option = |id: &str| json!({"id": id, "name": id.to_uppercase(), "description": "An option"});
    let base = json!({
        "decisionStatement": "Which?",
        "decisionId": "d",
        "analysisType": analysis,
        "stage": "evaluation",
        "options": [option("safe"), option("bold")],
        "stakeholders": ["Sales", 7],
        "constraints": [],
        "timeHorizon": "A year",
        "riskTolerance": "risk-neutral",
        "iteration": 0,
        "nextStageNeeded": true,
    });
    with(base, more)
}

fn outcomes(rows: &[(&str, &str, f64, i32)]) -> Value {
    let outcome = |(option, state, probability, value): &(&str, &str, f64, i32)| {
        json!({
            "optionId": option,
            "description": state,
            "probability": probability,
            "value": value,
            "confidenceInEstimate": 0.9,
        })
    };
    json!({"possibleOutcomes": rows.iter().map(outcome).collect::<Value>()})
}

fn shared_states() -> Value {
    outcomes(&[
        ("safe", "Up", 0.5, 40),
        ("safe", "Down", 0.5, 40),
        ("bold", "Up", 0.5, 200),
        ("bold", "Down", 0.5, -100),
    ])
}

fn evaluated(rows: &[(&str, &str, f64)]) -> Value {
    let criterion = |id, weight| {
        json!({
            "id": id,
            "name": id,
            "description": "A criterion",
            "weight": weight,
            "evaluationMethod": "qualitative",
            "threshold": 0.5,
        })
    };
    let evaluation = |(option, criterion, score): &(&str, &str, f64)| {
        json!({
            "optionId": option,
            "criterionId": criterion,
            "score": score,
            "justification": "Tried it",
        })
    };
    json!({
        "criteria": [criterion("fit", 0.1), criterion("cost", 0.9)],
        "criteriaEvaluations": rows.iter().map(evaluation).collect::<Value>(),
    })
}

fn once(analysis: &str, more: Value) -> Value {
    call("decisionFramework", &decision(analysis, more))
}

fn send(session: &mut Session, more: Value) -> Value {
    serde_json::from_str(&session.call("decisionFramework", &decision("multi-criteria", more).to_string()).text)
        .unwrap()
}

#[test]
fn risk_tolerance_moves_the_recommendation_and_never_the_expected_values() {
    for (risk, choice) in [("risk-averse", "safe"), ("risk-neutral", "bold"), ("risk-seeking", "bold")] {
        let result = once("expected-utility", with(shared_states(), json!({"riskTolerance": risk})));
        assert_eq!(
            (&result["expectedValues"], &result["recommendation"]["optionId"]),
            (&json!({"safe": 40, "bold": 50}), &json!(choice))
        );
        assert_eq!(
            (&result["evpi"], &result["expectedValueIntervals"]["bold"]),
            (&json!(70), &json!({"low": 35, "high": 65}))
        );
        assert_mentions(
            &result["recommendation"]["utility"],
            if risk == "risk-neutral" { "no allowance" } else { "150" },
        );
        let reopened = succeed("analyze_payoffs", &result["document"]["model"]);
        assert_mentions(&reopened["explanation"], &format!("Choose {}.", choice.to_uppercase()));
    }
    assert_mentions(
        &once("expected-utility", shared_states())["sensitivityInsights"],
        "A risk-averse chooser would take SAFE.",
    );
}

#[test]
fn outcomes_that_are_not_shared_make_a_tree_and_have_no_regrets() {
    let own = outcomes(&[("safe", "Steady", 1.0, 40), ("bold", "Jackpot", 0.1, 1000)]);
    let result = once("expected-utility", own.clone());
    assert_mentions(&result["warnings"], "add to 0.1, not 1");
    assert!(result.get("evpi").is_none() && result.get("status").is_none());
    assert_eq!(
        succeed("analyze_tree", &result["document"]["model"])["expected_value"],
        result["expectedValues"]["bold"]
    );

    let regret = once("minimax-regret", own.clone());
    assert!(regret.get("maxRegrets").is_none());
    assert_mentions(&regret["warnings"], "\"safe\" has no \"Jackpot\"");
    assert_eq!(once("maximax", own)["bestCaseValues"], json!({"safe": 40, "bold": 1000}));
}

#[test]
fn an_incomplete_option_gets_no_score_and_the_last_repeat_wins() {
    let rows = [
        ("bold", "fit", 1.0),
        ("safe", "fit", 0.1),
        ("safe", "cost", 0.9),
        ("safe", "fit", 0.9),
        ("ghost", "fit", 1.0),
    ];
    let result = once("multi-criteria", evaluated(&rows));
    assert_eq!(result["multiCriteriaScores"], json!({"safe": 0.9}));
    for words in ["bold on cost", "\"safe on fit\" is repeated", "unknown id \"ghost\""] {
        assert_mentions(&result["warnings"], words);
    }
    assert_eq!(
        (&result["nextStage"], &result["missingForNextStage"]),
        (&json!("analysis"), &json!(["criteriaEvaluations: bold on cost"]))
    );
    let context = &result["document"]["context"];
    assert_eq!(
        (&context["stakeholders"], &context["time_horizon"], &context["justifications"][0]),
        (&json!(["Sales"]), &json!("A year"), &json!("SAFE on fit: Tried it"))
    );
}

#[test]
fn nobody_may_satisfice() {
    let result = once(
        "satisficing",
        evaluated(&[("safe", "fit", 0.4), ("safe", "cost", 1.0), ("bold", "fit", 1.0), ("bold", "cost", 0.2)]),
    );
    assert!(result["satisficingOptionIds"] == json!([]) && result.get("recommendation").is_none());
}

#[test]
fn gaps_come_back_by_impact() {
    let gap = |impact| json!({"description": "Unknown", "impact": impact, "researchMethod": "Ask"});
    assert_eq!(
        each(&once("maximin", json!({"informationGaps": [gap(0.2), gap(0.9)]}))["informationGaps"], "impact"),
        json!([0.9, 0.2])
    );
}

#[test]
fn generated_ids_are_stable_and_avoid_given_ones() {
    let mut session = Session::default();
    let named = |names: &[&str]| {
        json!({
            "options": names.iter().map(|name| json!({"name": name, "description": "x"})).collect::<Value>(),
        })
    };
    assert_eq!(send(&mut session, named(&["A", "B"]))["ids"]["options"], json!(["option-1", "option-2"]));
    let mut later = named(&["C", "B", "D"]);
    later["options"][2]["id"] = json!("option-3");
    assert_eq!(send(&mut session, later)["ids"]["options"], json!(["option-4", "option-2", "option-3"]));
    assert_eq!(
        send(&mut session, with(named(&["Z"]), json!({"decisionId": "__proto__"})))["ids"]["options"],
        json!(["option-1"])
    );
}

#[test]
fn a_failed_call_changes_nothing_and_names_the_field() {
    let mut session = Session::default();
    send(&mut session, evaluated(&[]));
    for (change, named) in [
        (json!({"analysisType": "banana"}), "expected-utility, multi-criteria"),
        (json!({"options": [null]}), "options[0]"),
        (json!({"iteration": "1"}), "iteration"),
        (
            json!({"informationGaps": [{"description": "x", "impact": 2, "researchMethod": "y"}]}),
            "informationGaps[0].impact",
        ),
    ] {
        let failure = send(&mut session, with(json!({"criteria": []}), change));
        assert!(failure["status"] == "failed" && failure["hint"].is_string() && failure["path"].is_string());
        assert_mentions(&failure["error"], named);
    }
    assert_eq!(send(&mut session, json!({"criteria": "not a list"}))["criteriaCount"], 2);
    assert_eq!(send(&mut session, json!({"criteria": []}))["criteriaCount"], 0);
}

#[test]
fn the_least_recently_used_decision_is_forgotten_and_that_is_said() {
    let mut session = Session::default();
    for id in ["old", "kept"] {
        send(&mut session, with(evaluated(&[]), json!({"decisionId": id})));
    }
    for id in 0..999 {
        send(&mut session, json!({"decisionId": id.to_string()}));
    }
    assert_eq!(send(&mut session, json!({"decisionId": "kept"}))["criteriaCount"], 2);
    let forgotten = send(&mut session, json!({"decisionId": "old"}));
    assert_eq!(forgotten["criteriaCount"], 0);
    assert_mentions(&forgotten["notes"], "Nothing is remembered");
}
