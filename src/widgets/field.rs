use leptos::prelude::*;
use web_sys::HtmlInputElement;

use crate::browser::select_all;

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
pub fn Field(
    #[prop(into)] label: String,
    #[prop(default = "text")] kind: &'static str,
    #[prop(into)] entry: Signal<Entry>,
    on_input: Callback<String>,
) -> impl IntoView {
    view! {
        <label class="field">
            <span>{label.clone()}</span>
            <input
                type=kind
                aria-label=label
                autocomplete="off"
                prop:value=move || entry.read().text.clone()
                placeholder=move || entry.read().placeholder.clone()
                aria-invalid=move || entry.read().fault.is_some().to_string()
                on:input=move |event| on_input.run(event_target_value(&event))
            />
            {move || entry.get().fault.map(|fault| view! { <small class="invalid">{fault}</small> })}
            {move || entry.get().remark.map(|remark| view! { <small>{remark}</small> })}
        </label>
    }
    .into_any()
}

/// Text that takes effect on Enter or on leaving it, for changes too wide to make at each key, such as a renaming.
/// If the change is refused, the earlier text comes back.
#[component]
pub fn SettledInput(
    #[prop(into)] label: Signal<String>,
    #[prop(into)] text: Signal<String>,
    #[prop(optional)] placeholder: &'static str,
    on_settle: Callback<String>,
) -> impl IntoView {
    let on_change = move |event: web_sys::Event| {
        let (input, earlier) = (event_target::<HtmlInputElement>(&event), text.get_untracked());
        let typed = input.value().split_whitespace().collect::<Vec<_>>().join(" ");
        if typed != earlier {
            on_settle.run(typed);
        }
        input.set_value(&text.get_untracked());
    };
    view! {
        <input
            aria-label=label
            title=text
            placeholder=placeholder
            spellcheck="false"
            prop:value=text
            on:focus=select_all
            on:change=on_change
        />
    }
    .into_any()
}
