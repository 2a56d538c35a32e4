//! A matrix's results.

use leptos::prelude::*;
use weighpoint::unstable::document::table::Axis;
use weighpoint::unstable::kinds::matrix::edit::TABLE;
use weighpoint::unstable::kinds::matrix::outline::{MOVED_CRITERION, TABS};
use weighpoint::unstable::present::outline::{Picks, Topic};

use super::MatrixState;
use super::group::Together;
use crate::shell::results::{self, Section};

pub(super) fn view(state: MatrixState) -> AnyView {
    let MatrixState { open, outcome, .. } = state;
    results::tabs(&TABS, move |topic, picks| {
        if topic == Topic::WhatIf {
            share_selection(state, picks);
        }
        match topic {
            Topic::Group => view! { <Together open outcome /> }.into_any(),
            _ => view! { <Section outcome topic picks /> }.into_any(),
        }
    })
}

/// The what-if chart and the editor have one selected criterion between them.
fn share_selection(state: MatrixState, picks: RwSignal<Picks>) {
    let selected = state.open.watch(move |document| Some(document.criterion(state.criterion.get()?).name()));
    let picked = Memo::new(move |_| picks.read().get(MOVED_CRITERION).cloned());
    Effect::new(move || {
        if let Some(name) = selected.get().filter(|name| picked.read_untracked().as_ref() != Some(name)) {
            picks.write().insert(MOVED_CRITERION.into(), name);
        }
    });
    let select = move |picked: &Option<String>, _: Option<&_>, _| {
        if let Some(name) = picked.as_ref().filter(|_| *picked != selected.get_untracked()) {
            state.criterion.set(state.open.peek(|document| TABLE.position(document, Axis::Columns, name)));
        }
    };
    Effect::watch(move || picked.get(), select, false);
}
