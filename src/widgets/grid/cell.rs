//! One cell of the grid.

use leptos::prelude::*;
use web_sys::{ClipboardEvent, FocusEvent, HtmlInputElement, MouseEvent};

use super::{At, CellKind, State, keys};
use crate::browser;
use crate::widgets::Typing;

pub fn view(state: State, at: At) -> AnyView {
    // A slider changes the rows at the top.
    let is_watched = move || at[0] < state.fixed[0] || state.selected.get_untracked() == Some(at);
    let cell = Typing::memo(is_watched, move || state.sheet().cell(at));
    let text = move || cell.read().entry.text.clone();
    let label = move || cell.read().label.clone();
    let place = format!("{}:{}", at[0], at[1]);
    let select = move || {
        state.selected.set(Some(at));
        state.sheet().selected(at);
    };
    let on_paste = move |event: ClipboardEvent| {
        let pasted = browser::pasted_text(&event);
        if pasted.contains(['\t', '\n']) {
            event.prevent_default();
            state.sheet().paste(at, &pasted);
        }
    };
    // What Escape puts back.
    let on_arrival = StoredValue::new(String::new());
    let on_keydown = move |event| keys::handle(state, at, &event, &on_arrival.get_value());

    let control = match state.sheet().kind(at) {
        CellKind::Label => return view! { <th scope="row">{text}</th> }.into_any(),
        CellKind::Heading => return view! { <th scope="col" class=move || cell.read().class>{text}</th> }.into_any(),
        CellKind::Toggle => view! {
            <button
                data-cell=place
                aria-label=move || format!("{}: {}", label(), text())
                on:focus=move |_| select()
                on:click=move |_| state.sheet().enter(at, "")
                on:keydown=on_keydown
                on:paste=on_paste
            >
                {text}
            </button>
        }
        .into_any(),
        CellKind::Input => {
            let on_focus = move |event: FocusEvent| {
                let input: HtmlInputElement = event_target(&event);
                on_arrival.set_value(input.value());
                input.select();
                select();
            };
            // The first click selects the cell, so that typing replaces it. The next places the caret.
            let on_mousedown = move |event: MouseEvent| {
                if !browser::is_within(&event, "input:focus") {
                    event.prevent_default();
                    browser::focus(&state.selector(at));
                }
            };
            view! {
                <input
                    data-cell=place
                    autocomplete="off"
                    spellcheck="false"
                    aria-label=label
                    aria-invalid=move || cell.read().entry.fault.is_some().to_string()
                    aria-description=move || cell.with(|cell| cell.entry.fault.clone().or(cell.entry.remark.clone()))
                    placeholder=move || cell.read().entry.placeholder.clone()
                    prop:value=text
                    on:focus=on_focus
                    on:mousedown=on_mousedown
                    on:input=move |event| state.sheet().enter(at, &event_target_value(&event))
                    on:keydown=on_keydown
                    on:paste=on_paste
                />
            }
            .into_any()
        }
    };
    let message = move || {
        let entry = cell.get().entry;
        let is_fault = entry.fault.is_some();
        entry
            .fault
            .or(entry.remark)
            .map(|message| view! { <span class="cell-message" class:invalid=is_fault>{message}</span> })
    };
    // The style sheet sizes a column by its names, which an input cannot do for itself.
    let is_sizing = at[0] == 0 || at[1] == 0 || state.sheet().is_sized_by_content();
    let sizing_text = move || is_sizing.then(text);
    view! { <td class=move || cell.read().class data-text=sizing_text>{control} {message}</td> }.into_any()
}
