//! The screen of an open decision, with the guide or the full editor on it.

use leptos::ev;
use leptos::prelude::*;
use weighpoint::unstable::document::{Document, Kind};
use weighpoint::unstable::kinds::matrix::edit::members;

use super::banners::{AgentBanner, SaveBanner};
use super::file_banner::FileBanner;
use super::header::{Header, UNTITLED};
use super::input::{Input, Replaced};
use super::linked_file::{LinkBanner, LinkedFile};
use super::navigation::{Navigation, Opening, Origin};
use super::saving::keep_saved;
use super::views::{Received, add_views};
use super::workbench::Workbench;
use super::{Open, Outcome, ScaleFixing};
use crate::browser;
use crate::guide::{Guided, Guiding};
use crate::journal::Unsent;
use crate::storage::{Autosave, SaveState};

#[component]
pub fn Workspace(navigation: Navigation, opening: Opening) -> impl IntoView {
    let on_table = Callback::new(move |table: Input| {
        let replaced = navigation.agents.open.get_value().map(|(open, autosave)| Replaced {
            title: open.peek(|document| document.title().into()),
            notes: open.peek(|document| document.notes().into()),
            slot: autosave.slot(),
        });
        Input { replaced: replaced.map(Box::new), ..table }.open(navigation);
    });
    let on_change = Callback::new(move |()| navigation.agents.note_change());
    let open = Open::new(opening.document, navigation.notices, on_table, on_change);
    let is_saved_at_once =
        matches!(opening.origin, Origin::Imported(_) | Origin::Unsaved | Origin::Agent(_) | Origin::Gaining(..));
    if matches!(opening.origin, Origin::Blank) {
        browser::focus_soon("input.title".into());
    }
    let outcome = Outcome::follow(open);
    let scale_fixing = ScaleFixing::provide(open);
    let (slot, preview, reading) = match opening.origin {
        Origin::Library(slot) => (Some(slot), None, None),
        Origin::Gaining(slot, view) => {
            add_views(open, vec![Ok(*view)]);
            (Some(slot), None, None)
        }
        Origin::Link if open.peek(|document| members::owner(document).is_some()) => {
            (None, Some("This view came as a link."), None)
        }
        Origin::Link => {
            if open.peek(Document::kind) == Kind::Matrix {
                provide_context(Received(StoredValue::new(open.peek(Document::clone))));
            }
            (None, Some("This is a preview of a shared decision."), None)
        }
        Origin::Example => (None, Some("This is a worked example."), None),
        Origin::Journal => (None, Some("This is the model as it was when the decision was recorded."), None),
        Origin::Agent(client) => {
            open.changed_by.set(Some(client));
            (None, None, None)
        }
        Origin::Blank | Origin::Unsaved => (None, None, None),
        Origin::Imported(reading) => {
            (reading.input.replaced.as_ref().and_then(|own| own.slot.clone()), None, Some(reading))
        }
    };
    let autosave = Autosave::new(slot);
    navigation.agents.open.set_value(Some((open, autosave)));
    let on_save = keep_saved(open, outcome, autosave, navigation.library_changes);
    if is_saved_at_once {
        on_save.run(());
    }
    listen_for_undo_keys(open);
    let title = open.watch(|document| Some(document.title().to_owned()).filter(|title| !title.is_empty()));
    Effect::new(move || document().set_title(&format!("{} · Weighpoint", title.read().as_deref().unwrap_or(UNTITLED))));
    on_cleanup(move || {
        if matches!(autosave.state.get_untracked(), SaveState::Failed(_)) {
            navigation.stranded.set(Some(open.peek(Document::clone)));
        }
    });

    let (guiding, is_recording) = (Guiding::resume(open), RwSignal::new(Unsent::is_waiting(Unsent::RECORD)));
    let is_guided = Memo::new(move |_| guiding.is_shown.get());
    let reading = StoredValue::new(reading);
    LinkedFile::provide(open, autosave, on_save);
    let header = move || (!is_guided.get()).then(|| untrack(|| view! { <Header open autosave navigation /> }));
    let body = move || {
        let (is_guided, reading) = (is_guided.get(), reading.write_value().take());
        let on_record = Callback::new(move |()| is_recording.set(true));
        untrack(|| match is_guided {
            true => view! { <Guided guiding outcome autosave navigation on_record /> }.into_any(),
            false => view! { <Workbench open outcome navigation reading is_recording /> }.into_any(),
        })
    };
    view! {
        <div
            class="workspace"
            class:is-guided=is_guided
            on:focusout=move |_| open.end_step()
            on:change=move |_| open.end_step()
        >
            {header}
            <AgentBanner open />
            <SaveBanner open autosave preview on_save />
            <FileBanner open autosave />
            <LinkBanner />
            {body}
            {scale_fixing.dialog()}
        </div>
    }
}

fn listen_for_undo_keys(open: Open) {
    let listener = window_event_listener(ev::keydown, move |event| {
        if !(event.ctrl_key() || event.meta_key()) || event.alt_key() || browser::is_within(&event, ".own-undo, form") {
            return;
        }
        match (event.key().to_lowercase().as_str(), event.shift_key()) {
            ("z", false) => open.undo(),
            ("z", true) | ("y", false) => open.redo(),
            _ => return,
        }
        event.prevent_default();
    });
    on_cleanup(move || listener.remove());
}
