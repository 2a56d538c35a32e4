//! What it is worth, by expected value, to learn the state or a signal of it before choosing.

use super::Test;
use super::gains::Gains;
use crate::base::number::{Computed, Number};

#[derive(Debug, Clone)]
pub struct Information {
    /// The expected value of perfect information.
    pub evpi: Number,
    /// The expected value of the test's information, before its cost.
    pub evsi: Option<Number>,
    /// One for each signal.
    pub readings: Vec<Reading>,
}

/// A signal that cannot occur has no posterior and no best option.
#[derive(Debug, Clone)]
pub struct Reading {
    pub probability: Number,
    pub posterior: Vec<Number>,
    pub best: Vec<usize>,
}

impl Gains {
    fn expected_gains(&self, chances: &[Number]) -> Computed<Vec<Number>> {
        self.rows.iter().map(|gains| Number::dot(chances.iter().copied().zip(gains.iter().copied()))).collect()
    }

    pub(super) fn value_information(&self, prior: &[Number], test: Option<&Test>) -> Computed<Information> {
        let blind = self.expected_gains(prior)?.into_iter().max().unwrap_or_default();
        let over_blind = |informed: Number| self.scale.result(informed.minus(blind)?.max(Number::ZERO));
        let evpi = over_blind(Number::dot(prior.iter().copied().zip(self.best.iter().copied()))?)?;
        let Some(Test { signals, likelihoods, .. }) = test else {
            return Ok(Information { evpi, evsi: None, readings: Vec::new() });
        };

        let (mut informed, mut readings) = (Number::ZERO, Vec::new());
        for signal in 0..signals.len() {
            let joint = prior
                .iter()
                .zip(likelihoods)
                .map(|(chance, given)| chance.times(given.chances[signal]))
                .collect::<Computed<Vec<_>>>()?;
            let (probability, gains) = (Number::sum(joint.iter().copied())?, self.expected_gains(&joint)?);
            informed = informed.plus(gains.iter().copied().max().unwrap_or_default())?;
            let posterior =
                joint.iter().filter_map(|chance| chance.over(probability).ok()).map(Number::settled).collect();
            let best = if probability.is_zero() { Vec::new() } else { self.scale.tolerance().highest(&gains) };
            readings.push(Reading { probability: probability.settled(), posterior, best });
        }
        Ok(Information { evpi, evsi: Some(over_blind(informed)?), readings })
    }
}
