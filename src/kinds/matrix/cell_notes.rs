//! The note and the source of the selected score, in fields under the grid.

use leptos::prelude::*;
use web_sys::KeyboardEvent;
use weighpoint::unstable::base::field;
use weighpoint::unstable::document::Document;
use weighpoint::unstable::document::table::Axis;
use weighpoint::unstable::kinds::matrix::edit::{TABLE, is_pooled_in, remarks};
use weighpoint::unstable::kinds::matrix::{fields, score_path};

use super::MatrixState;
use crate::browser;
use crate::widgets::{Entry, Field};

const FIRST_FIELD: &str = ".cell-notes input";

/// Shift+F2 goes from a cell to its note, as in a spreadsheet.
pub(super) fn on_grid_key(state: MatrixState, event: &KeyboardEvent) {
    if event.key() == "F2" && event.shift_key() && browser::is_within(event, "#matrix") {
        state.shows_more.set(true);
        browser::focus_soon(FIRST_FIELD.into());
    }
}

#[component]
pub(super) fn CellNotes(state: MatrixState) -> impl IntoView {
    let open = state.open;
    let selected = open.watch(move |document| {
        let [option, criterion] = state.cell.get()?;
        let (option, criterion) = (TABLE.name(document, Axis::Rows, option), document.criterion(criterion));
        let name = criterion.name();
        let is_wanted = state.shows_more.get() || is_detailed(document, &score_path(&option, &name));
        // A note with no score would be a fault, and this cell's scores and notes are its raters'.
        let is_left_to_raters = is_pooled_in(document) && document.get(&score_path(&option, &name)).is_none();
        (is_wanted && !is_left_to_raters && !option.is_empty() && !name.is_empty() && !criterion.has(fields::FORMULA))
            .then_some([option, name])
    });
    // Clearing a note must not take away the field in which that is done.
    let keep_showing = move |_| state.shows_more.set(true);
    let back = move |event: KeyboardEvent| {
        if let Some(at) = state.cell.get_untracked().filter(|_| ["Escape", "Enter"].contains(&event.key().as_str())) {
            browser::focus(&super::sheet::selector(at));
        }
    };
    move || {
        let [option, criterion] = selected.get()?;
        let path = StoredValue::new(score_path(&option, &criterion));
        let field = |(field, noun): (field::Field, &str)| {
            let text = move |document: &Document| document.text(&field.within(&path.read_value()));
            let entry = open.watch(move |document| Entry { text: text(document), ..Entry::default() });
            let on_input = Callback::new(move |text: String| {
                let path = path.get_value();
                open.edit_field(field.within(&path), |document| remarks::enter(document, &path, field, &text));
            });
            view! { <Field label=format!("{noun} for {option}, {criterion}") entry on_input /> }
        };
        let fields = remarks::FIELDS.into_iter().zip(["Note", "Source"]).map(field).collect_view();
        Some(view! { <div class="fields cell-notes" on:focusin=keep_showing on:keydown=back>{fields}</div> })
    }
}

/// Whether the cell or the model is more than plain numbers, so that notes are no clutter.
fn is_detailed(document: &Document, cell: &str) -> bool {
    document.get(cell).is_some_and(|cell| cell.is_object()) || TABLE.any_column(document, fields::SCALE.key)
}
