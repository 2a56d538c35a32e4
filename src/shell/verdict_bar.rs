//! The answer, always in view.

use leptos::prelude::*;
use weighpoint::unstable::base::error::{Error, ErrorKind};
use weighpoint::unstable::document::link;
use weighpoint::unstable::kinds::matrix::edit::warnings::reading_doubts;
use weighpoint::unstable::kinds::tree::OPTIONS_PATH;
use weighpoint::unstable::present::verdict::{Firmness, Verdict};

use super::warnings::Warnings;
use super::{Open, Outcome, ScaleFixing};

/// On a phone it folds to a line while the `side` on show is the first, which is the model.
#[component]
pub fn VerdictBar(
    open: Open,
    outcome: Outcome,
    on_record: Callback<()>,
    #[prop(optional)] side: Option<RwSignal<usize>>,
) -> impl IntoView {
    let verdict = Memo::new(move |_| Some(outcome.last_good.read().as_ref()?.conclusion.verdict.clone()));
    let has_fault = move || outcome.fault.with(Option::is_some);
    let warnings = Memo::new(move |_| {
        if has_fault() {
            return open.with(reading_doubts);
        }
        outcome.last_good.read().as_ref().map(|summary| summary.conclusion.warnings.clone()).unwrap_or_default()
    });
    let is_on_the_model = move || side.is_some_and(|side| side.get() == 0);
    // A warning that a decision opens with must be seen, and whoever is sent a link has come for its verdict.
    let is_folded = RwSignal::new(untrack(|| {
        is_on_the_model() && warnings.read().is_empty() && !link::is_link(&open.fragment.read())
    }));
    Effect::watch(is_on_the_model, move |is_on_it, _, _| is_folded.set(*is_on_it), false);
    let folder = side.map(|_| {
        view! {
            <button
                class="unfolder"
                aria-label="The whole verdict"
                aria-expanded=move || (!is_folded.get()).to_string()
                on:click=move |_| *is_folded.write() ^= true
            />
        }
    });
    let choice = move |Verdict { choice, firmness, .. }| {
        let firmness = if warnings.read().is_empty() { firmness } else { Firmness::Doubtful };
        let (class, word) = match firmness {
            _ if outcome.is_behind.get() && outcome.awaits_draws() => ("tag", "Drawing"),
            _ if outcome.is_behind.get() => ("tag", "Updating"),
            _ if has_fault() => ("tag", "Out of date"),
            _ => tag_of(firmness),
        };
        view! {
            <p class="choice" class:stale=move || !outcome.is_current()><span class=class>{word}</span> " " {choice}</p>
        }
    };
    let waiting = move || {
        let words = if outcome.is_behind.get() { "Working it out…" } else { "No verdict yet." };
        view! { <p class="choice stale">{words}</p> }
    };
    // One line for either, so that the editor below does not jump while a number is being typed.
    let second_line = move || match outcome.fault.get() {
        Some(error) => {
            let cure = ScaleFixing::offer(&error);
            let Error { kind, message, hint, path, .. } = error;
            // These hints are about writing JSON. The cell has its own, for typing.
            let is_about_json = kind == ErrorKind::InvalidInput
                || (kind == ErrorKind::MissingParameter && path.matches('/').count() == 1);
            let hint = match kind {
                ErrorKind::IncompleteScores => Some("Fill in the dashed cells.".into()),
                _ => (!is_about_json && cure.is_none()).then_some(hint),
            };
            // In an estimate, formulas come first and their variables after.
            let is_unfinished = (kind == ErrorKind::UnknownName && path.starts_with(OPTIONS_PATH))
                || matches!(kind, ErrorKind::IncompleteScores | ErrorKind::MissingParameter | ErrorKind::TooFewOptions);
            view! { <p class="fault" class:invalid=!is_unfinished><strong>{message}</strong> " " {hint} {cure}</p> }
                .into_any()
        }
        None => view! { <p class="caveat">{verdict.get().map(|verdict| verdict.caveat)}</p> }.into_any(),
    };
    view! {
        <section
            class="verdict"
            class:folded=is_folded
            aria-label="Verdict"
            aria-live="polite"
            aria-busy=move || outcome.is_behind.get().to_string()
            tabindex="-1"
        >
            <Warnings open warnings />
            {move || verdict.get().map_or_else(|| waiting().into_any(), |verdict| choice(verdict).into_any())}
            {second_line}
            <button disabled=move || !outcome.is_current() on:click=move |_| on_record.run(())>
                "Record this decision"
            </button>
            {folder}
        </section>
        <Show when=move || outcome.is_behind.get()>
            <progress class="solving" max="100" aria-label="Updating the verdict" value=outcome.progress />
        </Show>
    }
}

/// The class and the word of a verdict's tag.
pub(super) fn tag_of(firmness: Firmness) -> (&'static str, &'static str) {
    match firmness {
        Firmness::Clear => ("tag recommended", "Recommended"),
        Firmness::Close => ("tag caution", "Close"),
        Firmness::Tie => ("tag caution", "Tie"),
        Firmness::Doubtful => ("tag caution", "In doubt"),
        Firmness::Sound => ("tag", "Checked"),
        Firmness::Flawed => ("tag caution", "Check this"),
    }
}
