//! How the guesses are drawn: which move together, how many times, and from what seed.

use leptos::prelude::*;
use weighpoint::unstable::document::Document;
use weighpoint::unstable::kinds::tree::edit::{correlations, variables};
use weighpoint::unstable::kinds::tree::fields::{ITERATIONS, SEED};

use super::{TreeState, formula_field};
use crate::widgets::{Icon, IconButton, Select};

fn guesses(document: &Document) -> Vec<String> {
    variables::names(document).into_iter().filter(|name| variables::is_a_guess(document, name)).collect()
}

#[component]
pub(super) fn Settings(state: TreeState) -> impl IntoView {
    let TreeState { open, outcome, .. } = state;
    let (guesses, count) = (open.watch(guesses), open.watch(correlations::count));
    let is_set = open.watch(|document| [ITERATIONS, SEED].iter().any(|field| document.get(&field.path()).is_some()));
    let line = move |index| correlation(state, index, guesses);
    let add = move |_| open.edit(|document| correlations::add(document, &guesses.get_untracked()));
    view! {
        <Show when=move || !guesses.read().is_empty() || count.get() != 0 || is_set.get()>
            <details class="draws" open=count.get_untracked() != 0>
                <summary>"How the guesses are drawn"</summary>
                <div class="fields">
                    {formula_field(open, outcome, "Draws", &ITERATIONS.path(), "10,000")}
                    {formula_field(open, outcome, "Seed", &SEED.path(), "0")}
                </div>
                <p class="quiet hint">
                    "Each guess is drawn by itself, unless you say that two move together: near 1 if they rise \
                     together, and near -1 if one falls as the other rises."
                </p>
                <For each=move || 0..count.get() key=|index| *index children=line />
                <button disabled=move || { guesses.read().len() < 2 } on:click=add>"Add two that move together"</button>
            </details>
        </Show>
    }
}

fn correlation(state: TreeState, index: usize, guesses: Memo<Vec<String>>) -> impl IntoView {
    let TreeState { open, outcome, .. } = state;
    let pair = open.watch(move |document| correlations::pair(document, index));
    let side = move |side: usize, label: &'static str| {
        let value = Signal::derive(move || pair.read()[side].clone());
        let choices = Signal::derive(move || {
            let stray = Some(value.get()).filter(|own| !guesses.read().contains(own));
            guesses.get().into_iter().chain(stray).map(|name| (name.clone(), name)).collect()
        });
        let on_change = Callback::new(move |name| {
            let mut changed = pair.get_untracked();
            changed[side] = name;
            open.edit(|document| correlations::set_pair(document, index, changed));
        });
        view! { <Select label choices value on_change /> }
    };
    let fault = move || outcome.fault_at(&correlations::pair_path(index));
    view! {
        <div class="correlation" role="group" aria-label=format!("Correlation {}", index + 1)>
            {side(0, "This guess")} {side(1, "Moves with")}
            {formula_field(open, outcome, "Correlation", &correlations::rank_path(index), "-1 to 1")}
            <IconButton
                icon=Icon::Remove
                label="Remove this correlation"
                on_click=move |_| open.edit(|document| correlations::remove(document, index))
            />
            {move || fault().map(|fault| view! { <small class="invalid">{fault}</small> })}
        </div>
    }
    .into_any()
}
