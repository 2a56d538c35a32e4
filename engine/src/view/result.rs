//! The questions that every kind of decision answers, from its outline.

use serde::{Deserialize, Serialize};

use super::question::Question;
use crate::base::error::Result;
use crate::base::work::Work;
use crate::document::Document;
use crate::present::outline::{Block, Choices, Topic, Wish};
use crate::present::solved::Solved;
use crate::present::verdict::Conclusion;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct AskSummary;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Summary {
    pub conclusion: Conclusion,
    pub choices: Choices,
    pub topics: Vec<Topic>,
    /// Whether this is the base case of a model that asks for draws.
    pub awaits_draws: bool,
}

impl Question for AskSummary {
    type Answer = Summary;

    fn answer(&self, solved: &Solved, _: &Document, _: Work) -> Result<Summary> {
        Ok(Summary {
            conclusion: solved.conclusion()?,
            choices: solved.choices(),
            topics: solved.topics(),
            awaits_draws: solved.awaits_draws(),
        })
    }
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct AskSection {
    pub topic: Topic,
    pub wish: Wish,
}

impl Question for AskSection {
    type Answer = Vec<Block>;

    fn answer(&self, solved: &Solved, document: &Document, work: Work) -> Result<Vec<Block>> {
        solved.blocks(document, self.topic, &self.wish, work)
    }

    fn rests_on_draws(&self) -> bool {
        self.topic.rests_on_draws()
    }

    fn is_long(&self) -> bool {
        self.topic == Topic::HowSure
    }
}
