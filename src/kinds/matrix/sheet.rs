//! A matrix in the grid: criteria across the top with their weights and directions, and an option in each row.

use std::ops::Range;

use leptos::prelude::*;
use weighpoint::unstable::base::number::typed::Typed;
use weighpoint::unstable::base::words::quoted;
use weighpoint::unstable::document::Document;
use weighpoint::unstable::document::table::{Axis, NamedGrid};
use weighpoint::unstable::import;
use weighpoint::unstable::kinds::matrix::edit::{CriterionView, TABLE, categories, directions, remarks, scales};
use weighpoint::unstable::kinds::matrix::{self, Direction, fields, score_path};
use weighpoint::unstable::view::matrix::{AskComputed, AskRuledOut, ComputedScores, Failure, RuledOut};

use super::MatrixState;
use super::group::ratings::Pooling;
use crate::shell::Asked;
use crate::shell::table_sheet::{Slot, TableCells};
use crate::widgets::Entry;
use crate::widgets::grid::{Cell, CellKind};

const WEIGHT: usize = 0;
const UNKNOWN: &str = "?";

/// Finds the cell of an option and a criterion on the page.
pub fn selector([option, criterion]: [usize; 2]) -> String {
    format!("#matrix [data-cell='{}:{}']", 1 + Scores::SETTINGS.len() + option, 1 + criterion)
}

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
    computed: Asked<ComputedScores>,
    pooling: Pooling,
}

impl Scores {
    pub fn new(state: MatrixState, pooling: Pooling) -> Self {
        let has_formulas = state.open.watch(|document| TABLE.any_column(document, fields::FORMULA.key));
        let computed = state.outcome.ask(move || has_formulas.get().then_some(AskComputed));
        Self { state, ruled_out: state.outcome.ask(|| Some(AskRuledOut)), computed, pooling }
    }

    /// Why an option is ruled out, on this criterion or on any.
    fn failure(&self, option: &str, criterion: Option<&str>) -> Option<String> {
        let applies = |failure: &&Failure| criterion.is_none_or(|criterion| criterion == failure.criterion);
        self.ruled_out.with(|all| Some(format!("Ruled out: {}.", all.get(option)?.iter().find(applies)?.reason)))?
    }

    fn weight(&self, document: &Document, criterion: &CriterionView, index: usize) -> Cell {
        let entry = self.state.number_entry(document, &criterion.path(fields::WEIGHT));
        let mut cell = Cell::required(entry, format!("Weight of {}", criterion.name()));
        // Weights in different categories need not be alike.
        let list = |record: &str| record.rsplit_once('/').map(|(list, _)| list.to_owned());
        let neighbour = document.criterion(usize::from(index == 0));
        if list(&neighbour.record) == list(&criterion.record) {
            compare_units(&mut cell, document, &neighbour.path(fields::WEIGHT));
        }
        cell
    }

    fn direction(&self, document: &Document, criterion: &CriterionView, index: usize) -> Cell {
        let is_fixed = criterion.has_fixed_scale();
        let is_assumed = !is_fixed && directions::is_assumed_cost(document, index);
        let text = match (scales::better_when(criterion), criterion.direction()) {
            _ if is_assumed => "↓ lower (assumed)",
            (Some("higher"), _) | (None, Some(Direction::Benefit)) => "↑ higher",
            (Some("lower"), _) | (None, Some(Direction::Cost)) => "↓ lower",
            (Some(other), _) => other,
            (None, None) => "?",
        };
        let fault = self.state.outcome.fault_at(&criterion.path(fields::DIRECTION));
        let remark = is_fixed.then(|| format!("Its scale says so: {}.", matrix::edit::typed_scale(document, index)));
        Cell {
            // A direction that contradicts the scale can be pressed away.
            is_read_only: is_fixed && fault.is_none(),
            entry: Entry { text: text.into(), fault, remark, ..Entry::default() },
            label: format!("{} is better when", criterion.name()),
            class: if is_assumed { "assumed" } else { "" },
            ..Cell::default()
        }
    }

    fn score(&self, document: &Document, criterion: &CriterionView, [row, index]: [usize; 2]) -> Cell {
        let (who, what) = (TABLE.name(document, Axis::Rows, row), criterion.name());
        let (path, label) = (score_path(&who, &what), format!("{who}, {what}"));
        let mut cell = if criterion.has(fields::FORMULA) {
            let is_current = self.state.outcome.fault.read().is_none();
            let text = self.computed.with(|all| all.get(&what)?.get(&who).cloned()).flatten().filter(|_| is_current);
            let remark = Some(format!("Worked out as {}.", criterion.text(fields::FORMULA)));
            let entry = Entry {
                text: text.unwrap_or_default(),
                fault: self.state.outcome.fault_at(&path),
                remark,
                ..Entry::default()
            };
            Cell { entry, label, is_read_only: true, ..Cell::default() }
        } else {
            let mut cell = self.typed_score(document, criterion, index, &path, label);
            compare_units(
                &mut cell,
                document,
                &score_path(&TABLE.name(document, Axis::Rows, usize::from(row == 0)), &what),
            );
            cell
        };
        self.pooling.show_in(&mut cell, document, [&who, &what]);
        if let Some(failure) = self.failure(&who, Some(&what)) {
            (cell.entry.remark, cell.class) = (Some(failure), "caution");
        } else if self.failure(&who, None).is_some() && cell.class != "disputed" {
            cell.class = "greyed";
        }
        cell
    }

    fn typed_score(
        &self,
        document: &Document,
        criterion: &CriterionView,
        index: usize,
        path: &str,
        label: String,
    ) -> Cell {
        let (levels, stored) = (criterion.levels(), document.get(path));
        let is_plain = stored.is_none_or(|cell| !cell.is_object() && cell != UNKNOWN);
        if is_plain && levels.is_empty() {
            let mut entry = self.state.number_entry(document, path);
            if stored.is_none() {
                // Whoever fills in a view has to know what the marks are out of.
                let scale = matrix::edit::typed_scale(document, index);
                entry.placeholder = if scale.contains("..") { scale } else { String::new() };
            }
            return Cell::required(entry, label);
        }
        let text = matrix::edit::typed_score(document, path, index);
        let parts = [fields::VALUE, fields::LOW, fields::HIGH].map(|part| part.within(path));
        let is_level = |word: &str| levels.iter().any(|level| level.to_lowercase() == word.trim().to_lowercase());
        let mut entry = Entry { is_figure: levels.is_empty(), ..Entry::default() };
        if text.trim() == UNKNOWN {
            let cure =
                "An unknown score spans its criterion's fixed scale, and this has none. Press Fix the scales, above.";
            entry.fault = (!criterion.has_fixed_scale()).then(|| cure.into());
        } else if levels.is_empty() {
            let entries = parts.map(|part| self.state.number_entry(document, &part));
            entry.fault = entries.iter().find_map(|part| part.fault.clone());
            entry.remark = entries.into_iter().find_map(|part| part.remark);
        } else {
            let words = if is_plain { vec![text.clone()] } else { parts.map(|part| document.text(&part)).into() };
            let stray = words.into_iter().find(|word| !word.is_empty() && !is_level(word));
            entry.fault = stray.map(|word| format!("{} is not one of {}.", quoted(&word), levels.join(", ")));
        }
        let [note, source] = remarks::of(document, path);
        let has_note = !note.is_empty() || !source.is_empty();
        entry.fault = entry.fault.or_else(|| self.state.outcome.fault_at(path).filter(|_| !text.is_empty()));
        entry.remark =
            entry.remark.or(has_note.then(|| if note.is_empty() { format!("Source: {source}") } else { note }));
        let choices = levels.iter().copied().chain((!levels.is_empty()).then_some(UNKNOWN)).map(String::from).collect();
        Cell { has_note, choices, ..Cell::required(Entry { text, ..entry }, label) }
    }

    fn write_direction(&self, document: &mut Document, criterion: usize, text: &str) {
        let criterion = document.criterion(criterion);
        let path = criterion.path(fields::DIRECTION);
        if criterion.has_fixed_scale() {
            return document.set(&path, None);
        }
        let turned =
            if criterion.direction() == Some(Direction::Benefit) { Direction::Cost } else { Direction::Benefit };
        let wanted = if text.is_empty() { Some(turned) } else { import::direction(text) };
        document.set_text(&path, wanted.map_or(text, |direction| direction.name()));
    }
}

impl TableCells for Scores {
    const TABLE: NamedGrid = TABLE;
    const SETTINGS: &'static [(&'static str, CellKind)] =
        &[("Weight", CellKind::Input), ("Better when", CellKind::Toggle)];

    fn cell(&self, document: &Document, slot: Slot, index: usize) -> Cell {
        let criterion = document.criterion(index);
        match slot {
            Slot::Setting(WEIGHT) => self.weight(document, &criterion, index),
            Slot::Setting(_) => self.direction(document, &criterion, index),
            Slot::Value { row } => self.score(document, &criterion, [row, index]),
        }
    }

    fn held(&self, document: &Document, row: usize, criterion: usize) -> Option<String> {
        Some(matrix::edit::full_cell(document, &TABLE.cell_path(document, row, criterion), criterion))
    }

    fn write(&self, document: &mut Document, slot: Slot, criterion: usize, text: &str) {
        let mark = self.state.open.decimal_mark;
        match slot {
            Slot::Setting(WEIGHT) => {
                document.enter_number(&document.criterion(criterion).path(fields::WEIGHT), text, "", mark)
            }
            Slot::Setting(_) => self.write_direction(document, criterion, text),
            Slot::Value { .. } if document.criterion(criterion).has(fields::FORMULA) => {}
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

    fn group(&self, document: &Document, criterion: usize) -> String {
        categories::around(document, &document.criterion(criterion).record).join(" › ")
    }

    fn selected(&self, row: Option<usize>, criterion: Option<usize>) {
        self.state.cell.set(row.zip(criterion).map(Into::into));
        if let Some(criterion) = criterion {
            self.state.criterion.set(Some(self.state.open.peek(|document| document.criterion(criterion).record)));
        }
    }
}
