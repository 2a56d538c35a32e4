//! The editor and the results of a decision tree. A payoff table shows its own tree with the same views.

mod attitude;
mod commands;
mod drawing;
mod outline;
mod outline_keys;
mod state;
mod variables;

use leptos::prelude::*;
use weighpoint::unstable::document::Kind;
use weighpoint::unstable::kinds::tree::{self, outline::TABS};
use weighpoint::unstable::present::outline::Topic;

pub use attitude::{AttitudeFields, formula_field};
pub use drawing::Drawing;

use crate::shell::results::{self, Section};
use crate::shell::{Open, Outcome, Panes};
pub use state::TreeState;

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
