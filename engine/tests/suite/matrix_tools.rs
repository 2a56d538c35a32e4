//! What the matrix tools say, beyond the figures that the cases check.

use serde_json::{Value, json};
use weighpoint::Session;

use crate::support::{assert_mentions, each, matrix, refuse, succeed, with};

fn two_by_two() -> Value {
    matrix(&[2, 1], &[[5, 1], [1, 5]])
}

fn explanation(arguments: &Value) -> Value {
    succeed("create_decision", arguments)["explanation"].take()
}

#[test]
fn the_explanation_gives_the_lead_its_reasons_and_the_nearest_switch() {
    let ratings = matrix(&[30, 25, 20, 15, 10], &[[4, 5, 3, 4, 2], [3, 4, 5, 4, 3], [5, 2, 3, 3, 5]]);
    assert_eq!(
        explanation(&with(ratings.clone(), json!({"method_options": {"normalization": "none"}}))),
        "A leads B, 3.85 to 3.80, thanks to c1 and c2. It is close: B wins if c3 rises from 20% to 22% of the total \
         weight."
    );
    assert_mentions(
        &explanation(&matrix(&[1, 1], &[[1, 2], [1, 2], [2, 1]])),
        "C wins if c1 rises from 50% to 51% of the total weight",
    );
    assert_mentions(&explanation(&ratings), "It is a tie: A and B score 0.55 each.");
    assert_mentions(&succeed("create_decision", &ratings)["notes"], "added up as typed, A would win");
    assert_eq!(
        explanation(&matrix(&[1, 1], &[[2, 2], [1, 1]])),
        "A leads B, 1.00 to 0.00, thanks to c1 and c2. No change to a single weight alters the winner."
    );
}

#[test]
fn weightless_constant_and_lost_criteria_are_never_reasons() {
    for method in ["weighted_sum", "weighted_product", "topsis"] {
        let arguments = with(matrix(&[0, 9, 1, 3], &[[9, 5, 1, 4], [1, 5, 2, 1]]), json!({"method": method}));
        assert_mentions(&explanation(&arguments), "thanks to c4.");
    }
}

#[test]
fn the_way_a_number_is_written_does_not_change_the_bytes() {
    let replies = ["0.10", "0.1", "\"0.1\"", "1E-1"].map(|number| {
        let arguments = matrix(&["HERE", "3"], &[["HERE", "7"], ["2", "HERE"]]).to_string().replace("\"HERE\"", number);
        Session::default().call("sensitivity_analysis", &arguments)
    });
    assert!(!replies[0].is_error && replies.iter().all(|reply| *reply == replies[0]));
}

#[test]
fn errors_point_at_the_fault() {
    for (change, kind, path) in [
        (json!({"scores": {"A": {"c1": 1, " c2 ": "x"}, "B": {"c1": 1, "c2": 1}}}), "invalid_input", "/scores/A/ c2 "),
        (json!({"options": ["A", "B", "a/b~"]}), "incomplete_scores", "/scores/a~1b~0/c1"),
        (json!({"options": ["A", "B", {"name": "C", "scores": {"c1": [7]}}]}), "invalid_input", "/options/2/scores/c1"),
        (json!({"scores": [{"option": "A", "scores": {"c1": null}}]}), "missing_parameter", "/scores/0/scores/c1"),
        (json!({"scores": "[1"}), "invalid_scores", "/scores"),
        (json!({"criteria": [{"name": "c1", "weight": "1e400"}]}), "invalid_input", "/criteria/0/weight"),
        (
            json!({"criteria": [{"name": "c1", "weight": 1, "direction": "constructor"}]}),
            "invalid_direction",
            "/criteria/0/direction",
        ),
        (
            json!({"criteria": [{"name": "c1", "weight": 1, "require": {"min": 2, "max": 1}}]}),
            "invalid_input",
            "/criteria/0/require/min",
        ),
        (json!({"method": "__proto__"}), "unknown_method", "/method"),
        (json!({"method_options": {"normalization": "z"}}), "invalid_input", "/method_options/normalization"),
        (
            json!({
                "criteria": [{"name": "c1", "weight": 1, "direction": "cost"}],
                "method_options": {"normalization": "none"},
            }),
            "invalid_direction",
            "/criteria/0/direction",
        ),
        (json!({"steps": 2.9}), "invalid_input", "/steps"),
        (json!({"top": 0}), "invalid_input", "/top"),
    ] {
        let error = refuse("sensitivity_analysis", &with(two_by_two(), change));
        assert_eq!((&error["type"], &error["path"]), (&json!(kind), &json!(path)), "{error}");
    }
}

#[test]
fn what_is_ignored_or_rounded_is_noted() {
    let mut arguments = with(two_by_two(), json!({"metod": "topsis"}));
    arguments["scores"]["A"]["unused"] = json!("text");
    arguments["scores"]["Z"] = json!(5);
    arguments["scores"]["B"]["c1"] = json!("0.123456789012345678901234567891");
    let notes = &succeed("create_decision", &arguments)["notes"];
    for words in ["Did you mean \"method\"?", "\"unused\"", "\"Z\"", "rounded", "two options"] {
        assert_mentions(notes, words);
    }
}

#[test]
fn must_haves_leave_one_winner_or_say_who_failed() {
    let mut arguments = two_by_two();
    arguments["criteria"][1]["require"] = json!({"min": 5});
    let result = succeed("create_decision", &arguments);
    assert_eq!((each(&result["ranking"], "option"), each(&result["excluded"], "option")), (json!(["B"]), json!(["A"])));
    assert_eq!(succeed("sensitivity_analysis", &arguments)["robustness_pct"], "100.0%");
    let compared = succeed("compare_two", &arguments);
    assert_eq!((&compared["winner"], &compared["margin"]), (&json!("B"), &Value::Null));

    arguments["criteria"][0]["require"] = json!({"min": 2});
    let error = refuse("create_decision", &arguments);
    assert_mentions(&error["message"], "A (c2 is 1, under the minimum of 5) and B (c1 is 1, under the minimum of 2)");
}

#[test]
fn summary_and_top_shorten_the_result() {
    let arguments = with(matrix(&[1], &[[1], [3], [2]]), json!({"detail": "summary", "top": 1}));
    let result = succeed("create_decision", &arguments);
    assert_eq!(result["ranking"], json!([{"rank": 1, "option": "B", "score": 1, "score_exact": "1"}]));
    assert_eq!(result["rows_left_out"], 2);
    assert!(succeed("sensitivity_analysis", &arguments)["per_criterion"][0].get("scenario_winners").is_none());
}

#[test]
fn ratio_and_typed_scales_keep_the_size_of_a_gap() {
    let scores = |normalization: &str, rows: &[[&str; 1]]| {
        let arguments = with(matrix(&["1"], rows), json!({"method_options": {"normalization": normalization}}));
        each(&succeed("create_decision", &arguments)["ranking"], "score_exact")
    };
    assert_eq!(scores("ratio", &[["100"], ["99"]]), json!(["1", "0.99"]));
    assert_eq!(
        scores("none", &[["3e-27"], ["2e-27"]]),
        json!([format!("0.{}3", "0".repeat(26)), format!("0.{}2", "0".repeat(26))])
    );
}

#[test]
fn a_sweep_to_no_weight_at_all_is_no_flip_and_halves_round_up() {
    let alone = with(matrix(&[1], &[[1], [2]]), json!({"variation": 1}));
    assert_eq!(succeed("sensitivity_analysis", &alone)["robustness_score"], 1);
    // 13 of 16 is 81.25%.
    let result = succeed(
        "sensitivity_analysis",
        &with(matrix(&[5, 3], &[[1, 0], [0, 1]]), json!({"variation": 0.8, "steps": 8})),
    );
    assert_eq!(result["robustness_pct"], "81.3%");
}

#[test]
fn the_weighted_product_breaks_even_where_the_powers_match() {
    // A is 8 times B on c1, and B twice A on c2: level when c2 weighs 3 times c1.
    let arguments = with(matrix(&[1, 1], &[[8, 1], [1, 2]]), json!({"method": "weighted_product"}));
    let above = &succeed("sensitivity_analysis", &arguments)["per_criterion"][1]["break_even"]["above"];
    assert_eq!(*above, json!({"weight": 3, "weight_normalized": 0.75, "winner": "B"}));
}

#[test]
fn scores_give_the_same_reply_however_they_are_written() {
    let reply = |scores: &str| {
        let criteria = r#"[{"name": "x", "weight": 2}, {"name": "y", "weight": 1}]"#;
        let arguments = format!(r#"{{"options": ["A", "B"], "scores": {scores}, "criteria": {criteria}}}"#);
        weighpoint::Session::default().call("create_decision", &arguments).text
    };
    let plain = r#"{"A": {"x": 1.5, "y": "-2"}, "B": {"x": 3, "y": 0.10}}"#;
    assert!(reply(plain).contains("B leads A"));
    for other in [
        r#"{"A":{"x":15e-1,"y":-2},"B":{"x":3E0,"y":"+.1"}}"#,
        "{ \"A\"\t: {\r\n\"x\" : 1.50 , \"y\": -2 } ,\n \"B\": {\"x\": 3, \"y\": 0.1}\n}",
        r#"{"B": {"x": 3, "y": 0.1}, "A": {"y": -2, "x": 1.5}}"#,
        r#"{"A": {"x": 9, "y": -2, "x": 1.5}, "B": {"x": 3, "y": 0.1}}"#,
        r#"{"A": {"x": 1.5, "y": -2}, "B": {"x": 0, "y": 0}, "B": {"\u0078": 3, "y": "0.\u0031"}}"#,
    ] {
        assert_eq!(reply(other), reply(plain), "{other}");
    }
    assert!(reply(&plain.replace("0.10", r#"0.1, "z": 1"#)).contains("not among the criteria"));
    assert!(reply(&plain.replace("0.10", &format!("{}{}", "[".repeat(200), "]".repeat(200)))).contains("too_large"));
}

#[test]
fn scores_sent_as_broken_json_text_are_invalid_scores() {
    let with_scores = |text: String| with(matrix(&[1], &[[1], [2]]), json!({"scores": text}));
    let whole = r#"{"A": {"c1": 1}, "B": {"c1": 2}}"#;
    succeed("create_decision", &with_scores(whole.into()));
    for ending in ["2", "2}", "2}}}", "02}}", ".2}}", "2.}}", "-.2}}", "\"2}}", "2,}}"] {
        let broken = with_scores(whole.replace("2}}", ending));
        assert_eq!(refuse("create_decision", &broken)["type"], "invalid_scores", "{ending}");
    }
}
