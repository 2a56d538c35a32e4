//! A decision table of a DMN model as a rule set of its own: to check, to edit, and to call by its name.

use std::collections::BTreeSet;

use serde_json::{Value as Json, json};

use super::dmn_types::text;
use super::graph::{Body, Graph, Node, Role};
use super::texts::{self, Piece};
use super::type_schema::{allow_null, field_at, restrict, schema_of};
use super::written::{column_key, items};
use crate::base::json::{self, Object};
use crate::base::keyword::Keyword;
use crate::expression::{HitPolicy, Names};
use crate::kinds::rules::schema::SELDOM_NULL;

/// The model of that rule set, if the node is a table. It may still use what a rule set cannot have.
/// `known` gives the schema of another node's value, where more is known of it than its type.
pub fn rule_set(graph: &Graph, node: &Node, table: &Json, known: &dyn Fn(usize) -> Option<Json>) -> Option<Object> {
    let rules = table["rules"].as_array()?;
    let policy = HitPolicy::all().find(|policy| policy.name() == table["hitPolicy"].as_str().unwrap_or("unique"))?;
    let outputs = outputs(graph, node, table, policy);
    let emits = || rules.iter().map(|rule| &rule["emit"]).filter(|emit| !emit.is_null()).chain(table.get("default"));
    let required: Json = outputs.keys().filter(|name| emits().all(|emit| emit.get(*name).is_some())).cloned().collect();
    let parts = [
        ("id", Some(json!(&*node.name))),
        ("version", Some(json!("1.0.0"))),
        ("meta", table.get("description").map(|description| json!({"description": description}))),
        ("inputSchema", Some(inputs(graph, node, table, known))),
        ("outputSchema", Some(json!({"type": "object", "properties": outputs, "required": required}))),
        ("hitPolicy", Some(policy.name().into())),
        ("rules", Some(rules.clone().into())),
        ("default", table.get("default").cloned()),
    ];
    Some(parts.into_iter().filter_map(|(key, part)| Some((key.into(), part?))).collect())
}

fn declared(graph: &Graph, json: &Json) -> Json {
    schema_of(&graph.glossary.type_of(text(json, "type")).unwrap_or_default(), &graph.types)
}

fn inputs(graph: &Graph, node: &Node, table: &Json, known: &dyn Fn(usize) -> Option<Json>) -> Json {
    let used: BTreeSet<usize> =
        if let Body::Logic(logic, ..) = &node.body { logic.uses.slots().collect() } else { [].into() };
    let mut fields = Object::new();
    for (slot, source) in node.sources.iter().enumerate() {
        let other = &graph.nodes[source.node];
        if other.role == Role::Input || (other.role == Role::Decision && used.contains(&slot)) {
            let whole = known(source.node).unwrap_or_else(|| other.schema.clone());
            let own = source.field.as_ref().map_or(&whole, |field| &whole["properties"][&**field]);
            fields.insert(source.name.to_string(), if own.is_null() { json!({}) } else { own.clone() });
        }
    }
    for name in &node.undeclared {
        fields.entry(&**name).or_insert(json!({}));
    }
    for column in items(&table["columns"]) {
        type_by_column(&mut fields, column, declared(graph, column), table);
    }
    let mut schema = json!({"type": "object", "properties": fields});
    let mut written = String::new();
    texts::rewrite_each(&mut table.clone(), &mut |piece, text| {
        written.extend([text, "\n"].into_iter().filter(|_| piece != Piece::Explanation));
        None
    });
    written.extend(items(&table["columns"]).iter().flat_map(|column| [column_key(column), "\n"]));
    require_what_is_used(&mut schema, "", &written, table);
    schema
}

fn cells<'a>(table: &'a Json, side: &'a str, key: &'a str) -> impl Iterator<Item = &'a Json> + Clone {
    items(&table["rules"]).iter().map(move |rule| &rule[side][key])
}

/// A column that is a plain name or path types and restricts its input.
fn type_by_column(fields: &mut Object, column: &Json, declared: Json, table: &Json) {
    let key = column_key(column);
    let path: Vec<&str> = if fields.contains_key(key) { vec![key] } else { key.split('.').collect() };
    let is_whole_elsewhere =
        path.len() > 1 && items(&table["columns"]).iter().any(|other| column_key(other) == path[0]);
    let Some(whole) = fields.get_mut(path[0]).filter(|whole| !(is_whole_elsewhere && **whole == json!({}))) else {
        return;
    };
    let Some(schema) =
        path[1..].iter().all(|name| Names::is_valid(name)).then(|| field_at(whole, &path[1..])).flatten()
    else {
        return;
    };
    if *schema == json!({}) {
        *schema = declared;
    }
    // Some editors have one type for both.
    if schema["format"] == "date"
        && cells(table, "when", key).any(|cell| json::written(cell).contains("date and time("))
    {
        schema["format"] = "date-time".into();
    }
    restrict(schema, text(column, "values"));
}

fn outputs(graph: &Graph, node: &Node, table: &Json, policy: HitPolicy) -> Object {
    let mut whole = node.schema.clone();
    if policy.gives_a_list() && whole["type"] == "array" {
        whole = whole.get("items").cloned().unwrap_or(json!({}));
    }
    let (mut outputs, is_single) = (Object::new(), items(&table["outputs"]).len() == 1);
    for column in items(&table["outputs"]) {
        let (name, mut schema) = (text(column, "name"), declared(graph, column));
        // Under an aggregation the decision's type is that of the total.
        let is_the_whole = is_single && whole.get("properties").is_none() && !policy.aggregates();
        let of_the_decision = if is_the_whole { Some(&whole) } else { whole["properties"].get(name) };
        let says_more =
            |other: &&Json| schema == json!({}) || (other["type"] == schema["type"] && schema.get("enum").is_none());
        if let Some(other) = of_the_decision.filter(says_more) {
            schema = other.clone();
        }
        restrict(&mut schema, text(column, "values"));
        // They limit each entry, where a rule set's schema limits the total too.
        if let (HitPolicy::Sum, Json::Object(keywords)) = (policy, &mut schema) {
            keywords.retain(|keyword, _| keyword == "type");
        }
        outputs.insert(name.into(), schema);
    }
    outputs
}

fn mentions_null(test: &str) -> bool {
    test.split('"').step_by(2).any(|code| code.split(|c: char| !c.is_alphanumeric()).any(|word| word == "null"))
}

/// DMN has no optional inputs. One that the table uses is required, unless a rule expects it to be null.
fn require_what_is_used(schema: &mut Json, prefix: &str, written: &str, table: &Json) {
    let mut required = Vec::new();
    for (name, field) in schema.get_mut("properties").and_then(Json::as_object_mut).into_iter().flatten() {
        let path = format!("{prefix}{name}");
        let is_whole_word = |(at, _): (usize, &str)| {
            !written[..at].ends_with(char::is_alphanumeric)
                && !written[at + path.len()..].starts_with(char::is_alphanumeric)
        };
        require_what_is_used(field, &format!("{path}."), written, table);
        let mut tests = cells(table, "when", &path);
        if tests.clone().filter_map(Json::as_str).any(mentions_null) || !written.match_indices(&path).any(is_whole_word)
        {
            allow_null(field);
            continue;
        }
        required.push(name.clone());
        let is_a_column = items(&table["columns"]).iter().any(|column| column_key(column) == path);
        let lets_null_by = |test: &Json| test.as_str().is_none_or(|test| test.starts_with("not("));
        if is_a_column && field.get("type").is_some() && (table.get("default").is_some() || tests.any(lets_null_by)) {
            allow_null(field);
            field[SELDOM_NULL] = true.into();
        }
    }
    if !required.is_empty() {
        schema["required"] = required.into();
    }
}
