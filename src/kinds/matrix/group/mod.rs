//! Deciding together with no server: each member is sent a view to score, and the organiser collects them.

mod collecting;
mod inviting;
mod members;
pub mod ratings;

use leptos::prelude::*;
use weighpoint::unstable::kinds::matrix::edit::members::{all, owner};
use weighpoint::unstable::kinds::matrix::edit::{TABLE, fingerprint, is_pooled_in};
use weighpoint::unstable::kinds::matrix::fields::AGGREGATION;
use weighpoint::unstable::present::outline::Topic;

use crate::shell::results::Section;
use crate::shell::{Open, Outcome};
use crate::widgets::Select;

const AGGREGATIONS: [(&str, &str); 3] =
    [("pooled", "Pooling each score"), ("mean", "The mean of their totals"), ("borda", "Points for their rankings")];

#[component]
pub(super) fn Together(open: Open, outcome: Outcome) -> impl IntoView {
    let has_members = open.watch(|document| !all(document).is_empty());
    let is_a_view = open.watch(|document| owner(document).is_some());
    let opening = || {
        view! {
            <p class="finding">"Decide together, with no account or server."</p>
            <p>"Send each member a view of their own. They score it without seeing the others, and send it back."</p>
        }
    };
    let of_a_view =
        || view! { <p class="empty">"This is one member's view. The organiser has the group's result."</p> };
    view! {
        <Show when=move || !is_a_view.get() fallback=of_a_view>
            <Show when=move || has_members.get() fallback=opening><JointResult open outcome /></Show>
            <inviting::OwnView open />
            <inviting::Invitation open />
            <collecting::Collection open />
            <Fingerprint open />
        </Show>
    }
}

/// A matrix that others are to score has no result until they have.
#[component]
pub fn BeforeAResult(open: Open, outcome: Outcome) -> impl IntoView {
    let is_asked_for = RwSignal::new(false);
    let has_members = open.watch(|document| !all(document).is_empty());
    let can_be_sent = open.watch(|document| owner(document).is_none() && !TABLE.is_untouched(document));
    let offer = move || {
        view! {
            <p class="offer-group" hidden=move || !can_be_sent.get() || outcome.is_behind.get()>
                <button class="link" on:click=move |_| is_asked_for.set(true)>"Have a group score it"</button>
            </p>
        }
    };
    view! {
        <Show when=move || is_asked_for.get() || has_members.get() fallback=offer>
            <div class="awaited-group"><Together open outcome /></div>
        </Show>
    }
}

#[component]
fn JointResult(open: Open, outcome: Outcome) -> impl IntoView {
    let choices: Vec<_> = AGGREGATIONS.map(|(name, title)| (name.to_owned(), title.to_owned())).into();
    let value =
        open.watch(|document| document.beside(AGGREGATION.key).as_str().unwrap_or("mean").trim().to_lowercase());
    let on_change = Callback::new(move |name: String| {
        open.edit(|document| document.set_beside(AGGREGATION.key, Some(name.into())))
    });
    let is_pooled = open.watch(is_pooled_in);
    view! {
        <div class="fields"><Select label="Combine by" choices value on_change /></div>
        <Show when=move || is_pooled.get()><ratings::PooledScores open outcome /></Show>
        <members::Members open />
        <Section outcome topic=Topic::Group />
    }
}

/// To be published before the bids come in, when there can be no report yet.
#[component]
fn Fingerprint(open: Open) -> impl IntoView {
    let is_shown = RwSignal::new(false);
    let print =
        move || is_shown.get().then(|| open.with(|document| fingerprint::of_weights_and_scales(&document.counted())));
    view! {
        <details class="fingerprint" on:toggle=move |_| is_shown.update(|shown| *shown = !*shown)>
            <summary>"Fingerprint of the weights and scales"</summary>
            <p>"Publish it before scoring begins. Reports have the same one unless a weight, scale or rule has changed."</p>
            <code>{print}</code>
        </details>
    }
}
