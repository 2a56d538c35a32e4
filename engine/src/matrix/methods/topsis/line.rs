//! TOPSIS as one weight moves.
//!
//! With s the square of that criterion's factor, each squared distance is a straight line in s.
//! Two options are level when worst(a) × best(b) = worst(b) × best(a), which is a quadratic in s.

use super::{End, closeness};
use crate::matrix::methods::WeightLine;
use crate::matrix::methods::length::Length;
use crate::number::{Computed, Number, Scale, Tolerance};

pub struct Line<'a> {
    min_max: &'a [Number],
    full_factor: Number,
    /// Each option's distance from the worst case and from the best, over the other criteria.
    from_others: Vec<[Number; 2]>,
    scale: Scale,
}

impl<'a> Line<'a> {
    pub fn new(min_max: &'a [Number], full_factor: Number, from_others: Vec<[Number; 2]>) -> Self {
        let scale = Scale::of(from_others.iter().flatten().copied());
        Self { min_max, full_factor, from_others, scale }
    }

    /// A squared distance as `[constant, slope]`.
    fn squared_distance(&self, option: usize, end: End) -> Computed<[Number; 2]> {
        let from_others = self.scale.down(self.from_others[option][end as usize])?;
        Ok([from_others.squared()?, end.gap(self.min_max[option])?.squared()?])
    }

    /// worst(a) × best(b), as coefficients of 1, s and s².
    fn product(&self, a: usize, b: usize) -> Computed<[Number; 3]> {
        let ([p, q], [r, s]) = (self.squared_distance(a, End::Worst)?, self.squared_distance(b, End::Best)?);
        Ok([p.times(r)?, Number::dot([(p, s), (q, r)])?, q.times(s)?])
    }
}

impl WeightLine for Line<'_> {
    fn merits_at(&self, weight: Number) -> Computed<Vec<Number>> {
        let factor = self.full_factor.times(weight)?;
        let merit = |(min_max, from_others): (&Number, &[Number; 2])| {
            let distance =
                |end: End| Length::of(&[from_others[end as usize], factor.times(end.gap(*min_max)?)?])?.value();
            closeness(distance(End::Worst)?, distance(End::Best)?)
        };
        self.min_max.iter().zip(&self.from_others).map(merit).collect()
    }

    fn level_at(&self, a: usize, b: usize) -> Computed<[Option<Number>; 2]> {
        let (ahead, behind) = (self.product(a, b)?, self.product(b, a)?);
        let mut coefficients = [Number::ZERO; 3];
        for (power, coefficient) in coefficients.iter_mut().enumerate() {
            if !Tolerance::UNIT.equal(ahead[power], behind[power]) {
                *coefficient = ahead[power].minus(behind[power])?;
            }
        }
        // A root that is negative, or too far off to hold, is no crossing.
        let weight = |root: Number| self.scale.up(root.sqrt()?)?.over(self.full_factor);
        Ok(roots(coefficients)?.map(|root| weight(root?).ok()))
    }
}

/// The real roots of c + b s + a s², by the form that does not subtract near values.
fn roots(coefficients: [Number; 3]) -> Computed<[Option<Number>; 2]> {
    if coefficients.iter().all(|it| it.is_positive()) || coefficients.iter().all(|it| it.is_negative()) {
        return Ok([None, None]);
    }
    let scale = Scale::of(coefficients);
    let [c, b, a] = coefficients.map(|coefficient| scale.down(coefficient));
    let (c, b, a) = (c?, b?, a?);
    let Ok(root) = b.squared()?.minus(a.times(c)?.times(Number::new(4, 0))?)?.sqrt() else {
        return Ok([None, None]);
    };
    let q = -b.plus(if b.is_negative() { -root } else { root })?.over(Number::TWO)?;
    Ok([q.over(a).ok(), c.over(q).ok()])
}
