//! Settles how a backlog is scored: by the variant that gives most of the sheet's own figures.

use super::frame::Frame;
use super::parts;
use super::variants::Variant;
use crate::base::number::Number;
use crate::import::Hints;
use crate::import::table::address::{Area, At};
use crate::import::table::labels;
use crate::import::table::matrix::layout::Layout;
use crate::import::table::matrix::rounding;

pub struct Backlog<'a> {
    pub(super) frame: Frame<'a>,
    /// The column that names the items.
    pub(super) names: usize,
    pub(super) variant: Variant,
    /// The sheet's own column of results.
    pub(super) results: Option<usize>,
    /// For each item, whether the variant gives its figure there. `None` where that cannot be told.
    pub(super) agreement: Vec<Option<bool>>,
}

impl<'a> Backlog<'a> {
    pub(super) fn of(mut frame: Frame<'a>, hints: &Hints) -> Option<Self> {
        let grid = frame.view.cells.grid;
        let names = match &hints.layout {
            Some(ranges) => narrow(&mut frame, &Layout::pointed(ranges, grid).ok()?)?,
            None => frame.names(hints.names.as_deref())?,
        };
        let named = frame.column_of(parts::names_the_method);
        let results = named.or_else(|| frame.column_of(parts::heads_a_result));
        let shown = results.map(|column| figures(&frame, column)).unwrap_or_default();
        let columns: Vec<_> = frame.inputs.iter().map(|input| (input.column, figures(&frame, input.column))).collect();
        let tried = Variant::all(&frame).into_iter().map(|variant| {
            let agreement = rounding::agreement(&shown, &worked_out(&variant, &columns, shown.len()));
            (Self::count(&agreement, true), variant, agreement)
        });
        let tried: Vec<_> = tried.collect();
        let holds = |agreement: &[Option<bool>]| {
            Self::count(agreement, true) > 1 && Self::count(agreement, true) >= Self::count(agreement, false)
        };
        let best = tried.iter().rev().max_by_key(|(count, ..)| *count).filter(|(.., agreement)| holds(agreement));
        // Under a heading such as Score, only the headings of the parts can show that it is a backlog at all.
        let best = best.filter(|(_, variant, _)| named.is_some() || variant.is_usual || variant.divides());
        let usual = || tried.iter().find(|(_, variant, _)| variant.is_usual).or(named.and(tried.first()));
        let (variant, agreement) = match best {
            Some((_, variant, agreement)) => (variant.clone(), agreement.clone()),
            None => (usual()?.1.clone(), Vec::new()),
        };
        Some(Self { frame, names, variant, results, agreement })
    }

    fn count(agreement: &[Option<bool>], answer: bool) -> usize {
        agreement.iter().filter(|agrees| **agrees == Some(answer)).count()
    }

    /// Whether the formula gives at least half of the sheet's own figures.
    pub fn is_confirmed(&self) -> bool {
        !self.agreement.is_empty()
    }

    pub fn table(&self) -> Area {
        self.frame.view.area(&self.frame.area)
    }

    /// The heading of its first input.
    pub fn first_heading(&self) -> At {
        self.frame.view.at(self.frame.top, self.variant.inputs[0].column)
    }

    /// What the formula gives for each item.
    pub(super) fn ours(&self) -> Vec<Option<Number>> {
        let columns: Vec<_> =
            self.variant.inputs.iter().map(|it| (it.column, figures(&self.frame, it.column))).collect();
        worked_out(&self.variant, &columns, self.frame.items.len())
    }

    /// The items that the sheet's own ranks, or else its results, put first.
    pub(super) fn winners(&self) -> Vec<usize> {
        let ranks = self.frame.column_of(labels::heads_ranks);
        let own = ranks.or(self.results).map(|column| figures(&self.frame, column)).unwrap_or_default();
        let best = if ranks.is_some() { own.iter().flatten().min() } else { own.iter().flatten().max() };
        (0..own.len()).filter(|&item| best.is_some() && own[item].as_ref() == best).collect()
    }
}

/// Keeps the items and the inputs that were pointed at, and gives the column of the names.
fn narrow(frame: &mut Frame, layout: &Layout) -> Option<usize> {
    let lines = layout.lines().filter(|_| layout.weights.is_empty() && layout.further.is_empty())?;
    let view = frame.view;
    if lines.view(view.cells).is_turned == view.is_turned || view.place_of(layout.criteria[0]).row != frame.top {
        return None;
    }
    frame.items = lines.options;
    frame.inputs.retain(|input| lines.criteria.contains(&input.column));
    Some(view.place_of(layout.options[0]).column)
}

/// For each item.
pub(super) fn figures(frame: &Frame, column: usize) -> Vec<Option<Number>> {
    frame.items.iter().map(|&row| frame.value(row, column)).collect()
}

/// For so many items. `columns` has the figures of each input.
fn worked_out(variant: &Variant, columns: &[(usize, Vec<Option<Number>>)], count: usize) -> Vec<Option<Number>> {
    let of = |column: usize| columns.iter().find(|(own, _)| *own == column).map(|(_, figures)| figures);
    let inputs: Vec<_> = variant.inputs.iter().filter_map(|input| of(input.column)).collect();
    let value = |item: usize| variant.value(&inputs.iter().map(|figures| figures[item]).collect::<Option<Vec<_>>>()?);
    (0..count).map(value).collect()
}
