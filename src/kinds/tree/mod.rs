//! The editor and the results of a decision tree. A payoff table shows its own tree with the same views.

mod attitude;
mod commands;
mod drawing;
mod outline;
mod outline_keys;
mod variables;

use leptos::prelude::*;
use weighpoint::unstable::document::Kind;
use weighpoint::unstable::kinds::tree::{self, outline::TABS};
use weighpoint::unstable::present::outline::{DrawingView, Topic};

pub use attitude::{AttitudeFields, formula_field};
pub use drawing::Drawing;

use crate::shell::results::{self, Section};
use crate::shell::{Open, Outcome, Panes};

/// What the views of a tree share.
#[derive(Clone, Copy)]
pub struct TreeState {
    open: Open,
    outcome: Outcome,
    /// The selection and the folds, which the outline and the drawing have in common.
    view: RwSignal<DrawingView>,
    /// The subtree last copied, as JSON.
    clipping: RwSignal<Option<String>>,
}

impl TreeState {
    pub fn new(open: Open, outcome: Outcome) -> Self {
        Self { open, outcome, view: RwSignal::default(), clipping: RwSignal::new(None) }
    }

    /// The selected branch, if the model still has it.
    fn selected(self) -> Option<String> {
        self.view
            .with(|view| view.selected.clone())
            .filter(|branch| self.open.with(|document| document.get(branch).is_some()))
    }

    fn select(self, branch: &str) {
        self.view.maybe_update(|view| view.selected.replace(branch.to_owned()).as_deref() != Some(branch));
    }

    fn toggle_fold(self, branch: &str) {
        self.view.update(|view| _ = view.folded.remove(branch) || view.folded.insert(branch.to_owned()));
    }
}

pub fn panes(open: Open, outcome: Outcome) -> Panes {
    let state = TreeState::new(open, outcome);
    let editor = move || {
        view! {
            <outline::Outline state />
            <variables::Variables state />
            <AttitudeFields open outcome>""</AttitudeFields>
        }
    };
    let results = move || {
        results::tabs(&TABS, move |topic, picks| match topic {
            Topic::Result => view! { <Drawing state topic editable=true /> }.into_any(),
            _ => view! { <Section outcome topic picks /> }.into_any(),
        })
    };
    Panes { kind: Kind::Tree, can_edit: tree::edit::fits_an_outline, editor: editor.into(), results: results.into() }
}
