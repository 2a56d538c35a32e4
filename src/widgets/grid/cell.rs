//! One cell of the grid.

use leptos::prelude::*;
use web_sys::{ClipboardEvent, FocusEvent, HtmlInputElement, MouseEvent};

use super::{At, CellKind, State, choices, keys};
use crate::browser;
use crate::widgets::{Entry, Typing};

pub fn view(state: State, at: At) -> AnyView {
    // A slider changes the rows at the top.
    let is_watched = move || at[0] < state.fixed[0] || state.selected.get_untracked() == Some(at);
    let cell = Typing::memo(is_watched, move || state.sheet().cell(at));
    let text = move || cell.read().entry.text.clone();
    let label = move || cell.read().label.clone();
    let place = move || format!("{}:{}", at[0], at[1]);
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

    let description = move || {
        cell.with(|cell| {
            let group = (!cell.group.is_empty()).then(|| format!("In {}", cell.group));
            cell.entry.fault.clone().or(cell.entry.remark.clone()).or(group)
        })
    };
    let on_focus = move |event: FocusEvent| {
        on_arrival.set_value(untrack(|| state.sheet().held(at)));
        event_target::<HtmlInputElement>(&event).select();
        select();
    };
    // The first click selects the cell, so that typing replaces it. The next places the caret.
    let on_mousedown = move |event: MouseEvent| {
        if !browser::is_within(&event, "input:focus") {
            event.prevent_default();
            browser::focus(&state.selector(at));
        }
    };
    let input = move || {
        view! {
            <input
                data-cell=place()
                autocomplete="off"
                spellcheck="false"
                inputmode=move || cell.read().entry.input_mode()
                readonly=move || cell.read().is_read_only
                aria-label=label
                aria-invalid=move || cell.read().entry.fault.is_some().to_string()
                aria-description=description
                placeholder=move || cell.read().entry.placeholder.clone()
                prop:value=text
                on:focus=on_focus
                on:blur=move |_| state.sheet.try_with_value(|sheet| sheet.left()).unwrap_or_default()
                on:mousedown=on_mousedown
                on:input=move |event| state.sheet().enter(at, &event_target_value(&event))
                on:keydown=on_keydown
                on:paste=on_paste
            />
        }
        .into_any()
    };
    let toggle = move || {
        view! {
            <button
                data-cell=place()
                aria-label=move || format!("{}: {}", label(), text())
                on:focus=move |_| select()
                on:click=move |_| state.sheet().enter(at, "")
                on:keydown=on_keydown
                on:paste=on_paste
            >
                {text}
            </button>
        }
        .into_any()
    };
    let control = match state.sheet().kind(at) {
        CellKind::Label => return view! { <th scope="row">{text}</th> }.into_any(),
        CellKind::Heading => return view! { <th scope="col" class=move || cell.read().class>{text}</th> }.into_any(),
        CellKind::Toggle => {
            let is_read_only = Memo::new(move |_| cell.read().is_read_only);
            (move || if is_read_only.get() { input() } else { toggle() }).into_any()
        }
        CellKind::Input => input(),
    };
    // Most cells have none of these, so they share one effect.
    let extras = move || {
        cell.with(|cell| {
            let Entry { fault, remark, .. } = &cell.entry;
            let message = fault.clone().or(remark.clone());
            if message.is_none() && cell.group.is_empty() && cell.choices.is_empty() && !cell.has_note {
                return None;
            }
            let is_fault = fault.is_some();
            let extras = view! {
                {choices::view(state, at, cell)}
                {(!cell.group.is_empty()).then(|| view! { <small class="group">{cell.group.clone()}</small> })}
                {cell.has_note.then(|| view! { <span class="note-marker" /> })}
                {message.map(|message| view! { <span class="cell-message" class:invalid=is_fault>{message}</span> })}
            };
            Some(extras.into_any())
        })
    };
    // The style sheet sizes a column by its names, which an input cannot do for itself.
    let is_sizing = at[0] == 0 || at[1] == 0 || state.sheet().is_sized_by_content();
    let sizing_text = move || is_sizing.then(text);
    view! { <td class=move || cell.read().class data-text=sizing_text>{control} {extras}</td> }.into_any()
}
