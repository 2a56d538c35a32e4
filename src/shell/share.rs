//! Sending a decision to someone else, as a link or a file.

use leptos::prelude::*;
use leptos::task::spawn_local;
use weighpoint::unstable::document::link;
use weighpoint::unstable::kinds::matrix::edit::members;

use super::Open;
use super::file_banner::save_as_app_file;
use crate::widgets::{Icon, IconButton};
use crate::{app_file, browser};

pub fn save_as_file(open: Open) {
    open.peek(|document| browser::download(&document.file_name(), "application/json", document.to_indented_json()));
}

#[component]
pub fn Share(open: Open) -> impl IntoView {
    // The link, and whether it reached the clipboard.
    let shared = RwSignal::new(None::<(String, bool)>);
    // A link is a snapshot, so it must not stay on show once the document has moved on.
    Effect::watch(move || open.revision(), move |_, _, _| shared.set(None), false);
    browser::on_press_outside(".share", move || shared.set(None));
    let share = move |_| match open.peek(|document| link::encode(&browser::page_address(), document)) {
        Ok(url) => spawn_local(async move {
            let is_copied = browser::copy(&url).await;
            shared.try_set(Some((url, is_copied)));
        }),
        Err(error) => open.notices.say(error.to_string()),
    };
    // Whoever gets an app file's decision is unlikely to have anything else to open it with.
    let save = move |_| if app_file::is_open() { spawn_local(save_as_app_file(open)) } else { save_as_file(open) };
    let close_on_escape = browser::on_escape(move || shared.set(None));
    let panel = move |(url, is_copied): (String, bool)| {
        let local = "This address is on your own computer, so the link only opens where Weighpoint is running. \
            For anyone else, send the file.";
        let long = "The link is long, and some mail and chat programs may cut it. The file is safer.";
        let scores = "It holds every member's scores. To ask somebody for theirs, make them a view in the Group tab.";
        let has_members = open.peek(|document| !members::all(document).is_empty());
        let warnings = [(has_members, scores), (link::is_local(&url), local), (link::is_long(&url), long)];
        let warning = |(applies, text): (bool, &'static str)| applies.then(|| view! { <p class="callout">{text}</p> });
        view! {
            <section class="share-panel" aria-label="Share">
                <header>
                    <h2 role="status">{if is_copied { "Link copied" } else { "Copy this link" }}</h2>
                    <IconButton icon=Icon::Close label="Close" on_click=move |_| shared.set(None) />
                </header>
                <input aria-label="Link" readonly prop:value=url on:focus=browser::select_all />
                <p>
                    "The link holds a snapshot of this decision. Anyone who has it can read it, and later changes are \
                     not in it."
                </p>
                {warnings.map(warning)}
                <button on:click=save>"Save the file"</button>
            </section>
        }
    };
    view! {
        <div class="share" on:keydown=close_on_escape>
            <button class="primary" on:click=share>"Share"</button>
            {move || shared.get().map(panel)}
        </div>
    }
}
