//! The rule tools: validation, hit policies, traces and refusals.

use serde_json::{Value, json};

use crate::support::rules::{Defined, decision, fields};
use crate::support::{assert_mentions, each, example, refuse, with};

#[test]
fn every_hit_policy_gives_its_result() {
    let rules = json!([
        {"id": "a", "when": {"x": "> 0"}, "emit": {"y": 2}},
        {"id": "b", "when": {"x": "> 1"}, "emit": {"y": 1}},
        {"id": "c", "when": {"x": "> 2"}, "emit": {"y": 3}},
    ]);
    let output = fields(json!({"y": {"type": "number", "enum": [3, 1, 2]}}));
    let listed = |values: [i32; 3]| json!(values.map(|y| json!({"y": y})));
    for (policy, data, matched) in [
        ("first", json!({"y": 2}), json!("a")),
        ("unique", Value::Null, Value::Null),
        ("any", Value::Null, Value::Null),
        ("priority", json!({"y": 3}), json!("c")),
        ("rule_order", listed([2, 1, 3]), json!("a")),
        ("collect", listed([2, 1, 3]), json!("a")),
        ("output_order", listed([3, 1, 2]), json!("c")),
        ("collect_sum", json!({"y": 6}), json!("a")),
        ("collect_min", json!({"y": 1}), json!("b")),
        ("collect_max", json!({"y": 3}), json!("c")),
        ("collect_count", json!({"y": 3}), json!("a")),
    ] {
        let table = json!({"hitPolicy": policy, "rules": rules, "outputSchema": output});
        let mut defined = Defined::with(table.clone());
        let result = defined.evaluate(json!({"x": 5}));
        assert_eq!((&result["data"], &result["meta"]["matchedRule"]), (&data, &matched), "{policy}");
        assert_eq!(result["status"], if data.is_null() { "INVALID_OUTPUT" } else { "OK" });
        assert_eq!(defined.evaluate(json!({"x": 0}))["status"], "NO_MATCH", "{policy}");
        let fallback = Defined::with(with(table, json!({"default": {"y": "x + 1"}}))).evaluate(json!({"x": 0}));
        assert_eq!(fallback["data"], if data.is_array() { json!([{"y": 1}]) } else { json!({"y": 1}) }, "{policy}");
    }
    let mut agreeing =
        Defined::with(json!({"hitPolicy": "any", "rules": [{"emit": {"y": 1}}, {"emit": {"y": "2 / 2"}}]}));
    assert_eq!(
        (agreeing.report["findings"].take(), agreeing.evaluate(json!({"x": 0}))["data"].take()),
        (json!([]), json!({"y": 1}))
    );
}

#[test]
fn the_trace_names_the_failed_test_and_the_value() {
    let mut defined = Defined::by(json!({"decision": example("pricing")}));
    let input = json!({"seats": 50, "region": "US", "charity": false});
    let result = defined.evaluate(input.clone());
    let trace = &result["meta"]["evaluatedRules"];
    assert_eq!(each(trace, "matched"), json!([false, false, false, false, false, true]));
    assert_eq!(trace[2]["failedTest"], json!({"input": "seats", "test": "[10..49]", "value": 50}));
    assert_eq!(result["meta"]["explanation"], "Rule \"america\" matched: seats is 50 (>= 50) and region is \"US\".");
    assert_eq!(result["meta"]["evaluatedAt"], "1970-01-01T00:00:00.000Z");
    let short =
        defined.call("evaluate_decision", json!({"decisionId": "seat-price", "input": input, "detail": "summary"}));
    assert_eq!(
        (each(&short["meta"]["evaluatedRules"], "ruleId"), &short["meta"]["rulesTried"]),
        (json!(["america"]), &json!(6))
    );
    assert_mentions(&defined.call("explain_result", json!({"result": result})), "  ✗ europe\n  ✓ america");
    assert_eq!(defined.call("explain_result", json!({"result": {"status": "OK"}}))["code"], -32602);
}

#[test]
fn a_cell_that_fails_is_reported_and_no_later_rule_fires() {
    for broken in [json!({"when": {"x": "> 1 / x"}}), json!({"condition": "1 / x > 0"}), json!({"explain": "{1 / x}"})]
    {
        let rules = json!([
            {"when": {"x": "> 5"}, "emit": {"y": 0}},
            with(json!({"id": "b", "emit": {"y": 1}}), broken),
            {"emit": {"y": 2}},
        ]);
        let result = Defined::with(json!({"rules": rules})).evaluate(json!({"x": 0}));
        assert_eq!((&result["status"], &result["meta"]["failedRule"]), (&json!("INVALID_INPUT"), &json!("b")));
        assert_eq!(each(&result["meta"]["evaluatedRules"], "ruleId"), json!(["1"]));
        assert_mentions(&result["meta"]["explanation"], "in rule \"b\" divides by zero");
    }
}

#[test]
fn input_is_validated_without_coercion_and_every_problem_is_listed() {
    let input = json!({"type": "object", "required": ["x", "zone"], "properties": {
        "x": {"type": "integer", "minimum": 1, "multipleOf": 2},
        "zone": {"enum": ["EU", "US"], "default": "EU"},
        "code": {"type": "string", "pattern": "^[A-Z]+$", "maxLength": 3},
        "at": {"type": "string", "format": "date-time"},
        "note": {"anyOf": [{"type": "string"}, {"type": "null"}]},
        "items": {
            "type": "array",
            "minItems": 1,
            "items": fields(json!({"price": {"type": "number", "exclusiveMinimum": 0}})),
        },
    }});
    let rules = json!([{"when": {"zone": "\"EU\""}, "emit": {"y": "get or else(sum(items.price), x)", "stray": 1}}]);
    let mut defined = Defined::with(json!({"inputSchema": input, "rules": rules}));
    let result = defined.evaluate(json!({
        "x": 2.0,
        "zoen": "US",
        "note": null,
        "at": "2026-03-01T09:30:00+01:00",
        "items": [{"price": 0.1}, {"price": 0.2}],
    }));
    assert_eq!(result["data"], json!({"y": 0.3}));
    assert_mentions(&result["meta"]["warnings"], "\"zoen\" in the input. Did you mean \"zone\"?");
    assert_mentions(&result["meta"]["warnings"], "\"stray\" in the output");
    let result = defined
        .evaluate(json!({"x": "2", "zone": null, "code": "abcd", "at": "2026-02-30", "items": [{"price": 0}, {}]}));
    assert_eq!(
        each(&result["meta"]["problems"], "path"),
        json!(["x", "zone", "code", "code", "at", "items.0.price", "items.1.price"])
    );
    assert_eq!((&result["status"], &result["meta"]["evaluatedRules"]), (&json!("INVALID_INPUT"), &json!([])));
    for x in [json!(3), json!(0), json!(2.5)] {
        assert_eq!(defined.evaluate(json!({"x": x}))["status"], "INVALID_INPUT");
    }
    let schemas = defined.call("get_decision_schema", json!({"decisionId": "t"}));
    assert_eq!(schemas["inputSchema"]["required"], json!(["x"]));
    assert_eq!(schemas["inputSchema"]["properties"]["items"]["items"]["additionalProperties"], false);
    assert!(schemas["profileSchema"]["$schema"].is_string() && schemas.get("document").is_none());
}

#[test]
fn a_given_profile_replaces_the_default_and_outputs_are_validated() {
    let schema = fields(json!({"rate": {"type": "number"}, "fee": {"type": "number"}}));
    let table = json!({"profileSchema": schema, "rules": [{"emit": {"y": "x * profile.rate + profile.fee"}}]});
    assert_eq!(Defined::with(table.clone()).evaluate(json!({"x": 1}))["error"], "MISSING_PROFILE");
    let output = fields(json!({"y": {"type": "number", "maximum": 10}}));
    let mut defined = Defined::with(with(table, json!({"profile": {"rate": 1.1, "fee": 0}, "outputSchema": output})));
    let mut under =
        |profile| defined.call("evaluate_decision", json!({"decisionId": "t", "input": {"x": 3}, "profile": profile}));
    assert_eq!(under(json!({"rate": 2, "fee": 0.5}))["data"], json!({"y": 6.5}));
    assert_eq!(
        under(json!({"rate": 2}))["meta"]["problems"],
        json!([{"in": "profile", "path": "fee", "reason": "is required"}])
    );
    assert_eq!(under(Value::Null)["code"], -32602);
    let over = under(json!({"rate": 4, "fee": 0}));
    assert_eq!(
        (&over["status"], each(&over["meta"]["evaluatedRules"], "matched")),
        (&json!("INVALID_OUTPUT"), json!([true]))
    );
}

#[test]
fn what_is_broken_is_refused_at_its_place() {
    let rule = |rule: Value| json!({"rules": [with(json!({"id": "r", "emit": {"y": 1}}), rule)]});
    for (change, path, said) in [
        (rule(json!({"when": {"z": "1"}})), "/rules/0/when/z", "unknown name \"z\""),
        (rule(json!({"when": {"x": "\"5\""}})), "/rules/0/when/x", "compares a number with text"),
        (rule(json!({"when": {"x": "< profile.top"}})), "/rules/0/when/x", "unknown field \"top\""),
        (rule(json!({"wehn": {"x": "1"}})), "/rules/0/wehn", "unknown key"),
        (rule(json!({"condition": "x + 1"})), "/rules/0/condition", "not true or false"),
        (rule(json!({"emit": {"y": "today()"}})), "/rules/0/emit/y", "unknown function"),
        (rule(json!({"explain": "{x"})), "/rules/0/explain", "never closed"),
        (json!({"rules": [{"id": "a"}, {"id": "a"}]}), "/rules/1/id", "Two rules"),
        (
            json!({"inputSchema": {"properties": {"x": {"$ref": "#/a"}}}}),
            "/inputSchema/properties/x/$ref",
            "\"$ref\" is not supported",
        ),
        (json!({"hitPolicy": "priority"}), "/hitPolicy", "order of outputs"),
        (json!({"tests": [{"input": {}}]}), "/tests/0/expect", "expects nothing"),
        (json!({"id": ""}), "/id", "no name"),
        (json!({"rules": vec![json!({}); 20_001]}), "/rules", "20,000 rules"),
    ] {
        let error = refuse("define_rules", &json!({"decision": decision(change)}));
        assert_eq!(error["path"], format!("/decision{path}"));
        assert_mentions(&error["message"], said);
    }
}

#[test]
fn rule_sets_are_replaced_and_removed_only_when_asked() {
    let mut defined = Defined::with(json!({}));
    let mut define = |arguments| {
        let reply = defined.call("define_rules", arguments);
        (reply["error"]["type"].clone(), each(&defined.call("list_decisions", json!({}))["decisions"], "version"))
    };
    let [other, newer] = [json!({"id": "a", "version": "7"}), json!({"version": "2"})].map(decision);
    assert_eq!(define(json!({"decision": other, "dry_run": true})).1, json!(["1.0.0"]));
    assert_eq!(define(json!({"decision": other})).1, json!(["1.0.0", "7"]));
    assert_eq!(define(json!({"decision": newer})), (json!("duplicate_decision"), json!(["1.0.0", "7"])));
    assert_eq!(define(json!({"decision": newer.to_string(), "replace": true})).1, json!(["2", "7"]));
    assert_eq!(define(json!({"remove": "t"})).1, json!(["7"]));
    assert_eq!(define(json!({"remove": "t"})).0, "decision_not_found");
}

#[test]
fn saved_tests_say_what_changed() {
    let tests = json!([
        {"input": {"x": 1}, "expect": {"y": 1}}, {"name": "big", "input": {"x": 2}, "expect": {"y": 3}},
        {"input": {"x": 0}, "expect": null},
        {"input": {}, "status": "INVALID_INPUT"},
        {"input": {"x": 0}, "expect": {}},
    ]);
    let report = Defined::with(json!({"rules": [{"when": {"x": "> 0"}, "emit": {"y": "x"}}], "tests": tests})).report;
    assert_eq!(each(&report["tests"], "passed"), json!([true, false, true, true, false]));
    assert_mentions(&report["explanation"], "The test \"big\" fails. Expected y 3, but got y 2.");
}
