//! One decision in the journal, with what can be added to it.

use leptos::prelude::*;
use leptos::task::spawn_local;
use serde_json::Value;
use weighpoint::unstable::base::error::Result;
use weighpoint::unstable::base::json::Object;
use weighpoint::unstable::document::Document;
use weighpoint::unstable::journal::record::Draft;
use weighpoint::unstable::journal::{STATUSES, day, in_words, markdown, records, text, texts};

use super::form::{Form, on_submit};
use super::{Book, prediction};
use crate::browser;
use crate::worker::{Worker, message};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Addition {
    Prediction,
    Update,
}

fn facts(decision: &Object) -> AnyView {
    let lessons: Vec<&str> = records(decision, "lessons").into_iter().map(|lesson| text(lesson, "lesson")).collect();
    let own = |key| text(decision, key).to_owned();
    let facts = [
        ("Chose", own("chosen_solution")),
        ("Why", own("rationale")),
        ("Rejected", texts(decision, "rejected_alternatives").join("; ")),
        ("Decided by", texts(decision, "deciders").join(", ")),
        ("Consequences", texts(decision, "consequences").join("\n")),
        ("Replaces", own("supersedes")),
        ("Replaced by", own("superseded_by")),
        ("Reference", own("adr_ref")),
        ("Lessons", lessons.join("\n")),
    ];
    let fact =
        |(name, text): (&'static str, String)| (!text.is_empty()).then(|| view! { <dt>{name}</dt><dd>{text}</dd> });
    let labels = [text(decision, "decision_id"), day(decision), text(decision, "domain")]
        .into_iter()
        .chain(texts(decision, "technologies"));
    let status = Some(text(decision, "status")).filter(|status| !["", STATUSES[0]].contains(status));
    view! {
        <h2>{own("problem")} " " {status.map(|status| view! { <span class="tag">{in_words(status)}</span> })}</h2>
        <p class="quiet">{labels.filter(|label| !label.is_empty()).collect::<Vec<_>>().join(" · ")}</p>
        <dl class="background">{facts.map(fact)}</dl>
    }
    .into_any()
}

/// The record shows the model's result, which may take long to work out.
async fn save_as_markdown(decision: Object) -> Result<()> {
    let name = markdown::file_stem(&decision) + ".md";
    let request =
        message::WriteRecord { decision: Value::from(decision).to_string(), address: browser::page_address() };
    browser::download(&name, "text/markdown", Worker::Tools.ask(request).await?);
    Ok(())
}

pub fn card(book: Book, place: usize, on_open: Callback<Document>) -> AnyView {
    let decision = Memo::new(move |_| {
        book.journal.with(|journal| {
            if place < journal.decision_count() { journal.decision_with_history(place) } else { Object::new() }
        })
    });
    let predictions = move || {
        records(&decision.read(), "predictions")
            .into_iter()
            .map(|prediction| text(prediction, "prediction_id").to_owned())
            .collect::<Vec<_>>()
    };
    let adding = RwSignal::new(None);
    let close = Callback::new(move |()| adding.set(None));
    let reopen = move |_| match markdown::document(&decision.get_untracked()) {
        Some(Ok(document)) => on_open.run(document),
        fault => fault.and_then(Result::err).into_iter().for_each(|error| book.notices.say(error.to_string())),
    };
    let download = move |_| {
        let decision = decision.get_untracked();
        spawn_local(async move {
            if let Err(error) = save_as_markdown(decision).await {
                book.notices.say(format!("Nothing was saved. {error}"));
            }
        });
    };
    view! {
        <article class="entry" aria-label=move || text(&decision.read(), "decision_id").to_owned()>
            {move || facts(&decision.read())}
            <ul class="predictions">
                <For each=predictions key=String::clone children=move |id| prediction::line(book, id, None) />
            </ul>
            <div class="actions" hidden=move || adding.get().is_some()>
                <button class="link" on:click=move |_| adding.set(Some(Addition::Prediction))>
                    "Add a prediction"
                </button>
                <button class="link" on:click=move |_| adding.set(Some(Addition::Update))>
                    "Add a lesson or change the status"
                </button>
                <button class="link" hidden=move || !decision.read().contains_key("document") on:click=reopen>
                    "Open the model as it was"
                </button>
                <button class="link" on:click=download>"Save as Markdown"</button>
            </div>
            {move || adding.get().map(|addition| addition_form(book, &decision.get_untracked(), addition, close))}
        </article>
    }
    .into_any()
}

fn addition_form(book: Book, decision: &Object, addition: Addition, close: Callback<()>) -> AnyView {
    let status = text(decision, "status").to_owned();
    let form = Form::new("", [("/decision_id", text(decision, "decision_id").into()), ("/status", status.clone())]);
    let submit = move || {
        let mut arguments = form.arguments("");
        arguments.retain(|key, value| key != "status" || *value != status);
        let fill = move |draft: &mut Draft| match addition {
            Addition::Prediction => draft.prediction(&arguments).map(|id| format!("Recorded as {id}.")),
            Addition::Update => draft.update(&arguments).map(|(id, _)| format!("Updated {id}.")),
        };
        form.submit(book, fill, close);
    };
    let fields = match addition {
        Addition::Prediction => form.prediction_fields("", ""),
        Addition::Update => view! {
            <div class="fields lesson">
                {form.field("Lesson", "/lesson", "What would you do differently?")}
                {form.choice_of("Status", "/status", &STATUSES)}
            </div>
        }
        .into_any(),
    };
    browser::focus_soon("form.addition input".into());
    view! { <form class="addition" on:submit=on_submit(submit)>{fields} {form.actions("Add", close)}</form> }.into_any()
}
