//! The classical rules for choosing from a payoff table.

use super::Table;
use super::gains::Gains;
use crate::base::number::{Computed, Number, extremes};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Rule {
    CertaintyEquivalent,
    ExpectedValue,
    Maximin,
    Maximax,
    MinimaxRegret,
    Hurwicz,
    Laplace,
}

/// What one rule makes of the options.
#[derive(Debug, Clone)]
pub struct Judgment {
    pub rule: Rule,
    /// In the user's units.
    pub values: Vec<Number>,
    /// Every tied option, in input order.
    pub best: Vec<usize>,
}

impl Rule {
    /// The first that applies to a table is the one that its verdict goes by, if it has probabilities.
    pub const ALL: [Self; 7] = [
        Self::CertaintyEquivalent,
        Self::ExpectedValue,
        Self::Maximin,
        Self::Maximax,
        Self::MinimaxRegret,
        Self::Hurwicz,
        Self::Laplace,
    ];

    /// In results.
    pub fn key(self) -> &'static str {
        self.words()[0]
    }

    pub fn title(self) -> &'static str {
        self.words()[1]
    }

    /// What it goes by.
    pub fn basis(self) -> &'static str {
        self.words()[2]
    }

    fn words(self) -> [&'static str; 3] {
        match self {
            Self::CertaintyEquivalent => {
                ["certainty_equivalent", "Certainty equivalent", "its value allowing for risk"]
            }
            Self::ExpectedValue => ["expected_value", "Expected value", "the expected value"],
            Self::Maximin => ["maximin", "Maximin", "the worst case"],
            Self::Maximax => ["maximax", "Maximax", "the best case"],
            Self::MinimaxRegret => ["minimax_regret", "Minimax regret", "the largest regret"],
            Self::Hurwicz => ["hurwicz", "Hurwicz", "a blend of best and worst"],
            Self::Laplace => ["laplace", "Laplace", "the plain average"],
        }
    }

    /// An option's merit, higher being better; `None` if the table lacks what the rule needs.
    fn merit(self, table: &Table, all: &Gains, option: usize) -> Computed<Option<Number>> {
        let gains = &all.rows[option];
        let (worst, best) = extremes(gains.iter().copied());
        let gamble = table.probabilities.as_ref().map(|prior| prior.chances.iter().copied().zip(gains.iter().copied()));
        match self {
            Self::CertaintyEquivalent => gamble
                .filter(|_| table.attitude.risk_tolerance.is_some())
                .map(|gamble| table.attitude.worth(gamble, all.scale))
                .transpose(),
            Self::ExpectedValue => gamble.map(Number::dot).transpose(),
            Self::Maximin => Ok(Some(worst)),
            Self::Maximax => Ok(Some(best)),
            Self::MinimaxRegret => {
                let regrets = all.best.iter().zip(gains).map(|(best, gain)| best.minus(*gain));
                Ok(Some(-extremes(regrets.collect::<Computed<Vec<_>>>()?).1))
            }
            Self::Hurwicz => worst.plus(best.minus(worst)?.times(table.hurwicz_alpha)?).map(Some),
            Self::Laplace => Number::sum(gains.iter().copied())?.over(gains.len().into()).map(Some),
        }
    }

    pub(super) fn judge(self, table: &Table, all: &Gains) -> Computed<Option<Judgment>> {
        let merits = (0..all.rows.len()).map(|option| self.merit(table, all, option));
        let Some(merits) = merits.collect::<Computed<Option<Vec<_>>>>()? else { return Ok(None) };
        let value = |&merit: &Number| {
            all.scale.result(if self == Self::MinimaxRegret { -merit } else { table.attitude.objective.orient(merit) })
        };
        Ok(Some(Judgment {
            rule: self,
            values: merits.iter().map(value).collect::<Computed<_>>()?,
            best: all.scale.tolerance().highest(&merits),
        }))
    }
}
