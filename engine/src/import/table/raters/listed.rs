//! A row for each rater and criterion: with an Option and a Score, or with a column for each option.

use std::collections::BTreeMap;

use super::columns::{Carried, Columns};
use super::panel::{Panel, Roll};
use crate::base::error::Result;
use crate::base::limits;
use crate::base::words::{and_list, quoted};
use crate::import::invalid_table;
use crate::import::table::address::{At, column_letters};
use crate::import::table::grid::Grid;
use crate::import::table::labels::{self, Role};
use crate::import::table::listed::{is_a_setting, score_column};

/// A list has few columns of settings.
const MOST_SETTINGS: usize = 12;

/// Where a row's scores stand.
enum Scores {
    One { option: usize, score: usize },
    ByOption(Vec<usize>),
}

struct List<'a> {
    columns: &'a Columns<'a>,
    /// The columns that say more of a criterion.
    settings: Vec<usize>,
    /// Those of a score's note and its source.
    remarks: [Option<usize>; 2],
    panel: Panel,
    criteria: Roll,
    /// The first cell that is filled, by criterion and column.
    said: BTreeMap<[usize; 2], At>,
    /// By criterion and line.
    scores: BTreeMap<[usize; 2], At>,
    /// By rater and criterion.
    weights: BTreeMap<[usize; 2], At>,
}

pub fn panel(columns: &Columns, criterion: usize) -> Result<Option<Panel>> {
    let Some(scores) = Scores::find(columns, criterion) else { return Ok(None) };
    let is_a_note = |label: &str| labels::role(label) == Role::Note && !label.eq_ignore_ascii_case("description");
    let is_free = |column: &usize| !scores.columns().contains(column);
    let remarks = [
        columns.all().filter(is_free).find(|&it| is_a_note(columns.heading(it))),
        columns.headed(labels::heads_sources),
    ];
    let mut list = List {
        columns,
        settings: columns
            .all()
            .filter(is_free)
            .filter(|&it| is_a_setting(columns.heading(it)))
            .take(MOST_SETTINGS)
            .collect(),
        remarks: if matches!(scores, Scores::One { .. }) { remarks } else { [None; 2] },
        panel: Panel::default(),
        criteria: Roll::default(),
        said: BTreeMap::new(),
        scores: BTreeMap::new(),
        weights: BTreeMap::new(),
    };
    list.read(&scores, criterion)?;
    if list.panel.lines.is_empty() {
        return Ok(None);
    }
    limits::CELLS.check(list.criteria.names.len().saturating_mul(list.panel.lines.len()), "")?;
    list.note_the_rest(&scores, criterion);
    (list.panel.grid, list.panel.sources) = (list.table(), list.sources());
    // A column that only says who looks after each criterion has none twice.
    let is_rated_twice = list.scores.len() > list.criteria.names.len() * list.panel.options.names.len();
    list.panel.is_sure = matches!(scores, Scores::One { .. }) || is_rated_twice;
    list.keep_own_weights()?;
    Ok(Some(list.panel))
}

impl Scores {
    fn find(columns: &Columns, criterion: usize) -> Option<Self> {
        let headings: Vec<&str> = (0..columns.table.columns.end).map(|column| columns.heading(column)).collect();
        if let Some((option, score)) = columns.option().zip(score_column(&headings[columns.table.columns.start..])) {
            return Some(Self::One { option, score: columns.table.columns.start + score });
        }
        let is_an_option = |&column: &usize| {
            let is_named = !headings[column].is_empty() && columns.is_a_name(headings[column]);
            column != criterion
                && is_named
                && columns.rows().any(|row| columns.cells.value(At::new(row, column)).is_some())
        };
        let options: Vec<usize> = columns.all().filter(is_an_option).collect();
        (options.len() > 1).then_some(Self::ByOption(options))
    }

    fn columns(&self) -> Vec<usize> {
        match self {
            Self::One { score, .. } => vec![*score],
            Self::ByOption(columns) => columns.clone(),
        }
    }
}

impl List<'_> {
    fn read(&mut self, scores: &Scores, criterion: usize) -> Result<()> {
        let (columns, scored) = (self.columns, scores.columns());
        let option = if let Scores::One { option, .. } = scores { Some(*option) } else { None };
        let (mut carried, mut repeats, mut ignored) = (<[Carried; 3]>::default(), Vec::new(), Vec::new());
        for row in columns.rows() {
            let own =
                [Some(columns.rater), option, Some(criterion)].map(|it| it.map_or("", |it| columns.text(row, it)));
            let is_a_result = |name: &&str| labels::is_total(name) && !labels::is_rating(name);
            let is_a_mean = columns.cells.role(own[0]) == Role::Derived;
            if own == [""; 3] || is_a_mean || own.iter().any(is_a_result) {
                ignored.extend(columns.cells.grid.filled(row).next().map(|_| format!("row {}", row + 1)));
                continue;
            }
            let [rater, option, name] = [0, 1, 2].map(|place| carried[place].next(own[place]));
            if scored.iter().all(|&column| columns.text(row, column).is_empty()) && own[2].is_empty() {
                continue;
            }
            if rater.is_empty() || name.is_empty() || (option.is_empty() && scored.len() == 1) {
                let message = format!("Row {} does not say who rated what.", row + 1);
                return Err(invalid_table(message, "Give each score its rater, its option and its criterion."));
            }
            let criterion = self.criteria.number(name);
            self.read_settings(row, rater, criterion)?;
            for &column in &scored {
                let option = if scored.len() == 1 { option } else { columns.heading(column) };
                let earlier = self.read_score(At::new(row, column), [rater, option], criterion);
                repeats.extend(earlier.map(|(line, first)| (line, Some(name), [first.row, row])));
            }
        }
        if !ignored.is_empty() {
            self.panel.notes.add(format!("Ignored {} of the list.", and_list(ignored)));
        }
        self.panel.check(repeats)
    }

    /// Gives the line and the cell of an earlier rating of the same.
    fn read_score(&mut self, at: At, [rater, option]: [&str; 2], criterion: usize) -> Option<(usize, At)> {
        let text = self.columns.cells.text(at);
        if text.is_empty() || text == "?" || labels::is_not_applicable(text) {
            // An option that nobody rated must still be missed.
            self.panel.options.number(option);
            return None;
        }
        let line = self.panel.line(rater, option);
        let remarks = self.remarks.map(|column| column.map_or("", |it| self.columns.text(at.row, it)).to_owned());
        if remarks.iter().any(|text| !text.is_empty()) {
            self.panel.lines[line].remarks.insert(self.criteria.names[criterion].clone(), remarks);
        }
        self.scores.insert([criterion, line], at).map(|earlier| (line, earlier))
    }

    fn read_settings(&mut self, row: usize, rater: &str, criterion: usize) -> Result<()> {
        let (cells, rater) = (self.columns.cells, self.panel.raters.number(rater));
        for at in self.settings.iter().map(|&column| At::new(row, column)).filter(|at| !cells.text(*at).is_empty()) {
            let mut first = *self.said.entry([criterion, at.column]).or_insert(at);
            if cells.role(self.columns.heading(at.column)) == Role::Weight {
                first = *self.weights.entry([rater, criterion]).or_insert(at);
            }
            let is_the_same = cells.value(at).is_some() && cells.value(at) == cells.value(first);
            if !is_the_same && !cells.text(at).eq_ignore_ascii_case(cells.text(first)) && first.column == at.column {
                let [own, earlier, name] =
                    [cells.text(at), cells.text(first), &self.criteria.names[criterion]].map(quoted);
                let message = format!("Cell {at} holds {own} for {name}, where {first} has {earlier}.");
                return Err(invalid_table(
                    message,
                    "Give each criterion one of these. Only weights may differ, by rater.",
                ));
            }
        }
        Ok(())
    }

    fn table(&self) -> Grid {
        let Columns { cells, table, top, .. } = self.columns;
        let text = |at: Option<&At>, otherwise: &str| at.map_or(otherwise, |at| cells.text(*at)).to_owned();
        let headings = self.settings.iter().map(|&column| self.columns.heading(column));
        let names = self.panel.lines.iter().map(|line| line.name.as_str());
        let mut rows = vec![["Criterion"].into_iter().chain(headings).chain(names).map(String::from).collect()];
        for (criterion, name) in self.criteria.names.iter().enumerate() {
            let settings = self.settings.iter().map(|&column| text(self.said.get(&[criterion, column]), ""));
            let scores = (0..self.panel.lines.len()).map(|line| text(self.scores.get(&[criterion, line]), "?"));
            rows.push([name.clone()].into_iter().chain(settings).chain(scores).collect());
        }
        let title = (table.rows.start..*top).find_map(|row| cells.grid.filled(row).next()).unwrap_or(&cells.grid.title);
        Grid { rows, title: title.into(), separator: cells.grid.separator.or(Some(b',')) }
    }

    fn sources(&self) -> BTreeMap<At, At> {
        let setting = |(&[criterion, column], at): (&[usize; 2], &At)| {
            Some((At::new(1 + criterion, 1 + self.settings.binary_search(&column).ok()?), *at))
        };
        let score = |(&[criterion, line], at): (&[usize; 2], &At)| {
            (At::new(1 + criterion, 1 + self.settings.len() + line), *at)
        };
        self.said.iter().filter_map(setting).chain(self.scores.iter().map(score)).collect()
    }

    fn keep_own_weights(&mut self) -> Result<()> {
        let cells = self.columns.cells;
        let is_shared = |([_, criterion], at): (&[usize; 2], &At)| {
            cells.value(self.said[&[*criterion, at.column]]) == cells.value(*at)
        };
        if self.weights.iter().all(is_shared) {
            return Ok(());
        }
        for (&[rater, criterion], &at) in &self.weights {
            let no_number = || {
                invalid_table(
                    format!("Cell {at} holds {}, which is no weight.", quoted(cells.text(at))),
                    "Put a number there.",
                )
            };
            let weight = cells.value(at).ok_or_else(no_number)?.to_string();
            self.panel.weights.entry(rater).or_default().insert(self.criteria.names[criterion].clone(), weight.into());
        }
        self.panel.notes.add("The raters' weights differ, so each has their own, and those are pooled too.");
        Ok(())
    }

    fn note_the_rest(&mut self, scores: &Scores, criterion: usize) {
        let option = if let Scores::One { option, .. } = scores { Some(*option) } else { None };
        let others = [Some(criterion), option].into_iter().chain(self.remarks).flatten();
        let used: Vec<usize> = others.chain(scores.columns()).chain(self.settings.iter().copied()).collect();
        let unused = self.columns.all().filter(|it| !used.contains(it) && !self.columns.heading(*it).is_empty());
        let unused =
            and_list(unused.map(|it| format!("column {} ({})", column_letters(it), quoted(self.columns.heading(it)))));
        if !unused.is_empty() {
            self.panel.notes.add(format!("Ignored {unused} of the list."));
        }
    }
}
