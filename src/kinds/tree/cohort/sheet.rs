//! A cohort in the grid: a row for each state, and a column for each that it may move to.

use weighpoint::unstable::base::error::Result;
use weighpoint::unstable::base::field::Field;
use weighpoint::unstable::base::limits;
use weighpoint::unstable::document::Document;
use weighpoint::unstable::document::table::Axis;
use weighpoint::unstable::import;
use weighpoint::unstable::kinds::quantities;
use weighpoint::unstable::kinds::tree::edit::{Measure, cohort};
use weighpoint::unstable::kinds::tree::fields::{NAME, PROBABILITY, START};

use crate::shell::{Open, Outcome};
use crate::widgets::Entry;
use crate::widgets::grid::{At, Cell, CellKind, Sheet};

pub struct Transitions {
    pub open: Open,
    pub outcome: Outcome,
    pub node: String,
    /// The field of each transition that it shows, and what that is called. With the chances come the states' own.
    pub field: Field,
    pub title: &'static str,
}

enum Column {
    Name,
    OfState(Field, &'static str),
    To(usize),
}

fn label(text: String) -> Cell {
    Cell { entry: Entry { text, ..Entry::default() }, ..Cell::default() }
}

/// The name of a row of a pasted block, if a heading is that name, or "To" and that name.
fn state_in<'a>(heading: &str, block: &'a [Vec<String>]) -> Option<&'a str> {
    let names = [heading.trim(), heading.trim().trim_start_matches("To ")];
    block[1..].iter().filter_map(|row| row.first()).map(|name| name.trim()).find(|name| names.contains(name))
}

fn has_headings(block: &[Vec<String>]) -> bool {
    let is_a_state = |heading: &String| {
        heading.contains(char::is_alphabetic) && heading.trim() != "rest" && state_in(heading, block).is_some()
    };
    block.iter().all(|row| !row.is_empty()) && block.first().is_some_and(|first| first[1..].iter().any(is_a_state))
}

impl Transitions {
    fn has_states(&self) -> bool {
        self.field == PROBABILITY
    }

    fn fields_of_states(&self, document: &Document) -> Vec<(Field, &'static str)> {
        if self.has_states() { [&[(START, "Start")], Measure::of(document).fields()].concat() } else { Vec::new() }
    }

    fn column(&self, document: &Document, column: usize) -> Column {
        let (own, Some(column)) = (self.fields_of_states(document), column.checked_sub(1)) else { return Column::Name };
        own.get(column).map_or_else(|| Column::To(column - own.len()), |&(field, title)| Column::OfState(field, title))
    }

    fn write(&self, document: &mut Document, [row, column]: At, text: &str) {
        let (node, mark, count) = (&self.node, self.open.decimal_mark, cohort::count_states(document, &self.node));
        let Some(state) = row.checked_sub(1).filter(|state| *state < count) else { return };
        match self.column(document, column) {
            Column::Name if self.has_states() => cohort::rename_state(document, node, state, text),
            Column::OfState(field, _) => {
                quantities::enter(document, &field.within(&cohort::state_path(node, state)), text, mark)
            }
            Column::To(to) if to < count => cohort::edit_transition(document, node, [state, to], |document, path| {
                quantities::enter(document, &self.field.within(path), text, mark);
            }),
            _ => {}
        }
    }

    fn paste_by_name(&self, document: &mut Document, block: &[Vec<String>]) -> Result<()> {
        limits::COHORT_STATES.check(block.len().max(block[0].len()) - 1, "")?;
        let states: Vec<usize> =
            block[1..].iter().map(|row| cohort::state_named(document, &self.node, &row[0])).collect();
        let own = self.fields_of_states(document);
        for (place, heading) in block[0].iter().enumerate().skip(1).filter(|(_, heading)| !heading.trim().is_empty()) {
            let of_state = own.iter().position(|(_, title)| title.eq_ignore_ascii_case(heading.trim()));
            let to =
                || own.len() + cohort::state_named(document, &self.node, state_in(heading, block).unwrap_or(heading));
            let column = 1 + of_state.unwrap_or_else(to);
            for (row, state) in block[1..].iter().zip(&states) {
                self.write(document, [state + 1, column], row.get(place).map_or("", String::as_str));
            }
        }
        Ok(())
    }

    fn transition(&self, document: &Document, [from, to]: At) -> Cell {
        let [from_name, to_name] = [from, to].map(|state| cohort::state_name(document, &self.node, state));
        let paths = cohort::transitions(document, &self.node, [from, to]);
        let entries: Vec<Entry> =
            paths.iter().map(|path| self.outcome.entry(document, &self.field.within(path))).collect();
        let stays = self.has_states() && from == to && cohort::keeps_its_members(document, &self.node, from);
        let entry = match &entries[..] {
            [] => Entry { placeholder: if stays { "100%" } else { "" }.into(), ..Entry::default() },
            [only] => only.clone(),
            several => Entry {
                text: several.iter().map(|entry| entry.text.as_str()).collect::<Vec<_>>().join("; "),
                fault: several.iter().find_map(|entry| entry.fault.clone()),
                remark: Some("Several transitions lead there. Change them under JSON.".into()),
                ..Entry::default()
            },
        };
        let label = format!("{} of going from {from_name} to {to_name}", self.title);
        Cell { entry, label, is_read_only: paths.len() > 1, ..Cell::default() }
    }
}

impl Sheet for Transitions {
    fn nouns(&self) -> [&'static str; 2] {
        [if self.has_states() { "State" } else { "" }, ""]
    }

    fn fixed(&self) -> At {
        [1, 1]
    }

    fn size(&self) -> At {
        self.open.with(|document| {
            let count = cohort::count_states(document, &self.node);
            [1 + count, 1 + self.fields_of_states(document).len() + count]
        })
    }

    fn kind(&self, at: At) -> CellKind {
        match at {
            [0, _] => CellKind::Heading,
            [_, 0] if !self.has_states() => CellKind::Label,
            _ => CellKind::Input,
        }
    }

    fn cell(&self, [row, column]: At) -> Cell {
        self.open.with(|document| {
            let name = |state| cohort::state_name(document, &self.node, state);
            let path = |field: Field, state| field.within(&cohort::state_path(&self.node, state));
            match (row.checked_sub(1), self.column(document, column)) {
                (None, Column::Name) => label("From".into()),
                (None, Column::OfState(_, title)) => label(title.into()),
                (None, Column::To(to)) => label(format!("To {}", name(to))),
                (Some(state), Column::Name) if !self.has_states() => label(name(state)),
                (Some(state), Column::Name) => {
                    Cell::name(document.typed_name(&path(NAME, state)), name(state), format!("State {row} name"))
                }
                (Some(state), Column::OfState(field, title)) => Cell {
                    entry: self.outcome.entry(document, &path(field, state)),
                    label: format!("{title} of {}", name(state)),
                    ..Cell::default()
                },
                (Some(state), Column::To(to)) => self.transition(document, [state, to]),
            }
        })
    }

    fn enter(&self, at: At, text: &str) {
        self.open
            .edit_field(format!("{} {} {at:?}", self.node, self.field.key), |document| self.write(document, at, text));
    }

    fn paste(&self, [top, left]: At, text: &str) {
        let block = import::clipboard_block(text);
        if self.has_states() && has_headings(&block) {
            return self.open.try_edit(|document| self.paste_by_name(document, &block));
        }
        let [rows, columns] = leptos::prelude::untrack(|| self.size());
        let added = if self.has_states() { (top + block.len()).saturating_sub(rows) } else { 0 };
        let fits = top + block.len() <= rows + added && block.iter().all(|cells| left + cells.len() <= columns + added);
        if !fits || rows + added > 1 + limits::COHORT_STATES.most {
            return self
                .open
                .notices
                .say("Nothing was pasted: the block has more columns than there are states, or too many rows.");
        }
        self.open.edit(|document| {
            (0..added).for_each(|_| cohort::add_state(document, &self.node));
            for (cells, row) in block.iter().zip(top..) {
                cells.iter().zip(left..).for_each(|(text, column)| self.write(document, [row, column], text));
            }
        });
    }

    fn add(&self, _: Axis) {
        self.open.edit(|document| cohort::add_state(document, &self.node));
    }

    fn remove(&self, _: Axis, index: usize) {
        let mut was_reached = false;
        self.open.edit(|document| was_reached = cohort::remove_state(document, &self.node, index));
        if was_reached {
            self.open
                .notices
                .say("The moves to that state went with it, and rest takes their share. Undo brings them back.");
        }
    }

    fn swap(&self, _: Axis, a: usize, b: usize) {
        self.open.edit(|document| cohort::swap_states(document, &self.node, a, b));
    }

    fn is_sized_by_content(&self) -> bool {
        true
    }
}
