//! `check` and `diff`, and the manual's recipe for them in a real repository.

use std::fs;
use std::path::Path;

use serde_json::{Value, json};

use crate::support::process::{Run, run};
use crate::support::rules::decision;
use crate::support::{fixture, matrix, with};

const PARCEL: &str = include_str!("../dmn/parcel.dmn");

fn wood(weights: [i32; 2]) -> String {
    matrix(&weights, &[[1, 0], [0, 1]]).to_string()
}

fn write(folder: &Path, name: &str, text: impl AsRef<[u8]>) -> String {
    let path = folder.join(name);
    fs::create_dir_all(path.parent().unwrap()).unwrap();
    fs::write(&path, text).unwrap();
    path.to_str().unwrap().into()
}

#[test]
fn check_goes_through_folders_and_past_a_broken_file() {
    let folder = tempfile::tempdir().unwrap();
    let check = || run(&["check", folder.path().to_str().unwrap()], "");
    assert!(check().status == 1 && check().stdout.contains("nothing to check"));
    write(folder.path(), "deep/er/b.weighpoint.json", wood([2, 1]));
    write(folder.path(), "parcel.dmn", PARCEL);
    for passed_over in [".git/a.weighpoint.json", ".draft.weighpoint.json", "package.json", "exports/a.weighpoint.json"]
    {
        write(folder.path(), passed_over, "{");
    }
    let sound = check();
    assert_eq!(sound.status, 0, "{}", sound.stdout);
    assert!(sound.stdout.lines().all(|line| line.starts_with("ok  ")) && sound.stdout.contains("parcel.dmn"));
    assert!(sound.stdout.lines().next().unwrap().contains("b.weighpoint.json: A leads B"));

    let broken = write(folder.path(), "a.weighpoint.json", "{");
    let done = check();
    assert!(done.status == 1 && done.stdout.starts_with(&format!("FAIL  {broken}: This is not valid JSON")));
    assert!(done.stdout.ends_with(&sound.stdout));
}

#[test]
fn check_fails_on_a_fault_a_warning_or_a_failing_test() {
    let price = wood([2, 1]).replace("c1", "Price").replace(":0", ":480");
    let model: Value = serde_json::from_str(&wood([2, 1])).unwrap();
    let group =
        json!({"weighpoint": 1, "kind": "matrix", "model": model, "members": [{"name": "Ann", "influence": -1}]});
    let rules = |more| decision(more).to_string();
    for (text, status, said) in [
        (wood([-1, -1]), 1, "(at /criteria/1/weight)"),
        (price, 1, "Warning: Lower is probably better for Price"),
        (group.to_string(), 1, "The influence is -1"),
        (with(group, json!({"name": "Wood", "members": []})).to_string(), 0, "A leads B"),
        (rules(json!({"tests": [{"name": "one", "input": {"x": 1}, "expect": {"y": 2}}]})), 1, r#""one" fails"#),
        (rules(json!({"rules": [{"emit": {"y": true}}]})), 1, "fails whenever it fires"),
        (rules(json!({"rules": [{"when": {"x": "> 0"}, "emit": {"y": 1}}]})), 0, "No rule"),
    ] {
        let done = run(&["check", "-"], text);
        assert!(done.status == status && done.stdout.contains(said), "{}", done.stdout);
    }
    let done = run(&["check", "no-such-file", "tables/01-crm-criteria-rows.csv"], "");
    assert!(done.status == 1 && done.stdout.lines().nth(1).unwrap().starts_with("ok  "), "{}", done.stdout);
    assert_eq!(run(&["check"], "").status, 2);
}

#[test]
fn diff_tells_a_changed_choice_from_trouble() {
    let folder = tempfile::tempdir().unwrap();
    let old = write(folder.path(), "old.json", wood([2, 1]));
    for (new, status, said) in [
        (wood([2, 1]), 0, "Nothing in the decision changed."),
        (wood([3, 1]), 0, r#"- The weight of "c1" went from 2 to 3."#),
        (wood([2, 5]), 1, r#"The choice changed from "A" to "B"."#),
        ("{".into(), 2, "not valid JSON"),
    ] {
        let Run { status: own, stdout, stderr } = run(&["diff", &old, "-"], new);
        assert!(own == status && (stdout.clone() + &stderr).contains(said), "{stdout}{stderr}");
    }
    for (arguments, status) in [(&["/dev/null", &old][..], 1), (&[&old, "no-such-file"], 2), (&[&old], 2)] {
        assert_eq!(run(&[&["diff"], arguments].concat(), "").status, status);
    }
    let dmn = write(folder.path(), "parcel.dmn", PARCEL);
    assert_eq!(run(&["diff", &dmn, &dmn], "").status, 0);
}

#[cfg(unix)]
#[test]
fn the_manuals_recipe_works_in_a_real_repository() {
    let manual = fs::read_to_string(fixture("../../docs/how-to/keep-decisions-in-git.md")).unwrap();
    let blocks = manual.split("\n```").skip(1).step_by(2).map(|block| block.split_once('\n').unwrap().1);
    let [ci, attributes, settings, example] = blocks.collect::<Vec<_>>()[..] else { panic!("the recipe has changed") };
    let folder = tempfile::tempdir().unwrap();
    let binaries = Path::new(env!("CARGO_BIN_EXE_weighpoint")).parent().unwrap();
    let shell = |script: &str| {
        let mut command = std::process::Command::new("sh");
        command.args(["-ec", script]).current_dir(&folder).env_clear().env("HOME", folder.path());
        command.env("PATH", format!("{}:{}", binaries.display(), std::env::var("PATH").unwrap()));
        let output = command.env("GIT_CONFIG_NOSYSTEM", "1").output().unwrap();
        (output.status.success(), String::from_utf8([output.stdout, output.stderr].concat()).unwrap())
    };
    let succeed = |script: &str| {
        let (has_succeeded, said) = shell(script);
        assert!(has_succeeded, "{script}: {said}");
        said
    };
    let (name, laptop) =
        ("decisions/laptop.weighpoint.json", include_str!("../../assets/examples/laptop.weighpoint.json"));
    write(folder.path(), name, laptop);
    succeed("git init -q; git config user.name Test; git config user.email test@example.com");
    succeed(&[attributes, settings, "git add .; git commit -qm First"].join("\n"));
    assert!(succeed("git show --ext-diff").contains("The decision is new."));

    let check = ci.lines().next().unwrap();
    let record = |due: &str| {
        let prediction = json!({"prediction_type": "COST", "predicted_value": "$900", "due": due});
        let decision = json!({"problem": "A laptop", "chosen_solution": "Aero 13", "predictions": [prediction]});
        succeed(&format!("echo '{decision}' | weighpoint --journal decisions/journal.jsonl call record-decision"))
    };
    assert!(succeed(ci).contains("no journal"));
    record("2999-01-01");
    assert!(succeed(ci).starts_with(&format!("ok    {name}: ")));
    record("2020-01-01");
    assert!(!shell(ci).0);
    write(folder.path(), name, laptop.replace(r#""weight": "35""#, r#""weight": "90""#));
    assert_eq!(succeed("git diff").trim_end(), example);
    let gate = manual.split('`').find(|code| code.starts_with("git show main:")).unwrap();
    assert!(!shell(&gate.replace("main", "HEAD").replace("FILE", name)).0);

    write(folder.path(), name, "<<<<<<< ours");
    assert!(succeed("git diff").contains("--no-ext-diff") && !shell(check).0);
    let moved = succeed(&format!("git checkout -q .; git mv -- {name} -moved.weighpoint.json; git diff -M HEAD"));
    assert!(moved.contains("→ -moved.weighpoint.json\nNothing in the decision changed."), "{moved}");
    assert!(succeed("git diff --no-renames HEAD").contains("The decision was removed."));
}
