//! The decisions saved on this device, latest first.

use leptos::prelude::*;
use leptos::task::spawn_local;

use super::header::UNTITLED;
use super::navigation::saved_fragment;
use crate::storage::{self, Entry};

const SHOWN_AT_FIRST: usize = 5;

#[component]
pub fn Recent() -> impl IntoView {
    let entries = RwSignal::new(Ok(Vec::new()));
    let shown = RwSignal::new(SHOWN_AT_FIRST);
    spawn_local(async move { drop(entries.try_set(storage::list().await)) });
    move || match entries.get() {
        Err(error) => view! { <p class="callout">{error.to_string()}</p> }.into_any(),
        Ok(entries) if entries.is_empty() => ().into_any(),
        Ok(entries) => {
            let count = entries.len();
            let more = view! { <button class="link" on:click=move |_| shown.set(count)>"Show all " {count}</button> };
            view! {
                <section>
                    <h2>"Recent decisions"</h2>
                    <ul class="recent">{entries.into_iter().take(shown.get()).map(row).collect_view()}</ul>
                    {(count > shown.get()).then_some(more)}
                </section>
            }
            .into_any()
        }
    }
}

fn row(entry: Entry) -> impl IntoView {
    let or = |text: String, otherwise: &str| if text.trim().is_empty() { otherwise.to_owned() } else { text };
    view! {
        <li>
            <a href=saved_fragment(&entry.slot.id)>
                <strong>{or(entry.title, UNTITLED)}</strong>
                <span>{or(entry.summary, "Not finished yet.")}</span>
                <span class="when">{when(entry.saved_at)}</span>
            </a>
        </li>
    }
}

fn when(milliseconds: u64) -> String {
    let style = js_sys::JSON::parse(r#"{"dateStyle": "medium", "timeStyle": "short"}"#).unwrap_or_default();
    js_sys::Date::new(&(milliseconds as f64).into()).to_locale_string("default", &style).into()
}
