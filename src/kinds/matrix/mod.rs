//! The editor and the results of a decision matrix.

mod criteria;
mod group;
mod interview;
mod method;
mod questions;
mod results;
mod sheet;

use std::ops::Range;
use std::sync::Arc;

use leptos::prelude::*;
use weighpoint::unstable::base::number::typed::Typed;
use weighpoint::unstable::base::words::quoted;
use weighpoint::unstable::document::{Document, Kind};
use weighpoint::unstable::kinds::matrix::edit::elicitation::Subject;
use weighpoint::unstable::kinds::matrix::edit::{TABLE, directions};

use crate::shell::table_sheet::TableSheet;
use crate::shell::{Open, Outcome, Panes};
use crate::widgets::grid::Grid;
use crate::widgets::{Entry, Field};

/// What the views of a matrix share.
#[derive(Clone, Copy)]
struct MatrixState {
    open: Open,
    outcome: Outcome,
    /// The criterion last touched in the model, which the what-if chart follows.
    criterion: RwSignal<Option<usize>>,
    /// What the person is answering questions about.
    asking: RwSignal<Option<Subject>>,
}

pub fn panes(open: Open, outcome: Outcome) -> Panes {
    let state = MatrixState { open, outcome, criterion: RwSignal::new(None), asking: RwSignal::new(None) };
    let editor = move || {
        view! {
            <Grid id="matrix" label="Scores" sheet=Arc::new(TableSheet::new(open, sheet::Scores::new(state))) />
            <criteria::Criteria state />
            <method::MethodPicker state />
        }
    };
    let results = move || results::view(state);
    Panes {
        kind: Kind::Matrix,
        can_edit: |document| TABLE.fits_a_grid(document),
        editor: editor.into(),
        results: results.into(),
    }
}

impl MatrixState {
    /// Keeps assumed directions, and the scaling that they need, in step with what was typed for these criteria.
    fn reconsider(self, document: &mut Document, criteria: Range<usize>) {
        directions::reconsider(document, criteria);
        if let Some(notice) = directions::fit_scaling(document) {
            self.open.notices.say(notice);
        }
    }

    /// A field for the number at `path`, which may be typed with the unit of a criterion.
    fn number_field(self, label: String, path: String, unit_of: Option<usize>, placeholder: String) -> AnyView {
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
    fn number_entry(self, document: &Document, path: &str) -> Entry {
        let mut entry = self.outcome.entry(document, path);
        if !entry.text.is_empty() && document.number(path).is_none() {
            entry.fault = Some(match Typed::read(&entry.text).filter(|typed| !typed.unit.is_empty()) {
                Some(typed) => format!("Type the number without {}, or make that the unit.", quoted(&typed.unit)),
                None => format!("{} is not a number. Try 1200, $1,200, 41% or 1.2k.", quoted(&entry.text)),
            });
        }
        entry
    }
}
