//! Reasons to doubt the verdict, each with its cure.

use leptos::prelude::*;
use weighpoint::unstable::base::warning::{Cure, Doubt, Warning};
use weighpoint::unstable::document::Document;
use weighpoint::unstable::kinds::matrix::edit::{scales, warnings};

use super::{Open, ScaleFixing};
use crate::browser;

/// More would push the verdict out of view.
const MOST_SHOWN: usize = 2;

#[component]
pub fn Warnings(open: Open, warnings: Memo<Vec<Warning>>) -> impl IntoView {
    let shows_all = RwSignal::new(false);
    let most = move || if shows_all.get() { usize::MAX } else { MOST_SHOWN };
    let rows = move || warnings.get().into_iter().take(most()).map(|warning| row(open, warning)).collect_view();
    let more = move || {
        let count = warnings.read().len().checked_sub(most()).filter(|count| *count > 0)?;
        let show = move |_| shows_all.set(true);
        Some(view! { <li><button class="link" on:click=show>{format!("Show {count} more")}</button></li> })
    };
    view! {
        <Show when=move || !warnings.read().is_empty()>
            <ul class="warnings" aria-label="Warnings">{rows} {more}</ul>
        </Show>
    }
}

fn row(open: Open, warning: Warning) -> impl IntoView {
    let action = move |label: String, change: Box<dyn Fn(&mut Document)>| {
        let press = move |_| {
            open.edit(&change);
            browser::focus("section.verdict");
        };
        view! { <button on:click=press>{label}</button> }
    };
    let apply = |cure: Cure| action(cure.label(), Box::new(move |document| warnings::cure(document, &cure)));
    let cure = warning.cure.clone().map(apply);
    // A cure says what its hint would.
    let hint = Some(warning.hint.clone()).filter(|_| cure.is_none());
    let keep = if matches!(warning.doubt, Doubt::DoubtfulReading) { "It is right" } else { "Keep it" };
    let fix = open.peek(|document| scales::would_cure(document, &warning)).then(|| ScaleFixing::button(None));
    let message = warning.message.clone();
    let keep = action(keep.into(), Box::new(move |document| warnings::settle(document, &warning)));
    view! { <li><p>{message} " " {hint}</p> {fix} {cure} {keep}</li> }
}
