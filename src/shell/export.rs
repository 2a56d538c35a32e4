//! Saving the decision as a report, a table or a Weighpoint file.

use leptos::prelude::*;
use leptos::task::spawn_local;
use weighpoint::unstable::document::table::Axis;
use weighpoint::unstable::document::{Document, Kind};
use weighpoint::unstable::export::{Edition, Format};
use weighpoint::unstable::import::file::from_base64;
use weighpoint::unstable::kinds::matrix::edit::TABLE;
use weighpoint::unstable::kinds::rules::edit::decisions;
use weighpoint::unstable::kinds::rules::model::Form;

use super::file_banner::save_as_app_file;
use super::linked_file::LinkOffer;
use super::share::save_as_file;
use super::{Notices, Open};
use crate::widgets::{Icon, IconButton, Select};
use crate::worker::{Worker, message};
use crate::{browser, clock, host};

const FORMATS: [(Format, &str, &str); 6] = [
    (Format::Html, "Report", "To send, or to print as a PDF"),
    (Format::Markdown, "Report in Markdown", "For a wiki or a repository"),
    (Format::Adr, "Decision record", "A proposal, as a MADR file"),
    (Format::Xlsx, "Excel workbook", "The model; a matrix has live formulas"),
    (Format::Csv, "CSV", "The model as a table"),
    (Format::Json, "Weighpoint file", "Everything, to open here again"),
];

const OF_RULES: [(Format, &str, &str); 2] = [
    (Format::Dmn, "DMN 1.5", "With a diagram, for other rule engines"),
    (Format::OlderDmn, "DMN 1.3", "The same, for Camunda's editor"),
];

/// `document` is its JSON.
pub(super) async fn save(notices: Notices, document: String, stem: String, format: Format, edition: Edition) {
    let name = format!("{}.{}", edition.file_stem(stem), format.ending());
    let written = Worker::Tools.ask(message::Export { document, format, edition }).await;
    match written.and_then(|(encoded, notes)| Ok((from_base64(&encoded)?, notes))) {
        Ok((bytes, notes)) => {
            browser::download(&name, format.media_type(), bytes);
            if !notes.is_empty() {
                notices.say(notes.join(" "));
            }
        }
        Err(error) => notices.say(format!("Nothing was exported. {error}")),
    }
}

#[component]
fn Debrief(open: Open, is_busy: RwSignal<bool>, on_choose: Callback<(Format, String)>) -> impl IntoView {
    let options = open.watch(|document| TABLE.names(document, Axis::Rows));
    let choices = Signal::derive(move || options.get().into_iter().map(|name| (name.clone(), name)).collect());
    let picked = RwSignal::new(String::new());
    let value = Signal::derive(move || {
        options
            .with(|all| all.iter().find(|name| **name == *picked.read()).or(all.first()).cloned().unwrap_or_default())
    });
    let button = move |(format, name): (Format, &'static str)| {
        view! { <button disabled=is_busy on:click=move |_| on_choose.run((format, value.get()))>{name}</button> }
    };
    view! {
        <details class="debrief">
            <summary>"Debrief a bidder"</summary>
            <div>
                <small>"Their scores and reasons, and the winner's scores. No other bid, no evaluator and no link."</small>
                <Select label="Bidder" choices value on_change=Callback::new(move |name| picked.set(name)) />
                <div class="actions">{[(Format::Html, "Debrief"), (Format::Markdown, "Debrief in Markdown")].map(button)}</div>
            </div>
        </details>
    }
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
    let has_no_link = RwSignal::new(false);
    let edition = move |debrief| {
        let address = (!has_no_link.get_untracked()).then(browser::page_address);
        Edition { address, now: Some(clock::now()), debrief }
    };
    let choose = move |format: Format, debrief: Option<String>| {
        if format == Format::Json {
            save_as_file(open);
            return close();
        }
        is_busy.set(true);
        let edition = edition(debrief);
        let (text, stem) = (open.json().to_string(), open.peek(Document::file_stem));
        spawn_local(async move {
            save(open.notices, text, stem, format, edition).await;
            is_busy.try_set(false);
            close();
        });
    };
    let preview = move |_| {
        is_busy.set(true);
        let (document, edition) = (open.json().to_string(), edition(None));
        let name = format!("{}.{}", open.peek(Document::file_stem), Format::Html.ending());
        spawn_local(async move {
            let written = Worker::Tools.ask(message::Export { document, format: Format::Html, edition }).await;
            is_busy.try_set(false);
            close();
            match written.and_then(|(encoded, _)| from_base64(&encoded)) {
                Ok(bytes) => host::show_report(&String::from_utf8_lossy(&bytes), &name),
                Err(error) => open.notices.say(format!("There is no report to show. {error}")),
            }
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
                <button disabled=is_busy on:click=move |_| choose(format, None)>{name}</button>
                {(format == Format::Html).then(|| view! { <button disabled=is_busy on:click=preview>"Preview"</button> })}
                <small>{about}</small>
            </p>
        }
    };
    let formats = open.watch(|document| {
        let is_rules = document.kind() == Kind::Rules;
        let is_a_model = is_rules && decisions::form(document) != Form::Table;
        let usual =
            FORMATS.into_iter().filter(|(format, ..)| !is_a_model || ![Format::Xlsx, Format::Csv].contains(format));
        usual.chain(OF_RULES.into_iter().filter(|_| is_rules)).collect::<Vec<_>>()
    });
    view! {
        <div class="export" on:keydown=browser::on_escape(close)>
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
                    {move || formats.get().into_iter().map(choice).collect_view()}
                    <p class="format">
                        <button disabled=is_busy on:click=choose_app_file>"Editable page"</button>
                        <small>"With this editor, in one offline HTML file"</small>
                    </p>
                    <LinkOffer />
                    <label class="tick-box">
                        <input type="checkbox" bind:checked=has_no_link />
                        "Leave the link to the whole decision out of reports"
                    </label>
                    <Show when=move || open.with(Document::kind) == Kind::Matrix>
                        <Debrief open is_busy on_choose=Callback::new(move |(format, name)| choose(format, Some(name))) />
                    </Show>
                </section>
            </Show>
        </div>
    }
}
