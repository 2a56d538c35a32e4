//! A matrix as its user has it: criteria in categories, with scales, formulas and uncertain cells.

use std::ops::Range;

use super::flat::{Cost, Method, Parameters};
use super::normalization::MIN_MAX;
use super::{Criterion, Normalization, Requirement};
use crate::base::error::pointer;
use crate::base::limits;
use crate::base::number::Number;

/// Checked: names are unique, every cell is filled, and among any siblings some weight is above 0.
///
/// A *node* is a criterion or a category. Nodes are numbered with the criteria first.
#[derive(Debug, Clone)]
pub struct Model {
    pub options: Vec<String>,
    /// Those that have scores, depth first.
    pub criteria: Vec<Criterion>,
    /// Each before those inside it.
    pub categories: Vec<Category>,
    /// The criteria that have a formula, each after those that it reads.
    pub computed: Vec<usize>,
    pub method: &'static Method,
    pub normalization: Normalization,
    pub parameters: Parameters,
    /// The criterion that `method_options.price` names.
    pub named_price: Option<usize>,
    /// Whether every weight was typed with a percent sign.
    pub weights_are_percentages: bool,
}

#[derive(Debug, Clone, Default)]
pub struct Category {
    pub name: String,
    /// Where it stands in the model.
    pub path: String,
    pub parent: Option<usize>,
    /// `None` if it takes its children's total.
    pub weight: Option<Number>,
    /// Of its own weighted sum.
    pub require: Requirement,
    pub note: String,
    /// The criteria in it, at any depth.
    pub leaves: Range<usize>,
}

impl Model {
    pub fn category(&self, node: usize) -> Option<&Category> {
        self.categories.get(node.checked_sub(self.criteria.len())?)
    }

    pub fn name_of(&self, node: usize) -> &str {
        self.category(node).map_or_else(|| &self.criteria[node].name, |category| &category.name)
    }

    pub fn path_of(&self, node: usize) -> &str {
        self.category(node).map_or_else(|| &self.criteria[node].path, |category| &category.path)
    }

    /// The node of the category that holds it.
    pub fn parent_of(&self, node: usize) -> Option<usize> {
        let parent = self.category(node).map_or_else(|| self.criteria[node].parent, |category| category.parent);
        parent.map(|category| self.criteria.len() + category)
    }

    /// The criteria that make up a node: itself, or those in it.
    pub fn leaves_of(&self, node: usize) -> Range<usize> {
        self.category(node).map_or(node..node + 1, |category| category.leaves.clone())
    }

    /// Every node, in the order of the model's text.
    pub fn nodes(&self) -> Vec<usize> {
        let count = self.criteria.len();
        let mut nodes: Vec<usize> = (count..count + self.categories.len()).chain(0..count).collect();
        nodes.sort_by_key(|&node| self.leaves_of(node).start);
        nodes
    }

    /// The criterion that holds the prices, under a method that divides by them.
    pub fn price(&self) -> Option<usize> {
        self.named_price.filter(|_| self.method.takes_a_price)
    }

    /// Whether the method is the weighted sum, which alone leaves the scaling to the model.
    pub fn is_sum(&self) -> bool {
        self.method.normalization.is_none()
    }

    pub fn has_scales(&self) -> bool {
        self.criteria.iter().any(|criterion| criterion.scale.is_some())
    }

    pub fn has_budgets(&self) -> bool {
        self.criteria.iter().any(|criterion| criterion.budget.is_some())
    }

    pub fn has_uncertain_cells(&self) -> bool {
        self.criteria.iter().any(|criterion| criterion.uncertain_options().next().is_some())
    }

    /// Whether a criterion is there for a formula, a budget or a price to use, and so is meant to have no weight.
    pub fn is_only_a_figure(&self, criterion: usize) -> bool {
        let own = &self.criteria[criterion];
        let is_read = || self.computed.iter().any(|&other| self.criteria[other].reads().any(|read| read == criterion));
        self.price() == Some(criterion) || (own.weight.is_zero() && (own.budget.is_some() || is_read()))
    }

    /// How scores are put on one scale, in words.
    pub fn scaling(&self) -> String {
        const BY_SCALE: &str = "A criterion's scale turns each score into a value from 0 to 1.";
        let usual = self.usual_scaling();
        let is_settled = |criterion: &Criterion| criterion.scale.is_some() || criterion.weight.is_zero();
        match self.has_scales() && !self.method.takes_a_price {
            false => usual.into(),
            true if !self.is_sum() => format!("{BY_SCALE} Then the method does its own scaling. {usual}"),
            true if self.criteria.iter().all(is_settled) => BY_SCALE.into(),
            true => format!("{BY_SCALE} The other criteria have none. {usual}"),
        }
    }

    fn usual_scaling(&self) -> &'static str {
        self.method.normalization.unwrap_or(self.normalization.description())
    }

    /// Of the criteria that have no scale.
    pub fn scales_by_min_max(&self) -> bool {
        let has_no_bounds =
            |criterion: &Criterion| criterion.tuning.bounds.as_ref().is_ok_and(|bounds| *bounds == Default::default());
        self.usual_scaling() == MIN_MAX
            || (self.method.criterion_keys == ["bounds"] && self.criteria.iter().all(has_no_bounds))
    }

    /// Whether the result is the weighted mean of the scores themselves.
    pub fn adds_as_typed(&self) -> bool {
        self.is_sum() && self.normalization == Normalization::None && !self.weighs_a_scale()
    }

    pub(super) fn weighs_a_scale(&self) -> bool {
        self.criteria.iter().any(|criterion| criterion.scale.is_some() && criterion.weight.is_positive())
    }

    pub fn work(&self, cost: Cost) -> usize {
        limits::units(cost(self.options.len() as u64, self.criteria.len() as u64))
    }

    /// The same model with only these options.
    pub fn keeping(&self, options: &[usize]) -> Self {
        let mut kept = self.clone();
        kept.options = options.iter().map(|&option| self.options[option].clone()).collect();
        kept.criteria.iter_mut().for_each(|criterion| criterion.keep(options));
        kept
    }

    pub fn without_must_haves(mut self) -> Self {
        self.criteria.iter_mut().for_each(|criterion| criterion.require = Requirement::default());
        self.categories.iter_mut().for_each(|category| category.require = Requirement::default());
        self
    }
}

/// Where a score stands in a model.
pub fn score_path(option: &str, criterion: &str) -> String {
    pointer(&pointer("/scores", option), criterion)
}
