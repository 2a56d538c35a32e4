//! Our own exported sheets, after people have moved things about in them.

use serde_json::{Value, json};
use weighpoint::unstable::base::notes::Notes;
use weighpoint::unstable::examples::EXAMPLES;
use weighpoint::unstable::export::{Format, export};
use weighpoint::unstable::import::file::to_base64;

use crate::support::sheets::fits_a_sheet;
use crate::support::{assert_mentions, refuse, succeed};

type Rows = Vec<Vec<String>>;

/// The cells of an example's export, and the index of its headings.
fn exported(id: &str) -> (Rows, usize) {
    let document = EXAMPLES.iter().find(|example| example.id == id).unwrap().document().unwrap();
    let bytes = export(&document, Format::Csv, "", &mut Notes::default()).unwrap();
    let mut reader = csv::ReaderBuilder::new().has_headers(false).from_reader(&bytes[..]);
    let rows: Rows = reader.records().map(|record| record.unwrap().iter().map(String::from).collect()).collect();
    let top = rows.iter().position(|row| row.iter().all(String::is_empty)).unwrap() + 1;
    (rows, top)
}

fn as_csv(rows: &Rows) -> Value {
    let mut writer = csv::WriterBuilder::new().flexible(true).from_writer(Vec::new());
    rows.iter().for_each(|row| writer.write_record(row).unwrap());
    json!({"text": String::from_utf8(writer.into_inner().unwrap()).unwrap()})
}

fn as_workbook(rows: &Rows) -> Value {
    let mut workbook = rust_xlsxwriter::Workbook::new();
    workbook.add_worksheet().write_row_matrix(0, 0, rows).unwrap();
    json!({"base64": to_base64(&workbook.save_to_buffer().unwrap())})
}

fn with_column(rows: &Rows, top: usize, place: usize, cells: &[&str]) -> Rows {
    let mut rows = rows.clone();
    for (index, row) in rows.iter_mut().enumerate() {
        let cell = index.checked_sub(top).and_then(|index| cells.get(index)).unwrap_or(&"");
        row.insert(place.min(row.len()), cell.to_string());
    }
    rows
}

#[test]
fn every_kind_keeps_its_settings_when_moved_reordered_or_remarked_on() {
    for example in EXAMPLES.iter().filter(|example| fits_a_sheet(&example.document().unwrap())) {
        let (rows, top) = exported(example.id);
        let original = succeed("import_document", &as_csv(&rows))["document"].take();
        let mut moved = with_column(&with_column(&rows, 0, 0, &[]), 0, 0, &[]);
        moved.insert(0, vec![String::new(); 2]);
        let swapped = |from: usize| {
            let mut rows = rows.clone();
            rows[from..].iter_mut().for_each(|row| row.swap(0, 1));
            rows
        };
        let mut first_goes_last = rows.clone();
        first_goes_last.iter_mut().for_each(|row| row.rotate_left(1));
        let mut edits = vec![(moved, ""), (swapped(0), ""), (swapped(top), ""), (first_goes_last, "")];
        for place in [0, 1, usize::MAX] {
            edits.push((with_column(&rows, top, place, &["Remarks", "Ask Ann", "3"]), "(\"Remarks\")"));
            edits.push((with_column(&rows, top, place, &["Owner", "Ann", "Bo"]), "(\"Owner\")"));
        }
        edits.push((with_column(&rows, top, usize::MAX, &["Remarks"]), "(\"Remarks\")"));
        edits.push((with_column(&rows, top, usize::MAX, &["", "see the memo"]), "(no heading)"));
        let ignored = if original["members"].is_null() { "Ignored row" } else { "\"From Ann\", under the ratings" };
        edits.push(([rows.clone(), vec![vec![String::new(); 2], vec!["From Ann".into()]]].concat(), ignored));
        for (edited, note) in edits {
            for file in [as_csv(&edited), as_workbook(&edited)] {
                let read = succeed("import_document", &file);
                assert_eq!(read["document"], original, "{edited:?}");
                if !note.is_empty() {
                    assert_mentions(&read["notes"], note);
                }
            }
        }
    }
}

#[test]
fn a_column_of_figures_is_an_option_unless_it_counts_or_adds_up_the_others() {
    let sheet = |heading: &str, first: &str, second: &str| {
        let text = format!(
            "Setting: method,topsis\nCriterion,Weight,Better when,Oak,Birch,{heading}\n\
            Strength,2,higher,6,4,{first}\nPrice,1,lower,5,2,{second}\n"
        );
        succeed("import_document", &json!({"text": text}))
    };
    for (read, options) in [
        (sheet("Ash", "3", "4"), json!(["Oak", "Birch", "Ash"])),
        (sheet("Total", "3", "4"), json!(["Oak", "Birch", "Total"])),
        (sheet("Total", "10", "7"), json!(["Oak", "Birch"])),
        (sheet("Average", "5", "3.5"), json!(["Oak", "Birch"])),
        (sheet("#", "1", "2"), json!(["Oak", "Birch"])),
        (sheet("Checked", "yes", "no"), json!(["Oak", "Birch"])),
    ] {
        let model = &read["document"]["model"];
        assert_eq!((&model["options"], &model["method"]), (&options, &json!("topsis")));
        assert_mentions(&read["notes"], "Nothing is set for \"Unit\"");
    }
}

#[test]
fn a_sheet_that_has_lost_its_headings_is_not_guessed_at() {
    let (rows, top) = exported("crm");
    let mut renamed = rows.clone();
    renamed[top][1] = "Importance".into();
    let turned: Rows = (0..rows[0].len()).map(|column| rows.iter().map(|row| row[column].clone()).collect()).collect();
    for edited in [renamed, turned] {
        assert_mentions(&refuse("import_document", &as_csv(&edited))["message"], "exported from Weighpoint");
    }
}

#[test]
fn levels_may_be_saved_as_floats() {
    for id in ["lawsuit", "database"] {
        let (mut rows, top) = exported(id);
        let original = succeed("import_document", &as_csv(&rows))["document"].take();
        assert_eq!(rows[top][0], "Level");
        rows[top + 1..].iter_mut().filter(|row| !row[0].is_empty()).for_each(|row| row[0].push_str(".0"));
        assert_eq!(succeed("import_document", &as_csv(&rows))["document"], original, "{id}");
    }
}
