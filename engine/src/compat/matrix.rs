//! The keys that the matrix tools' results have from the decision-matrix server that they replace.

use serde::Serialize;
use serde_json::{Value, json};

use crate::base::number::{Computed, Exact, Number, Place};
use crate::kinds::matrix::{Analysis, Matrix};

#[derive(Serialize)]
pub struct Row<'a> {
    pub rank: usize,
    pub option: &'a str,
    pub score: Option<Number>,
    pub score_exact: Option<Exact>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub breakdown: Option<Vec<Breakdown<'a>>>,
}

#[derive(Serialize)]
pub struct Breakdown<'a> {
    criterion: &'a str,
    direction: &'static str,
    weight: Number,
    weight_raw: Exact,
    raw_score: Exact,
    normalized_score: Number,
    weighted_contribution: Number,
}

/// A criterion's share of the weight.
pub fn share(analysis: &Analysis, criterion: usize) -> Number {
    analysis.shares[criterion].settled().reported()
}

/// The first `top` rows.
pub fn ranking(analysis: &Analysis, top: usize, with_breakdown: bool) -> Computed<Vec<Row<'_>>> {
    let shares: Vec<Number> = (0..analysis.shares.len()).map(|criterion| share(analysis, criterion)).collect();
    let cell = |option: usize, index: usize| {
        let (criterion, cell) = (&analysis.ranked.criteria[index], analysis.cell(option, index)?);
        Ok(Breakdown {
            criterion: &criterion.name,
            direction: criterion.direction.name(),
            weight: shares[index],
            weight_raw: Exact(criterion.weight),
            raw_score: Exact(criterion.values[option]),
            normalized_score: cell.normalized.reported(),
            weighted_contribution: cell.contribution.reported(),
        })
    };
    let row = |&Place { index, rank }: &Place| {
        let breakdown = with_breakdown.then(|| (0..shares.len()).map(|criterion| cell(index, criterion)).collect());
        let score = analysis.score(index);
        Ok(Row {
            rank,
            option: analysis.name(index),
            score: score.map(Number::reported),
            score_exact: score.map(Exact),
            breakdown: breakdown.transpose()?,
        })
    };
    analysis.places.iter().take(top).map(row).collect()
}

pub fn inputs_used(matrix: &Matrix) -> Value {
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
            "criterion": matrix.criteria[exclusion.criterion].name,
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

pub fn methodology(matrix: &Matrix) -> Value {
    let parameters =
        matrix.method.parameters.iter().map(|parameter| (parameter.key, json!(matrix.parameter(parameter))));
    json!({
        "method": matrix.method.name,
        "name": matrix.method.title,
        "variant": matrix.method.variant,
        "description": matrix.method.description,
        "normalization": matrix.scaling(),
        "parameters": parameters.collect::<Value>(),
        "score_range": matrix.method.score_range,
        "weighting": "Each weight is divided by the total of the weights.",
        "tie_breaking": "Equal scores share a rank, and keep their input order.",
        "deterministic": true,
    })
}
