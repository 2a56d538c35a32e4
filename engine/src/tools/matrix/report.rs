//! The parts of a result that the matrix tools share.

use serde::Serialize;
use serde_json::{Value, json};

use crate::base::error::{Error, Result};
use crate::base::field;
use crate::base::json::{self, Object};
use crate::base::notes::Notes;
use crate::base::number::Number;
use crate::base::warning::{Doubt, Warning};
use crate::base::words::counted;
use crate::base::work::Work;
use crate::compat;
use crate::compat::matrix::{Breakdowns, Row};
use crate::document::Document;
use crate::document::table::Axis;
use crate::kinds::matrix::edit::{self, TABLE, members};
use crate::kinds::matrix::{Analysis, fields, warnings};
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

pub struct Ranked {
    pub analysis: Analysis,
    pub extent: Extent,
    pub notes: Notes,
    /// If the analysis is of a shared model, what its group chose. That leads the explanation.
    pub of_group: Option<String>,
}

impl Ranked {
    /// `own_keys` are the tool's arguments beside those that every matrix tool takes.
    pub fn new(
        mut analysis: Analysis,
        arguments: &Object,
        source: Option<&Document>,
        own_keys: &[&'static str],
        mut notes: Notes,
    ) -> Result<Self> {
        analysis.note_cautions(&mut notes);
        analysis.warnings =
            warnings::unknown_keys(arguments, &[&Extent::KEYS, own_keys, &field::keys(&fields::PANEL)].concat());
        analysis.warnings.extend(match source {
            None => warnings::of_result(&analysis, Work::FULL),
            Some(document) => warnings_of_document(document, &analysis),
        });
        let of_group = source.filter(|_| !edit::is_pooled(arguments)).and_then(members::group_remark);
        of_group.clone().into_iter().for_each(|remark| notes.add_first(remark));
        Ok(Self { analysis, extent: Extent::read(arguments)?, notes, of_group })
    }

    pub fn opening(&self) -> Body {
        let method = self.analysis.ranked.method;
        Body::success().with("method", method.name).with("score_direction", method.runs.name())
    }

    pub fn share(&self, criterion: usize) -> Number {
        compat::matrix::share(&self.analysis, criterion)
    }

    pub fn rows(&self) -> Result<Vec<Row<'_>>> {
        compat::matrix::ranking(&self.analysis, self.extent.top)
    }

    /// Each of `rows` is an option's index with an object, which gains its breakdown, under the inner key, in a full reply.
    pub fn with_rows(
        &self,
        body: Body,
        [key, inner_key]: [&str; 2],
        rows: impl Iterator<Item = (usize, impl Serialize)>,
    ) -> Result<Body> {
        let breakdowns = self.extent.is_full.then(|| Breakdowns::of(&self.analysis));
        body.with_list(key, rows, |(option, row), bytes| {
            serde_json::to_writer(&mut *bytes, &row).map_err(Error::internal)?;
            if let Some(breakdowns) = &breakdowns {
                bytes.splice(bytes.len() - 1.., format!(r#","{inner_key}":"#).into_bytes());
                breakdowns.write(option, bytes)?;
                bytes.push(b'}');
            }
            Ok(())
        })
    }

    pub fn with_ranking(&self, body: Body, key: &str) -> Result<Body> {
        self.with_rows(body, [key, "breakdown"], self.rows()?.into_iter().map(|row| (row.index, row)))
    }

    pub fn methodology(&self) -> Value {
        compat::matrix::methodology(&self.analysis.ranked)
    }

    pub fn inputs_used(&self) -> Value {
        compat::matrix::inputs_used(&self.analysis.whole)
    }

    /// Says how many rows `top` cut from a ranking.
    pub fn note_rows_left_out(&mut self, body: Body) -> Body {
        body.with_some("rows_left_out", self.extent.rows_left_out(self.analysis.places.len(), &mut self.notes))
    }

    pub fn closing(&self, body: Body, methodology: Value, inputs_used: Value, explanation: impl ToString) -> Body {
        let explanation = self.of_group.iter().cloned().chain([explanation.to_string()]).collect::<Vec<_>>().join(" ");
        body.with("excluded", compat::matrix::excluded(&self.analysis))
            .with("methodology", methodology)
            .with("weights_used", compat::matrix::weights_used(&self.analysis))
            .with_some("weight_tree", weight_tree(&self.analysis))
            .with("inputs_used", inputs_used)
            .warned(&self.analysis.warnings, explanation, &self.notes)
    }
}

/// `None` for a model with no categories.
pub fn weight_tree(analysis: &Analysis) -> Option<Value> {
    let model = &analysis.whole;
    let entry = |node: usize| {
        json!({
            "name": model.name_of(node),
            "parent": model.parent_of(node).map(|parent| model.name_of(parent)),
            "local": analysis.dials[node].local.settled().reported(),
            "global": analysis.dials[node].global.settled().reported(),
        })
    };
    (!model.categories.is_empty()).then(|| model.nodes().into_iter().map(entry).collect())
}

/// What its sheet said of the winner has no bearing on a part of the options.
fn warnings_of_document(document: &Document, analysis: &Analysis) -> Vec<Warning> {
    let is_whole = analysis.whole.options.len() == TABLE.count(document, Axis::Rows);
    let mut found = edit::warnings::unsettled_about(document, analysis, Work::FULL);
    found
        .retain(|warning| (is_whole || warning.doubt != Doubt::TotalsDisagree) && !analysis.warnings.contains(warning));
    found
}
