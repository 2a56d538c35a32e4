//! Decision trees: choices and chances in sequence, with payoffs that add along each path.

mod analysis;
pub mod charts;
pub mod edit;
mod explain;
pub mod fields;
mod kind;
mod map;
mod node_kind;
pub mod outline;
mod plan;
mod ranges;
pub mod read;
mod rollback;
mod sensitivity;
pub mod sheet;
mod switches;
mod typed;
mod variables;

use std::ops::Range;

pub use analysis::{Analysis, Prospect, Step};
pub(crate) use kind::TreeKind;
pub use map::Map;
pub use node_kind::NodeKind;
pub use ranges::{Ranges, Span};
pub use rollback::Rollback;
pub use sensitivity::{Coverage, Swing, SwitchPoint};
pub use variables::Variables;

use crate::base::keyword::Keyword;
use crate::base::number::Number;
use crate::base::words::quoted;
use crate::expression::Formula;
use crate::uncertain::{Attitude, Probability, Unit};

pub const ROOT_PATH: &str = "/tree";

/// A checked tree, held flat. Node 0 is the root, and every node comes before those under it.
#[derive(Debug, Clone)]
pub struct Tree {
    pub nodes: Vec<Node>,
    /// In the order of their nodes.
    pub branches: Vec<Branch>,
    pub variables: Variables,
    pub attitude: Attitude,
    pub unit: Unit,
}

#[derive(Debug, Clone)]
pub struct Node {
    pub kind: NodeKind,
    /// May be empty.
    pub name: String,
    /// The branch that leads here.
    pub after: Option<usize>,
    /// Never empty.
    pub branches: Range<usize>,
}

#[derive(Debug, Clone)]
pub struct Branch {
    pub name: String,
    pub node: usize,
    /// Where the model lists it among its node's branches.
    pub place: usize,
    /// Means nothing under a decision.
    pub probability: Probability,
    pub payoff: Formula,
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
        self.nodes[node].after.map_or(ROOT_PATH.into(), |branch| self.branch_path(branch) + "/then")
    }

    pub fn branch_path(&self, branch: usize) -> String {
        let node = self.branches[branch].node;
        format!("{}/branches/{}", self.node_path(node), self.branches[branch].place)
    }

    /// `"Well" after "Test › Open › Drill"`, since names repeat across a tree.
    pub fn describe_node(&self, node: usize) -> String {
        let Node { name, kind, .. } = &self.nodes[node];
        let name = if name.is_empty() { format!("the {} node", kind.name()) } else { quoted(name) };
        let route = self.route_names(node);
        if route.is_empty() { name } else { format!("{name} after {}", quoted(&route.join(" › "))) }
    }

    /// `the payoff of "Dry" at "Well" after …`.
    pub fn describe_field(&self, field: &str, name: &str, node: usize) -> String {
        format!("the {field} of {} at {}", quoted(name), self.describe_node(node))
    }

    /// Whether a variable with this value is a fraction from which a probability is worked out.
    fn is_chance(&self, slot: usize, value: Number) -> bool {
        if !value.is_positive() || value >= Number::ONE {
            return false;
        }
        let probabilities = self.branches.iter().filter_map(|branch| branch.probability.formula());
        let mut waiting: Vec<usize> = probabilities.flat_map(Formula::slots).collect();
        let mut is_reached = vec![false; self.variables.names.len()];
        while let Some(next) = waiting.pop() {
            if !std::mem::replace(&mut is_reached[next], true) {
                waiting.extend(self.variables.formulas[next].slots());
            }
        }
        is_reached[slot]
    }

    fn formulas(&self) -> impl Iterator<Item = &Formula> {
        let of_branches =
            self.branches.iter().flat_map(|branch| branch.probability.formula().into_iter().chain([&branch.payoff]));
        of_branches.chain(&self.variables.formulas)
    }

    /// Units of `limits::WORK` for one rollback.
    pub fn cost(&self) -> usize {
        let outcomes = self.branches.iter().filter(|branch| self.nodes[branch.node].kind == NodeKind::Chance).count();
        let utilities = if self.attitude.risk_tolerance.is_some() { 78 * outcomes } else { 0 };
        let own = 2 * self.branches.len() + utilities + self.variables.formulas.len();
        self.formulas().map(Formula::cost).fold(own, usize::saturating_add)
    }
}
