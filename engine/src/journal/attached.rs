//! The models that are attached to decisions.

use super::search::folded;
use super::{Journal, markdown, text};
use crate::base::json::Object;
use crate::base::keyword::Keyword;
use crate::base::notes::Notes;
use crate::base::work::Work;
use crate::document::{Document, Kind};

/// What stays the same while a decision's model is edited.
fn identity(kind: &str, title: &str) -> Box<str> {
    folded(&format!("{kind} {}", title.trim()))
}

pub(super) fn identity_in(decision: &Object) -> Option<Box<str>> {
    let document = decision.get("document")?.as_object()?;
    Some(identity(text(document, "kind"), text(document, "title")))
}

/// What to tell someone who records `chosen` with this model, unless the model agrees.
pub fn remark(document: &Document, chosen: &str) -> Option<String> {
    // Rules choose nothing, and checking them may take long.
    if document.kind() == Kind::Rules {
        return None;
    }
    let mut document = document.clone();
    document.tidy();
    match document.solve(Work::FULL, &mut Notes::default()) {
        Ok(solved) => solved.choices().remark_on(chosen),
        Err(error) => Some(format!("The model has no result to check the choice against. {}", error.message)),
    }
}

impl Journal {
    /// The newest decision, with its history, whose model has this one's kind and title. With no title to go by, or one
    /// that is shared, the models themselves must be equal.
    pub fn latest_about(&self, document: &Document, is_title_shared: bool) -> Option<Object> {
        let wanted = Some(identity(document.kind().name(), document.title()));
        let is_equal = |decision: &Object| {
            markdown::document(decision).is_some_and(|own| own.is_ok_and(|own| markdown::is_same_model(&own, document)))
        };
        let namesakes = self.newest_first.iter().filter(|(_, place)| self.decisions[*place].model == wanted);
        namesakes
            .map(|(_, place)| self.decision_with_history(*place))
            .find(|decision| !(is_title_shared || document.title().trim().is_empty()) || is_equal(decision))
    }
}
