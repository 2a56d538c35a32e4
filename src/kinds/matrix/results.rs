//! A matrix's results.

use std::sync::LazyLock;

use leptos::prelude::*;
use weighpoint::unstable::kinds::matrix::edit;
use weighpoint::unstable::kinds::matrix::outline::{MOVED_CRITERION, TABS};
use weighpoint::unstable::kinds::matrix::portfolio::edit::budgeted;
use weighpoint::unstable::present::outline::{Picks, Tab, Topic};

use super::MatrixState;
use super::group::Together;
use super::to_win::WhatWouldItTake;
use crate::shell::results::{self, Section};

static TABS_WITH_A_BUDGET: LazyLock<Vec<Tab>> =
    LazyLock::new(|| [("Portfolio", &[Topic::Portfolio][..])].into_iter().chain(TABS).collect());

pub(super) fn view(state: MatrixState) -> AnyView {
    let has_budget = state.open.watch(|document| !budgeted(document).is_empty());
    let shown = move || {
        let tabs = if has_budget.get() { &TABS_WITH_A_BUDGET[..] } else { &TABS };
        untrack(|| with_tabs(state, tabs))
    };
    shown.into_any()
}

fn with_tabs(state: MatrixState, tabs: &'static [Tab]) -> AnyView {
    let MatrixState { open, outcome, .. } = state;
    results::tabs(tabs, move |topic, picks| {
        if topic == Topic::WhatIf {
            share_selection(state, picks);
        }
        match topic {
            Topic::Portfolio => super::portfolio::view(state),
            Topic::Group => view! { <Together open outcome /> }.into_any(),
            Topic::WhatIf => view! { <Section outcome topic picks /><WhatWouldItTake state /> }.into_any(),
            _ => view! { <Section outcome topic picks /> }.into_any(),
        }
    })
}

/// The what-if chart and the editor have one selected criterion between them.
fn share_selection(state: MatrixState, picks: RwSignal<Picks>) {
    let selected = state.open.watch(move |document| Some(document.criterion_at(state.criterion.get()?).name()));
    let picked = Memo::new(move |_| picks.read().get(MOVED_CRITERION).cloned());
    Effect::new(move || {
        if let Some(name) = selected.get().filter(|name| picked.read_untracked().as_ref() != Some(name)) {
            picks.write().insert(MOVED_CRITERION.into(), name);
        }
    });
    let select = move |picked: &Option<String>, _: Option<&_>, _| {
        if let Some(name) = picked.as_ref().filter(|_| *picked != selected.get_untracked()) {
            let row = state.open.peek(edit::shares).into_iter().find(|row| row.name == *name);
            state.criterion.set(row.map(|row| row.record));
        }
    };
    Effect::watch(move || picked.get(), select, false);
}
