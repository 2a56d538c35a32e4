//! What methods share when an option's merit is a weighted mean of one term a criterion.

use super::WeightLine;
use crate::base::number::{Computed, Number, Tolerance};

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
        let weight_of_others = Number::ONE.minus(self.shares[criterion])?;
        Ok(Box::new(Line { linear: self, criterion, weight_of_others }))
    }
}

struct Line<'a> {
    linear: &'a Linear,
    criterion: usize,
    weight_of_others: Number,
}

impl Line<'_> {
    fn term(&self, option: usize) -> Number {
        self.linear.terms[self.criterion][option]
    }

    fn part_of_others(&self, option: usize) -> Computed {
        self.linear.merits[option].minus(self.linear.weighted(option, self.criterion)?)
    }
}

impl WeightLine for Line<'_> {
    fn merits_at(&self, weight: Number, options: &[usize]) -> Computed<Vec<Number>> {
        let total = self.weight_of_others.plus(weight)?;
        // With a total of 0, the other weights are too small to leave a trace in 28 digits.
        let (others, own) =
            if total.is_zero() { (Number::ONE, total) } else { (Number::ONE.over(total)?, weight.over(total)?) };
        options
            .iter()
            .map(|&option| self.part_of_others(option)?.times(others)?.plus(self.term(option).times(own)?))
            .collect()
    }

    /// An option that is behind now gains on those ahead only if its term is beyond all of theirs.
    fn screen(&self, winner: usize, _: Number, _: Option<Number>) -> Box<dyn FnMut(usize) -> bool + '_> {
        let mut seen = self.term(winner)..=self.term(winner);
        Box::new(move |rival| {
            let term = self.term(rival);
            !seen.contains(&term) && {
                seen = term.min(*seen.start())..=term.max(*seen.end());
                true
            }
        })
    }

    fn level_at(&self, a: usize, b: usize) -> Computed<[Option<Number>; 2]> {
        let (lead, tolerance) = (self.part_of_others(a)?.minus(self.part_of_others(b)?)?, self.linear.tolerance);
        let catch_up = self.term(b).minus(self.term(a))?;
        let level = if tolerance.is_zero(catch_up) {
            None
        } else if tolerance.is_zero(lead) {
            Some(Number::ZERO)
        } else if lead.is_negative() == catch_up.is_negative() {
            lead.over(catch_up).ok()
        } else {
            None
        };
        Ok([level, None])
    }
}
