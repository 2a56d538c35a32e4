//! The nodes and branches of a tree.

use std::collections::BTreeSet;

use serde_json::Value;

use super::amounts::{self, check_untimed, placed};
use crate::base::cursor::Cursor;
use crate::base::error::{Error, Result};
use crate::base::faults::{self, Faults};
use crate::base::field::Field;
use crate::base::keyword::Keyword;
use crate::base::limits;
use crate::base::notes::Notes;
use crate::base::words::{capitalized, counted, quoted};
use crate::kinds::tree::fields::{
    self, BRANCHES, Counted, EFFECT, NAME, OPTIONS, PROBABILITY, THEN, TREE, TYPE, WILLINGNESS_TO_PAY,
};
use crate::kinds::tree::{Amounts, Branch, Node, NodeKind, ROOT_PATH, Tree, list_path};
use crate::uncertain::{Probability, UnitReader};

pub(super) const NODE: &str = r#"{"type": "decision", "name": "Drill?", "branches": [{"name": "Drill"}]}"#;
const BRANCH: &str = r#"{"name": "Wet", "probability": 0.3, "payoff": 50000}"#;

/// A part that has a fault gets a stand-in, so that the rest of the tree can still be read and checked.
pub(super) struct Reader<'a> {
    pub tree: Tree,
    pub unit: UnitReader,
    pub notes: &'a mut Notes,
    pub faults: Faults,
    pub counted: Counted,
    /// Units of `limits::WORK` for the cohorts so far.
    pub work: usize,
    has_asked_for_price: bool,
}

/// A null holds the place of an item that has nothing in it yet.
pub(super) fn filled_items(list: &Value) -> Vec<(usize, &Value)> {
    list.as_array().into_iter().flatten().enumerate().filter(|(_, item)| !item.is_null()).collect()
}

fn unread_branch(node: usize, place: usize) -> Branch {
    Branch { name: String::new(), node, place, probability: Probability::Rest, amounts: Amounts::NOTHING, then: None }
}

impl<'a> Reader<'a> {
    pub fn new(tree: Tree, unit: UnitReader, notes: &'a mut Notes, faults: Faults) -> Self {
        let counted = Counted::of(tree.price.is_some());
        Self { tree, unit, notes, faults, counted, work: 0, has_asked_for_price: false }
    }

    pub fn root(&mut self, model: &Cursor) {
        match model.get(OPTIONS) {
            Some(options) => {
                let node = self.add_node(NodeKind::Decision, "", None);
                self.branches(node, Some(NodeKind::Decision), options, 1);
            }
            None => drop(self.node(model.value(TREE), None, 1)),
        }
    }

    fn add_node(&mut self, kind: NodeKind, name: &str, after: Option<usize>) -> usize {
        let first = self.tree.branches.len();
        self.tree.nodes.push(Node { kind, name: name.into(), after, branches: first..first, cohort: None });
        self.tree.nodes.len() - 1
    }

    /// Takes the faults of a record, whose path is built only if it has any. A missing price is one fault, however
    /// many effects there are.
    pub fn within<T>(&mut self, result: Result<T>, path: impl FnOnce(&Tree) -> String) -> Option<T> {
        let Err(error) = result else { return self.faults.read(|| result) };
        let is_about_price = error.path == WILLINGNESS_TO_PAY.path();
        if !(is_about_price && self.has_asked_for_price) {
            self.faults.read(|| Err::<(), _>(placed(error, &path(&self.tree))));
        }
        self.has_asked_for_price |= is_about_price;
        None
    }

    fn node(&mut self, value: &Value, after: Option<usize>, depth: usize) -> Option<usize> {
        let path = |tree: &Tree| after.map_or(ROOT_PATH.into(), |branch| THEN.within(&tree.branch_path(branch)));
        let given = limits::TREE_DEPTH.check(depth, "").and_then(|()| Cursor::unplaced(value, "a node", NODE));
        let given = self.within(given, path)?;
        let kind = self.within(read_kind(&given), path);
        let node = self.add_node(kind.unwrap_or(NodeKind::Decision), given.name(NAME), after);
        if kind != Some(NodeKind::Markov) {
            given.note_all_but(&fields::BRANCHING_NODE, "a node", self.notes);
            return self.branches(node, kind, given.value(BRANCHES), depth).map(|()| node);
        }
        let cohort = self.cohort(&given, node)?;
        self.tree.branches.push(Branch { name: counted(cohort.cycles, "cycle", "cycles"), ..unread_branch(node, 0) });
        self.tree.nodes[node].branches.end += 1;
        self.tree.nodes[node].cohort = Some(Box::new(cohort));
        Some(node)
    }

    fn branches(&mut self, node: usize, kind: Option<NodeKind>, listed: &Value, depth: usize) -> Option<()> {
        let (items, first) = (filled_items(listed), self.tree.branches.len());
        let list = |tree: &Tree| list_path(&tree.node_path(node));
        if items.is_empty() {
            return self.within(Err(self.no_branches(node, listed)), list);
        }
        // Every branch ends in a node or a leaf, and the root is one more.
        self.within(limits::TREE_NODES.check(first + items.len() + 1, ""), |tree| tree.node_path(node))?;
        self.tree.nodes[node].branches.end += items.len();

        let mut names = BTreeSet::new();
        for &(place, item) in &items {
            let mut branch = unread_branch(node, place);
            let read = self.fill_branch(&mut branch, item, kind, &mut names);
            self.within(read, |tree| format!("{}/{place}", list(tree)));
            self.tree.branches.push(branch);
            if self.faults.is_enough() {
                return None;
            }
        }
        for (index, (_, item)) in items.iter().enumerate().filter(|(_, (_, item))| !item[THEN.key].is_null()) {
            self.tree.branches[first + index].then = self.node(&item[THEN.key], Some(first + index), depth + 1);
        }
        Some(())
    }

    fn no_branches(&self, node: usize, listed: &Value) -> Error {
        let has_blank_rows = listed.as_array().is_some_and(|items| !items.is_empty());
        match (self.tree.is_estimate && node == 0, has_blank_rows) {
            (true, true) => Error::missing("No option is filled in yet.", "Give an option a name or a payoff."),
            (true, false) => {
                Error::missing("There are no options.", r#"Give a list such as [{"name": "Buy", "payoff": "-fee"}]."#)
            }
            (false, true) => Error::missing("No branch is filled in yet.", "Give a branch a name or a payoff."),
            (false, false) => Error::missing(
                format!("{} has no branches.", capitalized(&self.tree.describe_node(node))),
                "Add some. A path ends at a branch with no \"then\".",
            ),
        }
    }

    /// Whatever has a fault stays as it was.
    fn fill_branch<'v>(
        &mut self,
        branch: &mut Branch,
        value: &'v Value,
        kind: Option<NodeKind>,
        names: &mut BTreeSet<&'v str>,
    ) -> Result<()> {
        let Self { tree, unit, notes, counted, .. } = self;
        let record = Cursor::unplaced(value, "a branch", BRANCH)?;
        record.note_all_but(counted.branch, "a branch", notes);
        let (name, node) = (record.name(NAME), branch.node);
        branch.name = name.to_owned();
        let named = check_name(name, names, tree, node).map_err(|error| record.fault(NAME, error));

        let what = |field: Field| tree.describe_field(field.key, name, node);
        let probability = if kind == Some(NodeKind::Chance) {
            Probability::read(record.value(PROBABILITY), &tree.variables.scope, || what(PROBABILITY), notes)
                .map(|probability| branch.probability = probability)
                .map_err(|error| record.fault(PROBABILITY, error))
        } else {
            if kind.is_some() && record.get(PROBABILITY).is_some_and(|given| given != "") {
                notes.add(format!("Ignored {}: it is a choice, not a chance.", what(PROBABILITY)));
            }
            Ok(())
        };
        let amounts = amounts::fill(&mut branch.amounts, &record, tree, what, unit, notes);
        let untimed = check_branch_is_untimed(branch, &record, tree, what);
        if untimed.is_err() {
            *branch = Branch { name: name.into(), ..unread_branch(node, branch.place) };
        }
        faults::all_of([named, probability, amounts, untimed])
    }
}

fn check_branch_is_untimed(
    branch: &Branch,
    record: &Cursor,
    tree: &Tree,
    what: impl Fn(Field) -> String,
) -> Result<()> {
    let probability = branch.probability.formula().map(|formula| (PROBABILITY, formula));
    let amounts = [(tree.money_field(), &branch.amounts.money), (EFFECT, &branch.amounts.effect)];
    probability.into_iter().chain(amounts).try_for_each(|(field, formula)| {
        check_untimed(formula, &tree.variables, || what(field)).map_err(|error| record.fault(field, error))
    })
}

fn read_kind(node: &Cursor) -> Result<NodeKind> {
    node.keyword(TYPE, &NodeKind::names())?.ok_or_else(|| {
        let hint = "Use \"decision\" for a choice, \"chance\" for an event, or \"markov\" for a cohort.";
        node.fault(TYPE, Error::missing(format!("The node {} has no type.", quoted(node.name(NAME))), hint))
    })
}

fn check_name<'v>(name: &'v str, earlier: &mut BTreeSet<&'v str>, tree: &Tree, node: usize) -> Result<()> {
    if name.is_empty() {
        return Err(Error::invalid(format!("A branch of {} has no name.", tree.describe_node(node)), "Give it one."));
    }
    if !earlier.insert(name) {
        let message = format!("Two branches of {} are named {}.", tree.describe_node(node), quoted(name));
        return Err(Error::invalid(message, "Rename one, so that the policy can tell them apart."));
    }
    Ok(())
}
