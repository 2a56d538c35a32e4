//! When the open document is saved.

use gloo::timers::callback::Timeout;
use leptos::ev;
use leptos::prelude::*;
use weighpoint::unstable::kinds::matrix::edit::members;
use weighpoint::unstable::view;

use super::navigation::{fragment, replace_fragment, saved_fragment};
use super::{Open, Outcome, following};
use crate::storage::{Autosave, SaveState};
use crate::{browser, host};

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
    let on_new_id = move |id: &Option<String>, earlier: Option<&Option<String>>, _| {
        // Any other address is where the person is going, and changing it would keep them here.
        if let Some(id) = id.as_ref().filter(|_| open.is_at(&fragment())) {
            replace_fragment(&saved_fragment(id));
            open.fragment.set(saved_fragment(id));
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
        let is_unsaved = matches!(autosave.state.get_untracked(), SaveState::Saving | SaveState::Failed(_));
        if is_unsaved || untrack(|| open.lacks_typing()) {
            event.prevent_default();
            browser::settle_field();
        }
    });
    // A phone gives no other warning before it closes a tab.
    let on_hiding = window_event_listener(ev::visibilitychange, move |_| {
        if document().hidden() && open.typing.is_unsettled.get_untracked() {
            browser::settle_field();
        }
    });
    on_cleanup(move || [guard, on_hiding].into_iter().for_each(WindowListenerHandle::remove));
    Callback::new(move |()| save())
}
