//! The decision that is chosen in a model's graph: its table, its formula, or other logic to read.

use leptos::prelude::*;
use weighpoint::unstable::document::Document;
use weighpoint::unstable::kinds::rules::edit::fields::{self, Side};
use weighpoint::unstable::kinds::rules::edit::{Column, decisions};
use weighpoint::unstable::kinds::rules::model::{Form, lines_of};

use super::fields::Fields;
use super::{RulesState, table};
use crate::widgets::{Icon, IconButton, Select, SettledInput};

#[derive(Clone, Copy, PartialEq)]
enum Logic {
    Table,
    Formula,
    Other,
}

fn logic_at(document: &Document, path: &str) -> Logic {
    let has = |key: &str| document.get(path).is_some_and(|decision| decision.get(key).is_some());
    match path.starts_with(decisions::DECISIONS) {
        true if has("rules") => Logic::Table,
        true if has("formula") && !has("language") => Logic::Formula,
        _ => Logic::Other,
    }
}

#[component]
pub(super) fn Decision(state: RulesState) -> impl IntoView {
    let (open, focus) = (state.open, state.focus);
    let shown = open.watch(move |document| (focus.get(), logic_at(document, &focus.read())));
    let name = open.watch(move |document| document.text(&format!("{}/name", focus.read())));
    let index = move || focus.read_untracked().rsplit('/').next().and_then(|index| index.parse().ok()).unwrap_or(0);
    let rename = Callback::new(move |new: String| {
        let (index, path) = (index(), focus.get_untracked());
        open.try_edit(|document| fields::rename_decision(document, index, &new));
        state.choose(&path);
    });
    let remove = move |_| {
        let index = index();
        open.try_edit(|document| decisions::remove(document, index));
    };
    let heading = move || {
        match state.form.get() {
        Form::Chain => view! {
            <div class="field"><SettledInput label="Name of this decision" text=name on_settle=rename /></div>
            <IconButton icon=Icon::Remove label=Signal::derive(move || format!("Remove {}", name.get())) on_click=remove />
        }
        .into_any(),
        _ => view! { <h2>{name}</h2> }.into_any(),
    }
    };
    let body = move || match shown.get().1 {
        Logic::Table => untrack(|| table_editor(state)),
        Logic::Formula => untrack(|| formula_editor(state)),
        Logic::Other => untrack(|| lines(state)),
    };
    view! { <section class="decision" aria-label="Chosen decision"><header>{heading}</header>{body}</section> }
}

/// A list of the inputs and decisions that `is_offered`, given each name and whether it is used.
fn picker(
    state: RulesState,
    label: &'static str,
    is_offered: impl Fn(&str, bool) -> bool + Send + Sync + 'static,
    on_pick: fn(&mut Document, &str, &str),
) -> impl IntoView {
    let choices = Signal::derive(move || {
        let usable = state.usable();
        let offered = usable
            .into_iter()
            .filter(|(name, is_used)| is_offered(name, *is_used))
            .map(|(name, _)| (name.clone(), name));
        [(String::new(), "Choose…".to_owned())].into_iter().chain(offered).collect::<Vec<_>>()
    });
    let on_change = Callback::new(move |name: String| {
        let path = state.focus.get_untracked();
        if !name.is_empty() {
            state.open.edit(|document| on_pick(document, &path, &name));
        }
    });
    view! { <div hidden=move || { choices.read().len() < 2 }><Select label choices value="" on_change /></div> }
}

fn table_editor(state: RulesState) -> AnyView {
    let keys = Memo::new(move |_| {
        let key = |column: &Column| if let Column::Input(key, _) = column { Some(key.clone()) } else { None };
        state.columns.read().iter().filter_map(key).collect::<Vec<_>>()
    });
    let add = |document: &mut Document, path: &str, name: &str| {
        decisions::add_column(document, path, name);
        decisions::require(document, path, name);
    };
    let tested = Signal::derive(move || {
        let all = keys.get().into_iter().map(|key| (key.clone(), key));
        [(String::new(), "Choose…".to_owned())].into_iter().chain(all).collect::<Vec<_>>()
    });
    let remove = Callback::new(move |key: String| {
        let path = state.focus.get_untracked();
        state.open.edit(|document| decisions::remove_column(document, &path, &key));
    });
    view! {
        <table::Rules state />
        <div class="fields">
            {picker(state, "Add a column for", move |name, _| keys.read().iter().all(|key| key != name), add)}
            <div hidden=move || keys.read().is_empty()>
                <Select label="Remove the column" choices=tested value="" on_change=remove />
            </div>
        </div>
        {(state.form.get() == Form::Chain).then(|| view! { <Fields state side=Side::Output /> })}
        <table::Otherwise state />
    }
    .into_any()
}

fn formula_editor(state: RulesState) -> AnyView {
    let (open, path) = (state.open, StoredValue::new(format!("{}/formula", state.focus.get())));
    let text = open.watch(move |document| document.text(&path.read_value()));
    let on_input = move |event| {
        open.edit_field(path.get_value(), |document| {
            document.set(&path.read_value(), Some(event_target_value(&event).into()))
        });
    };
    let fault = Memo::new(move |_| {
        let found = state.checks.with(|checks| {
            checks.findings.iter().find(|own| own.decision.as_ref() == Some(&*state.focus.read())).cloned()
        });
        state.outcome.fault_at(&path.read_value()).or(found.flatten().map(|own| own.message))
    });
    let is_dmn = state.form.get() == Form::Dmn;
    let names = move || {
        let usable = state.usable();
        let names: Vec<String> =
            usable.into_iter().filter(|(_, is_used)| *is_used || !is_dmn).map(|(name, _)| name).collect();
        (!names.is_empty()).then(|| format!("It can use {}.", names.join(", ")))
    };
    view! {
        <textarea
            class="formula"
            aria-label="Formula"
            rows=move || text.read().lines().count().clamp(2, 16)
            spellcheck="false"
            placeholder="Such as: round(income / 1000) + age * 2"
            aria-invalid=move || fault.read().is_some().to_string()
            prop:value=text
            on:input=on_input
        />
        {move || fault.get().map(|fault| view! { <p class="invalid hint">{fault}</p> })}
        <p class="quiet hint">{names}</p>
        {is_dmn.then(|| view! { <div class="fields">{picker(state, "Let it use", |_, is_used| !is_used, decisions::require)}</div> })}
    }
    .into_any()
}

fn lines(state: RulesState) -> AnyView {
    let lines = state.open.watch(move |document| document.get(&state.focus.read()).map(lines_of).unwrap_or_default());
    let line =
        |(depth, text): (usize, String)| view! { <li style:padding-left=format!("{}px", 18 * depth)>{text}</li> };
    view! {
        <ul class="boxed" aria-label="Logic">{move || lines.get().into_iter().map(line).collect_view()}</ul>
        <p class="quiet hint">"This logic is edited under JSON."</p>
    }
    .into_any()
}
