//! What a matrix's editor marks from its result. All goes by name, since the result may be of an earlier model.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::question::Question;
use crate::base::error::Result;
use crate::base::number::Number;
use crate::base::work::Work;
use crate::document::Document;
use crate::kinds::matrix::outline::Solution;
use crate::kinds::matrix::{Exclusion, Switch};
use crate::present::solved::Solved;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct AskTicks;

/// A share of its pool at which the winner changes.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Tick {
    pub criterion: String,
    pub share: Number,
    pub description: String,
}

impl Question for AskTicks {
    type Answer = Vec<Tick>;

    fn answer(&self, solved: &Solved, _: &Document, work: Work) -> Result<Vec<Tick>> {
        let Some(Solution { analysis, .. }) = solved.as_kind() else { return Ok(Vec::new()) };
        let tick = |switch: Switch| {
            work.reach(switch.node, analysis.dials.len())?;
            Ok(Tick {
                criterion: analysis.ranked.name_of(switch.node).into(),
                share: switch.share.reported(),
                description: analysis.describe_as_share(&switch),
            })
        };
        analysis.break_evens.iter().flat_map(|break_even| break_even.switches()).map(tick).collect()
    }
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct AskRuledOut;

/// By the name of each option, the must-haves that it fails.
pub type RuledOut = BTreeMap<String, Vec<Failure>>;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Failure {
    pub criterion: String,
    pub reason: String,
}

impl Question for AskRuledOut {
    type Answer = RuledOut;

    fn answer(&self, solved: &Solved, _: &Document, _: Work) -> Result<RuledOut> {
        let mut ruled_out = RuledOut::new();
        let Some(Solution { analysis, .. }) = solved.as_kind() else { return Ok(ruled_out) };
        for Exclusion { option, node, reason } in &analysis.exclusions {
            let failure = Failure { criterion: analysis.whole.name_of(*node).into(), reason: reason.clone() };
            ruled_out.entry(analysis.whole.options[*option].clone()).or_default().push(failure);
        }
        Ok(ruled_out)
    }
}
