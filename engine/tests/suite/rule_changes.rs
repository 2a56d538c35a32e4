//! `weighpoint rules` on models, and `rules compare`.

use std::fs;

use serde_json::{Value, json};

use crate::support::dmn::{decision, file, formula, model};
use crate::support::example_document;
use crate::support::process::{Run, run_in};

const CASES: &str = "borrower,income,debt,late payments,secured,band\n\
    L1,90000,0,0,yes,C\nL2,52000,9000,1,no,C\nL3,30000,2000,0,yes,C\nL4,9000,0,4,no,C\nL5,lots,0,0,no,C\n";

/// In a folder with the loan example as old.json, and `change` made to it as new.json.
fn rules(arguments: &[&str], change: fn(&mut Value), input: &str) -> Run {
    let (home, mut new) = (tempfile::tempdir().unwrap(), example_document("loan"));
    change(&mut new["model"]["decisions"]);
    let deposit = r##"<definitions namespace="urn:d"><import name="hall" namespace="urn:example:hall"/><decision name="Deposit">
        <informationRequirement><requiredDecision href="urn:example:hall#rent"/></informationRequirement>
        <literalExpression><text>hall.Rent / 4</text></literalExpression></decision></definitions>"##;
    let files = [
        ("old.json", example_document("loan").to_string()),
        ("new.json", new.to_string()),
        ("hall.dmn", file("hall.dmn")),
        ("deposit.dmn", deposit.into()),
    ];
    files.iter().for_each(|(name, text)| fs::write(home.path().join(name), text).unwrap());
    let placed = |name: &&str| {
        if files.iter().any(|(own, _)| own == name) {
            home.path().join(name).display().to_string()
        } else {
            (*name).into()
        }
    };
    let arguments: Vec<String> = ["rules"].iter().chain(arguments).map(placed).collect();
    run_in(home.path(), &arguments.iter().map(String::as_str).collect::<Vec<_>>(), input)
}

fn stricter(decisions: &mut Value) {
    (decisions[1]["rules"][1]["when"]["score"], decisions[1]["rules"][2]["when"]["score"]) =
        (json!("[60..80)"), json!("< 60"));
    decisions[2]["rules"][0]["emit"]["rate"] = json!(0.045);
}

#[test]
fn compare_says_whose_result_changes_why_and_by_how_much() {
    let run = rules(&["compare", "old.json", "new.json"], stricter, CASES);
    assert_eq!(run.status, 1, "{}", run.stderr);
    for said in [
        "The result changes in 2 of 5 cases.",
        "\"rate\" rises in 1 case and falls in 1 case. In total it goes from 31.6% to 38.2%: up 6.6%.",
        "Neither version has a result for 1 case. Case 5 (L5):",
        "band goes from \"B\" to \"C\"",
    ] {
        assert!(run.stdout.contains(said), "{said}\n{}", run.stdout);
    }
    let totals: Value =
        serde_json::from_str(&rules(&["compare", "old.json", "new.json", "--json"], stricter, CASES).stdout).unwrap();
    assert_eq!([&totals["totals"][0]["difference"], &totals["listed"][1]["case"]], [&json!(0.066), &json!("L3")]);
    let rows = rules(&["compare", "old.json", "new.json", "--csv"], stricter, CASES).stdout;
    assert_eq!(rows.lines().nth(1), Some("L1,90000,0,0,yes,C,4.9%,4.5%,\"now by band: 1, rate: 1\""));
}

#[test]
fn compare_tells_no_change_from_nothing_compared() {
    assert_eq!(rules(&["compare", "old.json", "new.json"], |_| {}, CASES).status, 0);
    let unreadable =
        rules(&["compare", "old.json", "new.json"], |_| {}, "income,debt,late payments,secured\nx,x,x,x\n");
    assert!(unreadable.status == 2 && unreadable.stderr.contains("Nothing was compared"), "{}", unreadable.stderr);
    let lost =
        rules(&["compare", "old.json", "new.json"], |all| drop(all[2]["rules"].as_array_mut().unwrap().pop()), CASES);
    assert!(lost.stdout.contains("from 12.9% to no match in 1 case"), "{}", lost.stdout);
}

#[test]
fn eval_and_check_work_across_a_chain_and_a_dmn_model() {
    let lines = rules(&["eval", "old.json"], |_| {}, CASES).stdout;
    assert!(
        lines
            .starts_with("borrower,income,debt,late payments,secured,band,score,result band,rate,status,rule,reason\n")
    );
    assert!(lines.contains("\nL2,52000,9000,1,no,C,66,B,0.079,OK,\"band: 2, rate: 3\","), "{lines}");
    let guests = "Guests,Start\n40,20:00\n";
    assert!(rules(&["eval", "hall.dmn", "--decision", "Rent"], |_| {}, guests).stdout.contains("\n40,20:00,260,OK,"));
    assert!(rules(&["eval", "deposit.dmn"], |_| {}, guests).stdout.contains("\n40,20:00,65,OK,"));
    assert_eq!(["check", "test"].map(|command| rules(&[command, "old.json"], |_| {}, "").status), [0, 0]);
    let checked = rules(&["check", "hall.dmn"], |_| {}, "");
    assert!(checked.status == 1 && checked.stdout.contains("Ballroom"), "{}", checked.stdout);
}

#[test]
fn a_result_that_is_a_context_is_compared_by_its_entries() {
    let (home, cases) = (tempfile::tempdir().unwrap(), "x\n1\n2\n");
    let [old, new] = [("old.dmn", 2), ("new.dmn", 3)].map(|(name, times)| {
        let logic = formula(&format!("{{net: x, gross: net * {times}}}"));
        fs::write(home.path().join(name), model(&decision("Total", &[], &logic))).unwrap();
        home.path().join(name).display().to_string()
    });
    let run = run_in(home.path(), &["rules", "compare", &old, &new, "-"], cases);
    assert!(run.stdout.contains("\"Total.gross\" rises in 2 cases. In total it goes from 6 to 9"), "{}", run.stdout);
}
