//! Whole DMN models: run, stored, and as Camunda writes them.

use serde_json::{Value, json};

use crate::support::dmn::{decision, evaluated, file, formula, model, table};
use crate::support::rules::Defined;
use crate::support::{assert_mentions, call, each, refuse, succeed, with};

fn party() -> Value {
    json!({"Guests": 40, "Start": "9:30", "Extras": [{"item name": "Cake", "cost in euros": 100}]})
}

#[test]
fn every_boxed_expression_runs_and_the_trace_says_why() {
    let reply = evaluated(&file("hall.dmn"), party());
    assert_eq!((&reply["results"], &reply["messages"]), (&json!({"Bill": 333}), &json!([])));
    assert_eq!(each(&reply["trace"], "decision"), json!(["Room", "Rent", "Dear extras", "Bill"]));
    assert_eq!(each(&reply["trace"], "rules"), json!([["some"], ["daytime"], [], []]));
    assert_eq!(reply["trace"][0]["explanation"], "Rule 2 matched: Guests is 40 ((20..80]).");
}

#[test]
fn a_service_or_some_decisions_take_only_what_they_need() {
    let ask = |more: Value| succeed("evaluate_model", &with(json!({"dmn": file("hall.dmn")}), more));
    let quote = ask(json!({"service": "Quote", "input": {"Room": "Gallery", "Start": "20:00:00"}}));
    assert_eq!((&quote["results"], &quote["messages"]), (&json!({"Rent": 260}), &json!([])));
    let room = ask(json!({"decisions": ["Room"], "input": {"Guests": 500}}));
    assert_eq!((&room["results"], &room["messages"]), (&json!({"Room": "Ballroom"}), &json!([])));
    let unknown = refuse("evaluate_model", &json!({"dmn": file("hall.dmn"), "decisions": ["Rooms"]}));
    assert_mentions(&unknown["hint"], "Did you mean \"Room\"?");
}

#[test]
fn an_input_that_is_missing_or_of_the_wrong_type_is_null_with_a_message() {
    let reply = evaluated(&file("hall.dmn"), json!({"Guest": 40, "Start": "noon", "Extras": [{"cost in euros": -1}]}));
    assert_eq!(reply["results"], json!({"Bill": null}));
    for said in ["\"Guests\" was not given", "\"noon\" is not of the type time", "-1 is not among >= 0"] {
        assert_mentions(&each(&reply["messages"], "message"), said);
    }
    assert_mentions(&reply["notes"], "Did you mean \"Guests\"?");
}

#[test]
fn a_broken_expression_spoils_only_its_own_decision_and_a_circle_is_an_error() {
    let parts = [decision("A", &[], &formula("1 +* 2")), decision("B", &["A"], &formula("if A = null then 7 else A"))];
    let reply = evaluated(&model(&parts.concat()), json!({}));
    assert_eq!((&reply["results"], each(&reply["messages"], "name")), (&json!({"B": 7}), json!(["A"])));
    assert_eq!(
        each(&Defined::by(json!({"dmn": model(&parts.concat())})).report["findings"], "type"),
        json!(["broken"])
    );
    let circle =
        [decision("A", &["B"], &formula("B")), decision("B", &["A"], &formula("A")), decision("C", &[], &formula("1"))];
    assert_mentions(
        &refuse("evaluate_model", &json!({"dmn": model(&circle.concat())}))["message"],
        "circle: \"A\" and \"B\".",
    );
}

#[test]
fn hit_policies_follow_the_standard() {
    let (rules, order) =
        ([["> 1", "20"], ["> 2", "30"], ["> 3", "20"]], "<outputValues><text>30, 20</text></outputValues>");
    for (attributes, matched, unmatched) in [
        (r#"hitPolicy="UNIQUE""#, Value::Null, Value::Null),
        (r#"hitPolicy="ANY""#, Value::Null, Value::Null),
        (r#"hitPolicy="FIRST""#, json!(20), Value::Null),
        (r#"hitPolicy="PRIORITY""#, json!(30), Value::Null),
        (r#"hitPolicy="OUTPUT ORDER""#, json!([30, 20, 20]), Value::Null),
        (r#"hitPolicy="COLLECT""#, json!([20, 30, 20]), json!([])),
        (r#"hitPolicy="COLLECT" aggregation="SUM""#, json!(70), Value::Null),
        (r#"hitPolicy="COLLECT" aggregation="MAX""#, json!(30), Value::Null),
        (r#"hitPolicy="COLLECT" aggregation="COUNT""#, json!(3), json!(0)),
    ] {
        let dmn = model(&decision("It", &[], &table(attributes, order, &rules)));
        let [high, low] = [9, 0].map(|x| evaluated(&dmn, json!({"x": x})));
        assert_eq!((&high["results"]["It"], &low["results"]["It"]), (&matched, &unmatched), "{attributes}");
        assert_eq!(high["messages"] != json!([]), matched.is_null(), "{attributes}");
    }
}

#[test]
fn null_reaches_a_catch_all_and_a_sum_may_pass_the_range_of_its_entries() {
    let both = |table: &str, x: Value| {
        let dmn = model(&decision("It", &[], table));
        let mut defined = Defined::by(json!({"dmn": dmn}));
        assert_eq!(defined.report["findings"], json!([]));
        [evaluated(&dmn, json!({"x": x}))["results"].take(), defined.evaluate(json!({"x": x}))["data"].take()]
    };
    let catch_all = table(r#"hitPolicy="FIRST""#, "", &[["> 1", "1"], ["-", "2"]]);
    assert_eq!(both(&catch_all, Value::Null), [json!({"It": 2}), json!({"It": 2})]);
    let range = "<outputValues><text>[0..10]</text></outputValues>";
    let sum = table(r#"hitPolicy="COLLECT" aggregation="SUM""#, range, &[["> 1", "8"], ["> 2", "9"]]);
    assert_eq!(both(&sum, json!(5)), [json!({"It": 17}), json!({"It": 17})]);
}

#[test]
fn an_import_lends_its_types_inputs_and_decisions() {
    let library = file("hall.dmn");
    let own = model(&format!(
        r##"<import name="hall" namespace="urn:example:hall" importType="https://www.omg.org/spec/DMN/20230324/MODEL/"/>
        <decision name="Deposit"><informationRequirement><requiredDecision href="urn:example:hall#rent"/></informationRequirement>{}</decision>"##,
        formula(r#"if {item name: "a", cost in euros: 1} instance of hall.tExtra then hall.Rent / 4 else 0"#),
    ));
    let input = json!({"Guests": 40, "hall": {"Start": "10:00"}});
    assert_eq!(
        succeed("evaluate_model", &json!({"dmn": own, "imports": [library], "input": input}))["results"],
        json!({"Deposit": 50})
    );
    assert_mentions(&evaluated(&own, input)["messages"][0]["hint"], "give that file under imports");
}

#[test]
fn a_stored_table_works_out_the_decisions_that_it_is_not_given() {
    let mut defined = Defined::by(json!({"dmn": file("hall.dmn")}));
    assert_eq!(
        (&defined.report["modelId"], &defined.report["decisionIds"]),
        (&json!("Hall hire"), &json!(["Room", "Rent"]))
    );
    assert_mentions(&defined.report["findings"][0]["message"], "In \"Rent\": No rule covers Room \"Ballroom\"");
    let mut run = |id: &str, input: Value| defined.call("evaluate_decision", json!({"decisionId": id, "input": input}));
    let worked_out = run("Rent", json!({"Guests": 40, "Start": "20:00"}));
    assert_eq!((&worked_out["data"], &worked_out["meta"]["warnings"]), (&json!({"Rent": 260}), &Value::Null));
    assert_eq!(run("Rent", json!({"Room": "Library", "Start": "20:00"}))["data"], json!({"Rent": 90}));
    assert_mentions(&run("Rent", json!({"Start": "20:00"}))["meta"]["explanation"], "\"Guests\" was not given");
    assert_eq!(run("Bill", party())["data"]["Bill"], 333);
    assert_eq!(
        defined.call("evaluate_model", json!({"modelId": "Hall hire", "input": party()}))["results"],
        json!({"Bill": 333})
    );
    let listed = defined.call("list_decisions", json!({}));
    assert_eq!(
        [each(&listed["decisions"], "id"), each(&listed["models"], "id")],
        [json!(["Room", "Rent"]), json!(["Hall hire"])]
    );
}

#[test]
fn a_table_that_was_changed_apart_from_its_model_is_warned_of() {
    let mut defined = Defined::by(json!({"dmn": file("hall.dmn")}));
    let mut room =
        defined.call("get_decision_schema", json!({"decisionId": "Room", "include_rules": true}))["document"].take();
    room["model"]["rules"][1]["emit"]["Room"] = json!("\"Library\"");
    defined.call("define_rules", json!({"decision": room, "replace": true}));
    let reply =
        defined.call("evaluate_decision", json!({"decisionId": "Rent", "input": {"Guests": 40, "Start": "20:00"}}));
    assert_mentions(&reply["meta"]["warnings"], "\"Room\" differs from its table in the model");
}

#[test]
fn files_with_one_name_do_not_clash_and_a_removed_table_can_be_defined_again() {
    let named = |name: &str| {
        model(&decision(name, &[], &table("", "", &[["-", "1"]])))
            .replace("<definitions ", r#"<definitions name="Shop" "#)
    };
    let mut defined = Defined::by(json!({"dmn": named("A")}));
    assert_eq!(defined.call("define_rules", json!({"dmn": named("B")}))["modelId"], "Shop-2");
    assert_eq!(defined.call("define_rules", json!({"dmn": named("B")}))["error"]["type"], "duplicate_decision");
    defined.call("define_rules", json!({"remove": "B"}));
    assert_eq!(
        defined.call("evaluate_decision", json!({"decisionId": "B", "input": {}}))["error"],
        "DECISION_NOT_FOUND"
    );
    assert_eq!(defined.call("define_rules", json!({"dmn": named("B")}))["modelId"], "Shop-2");
}

#[test]
fn camundas_files_run_as_they_do_there_with_notes() {
    let day =
        |degrees: i32, children: i32| json!({"degrees": degrees, "sky": "clear", "windy": false, "children": children});
    let mut defined = Defined::by(json!({"dmn": file("outing.dmn")}));
    assert_mentions(&defined.report["notes"], "\"degrees\" has the type string, but its cells have the type number");
    assert_mentions(&defined.report["notes"], "is read as");
    for (input, place) in [(day(22, 1), "lake"), (day(22, 0), "hills"), (day(35, 0), "museum")] {
        assert_eq!(evaluated(&file("outing.dmn"), input.clone())["results"], json!({"Outing": place}));
        assert_eq!(
            defined.call("evaluate_decision", json!({"decisionId": "Outing", "input": input}))["data"],
            json!({"place": place})
        );
    }
    // Camunda 8 calls a decision by its id.
    let by_id = file("outing.dmn").replace("<text>weather</text>", "<text>weather-kind</text>");
    assert_eq!(evaluated(&by_id, day(22, 1))["results"], json!({"Outing": "lake"}));
    assert_eq!(
        Defined::by(json!({"dmn": file("juel-equals.dmn")})).evaluate(json!({"depot": "North", "town": "North"}))["data"],
        json!({"days": 1})
    );
}

#[test]
fn other_rule_formats_are_called_by_their_names() {
    for (name, said) in [("dmn-1.0.dmn", "DMN 1.0"), ("gorules-postage.json", "GoRules")] {
        for (tool, key) in [("import_document", "text"), ("define_rules", "dmn"), ("evaluate_model", "dmn")] {
            assert_mentions(&call(tool, &json!({key: file(name)}))["error"]["message"], said);
        }
    }
}

#[test]
fn an_input_with_no_type_draws_a_note_where_it_may_be_misread() {
    let dmn = model(&decision("A", &[], &formula("p")));
    assert_mentions(&evaluated(&dmn, json!({"p": "P9D"}))["notes"], "\"P9D\" is text too");
    assert_mentions(&evaluated(&dmn, json!({"p": [{"years in job": 2}]}))["notes"], "read as several words");
    let plain = evaluated(&dmn, json!({"p": {"unit price": 2, "on": "2026-01-01"}}));
    assert!(!plain["notes"].to_string().contains("has no type"), "{plain}");
}

#[test]
fn a_null_that_is_handed_on_and_a_given_decision_that_is_not_taken_are_told() {
    let parts = [decision("A", &[], &table("", "", &[["< 6", "1"]])), decision("B", &["A"], &formula("A = null"))];
    assert_mentions(&evaluated(&model(&parts.concat()), json!({"x": 6}))["notes"], "went on with null");
    let both = json!({"dmn": model(&parts.concat()), "decisions": ["A", "B"], "input": {"x": 1, "A": 5}});
    assert_mentions(&succeed("evaluate_model", &both)["notes"], "not taken as given");
}

#[test]
fn a_name_that_a_model_with_inputs_does_not_declare_is_a_finding() {
    let input = r#"<inputData id="w" name="Weight"><variable name="Weight"/></inputData>"#;
    let dmn = model(&(input.to_owned() + &decision("A", &[], &formula("Wieght > 3"))));
    assert_mentions(
        &each(&Defined::by(json!({"dmn": dmn})).report["findings"], "message"),
        "which the model does not declare",
    );
}

#[test]
fn built_in_functions_are_values_and_a_boxed_loop_counts() {
    let counting =
        format!(r#"<for iteratorVariable="i"><in>{}</in><return>{}</return></for>"#, formula("1..3"), formula("i"));
    let parts = [
        decision("A", &[], &formula("[{f: abs, r: f(-1)}.r, for f in [min, max] return f([1, 2])]")),
        decision("B", &[], &counting),
        decision("C", &[], &formula("sum([])")),
    ];
    let reply = evaluated(&model(&parts.concat()), json!({}));
    assert_eq!(reply["results"], json!({"A": [1, [1, 2]], "B": [1, 2, 3], "C": null}));
    assert_mentions(&each(&reply["messages"], "message"), "sums an empty list");
}
