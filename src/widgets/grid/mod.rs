//! A grid that works like a spreadsheet. Only the rows near the view exist, and only the columns that
//! the view has come near, so it may be large.

mod cell;
mod choices;
mod keys;
mod sheet;
mod state;
mod toolbar;

use std::sync::Arc;

use leptos::prelude::*;

use super::gradually;
pub use sheet::{At, Cell, CellKind, Sheet};
use state::{COLUMNS_AHEAD, State};

/// Matches `--grid-row` in the style sheet.
const ROW_PIXELS: usize = 36;
const COLUMNS_IN_A_TURN: usize = 8;

#[component]
pub fn Grid(id: &'static str, label: &'static str, sheet: Arc<dyn Sheet>) -> impl IntoView {
    let sized = sheet.clone();
    let state = State {
        id,
        size: Memo::new(move |_| sized.size()),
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
    let row = move |row: usize| {
        view! {
            <tr aria-rowindex=row + 1>
                <For
                    each=move || 0..columns.get()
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
        let (top, height) = ((row * ROW_PIXELS) as i32, scroller.client_height());
        if !(ROW_PIXELS as i32..height - ROW_PIXELS as i32).contains(&(top - scroller.scroll_top())) {
            scroller.set_scroll_top(top - height / 2);
        }
    });
    view! {
        <div class="grid" id=id node_ref=state.scroller on:scroll=on_scroll>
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
        </div>
        {toolbar::view(state)}
    }
    .into_any()
}
