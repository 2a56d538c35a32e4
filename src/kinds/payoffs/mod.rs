//! The editor and the results of a payoff table.

mod sheet;
mod signals;

use std::sync::Arc;

use leptos::prelude::*;
use weighpoint::unstable::base::notes::Notes;
use weighpoint::unstable::document::{Document, Kind};
use weighpoint::unstable::kinds::payoffs::{self, charts, read};

use crate::kinds::tree::{self, AttitudeFields, TreeState, formula_field};
use crate::shell::table_sheet::TableSheet;
use crate::shell::{Open, Outcome, Panes};
use crate::widgets::grid::Grid;
use crate::widgets::{ChartFrame, NumbersTable, Tabs};

pub fn panes(open: Open, outcome: Outcome) -> Panes {
    let editor = move || {
        view! {
            <Grid id="payoffs" label="Payoffs" sheet=Arc::new(TableSheet::new(open, sheet::Payoffs { open, outcome })) />
            <p class="quiet hint">"Type rest for what the other probabilities leave. Clear them all to compare without any."</p>
            <Test open outcome />
            <AttitudeFields open outcome>{formula_field(open, outcome, "Optimism, for the Hurwicz rule", "/hurwicz_alpha", "0.5")}</AttitudeFields>
        }
    };
    let results = move || view! { <Results open outcome /> };
    Panes { kind: Kind::Payoffs, can_edit: payoffs::edit::fits_a_grid, editor: editor.into(), results: results.into() }
}

#[component]
fn Test(open: Open, outcome: Outcome) -> impl IntoView {
    let has_test = open.watch(|document| !payoffs::edit::signals(document).is_empty());
    let add = move |_| {
        open.edit(|document| (0..2).for_each(|_| payoffs::edit::add_signal(document)));
        crate::browser::focus_soon("[aria-label='Cost of the test']".into());
    };
    let offer = move || {
        view! {
            <p class="quiet hint">"Could a survey, a trial or an expert tell you something first? See what that would be worth."</p>
            <button on:click=add>"Add a test"</button>
        }
    };
    view! {
        <h2>"A test before choosing"</h2>
        <Show when=move || has_test.get() fallback=offer>
            <div class="fields">{formula_field(open, outcome, "Cost of the test", "/test_cost", "0")}</div>
            <p class="quiet hint">"How often the test gives each result in each state. A column adds to 100%."</p>
            <Grid id="signals" label="Chances of the test's results" sheet=Arc::new(signals::Signals { open, outcome }) />
        </Show>
    }
}

#[component]
fn Results(open: Open, outcome: Outcome) -> impl IntoView {
    let (tab, state) = (RwSignal::new(0), TreeState::new(open, outcome));
    let has_tree = Memo::new(move |_| outcome.with(|solution| solution.tree().map(drop)).is_some());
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
    let regrets = Callback::new(move |width| {
        outcome.with(|solution| Some(charts::regrets(solution.payoffs()?, width).map_err(Into::into)))
    });
    let rules =
        move || outcome.with(|solution| Some(view! { <NumbersTable table=charts::rules(solution.payoffs()?) /> }));
    let readings = move || {
        let table = outcome.with(|solution| charts::readings(solution.payoffs()?))?;
        Some(view! { <h2>"What each result would tell you"</h2><NumbersTable table /> })
    };
    let is_stale = move || outcome.fault.with(Option::is_some);
    view! {
        <Tabs label="Result view" names=&["Result", "Tree", "Risk", "What if"] selected=tab />
        {move || match tab.get() {
            0 => view! {
                <ChartFrame draw=regrets />
                <h2>"What each rule picks"</h2> {rules}
                <p class="quiet hint">"Maximin goes by the worst case, maximax by the best, Hurwicz by a blend of the two, and Laplace by the plain average."</p>
                {readings} {outcome.notes_view()}
            }
            .into_any(),
            _ if !has_tree.get() => view! { <p class="empty">"This needs probabilities for the states, and a table small enough to be a tree."</p> }.into_any(),
            tab => view! {
                {tree::result_view(state, tab - 1, false)}
                <p class="quiet hint">
                    "To change its shape or the ranges, " <button class="link" disabled=is_stale on:click=edit_as_tree>"edit it as a tree"</button> "."
                </p>
            }
            .into_any(),
        }}
    }
}
