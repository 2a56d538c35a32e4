//! Saving the decision as a report, a table or a Weighpoint file.

use leptos::prelude::*;
use leptos::task::spawn_local;
use weighpoint::unstable::base::error::Result;
use weighpoint::unstable::document::Document;
use weighpoint::unstable::export::Format;
use weighpoint::unstable::import::file::from_base64;

use super::Open;
use super::file_banner::save_as_app_file;
use super::share::save_as_file;
use crate::browser;
use crate::widgets::{Icon, IconButton};
use crate::worker::{Worker, message};

const FORMATS: [(Format, &str, &str); 6] = [
    (Format::Html, "Report", "To send, or to print as a PDF"),
    (Format::Markdown, "Report in Markdown", "For a wiki or a repository"),
    (Format::Adr, "Decision record", "A proposal, as a MADR file"),
    (Format::Xlsx, "Excel workbook", "The model; a matrix has live formulas"),
    (Format::Csv, "CSV", "The model as a table"),
    (Format::Json, "Weighpoint file", "Everything, to open here again"),
];

/// Returns the notes.
async fn save(open: Open, format: Format) -> Result<Vec<String>> {
    let (text, stem) = (open.json().to_string(), open.peek(Document::file_stem));
    let request = message::Export { document: text, format, address: browser::page_address() };
    let (encoded, notes) = Worker::Tools.ask(request).await?;
    browser::download(&format!("{stem}.{}", format.ending()), format.media_type(), from_base64(&encoded)?);
    Ok(notes)
}

#[component]
pub fn Export(open: Open) -> impl IntoView {
    let (is_shown, is_busy) = (RwSignal::new(false), RwSignal::new(false));
    let close = move || {
        if is_shown.try_update(std::mem::take) == Some(true) {
            browser::focus(".export > button");
        }
    };
    browser::on_press_outside(".export", move || is_shown.set(false));
    let choose = move |format: Format| {
        if format == Format::Json {
            save_as_file(open);
            return close();
        }
        is_busy.set(true);
        spawn_local(async move {
            match save(open, format).await {
                Ok(notes) if notes.is_empty() => {}
                Ok(notes) => open.notices.say(notes.join(" ")),
                Err(error) => open.notices.say(format!("Nothing was exported. {error}")),
            }
            is_busy.try_set(false);
            close();
        });
    };
    let choose_app_file = move |_| {
        is_busy.set(true);
        spawn_local(async move {
            save_as_app_file(open).await;
            is_busy.try_set(false);
            close();
        });
    };
    let choice = move |(format, name, about): (Format, &'static str, &'static str)| {
        view! {
            <p class="format">
                <button disabled=is_busy on:click=move |_| choose(format)>{name}</button><small>{about}</small>
            </p>
        }
    };
    let on_key = move |event: web_sys::KeyboardEvent| (event.key() == "Escape").then(close).unwrap_or_default();
    view! {
        <div class="export" on:keydown=on_key>
            <button
                aria-label="Export"
                aria-expanded=move || is_shown.get().to_string()
                on:click=move |_| is_shown.update(|shown| *shown = !*shown)
            >
                {Icon::Download.view()}<span>"Export"</span>
            </button>
            <Show when=move || is_shown.get()>
                <section class="share-panel" aria-label="Formats">
                    <header>
                        <h2 role="status">{move || if is_busy.get() { "Writing…" } else { "Export" }}</h2>
                        <IconButton icon=Icon::Close label="Close" on_click=move |_| close() />
                    </header>
                    {FORMATS.map(choice)}
                    <p class="format">
                        <button disabled=is_busy on:click=choose_app_file>"Editable page"</button>
                        <small>"With this editor, in one offline HTML file"</small>
                    </p>
                </section>
            </Show>
        </div>
    }
}
