//! A form whose fields are the arguments of a journal tool, by their JSON Pointers.

use std::collections::BTreeMap;

use leptos::prelude::*;
use serde_json::Value;
use weighpoint::unstable::base::error::{Error, ErrorKind, Result};
use weighpoint::unstable::base::json::Object;
use weighpoint::unstable::base::number::typed::Typed;
use weighpoint::unstable::journal::record::Draft;
use weighpoint::unstable::journal::{PREDICTION_TYPES, in_words};

use super::{Book, Unsent};
use crate::browser;
use crate::widgets::{Entry, Field, Select};

#[derive(Clone, Copy)]
pub struct Form {
    typed: RwSignal<BTreeMap<String, String>>,
    pub fault: RwSignal<Option<Error>>,
    /// So that a double click records once.
    is_busy: RwSignal<bool>,
    pub unsent: Unsent,
}

impl Form {
    /// What was typed into the form of this `name` before takes the place of the `start`.
    pub fn new<'a>(name: &str, start: impl IntoIterator<Item = (&'a str, String)>) -> Self {
        let unsent = Unsent::of(name);
        let typed = start.into_iter().map(|(path, text)| (path.to_owned(), text)).chain(unsent.texts()).collect();
        Self { typed: RwSignal::new(typed), fault: RwSignal::new(None), is_busy: RwSignal::new(false), unsent }
    }

    pub fn text(self, path: &str) -> String {
        self.typed.read().get(path).cloned().unwrap_or_default()
    }

    pub fn set(self, path: &str, text: String) {
        self.typed.write().insert(path.into(), text);
    }

    /// As the person's own doing.
    pub fn enter(self, path: &str, text: String) {
        self.unsent.keep(path, text.clone());
        self.set(path, text);
    }

    fn setter(self, path: &str) -> Callback<String> {
        let path = path.to_owned();
        Callback::new(move |text| self.enter(&path, text))
    }

    fn value(self, path: &str) -> Signal<String> {
        let path = path.to_owned();
        Signal::derive(move || self.text(&path))
    }

    pub fn field(self, label: &str, path: &str, placeholder: &'static str) -> AnyView {
        let (text, own) = (self.value(path), path.to_owned());
        let fault = move || self.fault.get().filter(|fault| fault.path == own).map(|fault| fault.message);
        let is_figure = path.ends_with("/confidence") || path.ends_with("/accuracy_score");
        let entry = Signal::derive(move || Entry {
            text: text.get(),
            placeholder: placeholder.into(),
            fault: fault(),
            remark: None,
            is_figure,
        });
        let kind = if path.ends_with("/due") { "date" } else { "text" };
        view! { <Field label=label kind entry on_input=self.setter(path) /> }.into_any()
    }

    pub fn area(self, label: &'static str, path: &str) -> AnyView {
        let set = self.setter(path);
        let on_input = move |event| set.run(event_target_value(&event));
        view! {
            <label class="field whole">
                <span>{label}</span><textarea aria-label=label rows="5" prop:value=self.value(path) on:input=on_input />
            </label>
        }
        .into_any()
    }

    /// Each choice is a value and its text.
    pub fn select(self, label: &str, path: &str, choices: Vec<(String, String)>) -> AnyView {
        if !self.typed.read_untracked().contains_key(path) {
            choices.first().into_iter().for_each(|first| self.set(path, first.0.clone()));
        }
        view! { <Select label=label choices value=self.value(path) on_change=self.setter(path) /> }.into_any()
    }

    pub fn choice_of(self, label: &str, path: &str, words: &[&str]) -> AnyView {
        self.select(label, path, words.iter().map(|word| ((*word).into(), in_words(word))).collect())
    }

    /// The fields of one prediction, under `prefix`.
    pub fn prediction_fields(self, prefix: &str, number: &str) -> AnyView {
        let path = |key: &str| format!("{prefix}/{key}");
        // Until a person says what it is about, it is not taken to be about latency.
        if !self.typed.read_untracked().contains_key(&path("prediction_type")) {
            self.set(&path("prediction_type"), "OTHER".into());
        }
        view! {
            <div class="fields prediction">
                {self.field(&format!("Prediction{number}"), &path("predicted_value"), "p99 under 200 ms")}
                {self.choice_of(&format!("About{number}"), &path("prediction_type"), &PREDICTION_TYPES)}
                {self.field(&format!("Confidence{number}"), &path("confidence"), "80%")}
                {self.field(&format!("Known by{number}"), &path("due"), "")}
            </div>
        }
        .into_any()
    }

    /// The fields directly under `prefix` that are filled in.
    pub fn arguments(self, prefix: &str) -> Object {
        let argument = |(path, text): (&String, &String)| {
            let key = path
                .strip_prefix(prefix)?
                .strip_prefix('/')
                .filter(|key| !key.contains('/') && !text.trim().is_empty())?;
            let listed = |joint| text.split(joint).map(str::trim).filter(|item| !item.is_empty()).collect();
            let value: Value = match key {
                "technologies" | "deciders" => listed(','),
                "rejected_alternatives" | "consequences" => listed('\n'),
                "confidence" => as_chance(text).into(),
                "accuracy_score" => text.trim().trim_end_matches('%').trim_end().into(),
                _ => text.trim().into(),
            };
            Some((key.to_owned(), value))
        };
        self.typed.read_untracked().iter().filter_map(argument).collect()
    }

    pub fn submit(self, book: Book, fill: impl Fn(&mut Draft) -> Result<String> + 'static, on_recorded: Callback<()>) {
        if !self.is_busy.try_update(|is_busy| std::mem::replace(is_busy, true)).unwrap_or(true) {
            book.record(fill, move |fault| {
                self.is_busy.try_set(false);
                match fault {
                    None => {
                        self.unsent.forget();
                        on_recorded.try_run(());
                    }
                    // The form may have closed meanwhile.
                    fault => self
                        .fault
                        .try_set(fault)
                        .flatten()
                        .into_iter()
                        .for_each(|error| book.notices.say(error.to_string())),
                }
                browser::focus_soon("form [aria-invalid='true']".into());
            });
        }
    }

    /// The button that submits it, one that closes it, and any fault that no field can show.
    pub fn actions(self, label: &'static str, on_cancel: Callback<()>) -> AnyView {
        let stray = move || {
            let has_no_field = |error: &Error| {
                !matches!(error.kind, ErrorKind::MissingParameter | ErrorKind::InvalidInput)
                    || error.path.ends_with("_by")
            };
            self.fault
                .get()
                .filter(has_no_field)
                .map(|error| view! { <p class="callout invalid" role="alert">{error.to_string()}</p> })
        };
        let cancel = move |_| {
            self.unsent.forget();
            on_cancel.run(());
        };
        view! {
            {stray}
            <div class="actions">
                <button class="primary">{label}</button>
                <button type="button" on:click=cancel>"Cancel"</button>
            </div>
        }
        .into_any()
    }
}

/// 80%, 80 and 0.8 are one chance.
fn as_chance(text: &str) -> String {
    let chance = Typed::read(text).filter(|read| ["", "%"].contains(&read.unit.as_str())).and_then(|read| {
        let number = read.value(browser::decimal_mark());
        if read.unit == "%" || number > 1.into() { number.shifted(-2).ok() } else { Some(number) }
    });
    chance.map_or(text.into(), |chance| chance.to_string())
}

pub fn on_submit(submit: impl Fn() + 'static) -> impl Fn(web_sys::SubmitEvent) {
    move |event| {
        event.prevent_default();
        submit();
    }
}
