//! Seeded weightings in fixed point, a batch at a time, laid out so that the compiler can work on several at once.

use multiversion::multiversion;

use super::Sampling;
use crate::base::number::{Computed, Number};
use crate::uncertain::draws::Stream;

pub const BATCH: usize = 32;
/// The weights of a draw add up to this, or a little less.
pub const WHOLE: u32 = 1 << 30;
/// Up to so many, comparing every pair in all draws at once beats sorting each draw.
pub const FEW: usize = 40;

/// One value for each draw of a batch.
pub type Lanes<T = u32> = [T; BATCH];

/// A value from 0 to 1 in fixed point.
pub fn fixed(value: Number) -> Computed<u32> {
    Ok(value.times(Number::new(WHOLE, 0))?.rounded(0).in_units(0) as u32)
}

pub struct Generator(Stream);

impl Generator {
    pub fn new(seed: u64) -> Self {
        Self(Stream::new(seed))
    }

    /// Each from 0 up to `WHOLE`. Results are promised for a seed, so this must never change.
    pub fn lanes(&mut self) -> Lanes {
        let mut lanes = [0; BATCH];
        for pair in lanes.as_chunks_mut::<2>().0 {
            let bits = self.0.bits();
            *pair = [(bits >> 34) as u32, bits as u32 >> 2];
        }
        lanes
    }
}

pub struct Drawer {
    generator: Generator,
    sampling: Sampling,
    /// For `Around`: each criterion's least weight, and how much more it may have.
    ranges: Vec<[u32; 2]>,
    /// For `Ordered`: the criteria in groups of equal weight, lightest first.
    groups: Vec<Vec<usize>>,
    /// By criterion.
    weights: Vec<Lanes>,
}

#[multiversion(targets("x86_64+avx2"))]
fn sort_each(rows: &mut [Lanes]) {
    if rows.len() <= FEW {
        for end in 1..rows.len() {
            for upper in (1..=end).rev() {
                let (low, high) = (rows[upper - 1], rows[upper]);
                for lane in 0..BATCH {
                    let (a, b) = (low[lane] as i32, high[lane] as i32);
                    (rows[upper - 1][lane], rows[upper][lane]) = (a.min(b) as u32, a.max(b) as u32);
                }
            }
        }
        return;
    }
    for lane in 0..BATCH {
        let mut values: Vec<u32> = rows.iter().map(|row| row[lane]).collect();
        values.sort_unstable();
        rows.iter_mut().zip(values).for_each(|(row, value)| row[lane] = value);
    }
}

#[multiversion(targets("x86_64+avx2"))]
fn rescale(rows: &mut [Lanes], factors: Lanes<u64>) {
    for row in rows {
        row.iter_mut().zip(factors).for_each(|(weight, factor)| *weight = ((u64::from(*weight) * factor) >> 32) as u32);
    }
}

impl Drawer {
    pub fn new(shares: &[Number], sampling: Sampling, variation: Number, seed: u64) -> Computed<Self> {
        let range = |share: &Number| {
            let reach = if sampling == Sampling::Fixed { Number::ZERO } else { share.times(variation)? };
            Ok([fixed(share.minus(reach)?)?, 2 * fixed(reach)?])
        };
        let mut order: Vec<usize> = (0..shares.len()).collect();
        order.sort_by_key(|&criterion| shares[criterion].settled());
        Ok(Self {
            generator: Generator::new(seed),
            sampling,
            ranges: shares.iter().map(range).collect::<Computed<_>>()?,
            groups: order
                .chunk_by(|&a, &b| shares[a].settled() == shares[b].settled())
                .map(<[usize]>::to_vec)
                .collect(),
            weights: vec![[0; BATCH]; shares.len()],
        })
    }

    pub fn next_batch(&mut self) -> &[Lanes] {
        match self.sampling {
            Sampling::Around | Sampling::Fixed => self.around(),
            Sampling::Any => self.any(),
            Sampling::Ordered => self.ordered(),
        }
        &self.weights
    }

    fn around(&mut self) {
        let mut totals = [0u64; BATCH];
        for (weights, [least, span]) in self.weights.iter_mut().zip(&self.ranges) {
            *weights =
                self.generator.lanes().map(|random| least + ((u64::from(random) * u64::from(*span)) >> 30) as u32);
            totals.iter_mut().zip(*weights).for_each(|(total, weight)| *total += u64::from(weight));
        }
        rescale(&mut self.weights, totals.map(|total| (u64::from(WHOLE) << 32) / total.max(1)));
    }

    /// The gaps between sorted uniform numbers, which are uniform on the simplex.
    fn any(&mut self) {
        let cuts = self.weights.len() - 1;
        self.weights[..cuts].fill_with(|| self.generator.lanes());
        self.weights[cuts] = [WHOLE; BATCH];
        sort_each(&mut self.weights[..cuts]);
        for upper in (1..=cuts).rev() {
            let lower = self.weights[upper - 1];
            self.weights[upper].iter_mut().zip(lower).for_each(|(cut, lower)| *cut -= lower);
        }
    }

    fn ordered(&mut self) {
        self.any();
        let mut rising = self.weights.clone();
        sort_each(&mut rising);
        let mut rising = rising.into_iter();
        for group in &self.groups {
            // Criteria of equal weight have no order, so their weights are shuffled.
            for (count, (&criterion, weights)) in group.iter().zip(&mut rising).enumerate() {
                self.weights[criterion] = weights;
                for (lane, random) in self.generator.lanes().into_iter().enumerate() {
                    let other = group[((u64::from(random) * (count as u64 + 1)) >> 30) as usize];
                    self.weights[criterion][lane] = std::mem::replace(&mut self.weights[other][lane], weights[lane]);
                }
            }
        }
    }
}
