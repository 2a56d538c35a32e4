//! One variable at a time: how far the tree's value swings, and where the best policy changes.
//!
//! Derived variables are worked out again, and the policy optimised again, at every value tried.

use super::ranges::HALVINGS;
use super::{Ranges, Rollback, Span, Tree};
use crate::error::Result;
use crate::limits;
use crate::notes::Notes;
use crate::number::{Computed, Number};
use crate::words::quoted;

/// A policy that is best only between two neighbouring samples can be missed.
const SAMPLES: usize = 21;
/// Rollbacks to expect for a variable: the samples, a narrowed end and a switch point.
const USUAL_ROLLBACKS: usize = SAMPLES + HALVINGS;

#[derive(Debug, Clone)]
pub struct Swing {
    pub slot: usize,
    pub span: Span,
    pub value_at_low: Number,
    pub value_at_high: Number,
    /// Ascending.
    pub switch_points: Vec<SwitchPoint>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct SwitchPoint {
    pub at: Number,
    /// What the tree is worth there.
    pub value: Number,
    /// The branch chosen on each side, at the first decision that differs.
    pub below: usize,
    pub above: usize,
}

/// A variable's value, and the best policy there as `(decision, choice)`, by decision.
#[derive(Clone)]
struct Sample {
    at: Number,
    value: Number,
    policy: Vec<(usize, usize)>,
}

impl Sample {
    /// The two choices at the first decision that both policies reach and make differently.
    fn difference(&self, other: &Self) -> Option<(usize, usize)> {
        self.policy.iter().find_map(|&(node, own)| {
            let theirs = other.policy[other.policy.binary_search_by_key(&node, |step| step.0).ok()?].1;
            (own != theirs).then_some((own, theirs))
        })
    }
}

struct Search<'a> {
    tree: &'a Tree,
    rollbacks_left: usize,
}

/// Widest swing first. `budget` is in units of `limits::WORK`.
pub fn sweep(tree: &Tree, ranges: &Ranges, base: &Rollback, budget: usize, notes: &mut Notes) -> Result<Vec<Swing>> {
    let (slots, cost) = (ranges.slots(&tree.variables), tree.cost());
    let usual_work = cost.saturating_mul(USUAL_ROLLBACKS * slots.len());
    if !ranges.includes_all {
        limits::WORK.check(usual_work, "/ranges")?;
    }
    if usual_work > budget {
        notes.add("The sensitivity analysis was left out, because it would take too long on a tree of this size. Give ranges for a few variables only.");
        return Ok(Vec::new());
    }
    let mut search = Search { tree, rollbacks_left: (budget / cost).saturating_sub(SAMPLES * slots.len()) };
    let mut swings = Vec::new();
    for slot in slots {
        let span = ranges.span(tree, slot, base, notes)?;
        let value = |at| -> Result<Number> { Ok(tree.roll_back(&[(slot, at)])?.value()?) };
        let (switch_points, is_complete) = search.switch_points(slot, span)?;
        if !is_complete {
            notes.add(format!(
                "The search for switch points of {} ran out of its work budget, so some are not listed.",
                quoted(&tree.variables.names[slot])
            ));
        }
        swings.push(Swing {
            slot,
            span,
            value_at_low: value(span.low)?,
            value_at_high: value(span.high)?,
            switch_points,
        });
    }
    swings.sort_by_key(|swing| {
        swing.value_at_high.minus(swing.value_at_low).map(|width| -width.abs().significant(20)).ok()
    });
    Ok(swings)
}

impl Search<'_> {
    /// `None` where the tree is not valid.
    fn sample(&self, slot: usize, at: Number) -> Option<Sample> {
        let rollback = self.tree.roll_back(&[(slot, at)]).ok()?;
        let policy =
            self.tree.decisions_reached(&rollback).into_iter().map(|node| (node, rollback.choices[node])).collect();
        Some(Sample { at, value: rollback.value().ok()?, policy })
    }

    /// The points, and whether the budget lasted to find them all.
    fn switch_points(&mut self, slot: usize, span: Span) -> Computed<(Vec<SwitchPoint>, bool)> {
        let samples: Vec<Sample> = span.samples(SAMPLES)?.into_iter().filter_map(|at| self.sample(slot, at)).collect();
        let mut points: Vec<SwitchPoint> = Vec::new();
        for pair in samples.windows(2) {
            let mut from = pair[0].clone();
            while from.difference(&pair[1]).is_some() {
                if self.rollbacks_left < HALVINGS {
                    return Ok((points, false));
                }
                let mut beyond = pair[1].clone();
                let (before, after) = Span::halve_towards(from.at, beyond.at, |middle| {
                    self.rollbacks_left -= 1;
                    let changed = self.sample(slot, middle).filter(|sample| from.difference(sample).is_some());
                    Ok(changed.map(|sample| beyond = sample).is_none())
                })?;
                let at = Span::simplest_between(before, after)?;
                // A tie at the very end of the range changes nothing within it.
                let is_new = at != span.low && at != span.high && points.last().is_none_or(|last| last.at != at);
                points.extend(from.difference(&beyond).filter(|_| is_new).map(|(below, above)| SwitchPoint {
                    at,
                    value: beyond.value,
                    below,
                    above,
                }));
                from = beyond;
            }
        }
        Ok((points, true))
    }
}
