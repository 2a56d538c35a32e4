//! Taking back the views, as pasted links or as files.

use leptos::prelude::*;
use leptos::task::spawn_local;
use web_sys::{Event, HtmlInputElement, HtmlTextAreaElement};
use weighpoint::unstable::base::error::{Error, Result};
use weighpoint::unstable::document::{Document, link};

use crate::shell::views::add_views;
use crate::shell::{Open, document_in};

/// Links may come with the words of a mail around them.
fn views_in(text: &str) -> Vec<Result<Document>> {
    let links = text.split(|c: char| c.is_whitespace() || "<>()\",".contains(c)).filter(|word| link::is_link(word));
    let views: Vec<_> = links.map(|address| link::decode(address.trim_end_matches('.'))).collect();
    let none = || Error::invalid("There is no Weighpoint link in that.", "Paste the links that the members sent back.");
    if views.is_empty() { vec![Err(none())] } else { views }
}

#[component]
pub(super) fn Collection(open: Open) -> impl IntoView {
    let on_input = move |event: Event| {
        let field = event_target::<HtmlTextAreaElement>(&event);
        add_views(open, views_in(&field.value()));
        field.set_value("");
    };
    // The person may have left the decision by the time that the files are read.
    let is_open = StoredValue::new(());
    let on_files = move |event: Event| {
        let input = event_target::<HtmlInputElement>(&event);
        let Some(list) = input.files() else { return };
        let files: Vec<_> = (0..list.length()).filter_map(|index| list.get(index)).collect();
        input.set_value("");
        spawn_local(async move {
            let mut views = Vec::new();
            for file in files {
                let name = file.name();
                let named = |error: Error| Error { message: format!("{name}: {}", error.message), ..error };
                views.push(document_in(file, open.notices).await.map_err(named));
            }
            if !is_open.is_disposed() {
                add_views(open, views);
            }
        });
    };
    view! {
        <h2><label for="views">"Collect the views"</label></h2>
        <textarea id="views" rows="2" placeholder="Paste the links here, one or several at a time" on:input=on_input />
        <div class="actions">
            <label class="button">
                "Open their sheets or files" <input type="file" multiple class="visually-hidden" on:change=on_files />
            </label>
        </div>
    }
}
