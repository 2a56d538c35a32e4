//! The bar at the top of the screen.

use leptos::prelude::*;
use weighpoint::unstable::document::Document;

use super::Open;
use super::export::Export;
use super::navigation::JOURNAL;
use super::share::Share;
use crate::bridge::{Agents, AgentsButton};
use crate::storage::{Autosave, Entry, SaveState};
use crate::widgets::{Icon, IconButton};
use crate::{app_file, browser};

pub const UNTITLED: &str = "Untitled decision";

pub fn shown_title(entry: &Entry) -> String {
    if entry.title.trim().is_empty() { UNTITLED.into() } else { entry.title.clone() }
}

#[component]
fn Brand() -> impl IntoView {
    view! {
        <a class="brand" href="#" aria-label="Weighpoint: home and recent decisions">
            <img src=browser::icon_address() alt="" width="26" height="26" />
            <span>"Weighpoint"</span>
        </a>
    }
}

/// The bar where no decision is open.
#[component]
pub fn SiteHeader(agents: Agents) -> impl IntoView {
    let to_the_file = app_file::is_open().then(|| view! { <a href=app_file::FRAGMENT>"This file"</a> });
    view! {
        <header class="top-bar">
            <Brand />
            <nav>{to_the_file}<a href=JOURNAL>"Journal"</a><AgentsButton agents /></nav>
        </header>
    }
}

#[component]
pub fn Header(open: Open, autosave: Autosave, agents: Agents) -> impl IntoView {
    let title = open.watch(|document| document.title().to_owned());
    Effect::new(move || {
        title.with(|title| {
            document().set_title(&format!("{} · Weighpoint", if title.is_empty() { UNTITLED } else { title }))
        });
    });
    let retitle = move |event| {
        open.edit_field("title", |document: &mut Document| document.set_title(&event_target_value(&event)))
    };
    let state = move || match autosave.state.get() {
        // "Saved" would be taken to mean in the file. Its banner says where the changes are.
        _ if app_file::is_open() => "",
        SaveState::Unsaved => "Not saved yet",
        SaveState::Saving => "Saving…",
        SaveState::Saved => "Saved on this device",
        SaveState::Failed(_) => "Not saved",
    };
    view! {
        <header class="top-bar">
            <Brand />
            <input class="title" aria-label="Title" placeholder=UNTITLED prop:value=title on:input=retitle />
            <span class="save-state">{state}</span>
            <IconButton
                icon=Icon::Undo
                label="Undo"
                disabled=Signal::derive(move || !open.can_undo())
                on_click=move |_| open.undo()
            />
            <IconButton
                icon=Icon::Redo
                label="Redo"
                disabled=Signal::derive(move || !open.can_redo())
                on_click=move |_| open.redo()
            />
            <Export open />
            <AgentsButton agents />
            <Share open />
        </header>
    }
}
