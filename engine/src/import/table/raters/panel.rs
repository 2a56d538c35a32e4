//! Who rated what, and how a matrix with an option for each rater's line becomes one with pooled members.

use std::collections::BTreeMap;

use serde_json::{Value, json};
use unicode_normalization::UnicodeNormalization;

use crate::base::error::{Error, Result};
use crate::base::json::Object;
use crate::base::keyword::Keyword;
use crate::base::limits;
use crate::base::notes::Notes;
use crate::base::words::{UniqueNames, and_list, counted, quoted};
use crate::import::table::address::At;
use crate::import::table::grid::Grid;
use crate::import::table::scorecard::lines;
use crate::import::{Imported, invalid_table};
use crate::kinds::matrix::edit::warnings::set_sheet_winners;
use crate::kinds::matrix::fields::{AGGREGATION, MEMBERS, NOTE, OPTIONS, PORTFOLIO, SCORES, SOURCE, VALUE};
use crate::kinds::matrix::group::Aggregation;

/// Names in the order of their first use. Case makes no difference.
#[derive(Default)]
pub struct Roll {
    pub names: Vec<String>,
    numbers: BTreeMap<String, usize>,
}

impl Roll {
    pub fn number(&mut self, name: &str) -> usize {
        let next = self.names.len();
        let number = *self.numbers.entry(name.to_lowercase().nfc().collect()).or_insert(next);
        self.names.extend((number == next).then(|| name.to_owned()));
        number
    }
}

/// One rater's scores of one option.
pub struct Line {
    pub rater: usize,
    pub option: usize,
    /// As an option of the grid.
    pub name: String,
    /// The note and the source of a score, by its criterion.
    pub remarks: BTreeMap<String, [String; 2]>,
}

#[derive(Default)]
pub struct Panel {
    /// With an option for each of the lines.
    pub grid: Grid,
    /// Whether its headings leave no other way to read the table.
    pub is_sure: bool,
    pub notes: Notes,
    pub(super) raters: Roll,
    pub(super) options: Roll,
    pub(super) lines: Vec<Line>,
    /// Each rater's weights, by criterion. Empty unless they differ.
    pub(super) weights: BTreeMap<usize, Object>,
    /// Where each cell of the grid stands in the sheet, if that is elsewhere.
    pub(super) sources: BTreeMap<At, At>,
    numbers: BTreeMap<[usize; 2], usize>,
    names: UniqueNames,
}

impl Panel {
    /// The number of a rater's line for an option, which is added if it is new.
    pub(super) fn line(&mut self, rater: &str, option: &str) -> usize {
        let [rater, option] = [self.raters.number(rater), self.options.number(option)];
        *self.numbers.entry([rater, option]).or_insert_with(|| {
            let name = self.names.claim(&format!("{} by {}", self.options.names[option], self.raters.names[rater]));
            self.lines.push(Line { rater, option, name, remarks: BTreeMap::new() });
            self.lines.len() - 1
        })
    }

    /// `repeats` has each line with what was rated twice, and the two rows.
    pub(super) fn check(&self, repeats: Vec<(usize, Option<&str>, [usize; 2])>) -> Result<()> {
        limits::MEMBERS.check(self.raters.names.len(), "")?;
        let described = |(line, criterion, rows): (usize, Option<&str>, [usize; 2])| {
            let Line { rater, option, .. } = &self.lines[line];
            let [rater, option] = [&self.raters.names[*rater], &self.options.names[*option]].map(|name| quoted(name));
            let on = criterion.map_or(String::new(), |name| format!(" on {}", quoted(name)));
            format!("{rater} rated {option}{on} in both row {} and row {}", rows[0] + 1, rows[1] + 1)
        };
        let repeats = Some(and_list(repeats.into_iter().map(described))).filter(|all| !all.is_empty());
        let error = |all: String| invalid_table(format!("{all}."), "Keep one rating of each, or name the other rater.");
        repeats.map(error).map_or(Ok(()), Err)
    }

    /// An error about a cell of the grid, with that cell's place in the sheet.
    pub fn placed(&self, mut error: Error) -> Error {
        let named = error.message.strip_prefix("Cell ").and_then(|rest| rest.split_once(' '));
        if let Some((source, rest)) = named.and_then(|(at, rest)| Some((self.sources.get(&At::read(at)?)?, rest))) {
            error.message = format!("Cell {source} {rest}");
        }
        error
    }

    pub fn has_own_weights(&self) -> bool {
        !self.weights.is_empty()
    }

    /// Takes what was made of `grid`.
    pub fn pooled(mut self, Imported { mut document, mut notes, source, .. }: Imported) -> Imported {
        let mut rows = document.model_mut().shift_remove(SCORES.key).unwrap_or_default();
        let mut scores = vec![Object::new(); self.raters.names.len()];
        for line in &self.lines {
            let Some(Value::Object(mut cells)) = rows.get_mut(&line.name).map(Value::take) else { continue };
            cells.retain(|_, cell| !cell.as_str().is_some_and(lines::is_unknown));
            for (criterion, remarks) in &line.remarks {
                cells.get_mut(criterion).into_iter().for_each(|cell| add_remarks(cell, remarks));
            }
            scores[line.rater].insert(self.options.names[line.option].clone(), cells.into());
        }
        let members = self.raters.names.iter().zip(scores).enumerate().map(|(rater, (name, scores))| {
            match self.weights.remove(&rater) {
                Some(weights) => json!({"name": name, "weights": weights, "scores": scores}),
                None => json!({"name": name, "scores": scores}),
            }
        });
        document.set_beside(MEMBERS.key, Some(members.collect()));
        document.set_beside(AGGREGATION.key, Some(Aggregation::Pooled.name().into()));
        document.set(&OPTIONS.path(), Some(json!(self.options.names)));
        document.move_entered(|path| (!path.starts_with("/scores/")).then(|| path.to_owned()));
        document.set(&SCORES.path(), Some(json!({})));
        if document.model_mut().shift_remove(PORTFOLIO.key).is_some() {
            notes.add("The rules of a portfolio were left out after all, since they stand on the raters' lines.");
        }
        // The sheet's totals are those of single lines.
        set_sheet_winners(&mut document, []);
        notes.extend(self.notes.to_vec());
        notes.add_first(format!(
            "Read the scores of {} by {}, which are pooled. Other notes count each rater's line as an option.",
            counted(self.options.names.len(), "option", "options"),
            counted(self.raters.names.len(), "rater", "raters"),
        ));
        Imported { document, notes, source, layout: None }
    }
}

fn add_remarks(cell: &mut Value, remarks: &[String; 2]) {
    for (field, text) in [NOTE, SOURCE].into_iter().zip(remarks).filter(|(_, text)| !text.is_empty()) {
        if !cell.is_object() {
            *cell = json!({VALUE.key: cell.take()});
        }
        cell[field.key] = text.as_str().into();
    }
}
