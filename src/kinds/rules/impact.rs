//! Before a change ships: whose result it would alter, among cases that the person brings.

use leptos::prelude::*;
use leptos::task::spawn_local;
use weighpoint::unstable::base::limits::INPUT_BYTES;
use weighpoint::unstable::document::Kind;
use weighpoint::unstable::kinds::rules::impact::Changed;
use weighpoint::unstable::view::rules::{AskImpact, Effects};

use super::RulesState;
use crate::shell::{Open, document_in};
use crate::{browser, clock, worker};

/// Kept while the decision is open, whatever pane is shown.
#[derive(Clone, Copy)]
pub(super) struct Trying {
    /// What it is called, and its document.
    earlier: RwSignal<(String, String)>,
    cases: RwSignal<String>,
    /// The name of the file that the cases are from. Empty if they are typed.
    file: RwSignal<String>,
}

impl Trying {
    pub fn new(open: Open) -> Self {
        let as_opened = open.peek(|document| document.kind() == Kind::Rules).then(|| open.json().to_string());
        let earlier = RwSignal::new(("the rules as you opened them".into(), as_opened.unwrap_or_default()));
        Self { earlier, cases: RwSignal::default(), file: RwSignal::default() }
    }
}

fn listing(effects: Effects) -> impl IntoView {
    let row = |own: Changed| view! { <tr><th scope="row">{own.case}</th><td>{own.before}</td><td>{own.after}</td><td>{own.because}</td></tr> };
    let (mut sentences, more) = (effects.sentences.into_iter(), effects.count - effects.listed.len());
    let table = (!effects.listed.is_empty()).then(|| {
        view! {
            <div class="changed" role="region" aria-label="Changed cases" tabindex="0">
                <table>
                    <thead><tr><th>"Case"</th><th>"Before"</th><th>"After"</th><th>"Because"</th></tr></thead>
                    <tbody>{effects.listed.into_iter().map(row).collect_view()}</tbody>
                </table>
            </div>
        }
    });
    view! {
        <p class:invalid=effects.has_failed><strong>{sentences.next()}</strong></p>
        {sentences.map(|sentence| view! { <p>{sentence}</p> }).collect_view()}
        {table}
        {(more > 0).then(|| view! { <p class="quiet">{format!("And {more} more.")}</p> })}
    }
}

#[component]
pub(super) fn Impact(state: RulesState, trying: Trying) -> impl IntoView {
    let (open, Trying { earlier, cases, file }, now) = (state.open, trying, clock::now());
    let has_cases = move || !cases.read().trim().is_empty();
    let effects = state.outcome.ask(move || {
        has_cases().then(|| AskImpact {
            old: earlier.get().1,
            cases: cases.get(),
            mark: open.decimal_mark,
            now: now.clone(),
        })
    });
    let pick_cases = move |event| {
        let Some(picked) = browser::picked_file(&event) else { return };
        spawn_local(async move {
            let read = async {
                let bytes = browser::read_file(picked.clone()).await?;
                INPUT_BYTES.check(bytes.len(), "")?;
                worker::content_of(&bytes, &Default::default()).await
            };
            match read.await {
                Ok((content, _)) => drop((file.try_set(picked.name()), cases.try_set(content.text))),
                Err(error) => open.notices.say(error.to_string()),
            }
        });
    };
    let pick_earlier = move |event| {
        let Some(picked) = browser::picked_file(&event) else { return };
        spawn_local(async move {
            match document_in(picked.clone(), open.notices).await {
                Ok(document) => drop(earlier.try_set((picked.name(), document.to_json()))),
                Err(error) => open.notices.say(error.to_string()),
            }
        });
    };
    let keep_as_earlier = move |_| earlier.set(("the rules as you marked them".into(), open.json().to_string()));
    let on_input = move |event| {
        file.set(String::new());
        cases.set(event_target_value(&event));
    };
    let placeholder = move || match file.get() {
        name if name.is_empty() => "Paste cases here: a row of input names, then a row for each.".into(),
        name => format!("The cases are those of {name}."),
    };
    view! {
        <details class="impact">
            <summary>"Whose result would a change alter?"</summary>
            <textarea
                aria-label="Cases"
                rows="3"
                spellcheck="false"
                placeholder=placeholder
                prop:value=move || if file.read().is_empty() { cases.get() } else { String::new() }
                on:input=on_input
            />
            <p class="quiet">{move || format!("They are run through {}, and through the rules as they are now.", earlier.read().0)}</p>
            <p class="impact-tools">
                <label class="button">"Open a file of cases"<input type="file" class="visually-hidden" on:change=pick_cases /></label>
                <label class="button">"Compare with a file"<input type="file" class="visually-hidden" on:change=pick_earlier /></label>
                <button on:click=keep_as_earlier>"Compare with now"</button>
            </p>
            <section aria-label="Effect of the change" aria-live="polite" class:outdated=move || effects.progress.read().is_some()>
                {move || effects.with(Effects::clone).filter(|_| has_cases()).map(listing)}
            </section>
        </details>
    }
}
