//! What a payoff table's result shows: its own rules, and then all that its tree does.

use super::{Analysis, charts};
use crate::base::error::Result;
use crate::base::number::{Computed, Number};
use crate::base::work::Work;
use crate::document::Document;
use crate::kinds::quantities;
use crate::present::chart::{Chart, DataTable};
use crate::present::gist::Gist;
use crate::present::model;
use crate::present::outline::{Block, ChartName, Choices, Medium, Outlined, Picker, Picks, Tab, Topic, Wish};
use crate::present::sheet::Cell;
use crate::present::verdict::Conclusion;
use crate::uncertain::Unit;

pub const TABS: [Tab; 4] = [
    ("Result", &[Topic::Result, Topic::Notes]),
    ("Tree", &[Topic::Plan]),
    ("Risk", &[Topic::Risk]),
    ("What if", &[Topic::WhatIf]),
];

const RULES_IN_WORDS: &str = "Maximin goes by the worst case, maximax by the best, Hurwicz by a blend of the two, \
    and Laplace by the plain average.";

fn result(analysis: &Analysis, wish: &Wish) -> Result<Vec<Block>> {
    let rules = Block::Table(charts::rules(analysis));
    let regrets = || charts::regrets(analysis, wish.width).map(Block::Chart);
    let mut blocks = match wish.medium {
        Medium::Brief => vec![rules],
        Medium::Report => vec![Block::heading("The options under each rule"), rules, regrets()?],
        Medium::Page => {
            let mut blocks = vec![Block::heading("What each rule picks"), rules, Block::Aside(RULES_IN_WORDS.into())];
            // What the verdict goes by comes first.
            blocks.insert(if analysis.information.is_some() { blocks.len() } else { 0 }, regrets()?);
            blocks
        }
    };
    blocks.extend(Block::titled_table("What the test would say", charts::readings(analysis).unwrap_or_default()));
    Ok(blocks)
}

impl Outlined for Analysis {
    fn conclusion(&self) -> Result<Conclusion> {
        Ok(self.verdict()?.into())
    }

    fn choices(&self) -> Choices {
        match &self.tree {
            Some(tree) if tree.first_step().is_some() => tree.choices(),
            _ => Choices {
                options: self.table.options.clone(),
                best: self.deciding().and_then(|judgment| judgment.best.first().copied()),
                tied: self.deciding().iter().flat_map(|judgment| &judgment.best).skip(1).copied().collect(),
                ..Choices::default()
            },
        }
    }

    fn gist(&self) -> Result<Gist> {
        let judgment = match (&self.tree, self.deciding()) {
            (Some(tree), _) if tree.first_step().is_some() => return tree.gist(),
            (_, Some(judgment)) => judgment,
            (_, None) => return Ok(Gist::default()),
        };
        // Whichever way the rule runs, the nearer to the best value, the better.
        let best = judgment.values[judgment.best[0]];
        let behind = |option: usize| match judgment.best.binary_search(&option) {
            Ok(_) => Ok((Number::ZERO, option)),
            Err(_) => Ok((judgment.values[option].minus(best)?.abs(), option)),
        };
        let mut order = (0..judgment.values.len()).map(behind).collect::<Computed<Vec<_>>>()?;
        order.sort();
        Ok(Gist::of_ranking(order.iter().map(|&(gap, option)| {
            let rank = 1 + order.partition_point(|(other, _)| *other < gap);
            (rank, &*self.table.options[option], Some(judgment.values[option]))
        })))
    }

    fn basis(&self) -> Vec<String> {
        match self.information {
            Some(_) => vec![self.table.attitude.described(&self.table.unit)],
            None => vec!["The states have no probabilities, so the verdict goes by the least regret.".into()],
        }
    }

    fn topics(&self) -> Vec<Topic> {
        match self.tree {
            Some(_) => vec![Topic::Model, Topic::Result, Topic::Plan, Topic::Risk, Topic::WhatIf],
            None => vec![Topic::Model, Topic::Result],
        }
    }

    fn section(&self, topic: Topic, wish: &Wish, work: Work) -> Result<Vec<Block>> {
        match (topic, &self.tree) {
            (Topic::Result, _) => result(self, wish),
            (Topic::Plan, Some(tree)) => tree.section(Topic::Result, wish, work),
            (_, Some(tree)) => tree.section(topic, wish, work),
            (_, None) => Ok(Vec::new()),
        }
    }

    fn model(&self, document: &Document) -> DataTable {
        let (sheet, unit) = (document.to_sheet().unwrap_or_default(), Unit::Named(quantities::unit(document)));
        let mut table =
            model::table_of(sheet, &unit, |row, _| matches!(&row[0], Cell::Text(label) if label == "Payoff"));
        // The sheet's own heading is there for reading it back.
        table.headings.iter_mut().take(1).for_each(|heading| *heading = "Figure".into());
        table
    }

    fn chart(&self, name: ChartName, wish: &Wish, work: Work) -> Result<Option<Chart>> {
        match (name, &self.tree) {
            (ChartName::Regret, _) => Ok(Some(charts::regrets(self, wish.width)?)),
            (_, Some(tree)) => tree.chart(name, wish, work),
            (_, None) => Ok(None),
        }
    }

    fn pickers(&self, name: ChartName, picks: &Picks) -> Vec<Picker> {
        self.tree.as_ref().map(|tree| tree.pickers(name, picks)).unwrap_or_default()
    }
}
