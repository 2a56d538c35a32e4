//! The series of a matrix that have figures such as `"$900"`: its weights, and each criterion's scores and limits.

use serde_json::Value;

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
use crate::kinds::matrix::Matrix;
use crate::kinds::matrix::fields::{
    BOUNDS, CRITERIA, MAX, MIN, NAME, P, PREFERENCE, Q, REQUIRE, S, UNIT, VETO, WEIGHT,
};

/// The fields of a criterion that are in the unit of its scores, and what messages call them.
const LIMITS: [(&[Field], &str); 10] = [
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
    /// By the criterion's place.
    columns: Vec<(usize, Series)>,
    /// For those columns whose unit only their typed text shows: its path, and that unit.
    pub units_as_typed: Vec<(String, String)>,
}

type TypedAt<'t> = &'t dyn Fn(&str) -> String;

impl TypedFigures {
    pub(super) fn of(model: &Object, options: &Options, typed_at: TypedAt) -> Self {
        let criteria = model.get(CRITERIA.key).and_then(Value::as_array).map_or(&[][..], Vec::as_slice);
        if criteria.len() > limits::CRITERIA.most || criteria.len() * options.names.len() > limits::CELLS.most {
            return Self::default();
        }
        let names: Vec<&str> =
            criteria.iter().map(|criterion| json::text_of(&criterion[NAME.key]).unwrap_or_default().trim()).collect();
        let mut found = Self { weights: weights(criteria, &names, typed_at), ..Self::default() };
        let rows = scores::rows_in_use(model, options);
        let cells = scores::sources(&names, options, &rows);
        for (column, criterion) in criteria.iter().enumerate().filter(|(_, criterion)| criterion.is_object()) {
            let scores = cells.iter().skip(column).step_by(names.len()).zip(&options.names);
            let scores = scores.filter_map(|(cell, option)| Some((cell.as_ref()?, option)));
            let (path, name) = (criterion_path(column), quoted(names[column]));
            let limits = limits_of(criterion, &path, &name);
            let mut values = scores.clone().map(|(cell, _)| cell.value).chain(limits.iter().map(|limit| limit.value));
            if !values.any(|value| series::typed(value).is_some()) {
                continue;
            }
            let scores = scores.map(|(cell, option)| Figure {
                path: pointer(cell.row_path, cell.key),
                value: cell.value,
                what: format!("the score of {} for {name}", quoted(option)),
                is_limit: false,
            });
            let figures: Vec<Figure> = scores.chain(limits).collect();
            let mut unit = criterion[UNIT.key].as_str().unwrap_or_default().trim().to_owned();
            if unit.is_empty()
                && let Some(typed) = units_as_typed(&figures, typed_at).find(|unit| !unit.is_empty())
            {
                found.units_as_typed.push((UNIT.within(&path), typed.clone()));
                unit = typed;
            }
            let series = Series::read(format!("the figures for {name}"), &figures, &unit, Mixing::Measures);
            found.columns.extend(series.map(|series| (column, series.with_unit_at(UNIT.within(&path)))));
        }
        found
    }

    pub fn all(&self) -> Vec<&Series> {
        self.weights.iter().chain(self.columns.iter().map(|(_, series)| series)).collect()
    }

    /// Tells the matrix what a model of plain decimals cannot.
    pub(super) fn shown_in(&self, mut matrix: Matrix) -> Matrix {
        matrix.weights_are_percentages = self.weights.as_ref().is_some_and(|weights| weights.unit == "%");
        self.columns.iter().for_each(|(column, series)| matrix.criteria[*column].is_yes_or_no = series.is_yes_or_no);
        matrix
    }
}

fn criterion_path(index: usize) -> String {
    format!("{}/{index}", CRITERIA.path())
}

fn weights(criteria: &[Value], names: &[&str], typed_at: TypedAt) -> Option<Series> {
    let figures = criteria.iter().zip(names).enumerate().map(|(index, (criterion, name))| Figure {
        path: WEIGHT.within(&criterion_path(index)),
        value: &criterion[WEIGHT.key],
        what: format!("the weight of {}", quoted(name)),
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
    LIMITS.into_iter().filter_map(figure).collect()
}

/// The unit that each plain figure other than 0 was typed in; perhaps none.
fn units_as_typed<'a>(figures: &'a [Figure], typed_at: TypedAt<'a>) -> impl Iterator<Item = String> + 'a {
    let is_plain = |text| Number::read(text).is_ok_and(|read| !read.value.is_zero());
    let plain = figures.iter().filter(move |figure| json::text_of(figure.value).is_some_and(is_plain));
    plain.map(move |figure| Typed::read(&typed_at(&figure.path)).map(|typed| typed.unit).unwrap_or_default())
}
