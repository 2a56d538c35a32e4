//! What the Portfolio tab shows.

use serde::{Deserialize, Serialize};

use super::question::Question;
use crate::base::error::Result;
use crate::base::limits;
use crate::base::work::Work;
use crate::document::Document;
use crate::kinds::matrix::outline::Solution;
use crate::kinds::matrix::portfolio::{Frontier, Overview, Portfolio};
use crate::present::solved::Solved;

/// `None` for a model with no budget.
fn portfolio(solved: &Solved) -> Result<Option<&Portfolio>> {
    let found = solved.as_kind::<Solution>().and_then(|solution| solution.portfolio.as_ref());
    found.map(|found| found.0.as_ref().map_err(Clone::clone)).transpose()
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct AskPortfolio;

impl Question for AskPortfolio {
    type Answer = Option<Overview>;

    fn answer(&self, solved: &Solved, _: &Document, _: Work) -> Result<Option<Overview>> {
        Ok(portfolio(solved)?.map(Portfolio::overview).transpose()?)
    }
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct AskFrontier;

impl Question for AskFrontier {
    type Answer = Option<Frontier>;

    fn answer(&self, solved: &Solved, _: &Document, work: Work) -> Result<Option<Frontier>> {
        portfolio(solved)?.map(|portfolio| portfolio.frontier(work.with_budget(limits::WORK.most))).transpose()
    }

    fn is_long(&self) -> bool {
        true
    }
}
