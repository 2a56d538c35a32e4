//! Must-haves: an option that is sure to fail one leaves before anything is scored.

use super::cell::Span;
use super::{Category, Criterion, Model, Normalization, Requirement};
use crate::base::error::{Error, ErrorKind, Result};
use crate::base::number::{Computed, Number, Tolerance, places_to_tell_all_apart};
use crate::base::words::{and_list, quoted};

/// One must-have that one option failed. The indices are those of the whole model.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Exclusion {
    pub option: usize,
    pub node: usize,
    pub reason: String,
}

/// How an option fares under one must-have.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Standing {
    Passes,
    /// It depends on how an uncertain cell turns out.
    AtRisk,
    Fails(String),
}

/// The nodes that have a must-have, in the model's order. A category comes with the shares of its criteria.
pub struct MustHaves(Vec<(usize, Vec<Number>)>);

impl Requirement {
    /// The bound that all from `low` to `high` is beyond, with words for that.
    fn broken_by(self, [low, high]: [Number; 2]) -> Option<(&'static str, Number)> {
        let under = self.min.filter(|min| high < *min).map(|min| ("under the minimum", min));
        under.or(self.max.filter(|max| low > *max).map(|max| ("over the maximum", max)))
    }

    fn standing_of(self, ends: [Number; 2], reason: impl FnOnce(&str, Number) -> String) -> Standing {
        match self.broken_by(ends) {
            Some((side, bound)) => Standing::Fails(reason(side, bound)),
            None if ends.iter().any(|&end| self.broken_by([end; 2]).is_some()) => Standing::AtRisk,
            None => Standing::Passes,
        }
    }
}

impl Criterion {
    fn standing(&self, option: usize) -> Standing {
        self.require.standing_of(self.ends(option), |side, bound| {
            let (name, shown) = (&self.name, self.shown_at(option));
            let is_one_of_two = self.levels().len() == 2 && matches!(self.cell(option).span, Span::Levels(_));
            if is_one_of_two || (self.is_yes_or_no && [Number::ZERO, Number::ONE].contains(&bound)) {
                format!("{name} is {shown}, and must be {}", self.shown(bound))
            } else {
                format!("{name} is {shown}, {side} of {}", self.shown(bound))
            }
        })
    }
}

impl Category {
    fn standing(&self, criteria: &[Criterion], shares: &[Number], option: usize) -> Computed<Standing> {
        let mut ends = [Number::ZERO; 2];
        for (criterion, share) in criteria[self.leaves.clone()].iter().zip(shares).filter(|(_, share)| !share.is_zero())
        {
            let (low, high) = criterion.valuer(Normalization::None).spread(option)?.extremes();
            ends = [ends[0].plus(share.times(low)?)?, ends[1].plus(share.times(high)?)?];
        }
        let [low, high] = ends.map(|end| Tolerance::for_size(ends).settle(end));
        Ok(self.require.standing_of([low, high], |side, bound| {
            let (nearest, hedge) = if high < bound { (high, "at most ") } else { (low, "at least ") };
            let shown = nearest.rounded(places_to_tell_all_apart([nearest, bound], 2));
            format!("{} is {}{shown}, {side} of {bound}", self.name, if low == high { "" } else { hedge })
        }))
    }
}

impl MustHaves {
    pub fn of(model: &Model) -> Result<Self> {
        let is_set = |require: &Requirement| *require != Requirement::default();
        let has_threshold = model.categories.iter().any(|category| is_set(&category.require));
        let dials = if has_threshold { model.dials()? } else { Vec::new() };
        let mut found = Vec::new();
        for node in model.nodes() {
            match model.category(node) {
                Some(category) if is_set(&category.require) => {
                    let shares = model.shares_within(node, &dials)?;
                    let weighted = category.leaves.clone().zip(&shares).filter(|(_, share)| share.is_positive());
                    let weighted: Vec<usize> = weighted.map(|(criterion, _)| criterion).collect();
                    model.check_independent(&weighted, &format!("The threshold on {}", quoted(&category.name)))?;
                    found.push((node, shares));
                }
                None if is_set(&model.criteria[node].require) => found.push((node, Vec::new())),
                _ => {}
            }
        }
        Ok(Self(found))
    }

    /// Each node, with how the option fares under it. The model's scores may have changed, but not its criteria.
    pub fn test(&self, model: &Model, option: usize) -> impl Iterator<Item = Computed<(usize, Standing)>> {
        self.0.iter().map(move |(node, shares)| match model.category(*node) {
            Some(category) => Ok((*node, category.standing(&model.criteria, shares, option)?)),
            None => Ok((*node, model.criteria[*node].standing(option))),
        })
    }
}

impl Model {
    pub(super) fn exclusions(&self) -> Result<Vec<Exclusion>> {
        let (must_haves, mut exclusions) = (MustHaves::of(self)?, Vec::new());
        for option in 0..self.options.len() {
            for tested in must_haves.test(self, option) {
                if let (node, Standing::Fails(reason)) = tested? {
                    exclusions.push(Exclusion { option, node, reason });
                }
            }
        }
        Ok(exclusions)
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
                let is_beyond_scales = |category: &Category| {
                    category.require.min.is_some_and(|min| min > Number::ONE)
                        && self.criteria[category.leaves.clone()].iter().all(|criterion| criterion.scale.is_some())
                };
                let hint = if self.categories.iter().any(is_beyond_scales) {
                    "Under fixed scales a category scores from 0 to 1. Write its threshold as a share, such as 0.6."
                } else {
                    "Relax a must-have, or add an option that meets them all."
                };
                let message = format!("Every option fails a must-have: {}.", and_list(failures));
                Err(Error::new(ErrorKind::NoEligibleOption, message, hint)
                    .at(format!("{}/require", self.path_of(first.node))))
            }
            _ => Ok(survivors),
        }
    }
}
