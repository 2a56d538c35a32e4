//! A model as the page draws it, with what its editors need to know of each decision.

use serde::{Deserialize, Serialize};
use serde_json::{Value as Json, json};

use crate::base::error::Result;
use crate::base::json::Object;
use crate::base::work::Work;
use crate::document::Document;
use crate::kinds::rules::Analysis;
use crate::kinds::rules::edit::decisions::column_keys;
use crate::kinds::rules::model::{self, Graph, Role, layout};
use crate::present::solved::Solved;
use crate::view::question::Question;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct AskGraph {
    /// As in `AskChecks`.
    pub focus: String,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Drawing {
    pub rows: Vec<Vec<Shape>>,
    /// From the row and place of one shape to those of another.
    pub lines: Vec<[[usize; 2]; 2]>,
    /// That of the question.
    pub focus: String,
    /// For `table_at`, if that decision is a table.
    pub schemas: Object,
    /// The inputs and decisions that it can use without making a circle, each with whether it does.
    pub usable: Vec<(String, bool)>,
}

#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Shape {
    pub name: String,
    pub role: Role,
    pub path: String,
    pub is_flawed: bool,
}

impl Question for AskGraph {
    type Answer = Drawing;

    fn answer(&self, solved: &Solved, document: &Document, _: Work) -> Result<Drawing> {
        let analysis = solved.as_kind::<Analysis>();
        let Some((analysis, graph)) = analysis.and_then(|own| Some((own, own.set.graph.as_deref()?))) else {
            return Ok(Drawing::default());
        };
        let (rows, mut places) = (layout::rows(graph), vec![[0; 2]; graph.nodes.len()]);
        for (row, nodes) in rows.iter().enumerate() {
            nodes.iter().enumerate().for_each(|(at, node)| places[*node] = [row, at]);
        }
        let flawed =
            analysis.tables.iter().filter(|table| !table.findings.is_empty() || !table.faulty_outputs.is_empty());
        let flawed: Vec<usize> =
            flawed.filter_map(|table| table.node).chain(analysis.broken.iter().map(|(node, _)| *node)).collect();
        let shape = |&index: &usize| {
            let node = &graph.nodes[index];
            Shape {
                name: node.name.to_string(),
                role: node.role,
                path: node.path.clone(),
                is_flawed: flawed.contains(&index),
            }
        };
        let lines = rows
            .iter()
            .flatten()
            .flat_map(|&node| layout::sources(graph, node).iter().map(move |&source| [source, node]));
        let edited = graph.nodes.iter().position(|node| node.path == self.focus && node.role == Role::Decision);
        Ok(Drawing {
            lines: lines.map(|ends| ends.map(|end| places[end])).collect(),
            rows: rows.iter().map(|row| row.iter().map(shape).collect()).collect(),
            focus: self.focus.clone(),
            schemas: edited
                .zip(document.get(&self.focus))
                .map(|(node, table)| schemas(graph, node, table))
                .unwrap_or_default(),
            usable: edited.map(|node| usable(graph, node)).unwrap_or_default(),
        })
    }
}

fn usable(graph: &Graph, user: usize) -> Vec<(String, bool)> {
    let mut is_later = vec![false; graph.nodes.len()];
    for &node in &graph.order {
        is_later[node] = node == user || graph.nodes[node].needs.iter().any(|need| is_later[*need]);
    }
    let earlier = graph.own(Role::Input).chain(graph.own(Role::Decision)).filter(|(index, _)| !is_later[*index]);
    earlier.map(|(index, node)| (node.name.to_string(), graph.nodes[user].needs.contains(&index))).collect()
}

fn schemas(graph: &Graph, node: usize, table: &Json) -> Object {
    let converted =
        model::table_as_rule_set(graph, &graph.nodes[node], table, &|_| None).filter(|_| graph.dialect.is_dmn());
    let mut known: Json =
        graph.nodes.iter().filter(|own| !own.schema.is_null()).map(|own| (&*own.name, own.schema.clone())).collect();
    for (name, schema) in converted.iter().filter_map(|set| set["inputSchema"]["properties"].as_object()).flatten() {
        known[name] = schema.clone();
    }
    let schema_of = |key: &str| {
        let mut path = key.split('.');
        let inner = || {
            Some(path.next().map(|first| path.fold(&known[first], |outer, name| &outer["properties"][name]))?.clone())
        };
        known.get(key).cloned().or_else(inner).filter(|schema| !schema.is_null()).unwrap_or(json!({}))
    };
    let columns: Json = column_keys(table).into_iter().map(|key| (key, schema_of(key))).collect();
    let outputs = converted.and_then(|mut set| set.shift_remove_entry("outputSchema"));
    [("inputSchema".into(), columns)].into_iter().chain(outputs).collect()
}
