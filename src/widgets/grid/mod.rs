//! A grid that works like a spreadsheet. Only the rows near the view exist, so it may be long.

mod cell;
mod keys;
mod toolbar;

use std::sync::Arc;

use leptos::prelude::*;
use weighpoint::unstable::document::table::Axis;

use super::Entry;
use crate::browser;

/// Matches `--grid-row` in the style sheet.
const ROW_PIXELS: usize = 36;
/// The style sheet shows at most 14 and a half.
const ROWS_KEPT: usize = 20;
const ROWS_KEPT_ABOVE: usize = 3;

/// A row and a column.
pub type At = [usize; 2];

#[derive(Debug, Clone, Default, PartialEq)]
pub struct Cell {
    pub entry: Entry,
    /// Its name for a screen reader.
    pub label: String,
    pub class: &'static str,
}

impl Cell {
    /// A name as typed, and the unique one that the model holds for it.
    pub fn name(text: String, name: String, label: String) -> Self {
        let is_repeated = !text.trim().is_empty() && text.trim() != name;
        let remark = is_repeated.then(|| format!("That name is taken, so results call this one {name}."));
        Self {
            entry: Entry { text, placeholder: name, fault: None, remark },
            label,
            class: if is_repeated { "name caution" } else { "name" },
        }
    }

    /// A cell that needs a value.
    pub fn required(entry: Entry, label: String) -> Self {
        Self { class: if entry.text.is_empty() { "missing" } else { "" }, entry, label }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum CellKind {
    Label,
    /// A label at the top of its column.
    Heading,
    Input,
    /// Has two states, and a press switches them.
    Toggle,
}

/// What a grid shows and does. Its reads are reactive.
pub trait Sheet: Send + Sync {
    /// What a row and a column are called; nothing, if they cannot be added, moved or removed here.
    fn nouns(&self) -> [&'static str; 2];
    /// How many rows and columns come before those that can be added, moved and removed.
    fn fixed(&self) -> At;
    fn size(&self) -> At;
    fn kind(&self, at: At) -> CellKind;
    fn cell(&self, at: At) -> Cell;
    /// For a toggle, the text is empty.
    fn enter(&self, at: At, text: &str);
    fn paste(&self, at: At, text: &str);
    /// These three count from the first row or column that is not fixed.
    fn add(&self, axis: Axis);
    fn remove(&self, axis: Axis, index: usize);
    fn swap(&self, axis: Axis, a: usize, b: usize);
    fn selected(&self, _at: At) {}
    /// Whether every cell widens its column, and not only the names.
    fn is_sized_by_content(&self) -> bool {
        false
    }
    /// A row to scroll to whenever this changes.
    fn spotlight(&self) -> Option<usize> {
        None
    }
}

#[derive(Clone, Copy)]
struct State {
    id: &'static str,
    sheet: StoredValue<Arc<dyn Sheet>>,
    size: Memo<At>,
    fixed: At,
    selected: RwSignal<Option<At>>,
    scroller: NodeRef<leptos::html::Div>,
    scrolled_rows: RwSignal<usize>,
}

impl State {
    fn sheet(self) -> Arc<dyn Sheet> {
        self.sheet.get_value()
    }

    fn selector(self, [row, column]: At) -> String {
        format!("#{} [data-cell='{row}:{column}']", self.id)
    }

    /// Focuses a cell that may have just been added, or be far from the view.
    fn reveal(self, at: At) {
        let is_kept = untrack(|| self.kept_rows()).contains(&at[0]) || at[0] < self.fixed[0];
        if !is_kept {
            self.scrolled_rows.set(at[0]);
        }
        browser::focus_soon(self.selector(at));
    }

    fn kept_rows(self) -> std::ops::Range<usize> {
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
    };
    let kept = Memo::new(move |_| state.kept_rows());
    let columns = Memo::new(move |_| state.size.get()[1]);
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
        let top = state.scroller.get_untracked().map_or(0, |scroller| scroller.scroll_top());
        state.scrolled_rows.set(top.max(0) as usize / ROW_PIXELS);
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
            <table aria-label=label aria-rowcount=move || state.size.get()[0]>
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
