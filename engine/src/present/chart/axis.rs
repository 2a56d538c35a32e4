//! From values to pixels, with ticks at round decimals.

use crate::base::number::{Computed, Number};

pub struct Axis {
    low: Number,
    high: Number,
    from: i32,
    to: i32,
}

impl Axis {
    /// `low` is drawn at pixel `from`, and `high` at `to`.
    pub fn new((low, high): (Number, Number), from: i32, to: i32) -> Self {
        Self { low, high, from, to }
    }

    /// Widened to round values, with about `count` ticks between them.
    pub fn with_ticks(
        (low, high): (Number, Number),
        count: usize,
        from: i32,
        to: i32,
    ) -> Computed<(Self, Vec<Number>)> {
        let span =
            [high.minus(low)?, high.abs(), Number::ONE].into_iter().find(|span| !span.is_zero()).unwrap_or_default();
        let rough = span.over(count.into())?.max(Number::new(1, 27)).max(high.abs().shifted(-24)?);
        let mut steps = [1, 2, 5, 10].into_iter().map(|digits| Number::new(digits, 0).shifted(rough.magnitude()));
        let step = steps.find(|step| step.is_ok_and(|step| step >= rough)).unwrap_or(Ok(rough))?;
        let mut last = low.over(step)?.floor().times(step)?;
        let mut ticks = vec![last];
        while last < high || ticks.len() < 2 {
            last = last.plus(step)?;
            ticks.push(last);
        }
        Ok((Self::new((ticks[0], last), from, to), ticks))
    }

    pub fn pixel(&self, value: Number) -> i32 {
        let fraction = value.minus(self.low).and_then(|part| part.over(self.high.minus(self.low)?));
        self.from + (fraction.map_or(0.0, Number::to_f64) * f64::from(self.to - self.from)).round() as i32
    }
}

/// Moves labels apart until they are `gap` from each other, keeping their order and staying above `lowest`.
pub fn spread(wanted: &[i32], gap: i32, lowest: i32) -> Vec<i32> {
    let mut order: Vec<usize> = (0..wanted.len()).collect();
    order.sort_by_key(|&index| wanted[index]);
    let mut placed = wanted.to_vec();
    for pair in order.windows(2) {
        placed[pair[1]] = placed[pair[1]].max(placed[pair[0]] + gap);
    }
    let mut limit = lowest;
    for &index in order.iter().rev() {
        placed[index] = placed[index].min(limit);
        limit = placed[index] - gap;
    }
    placed
}
