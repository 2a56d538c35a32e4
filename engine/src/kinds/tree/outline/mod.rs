//! What a tree's result shows.

mod base_case;
mod findings;

use super::{Analysis, Simulation, Step, charts};
use crate::base::error::Result;
use crate::base::number::Number;
use crate::base::warning::Warning;
use crate::base::work::Work;
use crate::document::Document;
use crate::kinds::quantities;
use crate::present::chart::{Chart, DataTable};
use crate::present::gist::{Gist, MOST_ITEMS, PolicyStep};
use crate::present::model;
use crate::present::outline::{Block, ChartName, Choices, Outlined, Picker, Picks, Tab, Topic, Wish};
use crate::present::verdict::Conclusion;
use crate::uncertain::Unit;
use base_case::{map, mapped_variables, plan, risk, what_if};

/// A result has those whose first topic it has.
pub const TABS: [Tab; 7] = [
    ("Tree", &[Topic::Result, Topic::Notes]),
    ("Spread", &[Topic::Spread, Topic::Notes]),
    ("Cost and effect", &[Topic::Effectiveness, Topic::Notes]),
    ("Trace", &[Topic::Cohorts, Topic::Notes]),
    ("Risk", &[Topic::Risk, Topic::Notes]),
    ("To find out", &[Topic::Learning, Topic::Notes]),
    ("What if", &[Topic::WhatIf, Topic::Notes]),
];

/// Spaces that HTML neither drops nor breaks at.
const INDENT: &str = "\u{a0}\u{a0}\u{a0}";

fn method_of_draws(analysis: &Analysis, simulation: &Simulation) -> Vec<String> {
    let draws = format!(
        "The guesses were drawn {} times, with seed {}. Each strategy is fixed before a draw, and its chance nodes are \
         averaged. Figures from the draws have the digits that their standard errors support.",
        Number::from(simulation.iterations).grouped(),
        simulation.seed
    );
    let ranks = analysis.settings.correlations.ranks.iter().map(|([a, b], rank)| {
        format!("The rank correlation of {} and {} is {rank}.", analysis.label(*a), analysis.label(*b))
    });
    [draws].into_iter().chain(ranks).collect()
}

impl Outlined for Analysis {
    fn conclusion(&self) -> Result<Conclusion> {
        Ok(self.verdict()?.into())
    }

    /// Those of the first decision, if the tree begins with one.
    fn choices(&self) -> Choices {
        let Some(step) = self.advice().into_iter().next().filter(|step| step.node == 0) else {
            return Choices::default();
        };
        let branches = self.tree.nodes[step.node].branches.clone();
        Choices {
            best: Some(step.choice - branches.start),
            tied: step.tied_with.iter().map(|branch| branch - branches.start).collect(),
            options: branches.map(|branch| self.name(branch).into()).collect(),
            ..Choices::default()
        }
    }

    fn doubts(&self) -> Vec<Warning> {
        self.simulation.as_ref().map(|drawn| self.doubts_about_draws(drawn)).unwrap_or_default()
    }

    fn awaits_draws(&self) -> bool {
        self.settings.iterations > 0 && self.simulation.is_none()
    }

    fn gist(&self) -> Result<Gist> {
        let standings = self.standings()?;
        let ranking = standings.iter().map(|own| (own.rank, self.name(own.branch), Some(own.value)));
        let step = |Step { node, choice, tied_with }: &Step| PolicyStep {
            path: self.tree.route_names(*node).into_iter().map(String::from).collect(),
            choice: self.name(*choice).into(),
            tied_with: tied_with.iter().take(MOST_ITEMS).map(|&branch| self.name(branch).into()).collect(),
        };
        let follows_base_case = self.advises_base_policy();
        let switches = self.swings.iter().filter(|_| follows_base_case).flat_map(|swing| {
            let nearest = |is_rise| {
                let mut points = swing.all_points().into_iter().filter(move |point| point.is_rise == is_rise);
                if is_rise { points.next() } else { points.next_back() }
            };
            [false, true].into_iter().filter_map(nearest).map(|point| self.describe(swing.slot, &point) + ".")
        });
        Ok(Gist {
            policy: self.advice().iter().take(MOST_ITEMS).map(step).collect(),
            would_change: switches.take(MOST_ITEMS).collect(),
            ..Gist::of_ranking(ranking)
        })
    }

    fn basis(&self) -> Vec<String> {
        let mut rule = self.tree.attitude.described(&self.tree.unit);
        if let Some(price) = self.rollback.price {
            let price = self.prices().write(price);
            rule += &format!(" Each value is a net benefit: {price} for each {}, less the cost.", self.effect_unit());
        }
        [rule].into_iter().chain(self.simulation.iter().flat_map(|drawn| method_of_draws(self, drawn))).collect()
    }

    fn topics(&self) -> Vec<Topic> {
        let (is_drawn, is_flat) = (self.settings.iterations > 0, self.is_flat_estimate());
        let has_cohorts = self.tree.has_cohorts();
        let is_plain = !(is_flat || is_drawn || has_cohorts || self.tree.price.is_some());
        let topics = [
            (Topic::Spread, is_drawn || is_flat),
            (Topic::Result, !is_flat),
            (Topic::Effectiveness, self.tree.price.is_some()),
            (Topic::Cohorts, has_cohorts),
            (Topic::Risk, is_plain || self.tree.has_chances()),
            (Topic::Learning, (is_drawn && self.strategies.len() > 1) || !self.information.is_empty()),
            (Topic::WhatIf, true),
            (Topic::Model, true),
        ];
        topics.into_iter().filter(|(_, is_there)| *is_there).map(|(topic, _)| topic).collect()
    }

    fn section(&self, topic: Topic, wish: &Wish, work: Work) -> Result<Vec<Block>> {
        match topic {
            Topic::Result => plan(self, wish),
            Topic::Risk => risk(self, wish),
            Topic::WhatIf => what_if(self, wish, work),
            Topic::Spread => findings::spread(self, wish),
            Topic::Learning => findings::learning(self, wish),
            Topic::Effectiveness => findings::effectiveness(self, wish),
            Topic::Cohorts => findings::cohorts(self, wish, work),
            _ => Ok(Vec::new()),
        }
    }

    /// Its sheet, with an indent in place of the first column, which gives the level.
    fn model(&self, document: &Document) -> DataTable {
        let (sheet, unit) = (document.to_sheet().unwrap_or_default(), Unit::Named(quantities::unit(document)));
        let DataTable { headings, rows } =
            model::table_of(sheet, &unit, |_, heading| ["Payoff", "Cost"].contains(&heading));
        // A cohort's settings are told with its trace.
        let kept = headings.iter().position(|heading| heading == "Cycles").unwrap_or(headings.len());
        let is_flat = self.is_flat_estimate();
        let indented = |mut row: Vec<String>| {
            row.truncate(kept);
            let level: usize = row.remove(0).parse().unwrap_or(0);
            row[0] =
                if level == 0 { "The start".into() } else { INDENT.repeat(level - usize::from(is_flat)) + &row[0] };
            row
        };
        let rows = rows.into_iter().skip(is_flat.into()).map(indented).collect();
        DataTable { headings: headings[1.min(kept)..kept].to_vec(), rows }
    }

    fn chart(&self, name: ChartName, wish: &Wish, work: Work) -> Result<Option<Chart>> {
        let (simulation, width) = (self.simulation.as_ref(), wish.width);
        Ok(match name {
            ChartName::Distribution => simulation.map(|drawn| charts::distribution(self, drawn, width)).transpose()?,
            ChartName::Information => charts::information(self, width),
            ChartName::CostEffectiveness => charts::cost_effectiveness(self, width)?,
            ChartName::Acceptability => {
                simulation.map_or(Ok(None), |drawn| charts::acceptability(self, drawn, width))?
            }
            ChartName::Trace => match self.tree.cohorts().nth(findings::cohort_picker(self, &wish.picks).chosen) {
                Some(cycles) => Some(charts::trace(cycles, &cycles.course(&mut self.exactly())?, width)?),
                None => None,
            },
            ChartName::Tree => Some(charts::drawing(self, &wish.drawing)?),
            ChartName::RiskProfile => Some(charts::risk_profile(self, wish.width)?),
            ChartName::Tornado if !self.swings.is_empty() => Some(charts::tornado(self, wish.width)?),
            ChartName::Map => {
                mapped_variables(self, &wish.picks).map(|sides| map(self, &sides, wish.width, work)).transpose()?
            }
            _ => None,
        })
    }

    fn pickers(&self, name: ChartName, picks: &Picks) -> Vec<Picker> {
        match name {
            ChartName::Map => mapped_variables(self, picks).map(Vec::from).unwrap_or_default(),
            ChartName::Trace if self.tree.has_cohorts() => vec![findings::cohort_picker(self, picks)],
            _ => Vec::new(),
        }
    }
}
