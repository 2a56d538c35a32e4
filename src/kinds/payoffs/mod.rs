//! The editor and the results of a payoff table.

mod sheet;
mod signals;

use std::sync::Arc;

use leptos::prelude::*;
use weighpoint::unstable::base::notes::Notes;
use weighpoint::unstable::document::{Document, Kind};
use weighpoint::unstable::kinds::payoffs::fields::{HURWICZ_ALPHA, TEST_COST};
use weighpoint::unstable::kinds::payoffs::{self, outline::TABS, read};
use weighpoint::unstable::present::outline::Topic;

use crate::kinds::tree::{AttitudeFields, Drawing, ObjectiveField, TreeState, formula_field};
use crate::shell::results::{self, Section};
use crate::shell::table_sheet::TableSheet;
use crate::shell::{Open, Outcome, Panes};
use crate::widgets::grid::Grid;

pub fn panes(open: Open, outcome: Outcome) -> Panes {
    let editor = move || {
        view! {
            <Grid
                id="payoffs"
                label="Payoffs"
                sheet=Arc::new(TableSheet::new(open, sheet::Payoffs { open, outcome }))
            />
            <p class="quiet hint">
                "Type rest for what the other probabilities leave. Clear them all to compare without any."
            </p>
            <Test open outcome />
            <AttitudeFields open outcome first=move || view! { <ObjectiveField open /> }>
                {formula_field(open, outcome, "Optimism, for the Hurwicz rule", &HURWICZ_ALPHA.path(), "0.5")}
            </AttitudeFields>
        }
    };
    let results = move || view! { <Results open outcome /> };
    Panes {
        can_edit: payoffs::edit::fits_a_grid,
        editor: editor.into(),
        results: results.into(),
        before_a_result: ViewFn::default(),
    }
}

#[component]
fn Test(open: Open, outcome: Outcome) -> impl IntoView {
    let has_test = open.watch(|document| !payoffs::edit::signals(document).is_empty());
    let add = move |_| {
        open.edit(|document| (0..2).for_each(|_| payoffs::edit::add_signal(document)));
        crate::browser::focus_soon("[aria-label='Cost of the test']".into());
    };
    let remove = move |_| {
        open.edit(payoffs::edit::remove_test);
        crate::browser::focus_soon("#add-test".into());
    };
    let offer = move || {
        view! {
            <p class="quiet hint">
                "Could a survey, a trial or an expert tell you something first? See what that would be worth."
            </p>
            <button id="add-test" on:click=add>"Add a test"</button>
        }
    };
    view! {
        <h2>"A test before choosing"</h2>
        <Show when=move || has_test.get() fallback=offer>
            <div class="fields">{formula_field(open, outcome, "Cost of the test", &TEST_COST.path(), "0")}</div>
            <p class="quiet hint">"How often the test gives each result in each state. A column adds to 100%."</p>
            <Grid
                id="signals"
                label="Chances of the test's results"
                sheet=Arc::new(signals::Signals { open, outcome })
            />
            <p class="hint"><button class="link" on:click=remove>"Remove the test"</button></p>
        </Show>
    }
}

#[component]
fn Results(open: Open, outcome: Outcome) -> impl IntoView {
    let state = TreeState::new(open, outcome);
    let has_tree = Memo::new(move |_| {
        outcome.last_good.read().as_ref().is_some_and(|summary| summary.topics.contains(&Topic::Plan))
    });
    // From the document, since the last result may be a moment behind it.
    let edit_as_tree = move |_| match open
        .peek(|document| read::table(document.counted().model(), &mut Notes::default())?.to_tree())
    {
        Ok(model) => {
            open.edit(|document| document.take_model(Document::new(Kind::Tree, "", model)));
            open.notices.say("This is now a tree, whose variables drive Bayes' rule. Undo brings the table back.");
        }
        Err(error) => open.notices.say(error.to_string()),
    };
    let is_stale = move || outcome.fault.with(Option::is_some);
    let of_tree = move |topic, picks| {
        let none = || {
            view! {
                <p class="empty">"This needs probabilities for the states, and a table small enough to be a tree."</p>
            }
        };
        view! {
            <Show when=move || has_tree.get() fallback=none>
                {match topic {
                    Topic::Plan => view! { <Drawing state topic editable=false /> }.into_any(),
                    _ => view! { <Section outcome topic picks /> }.into_any(),
                }}
                <p class="quiet hint">
                    "To change its shape or the ranges, "
                    <button class="link" disabled=is_stale on:click=edit_as_tree>"edit it as a tree"</button>
                    "."
                </p>
            </Show>
        }
    };
    results::tabs(&TABS, move |topic, picks| match topic {
        Topic::Result | Topic::Notes => view! { <Section outcome topic picks /> }.into_any(),
        _ => of_tree(topic, picks).into_any(),
    })
}
