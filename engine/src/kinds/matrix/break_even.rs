//! The nearest weights at which another option draws level with the winner.

use super::methods::WeightLine;
use super::{Analysis, BreakEven, Model, SweptCriterion, Switch};
use crate::base::error::Result;
use crate::base::limits;
use crate::base::number::{Computed, Number};
use crate::base::work::Work;

/// A crossing is a quotient of differences, so fewer of its digits can be trusted than of a score's.
const TRUSTED_DIGITS: i32 = 18;
const NUDGE: Number = Number::new(1, 6);

/// The crossings on one side of the present weight, as `(weight, rival)`.
struct Side {
    is_above: bool,
    crossings: Vec<(Number, usize)>,
}

impl Side {
    fn just_past(&self, weight: Number) -> Computed {
        if self.is_above {
            weight.plus(weight.plus(Number::ONE)?.times(NUDGE)?)
        } else {
            weight.minus(weight.times(NUDGE)?)
        }
    }

    fn nearest_weight(&self) -> Option<Number> {
        let weights = self.crossings.iter().map(|(weight, _)| *weight);
        if self.is_above { weights.min() } else { weights.max() }
    }

    /// Of rivals that draw level together, the one that leads afterwards.
    fn nearest(&self, line: &dyn WeightLine) -> Computed<Option<(Number, usize)>> {
        let Some(nearest) = self.nearest_weight() else { return Ok(None) };
        let margin = nearest.shifted(-TRUSTED_DIGITS)?;
        let is_together = |weight: Number| weight.minus(nearest).is_ok_and(|gap| gap.abs() <= margin);
        let rivals: Vec<usize> =
            self.crossings.iter().filter(|(weight, _)| is_together(*weight)).map(|&(_, rival)| rival).collect();
        if let [only] = rivals[..] {
            return Ok(Some((nearest, only)));
        }
        // At weight 0 there is no afterwards, so the present order decides.
        let merits = line.merits_at(if nearest.is_zero() { NUDGE } else { self.just_past(nearest)? }, &rivals)?;
        Ok(merits.iter().map(|merit| -merit.settled()).zip(rivals).min().map(|(_, rival)| (nearest, rival)))
    }
}

impl Analysis {
    /// Break-even weights get the live budget whoever asks, so that the page and the tools agree.
    pub fn of(matrix: Model, work: Work) -> Result<Self> {
        Self::of_places(matrix, work.stage(0, 80))?.with_break_evens(work.stage(80, 100).with_budget(limits::LIVE_WORK))
    }

    /// The budget is for methods whose break-even weights must be searched for.
    pub fn with_break_evens(mut self, work: Work) -> Result<Self> {
        self.knows_break_evens = self.has_exact_break_evens() || self.work_to_search() <= work.budget;
        if self.knows_break_evens {
            let count = self.dials.len();
            let break_even = |node| self.break_even(node, work.part(node, count));
            self.break_evens = (0..count).map(break_even).collect::<Computed<_>>()?;
        }
        Ok(self)
    }

    fn break_even(&self, node: usize, work: Work) -> Computed<BreakEven> {
        work.reach(0, 1)?;
        if self.is_stuck(node) {
            return Ok(BreakEven::default());
        }
        let line = self.line(node)?;
        let [below, above] = if self.has_exact_break_evens() {
            self.solve(line.as_ref(), node)?
        } else {
            [self.search(line.as_ref(), node, false, work)?, self.search(line.as_ref(), node, true, work)?]
        };
        let switch = |crossing| self.switch_at(line.as_ref(), node, crossing);
        Ok(BreakEven { below: below.and_then(switch), above: above.and_then(switch) })
    }

    /// `None` for a weight too large to hold, which nobody could type.
    fn switch_at(&self, line: &dyn WeightLine, node: usize, (weight, rival): (Number, usize)) -> Option<Switch> {
        let (total, others) = (self.dials[node].pool.total.ok()?, Number::ONE.minus(self.dials[node].present).ok()?);
        let typed = weight.times(total).ok()?.significant(TRUSTED_DIGITS);
        let share = weight.over(others.plus(weight).ok()?).ok()?.significant(TRUSTED_DIGITS);
        let only_ties = !self.has_exact_break_evens() && self.stays_level(line, weight, node, rival).ok()?;
        Some(Switch { node, weight: typed, share, rival, only_ties })
    }

    /// Brings each searched break-even in to the nearest flip of a sweep, where the search stepped over that.
    pub fn heed(&mut self, swept: &[SweptCriterion]) -> Computed<()> {
        if self.has_exact_break_evens() || !self.knows_break_evens {
            return Ok(());
        }
        for (node, swept) in swept.iter().enumerate() {
            let (known, present) = (self.break_evens[node], self.dials[node].weight);
            let flips = || swept.flips().map(|scenario| scenario.weight);
            let below = flips().filter(|weight| *weight < present).max();
            let above = flips().filter(|weight| *weight > present).min();
            let below = below.filter(|flip| known.below.is_none_or(|switch| switch.weight < *flip));
            let above = above.filter(|flip| known.above.is_none_or(|switch| switch.weight > *flip));
            self.break_evens[node] = BreakEven {
                below: self.switch_before(node, below)?.or(known.below),
                above: self.switch_before(node, above)?.or(known.above),
            };
        }
        Ok(())
    }

    fn switch_before(&self, node: usize, flip: Option<Number>) -> Computed<Option<Switch>> {
        let Some(flip) = flip else { return Ok(None) };
        let line = self.line(node)?;
        let crossing = self.search_before(line.as_ref(), node, flip.over(self.dials[node].pool.total?)?)?;
        Ok(crossing.and_then(|crossing| self.switch_at(line.as_ref(), node, crossing)))
    }

    fn stays_level(&self, line: &dyn WeightLine, weight: Number, node: usize, rival: usize) -> Computed<bool> {
        let is_above = weight >= self.dials[node].present;
        let merits =
            line.merits_at(Side { is_above, crossings: Vec::new() }.just_past(weight)?, &[rival, self.winner()])?;
        Ok(!self.is_tie() && self.scoring.tolerance().equal(merits[0], merits[1]))
    }

    /// The nearest crossing below and above, as `(weight, rival)`.
    fn solve(&self, line: &dyn WeightLine, node: usize) -> Computed<[Option<(Number, usize)>; 2]> {
        let (winner, present) = (self.winner(), self.dials[node].present);
        let mut sides = [false, true].map(|is_above| Side { is_above, crossings: Vec::new() });
        let mut may_cross = line.screen(winner, Number::ZERO, None);
        for (count, place) in self.places.iter().enumerate().skip(1) {
            // The nearest crossings so far narrow the screen, which is too dear to make for every rival.
            if count.is_power_of_two() && count > 2 {
                may_cross =
                    line.screen(winner, sides[0].nearest_weight().unwrap_or_default(), sides[1].nearest_weight());
            }
            if !may_cross(place.index) {
                continue;
            }
            for weight in line.level_at(winner, place.index)?.into_iter().flatten() {
                let is_present_tie = place.rank == 1 && weight.minus(present)?.abs() < NUDGE.squared()?;
                if !is_present_tie {
                    sides[usize::from(weight >= present)].crossings.push((weight, place.index));
                }
            }
        }
        if self.is_tie() {
            // A tied rival is level now, and counts on the side where it pulls ahead.
            for side in &mut sides {
                let merits = line.merits_at(side.just_past(present)?, &self.leaders().collect::<Vec<_>>())?;
                let ahead = self
                    .leaders()
                    .zip(&merits)
                    .filter(|(_, merit)| self.scoring.tolerance().exceeds(**merit, merits[0]));
                side.crossings.extend(ahead.map(|(rival, _)| (present, rival)));
            }
        }

        Ok([sides[0].nearest(line)?, sides[1].nearest(line)?])
    }

    /// How far a switch moves its node's share of the total weight.
    pub fn shift(&self, switch: &Switch) -> Number {
        let dial = &self.dials[switch.node];
        let shift = switch.share.minus(dial.present).and_then(|shift| shift.times(dial.pool.global));
        shift.unwrap_or_default().rounded(TRUSTED_DIGITS as u32 - 1)
    }

    /// Every switch, nearest first, but for those of figures that nobody means to weigh.
    pub fn switches(&self) -> Vec<Switch> {
        let mut switches: Vec<Switch> = self.break_evens.iter().flat_map(|break_even| break_even.switches()).collect();
        switches.retain(|switch| switch.node >= self.shares.len() || !self.ranked.is_only_a_figure(switch.node));
        switches.sort_by_key(|switch| self.shift(switch).abs());
        switches
    }
}
