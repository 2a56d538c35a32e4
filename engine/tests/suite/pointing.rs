//! Pointing at a table with `layout` and `table`, by tool, by flags and by selecting cells.

use serde_json::{Value, json};
use weighpoint::unstable::import::{self, Area, Hints, Part};

use crate::support::process::run;
use crate::support::{assert_mentions, each, refuse, succeed, text, with};

const MINUTES: &str = "Minutes of the meeting,,,,,\n,,Oak,,Elm,\nStrength,3,4,17,2,23\nFinish,2,3,41,5,8\n";

fn layout() -> Value {
    json!({"options": "C2,E2", "criteria": "A3:A4", "scores": "C3:C4,E3:E4", "weights": "B3:B4"})
}

fn pointed(text: &str, layout: Value) -> Value {
    succeed("import_document", &json!({"text": text, "layout": layout}))["document"]["model"].take()
}

#[test]
fn a_refusal_shows_the_grid_and_a_result_its_layout() {
    let error = refuse("import_document", &json!({"text": MINUTES}));
    assert_eq!(error["grid"][2], json!(["Strength", "3", "4", "17", "2", "23"]));
    assert_mentions(&error["hint"], "layout");
    assert_eq!(succeed("import_document", &json!({"text": MINUTES, "layout": layout()}))["layout"], layout());

    let large = format!("{}\n", ["word"; 30].join(",")).repeat(50);
    let grid = refuse("import_document", &json!({"text": large, "kind": "matrix"}))["grid"].take();
    assert_eq!((grid.as_array().unwrap().len(), grid[0].as_array().unwrap().len()), (40, 20));
}

#[test]
fn ranges_may_be_given_as_people_and_clients_write_them() {
    for other in [
        with(layout(), json!({"options": "c2:f2"})),
        with(layout(), json!({"options": "E2, C2", "scores": ["$E$3:$E$4", "C4:C3"]})),
        with(layout(), json!({"criteria": "A2:A9", "weights": "B2:B9", "directions": null})),
        layout().to_string().into(),
    ] {
        assert_eq!(pointed(MINUTES, other.clone()), pointed(MINUTES, layout()), "{other}");
    }
}

#[test]
fn the_names_show_which_way_a_square_table_runs() {
    let sheet = "x,P,Q\nA,1,2\nB,3,4\n,min,max\n";
    let across =
        pointed(sheet, json!({"options": "A2:A3", "criteria": "B1:C1", "scores": "B2:C3", "directions": "B4:C4"}));
    assert_eq!(across["scores"]["A"], json!({"P": "1", "Q": "2"}));
    assert_eq!(each(&across["criteria"], "direction"), json!(["cost", "benefit"]));
    let down = pointed(sheet, json!({"options": "B1:C1", "criteria": "A2:A3", "scores": "B2:C3"}));
    assert_eq!(down["scores"]["P"], json!({"A": "1", "B": "3"}));
}

#[test]
fn a_list_has_a_layout_too() {
    for list in [
        "Option,Criterion,Weight,Score\nOak,Fit,3,4\nOak,Care,1,3\nElm,Fit,3,2\nElm,Care,1,5\n",
        "Criterion,Weight,Option,Score\nFit,3,Oak,4\nFit,3,Elm,2\nCare,1,Elm,5\nCare,1,Oak,3\n",
    ] {
        let mut result = succeed("import_document", &json!({"text": list}));
        assert_eq!(pointed(list, result["layout"].take()), result["document"]["model"], "{list}");
    }
}

#[test]
fn a_layout_that_does_not_fit_names_its_part() {
    for (change, path, cause) in [
        (json!({"scores": "C3:F4"}), "/layout/scores", "need 4 scores, and the layout has 8"),
        (json!({"weights": "B3"}), "/layout/weights", "1 cell, for 2 criteria"),
        (json!({"options": "C9:D9"}), "/layout/options", "No options are named in C9:D9"),
        (json!({"criteria": "Strength"}), "/layout/criteria", "\"Strength\" is not a range"),
        (json!({"criteria": null}), "/layout/criteria", "has no criteria"),
        (json!({"weight": "B3:B4"}), "/layout", "unknown field `weight`"),
        (json!({"scores": "A1:ZZZ999999"}), "/layout/scores", "over the limit"),
    ] {
        let error = refuse("import_document", &json!({"text": MINUTES, "layout": with(layout(), change)}));
        assert_eq!(error["path"], path);
        assert_mentions(&error["message"], cause);
    }
}

#[test]
fn table_picks_among_several() {
    let [first, second] =
        [["A", "B"], ["C", "D"]].map(|[a, b]| format!("Criteria,Weight,{a},{b}\nFit,2,4,2\nCare,1,3,5\n"));
    let as_markdown = |csv: &str| csv.replace(',', " | ").replacen('\n', "\n-|-|-|-\n", 1);
    for both in
        [format!("{first}\n{second}"), format!("{}\nAnd then:\n\n{}", as_markdown(&first), as_markdown(&second))]
    {
        let read = |table: Value| succeed("import_document", &json!({"text": both, "table": table}));
        assert_eq!(read(Value::Null)["document"]["model"]["options"], json!(["A", "B"]));
        assert_mentions(&read(Value::Null)["notes"], "table 1 of 2");
        assert_eq!(read(json!(2))["document"]["model"]["options"], json!(["C", "D"]));
        assert_eq!(refuse("import_document", &json!({"text": both, "table": 3}))["path"], "/table");
    }
}

#[test]
fn the_command_line_shows_the_grid_and_takes_the_ranges() {
    let refused = run(&["solve", "-"], MINUTES).stderr;
    assert!(refused.contains("--options") && refused.lines().any(|line| line.starts_with("3  Strength")), "{refused}");
    let ranges = layout();
    let flags = ranges.as_object().unwrap().iter().map(|(key, ranges)| format!("--{key}={}", text(ranges)));
    for flags in [flags.collect(), vec![format!("--layout={ranges}")]] {
        let arguments: Vec<&str> = ["solve", "-"].into_iter().chain(flags.iter().map(String::as_str)).collect();
        assert!(run(&arguments, MINUTES).stdout.contains("Oak leads Elm, 3.60 to 3.20"));
    }
}

#[test]
fn scores_and_weights_follow_the_names_that_are_selected() {
    let sheet = "Criteria,Weight,Oak,Elm,Ash\nFit,3,4,2,1\nCare,1,3,5,2\nYear,2,1,4,4\n";
    let (grid, found) = import::survey(&sheet.into(), &Hints::default()).unwrap();
    let mut ranges = found.unwrap();
    for (part, cell) in [(Part::Criteria, "A4"), (Part::Options, "D1")] {
        let before = ranges.clone();
        ranges.toggle(part, &Area::read(cell).unwrap(), &grid);
        ranges.follow_names(&before, &[Part::Weights, Part::Scores], &grid);
    }
    assert_eq!(
        json!(ranges),
        json!({"options": "C1,E1", "criteria": "A2:A3", "scores": "C2:C3,E2:E3", "weights": "B2:B3"})
    );
}
