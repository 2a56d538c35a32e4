//! Finds a backlog in a table: the row of its headings, what each column is, and the rows that are its items.

use std::collections::BTreeSet;

use super::parts::{self, Part};
use crate::base::number::Number;
use crate::base::number::typed::{DecimalMark, Typed};
use crate::import::table::address::{Area, At, column_letters};
use crate::import::table::cells::View;
use crate::import::table::labels::{self, Role};
use crate::import::table::numbers;
use crate::import::table::scorecard::card;
use crate::import::table::scorecard::lines::Subject;

/// Titles and legends may stand above the headings.
const ROWS_SEARCHED: usize = 30;
/// A backlog has no more columns than this.
const COLUMNS_SEARCHED: usize = 100;

#[derive(Debug, Clone, Copy)]
pub struct Input {
    pub part: Part,
    pub column: usize,
    pub is_usual: bool,
}

/// Rows and columns are those of the view, in which each item is a row.
pub struct Frame<'a> {
    pub view: View<'a>,
    pub area: Area,
    pub top: usize,
    pub inputs: Vec<Input>,
    pub items: Vec<usize>,
    /// The rows headed Budget or Capacity.
    pub budgets: Vec<usize>,
    pub mark: DecimalMark,
}

impl<'a> Frame<'a> {
    pub fn find(view: View<'a>, table: &Area, mark: Option<DecimalMark>) -> Option<Self> {
        let mut area = view.area(table);
        area.columns.end = area.columns.end.min(area.columns.start + COLUMNS_SEARCHED);
        let inputs_on = |row: usize| {
            let headings = area.columns.clone().filter(|&column| view.is_words(row, column));
            let input = |column: usize| {
                let label = Some(view.text(row, column)).filter(|it| it.len() < 80 && !parts::names_the_method(it))?;
                Part::headed(label).map(|(part, is_usual)| Input { part, column, is_usual })
            };
            headings.filter_map(input).collect::<Vec<_>>()
        };
        let has_method =
            |row: usize| area.columns.clone().any(|column| parts::names_the_method(view.text(row, column)));
        let heads_parts = |(row, inputs): &(usize, Vec<Input>)| {
            inputs.len() > 1 && (inputs.iter().filter(|input| input.is_usual).count() > 1 || has_method(*row))
        };
        let (top, inputs) = area.rows.clone().take(ROWS_SEARCHED).map(|row| (row, inputs_on(row))).find(heads_parts)?;
        let mut frame =
            Self { view, area, top, inputs, items: Vec::new(), budgets: Vec::new(), mark: DecimalMark::Point };
        frame.find_rows()?;
        let texts = frame.items.iter().flat_map(|&row| frame.inputs.iter().map(move |it| view.text(row, it.column)));
        let typed: Vec<Typed> = texts.filter_map(Typed::read).collect();
        frame.mark = mark.or_else(|| numbers::proven(typed.iter())).unwrap_or(frame.mark);
        let inputs = frame.inputs.iter().copied();
        let is_estimated =
            |row: usize, column: usize| frame.figure(row, column).is_some() || parts::is_a_size(view.text(row, column));
        frame.inputs = inputs.filter(|it| frame.is_mostly(|row| is_estimated(row, it.column))).collect();
        // Words alone may as well be the grades of a plain matrix.
        frame.inputs.iter().any(|input| frame.has_figures(input.column)).then_some(frame)
    }

    /// `None` if a row holds weights, which no backlog has.
    fn find_rows(&mut self) -> Option<()> {
        for row in self.area.rows.clone().filter(|row| *row != self.top) {
            let label = self.filled(row).next().map_or("", |column| self.view.text(row, column));
            let words = self.filled(row).find(|&column| self.view.is_words(row, column));
            let is_scored = self.inputs.iter().any(|input| self.figure(row, input.column).is_some());
            // An item may be named Budget, but has more figures than a limit would.
            let is_full = self.inputs.iter().all(|input| !self.view.text(row, input.column).is_empty());
            let is_named_first = words.is_some() && words == self.filled(row).next();
            match labels::role(label) {
                _ if Subject::headed(label) == Some(Subject::Budget) && !is_full => self.budgets.push(row),
                Role::Weight if is_scored => return None,
                Role::Derived | Role::Unit | Role::Direction if is_named_first => {}
                _ if Subject::headed(label).is_some_and(Subject::is_a_setting) => {}
                _ if is_scored && row > self.top => self.items.push(row),
                _ => {}
            }
        }
        (self.items.len() > 1).then_some(())
    }

    pub fn filled(&self, row: usize) -> impl Iterator<Item = usize> {
        self.area.columns.clone().filter(move |&column| !self.view.text(row, column).is_empty())
    }

    pub fn heading(&self, column: usize) -> &'a str {
        self.view.text(self.top, column)
    }

    fn is_mostly(&self, is_so: impl Fn(usize) -> bool) -> bool {
        self.items.iter().filter(|&&row| is_so(row)).count() * 2 >= self.items.len()
    }

    pub fn has_figures(&self, column: usize) -> bool {
        self.is_mostly(|row| self.own_figure(self.view.at(row, column)).is_some())
    }

    /// The number in a cell such as `3 - Massive` or `High (80%)`, or else the one for its word.
    pub fn figure(&self, row: usize, column: usize) -> Option<String> {
        let part = self.inputs.iter().find(|input| input.column == column).map(|input| input.part);
        let for_its_word = || part?.figure_for(self.view.text(row, column)).map(String::from);
        self.own_figure(self.view.at(row, column)).or_else(for_its_word)
    }

    pub fn value(&self, row: usize, column: usize) -> Option<Number> {
        Some(Typed::read(&self.figure(row, column)?)?.value(self.mark))
    }

    pub fn own_figure(&self, at: At) -> Option<String> {
        let (cells, text) = (self.view.cells, self.view.cells.text(at));
        let figure = cells.figure(at, 0);
        let marks = figure.split_once('/').filter(|(_, full)| ["5", "10"].contains(full)).map(|(marks, _)| marks);
        let bracketed = || Some(labels::split_remark(text).1).filter(|remark| labels::is_number(remark));
        let plain = || cells.value(at).map(|_| marks.unwrap_or(figure)).or_else(bracketed).map(String::from);
        card::figure_in(text).or_else(plain)
    }

    /// The first column with such a heading that has figures, and is no input.
    pub fn column_of(&self, is_it: fn(&str) -> bool) -> Option<usize> {
        let is_free = |column: &usize| self.inputs.iter().all(|input| input.column != *column);
        self.area.columns.clone().filter(is_free).find(|&it| is_it(self.heading(it)) && self.has_figures(it))
    }

    /// The column that is likeliest to name the items, unless `wanted` says which.
    pub fn names(&self, wanted: Option<&str>) -> Option<usize> {
        let mut columns = self.area.columns.clone();
        if let Some(wanted) = wanted.map(str::trim) {
            let place = |column| format!("column {}", column_letters(column));
            return columns
                .find(|&it| [self.heading(it), &place(it)].iter().any(|name| name.eq_ignore_ascii_case(wanted)));
        }
        let fitness = |column: usize| {
            let (heading, texts) = (self.heading(column), self.items.iter().map(|&row| self.view.text(row, column)));
            let are_words = self.is_mostly(|row| self.view.is_words(row, column));
            let (is_named, is_id) = (parts::heads_items(heading), labels::heads_ids(heading));
            let is_free = self.inputs.iter().all(|input| input.column != column) && Subject::headed(heading).is_none();
            let is_distinct = texts.collect::<BTreeSet<_>>().len() == self.items.len();
            let signs = [!parts::heads_an_aside(heading), is_distinct || is_named, are_words, !is_id, is_named];
            (is_free && (are_words || is_id || is_named)).then_some((signs, labels::role(heading) != Role::Note))
        };
        columns.rev().filter_map(|it| Some((fitness(it)?, it))).max_by_key(|(fitness, _)| *fitness).map(|(_, it)| it)
    }
}
