//! A matrix as its sheet.

use std::collections::BTreeSet;

use serde_json::Value;

use super::columns::{BESIDE, LEVEL, NOT_STATED, OPTIONAL, WRITTEN};
use super::{cells, ratings, rules};
use crate::base::field::{self, Field};
use crate::base::json::Object;
use crate::document::Document;
use crate::document::nested_list::Item;
use crate::document::table::Axis;
use crate::kinds::matrix::edit::TABLE;
use crate::kinds::matrix::fields::{
    AGGREGATION, AGREED, BUDGET, CRITERIA, DIRECTION, FORMULA, INNER, MAX, MEMBERS, MIN, NAME, NOTE, OPTIONS, REQUIRE,
    SCALE, SCORES, UNIT, WEIGHT,
};
use crate::kinds::matrix::{Direction, notation, read};
use crate::present::sheet::{Cell, MORE, Sheet, setting_text};

/// Any other field of a criterion goes under `MORE`.
const WITH_COLUMNS: [Field; 9] = [NAME, WEIGHT, DIRECTION, UNIT, REQUIRE, NOTE, SCALE, FORMULA, BUDGET];

/// A spreadsheet's cell holds 32,767 units of UTF-16. A longer text goes on in the next row, under the same label.
const LONGEST_CELL: usize = 16_000;

pub fn write(document: &Document, rest: &mut Object) -> Option<Sheet> {
    let (options, records) = (TABLE.names(document, Axis::Rows), TABLE.outline(document));
    let names: BTreeSet<String> = records.iter().map(|record| Cell::text(&record.value[NAME.key]).shown()).collect();
    (TABLE.fits_a_grid(document) && names.len() == records.len()).then_some(())?;
    let [_, criteria, scores] =
        [OPTIONS, CRITERIA, SCORES].map(|field| rest.shift_remove(field.key).unwrap_or_default());
    criteria.as_array()?;
    let is_a_scorecard = document.is_a_scorecard();
    let row = |record: &Item| {
        let (name, levels) =
            (Cell::text(&record.value[NAME.key]).shown(), notation::levels_of(&record.value[SCALE.key]));
        let score = |option: &String| match record.is_group {
            true => Cell::EMPTY,
            false => cells::written(&scores[option][&name], &levels),
        };
        settings(record, &levels, is_a_scorecard).into_iter().chain(options.iter().map(score)).collect()
    };
    let mut rows: Vec<Vec<Cell>> = records.iter().map(row).collect();
    for (label, cells) in rules::take_rows(rest, &options) {
        let own = (0..=WRITTEN.len()).map(|column| if column == 1 { Cell::Text(label.into()) } else { Cell::EMPTY });
        rows.push(own.chain(cells.into_iter().map(Cell::Text)).collect());
    }
    let headings = WRITTEN.into_iter().chain([MORE]).map(String::from).chain(options.iter().cloned()).collect();
    let ratings = ratings::write(document);
    let preamble = beside(document, ratings.is_some());
    let mut sheet =
        Sheet { preamble, headings, rows, ratings: ratings.unwrap_or_default() }.with_more_at(WRITTEN.len());
    for (column, heading) in WRITTEN.into_iter().enumerate().rev().filter(|(_, heading)| OPTIONAL.contains(heading)) {
        let is_used = match heading {
            LEVEL => records.iter().any(|record| record.depth > 0),
            _ => sheet.rows.iter().any(|row| row[column] != Cell::EMPTY),
        };
        // With our own column before it, an option's ranges or levels are not taken for scales or formulas.
        let has_a_namesake = is_a_scorecard && options.iter().any(|option| option.eq_ignore_ascii_case(heading));
        if !is_used && !has_a_namesake {
            sheet.remove_column(column);
        }
    }
    Some(sheet)
}

/// In the order of `WRITTEN`, and then for `MORE`.
fn settings(record: &Item, levels: &[&str], is_a_scorecard: bool) -> [Cell; WRITTEN.len() + 1] {
    let part = |field: Field| &record.value[field.key];
    let [min, max] = [MIN, MAX].map(|end| cells::written(&part(REQUIRE)[end.key], levels));
    let mut taken = field::keys(&WITH_COLUMNS);
    taken.extend(part(INNER).as_array().filter(|inner| !inner.is_empty()).map(|_| INNER.key));
    [
        Cell::Figure((record.depth + 1).into()),
        Cell::text(part(NAME)),
        Cell::figure(part(WEIGHT)),
        better_when(record, is_a_scorecard),
        Cell::Text(notation::scale_text(part(SCALE))),
        Cell::text(part(FORMULA)),
        Cell::text(part(UNIT)),
        min,
        max,
        Cell::figure(part(BUDGET)),
        Cell::text(part(NOTE)),
        Cell::rest(record.value, &taken),
    ]
}

fn better_when(record: &Item, is_a_scorecard: bool) -> Cell {
    let stated = Cell::text(&record.value[DIRECTION.key]);
    match record.value.as_object().and_then(read::direction) {
        None => stated,
        Some(_) if stated == Cell::EMPTY && (record.is_group || record.value[SCALE.key].is_object()) => stated,
        Some(_) if stated == Cell::EMPTY && is_a_scorecard => Cell::Text(NOT_STATED.into()),
        Some(Direction::Cost) => Cell::Text("lower".into()),
        Some(Direction::Benefit) => Cell::Text("higher".into()),
    }
}

/// Members and agreed scores stand here, as JSON, only if the table of ratings cannot hold them.
fn beside(document: &Document, are_ratings_written: bool) -> Vec<[String; 2]> {
    let lines = |(key, label): (&str, &str)| {
        let text = match document.beside(key) {
            _ if are_ratings_written && [MEMBERS.key, AGREED.key].contains(&key) => return None,
            // Ratings under no aggregation are pooled when they are read.
            Value::Null if key == AGGREGATION.key && !document.beside(MEMBERS.key).is_null() => "mean".into(),
            Value::Null => return None,
            value => setting_text(value),
        };
        let characters: Vec<char> = text.chars().collect();
        Some(Vec::from_iter(characters.chunks(LONGEST_CELL).map(|part| [label.into(), part.iter().collect()])))
    };
    BESIDE.into_iter().filter_map(lines).flatten().collect()
}
