//! A matrix as a document: its written form, and the way to its result.

pub mod directions;
pub mod elicitation;
pub mod members;
pub mod warnings;

use std::borrow::Cow;
use std::collections::BTreeSet;

use serde_json::{Value, json};

use super::{Analysis, Direction, Matrix, read, score_path};
use crate::base::error::{Error, Result, pointer};
use crate::base::json::{self, Object};
use crate::base::notes::Notes;
use crate::base::number::typed::{DecimalMark, Typed};
use crate::base::number::{Computed, Number};
use crate::base::work::Work;
use crate::document::table::{Axis, Table};
use crate::document::{Document, Kind};

pub const TABLE: Table =
    Table { lists: ["/options", "/criteria"], nouns: ["Option", "Criterion"], cells: "/scores", also_by_column: None };

pub const SCALING: &str = "/method_options/normalization";
const HIGHEST_RATING: Number = Number::new(10, 0);
const CELLS_THAT_SHOW_A_UNIT: usize = 20;

pub fn blank() -> Document {
    let mut document = Document::new(Kind::Matrix, "", Object::new());
    TABLE.extend(&mut document, Axis::Rows, [String::new(), String::new()]);
    (0..3).for_each(|_| add_criterion(&mut document));
    document
}

/// Adds an unnamed criterion that weighs as little as the lightest one. Its direction is left open.
pub fn add_criterion(document: &mut Document) {
    let count = TABLE.count(document, Axis::Columns);
    let weight = weights(document).into_iter().filter(|weight| weight.is_positive()).min().unwrap_or(Number::ONE);
    TABLE.extend(document, Axis::Columns, [String::new()]);
    document.set_text(&criterion_path(count, "weight"), &weight.to_string());
}

pub fn criterion_path(index: usize, key: &str) -> String {
    format!("{}/{key}", TABLE.item_path(Axis::Columns, index))
}

/// Each criterion's weight, counting one that is missing, unreadable or negative as 0.
fn weights(document: &Document) -> Vec<Number> {
    let weight = |index| document.number(&criterion_path(index, "weight")).unwrap_or_default().max(Number::ZERO);
    (0..TABLE.count(document, Axis::Columns)).map(weight).collect()
}

/// Each criterion's share of the total weight, even in an unfinished model.
pub fn shares(document: &Document) -> Vec<Number> {
    let weights = weights(document);
    let total = Number::sum(weights.iter().copied()).unwrap_or_default();
    weights.iter().map(|weight| weight.over(total).unwrap_or_default()).collect()
}

/// Gives a criterion the weight, to three digits, that is this share of the total when the others stay.
pub fn set_share(document: &mut Document, criterion: usize, share: Number) -> Computed<()> {
    let others = Number::sum(weights(document).into_iter().enumerate().filter(|it| it.0 != criterion).map(|it| it.1))?;
    // With no weight elsewhere, every weight above 0 is the whole.
    let others = if others.is_zero() { Number::ONE } else { others };
    let weight = others.times(share)?.over(Number::ONE.minus(share)?)?.significant(3).to_string();
    let path = criterion_path(criterion, "weight");
    let unit = if document.typed_number(&path).ends_with('%') { "%" } else { "" };
    document.set_typed(&path, &weight, &format!("{weight}{unit}"));
    Ok(())
}

/// Makes weights that are all typed as percentages add up to 100 again, to one decimal where that loses none.
/// What rounding leaves over goes to the largest weight other than the one that was `moved`.
pub fn rebalance_percentages(document: &mut Document, moved: usize) -> Computed<()> {
    let paths: Vec<String> = (0..TABLE.count(document, Axis::Columns)).map(|it| criterion_path(it, "weight")).collect();
    let percent =
        |share: &Number| share.shifted(2).map(|it| if it < Number::ONE { it.significant(2) } else { it.rounded(1) });
    let mut percents = shares(document).iter().map(percent).collect::<Computed<Vec<_>>>()?;
    let total = Number::sum(percents.iter().copied())?;
    let are_percentages = paths.iter().all(|path| document.typed_number(path).ends_with('%'));
    let others = percents.iter_mut().enumerate().filter(|(at, _)| *at != moved).map(|(_, percent)| percent);
    let Some(largest) = others.max().filter(|it| are_percentages && it.is_positive()) else {
        return Ok(());
    };
    *largest = largest.plus(Number::HUNDRED.minus(total)?)?.max(Number::ZERO);
    for (path, percent) in paths.iter().zip(percents) {
        document.set_typed(path, &percent.to_string(), &format!("{percent}%"));
    }
    Ok(())
}

/// A criterion takes its unit from the first score that is typed, as in "55 min".
pub fn enter_score(document: &mut Document, [option, criterion]: [usize; 2], typed: &str, mark: DecimalMark) {
    let (path, unit_path) = (TABLE.cell_path(document, option, criterion), criterion_path(criterion, "unit"));
    let unit_in = |text: &str| Typed::read(text).map(|it| it.unit).unwrap_or_default();
    let has_no_other = (0..TABLE.count(document, Axis::Rows))
        .filter(|other| *other != option)
        .all(|other| document.number(&TABLE.cell_path(document, other, criterion)).is_none_or(Number::is_zero));
    if has_no_other && ["".into(), unit_in(&document.typed_number(&path))].contains(&document.text(&unit_path)) {
        document.set_text(&unit_path, &unit_in(typed));
    }
    // That a higher rating was better says nothing about the money that replaces it.
    let direction_path = criterion_path(criterion, "direction");
    if !has_no_other
        && document.text(&direction_path) == Direction::Benefit.name()
        && Typed::read(typed).is_some_and(|read| read.is_money())
        && holds_ratings(document, criterion)
    {
        document.set(&direction_path, None);
    }
    document.enter_number(&path, typed, &document.text(&unit_path), mark);
}

fn holds_ratings(document: &Document, criterion: usize) -> bool {
    let is_rating = |option| {
        let path = TABLE.cell_path(document, option, criterion);
        document.number(&path).is_none_or(|score| score.abs() <= HIGHEST_RATING)
            && Typed::read(&document.typed_number(&path)).is_none_or(|read| read.unit.is_empty())
    };
    document.text(&criterion_path(criterion, "unit")).is_empty()
        && (0..TABLE.count(document, Axis::Rows)).all(is_rating)
}

/// Removes the criteria that have no name, no scores and no setting but a weight, unless there are no others.
pub(crate) fn drop_untouched(document: &mut Cow<Document>) {
    let is_untouched = |&index: &usize| {
        let name = TABLE.name(document, Axis::Columns, index);
        let settings = document.get(&TABLE.item_path(Axis::Columns, index)).and_then(Value::as_object);
        let rows = document.get(TABLE.cells).and_then(Value::as_object);
        !name.is_empty()
            && document.typed_name(&criterion_path(index, "name")).trim().is_empty()
            && settings.is_some_and(|it| it.keys().all(|key| ["name", "weight"].contains(&key.as_str())))
            && rows.is_some_and(|rows| !rows.is_empty() && rows.values().all(|row| row[&name].is_null()))
    };
    let count = TABLE.count(document, Axis::Columns);
    let untouched: Vec<usize> = (0..count).filter(is_untouched).collect();
    for &index in untouched.iter().rev().filter(|_| untouched.len() < count) {
        TABLE.remove(document.to_mut(), Axis::Columns, index);
    }
}

/// The matrix of a document in its written form.
pub fn read(document: &Document, notes: &mut Notes) -> Result<Matrix> {
    let mut matrix = read::decision(document.model(), notes)?;
    show_as_typed(document, &mut matrix);
    Ok(matrix)
}

/// Tells a matrix what only the typed text shows: percent signs on weights, Yes and No, and a currency on scores.
pub(crate) fn show_as_typed(document: &Document, matrix: &mut Matrix) {
    let is_percentage = |index| document.typed_number(&criterion_path(index, "weight")).trim_end().ends_with('%');
    matrix.weights_are_percentages = (0..matrix.criteria.len()).all(is_percentage);
    for criterion in matrix.criteria.iter_mut().filter(|criterion| criterion.unit.is_empty()) {
        let paths =
            matrix.options.iter().take(CELLS_THAT_SHOW_A_UNIT).map(|option| score_path(option, &criterion.name));
        let typed = paths.filter(|path| document.entered(path).is_some());
        let typed: Vec<Typed> = typed.filter_map(|path| Typed::read(&document.typed_number(&path))).collect();
        criterion.is_yes_or_no = typed.iter().any(|cell| cell.is_yes_or_no)
            && criterion.values.iter().all(|value| [Number::ZERO, Number::ONE].contains(value));
        let units: BTreeSet<&String> = typed.iter().map(|cell| &cell.unit).filter(|unit| !unit.is_empty()).collect();
        if let (Some(unit), 1) = (units.first(), units.len()) {
            criterion.unit.clone_from(unit);
        }
    }
}

/// What `create_decision` would find for a document in its written form, less the warnings that it has settled.
pub fn analyze(document: &Document, work: Work, notes: &mut Notes) -> Result<Analysis> {
    json::note_unknown_keys(document.model(), &read::KEYS, "the model", notes);
    let matrix = read(document, notes).map_err(|error| name_unit_clash(document, error))?;
    let mut analysis = Analysis::of(matrix, work.stage(0, 90))?;
    analysis.note_cautions(notes);
    analysis.warnings = document.warnings_about(&analysis, work.stage(90, 100));
    work.go_on()?;
    Ok(analysis)
}

/// A score such as €99 that was kept as text beside $29 is a number. What is wrong with it is its unit.
fn name_unit_clash(document: &Document, error: Error) -> Error {
    let Some((_, key)) = error.path.strip_prefix("/scores/").and_then(|rest| rest.split_once('/')) else {
        return error;
    };
    let text = document.text(&error.path);
    let Some(own) = Typed::read(&text).filter(|own| !own.unit.is_empty()) else { return error };
    let options = TABLE.names(document, Axis::Rows);
    let column = options.iter().map(|option| format!("{}/{key}", pointer(TABLE.cells, option)));
    let mut others = column.filter_map(|path| Typed::read(&document.typed_number(&path)));
    let Some(other) = others.find(|other| own.misfit(&other.unit).is_some()) else { return error };
    let clash = format!("which is in {}, while others are in {}.", own.unit, other.unit);
    let Some(start) = error.message.strip_suffix("which is not a number.") else { return error };
    Error { message: format!("{start}{clash}"), hint: format!("Convert it to {}.", other.unit), ..error }
}

/// Brings any shape that the tools accept into the written form: options as names, scores as
/// `{option: {criterion: value}}`, decimals as strings. What it cannot make sense of stays as it is.
pub(crate) fn tidy(document: &mut Document) {
    let model = document.model_mut();
    read::unpack(model);
    for criterion in model.get_mut("criteria").and_then(Value::as_array_mut).into_iter().flatten() {
        criterion.get_mut("name").map(tidy_name);
        for path in ["/weight", "/require/min", "/require/max"] {
            criterion.pointer_mut(path).map(tidy_number);
        }
    }
    let Some(scores) = merged_scores(model) else { return };
    model.insert("scores".into(), scores.into());
    for option in model.get_mut("options").and_then(Value::as_array_mut).into_iter().flatten() {
        if let Some(object) = option.as_object_mut() {
            object.shift_remove("scores");
            if object.len() == 1 && object.contains_key("name") {
                *option = option["name"].take();
            }
        }
        match option.get_mut("name") {
            Some(name) => tidy_name(name),
            None => tidy_name(option),
        }
    }
}

fn tidy_name(name: &mut Value) {
    tidy_number(name);
    if let Value::String(text) = name {
        *text = text.trim().to_owned();
    }
}

fn tidy_number(value: &mut Value) {
    if let Value::Number(digits) = value {
        let exact = Number::read(digits.as_str()).ok().filter(|read| !read.rounded);
        *value = exact.map_or_else(|| digits.to_string(), |read| read.value.to_string()).into();
    }
}

fn merged_scores(model: &Object) -> Option<Object> {
    fn named_row(row: &Value) -> Option<(&str, &Value)> {
        Some((row.get("option").or(row.get("name"))?.as_str()?, &row["scores"]))
    }
    let options = model.get("options").and_then(Value::as_array).into_iter().flatten();
    let mut rows: Vec<_> =
        options.filter(|option| !option["scores"].is_null()).map(named_row).collect::<Option<_>>()?;
    match json::given(model, "scores") {
        Some(Value::Object(listed)) => rows.extend(listed.iter().map(|(name, cells)| (name.as_str(), cells))),
        Some(listed) => rows.extend(listed.as_array()?.iter().map(named_row).collect::<Option<Vec<_>>>()?),
        None => {}
    }
    let mut merged = Object::new();
    for (option, cells) in rows {
        let row = merged.entry(option.trim()).or_insert_with(|| json!({}));
        for (criterion, value) in cells.as_object()? {
            row[criterion.trim()] = value.clone();
            tidy_number(&mut row[criterion.trim()]);
        }
    }
    Some(merged)
}
