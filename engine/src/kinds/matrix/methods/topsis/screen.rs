//! Rules out rivals with a sketch of the distances in whole numbers, so that only near ones are solved for exactly.
//!
//! Along a stretch of weights, the winner's lead over a rival is a quadratic.
//! If its three Bernstein coefficients are all above what the sketch's rounding could explain, it stays
//! above 0 throughout.

use super::column::Column;
use crate::base::number::Number;

const PLACES: u32 = 9;
const ONE: u64 = 10u64.pow(PLACES);

/// Values are counts of the ninth decimal place.
#[derive(Default)]
pub struct Sketch {
    factors: Vec<u64>,
    /// By criterion, then by option.
    min_max: Vec<Vec<u64>>,
    /// Each option's squared distance from the worst case and from the best.
    squared: Vec<[u64; 2]>,
}

fn count(value: Number) -> u64 {
    value.in_units(PLACES) as u64
}

fn squared_gaps(min_max: u64, factor: u64) -> [u64; 2] {
    [min_max, ONE - min_max].map(|gap| (gap * factor / ONE).pow(2) / ONE)
}

impl Sketch {
    /// No factor may be over 1.
    pub fn of(columns: &[Column]) -> Self {
        let factors: Vec<u64> = columns.iter().map(|column| count(column.factor)).collect();
        let min_max: Vec<Vec<u64>> =
            columns.iter().map(|column| column.min_max.iter().copied().map(count).collect()).collect();
        let mut squared = vec![[0; 2]; min_max[0].len()];
        for (column, factor) in min_max.iter().zip(&factors) {
            for (sums, value) in squared.iter_mut().zip(column) {
                let [worst, best] = squared_gaps(*value, *factor);
                *sums = [sums[0] + worst, sums[1] + best];
            }
        }
        Self { factors, min_max, squared }
    }
}

pub struct Screen<'a> {
    sketch: &'a Sketch,
    criterion: usize,
    /// At each end of the stretch, the criterion's part in a blend of its own squared gap with the others'.
    blends: [u64; 2],
    winner: [[i128; 2]; 2],
}

impl<'a> Screen<'a> {
    /// `factors` are the criterion's at each end; `None` is without end.
    pub fn new(sketch: &'a Sketch, criterion: usize, winner: usize, factors: [Option<Number>; 2]) -> Self {
        let [from, to] = factors.map(|factor| {
            let squared = factor?.squared().ok()?;
            Some(count(squared.over(squared.plus(Number::ONE).ok()?).ok()?))
        });
        let blends = [from.unwrap_or(0).saturating_sub(2), to.map_or(ONE, |to| ONE.min(to + 2))];
        let screen = Self { sketch, criterion, blends, winner: Default::default() };
        Self { winner: screen.ends(winner), ..screen }
    }

    /// At each end, the squared distances from the worst case and from the best.
    fn ends(&self, option: usize) -> [[i128; 2]; 2] {
        let (value, whole) = (self.sketch.min_max[self.criterion][option], self.sketch.squared[option]);
        let (present, own) = (squared_gaps(value, self.sketch.factors[self.criterion]), squared_gaps(value, ONE));
        // In two parts, so that a sum over 500 criteria times a blend still fits.
        let blended = |blend: u64, end: usize| {
            let others = whole[end] - present[end];
            i128::from(others / ONE * (ONE - blend) + (others % ONE * (ONE - blend) + own[end] * blend) / ONE)
        };
        self.blends.map(|blend| [blended(blend, 0), blended(blend, 1)])
    }

    pub fn may_cross(&self, rival: usize) -> bool {
        let (winner, rival) = (self.winner, self.ends(rival));
        let lead = |own: usize, other: usize| winner[own][0] * rival[other][1] - rival[other][0] * winner[own][1];
        // Each squared gap is off by under 8 counts.
        let error = 8 * (self.sketch.factors.len() as i128 + 2);
        let margin = error * (winner.iter().chain(&rival).flatten().sum::<i128>() + 4 * error);
        [lead(0, 0), lead(0, 1) + lead(1, 0), lead(1, 1)].iter().any(|coefficient| *coefficient <= margin)
    }
}
