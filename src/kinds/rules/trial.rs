//! A form made from the input schema, and the result for what is typed in it.

use leptos::prelude::*;
use weighpoint::unstable::kinds::rules;
use weighpoint::unstable::kinds::rules::edit::typed::Reader;
use weighpoint::unstable::view::rules::{FormField, NewTest, Standing, Trial, read_answer};

use super::{RulesState, read_as};
use crate::widgets::{Entry, Field, Select};

fn form_field(state: RulesState, FormField { name, choices, placeholder, kind, unit }: FormField) -> AnyView {
    let key = StoredValue::new(name.clone());
    let text = Signal::derive(move || state.case.read().get(&*key.read_value()).cloned().unwrap_or_default());
    let on_input =
        Callback::new(move |text: String| state.case.update(|case| drop(case.insert(key.get_value(), text))));
    if !choices.is_empty() {
        let answers = choices.into_iter().map(|answer| (answer.clone(), answer));
        let choices: Vec<_> = [(String::new(), placeholder)].into_iter().chain(answers).collect();
        return view! { <Select label=name choices value=text on_change=on_input /> }.into_any();
    }
    let fault = move || {
        let trial = state.trial.read();
        let own = trial.as_ref()?.problems.iter().find(|(path, _)| *path == *key.read_value());
        own.filter(|_| !text.read().is_empty()).map(|(_, reason)| reason.clone())
    };
    let remark = move || {
        let stored = read_answer(&text.read(), Reader { kind, mark: state.open.decimal_mark }, &unit)?;
        read_as(&text.read(), stored.as_number()?.as_str(), &unit)
    };
    let entry = Signal::derive(move || Entry {
        text: text.get(),
        placeholder: placeholder.clone(),
        fault: fault(),
        remark: remark(),
        is_figure: kind.is_numeric(),
    });
    view! { <Field label=name entry on_input /> }.into_any()
}

#[component]
pub(super) fn TryIt(state: RulesState) -> impl IntoView {
    Effect::new(move |was_offered: Option<bool>| {
        let offer = |usual: Option<_>| {
            usual.filter(|_| state.case.read_untracked().is_empty()).into_iter().for_each(|case| state.case.set(case));
        };
        was_offered == Some(true) || state.checks.with(|checks| checks.usual_case.clone()).map(offer).is_some()
    });
    let form = Memo::new(move |_| state.checks.with(|checks| checks.form.clone()).unwrap_or_default());
    let trial = Memo::new(move |_| {
        let advice = match state.outcome.fault.read().is_some() {
            true => "Mend the fault to try a case.",
            false => "Fill in a case, and the rule that decides it lights up.",
        };
        state.trial.get().unwrap_or_else(|| Trial { explanation: advice.into(), ..Trial::default() })
    });
    let class = move || match trial.read().standing {
        Standing::Unfinished => "trial",
        Standing::Decided => "trial won",
        Standing::Unmatched => "trial caution",
        Standing::Invalid => "trial invalid",
    };
    let is_current = move || state.outcome.is_current() && trial.read().case == *state.case.read();
    let save = move |place: Option<usize>| {
        let Some(NewTest { name, input, status, expect }) = trial.get_untracked().as_test else { return };
        state.open.edit(|document| rules::edit::save_test(document, place, &name, input, status, expect));
    };
    let cannot_save = move || trial.read().as_test.is_none() || !is_current();
    let changed_test = state.open.watch(move |document| {
        let test = document.items(rules::edit::TESTS).get(state.shown_test.get()?)?;
        let is_changed = trial.read().as_test.as_ref().is_some_and(|own| test["input"].as_object() != Some(&own.input));
        is_changed.then(|| test["name"].as_str().unwrap_or_default().to_owned())
    });
    let update = move |name: String| {
        view! {
            <p class="hint">
                <button disabled=cannot_save on:click=move |_| save(state.shown_test.get_untracked())>
                    {format!("Update the test “{name}”")}
                </button>
            </p>
        }
    };
    view! {
        <h2>"Try it"</h2>
        <div class="fields case">
            <For each=move || form.get() key=FormField::clone children=move |field| form_field(state, field) />
        </div>
        <section class=class aria-label="Result" aria-live="polite">
            <div>
                <strong>{move || trial.read().headline.clone()}</strong>
                <p>{move || trial.read().explanation.clone()}</p>
            </div>
            <button disabled=cannot_save on:click=move |_| save(None)>"Save as a test"</button>
        </section>
        {move || changed_test.get().map(update)}
        <ul class="reasons quiet">
            {move || trial.get().reasons.into_iter().map(|reason| view! { <li>{reason}</li> }).collect_view()}
        </ul>
    }
}
