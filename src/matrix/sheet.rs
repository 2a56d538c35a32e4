//! A matrix as a grid: criteria across the top with their weights and directions, and an option in each row.

use leptos::prelude::*;
use weighpoint::unstable::document::Document;
use weighpoint::unstable::document::matrix::{self, TABLE, criterion_path};
use weighpoint::unstable::document::table::Axis;
use weighpoint::unstable::error::Result;
use weighpoint::unstable::import::{self, Hints};
use weighpoint::unstable::limits;
use weighpoint::unstable::matrix::{Direction, read};

use super::MatrixState;
use crate::widgets::Entry;
use crate::widgets::grid::{At, Cell, CellKind, Sheet};

const FIXED: At = [3, 1];

#[derive(Clone, Copy)]
enum Place {
    Label(&'static str),
    Name(Axis, usize),
    Weight(usize),
    Direction(usize),
    Score(usize, usize),
}

fn place(at: At) -> Place {
    match at {
        [0, 0] => Place::Label(""),
        [1, 0] => Place::Label("Weight"),
        [2, 0] => Place::Label("Better when"),
        [0, column] => Place::Name(Axis::Columns, column - FIXED[1]),
        [1, column] => Place::Weight(column - FIXED[1]),
        [2, column] => Place::Direction(column - FIXED[1]),
        [row, 0] => Place::Name(Axis::Rows, row - FIXED[0]),
        [row, column] => Place::Score(row - FIXED[0], column - FIXED[1]),
    }
}

fn direction(document: &Document, criterion: usize) -> Option<Direction> {
    read::direction(document.get(&TABLE.item_path(Axis::Columns, criterion))?.as_object()?)
}

pub struct MatrixSheet {
    state: MatrixState,
    /// Each option that fails a must-have, with the criterion and the reason.
    exclusions: Memo<Vec<[String; 3]>>,
}

impl MatrixSheet {
    pub fn new(state: MatrixState) -> Self {
        let exclusions = Memo::new(move |_| {
            let named = state.with_analysis(|analysis| {
                let (options, criteria) = (&analysis.whole.options, &analysis.whole.criteria);
                let exclusions = analysis.exclusions.iter();
                Some(
                    exclusions
                        .map(|it| [&options[it.option], &criteria[it.criterion].name, &it.reason].map(String::clone))
                        .collect(),
                )
            });
            named.unwrap_or_default()
        });
        Self { state, exclusions }
    }

    /// Why an option is ruled out, on this criterion or on any.
    fn exclusion(&self, option: &str, criterion: Option<&str>) -> Option<String> {
        let applies =
            |[who, what, _]: &&[String; 3]| who == option && criterion.is_none_or(|criterion| criterion == what);
        self.exclusions.with(|all| all.iter().find(applies).map(|[.., reason]| format!("Ruled out: {reason}.")))
    }

    fn name_cell(&self, document: &Document, axis: Axis, index: usize) -> Cell {
        let (name, text) =
            (TABLE.name(document, axis, index), document.typed_name(&TABLE.name_path(document, axis, index)));
        let exclusion = self.exclusion(&name, None).filter(|_| axis == Axis::Rows);
        let is_repeated = !text.trim().is_empty() && text.trim() != name;
        let class = if exclusion.is_some() {
            "name ruled-out"
        } else if is_repeated {
            "name caution"
        } else {
            "name"
        };
        let remark = exclusion.or(is_repeated.then(|| format!("That name is taken, so results call this one {name}.")));
        let label = format!("{} {} name", TABLE.nouns[axis as usize], index + 1);
        Cell { entry: Entry { text, placeholder: name, fault: None, remark }, label, class }
    }

    fn write(&self, document: &mut Document, at: At, text: &str) {
        let mark = self.state.decimal_mark;
        match place(at) {
            Place::Label(_) => {}
            Place::Name(axis, index) => TABLE.rename(document, axis, index, text),
            Place::Weight(criterion) => document.enter_number(&criterion_path(criterion, "weight"), text, "", mark),
            Place::Direction(criterion) => {
                let direction = import::direction(text);
                document.set_text(&criterion_path(criterion, "direction"), direction.map_or(text, |it| it.name()));
                if direction == Some(Direction::Cost) && document.text("/method_options/normalization") == "none" {
                    document.set_text("/method_options/normalization", "");
                    let notice = "Scores where lower is better cannot be added up as typed, so each criterion is now rescaled from worst to best.";
                    self.state.open.notices.say(notice);
                }
            }
            Place::Score(option, criterion) => {
                let unit = document.text(&criterion_path(criterion, "unit"));
                document.enter_number(&TABLE.cell_path(document, option, criterion), text, &unit, mark);
            }
        }
    }

    fn write_block(&self, document: &mut Document, [top, left]: At, block: &[Vec<String>], [rows, columns]: At) {
        let known_rows = FIXED[0] + TABLE.count(document, Axis::Rows);
        // New rows get their names at once: renaming each would take quadratic time.
        let name = |row: usize| block[row - top].first().filter(|_| left == 0).cloned().unwrap_or_default();
        TABLE.extend(document, Axis::Rows, (known_rows..rows).map(name));
        (FIXED[1] + TABLE.count(document, Axis::Columns)..columns).for_each(|_| matrix::add_criterion(document));
        for (cells, row) in block.iter().zip(top..) {
            for (text, column) in cells.iter().zip(left..).filter(|(_, column)| *column > 0 || row < known_rows) {
                self.write(document, [row, column], text);
            }
        }
    }

    /// A whole table, headings included, if the grid has no scores for it to overwrite.
    fn as_whole_table(&self, block: &[Vec<String>]) -> Option<Document> {
        let is_heading = |cell: &String| cell.contains(char::is_alphabetic) && import::direction(cell).is_none();
        let has_headings = block.first()?.iter().skip(1).filter(|cell| is_heading(cell)).count() > 1;
        let is_empty =
            self.state.open.peek(|document| document.get(TABLE.cells).is_none_or(|it| *it == serde_json::json!({})));
        let text = (has_headings && is_empty)
            .then(|| block.iter().map(|row| row.join("\t")).collect::<Vec<_>>().join("\n"))?;
        let imported = import::import(&text, &Hints { keep_unreadable: true, ..Hints::default() }).ok()?;
        self.state.open.notices.say(imported.notes.to_vec().join(" "));
        Some(imported.document)
    }
}

fn check_size([rows, columns]: At) -> Result<()> {
    let (options, criteria) = (rows - FIXED[0], columns - FIXED[1]);
    limits::OPTIONS.check(options, "")?;
    limits::CRITERIA.check(criteria, "")?;
    limits::CELLS.check(options * criteria, "")
}

impl Sheet for MatrixSheet {
    fn nouns(&self) -> [&'static str; 2] {
        TABLE.nouns
    }

    fn fixed(&self) -> At {
        FIXED
    }

    fn size(&self) -> At {
        self.state
            .open
            .with(|document| [Axis::Rows, Axis::Columns].map(|axis| FIXED[axis as usize] + TABLE.count(document, axis)))
    }

    fn kind(&self, at: At) -> CellKind {
        match place(at) {
            Place::Label(_) => CellKind::Label,
            Place::Direction(_) => CellKind::Toggle,
            _ => CellKind::Input,
        }
    }

    fn cell(&self, at: At) -> Cell {
        self.state.open.with(|document| {
            let criterion_name = |criterion| TABLE.name(document, Axis::Columns, criterion);
            match place(at) {
                Place::Label(text) => {
                    Cell { entry: Entry { text: text.into(), ..Entry::default() }, ..Cell::default() }
                }
                Place::Name(axis, index) => self.name_cell(document, axis, index),
                Place::Weight(criterion) => {
                    let entry = self.state.number_entry(document, &criterion_path(criterion, "weight"));
                    let class = if entry.text.is_empty() { "missing" } else { "" };
                    Cell { entry, label: format!("Weight of {}", criterion_name(criterion)), class }
                }
                Place::Direction(criterion) => {
                    let text = match direction(document, criterion) {
                        Some(Direction::Benefit) => "↑ higher",
                        Some(Direction::Cost) => "↓ lower",
                        None => "?",
                    };
                    let fault = self.state.outcome.fault_at(&criterion_path(criterion, "direction"));
                    let label = format!("{} is better when", criterion_name(criterion));
                    Cell { entry: Entry { text: text.into(), fault, ..Entry::default() }, label, class: "" }
                }
                Place::Score(option, criterion) => {
                    let (who, what) = (TABLE.name(document, Axis::Rows, option), criterion_name(criterion));
                    let mut entry = self.state.number_entry(document, &TABLE.cell_path(document, option, criterion));
                    let failure = self.exclusion(&who, Some(&what));
                    let class = match failure {
                        _ if entry.text.is_empty() => "missing",
                        Some(_) => "caution",
                        None if self.exclusion(&who, None).is_some() => "greyed",
                        None => "",
                    };
                    entry.remark = failure.or(entry.remark);
                    Cell { entry, label: format!("{who}, {what}"), class }
                }
            }
        })
    }

    fn enter(&self, at: At, text: &str) {
        let open = self.state.open;
        if let Place::Direction(criterion) = place(at) {
            let is_benefit = open.peek(|document| direction(document, criterion)) == Some(Direction::Benefit);
            open.edit(|document| self.write(document, at, if is_benefit { "cost" } else { "benefit" }));
        } else {
            open.edit_field(format!("cell {at:?}"), |document| self.write(document, at, text));
        }
    }

    fn paste(&self, at: At, block: Vec<Vec<String>>) {
        let open = self.state.open;
        if let Some(table) = self.as_whole_table(&block) {
            return open.edit(|document| document.take_model(table));
        }
        let [rows, columns] = untrack(|| self.size());
        let width = block.iter().map(Vec::len).max().unwrap_or(0);
        let size = [rows.max(at[0] + block.len()), columns.max(at[1] + width)];
        match check_size(size) {
            Ok(()) => open.edit(|document| self.write_block(document, at, &block, size)),
            Err(error) => open.notices.say(format!("Nothing was pasted. {error}")),
        }
    }

    fn add(&self, axis: Axis) {
        self.state.open.edit(|document| match axis {
            Axis::Rows => TABLE.extend(document, axis, [String::new()]),
            Axis::Columns => matrix::add_criterion(document),
        });
    }

    fn remove(&self, axis: Axis, index: usize) {
        self.state.open.edit(|document| TABLE.remove(document, axis, index));
    }

    fn swap(&self, axis: Axis, a: usize, b: usize) {
        self.state.open.edit(|document| TABLE.swap(document, axis, a, b));
    }

    fn selected(&self, [_, column]: At) {
        if let Some(criterion) = column.checked_sub(FIXED[1]) {
            self.state.criterion.set(Some(criterion));
        }
    }
}
