//! Moves each weight through a range in turn, and counts how often the winner holds.

use super::Analysis;
use crate::base::number::{Computed, Number};
use crate::base::work::Work;

#[derive(Debug, Clone, Copy)]
pub struct Sweep {
    /// Each weight goes from (1 - variation) to (1 + variation) times itself.
    pub variation: Number,
    /// At least 2.
    pub steps: usize,
}

#[derive(Debug, Clone)]
pub struct SweptCriterion {
    /// By rising weight.
    pub scenarios: Vec<Scenario>,
}

#[derive(Debug, Clone, Copy)]
pub struct Scenario {
    pub weight: Number,
    /// Of the whole weight.
    pub share: Number,
    pub winner: usize,
    pub is_flipped: bool,
}

impl SweptCriterion {
    pub fn flips(&self) -> impl Iterator<Item = &Scenario> {
        self.scenarios.iter().filter(|scenario| scenario.is_flipped)
    }
}

impl Sweep {
    pub fn work(&self, matrix: &super::Model) -> usize {
        matrix.work_to_reweigh().saturating_mul(matrix.criteria.len() * self.steps)
    }

    pub fn run(&self, analysis: &Analysis, work: Work) -> Computed<Vec<SweptCriterion>> {
        let (lowest, span) = (Number::ONE.minus(self.variation)?, self.variation.times(Number::TWO)?);
        let factor = |step: usize| lowest.plus(span.times(step.into())?.over((self.steps - 1).into())?);
        let factors = (0..self.steps).map(factor).collect::<Computed<Vec<_>>>()?;
        let swept = |criterion| {
            work.reach(criterion, analysis.shares.len())?;
            sweep_one(analysis, criterion, &factors)
        };
        (0..analysis.shares.len()).map(swept).collect()
    }
}

fn sweep_one(analysis: &Analysis, criterion: usize, factors: &[Number]) -> Computed<SweptCriterion> {
    let line = analysis.line(criterion)?;
    let (baseline, present) = (analysis.winner(), analysis.dials[criterion].present);
    let pool = &analysis.dials[criterion].pool;
    let others = Number::ONE.minus(present)?;
    let cannot_matter = present.is_zero() || analysis.is_stuck(criterion);
    let [least, most] = [factors[0], factors[factors.len() - 1]].map(|factor| present.times(factor));
    let mut may_win = line.screen(baseline, least?, Some(most?));
    let rivals = analysis.places[1..].iter().map(|place| place.index).filter(|&rival| may_win(rival));
    let mut contenders: Vec<usize> = rivals.chain([baseline]).collect();
    contenders.sort_unstable();
    let leaders_at = |weight| {
        let leaders = analysis.scoring.tolerance().highest(&line.merits_at(weight, &contenders)?);
        Ok(leaders.into_iter().map(|at| contenders[at]).collect())
    };
    let scenario = |factor: &Number| {
        let moved = present.times(*factor)?;
        let leaders = if cannot_matter || contenders.len() == 1 { vec![baseline] } else { leaders_at(moved)? };
        // The winner keeps a shared first place, so that the order of the options changes nothing.
        let is_flipped = !leaders.contains(&baseline);
        Ok(Scenario {
            weight: analysis.dials[criterion].weight.times(*factor)?.significant(24),
            share: if moved.is_zero() { moved } else { moved.over(others.plus(moved)?)?.times(pool.global)?.settled() },
            winner: if is_flipped { leaders[0] } else { baseline },
            is_flipped,
        })
    };
    Ok(SweptCriterion { scenarios: factors.iter().map(scenario).collect::<Computed<_>>()? })
}
