//! Patching a scorecard by name, and telling what changed in it.

use serde_json::{Value, json};
use weighpoint::unstable::compare::compare;
use weighpoint::unstable::document::Document;

use crate::support::sheets::matrix_document;
use crate::support::{refuse, succeed};

fn tender() -> Value {
    let criteria = json!([
        {"name": "Quality", "weight": 70, "criteria": [
            {"name": "Plan", "weight": 3, "scale": {"worst": 0, "best": 5}},
            {"name": "Team", "weight": 1, "scale": {"worst": 0, "best": 5}},
        ]},
        {"name": "Cost", "criteria": [
            {"name": "Price", "weight": 30, "direction": "cost"},
            {"name": "Blend", "weight": 1, "formula": "Plan * Team"},
        ]},
    ]);
    let scores = json!({"A": {"Plan": 4, "Team": 3, "Price": 90}, "B": {"Plan": 2, "Team": 5, "Price": 70}});
    let members = json!([{"name": "Finance", "weights": {"Quality": 50, "Plan": 2}, "scores": {"A": {"Plan": 5}}}]);
    let model = json!({"options": ["A", "B"], "criteria": criteria, "scores": scores});
    matrix_document(model, json!({"members": members, "aggregation": "pooled", "agreed": {"B": {"Plan": 3}}}))
}

fn set(path: &str, value: impl Into<Value>) -> Value {
    json!({"op": "replace", "path": format!("/model/criteria/{path}"), "value": value.into()})
}

fn patched(steps: &[Value]) -> Value {
    succeed("decide", &json!({"document": tender(), "patch": steps, "include_document": true}))
}

fn changes(edit: impl FnOnce(&mut Value)) -> Vec<String> {
    let mut new = tender();
    edit(&mut new);
    let [old, new] = [tender(), new].map(|document| {
        let mut document = Document::from_value(document).unwrap();
        document.tidy();
        document
    });
    compare(Some(&old), Some(&new)).changes
}

#[test]
fn a_patch_reaches_into_a_category_and_says_where_a_criterion_is() {
    let reply = patched(&[set("Quality/criteria/Plan/weight", 9), set("Quality/criteria/Plan/note", "Read twice")]);
    let plan = &reply["document"]["model"]["criteria"][0]["criteria"][0];
    assert_eq!([&plan["weight"], &plan["note"]], ["9", "Read twice"]);
    for path in ["Plan/weight", "Cost/criteria/Plan/weight"] {
        let error = refuse("decide", &json!({"document": tender(), "patch": [set(path, 9)]}));
        assert_eq!(error["hint"], "Use /model/criteria/Quality/criteria/Plan/weight.");
    }
}

#[test]
fn scores_formulas_and_members_follow_names_that_a_patch_changes() {
    let reply = patched(&[
        set("Quality/criteria/Plan/name", "Method"),
        set("Quality/criteria/Team/name", "Staff"),
        set("Quality/name", "Merit"),
    ]);
    let document = &reply["document"];
    assert_eq!(reply["ranking"], patched(&[set("Quality/weight", 70)])["ranking"]);
    assert_eq!(document["model"]["criteria"][1]["criteria"][1]["formula"], "Method * Staff");
    assert_eq!(document["members"][0]["weights"], json!({"Merit": 50, "Method": 2}));
    assert_eq!(document["agreed"], json!({"B": {"Method": 3}}));
}

#[test]
fn a_removed_category_takes_its_members_weights_along() {
    let reply = patched(&[
        json!({"op": "remove", "path": "/model/criteria/Cost/criteria/Blend"}),
        json!({"op": "remove", "path": "/model/criteria/Quality"}),
    ]);
    assert_eq!(reply["document"]["members"][0]["weights"], json!({}));
}

#[test]
fn changes_to_categories_are_told_in_words() {
    let found = changes(|new| {
        let criteria = &mut new["model"]["criteria"];
        let team = criteria[0]["criteria"].as_array_mut().unwrap().remove(1);
        criteria[0]["name"] = "Merit".into();
        criteria[0]["weight"] = 60.into();
        criteria[0]["require"] = json!({"min": 0.6});
        criteria[0]["criteria"].as_array_mut().unwrap().push(json!({"name": "Risk", "weight": 1}));
        criteria[1]["weight"] = 30.into();
        criteria.as_array_mut().unwrap().push(json!({"name": "People", "weight": 10, "criteria": [team]}));
    });
    let expected = [
        r#"Renamed the category "Quality" to "Merit"."#,
        r#"Added the category "People", with weight 10 and the criteria "Team"."#,
        r#"Added the criterion "Risk", with weight 1."#,
        r#"The new "Risk" is in "Merit"."#,
        r#"Moved "Team" from "Merit" to "People"."#,
        r#"The weight of the category "Merit" went from 70 to 60."#,
        r#"The threshold of the category "Merit" is now 0.6; there was none."#,
        r#"The weight of the category "Cost" is now 30; it was the total of its criteria."#,
    ];
    assert_eq!(found, expected);
    let found = changes(|new| {
        let cost = new["model"]["criteria"].as_array_mut().unwrap().remove(1);
        new["model"]["criteria"].as_array_mut().unwrap().push(cost["criteria"][0].clone());
    });
    assert_eq!(
        found,
        [r#"Removed the category "Cost"."#, r#"Removed the criterion "Blend"."#, r#"Moved "Price" out of "Cost"."#]
    );
}

#[test]
fn so_are_those_to_scales_cells_rules_and_the_group() {
    let found = changes(|new| {
        let model = &mut new["model"];
        model["criteria"][0]["criteria"][0]["scale"]["best"] = 10.into();
        model["criteria"][1]["criteria"][0] = json!({"name": "Price", "weight": 30, "scale": "100..50", "budget": 120});
        model["criteria"][1]["criteria"][1]["formula"] = "Plan + Team".into();
        model["scores"]["A"]["Price"] = json!({"low": 80, "high": 95});
        model["scores"]["B"]["Team"] = json!({"value": 5, "note": "Met them"});
        model["portfolio"] = json!({"must": ["A"], "requires": {"B": ["A"]}, "excludes": [["B", "A"]]});
        new["members"][0]["scores"]["A"]["Plan"] = json!({"value": 4, "source": "Page 3"});
        new["aggregation"] = Value::Null;
        new["agreed"]["B"]["Plan"] = json!({"value": 2, "note": "No dates"});
    });
    let expected = [
        r#"The scale of "Plan" went from "0..5" to "0..10"."#,
        r#"The scale of "Price" is now "100..50"; there was none."#,
        r#"The budget of "Price" is now 120; there was none."#,
        r#"The formula of "Blend" went from "Plan * Team" to "Plan + Team"."#,
        r#"The score of "A" for "Price" went from 90 to 80..95."#,
        r#"The note with the score of "B" for "Team" is now "Met them"; there was none."#,
        r#"Added the rule that "A" and "B" exclude each other."#,
        r#"Added the rule that "A" must be chosen."#,
        r#"Added the rule that "B" requires "A"."#,
        r#"The score of "A" for "Plan" in the view of "Finance" went from 5 to 4."#,
        r#"The source with the score of "A" for "Plan" in the view of "Finance" is now "Page 3"; there was none."#,
        r#"The aggregation of the members' views went from "pooled" to "mean"."#,
        r#"The agreed score of "B" for "Plan" went from 3 to 2."#,
        r#"The note with the agreed score of "B" for "Plan" is now "No dates"; there was none."#,
    ];
    assert_eq!(found, expected);
}

#[test]
fn under_a_budget_the_choice_that_changes_is_the_set() {
    let with_budget = |budget: Option<u8>| {
        let mut document = Document::from_value(matrix_document(
            json!({
                "options": ["Roof", "Solar", "Alarm"], "method_options": {"normalization": "none"},
                "criteria": [{"name": "Value", "weight": 1}, {"name": "Cost", "weight": 0, "budget": budget}],
                "scores": {"Roof": {"Value": 9, "Cost": 7}, "Solar": {"Value": 6, "Cost": 5}, "Alarm": {"Value": 1, "Cost": 3}},
            }),
            json!({}),
        ))
        .unwrap();
        document.tidy();
        document
    };
    for (budget, has_changed, effect) in [
        (Some(11), false, "The chosen set is the same."),
        (Some(12), true, r#"The chosen set gains "Solar", and loses "Alarm"."#),
        (None, true, "The choice changed from a set to one option."),
    ] {
        let found = compare(Some(&with_budget(Some(10))), Some(&with_budget(budget)));
        assert_eq!((found.has_choice_changed, found.effects), (has_changed, vec![effect.to_owned()]));
    }
}
