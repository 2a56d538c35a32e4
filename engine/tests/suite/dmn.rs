//! Importing DMN.

use serde_json::{Value, json};

use crate::support::rules::Defined;
use crate::support::{assert_mentions, each, fixture, refuse, succeed};

fn parcels() -> String {
    std::fs::read_to_string(fixture("dmn/parcel.dmn")).unwrap()
}

/// A file with one decision, as editors that declare no input data write it.
fn plain(namespace: &str, attributes: &str, type_name: &str) -> String {
    let rule = |test: &str, result: &str| {
        format!(
            "<rule><inputEntry><text>{test}</text></inputEntry><outputEntry><text>{result}</text></outputEntry></rule>"
        )
    };
    format!(
        r#"<definitions xmlns="{namespace}"><decision id="d" name="Size"><decisionTable {attributes}>
        <input><inputExpression typeRef="{type_name}"><text>guests</text></inputExpression></input>
        <output><outputValues><text>"big","small"</text></outputValues></output>{}{}</decisionTable></decision></definitions>"#,
        rule("&lt; 10", "\"small\""),
        rule("&gt;= 8", "\"big\""),
    )
}

#[test]
fn types_priorities_defaults_and_several_decisions_are_kept() {
    let mut defined = Defined::by(json!({"dmn": parcels()}));
    assert_eq!(
        (&defined.report["decisionIds"], &defined.report["findings"]),
        (&json!(["Parcel Service", "Surcharge"]), &json!([]))
    );
    let mut send = |weight: i32, zone: &str| defined.evaluate(json!({"Parcel": {"Net Weight": weight, "Zone": zone}}));
    assert_eq!(send(3, "Abroad")["data"], json!({"Road/Air": "Air", "Fee": 12.3}));
    assert_eq!(send(3, "Home")["data"], json!({"Road/Air": "Van", "Fee": 4.2}));
    assert_eq!(send(21, "Abroad")["meta"]["explanation"], "Too heavy {for one person}");
    assert_eq!(each(&send(31, "Mars")["meta"]["problems"], "path"), json!(["Parcel.Net Weight", "Parcel.Zone"]));
    let saturday = json!({"decisionId": "Surcharge", "input": {"Posted On": "2026-12-26"}});
    assert_eq!(defined.call("evaluate_decision", saturday)["data"], json!({"Surcharge": 0.3}));

    let whole = succeed("import_document", &json!({"text": parcels()}));
    assert_eq!(each(&whole["document"]["model"]["decisions"], "name"), json!(["Parcel Service", "Surcharge"]));
    assert_eq!(
        succeed("import_document", &json!({"text": parcels(), "decision": "Surcharge"}))["document"]["kind"],
        "rules"
    );
}

#[test]
fn every_version_and_hit_policy_is_read() {
    let sizes = |names: [&str; 2]| json!(names.map(|size| json!({"Size": size})));
    for (namespace, attributes, type_name, data) in [
        ("http://www.omg.org/spec/DMN/20151101/dmn.xsd", "", "feel:number", Value::Null),
        ("http://www.omg.org/spec/DMN/20180521/MODEL/", r#"hitPolicy="FIRST""#, "integer", json!({"Size": "small"})),
        (
            "https://www.omg.org/spec/DMN/20191111/MODEL/",
            r#"hitPolicy="RULE ORDER""#,
            "double",
            sizes(["small", "big"]),
        ),
        (
            "https://www.omg.org/spec/DMN/20211108/MODEL/",
            r#"hitPolicy="OUTPUT ORDER""#,
            "number",
            sizes(["big", "small"]),
        ),
        (
            "https://www.omg.org/spec/DMN/20230324/MODEL/",
            r#"hitPolicy="COLLECT" aggregation="COUNT""#,
            "",
            json!({"Size": 2}),
        ),
    ] {
        let mut defined = Defined::by(json!({"dmn": plain(namespace, attributes, type_name)}));
        assert_eq!(defined.evaluate(json!({"guests": 9}))["data"], data, "{attributes}");
    }
}

#[test]
fn what_is_not_supported_is_named() {
    for (dmn, said) in [
        ("<definitions/>".into(), "no decisions"),
        (plain("urn:x", r#"expressionLanguage="javascript""#, ""), "javascript"),
        (plain("urn:x", "", "").replace("&lt; 10", "&lt; &lt;"), "in rule 1"),
        (plain("urn:x", "", "").replace("</definitions>", ""), "not XML that can be read"),
        (r#"<!DOCTYPE a [<!ENTITY b "c">]><definitions/>"#.into(), "DTD"),
        ("<a b='/>'>".repeat(100_000), "nested XML"),
    ] {
        assert_mentions(&refuse("define_rules", &json!({"dmn": dmn}))["message"], said);
    }
}

#[test]
fn a_table_with_no_input_data_declares_the_names_that_it_uses() {
    let dmn = plain("urn:x", r#"hitPolicy="FIRST""#, "")
        .replace(">guests<", ">adults + children /* all */<")
        .replace("&lt; 10", "adults &lt; limit // of the room");
    let mut defined = Defined::by(json!({"dmn": dmn}));
    assert_mentions(&defined.report["notes"], "does not declare \"adults\", \"children\" and \"limit\"");
    let sizes = [7, 6]
        .map(|limit| defined.evaluate(json!({"adults": 6, "children": 3, "limit": limit}))["data"]["Size"].take());
    assert_eq!(sizes, ["small", "big"]);
}
