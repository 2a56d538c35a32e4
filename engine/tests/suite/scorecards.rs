//! Categories, scales, uncertain cells, formulas and pooled raters through the tools, beyond the shared cases.

use serde_json::{Value, json};
use weighpoint::unstable::document::Document;
use weighpoint::unstable::kinds::matrix::edit::{members, typed_scale, warnings};

use crate::support::{assert_mentions, each, matrix, refuse, succeed, text, with};

fn tender() -> Value {
    json!({
        "options": ["Ash", "Beech", "Cedar"],
        "criteria": [
            {"name": "Quality", "weight": 60, "criteria": [
                {"name": "Plan", "weight": 2, "scale": {"worst": 0, "best": 10}},
                {"name": "Team", "weight": 1, "scale": {"levels": ["Weak", "Fair", "Strong"]}},
            ]},
            {"name": "Price", "weight": 40, "direction": "cost", "scale": "ratio"},
        ],
        "scores": {
            "Ash": {"Plan": 9, "Team": "Strong", "Price": 100},
            "Beech": {"Plan": 6, "Team": "Fair", "Price": 80},
            "Cedar": {"Plan": 3, "Team": "Weak", "Price": 50},
        },
    })
}

/// `model` with a value at each path. Null takes one away.
fn changed(mut model: Value, changes: Value) -> Value {
    for (path, value) in changes.as_object().unwrap() {
        let (parent, key) = path.rsplit_once('/').unwrap();
        let parent = model.pointer_mut(parent).unwrap().as_object_mut().unwrap();
        drop(if value.is_null() { parent.shift_remove(key) } else { parent.insert(key.into(), value.clone()) });
    }
    model
}

fn scores(tool: &str, model: &Value) -> Value {
    each(&succeed(tool, model)["ranking"], "score")
}

#[test]
fn each_fault_has_its_type_and_its_place() {
    const PLAN: &str = "/criteria/0/criteria/0/scale";
    let many: Vec<String> = (0..101).map(|level| format!("L{level}")).collect();
    let deep = (0..9).fold(
        json!({"name": "Plan", "weight": 1}),
        |inner, depth| json!({"name": format!("G{depth}"), "criteria": [inner]}),
    );
    let faults = json!([
        [{PLAN: {"worst": 3, "best": 3}}, "invalid_scale", PLAN],
        [{PLAN: {"worst": 3}}, "invalid_scale", PLAN],
        [{PLAN: {"points": [[0, 0]]}}, "invalid_scale", PLAN],
        [{PLAN: {"points": [[0, 0], [5, 1.2]]}}, "invalid_scale", PLAN],
        [{PLAN: {"target": 5}}, "invalid_scale", PLAN],
        [{PLAN: {"min": 5, "target": 5, "max": 9}}, "invalid_scale", PLAN],
        [{PLAN: {"levels": ["Low", "low"]}}, "invalid_scale", PLAN],
        [{PLAN: {"levels": [{"name": "A", "value": 1}, {"name": "B", "value": 0}]}}, "invalid_scale", PLAN],
        [{PLAN: "whatever"}, "invalid_scale", PLAN],
        [{PLAN: {"levels": many}}, "too_large", PLAN],
        [{"/criteria/0/criteria/0/direction": "cost"}, "invalid_direction", "/criteria/0/criteria/0/direction"],
        [{"/criteria/0/direction": "cost"}, "invalid_input", "/criteria/0/direction"],
        [{"/scores/Ash/Plan": {"low": 5, "high": 4}}, "invalid_scores", "/scores/Ash/Plan"],
        [{"/scores/Ash/Plan": {"value": 5, "low": 4, "high": 6}}, "invalid_scores", "/scores/Ash/Plan"],
        [{"/scores/Ash/Team": "Strong..Weak"}, "invalid_scores", "/scores/Ash/Team"],
        [{"/scores/Ash/Price": "?"}, "invalid_scores", "/scores/Ash/Price"],
        [{"/scores/Ash/Price": 0}, "invalid_scores", "/scores/Ash/Price"],
        [{"/scores/Ash/Price": -1, "/criteria/1/scale": null, "/criteria/1/budget": 9}, "invalid_scores", "/scores/Ash/Price"],
        [{"/scores/Ash/Team": null}, "incomplete_scores", "/scores/Ash/Team"],
        [{"/criteria/1/budget": -1}, "invalid_input", "/criteria/1/budget"],
        [{"/criteria/0/criteria/0/weight": 0, "/criteria/0/criteria/1/weight": 0}, "invalid_weight", "/criteria/0/criteria/0/weight"],
        [{"/criteria/0/name": "Plan"}, "duplicate_criterion", "/criteria/0/criteria/0/name"],
        [{"/criteria/0/criteria": []}, "invalid_input", "/criteria/0/criteria"],
        [{"/criteria": [deep]}, "too_large", "/criteria/0".repeat(9)],
        [{"/scores/Ash/Price": {"low": 90, "high": 110}}, "unsupported", "/scores/Ash/Price"],
        [{PLAN: null, "/method_options": {"normalization": "none"}}, "unsupported", PLAN],
        [{PLAN: null, "/criteria/0/require": {"min": 0.5}}, "unsupported", PLAN],
        [{PLAN: null, "/method": "price_per_point", "/method_options": {"price": "Price"}}, "unsupported", PLAN],
        [{"/method": "price_per_point"}, "missing_parameter", "/method_options/price"],
        [{"/method": "price_per_point", "/method_options": {"price": "Prize"}}, "unknown_name", "/method_options/price"],
        [{"/method": "price_per_point", "/method_options": {"price": "Price"}, "/scores/Cedar/Plan": 0}, "invalid_scores", "/scores/Cedar/Price"],
        [{"/to_win": "Oak"}, "unknown_option", "/to_win"],
        [{"/to_win": "Cedar", "/criteria/0/require": {"min": "50%"}}, "invalid_input", "/to_win"],
        [{"/to_win": "Cedar", "/method": "electre_iii"}, "unsupported", "/to_win"],
        [{"/criteria/1/formula": "Price * 2"}, "circular_variables", "/criteria/1/formula"],
        [{"/criteria/1/formula": "Plain * 2"}, "unknown_name", "/criteria/1/formula"],
        [{"/criteria/1/formula": "1 + Plan / Team"}, "out_of_range", "/scores/Cedar/Price"],
        [{"/criteria/1/formula": "Plan", "/scores/Beech/Plan": "?"}, "unsupported", "/scores/Beech/Plan"],
        [{"/aggregation": "pooled", "/members": [{"name": "One", "scores": {"Ash": {"Plan": "3..4"}}}]}, "unsupported", "/members/0/scores/Ash/Plan"],
        [{"/aggregation": "pooled", "/members": [{"name": "One"}], "/scores/Ash/Plan": null}, "incomplete_scores", "/scores/Ash/Plan"],
    ]);
    for fault in faults.as_array().unwrap() {
        let error = refuse("sensitivity_analysis", &changed(tender(), fault[0].clone()));
        assert_eq!([&error["type"], &error["path"]], [&fault[1], &fault[2]], "{}: {error}", fault[0]);
        assert!(error["others"].is_null(), "{error}");
    }
}

#[test]
fn scales_and_cells_may_be_written_as_in_a_sheet_and_with_units() {
    let typed = json!({
        "/criteria/0/criteria/0/scale": "0..10", "/criteria/0/criteria/1/scale": "Weak < Fair < Strong",
        "/criteria/1/scale": "$1,200..$40", "/scores/Ash/Price": "$90 to $110 // Quoted // https://example.org/q",
        "/scores/Beech/Team": "fair..Strong", "/scores/Cedar/Price": {"value": "$50"},
    });
    let plain = json!({
        "/criteria/1/scale": {"worst": 1200, "best": 40}, "/scores/Ash/Price": {"low": 90, "high": 110},
        "/scores/Beech/Team": {"low": "Fair", "high": "Strong"},
    });
    let (typed, plain) = (changed(tender(), typed), changed(tender(), plain));
    assert_eq!(scores("create_decision", &typed), scores("create_decision", &plain));
    assert_eq!(scores("create_decision", &json!({"document": typed})), scores("create_decision", &plain));
    let price = &succeed("create_decision", &typed)["ranking"][0]["breakdown"][2];
    assert_eq!([&price["given"], &price["note"], &price["source"]], ["$90 to $110", "Quoted", "https://example.org/q"]);
}

#[test]
fn the_verdict_says_what_the_unknowns_could_do() {
    let says = |changes, words| {
        assert_mentions(&succeed("create_decision", &changed(tender(), changes))["explanation"], words)
    };
    says(json!({"/scores/Cedar/Team": "?"}), "However the unknowns turn out, that holds.");
    says(json!({"/scores/Ash/Plan": "?"}), "may yet come first. Find out Plan for Ash first.");
    says(
        json!({"/scores/Ash/Plan": "7..10", "/criteria/0/criteria/0/require": {"min": 8}}),
        "Ash may yet fail the must-have on Plan",
    );
    says(json!({"/scores/Ash/Plan": "?", "/method": "topsis"}), "Unknowns count at their mean");
}

#[test]
fn a_threshold_is_inclusive_and_excludes_only_what_is_sure_to_fail() {
    let limited =
        |min: &str| changed(tender(), json!({"/criteria/0/require": {"min": min}, "/scores/Cedar/Plan": "3..9"}));
    let exactly = succeed("create_decision", &limited("0.6"));
    assert_eq!(exactly["at_risk"], json!([{"option": "Cedar", "criterion": "Quality"}]));
    assert_eq!(each(&exactly["excluded"], "reason"), json!(["Quality is 0.57, under the minimum of 0.6"]));
    assert_eq!(each(&succeed("create_decision", &limited("60.01%"))["excluded"], "option"), json!(["Beech", "Cedar"]));
}

#[test]
fn a_note_names_the_criteria_that_allow_rank_reversal() {
    assert_mentions(&succeed("create_decision", &tender())["notes"], "With no fixed scale for Price,");
    let fixed =
        succeed("create_decision", &changed(tender(), json!({"/criteria/1/scale": {"worst": 120, "best": 40}})));
    assert!(!fixed["notes"].to_string().contains("reversal"));
}

#[test]
fn a_backlog_is_an_ordered_list_and_its_inputs_raise_no_doubt() {
    let rows: Vec<[i64; 2]> = (1..=12).map(|item| [item * 3 % 13, item]).collect();
    let mut backlog = with(matrix(&[0, 0], &rows), json!({"method_options": {"normalization": "none"}}));
    backlog["criteria"][1]["direction"] = "cost".into();
    backlog["criteria"].as_array_mut().unwrap().push(json!({"name": "WSJF", "weight": 1, "formula": "c1 / c2"}));
    let result = succeed("create_decision", &backlog);
    assert!(
        text(&result["explanation"])
            .starts_with("In order of WSJF: 1. A (3); 1. B (3); 1. C (3); 1. D (3); 5. H (1.375); and 7 more.")
    );
    assert_eq!([&result["warnings"], &result["notes"]], [&json!([]); 2]);
    let remedies = succeed("sensitivity_analysis", &with(backlog, json!({"to_win": "H"})))["to_win"].take();
    assert_eq!(each(&remedies, "to").to_string(), "[24,3.666666,3]");
}

#[test]
fn price_per_point_joins_the_agreement_only_when_chosen_and_is_sampled_as_itself() {
    let by_price = changed(
        tender(),
        json!({"/method": "price_per_point", "/method_options": {"price": "Price"}, "/scores/Beech/Price": 60}),
    );
    let tested = succeed("analyze_robustness", &with(by_price, json!({"sampling": "fixed"})));
    assert_eq!(tested["chance_of_winning"], json!({"Ash": 0, "Beech": 1, "Cedar": 0}));
    assert_eq!(tested["method_agreement"]["methods"]["price_per_point"]["winners"], json!(["Beech"]));
    assert!(!succeed("analyze_robustness", &tender())["method_agreement"].to_string().contains("price_per_point"));
}

#[test]
fn every_matrix_tool_analyses_the_pooled_matrix() {
    let panel = json!({
        "aggregation": "pooled",
        "members": [
            {"name": "One", "influence": 3, "weights": {"Quality": 40}, "scores": {"Ash": {"Plan": 1}}},
            {"name": "Two", "scores": {"Ash": {"Plan": 5}, "Beech": {"Plan": "?", "Price": 90}}},
            {"name": "Three", "influence": 0, "scores": {"Cedar": {"Plan": 10}}},
        ],
        "agreed": {"Beech": {"Price": {"value": 70, "note": "Corrected"}}},
    });
    let by_hand = json!({"/criteria/0/weight": 0.525, "/criteria/1/weight": 0.475, "/scores/Ash/Plan": 2, "/scores/Beech/Price": 70});
    let (pooled, by_hand) = (with(tender(), panel), changed(tender(), by_hand));
    for method in ["weighted_sum", "topsis", "electre_iii"] {
        let under = |model: &Value| with(model.clone(), json!({"method": method}));
        for tool in ["create_decision", "score_options", "group_decision"] {
            assert_eq!(scores(tool, &under(&pooled)), scores("create_decision", &under(&by_hand)), "{tool}, {method}");
        }
    }
    let pair = json!({"option_a": "Cedar", "option_b": "Ash"});
    for (tool, more, key) in [
        ("compare_two", pair, "scores"),
        ("analyze_robustness", json!({}), "rank_acceptability"),
        ("sensitivity_analysis", json!({"to_win": "Ash"}), "to_win"),
    ] {
        let solve = |model: &Value| succeed(tool, &with(model.clone(), more.clone()))[key].take();
        assert_eq!(solve(&pooled), solve(&by_hand), "{tool}");
    }
    let decided = |model: &Value| succeed("decide", &json!({"document": model}))["ranking"].take();
    assert_eq!(decided(&pooled), decided(&by_hand));
    let ignored = succeed("create_decision", &changed(pooled, json!({"/aggregation": null})));
    assert_mentions(&ignored["notes"], "Ignored the members.");
}

#[test]
fn only_a_document_that_the_first_release_would_misread_is_version_2() {
    let version = |model: Value, beside: Value, given: u8| {
        let document = with(json!({"weighpoint": given, "kind": "matrix", "model": model}), beside);
        serde_json::from_str::<Value>(&Document::from_value(document).unwrap().to_json()).unwrap()["weighpoint"].take()
    };
    let flat = || matrix(&[1, 2], &[[1, 2], [2, 1]]);
    for given in [1, 2] {
        assert_eq!(version(flat(), json!({"members": [{"name": "One", "scores": {"A": {"c1": 3}}}]}), given), 1);
        assert_eq!(version(tender(), json!({}), given), 2);
        assert_eq!(version(flat(), json!({"aggregation": "pooled"}), given), 2);
        let uses = json!({"/criteria/0/budget": 3, "/criteria/0/formula": "c2", "/scores/A/c1": {"value": 1}, "/portfolio": {}});
        for (path, value) in uses.as_object().unwrap() {
            assert_eq!(version(changed(flat(), json!({path: value})), json!({}), given), 2, "{path}");
        }
    }
}

#[test]
fn under_none_a_weightless_criterion_has_no_break_even_and_takes_none_from_the_others() {
    let plain = with(
        matrix(&[3, 2, 0, 0], &[[5, 1, 1, 1], [1, 5, 9, 9]]),
        json!({"method_options": {"normalization": "none"}}),
    );
    let model = changed(plain, json!({"/criteria/2/scale": "0..10", "/criteria/3/direction": "cost"}));
    let found = each(&succeed("sensitivity_analysis", &model)["per_criterion"], "break_even");
    assert_eq!([&found[0]["below"]["weight"], &found[1]["above"]["weight"]], [2, 3]);
    assert_eq!([&found[2], &found[3]], [&json!({"below": null, "above": null}); 2]);
}

#[test]
fn a_score_far_off_its_scale_warns_even_where_a_mean_hides_it() {
    let warned = |changes| each(&succeed("create_decision", &changed(tender(), changes))["warnings"], "type");
    assert_eq!(warned(json!({"/scores/Ash/Plan": 12})), json!([]));
    assert_eq!(warned(json!({"/scores/Ash/Plan": 85})), json!(["off_scale"]));
    let rater =
        |name, influence, score| json!({"name": name, "influence": influence, "scores": {"Ash": {"Plan": score}}});
    let panel = json!({"/aggregation": "pooled", "/members": [rater("One", 1, 77), rater("Two", 30, 7)]});
    assert_eq!(warned(panel.clone()), json!(["off_scale"]));
    assert_eq!(warned(with(panel, json!({"/agreed": {"Ash": {"Plan": 7}}}))), json!([]));
}

#[test]
fn a_price_on_a_rising_scale_warns_until_it_is_turned_or_confirmed() {
    let model = changed(tender(), json!({"/criteria/1/direction": null, "/criteria/1/scale": "$40..$120"}));
    let mut document = Document::from_value(json!({"weighpoint": 2, "kind": "matrix", "model": model})).unwrap();
    document.tidy();
    let [warning] = &warnings::unsettled(&document)[..] else { panic!("{:?}", warnings::unsettled(&document)) };
    assert!(warning.message.starts_with("Lower is probably better for Price"));
    let mut kept = document.clone();
    warnings::settle(&mut kept, warning);
    warnings::cure(&mut document, warning.cure.as_ref().unwrap());
    assert_eq!([typed_scale(&kept, 2), typed_scale(&document, 2)], ["$40..$120", "$120..$40"]);
    assert!(warnings::unsettled(&kept).is_empty() && warnings::unsettled(&document).is_empty());
}

#[test]
fn the_verdict_says_when_one_rater_alone_changed_a_shared_score_that_decides() {
    let members = json!([{"name": "Legal", "scores": {"Ash": {"Price": 1000}}}, {"name": "Finance"}]);
    let result = succeed("group_decision", &with(tender(), json!({"members": members, "aggregation": "pooled"})));
    assert_mentions(
        &result["explanation"],
        "Legal alone changed Price for Ash from 100 to 1,000: without that, Ash would win.",
    );
}

#[test]
fn agreed_scores_that_are_put_in_the_model_count_and_reach_no_view() {
    let model = with(tender(), json!({"agreed": {"Ash": {"Plan": {"value": 0, "note": "Withdrawn"}}}}));
    let document = json!({"weighpoint": 2, "kind": "matrix", "model": model, "members": [{"name": "One"}], "aggregation": "pooled"});
    assert_eq!(succeed("decide", &json!({"document": document}))["ranking"][0]["option"], "Beech");
    let view = members::as_view_of(&Document::from_value(document).unwrap(), "Two");
    assert!(!view.to_json().contains("Withdrawn"));
}

#[test]
fn an_option_is_not_called_dominated_while_an_unknown_could_save_it() {
    let dominated = |cell| {
        let model = changed(matrix(&[1, 1], &[[6, 6], [5, 1]]), json!({"/scores/B/c2": cell}));
        each(&succeed("analyze_robustness", &model)["dominated"], "option")
    };
    assert_eq!([dominated("1..9"), dominated("1..6")], [json!([]), json!(["B"])]);
}

#[test]
fn a_threshold_typed_in_points_is_told_to_be_a_share() {
    let skill = json!({"name": "Skill", "weight": 1, "scale": {"worst": 0, "best": 100}});
    let model = json!({
        "options": ["Oak", "Elm"],
        "criteria": [{"name": "Quality", "require": {"min": 60}, "criteria": [skill]}],
        "scores": {"Oak": {"Skill": 80}, "Elm": {"Skill": 70}},
    });
    assert_mentions(&refuse("create_decision", &model)["hint"], "Write its threshold as a share");
}
