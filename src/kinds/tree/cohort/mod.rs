//! The editor of a Markov node: its grid of transitions, and how long it runs.

mod sheet;

use std::sync::Arc;

use leptos::prelude::*;
use weighpoint::unstable::base::field::Field;
use weighpoint::unstable::base::keyword::Keyword;
use weighpoint::unstable::kinds::tree::edit::{Measure, cohort};
use weighpoint::unstable::kinds::tree::fields::{COUNTING, CYCLES, DISCOUNT_RATE, EFFECT_DISCOUNT_RATE, PROBABILITY};
use weighpoint::unstable::kinds::tree::{self, Counting};

use super::attitude::formula_field;
use super::state::TreeState;
use crate::browser;
use crate::widgets::Select;
use crate::widgets::grid::Grid;
use sheet::Transitions;

fn branch_before(node: &str) -> Option<&str> {
    node.strip_suffix("/then")
}

/// Shows a cohort's grid, and puts the caret in it.
pub(super) fn go_to(state: TreeState, node: &str) {
    branch_before(node).into_iter().for_each(|branch| state.select(branch));
    browser::focus_soon("#transitions input".into());
}

pub(super) fn add(state: TreeState, branch: &str) {
    if let Err(error) = tree::edit::check_room(branch, None) {
        return state.open.notices.say(error.to_string());
    }
    let mut node = String::new();
    state.open.edit(|document| node = cohort::add(document, branch));
    go_to(state, &node);
}

/// That of the selected branch; or else the one last shown, or the first.
#[component]
pub(super) fn Cohorts(state: TreeState) -> impl IntoView {
    let all = state.open.watch(cohort::all);
    let shown = Memo::new(move |earlier: Option<&Option<String>>| {
        let of_selected = state.view.read().selected.as_deref().map(tree::edit::then_path);
        let exists = |node: &String| all.read().iter().any(|(own, _)| own == node);
        let first = all.read().first().map(|(node, _)| node.clone());
        [of_selected, earlier.cloned().flatten(), first].into_iter().flatten().find(exists)
    });
    let has_any = Memo::new(move |_| shown.read().is_some());
    let value = Signal::derive(move || shown.get().unwrap_or_default());
    let on_change =
        Callback::new(move |node: String| branch_before(&node).into_iter().for_each(|branch| state.select(branch)));
    view! {
        <Show when=move || has_any.get()>
            <h2>"Cohort" <small>"A Markov model: states, and the moves between them."</small></h2>
            <Show when=move || { all.read().len() > 1 }>
                <div class="fields">
                    <Select label="Cohort after" choices=all value on_change />
                </div>
            </Show>
            {move || shown.get().map(|node| untrack(|| editor(state, node)))}
        </Show>
    }
}

fn editor(state: TreeState, node: String) -> AnyView {
    let TreeState { open, outcome, .. } = state;
    let (node, measure) = (StoredValue::new(node), open.watch(Measure::of));
    let path = move |field: Field| field.within(&node.read_value());
    let sheet = move |field, title| Arc::new(Transitions { open, outcome, node: node.get_value(), field, title });
    let countings: Vec<_> =
        Counting::all().map(|counting| (counting.name().to_owned(), counting.in_short().to_owned())).collect();
    let counting = open.watch(move |document| document.text(&path(COUNTING)).trim().to_lowercase());
    let set_counting =
        Callback::new(move |name: String| open.edit(|document| document.set_text(&path(COUNTING), &name)));
    let amounts_on_moving = move || {
        let grid = |(&(field, title), (id, label)): (&(Field, &'static str), (&'static str, &'static str))| {
            view! {
                <p class="quiet hint">{title} " of each move, for the share that makes it."</p>
                <Grid id label sheet=sheet(field, title) />
            }
        };
        let names = [("move-amounts", "Amounts of the moves"), ("move-effects", "Effects of the moves")];
        measure.get().fields().iter().zip(names).map(|pair| untrack(|| grid(pair))).collect_view()
    };
    let has_amounts_on_moving = open.peek(|document| cohort::has_amounts_on_moving(document, &node.read_value()));
    let remove = move |_| {
        let Some(branch) = branch_before(&node.read_value()).map(String::from) else { return };
        open.edit(|document| tree::edit::end_at(document, &branch));
    };
    view! {
        <Grid id="transitions" label="Transitions" sheet=sheet(PROBABILITY, "Chance") />
        <p class="quiet hint">
            "A row is a state: its share at the start, what a cycle in it brings, and the chance of each move in \
             a cycle. A formula may use cycle, as in 2% * cycle."
        </p>
        <div class="fields">
            {formula_field(open, outcome, "Cycles", &path(CYCLES), "How many")}
            {formula_field(open, outcome, "Discount rate", &path(DISCOUNT_RATE), "0% a cycle")}
            <Show when=move || measure.get() == Measure::CostAndEffect>
                {formula_field(open, outcome, "Discount rate of effects", &path(EFFECT_DISCOUNT_RATE), "The same")}
            </Show>
            <Select label="States count" choices=countings value=counting on_change=set_counting />
        </div>
        <details open=has_amounts_on_moving>
            <summary>"Amounts on moving, such as a repair"</summary>
            {amounts_on_moving}
        </details>
        <p class="hint" hidden=branch_before(&node.read_value()).is_none()>
            <button class="link" on:click=remove>"Remove this cohort"</button>
        </p>
    }
    .into_any()
}
