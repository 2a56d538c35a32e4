//! The form that records a decision, filled in from its model if it has one.

use leptos::prelude::*;
use serde_json::Value;
use weighpoint::unstable::document::Document;
use weighpoint::unstable::journal::record::Draft;
use weighpoint::unstable::journal::{Query, text};
use weighpoint::unstable::present::outline::Choices;

use super::Book;
use super::form::{Form, on_submit};
use crate::browser;

const MOST_EARLIER: usize = 50;
const MOST_OPTIONS: usize = 200;

/// A model as it stood when the form opened.
#[derive(Clone)]
pub struct Model {
    pub document: Document,
    pub choices: Choices,
    pub verdict: String,
    pub is_in_doubt: bool,
}

/// Fills in the choice, the others and the reason, unless the user has written a reason of their own.
fn choose(form: Form, model: &Model, earlier: Option<usize>, option: usize) {
    let Choices { options, best, tied, .. } = &model.choices;
    let reason = |option: usize| match *best {
        Some(best) if best != option && !tied.contains(&option) => {
            format!("Overrules the model, which said: {}", model.verdict)
        }
        _ => model.verdict.clone(),
    };
    if earlier.is_none_or(|earlier| untrack(|| form.text("/rationale")) == reason(earlier)) {
        form.set("/rationale", reason(option));
    }
    form.set("/chosen_solution", options.get(option).cloned().unwrap_or_default());
    let others =
        options.iter().enumerate().filter(|(at, _)| *at != option).take(MOST_OPTIONS).map(|(_, name)| name.as_str());
    form.set("/rejected_alternatives", others.collect::<Vec<_>>().join("\n"));
}

#[component]
pub fn RecordForm(book: Book, model: Option<Model>, on_close: Callback<()>) -> impl IntoView {
    let form =
        Form::new([("/problem", model.as_ref().map(|model| model.document.title().to_owned()).unwrap_or_default())]);
    let picked = RwSignal::new(model.as_ref().and_then(|model| model.choices.best).unwrap_or(0));
    model.iter().for_each(|model| choose(form, model, None, picked.get_untracked()));
    let options = model
        .as_ref()
        .map(|model| model.choices.clone())
        .filter(|choices| choices.options.len() > 1)
        .unwrap_or_default();
    let is_in_doubt = model.as_ref().is_some_and(|model| model.is_in_doubt);
    let (class, word) = if is_in_doubt { ("tag caution", "In doubt") } else { ("tag recommended", "Recommended") };
    let (model, predictions) = (StoredValue::new(model), RwSignal::new(1));
    let option = |(index, name): (usize, String)| {
        let pick = move |_| {
            model.read_value().iter().for_each(|model| choose(form, model, Some(picked.get_untracked()), index));
            picked.set(index);
        };
        let tag = (options.best == Some(index)).then(|| view! { <span class=class>{word}</span> });
        view! {
            <label>
                <input type="radio" name="option" prop:checked=move || picked.get() == index on:change=pick />
                {name}
                " "
                {tag}
            </label>
        }
    };
    let remark = move || {
        let chosen = Some(form.text("/chosen_solution")).filter(|chosen| !chosen.trim().is_empty())?;
        let remark = model.read_value().as_ref()?.choices.remark_on(&chosen)?;
        Some(view! { <p class="callout">{remark}</p> })
    };
    let earlier = book.journal.with_untracked(|journal| {
        let active = Query { status: "ACTIVE".into(), ..Query::default() };
        let decisions = journal.find(&active).take(MOST_EARLIER).map(|place| journal.decision(place));
        let named = decisions.map(|decision| {
            (
                text(&decision, "decision_id").to_owned(),
                format!("{}: {}", text(&decision, "decision_id"), text(&decision, "problem")),
            )
        });
        [(String::new(), "Nothing".to_owned())].into_iter().chain(named).collect::<Vec<_>>()
    });
    let submit = move || {
        let mut arguments = form.arguments("");
        // A row with only its kind chosen is an empty one.
        let rows: Vec<_> = (0..predictions.get_untracked())
            .map(|row| (row, form.arguments(&format!("/predictions/{row}"))))
            .filter(|(_, fields)| fields.len() > 1)
            .collect();
        arguments.insert("predictions".into(), rows.iter().map(|(_, row)| Value::from(row.clone())).collect());
        arguments.extend(model.read_value().as_ref().map(|model| ("document".into(), model.document.to_json().into())));
        let fill = move |draft: &mut Draft| {
            let recorded = draft.decision(&arguments).map_err(|error| {
                let row = rows
                    .iter()
                    .enumerate()
                    .find_map(|(at, (row, _))| Some((row, error.path.strip_prefix(&format!("/predictions/{at}/"))?)));
                let path = row.map_or(error.path.clone(), |(row, key)| format!("/predictions/{row}/{key}"));
                error.at(path)
            });
            recorded.map(|(id, _)| format!("Recorded in the journal as {id}."))
        };
        form.submit(book, fill, on_close);
    };
    let row = move |row: usize| {
        form.prediction_fields(
            &format!("/predictions/{row}"),
            &if row == 0 { String::new() } else { format!(" {}", row + 1) },
        )
    };
    let stages = [("ACTIVE", "Decided"), ("PROPOSED", "Proposed")].map(|(status, name)| (status.into(), name.into()));
    browser::focus_soon("form.record input".into());
    view! {
        <form class="record" aria-label="Record a decision" on:submit=on_submit(submit)>
            <h2>
                "Record this decision"
                <small>{model.read_value().is_some().then_some("The model is kept with it, as it is now.")}</small>
            </h2>
            {form.field("Problem", "/problem", "What had to be decided?")}
            <fieldset class="options" aria-label="Options">
                {options.options.clone().into_iter().enumerate().take(MOST_OPTIONS).map(option).collect_view()}
            </fieldset>
            {form.field("Choice", "/chosen_solution", "")}
            <div aria-live="polite" class="remark">{remark}</div>
            <div class="fields pair">
                {form.area("Why", "/rationale")} {form.area("Rejected, one a line", "/rejected_alternatives")}
            </div>
            {form.area("Consequences, one a line", "/consequences")}
            <div class="fields">
                {form.field("Decided by", "/deciders", "Names, or a team")}
                {form.select("Stage", "/status", stages.into())}
                {form.field("Technologies", "/technologies", "postgresql, redis")}
                {form.field("Domain", "/domain", "backend")}
                {(earlier.len() > 1).then(|| form.select("Replaces", "/supersedes", earlier))}
            </div>
            <h2>
                "Predictions"
                <small>"What will be true if this was right? Give a figure, a date, or a yes or no."</small>
            </h2>
            <For each=move || 0..predictions.get() key=|row| *row children=row />
            <p>
                <button type="button" class="link" on:click=move |_| *predictions.write() += 1>
                    "Add another prediction"
                </button>
            </p>
            {form.actions("Record", on_close)}
        </form>
    }
    .into_any()
}
