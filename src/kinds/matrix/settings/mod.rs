//! The settings of one criterion or category. They are made anew whenever its record moves.

mod category;
mod criterion;
mod scale;

use leptos::prelude::*;

use super::MatrixState;

/// `criterion` is its place among those that have scores, unless it is a category.
pub(super) fn view(state: MatrixState, record: String, criterion: Option<usize>) -> AnyView {
    let fields = match criterion {
        Some(index) => criterion::view(state, record, index),
        None => category::view(state, record),
    };
    view! { <div class="fields settings" role="group" aria-label="Settings">{fields}</div> }.into_any()
}
