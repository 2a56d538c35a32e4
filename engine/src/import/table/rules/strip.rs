//! The columns of a pasted rule table, and what kind of value each holds.

use std::collections::BTreeSet;

use crate::base::error::Result;
use crate::base::limits;
use crate::base::notes::Notes;
use crate::base::number::typed::{CURRENCY_SIGNS, DecimalMark, Typed};
use crate::base::words::{and_list, quoted};
use crate::import::invalid_table;
use crate::import::table::grid::Grid;
use crate::import::table::labels;
use crate::kinds::rules::edit::fields::Side;
use crate::kinds::rules::edit::typed::{Reader, TO, amount, excluded, is_anything, one_sided};
use crate::kinds::rules::edit::units;
use crate::kinds::rules::schema::Kind;

const OUTPUT_MARKS: [&str; 6] = ["then ", "output:", "out:", "→", "->", "=>"];
const KIND_WORDS: [&str; 8] = ["text", "string", "number", "integer", "decimal", "boolean", "yes/no", "date"];
const MOST_UNITS: usize = 8;
const BRACKETS: [char; 4] = ['(', ')', '[', ']'];
const INPUT_MARKS: [&str; 5] = ["if ", "when ", "and ", "input:", "in:"];

/// One column of the table.
pub struct Strip<'a> {
    pub heading: &'a str,
    pub is_marked_as_output: bool,
    pub cells: Vec<&'a str>,
}

pub fn is_bounded(cell: &str) -> bool {
    let reads = |kind, cell: &str| Reader { kind, mark: DecimalMark::Point }.bounded(cell).is_some();
    reads(Kind::Number, cell)
        || reads(Kind::Date, cell)
        || units::words_in(cell).next().is_some_and(|unit| reads(Kind::Number, &units::without_words(cell, unit)))
}

/// Whether a cell is meant as a range, even one that cannot be read, such as `500 g - 1 kg` or `9:00-17:00`.
pub fn looks_like_a_range(cell: &str) -> bool {
    let is_an_end = |end: &str| end.trim().trim_start_matches(CURRENCY_SIGNS).starts_with(|c: char| c.is_ascii_digit());
    // A bare dash also joins the parts of a code, such as 12-4B.
    let dash = if cell.contains([':', ' ']) { "-" } else { " - " };
    let has_two_ends =
        |joint: &str| cell.split_once(joint).is_some_and(|(low, high)| is_an_end(low) && is_an_end(high));
    is_bounded(cell)
        || one_sided(cell).is_some_and(is_an_end)
        || [dash, "–", "..", " thru ", " through "].into_iter().chain(TO).any(has_two_ends)
}

fn unmarked<'a>(heading: &'a str, marks: &[&str]) -> Option<&'a str> {
    marks.iter().find_map(|mark| {
        heading
            .split_at_checked(mark.len())
            .filter(|(start, _)| start.eq_ignore_ascii_case(mark))
            .map(|(_, rest)| rest.trim())
    })
}

pub fn marks_an_output(heading: &str) -> bool {
    unmarked(heading, &OUTPUT_MARKS).is_some()
}

/// Whether the row under the headings holds only dashes, units over figures, and words such as "text".
fn gives_units(grid: &Grid, row: usize, rules: &[usize]) -> bool {
    let is_unit = |(column, cell): (usize, &String)| {
        let word = cell.trim_matches(BRACKETS);
        let is_measure = || {
            let unit = unmarked(word, &["in ", "per "]).unwrap_or(word);
            unit.split(['/', ' ']).all(|part| Typed::read(&format!("1 {part}")).is_some())
                && !labels::is_placeholder(word)
        };
        let is_over_figures = || {
            let mut below =
                rules.iter().map(|rule| grid.cell(*rule, column)).filter(|cell| !is_anything(cell)).peekable();
            below.peek().is_some() && below.all(|cell| amount(cell).is_some() || is_bounded(cell))
        };
        let is_a_remark = word != cell && word.starts_with(char::is_alphabetic) && !word.contains("..");
        is_anything(word)
            || is_a_remark
            || KIND_WORDS.iter().any(|known| known.eq_ignore_ascii_case(word))
            || (!word.starts_with(|c: char| c.is_ascii_digit()) && is_measure() && is_over_figures())
    };
    !rules.is_empty() && grid.rows[row].iter().enumerate().all(is_unit)
}

/// The title, and the columns that have anything in them.
pub fn strips<'a>(grid: &'a Grid, notes: &mut Notes) -> Result<(String, Vec<Strip<'a>>)> {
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
        .map(|row| grid.rows[*row].iter().filter(|cell| !cell.is_empty()).cloned().collect::<Vec<_>>().join(" "));
    let mut above = Some(grid.title.clone()).filter(|title| !title.is_empty()).into_iter().chain(above);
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
    if let [first, rules @ ..] = body
        && gives_units(grid, *first, rules)
    {
        let unit = |column| (grid.cell(rows[top], column), grid.cell(*first, column).trim_matches(BRACKETS));
        let units = (0..grid.width()).map(unit).filter(|(_, unit)| !is_anything(unit));
        let units = and_list(units.map(|(heading, unit)| format!("{heading} in {}", quoted(unit))));
        let said = if units.is_empty() { "is blank".into() } else { format!("has {units}") };
        notes.add(format!("Row {} is not a rule: it {said}.", first + 1));
        body = rules;
    }
    let strip = |column| {
        let heading = grid.cell(rows[top], column);
        let output = unmarked(heading, &OUTPUT_MARKS);
        let cells: Vec<&str> = body.iter().map(|row| grid.cell(*row, column)).collect();
        let heading = output.or(unmarked(heading, &INPUT_MARKS)).unwrap_or(heading);
        (!heading.is_empty() || cells.iter().any(|cell| !cell.is_empty())).then_some(Strip {
            heading,
            is_marked_as_output: output.is_some(),
            cells,
        })
    };
    Ok((title, (0..grid.width()).filter_map(strip).collect()))
}

impl Strip<'_> {
    pub fn given(&self) -> impl Iterator<Item = &str> + Clone {
        self.cells.iter().copied().filter(|cell| !is_anything(cell))
    }

    pub fn is_headed(&self, headings: &[&str]) -> bool {
        headings.contains(&self.heading.to_lowercase().as_str())
    }

    pub fn names_its_rows(&self) -> bool {
        let is_name = |cell: &&str| {
            amount(cell).is_none() && !is_bounded(cell) && !cell.contains(',') && excluded(cell).is_none()
        };
        self.given().filter(is_name).collect::<BTreeSet<_>>().len() == self.cells.len()
    }

    /// The units in words that a column of ranges has, each once.
    pub fn units(&self) -> Vec<&str> {
        let mut found: Vec<&str> = Vec::new();
        let is_of_ranges = self.given().any(is_bounded);
        for unit in self.given().flat_map(units::words_in).filter(|_| is_of_ranges) {
            match found.iter().position(|known| units::are_alike(known, unit)) {
                // The plural reads better.
                Some(known) if unit.len() > found[known].len() => found[known] = unit,
                None if found.len() < MOST_UNITS => found.push(unit),
                _ => {}
            }
        }
        found
    }

    /// "Not EU" rules out a value that another row names. Otherwise it is a value, like "Not started".
    pub fn as_typed(&self, cell: &str) -> String {
        let is_named =
            |value: &str| self.cells.iter().any(|other| other.split(',').any(|item| item.trim() == value.trim()));
        cell.strip_prefix("Not ")
            .filter(|rest| rest.split(',').all(is_named))
            .map_or(cell.into(), |rest| format!("not {rest}"))
    }

    pub fn kind(&self, side: Side, mark: DecimalMark) -> Kind {
        let plain = || self.given().filter(|cell| !cell.starts_with('=') && !cell.contains("profile."));
        let fits = |kind: &Kind| {
            let reads = |cell: &str| Reader { kind: *kind, mark }.plain_test(cell).is_some();
            let is_formula = |cell: &str| kind.is_numeric() && cell.contains(['*', '+', '/', '(', '<', '>']);
            // 007 and 01234 are codes.
            let is_code =
                |cell: &str| cell.len() > 1 && cell.starts_with('0') && cell.bytes().all(|byte| byte.is_ascii_digit());
            // One cell that cannot be read must show as a fault, and not make text of a column of ranges.
            (side == Side::Input
                && plain().any(|cell| Reader { kind: *kind, mark }.bounded(cell).is_some())
                && plain().filter(|cell| reads(cell)).count() * 2 >= plain().count())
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
    pub fn counts_things(&self, mark: DecimalMark) -> bool {
        let tests: Vec<String> =
            self.given().filter_map(|cell| Reader { kind: Kind::Number, mark }.plain_test(cell)).collect();
        let ranges: Vec<(&str, &str)> =
            tests.iter().filter_map(|test| test.strip_prefix('[')?.strip_suffix(']')?.split_once("..")).collect();
        let starts: BTreeSet<&str> = ranges
            .iter()
            .map(|&(low, _)| low)
            .chain(tests.iter().filter_map(|test| test.strip_prefix(">= ")))
            .collect();
        let is_followed =
            |end: &str| end.parse::<i64>().is_ok_and(|end| starts.contains(&*end.saturating_add(1).to_string()));
        ranges.iter().any(|&(_, end)| is_followed(end))
            && tests.iter().all(|test| !test.replace("..", " ").contains('.'))
            && self.given().all(|cell| !cell.contains(CURRENCY_SIGNS))
    }
}
