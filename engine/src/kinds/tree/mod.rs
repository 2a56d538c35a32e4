//! Decision trees: choices and chances in sequence, with payoffs that add along each path.

mod advice;
mod amounts;
mod analysis;
pub mod charts;
mod cohort;
mod counting;
mod course;
mod cycles;
pub mod edit;
mod effectiveness;
mod explain;
pub mod fields;
mod information;
mod kind;
mod map;
mod node_kind;
pub mod outline;
mod ranges;
pub mod read;
mod rollback;
mod sensitivity;
mod settle;
pub mod sheet;
mod simulation;
mod strategies;
mod switch_points;
mod typed;

use std::ops::Range;

pub use amounts::Amounts;
pub use analysis::{Analysis, Prospect, Step};
use cohort::Cohort;
pub use counting::Counting;
pub use cycles::Cycles;
pub use effectiveness::{Effectiveness, Status};
use fields::{BRANCHES, COST, PAYOFF, THEN};
pub use information::Information;
pub(crate) use kind::TreeKind;
pub use map::Map;
pub use node_kind::NodeKind;
pub use ranges::{Ranges, Span};
pub use rollback::Rollback;
pub use sensitivity::{Coverage, Swing};
pub use simulation::Simulation;
pub use strategies::Strategy;
pub use switch_points::SwitchPoint;

use crate::base::field::Field;
use crate::base::keyword::Keyword;
use crate::base::number::Number;
use crate::base::words::quoted;
use crate::expression::Formula;
use crate::uncertain::{Attitude, Objective, Probability, Unit, Variables};

pub const ROOT_PATH: &str = "/tree";
/// Stands for the root of an estimate, which is only a list of branches.
pub const OPTIONS_PATH: &str = "/options";

/// The path of a node's list of branches.
pub fn list_path(node: &str) -> String {
    if node == OPTIONS_PATH { node.into() } else { BRANCHES.within(node) }
}

/// A checked tree, held flat. Node 0 is the root, and every node comes before those under it.
#[derive(Debug, Clone)]
pub struct Tree {
    pub nodes: Vec<Node>,
    /// In the order of their nodes.
    pub branches: Vec<Branch>,
    pub variables: Variables,
    pub attitude: Attitude,
    pub unit: Unit,
    /// The willingness to pay for a unit of effect, and what that unit is called, if anything.
    pub price: Option<Formula>,
    pub effect_unit: String,
    /// Whether it was given as `options`.
    pub is_estimate: bool,
}

#[derive(Debug, Clone)]
pub struct Node {
    pub kind: NodeKind,
    /// May be empty.
    pub name: String,
    /// The branch that leads here.
    pub after: Option<usize>,
    /// Never empty. A Markov node has one, which the model does not list, and which brings the cohort's totals.
    pub branches: Range<usize>,
    pub cohort: Option<Box<Cohort>>,
}

#[derive(Debug, Clone)]
pub struct Branch {
    pub name: String,
    pub node: usize,
    /// Where the model lists it among its node's branches.
    pub place: usize,
    /// Means nothing unless it is under a chance.
    pub probability: Probability,
    pub amounts: Amounts<Formula>,
    pub then: Option<usize>,
}

impl Tree {
    /// The branches from the root to this node.
    pub fn route(&self, node: usize) -> Vec<usize> {
        let mut route: Vec<usize> =
            std::iter::successors(self.nodes[node].after, |&branch| self.nodes[self.branches[branch].node].after)
                .collect();
        route.reverse();
        route
    }

    pub fn route_names(&self, node: usize) -> Vec<&str> {
        self.route(node).into_iter().map(|branch| self.branches[branch].name.as_str()).collect()
    }

    pub fn node_path(&self, node: usize) -> String {
        let root = if self.is_estimate { OPTIONS_PATH } else { ROOT_PATH };
        self.nodes[node].after.map_or(root.into(), |branch| THEN.within(&self.branch_path(branch)))
    }

    pub fn branch_path(&self, branch: usize) -> String {
        let Branch { node, place, .. } = self.branches[branch];
        let path = self.node_path(node);
        if self.nodes[node].kind == NodeKind::Markov { path } else { format!("{}/{place}", list_path(&path)) }
    }

    /// The field that holds money.
    pub fn money_field(&self) -> Field {
        if self.price.is_some() { COST } else { PAYOFF }
    }

    /// What the values of its branches are called.
    pub fn measure(&self) -> &'static str {
        let is_net_benefit = self.price.is_some() && self.attitude.risk_tolerance.is_none();
        if is_net_benefit { "expected net benefit" } else { self.attitude.measure() }
    }

    /// The same in a word, over a column.
    pub fn value_heading(&self) -> &'static str {
        if self.price.is_none() && self.attitude.objective == Objective::Minimize { "Cost" } else { "Worth" }
    }

    pub fn has_guesses(&self) -> bool {
        self.variables.drawn().next().is_some()
    }

    pub fn has_cohorts(&self) -> bool {
        self.nodes.iter().any(|node| node.kind == NodeKind::Markov)
    }

    pub fn has_chances(&self) -> bool {
        self.nodes.iter().any(|node| node.kind == NodeKind::Chance)
    }

    /// `"Well" after "Test › Open › Drill"`, since names repeat across a tree.
    pub fn describe_node(&self, node: usize) -> String {
        let Node { name, kind, .. } = &self.nodes[node];
        let kind = if *kind == NodeKind::Markov { "Markov" } else { kind.name() };
        let name = if name.is_empty() { format!("the {kind} node") } else { quoted(name) };
        let route = self.route_names(node);
        if route.is_empty() { name } else { format!("{name} after {}", quoted(&route.join(" › "))) }
    }

    /// `the payoff of "Dry" at "Well" after …`.
    pub fn describe_field(&self, field: &str, name: &str, node: usize) -> String {
        let own = format!("the {field} of {}", quoted(name));
        if self.is_estimate && node == 0 { own } else { format!("{own} at {}", self.describe_node(node)) }
    }

    /// Whether a variable with this value is a fraction from which a probability is worked out.
    fn is_chance(&self, slot: usize, value: Number) -> bool {
        if !value.is_positive() || value >= Number::ONE {
            return false;
        }
        let mut waiting: Vec<usize> = self.probabilities().flat_map(Formula::slots).collect();
        let mut is_reached = vec![false; self.variables.names.len()];
        while let Some(next) = waiting.pop() {
            if !std::mem::replace(&mut is_reached[next], true) {
                waiting.extend(self.variables.uses(next));
            }
        }
        is_reached[slot]
    }

    fn all_cohorts(&self) -> impl Iterator<Item = &Cohort> {
        self.nodes.iter().filter_map(|node| node.cohort.as_deref())
    }

    fn probabilities(&self) -> impl Iterator<Item = &Formula> {
        let of_branches = self.branches.iter().filter_map(|branch| branch.probability.formula());
        of_branches.chain(self.all_cohorts().flat_map(Cohort::probabilities))
    }

    /// Those that are worked out once in a rollback, other than the variables'.
    fn formulas(&self) -> impl Iterator<Item = &Formula> {
        let of_branches = self.branches.iter();
        let of_branches =
            of_branches.flat_map(|branch| branch.probability.formula().into_iter().chain(branch.amounts.both()));
        of_branches.chain(&self.price)
    }

    /// Units of `limits::WORK` for rolling back from settled probabilities and payoffs.
    fn cost_of_folding(&self) -> usize {
        let outcomes = self.branches.iter().filter(|branch| self.nodes[branch.node].kind == NodeKind::Chance).count();
        2 * self.branches.len() + if self.attitude.risk_tolerance.is_some() { 78 * outcomes } else { 0 }
    }

    /// Units of `limits::WORK` for one rollback.
    pub fn cost(&self) -> usize {
        let of_formulas = self.formulas().map(|formula| self.variables.cost_of(formula));
        let of_cohorts = self.all_cohorts().map(|cohort| cohort.cost(&self.variables));
        let of_variables = self.variables.cost(self.variables.given());
        of_formulas.chain(of_cohorts).chain([of_variables]).fold(self.cost_of_folding(), usize::saturating_add)
    }
}
