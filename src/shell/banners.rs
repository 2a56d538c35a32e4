//! What the user should know about where the open document came from, and whether it is kept.

use leptos::prelude::*;
use serde_json::{Value, json};
use weighpoint::unstable::base::keyword::Keyword;
use weighpoint::unstable::import::Source;

use super::Open;
use super::input::{Input, Reading};
use super::pointing::{self, Pointing};
use super::share::save_as_file;
use crate::storage::{Autosave, SaveState};
use crate::widgets::{Icon, IconButton};

/// `preview` says what an unsaved document is, if it is someone else's.
#[component]
pub fn SaveBanner(
    open: Open,
    autosave: Autosave,
    preview: Option<&'static str>,
    on_save: Callback<()>,
) -> impl IntoView {
    move || match (autosave.state.get(), preview) {
        (SaveState::Unsaved, Some(preview)) => view! {
            <div class="banner">
                <p><strong>{preview}</strong> " Changes go into a copy."</p>
                <button on:click=move |_| on_save.run(())>"Save a copy"</button>
            </div>
        }
        .into_any(),
        (SaveState::Failed(error), _) => view! {
            <div class="banner invalid" role="alert">
                <p><strong>"Your changes are not saved. "</strong> {error.to_string()}</p>
                <button on:click=move |_| save_as_file(open)>"Save the file"</button>
            </div>
        }
        .into_any(),
        _ => ().into_any(),
    }
}

#[component]
pub fn AgentBanner(open: Open) -> impl IntoView {
    let banner = move |agent: String| {
        view! {
            <div class="banner by-agent">
                <p><strong>{agent}</strong> " made the latest change."</p>
                <button hidden=move || !open.can_undo() on:click=move |_| open.undo()>"Undo it"</button>
            </div>
        }
    };
    view! { <div class="agent-mark" role="status">{move || open.changed_by.get().map(banner)}</div> }
}

/// What was understood of a pasted table, with other ways to read it.
#[component]
pub fn Understood(open: Open, reading: Reading) -> impl IntoView {
    let reading = RwSignal::new(Some(reading).filter(|reading| !reading.notes.is_empty()));
    // Reading the text again would undo any change made since.
    let read_at = RwSignal::new(0);
    let read_again = move |input: Input| {
        leptos::task::spawn_local(async move {
            match input.read(open.notices).await {
                _ if reading.is_disposed() => {}
                Ok((read, understood)) => {
                    open.edit(|document| document.take_model(read));
                    read_at.set(untrack(|| open.revision()));
                    reading.set(Some(understood));
                }
                Err(error) => open.notices.say(format!("The table cannot be read that way. {}", error.message)),
            }
        });
    };
    let is_pointing = RwSignal::new(false);
    let on_end = Callback::new(move |pointed: Option<Input>| {
        is_pointing.set(false);
        pointed.into_iter().for_each(read_again);
    });
    move || {
        let Reading { source, notes, input } = reading.get()?;
        let can_point = !matches!(source, Source::Link | Source::Json | Source::Dmn | Source::Sheet);
        // Other readings start from the whole sheet again.
        let unpointed = StoredValue::new(input.clone().with_hints(&json!({"layout": null})));
        let input = StoredValue::new(input);
        let is_changed = move || open.revision() != read_at.get();
        let pointing = move || {
            let caution = "A new reading replaces your edits since the import. Undo brings them back.";
            Pointing { input: input.get_value(), remark: is_changed().then(|| caution.into()), on_end }
        };
        let other_readings = match source {
            Source::Table(orientation) => vec![
                ("Swap options and criteria", json!({"orientation": orientation.swapped().name()})),
                ("Read as payoffs", json!({"kind": "payoffs"})),
                ("Read as rules", json!({"kind": "rules"})),
            ],
            Source::PayoffTable(orientation) => vec![
                ("Swap options and states", json!({"orientation": orientation.swapped().name()})),
                ("Read as a decision matrix", json!({"kind": "matrix"})),
            ],
            Source::RuleTable => {
                vec![("Read as a decision matrix", json!({"kind": "matrix", "unreadable_cells": "keep"}))]
            }
            _ => Vec::new(),
        };
        let offer = |(label, hints): (&'static str, Value)| {
            view! {
                <button
                    class="link"
                    disabled=is_changed
                    on:click=move |_| read_again(unpointed.get_value().with_hints(&hints))
                >
                    {label}
                </button>
            }
        };
        let note = |note: String| view! { <li class:caution=note.starts_with("Check")>{note.clone()}</li> };
        Some(view! {
            <section class="understood" aria-label="What was understood">
                <ul>{notes.into_iter().map(note).collect_view()}</ul>
                <IconButton icon=Icon::Close label="Dismiss" on_click=move |_| reading.set(None) />
                <div class="actions">
                    <button class="link" hidden=!can_point on:click=move |_| is_pointing.set(true)>
                        "Point at the table"
                    </button>
                    {other_readings.into_iter().map(offer).collect_view()}
                </div>
            </section>
            <Show when=move || is_pointing.get()>{untrack(|| pointing::view(pointing()))}</Show>
        })
    }
}
