//! What all of the page's questions have in common.

use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::base::error::Result;
use crate::base::work::Work;
use crate::document::Document;
use crate::present::solved::Solved;

pub trait Question: Clone + PartialEq + Send + Sync + 'static {
    type Answer: Clone + PartialEq + Serialize + DeserializeOwned + Send + Sync + 'static;

    /// A question that is meant for another kind of decision has an empty answer.
    fn answer(&self, solved: &Solved, document: &Document, work: Work) -> Result<Self::Answer>;

    /// Whether a result that awaits its draws has no answer to it yet.
    fn rests_on_draws(&self) -> bool {
        false
    }

    /// Whether it outlasts a frame however small the model is.
    fn is_long(&self) -> bool {
        false
    }
}
