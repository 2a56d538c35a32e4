use leptos::prelude::*;
use weighpoint::unstable::present::chart::escaped;

use super::gradually;

const CHOICES_IN_A_TURN: usize = 500;

/// A labelled drop-down list. Each choice is a value and its text.
#[component]
pub fn Select(
    #[prop(into)] label: String,
    #[prop(into)] choices: Signal<Vec<(String, String)>>,
    #[prop(into)] value: Signal<String>,
    on_change: Callback<String>,
) -> impl IntoView {
    let choices = Memo::new(move |_| choices.get());
    let select = NodeRef::<leptos::html::Select>::new();
    let count = gradually(CHOICES_IN_A_TURN, move || choices.read().len());
    let show_value = move || {
        let Some(select) = select.get_untracked() else { return };
        let value = value.get_untracked();
        let is_chosen = |(key, _): &(String, String)| *key == value;
        // The first choice stands in for a value that is not on offer.
        select.set_selected_index(choices.read_untracked().iter().position(is_chosen).unwrap_or(0) as i32);
    };
    // As markup, since a list may have thousands. Those that are there already stay.
    Effect::new(move |drawn: Option<Vec<(String, String)>>| {
        let Some(select) = select.get() else { return Vec::new() };
        let wanted: Vec<_> = choices.read().iter().take(count.get()).cloned().collect();
        let kept = drawn.filter(|drawn| wanted.starts_with(drawn)).map_or(0, |drawn| drawn.len());
        let option =
            |(key, text): &(String, String)| format!(r#"<option value="{}">{}</option>"#, escaped(key), escaped(text));
        select.set_length(kept as u32);
        // It fails only for a place that is not one.
        let _ = select.insert_adjacent_html("beforeend", &wanted[kept..].iter().map(option).collect::<String>());
        show_value();
        wanted
    });
    Effect::watch(move || value.track(), move |_, _, _| show_value(), false);
    // By its place, since markup cannot hold every character of a value.
    let on_pick = move |event| {
        let place = event_target::<web_sys::HtmlSelectElement>(&event).selected_index() as usize;
        let picked = choices.read_untracked().get(place).map(|(key, _)| key.clone());
        picked.into_iter().for_each(|key| on_change.run(key));
    };
    view! {
        <label class="field">
            <span>{label.clone()}</span>
            <select node_ref=select aria-label=label on:change=on_pick />
        </label>
    }
    .into_any()
}
