//! How the draws of one figure are spread.

use super::{Measured, Moments, Ordered};
use crate::base::number::{Computed, Number};

/// Each with its key in a result.
pub const QUANTILES: [(&str, f64); 5] = [("p5", 0.05), ("p25", 0.25), ("p50", 0.5), ("p75", 0.75), ("p95", 0.95)];
/// The share of the draws that a histogram leaves out at each end, so that a long tail does not flatten it.
const TAIL: f64 = 0.005;
const BARS: usize = 32;
/// A histogram's shape is clear from so many draws.
const MOST_DRAWS_IN_BARS: usize = 20_000;

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Spread {
    pub mean: Measured,
    pub sd: Number,
    /// In the order of `QUANTILES`.
    pub quantiles: Vec<Measured>,
    pub histogram: Histogram,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Histogram {
    pub ends: [Number; 2],
    /// For bars of equal width between the ends.
    pub counts: Vec<u32>,
}

/// Interpolated between the draws on each side.
fn quantiles(ordered: &Ordered, shares: &[f64]) -> Vec<f64> {
    let last = ordered.values.len() - 1;
    let places: Vec<f64> = shares.iter().map(|share| share.clamp(0.0, 1.0) * last as f64).collect();
    let ranks: Vec<usize> = places.iter().flat_map(|&place| [place as usize, last.min(place as usize + 1)]).collect();
    let between =
        |(place, pair): (&f64, &[(f64, usize)])| pair[0].0 + (place - libm::floor(*place)) * (pair[1].0 - pair[0].0);
    places.iter().zip(ordered.at(&ranks).chunks(2)).map(between).collect()
}

impl Spread {
    pub fn of(ordered: &Ordered) -> Computed<Self> {
        let (moments, count) = (Moments::of(ordered.values), ordered.values.len() as f64);
        let with_neighbours = QUANTILES.iter().flat_map(|&(_, share)| {
            let reach = (share * (1.0 - share) / count).sqrt();
            [share - reach, share, share + reach]
        });
        let shares: Vec<f64> = [TAIL, 1.0 - TAIL].into_iter().chain(with_neighbours).collect();
        // A sure figure would have all its draws in one bucket, to be sorted.
        let is_sure = ordered.values.iter().all(|value| *value == ordered.values[0]);
        let found = if is_sure { vec![ordered.values[0]; shares.len()] } else { quantiles(ordered, &shares) };
        let quantiles = found[2..].chunks(3).map(|near| Measured::new(near[1], 0.5 * (near[2] - near[0])));
        Ok(Self {
            mean: moments.measured()?,
            sd: Number::from_float(moments.sd())?,
            quantiles: quantiles.collect::<Computed<_>>()?,
            histogram: Histogram::of(ordered.values, found[0], found[1])?,
        })
    }

    /// The ends that nine draws in ten fall between.
    pub fn usual_range(&self) -> [Measured; 2] {
        [self.quantiles[0], self.quantiles[QUANTILES.len() - 1]]
    }
}

impl Histogram {
    fn of(values: &[f64], low: f64, high: f64) -> Computed<Self> {
        let (mut counts, bars_per_unit) = (vec![0; BARS], BARS as f64 / (high - low).max(1e-200));
        for value in values.iter().take(MOST_DRAWS_IN_BARS).filter(|value| (low..=high).contains(*value)) {
            counts[(((value - low) * bars_per_unit) as usize).min(BARS - 1)] += 1;
        }
        Ok(Self { ends: [Number::from_float(low)?, Number::from_float(high)?], counts })
    }
}
