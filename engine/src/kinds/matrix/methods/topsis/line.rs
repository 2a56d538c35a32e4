//! TOPSIS as one weight moves.
//!
//! With s the square of that criterion's factor, each squared distance is a straight line in s.
//! Two options are level when worst(a) × best(b) = worst(b) × best(a), which is a quadratic in s.

use std::cell::OnceCell;

use super::column::End;
use super::distances::{Topsis, closeness};
use super::screen::Screen;
use crate::base::number::{Computed, Number, Scale, Tolerance};
use crate::kinds::matrix::methods::WeightLine;
use crate::kinds::matrix::methods::length::Length;

pub struct Line<'a> {
    topsis: &'a Topsis,
    criterion: usize,
    full_factor: Number,
    /// Each option's distance from the worst case and from the best over the other criteria, once it has been needed.
    from_others: Vec<OnceCell<Computed<[Number; 2]>>>,
}

impl<'a> Line<'a> {
    pub fn new(topsis: &'a Topsis, criterion: usize) -> Computed<Self> {
        let full_factor = topsis.columns[criterion].full_factor.value()?;
        Ok(Self { topsis, criterion, full_factor, from_others: vec![OnceCell::new(); topsis.merits.len()] })
    }

    fn distance_of_others(&self, option: usize, end: End) -> Computed {
        let distance = |end| self.topsis.distance_without(self.criterion, option, end);
        self.from_others[option]
            .get_or_init(|| Ok([distance(End::Worst)?, distance(End::Best)?]))
            .map(|distances| distances[end as usize])
    }

    fn gap(&self, option: usize, end: End) -> Computed {
        end.gap(self.topsis.columns[self.criterion].min_max[option])
    }

    /// worst(a) × best(b), as coefficients of 1, s and s².
    fn product(&self, a: usize, b: usize, scale: Scale) -> Computed<[Number; 3]> {
        let squared = |option, end| {
            Ok([scale.down(self.distance_of_others(option, end)?)?.squared()?, self.gap(option, end)?.squared()?])
        };
        let ([p, q], [r, s]) = (squared(a, End::Worst)?, squared(b, End::Best)?);
        Ok([p.times(r)?, Number::dot([(p, s), (q, r)])?, q.times(s)?])
    }
}

impl WeightLine for Line<'_> {
    fn merits_at(&self, weight: Number, options: &[usize]) -> Computed<Vec<Number>> {
        let factor = self.full_factor.times(weight)?;
        let distance = |option, end| {
            Length::of(&[self.distance_of_others(option, end)?, factor.times(self.gap(option, end)?)?])?.value()
        };
        options.iter().map(|&option| closeness(distance(option, End::Worst)?, distance(option, End::Best)?)).collect()
    }

    fn screen(&self, winner: usize, from: Number, to: Option<Number>) -> Box<dyn FnMut(usize) -> bool + '_> {
        let factors = [Some(from), to].map(|weight| self.full_factor.times(weight?).ok());
        let screen = Screen::new(&self.topsis.sketch, self.criterion, winner, factors);
        Box::new(move |rival| screen.may_cross(rival))
    }

    fn level_at(&self, a: usize, b: usize) -> Computed<[Option<Number>; 2]> {
        let distances = [a, b]
            .into_iter()
            .flat_map(|option| [End::Worst, End::Best].map(|end| self.distance_of_others(option, end)));
        let scale = Scale::of(distances.collect::<Computed<Vec<_>>>()?);
        let (ahead, behind) = (self.product(a, b, scale)?, self.product(b, a, scale)?);
        let mut coefficients = [Number::ZERO; 3];
        for (power, coefficient) in coefficients.iter_mut().enumerate() {
            if !Tolerance::UNIT.equal(ahead[power], behind[power]) {
                *coefficient = ahead[power].minus(behind[power])?;
            }
        }
        // A root that is negative, or too far off to hold, is no crossing.
        let weight = |root: Number| scale.up(root.sqrt()?)?.over(self.full_factor);
        Ok(roots(coefficients)?.map(|root| weight(root?).ok()))
    }
}

/// The real roots of c + b s + a s², by the form that does not subtract near values.
fn roots(coefficients: [Number; 3]) -> Computed<[Option<Number>; 2]> {
    if coefficients.iter().all(|coefficient| coefficient.is_positive())
        || coefficients.iter().all(|coefficient| coefficient.is_negative())
    {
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
