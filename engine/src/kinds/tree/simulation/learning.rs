//! What it is worth to learn one drawn variable before choosing: its EVPPI.

use crate::uncertain::draws::{Moments, Ordered};

/// The draws in groups that agree about one variable.
pub(super) struct Groups {
    of_draws: Vec<u32>,
    count: usize,
}

fn cube_root(count: usize) -> usize {
    (1..).take_while(|root| root * root * root <= count).count()
}

impl Groups {
    pub fn equal(ordered: &Ordered) -> Self {
        let count = cube_root(ordered.values.len());
        Self { of_draws: ordered.groups(count), count }
    }

    pub fn by_value(values: &[f64]) -> Self {
        let mut seen: Vec<f64> = Vec::new();
        let place = |seen: &[f64], value: &f64| seen.binary_search_by(|known| known.total_cmp(value));
        for value in values {
            if let Err(place) = place(&seen, value) {
                seen.insert(place, *value);
            }
        }
        let of_draws = values.iter().map(|value| place(&seen, value).unwrap_or_default() as u32).collect();
        Self { of_draws, count: seen.len() }
    }

    /// The gain in each draw from taking its group's best strategy in place of the leader.
    pub fn gain(&self, gains: &[Vec<f64>], leader: usize) -> Moments {
        let (mut choices, mut leads) = (vec![leader; self.count], vec![0.0; self.count]);
        for (strategy, own) in gains.iter().enumerate().filter(|(strategy, _)| *strategy != leader) {
            let mut sums = vec![0.0; self.count];
            for ((&group, gain), usual) in self.of_draws.iter().zip(own).zip(&gains[leader]) {
                sums[group as usize] += gain - usual;
            }
            for (group, sum) in sums.into_iter().enumerate() {
                if sum > leads[group] {
                    (choices[group], leads[group]) = (strategy, sum);
                }
            }
        }
        let chosen: Vec<&[f64]> = choices.into_iter().map(|choice| gains[choice].as_slice()).collect();
        let usual = gains[leader].as_slice();
        Moments::of_draws(usual.len(), |draw| chosen[self.of_draws[draw] as usize][draw] - usual[draw])
    }
}
