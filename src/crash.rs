//! A panic ends the page's program, so the open document is handed to `public/crash.js` first.

use std::cell::Cell;

use leptos::prelude::*;
use weighpoint::unstable::document::Document;

use crate::host;

thread_local! {
    static OPEN: Cell<Option<RwSignal<Document>>> = const { Cell::new(None) };
}

pub fn guard(document: RwSignal<Document>) {
    OPEN.set(Some(document));
}

pub fn catch_panics() {
    std::panic::set_hook(Box::new(|panic| {
        web_sys::console::error_1(&panic.to_string().into());
        // In the middle of a change there is no document to be had, but the one before it was saved.
        host::show_crash(OPEN.get().and_then(|document| document.try_with_untracked(Document::to_indented_json)));
    }));
}

pub fn rescued() -> Option<Document> {
    Document::parse(&host::take_rescued()?).ok()
}
