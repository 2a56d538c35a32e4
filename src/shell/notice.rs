//! A short message about something that just happened.

use gloo::timers::callback::Timeout;
use leptos::prelude::*;

use crate::widgets::{Icon, IconButton};

const SHOWN_MILLISECONDS: u32 = 15_000;

#[derive(Clone, Copy)]
pub struct Notices(RwSignal<Option<String>>);

impl Notices {
    pub fn new() -> Self {
        Self(RwSignal::new(None))
    }

    pub fn say(self, message: impl Into<String>) {
        self.0.set(Some(message.into()));
    }

    pub fn clear(self) {
        self.0.set(None);
    }
}

#[component]
pub fn NoticeBar(notices: Notices) -> impl IntoView {
    let notice = move |message| {
        // Dropped, and so cancelled, when another notice takes its place.
        StoredValue::new_local(Timeout::new(SHOWN_MILLISECONDS, move || notices.clear()));
        view! {
            <div class="notice">
                <p>{message}</p>
                <IconButton icon=Icon::Close label="Dismiss" on_click=move |_| notices.clear() />
            </div>
        }
    };
    view! { <div class="notices" role="status">{move || notices.0.get().map(notice)}</div> }
}
