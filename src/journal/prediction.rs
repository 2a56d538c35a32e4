//! One prediction, with its outcomes and the form for the next.

use leptos::prelude::*;
use wasm_split_helpers::wasm_split;
use weighpoint::unstable::base::json::Object;
use weighpoint::unstable::base::number::typed::DecimalMark;
use weighpoint::unstable::base::words::capitalized;
use weighpoint::unstable::expression::Moment;
use weighpoint::unstable::journal::record::Draft;
use weighpoint::unstable::journal::{SOURCES, accuracy, day, in_words, markdown, records, text};

use super::form::{Form, on_submit};
use super::{Book, Unsent, book};
use crate::browser;
use crate::lazy::{self, Part};

/// `context` is shown under it, where its decision is not in view.
pub fn line(book: Book, id: String, context: Option<String>) -> AnyView {
    let own = StoredValue::new(id);
    let prediction = Memo::new(move |_| book.journal.read().prediction(&own.read_value()).unwrap_or_default());
    let is_measuring = RwSignal::new(Unsent::is_waiting(&own.read_value()));
    let claim = move || text(&prediction.read(), "predicted_value").to_owned();
    let terms = move || {
        let record = prediction.read();
        let labelled =
            |before: &str, value: String, after: &str| (!value.is_empty()).then(|| format!("{before}{value}{after}"));
        let terms = [
            context.clone(),
            Some(markdown::topic(&record)).filter(|topic| topic != "Other"),
            labelled("", markdown::confidence(&record), " sure"),
            labelled("by ", text(&record, "due").into(), ""),
        ];
        terms.into_iter().flatten().collect::<Vec<_>>().join(" · ")
    };
    let outcomes =
        move || records(&prediction.read(), "outcomes").into_iter().rev().enumerate().map(outcome).collect_view();
    let is_open = move || records(&prediction.read(), "outcomes").is_empty();
    let is_due = move || {
        let today = book::now().map(|now| now.stamp()).unwrap_or_default();
        is_open() && Some(text(&prediction.read(), "due")).is_some_and(|due| !due.is_empty() && *due <= *today)
    };
    let action = move || if is_open() { "Enter the outcome" } else { "Correct it" };
    let close = Callback::new(move |()| is_measuring.set(false));
    view! {
        <li>
            <div class="claim">
                <p>
                    <strong>{claim}</strong>
                    " "
                    {move || is_due().then(|| view! { <span class="tag caution">"Due"</span> })}
                    <small>{terms}</small>
                </p>
                <button
                    class="link"
                    aria-label=move || format!("{}: {}", action(), claim())
                    hidden=is_measuring
                    on:click=move |_| is_measuring.set(true)
                >
                    {action}
                </button>
            </div>
            {outcomes}
            {move || is_measuring.get().then(|| outcome_form(book, &prediction.get_untracked(), close))}
        </li>
    }
    .into_any()
}

/// The latest is the first, and the only one that counts.
fn outcome((age, outcome): (usize, &Object)) -> AnyView {
    let class = if text(outcome, "validation_status") == "SUCCESS" || age > 0 { "tag" } else { "tag caution" };
    let source = format!(
        "{} · {}{}",
        in_words(text(outcome, "measurement_source")),
        day(outcome),
        if age > 0 { " · corrected since" } else { "" }
    );
    view! {
        <p class="outcome" class:superseded={age > 0}>
            <span class=class>{markdown::judgment(outcome)}</span>
            <span>{text(outcome, "actual_value").to_owned()}</span>
            " "
            <small>{source}</small>
        </p>
    }
    .into_any()
}

fn outcome_form(book: Book, prediction: &Object, close: Callback<()>) -> AnyView {
    let (predicted, made) = (text(prediction, "predicted_value").to_owned(), Moment::read(text(prediction, "ts")));
    let mark = browser::decimal_mark();
    let mark_name = if mark == DecimalMark::Comma { "," } else { "." };
    let form = Form::new(
        text(prediction, "prediction_id"),
        [
            ("/prediction_id", text(prediction, "prediction_id").into()),
            ("/measurement_source", "MONITORING".into()),
            ("/decimal_mark", mark_name.into()),
        ],
    );
    let (is_measurable, is_overruled) = (accuracy::is_measurable(&predicted), RwSignal::new(false));
    let judged = Memo::new(move |_| {
        let actual = Some(form.text("/actual_value")).filter(|text| !text.trim().is_empty())?;
        Some(accuracy::compute_with(&predicted, &actual, mark, made))
    });
    let needs_a_score =
        Memo::new(move |_| is_overruled.get() || judged.read().as_ref().map_or(!is_measurable, Result::is_err));
    let answer = move |words: &'static str| {
        view! { <button type="button" on:click=move |_| form.set("/actual_value", words.into())>{words}</button> }
    };
    let answers = (!is_measurable)
        .then(|| view! { <div class="actions">{["It came true", "It did not come true"].map(answer)}</div> });
    let overrule = move |_| {
        is_overruled.set(true);
        browser::focus_soon("form.measure input[aria-label^='Accuracy']".into());
    };
    let preview = move || match judged.get() {
        Some(Ok(computed)) if is_overruled.get() => {
            format!("Your score counts. If you give none, it is {}.", computed.score)
        }
        Some(Ok(computed)) => {
            format!("{}: it scores {}.", capitalized(&computed.working.unwrap_or_default()), computed.score)
        }
        Some(Err(cause)) if is_measurable => {
            format!("{}. Write it as the prediction does, or judge it yourself.", capitalized(&cause))
        }
        _ if is_measurable => "Give the figure with its unit, or the date, and it is scored for you.".into(),
        _ => "Say whether it came true, or judge it yourself: 90 or more is a success.".into(),
    };
    let submit = move || {
        let mut arguments = form.arguments("");
        arguments.retain(|key, _| key != "accuracy_score" || needs_a_score.get_untracked());
        let fill = move |draft: &mut Draft| {
            draft.outcome(&arguments).map(|outcome| {
                format!("{}, with a score of {}.", in_words(outcome.validation.name()), outcome.accuracy.score)
            })
        };
        form.submit(book, fill, close);
    };
    browser::focus_soon("form.measure input".into());
    view! {
        <form class="measure" on:submit=on_submit(submit)>
            {answers}
            <div class="fields">
                {form.field("What happened", "/actual_value", "")}
                {form.choice_of("Source", "/measurement_source", &SOURCES)}
                {move || needs_a_score.get().then(|| form.field("Accuracy, 0 to 100", "/accuracy_score", ""))}
            </div>
            <p class="quiet">
                <span aria-live="polite">{preview}</span> " "
                <button type="button" class="link" hidden=needs_a_score on:click=overrule>"Score it yourself"</button>
            </p>
            {form.actions("Record the outcome", close)}
        </form>
    }
    .into_any()
}

type LineMaker = fn(Book, String, Option<String>) -> AnyView;

#[wasm_split(journal, fallible)]
fn line_maker() -> Part<LineMaker> {
    Ok(line)
}

/// The predictions whose date has come, for the home screen.
#[component]
pub fn Due(book: Book) -> impl IntoView {
    const MOST_SHOWN: usize = 5;
    let due = Memo::new(move |_| {
        book.journal.with(|journal| {
            book::now().into_iter().flat_map(|now| journal.due(now)).map(str::to_owned).collect::<Vec<_>>()
        })
    });
    let row = move |id: String| {
        let problem = book.journal.with_untracked(|journal| {
            let place = journal.place_of(text(&journal.prediction(&id)?, "decision_id"))?;
            Some(text(&journal.decision(place), "problem").to_owned())
        });
        lazy::view(line_maker(), move |line| line(book, id.clone(), problem.clone()))
    };
    let first = move || due.get().into_iter().take(MOST_SHOWN);
    let more = move || {
        Some(due.read().len().saturating_sub(MOST_SHOWN))
            .filter(|more| *more > 0)
            .map(|more| view! { <p class="quiet">{more} " more are due."</p> })
    };
    view! {
        <section class="due" hidden=move || due.read().is_empty() aria-label="Predictions due">
            <h2>"Predictions due"</h2>
            <ul class="predictions"><For each=first key=String::clone children=row /></ul>
            {more}
        </section>
    }
    .into_any()
}
