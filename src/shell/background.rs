//! What a document says of its decision beyond the model: stakeholders, constraints, justifications.

use leptos::prelude::*;
use serde_json::Value;
use weighpoint::unstable::json::text_of;
use weighpoint::unstable::words::capitalized;

use super::Open;

fn lines(value: &Value) -> String {
    let items = value.as_array().map_or(std::slice::from_ref(value), Vec::as_slice);
    items.iter().filter_map(text_of).collect::<Vec<_>>().join("\n")
}

#[component]
pub fn Background(open: Open) -> impl IntoView {
    let facts = open.watch(|document| {
        let facts = document
            .context()
            .into_iter()
            .flatten()
            .map(|(key, value)| (capitalized(&key.replace('_', " ")), lines(value)));
        facts.filter(|(_, text)| !text.is_empty()).collect::<Vec<_>>()
    });
    let fact = |(name, text): (String, String)| view! { <dt>{name}</dt><dd>{text}</dd> };
    view! {
        <Show when=move || !facts.read().is_empty()>
            <h2>"Background"</h2>
            <dl class="background">{move || facts.get().into_iter().map(fact).collect_view()}</dl>
        </Show>
    }
}
