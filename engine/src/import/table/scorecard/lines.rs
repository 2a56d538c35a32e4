//! Finds the lines that say more of each criterion or option. Their headings have other uses, so the cells decide.

use std::collections::BTreeMap;

use serde_json::Value;

use crate::base::notes::Notes;
use crate::base::number::Number;
use crate::base::number::typed::{DecimalMark, Typed};
use crate::expression::{Formula, Names};
use crate::import::Orientation;
use crate::import::table::address::{Area, At};
use crate::import::table::cells::{Cells, View};
use crate::import::table::labels::{self, Role};
use crate::kinds::matrix::notation;
use crate::kinds::matrix::value_scale::find_level;

/// From the edge of a table, how many lines may hold its headings or its names.
const EDGE: usize = 12;
/// A table has few of these lines, and each is searched along.
const MOST_LINES: usize = 24;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Subject {
    Scale,
    Budget,
    Formula,
    Threshold,
    Must,
    Requires,
    Excludes,
}

const HEADINGS: [(Subject, &str); 6] = [
    (Subject::Scale, "scale|scales|value scale|scoring scale|rating scale|skala|échelle|escala"),
    (Subject::Formula, "formula|formulas|formel|formule|fórmula"),
    (Subject::Threshold, "category threshold|category minimum|category min"),
    (Subject::Must, "must|must do|must include|mandatory"),
    (Subject::Requires, "requires|depends on|dependency|dependencies|blocked by|prerequisite|prerequisites"),
    (Subject::Excludes, "excludes|conflicts with|incompatible with|mutually exclusive with"),
];

impl Subject {
    pub fn headed(label: &str) -> Option<Self> {
        let name = labels::words(Some(labels::split_remark(label).0).filter(|name| name.len() < 40)?);
        let listed = HEADINGS.iter().find(|(_, list)| labels::is_among(&name, list)).map(|(subject, _)| *subject);
        listed.or_else(|| labels::heads_a_budget(&name).then_some(Self::Budget))
    }

    /// Whether its heading names no criterion, as Budget may.
    pub fn is_a_setting(self) -> bool {
        self != Self::Budget
    }

    pub fn is_of_criteria(self) -> bool {
        matches!(self, Self::Scale | Self::Budget | Self::Formula | Self::Threshold)
    }
}

#[derive(Debug, Clone)]
pub struct Extra {
    pub subject: Subject,
    pub heading: At,
    pub is_row: bool,
    pub table: Area,
    /// What it says, by the number of the line that it crosses.
    pub cells: BTreeMap<usize, String>,
}

impl Extra {
    /// The cells with this line running down.
    pub fn view<'a>(&self, cells: &'a Cells) -> View<'a> {
        View { cells, is_turned: self.is_row }
    }

    /// Its cell on the line of a score, if that is filled.
    pub fn beside(&self, score: At) -> Option<(At, &str)> {
        let (crossing, at) = match self.is_row {
            true => (score.column, At::new(self.heading.row, score.column)),
            false => (score.row, At::new(score.row, self.heading.column)),
        };
        Some((at, self.cells.get(&crossing)?))
    }

    /// The way that its table must run.
    pub fn orientation(&self) -> Orientation {
        match self.is_row == self.subject.is_of_criteria() {
            true => Orientation::CriteriaInColumns,
            false => Orientation::CriteriaInRows,
        }
    }

    /// Whether its cells could be nothing else, as those of an option named Budget could.
    pub fn is_sure(&self) -> bool {
        matches!(self.subject, Subject::Scale | Subject::Formula | Subject::Threshold) && !self.cells.is_empty()
    }

    /// The lines beside it that may be scored: those headed by a name.
    pub fn neighbours(&self, cells: &Cells) -> Vec<usize> {
        let (view, own) = (self.view(cells), self.view(cells).place_of(self.heading));
        let is_named = |&column: &usize| {
            let label = view.text(own.row, column);
            let is_a_setting = labels::weighs_categories(label) || labels::heads_criteria(label);
            let is_extra = Subject::headed(label).is_some_and(Subject::is_a_setting);
            column != own.column && !label.is_empty() && labels::role(label) == Role::Data && !is_a_setting && !is_extra
        };
        view.area(&self.table).columns.filter(is_named).collect()
    }

    fn holds_what_it_says(&self, cells: &Cells) -> bool {
        let mut texts = self.cells.values();
        match self.subject {
            _ if self.cells.is_empty() => false,
            Subject::Scale => self.holds_scales(cells) || texts.all(|text| is_a_span(text)),
            Subject::Formula => self.holds_formulas(cells),
            Subject::Budget => texts.all(|text| notation::is_figure(text)) && self.has_gaps(cells),
            Subject::Threshold => texts.all(|text| notation::is_figure(text)),
            Subject::Must => texts.all(|text| answer(text).is_some()),
            Subject::Requires | Subject::Excludes => {
                let view = self.view(cells);
                let label = |column| view.text(view.place_of(self.heading).row, column);
                // Dependencies may as well be counted.
                let may_be_ids = view.area(&self.table).columns.any(|column| labels::heads_ids(label(column)))
                    && !cells.text(self.heading).to_lowercase().starts_with("dependenc");
                let is_a_score = |text: &&String| {
                    Typed::read(text).map_or(labels::is_grade(text), |typed| typed.is_yes_or_no || !may_be_ids)
                };
                texts.filter(is_a_score).count() * 2 <= self.cells.len()
            }
        }
    }

    /// An option or a criterion named Budget has a score on every line.
    fn has_gaps(&self, cells: &Cells) -> bool {
        let (view, neighbours) = (self.view(cells), self.neighbours(cells));
        let own = view.place_of(self.heading);
        let has_a_scale = |row: usize| {
            let mut scales = view
                .area(&self.table)
                .columns
                .filter(|&it| Subject::headed(view.text(own.row, it)) == Some(Subject::Scale));
            scales.any(|column| notation::scale_from_text(view.text(row, column)).is_some())
        };
        let is_scored =
            |row: &usize| neighbours.iter().any(|&column| may_be_a_score(view, *row, column)) || has_a_scale(*row);
        let is_data = |row: &usize| {
            let words = view.area(&self.table).columns.take(EDGE).filter(|&column| view.is_words(*row, column));
            !words.take(2).any(|column| matches!(labels::role(view.text(*row, column)), Role::Derived | Role::Weight))
        };
        (own.row + 1..view.area(&self.table).rows.end)
            .any(|row| is_blank(view.text(row, own.column)) && is_scored(&row) && is_data(&row))
    }

    /// Many a sheet says 1-5 here, and adds its ratings up as typed.
    pub fn has_only_spans(&self) -> bool {
        self.subject == Subject::Scale && self.is_sure() && self.cells.values().all(|text| is_a_span(text))
    }

    /// As a column of `Poor=1; Great=5` does.
    fn explains_ratings(&self) -> bool {
        self.subject == Subject::Scale && !self.is_row && self.cells.values().any(|text| text.contains('='))
    }

    /// And not units, or what its ratings mean.
    fn holds_scales(&self, cells: &Cells) -> bool {
        let (view, neighbours) = (self.view(cells), self.neighbours(cells));
        let scores = |row: usize| neighbours.iter().map(move |&column| view.text(row, column));
        let is_sure = |(&row, text): (&usize, &String)| {
            let Some(scale) = notation::scale_from_text(text) else { return false };
            let levels = notation::levels_of(&scale);
            let is_a_share = |path: &String| scale.pointer(path).and_then(share).is_some_and(|it| it <= Number::ONE);
            match &scale {
                // It is also a level of measurement, beside Ordinal.
                Value::String(_) => self.cells.values().all(|other| notation::scale_from_text(other).is_some()),
                _ if !notation::values_in(&scale).iter().all(is_a_share) => false,
                _ if !levels.is_empty() => scores(row).any(|score| is_in_levels(score, &levels)),
                _ => !is_a_span(text),
            }
        };
        self.cells.iter().any(is_sure)
    }

    fn holds_formulas(&self, cells: &Cells) -> bool {
        let (view, neighbours) = (self.view(cells), self.neighbours(cells));
        let (area, own) = (view.area(&self.table), view.place_of(self.heading));
        let edge = Area { columns: area.columns.start..area.columns.end.min(area.columns.start + EDGE), ..area };
        let words = edge.cells().filter(|at| at.column != own.column && view.is_words(at.row, at.column));
        let names = Names::new(words.map(|at| view.text(at.row, at.column)));
        self.cells.iter().any(|(&row, text)| {
            let has_scores = || neighbours.iter().any(|&column| view.value(row, column).is_some());
            text.contains(['+', '-', '*', '/', '(', '×', '÷', '^']) && (inputs(text, &names).is_some() || !has_scores())
        })
    }
}

fn is_blank(cell: &str) -> bool {
    cell.is_empty() || labels::is_not_applicable(cell) || cell.eq_ignore_ascii_case("none")
}

fn may_be_a_score(view: View, row: usize, column: usize) -> bool {
    let text = view.text(row, column);
    let is_worded = || labels::is_grade(text) || notation::cell_from_text(text, &[]).is_some();
    view.value(row, column).is_some() || (!text.is_empty() && is_worded())
}

/// As `1-5` and `1 to 5` are, which do not say which end is the best.
pub fn is_a_span(scale: &str) -> bool {
    !scale.contains("..") && notation::scale_from_text(scale).is_some_and(|scale| scale.get("worst").is_some())
}

/// A value on a scale, which may be typed as 80% or 0,8.
pub fn share(typed: &Value) -> Option<Number> {
    let typed = Typed::read(typed.as_str()?)?;
    let value = typed.value(DecimalMark::Point);
    if typed.unit == "%" { value.shifted(-2).ok() } else { Some(value) }
}

pub fn is_unknown(cell: &str) -> bool {
    cell.split("//").next().is_some_and(|score| score.trim() == "?")
}

/// Whether a cell is one of these levels or a range of them, whatever note it has.
pub fn is_in_levels(cell: &str, levels: &[&str]) -> bool {
    let is_level = |word: &str| find_level(levels.iter().copied(), word).is_some();
    let parts = |cell: Value| ["value", "low", "high"].iter().any(|key| cell[key].as_str().is_some_and(is_level));
    is_level(cell) || notation::cell_from_text(cell, levels).is_some_and(parts)
}

/// Under Must.
pub fn answer(cell: &str) -> Option<bool> {
    let typed = Typed::read(cell).filter(|typed| typed.is_yes_or_no || ["0", "1"].contains(&cell));
    let is_yes = typed.map(|typed| typed.value(DecimalMark::Point) == Number::ONE);
    is_yes.or(["x", "must"].contains(&cell.to_lowercase().as_str()).then_some(true))
}

/// As the model holds it.
pub fn formula_text(cell: &str) -> String {
    cell.trim_start_matches(['=', ' ']).replace('×', "*").replace('÷', "/")
}

/// The places among `names` of those that a formula reads. `None` if it is no formula over them.
pub fn inputs(cell: &str, names: &Names) -> Option<Vec<usize>> {
    match Formula::read(&formula_text(cell).into(), names, String::new, &mut Notes::default()).ok()? {
        Formula::Variable(expression) => Some(expression.uses.slots().collect()),
        Formula::Constant(_) => None,
    }
}

pub fn find(cells: &Cells, tables: &[Area]) -> Vec<Extra> {
    let headings = tables.iter().flat_map(|table| headings_in(cells, table).into_iter().map(move |it| (table, it)));
    let line = |(table, (heading, is_row)): (&Area, (At, bool))| {
        let (subject, view) = (Subject::headed(cells.text(heading))?, View { cells, is_turned: is_row });
        let own = view.place_of(heading);
        let says_something = |(_, text): &(usize, &str)| !is_blank(text) && *text != cells.text(heading);
        let texts = (own.row + 1..view.area(table).rows.end).map(|row| (row, view.text(row, own.column)));
        // A budget may have a remark beside it.
        let is_a_remark = |text: &str| subject == Subject::Budget && !text.contains(char::is_numeric);
        let cells = texts
            .filter(says_something)
            .filter(|(_, text)| !is_a_remark(text))
            .map(|(row, text)| (row, text.to_owned()))
            .collect();
        Some(Extra { subject, heading, is_row, table: table.clone(), cells })
    };
    let kept = |line: Extra| match line.holds_what_it_says(cells) {
        true => Some(line),
        // It says nothing that we can use, but must not pass for an option's scores.
        false => line.explains_ratings().then(|| Extra { cells: BTreeMap::new(), ..line }),
    };
    headings.filter_map(line).take(MOST_LINES).filter_map(kept).collect()
}

/// The first cell of each row, which may head that row, and the others of the top rows, which may head columns.
fn headings_in(cells: &Cells, table: &Area) -> Vec<(At, bool)> {
    let mut headings = Vec::new();
    for row in table.rows.clone() {
        let places = table.columns.clone().map(|column| At::new(row, column));
        let mut filled = places.filter(|at| !cells.text(*at).is_empty());
        let first = filled.next();
        let others = filled.take(if row < table.rows.start + EDGE { usize::MAX } else { 0 });
        headings.extend(first.map(|at| (at, true)).into_iter().chain(others.map(|at| (at, false))));
    }
    headings.retain(|(at, _)| cells.is_words(*at));
    headings
}
