//! The form that records a decision, filled in from its model if it has one.

use leptos::prelude::*;
use serde_json::Value;
use weighpoint::unstable::document::Document;
use weighpoint::unstable::journal::record::Draft;
use weighpoint::unstable::journal::{Query, text};
use weighpoint::unstable::present::outline::Choices;
use weighpoint::unstable::templates::suggested_predictions;

use super::form::{Form, on_submit};
use super::{Book, Unsent};
use crate::browser;

const CHOICE: &str = "/chosen_solution";
const REJECTED: &str = "/rejected_alternatives";
const MOST_EARLIER: usize = 50;
const MOST_OPTIONS: usize = 200;

/// A model with its result.
#[derive(Clone, PartialEq)]
pub struct Model {
    pub document: Document,
    pub choices: Choices,
    pub verdict: String,
    pub is_in_doubt: bool,
}

impl Model {
    fn reason(&self, option: Option<usize>) -> String {
        let is_advised = option == self.choices.best || option.is_some_and(|own| self.choices.tied.contains(&own));
        match self.choices.best.is_none() || is_advised {
            true => self.verdict.clone(),
            false => format!("Overrules the model, which said: {}", self.verdict),
        }
    }

    fn has_one_to_pick(&self) -> bool {
        self.choices.options.len() > 1 && self.choices.set.is_none()
    }

    /// What the form says when this option is picked, or none of them.
    fn texts(&self, option: Option<usize>) -> [(&'static str, String); 3] {
        let options = &self.choices.options;
        let is_chosen = |at: &usize| self.choices.set.as_ref().map_or(Some(*at) == option, |set| set.contains(at));
        let others = options.iter().enumerate().filter(|(at, _)| !is_chosen(at)).map(|(_, name)| name.as_str());
        [
            ("/rationale", self.reason(option)),
            (
                CHOICE,
                self.choices.set_in_words().or(option.and_then(|at| options.get(at).cloned())).unwrap_or_default(),
            ),
            (REJECTED, others.take(MOST_OPTIONS).collect::<Vec<_>>().join("\n")),
        ]
    }
}

fn is_the_same(name: &str, typed: &str) -> bool {
    name.trim().to_lowercase() == typed.trim().to_lowercase()
}

/// `model` follows the open decision. It is `None` while that has no current result, and where there is no decision.
#[component]
pub fn RecordForm(
    book: Book,
    model: Option<Signal<Option<Model>>>,
    /// That of the screen, if it may change.
    #[prop(optional, into)]
    address: Signal<String>,
    on_close: Callback<()>,
) -> impl IntoView {
    let (has_model, current) = (model.is_some(), model.unwrap_or_default());
    let model = RwSignal::new(current.get_untracked());
    let title = model.with_untracked(|model| model.as_ref().map(|model| model.document.title().to_owned()));
    let form = Form::new(Unsent::RECORD, [("/problem", title.unwrap_or_default())]);
    // What the person picked or typed as the choice, if they did.
    let own_pick = RwSignal::new(form.unsent.texts().remove(CHOICE));
    let filled_in = StoredValue::new(None::<[(&str, String); 3]>);
    let picked = Memo::new(move |_| {
        let model = model.read();
        let model = model.as_ref()?;
        match own_pick.read().as_ref().filter(|_| model.has_one_to_pick()) {
            Some(own) => model.choices.options.iter().position(|name| is_the_same(name, own)),
            None => Some(model.choices.best.unwrap_or(0)),
        }
    });
    // What the person wrote stays, except that what they chose cannot also be rejected.
    let fill_in = move || {
        let Some(texts) = untrack(|| Some(model.read().as_ref()?.texts(picked.get()))) else { return };
        for (at, (path, text)) in texts.iter().enumerate() {
            let earlier = filled_in.with_value(|earlier| earlier.as_ref().map(|earlier| earlier[at].1.clone()));
            let is_theirs = *path == CHOICE && own_pick.read_untracked().is_some();
            if !is_theirs && untrack(|| form.text(path)) == earlier.unwrap_or_default() {
                form.set(path, text.clone());
            }
        }
        let [rejected, chosen] = untrack(|| [REJECTED, CHOICE].map(|path| form.text(path)));
        if picked.get_untracked().is_some() && rejected.lines().any(|line| is_the_same(line, &chosen)) {
            let was_chosen = filled_in.get_value().map(|earlier| earlier[1].1.clone()).filter(|name| !name.is_empty());
            let lines = rejected.lines().filter(|line| !is_the_same(line, &chosen)).map(String::from);
            form.enter(
                REJECTED,
                lines.chain(was_chosen.filter(|name| !is_the_same(name, &chosen))).collect::<Vec<_>>().join("\n"),
            );
        }
        filled_in.set_value(Some(texts));
    };
    let choice = Memo::new(move |_| form.text(CHOICE));
    let follow_choice = move |_: &String, _: Option<&_>, _| {
        own_pick.set(form.unsent.texts().remove(CHOICE));
        fill_in();
    };
    Effect::watch(move || choice.get(), follow_choice, false);
    fill_in();
    let follow = move |now: &Option<Model>, _: Option<&_>, _| {
        if now.is_some() {
            model.set(now.clone());
            fill_in();
        }
    };
    Effect::watch(move || current.get(), follow, false);
    Effect::watch(move || address.get(), move |_, _, _| form.unsent.follow_address(), false);
    let is_behind = move || has_model && current.read().is_none();
    let row_of = |path: &String| path.strip_prefix("/predictions/")?.split('/').next()?.parse::<usize>().ok();
    let predictions = RwSignal::new(1 + form.unsent.texts().keys().filter_map(row_of).max().unwrap_or(0));
    let suggested = model.with_untracked(|model| model.as_ref().map(|model| suggested_predictions(&model.document)));
    let suggestion = move |(kind, claim): (String, String)| {
        let words = claim.clone();
        let take = move |_| {
            let (count, path) = (predictions.get_untracked(), |row, key| format!("/predictions/{row}/{key}"));
            let row = (0..count).find(|row| untrack(|| form.text(&path(*row, "predicted_value"))).is_empty());
            let row = row.unwrap_or(count);
            form.enter(&path(row, "predicted_value"), claim.clone());
            form.enter(&path(row, "prediction_type"), kind.clone());
            predictions.set(count.max(row + 1));
        };
        view! { <li><button type="button" class="link" on:click=take>{words}</button></li> }
    };
    let suggestions = suggested.filter(|all| !all.is_empty()).map(|all| {
        view! {
            <p class="quiet">"Usual for a decision like this; change the figures to your own:"</p>
            <ul class="notes">{all.into_iter().map(suggestion).collect_view()}</ul>
        }
    });
    let options = move || {
        let model = model.read();
        let Model { choices, is_in_doubt, .. } = model.as_ref().filter(|model| model.has_one_to_pick())?;
        let (class, word) = if *is_in_doubt { ("tag caution", "In doubt") } else { ("tag recommended", "Recommended") };
        let option = |(index, name): (usize, String)| {
            let own = name.clone();
            let pick = move |_| form.enter(CHOICE, own.clone());
            let tag = (choices.best == Some(index)).then(|| view! { <span class=class>{word}</span> });
            view! {
                <label>
                    <input type="radio" name="option" prop:checked=move || picked.get() == Some(index) on:change=pick />
                    {name}
                    " "
                    {tag}
                </label>
            }
        };
        Some(choices.options.iter().cloned().enumerate().take(MOST_OPTIONS).map(option).collect_view())
    };
    let remark = move || {
        let chosen = Some(form.text(CHOICE)).filter(|chosen| !chosen.trim().is_empty())?;
        let remark = model.read().as_ref()?.choices.remark_on(&chosen)?;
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
        arguments
            .extend(model.read_untracked().as_ref().map(|model| ("document".into(), model.document.to_json().into())));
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
    let kept = move || match is_behind() {
        true => Some("The model is kept with it, as it was at its last result."),
        false => has_model.then_some("The model is kept with it, as it is now."),
    };
    let stages = [("ACTIVE", "Decided"), ("PROPOSED", "Proposed")].map(|(status, name)| (status.into(), name.into()));
    browser::focus_soon("form.record input".into());
    view! {
        <form class="record" aria-label="Record a decision" on:submit=on_submit(submit)>
            <h2>
                "Record this decision"
                <small>{kept}</small>
            </h2>
            {form.field("Problem", "/problem", "What had to be decided?")}
            <fieldset class="options" aria-label="Options">{options}</fieldset>
            {form.field("Choice", CHOICE, "")}
            <div aria-live="polite" class="remark">{remark}</div>
            <div class="fields pair">
                {form.area("Why", "/rationale")} {form.area("Rejected, one a line", REJECTED)}
            </div>
            {form.area("Consequences, one a line", "/consequences")}
            <div class="fields">
                {form.field("Decided by", "/deciders", "Names, or a team")}
                {form.select("Stage", "/status", stages.into())}
                {form.field("Technologies", "/technologies", "If any")}
                {form.field("Domain", "/domain", "career, home, backend")}
                {(earlier.len() > 1).then(|| form.select("Replaces", "/supersedes", earlier))}
            </div>
            <h2>
                "Predictions"
                <small>"What will be true if this was right? Give a figure, a date, or a yes or no."</small>
            </h2>
            {suggestions}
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
