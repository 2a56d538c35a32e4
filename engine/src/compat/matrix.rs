//! The keys that the matrix tools' results have from the decision-matrix server that they replace.

use serde::Serialize;
use serde_json::{Value, json};

use crate::base::error::Result;
use crate::base::number::{Computed, Exact, Number, Place};
use crate::kinds::matrix::cell::Span;
use crate::kinds::matrix::{Analysis, Criterion, Model};

#[derive(Serialize)]
pub struct Row<'a> {
    pub rank: usize,
    pub option: &'a str,
    pub score: Option<Number>,
    pub score_exact: Option<Exact>,
    #[serde(flatten)]
    pub more: More<'a>,
    #[serde(skip)]
    pub index: usize,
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

/// What each criterion adds to a score. A full reply is little else, so this writes its JSON itself.
pub struct Breakdowns<'a> {
    analysis: &'a Analysis,
    /// For each criterion, the start of its entry, which every row repeats.
    openings: Vec<Vec<u8>>,
}

impl<'a> Breakdowns<'a> {
    pub fn of(analysis: &'a Analysis) -> Self {
        let opening = |(index, criterion): (usize, &Criterion)| {
            let known = json!({
                "criterion": criterion.name,
                "direction": criterion.direction.name(),
                "weight": share(analysis, index),
                "weight_raw": Exact(criterion.weight),
            });
            let mut opening = known.to_string().into_bytes();
            opening.splice(opening.len() - 1.., *br#","raw_score":""#);
            opening
        };
        Self { analysis, openings: analysis.ranked.criteria.iter().enumerate().map(opening).collect() }
    }

    pub fn write(&self, option: usize, bytes: &mut Vec<u8>) -> Computed<()> {
        for (index, (criterion, opening)) in self.analysis.ranked.criteria.iter().zip(&self.openings).enumerate() {
            let (cell, given) = (self.analysis.cell(option, index)?, criterion.cell(option));
            bytes.push(if index == 0 { b'[' } else { b',' });
            bytes.extend_from_slice(opening);
            criterion.values[option].write_to(bytes);
            bytes.extend_from_slice(br#"","normalized_score":"#);
            cell.normalized.reported().write_to(bytes);
            bytes.extend_from_slice(br#","weighted_contribution":"#);
            cell.contribution.reported().write_to(bytes);
            // The cell in words, where `raw_score` is only its mean or its level's value.
            let in_words = (given.span != Span::Point).then(|| criterion.shown_at(option));
            for (key, text) in [("given", in_words.as_deref()), ("note", given.note()), ("source", given.source())] {
                text.into_iter().for_each(|text| bytes.extend(format!(r#","{key}":{}"#, json!(text)).bytes()));
            }
            bytes.push(b'}');
        }
        bytes.push(b']');
        Ok(())
    }
}

/// A criterion's share of the weight.
pub fn share(analysis: &Analysis, criterion: usize) -> Number {
    analysis.shares[criterion].settled().reported()
}

/// The first `top` rows.
pub fn ranking(analysis: &Analysis, top: usize) -> Result<Vec<Row<'_>>> {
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
        let score = analysis.score(index);
        Ok(Row {
            rank,
            option: analysis.name(index),
            score: score.map(Number::reported),
            score_exact: score.map(Exact),
            more: more(index)?,
            index,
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
