//! Seeded random numbers. Results are promised for a seed, so none of this may change.

use std::hash::Hasher;

/// SplitMix64.
pub struct Stream {
    state: u64,
    /// Normal scores come in pairs.
    spare: Option<f64>,
}

impl Stream {
    pub fn new(seed: u64) -> Self {
        Self { state: seed, spare: None }
    }

    /// A variable's own, so that no other's draws depend on it.
    pub(super) fn named(seed: u64, name: &str) -> Self {
        let mut hash = fnv::FnvHasher::default();
        hash.write(name.as_bytes());
        // Mixed, or near seeds would swap the streams of near names.
        Self::new(Self::new(seed).bits() ^ hash.finish())
    }

    #[inline]
    pub fn bits(&mut self) -> u64 {
        self.state = self.state.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (self.state ^ (self.state >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ (mixed >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        mixed ^ (mixed >> 31)
    }

    /// Between 0 and 1, and never either.
    #[inline]
    pub(super) fn uniform(&mut self) -> f64 {
        ((self.bits() >> 12) as i64 as f64 + 0.5) * f64::EPSILON
    }

    /// By Marsaglia's polar method.
    #[inline]
    pub(super) fn normal(&mut self) -> f64 {
        if let Some(spare) = self.spare.take() {
            return spare;
        }
        loop {
            let (x, y) = (2.0 * self.uniform() - 1.0, 2.0 * self.uniform() - 1.0);
            let square = x * x + y * y;
            if square < 1.0 {
                let factor = (-2.0 * libm::log(square) / square).sqrt();
                self.spare = Some(y * factor);
                return x * factor;
            }
        }
    }

    /// With a scale of 1 and a shape of 1 or more, by the method of Marsaglia and Tsang.
    #[inline]
    pub(super) fn gamma(&mut self, shape: f64) -> f64 {
        let middle = shape - 1.0 / 3.0;
        let spread = 1.0 / (9.0 * middle).sqrt();
        loop {
            let score = self.normal();
            let root = 1.0 + spread * score;
            let (cube, square, chance) = (root * root * root, score * score, self.uniform());
            let is_plainly_inside = chance < 1.0 - 0.0331 * square * square;
            let is_inside = || libm::log(chance) < 0.5 * square + middle * (1.0 - cube + libm::log(cube));
            if root > 0.0 && (is_plainly_inside || is_inside()) {
                return middle * cube;
            }
        }
    }

    /// The logarithm of a gamma draw of any shape. Under 1 the draw itself may be too small for a float.
    pub(super) fn log_gamma(&mut self, shape: f64) -> f64 {
        libm::log(self.gamma(shape + 1.0)) + libm::log(self.uniform()) / shape
    }

    /// Shares that add to 1, from the Dirichlet distribution with these counts.
    #[inline]
    pub(super) fn shares(&mut self, counts: &[f64], shares: &mut [f64]) {
        if counts.iter().all(|count| *count >= 1.0) {
            shares.iter_mut().zip(counts).for_each(|(share, count)| *share = self.gamma(*count));
        } else {
            shares.iter_mut().zip(counts).for_each(|(share, count)| *share = self.log_gamma(*count));
            let largest = shares.iter().copied().fold(f64::MIN, f64::max);
            shares.iter_mut().for_each(|share| *share = libm::exp(*share - largest));
        }
        let total: f64 = shares.iter().sum();
        shares.iter_mut().for_each(|share| *share /= total);
    }
}
