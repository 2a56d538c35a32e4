//! What a tree's result shows.

use super::{Analysis, Coverage, Step, charts};
use crate::base::error::Result;
use crate::base::number::Computed;
use crate::base::work::Work;
use crate::document::Document;
use crate::kinds::quantities;
use crate::present::chart::{Chart, DataTable, MOST_TABLE_ROWS};
use crate::present::gist::{Gist, MOST_ITEMS, PolicyStep};
use crate::present::model;
use crate::present::outline::{Block, ChartName, Choices, Medium, Outlined, Picker, Picks, Tab, Topic, Wish};
use crate::present::verdict::Conclusion;
use crate::uncertain::Unit;

pub const TABS: [Tab; 3] = [
    ("Tree", &[Topic::Result, Topic::Notes]),
    ("Risk", &[Topic::Risk, Topic::Notes]),
    ("What if", &[Topic::WhatIf, Topic::Notes]),
];

/// Spaces that HTML neither drops nor breaks at.
const INDENT: &str = "\u{a0}\u{a0}\u{a0}";

fn plan(analysis: &Analysis, wish: &Wish) -> Result<Vec<Block>> {
    let policy = || charts::policy(analysis, usize::MAX).map(Block::Table);
    let drawing = || charts::drawing(analysis, &wish.drawing).map(Block::Chart);
    Ok(match wish.medium {
        Medium::Brief => vec![policy()?],
        Medium::Report => vec![Block::heading("What to do"), policy()?, drawing()?],
        Medium::Page => vec![drawing()?],
    })
}

fn risk(analysis: &Analysis, wish: &Wish) -> Result<Vec<Block>> {
    let profile = || charts::risk_profile(analysis, wish.width).map(Block::Chart);
    Ok(match wish.medium {
        Medium::Brief => vec![Block::Table(charts::outcomes(analysis, usize::MAX)?)],
        Medium::Report => vec![Block::heading("What could happen"), profile()?],
        Medium::Page => {
            let policy = Block::titled_table("The best policy", charts::policy(analysis, MOST_TABLE_ROWS)?);
            [vec![profile()?], policy].concat()
        }
    })
}

fn what_if(analysis: &Analysis, wish: &Wish, work: Work) -> Result<Vec<Block>> {
    if analysis.swings.is_empty() {
        let advice = match analysis.coverage {
            _ if wish.medium != Medium::Page => return Ok(Vec::new()),
            Coverage::LeftOut => {
                "Moving every variable would take too long. In a tree, give those that matter a low or a high end."
            }
            _ => "Give an uncertain figure a name under Variables, and its effect on the plan shows here.",
        };
        return Ok(vec![Block::Absence(advice.into())]);
    }
    let swings = || Block::Table(charts::swings(analysis));
    let tornado = || charts::tornado(analysis, wish.width).map(Block::Chart);
    Ok(match wish.medium {
        Medium::Brief => vec![swings()],
        Medium::Report => vec![Block::heading("What would change it"), tornado()?, swings()],
        Medium::Page => match mapped_variables(analysis, &wish.picks).filter(|_| analysis.first_step().is_some()) {
            Some(sides) => {
                let map = Block::chart_or_reason(map(analysis, &sides, wish.width, work));
                vec![tornado()?, Block::heading("Two at a time"), Block::Pickers(sides.into()), map]
            }
            None => vec![tornado()?],
        },
    })
}

/// Until others are picked, the two that matter most.
fn mapped_variables(analysis: &Analysis, picks: &Picks) -> Option<[Picker; 2]> {
    let names: Vec<&str> = analysis.swings.iter().map(|swing| &*analysis.tree.variables.names[swing.slot]).collect();
    (names.len() > 1).then(|| Picker::pair(["Across", "Up"], &names, picks, &[0, 1]))?
}

fn map(analysis: &Analysis, sides: &[Picker; 2], width: i32, work: Work) -> Result<Chart> {
    let slots = sides.each_ref().map(|side| analysis.swings[side.chosen].slot);
    Ok(charts::map(analysis, &analysis.map(slots, work)?, width))
}

impl Outlined for Analysis {
    fn conclusion(&self) -> Result<Conclusion> {
        Ok(self.verdict()?.into())
    }

    /// Those of the first decision, if the tree begins with one.
    fn choices(&self) -> Choices {
        let Some(step) = self.first_step() else { return Choices::default() };
        let branches = self.tree.nodes[step.node].branches.clone();
        Choices {
            best: Some(step.choice - branches.start),
            tied: step.tied_with.iter().map(|branch| branch - branches.start).collect(),
            options: branches.map(|branch| self.name(branch).into()).collect(),
            ..Choices::default()
        }
    }

    fn gist(&self) -> Result<Gist> {
        let first = self.first_step().map_or(0..0, |step| self.tree.nodes[step.node].branches.clone());
        let values = first.clone().map(|branch| self.rollback.value_of(branch)).collect::<Computed<Vec<_>>>()?;
        let places = self.rollback.scale.tolerance().rank(&self.rollback.gains[first.clone()]);
        let ranking = places.iter().map(|at| (at.rank, self.name(first.start + at.index), Some(values[at.index])));
        let step = |Step { node, choice, tied_with }: &Step| PolicyStep {
            path: self.tree.route_names(*node).into_iter().map(String::from).collect(),
            choice: self.name(*choice).into(),
            tied_with: tied_with.iter().take(MOST_ITEMS).map(|&branch| self.name(branch).into()).collect(),
        };
        let switches = self.swings.iter().flat_map(|swing| {
            let nearest = |is_rise| {
                let mut points = swing.all_points().into_iter().filter(move |point| point.is_rise == is_rise);
                if is_rise { points.next() } else { points.next_back() }
            };
            [false, true].into_iter().filter_map(nearest).map(|point| self.describe(swing.slot, &point) + ".")
        });
        Ok(Gist {
            policy: self.policy.iter().take(MOST_ITEMS).map(step).collect(),
            would_change: switches.take(MOST_ITEMS).collect(),
            ..Gist::of_ranking(ranking)
        })
    }

    fn basis(&self) -> Vec<String> {
        vec![self.tree.attitude.described(&self.tree.unit)]
    }

    fn topics(&self) -> Vec<Topic> {
        vec![Topic::Result, Topic::Risk, Topic::WhatIf, Topic::Model]
    }

    fn section(&self, topic: Topic, wish: &Wish, work: Work) -> Result<Vec<Block>> {
        match topic {
            Topic::Result => plan(self, wish),
            Topic::Risk => risk(self, wish),
            Topic::WhatIf => what_if(self, wish, work),
            _ => Ok(Vec::new()),
        }
    }

    /// Its sheet, with an indent in place of the first column, which gives the level.
    fn model(&self, document: &Document) -> DataTable {
        let (sheet, unit) = (document.to_sheet().unwrap_or_default(), Unit::Named(quantities::unit(document)));
        let DataTable { headings, rows } = model::table_of(sheet, &unit, |_, heading| heading == "Payoff");
        let indented = |mut row: Vec<String>| {
            let level: usize = row.remove(0).parse().unwrap_or(0);
            row[0] = if level == 0 { "The start".into() } else { INDENT.repeat(level) + &row[0] };
            row
        };
        DataTable { headings: headings.into_iter().skip(1).collect(), rows: rows.into_iter().map(indented).collect() }
    }

    fn chart(&self, name: ChartName, wish: &Wish, work: Work) -> Result<Option<Chart>> {
        Ok(match name {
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
        mapped_variables(self, picks).filter(|_| name == ChartName::Map).map(Vec::from).unwrap_or_default()
    }
}
