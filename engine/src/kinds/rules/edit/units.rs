//! The unit that a column of numbers is typed in. The field's schema keeps it, for every reader of the rules.

use std::collections::BTreeSet;

pub use super::unit_words::{are_alike, as_percentages, sign_in, spelled_out, without_words, words_in};

use super::Column;
use super::fields::{self, Side};
use crate::base::number::Number;
use crate::base::words::quoted;
use crate::document::Document;
use crate::kinds::rules::shown;

/// A cell that holds only numbers.
struct Figure {
    path: String,
    /// The one it was typed with, if any.
    unit: Option<String>,
    /// Its first number that would be over 100%.
    large: Option<Number>,
}

impl Column {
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
