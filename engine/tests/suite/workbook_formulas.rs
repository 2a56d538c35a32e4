//! A workbook's formulas against the engine. The ignored test has LibreOffice work them out; `make test` runs it.

use std::collections::BTreeMap;
use std::fs;
use std::io::Cursor;
use std::process::Command;

use calamine::{Data, DataType, Range, Reader, Xlsx};
use serde_json::{Value, json};
use weighpoint::unstable::export::Format;

use crate::cases::{cases_in, steps_of};
use crate::support::scorecard::scorecard;
use crate::support::sheets::{exported, matrix_document, sheets};
use crate::support::{call, example, fixture, text, with};

const WORKING: &str = "Weighted sum";
const FIRST_OPTION: usize = 4;
/// Without this, LibreOffice shows the values that a file was saved with.
const ALWAYS_RECALCULATE: &str = r#"<oor:items xmlns:oor="http://openoffice.org/2001/registry">
<item oor:path="/org.openoffice.Office.Calc/Formula/Load"><prop oor:name="OOXMLRecalcMode"><value>0</value></prop></item>
</oor:items>"#;

/// By eligible option: its score and its rank.
type Ranking = BTreeMap<String, (f64, f64)>;

fn by_the_engine(document: &Value) -> Option<Ranking> {
    let mut arguments = with(document["model"].clone(), json!({"top": 1000}));
    for key in ["members", "aggregation", "agreed"].into_iter().filter(|key| !document[key].is_null()) {
        arguments[key] = document[key].clone();
    }
    let row = |row: &Value| {
        (text(&row["option"]).into(), (text(&row["score_exact"]).parse().unwrap(), row["rank"].as_f64().unwrap()))
    };
    Some(call("create_decision", &arguments)["ranking"].as_array()?.iter().map(row).collect())
}

fn working_sheet(workbook: &[u8]) -> Range<Data> {
    sheets(workbook).into_iter().find(|(name, _)| name == WORKING).unwrap().1
}

fn in_the_sheet(sheet: &Range<Data>, document: &Value) -> Ranking {
    let options = document["model"]["options"].as_array().unwrap().iter().zip(FIRST_OPTION..);
    let row =
        |(option, column)| Some((text(option).into(), (sheet[(2, column)].as_f64()?, sheet[(3, column)].as_f64()?)));
    options.filter_map(row).collect()
}

fn is_near(a: f64, b: f64) -> bool {
    (a - b).abs() <= 1e-9 * a.abs().max(1.0)
}

#[track_caller]
fn assert_agree(sheet: &Range<Data>, document: &Value) {
    let (found, wanted) = (in_the_sheet(sheet, document), by_the_engine(document).unwrap_or_default());
    let agrees = |(a, b): (&(f64, f64), &(f64, f64))| is_near(a.0, b.0) && a.1 == b.1;
    let is_same = found.keys().eq(wanted.keys()) && found.values().zip(wanted.values()).all(agrees);
    assert!(is_same, "{found:?} is not {wanted:?} for {document}");
}

/// Those of the cases, the examples and some made-up scorecards that have formulas and a result.
fn documents() -> Vec<Value> {
    let cases = cases_in(&fixture("cases/scorecards.jsonl"));
    let document = |step: &Value| {
        let part = |keys: &[&str]| {
            Value::from_iter(keys.iter().filter_map(|key| Some((*key, step["arguments"].get(key)?.clone()))))
        };
        let model = part(&["options", "criteria", "scores", "method_options", "portfolio"]);
        let method = if step["arguments"]["method"] == "price_per_point" { part(&["method"]) } else { json!({}) };
        matrix_document(with(model, method), part(&["members", "aggregation", "agreed"]))
    };
    let examples = ["laptop", "crm"].map(|id| matrix_document(example(id), json!({})));
    let all =
        cases.iter().flat_map(steps_of).map(document).chain(examples).chain((0..40).map(|seed| scorecard(seed, 0)));
    all.filter(|document| by_the_engine(document).is_some()).collect()
}

#[test]
fn a_workbook_is_saved_with_the_engines_result() {
    let documents = documents();
    assert!(documents.len() > 40);
    documents.iter().for_each(|document| assert_agree(&working_sheet(&exported(document, Format::Xlsx)), document));
}

/// The formulas of one document's workbook, with no results, beside the tables of another's.
fn edited(original: &Value, changed: &Value) -> Vec<u8> {
    let (original, mut workbook) = (exported(original, Format::Xlsx), rust_xlsxwriter::Workbook::new());
    let tables = sheets(&exported(changed, Format::Xlsx)).into_iter().filter(|(name, _)| name != WORKING);
    for (name, cells) in tables.chain([(WORKING.into(), working_sheet(&original))]) {
        let sheet = workbook.add_worksheet().set_name(name).unwrap();
        for (row, column, cell) in cells.used_cells() {
            match cell {
                Data::Float(number) => sheet.write(row as u32, column as u16, *number).unwrap(),
                _ => sheet.write(row as u32, column as u16, cell.to_string()).unwrap(),
            };
        }
    }
    let formulas = Xlsx::new(Cursor::new(original)).unwrap().worksheet_formula(WORKING).unwrap();
    let (sheet, (top, left)) = (workbook.worksheet_from_name(WORKING).unwrap(), formulas.start().unwrap());
    for (row, column, formula) in formulas.used_cells() {
        sheet.write_formula(top + row as u32, (left as usize + column) as u16, formula.as_str()).unwrap();
    }
    workbook.save_to_buffer().unwrap()
}

fn recalculated(workbooks: &[Vec<u8>]) -> Vec<Range<Data>> {
    let folder = tempfile::tempdir().unwrap();
    let (profile, out) = (folder.path().join("profile"), folder.path().join("out"));
    fs::create_dir_all(profile.join("user")).unwrap();
    fs::write(profile.join("user/registrymodifications.xcu"), ALWAYS_RECALCULATE).unwrap();
    let names: Vec<String> = (0..workbooks.len()).map(|index| format!("{index}.xlsx")).collect();
    names.iter().zip(workbooks).for_each(|(name, bytes)| fs::write(folder.path().join(name), bytes).unwrap());
    let mut office = Command::new("soffice");
    office.current_dir(folder.path()).arg(format!("-env:UserInstallation=file://{}", profile.display()));
    let output = office.args(["--headless", "--convert-to", "xlsx", "--outdir", "out"]).args(&names).output();
    assert!(output.expect("this needs LibreOffice").status.success());
    names.iter().map(|name| working_sheet(&fs::read(out.join(name)).unwrap())).collect()
}

#[test]
#[ignore = "needs LibreOffice"]
fn every_formula_works_out_to_the_value_that_it_was_saved_with() {
    let documents = documents();
    let sheets = recalculated(&Vec::from_iter(documents.iter().map(|document| edited(document, document))));
    for (document, sheet) in documents.iter().zip(sheets) {
        assert_agree(&sheet, document);
        for (row, column, saved) in working_sheet(&exported(document, Format::Xlsx)).used_cells() {
            let found = sheet.get((row, column)).unwrap_or(&Data::Empty);
            let is_same = match saved.as_f64().zip(found.as_f64()) {
                Some((saved, found)) => is_near(saved, found),
                None => saved.to_string().trim().eq_ignore_ascii_case(found.to_string().trim()),
            };
            // Raters who all chose one level are saved as that level, and pooled as its value.
            let is_a_pooled_level = !document["members"].is_null() && found.is_float() && sheet[(row, 1)].is_empty();
            assert!(is_same || is_a_pooled_level, "{saved} is {found} at {row}, {column} for {document}");
        }
    }
}

#[test]
#[ignore = "needs LibreOffice"]
fn formulas_follow_new_weights_scores_bounds_and_ratings() {
    let pairs = (0..60).map(|seed| [scorecard(seed, seed), scorecard(seed, seed + 100)]);
    let pairs: Vec<_> = pairs.filter(|[original, _]| by_the_engine(original).is_some()).collect();
    assert!(pairs.iter().filter(|[_, changed]| by_the_engine(changed).is_some()).count() > 40);
    let sheets = recalculated(&Vec::from_iter(pairs.iter().map(|[original, changed]| edited(original, changed))));
    pairs.iter().zip(sheets).for_each(|([_, changed], sheet)| assert_agree(&sheet, changed));
}

#[test]
#[ignore = "needs LibreOffice"]
fn a_change_that_formulas_cannot_follow_gives_no_result() {
    let criteria = json!([
        {"name": "Wood", "criteria": [{"name": "Finish", "weight": 1, "scale": "Poor < Fair < Good"}]},
        {"name": "Knots", "weight": 0},
        {"name": "Even", "weight": 1, "formula": "decimal(Knots / 2, 0)"},
    ]);
    let scores = json!({"Oak": {"Finish": "Good", "Knots": 5}, "Elm": {"Finish": "Fair", "Knots": 1}});
    let members = json!([{"name": "Finance", "scores": {"Oak": {"Finish": "Fair"}}}]);
    let model = json!({"options": ["Oak", "Elm"], "criteria": criteria, "scores": scores});
    let original = matrix_document(model, json!({"members": members, "aggregation": "pooled"}));
    let edits = [
        ("Poor < Fair < Good", "Fair < Poor < Good"),
        (r#""Knots":5"#, r#""Knots":9"#),
        ("Knots / 2", "Knots / 3"),
        (r#"{"name":"Wood","#, r#"{"name":"Wood","require":{"min":0.2},"#),
        (r#"{"Oak":{"Finish":"Fair"}}"#, r#"{"Elm":{"Finish":"Fair"}}"#),
        (r#"{"Oak":{"Finish":"Fair"}}"#, r#"{"Oak":{"Finish":"Fair"},"Elm":{"Finish":"Poor"}}"#),
        (r#"{"Oak":{"Finish":"Fair"}}"#, r#"{"Oak":{"Finish":"Splendid"}}"#),
        (r#""Elm"]"#, r#""Elm","Ash"]"#),
    ];
    let changed = |(old, new)| serde_json::from_str(&original.to_string().replace(old, new)).unwrap();
    let all = [("", "")].into_iter().chain(edits).map(|edit| edited(&original, &changed(edit)));
    let sheets = recalculated(&all.collect::<Vec<_>>());
    assert_agree(&sheets[0], &original);
    assert!(sheets[0][(0, 0)].to_string().contains(r#"The scores for "Even" are fixed figures"#));
    edits
        .iter()
        .zip(&sheets[1..])
        .for_each(|(edit, sheet)| assert!(in_the_sheet(sheet, &original).is_empty(), "{edit:?}"));
}
