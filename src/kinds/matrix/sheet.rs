//! A matrix in the grid: criteria across the top with their weights and directions, and an option in each row.

use std::ops::Range;

use leptos::prelude::*;
use weighpoint::unstable::base::number::typed::Typed;
use weighpoint::unstable::document::Document;
use weighpoint::unstable::document::table::{Axis, NamedGrid};
use weighpoint::unstable::import;
use weighpoint::unstable::kinds::matrix::edit::TABLE;
use weighpoint::unstable::kinds::matrix::edit::directions;
use weighpoint::unstable::kinds::matrix::fields;
use weighpoint::unstable::kinds::matrix::{self, Direction};
use weighpoint::unstable::view::matrix::{AskRuledOut, Failure, RuledOut};

use super::MatrixState;
use crate::shell::Asked;
use crate::shell::table_sheet::{Slot, TableCells};
use crate::widgets::Entry;
use crate::widgets::grid::{Cell, CellKind};

const WEIGHT: usize = 0;

/// Marks a cell whose unit does not go with that of its neighbour, as 0.25 beside 30%.
fn compare_units(cell: &mut Cell, document: &Document, neighbour: &str) {
    let (own, other) = (Typed::read(&cell.entry.text), Typed::read(&document.typed_number(neighbour)));
    if let Some(misfit) = own.zip(other).and_then(|(own, other)| own.misfit(&other.unit)) {
        (cell.entry.remark, cell.class) = (Some(format!("This {misfit}. It counts as the number typed.")), "caution");
    }
}

pub struct Scores {
    state: MatrixState,
    ruled_out: Asked<RuledOut>,
}

impl Scores {
    pub fn new(state: MatrixState) -> Self {
        Self { state, ruled_out: state.outcome.ask(|| Some(AskRuledOut)) }
    }

    /// Why an option is ruled out, on this criterion or on any.
    fn failure(&self, option: &str, criterion: Option<&str>) -> Option<String> {
        let applies = |failure: &&Failure| criterion.is_none_or(|criterion| criterion == failure.criterion);
        self.ruled_out.with(|all| Some(format!("Ruled out: {}.", all.get(option)?.iter().find(applies)?.reason)))?
    }

    fn write_direction(&self, document: &mut Document, criterion: usize, text: &str) {
        let turned = if document.criterion(criterion).direction() == Some(Direction::Benefit) {
            Direction::Cost
        } else {
            Direction::Benefit
        };
        let wanted = if text.is_empty() { Some(turned) } else { import::direction(text) };
        document.set_text(
            &document.criterion(criterion).path(fields::DIRECTION),
            wanted.map_or(text, |direction| direction.name()),
        );
    }
}

impl TableCells for Scores {
    const TABLE: NamedGrid = TABLE;
    const SETTINGS: &'static [(&'static str, CellKind)] =
        &[("Weight", CellKind::Input), ("Better when", CellKind::Toggle)];

    fn cell(&self, document: &Document, slot: Slot, criterion: usize) -> Cell {
        let what = TABLE.name(document, Axis::Columns, criterion);
        match slot {
            Slot::Setting(WEIGHT) => {
                let entry = self.state.number_entry(document, &document.criterion(criterion).path(fields::WEIGHT));
                let mut cell = Cell::required(entry, format!("Weight of {what}"));
                compare_units(
                    &mut cell,
                    document,
                    &document.criterion(usize::from(criterion == 0)).path(fields::WEIGHT),
                );
                cell
            }
            Slot::Setting(_) => {
                let is_assumed = directions::is_assumed_cost(document, criterion);
                let text = match document.criterion(criterion).direction() {
                    _ if is_assumed => "↓ lower (assumed)",
                    Some(Direction::Benefit) => "↑ higher",
                    Some(Direction::Cost) => "↓ lower",
                    None => "?",
                };
                let fault = self.state.outcome.fault_at(&document.criterion(criterion).path(fields::DIRECTION));
                Cell {
                    entry: Entry { text: text.into(), fault, ..Entry::default() },
                    label: format!("{what} is better when"),
                    class: if is_assumed { "assumed" } else { "" },
                }
            }
            Slot::Value { row } => {
                let who = TABLE.name(document, Axis::Rows, row);
                let entry = self.state.number_entry(document, &TABLE.cell_path(document, row, criterion));
                let mut cell = Cell::required(entry, format!("{who}, {what}"));
                compare_units(&mut cell, document, &TABLE.cell_path(document, usize::from(row == 0), criterion));
                if let Some(failure) = self.failure(&who, Some(&what)) {
                    (cell.entry.remark, cell.class) = (Some(failure), "caution");
                } else if self.failure(&who, None).is_some() {
                    cell.class = "greyed";
                }
                cell
            }
        }
    }

    fn write(&self, document: &mut Document, slot: Slot, criterion: usize, text: &str) {
        let mark = self.state.open.decimal_mark;
        match slot {
            Slot::Setting(WEIGHT) => {
                document.enter_number(&document.criterion(criterion).path(fields::WEIGHT), text, "", mark)
            }
            Slot::Setting(_) => self.write_direction(document, criterion, text),
            Slot::Value { row } => matrix::edit::enter_score(document, [row, criterion], text, mark),
        }
    }

    fn written(&self, document: &mut Document, criteria: Range<usize>) {
        self.state.reconsider(document, criteria);
    }

    fn add_column(&self, document: &mut Document) {
        matrix::edit::add_criterion(document);
    }

    fn exclusion(&self, option: &str) -> Option<String> {
        self.failure(option, None)
    }

    fn selected(&self, criterion: usize) {
        self.state.criterion.set(Some(criterion));
    }
}
