//! How well comparisons of pairs agree with each other.

use crate::base::number::Number;

const ACCEPTABLE: Number = Number::new(1, 1);

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Consistency {
    pub is_geometric: bool,
    pub lambda: Number,
    pub random_index: Number,
    pub ratio: Number,
    /// `None` if every judgment fits.
    pub worst: Option<Misfit>,
}

/// A judgment that `a` is `ratio` times as important as `b`, which the other judgments put nearer to `suggested`.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Misfit {
    /// Its place among the comparisons.
    pub index: usize,
    pub a: usize,
    pub b: usize,
    pub ratio: Number,
    pub suggested: Number,
    /// The consistency ratio with the suggestion taken.
    pub ratio_then: Number,
}

/// A ratio as it would be typed: 3, or 1/3.
pub fn written(ratio: Number) -> String {
    let inverse = Number::ONE.over(ratio).unwrap_or_default().significant(20);
    if ratio < Number::ONE && inverse.places() == 0 { format!("1/{inverse}") } else { ratio.significant(6).to_string() }
}

impl Consistency {
    pub fn is_acceptable(&self) -> bool {
        self.ratio <= ACCEPTABLE
    }

    pub fn described(&self, names: &[String]) -> String {
        let ratio = self.ratio.fixed(crate::base::number::places_to_tell_apart(self.ratio, ACCEPTABLE, 2));
        if self.is_acceptable() {
            return format!(
                "The answers agree well enough: their consistency ratio is {ratio}, and up to 0.10 is usual."
            );
        }
        let Some(Misfit { a, b, ratio: given, suggested, .. }) = self.worst else {
            return format!(
                "The answers disagree: their consistency ratio is {ratio}, over 0.10. No one of them is to blame."
            );
        };
        format!(
            "The answers disagree: their consistency ratio is {ratio}, over 0.10. The one that fits worst puts {} at \
             {} times {}, and the others suggest {}.",
            names[a],
            written(given),
            names[b],
            written(suggested),
        )
    }
}
