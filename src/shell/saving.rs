//! When the open document is saved.

use gloo::timers::callback::Timeout;
use leptos::ev;
use leptos::prelude::*;
use weighpoint::unstable::kinds::matrix::edit::members;
use weighpoint::unstable::view;

use super::navigation::{fragment, replace_fragment, saved_fragment};
use super::{Open, Outcome, following};
use crate::host;
use crate::storage::{Autosave, SaveState};

/// Saves every change, and keeps the address pointing at what was saved. Returns a way to save now.
pub fn keep_saved(open: Open, outcome: Outcome, autosave: Autosave, library_changes: RwSignal<u32>) -> Callback<()> {
    let followed = following::follow_file(open, autosave, library_changes);
    let (is_owed, lacks_verdict) = (StoredValue::new(false), StoredValue::new(false));
    let save_now = move || {
        is_owed.set_value(false);
        lacks_verdict.set_value(outcome.progress.get_untracked().is_some());
        open.peek(|document| {
            let summary =
                members::owner(document).map_or_else(|| outcome.in_a_line(), |name| format!("The view of {name}."));
            autosave.save(document, open.json(), summary)
        });
    };
    let owe = move || {
        is_owed.set_value(true);
        autosave.announce();
    };
    // Writing a large document gets a turn of its own.
    let timer = StoredValue::new_local(None);
    let save = move || {
        owe();
        if open.peek(view::is_small) { save_now() } else { timer.set_value(Some(Timeout::new(0, save_now))) }
    };
    // A change is saved when typing pauses, and again with its verdict if that comes later.
    let on_change = move |&(revision, is_typing): &(u64, bool), _: Option<&_>, _| match is_typing {
        _ if followed.get_value().revision == Some(revision) => {}
        true => owe(),
        false => save(),
    };
    Effect::watch(move || (open.revision(), open.typing.holds_up()), on_change, false);
    let on_catching_up = move |&is_behind: &bool, _: Option<&_>, _| {
        if !is_behind && lacks_verdict.get_value() && !is_owed.get_value() {
            save();
        }
    };
    Effect::watch(move || outcome.is_behind.get(), on_catching_up, false);
    on_cleanup(move || is_owed.get_value().then(save_now).unwrap_or_default());
    let own_fragment = StoredValue::new(fragment());
    let on_new_id = move |id: &Option<String>, earlier: Option<&Option<String>>, _| {
        // Any other address is where the person is going, and changing it would keep them here.
        if let Some(id) = id.as_ref().filter(|_| *own_fragment.read_value() == fragment()) {
            own_fragment.set_value(saved_fragment(id));
            replace_fragment(&saved_fragment(id));
        }
        if earlier.is_some_and(Option::is_some) && *id != followed.get_value().id {
            let other = if host::is_served() { "Another program or tab" } else { "Another tab" };
            open.notices.say(format!(
                "{other} changed this decision, so your version here is now a separate copy. Both are under Recent \
                 decisions."
            ));
        }
    };
    Effect::watch(move || autosave.id.get(), on_new_id, false);
    let guard = window_event_listener(ev::beforeunload, move |event| {
        if matches!(autosave.state.get_untracked(), SaveState::Saving | SaveState::Failed(_)) {
            event.prevent_default();
        }
    });
    on_cleanup(move || guard.remove());
    Callback::new(move |()| save())
}
