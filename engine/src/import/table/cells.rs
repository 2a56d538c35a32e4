//! A grid with the figure in each cell, read once for all the readings that are tried.

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};

use super::address::{Area, At, column_letters};
use super::grades::{Grade, Scale};
use super::grid::Grid;
use super::labels::{self, Role};
use super::score::{self, Score};
use crate::base::number::Number;
use crate::base::number::typed::{DecimalMark, Typed};

/// A sheet holds no more Pugh matrices than this.
const MOST_DATUM_HEADINGS: usize = 8;

pub struct Cells<'a> {
    pub grid: &'a Grid,
    values: Vec<Vec<Option<Number>>>,
    /// The cells that are more than a plain number.
    scores: BTreeMap<At, Score>,
    /// Without one, grades such as High are only words.
    pub scale: Option<Scale>,
    grades: BTreeMap<At, Grade>,
    mark: DecimalMark,
    /// Each reading asks for the roles of the same few headings.
    roles: RefCell<BTreeMap<String, Role>>,
}

impl<'a> Cells<'a> {
    pub fn read(grid: &'a Grid, mark: Option<DecimalMark>, scale: Option<Scale>) -> Self {
        let mut cells = Self {
            grid,
            values: Vec::new(),
            scores: known_by_company(grid),
            scale,
            grades: BTreeMap::new(),
            mark: mark.unwrap_or(DecimalMark::Point),
            roles: RefCell::default(),
        };
        for (row, texts) in grid.rows.iter().enumerate() {
            // A blank datum may stand past the end of its row.
            let last = cells.scores.range(At::new(row, 0)..At::new(row + 1, 0)).next_back();
            let width = last.map_or(0, |(at, _)| at.column + 1).max(texts.len());
            let values = (0..width).map(|column| cells.read_one(At::new(row, column), grid.cell(row, column)));
            let values = values.collect();
            cells.values.push(values);
        }
        cells
    }

    fn read_one(&mut self, at: At, text: &str) -> Option<Number> {
        if text.is_empty() {
            return self.scores.contains_key(&at).then_some(Number::ZERO);
        }
        let plain = if self.scores.contains_key(&at) { None } else { self.value_of(text) };
        if let Some(scale) = &self.scale
            && let Some(grade) = scale.grade(text)
            && (matches!(scale, Scale::Marks(_)) && !text.contains(char::is_numeric)
                || Score::read(text).is_none_or(|score| score::of_tick(text) == Some(&score.figures[0])))
            && let Some(value) = scale.value(grade)
        {
            self.grades.insert(at, grade);
            // A mark such as A may head a column too.
            self.scores
                .insert(at, Score { has_words: matches!(scale, Scale::Marks(_)), ..Score::of(value.to_string()) });
            return Some(value);
        }
        if plain.is_none() && !self.scores.contains_key(&at) {
            self.scores.insert(at, Score::read(text)?);
        }
        plain.or_else(|| self.value_of(&self.scores.get(&at)?.figures[0]))
    }

    pub fn value_of(&self, text: &str) -> Option<Number> {
        Some(Typed::read(text)?.value(self.mark))
    }

    pub fn role(&self, label: &str) -> Role {
        let known = self.roles.borrow().get(label).copied();
        known.unwrap_or_else(|| *self.roles.borrow_mut().entry(label.into()).or_insert(labels::role(label)))
    }

    pub fn text(&self, at: At) -> &'a str {
        self.grid.text(at)
    }

    /// The cell's number, or the first of its figures.
    pub fn value(&self, at: At) -> Option<Number> {
        *self.values.get(at.row)?.get(at.column)?
    }

    pub fn grade(&self, at: At) -> Option<Grade> {
        self.grades.get(&at).copied()
    }

    pub fn score(&self, at: At) -> Option<&Score> {
        self.scores.get(&at)
    }

    /// The cell's figure at this place among its figures, or its only one. Without any, its text.
    pub fn figure(&self, at: At, place: usize) -> &str {
        match self.score(at) {
            Some(Score { figures, .. }) => figures.get(place).unwrap_or(&figures[0]),
            None => self.text(at),
        }
    }

    /// Whether the cell has a figure, and no words that could make it a name.
    pub fn is_figure(&self, at: At) -> bool {
        self.value(at).is_some() && self.score(at).is_none_or(|score| !score.has_words)
    }

    pub fn is_words(&self, at: At) -> bool {
        !self.text(at).is_empty() && !self.is_figure(at)
    }

    /// One area alone, with a plain number in each cell that has a figure.
    pub fn plain(&self, area: &Area) -> Grid {
        let mut grid = self.grid.keeping(area);
        let within = self.scores.range(At::new(area.rows.start, 0)..At::new(area.rows.end, 0));
        for (at, score) in within.filter(|(at, score)| area.contains(**at) && !score.has_words) {
            grid.put(*at, score.figures[0].clone());
        }
        grid
    }
}

/// The cells that are scores only because of others in the sheet.
fn known_by_company(grid: &Grid) -> BTreeMap<At, Score> {
    let cells = || {
        let rows = grid.rows.iter().enumerate();
        rows.flat_map(|(row, texts)| texts.iter().enumerate().map(move |(column, text)| (At::new(row, column), text)))
    };
    let mut scores = BTreeMap::new();
    if cells().any(|(_, text)| score::has_several_stars(text)) {
        let lone = cells().filter(|(_, text)| score::is_one_star_and_words(text));
        scores.extend(lone.map(|(at, _)| (at, Score { has_words: true, ..Score::of("1") })));
    }
    // Nobody writes fractions such as 8/1.6 and 7/0.56: these are scores with their products.
    let pairs = || cells().filter_map(|(at, text)| Some((at, score::slashed(text)?)));
    let products: BTreeSet<&str> = pairs().map(|(_, [_, last])| last).filter(|last| last.contains('.')).collect();
    if products.len() > 2 {
        scores
            .extend(pairs().map(|(at, pair)| (at, Score { figures: pair.map(String::from).into(), has_words: false })));
    }
    // The datum of a Pugh matrix says so all along its line. Said once, it is a heading.
    let datum: Vec<At> = cells().filter(|(_, text)| text.eq_ignore_ascii_case("datum")).map(|(at, _)| at).collect();
    let is_next = |pair: &&[At]| pair[1].row + pair[1].column == pair[0].row + pair[0].column + 1;
    scores.extend(datum.windows(2).filter(is_next).flatten().map(|at| (*at, Score::of("0"))));

    // Plus signs along one line only are directions, and dashes alone are blanks.
    let signs = || {
        cells()
            .filter(|(at, text)| at.column > 0 && text.len() < 10)
            .filter_map(|(at, text)| Some((at, score::of_sign(text)?)))
    };
    let plus: Vec<At> = signs().map(|(at, _)| at).filter(|at| grid.text(*at).starts_with('+')).collect();
    if plus.iter().any(|at| at.row != plus[0].row) && plus.iter().any(|at| at.column != plus[0].column) {
        // Above the first sign, an option may be named Baseline.
        let top = signs().find(|(_, value)| *value != "0").map_or(0, |(at, _)| at.row);
        let scored = signs().filter(|(at, _)| at.row >= top || grid.text(*at).len() == 1);
        let scored: BTreeMap<At, Score> = scored.map(|(at, value)| (at, Score::of(value))).collect();
        let headings = cells().filter(|(_, text)| labels::heads_a_datum(text)).take(MOST_DATUM_HEADINGS);
        let blanks = headings.flat_map(|(at, _)| blank_datum(grid, at, &scored));
        scores.extend(blanks.map(|at| (at, Score::of("0"))));
        scores.extend(scored);
    }
    scores
}

/// The cells of a datum that was left blank, next to a line of signs.
fn blank_datum(grid: &Grid, heading: At, signs: &BTreeMap<At, Score>) -> Vec<At> {
    let under = signs.keys().filter(|at| at.row > heading.row && at.column.abs_diff(heading.column) == 1);
    let beside = signs.keys().filter(|at| at.column > heading.column && at.row.abs_diff(heading.row) == 1);
    let lines: [BTreeSet<At>; 2] = [
        under.map(|at| At::new(at.row, heading.column)).collect(),
        beside.map(|at| At::new(heading.row, at.column)).collect(),
    ];
    let is_blank = |line: &BTreeSet<At>| line.len() > 1 && line.iter().all(|at| grid.text(*at).is_empty());
    lines.into_iter().find(is_blank).into_iter().flatten().collect()
}

/// The cells as they stand, or with rows and columns swapped, so that one piece of code reads a table either way.
#[derive(Clone, Copy)]
pub struct View<'a> {
    pub cells: &'a Cells<'a>,
    pub is_turned: bool,
}

impl<'a> View<'a> {
    pub fn turned(self) -> Self {
        Self { is_turned: !self.is_turned, ..self }
    }

    /// The real address of a row and a column of this view.
    pub fn at(self, row: usize, column: usize) -> At {
        if self.is_turned { At::new(column, row) } else { At::new(row, column) }
    }

    /// A real address as this view has it.
    pub fn place_of(self, at: At) -> At {
        self.at(at.row, at.column)
    }

    pub fn area(self, Area { rows, columns }: &Area) -> Area {
        let (rows, columns) = if self.is_turned { (columns, rows) } else { (rows, columns) };
        Area { rows: rows.clone(), columns: columns.clone() }
    }

    pub fn text(self, row: usize, column: usize) -> &'a str {
        self.cells.text(self.at(row, column))
    }

    pub fn value(self, row: usize, column: usize) -> Option<Number> {
        self.cells.value(self.at(row, column))
    }

    pub fn is_words(self, row: usize, column: usize) -> bool {
        self.cells.is_words(self.at(row, column))
    }

    /// A row of this view as the person sees it: "row 3" or "column C".
    pub fn row_name(self, row: usize) -> String {
        if self.is_turned { format!("column {}", column_letters(row)) } else { format!("row {}", row + 1) }
    }
}
