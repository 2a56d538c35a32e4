//! Seeded random numbers. Results are promised for a seed, so none of this may change.

use std::hash::Hasher;

/// SplitMix64.
pub struct Stream {
    state: u64,
}

impl Stream {
    pub fn new(seed: u64) -> Self {
        Self { state: seed }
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
        fraction(self.bits())
    }
}

/// Between 0 and 1, from the highest 52 bits.
#[inline]
pub(super) fn fraction(bits: u64) -> f64 {
    ((bits >> 12) as i64 as f64 + 0.5) * f64::EPSILON
}
