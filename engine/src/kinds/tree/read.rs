//! From JSON arguments to a checked `Tree`.

use std::collections::BTreeSet;

use serde_json::Value;

use super::{Branch, Node, NodeKind, ROOT_PATH, Tree, Variables, fields};
use crate::base::error::{Error, Result, pointer};
use crate::base::json::{self, Object};
use crate::base::keyword::Keyword;
use crate::base::notes::Notes;
use crate::base::number::Number;
use crate::base::words::{capitalized, quoted};
use crate::base::{field, limits};
use crate::expression::Formula;
use crate::uncertain::{Attitude, Probability, Unit, UnitReader};

/// The keys of a model.
pub const KEYS: [&str; 8] = ["tree", "variables", "unit", "objective", "utility", "ranges", "sweep_all", "map"];
const NODE: &str = r#"{"type": "decision", "name": "Drill?", "branches": [{"name": "Drill"}]}"#;
const BRANCH: &str = r#"{"name": "Wet", "probability": 0.3, "payoff": 50000}"#;

/// Reads the parts of a model that a client sent as JSON text.
pub fn unpack(model: &mut Object) {
    for key in KEYS {
        model.get_mut(key).map(json::unpack);
    }
    let mut nodes: Vec<(&mut Value, usize)> = model.get_mut("tree").map(|root| (root, 0)).into_iter().collect();
    while let Some((node, depth)) = nodes.pop() {
        json::unpack(node);
        let Some(branches) = node.get_mut("branches").filter(|_| depth < limits::TREE_DEPTH.most) else { continue };
        json::unpack(branches);
        nodes.extend(
            branches
                .as_array_mut()
                .into_iter()
                .flatten()
                .filter_map(|branch| Some((branch.get_mut("then")?, depth + 1))),
        );
    }
}

pub fn tree(model: &Object, notes: &mut Notes) -> Result<Tree> {
    let root = json::given(model, "tree")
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
fn settle_units(tree: &mut Tree, model: &Object, mut unit: UnitReader) -> Result<()> {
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
        unit.see(&model["variables"][name], || format!("the variable {}", quoted(name)))
            .map_err(|error| error.at(pointer("/variables", name)))?;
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
        let object = json::object(value, "a node", NODE)?;
        json::note_unknown_keys(object, &field::keys(&fields::NODE), "a node", self.notes);
        let name = json::text_of(&value["name"]).unwrap_or_default().trim().to_owned();
        let kind = json::keyword(object, "type", &NodeKind::names())?.ok_or_else(|| {
            Error::missing(
                format!("The node {} has no type.", quoted(&name)),
                "Use \"decision\" for a choice, or \"chance\" for an event.",
            )
            .at("/type")
        })?;
        let listed = value["branches"].as_array().map_or(&[][..], Vec::as_slice);
        // A null holds the place of a branch that has nothing in it yet.
        let items: Vec<(usize, &Value)> = listed.iter().enumerate().filter(|(_, item)| !item.is_null()).collect();
        if items.is_empty() && !listed.is_empty() {
            let hint = "Give a branch a name or a payoff.";
            return Err(Error::missing("No branch is filled in yet.", hint).at("/branches"));
        }
        let (node, first) = (self.tree.nodes.len(), self.tree.branches.len());
        self.tree.nodes.push(Node { kind, name, after, branches: first..first + items.len() });
        if items.is_empty() {
            let message = format!("{} has no branches.", capitalized(&self.tree.describe_node(node)));
            return Err(Error::missing(message, "Add some. A path ends at a branch with no \"then\".").at("/branches"));
        }
        // Every branch ends in a node or a leaf, and the root is one more.
        limits::TREE_NODES.check(first + items.len() + 1, "")?;

        let at = |index: usize| format!("/branches/{index}");
        let mut names = BTreeSet::new();
        for &(place, item) in &items {
            let branch = self.branch(item, node, place, &mut names).map_err(|error| error.under(&at(place)))?;
            self.tree.branches.push(branch);
        }
        for (index, &(place, item)) in items.iter().enumerate().filter(|(_, (_, item))| !item["then"].is_null()) {
            let then = self
                .node(&item["then"], Some(first + index), depth + 1)
                .map_err(|error| error.under(&(at(place) + "/then")))?;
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
        let object = json::object(value, "a branch", BRANCH)?;
        json::note_unknown_keys(object, &field::keys(&fields::BRANCH), "a branch", notes);
        let name = json::text_of(&value["name"]).unwrap_or_default().trim();
        if name.is_empty() {
            return Err(Error::invalid(
                format!("A branch of {} has no name.", tree.describe_node(node)),
                "Give it one.",
            )
            .at("/name"));
        }
        if !names.insert(name) {
            let message = format!("Two branches of {} are named {}.", tree.describe_node(node), quoted(name));
            return Err(Error::invalid(message, "Rename one, so that the policy can tell them apart.").at("/name"));
        }

        let (scope, what) = (&tree.variables.scope, |field| tree.describe_field(field, name, node));
        let is_given = |key| json::given(object, key).is_some_and(|value| value != "");
        let probability = if tree.nodes[node].kind == NodeKind::Chance {
            Probability::read(&value["probability"], scope, || what("probability"), notes)
                .map_err(|error| error.at("/probability"))?
        } else {
            if is_given("probability") {
                notes.add(format!("Ignored {}: it is a choice, not a chance.", what("probability")));
            }
            Probability::Rest
        };
        let payoff = is_given("payoff").then(|| Formula::read(&value["payoff"], scope, || what("payoff"), notes));
        let payoff =
            payoff.transpose().map_err(|error| error.at("/payoff"))?.unwrap_or(Formula::Constant(Number::ZERO));
        let is_a_name = |text: &str| scope.slot(text.trim_start_matches('-').trim()).is_some();
        if !value["payoff"].as_str().is_some_and(is_a_name) {
            unit.see(&value["payoff"], || what("payoff")).map_err(|error| error.at("/payoff"))?;
        }
        Ok(Branch { name: name.to_owned(), node, place, probability, payoff, then: None })
    }
}
