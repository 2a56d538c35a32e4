//! A tree's results: the drawing, the risk, and what would change the plan.

use leptos::prelude::*;
use web_sys::{Element, MouseEvent};
use weighpoint::unstable::base::error::Result;
use weighpoint::unstable::base::work::Work;
use weighpoint::unstable::kinds::tree::{self, Analysis, Coverage, NodeKind, charts};
use weighpoint::unstable::present::chart::Chart;

use super::commands::{Side, Toolbar};
use super::outline::name_entry;
use super::{TreeState, formula_field};
use crate::widgets::{ChartFrame, Field, NumbersTable, Select};

const MOST_STEPS_LISTED: usize = 100;

/// The tree, its risk or its sensitivity, by `tab`. A payoff table's tree is not `editable`.
pub fn result_view(state: TreeState, tab: usize, editable: bool) -> AnyView {
    match tab {
        0 => view! { <Drawing state editable /> }.into_any(),
        1 => {
            let policy = move || {
                state.with_analysis(|it| {
                    charts::policy(it, MOST_STEPS_LISTED).ok().filter(|table| !table.rows.is_empty())
                })
            };
            view! {
                <ChartFrame draw=drawn(state, |analysis, width| Ok(charts::risk_profile(analysis, width)?)) />
                {move || policy().map(|table| view! { <h2>"The best policy"</h2><NumbersTable table /> })}
            }
            .into_any()
        }
        _ => view! { <WhatIf state /> }.into_any(),
    }
}

fn drawn(
    state: TreeState,
    chart: impl Fn(&Analysis, i32) -> Result<Chart> + Send + Sync + 'static,
) -> Callback<i32, Option<Result<Chart>>> {
    Callback::new(move |width| state.with_analysis(|analysis| Some(chart(analysis, width))))
}

#[component]
fn Drawing(state: TreeState, editable: bool) -> impl IntoView {
    let is_wide = RwSignal::new(false);
    let picked = RwSignal::new(false);
    let on_click = move |event: MouseEvent| {
        let Some(branch) = event_target::<Element>(&event).get_attribute("data-path") else { return };
        // Not `dblclick`: the first click redraws the picture, so the second lands on a new element.
        if event.detail() == 2 || !editable {
            state.toggle_fold(&branch);
        }
        if editable {
            state.select(&branch);
            picked.set(true);
        }
    };
    let set_best_only = move |event| state.view.update(|view| view.is_best_only = event_target_checked(&event));
    let selected = Memo::new(move |_| state.selected().filter(|_| picked.get()));
    let hint =
        if editable { "Click a branch to change it, or twice to fold it." } else { "Click a branch to fold it." };
    view! {
        <div class="drawing" class:full-width=is_wide on:click=on_click>
            <div class="switches">
                <label><input type="checkbox" prop:checked=move || state.view.read().is_best_only on:change=set_best_only /> "Best policy only"</label>
                <label class="wide-only"><input type="checkbox" bind:checked=is_wide /> "Full width"</label>
                <span class="quiet">{hint}</span>
            </div>
            <ChartFrame zoomable=true draw=drawn(state, move |analysis, _| Ok(charts::drawing(analysis, &state.view.read())?)) />
        </div>
        {move || selected.get().map(|branch| inspector(state, branch))}
    }
}

/// The fields and commands of the branch picked in the drawing.
fn inspector(state: TreeState, branch: String) -> impl IntoView {
    let (open, branch) = (state.open, StoredValue::new(branch));
    let name = open.watch(move |document| name_entry(state, document, &branch.read_value()));
    let rename = Callback::new(move |text: String| {
        open.edit_field(branch.get_value(), |document| tree::edit::rename(document, &branch.read_value(), &text))
    });
    let is_chance = open.watch(move |document| {
        tree::edit::place(&branch.read_value()).and_then(|(node, _)| tree::edit::kind(document, node))
            == Some(NodeKind::Chance)
    });
    let field = move |label, key: &str, placeholder| {
        formula_field(open, state.outcome, label, &format!("{}/{key}", branch.read_value()), placeholder)
    };
    view! {
        <section class="inspector" aria-label="Selected branch">
            <div class="fields">
                <Field label="Branch name" entry=name on_input=rename />
                {move || is_chance.get().then(|| field("Probability", "probability", ""))}
                {field("Payoff", "payoff", "0")}
            </div>
            <Toolbar state side=Side::Drawing />
        </section>
    }
}

#[component]
fn WhatIf(state: TreeState) -> impl IntoView {
    let choices = Memo::new(move |_| {
        let swept = |analysis: &Analysis| {
            Some(
                analysis
                    .swings
                    .iter()
                    .map(|swing| analysis.tree.variables.names[swing.slot].clone())
                    .collect::<Vec<_>>(),
            )
        };
        state.with_analysis(swept).unwrap_or_default()
    });
    let picked = [RwSignal::new(String::new()), RwSignal::new(String::new())];
    // Until the user picks, the two that matter most.
    let sides = Memo::new(move |_| {
        let (names, [x, y]) =
            (choices.get(), picked.map(|name| Some(name.get()).filter(|name| choices.read().contains(name))));
        let x = x.or_else(|| names.iter().find(|name| Some(*name) != y.as_ref()).cloned())?;
        Some([x.clone(), y.filter(|y| *y != x).or_else(|| names.into_iter().find(|name| *name != x))?])
    });
    let can_map = Memo::new(move |_| {
        sides.read().is_some() && state.with_analysis(|analysis| analysis.first_step().map(drop)).is_some()
    });
    let map = drawn(state, move |analysis, width| {
        let [x, y] = sides.get().unwrap_or_default().map(|name| analysis.tree.variables.slot(&name));
        Ok(charts::map(analysis, &analysis.map([x?, y?], Work::LIVE)?, width))
    });
    let picker = move |(side, label): (usize, &'static str)| {
        let choices =
            Signal::derive(move || choices.get().into_iter().map(|name| (name.clone(), name)).collect::<Vec<_>>());
        let value = Signal::derive(move || sides.get().map(|sides| sides[side].clone()).unwrap_or_default());
        view! { <Select label choices value on_change=Callback::new(move |name| picked[side].set(name)) /> }
    };
    let advice = move || match state.with_analysis(|analysis| Some(analysis.coverage)) {
        Some(Coverage::LeftOut) => {
            "Moving every variable would take too long. In a tree, give those that matter a low or a high end."
        }
        _ => "Give an uncertain figure a name under Variables, and its effect on the plan shows here.",
    };
    let none = move || view! { <p class="empty">{advice}</p> };
    view! {
        <Show when=move || !choices.read().is_empty() fallback=none>
            <ChartFrame draw=drawn(state, |analysis, width| Ok(charts::tornado(analysis, width)?)) />
        </Show>
        <Show when=move || can_map.get()>
            <h2>"Two at a time"</h2>
            <div class="fields">{[(0, "Across"), (1, "Up")].map(picker)}</div>
            <ChartFrame draw=map />
        </Show>
    }
}
