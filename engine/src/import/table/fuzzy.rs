//! Fuzzy numbers: the lowest, likeliest and highest figure, as in `(3, 5, 7)`. A trapezoid has two likeliest.

use crate::base::number::Number;

pub struct Fuzzy(Vec<Number>);

impl Fuzzy {
    pub fn read(cell: &str) -> Option<Self> {
        let inside = cell.strip_prefix(['(', '['])?.strip_suffix([')', ']'])?;
        let inside = if inside.contains(';') { inside.replace(',', ".") } else { inside.replace(',', ";") };
        let corner = |text: &str| Some(Number::read(text.trim()).ok()?.value);
        let corners: Vec<Number> = inside.split(';').map(corner).collect::<Option<_>>()?;
        ((3..=4).contains(&corners.len()) && corners.is_sorted()).then_some(Self(corners))
    }

    /// Rounded as a person would type it, so that ratings still look like ratings.
    pub fn mean(&self) -> Option<Number> {
        mean(&self.0).map(|mean| if mean.abs() < Number::ONE { mean.significant(4) } else { mean.rounded(2) })
    }

    pub fn likeliest(&self) -> Option<Number> {
        mean(&self.0[1..self.0.len() - 1])
    }
}

fn mean(figures: &[Number]) -> Option<Number> {
    Number::sum(figures.iter().copied()).ok()?.over(figures.len().into()).ok()
}
