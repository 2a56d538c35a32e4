use leptos::prelude::*;

/// A labelled drop-down list. Each choice is a value and its text.
#[component]
pub fn Select(
    #[prop(into)] label: String,
    #[prop(into)] choices: Signal<Vec<(String, String)>>,
    #[prop(into)] value: Signal<String>,
    on_change: Callback<String>,
) -> impl IntoView {
    let choices = Memo::new(move |_| choices.get());
    let option = move |(key, text): (String, String)| {
        let own = key.clone();
        view! { <option value=key prop:selected=move || value.with(|value| *value == own)>{text}</option> }
    };
    view! {
        <label class="field">
            <span>{label.clone()}</span>
            <select aria-label=label on:change=move |event| on_change.run(event_target_value(&event))>
                {move || choices.get().into_iter().map(option).collect_view()}
            </select>
        </label>
    }
    .into_any()
}
