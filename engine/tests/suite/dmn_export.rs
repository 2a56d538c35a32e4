//! Rules written as DMN decide as they did. `tests/dmn.test.js` checks the files against the schema.

use serde_json::{Value, json};
use weighpoint::unstable::export::Format;

use crate::support::dmn::{evaluated, file};
use crate::support::rules::{Defined, decision, fields};
use crate::support::sheets::exported;
use crate::support::{assert_mentions, example_document, succeed};

fn as_dmn(document: &Value) -> String {
    String::from_utf8(exported(document, Format::Dmn)).unwrap()
}

#[test]
fn our_own_forms_are_written_as_the_standard_has_them() {
    let model = decision(json!({
        "inputSchema": fields(json!({
            "x": {"type": "number"}, "2nd zone": {"type": "string"}, "zone": {"type": "string", "enum": ["EU", "UK"]},
            "on": {"type": "string", "format": "date"},
        })),
        "profile": {"most": 20000},
        "rules": [
            {"id": "a <b>", "when": {"x": "[$1,000..profile.most)", "zone": "EU"}, "emit": {"y": "round(x × 2.5% + 2^3)"}},
            {"when": {"on": "[\"2026-01-01\"..\"2026-06-30\"]"}, "condition": "x > 30k", "emit": {"y": -1}},
            {"id": "blank"},
        ],
        "default": {"y": 0},
    }));
    let dmn = as_dmn(&json!({"weighpoint": 1, "kind": "rules", "title": "Fees", "model": model}));
    assert!(dmn.contains("round half up(x * 0.025 + 2**3, 0)") && dmn.contains("[1000..profile.most)"), "{dmn}");
    let mut defined = Defined::by(json!({"decision": model}));
    for (x, zone, on, y) in [
        (1500, "EU", "2026-02-01", 46),
        (50_000, "UK", "2026-02-01", -1),
        (50_000, "UK", "2026-07-01", 0),
        (9, "UK", "2026-02-01", 0),
    ] {
        let input = json!({"x": x, "2nd zone": "", "zone": zone, "on": on});
        let reply = evaluated(&dmn, input.clone());
        assert_eq!((&reply["results"], &reply["messages"]), (&json!({"t": y}), &json!([])));
        assert_eq!(defined.evaluate(input)["data"]["y"], y);
    }
}

#[test]
fn a_chain_gives_the_same_trace_as_dmn() {
    let (dmn, mut defined) =
        (as_dmn(&example_document("loan")), Defined::by(json!({"decision": example_document("loan")})));
    for (income, late, secured) in [(90_000, 0, true), (52_000, 1, false), (52_000, 1, true), (9_000, 4, false)] {
        let input = json!({"income": income, "debt": 9_000, "late payments": late, "secured": secured});
        assert_eq!(evaluated(&dmn, input.clone())["results"]["rate"], defined.evaluate(input)["data"]["rate"]);
    }
}

#[test]
fn a_dmn_model_comes_back_with_the_same_logic() {
    let read = |text: &str| succeed("import_document", &json!({"text": text}))["document"].take();
    let (first, second) = (read(&file("hall.dmn")), read(&as_dmn(&read(&file("hall.dmn")))));
    for part in ["types", "inputs", "decisions", "knowledge", "services"] {
        assert_eq!(first["model"][part], second["model"][part], "{part}");
    }
    let day = json!({"degrees": 22, "sky": "clear", "windy": false, "children": 0});
    assert_eq!(evaluated(&as_dmn(&read(&file("outing.dmn"))), day)["results"], json!({"Outing": "hills"}));
}

fn chain_as_dmn(inputs: Value, decisions: Value) -> Value {
    let model = json!({"id": "t", "inputSchema": fields(inputs), "decisions": decisions});
    let document = json!({"weighpoint": 2, "kind": "rules", "title": "T", "model": model});
    succeed("export_document", &json!({"document": document, "format": "dmn"}))
}

#[test]
fn a_sum_of_nothing_and_a_name_in_backquotes_survive_the_export() {
    let inputs = json!({"xs": {"type": "array", "items": {"type": "number"}}, "2024 sales": {"type": "number"}});
    let export = chain_as_dmn(inputs, json!([{"name": "r", "formula": "`2024 sales` + sum(xs) + sum(list: xs)"}]));
    assert_mentions(&export["notes"], "is no name in standard FEEL");
    for (xs, sum) in [(json!([]), 5), (json!([1, 2]), 11)] {
        let reply = evaluated(export["text"].as_str().unwrap(), json!({"xs": xs, "2024 sales": 5}));
        assert_eq!((&reply["results"]["r"], &reply["messages"]), (&json!(sum), &json!([])));
    }
}

#[test]
fn notes_say_where_the_export_would_decide_otherwise() {
    let inputs = json!({"x": {"type": "number"}, "at": {"type": "string"}, "mixed": {"type": ["string", "number"]}});
    let export = chain_as_dmn(
        inputs,
        json!([
            {"name": "band", "rules": [{"when": {"at": "< \"18:00\""}, "emit": {"band": 1}}]},
            {"name": "all", "hitPolicy": "collect", "default": {"all": 9}, "rules": [{"when": {"x": "> 1"}, "emit": {"all": 1}}]},
            {"name": "r", "formula": "{x: x * 2, y: x + band}.y"},
        ]),
    );
    for said in ["by the alphabet", "a chain stops", "not in a list", "mean that entry", "has no one type"] {
        assert_mentions(&export["notes"], said);
    }
}
