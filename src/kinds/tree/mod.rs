//! The editor and the results of a decision tree or an estimate. A payoff table shows its own tree with the same views.

mod attitude;
mod cohort;
mod commands;
mod drawing;
mod draws;
mod estimate;
mod information;
mod line;
mod outline;
mod outline_keys;
mod state;
mod variables;

use leptos::prelude::*;
use weighpoint::unstable::kinds::tree::{self, outline::TABS};
use weighpoint::unstable::present::outline::Topic;

pub use attitude::{AttitudeFields, ObjectiveField, formula_field};
pub use drawing::Drawing;

use crate::shell::results::{self, Section};
use crate::shell::{Open, Outcome, Panes};
pub use state::TreeState;

pub fn panes(open: Open, outcome: Outcome) -> Panes {
    let state = TreeState::new(open, outcome);
    let editor = move || {
        let is_estimate = open.watch(tree::edit::is_flat_estimate);
        let measure = move || view! { <attitude::MeasureFields open outcome /> };
        view! {
            <Show when=move || is_estimate.get() fallback=move || view! { <outline::Outline state /> }>
                <div class="fields">{measure()}</div>
                <estimate::Options state />
            </Show>
            <cohort::Cohorts state />
            <variables::Variables state />
            <information::Kept state />
            <AttitudeFields open outcome first=move || (!is_estimate.get()).then(measure)>""</AttitudeFields>
            <draws::Settings state />
        }
    };
    let results = move || {
        results::tabs_of(outcome, &TABS, move |topic, picks| match topic {
            Topic::Result => view! { <Drawing state topic editable=true /> }.into_any(),
            _ => view! { <Section outcome topic picks /> }.into_any(),
        })
    };
    Panes {
        can_edit: tree::edit::fits_an_outline,
        editor: editor.into(),
        results: results.into(),
        before_a_result: ViewFn::default(),
    }
}
