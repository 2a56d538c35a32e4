//! In place of the verdict, for a member's view: whose it is, what to do with it, and where it can be added.

use leptos::prelude::*;
use leptos::task::spawn_local;
use weighpoint::unstable::base::error::{Error, ErrorKind};
use weighpoint::unstable::base::keyword::Keyword;
use weighpoint::unstable::base::words::quoted;
use weighpoint::unstable::document::{Document, Kind};
use weighpoint::unstable::kinds::matrix::edit::{marks, members};

use super::navigation::{Navigation, Opening, Origin, Screen, saved_fragment};
use super::views::{SENDING_BACK, Sending};
use super::{Open, Outcome};
use crate::browser;
use crate::storage::{self, Entry};

const MOST_READ: usize = 30;
const MOST_OFFERED: usize = 3;

/// The saved decisions that a view may be of, latest first. If any has its title, no other is offered.
async fn decisions_for(view: &Document) -> Vec<Entry> {
    let mut entries = storage::listing(false).await.unwrap_or_default().entries;
    entries.retain(|entry| entry.kind == Kind::Matrix.name());
    entries.sort_by_key(|entry| entry.title != view.title());
    let mut found = Vec::<Entry>::new();
    for entry in entries.into_iter().take(MOST_READ) {
        let has_namesake = found.first().is_some_and(|first| first.title == view.title());
        if found.len() == MOST_OFFERED || (has_namesake && entry.title != view.title()) {
            break;
        }
        let loaded = storage::load(&entry.slot.id).await;
        found.extend(loaded.and_then(|(shared, _)| members::check_belongs(view, &shared)).ok().map(|()| entry));
    }
    found
}

/// A view need not be whole, nor have a winner.
fn is_worth_saying(fault: &Error) -> bool {
    !matches!(fault.kind, ErrorKind::IncompleteScores | ErrorKind::MissingParameter | ErrorKind::NoEligibleOption)
}

#[component]
pub fn ViewBar(open: Open, outcome: Outcome, navigation: Navigation) -> impl IntoView {
    let owner = open.watch(|document| members::owner(document).unwrap_or_default().to_owned());
    let entered = open.watch(|view| {
        members::entered_in(view).map(|amounts| format!(" Entered so far: {}.", marks::amounts(amounts)))
    });
    let (homes, view) = (RwSignal::new(Vec::new()), open.peek(Document::clone));
    spawn_local(async move { drop(homes.try_set(decisions_for(&view).await)) });
    let add_to = move |id: String| {
        let view = Box::new(open.peek(Document::clone));
        spawn_local(async move {
            match storage::load(&id).await {
                Ok((document, slot)) => navigation.go(
                    Screen::Workspace(Opening { document, origin: Origin::Gaining(slot, view) }),
                    &saved_fragment(&id),
                ),
                Err(error) => navigation.notices.say(error.to_string()),
            }
        });
    };
    let offers = move || {
        let has_several = homes.read().len() > 1;
        let offer = |Entry { slot, title, saved_at, .. }| {
            let which = if title.is_empty() { "the untitled decision".into() } else { quoted(&title) };
            let when = has_several.then(|| format!(", saved {}", browser::date_and_time(saved_at)));
            view! { <button on:click=move |_| add_to(slot.id.clone())>"Add it to " {which} {when}</button> }
        };
        homes.get().into_iter().map(offer).collect_view()
    };
    let second_line = move || match outcome.fault.get().filter(is_worth_saying) {
        Some(fault) => view! { <p class="fault invalid"><strong>{fault.message}</strong></p> }.into_any(),
        None => view! {
            <p class="caveat">
                "Score what you can, and leave the rest empty. Add a note as in "<code>"7 // why"</code>
                ". Then send it back to the organiser. Nobody else's scores are here, and any results are of this view \
                 alone."
            </p>
        }
        .into_any(),
    };
    view! {
        <section class="verdict view-bar" aria-label="Member's view" tabindex="-1">
            <p class="choice"><span class="tag">"View"</span> " This is the view of " {owner} "." {entered}</p>
            {second_line}
            <Sending open view=Callback::new(move |()| open.peek(Document::clone)) is_ready=true labels=SENDING_BACK>
                {offers}
            </Sending>
        </section>
    }
}
