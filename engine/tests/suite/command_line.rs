//! The binary as a person or a script uses it.

use serde_json::{Value, json};
use weighpoint::Session;

use crate::support::matrix;
use crate::support::process::run;

const CRM: &str = "tables/01-crm-criteria-rows.csv";

#[test]
fn call_prints_the_result_text_and_a_newline() {
    let arguments = matrix(&[1], &[[1], [2]]).to_string();
    let expected = Session::default().call("create_decision", &arguments).text + "\n";
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, &arguments).unwrap();
    for done in [
        run(&["call", "create_decision"], arguments),
        run(&["call", "create_decision", file.path().to_str().unwrap()], ""),
    ] {
        assert_eq!((done.status, &done.stdout), (0, &expected));
    }
}

#[test]
fn the_exit_status_tells_refusal_from_wrong_usage() {
    for (arguments, status, said) in [
        (&["call", "create_decision"][..], 1, "missing_parameter"),
        (&["solve", "no-such-file.csv"], 1, "Cannot read no-such-file.csv"),
        (&["solve", CRM, "--method", "topsys"], 1, "Did you mean \"topsis\"?"),
        (&["solve", "tables/11-ambiguous-two-weight-columns.csv"], 1, "--weights \"Weight (Ben)\""),
        (&["call", "create_decison"], 2, "Did you mean"),
        (&["solve"], 2, "Usage"),
    ] {
        let done = run(arguments, "{}");
        assert!(done.status == status && (done.stdout + &done.stderr).contains(said), "{arguments:?}");
    }
}

#[test]
fn solve_gives_the_same_verdict_for_a_table_and_its_link() {
    let link = run(&["link", CRM, "--app-url", "https://example.org/weigh/"], "").stdout;
    assert!(link.starts_with("https://example.org/weigh/#d=1."));
    for source in [CRM, link.trim()] {
        let report = run(&["solve", source], "").stdout;
        assert!(
            report.starts_with("Pipewise leads Northdesk, 3.85 to 3.80") && report.contains("23%: Northdesk"),
            "{report}"
        );
    }
    let result: Value = serde_json::from_str(&run(&["solve", CRM, "--json", "--method", "topsis"], "").stdout).unwrap();
    assert_eq!(result["method"], "topsis");
}

#[test]
fn names_cannot_command_the_terminal() {
    let model = json!({
        "options": [{"name": "\u{1b}[2J", "scores": {"c": 1}}, {"name": "B", "scores": {"c": 0}}],
        "criteria": [{"name": "c", "weight": 1}],
    });
    let report = run(&["solve", "-"], model.to_string()).stdout;
    assert!(report.contains("[2J leads B") && !report.contains('\u{1b}'));
}

#[test]
fn bash_completes_commands_and_their_flags() {
    let script = run(&["completions", "bash"], "").stdout
        + r#"
        offer() { COMP_WORDS=("$@"); COMP_CWORD=$(($# - 1)); _weighpoint weighpoint "${@: -1}" "${@: -2:1}"; echo "${COMPREPLY[*]}"; }
        offer weighpoint so; offer weighpoint solve --me"#;
    let offered = std::process::Command::new("bash").args(["-c", &script]).output().unwrap();
    assert_eq!(String::from_utf8_lossy(&offered.stdout), "solve\n--method\n");
}

#[test]
fn every_command_says_what_a_group_chose_and_what_was_ignored() {
    let mut model = matrix(&[3, 1], &[[9, 1], [1, 9]]);
    model["methd"] = "topsis".into();
    let members = json!([{"name": "Finance", "weights": {"c2": 9}}]);
    let document = json!({"weighpoint": 1, "kind": "matrix", "model": model, "members": members});
    for arguments in [&["solve", "-"][..], &["solve", "-", "--json"], &["chart", "-"]] {
        let done = run(arguments, document.to_string());
        let said = done.stdout + &done.stderr;
        assert!(said.contains("The group puts B ahead of A") && said.contains("methd"), "{arguments:?}: {said}");
    }
}

#[test]
fn a_journal_report_that_fails_exits_with_1() {
    assert_eq!(run(&["journal", "report", "--json", "--journal", "tables"], "").status, 1);
}
