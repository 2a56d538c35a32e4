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
    /// The record of the criterion or category last touched in the model, which the what-if chart follows.
    pub criterion: RwSignal<Option<String>>,
    /// The option and the criterion of the selected score.
    pub cell: RwSignal<Option<[usize; 2]>>,
    /// The name of the criterion or category whose settings are open.
    pub opened: RwSignal<Option<String>>,
    /// Whether the person has looked for more than a plain matrix shows.
    pub shows_more: RwSignal<bool>,
    /// What the person is answering questions about.
    pub asking: RwSignal<Option<Subject>>,
}

impl MatrixState {
    pub fn new(open: Open, outcome: Outcome) -> Self {
        Self {
            open,
            outcome,
            criterion: RwSignal::default(),
            cell: RwSignal::default(),
            opened: RwSignal::default(),
            shows_more: RwSignal::default(),
            asking: RwSignal::default(),
        }
    }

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

    /// A field for the text at `path`, which may bear on the direction of a criterion.
    pub fn text_field(
        self,
        label: &'static str,
        path: String,
        placeholder: &'static str,
        of: Option<usize>,
    ) -> AnyView {
        let (open, path) = (self.open, StoredValue::new(path));
        let entry = open.watch(move |document| Entry {
            text: document.text(&path.read_value()),
            placeholder: placeholder.into(),
            fault: self.outcome.fault_at(&path.read_value()),
            ..Entry::default()
        });
        let on_input = Callback::new(move |text: String| {
            open.edit_field(path.get_value(), |document| {
                document.set_text(&path.read_value(), &text);
                of.into_iter().for_each(|criterion| self.reconsider(document, criterion..criterion + 1));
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
