//! What the views of a tree share.

use crate::shell::{Open, Outcome};
use leptos::prelude::*;
use weighpoint::unstable::present::outline::DrawingView;

#[derive(Clone, Copy)]
pub struct TreeState {
    pub open: Open,
    pub outcome: Outcome,
    /// The selection and the folds, which the outline and the drawing have in common.
    pub view: RwSignal<DrawingView>,
    /// The subtree last copied, as JSON.
    pub clipping: RwSignal<Option<String>>,
    /// Whether a branch has been picked in the drawing, which then shows its fields.
    pub is_inspecting: RwSignal<bool>,
    /// The revision in which Tab last added a branch.
    pub tabbed_at: StoredValue<Option<u64>>,
}

impl TreeState {
    pub fn new(open: Open, outcome: Outcome) -> Self {
        Self {
            open,
            outcome,
            view: RwSignal::default(),
            clipping: RwSignal::new(None),
            is_inspecting: RwSignal::new(false),
            tabbed_at: StoredValue::new(None),
        }
    }

    /// The selected branch, if the model still has it.
    pub fn selected(self) -> Option<String> {
        self.view
            .with(|view| view.selected.clone())
            .filter(|branch| self.open.with(|document| document.get(branch).is_some()))
    }

    pub fn select(self, branch: &str) {
        self.view.maybe_update(|view| view.selected.replace(branch.to_owned()).as_deref() != Some(branch));
    }

    pub fn toggle_fold(self, branch: &str) {
        self.view.update(|view| _ = view.folded.remove(branch) || view.folded.insert(branch.to_owned()));
    }
}
