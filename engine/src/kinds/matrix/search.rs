//! Break-even weights for methods with no closed form: step outward until the lead is lost, then halve the last step.

use super::Analysis;
use super::methods::WeightLine;
use crate::base::limits;
use crate::base::number::{Computed, Number, Place};
use crate::base::work::Work;

/// On each side.
const STEPS: usize = 24;
/// A lead can be lost and regained within one step, so those in which it is thinnest are gone over again.
const STEPS_GONE_OVER: usize = 6;
const PARTS_OF_A_STEP: usize = 12;
const MOST_HALVINGS: usize = 80;
/// The usual count of scorings for one criterion.
const TRIALS: usize = 2 * STEPS + 40;
const NEARLY_ALL: Number = Number::new(999_999, 6);

/// How the winner fares at some weight.
enum Standing {
    /// `None` where the method has no result, which changes no winner.
    Leads(Option<Number>),
    /// By the best option that has caught it, or passed it if they are tied now.
    Caught(usize),
}

/// Two weights with a crossing between them.
#[derive(Clone, Copy)]
struct Bracket {
    held: Number,
    lost: Number,
    rival: usize,
}

/// A weight at which the winner holds, and its lead there.
type Sample = (Number, Number);

impl Analysis {
    pub(super) fn work_to_search(&self) -> usize {
        self.ranked.work_to_reweigh().saturating_mul(TRIALS * self.dials.len())
    }

    fn standing(&self, line: &dyn WeightLine, weight: Number) -> Standing {
        let order: Vec<usize> = self.places.iter().map(|place| place.index).collect();
        let Ok(merits) = line.merits_at(weight, &order) else { return Standing::Leads(None) };
        let tolerance = self.scoring.tolerance();
        let has_caught_up = |(place, merit): &(&Place, &Number)| match place.rank {
            1 => tolerance.exceeds(**merit, merits[0]),
            _ => !tolerance.exceeds(merits[0], **merit),
        };
        let rivals = self.places.iter().zip(&merits).filter(has_caught_up);
        match rivals.min_by_key(|(_, merit)| -tolerance.settle(**merit)) {
            Some((place, _)) => Standing::Caught(place.index),
            None => Standing::Leads(merits[1..].iter().max().and_then(|next| merits[0].minus(*next).ok())),
        }
    }

    /// Goes from `held` through the weights until the lead is lost.
    fn walk(
        &self,
        line: &dyn WeightLine,
        mut held: Number,
        weights: impl Iterator<Item = Computed>,
    ) -> Computed<(Vec<Sample>, Option<Bracket>)> {
        let mut samples = Vec::new();
        for weight in weights {
            let weight = weight?;
            match self.standing(line, weight) {
                Standing::Caught(rival) => return Ok((samples, Some(Bracket { held, lost: weight, rival }))),
                Standing::Leads(lead) => samples.extend(lead.map(|lead| (weight, lead))),
            }
            held = weight;
        }
        Ok((samples, None))
    }

    /// The nearest crossing on one side, as `(weight, rival)`.
    pub(super) fn search(
        &self,
        line: &dyn WeightLine,
        node: usize,
        is_above: bool,
        work: Work,
    ) -> Computed<Option<(Number, usize)>> {
        let present = self.dials[node].present;
        let span = if is_above { NEARLY_ALL.max(present) } else { Number::ZERO }.minus(present)?;
        let others = Number::ONE.minus(present)?;
        if span.is_zero() || others.is_zero() {
            return Ok(None);
        }
        // The steps start short, since the nearest crossing matters most.
        let weight_at = |step: usize| {
            work.go_on()?;
            let share = present.plus(span.times(Number::from(step * step).over((STEPS * STEPS).into())?)?)?;
            others.times(share)?.over(Number::ONE.minus(share)?)
        };
        let (samples, mut bracket) = self.walk(line, present, (1..=STEPS).map(weight_at))?;
        if self.work_to_search().saturating_mul(3) <= limits::LIVE_WORK {
            let last = bracket.map(|bracket| [bracket.held, bracket.lost]);
            for [from, to] in thinnest_steps(&samples)?.into_iter().chain(last) {
                let part = |part: usize| from.plus(to.minus(from)?.times(part.into())?.over(PARTS_OF_A_STEP.into())?);
                if let (_, Some(nearer)) = self.walk(line, from, (1..PARTS_OF_A_STEP).map(part))? {
                    bracket = Some(nearer);
                    break;
                }
            }
        }
        bracket.map(|bracket| self.narrow(line, node, bracket)).transpose()
    }

    /// A crossing between the present weight and one at which the lead is known to be lost.
    pub(super) fn search_before(
        &self,
        line: &dyn WeightLine,
        node: usize,
        lost: Number,
    ) -> Computed<Option<(Number, usize)>> {
        let Standing::Caught(rival) = self.standing(line, lost) else { return Ok(None) };
        let held = self.dials[node].present;
        self.narrow(line, node, Bracket { held, lost, rival }).map(Some)
    }

    fn narrow(&self, line: &dyn WeightLine, node: usize, bracket: Bracket) -> Computed<(Number, usize)> {
        let present = self.dials[node].present;
        let Bracket { mut held, mut lost, mut rival } = bracket;
        // Eight decimals of the weight as typed, and of its share.
        let places = 8 + (self.dials[node].pool.total?.magnitude() + 1).clamp(0, 14);
        for _ in 0..MOST_HALVINGS {
            if lost.minus(held)?.abs() < Number::ONE.shifted(-places - 1)? {
                break;
            }
            let middle = held.plus(lost)?.over(Number::TWO)?;
            match self.standing(line, middle) {
                Standing::Caught(found) => (lost, rival) = (middle, found),
                Standing::Leads(_) => held = middle,
            }
        }
        let is_here = lost.minus(present)?.abs() < Number::ONE.shifted(-places)?;
        Ok((if is_here { present } else { lost.rounded(places.unsigned_abs()) }, rival))
    }
}

/// The ends of the steps whose lead is no more than it has been seen to move in three, nearest first.
fn thinnest_steps(samples: &[Sample]) -> Computed<Vec<[Number; 2]>> {
    let mut reach = Number::ZERO;
    for pair in samples.windows(2) {
        reach = reach.max(pair[0].1.minus(pair[1].1)?.abs().times(Number::new(3, 0))?);
    }
    let lead = |step: &usize| samples[step - 1].1.min(samples[*step].1);
    let mut steps: Vec<usize> = (1..samples.len()).filter(|step| lead(step) < reach).collect();
    steps.sort_by_key(lead);
    steps.truncate(STEPS_GONE_OVER);
    steps.sort_unstable();
    Ok(steps.into_iter().map(|step| [samples[step - 1].0, samples[step].0]).collect())
}
