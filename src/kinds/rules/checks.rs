//! What the checks found, and the saved tests. Each can be put into the try-it form.

use leptos::prelude::*;
use weighpoint::unstable::base::json::Object;
use weighpoint::unstable::document::Document;
use weighpoint::unstable::kinds::rules::edit::TESTS;
use weighpoint::unstable::kinds::rules::{self, Analysis};

use super::RulesState;
use crate::widgets::{Icon, IconButton};

const MOST_DOUBTS_SHOWN: usize = 10;
const MOST_TESTS_SHOWN: usize = 200;

fn show(state: RulesState, input: &Object) {
    state.try_input(input);
    document().query_selector(".case").into_iter().flatten().for_each(|form| form.scroll_into_view_with_bool(false));
}

#[component]
pub(super) fn Findings(state: RulesState) -> impl IntoView {
    let found = Memo::new(move |_| {
        state.with_analysis(|analysis| {
            let faults = analysis.faulty_outputs.iter().map(|(_, fault)| (fault.clone(), None));
            let doubts = state.doubts.get().into_iter().take(MOST_DOUBTS_SHOWN).map(|(_, question)| (question, None));
            doubts
                .chain(faults)
                .chain(analysis.findings.iter().map(|it| (it.message.clone(), it.example.clone())))
                .collect::<Vec<_>>()
        })
    });
    let all_clear = move || {
        let checked = state.with_analysis(Analysis::all_clear).filter(|_| state.outcome.fault.read().is_none());
        checked.unwrap_or("Mend the fault to have the rules checked.".into())
    };
    let line = move |(message, example): (String, Option<Object>)| {
        let label = format!("Show it: {message}");
        let button = example.map(
            |it| view! { <button class="link" aria-label=label on:click=move |_| show(state, &it)>"Show it"</button> },
        );
        view! { <li class="caution"><p>{message}</p> {button}</li> }
    };
    view! {
        <h2>"Checks"</h2>
        <ul class="checks" aria-label="Checks">{move || found.get().unwrap_or_default().into_iter().map(line).collect_view()}</ul>
        <p class="quiet" hidden=move || found.read().as_ref().is_some_and(|it| !it.is_empty())>{all_clear}</p>
    }
}

#[component]
pub(super) fn SavedTests(state: RulesState) -> impl IntoView {
    // Those that changed come first.
    let order = Memo::new(move |_| {
        let passed: Vec<bool> =
            state.with_analysis(|it| it.tests.iter().map(|test| test.passed).collect()).unwrap_or_default();
        let having = |wanted: bool| {
            passed.iter().enumerate().filter(move |(_, passed)| **passed == wanted).map(|(index, _)| index)
        };
        having(false).chain(having(true)).take(MOST_TESTS_SHOWN).collect::<Vec<_>>()
    });
    view! {
        <h2>"Saved tests"</h2>
        <ul class="checks" aria-label="Saved tests"><For each=move || order.get() key=|index| *index children=move |index| saved_test(state, index) /></ul>
        <p class="quiet" hidden=move || !order.read().is_empty()>"Save a case, and you will see here whenever an edit changes its result."</p>
    }
}

fn saved_test(state: RulesState, index: usize) -> AnyView {
    let (open, path) = (state.open, move || format!("{TESTS}/{index}/name"));
    let result = Memo::new(move |_| state.with_analysis(|analysis| analysis.tests.get(index).cloned()).flatten());
    let has_changed = move || result.read().as_ref().is_some_and(|result| !result.passed);
    let name = open.watch(move |document| document.text(&path()));
    let rename = move |event| {
        open.edit_field(path(), |document: &mut Document| document.set_text(&path(), &event_target_value(&event)))
    };
    let load = move |_| {
        let input = untrack(|| state.with_analysis(|analysis| Some(analysis.set.tests.get(index)?.input.clone())));
        input.flatten().iter().for_each(|input| show(state, input));
    };
    let accept = move |_| {
        let Some(result) = result.get_untracked() else { return };
        open.edit(|document| rules::edit::expect(document, index, result.status, result.actual.to_json()));
    };
    let about = move |action: &'static str| Signal::derive(move || format!("{action}: {}", name.get()));
    view! {
        <li class:caution=has_changed>
            <div>
                <input aria-label=format!("Name of test {}", index + 1) prop:value=name on:input=rename />
                <p><strong hidden=move || !has_changed()>"Changed. "</strong> {move || result.get().map(|result| result.message)}</p>
            </div>
            <button class="link" aria-label=about("Accept") hidden=move || !has_changed() on:click=accept>"Accept"</button>
            <button class="link" aria-label=about("Show it") on:click=load>"Show it"</button>
            <IconButton icon=Icon::Remove label=about("Remove") on_click=move |_| open.edit(|document| drop(document.remove_item(TESTS, index))) />
        </li>
    }
    .into_any()
}
