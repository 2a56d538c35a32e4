//! The bar at the top of the screen.

use leptos::prelude::*;
use weighpoint::unstable::document::Document;

use super::export::Export;
use super::navigation::JOURNAL;
use super::share::Share;
use super::{Navigation, Open, SaveStatus};
use crate::bridge::{Agents, AgentsButton};
use crate::storage::{Autosave, Entry};
use crate::widgets::{Icon, IconButton};
use crate::{app_file, browser};

pub const UNTITLED: &str = "Untitled decision";

pub fn shown_title(entry: &Entry) -> String {
    if entry.title.trim().is_empty() { UNTITLED.into() } else { entry.title.clone() }
}

#[component]
pub fn Brand() -> impl IntoView {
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
pub fn Header(open: Open, autosave: Autosave, navigation: Navigation) -> impl IntoView {
    let title = open.watch(|document| document.title().to_owned());
    let retitle = move |event| {
        open.edit_field("title", |document: &mut Document| document.set_title(&event_target_value(&event)))
    };
    view! {
        <header class="top-bar of-decision">
            <Brand />
            <input class="title" aria-label="Title" placeholder=UNTITLED prop:value=title on:input=retitle />
            <SaveStatus open autosave navigation />
            <IconButton
                icon=Icon::Undo
                repeats=true
                label="Undo"
                disabled=Signal::derive(move || !open.can_undo())
                on_click=move |_| open.undo()
            />
            <IconButton
                icon=Icon::Redo
                repeats=true
                label="Redo"
                disabled=Signal::derive(move || !open.can_redo())
                on_click=move |_| open.redo()
            />
            <Export open />
            <AgentsButton agents=navigation.agents />
            <Share open />
        </header>
    }
}
