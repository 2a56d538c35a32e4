//! The journal's screen: past decisions to search, and what they show as a whole.

mod book;
mod card;
mod form;
mod in_browser;
mod prediction;
mod record;
mod unsent;

use leptos::prelude::*;
use weighpoint::unstable::base::words::counted;
use weighpoint::unstable::document::Document;
use weighpoint::unstable::journal::{Query, STATUSES, charts, in_words};

pub use book::Book;
pub use form::on_submit;
pub use prediction::Due;
pub use record::{Model, RecordForm};
pub use unsent::Unsent;

use crate::widgets::{ChartFrame, NumbersTable, Select, measured_width};
use form::Form;

const PAGE: usize = 20;
const MOST_TECHNOLOGIES: usize = 200;
/// Offered beside the statuses.
const AWAITING: &str = "awaiting";

#[component]
pub fn JournalView(book: Book, on_open: Callback<Document>) -> impl IntoView {
    document().set_title("Journal · Weighpoint");
    let is_recording = RwSignal::new(Unsent::is_waiting(Unsent::RECORD));
    let is_empty = Memo::new(move |_| book.journal.read().bytes().is_empty());
    let on_file = move |event| crate::browser::picked_file(&event).into_iter().for_each(|file| book.import(file));
    let warnings = move || {
        let warnings =
            book.fault.get().map(|fault| fault.to_string()).into_iter().chain(book.journal.read().warnings());
        warnings.map(|warning| view! { <p class="callout" role="alert">{warning}</p> }).collect_view()
    };
    let close = Callback::new(move |()| is_recording.set(false));
    let intro = || {
        view! {
            <p class="empty">
                "Nothing is recorded yet. Choose Record this decision on any result, say what you expect to happen, \
                 and come back to see whether it did."
            </p>
        }
    };
    view! {
        <main class="journal">
            <header>
                <h1>"Journal"</h1>
                <div class="actions">
                    <button class="primary" on:click=move |_| is_recording.set(true)>"Record a decision"</button>
                    <label class="button">
                        "Import" <input type="file" class="visually-hidden" on:change=on_file />
                    </label>
                    <button disabled=is_empty on:click=move |_| book.export()>"Export"</button>
                </div>
            </header>
            {warnings}
            <in_browser::JournalInBrowser book />
            <Show when=move || is_recording.get()><RecordForm book model=None on_close=close /></Show>
            <Show when=move || !is_empty.get() fallback=intro>
                <div class="columns"><Decisions book on_open /><Insights book /></div>
            </Show>
        </main>
    }
    .into_any()
}

#[component]
fn Decisions(book: Book, on_open: Callback<Document>) -> impl IntoView {
    let (filters, shown) = (Form::new("", []), RwSignal::new(PAGE));
    let found = Memo::new(move |_| {
        let [search, technology, domain, status] =
            ["/search", "/technology", "/domain", "/status"].map(|path| filters.text(path).trim().to_owned());
        let is_awaiting = status == AWAITING;
        let query = Query {
            search,
            technology,
            domain,
            status: if is_awaiting { String::new() } else { status },
            ..Query::default()
        };
        book.journal.with(|journal| {
            journal.find(&query).filter(|place| !is_awaiting || journal.awaits_an_outcome(*place)).collect::<Vec<_>>()
        })
    });
    let any = || (String::new(), "Any".to_owned());
    let technologies = Signal::derive(move || {
        book.journal.with(|journal| {
            [any()]
                .into_iter()
                .chain(
                    journal.technologies().into_iter().take(MOST_TECHNOLOGIES).map(|name| (name.into(), name.into())),
                )
                .collect()
        })
    });
    let technology = (
        Signal::derive(move || filters.text("/technology")),
        Callback::new(move |name| filters.set("/technology", name)),
    );
    let statuses = [any(), (AWAITING.into(), "Awaiting an outcome".into())]
        .into_iter()
        .chain(STATUSES.map(|status| (status.into(), in_words(status))));
    let first = move || found.with(|found| found[..found.len().min(shown.get())].to_vec());
    let has_all = move || found.read().len() <= shown.get();
    view! {
        <section aria-label="Decisions">
            <div class="fields filters" role="search">
                {filters.field("Search", "/search", "")}
                <Select label="Technology" choices=technologies value=technology.0 on_change=technology.1 />
                {filters.field("In the domain", "/domain", "")}
                {filters.select("Showing", "/status", statuses.collect())}
            </div>
            <p class="quiet" role="status">{move || counted(found.read().len(), "decision", "decisions")}</p>
            <For each=first key=|place| *place children=move |place| card::card(book, place, on_open) />
            <button hidden=has_all on:click=move |_| *shown.write() += PAGE>"Show more"</button>
        </section>
    }
    .into_any()
}

#[component]
fn Insights(book: Book) -> impl IntoView {
    let report = Memo::new(move |_| book.journal.read().report().unwrap_or_default());
    let frame = NodeRef::<leptos::html::Div>::new();
    let width = measured_width(move || frame.get().map(Into::into));
    let chart =
        Memo::new(move |_| charts::calibration(&report.read(), Some(width.get()).filter(|width| *width > 0)?).ok());
    let is_unscored = move || report.read().scored() == 0;
    let technologies = move || {
        let mut table = charts::technologies(&report.read());
        table.rows.truncate(MOST_TECHNOLOGIES);
        if table.rows.is_empty() {
            return view! {
                <p class="quiet">"Each technology's record appears here once its decisions have outcomes."</p>
            }
            .into_any();
        }
        view! { <NumbersTable table /> }.into_any()
    };
    view! {
        <aside aria-label="What the journal shows">
            <Due book />
            <section aria-label="Calibration">
                <Show when=is_unscored fallback=move || view! { <div node_ref=frame><ChartFrame chart width /></div> }>
                    <h2>"Calibration"</h2>
                    <p class="quiet">
                        "Give predictions a confidence and an outcome to see how well your confidence holds."
                    </p>
                </Show>
            </section>
            <section aria-label="Technologies"><h2>"Technologies"</h2>{technologies}</section>
        </aside>
    }
    .into_any()
}
