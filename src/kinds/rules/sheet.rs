//! The rules in the grid, lit by the case that is being tried.

use leptos::prelude::*;
use weighpoint::unstable::base::limits;
use weighpoint::unstable::document::Kind;
use weighpoint::unstable::document::table::Axis;
use weighpoint::unstable::import;
use weighpoint::unstable::kinds::rules;
use weighpoint::unstable::kinds::rules::edit::{Column, RULES};
use weighpoint::unstable::kinds::rules::model::Form;
use weighpoint::unstable::view::rules::Mark;

use super::RulesState;
use crate::widgets::Entry;
use crate::widgets::grid::{At, Cell, CellKind, Sheet};

pub struct RuleSheet(pub(super) RulesState);

impl RuleSheet {
    /// How the case being tried, or the checks, mark a cell.
    fn mark(&self, rule: usize, column: &Column) -> Option<(&'static str, Option<String>)> {
        let trial = self.0.trial.read();
        let is_at = |input: &Option<String>| match (input, column) {
            (Some(input), Column::Input(key, _)) => input == key,
            (input, column) => input.is_none() && *column == Column::Condition,
        };
        let remark = |text: &str| (*column == Column::Id).then(|| text.to_owned());
        match trial.as_ref().and_then(|trial| Some((trial, trial.marks.get(rule)?.as_ref()?))) {
            Some((trial, Mark::Broken)) => Some(("broken", remark(&trial.explanation))),
            Some((_, Mark::Decides)) => Some(("won", remark("This rule decides the case."))),
            Some((_, Mark::MatchesToo)) => Some(("caution", remark("This rule matches too."))),
            Some((_, Mark::Failed { input, reason })) if is_at(input) => Some(("failed", Some(reason.clone()))),
            _ if *column != Column::Id => None,
            _ => self.0.checks.with(|checks| {
                let (_, why) = checks.unreachable.iter().find(|(own, _)| *own == rule)?;
                Some(("name ruled-out", Some(why.clone())))
            })?,
        }
    }
}

impl Sheet for RuleSheet {
    fn nouns(&self) -> [&'static str; 2] {
        ["Rule", ""]
    }

    fn fixed(&self) -> At {
        [1, 1]
    }

    fn size(&self) -> At {
        [1 + self.0.table.with(|document| rules::edit::rules(document).len()), self.0.columns.read().len()]
    }

    fn kind(&self, [row, _]: At) -> CellKind {
        if row == 0 { CellKind::Heading } else { CellKind::Input }
    }

    fn cell(&self, [row, column]: At) -> Cell {
        let Some(column) = self.0.columns.read().get(column).cloned() else { return Cell::default() };
        let Some(rule) = row.checked_sub(1) else {
            let class = match column {
                Column::Input(..) | Column::Condition => "if",
                Column::Output(..) => "then",
                _ => "",
            };
            return Cell {
                entry: Entry { text: column.heading().into(), ..Entry::default() },
                class,
                ..Cell::default()
            };
        };
        let mut entry = self.0.table.with(|document| self.0.entry(document, &column, &column.path(rule)));
        let (class, remark) =
            self.mark(rule, &column).unwrap_or((if column == Column::Id { "name" } else { "" }, None));
        entry.remark = remark.or(entry.remark);
        let is_blank = self.0.checks.with(|checks| checks.blank.binary_search(&rule).is_ok());
        entry.placeholder =
            if matches!(column, Column::Input(..)) && is_blank != Some(true) { "any".into() } else { String::new() };
        Cell {
            entry,
            label: format!("{} of rule {row}", if column == Column::Id { "Name" } else { column.heading() }),
            class,
            ..Cell::default()
        }
    }

    fn enter(&self, at: At, text: &str) {
        let Some(column) = self.0.columns.read_untracked().get(at[1]).cloned() else { return };
        self.0.enter(&column, &column.path(at[0] - 1), text);
    }

    fn paste(&self, [top, left]: At, text: &str) {
        let (open, columns, block) = (self.0.open, self.0.columns.get_untracked(), import::clipboard_block(text));
        let has_headings =
            block.len() > 1 && block[0].iter().all(|cell| cell.starts_with(char::is_alphabetic) || cell == "#");
        if has_headings
            && self.0.form.get_untracked() == Form::Table
            && self.0.table.peek(rules::edit::is_untouched)
            && text.lines().all(|line| line.is_empty() || line.contains(['\t', ',', ';', '|']))
        {
            return open.open_instead(text.to_owned(), Kind::Rules);
        }
        let (rules, width) = (top - 1 + block.len(), block.iter().map(Vec::len).max().unwrap_or(0));
        if let Err(error) = limits::RULES.check(rules, "") {
            return open.notices.say(format!("Nothing was pasted. {error}"));
        }
        if left + width > columns.len() {
            return open.notices.say(
                "Nothing was pasted: there are more columns than fit. Add inputs or outputs first, \
                or paste the table with its headings on the home screen.",
            );
        }
        self.0.table.edit(|document| {
            rules::edit::add_rules(document, rules.saturating_sub(rules::edit::rules(document).len()));
            for (cells, rule) in block.iter().zip(top - 1..) {
                for (text, column) in cells.iter().zip(&columns[left..]) {
                    column.enter(document, &column.path(rule), text, open.decimal_mark);
                }
            }
            columns[left..left + width].iter().for_each(|column| column.settle_unit(document));
        });
    }

    fn add(&self, _: Axis) {
        self.0.table.edit(|document| rules::edit::add_rules(document, 1));
    }

    fn remove(&self, _: Axis, index: usize) {
        self.0.table.edit(|document| drop(document.remove_item(RULES, index)));
    }

    fn swap(&self, _: Axis, a: usize, b: usize) {
        self.0.table.edit(|document| document.swap_items(RULES, a, b));
    }

    fn is_sized_by_content(&self) -> bool {
        true
    }

    fn pages(&self) -> Axis {
        Axis::Rows
    }

    fn spotlight(&self) -> Option<usize> {
        // Only a new case scrolls the table, never an edit to it.
        self.0.tried_case.read().as_ref()?;
        Some(self.0.trial.read_untracked().as_ref()?.spotlight? + 1)
    }
}
