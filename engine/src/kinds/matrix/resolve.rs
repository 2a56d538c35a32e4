//! From the user's model to the flat matrix that a method is given.

use std::borrow::Cow;

use super::flat::Matrix;
use super::value_scale::ValueScale;
use super::weight_tree::Dial;
use super::{Criterion, Direction, Model, Normalization, Requirement, score_path};
use crate::base::error::{Error, ErrorKind, Result};
use crate::base::number::Number;
use crate::base::words::{quoted, quoted_list};

const GIVE_A_SCALE: &str = r#"Give it a fixed scale, such as {"worst": 0, "best": 10}"#;

impl Model {
    /// For the options that meet the must-haves. A model that is flat already is only borrowed.
    pub fn resolve(&self, dials: &[Dial]) -> Result<Matrix<'_>> {
        let mut matrix = Matrix {
            options: &self.options,
            criteria: Cow::Borrowed(&self.criteria),
            method: self.method,
            normalization: self.normalization,
            parameters: &self.parameters,
            price: self.price(),
        };
        if self.categories.is_empty() && !self.has_scales() && !self.has_uncertain_cells() && matrix.price.is_none() {
            return Ok(matrix);
        }
        let weighted: Vec<usize> = (0..self.criteria.len()).filter(|&criterion| dials[criterion].counts).collect();
        if self.is_sum() {
            if self.normalization == Normalization::None {
                self.check_as_typed(&weighted)?;
            }
            matrix.normalization = Normalization::None;
        } else if self.price().is_some() {
            let hint = format!("{GIVE_A_SCALE}.");
            self.check_fixed(&weighted, "A price per point needs points that no other option changes", &hint)?;
        }
        let column = |index: usize| self.column(index, &dials[index]);
        matrix.criteria = (0..self.criteria.len()).map(column).collect::<Result<_>>()?;
        Ok(matrix)
    }

    /// The weighted sum is given the values to add up. Other methods are given those that a scale makes.
    fn column(&self, index: usize, dial: &Dial) -> Result<Criterion> {
        let criterion = &self.criteria[index];
        let mut column = Criterion {
            name: criterion.name.clone(),
            path: criterion.path.clone(),
            weight: dial.global,
            tuning: criterion.tuning.clone(),
            ..Criterion::default()
        };
        if self.price() == Some(index) || (criterion.scale.is_none() && !self.is_sum()) {
            return Ok(Criterion { direction: criterion.direction, values: criterion.values.clone(), ..column });
        }
        if criterion.normalization(self.normalization) == Normalization::Ratio {
            self.check_ratio(criterion, dial.counts)?;
        }
        column.values = criterion.valuer(self.normalization).means()?;
        if let Ok(Requirement { min, max }) = &mut column.tuning.bounds {
            (*min, *max) = (min.or(Some(Number::ZERO)), max.or(Some(Number::ONE)));
        }
        Ok(column)
    }

    fn check_ratio(&self, criterion: &Criterion, is_weighted: bool) -> Result<()> {
        let name = quoted(&criterion.name);
        let at = |option: usize| score_path(&self.options[option], &criterion.name);
        if let Some(option) = criterion.uncertain_options().next().filter(|_| is_weighted) {
            let message =
                format!("Ratio scaling cannot take the range of {} for {name}.", quoted(&self.options[option]));
            return Err(
                Error::new(ErrorKind::Unsupported, message, format!("{GIVE_A_SCALE}, or one score.")).at(at(option))
            );
        }
        let Some(option) = criterion.values.iter().position(|value| !value.is_positive()) else { return Ok(()) };
        let (who, value) = (quoted(&self.options[option]), criterion.values[option]);
        let message = format!("Ratio scaling needs every score above 0, but {who} has {value} for {name}.");
        Err(Error::new(ErrorKind::InvalidScores, message, format!("Correct the score. Or else: {GIVE_A_SCALE}."))
            .at(at(option)))
    }

    /// Whether these criteria can be added up under the normalization `none`.
    fn check_as_typed(&self, criteria: &[usize]) -> Result<()> {
        let criteria = criteria.iter().map(|&index| &self.criteria[index]);
        let (scaled, bare): (Vec<_>, Vec<_>) = criteria.partition(|criterion| criterion.scale.is_some());
        if let (Some(scaled), Some(bare)) = (scaled.first(), bare.first()) {
            let message = format!(
                "{} has a scale and {} has none, so they cannot be added up as typed.",
                quoted(&scaled.name),
                quoted(&bare.name)
            );
            let hint = "Give every weighted criterion a scale, or rescale those without from worst to best.";
            return Err(Error::new(ErrorKind::Unsupported, message, hint).at(format!("{}/scale", bare.path)));
        }
        bare.into_iter().try_for_each(Criterion::check_adds_up)
    }

    fn check_fixed(&self, criteria: &[usize], need: &str, hint: &str) -> Result<()> {
        let loose =
            criteria.iter().map(|&index| &self.criteria[index]).filter(|criterion| !criterion.has_fixed_scale());
        let loose: Vec<&Criterion> = loose.collect();
        let Some(first) = loose.first() else { return Ok(()) };
        let names = quoted_list(loose.iter().map(|criterion| &criterion.name));
        let message = format!("{need}, but {names} {} no fixed scale.", if loose.len() == 1 { "has" } else { "have" });
        Err(Error::new(ErrorKind::Unsupported, message, hint).at(format!("{}/scale", first.path)))
    }

    /// Whether a weighted sum of these criteria is the same whatever the other options are. `user` is what needs that.
    pub fn check_independent(&self, criteria: &[usize], user: &str) -> Result<()> {
        let is_ratio = |&index: &usize| self.criteria[index].scale == Some(ValueScale::Ratio);
        if self.normalization == Normalization::None && !criteria.iter().any(is_ratio) {
            return self.check_as_typed(criteria);
        }
        let hint = format!("{GIVE_A_SCALE}. Or add up ratings as typed, with no normalization.");
        self.check_fixed(criteria, &format!("{user} needs scores that no other option changes"), &hint)
    }

    /// False for a criterion that the model would be refused for, if it had any weight.
    pub(super) fn can_weigh(&self, index: usize) -> bool {
        let criterion = &self.criteria[index];
        if let Some(price) = self.price() {
            return index != price && criterion.has_fixed_scale();
        }
        if !self.is_sum() {
            return true;
        }
        let would_mix = self.normalization == Normalization::None && criterion.scale.is_some() != self.weighs_a_scale();
        match criterion.normalization(self.normalization) {
            _ if would_mix => false,
            Normalization::None => criterion.has_fixed_scale() || criterion.direction == Direction::Benefit,
            Normalization::Ratio => criterion.uncertain_options().next().is_none(),
            Normalization::MinMax => true,
        }
    }
}

impl Criterion {
    /// For one that has weight, where scores are added up as typed.
    pub(super) fn check_adds_up(&self) -> Result<()> {
        if self.direction == Direction::Benefit {
            return Ok(());
        }
        Err(Error::new(
            ErrorKind::InvalidDirection,
            format!("Lower is better for {}, so its scores cannot be added up as typed.", quoted(&self.name)),
            "Rescale from worst to best, which is the default normalization, or rate it so that higher is better.",
        )
        .at(format!("{}/direction", self.path)))
    }
}
