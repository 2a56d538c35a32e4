//! Must-haves: an option that fails one leaves before anything is scored.

use super::{Criterion, Matrix};
use crate::base::error::{Error, ErrorKind, Result};
use crate::base::number::Number;
use crate::base::words::and_list;

/// One must-have that one option failed. The indices are those of the whole matrix.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Exclusion {
    pub option: usize,
    pub criterion: usize,
    pub reason: String,
}

impl Criterion {
    fn failure(&self, option: usize) -> Option<String> {
        let value = self.values[option];
        let under = self.require.min.filter(|min| value < *min).map(|min| ("under the minimum", min));
        let over = self.require.max.filter(|max| value > *max).map(|max| ("over the maximum", max));
        let (side, bound) = under.or(over)?;
        let (name, shown) = (&self.name, self.shown(value));
        Some(if self.is_yes_or_no && [Number::ZERO, Number::ONE].contains(&bound) {
            format!("{name} is {shown}, and must be {}", self.shown(bound))
        } else {
            format!("{name} is {shown}, {side} of {}", self.shown(bound))
        })
    }
}

impl Matrix {
    pub(super) fn exclusions(&self) -> Vec<Exclusion> {
        let has_bound =
            |(_, criterion): &(usize, &Criterion)| criterion.require.min.or(criterion.require.max).is_some();
        let bounded: Vec<_> = self.criteria.iter().enumerate().filter(has_bound).collect();
        let failures = |option| {
            bounded.iter().filter_map(move |&(criterion, bounded)| {
                Some(Exclusion { option, criterion, reason: bounded.failure(option)? })
            })
        };
        (0..self.options.len()).flat_map(failures).collect()
    }

    /// The options that failed nothing; an error if there are none.
    pub(super) fn survivors(&self, exclusions: &[Exclusion]) -> Result<Vec<usize>> {
        let failed = |option: &usize| exclusions.binary_search_by_key(option, |exclusion| exclusion.option).is_ok();
        let survivors: Vec<usize> = (0..self.options.len()).filter(|option| !failed(option)).collect();
        match exclusions.first() {
            Some(first) if survivors.is_empty() => {
                let failures = exclusions
                    .iter()
                    .map(|exclusion| format!("{} ({})", self.options[exclusion.option], exclusion.reason));
                Err(Error::new(
                    ErrorKind::NoEligibleOption,
                    format!("Every option fails a must-have: {}.", and_list(failures)),
                    "Relax a must-have, or add an option that meets them all.",
                )
                .at(format!("/criteria/{}/require", first.criterion)))
            }
            _ => Ok(survivors),
        }
    }

    /// The same matrix with only these options.
    pub fn keeping(&self, options: &[usize]) -> Self {
        let mut kept = self.clone();
        kept.options = options.iter().map(|&option| self.options[option].clone()).collect();
        for criterion in &mut kept.criteria {
            criterion.values = options.iter().map(|&option| criterion.values[option]).collect();
        }
        kept
    }
}
