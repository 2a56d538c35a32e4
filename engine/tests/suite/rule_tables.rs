//! Rule tables as people type and paste them, and edits to them.

use serde_json::{Value, json};
use weighpoint::unstable::base::number::typed::DecimalMark::Point;
use weighpoint::unstable::document::Document;
use weighpoint::unstable::examples::EXAMPLES;
use weighpoint::unstable::kinds::rules::edit::fields::{self, Side};
use weighpoint::unstable::kinds::rules::edit::profile;
use weighpoint::unstable::kinds::rules::edit::typed::Reader;
use weighpoint::unstable::kinds::rules::schema::Kind;

use crate::support::rules::Defined;
use crate::support::{assert_mentions, each, fixture, refuse, succeed};

#[test]
fn typed_conditions_become_feel_and_read_back() {
    for (kind, typed, feel) in [
        (Kind::Text, "EU, UK", r#""EU", "UK""#),
        (Kind::Text, "EU; UK", r#""EU", "UK""#),
        (Kind::Text, "not EU, UK", r#"not("EU", "UK")"#),
        (Kind::Text, "Cafe\u{301}", r#""Café""#),
        (Kind::Text, "Not sure", r#""Not sure""#),
        (Kind::Text, "Gold (annual)", r#""Gold (annual)""#),
        (Kind::Text, r#""Korea, South""#, r#""Korea, South""#),
        (Kind::Text, "=home zone", "home zone"),
        (Kind::Text, r#"starts with(?, "A")"#, r#"starts with(?, "A")"#),
        (Kind::Number, "≥ $100k", ">= 100000"),
        (Kind::Number, "10..49", "[10..49]"),
        (Kind::Number, "1,000 - 4,999", "[1000..4999]"),
        (Kind::Number, "-5..-1, 7", "[-5..-1], 7"),
        (Kind::Number, "$5-10M", "[5000000..10000000]"),
        (Kind::Number, "500-1k", "[500..1000]"),
        (Kind::Number, "60-80%", "[0.6..0.8]"),
        (Kind::Text, "All except EU or UK", r#"not("EU", "UK")"#),
        (Kind::Number, "100+", ">= 100"),
        (Kind::Number, "Less than 50k", "< 50000"),
        (Kind::Number, "80 or higher", ">= 80"),
        (Kind::Number, "between $5 and $10", "[5..10]"),
        (Kind::Number, "From 1 to 9", "[1..9]"),
        (Kind::Text, "Above average", r#""Above average""#),
        (Kind::Text, r#""Otherwise""#, r#""Otherwise""#),
        (Kind::Date, "before 2026-01-01", r#"< date("2026-01-01")"#),
        (Kind::Number, "1,2", "1, 2"),
        (Kind::Number, "< 1,5", "< 1.5"),
        (Kind::Number, "[5%..10%)", "[0.05..0.1)"),
        (Kind::Number, "> 2 kg", "> 2 kg"),
        (Kind::Number, "<= profile.top", "<= profile.top"),
        (Kind::YesOrNo, "Yes", "true"),
        (Kind::Date, "2026-01-01..2026-03-31", r#"[date("2026-01-01")..date("2026-03-31")]"#),
    ] {
        let reader = Reader { kind, mark: Point };
        assert_eq!(reader.test(typed), Some(feel.into()), "{typed}");
        assert_eq!(reader.test(&reader.shown(&feel.into(), None, Reader::test)), Some(feel.into()), "{typed}");
    }
}

fn imported(text: &str) -> Value {
    succeed("import_document", &json!({"text": text}))
}

#[test]
fn a_pasted_table_becomes_rules_with_findings() {
    let text = std::fs::read_to_string(fixture("tables/rules-seats.csv")).unwrap();
    let read = imported(&text);
    assert_mentions(
        &read["notes"],
        "Inputs: Seats (whole number, at least 1) and Region (text). Outputs: Plan (text) and Discount (number).",
    );
    let mut defined = Defined::by(json!({"decision": read["document"]}));
    assert_eq!(
        defined.evaluate(json!({"Seats": 60, "Region": "UK"}))["data"],
        json!({"Plan": "Business", "Discount": 0.125})
    );
    let messages = each(&defined.report["findings"], "message");
    let expected = [
        "No rule covers Seats 50, with Region \"EU\" or \"UK\".",
        "No rule covers Seats 50 or more, with any other Region.",
        "Rule \"5\" can never fire: rule \"4\" catches it first.",
    ];
    assert_eq!(messages, json!(expected));

    let european = text
        .replace("\"EU, UK\"", "EU| UK")
        .replace(',', ";")
        .replace('|', ",")
        .replace("12.5%", "12,5 %")
        .replace('\n', "\r\n");
    let mut same = imported(&format!("Prices\n\n{european}\nFrom the price list"))["document"]["model"].take();
    assert_eq!(same["id"], "Prices");
    same["id"] = "plan-discount-by-seats-region".into();
    assert_eq!(same, read["document"]["model"]);
}

#[test]
fn other_shapes_of_a_table_give_the_same_rules() {
    let model = |text: &str| imported(text)["document"]["model"].take();
    let bands = "Seats,Price\n1..9,$10\n10..49,$9\n>= 50,$8\n";
    let members = "Rule,Member,Large,then Discount,then Gift\nRule 1,Y,Y,10%,Yes\nRule 2,Y,N,5%,\nRule 3,N,,0%,\n";
    for (clean, other) in [
        (bands, "Min Seats,Max Seats,Price\n1,9,$10\n10,49,$9\n50,,$8\n"),
        ("Points,Grade\n[0..60),F\n60..100,A\n", "Grade,Min Points,Max Points\nF,0,60\nA,60,100\n"),
        (
            "Pay,Age,Plan\n0..9,18..64,A\n10+,18..64,B\n",
            "Min Pay,Max Pay,Min Age,Max Age,Plan\n0,9,18,64,A\n10+,,18,64,B\n",
        ),
        (
            "Day,Rate\n2026-01-01..2026-03-31,5\nfrom 2026-04-01,7\n",
            "Day from,Day to,Rate\n2026-01-01,2026-03-31,5\n2026-04-01,,7\n",
        ),
        (
            "Spend,then Min off,Max off\n< 100,0%,5%\n>= 100,5%,10%\n",
            "Spend,Min off,Max off\n< 100,0%,5%\n>= 100,5%,10%\n",
        ),
        (
            members,
            "Conditions,Rule 1,Rule 2,Rule 3\nMember,Y,Y,N\nLarge,Y,N,\nActions:,Rule 1,Rule 2,Rule 3\n\
             Discount,10%,5%,0%\nGift,X,,\n",
        ),
        (bands, "Seats from,Seats to,Price\n1,9,$10\n10,49,$9\n50,and above,$8\nBefore tax\n"),
        (members, "Conditions,Rule 1,Rule 2,Rule 3\nMember,Y,Y,N\nLarge,Y,N,\nActions\nDiscount,10%,5%,0%\nGift,X,,\n"),
    ] {
        assert_eq!(model(other), model(clean), "{other}");
    }
    let tiers = imported("Tier,Spend,Discount\nGold,>1000,10%\nGold,<=1000,5%\nOtherwise,,0%\n");
    let mut defined = Defined::by(json!({"decision": tiers["document"]}));
    assert_eq!(defined.evaluate(json!({"Tier": "Tin", "Spend": 5}))["data"], json!({"Discount": 0}));
}

#[test]
fn outputs_begin_where_the_rules_are_told_apart() {
    let outputs = |read: Value| read["document"]["model"]["outputSchema"]["required"].clone();
    let text = "Rule\tSpend\tZone\tTier\tFee\tNote\nlow\t< 50\tEU\tA\t5\tSmall {order}\nlow2\t< 50\tUS\tB\t9\t\n\
        high\t>= 50\tEU\tC\tSpend * 1%\t";
    assert_eq!(outputs(imported(text)), json!(["Tier", "Fee"]));
    assert_eq!(outputs(succeed("import_document", &json!({"text": text, "first_output": "fee"}))), json!(["Fee"]));
    assert_eq!(outputs(imported("if Zone,if Member,then Fee\nEU,yes,0\nUS,no,5")), json!(["Fee"]));
    let mut defined = Defined::by(json!({"decision": imported(text)["document"]}));
    assert_eq!(defined.evaluate(json!({"Spend": 1, "Zone": "EU"}))["meta"]["explanation"], "Small {order}");
    assert_eq!(defined.evaluate(json!({"Spend": 70, "Zone": "EU"}))["data"]["Fee"], 0.7);
    assert_eq!(
        refuse("import_document", &json!({"text": "Spend;Fee\n< 1.000;5\n>= 1.000;0"}))["type"],
        "ambiguous_table"
    );
}

#[test]
fn renaming_and_retyping_keep_the_rules_working() {
    let mut document: Document = EXAMPLES.iter().find(|example| example.id == "pricing").unwrap().document().unwrap();
    let [seats, region, _] = <[_; 3]>::try_from(fields::all(&document, Side::Input)).unwrap();
    assert_eq!([&seats.allowed, &region.allowed], [">= 1", "EU, UK, US"]);
    fields::set_allowed(&mut document, Side::Input, &seats, "1..500", Point).unwrap();
    assert!(fields::set_allowed(&mut document, Side::Input, &seats, "< 1, > 5", Point).is_err());
    fields::set_kind(&mut document, Side::Input, &seats, Kind::Number, Point);
    fields::rename(&mut document, Side::Input, &seats, "1st-year users");
    for side in Side::BOTH {
        fields::change_side(&mut document, side, &region, Point);
    }
    fields::set_required(&mut document, Side::Input, "region", true);
    let price = fields::all(&document, Side::Output).remove(1);
    fields::rename(&mut document, Side::Output, &price, "monthly price");
    profile::rename(&mut document, "list", Some("list price"));
    profile::enter(&mut document, "list price", "$12.00", Point);
    assert_eq!(profile::typed(&document, "list price"), "$12.00");
    let mut defined = Defined::by(json!({"decision": document}));
    assert_eq!(each(&defined.report["tests"], "passed"), json!([true, true, true]));
    let mut with_users =
        |count: f64| defined.evaluate(json!({"1st-year users": count, "region": "EU", "charity": false}));
    assert_eq!(with_users(2.5)["meta"]["explanation"], "2.5 seats pay the list price.");
    assert_eq!(with_users(501.0)["status"], "INVALID_INPUT");
}

fn tabbed(text: &str) -> String {
    text.replace(" / ", "\n").replace('|', "\t")
}

#[test]
fn tables_are_read_as_their_writers_mean_them() {
    for (text, input, data) in [
        ("Weight|Fee / <1|5 / 1-5|8 / >5|15", json!({"Weight": 4.5}), json!({"Fee": 8})),
        ("Mass|Fee / 0-1 kg|5 / > 1 kg|(8)", json!({"Mass": 2}), json!({"Fee": -8})),
        ("Qty|Days / <5|1 / 5-9|3-5 / >=10|7", json!({"Qty": 6}), json!({"Days": "3-5"})),
        ("Total|Fee / 0-100|1 / 100-500|2 / 500+|3", json!({"Total": 99.5}), json!({"Fee": 1})),
        ("Seats|Fee / 1-9|5 / 10-49|8 / 0|0", json!({"Seats": 0}), json!({"Fee": 0})),
        ("Qty|Action|Owner / <5|notify|A / >=5|block|B", json!({"Qty": 1}), json!({"Action": "notify", "Owner": "A"})),
        ("Qty|Off|Fee / <5||2 / >=5|10%|1", json!({"Qty": 1}), json!({"Fee": 2})),
        ("Qty|Zone|Fee / <5|EU|1 / <5|Not EU|2 / >=5||3", json!({"Qty": 1, "Zone": "US"}), json!({"Fee": 2})),
    ] {
        let mut defined = Defined::by(json!({"decision": imported(&tabbed(text))["document"]}));
        assert_eq!(defined.evaluate(input)["data"], data, "{text}");
    }
    let doubtful = tabbed("Qty|Rate / 1,000-1,999|5 / 2,000-4,999|8 / 1,2|1");
    assert_eq!(refuse("import_document", &json!({"text": doubtful}))["type"], "ambiguous_table");
    for text in [
        "Vendor|Price|Integrations|Rating / A|100|100+|4 / B|120|500+|5 / C|90|40|3",
        "Option|Cost|Speed / Build|3|4 / Then buy|4|5",
        "What|Importance|A|B / Speed|3|<5|4 / Size|2|<9|5",
    ] {
        let read = succeed(
            "import_document",
            &json!({"text": tabbed(text), "unreadable_cells": "keep", "doubtful_lines": "keep"}),
        );
        assert_eq!(read["document"]["kind"], "matrix", "{text}");
    }
}

#[test]
fn a_row_of_units_is_no_rule() {
    let table = |second: &str| format!("Zone,Mass,Fee,Days\n{second}EU,< 2,5,3\nEU,>= 2,9,4\nUS,,20,8\n");
    let clean = imported(&table(""))["document"].take();
    for units in [",,-,-", ",kg,€,days", "-,(kg),[EUR],(working days)", "text,number,number,number", ",in kg,€/kg,"]
    {
        let read = imported(&table(&format!("{units}\n")));
        assert_eq!(read["document"], clean, "{units}");
        assert_mentions(&read["notes"], "Row 2 is not a rule");
    }
    for rule in ["UK,,free,", ",,0,1", ",(0..1),,"] {
        let read = imported(&table(&format!("{rule}\n")));
        assert_eq!(read["document"]["model"]["rules"].as_array().unwrap().len(), 4, "{rule}");
    }
}

#[test]
fn a_setting_is_renamed_in_conditions_and_in_backquotes() {
    let rule =
        |name: &str| json!({"when": {format!("x - profile.{name}"): "> 0"}, "emit": {"y": format!("profile.{name}")}});
    let model = json!({"profile": {"free": 5}, "rules": [rule("free")]});
    let mut document = Document::from_value(json!({"weighpoint": 1, "kind": "rules", "model": model})).unwrap();
    profile::rename(&mut document, "free", Some("2x"));
    assert_eq!(document.get("/rules/0"), Some(&rule("`2x`")));
    profile::rename(&mut document, "2x", Some("double"));
    assert_eq!(document.get("/rules/0"), Some(&rule("double")));
}
