//! Typing a score, which may also tell its criterion's unit.

use super::{TABLE, criterion_path};
use crate::base::number::Number;
use crate::base::number::typed::{DecimalMark, Typed};
use crate::document::Document;
use crate::document::table::Axis;
use crate::kinds::matrix::Direction;
use crate::kinds::matrix::fields;

const HIGHEST_RATING: Number = Number::new(10, 0);

/// A criterion takes its unit from the first score that is typed, as in "55 min".
pub fn enter_score(document: &mut Document, [option, criterion]: [usize; 2], typed: &str, mark: DecimalMark) {
    let (path, unit_path) = (TABLE.cell_path(document, option, criterion), criterion_path(criterion, fields::UNIT));
    let unit_in = |text: &str| Typed::read(text).map(|typed| typed.unit).unwrap_or_default();
    let has_no_other = (0..TABLE.count(document, Axis::Rows))
        .filter(|other| *other != option)
        .all(|other| document.number(&TABLE.cell_path(document, other, criterion)).is_none_or(Number::is_zero));
    if has_no_other && ["".into(), unit_in(&document.typed_number(&path))].contains(&document.text(&unit_path)) {
        document.set_text(&unit_path, &unit_in(typed));
    }
    // That a higher rating was better says nothing about the money that replaces it.
    let direction_path = criterion_path(criterion, fields::DIRECTION);
    if !has_no_other
        && document.text(&direction_path) == Direction::Benefit.name()
        && Typed::read(typed).is_some_and(|read| read.is_money())
        && holds_ratings(document, criterion)
    {
        document.set(&direction_path, None);
    }
    document.enter_number(&path, typed, &document.text(&unit_path), mark);
}

fn holds_ratings(document: &Document, criterion: usize) -> bool {
    let is_rating = |option| {
        let path = TABLE.cell_path(document, option, criterion);
        document.number(&path).is_none_or(|score| score.abs() <= HIGHEST_RATING)
            && Typed::read(&document.typed_number(&path)).is_none_or(|read| read.unit.is_empty())
    };
    document.criterion(criterion).unit().is_empty() && (0..TABLE.count(document, Axis::Rows)).all(is_rating)
}
