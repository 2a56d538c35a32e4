use leptos::prelude::*;
use web_sys::HtmlSelectElement;
use weighpoint::unstable::present::chart::escaped;

/// A labelled drop-down list. Each choice is a value and its text.
#[component]
pub fn Select(
    #[prop(into)] label: String,
    #[prop(into)] choices: Signal<Vec<(String, String)>>,
    #[prop(into)] value: Signal<String>,
    on_change: Callback<String>,
) -> impl IntoView {
    let choices = Memo::new(move |_| choices.get());
    // As one piece of markup, since a list may have thousands.
    let select = NodeRef::<leptos::html::Select>::new();
    Effect::new(move || {
        let Some(select) = select.get() else { return };
        let option =
            |(key, text): &(String, String)| format!(r#"<option value="{}">{}</option>"#, escaped(key), escaped(text));
        select.set_inner_html(&choices.read().iter().map(option).collect::<String>());
        show(&select, &value.read_untracked());
    });
    Effect::watch(
        move || value.get(),
        move |value, _, _| select.get_untracked().map(|select| show(&select, value)),
        false,
    );
    view! {
        <label class="field">
            <span>{label.clone()}</span>
            <select node_ref=select aria-label=label on:change=move |event| on_change.run(event_target_value(&event)) />
        </label>
    }
    .into_any()
}

/// The first choice stands in for a value that is not on offer.
fn show(select: &HtmlSelectElement, value: &str) {
    select.set_value(value);
    select.set_selected_index(select.selected_index().max(0));
}
