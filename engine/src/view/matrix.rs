//! What a matrix's editor marks from its result. All goes by name, since the result may be of an earlier model.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::question::Question;
use crate::base::error::{Error, ErrorKind, Result};
use crate::base::number::Number;
use crate::base::work::Work;
use crate::document::Document;
use crate::kinds::matrix::outline::Solution;
use crate::kinds::matrix::to_win::Offer;
use crate::kinds::matrix::{Criterion, Exclusion, Switch, charts, edit, sections};
use crate::present::chart::Chart;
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
        let solution = solved.as_kind::<Solution>().filter(|solution| solution.stands_by_its_analysis());
        // Under a budget nothing turns on who is first.
        let Some(Solution { analysis, portfolio: None, .. }) = solution else { return Ok(Vec::new()) };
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
        if let Some(joint) = solved.as_kind().and_then(Solution::joint) {
            for [member, option, criterion, reason] in &joint.group.exclusions {
                let failure = Failure { criterion: criterion.clone(), reason: format!("for {member}, {reason}") };
                ruled_out.entry(option.clone()).or_default().push(failure);
            }
            return Ok(ruled_out);
        }
        let Some(Solution { analysis, .. }) = solved.as_kind() else { return Ok(ruled_out) };
        for Exclusion { option, node, reason } in &analysis.exclusions {
            let failure = Failure { criterion: analysis.whole.name_of(*node).into(), reason: reason.clone() };
            ruled_out.entry(analysis.whole.options[*option].clone()).or_default().push(failure);
        }
        Ok(ruled_out)
    }
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct AskComputed;

/// By criterion and then by option, the scores that formulas give.
pub type ComputedScores = BTreeMap<String, BTreeMap<String, String>>;

impl Question for AskComputed {
    type Answer = ComputedScores;

    fn answer(&self, solved: &Solved, _: &Document, _: Work) -> Result<ComputedScores> {
        let Some(Solution { analysis, .. }) = solved.as_kind() else { return Ok(ComputedScores::new()) };
        let model = &analysis.whole;
        let column = |criterion: &Criterion| {
            let scores = model.options.iter().enumerate().map(|(at, option)| (option.clone(), criterion.shown_at(at)));
            (criterion.name.clone(), scores.collect())
        };
        Ok(model.computed.iter().map(|&index| column(&model.criteria[index])).collect())
    }
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct AskSubtotals;

/// By category, the best few options, each with its score there.
pub type Subtotals = BTreeMap<String, Vec<[String; 2]>>;

impl Question for AskSubtotals {
    type Answer = Subtotals;

    fn answer(&self, solved: &Solved, _: &Document, _: Work) -> Result<Subtotals> {
        const MOST_OPTIONS: usize = 4;
        let Some(Solution { analysis, .. }) = solved.as_kind() else { return Ok(Subtotals::new()) };
        let names = analysis.ranked.categories.iter().map(|category| category.name.clone());
        let named = |scores: Vec<String>| {
            analysis
                .places
                .iter()
                .zip(scores)
                .map(|(place, score)| [analysis.name(place.index).into(), score])
                .collect()
        };
        Ok(names.zip(sections::subtotals(analysis, MOST_OPTIONS)?.into_iter().map(named)).collect())
    }
}

/// The drawing of a criterion's fixed scale.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct AskScale {
    pub criterion: String,
    pub width: i32,
}

impl Question for AskScale {
    type Answer = Option<Chart>;

    fn answer(&self, solved: &Solved, _: &Document, _: Work) -> Result<Option<Chart>> {
        let Some(Solution { analysis, .. }) = solved.as_kind() else { return Ok(None) };
        let index = analysis.ranked.criteria.iter().position(|criterion| criterion.name == self.criterion);
        Ok(index.map(|index| charts::scale(analysis, index, self.width)).transpose()?.flatten())
    }
}

/// What it would take for an option to win.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct AskToWin {
    pub option: String,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct ToWin {
    pub option: String,
    pub is_first: bool,
    pub offers: Vec<Offer>,
    /// False where raters' scores take the place of the shared ones, so that changing one of those would do nothing.
    pub can_be_tried: bool,
}

impl Question for AskToWin {
    type Answer = ToWin;

    fn answer(&self, solved: &Solved, document: &Document, work: Work) -> Result<ToWin> {
        let Some(Solution { analysis, .. }) = solved.as_kind() else { return Ok(ToWin::default()) };
        let is_pooled = edit::is_pooled(document.whole());
        if !is_pooled && !edit::members::all(document).is_empty() {
            let message = "Each member ranks by their own scores, so no one score decides the group's result.";
            return Err(Error::new(ErrorKind::Unsupported, message, "Pool their scores to see what it would take."));
        }
        let option = analysis.contender(&self.option)?;
        Ok(ToWin {
            option: self.option.clone(),
            is_first: analysis.leaders().any(|leader| leader == option),
            offers: analysis.offers(option, work)?,
            can_be_tried: !is_pooled,
        })
    }
}
