//! Writing figures that are read side by side, so that those that differ never print alike.

use super::Unit;
use crate::base::number::typed::is_currency;
use crate::base::number::{Number, Rounding};

const MOST_PLACES: u32 = 28;
/// Computed figures that agree this far differ only by noise.
const TRUSTED_DIGITS: i32 = 20;

#[derive(Debug, Clone)]
pub struct Figures {
    unit: Unit,
    /// Ascending, each once.
    known: Vec<Number>,
    /// The digits that a figure has unless it needs more.
    digits: i32,
}

impl Figures {
    pub fn new(unit: &Unit, figures: impl IntoIterator<Item = Number>) -> Self {
        let mut known: Vec<Number> = figures.into_iter().map(|figure| figure.significant(TRUSTED_DIGITS)).collect();
        known.sort_unstable();
        known.dedup();
        Self { unit: unit.clone(), known, digits: if *unit == Unit::Percentage { 3 } else { 4 } }
    }

    /// Probabilities, which never round to 0% or 100% unless they are that.
    pub fn chances(chances: impl IntoIterator<Item = Number>) -> Self {
        let chances = chances.into_iter().chain([Number::ZERO, Number::ONE]);
        Self { digits: 2, ..Self::new(&Unit::Percentage, chances) }
    }

    pub fn write(&self, figure: Number) -> String {
        self.write_rounded(figure, Rounding::HalfAway)
    }

    /// For a limit that must still hold as it is printed.
    pub fn write_rounded(&self, figure: Number, rounding: Rounding) -> String {
        self.unit.write(self.rounded(figure, rounding))
    }

    fn rounded(&self, figure: Number, rounding: Rounding) -> Number {
        let figure = figure.significant(TRUSTED_DIGITS);
        let below = self.known[..self.known.partition_point(|known| *known < figure)].last();
        let above = self.known.get(self.known.partition_point(|known| *known <= figure));
        let least = (self.digits - 1 - figure.magnitude()).max(0).unsigned_abs();
        let least =
            if figure.abs() >= Number::ONE && self.unit.name().is_some_and(is_currency) { least.min(2) } else { least };
        let apart = (least..=MOST_PLACES).find_map(|places| {
            let shown = figure.rounded_by(rounding, places.cast_signed()).ok()?;
            let is_apart = below.is_none_or(|below| below.rounded(places) < shown)
                && above.is_none_or(|above| above.rounded(places) > shown);
            is_apart.then_some(shown)
        });
        apart.unwrap_or(figure)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::number::n;

    #[test]
    fn only_near_figures_get_more_digits() {
        let values = ["1000.04", "1000.01", "72.6049", "-5000.5"].map(n);
        let figures = Figures::new(&Unit::Named("$".into()), values);
        assert_eq!(values.map(|value| figures.write(value)), ["$1,000.04", "$1,000.01", "$72.60", "-$5,001"]);
        let values = ["0.334", "0.332", "0.61", "0.9999", "0.005"].map(n);
        let chances = Figures::chances(values);
        assert_eq!(values.map(|value| chances.write(value)), ["33.4%", "33.2%", "61%", "99.99%", "0.5%"]);
    }
}
