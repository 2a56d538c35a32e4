use leptos::prelude::*;
use web_sys::{HtmlInputElement, KeyboardEvent};

use super::Typing;
use crate::browser::{is_composing, select_all};

/// What a field or a cell shows.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Entry {
    pub text: String,
    pub placeholder: String,
    /// Why the text cannot be used.
    pub fault: Option<String>,
    /// Something else worth knowing about it.
    pub remark: Option<String>,
    pub is_figure: bool,
}

impl Entry {
    /// The keyboard that a phone shows for it.
    pub fn input_mode(&self) -> Option<&'static str> {
        self.is_figure.then_some("decimal")
    }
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
                inputmode=move || entry.read().input_mode()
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
/// On Escape, or if the change is refused, the earlier text comes back.
#[component]
pub fn SettledInput(
    #[prop(into)] label: Signal<String>,
    #[prop(into)] text: Signal<String>,
    #[prop(optional)] placeholder: &'static str,
    on_settle: Callback<String>,
) -> impl IntoView {
    let (is_changed, typing) = (RwSignal::new(false), use_context::<Typing>());
    let set_changed = move |is_it: bool| {
        if is_changed.try_update(|known| std::mem::replace(known, is_it)) == Some(!is_it) {
            typing.iter().for_each(|typing| _ = typing.is_unsettled.try_set(is_it));
        }
    };
    on_cleanup(move || set_changed(false));
    let on_key = move |event: KeyboardEvent| {
        if event.key() == "Escape" && !is_composing(&event) {
            event_target::<HtmlInputElement>(&event).set_value(&text.get_untracked());
            set_changed(false);
        }
    };
    let on_change = move |event: web_sys::Event| {
        set_changed(false);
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
            class:own-undo=is_changed
            on:focus=select_all
            on:input=move |_| set_changed(true)
            on:keydown=on_key
            on:blur=move |_| set_changed(false)
            on:change=on_change
        />
    }
    .into_any()
}
