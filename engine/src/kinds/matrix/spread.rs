//! The values that an uncertain cell may turn out to have, and how likely each is.

use crate::base::number::{Computed, Number, extremes};

/// Never empty. Its chances add up to 1.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Spread(pub Vec<Piece>);

/// With this chance, any value from one end to the other is as likely. The ends may be the same.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Piece {
    pub chance: Number,
    pub ends: [Number; 2],
}

impl Spread {
    pub fn mean(&self) -> Computed {
        let doubled = self.0.iter().map(|Piece { chance, ends }| chance.times(ends[0].plus(ends[1])?));
        Number::sum(doubled.collect::<Computed<Vec<_>>>()?)?.over(Number::TWO)
    }

    /// The lowest and the highest.
    pub fn extremes(&self) -> (Number, Number) {
        extremes(self.0.iter().flat_map(|piece| piece.ends))
    }

    /// By how much it passes a mark, on average, counting 0 where it does not.
    pub fn mean_excess(&self, mark: Number) -> Computed {
        let mut total = Number::ZERO;
        for Piece { chance, ends } in &self.0 {
            let (low, high) = (ends[0].min(ends[1]).minus(mark)?, ends[0].max(ends[1]).minus(mark)?);
            let doubled = match (low.is_negative(), high.is_positive()) {
                (_, false) => Number::ZERO,
                (false, true) => low.plus(high)?,
                (true, true) => high.over(high.minus(low)?)?.times(high)?,
            };
            total = total.plus(chance.times(doubled)?)?;
        }
        total.over(Number::TWO)
    }
}
