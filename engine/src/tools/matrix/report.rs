//! The parts of a result that the matrix tools share.

use serde::Serialize;
use serde_json::{Value, json};

use crate::base::error::Result;
use crate::base::json::{self, Object};
use crate::base::notes::Notes;
use crate::base::number::{Computed, Exact, Number, Place};
use crate::base::words::counted;
use crate::base::work::Work;
use crate::kinds::matrix::{Analysis, Matrix, warnings};
use crate::tools::Body;

/// How much of the result the caller wants.
pub struct Extent {
    pub is_full: bool,
    pub top: usize,
}

impl Extent {
    pub const KEYS: [&str; 2] = ["detail", "top"];
    pub const DETAILS: [(&str, bool); 2] = [("full", true), ("summary", false)];

    pub fn read(arguments: &Object) -> Result<Self> {
        Ok(Self {
            is_full: json::keyword(arguments, "detail", &Self::DETAILS)?.unwrap_or(true),
            top: json::whole_number(arguments, "top", 1..=u32::MAX as usize)?.unwrap_or(usize::MAX),
        })
    }

    /// How many rows `top` cuts from a ranking, if any.
    pub fn rows_left_out(&self, rows: usize, notes: &mut Notes) -> Option<usize> {
        let count = rows.checked_sub(self.top).filter(|count| *count > 0)?;
        notes.add(format!("top left out {} of the ranking.", counted(count, "row", "rows")));
        Some(count)
    }
}

#[derive(Serialize)]
pub struct Row<'a> {
    pub rank: usize,
    pub option: &'a str,
    pub score: Option<Number>,
    pub score_exact: Option<Exact>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub breakdown: Option<Vec<Cell<'a>>>,
}

#[derive(Serialize)]
pub struct Cell<'a> {
    criterion: &'a str,
    direction: &'static str,
    weight: Number,
    weight_raw: Exact,
    raw_score: Exact,
    normalized_score: Number,
    weighted_contribution: Number,
}

pub struct Report {
    pub analysis: Analysis,
    pub extent: Extent,
    pub notes: Notes,
}

impl Report {
    /// `own_keys` are the tool's arguments beside those that every matrix tool takes.
    pub fn new(
        mut analysis: Analysis,
        arguments: &Object,
        own_keys: &[&'static str],
        mut notes: Notes,
    ) -> Result<Self> {
        analysis.note_cautions(&mut notes);
        analysis.warnings = warnings::unknown_keys(arguments, &[&Extent::KEYS, own_keys].concat());
        analysis.warnings.extend(warnings::of_result(&analysis, Work::FULL));
        Ok(Self { analysis, extent: Extent::read(arguments)?, notes })
    }

    pub fn opening(&self) -> Body {
        let method = self.analysis.ranked.method;
        Body::success().with("method", method.name).with("score_direction", method.runs.name())
    }

    pub fn share(&self, criterion: usize) -> Number {
        self.analysis.shares[criterion].settled().reported()
    }

    pub fn rows(&self) -> Computed<Vec<Row<'_>>> {
        let Self { analysis, extent, .. } = self;
        let shares: Vec<Number> = (0..analysis.shares.len()).map(|criterion| self.share(criterion)).collect();
        let cell = |option: usize, index: usize| {
            let (criterion, cell) = (&analysis.ranked.criteria[index], analysis.cell(option, index)?);
            Ok(Cell {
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
            let breakdown = extent.is_full.then(|| (0..shares.len()).map(|criterion| cell(index, criterion)).collect());
            let score = analysis.score(index);
            Ok(Row {
                rank,
                option: analysis.name(index),
                score: score.map(Number::reported),
                score_exact: score.map(Exact),
                breakdown: breakdown.transpose()?,
            })
        };
        analysis.places.iter().take(extent.top).map(row).collect()
    }

    pub fn methodology(&self) -> Value {
        methodology(&self.analysis.ranked)
    }

    pub fn inputs_used(&self) -> Value {
        let matrix = &self.analysis.whole;
        json!({
            "options": matrix.options,
            "method": matrix.method.name,
            "option_count": matrix.options.len(),
            "criterion_count": matrix.criteria.len(),
        })
    }

    /// Says how many rows `top` cut from a ranking.
    pub fn note_rows_left_out(&mut self, body: Body) -> Body {
        body.with_some("rows_left_out", self.extent.rows_left_out(self.analysis.places.len(), &mut self.notes))
    }

    pub fn closing(&self, body: Body, methodology: Value, inputs_used: Value, explanation: impl ToString) -> Body {
        let matrix = &self.analysis.whole;
        let excluded = self.analysis.exclusions.iter().map(|it| {
            json!({"option": matrix.options[it.option], "criterion": matrix.criteria[it.criterion].name, "reason": it.reason})
        });
        let weights = matrix.criteria.iter().enumerate().map(|(index, criterion)| {
            json!({
                "criterion": criterion.name,
                "direction": criterion.direction.name(),
                "weight_input": Exact(criterion.weight),
                "weight_normalized": self.share(index),
            })
        });
        body.with("excluded", excluded.collect::<Value>())
            .with("methodology", methodology)
            .with("weights_used", weights.collect::<Value>())
            .with("inputs_used", inputs_used)
            .warned(&self.analysis.warnings, explanation, &self.notes)
    }
}

pub fn methodology(matrix: &Matrix) -> Value {
    json!({
        "method": matrix.method.name,
        "name": matrix.method.title,
        "variant": matrix.method.variant,
        "description": matrix.method.description,
        "normalization": matrix.scaling(),
        "parameters": matrix.method.parameters.iter().map(|it| (it.key, json!(matrix.parameter(it)))).collect::<Value>(),
        "score_range": matrix.method.score_range,
        "weighting": "Each weight is divided by the total of the weights.",
        "tie_breaking": "Equal scores share a rank, and keep their input order.",
        "deterministic": true,
    })
}
