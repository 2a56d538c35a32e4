//! The fields on a line of the outline, or of an estimate.

use leptos::prelude::*;
use weighpoint::unstable::base::error::{Error, ErrorKind};
use weighpoint::unstable::base::field::Field;
use weighpoint::unstable::document::Document;
use weighpoint::unstable::kinds::tree;
use weighpoint::unstable::kinds::tree::edit::{Measure, guesses};
use weighpoint::unstable::kinds::tree::fields::{COST, EFFECT, NAME, PAYOFF, PROBABILITY};
use weighpoint::unstable::view::tree::WorkedOut;

use super::TreeState;
use crate::browser;
use crate::shell::Asked;
use crate::widgets::Entry;

const LONGEST_SHOWN: usize = 12;
const FORMULAS: [Field; 4] = [PROBABILITY, PAYOFF, COST, EFFECT];

pub fn name_entry(state: TreeState, document: &Document, branch: &str) -> Entry {
    Entry {
        text: document.branch(branch).typed_name(),
        placeholder: document.branch(branch).name(),
        fault: state.outcome.fault_at(&NAME.within(branch)),
        ..Entry::default()
    }
}

pub(super) fn input(
    path: String,
    label: Signal<String>,
    entry: Memo<Entry>,
    on_input: Callback<String>,
) -> impl IntoView {
    view! {
        <input
            data-field=path
            autocomplete="off"
            spellcheck="false"
            inputmode=move || entry.read().input_mode()
            aria-label=label
            aria-invalid=move || entry.read().fault.is_some().to_string()
            placeholder=move || entry.read().placeholder.clone()
            title=move || entry.read().text.clone()
            class:long=move || { entry.read().text.len() > LONGEST_SHOWN }
            prop:value=move || entry.read().text.clone()
            on:focus=browser::select_all
            on:input=move |event| on_input.run(event_target_value(&event))
        />
    }
    .into_any()
}

/// How a number on a line was read, if that needs saying.
pub(super) fn reading_view(reading: Option<String>) -> impl IntoView {
    reading.map(|reading| view! { <small class="reading">{reading}</small> })
}

pub(super) fn amount_headings(measure: Memo<Measure>) -> impl IntoView {
    let heading = move |&(_, title): &(Field, &'static str)| {
        view! { <span class="payoff">{if measure.get() == Measure::Minimize { "Cost" } else { title }}</span> }
    };
    move || measure.get().fields().iter().map(heading).collect_view()
}

#[derive(Clone, Copy)]
pub(super) struct Line {
    state: TreeState,
    pub branch: StoredValue<String>,
    name: Memo<Entry>,
    /// The branch's name in the model.
    pub called: Signal<String>,
}

impl Line {
    pub fn new(state: TreeState, branch: String) -> Self {
        let branch = StoredValue::new(branch);
        let name = state.open.watch(move |document| name_entry(state, document, &branch.read_value()));
        Self { state, branch, name, called: Signal::derive(move || name.read().placeholder.clone()) }
    }

    pub fn path(self, field: Field) -> String {
        field.within(&self.branch.read_value())
    }

    pub fn name_input(self, label: Signal<String>) -> impl IntoView {
        let rename = Callback::new(move |text: String| {
            let rename =
                |document: &mut Document| tree::edit::rename_and_follow(document, &self.branch.read_value(), &text);
            self.state.open.edit_field(self.path(NAME), rename)
        });
        input(self.path(NAME), label, self.name, rename)
    }

    pub fn formula_input(self, field: Field, title: &'static str, placeholder: &'static str) -> impl IntoView {
        let TreeState { open, outcome, .. } = self.state;
        let entry = open.watch(move |document| Entry {
            placeholder: placeholder.into(),
            ..outcome.entry(document, &self.path(field))
        });
        let label = Signal::derive(move || format!("{title} of {}", self.called.get()));
        let on_input = Callback::new(move |text: String| open.enter_formula(&self.path(field), &text));
        // A formula that is too long to show gives way to what it comes to, until it is edited.
        let worked_out = use_context::<Asked<WorkedOut>>();
        let figure = move || {
            let is_long = entry.read().text.len() > LONGEST_SHOWN && outcome.is_current();
            let figure = worked_out.filter(|_| is_long)?.with(|all| all.get(&self.path(field)).cloned())??;
            Some(view! { <span class="worked-out" aria-hidden="true">"= " {figure}</span> })
        };
        view! { {input(self.path(field), label, entry, on_input)} {figure} }
    }

    /// Its payoff, or its cost and its effect.
    pub fn amounts(self, measure: Memo<Measure>, placeholder: &'static str) -> impl IntoView {
        let fields = Memo::new(move |_| measure.get().fields());
        let cell = move |&(field, title)| {
            let input = self.formula_input(field, title, placeholder);
            view! { <span class="payoff">{input}</span> }
        };
        move || fields.get().iter().map(|field| untrack(|| cell(field))).collect_view()
    }

    /// What is wrong on it, and how its numbers were read.
    pub fn remarks(self) -> impl IntoView {
        let TreeState { open, outcome, .. } = self.state;
        let paths = open.watch(move |document| FORMULAS.map(|field| guesses::shown_path(document, &self.path(field))));
        // The verdict says what is still to be typed into an estimate, and a line under each would be in the way.
        let is_unfinished = move || {
            let is_missing = |fault: &Error| matches!(fault.kind, ErrorKind::MissingParameter | ErrorKind::UnknownName);
            open.peek(tree::edit::is_flat_estimate) && outcome.fault.read().as_ref().is_some_and(is_missing)
        };
        let fault = Memo::new(move |_| {
            [self.path(NAME)]
                .iter()
                .chain(&*paths.read())
                .find_map(|path| outcome.fault_at(path))
                .filter(|_| !is_unfinished())
        });
        let readings = open.watch(move |document| paths.read().each_ref().map(|path| document.reading(path)));
        view! {
            {move || fault.get().map(|fault| view! { <small class="invalid">{fault}</small> })}
            {move || readings.get().map(reading_view)}
        }
    }
}
