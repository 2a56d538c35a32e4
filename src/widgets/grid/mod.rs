//! A grid that works like a spreadsheet. Only the rows near the view exist, and only the columns that
//! the view has come near, so it may be large.

mod cell;
mod choices;
mod keys;
mod pager;
mod sheet;
mod state;
mod toolbar;

use std::sync::Arc;

use leptos::prelude::*;
use weighpoint::unstable::document::table::Axis;

use super::gradually;
use pager::Pager;
pub use sheet::{At, Cell, CellKind, Sheet};
use state::{COLUMNS_AHEAD, State};

/// Matches `--grid-row` in the style sheet.
const ROW_PIXELS: usize = 36;
const COLUMNS_IN_A_TURN: usize = 8;

#[component]
pub fn Grid(id: &'static str, label: &'static str, sheet: Arc<dyn Sheet>) -> impl IntoView {
    let sized = sheet.clone();
    let size = Memo::new(move |_| sized.size());
    let pager = Pager::new(sheet.pages(), sheet.fixed(), size);
    let state = State {
        id,
        size,
        pager,
        fixed: sheet.fixed(),
        sheet: StoredValue::new(sheet),
        selected: RwSignal::new(None),
        scroller: NodeRef::new(),
        scrolled_rows: RwSignal::new(0),
        columns_reached: RwSignal::new(COLUMNS_AHEAD),
        awaited: RwSignal::new(None),
    };
    let kept = Memo::new(move |_| state.kept_rows());
    let columns = gradually(COLUMNS_IN_A_TURN, move || state.size.get()[1].min(state.columns_reached.get()));
    Effect::new(move || {
        if let Some(at) = state.awaited.get().filter(|at| at[1] < columns.get()) {
            state.reveal(at);
        }
    });
    let shown_columns = move || match state.page() {
        Some(column) => (0..state.fixed[1]).chain([column]).collect(),
        None => (0..columns.get()).collect::<Vec<_>>(),
    };
    let row = move |row: usize| {
        view! {
            <tr aria-rowindex=row + 1>
                <For
                    each=shown_columns
                    key=|column| *column
                    children=move |column| cell::view(state, [row, column])
                />
            </tr>
        }
    };
    let pixels = |rows: usize| format!("{}px", rows * ROW_PIXELS);
    let on_scroll = move |_| {
        let Some(scroller) = state.scroller.get_untracked() else { return };
        state.scrolled_rows.set(scroller.scroll_top().max(0) as usize / ROW_PIXELS);
        let has_more = columns.get_untracked() < state.size.get_untracked()[1];
        if has_more && scroller.scroll_left() + 2 * scroller.client_width() > scroller.scroll_width() {
            state.reach_column(columns.get_untracked());
        }
    };
    Effect::new(move || {
        let (Some(row), Some(scroller)) = (state.sheet().spotlight(), state.scroller.get()) else { return };
        pager.turn_to([row, 0]);
        let (top, height) = ((row * ROW_PIXELS) as i32, scroller.client_height());
        if !(ROW_PIXELS as i32..height - ROW_PIXELS as i32).contains(&(top - scroller.scroll_top())) {
            scroller.set_scroll_top(top - height / 2);
        }
    });
    // A row on its own runs down the screen, each cell beside its heading.
    let lone_row = Memo::new(move |_| state.page().filter(|_| pager.axis == Axis::Rows));
    let upright = move |row: usize| {
        let line = move |column| view! { <tr>{cell::view(state, [0, column])}{cell::view(state, [row, column])}</tr> };
        view! {
            <table class="upright" aria-label=label>
                <tbody><For each=move || 0..size.get()[1] key=|column| *column children=line /></tbody>
            </table>
        }
        .into_any()
    };
    let whole = move || {
        view! {
            <table aria-label=label aria-rowcount=move || state.size.get()[0] aria-colcount=move || state.size.get()[1]>
                <thead>{(0..state.fixed[0]).map(row).collect_view()}</thead>
                <tbody>
                    <tr aria-hidden="true" style:height=move || pixels(kept.get().start - state.fixed[0]) />
                    <For each=move || kept.get() key=|row| *row children=row />
                    <tr
                        aria-hidden="true"
                        style:height=move || pixels(state.size.get()[0].saturating_sub(kept.get().end))
                    />
                </tbody>
            </table>
        }
        .into_any()
    };
    // The buttons that move and remove must be about what is on show.
    let on_turn = move || state.selected.set(None);
    view! {
        {pager.view(state.sheet().nouns()[pager.axis as usize], on_turn)}
        <div class="grid" class:paged=move || state.page().is_some() id=id node_ref=state.scroller on:scroll=on_scroll>
            <For each=move || [lone_row.get()] key=|row| *row children=move |row| row.map_or_else(whole, upright) />
        </div>
        {toolbar::view(state)}
    }
    .into_any()
}
