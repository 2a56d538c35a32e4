//! `analyze_payoffs`, beyond the cases.

use serde_json::{Value, json};

use crate::support::{assert_mentions, each, example, refuse, succeed, with};

fn as_tree(table: Value) -> Value {
    succeed("analyze_payoffs", &with(table, json!({"include_tree": true})))["document"]["model"].take()
}

#[test]
fn the_explanation_says_whether_to_test_and_what_to_pay() {
    let explanation = |change| succeed("analyze_payoffs", &with(example("oil"), change))["explanation"].take();
    for words in [
        "Test first. Walk away on No structure; otherwise drill.",
        "Pay up to $12,500 for this test.",
        "more than $35,000",
    ] {
        assert_mentions(&explanation(json!({})), words);
    }
    assert_mentions(&explanation(json!({"test_cost": 15_000})), "Choose No test, then drill.");
    assert_mentions(&explanation(json!({"test_cost": 15_000})), "Test would pay at a cost under $12,500.");
    let without_odds = explanation(json!({"states": ["Dry", "Wet", "Soaking"], "signals": null}));
    assert_mentions(
        &without_odds,
        "Choose Drill for the least regret: at most $70,000. Other rules pick Walk away by the worst case.",
    );
}

#[test]
fn the_tree_of_a_table_keeps_bayes_rule_live() {
    let mut tree = as_tree(example("oil"));
    let result = succeed("analyze_tree", &tree);
    assert_eq!(
        (&result["expected_value_exact"], each(&result["risk_profile"], "probability")),
        (&json!("22500"), json!([0.2, 0.41, 0.21, 0.18]))
    );

    // Changing the prior in the tree must equal changing it in the table.
    tree["variables"]["chance of Dry"] = json!("0.6");
    let mut table = example("oil");
    table["states"][0]["probability"] = json!("0.6");
    // Drilling on Open adds 1,400 and on Closed 10,300, and without the test one walks away.
    let changed = succeed("analyze_payoffs", &table);
    assert_eq!(
        (&changed["criteria"]["expected_value"]["values"]["Drill"], &changed["evsi"]),
        (&json!(-7_000), &json!(11_700))
    );
    assert_eq!(succeed("analyze_tree", &tree)["expected_value"], 11_700 - 10_000);
}

#[test]
fn information_is_worth_the_same_when_payoffs_are_written_as_costs() {
    let costs = json!({
        "Drill": {"Dry": 70_000, "Wet": -50_000, "Soaking": -200_000},
        "Walk away": {"Dry": 0, "Wet": 0, "Soaking": 0},
    });
    let table = with(example("oil"), json!({"payoffs": costs, "objective": "minimize"}));
    let result = succeed("analyze_payoffs", &table);
    assert_eq!((&result["evpi"], &result["evsi"]), (&json!(35_000), &json!(12_500)));
    assert_eq!(succeed("analyze_tree", &as_tree(table))["expected_value"], -22_500);
}

#[test]
fn odd_names_thirds_and_impossible_signals_still_make_a_tree() {
    let table = json!({
        "options": ["if", "1+1"],
        "states": [{"name": "?", "probability": "1/3"}, {"name": "!", "probability": "rest"}],
        "payoffs": {"if": {"?": 3, "!": 0}, "1+1": {"?": 0, "!": "3/2"}},
        "signals": {"never": {"?": 0, "!": 0}, "a": {"?": 1, "!": 0}, "b": {"?": 0, "!": 1}},
    });
    assert_eq!(succeed("analyze_payoffs", &table)["criteria"]["expected_value"]["best"], json!(["if", "1+1"]));
    assert_eq!(succeed("analyze_tree", &as_tree(table))["expected_value_exact"], "2");
}

#[test]
fn errors_point_at_the_fault() {
    for (change, said, path) in [
        (json!({"payoffs": {"Drill": {"Dry": 1, "Wet": 2}}}), "4 payoffs are missing", "/payoffs/Drill/Soaking"),
        (
            json!({"states": [{"name": "Dry", "probability": 0.5}, {"name": "Wet"}]}),
            "\"Wet\" is missing",
            "/states/1/probability",
        ),
        (json!({"states": ["Dry", "Wet", "Soaking"]}), "probabilities", "/states/0/probability"),
        (json!({"signals": {"Up": {"Dry": 1, "Wet": 0.5, "Soaking": 1}}}), "in \"Wet\" add to 50%", "/signals/Up/Wet"),
        (json!({"options": ["Drill", " Drill"]}), "Two options", "/options/1"),
        (json!({"hurwicz_alpha": 2}), "cannot be 2", "/hurwicz_alpha"),
    ] {
        let error = refuse("analyze_payoffs", &with(example("oil"), change));
        assert_mentions(&error["message"], said);
        assert_eq!(error["path"], path);
    }
}

#[test]
fn a_table_of_costs_is_minimised() {
    let import = |title: &str, corner: &str, sign: &str| {
        let rows = format!("A,{sign}$100,{sign}$900\nB,{sign}$150,{sign}$170");
        succeed("import_document", &json!({"text": format!("{title}\n{corner},Low,High\nProbability,30%,70%\n{rows}")}))
    };
    for (title, corner) in
        [("Cost of each plan", "Plan"), ("Plans", "Annual cost ($)"), ("Gesamtkosten je Plan", "Plan")]
    {
        let reply = import(title, corner, "");
        assert_mentions(&reply["notes"], "Lower was taken as better");
        assert_mentions(&succeed("analyze_payoffs", &reply["document"]["model"])["explanation"], "Choose B");
    }
    for (title, corner, sign) in [
        ("Cost of each plan", "Plan", "-"),
        ("Profit after costs", "Plan", ""),
        ("Low-cost airline", "Plan", ""),
        ("Cost centre plans", "Plan", ""),
        ("Pricing", "Plan", ""),
    ] {
        assert_eq!(import(title, corner, sign)["document"]["model"]["objective"], Value::Null, "{title}");
    }
}
