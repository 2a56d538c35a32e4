//! Typing a score, which may also tell its criterion's unit, and typing a scale.

use serde_json::Value;

use super::{TABLE, remarks};
use crate::base::number::Number;
use crate::base::number::typed::{DecimalMark, Typed};
use crate::document::Document;
use crate::document::table::Axis;
use crate::kinds::matrix::fields::{self, HIGH, LOW, VALUE};
use crate::kinds::matrix::{Direction, notation};

const HIGHEST_RATING: Number = Number::new(10, 0);

/// The cell keeps its note and its source, but for those that are typed with the score.
pub fn enter_score(document: &mut Document, [option, criterion]: [usize; 2], typed: &str, mark: DecimalMark) {
    let path = TABLE.cell_path(document, option, criterion);
    if typed.starts_with('{') && serde_json::from_str::<Value>(typed).is_ok() {
        return enter_cell(document, &path, criterion, typed, mark);
    }
    let (score, typed_remarks) = notation::score_and_remarks(typed, &document.criterion(criterion).levels());
    remarks::kept_through(document, &path, |document| enter_bare_score(document, [option, criterion], score, mark));
    for (field, text) in remarks::FIELDS.into_iter().zip(typed_remarks) {
        text.into_iter().for_each(|text| remarks::enter(document, &path, field, text));
    }
}

/// Replaces the score at `path` with a number or a level that was worked out. The cell keeps its note and its source.
pub fn set_score(document: &mut Document, path: &str, score: &str, shown: &str) {
    remarks::kept_through(document, path, |document| {
        [LOW, HIGH].into_iter().for_each(|end| document.remember(&end.within(path), None));
        document.set_typed(path, score, shown);
    });
}

/// A criterion takes its unit from the first score that is typed, as in "55 min".
fn enter_bare_score(document: &mut Document, [option, criterion]: [usize; 2], typed: &str, mark: DecimalMark) {
    let (path, unit_path) =
        (TABLE.cell_path(document, option, criterion), document.criterion(criterion).path(fields::UNIT));
    let levels = document.criterion(criterion).levels();
    if !levels.is_empty() || notation::cell_from_text(typed, &levels).is_some() {
        return enter_cell(document, &path, criterion, typed, mark);
    }
    let unit_in = |text: &str| Typed::read(text).map(|typed| typed.unit).unwrap_or_default();
    let has_no_other = (0..TABLE.count(document, Axis::Rows))
        .filter(|other| *other != option)
        .map(|other| TABLE.cell_path(document, other, criterion))
        .all(|path| {
            document.number(&path).is_none_or(Number::is_zero) && !document.get(&path).is_some_and(Value::is_object)
        });
    if has_no_other && ["".into(), unit_in(&document.typed_number(&path))].contains(&document.text(&unit_path)) {
        document.set_text(&unit_path, &unit_in(typed));
    }
    // That a higher rating was better says nothing about the money that replaces it.
    let direction_path = document.criterion(criterion).path(fields::DIRECTION);
    if !has_no_other
        && document.text(&direction_path) == Direction::Benefit.name()
        && Typed::read(typed).is_some_and(|read| read.is_money())
        && holds_ratings(document, criterion)
    {
        document.set(&direction_path, None);
    }
    enter_cell(document, &path, criterion, typed, mark);
}

/// Stores at `path` what is typed for a criterion: a number, a level, `?` or a range, perhaps with a note and a source.
pub fn enter_cell(document: &mut Document, path: &str, criterion: usize, typed: &str, mark: DecimalMark) {
    let (unit, levels) = (document.criterion(criterion).unit(), document.criterion(criterion).levels());
    let (has_levels, cell) = (!levels.is_empty(), notation::cell_from_text(typed, &levels));
    let parts = [VALUE, LOW, HIGH].map(|field| field.within(path));
    parts.iter().for_each(|part| document.remember(part, None));
    match cell {
        None if has_levels => document.set_text(path, if typed.trim().is_empty() { "" } else { typed }),
        None => document.enter_number(path, typed, &unit, mark),
        Some(cell) => {
            document.set(path, Some(cell));
            for part in parts.iter().filter(|_| !has_levels) {
                document.enter_number(part, &document.text(part), &unit, mark);
            }
        }
    }
}

/// The cell at `path` as one line, with its figures as they were typed.
pub fn typed_cell(document: &Document, path: &str, criterion: usize) -> String {
    match document.get(path).filter(|cell| cell.is_object()) {
        Some(cell) => {
            let parts = [VALUE, LOW, HIGH].map(|field| field.path());
            notation::cell_text(&as_typed(document, path, cell, &parts), &document.criterion(criterion).levels())
        }
        None => document.typed_number(path),
    }
}

/// The same without its note and its source.
pub fn typed_score(document: &Document, path: &str, criterion: usize) -> String {
    let Some(Value::Object(cell)) = document.get(path) else { return document.typed_number(path) };
    let score = cell.iter().filter(|(key, _)| remarks::FIELDS.iter().all(|field| field.key != *key));
    let score: Value = score.map(|(key, part)| (key.clone(), part.clone())).collect();
    if score.as_object().is_some_and(|parts| parts.is_empty()) {
        return String::new();
    }
    let parts = [VALUE, LOW, HIGH].map(|field| field.path());
    notation::cell_text(&as_typed(document, path, &score, &parts), &document.criterion(criterion).levels())
}

/// The line that makes `enter_score` put back the cell as it is now, whatever note or source it has by then.
pub fn full_cell(document: &Document, path: &str, criterion: usize) -> String {
    let (whole, [note, source]) = (typed_cell(document, path, criterion), remarks::of(document, path));
    if whole.starts_with('{') {
        return whole;
    }
    format!("{} // {note} // {source}", typed_score(document, path, criterion))
}

/// Text that is no scale is stored as it is, for the reader to refuse. A fixed scale takes the place of a direction.
pub fn enter_scale(document: &mut Document, criterion: usize, typed: &str, mark: DecimalMark) {
    let view = document.criterion(criterion);
    let (path, direction, unit) = (view.path(fields::SCALE), view.path(fields::DIRECTION), view.unit());
    document.move_entered(|entered| (!entered.starts_with(&format!("{path}/"))).then(|| entered.to_owned()));
    let Some(scale) = notation::scale_from_text(typed) else {
        return document.set_text(&path, if typed.trim().is_empty() { "" } else { typed });
    };
    let scores = notation::scores_in(&scale).into_iter().map(|part| (part, unit.as_str()));
    let figures: Vec<_> = scores.chain(notation::values_in(&scale).into_iter().map(|part| (part, ""))).collect();
    if scale.is_object() {
        document.set(&direction, None);
    }
    document.set(&path, Some(scale));
    for (part, unit) in figures {
        let part = format!("{path}{part}");
        document.enter_number(&part, &document.text(&part), unit, mark);
    }
}

/// A criterion's scale as one line, with its figures as they were typed. Empty if it has none.
pub fn typed_scale(document: &Document, criterion: usize) -> String {
    let view = document.criterion(criterion);
    let scale = view.value(fields::SCALE);
    let parts = [notation::scores_in(scale), notation::values_in(scale)].concat();
    notation::scale_text(&as_typed(document, &view.path(fields::SCALE), scale, &parts))
}

/// A copy of the value at `path`, in which these parts are the text that was typed for them.
fn as_typed(document: &Document, path: &str, value: &Value, parts: &[String]) -> Value {
    let mut value = value.clone();
    for part in parts {
        if let Some(figure) = value.pointer_mut(part) {
            *figure = document.typed_number(&format!("{path}{part}")).into();
        }
    }
    value
}

fn holds_ratings(document: &Document, criterion: usize) -> bool {
    let is_rating = |option| {
        let path = TABLE.cell_path(document, option, criterion);
        document.number(&path).is_none_or(|score| score.abs() <= HIGHEST_RATING)
            && Typed::read(&document.typed_number(&path)).is_none_or(|read| read.unit.is_empty())
    };
    document.criterion(criterion).unit().is_empty() && (0..TABLE.count(document, Axis::Rows)).all(is_rating)
}
