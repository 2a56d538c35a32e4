//! What the result of a document with a budget says, in place of who is first.

use super::answer::{Portfolio, amount};
use super::plan::Plan;
use crate::base::error::{Error, ErrorKind, Result};
use crate::base::json;
use crate::base::notes::Notes;
use crate::base::work::Work;
use crate::document::Document;
use crate::kinds::matrix::Model;
use crate::kinds::matrix::edit::{self, members};
use crate::kinds::matrix::fields::PORTFOLIO;
use crate::present::chart::DataTable;
use crate::present::gist::{Gist, MOST_ITEMS};
use crate::present::outline::{Block, Choices, Medium, Topic};
use crate::present::verdict::{Firmness, Verdict};

/// The chosen set, or why there is none.
pub struct OfDocument(pub Result<Portfolio>);

impl OfDocument {
    /// `None` if the model, which is the document's, has no budget.
    pub fn solve(document: &Document, model: &Model, work: Work, notes: &mut Notes) -> Result<Option<Self>> {
        if !model.has_budgets() {
            if json::given(document.model(), PORTFOLIO.key).is_some() {
                notes.add(
                    "Ignored the portfolio's rules, such as dependencies, since no criterion has a budget. \
                    To choose a set, give one a budget, such as the capacity for Effort.",
                );
            }
            return Ok(None);
        }
        let plan = match members::all(document).is_empty() || edit::is_pooled(document.whole()) {
            true => Plan::of(model.clone(), document.model(), notes),
            false => {
                let message = "A portfolio needs one score for each option, but each member has their own.";
                Err(Error::new(ErrorKind::Unsupported, message, "Pool the members' scores.").at("/aggregation"))
            }
        };
        let found = plan.and_then(|plan| Portfolio::of(plan, work));
        work.go_on()?;
        Ok(Some(Self(found)))
    }

    pub fn verdict(&self) -> Verdict {
        match &self.0 {
            Ok(portfolio) => portfolio.verdict(),
            Err(error) => Verdict {
                choice: format!("No set can be chosen. {}", error.message),
                caveat: format!("{} The ranking takes no account of budgets.", error.hint),
                firmness: Firmness::Flawed,
            },
        }
    }

    /// From those of the ranking.
    pub fn choices(&self, ranking: Choices) -> Choices {
        let selected = self.0.as_ref().map(Portfolio::selected).unwrap_or_default();
        let set = selected.iter().filter_map(|name| ranking.options.iter().position(|option| option == name));
        Choices { best: None, tied: Vec::new(), set: self.0.is_ok().then(|| set.collect()), ..ranking }
    }

    /// From that of the ranking.
    pub fn gist(&self, ranking: Gist) -> Gist {
        let (set, would_change) =
            self.0.as_ref().map(|portfolio| (portfolio.selected(), portfolio.would_change())).unwrap_or_default();
        let to_look_at = (set.len() > MOST_ITEMS).then(|| "select_portfolio lists the whole set.".into());
        Gist {
            leaders: set.len(),
            set: Some(set),
            would_change,
            to_look_at: to_look_at.into_iter().collect(),
            ..ranking
        }
    }

    /// Tells the reader that a section is not about the set.
    pub fn scope(topic: Topic) -> Option<Block> {
        let is_of_the_ranking = [Topic::Result, Topic::Why, Topic::WhatIf, Topic::HowSure].contains(&topic);
        is_of_the_ranking
            .then(|| Block::Aside("What follows is of each option on its own, whatever the budgets.".into()))
    }

    /// The page draws its own.
    pub fn section(&self, medium: Medium) -> Result<Vec<Block>> {
        let Ok(portfolio) = &self.0 else { return Ok(Vec::new()) };
        let overview = portfolio.overview()?;
        let rows = overview.spending.iter().map(|spending| {
            let figures = [spending.used, spending.budget].map(|figure| amount(figure, &spending.unit));
            [spending.criterion.clone()].into_iter().chain(figures).collect()
        });
        let budgets =
            DataTable { headings: ["Budget", "Used", "Limit"].map(String::from).into(), rows: rows.collect() };
        Ok(match medium {
            Medium::Brief => [vec![Block::Table(budgets)], Block::titled_table("Chosen", overview.chosen)].concat(),
            _ => [
                vec![Block::heading("The portfolio"), Block::Text(overview.finding), Block::Table(budgets)],
                Block::titled_table("Chosen", overview.chosen),
                Block::titled_table("Left out", overview.left_out),
            ]
            .concat(),
        })
    }
}
