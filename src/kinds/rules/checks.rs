//! What the checks found, and the saved tests. Each can be put into the try-it form.

use leptos::prelude::*;
use weighpoint::unstable::document::Document;
use weighpoint::unstable::kinds::rules;
use weighpoint::unstable::kinds::rules::edit::TESTS;
use weighpoint::unstable::kinds::rules::fields::NAME;
use weighpoint::unstable::view::rules::{Case, Found};

use super::RulesState;
use crate::widgets::{Icon, IconButton};

const MOST_DOUBTS_SHOWN: usize = 10;

fn show(state: RulesState, case: Case, test: Option<usize>) {
    state.shown_test.set(test);
    state.case.set(case);
    document().query_selector(".case").into_iter().flatten().for_each(|form| form.scroll_into_view_with_bool(false));
}

#[component]
pub(super) fn Findings(state: RulesState) -> impl IntoView {
    let found = Memo::new(move |_| {
        let doubts = state
            .doubts
            .get()
            .into_iter()
            .take(MOST_DOUBTS_SHOWN)
            .map(|(_, message)| Found { message, ..Found::default() });
        state.checks.with(|checks| doubts.chain(checks.findings.iter().cloned()).collect::<Vec<_>>())
    });
    let all_clear = move || {
        let checked = state.checks.with(|checks| checks.all_clear.clone()).unwrap_or_default();
        if state.outcome.fault.read().is_none() { checked } else { "Mend the fault to have the rules checked.".into() }
    };
    let line = move |found: Found| {
        let text = if found.case.is_some() { "Show it" } else { "Go there" };
        let (label, message) = (format!("{text}: {}", found.message), found.message.clone());
        let can_be_shown = found.case.is_some() || found.decision.is_some();
        let on_click = move |_| {
            found.decision.iter().for_each(|path| state.choose(path));
            found.case.iter().for_each(|case| show(state, case.clone(), None));
        };
        let button =
            can_be_shown.then(|| view! { <button class="link" aria-label=label on:click=on_click>{text}</button> });
        view! { <li class="caution"><p>{message}</p> {button}</li> }
    };
    view! {
        <h2>"Checks"</h2>
        <ul class="checks" aria-label="Checks">
            {move || found.get().unwrap_or_default().into_iter().map(line).collect_view()}
        </ul>
        <p class="quiet" hidden=move || found.read().as_ref().is_some_and(|findings| !findings.is_empty())>
            {all_clear}
        </p>
    }
}

#[component]
pub(super) fn SavedTests(state: RulesState) -> impl IntoView {
    let order = Memo::new(move |_| {
        state.checks.with(|checks| checks.tests.iter().map(|test| test.index).collect::<Vec<_>>()).unwrap_or_default()
    });
    view! {
        <h2>"Saved tests"</h2>
        <ul class="checks" aria-label="Saved tests">
            <For each=move || order.get() key=|index| *index children=move |index| saved_test(state, index) />
        </ul>
        <p class="quiet" hidden=move || !order.read().is_empty()>
            "Save a case, and you will see here whenever an edit changes its result."
        </p>
    }
}

fn saved_test(state: RulesState, index: usize) -> AnyView {
    let (open, path) = (state.open, move || NAME.within(&format!("{TESTS}/{index}")));
    let result = Memo::new(move |_| {
        state.checks.with(|checks| checks.tests.iter().find(|test| test.index == index).cloned()).flatten()
    });
    let has_changed = move || result.read().as_ref().is_some_and(|result| !result.passed);
    let name = open.watch(move |document| document.text(&path()));
    let rename = move |event| {
        open.edit_field(path(), |document: &mut Document| document.set_text(&path(), &event_target_value(&event)))
    };
    let load = move |_| result.get_untracked().into_iter().for_each(|result| show(state, result.case, Some(index)));
    // Until the list has caught up, a place in it may be that of another test.
    let is_behind = move || state.outcome.is_behind.get() || state.checks.progress.read().is_some();
    let accept = move |_| {
        let Some(result) = result.get_untracked() else { return };
        open.edit(|document| rules::edit::expect(document, index, result.status, result.actual));
    };
    let remove = move |_| {
        state.shown_test.set(None);
        open.edit(|document| drop(document.remove_item(TESTS, index)));
    };
    let about = move |action: &'static str| Signal::derive(move || format!("{action}: {}", name.get()));
    view! {
        <li class:caution=has_changed>
            <div>
                <input aria-label=format!("Name of test {}", index + 1) prop:value=name on:input=rename />
                <p>
                    <strong hidden=move || !has_changed()>"Changed. "</strong>
                    {move || result.get().map(|result| result.message)}
                </p>
            </div>
            <button
                class="link"
                aria-label=about("Accept")
                hidden=move || !has_changed()
                disabled=is_behind
                on:click=accept
            >
                "Accept"
            </button>
            <button class="link" aria-label=about("Show it") on:click=load>"Show it"</button>
            <IconButton icon=Icon::Remove label=about("Remove") on_click=remove />
        </li>
    }
    .into_any()
}
