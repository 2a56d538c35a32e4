//! What methods share when an option's merit is a weighted mean of one term a criterion.

use super::WeightLine;
use crate::number::{Computed, Number, Tolerance};

pub struct Linear {
    /// By criterion, then by option.
    pub terms: Vec<Vec<Number>>,
    pub shares: Vec<Number>,
    pub merits: Vec<Number>,
    pub tolerance: Tolerance,
}

impl Linear {
    pub fn new(terms: Vec<Vec<Number>>, shares: &[Number], tolerance: Tolerance) -> Computed<Self> {
        let options = terms.first().map_or(0, Vec::len);
        let merit = |option| Number::dot(terms.iter().zip(shares).map(|(terms, share)| (terms[option], *share)));
        let merits = (0..options).map(merit).collect::<Computed<_>>()?;
        Ok(Self { terms, shares: shares.to_vec(), merits, tolerance })
    }

    pub fn weighted(&self, option: usize, criterion: usize) -> Computed {
        self.shares[criterion].times(self.terms[criterion][option])
    }

    pub fn advantage(&self, a: usize, b: usize, criterion: usize) -> Computed {
        self.weighted(a, criterion)?.minus(self.weighted(b, criterion)?)
    }

    pub fn along(&self, criterion: usize) -> Computed<Box<dyn WeightLine + '_>> {
        let without = |(option, merit): (usize, &Number)| merit.minus(self.weighted(option, criterion)?);
        Ok(Box::new(Line {
            terms: &self.terms[criterion],
            from_others: self.merits.iter().enumerate().map(without).collect::<Computed<_>>()?,
            weight_of_others: Number::ONE.minus(self.shares[criterion])?,
            tolerance: self.tolerance,
        }))
    }
}

struct Line<'a> {
    terms: &'a [Number],
    from_others: Vec<Number>,
    weight_of_others: Number,
    tolerance: Tolerance,
}

impl WeightLine for Line<'_> {
    fn merits_at(&self, weight: Number) -> Computed<Vec<Number>> {
        let total = self.weight_of_others.plus(weight)?;
        if total.is_zero() {
            // The other weights are too small to leave a trace in 28 digits.
            return Ok(self.from_others.clone());
        }
        let (others, own) = (Number::ONE.over(total)?, weight.over(total)?);
        self.from_others.iter().zip(self.terms).map(|(rest, term)| rest.times(others)?.plus(term.times(own)?)).collect()
    }

    fn level_at(&self, a: usize, b: usize) -> Computed<[Option<Number>; 2]> {
        let lead = self.from_others[a].minus(self.from_others[b])?;
        let catch_up = self.terms[b].minus(self.terms[a])?;
        let level = if self.tolerance.is_zero(catch_up) {
            None
        } else if self.tolerance.is_zero(lead) {
            Some(Number::ZERO)
        } else if lead.is_negative() == catch_up.is_negative() {
            lead.over(catch_up).ok()
        } else {
            None
        };
        Ok([level, None])
    }
}
