//! The document as an agent would send it, open to editing.

use gloo::timers::callback::Timeout;
use leptos::prelude::*;
use weighpoint::unstable::document::Document;

use super::open::{Open, replace};
use crate::widgets::LongText;

/// A longer text is drawn in part, and read when typing pauses.
const MOST_BYTES_IF_SHORT: usize = 60_000;
const PAUSE_MILLISECONDS: u32 = 400;

#[component]
pub fn JsonView(open: Open) -> impl IntoView {
    let text = RwSignal::new(String::new());
    let (is_long, fault) = (RwSignal::new(false), RwSignal::new(None::<String>));
    // There while something typed is still to be read.
    let timer = StoredValue::new_local(None::<Timeout>);
    // Writing the user's own change back would move the caret.
    let own_revision = StoredValue::new(None);
    Effect::new(move || {
        if own_revision.get_value() != Some(open.revision()) {
            let written = open.peek(Document::to_indented_json);
            is_long.set(written.len() > MOST_BYTES_IF_SHORT);
            text.set(written);
            timer.set_value(None);
            fault.set(None);
        }
    });
    Effect::new(move || open.has_a_draft.set(fault.with(Option::is_some)));
    on_cleanup(move || {
        open.has_a_draft.try_set(false);
        if fault.try_with_untracked(Option::is_some) == Some(true) {
            open.notices.say("The JSON had an error, so the last changes to it were not applied.");
        }
    });
    let read = move || {
        timer.set_value(None);
        let parsed = text.with_untracked(|text| Document::parse(text)).map(|mut typed| {
            typed.tidy();
            open.edit_field("json", |document| replace(document, typed));
            own_revision.set_value(Some(untrack(|| open.revision())));
        });
        fault.set(parsed.err().map(|error| format!("{error} Until then, the decision stays as it was.")));
    };
    let read_at_once = move |event| {
        *text.write_untracked() = event_target_value(&event);
        read();
    };
    let read_soon = Callback::new(move |()| {
        open.has_a_draft.set(true);
        timer.set_value(Some(Timeout::new(PAUSE_MILLISECONDS, read)));
    });
    let read_on_leaving = move |_| {
        if timer.try_with_value(Option::is_some) == Some(true) {
            read();
        }
    };
    let short = move || {
        let whole = move || if is_long.get() { String::new() } else { text.get() };
        view! {
            <textarea
                class="json own-undo"
                aria-label="Document as JSON"
                spellcheck="false"
                wrap="off"
                prop:value=whole
                on:input=read_at_once
            />
        }
    };
    view! {
        <Show when=move || is_long.get() fallback=short>
            <LongText label="Document as JSON" text on_input=read_soon on:focusout=read_on_leaving />
            <p class="quiet hint">
                "Only the lines near the view are drawn. To search it all, copy it into an editor."
            </p>
        </Show>
        {move || fault.get().map(|fault| view! { <p class="callout invalid pinned" role="alert">{fault}</p> })}
    }
}
