//! Where a grid is scrolled to, and which of its cells exist.

use super::pager::Pager;
use super::{At, Sheet};
use crate::browser;
use leptos::prelude::*;
use std::sync::Arc;

pub const COLUMNS_AHEAD: usize = 36;
/// The style sheet shows at most 14 and a half.
const ROWS_KEPT: usize = 20;

const ROWS_KEPT_ABOVE: usize = 3;

#[derive(Clone, Copy)]
pub struct State {
    pub id: &'static str,
    pub sheet: StoredValue<Arc<dyn Sheet>>,
    pub size: Memo<At>,
    pub fixed: At,
    pub selected: RwSignal<Option<At>>,
    pub scroller: NodeRef<leptos::html::Div>,
    pub scrolled_rows: RwSignal<usize>,
    pub columns_reached: RwSignal<usize>,
    /// A cell to focus as soon as its column exists.
    pub awaited: RwSignal<Option<At>>,
    pub pager: Pager,
}

impl State {
    pub fn sheet(self) -> Arc<dyn Sheet> {
        self.sheet.get_value()
    }

    pub fn selector(self, [row, column]: At) -> String {
        format!("#{} [data-cell='{row}:{column}']", self.id)
    }

    /// The one row or column on show, if it is one at a time.
    pub fn page(self) -> Option<usize> {
        self.pager.page.get()
    }

    /// Focuses a cell that may have just been added, or be far from the view.
    pub fn reveal(self, at: At) {
        self.pager.turn_to(at);
        let is_kept = untrack(|| self.kept_rows()).contains(&at[0]) || at[0] < self.fixed[0];
        if !is_kept {
            self.scrolled_rows.set(at[0]);
        }
        self.awaited.set((at[1] >= self.columns_reached.get_untracked()).then_some(at));
        self.reach_column(at[1]);
        browser::focus_soon(self.selector(at));
    }

    pub fn reach_column(self, column: usize) {
        if column + COLUMNS_AHEAD > self.columns_reached.get_untracked() {
            self.columns_reached.set(column + COLUMNS_AHEAD);
        }
    }

    pub fn kept_rows(self) -> std::ops::Range<usize> {
        let rows = self.size.get()[0];
        let first = self
            .scrolled_rows
            .get()
            .saturating_sub(ROWS_KEPT_ABOVE)
            .min(rows.saturating_sub(ROWS_KEPT))
            .max(self.fixed[0]);
        first..rows.min(first + ROWS_KEPT)
    }
}
