//! From JSON arguments to a checked `Tree`.

use std::collections::BTreeSet;

use serde_json::Value;

use super::fields::{BRANCHES, NAME, PAYOFF, PROBABILITY, THEN, TREE, TYPE, VARIABLES};
use super::{Branch, Node, NodeKind, ROOT_PATH, Tree, Variables, fields};
use crate::base::cursor::Cursor;
use crate::base::error::{Error, Result, pointer};
use crate::base::field::{self, Field};
use crate::base::json::{self, Object};
use crate::base::keyword::Keyword;
use crate::base::limits;
use crate::base::notes::Notes;
use crate::base::number::Number;
use crate::base::words::{capitalized, quoted};
use crate::expression::Formula;
use crate::uncertain::{Attitude, Probability, Unit, UnitReader};

const NODE: &str = r#"{"type": "decision", "name": "Drill?", "branches": [{"name": "Drill"}]}"#;
const BRANCH: &str = r#"{"name": "Wet", "probability": 0.3, "payoff": 50000}"#;

/// Reads the parts of a model that a client sent as JSON text.
pub fn unpack(model: &mut Object) {
    field::unpack_parts(model, &fields::MODEL);
    let mut nodes: Vec<(&mut Value, usize)> = model.get_mut(TREE.key).map(|root| (root, 0)).into_iter().collect();
    while let Some((node, depth)) = nodes.pop() {
        json::unpack(node);
        let Some(branches) = node.get_mut(BRANCHES.key).filter(|_| depth < limits::TREE_DEPTH.most) else { continue };
        json::unpack(branches);
        nodes.extend(
            branches
                .as_array_mut()
                .into_iter()
                .flatten()
                .filter_map(|branch| Some((branch.get_mut(THEN.key)?, depth + 1))),
        );
    }
}

pub fn tree(model: &Object, notes: &mut Notes) -> Result<Tree> {
    let model = &Cursor::root(model);
    let root = model
        .get(TREE)
        .ok_or_else(|| Error::missing("There is no tree.", format!("Give one such as {NODE}.")).at(ROOT_PATH))?;
    let (variables, attitude) = (Variables::read(model, notes)?, Attitude::read(model, notes)?);
    let tree = Tree { nodes: Vec::new(), branches: Vec::new(), variables, attitude, unit: Unit::None };
    let mut reader = Reader { tree, unit: UnitReader::new(model)?, notes };
    reader.node(root, None, 1).map_err(|error| error.under(ROOT_PATH))?;
    let Reader { mut tree, unit, .. } = reader;
    settle_units(&mut tree, model, unit)?;
    Ok(tree)
}

/// The variables that payoffs add up share the tree's unit, and may be all that shows it.
fn settle_units(tree: &mut Tree, model: &Cursor, mut unit: UnitReader) -> Result<()> {
    let variables = &mut tree.variables;
    let mut waiting: Vec<usize> = tree.branches.iter().flat_map(|branch| branch.payoff.added_slots()).collect();
    let mut amounts = BTreeSet::new();
    while let Some(slot) = waiting.pop() {
        if amounts.insert(slot) {
            waiting.extend(variables.formulas[slot].added_slots());
        }
    }
    for &slot in &amounts {
        let name = &variables.names[slot];
        unit.see(&model.value(VARIABLES)[name], || format!("the variable {}", quoted(name)))
            .map_err(|error| error.at(pointer(&VARIABLES.path(), name)))?;
    }
    tree.unit = unit.finish();
    if tree.unit != Unit::None {
        amounts.into_iter().for_each(|slot| variables.units[slot] = tree.unit.clone());
    }
    Ok(())
}

struct Reader<'a> {
    tree: Tree,
    unit: UnitReader,
    notes: &'a mut Notes,
}

impl Reader<'_> {
    fn node(&mut self, value: &Value, after: Option<usize>, depth: usize) -> Result<usize> {
        limits::TREE_DEPTH.check(depth, "")?;
        let given = Cursor::unplaced(value, "a node", NODE)?;
        given.note_all_but(&fields::NODE, "a node", self.notes);
        let name = given.name(NAME).to_owned();
        let kind = given.keyword(TYPE, &NodeKind::names())?.ok_or_else(|| {
            let hint = "Use \"decision\" for a choice, or \"chance\" for an event.";
            given.fault(TYPE, Error::missing(format!("The node {} has no type.", quoted(&name)), hint))
        })?;
        let listed = given.value(BRANCHES).as_array().map_or(&[][..], Vec::as_slice);
        // A null holds the place of a branch that has nothing in it yet.
        let items: Vec<(usize, &Value)> = listed.iter().enumerate().filter(|(_, item)| !item.is_null()).collect();
        if items.is_empty() && !listed.is_empty() {
            let hint = "Give a branch a name or a payoff.";
            return Err(given.fault(BRANCHES, Error::missing("No branch is filled in yet.", hint)));
        }
        let (node, first) = (self.tree.nodes.len(), self.tree.branches.len());
        self.tree.nodes.push(Node { kind, name, after, branches: first..first + items.len() });
        if items.is_empty() {
            let message = format!("{} has no branches.", capitalized(&self.tree.describe_node(node)));
            let hint = "Add some. A path ends at a branch with no \"then\".";
            return Err(given.fault(BRANCHES, Error::missing(message, hint)));
        }
        // Every branch ends in a node or a leaf, and the root is one more.
        limits::TREE_NODES.check(first + items.len() + 1, "")?;

        let at = |index: usize| format!("{}/{index}", BRANCHES.path());
        let mut names = BTreeSet::new();
        for &(place, item) in &items {
            let branch = self.branch(item, node, place, &mut names).map_err(|error| error.under(&at(place)))?;
            self.tree.branches.push(branch);
        }
        for (index, &(place, item)) in items.iter().enumerate().filter(|(_, (_, item))| !item[THEN.key].is_null()) {
            let then = self
                .node(&item[THEN.key], Some(first + index), depth + 1)
                .map_err(|error| error.under(&THEN.within(&at(place))))?;
            self.tree.branches[first + index].then = Some(then);
        }
        Ok(node)
    }

    fn branch<'v>(
        &mut self,
        value: &'v Value,
        node: usize,
        place: usize,
        names: &mut BTreeSet<&'v str>,
    ) -> Result<Branch> {
        let Self { tree, unit, notes } = self;
        let branch = Cursor::unplaced(value, "a branch", BRANCH)?;
        branch.note_all_but(&fields::BRANCH, "a branch", notes);
        let name = branch.name(NAME);
        if name.is_empty() {
            let message = format!("A branch of {} has no name.", tree.describe_node(node));
            return Err(branch.fault(NAME, Error::invalid(message, "Give it one.")));
        }
        if !names.insert(name) {
            let message = format!("Two branches of {} are named {}.", tree.describe_node(node), quoted(name));
            let hint = "Rename one, so that the policy can tell them apart.";
            return Err(branch.fault(NAME, Error::invalid(message, hint)));
        }

        let (scope, what) = (&tree.variables.scope, |field: Field| tree.describe_field(field.key, name, node));
        let given = |field| branch.get(field).filter(|value| *value != "");
        let probability = if tree.nodes[node].kind == NodeKind::Chance {
            Probability::read(branch.value(PROBABILITY), scope, || what(PROBABILITY), notes)
                .map_err(|error| branch.fault(PROBABILITY, error))?
        } else {
            if given(PROBABILITY).is_some() {
                notes.add(format!("Ignored {}: it is a choice, not a chance.", what(PROBABILITY)));
            }
            Probability::Rest
        };
        let is_a_name = |text: &str| scope.slot(text.trim_start_matches('-').trim()).is_some();
        let payoff = given(PAYOFF).map_or(Ok(Formula::Constant(Number::ZERO)), |value| {
            let payoff = Formula::read(value, scope, || what(PAYOFF), notes)?;
            if !value.as_str().is_some_and(is_a_name) {
                unit.see(value, || what(PAYOFF))?;
            }
            Ok(payoff)
        });
        let payoff = payoff.map_err(|error| branch.fault(PAYOFF, error))?;
        Ok(Branch { name: name.to_owned(), node, place, probability, payoff, then: None })
    }
}
