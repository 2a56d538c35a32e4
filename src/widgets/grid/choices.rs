//! The drop-down list of a cell, which still takes typing and pasting.

use leptos::prelude::*;
use wasm_bindgen::JsCast;
use web_sys::{HtmlInputElement, HtmlSelectElement};

use super::{At, Cell, State};
use crate::browser;

/// The browser's own list, over the end of the cell. Tab passes it by, since Space opens it from the cell.
pub fn view(state: State, at: At, cell: &Cell) -> Option<AnyView> {
    if cell.choices.is_empty() {
        return None;
    }
    let choices = cell.choices.clone();
    let chosen = choices.iter().position(|choice| choice.eq_ignore_ascii_case(cell.entry.text.trim()));
    let option =
        |(at, choice): (usize, &String)| view! { <option prop:selected=chosen == Some(at)>{choice.clone()}</option> };
    let options = choices.iter().enumerate().map(option).collect_view();
    let on_change = move |event| {
        let place = event_target::<HtmlSelectElement>(&event).selected_index() as usize;
        if let Some(choice) = place.checked_sub(1).and_then(|place| choices.get(place)) {
            state.sheet().enter(at, choice);
        }
        browser::focus_soon(state.selector(at));
    };
    let on_keydown = browser::on_escape(move || _ = browser::focus(&state.selector(at)));
    let list = view! {
        <span class="choices">
            <select tabindex="-1" aria-label=format!("Choose {}", cell.label) on:change=on_change on:keydown=on_keydown>
                <option hidden prop:selected=chosen.is_none() />
                {options}
            </select>
        </span>
    };
    Some(list.into_any())
}

/// Opens the list of the cell that holds this input. False if it has none.
pub fn open(input: &HtmlInputElement) -> bool {
    let list = input.parent_element().and_then(|cell| cell.query_selector("select").ok().flatten());
    let Some(list) = list.and_then(|list| list.dyn_into::<HtmlSelectElement>().ok()) else { return false };
    // Where a browser cannot show it unasked, it has the focus, and the next Space does.
    let _ = list.focus();
    let show = js_sys::Reflect::get(&list, &"showPicker".into()).ok();
    let _ = show.and_then(|show| show.dyn_into::<js_sys::Function>().ok()).map(|show| show.call0(&list));
    true
}
