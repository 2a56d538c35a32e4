//! What agents send where a model needs a number, or text in quotes.

use serde_json::{Value, json};
use weighpoint::unstable::base::notes::Notes;
use weighpoint::unstable::base::work::Work;
use weighpoint::unstable::document::Document;

use crate::support::rules::{Defined, decision, fields};
use crate::support::{assert_mentions, each, example, matrix, node, refuse, succeed, text, with};

/// One criterion, with a score for each option.
fn column(scores: Value, criterion: Value) -> Value {
    let rows: Vec<[Value; 1]> = scores.as_array().unwrap().iter().map(|score| [score.clone()]).collect();
    let mut model = matrix(&[json!(1)], &rows);
    model["criteria"][0] = with(model["criteria"][0].take(), criterion);
    model
}

fn weighted(weights: Value) -> Value {
    matrix(weights.as_array().unwrap(), &[[json!(1), json!(0)], [json!(0), json!(1)]])
}

fn scores_read(model: &Value) -> Value {
    let mut rows = succeed("create_decision", model)["ranking"].as_array().unwrap().clone();
    rows.sort_by_key(|row| row["option"].to_string());
    rows.iter().map(|row| row["breakdown"][0]["raw_score"].clone()).collect()
}

fn untidy(kind: &str, model: Value) -> Document {
    Document::from_value(json!({"weighpoint": 1, "kind": kind, "model": model})).unwrap()
}

fn tidied(kind: &str, model: Value) -> Document {
    let mut document = untidy(kind, model);
    document.tidy();
    document
}

/// The verdict, or the fault.
fn said(document: &Document) -> String {
    match document.solve(Work::FULL, &mut Notes::default()) {
        Ok(solved) => solved.conclusion().unwrap().warned().to_string(),
        Err(error) => error.message,
    }
}

#[test]
fn scores_are_read_as_people_write_them() {
    for (scores, unit, read) in [
        (json!([true, false]), "", ["1", "0"]),
        (json!(["yes", 0]), "", ["1", "0"]),
        (json!(["$900", "$1,200"]), "", ["900", "1200"]),
        (json!(["$1.2k", 950]), "", ["1200", "950"]),
        (json!(["$900", "1,200 USD"]), "USD per month", ["900", "1200"]),
        (json!(["1,200", 80]), "", ["1200", "80"]),
        (json!(["30%", "99.999%"]), "", ["30", "99.999"]),
        (json!(["2%", 0.5]), "%", ["2", "0.5"]),
        (json!(["16 GB", "8GB"]), "", ["16", "8"]),
        (json!(["16 GB", 8]), "GB", ["16", "8"]),
        (json!(["1 seat", "5 seats"]), "", ["1", "5"]),
        (json!(["45 min", "2 h"]), "", ["45", "120"]),
        (json!(["90 min", 2]), "hours", ["1.5", "2"]),
        (json!(["1.250 €", "980,50 €"]), "", ["1250", "980.5"]),
        (json!(["1.250 kg", "1.4 kg"]), "", ["1.25", "1.4"]),
        (json!(["1,250", "2,5"]), "", ["1.25", "2.5"]),
        (json!(["1.250", 2]), "", ["1.25", "2"]),
    ] {
        let model = column(scores.clone(), json!({"unit": unit}));
        assert_eq!(scores_read(&model), json!(read), "{scores}");
        let document = tidied("matrix", model.clone());
        assert_eq!(
            ["/scores/A/c1", "/scores/B/c1"].map(|path| document.number(path).unwrap().to_string()),
            read,
            "{scores}"
        );
        assert_eq!(succeed("create_decision", &model)["explanation"], said(&document), "{scores}");
    }
}

#[test]
fn what_is_mixed_or_doubtful_is_refused_once_with_its_cause() {
    for (scores, unit, option, cause) in [
        (json!(["512 GB", "1 TB"]), "", "B", "is in TB, while others are in GB"),
        (json!(["$9", "€9"]), "", "B", "is in €, while others are in $"),
        (json!(["9 USD", "9 CAD"]), "$", "B", "is in CAD, while others are in USD"),
        (json!(["100 MB", "100 Mb"]), "", "B", "is in Mb"),
        (json!(["$9/month", "$90/year"]), "", "B", "is in $/year"),
        (json!(["512 GB", 2]), "TB", "A", "is in GB, while others are in TB"),
        (json!([512, "1 TB"]), "", "B", "512 beside it has no unit"),
        (json!(["30%", 0.7]), "", "A", "0.7 beside it may not be one"),
        (json!(["1.250 €", "900 €"]), "", "A", "could be 1.25 or 1250"),
        (json!(["1.250", "1,200"]), "", "B", "which mark is the decimal one"),
        (json!([true, 7]), "", "A", "a yes or no beside the figure 7"),
        (json!(["8/10", 7]), "", "A", "is 0.8 as a fraction"),
        (json!(["$9", "high"]), "", "B", "which is not a number"),
    ] {
        let model = column(scores.clone(), json!({"unit": unit}));
        let error = refuse("create_decision", &model);
        assert_mentions(&error["message"], cause);
        assert_eq!((text(&error["type"]), text(&error["path"])), ("invalid_input", &*format!("/scores/{option}/c1")));
        assert!(error.get("others").is_none(), "{error}");
        assert_mentions(&said(&tidied("matrix", model)).into(), cause);
    }
}

#[test]
fn a_note_says_how_and_verdicts_keep_the_unit() {
    let result = succeed("create_decision", &column(json!(["$900", "$1,200"]), json!({"require": {"max": "$1k"}})));
    assert_mentions(&result["notes"], r#""c1" as numbers in $: "$1,200" as 1200, "$900" as 900, "$1k" as 1000."#);
    assert_eq!(result["excluded"][0]["reason"], "c1 is $1,200, over the maximum of $1,000");
    let result = succeed("create_decision", &column(json!([true, false]), json!({"require": {"min": true}})));
    assert_eq!(result["excluded"][0]["reason"], "c1 is No, and must be Yes");
    let error = refuse("create_decision", &column(json!(["512 GB", "256 GB"]), json!({"require": {"min": "1 TB"}})));
    assert_eq!((text(&error["path"]), text(&error["hint"])), ("/criteria/0/require/min", "Convert it to GB."));
}

#[test]
fn every_shape_of_scores_and_every_threshold_takes_them() {
    let criteria = json!([{"name": "c1", "weight": 1}]);
    let inline = json!([{"name": "A", "scores": {"c1": "$5"}}, {"name": "B", "scores": {"c1": "€6"}}]);
    let mut model = json!({"options": inline, "criteria": criteria});
    assert_eq!(refuse("create_decision", &model)["path"], "/options/1/scores/c1");
    model["scores"] = json!([{"option": "B", "scores": {"c1": "$7"}}]);
    assert_eq!(scores_read(&model), json!(["5", "7"]), "a score that is overridden is not read");
    model["scores"] = json!({"B": {"c1": "$8"}, "Unlisted": {"c1": "1 TB"}}).to_string().into();
    assert_eq!(scores_read(&model), json!(["5", "8"]));

    let tuned = column(json!([100, 150]), json!({"unit": "$", "preference": {"function": "v_shape", "p": "$200"}}));
    assert_eq!(succeed("create_decision", &with(tuned, json!({"method": "promethee_ii"})))["winner"]["score"], 0.25);
}

#[test]
fn weights_may_be_percentages_but_not_mixed_with_fractions() {
    for weights in [json!(["30%", "70%"]), json!(["30%", 70])] {
        let result = succeed("create_decision", &weighted(weights));
        assert_eq!(each(&result["weights_used"], "weight_normalized"), json!([0.3, 0.7]));
    }
    for weights in [json!(["30%", 0.7]), json!(["30%", 3]), json!(["$30", 3])] {
        assert_eq!(refuse("create_decision", &weighted(weights))["path"], "/criteria/0/weight");
    }
    assert_eq!(refuse("create_decision", &weighted(json!(["-30%", "70%"])))["type"], "invalid_weight");
}

#[test]
fn a_patch_is_read_beside_what_the_document_remembers() {
    let patched = |document: &Document, path: &str, value: Value| {
        let step = json!({"op": "replace", "path": format!("/model{path}"), "value": value});
        let (mut patched, mut notes) = (document.patched(&[step]).unwrap(), Notes::default());
        let untidied = said(&patched);
        patched.tidy_noting(&mut notes);
        assert_eq!(said(&patched), untidied);
        (patched, json!(notes))
    };
    let (laptop, price) = (tidied("matrix", example("laptop")), "/scores/Forge 15/Price");
    let (cheaper, notes) = patched(&laptop, price, json!("$900"));
    assert_eq!((cheaper.text(price), cheaper.typed_number(price)), ("900".into(), "$900".into()));
    assert_mentions(&notes, r#""$900" as 900"#);
    assert_eq!(said(&cheaper), said(&patched(&laptop, price, json!(900)).0));
    assert!(said(&patched(&laptop, price, json!("€900")).0).ends_with("is in €, while others are in $."));

    let (percentages, weight) = (tidied("matrix", weighted(json!(["30%", "70%"]))), "/criteria/0/weight");
    assert_eq!(patched(&percentages, weight, json!("90%")).0.text(weight), "90");
    assert!(said(&patched(&tidied("matrix", weighted(json!([3, 7]))), weight, json!("90%")).0).contains("7 beside it"));
    let mut notes = Notes::default();
    patched(&percentages, weight, json!(0.9)).0.solve(Work::FULL, &mut notes).unwrap();
    assert_mentions(&json!(notes), "counts as 0.9%");

    let mut unit_as_typed = tidied("matrix", column(json!([1, 2]), json!({})));
    unit_as_typed.set_typed("/scores/A/c1", "1", "$1");
    let clash = patched(&unit_as_typed, "/scores/B/c1", json!("€2")).0;
    assert_mentions(&refuse("create_decision", &clash.tool_arguments())["message"], "others are in $");
}

#[test]
fn a_tool_says_how_it_read_a_document_or_a_patch() {
    let patch = json!([{"op": "replace", "path": "/model/scores/Forge 15/Price", "value": "$900"}]);
    let result = succeed("decide", &json!({"document": example("laptop"), "patch": patch}));
    assert_mentions(&result["notes"], r#""$900" as 900"#);
    let document = untidy("matrix", column(json!([true, false]), json!({"require": {"min": 1}})));
    let result = succeed("create_decision", &json!({"document": document}));
    assert_mentions(&result["notes"], r#""Yes" as 1"#);
    assert_eq!(result["excluded"][0]["reason"], "c1 is No, and must be Yes");
}

#[test]
fn members_write_them_too() {
    let mut model = matrix(&[json!("50%"), json!("50%")], &[[json!("$9"), json!(true)], [json!("$7"), json!(true)]]);
    model["members"] = json!([
        {"name": "Ann", "influence": "75%", "weights": {"c1": "80%"}, "scores": {"B": {"c1": "$1,200"}}},
        {"name": "Bo", "influence": "25%", "scores": {"B": {"c2": "no"}}},
    ]);
    let result = succeed("group_decision", &model);
    assert_eq!(each(&result["members"], "winner"), json!(["B", "A"]));
    assert_eq!(each(&result["members"], "influence_normalized"), json!([0.75, 0.25]));
    model["members"][1]["scores"]["B"]["c1"] = "€7".into();
    assert_eq!(refuse("group_decision", &model)["path"], "/members/1/scores/B/c1");
}

#[test]
fn payoffs_take_a_unit_or_yes_and_no() {
    let tree = |a: Value, b: Value| json!({"tree": node("decision", json!([{"name": "A", "payoff": a}, {"name": "B", "payoff": b}]))});
    let table = |a: Value, b: Value| {
        let states = json!([{"name": "S", "probability": 1}]);
        json!({"options": ["A", "B"], "states": states, "payoffs": {"A": {"S": a}, "B": {"S": b}}})
    };
    let kinds: [(_, _, &dyn Fn(Value, Value) -> Value); 2] =
        [("tree", "analyze_tree", &tree), ("payoffs", "analyze_payoffs", &table)];
    for (kind, tool, model) in kinds {
        let times = model(json!("5 days"), json!("2 weeks"));
        assert_mentions(&succeed(tool, &times)["explanation"], "14 days");
        assert!(said(&tidied(kind, times)).contains("14 days"));
        assert_mentions(&succeed(tool, &model(json!(false), json!("yes")))["explanation"], "Choose B");
        assert_mentions(&succeed(tool, &model(json!("$900"), json!("$1,200")))["explanation"], "$1,200");
        for (a, b) in [(json!("5 days"), json!("$900")), (json!(300_000), json!("5 mil")), (json!(true), json!(900))] {
            assert_eq!(refuse(tool, &model(a, b))["type"], "invalid_input");
        }
    }
    let formulas = with(tree(json!("100 / n"), json!("no")), json!({"variables": {"n": 4, "no": 30}}));
    assert_eq!(tidied("tree", formulas.clone()).model(), formulas.as_object().unwrap());
}

#[test]
fn two_of_more_options_are_compared_when_both_are_named() {
    let mut model = with(matrix(&[1], &[[9], [2], [3], [8]]), json!({"option_a": "C", "option_b": "B"}));
    assert_eq!(succeed("compare_two", &model)["scores"], json!({"C": 1, "B": 0}));
    let rows = ["A", "B", "C", "D"].map(|name| json!({"name": name, "scores": model["scores"][name]}));
    assert_eq!(succeed("compare_two", &with(model.clone(), json!({"scores": rows})))["winner"], "C");
    assert_eq!(succeed("compare_two", &with(model.clone(), json!({"options": rows, "scores": null})))["winner"], "C");
    for (option, kind) in
        [(json!("E"), "unknown_option"), (json!("C"), "duplicate_option"), (json!(null), "wrong_option_count")]
    {
        model["option_b"] = option;
        assert_eq!(refuse("compare_two", &model)["type"], kind);
    }
}

#[test]
fn an_enums_own_value_needs_no_inner_quotes() {
    let zones = json!({"type": "string", "enum": ["EU", "UK", "North America", "home"]});
    let schemas = json!({
        "inputSchema": fields(json!({"zone": zones, "home": {"type": "string"}})),
        "outputSchema": fields(json!({"tier": {"enum": ["gold", "silver", "top-up"]}})),
    });
    let rule = |zone: &str, tier: &str| json!({"when": {"zone": zone}, "emit": {"tier": tier}});
    let rules = [rule("home", "top-up"), rule("EU", "gold"), rule("not(UK, EU)", "silver")];
    let mut defined = Defined::with(with(schemas.clone(), json!({"rules": rules, "default": {"tier": "gold"}})));
    assert_mentions(&defined.report["notes"], r#"allowed values of "zone" as text"#);
    for (zone, home, tier) in
        [("EU", "", "gold"), ("North America", "", "silver"), ("UK", "", "gold"), ("EU", "EU", "top-up")]
    {
        assert_eq!(defined.evaluate(json!({"zone": zone, "home": home}))["data"]["tier"], tier, "{zone}");
    }
    let stranger = decision(with(schemas, json!({"rules": [rule("Asia", "gold")]})));
    assert_eq!(refuse("define_rules", &json!({"decision": stranger}))["type"], "unknown_name");
}
