//! A model, ready to run.

use std::fmt;
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use serde_json::Value as Json;

use crate::base::error::{Error, ErrorKind, Result};
use crate::base::words::{did_you_mean, quoted, quoted_list};
use crate::expression::{Dialect, Expression, Fault, Glossary, Type, TypeDefinition, Value};
use crate::kinds::rules::RuleSet;
use crate::kinds::rules::schema::Schema;

#[derive(Default)]
pub struct Graph {
    pub dialect: Dialect,
    pub nodes: Vec<Node>,
    /// Each node after all that it needs.
    pub order: Vec<usize>,
    /// The decisions of the model's own file that nothing else needs.
    pub tops: Vec<usize>,
    pub types: Vec<TypeDefinition>,
    /// That of the model's own file.
    pub glossary: Glossary,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Role {
    #[default]
    Input,
    Decision,
    Knowledge,
    Service,
}

#[derive(Default)]
pub struct Node {
    /// With the name of the import before it, if it is from another file.
    pub name: Arc<str>,
    /// As its own file calls it.
    pub own_name: Arc<str>,
    pub role: Role,
    /// Where it is written in the model. Empty for an input that nothing declares.
    pub path: String,
    pub is_imported: bool,
    pub declared: Type,
    /// Its value's, as far as that is known.
    pub schema: Json,
    /// Those of a table that has several.
    pub outputs: Vec<Arc<str>>,
    /// What fills each slot of its body.
    pub sources: Vec<Source>,
    /// The nodes that it needs, each once.
    pub needs: Vec<usize>,
    /// The names that it uses and nothing declares.
    pub undeclared: Vec<Arc<str>>,
    pub body: Body,
    /// Its parts that can only give null.
    pub mistakes: Vec<Fault>,
}

#[derive(Clone)]
pub struct Source {
    /// As the body calls it.
    pub name: Arc<str>,
    pub node: usize,
    /// One output of a table, which Camunda 7 lets later decisions name.
    pub field: Option<Arc<str>>,
}

#[derive(Default)]
pub enum Body {
    /// An input, or a decision with no logic: the caller gives it.
    #[default]
    Given,
    /// With its text if it is one formula, and in a chain perhaps a schema for its value.
    Logic(Expression, Option<String>, Option<Box<Schema>>),
    /// Of a chain.
    Table(Box<RuleSet>),
    Service {
        inputs: Vec<usize>,
        outputs: Vec<usize>,
    },
    Broken(Fault),
}

impl fmt::Debug for Graph {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.nodes.iter().map(|node| &node.name)).finish()
    }
}

impl Node {
    /// Whether the caller has to give its value.
    pub fn is_asked_for(&self) -> bool {
        matches!(self.body, Body::Given)
    }

    /// As in `the decision "Price"`.
    pub fn described(&self) -> String {
        let noun = ["input", "decision", "function", "service"][self.role as usize];
        format!("the {noun} {}", quoted(&self.name))
    }
}

/// Each index after all that it needs, and otherwise as listed. If there is a circle, one of its members.
pub(super) fn in_order(needs: &[&[usize]]) -> Result<Vec<usize>, Vec<usize>> {
    let (mut order, mut is_done, mut is_open) = (Vec::new(), vec![false; needs.len()], vec![false; needs.len()]);
    for start in 0..needs.len() {
        let mut path = vec![(start, 0)];
        while let Some((node, next)) = path.pop() {
            is_open[node] = !is_done[node];
            match needs[node].get(next).filter(|_| !is_done[node]) {
                Some(&need) if is_open[need] => {
                    return Err(path
                        .iter()
                        .map(|(node, _)| *node)
                        .chain([node])
                        .skip_while(|own| *own != need)
                        .collect());
                }
                Some(&need) => path.extend([(node, next + 1), (need, 0)]),
                None => {
                    order.extend((!is_done[node]).then_some(node));
                    (is_done[node], is_open[node]) = (true, false);
                }
            }
        }
    }
    Ok(order)
}

pub(super) fn circle<'a>(names: impl Iterator<Item = &'a str>) -> Error {
    let message = format!("These decisions need each other in a circle: {}.", quoted_list(names));
    Error::new(ErrorKind::CircularVariables, message, "Take away one of the requirements.")
}

impl Graph {
    /// Once its nodes are all there.
    pub(super) fn settle(&mut self) -> Result<()> {
        let needs: Vec<&[usize]> = self.nodes.iter().map(|node| &node.needs[..]).collect();
        self.order = in_order(&needs).map_err(|members| {
            circle(members.iter().map(|member| &*self.nodes[*member].name)).at(&self.nodes[members[0]].path)
        })?;
        let mut is_needed = vec![false; needs.len()];
        needs.concat().into_iter().for_each(|need| is_needed[need] = true);
        let own = || self.own(Role::Decision).filter(|(_, node)| !node.is_asked_for()).map(|(index, _)| index);
        self.tops = own().filter(|index| !is_needed[*index]).collect();
        Ok(())
    }

    /// Those of the model's own file.
    pub fn own(&self, role: Role) -> impl Iterator<Item = (usize, &Node)> + Clone {
        self.nodes.iter().enumerate().filter(move |(_, node)| node.role == role && !node.is_imported)
    }

    pub fn find(&self, role: Role, name: &str) -> Result<usize> {
        self.nodes.iter().position(|node| node.role == role && *node.name == *name).ok_or_else(|| {
            let (names, noun) = (
                self.own(role).map(|(_, node)| &*node.name),
                if role == Role::Service { "service" } else { "decision" },
            );
            let hint = match quoted_list(names.clone()) {
                listed if listed.is_empty() => "It has none.".into(),
                listed => format!("{}It has {listed}.", did_you_mean(name, names)),
            };
            Error::new(ErrorKind::DecisionNotFound, format!("The model has no {noun} {}.", quoted(name)), hint)
        })
    }

    /// What is wrong with a name that a decision uses and does not require, in a model that declares its inputs.
    pub fn unknown_name(&self, name: &str) -> Option<Fault> {
        let declared = || self.nodes.iter().filter(|node| !node.path.is_empty());
        let mut inputs = declared().filter(|node| node.role == Role::Input).peekable();
        if self.dialect != Dialect::Dmn || inputs.peek().is_none() || inputs.any(|input| *input.own_name == *name) {
            return None;
        }
        Some(match declared().any(|node| *node.name == *name) {
            true => Fault::new(format!("uses {}, but does not require it", quoted(name)), "Add that requirement."),
            false => {
                let hint = did_you_mean(name, declared().map(|node| &*node.name)) + "It is taken for one more input.";
                Fault::new(format!("uses {}, which the model does not declare", quoted(name)), hint)
            }
        })
    }

    /// Which nodes it takes to work these out, where those that `is_given` need no others.
    pub fn needed_for(&self, targets: &[usize], is_given: impl Fn(usize) -> bool) -> Vec<bool> {
        let mut is_needed = vec![false; self.nodes.len()];
        targets.iter().for_each(|&target| is_needed[target] = true);
        for &node in self.order.iter().rev() {
            if is_needed[node] && !is_given(node) {
                self.nodes[node].needs.iter().for_each(|&need| is_needed[need] = true);
            }
        }
        is_needed
    }
}

impl Source {
    pub fn value(&self, values: &[Value]) -> Value {
        output_of(&values[self.node], self.field.as_deref())
    }
}

/// One output of a table's result, or of each of its results. With no name, the whole.
pub fn output_of(result: &Value, name: Option<&str>) -> Value {
    match (result, name) {
        (Value::List(hits), Some(name)) => Value::List(hits.iter().map(|hit| hit.field(name).clone()).collect()),
        (outputs, Some(name)) => outputs.field(name).clone(),
        (whole, None) => whole.clone(),
    }
}
