//! A matrix's results, in the order of the questions: what, why, and what if.

use leptos::prelude::*;
use weighpoint::unstable::base::error::Error;
use weighpoint::unstable::base::work::Work;
use weighpoint::unstable::document::table::Axis;
use weighpoint::unstable::kinds::matrix::edit::TABLE;
use weighpoint::unstable::kinds::matrix::{Analysis, charts};
use weighpoint::unstable::present::chart::Chart;

use super::MatrixState;
use super::group::Together;
use super::trust::HowSure;
use crate::widgets::{ChartFrame, NumbersTable, Select, Tabs};

#[component]
pub(super) fn Results(state: MatrixState) -> impl IntoView {
    let tab = RwSignal::new(0);
    let pair = [RwSignal::new(String::new()), RwSignal::new(String::new())];
    view! {
        <Tabs label="Result view" names=&["Result", "Why", "What if", "How sure?", "Group"] selected=tab />
        {move || match tab.get() {
            0 => view! { <Ranking state /> {frame(state, charts::heat_map)} {state.outcome.notes_view()} }.into_any(),
            1 => view! { <Why state pair /> }.into_any(),
            2 => view! { <WhatIf state /> }.into_any(),
            3 => view! { <HowSure state /> }.into_any(),
            _ => view! { <Together state /> }.into_any(),
        }}
    }
}

/// Its numbers take as long as its picture, so they wait until they are asked for.
#[component]
fn Ranking(state: MatrixState) -> impl IntoView {
    let draw = Callback::new(move |width| {
        state.with_analysis(|it| Some(charts::ranking_alone(it, width).map_err(Into::into)))
    });
    let numbers = Callback::new(move |()| state.with_analysis(|analysis| charts::ranking_table(analysis).ok()));
    view! { <ChartFrame draw numbers /> }
}

fn frame<E: Into<Error>>(
    state: MatrixState,
    chart: impl Fn(&Analysis, i32) -> Result<Chart, E> + Send + Sync + 'static,
) -> impl IntoView {
    let draw =
        Callback::new(move |width| state.with_analysis(|analysis| Some(chart(analysis, width).map_err(Into::into))));
    view! { <ChartFrame draw /> }
}

/// `pair` holds the names picked; where there is none, the winner meets the runner-up.
#[component]
fn Why(state: MatrixState, pair: [RwSignal<String>; 2]) -> impl IntoView {
    let sides = move |analysis: &Analysis| {
        let [a, b] =
            pair.map(|name| name.with(|name| analysis.ranked.options.iter().position(|option| option == name)));
        let best_but =
            |other: Option<usize>| analysis.places.iter().map(|place| place.index).find(|it| Some(*it) != other);
        let a = a.or(best_but(b)).unwrap_or(analysis.winner());
        [a, b.filter(|b| *b != a).or(best_but(Some(a))).unwrap_or(a)]
    };
    let choices = Signal::derive(move || {
        let names = state.with_analysis(|analysis| {
            Some(analysis.ranked.options.iter().map(|it| (it.clone(), it.clone())).collect())
        });
        names.unwrap_or_default()
    });
    let picker = move |(side, label): (usize, &'static str)| {
        let value =
            Memo::new(move |_| state.with_analysis(|it| Some(it.name(sides(it)[side]).to_owned())).unwrap_or_default());
        view! { <Select label choices value on_change=Callback::new(move |name| pair[side].set(name)) /> }
    };
    view! {
        <Show when=move || { choices.read().len() > 1 } fallback=|| view! { <p class="empty">"Only one option is ranked, so there is nothing to compare."</p> }>
            <div class="fields">{[(0, "Compare"), (1, "With")].map(picker)}</div>
            {frame(state, move |analysis, width| {
                let [a, b] = sides(analysis);
                charts::head_to_head(analysis, a, b, width)
            })}
        </Show>
    }
}

#[component]
fn WhatIf(state: MatrixState) -> impl IntoView {
    // By name, since a blank criterion is in the grid and not in the result.
    let names = state.open.watch(|document| TABLE.names(document, Axis::Columns));
    // Until the user picks one, the criterion that is nearest to changing the result.
    let criterion = move |analysis: &Analysis| {
        let picked = state.criterion.get().and_then(|index| names.read().get(index).cloned());
        let picked = picked.and_then(|name| analysis.ranked.criteria.iter().position(|it| it.name == name));
        picked.or_else(|| analysis.switches().first().map(|switch| switch.criterion)).unwrap_or(0)
    };
    let choices = Signal::derive(move || {
        let names = |analysis: &Analysis| {
            Some(analysis.ranked.criteria.iter().zip(0..).map(|(it, at)| (format!("{at}"), it.name.clone())).collect())
        };
        state.with_analysis(names).unwrap_or_default()
    });
    let value =
        Memo::new(move |_| state.with_analysis(|analysis| Some(criterion(analysis).to_string())).unwrap_or_default());
    let on_change = Callback::new(move |index: String| {
        let name = state.with_analysis(|it| Some(it.ranked.criteria.get(index.parse::<usize>().ok()?)?.name.clone()));
        state.criterion.set(name.and_then(|name| names.read().iter().position(|other| *other == name)));
    });
    view! {
        <div class="fields"><Select label="Change the weight of" choices value on_change /></div>
        {frame(state, move |analysis, width| charts::weight_lines(analysis, criterion(analysis), width, Work::FULL))}
        <h2>"Switching points" <small>"The weight as you would type it, the others unchanged."</small></h2>
        {move || state.with_analysis(|analysis| Some(view! { <NumbersTable table=charts::switching_points(analysis) /> }))}
    }
}
