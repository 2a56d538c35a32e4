//! The document as an agent would send it, open to editing.

use leptos::prelude::*;
use weighpoint::unstable::document::Document;

use super::Open;

#[component]
pub fn JsonView(open: Open) -> impl IntoView {
    let text = RwSignal::new(String::new());
    let fault = RwSignal::new(None::<String>);
    // Writing the user's own change back would move the caret.
    let own_revision = StoredValue::new(None);
    Effect::new(move || {
        if own_revision.get_value() != Some(open.revision()) {
            text.set(open.peek(Document::to_indented_json));
            fault.set(None);
        }
    });
    Effect::new(move || open.has_a_draft.set_value(fault.with(Option::is_some)));
    on_cleanup(move || {
        open.has_a_draft.try_set_value(false);
        if fault.try_with_untracked(Option::is_some) == Some(true) {
            open.notices.say("The JSON had an error, so the last changes to it were not applied.");
        }
    });
    let on_input = move |event| {
        let parsed = Document::parse(&event_target_value(&event)).map(|mut typed| {
            typed.tidy();
            open.edit_field("json", |document| *document = typed);
            own_revision.set_value(Some(untrack(|| open.revision())));
        });
        fault.set(parsed.err().map(|error| format!("{error} Until then, the decision stays as it was.")));
    };
    view! {
        <textarea class="json own-undo" aria-label="Document as JSON" spellcheck="false" wrap="off" prop:value=text on:input=on_input />
        {move || fault.get().map(|fault| view! { <p class="callout invalid" role="alert">{fault}</p> })}
    }
}
