//! A member's view of a matrix, on its way to them and back.

use leptos::prelude::*;
use leptos::task::spawn_local;
use weighpoint::unstable::base::error::Result;
use weighpoint::unstable::base::notes::Notes;
use weighpoint::unstable::document::{Document, FILE_ENDING, link};
use weighpoint::unstable::export::{Edition, Format};
use weighpoint::unstable::kinds::matrix::edit::members;

use super::{Open, export};
use crate::browser;

pub const SENDING_BACK: [&str; 2] = ["Copy a link to send back", "Link to your view"];

/// A matrix as it was when it came as a link.
#[derive(Clone, Copy)]
pub struct Received(pub StoredValue<Document>);

/// One step that can be undone. A view that is refused does not hold up the others.
pub fn add_views(open: Open, views: Vec<Result<Document>>) {
    let (mut changed, mut notes, mut refusals) = (open.peek(Document::clone), Notes::default(), Vec::new());
    for view in views {
        let added = view.and_then(|view| members::add(&mut changed, view, &mut notes));
        refusals.extend(added.err().map(|error| format!("Not added. {error}")));
    }
    if open.peek(|document| *document != changed) {
        open.edit(|document| *document = changed);
    }
    open.notices.say([refusals, notes.to_vec()].concat().join(" "));
}

/// `labels` are those of the button that copies the link, and of the link.
#[component]
pub fn Sending(
    open: Open,
    view: Callback<(), Document>,
    #[prop(into)] is_ready: Signal<bool>,
    labels: [&'static str; 2],
    #[prop(optional)] children: Option<Children>,
) -> impl IntoView {
    let sent = RwSignal::new(None::<String>);
    // A link is a snapshot, so it must not stay on show once the view has moved on.
    Effect::watch(move || (open.revision(), is_ready.track()), move |_, _, _| sent.set(None), false);
    let copy = move |_| match link::encode(&browser::page_address(), &view.run(())) {
        Ok(url) => spawn_local(async move {
            let said = [
                (true, if browser::copy(&url).await { "Link copied." } else { "Copy the link." }),
                (link::is_local(&url), "It only opens where Weighpoint is running, or pasted into it."),
                (link::is_long(&url), "It is long, and some mail and chat programs may cut it. The file is safer."),
            ];
            open.notices.say(
                said.into_iter().filter(|(applies, _)| *applies).map(|(_, text)| text).collect::<Vec<_>>().join(" "),
            );
            sent.try_set(Some(url));
        }),
        Err(error) => open.notices.say(error.to_string()),
    };
    let save = move |format: Format| {
        let view = view.run(());
        let stem = members::view_stem(&view.file_stem(), members::owner(&view).unwrap_or_default());
        if format == Format::Json {
            let name = stem + FILE_ENDING;
            return browser::download(&name, format.media_type(), view.to_indented_json());
        }
        spawn_local(export::save(open.notices, view.to_json(), stem, format, Edition::default()));
    };
    let is_waiting = move || !is_ready.get();
    view! {
        <div class="actions sending">
            <button class:primary=labels == SENDING_BACK disabled=is_waiting on:click=copy>{labels[0]}</button>
            <button disabled=is_waiting on:click=move |_| save(Format::Xlsx)>"Save as a sheet"</button>
            <button disabled=is_waiting on:click=move |_| save(Format::Json)>"Save as a file"</button>
            {children.map(|children| children())}
        </div>
        {move || {
            sent.get().map(|url| view! {
                <label class="field sent">
                    <input aria-label=labels[1] readonly prop:value=url on:focus=browser::select_all />
                </label>
            })
        }}
    }
}
