//! What a document says of its decision beyond the model: stakeholders, constraints, justifications.

use leptos::prelude::*;
use weighpoint::unstable::document::Document;

use super::Open;

#[component]
pub fn Background(open: Open) -> impl IntoView {
    let facts = open.watch(Document::background);
    let fact = |(name, text): (String, String)| view! { <dt>{name}</dt><dd>{text}</dd> };
    view! {
        <Show when=move || !facts.read().is_empty()>
            <h2>"Background"</h2>
            <dl class="background">{move || facts.get().into_iter().map(fact).collect_view()}</dl>
        </Show>
    }
}
