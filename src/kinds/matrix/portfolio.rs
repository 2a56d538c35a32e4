//! The Portfolio tab: the chosen set, its budgets, the frontier and the rules.

mod frontier;
mod rules;

use leptos::prelude::*;
use weighpoint::unstable::document::Document;
use weighpoint::unstable::kinds::matrix::fields::BUDGET;
use weighpoint::unstable::kinds::matrix::portfolio::edit::budgeted;
use weighpoint::unstable::kinds::matrix::portfolio::{Overview, Spending};
use weighpoint::unstable::present::chart::DataTable;
use weighpoint::unstable::view::portfolio::AskPortfolio;

use super::MatrixState;
use crate::shell::ScaleFixing;
use crate::widgets::{Field, NumbersTable};

pub(super) fn view(state: MatrixState) -> AnyView {
    let MatrixState { open, outcome, .. } = state;
    let asked = outcome.ask(|| Some(AskPortfolio));
    let overview = Memo::new(move |_| asked.with(Clone::clone).flatten());
    let has_set = Memo::new(move |_| overview.read().is_some());
    let is_outdated = move || !outcome.is_current() || asked.progress.read().is_some();
    let finding = move || match &*asked.answer.read() {
        Some(Ok(Some(Overview { finding, .. }))) => {
            view! { <p class="finding" class:outdated=is_outdated>{finding.clone()}</p> }.into_any()
        }
        Some(Err(error)) => {
            view! { <p class="callout invalid">{error.to_string()} " " {ScaleFixing::offer(error)}</p> }.into_any()
        }
        _ => ().into_any(),
    };
    let budgets = open.watch(budgeted);
    let list = move |title: &'static str, table: fn(&Overview) -> &DataTable| {
        let table =
            Memo::new(move |_| overview.read().as_ref().map(table).filter(|table| !table.rows.is_empty()).cloned());
        move || {
            table.get().map(|table| {
                view! {
                    <section aria-label=title class:outdated=is_outdated>
                        <h2>{format!("{title} ({})", table.rows.len())}</h2>
                        <NumbersTable table />
                    </section>
                }
            })
        }
    };
    view! {
        <div class="portfolio">
            {finding}
            <ul class="budgets" aria-label="Budgets">
                <For each=move || budgets.get() key=|criterion| *criterion let:criterion>
                    {budget(state, criterion, overview)}
                </For>
            </ul>
            {move || has_set.get().then(|| untrack(|| frontier::view(open, outcome)))}
            {list("Chosen", |overview| &overview.chosen)}
            {list("Left out", |overview| &overview.left_out)}
            {rules::view(open)}
        </div>
    }
    .into_any()
}

fn budget(state: MatrixState, criterion: usize, overview: Memo<Option<Overview>>) -> AnyView {
    let open = state.open;
    let path = move |document: &Document| document.criterion(criterion).path(BUDGET);
    let name = open.watch(move |document| document.criterion(criterion).name());
    let entry = open.watch(move |document| state.number_entry(document, &path(document)));
    // A field that is emptied to be typed anew keeps its budget, or this tab would go from under it.
    let on_input = Callback::new(move |text: String| {
        if !text.trim().is_empty() {
            open.edit_field(open.peek(path), |document| {
                let unit = document.criterion(criterion).unit();
                document.enter_number(&path(document), &text, &unit, open.decimal_mark);
            });
        }
    });
    let refill = move |event: web_sys::FocusEvent| {
        event_target::<web_sys::HtmlInputElement>(&event).set_value(&entry.read_untracked().text);
    };
    let spending = Memo::new(move |_| {
        overview.read().as_ref()?.spending.iter().find(|spending| spending.criterion == *name.read()).cloned()
    });
    let share = move || spending.read().as_ref().map_or(0.0, |spending| spending.share().to_f64()).to_string();
    view! {
        <li on:focusout=refill>
            {move || view! { <Field label=format!("Budget for {}", name.get()) entry on_input /> }}
            <div class="spent">
                <span>{move || spending.read().as_ref().map(Spending::in_words)}</span>
                <div class="track"><div style=("--at", share) /></div>
            </div>
        </li>
    }
    .into_any()
}
