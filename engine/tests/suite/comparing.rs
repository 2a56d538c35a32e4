//! What changed between two versions of a decision, and whether the choice did.

use serde_json::{Value, json};
use weighpoint::unstable::compare::{Comparison, compare};
use weighpoint::unstable::document::Document;
use weighpoint::unstable::examples::EXAMPLES;

use crate::support::rules::decision;
use crate::support::{example, matrix};

fn compared(kind: &str, old: &Value, new: &Value) -> Comparison {
    let [old, new] = [old, new].map(|model| {
        let mut document = Document::from_value(json!({"weighpoint": 1, "kind": kind, "model": model})).unwrap();
        document.tidy();
        document
    });
    compare(Some(&old), Some(&new))
}

fn edited(kind: &str, old: &Value, edit: impl FnOnce(&mut Value)) -> Comparison {
    let mut new = old.clone();
    edit(&mut new);
    compared(kind, old, &new)
}

fn renamed(kind: &str, old: &Value, from: &str, to: &str) -> Comparison {
    edited(kind, old, |new| *new = serde_json::from_str(&new.to_string().replace(from, to)).unwrap())
}

fn list(value: &mut Value) -> &mut Vec<Value> {
    value.as_array_mut().unwrap()
}

#[test]
fn a_decision_is_the_same_as_itself_however_it_is_written() {
    for example in &EXAMPLES {
        let document = example.document().unwrap();
        let same = compare(Some(&document), Some(&document));
        assert!(same.changes.is_empty() && !same.has_choice_changed, "{}", example.id);
    }
    assert!(compared("matrix", &matrix(&[1], &[[1], [2]]), &matrix(&["1.0"], &[["1"], ["2e0"]])).changes.is_empty());
}

#[test]
fn a_matrix_is_compared_by_name() {
    let found = edited("matrix", &example("laptop"), |new| {
        list(&mut new["options"]).remove(1);
        list(&mut new["options"]).push("Nova".into());
        new["scores"]["Nova"] = json!({"Price": 500, "Battery": 20, "Memory": 32});
        list(&mut new["criteria"]).pop();
        new["criteria"][0]["weight"] = 50.into();
        new["criteria"][0]["require"]["max"] = Value::Null;
        new["criteria"][1]["direction"] = "min".into();
        list(&mut new["criteria"]).swap(0, 1);
        new["scores"]["Slate 14"]["Price"] = "$999".into();
        new["method"] = "topsis".into();
    });
    let expected = [
        r#"Removed the option "Forge 15"."#,
        r#"Added the option "Nova", with Price 500, Battery 20 and Memory 32."#,
        r#"Removed the criterion "Mass"."#,
        r#"The criteria are in another order: "Battery", "Price" and "Memory"."#,
        r#"For "Battery", lower is now better; higher was."#,
        r#"The weight of "Price" went from 35 to 50."#,
        r#"The required maximum of "Price" was 1500; now there is none."#,
        r#"The score of "Slate 14" for "Price" went from 949 to $999."#,
        r#"The method is now "topsis"; there was none."#,
    ];
    assert_eq!(found.changes, expected);
    assert!(found.has_choice_changed);
}

#[test]
fn a_new_criterion_comes_with_its_scores() {
    let found = compared("matrix", &matrix(&[1], &[[1], [2]]), &matrix(&[1, 3], &[[1, 5], [2, 4]]));
    let expected = [r#"Added the criterion "c2", with weight 3."#, r#"Under the new "c2", "A" has 5 and "B" has 4."#];
    assert_eq!(found.changes, expected);
}

#[test]
fn a_tie_is_a_choice_of_its_own_and_a_new_name_is_not() {
    let weighted = |weights: [i32; 2]| matrix(&weights, &[[1, 0], [0, 1]]);
    for (weights, has_changed, effect) in [
        ([3, 1], false, r#"The choice is still "A"."#),
        ([1, 1], true, r#"The choice changed from "A" to a tie between "A" and "B"."#),
        ([1, 2], true, r#"The choice changed from "A" to "B"."#),
        ([-1, 2], true, "There was a verdict, and now there is none."),
    ] {
        let found = compared("matrix", &weighted([2, 1]), &weighted(weights));
        assert_eq!((found.has_choice_changed, found.effects), (has_changed, vec![effect.into()]));
    }
    let found = renamed("matrix", &weighted([2, 1]), r#""A""#, r#""Oak""#);
    assert_eq!((found.has_choice_changed, found.changes), (false, vec![r#"Renamed the option "A" to "Oak"."#.into()]));
    assert_eq!(
        renamed("matrix", &weighted([2, 1]), "c1", "Grain").changes,
        [r#"Renamed the criterion "c1" to "Grain"."#]
    );
}

#[test]
fn with_members_the_groups_choice_counts() {
    let [old, new] = [1, 9].map(|weight| {
        let (model, members) = (matrix(&[2, 1], &[[1, 0], [0, 1]]), json!([{"name": "Ann", "weights": {"c2": weight}}]));
        let root = json!({"weighpoint": 1, "kind": "matrix", "name": format!("v{weight}"), "model": model, "members": members});
        Document::from_value(root).unwrap()
    });
    let found = compare(Some(&old), Some(&new));
    let expected =
        [r#"The name went from "v1" to "v9"."#, r#"The weight of "c2" in the view of "Ann" went from 1 to 9."#];
    assert_eq!(found.changes, expected);
    assert_eq!(found.effects, [r#"The choice changed from "A" to "B"."#]);
}

#[test]
fn a_tree_is_compared_along_its_routes() {
    let found = edited("tree", &example("lawsuit"), |new| {
        new["variables"]["p_appeal"] = "1%".into();
        new["tree"]["branches"][0]["then"]["branches"][0]["probability"] = "70%".into();
        list(&mut new["tree"]["branches"]).insert(0, json!({"name": "Drop it", "payoff": -5}));
    });
    let expected = [
        r#"The variable "p_appeal" went from 10% to 1%."#,
        r#"Added the branch "Drop it", with payoff -5."#,
        r#"The probability of "Win" after "Go to trial" went from "p_win" to 70%."#,
    ];
    assert_eq!(found.changes, expected);
    assert_eq!(found.effects, [r#"The choice after "Go to trial › Lose" changed from "Appeal" to "Accept it"."#]);
    assert!(found.has_choice_changed && !renamed("tree", &example("lawsuit"), "Go to trial", "Sue").has_choice_changed);
}

#[test]
fn a_payoff_table_is_compared_with_its_test() {
    let found = edited("payoffs", &example("oil"), |new| {
        new["states"][0]["probability"] = "45%".into();
        new["payoffs"]["Drill"]["Wet"] = 55_000.into();
        new["signals"]["Open"]["Dry"] = "20%".into();
        new["test_cost"] = 90_000.into();
    });
    let expected = [
        r#"The probability of "Dry" went from 50% to 45%."#,
        r#"The payoff of "Drill" in "Wet" went from 50000 to 55000."#,
        r#"The chance of "Open" in "Dry" went from 30% to 20%."#,
        "The cost of the test went from 10000 to 90000.",
    ];
    assert_eq!(found.changes, expected);
    assert!(found.has_choice_changed);
}

#[test]
fn a_rule_set_has_changed_its_choice_if_a_result_may_differ() {
    let pricing = example("pricing");
    let found = edited("rules", &pricing, |new| new["rules"][5]["emit"]["price"] = 9.into());
    assert_eq!(found.changes, [r#"The output "price" in the rule "america" went from 8.9 to 9."#]);
    assert!(found.effects[1].ends_with(r#"price 8.9, and now gives plan "Business", price 9."#), "{:?}", found.effects);
    for (path, value, has_changed) in [
        ("/rules/1/when/seats", json!("< 5"), true),
        ("/profile/list", json!(13), true),
        ("/hitPolicy", json!("unique"), true),
        ("/inputSchema/properties/seats/minimum", json!(2), true),
        ("/inputSchema/required", json!(["seats", "region"]), true),
        ("/inputSchema/properties/charity", json!({"type": "boolean", "description": "Registered"}), false),
        ("/rules/1/id", json!("small"), false),
        ("/rules/1/explain", json!("List price."), false),
        ("/tests/0/expect/price", json!(11), false),
        ("/version", json!("2"), false),
    ] {
        let found = edited("rules", &pricing, |new| *new.pointer_mut(path).unwrap() = value);
        assert_eq!((found.changes.len(), found.has_choice_changed), (1, has_changed), "{:?}", found.changes);
    }
    assert!(edited("rules", &pricing, |new| list(&mut new["rules"]).swap(0, 1)).has_choice_changed);
    let rule = json!({"when": {"x": "> 5"}, "emit": {"y": 2}});
    let found = edited("rules", &decision(json!({})), |new| list(&mut new["rules"]).insert(0, rule));
    assert_eq!(found.changes, [r#"Added the rule "if x > 5", with test of "x" "> 5" and output "y" 2."#]);
}
