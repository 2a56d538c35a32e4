//! A backlog scored by RICE, ICE or WSJF. Those are no weighted sums, so a formula ranks it and its parts weigh nothing.

mod frame;
mod model;
mod parts;
mod plan;
mod variants;

use super::address::Area;
use super::cells::{Cells, View};
use crate::import::{Hints, Orientation};
use frame::Frame;
pub use model::import;
use plan::Backlog;

/// The first that gives its sheet's own figures, or else the first.
pub fn find<'a>(cells: &'a Cells, tables: &[Area], hints: &Hints) -> Option<Backlog<'a>> {
    let ways = [(false, Orientation::CriteriaInColumns), (true, Orientation::CriteriaInRows)];
    let views = ways.into_iter().filter(|(_, way)| hints.orientation.is_none_or(|told| told == *way));
    let frames = tables.iter().flat_map(|table| {
        views
            .clone()
            .filter_map(move |(is_turned, _)| Frame::find(View { cells, is_turned }, table, hints.decimal_mark))
    });
    frames.filter_map(|frame| Backlog::of(frame, hints)).min_by_key(|backlog| !backlog.is_confirmed())
}
