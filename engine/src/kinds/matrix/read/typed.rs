//! The series of a matrix that have figures such as `"$900"`: its weights, and each criterion's scores and limits.

use serde_json::Value;

use super::criteria::records;
use super::options::Options;
use super::scores;
use crate::base::error::pointer;
use crate::base::field::Field;
use crate::base::json::{self, Object};
use crate::base::limits;
use crate::base::number::Number;
use crate::base::number::typed::Typed;
use crate::base::series::{self, Figure, Mixing, Series};
use crate::base::words::quoted;
use crate::document::nested_list::Item;
use crate::kinds::matrix::fields::{
    BOUNDS, BUDGET, HIGH, LEVELS, LOW, MAX, MIN, NAME, P, PREFERENCE, Q, REQUIRE, S, SCALE, UNIT, VALUE, VETO, WEIGHT,
};
use crate::kinds::matrix::{Model, notation};

/// The fields of a criterion that are in the unit of its scores, and what messages call them.
const LIMITS: [(&[Field], &str); 11] = [
    (&[BUDGET], "budget for"),
    (&[REQUIRE, MIN], "minimum for"),
    (&[REQUIRE, MAX], "maximum for"),
    (&[BOUNDS, MIN], "lower bound of"),
    (&[BOUNDS, MAX], "upper bound of"),
    (&[Q], "q of"),
    (&[P], "p of"),
    (&[VETO], "veto of"),
    (&[PREFERENCE, Q], "q of"),
    (&[PREFERENCE, P], "p of"),
    (&[PREFERENCE, S], "s of"),
];

#[derive(Default)]
pub struct TypedFigures {
    weights: Option<Series>,
    /// By the criterion's place among those that have scores.
    columns: Vec<(usize, Series)>,
    /// For those columns whose unit only their typed text shows: its path, and that unit.
    pub units_as_typed: Vec<(String, String)>,
}

type TypedAt<'t> = &'t dyn Fn(&str) -> String;

impl TypedFigures {
    pub(super) fn of(model: &Object, options: &Options, typed_at: TypedAt) -> Self {
        let records = records(model);
        let criteria: Vec<&Item> = records.iter().filter(|record| !record.is_group).collect();
        if records.len() > limits::CRITERIA.most || criteria.len() * options.names.len() > limits::CELLS.most {
            return Self::default();
        }
        let mut found = Self { weights: weights(&records, typed_at), ..Self::default() };
        let names: Vec<&str> = criteria.iter().map(|record| name_of(record)).collect();
        let rows = scores::rows_in_use(model, options);
        let cells = scores::sources(&names, options, &rows);
        // A level is a word, even if it is Yes.
        let has_numbers = |criterion: &Value| criterion.is_object() && criterion[SCALE.key][LEVELS.key].is_null();
        for (column, Item { value: criterion, path, .. }) in
            criteria.iter().enumerate().filter(|(_, record)| has_numbers(record.value))
        {
            let scores = cells.iter().skip(column).step_by(names.len()).zip(&options.names);
            let scores = scores.filter_map(|(cell, option)| Some((cell.as_ref()?, option)));
            let scores = scores.flat_map(|(cell, option)| parts_of(cell.value).map(move |part| (cell, option, part)));
            let name = quoted(names[column]);
            let limits = limits_of(criterion, path, &name);
            let mut values = scores.clone().map(|(.., (_, value))| value).chain(limits.iter().map(|limit| limit.value));
            if !values.any(|value| series::typed(value).is_some()) {
                continue;
            }
            let scores = scores.map(|(cell, option, (part, value))| Figure {
                path: part.into_iter().fold(pointer(cell.row_path, cell.key), |path, field| field.within(&path)),
                value,
                what: format!("the score of {} for {name}", quoted(option)),
                is_limit: false,
            });
            let figures: Vec<Figure> = scores.chain(limits).collect();
            let mut unit = criterion[UNIT.key].as_str().unwrap_or_default().trim().to_owned();
            if unit.is_empty()
                && let Some(typed) = units_as_typed(&figures, typed_at).find(|unit| !unit.is_empty())
            {
                found.units_as_typed.push((UNIT.within(path), typed.clone()));
                unit = typed;
            }
            let series = Series::read(format!("the figures for {name}"), &figures, &unit, Mixing::Measures);
            found.columns.extend(series.map(|series| (column, series.with_unit_at(UNIT.within(path)))));
        }
        found
    }

    pub fn all(&self) -> Vec<&Series> {
        self.weights.iter().chain(self.columns.iter().map(|(_, series)| series)).collect()
    }

    /// Tells the matrix what a model of plain decimals cannot.
    pub(super) fn shown_in(&self, mut matrix: Model) -> Model {
        matrix.weights_are_percentages = self.weights.as_ref().is_some_and(|weights| weights.unit == "%");
        self.columns.iter().for_each(|(column, series)| matrix.criteria[*column].is_yes_or_no = series.is_yes_or_no);
        matrix
    }
}

fn name_of<'a>(record: &Item<'a>) -> &'a str {
    json::text_of(&record.value[NAME.key]).unwrap_or_default().trim()
}

/// The figures in a cell, each with its field if the cell is an object.
fn parts_of(cell: &Value) -> impl Iterator<Item = (Option<Field>, &Value)> + Clone {
    let fields = if cell.is_object() { &[VALUE, LOW, HIGH][..] } else { &[] };
    let parts = fields.iter().filter_map(|field| Some((Some(*field), cell.get(field.key)?)));
    parts.chain((!cell.is_object()).then_some((None, cell)))
}

fn weights(records: &[Item], typed_at: TypedAt) -> Option<Series> {
    let figures = records.iter().map(|record| Figure {
        path: WEIGHT.within(&record.path),
        value: &record.value[WEIGHT.key],
        what: format!("the weight of {}", quoted(name_of(record))),
        is_limit: false,
    });
    let figures: Vec<Figure> = figures.collect();
    let units: Vec<String> = units_as_typed(&figures, typed_at).collect();
    let unit = if !units.is_empty() && units.iter().all(|unit| unit == "%") { "%" } else { "" };
    Series::read("the weights".into(), &figures, unit, Mixing::Weights)
}

fn limits_of<'a>(criterion: &'a Value, path: &str, name: &str) -> Vec<Figure<'a>> {
    let figure = |(fields, noun): (&[Field], &str)| {
        let value = fields.iter().try_fold(criterion, |record, field| record.get(field.key))?;
        let path = fields.iter().fold(path.to_owned(), |parent, field| field.within(&parent));
        Some(Figure { path, value, what: format!("the {noun} {name}"), is_limit: true })
    };
    let (scale, scale_path) = (&criterion[SCALE.key], SCALE.within(path));
    let in_scale = notation::scores_in(scale).into_iter().filter_map(|within| {
        let what = format!("a score in the scale of {name}");
        Some(Figure { value: scale.pointer(&within)?, path: scale_path.clone() + &within, what, is_limit: true })
    });
    LIMITS.into_iter().filter_map(figure).chain(in_scale).collect()
}

/// The unit that each plain figure other than 0 was typed in; perhaps none.
fn units_as_typed<'a>(figures: &'a [Figure], typed_at: TypedAt<'a>) -> impl Iterator<Item = String> + 'a {
    let is_plain = |text| Number::read(text).is_ok_and(|read| !read.value.is_zero());
    let plain = figures.iter().filter(move |figure| json::text_of(figure.value).is_some_and(is_plain));
    plain.map(move |figure| Typed::read(&typed_at(&figure.path)).map(|typed| typed.unit).unwrap_or_default())
}
