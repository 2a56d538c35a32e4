//! Opening a decision while its code is on the way. A link's verdict needs least, so it is shown first.

use gloo::timers::future::TimeoutFuture;
use leptos::prelude::*;
use leptos::task::spawn_local;
use wasm_split_helpers::wasm_split;
use weighpoint::unstable::document::{Document, Kind};
use weighpoint::unstable::kinds::Concluder;
use weighpoint::unstable::kinds::matrix::edit::members;
use weighpoint::unstable::present::verdict::Conclusion;
use weighpoint::unstable::templates::guide::Guide;
use weighpoint::unstable::view;

use super::navigation::{Navigation, Opening, Origin, Screen};
use super::pace::Pace;
use super::workspace::Workspace;
use super::{Brand, panes, verdict_bar};
use crate::lazy::{self, Part};

pub fn view(navigation: Navigation, opening: Opening) -> AnyView {
    let (kind, ahead) = (opening.document.kind(), may_go_ahead(&opening).then(|| opening.document.clone()));
    let (kept, early, has_come) = (StoredValue::new(Some(opening)), RwSignal::new(None), RwSignal::new(false));
    let part = async move {
        if let Some(document) = ahead {
            let title = document.title().to_owned();
            early.try_set(conclusion_of(document).await.map(|conclusion| (title, conclusion)));
            TimeoutFuture::new(0).await;
        }
        // Both are fetched at once.
        spawn_local(async move { drop(panes::load(kind).await) });
        let part = workspace().await;
        let part = panes::load(kind).await.and(part);
        has_come.try_set(true);
        if let Err(fault) = part.clone() {
            navigation.stranded.set(kept.try_get_value().flatten().map(|opening| opening.document));
            navigation.show(Screen::Home(Some(lazy::missing(fault).into())));
        }
        part
    };
    let whole =
        lazy::view(part, move |show| kept.write_value().take().map(|opening| show(navigation, opening)).into_any());
    (move || (!has_come.get()).then(|| meanwhile(early.get())), whole).into_any()
}

/// A member's view, and questions that are still being answered, show no verdict.
fn may_go_ahead(Opening { document, origin }: &Opening) -> bool {
    matches!(origin, Origin::Link)
        && panes::loaded(document.kind()).is_none()
        && view::is_small(document)
        && members::owner(document).is_none()
        && !Guide::is_under_way(document)
}

/// Whatever goes wrong here is met again, and reported, by the workspace.
async fn conclusion_of(document: Document) -> Option<Conclusion> {
    let conclude = match document.kind() {
        Kind::Matrix => of_a_matrix().await,
        Kind::Tree => of_a_tree().await,
        Kind::Payoffs => of_payoffs().await,
        Kind::Rules => of_rules().await,
    };
    let conclude = conclude.ok()?;
    Owner::new().with(|| Pace::new().attempt(|work| conclude(document, work)))?.ok()?
}

fn meanwhile(early: Option<(String, Conclusion)>) -> impl IntoView {
    let status = if early.is_some() { "Opening the details…" } else { "Opening the decision…" };
    let verdict = |(title, conclusion): (String, Conclusion)| {
        let verdict = conclusion.warned();
        let (class, word) = verdict_bar::tag_of(verdict.firmness);
        view! {
            <h1>{title}</h1>
            <p class="choice"><span class=class>{word}</span> " " {verdict.choice}</p>
            <p>{verdict.caveat}</p>
        }
    };
    view! {
        <header class="top-bar"><Brand /></header>
        <main class="early">{early.map(verdict)}<p class="quiet" role="status">{status}</p></main>
    }
}

#[wasm_split(workspace, fallible)]
fn workspace() -> Part<fn(Navigation, Opening) -> AnyView> {
    Ok(|navigation, opening| view! { <Workspace navigation opening /> }.into_any())
}

#[wasm_split(matrix_verdict, fallible)]
fn of_a_matrix() -> Part<Concluder> {
    Ok(const { Kind::Matrix.concluder() })
}

#[wasm_split(tree_verdict, fallible)]
fn of_a_tree() -> Part<Concluder> {
    Ok(const { Kind::Tree.concluder() })
}

#[wasm_split(tree_verdict, fallible)]
fn of_payoffs() -> Part<Concluder> {
    Ok(const { Kind::Payoffs.concluder() })
}

#[wasm_split(rules_verdict, fallible)]
fn of_rules() -> Part<Concluder> {
    Ok(const { Kind::Rules.concluder() })
}
