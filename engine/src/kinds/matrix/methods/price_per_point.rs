//! Price per quality point, as in tenders: each option's price over 100 times the weighted sum of its other criteria.
//!
//! Assumes that twice the quality is worth twice the price.

use super::linear::Linear;
use super::{Method, Runs, ScoredCell, Scoring, WeightLine};
use crate::base::error::{Error, ErrorKind, Result};
use crate::base::number::{Computed, Number, Tolerance, extremes};
use crate::base::words::quoted;
use crate::base::work::Work;
use crate::kinds::matrix::{Matrix, score_path};

pub static METHOD: Method = Method {
    name: "price_per_point",
    title: "Price per quality point",
    variant: "method_options.price names the price, whose weight and scale are ignored",
    description: "Divides each option's price by its quality, which is the weighted sum of the other criteria out of 100.",
    normalization: Some("Each score but the price is turned into a value from 0 to 1 by its fixed scale."),
    score_range: "above 0, in the unit of the price; lower is better",
    runs: Runs::Down,
    best_for: "Tenders that give the price no weight of its own: no bid's score depends on another bid.",
    handles_negative_scores: false,
    takes_a_price: true,
    score,
    ..Method::USUAL
};

/// A score is a quotient of quotients.
const TRUSTED_DIGITS: i32 = 20;

/// Quality for the money is a weighted sum, and puts the options in the same order.
struct PricePerPoint {
    /// Its terms are the values, each times the lowest price over the option's own.
    linear: Linear,
    values: Vec<Vec<Number>>,
    price: usize,
    lowest_price: Number,
}

fn score(matrix: &Matrix, shares: &[Number], _: Work) -> Result<Box<dyn Scoring>> {
    let index = matrix.price.ok_or_else(|| Error::internal("no criterion holds the prices"))?;
    let price = &matrix.criteria[index];
    let refuse = |option: usize, problem: String, hint: &str| {
        let message = format!("{} has {problem}, so it has no price per point.", quoted(&matrix.options[option]));
        Err(Error::new(ErrorKind::InvalidScores, message, hint).at(score_path(&matrix.options[option], &price.name)))
    };
    if let Some(option) = price.values.iter().position(|value| !value.is_positive()) {
        return refuse(
            option,
            format!("{} for {}", price.values[option], quoted(&price.name)),
            "Give it a price above 0.",
        );
    }
    let lowest_price = extremes(price.values.iter().copied()).0;
    let cheapness = price.values.iter().map(|own| lowest_price.over(*own)).collect::<Computed<Vec<_>>>()?;
    let mut values: Vec<Vec<Number>> = matrix.criteria.iter().map(|criterion| criterion.values.clone()).collect();
    values[index].fill(Number::ZERO);
    let terms = values.iter().map(|column| column.iter().zip(&cheapness).map(|(value, by)| value.times(*by)).collect());
    let linear = Linear::new(terms.collect::<Computed<_>>()?, shares, Tolerance::UNIT)?;
    if let Some(option) = linear.merits.iter().position(|merit| linear.tolerance.is_zero(*merit)) {
        return refuse(
            option,
            "a quality of 0".into(),
            "Rule it out with a threshold on quality, or correct its scores.",
        );
    }
    Ok(Box::new(PricePerPoint { linear, values, price: index, lowest_price }))
}

impl Scoring for PricePerPoint {
    fn merits(&self) -> &[Number] {
        &self.linear.merits
    }

    fn score(&self, merit: Number) -> Computed {
        Ok(self.lowest_price.over(merit.shifted(2)?)?.significant(TRUSTED_DIGITS))
    }

    /// A contribution is to the quality, as a fraction.
    fn cell(&self, option: usize, criterion: usize) -> Computed<ScoredCell> {
        let value = self.values[criterion][option];
        Ok(ScoredCell {
            normalized: value.settled(),
            contribution: value.times(self.linear.shares[criterion])?.settled(),
        })
    }

    /// Each difference as a fraction of what it is a difference in, so that price and quality compare.
    fn advantage(&self, a: usize, b: usize, criterion: usize) -> Computed {
        let quality = |option: usize| {
            Number::dot(self.values.iter().map(|column| column[option]).zip(self.linear.shares.iter().copied()))
        };
        let (of_a, of_b) = (quality(a)?, quality(b)?);
        if criterion == self.price {
            let (for_a, for_b) = (self.linear.merits[a].over(of_a)?, self.linear.merits[b].over(of_b)?);
            return for_a.minus(for_b)?.over(for_a.plus(for_b)?);
        }
        let lead = self.values[criterion][a].minus(self.values[criterion][b])?;
        lead.times(self.linear.shares[criterion])?.over(of_a.plus(of_b)?)
    }

    fn along(&self, criterion: usize) -> Computed<Box<dyn WeightLine + '_>> {
        self.linear.along(criterion)
    }

    fn linear(&self) -> Option<&Linear> {
        Some(&self.linear)
    }
}
