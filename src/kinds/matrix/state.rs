//! What the views of a matrix share.

use crate::shell::{Open, Outcome};
use crate::widgets::{Entry, Field};
use leptos::prelude::*;
use std::ops::Range;
use weighpoint::unstable::base::number::typed::Typed;
use weighpoint::unstable::base::words::quoted;
use weighpoint::unstable::document::Document;
use weighpoint::unstable::kinds::matrix::edit::directions;
use weighpoint::unstable::kinds::matrix::edit::elicitation::Subject;

#[derive(Clone, Copy)]
pub struct MatrixState {
    pub open: Open,
    pub outcome: Outcome,
    /// The criterion last touched in the model, which the what-if chart follows.
    pub criterion: RwSignal<Option<usize>>,
    /// What the person is answering questions about.
    pub asking: RwSignal<Option<Subject>>,
}

impl MatrixState {
    /// Keeps assumed directions, and the scaling that they need, in step with what was typed for these criteria.
    pub fn reconsider(self, document: &mut Document, criteria: Range<usize>) {
        directions::reconsider(document, criteria);
        if let Some(notice) = directions::fit_scaling(document) {
            self.open.notices.say(notice);
        }
    }

    /// A field for the number at `path`, which may be typed with the unit of a criterion.
    pub fn number_field(self, label: String, path: String, unit_of: Option<usize>, placeholder: String) -> AnyView {
        let (open, path) = (self.open, StoredValue::new(path));
        let entry = open.watch(move |document| Entry {
            placeholder: placeholder.clone(),
            ..self.number_entry(document, &path.read_value())
        });
        let on_input = Callback::new(move |text: String| {
            open.edit_field(path.get_value(), |document| {
                let unit = unit_of.map(|criterion| document.criterion(criterion).unit());
                document.enter_number(&path.read_value(), &text, &unit.unwrap_or_default(), open.decimal_mark)
            });
        });
        view! { <Field label entry on_input /> }.into_any()
    }

    /// A number of the model as it was typed. Every cell that is no number says so, not only the first.
    pub fn number_entry(self, document: &Document, path: &str) -> Entry {
        let mut entry = self.outcome.entry(document, path);
        // The reader also takes a figure that is stored with its unit, as an agent may send it.
        let is_taken = || Typed::read(&entry.text).is_some() && self.outcome.fault.read().is_none();
        if !entry.text.is_empty() && document.number(path).is_none() && !is_taken() {
            entry.fault = Some(match Typed::read(&entry.text).filter(|typed| !typed.unit.is_empty()) {
                Some(typed) => format!("Type the number without {}, or make that the unit.", quoted(&typed.unit)),
                None => format!("{} is not a number. Try 1200, $1,200, 41% or 1.2k.", quoted(&entry.text)),
            });
        }
        entry
    }
}
