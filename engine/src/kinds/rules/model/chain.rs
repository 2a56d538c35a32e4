//! Reads a chain of our own: formulas and tables over one set of inputs, each of which may use the others by name.

use std::collections::BTreeSet;
use std::sync::Arc;

use serde_json::{Value as Json, json};

use super::graph::{Body, Graph, Node, Role, Source, circle, in_order};
use super::texts;
use super::written::items;
use crate::base::cursor::Cursor;
use crate::base::error::{Error, ErrorKind, Result, pointer};
use crate::base::faults::{self, Faults};
use crate::base::field::Field;
use crate::base::json::{self, Object};
use crate::base::limits;
use crate::base::notes::Notes;
use crate::base::words::quoted;
use crate::expression::{Expression, Names, Shape, Value};
use crate::kinds::rules::fields::{
    self, DECISIONS, DEFAULT, EMIT, FORMULA, HIT_POLICY, INPUT_SCHEMA, NAME, OUTPUT_SCHEMA, PROFILE_SCHEMA, RULES,
    SCHEMA,
};
use crate::kinds::rules::schema::Schema;
use crate::kinds::rules::shown::UNIT_KEYWORD;
use crate::kinds::rules::{HitPolicy, PROFILE, RuleSet};

const SHAPE: &str = r#"[{"name": "score", "formula": "age * 2"}, {"name": "band", "rules": […]}]"#;
/// Of more results than this, a later table is not checked for each.
const MOST_RESULTS_LISTED: usize = 200;

fn invalid(message: String, hint: &str) -> Error {
    Error::new(ErrorKind::InvalidRules, message, hint)
}

/// A rule set with no rules, which has the chain's inputs, profile and tests, and the graph of its decisions.
pub fn read(model: &Object, notes: &mut Notes) -> Result<(RuleSet, Graph)> {
    let root = Cursor::root(model);
    root.note_all_but(&fields::CHAIN, "the chain", notes);
    let listed = root.list(DECISIONS, SHAPE)?;
    limits::CHAINED_DECISIONS.check(listed.len(), &DECISIONS.path())?;
    let shared = |field: &&Field| **field != DECISIONS;
    let mut frame: Object = fields::CHAIN
        .iter()
        .filter(shared)
        .filter_map(|field| Some((field.key.into(), model.get(field.key)?.clone())))
        .collect();
    frame.extend([(OUTPUT_SCHEMA.key.into(), json!({})), (RULES.key.into(), json!([]))]);
    let mut frame = RuleSet::read(&frame, notes)?;

    let input = |name: &Arc<str>| Node {
        name: name.clone(),
        own_name: name.clone(),
        path: pointer("/inputSchema/properties", name),
        schema: model[INPUT_SCHEMA.key]["properties"][&**name].clone(),
        ..Node::default()
    };
    let nodes = frame.input.fields().iter().map(|property| input(&property.name)).collect();
    let is_required = frame.input.fields().iter().map(|property| property.is_required).collect();
    let mut chain = Chain { model, graph: Graph { nodes, ..Graph::default() }, is_required, frame: &frame };
    faults::all_of(listed.iter().enumerate().map(|(index, decision)| chain.declare(decision, index, notes)))?;
    chain.link(listed)?;
    chain.compile(listed, notes)?;
    let mut graph = chain.graph;
    graph.settle()?;
    let results: Object =
        graph.own(Role::Decision).map(|(_, node)| (node.name.to_string(), node.schema.clone())).collect();
    frame.output = Schema::read(&json!({"properties": results}), &mut Notes::default())?;
    Ok((frame, graph))
}

struct Chain<'a> {
    model: &'a Object,
    frame: &'a RuleSet,
    graph: Graph,
    /// For each node, whether it always has a value.
    is_required: Vec<bool>,
}

impl Chain<'_> {
    fn first_decision(&self) -> usize {
        self.frame.input.fields().len()
    }

    fn declare(&mut self, json: &Json, index: usize, notes: &mut Notes) -> Result<()> {
        let decision = Cursor::open(
            json,
            format!("{}/{index}", DECISIONS.path()),
            "a decision",
            r#"{"name": "score", "formula": "age * 2"}"#,
        )?;
        let name = decision.optional_text(NAME)?.unwrap_or_default().trim();
        if name.is_empty() {
            return Err(
                decision.fault(NAME, Error::missing(format!("Decision {} has no name.", index + 1), "Give it one."))
            );
        }
        if name == PROFILE || self.graph.nodes.iter().any(|node| *node.name == *name) {
            let message = format!("The name {} is taken by an input or another decision.", quoted(name));
            return Err(decision.fault(NAME, invalid(message, "Rename one.")));
        }
        if decision.object.contains_key(FORMULA.key) == decision.object.contains_key(RULES.key) {
            let message = format!("The decision {} needs either a formula or rules.", quoted(name));
            return Err(invalid(message, "Give one of the two.").at(&decision.path));
        }
        decision.note_all_but(&fields::DECISION, &format!("the decision {}", quoted(name)), notes);
        self.graph.nodes.push(Node {
            name: name.into(),
            own_name: name.into(),
            role: Role::Decision,
            path: decision.path,
            ..Node::default()
        });
        self.is_required.push(true);
        Ok(())
    }

    /// Finds what each decision uses.
    fn link(&mut self, listed: &[Json]) -> Result<()> {
        let count = self.graph.nodes.len();
        let names = Names::new(self.graph.nodes.iter().map(|node| &*node.name).chain([PROFILE]));
        for (decision, own) in listed.iter().zip(self.first_decision()..) {
            let mut used = BTreeSet::new();
            texts::rewrite_each(&mut decision.clone(), &mut |piece, text| {
                // What cannot be read may be a bare value, or a fault to report with the names that it might mean.
                used.extend(piece.slots(text, &names).unwrap_or_else(|| names.within(text)));
                None
            });
            self.graph.nodes[own].needs = used.into_iter().filter(|&slot| slot != own && slot != count).collect();
        }
        let needs: Vec<&[usize]> = self.graph.nodes.iter().map(|node| &node.needs[..]).collect();
        self.graph.order = in_order(&needs).map_err(|members| {
            circle(members.iter().map(|member| &*self.graph.nodes[*member].name)).at(&self.graph.nodes[members[0]].path)
        })?;
        Ok(())
    }

    fn compile(&mut self, listed: &[Json], notes: &mut Notes) -> Result<()> {
        let (mut faults, first) = (Faults::default(), self.first_decision());
        for own in self.graph.order.clone().into_iter().filter(|own| *own >= first) {
            let (decision, needs) = (&listed[own - first], self.graph.nodes[own].needs.clone());
            // With every name in scope, an error can say which was meant.
            let others: Vec<usize> = (0..self.graph.nodes.len()).filter(|other| *other != own).collect();
            let mut own_notes = Notes::default();
            let read = self.read_decision(own, decision, &needs, &mut own_notes).map_err(|error| {
                self.read_decision(own, decision, &others, &mut Notes::default()).err().unwrap_or(error)
            });
            let sources = needs
                .iter()
                .map(|&node| Source { name: self.graph.nodes[node].name.clone(), node, field: None })
                .collect();
            let node = &mut self.graph.nodes[own];
            let prefix = format!("In {}: ", quoted(&node.name));
            notes.extend(own_notes.to_vec().into_iter().map(|note| format!("{prefix}{note}")));
            let placed = |mut error: Error| {
                error.message.insert_str(0, if decision.get(RULES.key).is_some() { &prefix } else { "" });
                error
            };
            match read {
                Ok((body, schema, is_required)) => {
                    let outputs = if let Body::Table(set) = &body { set.output.fields() } else { &[] };
                    node.outputs =
                        outputs.iter().map(|output| output.name.clone()).filter(|_| outputs.len() > 1).collect();
                    (node.body, node.schema, node.sources, self.is_required[own]) =
                        (body, schema, sources, is_required);
                }
                Err(error) => faults.add(error.map_each(placed).under(&node.path)),
            }
        }
        faults.finish()
    }

    /// Its body, the schema of its value, and whether it always has one.
    fn read_decision(
        &self,
        own: usize,
        decision: &Json,
        scope: &[usize],
        notes: &mut Notes,
    ) -> Result<(Body, Json, bool)> {
        let schema = |node: &Node| if node.schema.is_null() { json!({}) } else { node.schema.clone() };
        let in_scope = || scope.iter().map(|&node| (node, &self.graph.nodes[node]));
        let properties: Object = in_scope().map(|(_, node)| (node.name.to_string(), schema(node))).collect();
        let required: Json =
            in_scope().filter(|(node, _)| self.is_required[*node]).map(|(_, node)| &*node.name).collect();
        let inputs = json!({"type": "object", "properties": properties, "required": required});
        let name = &*self.graph.nodes[own].name;
        if let Some(formula) = decision.get(FORMULA.key) {
            return self.read_formula(name, formula, decision.get(SCHEMA.key), &inputs, notes);
        }
        let outputs = decision.get(OUTPUT_SCHEMA.key).cloned().unwrap_or_else(|| outputs_used(decision, name));
        let mut table: Object = [("id", name.into()), (INPUT_SCHEMA.key, inputs), (OUTPUT_SCHEMA.key, outputs.clone())]
            .into_iter()
            .map(|(key, part)| (key.into(), part))
            .collect();
        let of_the_chain = [PROFILE_SCHEMA, fields::PROFILE].map(|field| (field.key, self.model.get(field.key)));
        let its_own = [HIT_POLICY, RULES, DEFAULT].map(|field| (field.key, decision.get(field.key)));
        table.extend(
            of_the_chain.into_iter().chain(its_own).filter_map(|(key, part)| Some((key.into(), part?.clone()))),
        );
        let set = RuleSet::read(&table, notes)?;
        let (schema, is_required) = schema_of_value(&set, &outputs);
        Ok((Body::Table(Box::new(set)), schema, is_required))
    }

    fn read_formula(
        &self,
        name: &str,
        formula: &Json,
        declared: Option<&Json>,
        inputs: &Json,
        notes: &mut Notes,
    ) -> Result<(Body, Json, bool)> {
        let mut names = Names::with_shapes(Schema::read(inputs, &mut Notes::default())?.field_shapes());
        if names.slot(PROFILE).is_none() {
            names.push(PROFILE.into(), self.frame.profile_shape());
        }
        let text = Some(json::written(formula)).filter(|text| !formula.is_null() && !text.trim().is_empty());
        let expression = match &text {
            Some(text) => Expression::parse(text, &names),
            None => {
                notes.add("The formula is blank, so it gives nothing yet.");
                Ok(Expression::constant(Value::Null))
            }
        };
        let expression =
            expression.map_err(|fault| fault.about(&format!("the formula of {}", quoted(name))).at(FORMULA.path()))?;
        let checked = declared
            .map(|schema| Schema::read(schema, notes).map_err(|error| error.under(&SCHEMA.path())))
            .transpose()?;
        let schema = declared.cloned().unwrap_or_else(|| match expression.shape(&names) {
            Shape::Number => json!({"type": "number"}),
            Shape::Boolean => json!({"type": "boolean"}),
            Shape::Text => json!({"type": "string"}),
            _ => json!({}),
        });
        let is_required =
            inputs["required"].as_array().map(Vec::len) == inputs["properties"].as_object().map(Object::len);
        Ok((Body::Logic(expression, text, checked.map(Box::new)), schema, is_required))
    }
}

/// For a table that declares no outputs: those that its rules give, each of the type that its values share.
pub fn outputs_used(decision: &Json, name: &str) -> Json {
    let emits = items(&decision[RULES.key]).iter().map(|rule| &rule[EMIT.key]).chain([&decision[DEFAULT.key]]);
    let mut outputs = Object::new();
    for (output, value) in emits.filter_map(Json::as_object).flatten() {
        let is_text = |text: &str| serde_json::from_str::<String>(text).is_ok();
        let own = match value {
            Json::Number(_) => json!({"type": "number"}),
            Json::Bool(_) => json!({"type": "boolean"}),
            Json::String(text) if is_text(text) => json!({"type": "string"}),
            _ => json!({}),
        };
        let known = outputs.entry(output).or_insert(own.clone());
        if *known != own {
            *known = json!({});
        }
    }
    if outputs.is_empty() {
        outputs.insert(name.into(), json!({}));
    }
    json!({"type": "object", "properties": outputs})
}

/// What later decisions can expect of a table with these outputs, and whether it is never null. An output that is
/// always one of a few constants lists them, so that a later table is checked against just those.
pub fn schema_of_value(set: &RuleSet, outputs: &Json) -> (Json, bool) {
    let (mut fields, mut required) = (Object::new(), Vec::new());
    let written = set.rules.iter().filter(|rule| !rule.is_blank).map(|rule| &rule.emit).chain(&set.default);
    for output in set.output.fields() {
        let mut schema = outputs["properties"][&*output.name].clone();
        let given: Vec<Option<&Expression>> = written
            .clone()
            .map(|emit| emit.iter().find(|(name, _)| *name == output.name).map(|(_, own)| own))
            .collect();
        let constants: Option<Vec<Json>> =
            given.iter().flatten().map(|own| own.as_constant().map(Value::to_json)).collect();
        let is_always_given = given.iter().all(Option::is_some) && !constants.iter().flatten().any(Json::is_null);
        if set.policy.aggregates() && !matches!(set.policy, HitPolicy::Min | HitPolicy::Max) {
            schema = json!({"type": if set.policy == HitPolicy::Count { "integer" } else { "number" }});
            if !output.schema.unit.is_empty() {
                schema[UNIT_KEYWORD] = output.schema.unit.clone().into();
            }
        } else if let Some(mut constants) = constants.filter(|constants| !constants.is_empty() && schema.is_object()) {
            let mut seen = BTreeSet::new();
            constants.retain(|value| {
                output.schema.valid(value).is_some() && !value.is_null() && seen.insert(value.to_string())
            });
            if (1..=MOST_RESULTS_LISTED).contains(&constants.len()) && schema.get("default").is_none() {
                schema["enum"] = constants.into();
            }
        }
        required.extend(
            (is_always_given || output.is_required || set.policy.aggregates()).then(|| output.name.to_string()),
        );
        fields.insert(output.name.to_string(), schema);
    }
    let (one, is_required) = match fields.values().next().filter(|_| fields.len() == 1) {
        Some(only) => (only.clone(), !required.is_empty()),
        None => (json!({"type": "object", "properties": fields, "required": required}), true),
    };
    if set.policy.gives_a_list() { (json!({"type": "array", "items": one}), true) } else { (one, is_required) }
}
