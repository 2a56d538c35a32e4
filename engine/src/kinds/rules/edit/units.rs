//! The unit that a column of numbers is typed in. The field's schema keeps it, for every reader of the rules.

use std::collections::BTreeSet;

use super::Column;
use super::fields::{self, Side};
use super::typed::{Reader, amount};
use crate::base::error::pointer;
use crate::base::number::Number;
use crate::base::number::typed::{CURRENCY_SIGNS, DecimalMark, is_currency};
use crate::base::words::quoted;
use crate::document::Document;
use crate::kinds::rules::shown::{self, UNIT_KEYWORD};

/// Words that belong to a range, and so end a unit.
const JOINTS: [&str; 11] = ["to", "and", "or", "à", "et", "ou", "hasta", "en", "bis", "und", "oder"];

/// Whether a text starts with one. Spanish has three that are also units, as in `5 y`.
fn starts_with_a_joint(text: &str) -> bool {
    let (word, rest) = text.split_at(text.find(|c: char| !c.is_alphabetic()).unwrap_or(text.len()));
    let next = rest.trim_start().trim_start_matches(CURRENCY_SIGNS);
    let goes_on = next.starts_with(|c: char| c.is_ascii_digit())
        || ["más", "mas", "menos"].iter().any(|word| next.starts_with(word));
    JOINTS.contains(&word.to_lowercase().as_str())
        || (["a", "o", "y"].contains(&word) && rest.starts_with(' ') && goes_on)
}

/// A cell that holds only numbers.
struct Figure {
    path: String,
    /// The one it was typed with, if any.
    unit: Option<String>,
    /// Its first number that would be over 100%.
    large: Option<Number>,
}

/// A percent sign or a currency, anywhere in a cell.
pub fn sign_in(typed: &str) -> Option<&str> {
    let sign = typed.matches(|c| c == '%' || CURRENCY_SIGNS.contains(&c)).next();
    sign.or_else(|| typed.split(|c: char| !c.is_alphabetic()).find(|word| is_currency(word)))
}

/// The words that `after`, which follows a number, starts with, if they are a unit such as kg or working days.
fn words_at(after: &str) -> Option<&str> {
    let rest = after.trim_start_matches(['+', ' ', ')', ']']);
    let letters = &rest[..rest.find(|c: char| !c.is_alphabetic() && !" ²³°".contains(c)).unwrap_or(rest.len())];
    let mut starts = std::iter::once(0).chain(letters.match_indices(' ').map(|(at, _)| at + 1));
    let end = starts.find(|&at| starts_with_a_joint(&rest[at..])).unwrap_or(letters.len());
    let length = letters[..end].trim_end().len();
    // The 2 of m2 and the point of pcs. belong to the unit.
    let ending = match rest.as_bytes()[length..] {
        _ if length == 0 => 0,
        [b'2' | b'3'] | [b'2' | b'3', b' ' | b'-' | b'.', ..] | [b'.'] | [b'.', b' ' | b'-', ..] => 1,
        [b'0'..=b'9', ..] => return None,
        _ => 0,
    };
    let unit = &rest[..length + ending];
    Some(unit).filter(|unit| !unit.is_empty() && amount(&format!("1{unit}")).is_none())
}

/// The unit in words after each number that has one: `1-9 units`, `10+ units`, `5 kg or more`.
pub fn words_in(typed: &str) -> impl Iterator<Item = &str> {
    shown::numbers(typed).filter_map(|span| words_at(&typed[span.end..]))
}

pub fn are_alike(a: &str, b: &str) -> bool {
    let singular = |unit: &str| {
        let unit = unit
            .trim_end_matches('.')
            .to_lowercase()
            .replace("ies", "y")
            .replace("people", "person")
            .replace("children", "child");
        if unit.len() > 2 { unit.trim_end_matches('s').trim_end_matches('e').to_owned() } else { unit }
    };
    singular(a) == singular(b)
}

/// A cell without `unit` after its numbers.
pub fn without_words(typed: &str, unit: &str) -> String {
    let (mut bare, mut done) = (String::new(), 0);
    for span in shown::numbers(typed) {
        if span.start < done {
            continue;
        }
        let after = &typed[span.end..];
        if let Some(own) = words_at(after).filter(|own| are_alike(own, unit)) {
            let start = span.end + after.find(own).unwrap_or_default();
            bare += typed[done..start].trim_end();
            done = start + own.len();
        }
    }
    bare + &typed[done..]
}

/// What a cell says in a column of this unit: 3 is 3% among percentages, and 5 kg is 5 among kilograms.
pub fn spelled_out(reader: Reader, typed: &str, unit: &str) -> String {
    let spelled = match unit {
        "" => return typed.into(),
        "%" => shown::with_each_number(typed, |digits, after| {
            format!("{digits}{}", if after.trim_start().starts_with('%') { "" } else { "%" })
        }),
        _ => without_words(typed, unit),
    };
    if reader.plain_test(spelled.trim()).is_some() { spelled } else { typed.into() }
}

/// FEEL that holds only numbers, as percentages to edit.
pub fn as_percentages(feel: &str, mark: DecimalMark) -> Option<String> {
    let percent = |digits: &str, _: &str| {
        let percent = Number::read(digits).ok().and_then(|read| read.value.shifted(2).ok());
        let text = percent.map_or(digits.into(), |percent| format!("{percent}%"));
        if mark == DecimalMark::Comma { text.replace('.', ",") } else { text }
    };
    if shown::is_plain(feel) { Some(shown::with_each_number(feel, percent)) } else { None }
}

impl Column {
    pub(crate) fn numeric_field(&self) -> Option<(Side, &str)> {
        match self {
            Self::Input(name, kind) if kind.is_numeric() => Some((Side::Input, name)),
            Self::Output(name, kind) if kind.is_numeric() => Some((Side::Output, name)),
            _ => None,
        }
    }

    fn unit_path(&self, document: &Document) -> Option<String> {
        let (side, name) = self.numeric_field()?;
        let field = side.field_path(name);
        document.get(&field).map(|_| pointer(&field, UNIT_KEYWORD))
    }

    /// Empty if it has none.
    pub fn unit(&self, document: &Document) -> String {
        self.unit_path(document).map(|path| document.text(&path)).unwrap_or_default()
    }

    pub fn set_unit(&self, document: &mut Document, unit: &str) {
        if let Some(path) = self.unit_path(document) {
            document.set_text(&path, unit);
        }
    }

    fn figures(&self, document: &Document) -> Vec<Figure> {
        let Some((side, name)) = self.numeric_field() else { return Vec::new() };
        let figure = |path: String| {
            let feel = Some(document.text(&path)).filter(|feel| shown::is_plain(feel))?;
            let mut numbers = shown::numbers(&feel).filter_map(|span| Some(Number::read(&feel[span]).ok()?.value));
            let large = numbers.find(|number| *number > Number::ONE);
            let unit = sign_in(&self.entered(document, &path).unwrap_or_default()).map(String::from);
            Some(Figure { path, unit, large })
        };
        side.cell_paths(document, name).into_iter().filter_map(figure).collect()
    }

    /// Brings the column's unit into line with what its cells were typed in. No value changes.
    pub fn settle_unit(&self, document: &mut Document) {
        let figures = self.figures(document);
        let typed: BTreeSet<&str> = figures.iter().filter_map(|figure| figure.unit.as_deref()).collect();
        let has_bare_large = figures.iter().any(|figure| figure.unit.is_none() && figure.large.is_some());
        match typed.into_iter().collect::<Vec<_>>()[..] {
            [] if !figures.is_empty() => {}
            [unit] if unit == self.unit(document) => {}
            [unit] if unit != "%" || !has_bare_large => self.set_unit(document, unit),
            _ => self.set_unit(document, ""),
        }
    }
}

/// The declared columns that have no unit. There are none to look at unless some cell was typed with one.
fn without_a_unit(document: &Document) -> Vec<Column> {
    let mut entered = document.beside("entered").as_object().into_iter().flat_map(|entered| entered.values());
    if !entered.any(|typed| typed.as_str().and_then(sign_in).is_some()) {
        return Vec::new();
    }
    let columns =
        |side: Side| fields::all(document, side).into_iter().map(move |field| side.column(&field.name, field.kind));
    Side::BOTH.into_iter().flat_map(columns).filter(|column| column.unit(document).is_empty()).collect()
}

/// Gives their units to the columns of a document that keeps them only as typed text.
pub fn adopt(document: &mut Document) {
    for column in without_a_unit(document) {
        column.settle_unit(document);
    }
}

/// The path of each bare number that stands among percentages, with the question that it raises.
pub fn doubts(document: &Document) -> Vec<(String, String)> {
    let mut doubts = Vec::new();
    for column in without_a_unit(document) {
        let figures = column.figures(document);
        let typed: BTreeSet<&str> = figures.iter().filter_map(|figure| figure.unit.as_deref()).collect();
        if typed != ["%"].into() {
            continue;
        }
        for figure in figures.iter().filter(|figure| figure.unit.is_none()) {
            let Some(large) = figure.large else { continue };
            let (name, percent) = (quoted(column.heading()), shown::number(large, "%"));
            let question = format!("Among the percentages of {name}, {large} is {percent}. Did you mean {large}%?");
            doubts.push((figure.path.clone(), question));
        }
    }
    doubts
}
