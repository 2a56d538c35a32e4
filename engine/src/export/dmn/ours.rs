//! One of our own rule sets or chains, as a DMN model that decides the same.

use serde_json::{Value as Json, json};

use super::logic::feel_of;
use crate::base::error::{Error, Result};
use crate::base::json::Object;
use crate::base::keyword::Keyword;
use crate::base::notes::Notes;
use crate::base::words::{UniqueNames, first_free, quoted};
use crate::document::Document;
use crate::expression::{Names, Shape, Standard, Value};
use crate::kinds::rules::model::{self, Body, Graph, Node, Role, items};
use crate::kinds::rules::schema::{Kind, Property, Schema};
use crate::kinds::rules::{PROFILE, Rule, RuleSet, Rules};

/// The key of the column that holds each rule's `condition`.
const CONDITIONS: &str = "true";

pub fn as_dmn(document: &Document, rules: &Rules, notes: &mut Notes) -> Result<Object> {
    let name = first_free(&rules.id, " ", |name| rules.input.field(name).is_some() || name == PROFILE);
    let chain =
        if rules.graph.is_some() { document.model().clone() } else { model::as_a_chain(document.model(), &name) };
    let (frame, graph) = model::read_chain(&chain, &mut Notes::default())?;
    let (chain, mut translator) =
        (Json::from(chain), Translator { types: Vec::new(), type_names: UniqueNames::default(), notes });
    let mut inputs = Vec::new();
    for input in frame.input.fields() {
        inputs.push(json!({"name": &*input.name, "type": translator.type_for(&input.name, &input.schema)}));
        if input.schema.kind() == Kind::Other && input.schema.items().is_none() && input.schema.fields().is_empty() {
            let name = quoted(&input.name);
            translator.notes.add(format!("{name} has no one type. In DMN, no test of another type matches it."));
        }
        if input.schema.default.is_some() {
            translator
                .notes
                .add(format!("DMN has no defaults for inputs, so {} has to be given.", quoted(&input.name)));
        }
    }
    let mut decisions = Vec::new();
    for (_, node) in graph.own(Role::Decision) {
        let written = chain.pointer(&node.path).unwrap_or(&Json::Null);
        translator.note_differences(&graph, node, !written["default"].is_null());
        decisions.push(translator.decision(&graph, node, written, &frame)?);
    }
    if frame.input.field(PROFILE).is_none() && !(chain[PROFILE].is_null() && chain["profileSchema"].is_null()) {
        decisions
            .iter_mut()
            .filter(|own| own.to_string().contains(PROFILE))
            .filter_map(|own| own["requires"].as_array_mut())
            .for_each(|all| all.push(PROFILE.into()));
        match frame.default_profile().and_then(|profile| profile.record().ok()) {
            Some(settings) => {
                let entries: Json =
                    settings.iter().map(|(name, value)| json!({"name": &**name, "formula": value.as_feel()})).collect();
                decisions.insert(0, json!({"name": PROFILE, "context": entries}));
            }
            None => inputs.push(json!({"name": PROFILE})),
        }
    }
    let model = json!({
        "id": frame.id, "dialect": "dmn", "meta": chain["meta"], "types": translator.types, "inputs": inputs,
        "decisions": decisions, "tests": chain["tests"],
    });
    model.as_object().cloned().ok_or_else(|| Error::internal("a model is no object"))
}

struct Translator<'a> {
    types: Vec<Json>,
    type_names: UniqueNames,
    notes: &'a mut Notes,
}

fn plain_type(schema: &Schema) -> Option<&'static str> {
    Some(match schema.kind() {
        Kind::Text => "string",
        Kind::Number | Kind::Whole => "number",
        Kind::YesOrNo => "boolean",
        Kind::Date => "date",
        Kind::DateTime => "date and time",
        Kind::Other => return None,
    })
}

impl Translator<'_> {
    /// The name of a type for a schema, which is defined if no built-in one says as much.
    fn type_for(&mut self, owner: &str, schema: &Schema) -> Json {
        let mut item = item_definition(schema);
        if item.as_object().is_some_and(|parts| parts.keys().all(|key| key == "type")) {
            return item["type"].take();
        }
        let name = self.type_names.claim(&format!("t_{}", owner.replace(|c: char| !c.is_alphanumeric(), "_")));
        item["name"] = name.as_str().into();
        self.types.push(item);
        name.into()
    }

    fn standard(&mut self, text: &str, subject: Option<&Shape>, names: &Names) -> Result<Json> {
        let standard = Standard::of(text, subject, names).map_err(|fault| fault.about(&quoted(text)))?;
        self.notes.extend(standard.differences);
        Ok(standard.text.into())
    }

    fn note_differences(&mut self, graph: &Graph, node: &Node, has_a_default: bool) {
        let (Body::Table(set), name) = (&node.body, quoted(&node.name)) else { return };
        let is_used = graph.tops.iter().all(|top| graph.nodes[*top].name != node.name);
        let catches_all = |rule: &Rule| !rule.is_blank && rule.cells.is_empty() && rule.condition.is_none();
        if has_a_default && set.policy.gives_a_list() {
            self.notes.add(format!("In DMN the default of {name} comes by itself, and not in a list."));
        } else if is_used && set.policy.is_single_hit() && !has_a_default && !set.rules.iter().any(catches_all) {
            self.notes.add(format!("Where no rule of {name} matches, a chain stops, and DMN goes on with null."));
        }
    }

    fn decision(&mut self, graph: &Graph, node: &Node, written: &Json, frame: &RuleSet) -> Result<Json> {
        let requires: Json = node.needs.iter().map(|need| &*graph.nodes[*need].name).collect();
        let mut decision = match &node.body {
            Body::Table(set) => self.table(set, written)?,
            Body::Logic(_, Some(text), _) => {
                let shape = |name: &str| {
                    frame.input.field(name).or(frame.output.field(name)).map_or(Shape::Any, |own| own.schema.shape())
                };
                let names = node
                    .sources
                    .iter()
                    .map(|source| &*source.name)
                    .chain([PROFILE])
                    .map(|name| (name.to_owned(), shape(name)));
                json!({"formula": self.standard(text, None, &Names::with_shapes(names.collect()))?})
            }
            _ => json!({"formula": "null"}),
        };
        (decision["name"], decision["requires"]) = (json!(&*node.name), requires);
        decision["description"] = written["description"].clone();
        Ok(decision)
    }

    fn table(&mut self, set: &RuleSet, written: &Json) -> Result<Json> {
        let (names, mut columns) = (&set.names, Vec::new());
        for column in &set.columns {
            let key = if names.slot(&column.text).is_some() {
                json!(column.text)
            } else {
                self.standard(&column.text, None, names)?
            };
            let leaf = set.input.leaves().into_iter().find(|(path, ..)| path.join(".") == column.text);
            columns.push(json!({"input": key, "type": leaf.and_then(|(_, schema, _)| plain_type(schema))}));
        }
        if set.rules.iter().any(|rule| rule.condition.is_some()) {
            columns.push(json!({"input": CONDITIONS, "label": "And also", "type": "boolean"}));
        }
        let mut rules = Vec::new();
        for (rule, json) in set.rules.iter().zip(items(&written["rules"])).filter(|(rule, _)| !rule.is_blank) {
            let mut when = Object::new();
            for cell in &rule.cells {
                let test = self.standard(&cell.text, Some(&set.columns[cell.column].shape(names)), names)?;
                when.insert(feel_of(&columns[cell.column]["input"]), test);
            }
            if let Some(condition) = &rule.condition {
                when.insert(
                    CONDITIONS.into(),
                    format!("? = ({})", feel_of(&self.standard(&condition.0, None, names)?)).into(),
                );
            }
            let explain = json["explain"].as_str().or(json["description"].as_str());
            let emit = self.outputs(set, &json["emit"], rule.constants())?;
            rules.push(json!({"id": rule.id, "when": when, "emit": emit, "explain": explain}));
        }
        let used = written["rules"]
            .as_array()
            .into_iter()
            .flatten()
            .filter_map(|rule| rule["emit"].as_object())
            .flat_map(Object::keys);
        let mut outputs: Vec<Json> = set
            .output
            .fields()
            .iter()
            .map(|own| json!({"name": &*own.name, "type": plain_type(&own.schema), "values": allowed(&own.schema)}))
            .collect();
        for name in used.filter(|_| set.output.properties.is_none()) {
            outputs.extend(outputs.iter().all(|own| own["name"] != **name).then(|| json!({"name": name})));
        }
        let mut table = json!({"hitPolicy": set.policy.name(), "columns": columns, "outputs": outputs, "rules": rules});
        if !written["default"].is_null() {
            table["default"] = self.outputs(set, &written["default"], set.default_constants())?;
        }
        Ok(table)
    }

    /// `constants` has the outputs whose values are known, which may have been written without their quotes.
    fn outputs(&mut self, set: &RuleSet, written: &Json, constants: Vec<(&str, &Value)>) -> Result<Json> {
        let mut outputs = Object::new();
        for output in set.output.fields() {
            outputs
                .extend(output.schema.default.as_ref().map(|value| (output.name.to_string(), value.as_feel().into())));
        }
        for (name, cell) in written.as_object().into_iter().flatten() {
            let feel = match constants.iter().find(|(own, _)| own == name) {
                Some((_, value)) => {
                    let typed = set.output.field(name).and_then(|own| own.schema.valid(&value.to_json()));
                    typed.as_ref().unwrap_or(value).as_feel().into()
                }
                None => self.standard(&feel_of(cell), None, &set.names)?,
            };
            outputs.insert(name.clone(), feel);
        }
        Ok(outputs.into())
    }
}

/// Its values or bounds as unary tests.
fn allowed(schema: &Schema) -> Option<String> {
    let listed = schema.allowed.as_ref().map(|values| values.iter().map(Value::as_feel).collect::<Vec<_>>().join(", "));
    listed
        .filter(|_| schema.kind() != Kind::Date && schema.kind() != Kind::DateTime)
        .or_else(|| schema.bounds_as_a_test())
}

fn item_definition(schema: &Schema) -> Json {
    if let Some(items) = schema.items() {
        let mut item = item_definition(items);
        if item["list"] == true {
            item = json!({"type": "list"});
        }
        item["list"] = true.into();
        return item;
    }
    let field = |own: &Property| {
        let mut field = item_definition(&own.schema);
        field["name"] = json!(&*own.name);
        field
    };
    match (schema.fields(), allowed(schema)) {
        ([], None) => json!({"type": plain_type(schema)}),
        ([], values) => json!({"type": plain_type(schema), "values": values}),
        (fields, _) => json!({"fields": fields.iter().map(field).collect::<Json>()}),
    }
}
