//! The keys that the matrix tools' results have from the decision-matrix server that they replace.

use std::rc::Rc;

use serde::{Serialize, Serializer};
use serde_json::value::{RawValue, to_raw_value};
use serde_json::{Value, json};

use crate::base::error::{Error, Result};
use crate::base::number::{Computed, Exact, Number, Place};
use crate::kinds::matrix::cell::Span;
use crate::kinds::matrix::{Analysis, Model};

#[derive(Serialize)]
pub struct Row<'a> {
    pub rank: usize,
    pub option: &'a str,
    pub score: Option<Number>,
    pub score_exact: Option<Exact>,
    #[serde(flatten)]
    pub more: More<'a>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub breakdown: Option<Vec<Breakdown<'a>>>,
}

/// What a row has only in some models.
#[derive(Serialize)]
pub struct More<'a> {
    #[serde(skip_serializing_if = "Option::is_none")]
    quality: Option<Number>,
    #[serde(skip_serializing_if = "Option::is_none")]
    worst_case: Option<Number>,
    #[serde(skip_serializing_if = "Option::is_none")]
    best_case: Option<Number>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    subtotals: Vec<Subtotal<'a>>,
}

#[derive(Serialize)]
struct Subtotal<'a> {
    category: &'a str,
    score: Number,
    contribution: Number,
}

#[derive(Serialize)]
pub struct Breakdown<'a> {
    criterion: &'a str,
    direction: &'static str,
    weight: Written,
    weight_raw: Written,
    raw_score: Exact,
    normalized_score: Number,
    weighted_contribution: Number,
    /// The cell in words, where `raw_score` is only its mean or its level's value.
    #[serde(skip_serializing_if = "Option::is_none")]
    given: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    note: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    source: Option<&'a str>,
}

/// A figure that every row repeats, and so is turned into text once.
#[derive(Clone)]
struct Written(Rc<RawValue>);

impl Written {
    fn of(figure: impl Serialize) -> Result<Self> {
        Ok(Self(to_raw_value(&figure).map_err(Error::internal)?.into()))
    }
}

impl Serialize for Written {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.0.serialize(serializer)
    }
}

/// A criterion's share of the weight.
pub fn share(analysis: &Analysis, criterion: usize) -> Number {
    analysis.shares[criterion].settled().reported()
}

/// The first `top` rows.
pub fn ranking(analysis: &Analysis, top: usize, with_breakdown: bool) -> Result<Vec<Row<'_>>> {
    let weights = |index: usize| {
        Ok([Written::of(share(analysis, index))?, Written::of(Exact(analysis.ranked.criteria[index].weight))?])
    };
    let weights =
        (0..if with_breakdown { analysis.shares.len() } else { 0 }).map(weights).collect::<Result<Vec<_>>>()?;
    let cell = |option: usize, index: usize| {
        let (criterion, cell) = (&analysis.ranked.criteria[index], analysis.cell(option, index)?);
        let given = criterion.cell(option);
        Computed::Ok(Breakdown {
            criterion: &criterion.name,
            direction: criterion.direction.name(),
            weight: weights[index][0].clone(),
            weight_raw: weights[index][1].clone(),
            raw_score: Exact(criterion.values[option]),
            normalized_score: cell.normalized.reported(),
            weighted_contribution: cell.contribution.reported(),
            given: (given.span != Span::Point).then(|| criterion.shown_at(option)),
            note: given.note(),
            source: given.source(),
        })
    };
    let (unknowns, within) = (analysis.unknowns()?, analysis.shares_within()?);
    let more = |option: usize| {
        let case = |end: usize| unknowns.as_ref().map(|found| found.cases[option][end].reported());
        let subtotals = if analysis.ranked.is_sum() { analysis.subtotals(option, &within)? } else { Vec::new() };
        let subtotals = analysis.ranked.categories.iter().zip(subtotals).map(|(category, subtotal)| Subtotal {
            category: &category.name,
            score: subtotal.normalized.reported(),
            contribution: subtotal.contribution.reported(),
        });
        let quality = analysis.quality(option)?.map(Number::reported);
        Computed::Ok(More { quality, worst_case: case(0), best_case: case(1), subtotals: subtotals.collect() })
    };
    let row = |&Place { index, rank }: &Place| {
        let breakdown =
            with_breakdown.then(|| (0..weights.len()).map(|criterion| cell(index, criterion)).collect::<Computed<_>>());
        let score = analysis.score(index);
        Ok(Row {
            rank,
            option: analysis.name(index),
            score: score.map(Number::reported),
            score_exact: score.map(Exact),
            more: more(index)?,
            breakdown: breakdown.transpose()?,
        })
    };
    analysis.places.iter().take(top).map(row).collect()
}

pub fn inputs_used(matrix: &Model) -> Value {
    json!({
        "options": matrix.options,
        "method": matrix.method.name,
        "option_count": matrix.options.len(),
        "criterion_count": matrix.criteria.len(),
    })
}

pub fn excluded(analysis: &Analysis) -> Value {
    let matrix = &analysis.whole;
    let entries = analysis.exclusions.iter().map(|exclusion| {
        json!({
            "option": matrix.options[exclusion.option],
            "criterion": matrix.name_of(exclusion.node),
            "reason": exclusion.reason,
        })
    });
    entries.collect()
}

pub fn weights_used(analysis: &Analysis) -> Value {
    let entries = analysis.whole.criteria.iter().enumerate().map(|(index, criterion)| {
        json!({
            "criterion": criterion.name,
            "direction": criterion.direction.name(),
            "weight_input": Exact(criterion.weight),
            "weight_normalized": share(analysis, index),
        })
    });
    entries.collect()
}

pub fn methodology(matrix: &Model) -> Value {
    let parameters =
        matrix.method.parameters.iter().map(|parameter| (parameter.key, json!(parameter.among(&matrix.parameters))));
    json!({
        "method": matrix.method.name,
        "name": matrix.method.title,
        "variant": matrix.method.variant,
        "description": matrix.method.description,
        "normalization": matrix.scaling(),
        "parameters": parameters.collect::<Value>(),
        "score_range": matrix.method.score_range,
        "weighting": match matrix.categories.is_empty() {
            true => "Each weight is divided by the total of the weights.",
            false => "Each weight is divided by its siblings' total, and multiplied by the share of its category.",
        },
        "tie_breaking": "Equal scores share a rank, and keep their input order.",
        "deterministic": true,
    })
}
