//! Each criterion's share of the weight on a slider, with its unit, must-have and note behind a button.

use leptos::prelude::*;
use weighpoint::unstable::base::error::Error;
use weighpoint::unstable::base::field;
use weighpoint::unstable::base::number::typed::Typed;
use weighpoint::unstable::base::number::{Computed, Number};
use weighpoint::unstable::document::Document;
use weighpoint::unstable::document::table::Axis;
use weighpoint::unstable::kinds::matrix;
use weighpoint::unstable::kinds::matrix::edit::TABLE;
use weighpoint::unstable::kinds::matrix::edit::elicitation;
use weighpoint::unstable::kinds::matrix::edit::elicitation::Subject;
use weighpoint::unstable::kinds::matrix::fields;
use weighpoint::unstable::view::matrix::{AskTicks, Tick};

use super::MatrixState;
use super::interview::Questions;
use crate::shell::Asked;
use crate::widgets::{Entry, Field, Icon, IconButton, Typing, gradually, in_view};

/// All of the weight would leave the other criteria no proportions to come back to.
const MOST_PERCENT: u32 = 99;
const ROWS_IN_A_TURN: usize = 20;

#[component]
pub(super) fn Criteria(state: MatrixState) -> impl IntoView {
    let list = NodeRef::<leptos::html::Ul>::new();
    let is_in_view = in_view(move || list.get().map(Into::into));
    let shares = Typing::memo(move || is_in_view.get(), move || state.open.with(matrix::edit::shares));
    let ticks = state.outcome.ask(move || (is_in_view.get() || !state.open.typing.holds_up()).then_some(AskTicks));
    let count = gradually(ROWS_IN_A_TURN, move || shares.read().len());
    let row = move |index: usize| {
        let share = Memo::new(move |_| shares.with(|shares| shares.get(index).copied().unwrap_or_default()));
        view! { <CriterionRow state index share ticks /> }
    };
    let offer = state.open.watch(|document| {
        let weights = elicitation::has_answers(document, &Subject::Weights)
            .then(|| elicitation::interview(document, &Subject::Weights).weights().ok());
        match weights.flatten() {
            Some(weights) if elicitation::follows(document, &Subject::Weights, &weights) => {
                "See the answers behind these weights"
            }
            _ => "Help me set weights",
        }
    });
    view! {
        <div class="heading-row">
            <h2>"Weights and must-haves" <small>"At a tick, the winner changes."</small></h2>
            <button id="help-with-weights" class="link" on:click=move |_| state.asking.set(Some(Subject::Weights))>
                {offer}
            </button>
        </div>
        {move || state.asking.get().map(|subject| view! { <Questions state subject /> })}
        <ul class="criteria" node_ref=list hidden=move || state.asking.read().is_some()>
            <For each=move || 0..count.get() key=|index| *index children=row />
        </ul>
    }
}

#[component]
fn CriterionRow(state: MatrixState, index: usize, share: Memo<Number>, ticks: Asked<Vec<Tick>>) -> impl IntoView {
    let open = state.open;
    let name = open.watch(move |document| TABLE.name(document, Axis::Columns, index));
    let must_have = open.watch(move |document| must_have(document, index));
    let is_expanded = RwSignal::new(false);
    let reweigh = move |change: &dyn Fn(&mut Document) -> Computed<()>| {
        open.edit_field(format!("share {index}"), |document| {
            change(document).unwrap_or_else(|fault| open.notices.say(Error::from(fault).to_string()));
        });
    };
    let slide = move |event| {
        let percent: u32 = event_target_value(&event).parse().unwrap_or(0);
        state.criterion.set(Some(index));
        reweigh(&|document| matrix::edit::set_share(document, index, Number::new(percent.min(MOST_PERCENT), 2)));
    };
    let switches = Memo::new(move |_| {
        let is_own = |tick: &&Tick| tick.criterion == *name.read();
        ticks.with(|ticks| ticks.iter().filter(is_own).cloned().collect::<Vec<_>>()).unwrap_or_default()
    });
    let tick =
        |tick: Tick| view! { <span class="tick" style=("--at", tick.share.to_string()) title=tick.description /> };
    let spoken = move || {
        let switches = switches.get().into_iter().map(|tick| tick.description);
        std::iter::once(share.get().percent(0)).chain(switches).collect::<Vec<_>>().join(". ")
    };
    view! {
        <li class:selected=move || state.criterion.get() == Some(index)>
            <span class="name">{name} <small>{must_have}</small></span>
            <span class="slider" style=("--at", move || share.get().reported().to_string())>
                <input
                    type="range"
                    min="0"
                    max="100"
                    aria-label=move || format!("Share of {}", name.get())
                    aria-valuetext=spoken
                    prop:value=move || share.get().percent(0).replace('%', "")
                    on:input=slide
                    on:change=move |_| reweigh(&|document| matrix::edit::rebalance_percentages(document, index))
                    on:focus=move |_| state.criterion.set(Some(index))
                />
                {move || switches.get().into_iter().map(tick).collect_view()}
            </span>
            <span class="share-figure">{move || share.get().percent(0)}</span>
            <IconButton
                icon=Icon::Settings
                label=Signal::derive(move || format!("Must-have, unit and note of {}", name.get()))
                attr:aria-expanded=move || is_expanded.get().to_string()
                on_click=move |_| is_expanded.update(|expanded| *expanded = !*expanded)
            />
            {move || is_expanded.get().then(|| view! { <Details state index /> })}
        </li>
    }
}

fn must_have(document: &Document, index: usize) -> Option<String> {
    let (unit, require) = (document.criterion(index).unit(), document.criterion(index).path(fields::REQUIRE));
    let bound = |end: field::Field| document.number(&end.within(&require)).map(|bound| bound.with_unit(&unit));
    let is_yes_or_no = |end: field::Field| {
        Typed::read(&document.typed_number(&end.within(&require))).is_some_and(|typed| typed.is_yes_or_no)
    };
    Some(match (bound(fields::MIN), bound(fields::MAX)) {
        (Some(min), _) if min == "1" && is_yes_or_no(fields::MIN) => "Must be Yes".into(),
        (_, Some(max)) if max == "0" && is_yes_or_no(fields::MAX) => "Must be No".into(),
        (Some(min), Some(max)) => format!("Must be {min} to {max}"),
        (Some(min), None) => format!("At least {min}"),
        (None, max) => format!("At most {}", max?),
    })
}

#[component]
fn Details(state: MatrixState, index: usize) -> impl IntoView {
    let open = state.open;
    let bound = move |label: &str, end: field::Field| {
        state.number_field(
            label.into(),
            end.within(&open.peek(|document| document.criterion(index).path(fields::REQUIRE))),
            Some(index),
            String::new(),
        )
    };
    let compare = move |_| {
        state.asking.set(Some(Subject::Scores(open.peek(|document| TABLE.name(document, Axis::Columns, index)))))
    };
    let words = move |label, field| {
        let entry =
            open.watch(move |document| Entry { text: document.criterion(index).text(field), ..Entry::default() });
        let on_input = Callback::new(move |text: String| {
            let path = open.peek(|document| document.criterion(index).path(field));
            open.edit_field(&path, |document| {
                document.set_text(&path, &text);
                state.reconsider(document, index..index + 1);
            });
        });
        view! { <Field label entry on_input /> }
    };
    view! {
        <div class="fields">
            <p class="quiet">
                "Must-have, unit and note of " {open.watch(move |document| TABLE.name(document, Axis::Columns, index))}
            </p>
            {bound("Must be at least", fields::MIN)}
            {bound("Must be at most", fields::MAX)}
            {words("Unit", fields::UNIT)}
            {words("Note", fields::NOTE)}
            <p><button class="link" on:click=compare>"A matter of taste? Score it by comparing the options"</button></p>
        </div>
    }
}
