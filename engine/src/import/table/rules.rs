//! A rule set from a table: a heading row, then a rule a row, with conditions on the left and outputs on the right.

use std::collections::{BTreeMap, BTreeSet};

use serde_json::{Value, json};

use super::grid::Grid;
use super::labels::{self, Role};
use crate::document::Document;
use crate::document::rules::fields::{self, KINDS, Side};
use crate::document::rules::typed::{Reader, amount, excluded, in_quotes, is_anything};
use crate::document::rules::{self, Column};
use crate::error::Result;
use crate::import::{Hints, ambiguous_table, invalid_table};
use crate::limits;
use crate::notes::Notes;
use crate::number::typed::DecimalMark;
use crate::rules::Template;
use crate::rules::schema::Kind;
use crate::words::{and_list, counted, quoted, quoted_list};

const ID_HEADINGS: [&str; 10] = ["", "#", "id", "no", "no.", "rule", "rule id", "rule name", "rule #", "row"];
const REMARK_HEADINGS: [&str; 9] =
    ["because", "explanation", "explain", "comment", "comments", "note", "notes", "annotation", "description"];
const OUTPUT_MARKS: [&str; 6] = ["then ", "output:", "out:", "→", "->", "=>"];
const INPUT_MARKS: [&str; 4] = ["if ", "when ", "input:", "in:"];

/// One column of the table.
struct Strip<'a> {
    heading: &'a str,
    is_marked_as_output: bool,
    cells: Vec<&'a str>,
}

fn is_bounded(cell: &str) -> bool {
    let reads = |kind, cell| Reader { kind, mark: DecimalMark::Point }.bounded(cell).is_some();
    reads(Kind::Number, cell)
        || reads(Kind::Date, cell)
        || unit_of(cell).is_some_and(|unit| reads(Kind::Number, &cell[..cell.len() - unit.len()]))
}

/// The word after the last number, unless it multiplies it or is money.
fn unit_of(cell: &str) -> Option<&str> {
    let number = Some(cell.trim_end_matches(char::is_alphabetic).trim_end())
        .filter(|it| it.ends_with(|c: char| c.is_ascii_digit()))?;
    Some(&cell[number.len()..]).filter(|unit| !unit.is_empty() && amount(&format!("1{unit}")).is_none())
}

pub fn is_one(grid: &Grid) -> bool {
    let Ok((_, strips)) = strips(grid, &mut Notes::default()) else { return false };
    let bounded = |strip: &Strip| strip.given().filter(|cell| is_bounded(cell)).count();
    let Some(first) =
        strips.iter().position(|strip| bounded(strip) >= 2 && bounded(strip) * 2 >= strip.given().count())
    else {
        return strips[0].heading.eq_ignore_ascii_case("rule")
            || strips.iter().skip(1).any(|strip| strip.is_marked_as_output);
    };
    // Rows with names of their own are more likely options or criteria, which may have an odd <5 or 100+.
    let has_weights = strips.iter().any(|it| bounded(it) == 0 && labels::role(it.heading) == Role::Weight);
    let is_named = |strip: &Strip| strip.names_its_rows() && !strip.is_headed(&ID_HEADINGS[1..]);
    let is_of_a_matrix = |strip: &Strip| labels::heads_options(strip.heading) || labels::heads_criteria(strip.heading);
    match strips[..first].iter().find(|strip| is_named(strip)) {
        Some(names) => {
            !has_weights && !is_of_a_matrix(names) && bounded(&strips[first]) == strips[first].given().count()
        }
        None => true,
    }
}

fn unmarked<'a>(heading: &'a str, marks: &[&str]) -> Option<&'a str> {
    marks.iter().find_map(|mark| {
        heading.split_at_checked(mark.len()).filter(|it| it.0.eq_ignore_ascii_case(mark)).map(|it| it.1.trim())
    })
}

/// The title, and the columns that have anything in them.
fn strips<'a>(grid: &'a Grid, notes: &mut Notes) -> Result<(String, Vec<Strip<'a>>)> {
    let filled = |row: usize| grid.rows[row].iter().filter(|cell| !cell.is_empty()).count();
    let rows: Vec<usize> = (0..grid.rows.len()).filter(|row| filled(*row) > 0).collect();
    let fullest = rows.iter().map(|row| filled(*row)).max().unwrap_or(0);
    let top =
        rows.iter().position(|row| filled(*row) >= 2 && filled(*row) + 1 >= fullest).filter(|top| top + 1 < rows.len());
    let top = top.ok_or_else(|| {
        invalid_table("The table has no rules.", "Give a row of headings, and a rule in each row under it.")
    })?;
    limits::RULES.check(rows.len() - top - 1, "")?;
    let above = rows[..top]
        .iter()
        .map(|row| grid.rows[*row].iter().filter(|it| !it.is_empty()).cloned().collect::<Vec<_>>().join(" "));
    let mut above = Some(grid.title.clone()).filter(|it| !it.is_empty()).into_iter().chain(above);
    let title = above.next().unwrap_or_default();
    notes.extend(above.map(|line| format!("Ignored the line {} above the table.", quoted(&line))));
    let mut body = &rows[top + 1..];
    let first_column = grid.rows[rows[top]].iter().position(|cell| !cell.is_empty()).unwrap_or(0);
    // A rule has an output, so a lone cell on the left is a footnote.
    while let [rules @ .., last] = body
        && !rules.is_empty()
        && grid.rows[*last].iter().skip(first_column + 1).all(String::is_empty)
        && !is_bounded(grid.cell(*last, first_column))
    {
        notes.add(format!("Ignored the line {} under the table.", quoted(&grid.rows[*last].concat())));
        body = rules;
    }
    let strip = |column| {
        let heading = grid.cell(rows[top], column);
        let output = unmarked(heading, &OUTPUT_MARKS);
        let cells: Vec<&str> = body.iter().map(|row| grid.cell(*row, column)).collect();
        let heading = output.or(unmarked(heading, &INPUT_MARKS)).unwrap_or(heading);
        (!heading.is_empty() || cells.iter().any(|it| !it.is_empty())).then_some(Strip {
            heading,
            is_marked_as_output: output.is_some(),
            cells,
        })
    };
    Ok((title, (0..grid.width()).filter_map(strip).collect()))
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
        cell.contains(',') && amount(cell).is_none() && cell.split(',').all(|it| it.trim().matches(' ').count() < 2)
    };
    let has_conditions = |strip: &Strip| {
        {
            // A blank among plain numbers is as likely to be an output that is left out.
            let has_blanks = strip.given().count() < strip.cells.len() && strip.given().any(|it| amount(it).is_none());
            has_blanks || strip.given().any(|it| is_bounded(it) || is_list(it) || excluded(it).is_some())
        }
    };
    let last = strips.len() - 1;
    let least = strips[..last].iter().rposition(has_conditions).map_or(1, |at| at + 1);
    let tells_apart = |count: &usize| {
        let mut seen = BTreeSet::new();
        (0..strips[0].cells.len())
            .all(|row| seen.insert(strips[..*count].iter().map(|it| it.cells[row]).collect::<Vec<_>>()))
    };
    Ok((least..last).find(tells_apart).unwrap_or(last))
}

/// The numbers in a cell, whatever stands between them.
fn numbers(cell: &str) -> impl Iterator<Item = &str> {
    let pieces = cell
        .split(", ")
        .flat_map(|it| it.split(".."))
        .flat_map(|it| it.split(|c: char| !c.is_ascii_digit() && !".,".contains(c)));
    pieces.filter(|piece| !piece.is_empty())
}

fn decimal_mark(strips: &[Strip], grid: &Grid, hints: &Hints, notes: &mut Notes) -> Result<DecimalMark> {
    let is_numeric = |cell: &&&str| amount(cell).is_some() || is_bounded(cell);
    let read = || {
        strips
            .iter()
            .flat_map(|it| &it.cells)
            .filter(is_numeric)
            .flat_map(|it| numbers(it))
            .filter_map(|it| Some((it, amount(it)?)))
    };
    let proven = |mark| read().any(|(_, typed)| typed.proves() == Some(mark));
    // Between commas, a bare 1,5 is as likely to be a list.
    let may_be_comma = grid.separator != Some(b',') && !proven(DecimalMark::Point);
    match (hints.decimal_mark, read().find(|(_, typed)| typed.is_ambiguous())) {
        (Some(mark), _) => Ok(mark),
        (_, doubtful)
            if may_be_comma
                && proven(DecimalMark::Comma)
                && (grid.separator == Some(b';') || doubtful.as_ref().is_none_or(|it| it.0.contains('.'))) =>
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

impl Strip<'_> {
    fn given(&self) -> impl Iterator<Item = &str> + Clone {
        self.cells.iter().copied().filter(|cell| !is_anything(cell))
    }

    fn is_headed(&self, headings: &[&str]) -> bool {
        headings.contains(&self.heading.to_lowercase().as_str())
    }

    fn names_its_rows(&self) -> bool {
        let is_name = |cell: &&str| {
            amount(cell).is_none() && !is_bounded(cell) && !cell.contains(',') && excluded(cell).is_none()
        };
        self.given().filter(is_name).collect::<BTreeSet<_>>().len() == self.cells.len()
    }

    /// Takes off a unit that every condition has, and returns it.
    fn take_unit(&mut self) -> Option<String> {
        let singular = |cell| unit_of(cell).map(|unit| unit.trim().trim_end_matches('s').to_lowercase());
        let first = self.given().find(|cell| is_bounded(cell))?;
        let unit =
            unit_of(first).filter(|_| self.given().all(|cell| singular(cell) == singular(first)))?.trim().to_owned();
        self.cells.iter_mut().for_each(|cell| *cell = &cell[..cell.len() - unit_of(cell).map_or(0, str::len)]);
        Some(unit)
    }

    /// "Not EU" rules out a value that another row names. Otherwise it is a value, like "Not started".
    fn as_typed(&self, cell: &str) -> String {
        let is_named =
            |value: &str| self.cells.iter().any(|other| other.split(',').any(|it| it.trim() == value.trim()));
        cell.strip_prefix("Not ")
            .filter(|rest| rest.split(',').all(is_named))
            .map_or(cell.into(), |rest| format!("not {rest}"))
    }

    fn kind(&self, side: Side, mark: DecimalMark) -> Kind {
        let plain = || self.given().filter(|cell| !cell.starts_with('=') && !cell.contains("profile."));
        let fits = |kind: &Kind| {
            let reads = |cell: &str| Reader { kind: *kind, mark }.plain_test(cell).is_some();
            let is_formula = |cell: &str| kind.is_numeric() && cell.contains(['*', '+', '/', '(', '<', '>']);
            // 007 and 01234 are codes.
            let is_code =
                |cell: &str| cell.len() > 1 && cell.starts_with('0') && cell.bytes().all(|it| it.is_ascii_digit());
            // One cell that cannot be read must show as a fault, and not make text of a column of ranges.
            (side == Side::Input
                && plain().any(|it| Reader { kind: *kind, mark }.bounded(it).is_some())
                && plain().filter(|it| reads(it)).count() * 2 >= plain().count())
                || (plain().any(reads) && plain().all(|cell| (reads(cell) && !is_code(cell)) || is_formula(cell)))
        };
        if side == Side::Output && plain().any(is_bounded) {
            return Kind::Text;
        }
        match [Kind::YesOrNo, Kind::Date, Kind::Number].into_iter().find(fits) {
            Some(Kind::Number) if side == Side::Input && self.counts_things(mark) => Kind::Whole,
            None if self.given().next().is_some() && plain().next().is_none() => Kind::Other,
            kind => kind.unwrap_or(Kind::Text),
        }
    }

    /// Ranges such as 10..49 and 50..99 leave no room for fractions.
    fn counts_things(&self, mark: DecimalMark) -> bool {
        let tests: Vec<String> =
            self.given().filter_map(|cell| Reader { kind: Kind::Number, mark }.plain_test(cell)).collect();
        let ranges: Vec<(&str, &str)> =
            tests.iter().filter_map(|it| it.strip_prefix('[')?.strip_suffix(']')?.split_once("..")).collect();
        let starts: BTreeSet<&str> =
            ranges.iter().map(|it| it.0).chain(tests.iter().filter_map(|it| it.strip_prefix(">= "))).collect();
        let is_followed =
            |end: &str| end.parse::<i64>().is_ok_and(|end| starts.contains(&*end.saturating_add(1).to_string()));
        ranges.iter().any(|it| is_followed(it.1))
            && tests.iter().all(|test| !test.replace("..", " ").contains('.'))
            && self.given().all(|cell| !cell.contains(crate::number::typed::CURRENCY_SIGNS))
    }
}

pub fn read(grid: &Grid, hints: &Hints, notes: &mut Notes) -> Result<Document> {
    let (title, mut strips) = strips(grid, notes)?;
    let ids = (strips.len() > 2 && strips[0].is_headed(&ID_HEADINGS)).then(|| strips.remove(0));
    let has_remarks = strips.len() > 2;
    let remarks = strips.pop_if(|last| has_remarks && last.is_headed(&REMARK_HEADINGS));
    let split = first_output(&strips, hints)?;
    for strip in &mut strips[..split] {
        notes.extend(strip.take_unit().map(|unit| format!("Give {} in {unit}.", strip.heading)));
    }
    let mark = decimal_mark(&strips, grid, hints, notes)?;
    let mut document = rules::empty(&title);
    rules::add_rules(&mut document, strips[0].cells.len());
    let mut described: BTreeMap<bool, Vec<String>> = BTreeMap::new();
    for (index, strip) in strips.iter().enumerate() {
        let side = if index < split { Side::Input } else { Side::Output };
        let kind = strip.kind(side, mark);
        let name =
            fields::add(&mut document, side, if strip.heading.is_empty() { side.noun() } else { strip.heading }, kind);
        let column = side.column(&name, kind);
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

/// Declares what a column takes for granted, so that -1 seats and unheard-of regions are not reported as gaps.
fn limit(document: &mut Document, column: &Column, strip: &Strip, kind: Kind) -> String {
    let path = Side::Input.field_path(column.heading());
    let tests: Vec<String> = (0..strip.cells.len()).map(|row| document.text(&column.path(row))).collect();
    if kind.is_numeric() && tests.iter().all(|test| !test.contains(['-', '<'])) {
        let least = [0, 1].into_iter().find(|least| {
            tests.iter().any(|it| {
                it.starts_with(&format!("[{least}.."))
                    || *it == format!(">= {least}")
                    || (*least == 0 && it.split(", ").any(|it| it == "0"))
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
        .map(|test| serde_json::from_str::<Vec<String>>(&format!("[{test}]")).ok().filter(|it| !it.is_empty()));
    let Some(listed) = listed.collect::<Option<Vec<_>>>().filter(|_| kind == Kind::Text) else { return String::new() };
    let mut seen = BTreeSet::new();
    let values: Vec<String> = listed.concat().into_iter().filter(|value| seen.insert(value.clone())).collect();
    document.set(&format!("{path}/enum"), Some(Value::from(values.clone())));
    format!(", one of {}", crate::words::or_list(values.iter().map(|value| in_quotes(value))))
}
