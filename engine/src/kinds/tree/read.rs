//! From JSON arguments to a checked `Tree`.

use std::collections::BTreeSet;

use serde_json::Value;

use super::fields::{BRANCHES, NAME, PAYOFF, PROBABILITY, THEN, TREE, TYPE, VARIABLES};
use super::{Branch, Node, NodeKind, ROOT_PATH, Tree, Variables, fields, typed};
use crate::base::cursor::Cursor;
use crate::base::error::{Error, Result, pointer};
use crate::base::faults::{self, Faults};
use crate::base::field::{self, Field};
use crate::base::json::{self, Object};
use crate::base::keyword::Keyword;
use crate::base::limits;
use crate::base::notes::Notes;
use crate::base::number::Number;
use crate::base::stray_keys::StrayKeys;
use crate::base::warning::Warning;
use crate::base::words::{capitalized, quoted};
use crate::expression::Formula;
use crate::uncertain::{Attitude, Probability, Unit, UnitReader, amounts};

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

/// For a model that has been unpacked.
pub fn stray_keys(model: &Object) -> Vec<Warning> {
    let mut found = StrayKeys::default();
    found.check(model, "", &fields::MODEL);
    let mut nodes = Vec::from_iter(model.get(TREE.key).map(|root| (root, ROOT_PATH.to_owned())));
    while let Some((node, path)) = nodes.pop() {
        let Some(object) = node.as_object() else { continue };
        found.check(object, &path, &fields::NODE);
        for (branch, index) in node[BRANCHES.key].as_array().into_iter().flatten().zip(0..) {
            let Some(object) = branch.as_object() else { continue };
            // Most are leaves with no other keys, which need no path.
            if object.keys().any(|key| key == THEN.key || fields::BRANCH.iter().all(|field| field.key != key)) {
                let path = format!("{}/{index}", BRANCHES.within(&path));
                found.check(object, &path, &fields::BRANCH);
                nodes.extend(object.get(THEN.key).map(|then| (then, THEN.within(&path))));
            }
        }
    }
    found.warnings
}

pub fn tree(model: &Object, notes: &mut Notes) -> Result<Tree> {
    amounts::read(model, notes, typed::payoffs, plain_tree)
}

fn plain_tree(model: &Object, notes: &mut Notes) -> Result<Tree> {
    let model = &Cursor::root(model);
    let root = model
        .get(TREE)
        .ok_or_else(|| Error::missing("There is no tree.", format!("Give one such as {NODE}.")).at(ROOT_PATH))?;
    let mut faults = Faults::default();
    let variables = Variables::read(model, notes, &mut faults);
    let are_variables_sound = !faults.any();
    let attitude = faults.read(|| Attitude::read(model, notes)).unwrap_or_default();
    let unit = faults.read(|| UnitReader::new(model)).unwrap_or_default();
    let Some(variables) = variables else { return faults.finish_with(|| None) };
    let tree = Tree { nodes: Vec::new(), branches: Vec::new(), variables, attitude, unit: Unit::None };
    let mut reader = Reader { tree, unit, notes, faults };
    reader.node(root, None, 1);
    let Reader { mut tree, unit, mut faults, .. } = reader;
    faults.read(|| settle_units(&mut tree, model, unit));
    // A sound tree has its values checked by being solved.
    if faults.any() {
        let variables = are_variables_sound.then(|| faults.read(|| tree.variables.values(&[]))).flatten();
        tree.check_values(variables.as_deref(), &mut faults);
    }
    faults.finish().map(|()| tree)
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

/// A part that has a fault gets a stand-in, so that the rest of the tree can still be read and checked.
struct Reader<'a> {
    tree: Tree,
    unit: UnitReader,
    notes: &'a mut Notes,
    faults: Faults,
}

impl Reader<'_> {
    fn node(&mut self, value: &Value, after: Option<usize>, depth: usize) -> Option<usize> {
        let given = limits::TREE_DEPTH.check(depth, "").and_then(|()| Cursor::unplaced(value, "a node", NODE));
        let given = self.at_node(after, given)?;
        given.note_all_but(&fields::NODE, "a node", self.notes);
        let kind = self.at_node(after, read_kind(&given));
        let listed = given.value(BRANCHES).as_array().map_or(&[][..], Vec::as_slice);
        // A null holds the place of a branch that has nothing in it yet.
        let items: Vec<(usize, &Value)> = listed.iter().enumerate().filter(|(_, item)| !item.is_null()).collect();
        let (node, first) = (self.tree.nodes.len(), self.tree.branches.len());
        let (name, branches) = (given.name(NAME).to_owned(), first..first + items.len());
        self.tree.nodes.push(Node { kind: kind.unwrap_or(NodeKind::Decision), name, after, branches });
        if items.is_empty() {
            let error = if listed.is_empty() {
                let message = format!("{} has no branches.", capitalized(&self.tree.describe_node(node)));
                Error::missing(message, "Add some. A path ends at a branch with no \"then\".")
            } else {
                Error::missing("No branch is filled in yet.", "Give a branch a name or a payoff.")
            };
            return self.at_node(after, Err(given.fault(BRANCHES, error)));
        }
        // Every branch ends in a node or a leaf, and the root is one more.
        self.at_node(after, limits::TREE_NODES.check(first + items.len() + 1, ""))?;

        let mut names = BTreeSet::new();
        for &(place, item) in &items {
            let (probability, payoff) = (Probability::Rest, Formula::Constant(Number::ZERO));
            let mut branch = Branch { name: String::new(), node, place, probability, payoff, then: None };
            let read = self.fill_branch(&mut branch, item, kind, &mut names);
            self.at_node(after, read.map_err(|error| error.under(&format!("{}/{place}", BRANCHES.path()))));
            self.tree.branches.push(branch);
            if self.faults.is_enough() {
                return None;
            }
        }
        for (index, (_, item)) in items.iter().enumerate().filter(|(_, (_, item))| !item[THEN.key].is_null()) {
            self.tree.branches[first + index].then = self.node(&item[THEN.key], Some(first + index), depth + 1);
        }
        Some(node)
    }

    /// Places any fault under the node that follows this branch. No path is built without one.
    fn at_node<T>(&mut self, after: Option<usize>, result: Result<T>) -> Option<T> {
        let path = || after.map_or(ROOT_PATH.into(), |branch| THEN.within(&self.tree.branch_path(branch)));
        self.faults.read(|| result.map_err(|error| error.under(&path())))
    }

    /// Whatever has a fault stays as it was.
    fn fill_branch<'v>(
        &mut self,
        branch: &mut Branch,
        value: &'v Value,
        kind: Option<NodeKind>,
        names: &mut BTreeSet<&'v str>,
    ) -> Result<()> {
        let Self { tree, unit, notes, .. } = self;
        let record = Cursor::unplaced(value, "a branch", BRANCH)?;
        record.note_all_but(&fields::BRANCH, "a branch", notes);
        let (name, node) = (record.name(NAME), branch.node);
        branch.name = name.to_owned();
        let named = check_name(name, names, tree, node).map_err(|error| record.fault(NAME, error));

        let (scope, what) = (&tree.variables.scope, |field: Field| tree.describe_field(field.key, name, node));
        let given = |field| record.get(field).filter(|value| *value != "");
        let probability = if kind == Some(NodeKind::Chance) {
            Probability::read(record.value(PROBABILITY), scope, || what(PROBABILITY), notes)
                .map(|probability| branch.probability = probability)
                .map_err(|error| record.fault(PROBABILITY, error))
        } else {
            if kind.is_some() && given(PROBABILITY).is_some() {
                notes.add(format!("Ignored {}: it is a choice, not a chance.", what(PROBABILITY)));
            }
            Ok(())
        };
        let is_a_name = |text: &str| scope.slot(text.trim_start_matches('-').trim()).is_some();
        let payoff = given(PAYOFF).map_or(Ok(()), |value| {
            branch.payoff = Formula::read(value, scope, || what(PAYOFF), notes)?;
            if value.as_str().is_some_and(is_a_name) { Ok(()) } else { unit.see(value, || what(PAYOFF)) }
        });
        faults::all_of([named, probability, payoff.map_err(|error| record.fault(PAYOFF, error))])
    }
}

fn read_kind(node: &Cursor) -> Result<NodeKind> {
    node.keyword(TYPE, &NodeKind::names())?.ok_or_else(|| {
        let hint = "Use \"decision\" for a choice, or \"chance\" for an event.";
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
