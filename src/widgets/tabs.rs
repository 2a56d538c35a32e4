use leptos::prelude::*;

/// A row of buttons that picks one of several views.
#[component]
pub fn Tabs(
    label: &'static str,
    names: Vec<&'static str>,
    selected: RwSignal<usize>,
    /// The places of those that are not on offer just now.
    #[prop(optional, into)]
    hidden: Signal<Vec<usize>>,
) -> impl IntoView {
    let tab = |(index, name): (usize, &'static str)| {
        let is_selected = move || (selected.get() == index).to_string();
        let button = move || {
            view! {
                <button aria-pressed=is_selected on:click=move |_| selected.set(index)>{name}</button>
            }
        };
        view! { <Show when=move || !hidden.read().contains(&index)>{button()}</Show> }
    };
    view! {
        <div class="tabs" role="group" aria-label=label>{names.into_iter().enumerate().map(tab).collect_view()}</div>
    }
    .into_any()
}
