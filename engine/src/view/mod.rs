//! The page's questions about a document, and their answers, as plain data.
//!
//! The same question has the same answer whether the page works it out in place or sends it to its worker.

mod desk;
pub mod intake;
pub mod matrix;
pub mod panel;
pub mod portfolio;
mod question;
mod result;
pub mod rules;
pub mod tree;

use serde::{Deserialize, Serialize};
use serde_json::value::{RawValue, to_raw_value};

pub use desk::{Desk, Revision, is_small};
pub use question::Question;
pub use result::{AskSection, AskSummary, Summary};

use crate::base::error::{Error, Result};
use crate::base::work::Work;

/// Lists the questions that can travel, each under the name of its type.
macro_rules! questions {
    ($($module:ident::$name:ident),* $(,)?) => {
        #[derive(Debug, Serialize, Deserialize)]
        pub enum AnyQuestion {
            $($name($module::$name)),*
        }

        $(impl From<$module::$name> for AnyQuestion {
            fn from(question: $module::$name) -> Self {
                Self::$name(question)
            }
        })*

        impl AnyQuestion {
            /// Its own type of answer, as JSON.
            pub fn answer(&self, desk: &Desk, revision: Revision, work: Work) -> Result<Box<RawValue>> {
                let written = match self {
                    $(Self::$name(question) => to_raw_value(&desk.answer(revision, question, work)?)),*
                };
                written.map_err(Error::internal)
            }
        }
    };
}

questions!(
    result::AskSummary,
    result::AskSection,
    matrix::AskTicks,
    matrix::AskRuledOut,
    matrix::AskComputed,
    matrix::AskSubtotals,
    matrix::AskScale,
    matrix::AskToWin,
    portfolio::AskPortfolio,
    portfolio::AskFrontier,
    panel::AskRatings,
    tree::AskVariables,
    tree::AskGuesses,
    tree::AskKnowing,
    tree::AskWorkedOut,
    rules::AskChecks,
    rules::AskTrial,
    rules::AskGraph,
    rules::AskImpact,
);
