//! The rules of a portfolio: what must be chosen, what requires what, and what cannot go together.

use leptos::prelude::*;
use weighpoint::unstable::document::table::Axis;
use weighpoint::unstable::kinds::matrix::edit::TABLE;
use weighpoint::unstable::kinds::matrix::portfolio::edit::{self, Rule};

use crate::browser;
use crate::shell::Open;
use crate::widgets::{Icon, IconButton, Select, gradually};

const MUST: &str = "must be chosen";
const REQUIRES: &str = "requires";
const EXCLUDES: &str = "cannot go with";
const RULES_IN_A_TURN: usize = 100;

pub fn view(open: Open) -> AnyView {
    let rules = open.watch(edit::rules);
    let count = gradually(RULES_IN_A_TURN, move || rules.read().len());
    let listed = move || rules.read().iter().take(count.get()).cloned().collect::<Vec<_>>();
    let row = move |rule: Rule| {
        let words = rule.in_words();
        let label = format!("Remove the rule: {words}");
        let remove = move |_| {
            open.edit(|document| edit::remove_rule(document, &rule));
            browser::focus_soon(".portfolio .new-rule select".into());
        };
        view! { <li><span>{words}</span><IconButton icon=Icon::Remove label on_click=remove /></li> }
    };
    view! {
        <section aria-label="Rules">
            <h2>"Rules"</h2>
            {new_rule(open)}
            <ul class="portfolio-rules">
                <For
                    each=listed
                    key=Rule::clone
                    children=row
                />
            </ul>
        </section>
    }
    .into_any()
}

/// The lists are in the order of the alphabet, so that typing a name's start finds it among hundreds.
fn new_rule(open: Open) -> impl IntoView {
    let choices = open.watch(|document| {
        let mut names = TABLE.names(document, Axis::Rows);
        names.sort_by_cached_key(|name| name.to_lowercase());
        let named = names.into_iter().map(|name| (name.clone(), name));
        [(String::new(), "Pick one".to_owned())].into_iter().chain(named).collect::<Vec<_>>()
    });
    let [option, kind, other] = ["", MUST, ""].map(|text| RwSignal::new(text.to_owned()));
    let rule = Memo::new(move |_| {
        let known =
            |name: String| (!name.is_empty() && choices.read().iter().any(|(key, _)| *key == name)).then_some(name);
        let option = known(option.get())?;
        let other = known(other.get()).filter(|other| *other != option);
        Some(match kind.get().as_str() {
            REQUIRES => Rule::Requires(option, other?),
            EXCLUDES => Rule::Excludes(vec![option, other?]),
            _ => Rule::Must(option),
        })
    });
    let add =
        move |_| rule.get_untracked().into_iter().for_each(|rule| open.edit(|document| edit::add_rule(document, rule)));
    let kinds: Vec<_> = [MUST, REQUIRES, EXCLUDES].map(|kind| (kind.to_owned(), kind.to_owned())).into();
    let set = |signal: RwSignal<String>| Callback::new(move |text| signal.set(text));
    view! {
        <div class="fields new-rule">
            <Select label="Option" choices value=option on_change=set(option) />
            <Select label="Rule" choices=kinds value=kind on_change=set(kind) />
            <Show when=move || *kind.read() != MUST>
                <Select label="Other option" choices value=other on_change=set(other) />
            </Show>
            <button disabled=move || rule.read().is_none() on:click=add>"Add the rule"</button>
        </div>
    }
}
