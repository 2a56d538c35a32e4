//! One variable at a time: how far the tree's value swings, and where the best policy changes.
//!
//! Derived variables are worked out again, and the policy optimised again, at every value tried.

use super::ranges::HALVINGS;
use super::switch_points::{SAMPLES, Search, SwitchPoint};
use super::{Ranges, Rollback, Span, Tree};
use crate::base::error::Result;
use crate::base::limits;
use crate::base::notes::Notes;
use crate::base::number::Number;
use crate::base::work::Work;

/// Rollbacks to expect for a variable: the samples, a narrowed end and a switch point.
const USUAL_ROLLBACKS: usize = SAMPLES + HALVINGS;

/// How much of the tree the sweep can speak for.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Coverage {
    EveryVariable,
    SomeVariables,
    /// The budget ran out, so a switch point may be missing.
    Unfinished,
    LeftOut,
}

#[derive(Debug, Clone)]
pub struct Swing {
    pub slot: usize,
    pub span: Span,
    pub value_at_low: Number,
    pub value_at_high: Number,
    /// Ascending.
    pub switch_points: Vec<SwitchPoint>,
    /// Those between the variable's value and a range that leaves it out, or anywhere else for a chance.
    pub outside: Vec<SwitchPoint>,
}

impl Swing {
    /// Within the range or not, ascending.
    pub fn all_points(&self) -> Vec<SwitchPoint> {
        let mut points = [&self.switch_points[..], &self.outside].concat();
        points.sort_by_key(|point| point.at);
        points
    }
}

/// Widest swing first.
pub fn sweep(
    tree: &Tree,
    ranges: &Ranges,
    base: &Rollback,
    work: Work,
    notes: &mut Notes,
) -> Result<(Vec<Swing>, Coverage)> {
    let (mut slots, cost, budget) = (ranges.slots(&tree.variables), tree.cost(), work.budget);
    let usual_work = |slots: &[usize]| cost.saturating_mul(USUAL_ROLLBACKS * slots.len());
    if !ranges.includes_all {
        limits::WORK.check(usual_work(&slots), "/ranges")?;
    }
    if usual_work(&slots) > budget {
        slots.retain(|&slot| ranges.ends(slot).is_some());
        if slots.is_empty() || usual_work(&slots) > budget {
            notes.add(
                "The sensitivity analysis was left out, because it would take too long on a tree of this size. \
                 Give ranges for a few variables only.",
            );
            return Ok((Vec::new(), Coverage::LeftOut));
        }
        notes.add("Only the variables with a range of their own were moved, because all would take too long.");
    }
    let rollbacks_left = (budget / cost).saturating_sub(SAMPLES * slots.len());
    let mut search = Search { tree, base, is_finished: true, rollbacks_left, work };
    let mut swings = Vec::new();
    for (done, &slot) in slots.iter().enumerate() {
        work.reach(done, slots.len())?;
        let span = ranges.span(tree, slot, base, notes)?;
        let value = |at| -> Result<Number> { Ok(tree.roll_back(&[(slot, at)])?.value()?) };
        let mut switch_points = search.switch_points(slot, span, notes)?;
        // A tie at the very end of the range changes nothing within it.
        switch_points.retain(|point| span.surrounds(point.at));
        let (value_at_low, value_at_high) = (value(span.low)?, value(span.high)?);
        swings.push(Swing { slot, span, value_at_low, value_at_high, switch_points, outside: Vec::new() });
    }
    // A fifth of a rare event's chance is a narrow range, and a fifth of its opposite's a wide one.
    let looks_further = swings.iter().all(|swing| swing.switch_points.is_empty());
    for Swing { slot, span, outside, .. } in &mut swings {
        let value = base.variable(*slot);
        let is_open = looks_further && ranges.ends(*slot).is_none() && tree.is_chance(*slot, value);
        let wider = Span { low: span.low.min(value), high: span.high.max(value) };
        let wider = if is_open { Span { low: Number::ZERO, high: Number::ONE } } else { wider };
        if wider.low < wider.high && (is_open || !span.surrounds(value)) {
            search.rollbacks_left = search.rollbacks_left.saturating_sub(SAMPLES);
            *outside = search.switch_points(*slot, wider, notes)?;
            outside.retain(|point| !span.surrounds(point.at) && (wider.surrounds(point.at) || point.at == value));
        }
    }
    work.go_on()?;
    swings.sort_by_key(|swing| {
        swing.value_at_high.minus(swing.value_at_low).map(|width| -width.abs().significant(20)).ok()
    });
    let moved = swings.iter().filter(|swing| tree.variables.is_plain(swing.slot) && swing.span.low < swing.span.high);
    let inputs = tree.variables.given().filter(|&slot| tree.variables.is_input(slot));
    let coverage = match moved.count() == inputs.count() {
        _ if !search.is_finished => Coverage::Unfinished,
        true => Coverage::EveryVariable,
        false => Coverage::SomeVariables,
    };
    Ok((swings, coverage))
}
