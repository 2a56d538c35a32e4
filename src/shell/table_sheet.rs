//! A model's table in the grid: names along the top and the side, and rows of settings under the top ones.

use std::ops::Range;

use leptos::prelude::*;
use weighpoint::unstable::base::error::Result;
use weighpoint::unstable::base::limits;
use weighpoint::unstable::document::Document;
use weighpoint::unstable::document::table::{Axis, NamedGrid};
use weighpoint::unstable::import;

use super::Open;
use crate::widgets::Entry;
use crate::widgets::grid::{At, Cell, CellKind, Sheet};

/// A cell under a column's name.
#[derive(Clone, Copy)]
pub enum Slot {
    /// By its place in `TableCells::SETTINGS`.
    Setting(usize),
    Value {
        row: usize,
    },
}

/// What differs between the kinds of table.
pub trait TableCells: Send + Sync {
    const TABLE: NamedGrid;
    const SETTINGS: &'static [(&'static str, CellKind)];

    fn cell(&self, document: &Document, slot: Slot, column: usize) -> Cell;
    /// A toggle that is pressed is given no text.
    fn write(&self, document: &mut Document, slot: Slot, column: usize, text: &str);
    fn add_column(&self, document: &mut Document);

    /// Follows each entry or paste, with the columns that it reached.
    fn written(&self, _document: &mut Document, _columns: Range<usize>) {}

    /// Why the row of this name is ruled out.
    fn exclusion(&self, _row: &str) -> Option<String> {
        None
    }

    /// What a column is part of.
    fn group(&self, _document: &Document, _column: usize) -> String {
        String::new()
    }

    /// The text that puts a value back as it is now, where it holds more than its cell shows.
    fn held(&self, _document: &Document, _row: usize, _column: usize) -> Option<String> {
        None
    }

    /// Either is `None` among the names and the settings.
    fn selected(&self, _row: Option<usize>, _column: Option<usize>) {}
}

pub struct TableSheet<Cells> {
    open: Open,
    cells: Cells,
    /// A value may be shown in other words than it was typed in, but not under the caret.
    draft: StoredValue<Option<Draft>>,
    draft_ended: Trigger,
}

struct Draft {
    at: At,
    text: String,
    /// That of the document once it was entered. Any other change, such as an undo, ends it.
    revision: u64,
}

enum Place {
    Label(&'static str),
    Name(Axis, usize),
    Under(usize, Slot),
}

impl<Cells: TableCells> TableSheet<Cells> {
    const FIXED: At = [1 + Cells::SETTINGS.len(), 1];

    pub fn new(open: Open, cells: Cells) -> Self {
        Self { open, cells, draft: StoredValue::new(None), draft_ended: Trigger::new() }
    }

    fn place([row, column]: At) -> Place {
        match (row, row.checked_sub(Self::FIXED[0]), column) {
            (0, _, 0) => Place::Label(""),
            (0, _, _) => Place::Name(Axis::Columns, column - 1),
            (_, None, 0) => Place::Label(Cells::SETTINGS[row - 1].0),
            (_, None, _) => Place::Under(column - 1, Slot::Setting(row - 1)),
            (_, Some(row), 0) => Place::Name(Axis::Rows, row),
            (_, Some(row), _) => Place::Under(column - 1, Slot::Value { row }),
        }
    }

    fn name_cell(&self, document: &Document, axis: Axis, index: usize) -> Cell {
        let table = Cells::TABLE;
        let (name, text) =
            (table.name(document, axis, index), document.typed_name(&table.name_path(document, axis, index)));
        let label = format!("{} {} name", table.nouns[axis as usize], index + 1);
        let exclusion = self.cells.exclusion(&name).filter(|_| axis == Axis::Rows);
        let mut cell = Cell::name(text, name, label);
        if axis == Axis::Columns {
            cell.group = self.cells.group(document, index);
        }
        if exclusion.is_some() {
            (cell.entry.remark, cell.class) = (exclusion, "name ruled-out");
        }
        cell
    }

    fn write(&self, document: &mut Document, at: At, text: &str) {
        match Self::place(at) {
            Place::Label(_) => {}
            Place::Name(axis, index) => Cells::TABLE.rename(document, axis, index, text),
            Place::Under(column, slot) => self.cells.write(document, slot, column, text),
        }
    }

    fn write_block(&self, document: &mut Document, [top, left]: At, block: &[Vec<String>], [rows, columns]: At) {
        let known_rows = Self::FIXED[0] + Cells::TABLE.count(document, Axis::Rows);
        // New rows get their names at once: renaming each would take quadratic time.
        let name = |row: usize| block[row - top].first().filter(|_| left == 0).cloned().unwrap_or_default();
        Cells::TABLE.extend(document, Axis::Rows, (known_rows..rows).map(name));
        (1 + Cells::TABLE.count(document, Axis::Columns)..columns).for_each(|_| self.cells.add_column(document));
        for (cells, row) in block.iter().zip(top..) {
            for (text, column) in cells.iter().zip(left..).filter(|(_, column)| *column > 0 || row < known_rows) {
                if !text.is_empty() || self.kind([row, column]) != CellKind::Toggle {
                    self.write(document, [row, column], text);
                }
            }
        }
        let width = block.iter().map(Vec::len).max().unwrap_or(0);
        self.cells.written(document, left.saturating_sub(1)..(left + width).saturating_sub(1));
    }

    fn check_size([rows, columns]: At) -> Result<()> {
        let (rows, columns) = (rows - Self::FIXED[0], columns - 1);
        limits::OPTIONS.check(rows, "")?;
        limits::CRITERIA.check(columns, "")?;
        limits::CELLS.check(rows * columns, "")
    }
}

impl<Cells: TableCells> Sheet for TableSheet<Cells> {
    fn nouns(&self) -> [&'static str; 2] {
        Cells::TABLE.nouns
    }

    fn fixed(&self) -> At {
        Self::FIXED
    }

    fn size(&self) -> At {
        self.open.with(|document| {
            [Axis::Rows, Axis::Columns].map(|axis| Self::FIXED[axis as usize] + Cells::TABLE.count(document, axis))
        })
    }

    fn kind(&self, at: At) -> CellKind {
        match Self::place(at) {
            Place::Label(_) => CellKind::Label,
            Place::Under(_, Slot::Setting(setting)) => Cells::SETTINGS[setting].1,
            _ => CellKind::Input,
        }
    }

    fn cell(&self, at: At) -> Cell {
        let mut cell = self.open.with(|document| match Self::place(at) {
            Place::Label(text) => Cell { entry: Entry { text: text.into(), ..Entry::default() }, ..Cell::default() },
            Place::Name(axis, index) => self.name_cell(document, axis, index),
            Place::Under(column, slot) => self.cells.cell(document, slot, column),
        });
        let is_live = |draft: &&Draft| draft.at == at && draft.revision == untrack(|| self.open.revision());
        if let Some(draft) = self.draft.read_value().as_ref().filter(is_live) {
            self.draft_ended.track();
            cell.entry.text.clone_from(&draft.text);
        }
        cell
    }

    fn held(&self, at: At) -> String {
        let whole = match Self::place(at) {
            Place::Under(column, Slot::Value { row }) => {
                self.open.peek(|document| self.cells.held(document, row, column))
            }
            _ => None,
        };
        whole.unwrap_or_else(|| self.cell(at).entry.text)
    }

    fn left(&self) {
        if self.draft.try_update_value(Option::take).flatten().is_some() {
            self.draft_ended.notify();
        }
    }

    fn enter(&self, at: At, text: &str) {
        let write = |document: &mut Document| {
            self.write(document, at, text);
            self.cells.written(document, at[1].saturating_sub(1)..at[1]);
        };
        match self.kind(at) {
            CellKind::Toggle => self.open.edit(write),
            _ => self.open.edit_field(format!("cell {at:?}"), write),
        }
        if let Place::Under(_, Slot::Value { .. }) = Self::place(at) {
            self.draft.set_value(Some(Draft { at, text: text.into(), revision: untrack(|| self.open.revision()) }));
        }
    }

    fn paste(&self, at: At, text: &str) {
        if import::is_whole_table(text) && self.open.peek(|document| Cells::TABLE.is_untouched(document)) {
            return self.open.open_instead(text.to_owned(), self.open.peek(Document::kind));
        }
        let (block, [rows, columns]) = (import::clipboard_block(text), untrack(|| self.size()));
        let size = [rows.max(at[0] + block.len()), columns.max(at[1] + block.iter().map(Vec::len).max().unwrap_or(0))];
        match Self::check_size(size) {
            Ok(()) => self.open.edit(|document| self.write_block(document, at, &block, size)),
            Err(error) => self.open.notices.say(format!("Nothing was pasted. {error}")),
        }
    }

    fn add(&self, axis: Axis) {
        self.open.edit(|document| match axis {
            Axis::Rows => Cells::TABLE.extend(document, axis, [String::new()]),
            Axis::Columns => self.cells.add_column(document),
        });
    }

    fn remove(&self, axis: Axis, index: usize) {
        self.open.edit(|document| Cells::TABLE.remove(document, axis, index));
    }

    fn swap(&self, axis: Axis, a: usize, b: usize) {
        self.open.edit(|document| Cells::TABLE.swap(document, axis, a, b));
    }

    fn selected(&self, [row, column]: At) {
        self.cells.selected(row.checked_sub(Self::FIXED[0]), column.checked_sub(1));
    }
}
