//! What a tree's editor shows from its result.

use serde::{Deserialize, Serialize};

use super::question::Question;
use crate::base::error::Result;
use crate::base::work::Work;
use crate::document::Document;
use crate::kinds::tree::Analysis;
use crate::present::solved::Solved;

/// About the variables with these names, in their order.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct AskVariables(pub Vec<String>);

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct VariableFigures {
    pub name: String,
    /// What its formula comes to, if it has one.
    pub worked_out: Option<String>,
    /// The ends of the range that it was moved through, if it was.
    pub low: Option<String>,
    pub high: Option<String>,
}

fn figures(analysis: &Analysis, name: &str) -> Option<VariableFigures> {
    let slot = analysis.tree.variables.scope.slot(name)?;
    let written = analysis.figures_of(slot, []);
    let span = analysis.swings.iter().find(|swing| swing.slot == slot).map(|swing| swing.span);
    Some(VariableFigures {
        name: name.into(),
        worked_out: (!analysis.tree.variables.is_plain(slot)).then(|| written.write(analysis.rollback.variable(slot))),
        low: span.map(|span| written.write(span.low)),
        high: span.map(|span| written.write(span.high)),
    })
}

impl Question for AskVariables {
    type Answer = Vec<VariableFigures>;

    fn answer(&self, solved: &Solved, _: &Document, work: Work) -> Result<Self::Answer> {
        let Some(analysis) = solved.as_kind() else { return Ok(Vec::new()) };
        let of_name = |(done, name): (usize, &String)| {
            work.reach(done, self.0.len())?;
            Ok(figures(analysis, name).unwrap_or_default())
        };
        self.0.iter().enumerate().map(of_name).collect()
    }
}
