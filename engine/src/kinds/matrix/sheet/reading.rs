//! A matrix from its sheet.

use serde_json::Value;

use super::cells::{Entry, mark_within};
use super::columns::{
    AT_LEAST, AT_MOST, BETTER, BUDGET, CRITERION, FORMULA, LEVEL, NOT_STATED, NOTE, OPENING, OPTIONAL, SCALE, UNIT,
    WEIGHT,
};
use super::outline;
use super::rules::{self, Rule};
use crate::base::cursor::Cursor;
use crate::base::error::Result;
use crate::base::field::Field;
use crate::base::limits;
use crate::base::notes::Notes;
use crate::base::number::typed::DecimalMark;
use crate::base::words::quoted;
use crate::document::Document;
use crate::kinds::matrix::edit::{TABLE, enter_scale};
use crate::kinds::matrix::read::scale::read_scale;
use crate::kinds::matrix::{Direction, fields, score_path};
use crate::present::sheet::{MORE, SheetBody, at, check_names, invalid};

const OWN_COLUMNS: usize = OPENING.len() + OPTIONAL.len();

#[derive(Clone, Copy)]
struct Row<'a> {
    number: usize,
    cells: &'a [String],
    mark: DecimalMark,
}

impl<'a> Row<'a> {
    fn under(&self, heading: &str) -> &'a str {
        let column = OPENING.iter().chain(&OPTIONAL).position(|own| *own == heading);
        column.map(|column| at(self.cells, column)).filter(|text| !text.trim().is_empty()).unwrap_or_default()
    }

    fn name(&self) -> &'a str {
        self.under(CRITERION).trim()
    }

    /// A criterion may have a rule's name, but then it has settings too.
    fn rule(&self) -> Option<Rule> {
        Rule::named(self.name()).filter(|_| (1..OWN_COLUMNS).all(|column| at(self.cells, column).trim().is_empty()))
    }
}

pub fn read(table: &SheetBody, document: &mut Document, notes: &mut Notes) -> Result<()> {
    let first = OWN_COLUMNS + usize::from(at(table.headings, OWN_COLUMNS) == MORE);
    let options = table.names(first);
    let all = table.rows.iter().map(|&(number, cells)| Row { number, cells, mark: table.mark });
    let rows: Vec<Row> = all.clone().filter(|row| row.rule().is_none()).collect();
    limits::CRITERIA.check(rows.len(), "")?;
    check_names(options.iter().copied(), "option")?;
    check_names(rows.iter().map(Row::name), "criterion")?;
    let depths = outline::depths(&rows.iter().map(|row| (row.number, row.under(LEVEL).trim())).collect::<Vec<_>>())?;
    note_missing_levels(&rows, &depths, notes);
    document.set("/options", Some(options.iter().copied().collect()));
    document.set("/criteria", Some(outline::records(&depths)));
    let records: Vec<_> = TABLE.outline(document).into_iter().map(|item| (item.path, item.is_group)).collect();
    let mut leaf = 0;
    for (row, (record, is_a_category)) in rows.iter().zip(records) {
        let scores = (first..).map(|column| at(row.cells, column)).take(options.len());
        if is_a_category {
            read_category(row, scores, &record, document)?;
        } else {
            read_criterion(row, leaf, document, notes)?;
            let entry = Entry::of(document, leaf, row.mark);
            for (option, score) in options.iter().zip(scores) {
                entry.enter(document, &score_path(option, row.name()), score);
            }
            leaf += 1;
        }
        let more = table.more((row.number, row.cells), OWN_COLUMNS)?;
        if let Some(Value::Object(settings)) = document.get_mut(&record) {
            // What a category holds comes last, as people write it.
            let inner = settings.shift_remove_entry(fields::INNER.key);
            settings.extend(more.into_iter().chain(inner));
        }
    }
    let portfolio = rules::read(all.filter_map(|row| Some((row.number, row.rule()?, &row.cells[first..]))), &options)?;
    document.set(&fields::PORTFOLIO.path(), portfolio);
    Ok(())
}

fn note_missing_levels(rows: &[Row], depths: &[usize], notes: &mut Notes) {
    let is_nested = depths.iter().any(|depth| *depth > 0);
    for (index, row) in rows.iter().enumerate().filter(|(_, row)| is_nested && row.under(LEVEL).is_empty()) {
        let category = (0..index).rfind(|&above| depths[above] < depths[index]);
        let place =
            category.map_or("outside any category".into(), |above| format!("in {}", quoted(rows[above].name())));
        notes.add(format!("{} has no {LEVEL}, and was put {place}.", quoted(row.name())));
    }
}

fn direction(row: &Row) -> Result<Option<Direction>> {
    match row.under(BETTER).trim().to_lowercase().as_str() {
        "" | NOT_STATED => Ok(None),
        word => Direction::from_word(word)
            .map(Some)
            .ok_or_else(|| invalid(row.number, "does not say which is better", "Write higher or lower.")),
    }
}

/// What criteria and categories both begin with.
fn read_opening(row: &Row, record: &str, document: &mut Document) -> Result<()> {
    document.set_text(&fields::NAME.within(record), row.name());
    document.enter_number(&fields::WEIGHT.within(record), row.under(WEIGHT), "", row.mark);
    document.set_text(&fields::DIRECTION.within(record), direction(row)?.map_or("", Direction::name));
    document.set_text(&fields::UNIT.within(record), row.under(UNIT));
    Ok(())
}

/// The path of each end of a must-have, and what is typed for it.
fn bounds<'a>(row: &Row<'a>, record: &str) -> [(String, &'a str); 2] {
    let path = |end: Field| end.within(&fields::REQUIRE.within(record));
    [(path(fields::MIN), row.under(AT_LEAST)), (path(fields::MAX), row.under(AT_MOST))]
}

fn read_category<'a>(
    row: &Row<'a>,
    scores: impl Iterator<Item = &'a str>,
    record: &str,
    document: &mut Document,
) -> Result<()> {
    let mut of_a_criterion = scores.chain([SCALE, FORMULA, BUDGET].map(|heading| row.under(heading)));
    if let Some(text) = of_a_criterion.find(|text| !text.trim().is_empty()) {
        let problem = format!("is the category {}, which cannot have {}", quoted(row.name()), quoted(text));
        let hint = format!("Empty that cell. If this is a criterion, give the row below it the same {LEVEL}.");
        return Err(invalid(row.number, &problem, &hint));
    }
    read_opening(row, record, document)?;
    // A threshold of 60% is 0.6, and keeps its sign.
    bounds(row, record).into_iter().for_each(|(path, typed)| document.enter_formula(&path, typed, row.mark));
    document.set_text(&fields::NOTE.within(record), row.under(NOTE));
    Ok(())
}

fn read_criterion(row: &Row, leaf: usize, document: &mut Document, notes: &mut Notes) -> Result<()> {
    let record = document.criterion(leaf).record;
    let (unit, path) = (row.under(UNIT), |field: Field| field.within(&record));
    read_opening(row, &record, document)?;
    if !row.under(SCALE).is_empty() {
        enter_scale(document, leaf, row.under(SCALE), mark_within(row.under(SCALE), row.mark));
        let mut stated = direction(row)?;
        // A plain matrix is exported with "higher" where nobody said so. Nobody writes 900..300 by accident.
        if stated == Some(Direction::Benefit) && only_falls(document, &record) {
            notes.add(format!("Lower is better for {}, as its scale says, and not higher.", quoted(row.name())));
            stated = None;
        }
        document.set_text(&path(fields::DIRECTION), stated.map_or("", Direction::name));
    }
    let formula = row.under(FORMULA);
    document.set_text(&path(fields::FORMULA), formula.trim().strip_prefix('=').unwrap_or(formula).trim());
    let has_levels = !document.criterion(leaf).levels().is_empty();
    for (path, typed) in bounds(row, &record) {
        match has_levels {
            true => document.set_text(&path, typed.trim()),
            false => document.enter_number(&path, typed, unit, row.mark),
        }
    }
    document.enter_number(&path(fields::BUDGET), row.under(BUDGET), unit, row.mark);
    document.set_text(&path(fields::NOTE), row.under(NOTE));
    Ok(())
}

fn only_falls(document: &Document, record: &str) -> bool {
    let criterion = document.get(record).and_then(Value::as_object);
    let scale = criterion.and_then(|criterion| read_scale(&Cursor::root(criterion), "", &mut Notes::default()).ok()?);
    scale.is_some_and(|scale| scale.rises_and_falls() == [false, true])
}
