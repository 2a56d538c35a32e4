//! Where the best policy changes as one variable moves.

use super::ranges::HALVINGS;
use super::{Rollback, Span, Tree};
use crate::base::notes::Notes;
use crate::base::number::{Computed, Number, Rounding};
use crate::base::words::quoted;
use crate::base::work::Work;

/// A policy that is best only between two neighbouring samples can be missed.
pub(super) const SAMPLES: usize = 21;
const SECANT_STEPS: usize = 8;
/// The digits of a stated switch point, unless it needs more.
const STATED_DIGITS: i32 = 4;
const MOST_STATED_DIGITS: i32 = 16;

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

pub(super) struct Search<'a> {
    pub tree: &'a Tree,
    pub base: &'a Rollback,
    pub is_finished: bool,
    pub rollbacks_left: usize,
    pub work: Work<'a>,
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

    pub fn switch_points(&mut self, slot: usize, span: Span, notes: &mut Notes) -> Computed<Vec<SwitchPoint>> {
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
                let (before, beyond) = self.close_in(slot, &from, &pair[1])?;
                let after = beyond.at;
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

    /// The last value that keeps the policy of `from`, and the sample just past it, by halving.
    fn close_in(&mut self, slot: usize, from: &Sample, to: &Sample) -> Computed<(Number, Sample)> {
        let (known, mut halvings) = (self.bracket(slot, from, to), 0);
        let changed_at = |at: Number| self.sample(slot, at).filter(|sample| from.difference(sample).is_some());
        let (before, after) = Span::halve_towards(from.at, to.at, |middle| {
            halvings += 1;
            Ok(match known {
                Some(known) if !known.surrounds(middle) => middle <= known.low,
                _ => changed_at(middle).is_none(),
            })
        })?;
        let beyond = changed_at(after).unwrap_or_else(|| to.clone());
        self.rollbacks_left -= halvings;
        Ok((before, beyond))
    }

    /// Two values very near a switch, on each side of it, so that halving need not roll the tree back at every step.
    /// They are sought by the secant method, since one branch's lead over another is usually smooth.
    fn bracket(&self, slot: usize, from: &Sample, to: &Sample) -> Option<Span> {
        let (below, above) = from.difference(to)?;
        let with_lead = |at: Number| {
            let rollback = self.tree.roll_back(&[(slot, at)]).ok().filter(|_| self.work.go_on().is_ok())?;
            Some((at, rollback.value_of(below).ok()?.minus(rollback.value_of(above).ok()?).ok()?))
        };
        let near = Span::precision(from.at, to.at).ok()?.shifted(-2).ok()?;
        let (mut earlier, mut last) = (with_lead(from.at)?, with_lead(to.at)?);
        for _ in 0..SECANT_STEPS {
            let step = last
                .1
                .over(earlier.1.minus(last.1).ok()?)
                .and_then(|share| share.times(last.0.minus(earlier.0)?))
                .ok()?;
            let next = last.0.plus(step).ok()?.clamp(from.at, to.at);
            if step.abs() < near {
                let (low, high) = (next.minus(near).ok()?.max(from.at), next.plus(near).ok()?.min(to.at));
                let differs = |at: Number| self.sample(slot, at).map(|sample| from.difference(&sample).is_some());
                return (!differs(low)? && differs(high)?).then_some(Span { low, high });
            }
            (earlier, last) = (last, with_lead(next)?);
        }
        None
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
