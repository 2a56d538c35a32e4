//! One variable at a time: how far the tree's value swings, and where the best policy changes.
//!
//! Derived variables are worked out again, and the policy optimised again, at every value tried.

use super::ranges::HALVINGS;
use super::{Ranges, Rollback, Span, Tree};
use crate::base::error::Result;
use crate::base::limits;
use crate::base::notes::Notes;
use crate::base::number::{Computed, Number, Rounding};
use crate::base::words::quoted;
use crate::base::work::Work;

/// A policy that is best only between two neighbouring samples can be missed.
const SAMPLES: usize = 21;
/// Rollbacks to expect for a variable: the samples, a narrowed end and a switch point.
const USUAL_ROLLBACKS: usize = SAMPLES + HALVINGS;
/// The digits of a stated switch point, unless it needs more.
const STATED_DIGITS: i32 = 4;
const MOST_STATED_DIGITS: i32 = 16;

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

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct SwitchPoint {
    pub at: Number,
    /// `at` for people: as it is if it is short, and otherwise rounded past the switch.
    pub stated: Number,
    /// Whether the variable must rise to get there.
    pub is_rise: bool,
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
    base: &'a Rollback,
    is_finished: bool,
    rollbacks_left: usize,
    work: Work<'a>,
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

impl Search<'_> {
    /// `None` where the tree is not valid, or the work is cancelled.
    fn sample(&self, slot: usize, at: Number) -> Option<Sample> {
        self.work.go_on().ok()?;
        let rollback = self.tree.roll_back(&[(slot, at)]).ok()?;
        let policy =
            self.tree.decisions_reached(&rollback).into_iter().map(|node| (node, rollback.choices[node])).collect();
        Some(Sample { at, value: rollback.value().ok()?, policy })
    }

    fn switch_points(&mut self, slot: usize, span: Span, notes: &mut Notes) -> Computed<Vec<SwitchPoint>> {
        let samples: Vec<Sample> = span.samples(SAMPLES)?.into_iter().filter_map(|at| self.sample(slot, at)).collect();
        let mut points: Vec<SwitchPoint> = Vec::new();
        for pair in samples.windows(2) {
            let mut from = pair[0].clone();
            while from.difference(&pair[1]).is_some() {
                if self.rollbacks_left < HALVINGS {
                    self.is_finished = false;
                    notes.add(format!(
                        "The search for switch points of {} ran out of its work budget, so some are not listed.",
                        quoted(&self.tree.variables.names[slot])
                    ));
                    return Ok(points);
                }
                self.work.go_on()?;
                let mut beyond = pair[1].clone();
                let (before, after) = Span::halve_towards(from.at, beyond.at, |middle| {
                    self.rollbacks_left -= 1;
                    let changed = self.sample(slot, middle).filter(|sample| from.difference(sample).is_some());
                    Ok(changed.map(|sample| beyond = sample).is_none())
                })?;
                let at = Span::simplest_between(before, after)?;
                if let Some((below, above)) = from.difference(&beyond) {
                    // Where three branches meet, the one in the middle is best at that point only.
                    let below = points.pop_if(|last| last.at == at).map_or(below, |last| self.rival(last, below));
                    let own = self.base.variable(slot);
                    let is_chosen = self.base.choices[self.tree.branches[below].node] == below;
                    let is_rise = at > own || (at == own && is_chosen);
                    let stated = if is_rise { after } else { before };
                    let point = SwitchPoint { at, stated, is_rise, value: beyond.value, below, above };
                    points.push(SwitchPoint { stated: self.shortest_past(slot, &point).unwrap_or(stated), ..point });
                }
                from = beyond;
            }
        }
        Ok(points)
    }

    /// The branch chosen below an earlier point, if that is at the same decision as `branch`.
    fn rival(&self, earlier: SwitchPoint, branch: usize) -> usize {
        let branches = &self.tree.branches;
        if branches[earlier.below].node == branches[branch].node { earlier.below } else { branch }
    }

    /// The shortest value at or just past a point at which, tried in the tree, the new branch is a best one.
    fn shortest_past(&self, slot: usize, point: &SwitchPoint) -> Option<Number> {
        let (rounding, winner) =
            if point.is_rise { (Rounding::Ceiling, point.above) } else { (Rounding::Floor, point.below) };
        let (node, own) = (self.tree.branches[winner].node, self.base.variable(slot));
        let wins_at = |value: &Number| {
            self.tree.roll_back(&[(slot, *value)]).is_ok_and(|rollback| {
                rollback.are_level(rollback.choices[node], winner)
                    && self.tree.route(node).into_iter().all(|branch| self.tree.is_kept(&rollback, branch))
            })
        };
        // A chance has a digit less, as a percentage.
        let fewest = STATED_DIGITS - i32::from(own.abs() < Number::ONE);
        let rounded = |digits: i32| point.at.rounded_by(rounding, (digits - 1 - point.at.magnitude()).max(0)).ok();
        let mut values: Vec<Number> = (fewest..=MOST_STATED_DIGITS).filter_map(rounded).collect();
        values.dedup();
        values.into_iter().find(wins_at)
    }
}
