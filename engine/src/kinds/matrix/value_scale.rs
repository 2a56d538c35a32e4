//! A criterion's scale, which says what each score is worth from 0 to 1.

use crate::base::number::{Computed, Number};

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum ValueScale {
    /// A fraction of the best among the eligible options. The others are *fixed*: no option changes them.
    Ratio,
    Curve(Curve),
    /// Worst first. The number in a cell is its level's value.
    Levels(Vec<Level>),
}

/// Straight lines between two points or more, each `[score, value]`, by rising score. It is flat beyond its ends.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Curve(pub Vec<[Number; 2]>);

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Level {
    pub name: String,
    pub value: Number,
}

impl ValueScale {
    /// Whether its value ever rises as the score does, and whether it ever falls.
    pub fn rises_and_falls(&self) -> [bool; 2] {
        match self {
            Self::Ratio => [false, false],
            Self::Levels(_) => [true, false],
            Self::Curve(Curve(points)) => {
                let steps = || points.windows(2).map(|pair| pair[1][1].cmp(&pair[0][1]));
                [steps().any(|step| step.is_gt()), steps().any(|step| step.is_lt())]
            }
        }
    }
}

impl Curve {
    /// Its least and its greatest score.
    pub fn ends(&self) -> [Number; 2] {
        [self.0[0][0], self.0[self.0.len() - 1][0]]
    }

    pub fn corners(&self) -> impl Iterator<Item = Number> {
        self.0.iter().map(|[score, _]| *score)
    }

    pub fn value(&self, score: Number) -> Computed {
        let after = self.0.partition_point(|[corner, _]| *corner <= score);
        let [left, from] = self.0[after.saturating_sub(1)];
        match self.0.get(after).filter(|_| after > 0) {
            Some(&[right, to]) => from.plus(score.minus(left)?.over(right.minus(left)?)?.times(to.minus(from)?)?),
            None => Ok(from),
        }
    }
}

/// The place of the level with this name, in any case.
pub fn find_level<'a>(names: impl IntoIterator<Item = &'a str> + Clone, name: &str) -> Option<usize> {
    let name = name.trim();
    names.clone().into_iter().position(|known| known == name).or_else(|| {
        let lower = name.to_lowercase();
        names.into_iter().position(|known| known.to_lowercase() == lower)
    })
}
