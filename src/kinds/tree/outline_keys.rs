//! The outline's keys.

use leptos::prelude::*;
use wasm_bindgen::JsCast;
use web_sys::{HtmlInputElement, KeyboardEvent};
use weighpoint::unstable::kinds::tree;

use super::TreeState;
use super::commands::{Command, Side, field_selector};
use crate::browser;

const FIELDS: [&str; 6] = ["name", "probability", "payoff", "cost", "effect", "then/name"];

fn starts_a_figure(key: &str) -> bool {
    key.chars().count() == 1 && key.starts_with(|letter: char| letter.is_ascii_digit() || "-+.$€£¥₹".contains(letter))
}

/// `rows` are the branches on show, in order.
pub fn handle(state: TreeState, rows: &[String], event: &KeyboardEvent) {
    let Some(input) = event.target().and_then(|target| target.dyn_into::<HtmlInputElement>().ok()) else { return };
    let path = input.get_attribute("data-field").unwrap_or_default();
    let place = FIELDS.iter().enumerate().find_map(|(column, field)| {
        let branch = path.strip_suffix(field)?.strip_suffix('/')?;
        Some((rows.iter().position(|row| row == branch)?, column))
    });
    let Some((row, column)) = place.filter(|_| !(browser::is_composing(event) || event.ctrl_key() || event.meta_key()))
    else {
        return;
    };
    let branch = rows[row].clone();
    let focus = |branch: &str, field: &str| browser::focus(&field_selector(branch, field));
    let (is_untouched, has_node) =
        state.open.peek(|document| (document.branch(&branch).is_untouched(), document.branch(&branch).goes_on()));
    let is_first = tree::edit::place(&branch).is_some_and(|(_, index)| index == 0);
    let next_sibling = tree::edit::place(&branch).map(|(node, index)| tree::edit::branch_path(node, index + 1));
    let waiting_sibling = next_sibling.filter(|next| {
        state.open.peek(|document| document.get(next).is_some() && document.branch(next).is_untouched())
    });

    if starts_a_figure(&event.key()) && state.tabbed_at.get_value() == Some(untrack(|| state.open.revision())) {
        // That Tab was for the next field, as in any form. The key lands wherever the focus is.
        let is_in_the_new_name = is_untouched && column == 0;
        if let Some(parent) = tree::edit::parent(&branch).filter(|_| is_in_the_new_name && input.value().is_empty()) {
            FIELDS[1..].iter().any(|field| focus(parent, field));
            return state.open.undo();
        }
    }
    let command = match (event.key().as_str(), event.shift_key()) {
        ("Enter", _) if is_untouched && tree::edit::level(&branch) > 1 => Command::Outdent,
        ("Enter", _) if waiting_sibling.is_some_and(|next| focus(&next, "name")) => return event.prevent_default(),
        ("Enter", _) => Command::AddSibling,
        ("Tab", false) if column == 0 && is_untouched && !is_first => Command::Indent,
        ("Tab", false) if column == 0 && !is_untouched && !has_node => Command::AddChild(None),
        ("Tab", false)
            if column == 0
                && has_node
                && focus(&tree::edit::branch_path(&tree::edit::then_path(&branch), 0), "name") =>
        {
            return event.prevent_default();
        }
        ("Tab", true) if column == 0 && is_untouched && tree::edit::level(&branch) > 1 => Command::Outdent,
        ("Backspace", _) if column == 0 && is_untouched && !event.repeat() => Command::Remove,
        (key @ ("ArrowUp" | "ArrowDown"), false) => {
            let step = if key == "ArrowUp" { -1 } else { 1 };
            if !event.alt_key() {
                row.checked_add_signed(step)
                    .and_then(|row| rows.get(row))
                    .inspect(|next| _ = focus(next, FIELDS[column]) || focus(next, "name"));
                return event.prevent_default();
            }
            Command::Shift(step)
        }
        ("ArrowLeft", false)
            if browser::caret_leaves(&input, -1)
                && FIELDS[..column].iter().rev().any(|field| focus(&branch, field)) =>
        {
            return event.prevent_default();
        }
        ("ArrowRight", false)
            if browser::caret_leaves(&input, 1) && FIELDS[column + 1..].iter().any(|field| focus(&branch, field)) =>
        {
            return event.prevent_default();
        }
        ("Escape", _) => {
            browser::focus("#add-variable");
            return;
        }
        _ => return,
    };
    event.prevent_default();
    let is_by_tab = matches!(command, Command::AddChild(_));
    state.run(&branch, command, Side::Outline);
    state.tabbed_at.set_value(is_by_tab.then(|| untrack(|| state.open.revision())));
}
