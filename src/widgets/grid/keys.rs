//! Moving around the grid by keyboard. Tab needs no help.

use wasm_bindgen::JsCast;
use web_sys::{HtmlInputElement, KeyboardEvent};
use weighpoint::unstable::document::table::Axis;

use super::{At, State, toolbar};

pub fn handle(state: State, at: At, event: &KeyboardEvent, text_on_arrival: &str) {
    if event.is_composing() || event.ctrl_key() || event.meta_key() {
        return;
    }
    let input = event.target().and_then(|target| target.dyn_into::<HtmlInputElement>().ok());
    let length = input.as_ref().map_or(0, |input| input.value().encode_utf16().count() as u32);
    let selection = input.as_ref().and_then(|input| input.selection_start().ok()?.zip(input.selection_end().ok()?));
    // Left and Right move the caret until it reaches an end of the text.
    let leaves_from = |end: u32| selection.is_none_or(|selection| selection == (0, length) || selection == (end, end));

    let (axis, step) = match (event.key().as_str(), &input) {
        ("ArrowUp", _) => (Axis::Rows, -1),
        ("ArrowDown", _) => (Axis::Rows, 1),
        ("ArrowLeft", _) if leaves_from(0) && !event.shift_key() => (Axis::Columns, -1),
        ("ArrowRight", _) if leaves_from(length) && !event.shift_key() => (Axis::Columns, 1),
        ("Enter", Some(_)) => (Axis::Rows, if event.shift_key() { -1 } else { 1 }),
        ("F2", Some(input)) => return drop(input.set_selection_range(length, length)),
        ("Escape", Some(input)) => {
            if input.value() != text_on_arrival {
                input.set_value(text_on_arrival);
                state.sheet().enter(at, text_on_arrival);
            }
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
        state.focus(target);
    }
}
