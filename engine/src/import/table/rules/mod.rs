//! A rule set from a table: a heading row, then a rule a row, with conditions on the left and outputs on the right.

mod bands;
mod columns;
mod lookup;
mod strip;
mod turned;

use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet};

use serde_json::{Value, json};

use super::grid::Grid;
use super::labels::{self, Role};
use crate::base::error::Result;
use crate::base::notes::Notes;
use crate::base::number::Number;
use crate::base::number::typed::DecimalMark;
use crate::base::words::{and_list, counted, quoted, quoted_list, slug};
use crate::document::Document;
use crate::import::{Hints, ambiguous_table, invalid_table};
use crate::kinds::rules::edit::fields::{self, KINDS, Side};
use crate::kinds::rules::edit::typed::{amount, excluded, in_quotes, is_anything};
use crate::kinds::rules::edit::{Column, units};
use crate::kinds::rules::schema::Kind;
use crate::kinds::rules::{self, Template, shown};
use columns::{ID_HEADINGS, REMARK_HEADINGS, enough_to_tell_apart};
use strip::{Strip, is_bounded, looks_like_a_range, strips};

/// The table with a rule in each row, if it holds rules or the hints say so.
pub fn find<'a>(grid: &'a Grid, hints: &Hints, notes: &mut Notes) -> Option<Cow<'a, Grid>> {
    let is_said = hints.kind.map(|kind| kind == crate::document::Kind::Rules);
    let mut found = notes.clone();
    let top = (0..grid.rows.len()).find(|&row| grid.filled(row).count() > 2).filter(|_| is_said != Some(false));
    let reshaped =
        top.and_then(|top| turned::to_rows(grid, top, &mut found).or_else(|| bands::joined(grid, top, &mut found)));
    let grid = reshaped.map_or(Cow::Borrowed(grid), Cow::Owned);
    is_said.unwrap_or_else(|| is_one(&grid)).then(|| {
        *notes = found;
        grid
    })
}

fn is_one(grid: &Grid) -> bool {
    let Ok((_, strips)) = strips(grid, &mut Notes::default()) else { return false };
    let bounded = |strip: &Strip| strip.given().filter(|cell| is_bounded(cell)).count();
    let Some(first) =
        strips.iter().position(|strip| bounded(strip) >= 2 && bounded(strip) * 2 >= strip.given().count())
    else {
        return strips[0].heading.eq_ignore_ascii_case("rule")
            || strips.iter().skip(1).any(|strip| strip.is_marked_as_output)
            || lookup::is_one(&strips)
            || lookup::is_by_quantity(&strips);
    };
    // Rows with names of their own are more likely options or criteria, which may have an odd <5 or 100+.
    let has_weights = strips.iter().any(|strip| bounded(strip) == 0 && labels::role(strip.heading) == Role::Weight);
    let is_named = |strip: &Strip| strip.names_its_rows() && !strip.is_headed(&ID_HEADINGS[1..]);
    let is_of_a_matrix = |strip: &Strip| labels::heads_options(strip.heading) || labels::heads_criteria(strip.heading);
    match strips[..first].iter().find(|strip| is_named(strip)) {
        Some(names) => {
            !has_weights && !is_of_a_matrix(names) && bounded(&strips[first]) == strips[first].given().count()
        }
        None => true,
    }
}

/// Outputs are the plain columns on the right, less those that are needed to tell the rules apart.
fn first_output(strips: &[Strip], hints: &Hints) -> Result<usize> {
    if let Some(wanted) = &hints.first_output {
        return strips.iter().position(|strip| strip.heading.eq_ignore_ascii_case(wanted.trim())).ok_or_else(|| {
            let hint = format!("The headings are {}.", quoted_list(strips.iter().map(|strip| strip.heading)));
            invalid_table(format!("No column is headed {}.", quoted(wanted)), hint).at("/first_output")
        });
    }
    if let Some(marked) = strips.iter().position(|strip| strip.is_marked_as_output) {
        return Ok(marked);
    }
    let is_list = |cell: &str| {
        cell.contains(',') && amount(cell).is_none() && cell.split(',').all(|item| item.trim().matches(' ').count() < 2)
    };
    let has_conditions = |strip: &Strip| {
        // A blank among plain numbers is as likely to be an output that is left out.
        let has_blanks = strip.given().count() < strip.cells.len() && strip.given().any(|cell| amount(cell).is_none());
        has_blanks || strip.given().any(|cell| is_bounded(cell) || is_list(cell) || excluded(cell).is_some())
    };
    let last = strips.len() - 1;
    let least =
        strips[..last].iter().rposition(has_conditions).map_or(1 + usize::from(lookup::is_one(strips)), |at| at + 1);
    Ok(enough_to_tell_apart(strips, least..last))
}

/// The numbers in a cell, whatever stands between them.
fn numbers(cell: &str) -> impl Iterator<Item = &str> {
    let pieces = cell
        .split(", ")
        .flat_map(|item| item.split(".."))
        .flat_map(|end| end.split(|c: char| !c.is_ascii_digit() && !".,".contains(c)));
    pieces.filter(|piece| !piece.is_empty())
}

fn decimal_mark(strips: &[Strip], grid: &Grid, hints: &Hints, notes: &mut Notes) -> Result<DecimalMark> {
    let is_numeric = |cell: &&&str| amount(cell).is_some() || is_bounded(cell);
    let read = || {
        strips
            .iter()
            .flat_map(|strip| &strip.cells)
            .filter(is_numeric)
            .flat_map(|cell| numbers(cell))
            .filter_map(|text| Some((text, amount(text)?)))
    };
    let proven = |mark| read().any(|(_, typed)| typed.proves() == Some(mark));
    // Between commas, a bare 1,5 is as likely to be a list.
    let may_be_comma = grid.separator != Some(b',') && !proven(DecimalMark::Point);
    match (hints.decimal_mark, read().find(|(_, typed)| typed.is_ambiguous())) {
        (Some(mark), _) => Ok(mark),
        (_, doubtful)
            if may_be_comma
                && proven(DecimalMark::Comma)
                && (grid.separator == Some(b';') || doubtful.as_ref().is_none_or(|(text, _)| text.contains('.'))) =>
        {
            notes.add("Commas in numbers were read as decimal marks. Put a space after one that separates a list.");
            Ok(DecimalMark::Comma)
        }
        (_, Some((text, typed)))
            if may_be_comma && (grid.separator == Some(b';') || text.contains('.') || proven(DecimalMark::Comma)) =>
        {
            let [point, comma] = [DecimalMark::Point, DecimalMark::Comma].map(|mark| typed.value(mark));
            let error = ambiguous_table(
                format!("{} could mean {point} or {comma}.", quoted(text)),
                "Say which mark starts the decimals.",
            );
            Err(error
                .or_choose(format!("It is {point}"), json!({"decimal_mark": "."}))
                .or_choose(format!("It is {comma}"), json!({"decimal_mark": ","})))
        }
        _ => Ok(DecimalMark::Point),
    }
}

pub fn read(grid: &Grid, hints: &Hints, notes: &mut Notes) -> Result<Document> {
    let (title, mut strips) = strips(grid, notes)?;
    let ids = (strips.len() > 2 && strips[0].is_headed(&ID_HEADINGS)).then(|| strips.remove(0));
    let has_remarks = strips.len() > 2;
    let remarks = strips.pop_if(|last| has_remarks && last.is_headed(&REMARK_HEADINGS));
    let split = first_output(&strips, hints)?;
    let bare: Vec<_> = strips[..split].iter().map(|strip| without_unit(strip, notes)).collect();
    for (strip, (_, cells)) in strips.iter_mut().zip(&bare) {
        strip.cells = cells.iter().map(String::as_str).collect();
    }
    let mark = decimal_mark(&strips, grid, hints, notes)?;
    let mut document = rules::edit::empty(&title);
    if title.is_empty() {
        document.set_text("/id", &id_from_headings(&strips, split));
    }
    rules::edit::add_rules(&mut document, strips[0].cells.len());
    let mut described: BTreeMap<bool, Vec<String>> = BTreeMap::new();
    for (index, strip) in strips.iter().enumerate() {
        let side = if index < split { Side::Input } else { Side::Output };
        let kind = strip.kind(side, mark);
        if side == Side::Input && kind == Kind::Text {
            check_ranges_as_text(strip, hints, notes)?;
        }
        let name =
            fields::add(&mut document, side, if strip.heading.is_empty() { side.noun() } else { strip.heading }, kind);
        let column = side.column(&name, kind);
        if kind.is_numeric() && has_bare_percentages(strip, mark, notes) {
            column.set_unit(&mut document, "%");
        }
        for (row, cell) in strip.cells.iter().enumerate().filter(|(_, cell)| !cell.is_empty()) {
            let is_dash = side == Side::Output && is_anything(cell) && !cell.contains(char::is_alphabetic);
            column.enter(
                &mut document,
                &column.path(row),
                &if is_dash {
                    String::new()
                } else if side == Side::Input {
                    strip.as_typed(cell)
                } else {
                    (*cell).into()
                },
                mark,
            );
        }
        column.settle_unit(&mut document);
        if let Some((Some(unit), _)) = bare.get(index) {
            column.set_unit(&mut document, unit);
        }
        if side == Side::Output && strip.given().filter(|cell| cell.starts_with(['<', '>'])).count() > 1 {
            notes.add(format!("Check {name}: it looks like a condition, but stands among the outputs, on the right."));
        }
        let is_ever_empty = (0..strip.cells.len()).any(|row| document.get(&column.path(row)).is_none());
        fields::set_required(&mut document, side, &name, side == Side::Input || !is_ever_empty);
        let limits = if side == Side::Input { limit(&mut document, &column, strip, kind) } else { String::new() };
        described
            .entry(index < split)
            .or_default()
            .push(format!("{name} ({}{limits})", KINDS[kind as usize].0.to_lowercase()));
    }
    for (column, strip) in [(Column::Id, &ids), (Column::Explanation, &remarks)] {
        for (row, cell) in strip.iter().flat_map(|strip| &strip.cells).enumerate().filter(|(_, cell)| !cell.is_empty())
        {
            let text = if column == Column::Id { (*cell).to_owned() } else { Template::escaped(cell) };
            document.set_text(&column.path(row), &text);
        }
    }
    let [inputs, outputs] = [true, false].map(|side| and_list(described.remove(&side).unwrap_or_default()));
    let rules = counted(strips[0].cells.len(), "rule", "rules");
    notes.add_first(format!("{rules}, of which the first match wins. Inputs: {inputs}. Outputs: {outputs}."));
    Ok(document)
}

/// As text, ranges match only their own wording, and the checks would find no gap between them.
fn check_ranges_as_text(strip: &Strip, hints: &Hints, notes: &mut Notes) -> Result<()> {
    let ranges: Vec<&str> = strip.given().filter(|cell| looks_like_a_range(cell)).collect();
    let (Some(first), name) = (ranges.first(), quoted(strip.heading)) else { return Ok(()) };
    if hints.keep_unreadable || ranges.len() < 2 || ranges.len() * 2 < strip.given().count() {
        let cells = quoted_list(&ranges);
        notes.add(format!("Check {name}: it was read as text, so gaps and overlaps round {cells} cannot be checked."));
        return Ok(());
    }
    let found = strip.units();
    let in_another_unit = |cell: &&str| units::words_in(cell).any(|unit| !units::are_alike(unit, found[0]));
    let (message, cure) = match strip.given().filter(|_| found.len() > 1).find(in_another_unit) {
        Some(cell) => (
            format!("The ranges of {name} are in {}, as in {}.", and_list(found.iter().copied()), quoted(cell)),
            format!("Write them all in {}", found[0]),
        ),
        None => {
            let cell = strip.given().find(|cell| !is_bounded(cell) && amount(cell).is_none()).unwrap_or(first);
            let message = format!("Among the ranges of {name}, {} cannot be read as one.", quoted(cell));
            (message, "Write each with plain numbers, as in < 10, 10..49 or 50+".into())
        }
    };
    Err(ambiguous_table(message, format!("{cure}, or set unreadable_cells to \"keep\" if they are only names."))
        .or_choose("They are names, to be matched as text", json!({"unreadable_cells": "keep"})))
}

/// Such as `discount-by-customer-type-region`.
fn id_from_headings(strips: &[Strip], first_output: usize) -> String {
    let headings = |strips: &[Strip]| strips.iter().map(|strip| strip.heading).collect::<Vec<_>>().join(" ");
    slug(&format!("{} by {}", headings(&strips[first_output..]), headings(&strips[..first_output])))
}

/// The unit that a column's conditions share, and the cells without it.
fn without_unit(strip: &Strip, notes: &mut Notes) -> (Option<String>, Vec<String>) {
    let (found, name) = (strip.units(), strip.heading);
    if let [unit] = found[..] {
        notes.add(format!("Give {name} in {unit}."));
        return (Some(unit.into()), strip.cells.iter().map(|cell| units::without_words(cell, unit)).collect());
    }
    if !found.is_empty() {
        notes
            .add(format!("Check {name}: its ranges are in {}, and only count as ranges in one unit.", and_list(found)));
    }
    (None, strip.cells.iter().map(|cell| cell.to_string()).collect())
}

/// Whether a column of percentages has one, such as 3, that lacks its sign. 0.03 is more likely a fraction.
fn has_bare_percentages(strip: &Strip, mark: DecimalMark, notes: &mut Notes) -> bool {
    let signs: BTreeSet<&str> = strip.given().filter_map(units::sign_in).collect();
    let is_a_figure = |cell: &&str| amount(cell).is_some() || is_bounded(cell);
    if signs != ["%"].into() || !strip.given().filter(is_a_figure).any(|cell| cell.contains('%')) {
        return false;
    }
    let bare = strip.given().filter(is_a_figure).filter(|cell| !cell.contains('%')).flat_map(numbers);
    let largest = bare.filter_map(|number| Some(amount(number)?.value(mark))).max().unwrap_or_default();
    let lacks_its_sign = largest >= Number::ONE;
    if largest.is_positive() {
        let read = if lacks_its_sign { format!("{largest}%") } else { shown::number(largest, "%") };
        notes.add(format!("Check {}: among its percentages, {largest} was read as {read}.", strip.heading));
    }
    lacks_its_sign
}

/// Declares what a column takes for granted, so that -1 seats and unheard-of regions are not reported as gaps.
fn limit(document: &mut Document, column: &Column, strip: &Strip, kind: Kind) -> String {
    let path = Side::Input.field_path(column.heading());
    let tests: Vec<String> = (0..strip.cells.len()).map(|row| document.text(&column.path(row))).collect();
    if kind.is_numeric() && tests.iter().all(|test| !test.contains(['-', '<'])) {
        let least = [0, 1].into_iter().find(|least| {
            tests.iter().any(|test| {
                test.starts_with(&format!("[{least}.."))
                    || *test == format!(">= {least}")
                    || (*least == 0 && test.split(", ").any(|item| item == "0"))
            })
        });
        if let Some(least) = least.filter(|least| *least == 0 || kind == Kind::Whole) {
            document.set(&format!("{path}/minimum"), Some(least.into()));
            return format!(", at least {least}");
        }
    }
    // A blank cell or a `not` shows that there are other values.
    let listed = tests
        .iter()
        .map(|test| serde_json::from_str::<Vec<String>>(&format!("[{test}]")).ok().filter(|values| !values.is_empty()));
    let Some(listed) = listed.collect::<Option<Vec<_>>>().filter(|_| kind == Kind::Text) else { return String::new() };
    let mut seen = BTreeSet::new();
    let values: Vec<String> = listed.concat().into_iter().filter(|value| seen.insert(value.clone())).collect();
    document.set(&format!("{path}/enum"), Some(Value::from(values.clone())));
    format!(", one of {}", crate::base::words::or_list(values.iter().map(|value| in_quotes(value))))
}
