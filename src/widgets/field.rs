use leptos::prelude::*;

/// What a field or a cell shows.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Entry {
    pub text: String,
    pub placeholder: String,
    /// Why the text cannot be used.
    pub fault: Option<String>,
    /// Something else worth knowing about it.
    pub remark: Option<String>,
}

/// A labelled line of text that says what is wrong with it.
#[component]
pub fn Field(label: &'static str, #[prop(into)] entry: Signal<Entry>, on_input: Callback<String>) -> impl IntoView {
    view! {
        <label class="field">
            <span>{label}</span>
            <input
                aria-label=label
                autocomplete="off"
                prop:value=move || entry.read().text.clone()
                placeholder=move || entry.read().placeholder.clone()
                aria-invalid=move || entry.read().fault.is_some().to_string()
                on:input=move |event| on_input.run(event_target_value(&event))
            />
            {move || entry.get().fault.map(|fault| view! { <small class="invalid">{fault}</small> })}
        </label>
    }
    .into_any()
}
