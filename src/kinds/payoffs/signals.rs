//! A test's results in the grid, with the chance of each in each state.

use weighpoint::unstable::base::limits;
use weighpoint::unstable::document::Document;
use weighpoint::unstable::document::table::Axis;
use weighpoint::unstable::import;
use weighpoint::unstable::kinds::payoffs;
use weighpoint::unstable::kinds::payoffs::edit::TABLE;
use weighpoint::unstable::kinds::quantities;

use crate::shell::{Open, Outcome};
use crate::widgets::Entry;
use crate::widgets::grid::{At, Cell, CellKind, Sheet};

pub struct Signals {
    pub open: Open,
    pub outcome: Outcome,
}

impl Signals {
    fn write(&self, document: &mut Document, [row, column]: At, text: &str) {
        let Some(signal) = payoffs::edit::signals(document).get(row - 1).cloned() else { return };
        match column.checked_sub(1) {
            None => payoffs::edit::rename_signal(document, row - 1, text),
            Some(state) => {
                let path = payoffs::edit::likelihood_path(document, &signal, state);
                // An empty cell stays, as emptying a row's last one would remove the row.
                if text.trim().is_empty() {
                    document.set(&path, Some("".into()))
                } else {
                    quantities::enter(document, &path, text, self.open.decimal_mark)
                }
            }
        }
    }
}

impl Sheet for Signals {
    fn nouns(&self) -> [&'static str; 2] {
        ["Result", ""]
    }

    fn fixed(&self) -> At {
        [1, 1]
    }

    fn size(&self) -> At {
        self.open
            .with(|document| [1 + payoffs::edit::signals(document).len(), 1 + TABLE.count(document, Axis::Columns)])
    }

    fn kind(&self, [row, _]: At) -> CellKind {
        if row == 0 { CellKind::Label } else { CellKind::Input }
    }

    fn cell(&self, [row, column]: At) -> Cell {
        self.open.with(|document| {
            let signal = row
                .checked_sub(1)
                .map(|index| payoffs::edit::signals(document).get(index).cloned().unwrap_or_default());
            let state = column.checked_sub(1).map(|state| (state, TABLE.name(document, Axis::Columns, state)));
            match (signal, state) {
                (None, None) => Cell::default(),
                (None, Some((_, name))) => {
                    Cell { entry: Entry { text: format!("If {name}"), ..Entry::default() }, ..Cell::default() }
                }
                (Some(signal), None) => Cell::name(
                    payoffs::edit::typed_signal_name(document, &signal),
                    signal,
                    format!("Result {row} name"),
                ),
                (Some(signal), Some((state, name))) => Cell::required(
                    self.outcome.entry(document, &payoffs::edit::likelihood_path(document, &signal, state)),
                    format!("{signal} if {name}"),
                ),
            }
        })
    }

    fn enter(&self, at: At, text: &str) {
        self.open.edit_field(format!("signal {at:?}"), |document| self.write(document, at, text));
    }

    fn paste(&self, [top, left]: At, text: &str) {
        let block = import::clipboard_block(text);
        let [rows, columns] = leptos::prelude::untrack(|| self.size());
        if block.iter().any(|cells| left + cells.len() > columns) || top + block.len() > limits::STATES.most {
            return self
                .open
                .notices
                .say("Nothing was pasted: the block has more columns than there are states, or too many rows.");
        }
        self.open.edit(|document| {
            (rows..top + block.len()).for_each(|_| payoffs::edit::add_signal(document));
            for (cells, row) in block.iter().zip(top..) {
                cells.iter().zip(left..).for_each(|(text, column)| self.write(document, [row, column], text));
            }
        });
    }

    fn add(&self, _: Axis) {
        self.open.edit(payoffs::edit::add_signal);
    }

    fn remove(&self, _: Axis, index: usize) {
        self.open.edit(|document| payoffs::edit::remove_signal(document, index));
    }

    fn swap(&self, _: Axis, a: usize, b: usize) {
        self.open.edit(|document| payoffs::edit::swap_signals(document, a, b));
    }
}
