//! Solved revisions of a document, kept so that many questions cost one solving.

use serde_json::Value;

use super::question::Question;
use crate::base::error::{Error, ErrorKind, Result};
use crate::base::notes::Notes;
use crate::base::work::Work;
use crate::document::Document;
use crate::kinds::Solver;
use crate::present::solved::Solved;

/// The values, at any depth, in a document that is usually solved within a frame or two.
const MOST_VALUES_IF_SMALL: usize = 8_000;

/// Names one state of one document. Later ones are higher.
pub type Revision = u32;

#[derive(Default)]
pub struct Desk {
    kept: Vec<(Revision, Document, Solved)>,
}

impl Desk {
    pub fn document(&self, revision: Revision) -> Option<&Document> {
        self.kept.iter().find(|(kept, ..)| *kept == revision).map(|(_, document, _)| document)
    }

    /// Solves a document in its written form. Of earlier revisions only `shown` is kept, since the page goes on
    /// asking about that one if this has a fault or is overtaken.
    pub fn solve(
        &mut self,
        revision: Revision,
        document: Document,
        shown: Option<Revision>,
        work: Work,
        solve: Solver,
    ) -> Result<()> {
        self.kept.retain(|(kept, ..)| Some(*kept) == shown || *kept > revision);
        let solved = solve(&document, work, &mut Notes::default());
        work.go_on()?;
        self.kept.push((revision, document, solved?));
        Ok(())
    }

    pub fn answer<Q: Question>(&self, revision: Revision, question: &Q, work: Work) -> Result<Q::Answer> {
        let Some((_, document, solved)) = self.kept.iter().find(|(kept, ..)| *kept == revision) else {
            let hint = "Change the model, or reload the page, to have it worked out again.";
            return Err(Error::new(ErrorKind::Conflict, "This result is no longer at hand.", hint));
        };
        let answer = question.answer(solved, document, work);
        work.go_on()?;
        answer
    }
}

/// Whether a document is worth trying in place. A large one is not counted to its end.
pub fn is_small(document: &Document) -> bool {
    fn left_after(left: usize, value: &Value) -> Option<usize> {
        let left = left.checked_sub(1)?;
        match value {
            Value::Array(items) => items.iter().try_fold(left, left_after),
            Value::Object(entries) => entries.values().try_fold(left, left_after),
            _ => Some(left),
        }
    }
    document.whole().values().try_fold(MOST_VALUES_IF_SMALL, left_after).is_some()
}
