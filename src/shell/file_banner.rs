//! In an app file, which cannot change itself: says where the changes are, and saves a file that has them.

use std::sync::Arc;

use leptos::ev;
use leptos::prelude::*;
use leptos::task::spawn_local;
use weighpoint::unstable::document::Document;

use super::Open;
use crate::app_file;
use crate::storage::{Autosave, SaveState};

thread_local! {
    /// The name and the document of the app file that was last saved.
    static DOWNLOADED: ArcRwSignal<Option<(String, Arc<str>)>> = ArcRwSignal::default();
}

/// Where the open document is to be found, other than in the browser.
#[derive(Clone, PartialEq)]
enum Place {
    ThisFile,
    Downloaded(String),
    Nowhere,
}

pub async fn save_as_app_file(open: Open) {
    let (document, json, notices) = (open.peek(Document::clone), open.json(), open.notices);
    match app_file::download(&document).await {
        Ok(name) => DOWNLOADED.with(|downloaded| downloaded.set(Some((name, json)))),
        Err(error) => notices.say(format!("Nothing was exported. {error}")),
    }
}

#[component]
pub fn FileBanner(open: Open, autosave: Autosave) -> impl IntoView {
    let mut original = app_file::original()?.ok()?;
    original.tidy();
    let (original_json, original) = (original.to_json(), StoredValue::new(original));
    let place = Memo::new(move |_| {
        open.revision();
        // A large document takes too long to write for every key.
        let json = (!open.typing.holds_up()).then(|| open.json());
        match DOWNLOADED.with(|downloaded| downloaded.get()) {
            _ if json.as_deref() == Some(&original_json) => Place::ThisFile,
            Some((name, saved)) if json.as_ref() == Some(&saved) => Place::Downloaded(name),
            _ => Place::Nowhere,
        }
    });
    let is_the_files = move || autosave.id.read().as_deref().is_some_and(app_file::is_its_slot);
    let words = move || match place.get() {
        Place::ThisFile => ("This file works offline.".into(), "To pass on changes, save a new one."),
        Place::Downloaded(name) => (format!("Downloaded as {name}."), "Keep or send that file; this one is unchanged."),
        Place::Nowhere => (
            if is_the_files() { "Your changes are not in this file." } else { "This decision is not in this file." }
                .into(),
            match autosave.state.get() {
                SaveState::Failed(_) => "Save a new one before you close the tab.",
                _ => "Only this browser has a copy.",
            },
        ),
    };

    let is_busy = RwSignal::new(false);
    let save = move || {
        if is_busy.try_update(|busy| std::mem::replace(busy, true)) == Some(false) {
            spawn_local(async move {
                save_as_app_file(open).await;
                is_busy.try_set(false);
            });
        }
    };
    // The browser's own Save would write the file without the changes.
    let keys = window_event_listener(ev::keydown, move |event| {
        if (event.ctrl_key() || event.meta_key()) && !event.alt_key() && event.key().eq_ignore_ascii_case("s") {
            event.prevent_default();
            save();
        }
    });
    on_cleanup(move || keys.remove());
    let revert = move |_| {
        open.edit(|document| *document = original.get_value());
        open.notices.say("This is the decision as the file holds it. Undo brings your changes back.");
    };

    let is_unchanged = move || place.get() == Place::ThisFile;
    Some(view! {
        // A preview has a banner of its own.
        <Show when=move || autosave.state.get() != SaveState::Unsaved>
            <section class="banner of-file" class:behind=move || place.get() == Place::Nowhere aria-label="This file">
                <p role="status"><strong>{move || words().0}</strong> " " {move || words().1}</p>
                <button hidden=move || is_unchanged() || !is_the_files() on:click=revert>"Revert to the file"</button>
                <button hidden=is_unchanged on:click=move |_| save()>"Save a new file"</button>
            </section>
        </Show>
    })
}
