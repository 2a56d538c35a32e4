//! The tree as an outline: a line for each branch, indented under the one that it follows.

use leptos::prelude::*;
use web_sys::ClipboardEvent;
use weighpoint::unstable::base::keyword::Keyword;
use weighpoint::unstable::kinds::tree::edit::{Measure, information};
use weighpoint::unstable::kinds::tree::fields::{NAME, PROBABILITY, THEN};
use weighpoint::unstable::kinds::tree::{self, NodeKind, ROOT_PATH};
use weighpoint::unstable::view::tree::AskWorkedOut;

use super::commands::{Command, Side, Toolbar};
use super::information::Knowing;
use super::line::{Line, amount_headings, input};
use super::{TreeState, cohort, outline_keys};
use crate::browser;
use crate::widgets::{Entry, Icon, IconButton, gradually};

const ROWS_AT_A_TIME: usize = 250;
const ROWS_IN_A_TURN: usize = 30;

#[component]
pub(super) fn Outline(state: TreeState) -> impl IntoView {
    let most = RwSignal::new(ROWS_AT_A_TIME);
    let folded = Memo::new(move |_| state.view.read().folded.clone());
    let rows = state.open.watch(move |document| tree::edit::outline(document, &folded.read(), most.get()));
    let count = gradually(ROWS_IN_A_TURN, move || rows.read().len());
    let drawn = move || rows.read().iter().take(count.get()).cloned().collect::<Vec<_>>();
    let add_first = move |_| state.open.edit(|document| document.take_model(tree::edit::blank()));
    let measure = state.open.watch(Measure::of);
    provide_context(state.outcome.ask(|| Some(AskWorkedOut)));
    let root = state.open.watch(tree::edit::root);
    let is_one_cohort = state.open.watch(|document| tree::edit::kind(document, ROOT_PATH) == Some(NodeKind::Markov));
    let start = move || {
        (root.get() == ROOT_PATH)
            .then(|| untrack(|| node_controls(state, ROOT_PATH.into(), Signal::stored("the start".into()))))
    };
    view! {
        <div class="outline-editor" hidden=is_one_cohort>
            <Toolbar state side=Side::Outline />
            <div
                class="outline"
                class:priced=move || measure.get() == Measure::CostAndEffect
                role="group"
                aria-label="Tree outline"
                on:keydown=move |event| outline_keys::handle(state, &rows.read_untracked(), &event)
            >
                <div class="line heading">
                    <span class="branch">{start}</span>
                    <span class="probability">"Chance"</span>
                    {amount_headings(measure)}
                    <span class="then">"Then"</span>
                </div>
                <For each=drawn key=String::clone children=move |branch| line(state, branch, measure) />
            </div>
        </div>
        <Show when=move || !state.is_inspecting.get()><Knowing state /></Show>
        <Show when=move || rows.read().is_empty() && !is_one_cohort.get()>
            <button on:click=add_first>"Start with two options"</button>
        </Show>
        <Show when=move || { rows.read().len() >= most.get() }>
            <button class="link" on:click=move |_| most.update(|most| *most += ROWS_AT_A_TIME)>
                "Show more branches"
            </button>
        </Show>
        <p class="quiet hint of-keys" hidden=is_one_cohort>
            "In a name, Enter adds a branch beside it and Tab one after it; a figure typed then is its amount. Arrows \
             move between fields, Ctrl+C and Ctrl+V copy subtrees, and Escape lets Tab move on."
        </p>
    }
}

fn line(state: TreeState, branch: String, measure: Memo<Measure>) -> impl IntoView {
    let (open, level) = (state.open, tree::edit::level(&branch));
    let line @ Line { branch, called, .. } = Line::new(state, branch);
    let is_chance = open.watch(move |document| document.branch(&branch.read_value()).is_by_chance());
    let probability = move || is_chance.get().then(|| line.formula_input(PROBABILITY, "Probability", ""));
    let has_node = open.watch(move |document| document.branch(&branch.read_value()).goes_on());
    let can_fold = open.watch(move |document| {
        has_node.get() && document.branch(&branch.read_value()).next_kind() != Some(NodeKind::Markov)
    });
    let is_folded = Memo::new(move |_| state.view.read().folded.contains(&*branch.read_value()));
    let then = move || match has_node.get() {
        true => node_controls(state, line.path(THEN), called).into_any(),
        false => {
            let go_on = move |_| state.run(&branch.get_value(), Command::AddChild(None), Side::Outline);
            view! {
                <IconButton
                    icon=Icon::End
                    label=Signal::derive(move || format!("Continue after {}", called.get()))
                    on_click=go_on
                />
            }
            .into_any()
        }
    };
    let on_copy = move |event: ClipboardEvent| {
        let is_whole_name =
            browser::is_within(&event, ".branch input") && browser::caret_leaves(&event_target(&event), 1);
        if let Some((data, text)) = event
            .clipboard_data()
            .filter(|_| is_whole_name)
            .and_then(|data| Some((data, state.copy(&branch.read_value())?)))
        {
            event.prevent_default();
            // If the browser refuses, the Paste button still has it.
            let _ = data.set_data("text/plain", &text);
        }
    };
    let on_paste = move |event: ClipboardEvent| {
        let text = browser::pasted_text(&event);
        if tree::edit::read_clipping(&text).is_some() {
            event.prevent_default();
            state.run(&branch.get_value(), Command::Paste(text), Side::Outline);
        }
    };
    view! {
        <div
            class="line"
            class:selected=move || state.view.read().selected.as_ref() == Some(&*branch.read_value())
            style=("--level", (level - 1).to_string())
            on:focusin=move |_| state.select(&branch.read_value())
            on:copy=on_copy
            on:paste=on_paste
        >
            <span class="branch">
                <button
                    class="fold"
                    disabled=move || !can_fold.get()
                    aria-label=move || format!("Fold {}", called.get())
                    aria-pressed=move || is_folded.get().to_string()
                    on:click=move |_| state.toggle_fold(&branch.read_value())
                />
                {line.name_input(Signal::derive(move || format!("Name of {}, level {level}", called.get())))}
            </span>
            <span class="probability">{probability}</span>
            {line.amounts(measure, "")}
            <span class="then">{then}</span>
            {line.remarks()}
        </div>
    }
    .into_any()
}

/// A node's shape, which a press changes, and its name. A cohort's leads to its grid.
fn node_controls(state: TreeState, node: String, after: Signal<String>) -> impl IntoView {
    let (open, node) = (state.open, StoredValue::new(node));
    let kind = open.watch(move |document| tree::edit::kind(document, &node.read_value()).unwrap_or(NodeKind::Chance));
    let icon = Signal::derive(move || match kind.get() {
        NodeKind::Decision => Icon::Square,
        NodeKind::Chance => Icon::Circle,
        NodeKind::Markov => Icon::Cohort,
    });
    let label = Signal::derive(move || match kind.get() {
        NodeKind::Markov => format!("A cohort follows {}: go to its transitions", after.get()),
        kind => format!("A {} follows {}: make it a {}", kind.name(), after.get(), kind.other().name()),
    });
    let path = move || NAME.within(&node.read_value());
    let entry = open.watch(move |document| Entry {
        text: document.text(&path()),
        placeholder: if kind.get() == NodeKind::Markov { "cohort" } else { kind.get().name() }.into(),
        ..Entry::default()
    });
    let rename = Callback::new(move |text: String| {
        open.edit_field(path(), |document| information::rename_node(document, &node.read_value(), &text))
    });
    let turn = move |_| match kind.get_untracked() {
        NodeKind::Markov => cohort::go_to(state, &node.read_value()),
        kind => open.edit(|document| tree::edit::set_kind(document, &node.read_value(), kind.other())),
    };
    view! {
        <IconButton icon label on_click=turn />
        {input(path(), Signal::derive(move || format!("Question after {}", after.get())), entry, rename)}
    }
}
