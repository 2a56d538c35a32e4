//! An estimate's options: a name and a formula each, and no tree.

use std::collections::BTreeSet;

use leptos::prelude::*;
use web_sys::KeyboardEvent;
use weighpoint::unstable::kinds::tree;
use weighpoint::unstable::kinds::tree::edit::Measure;

use super::TreeState;
use super::commands::{Command, Side, field_selector};
use super::line::{Line, amount_headings};
use crate::browser;
use crate::widgets::{Icon, IconButton, gradually};

const ROWS_IN_A_TURN: usize = 30;
/// An estimate has a handful. More than this are for the outline, which shows them a part at a time.
const MOST_ROWS: usize = 500;

#[component]
pub(super) fn Options(state: TreeState) -> impl IntoView {
    let open = state.open;
    let rows = open.watch(|document| tree::edit::outline(document, &BTreeSet::new(), MOST_ROWS));
    let count = gradually(ROWS_IN_A_TURN, move || rows.read().len());
    let drawn = move || rows.read().iter().take(count.get()).cloned().collect::<Vec<_>>();
    let measure = open.watch(Measure::of);
    let add = move || {
        let mut added = String::new();
        open.edit(|document| added = tree::edit::add_option(document));
        browser::focus_soon(field_selector(&added, "name"));
    };
    let go_on = Callback::new(move |branch: String| {
        let next = rows.read_untracked().iter().skip_while(|row| **row != branch).nth(1).cloned();
        next.map_or_else(add, |next| _ = browser::focus(&field_selector(&next, "name")));
    });
    if open.peek(|document| rows.read_untracked().iter().all(|option| document.branch(option).is_untouched())) {
        browser::focus_soon(".estimate input".into());
    }
    view! {
        <div
            class="outline estimate"
            class:priced=move || measure.get() == Measure::CostAndEffect
            role="group"
            aria-label="Options"
        >
            <div class="line heading"><span>"Option"</span> {amount_headings(measure)}</div>
            <For each=drawn key=String::clone children=move |branch| option(state, branch, measure, go_on) />
        </div>
        <button on:click=move |_| add()>"Add option"</button>
        <p class="quiet hint">
            <Show when=move || { rows.read().len() >= MOST_ROWS }>"Only the first 500 options are shown. "</Show>
            "Type a number, a guess such as 10 to 50, or a formula such as price * sales - rent. For events, later \
             choices or cohorts, "
            <button class="link" on:click=move |_| open.edit(tree::edit::into_tree)>"make it a tree"</button>
            "."
        </p>
    }
}

/// Enter calls `go_on` with the option.
fn option(state: TreeState, branch: String, measure: Memo<Measure>, go_on: Callback<String>) -> impl IntoView {
    let line @ Line { branch, called, .. } = Line::new(state, branch);
    let on_keydown = move |event: KeyboardEvent| {
        if event.key() == "Enter" && !browser::is_composing(&event) && browser::is_within(&event, "input") {
            event.prevent_default();
            go_on.run(branch.get_value());
        }
    };
    view! {
        <div class="line" on:keydown=on_keydown>
            <span class="branch">{line.name_input(Signal::derive(move || format!("Name of {}", called.get())))}</span>
            {line.amounts(measure, "10 to 50, or a formula")}
            <IconButton
                icon=Icon::Remove
                label=Signal::derive(move || format!("Remove {}", called.get()))
                on_click=move |_| state.run(&branch.get_value(), Command::Remove, Side::Outline)
            />
            {line.remarks()}
        </div>
    }
    .into_any()
}
