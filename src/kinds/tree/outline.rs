//! The tree as an outline: a line for each branch, indented under the one that it follows.

use leptos::prelude::*;
use web_sys::ClipboardEvent;
use weighpoint::unstable::base::field::Field;
use weighpoint::unstable::base::keyword::Keyword;
use weighpoint::unstable::document::Document;
use weighpoint::unstable::kinds::tree::fields::{NAME, PAYOFF, PROBABILITY, THEN};
use weighpoint::unstable::kinds::tree::{self, NodeKind, ROOT_PATH};

use super::commands::{Command, Side, Toolbar};
use super::{TreeState, outline_keys};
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
    view! {
        <div class="outline-editor">
            <Toolbar state side=Side::Outline />
            <div
                class="outline"
                role="group"
                aria-label="Tree outline"
                on:keydown=move |event| outline_keys::handle(state, &rows.read_untracked(), &event)
            >
                <div class="line heading">
                    <span class="branch">
                        {node_controls(state, ROOT_PATH.into(), Signal::stored("the start".into()))}
                    </span>
                    <span class="probability">"Chance"</span>
                    <span class="payoff">"Payoff"</span>
                    <span class="then">"Then"</span>
                </div>
                <For each=drawn key=String::clone children=move |branch| line(state, branch) />
            </div>
        </div>
        <Show when=move || rows.read().is_empty()><button on:click=add_first>"Start with two options"</button></Show>
        <Show when=move || { rows.read().len() >= most.get() }>
            <button class="link" on:click=move |_| most.update(|most| *most += ROWS_AT_A_TIME)>
                "Show more branches"
            </button>
        </Show>
        <p class="quiet hint">
            "In a name, Enter adds a branch beside it and Tab one after it. Arrows move between fields, Ctrl+C and \
             Ctrl+V copy subtrees, and Escape lets Tab move on."
        </p>
    }
}

pub fn name_entry(state: TreeState, document: &Document, branch: &str) -> Entry {
    Entry {
        text: document.branch(branch).typed_name(),
        placeholder: document.branch(branch).name(),
        fault: state.outcome.fault_at(&NAME.within(branch)),
        remark: None,
    }
}

fn input(path: String, label: Signal<String>, entry: Memo<Entry>, on_input: Callback<String>) -> impl IntoView {
    view! {
        <input
            data-field=path
            autocomplete="off"
            spellcheck="false"
            aria-label=label
            aria-invalid=move || entry.read().fault.is_some().to_string()
            placeholder=move || entry.read().placeholder.clone()
            title=move || entry.read().text.clone()
            class:long=move || { entry.read().text.len() > 12 }
            prop:value=move || entry.read().text.clone()
            on:focus=browser::select_all
            on:input=move |event| on_input.run(event_target_value(&event))
        />
    }
    .into_any()
}

/// How a number on a line was read, if that needs saying.
pub(super) fn reading_view(reading: Option<String>) -> impl IntoView {
    reading.map(|reading| view! { <small class="reading">{reading}</small> })
}

fn line(state: TreeState, branch: String) -> impl IntoView {
    let (open, level) = (state.open, tree::edit::level(&branch));
    let branch = StoredValue::new(branch);
    let path = move |field: Field| field.within(&branch.read_value());
    let name = open.watch(move |document| name_entry(state, document, &branch.read_value()));
    let called = Signal::derive(move || name.read().placeholder.clone());
    let rename = Callback::new(move |text: String| {
        open.edit_field(path(NAME), |document| tree::edit::rename(document, &branch.read_value(), &text))
    });
    let formula = move |field: Field, title: &'static str| {
        let entry = open.watch(move |document| state.outcome.entry(document, &path(field)));
        let label = Signal::derive(move || format!("{title} of {}", called.get()));
        input(path(field), label, entry, Callback::new(move |text: String| open.enter_formula(&path(field), &text)))
    };
    let is_chance = open.watch(move |document| document.branch(&branch.read_value()).is_by_chance());
    let has_node = open.watch(move |document| document.branch(&branch.read_value()).goes_on());
    let is_folded = Memo::new(move |_| state.view.read().folded.contains(&*branch.read_value()));
    let fault = Memo::new(move |_| {
        [NAME, PROBABILITY, PAYOFF].into_iter().find_map(|field| state.outcome.fault_at(&path(field)))
    });
    let readings = open.watch(move |document| [PROBABILITY, PAYOFF].map(|field| document.reading(&path(field))));
    let then = move || match has_node.get() {
        true => node_controls(state, path(THEN), called).into_any(),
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
                    disabled=move || !has_node.get()
                    aria-label=move || format!("Fold {}", called.get())
                    aria-pressed=move || is_folded.get().to_string()
                    on:click=move |_| state.toggle_fold(&branch.read_value())
                />
                {input(
                    path(NAME),
                    Signal::derive(move || format!("Name of {}, level {level}", called.get())),
                    name,
                    rename
                )}
            </span>
            <span class="probability">{move || is_chance.get().then(|| formula(PROBABILITY, "Probability"))}</span>
            <span class="payoff">{formula(PAYOFF, "Payoff")}</span>
            <span class="then">{then}</span>
            {move || fault.get().map(|fault| view! { <small class="invalid">{fault}</small> })}
            {move || readings.get().map(reading_view)}
        </div>
    }
    .into_any()
}

/// A node's shape, which a press changes, and its name.
fn node_controls(state: TreeState, node: String, after: Signal<String>) -> impl IntoView {
    let (open, node) = (state.open, StoredValue::new(node));
    let kind = open.watch(move |document| tree::edit::kind(document, &node.read_value()).unwrap_or(NodeKind::Chance));
    let icon = Signal::derive(move || if kind.get() == NodeKind::Decision { Icon::Square } else { Icon::Circle });
    let label = Signal::derive(move || {
        format!("A {} follows {}: make it a {}", kind.get().name(), after.get(), kind.get().other().name())
    });
    let path = move || NAME.within(&node.read_value());
    let entry = open.watch(move |document| Entry {
        text: document.text(&path()),
        placeholder: kind.get().name().into(),
        ..Entry::default()
    });
    let rename =
        Callback::new(move |text: String| open.edit_field(path(), |document| document.set_text(&path(), &text)));
    let turn = move |_| {
        let other = kind.get_untracked().other();
        open.edit(|document| tree::edit::set_kind(document, &node.read_value(), other));
    };
    view! {
        <IconButton icon label on_click=turn />
        {input(path(), Signal::derive(move || format!("Question after {}", after.get())), entry, rename)}
    }
}
