//! What it would take for a loser to win, with each change there to be tried.

use leptos::prelude::*;
use weighpoint::unstable::kinds::matrix::{edit, score_path};
use weighpoint::unstable::view::matrix::{AskToWin, Offer, ToWin};

use super::MatrixState;
use crate::browser;
use crate::widgets::Select;

/// Among more options the search is slow, and waits to be asked for.
const MOST_UNASKED: usize = 100;

#[component]
pub(super) fn WhatWouldItTake(state: MatrixState) -> impl IntoView {
    let MatrixState { open, outcome, .. } = state;
    let losers = Memo::new(move |_| {
        let summary = outcome.last_good.read();
        let Some(choices) = summary.as_ref().map(|summary| &summary.choices) else { return Vec::new() };
        // Best first, and those that are ruled out last.
        let ranked = choices.failures.iter().map(|(option, _)| *option).min().unwrap_or(choices.options.len());
        choices.options.get(1 + choices.tied.len()..ranked).unwrap_or_default().to_vec()
    });
    let picked = RwSignal::new(String::new());
    let option = Memo::new(move |_| {
        let losers = losers.read();
        let usual = || losers.first().filter(|_| losers.len() <= MOST_UNASKED).cloned();
        Some(picked.get()).filter(|picked| losers.contains(picked)).or_else(usual)
    });
    let choices = Signal::derive(move || {
        let none = option.read().is_none().then(|| (String::new(), "Choose an option".to_owned()));
        none.into_iter().chain(losers.get().into_iter().map(|name| (name.clone(), name))).collect()
    });
    let asked = outcome.ask(move || option.get().map(|option| AskToWin { option }));

    // The change that was tried, and the revision that it made.
    let tried = RwSignal::new(None::<(String, u64)>);
    let offer_view = move |option: String, can_be_tried: bool, offer: Offer| {
        let change = format!("{} at {} instead of {}", offer.criterion, offer.to, offer.from);
        let (label, said) = (format!("Try it: {change}"), format!("{option} now has {change}."));
        let level = offer.only_draws_level.then_some(", which draws level");
        let try_it = move |_| {
            let path = score_path(&option, &offer.criterion);
            picked.set(option.clone());
            open.edit(|document| edit::set_score(document, &path, &offer.score, &offer.to));
            tried.set(Some((said.clone(), untrack(|| open.revision()))));
            browser::focus_soon(".to-win .tried button".into());
        };
        // An answer to an earlier model may name a cell that has gone.
        let is_stale = move || !outcome.is_current() || asked.progress.read().is_some();
        let button = can_be_tried
            .then(|| view! { <button aria-label=label disabled=is_stale on:click=try_it>"Try it"</button> });
        view! { <li><span>{change} {level}</span> {button}</li> }
    };
    let answer = move || match asked.answer.get().filter(|_| option.read().is_some())? {
        Err(error) => Some(view! { <p class="quiet">{error.to_string()}</p> }.into_any()),
        Ok(ToWin { option, is_first, offers, can_be_tried }) => {
            let opening = match (is_first, offers.is_empty()) {
                (true, _) => format!("{option} is first already."),
                (false, true) => format!("No change to a single score would put {option} first."),
                (false, false) => format!("{option} would come first with any one of these changes:"),
            };
            let offers = offers.into_iter().map(|offer| offer_view(option.clone(), can_be_tried, offer)).collect_view();
            Some(view! { <p>{opening}</p><ul>{offers}</ul> }.into_any())
        }
    };
    let undo = move |_| {
        open.undo();
        browser::focus_soon(".to-win select".into());
    };
    let last_tried = move || {
        let (said, _) = tried.get().filter(|(_, revision)| *revision == open.revision())?;
        Some(view! { <p class="callout tried" role="status">{said} <button on:click=undo>"Put it back"</button></p> })
    };
    view! {
        <section class="to-win" aria-label="What would it take?" hidden=move || losers.read().is_empty() && tried.read().is_none()>
            <h2>"What would it take?"</h2>
            {last_tried}
            <div class="fields" hidden=move || losers.read().is_empty()>
                <Select
                    label="To put first"
                    choices
                    value=Signal::derive(move || option.get().unwrap_or_default())
                    on_change=Callback::new(move |name| picked.set(name))
                />
            </div>
            <div class:outdated=move || asked.progress.read().is_some()>{answer}</div>
        </section>
    }
}
