//! Moving around the grid by keyboard. Tab needs no help.

use leptos::prelude::*;
use wasm_bindgen::JsCast;
use web_sys::{HtmlInputElement, KeyboardEvent};
use weighpoint::unstable::document::table::Axis;

use super::{At, State, choices, toolbar};
use crate::browser;

pub fn handle(state: State, at: At, event: &KeyboardEvent, text_on_arrival: &str) {
    if browser::is_composing(event) {
        return;
    }
    if event.ctrl_key() || event.meta_key() {
        if event.key() == "Enter" && !event.repeat() {
            event.prevent_default();
            toolbar::add(state, if event.shift_key() { Axis::Columns } else { Axis::Rows });
        }
        return;
    }
    let input = event.target().and_then(|target| target.dyn_into::<HtmlInputElement>().ok());
    let leaves = |step| !event.shift_key() && input.as_ref().is_none_or(|input| browser::caret_leaves(input, step));

    let (axis, step) = match (event.key().as_str(), &input) {
        ("ArrowUp", _) => (Axis::Rows, -1),
        ("ArrowDown", _) => (Axis::Rows, 1),
        ("ArrowLeft", _) if leaves(-1) => (Axis::Columns, -1),
        ("ArrowRight", _) if leaves(1) => (Axis::Columns, 1),
        ("Enter", Some(_)) => (Axis::Rows, if event.shift_key() { -1 } else { 1 }),
        ("F2", Some(input)) => return drop(input.set_selection_range(u32::MAX, u32::MAX)),
        (" ", Some(input)) if leaves(-1) && leaves(1) && choices::open(input) => return event.prevent_default(),
        ("Escape", Some(input)) => {
            if untrack(|| state.sheet().held(at)) != text_on_arrival && !input.read_only() {
                state.sheet().enter(at, text_on_arrival);
            }
            state.sheet().left();
            input.set_value(&untrack(|| state.sheet().cell(at)).entry.text);
            return input.select();
        }
        _ => return,
    };
    event.prevent_default();
    if event.alt_key() {
        return toolbar::shift(state, at, axis, step);
    }
    if let Some(next) = at[axis as usize].checked_add_signed(step) {
        let mut target = at;
        target[axis as usize] = next;
        let is_on_another_page = untrack(|| state.page().is_some() && next < state.size.get()[axis as usize]);
        if !browser::focus(&state.selector(target)) && is_on_another_page {
            state.reveal(target);
        }
    }
}
