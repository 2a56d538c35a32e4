//! A payoff table in the grid: states across the top with their probabilities, and an option in each row.

use weighpoint::unstable::document::Document;
use weighpoint::unstable::document::table::{Axis, NamedGrid};
use weighpoint::unstable::kinds::payoffs;
use weighpoint::unstable::kinds::payoffs::edit::TABLE;
use weighpoint::unstable::kinds::quantities;

use crate::shell::table_sheet::{Slot, TableCells};
use crate::shell::{Open, Outcome};
use crate::widgets::grid::{Cell, CellKind};

pub struct Payoffs {
    pub open: Open,
    pub outcome: Outcome,
}

fn path(document: &Document, slot: Slot, state: usize) -> String {
    match slot {
        Slot::Setting(_) => payoffs::edit::probability_path(state),
        Slot::Value { row } => TABLE.cell_path(document, row, state),
    }
}

impl TableCells for Payoffs {
    const TABLE: NamedGrid = TABLE;
    const SETTINGS: &'static [(&'static str, CellKind)] = &[("Probability", CellKind::Input)];

    fn cell(&self, document: &Document, slot: Slot, state: usize) -> Cell {
        let (entry, name) =
            (self.outcome.entry(document, &path(document, slot, state)), TABLE.name(document, Axis::Columns, state));
        match slot {
            Slot::Setting(_) => Cell { entry, label: format!("Probability of {name}"), ..Cell::default() },
            Slot::Value { row } => Cell::required(entry, format!("{}, {name}", TABLE.name(document, Axis::Rows, row))),
        }
    }

    fn write(&self, document: &mut Document, slot: Slot, state: usize, text: &str) {
        quantities::enter(document, &path(document, slot, state), text, self.open.decimal_mark);
    }

    fn add_column(&self, document: &mut Document) {
        payoffs::edit::add_state(document);
    }
}
