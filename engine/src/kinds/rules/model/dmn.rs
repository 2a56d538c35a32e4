//! Reads a DMN model from its JSON form. A broken expression spoils only its own decision.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde_json::{Value as Json, json};

use super::dmn_types::{self, File, named, text};
use super::graph::{Body, Graph, Node, Role, Source};
use super::type_schema::schema_of;
use super::written::{column_key, items};
use crate::base::error::{Error, ErrorKind, Result};
use crate::base::json::{self, Object};
use crate::base::limits;
use crate::base::notes::Notes;
use crate::base::words::{quoted, quoted_list};
use crate::expression::{Dialect, Fault, Glossary, Logic, Names, Shape, Type};
use crate::kinds::rules::RuleSet;
use crate::kinds::rules::fields::{DIALECT, ID, META, TESTS, VERSION};
use crate::kinds::rules::schema::Schema;

const LISTS: [(&str, Role); 4] = [
    ("inputs", Role::Input),
    ("decisions", Role::Decision),
    ("knowledge", Role::Knowledge),
    ("services", Role::Service),
];
const OTHER_KEYS: [&str; 10] =
    ["id", "version", "meta", "dialect", "name", "namespace", "imports", "libraries", "types", "tests"];
const DIALECTS: [(&str, Dialect); 2] = [("dmn", Dialect::Dmn), ("camunda", Dialect::Camunda)];
const LOGIC: &str = "formula rules context list relation function invoke if filter for some every language";

/// A rule set with no rules, which has the model's inputs and tests, and the graph of its decisions.
pub fn read(model: &Object, notes: &mut Notes) -> Result<(RuleSet, Graph)> {
    json::note_unknown_keys(model, &[&LISTS.map(|(key, _)| key)[..], &OTHER_KEYS].concat(), "the model", notes);
    let (dialect, whole) =
        (json::keyword(model, DIALECT.key, &DIALECTS)?.unwrap_or(Dialect::Dmn), model.clone().into());
    let files = files(&whole)?;
    let (types, mut glossaries) = dmn_types::read(&files, notes)?;
    let mut reader = Reader {
        graph: Graph { dialect, types, ..Graph::default() },
        written: Vec::new(),
        by_name: BTreeMap::new(),
        files: &files,
        glossaries: &glossaries,
        notes,
    };
    (0..files.len()).try_for_each(|file| reader.declare(file))?;
    (0..reader.written.len()).try_for_each(|node| reader.compile(node))?;
    let mut graph = reader.graph;
    graph.glossary = glossaries.swap_remove(0);
    graph.settle()?;
    Ok((frame(model, &mut graph, notes)?, graph))
}

/// The model, and each library that it imports itself or through another.
fn files(model: &Json) -> Result<Vec<File<'_>>> {
    let mut files = vec![File { json: model, path: String::new(), prefix: String::new(), sees: Vec::new() }];
    let mut next = 0;
    while let Some(file) = files.get(next) {
        let (json, own_prefix, mut sees) = (file.json, file.prefix.clone(), vec![(String::new(), next)]);
        limits::IMPORTS.check(files.len().max(items(&json["imports"]).len()), "/libraries")?;
        for import in items(&json["imports"]) {
            let is_it = |library: &Json| library["namespace"] == import["namespace"];
            let Some(at) = items(&model["libraries"]).iter().position(is_it) else { continue };
            let prefix = Some(text(import, "name"))
                .filter(|name| !name.is_empty())
                .map_or(String::new(), |name| format!("{name}."));
            let index = files.iter().position(|file| is_it(file.json)).unwrap_or(files.len());
            if index == files.len() {
                let (json, path) = (&model["libraries"][at], format!("/libraries/{at}"));
                files.push(File { json, path, prefix: format!("{own_prefix}{prefix}"), sees: Vec::new() });
            }
            sees.push((prefix, index));
        }
        files[next].sees = sees;
        next += 1;
    }
    Ok(files)
}

struct Reader<'a> {
    graph: Graph,
    /// For each node that is declared: its file, and how it is written.
    written: Vec<(usize, &'a Json)>,
    /// By file and name. An input and a decision may share one.
    by_name: BTreeMap<(usize, &'a str), Vec<usize>>,
    files: &'a [File<'a>],
    glossaries: &'a [Glossary],
    notes: &'a mut Notes,
}

impl<'a> Reader<'a> {
    fn declare(&mut self, index: usize) -> Result<()> {
        let file = &self.files[index];
        for (key, role) in LISTS {
            for (place, json) in items(&file.json[key]).iter().enumerate() {
                let (name, path) = (text(json, "name"), format!("{}/{key}/{place}", file.path));
                limits::DECISIONS.check(self.written.len() + 1, &path)?;
                let namesakes = self.by_name.entry((index, name)).or_default();
                if name.is_empty() || namesakes.iter().any(|other| self.graph.nodes[*other].role == role) {
                    let message = format!("Each of the {key} needs a name of its own, and one has {}.", quoted(name));
                    return Err(Error::new(ErrorKind::InvalidRules, message, "Rename it.").at(path));
                }
                namesakes.push(self.written.len());
                self.written.push((index, json));
                let declared = named(text(json, "type"), &self.glossaries[index], self.notes);
                let (name, own_name) = (format!("{}{name}", file.prefix).into(), name.into());
                self.graph.nodes.push(Node {
                    name,
                    own_name,
                    role,
                    path,
                    is_imported: index > 0,
                    declared,
                    ..Node::default()
                });
            }
        }
        Ok(())
    }

    /// What `asker` means by a name. Of an input and another decision, that is the decision.
    fn find(&self, asker: usize, name: &str) -> Result<usize, Fault> {
        let seen = self.files[self.written[asker].0].sees.iter();
        let found = seen.filter_map(|(prefix, file)| self.by_name.get(&(*file, name.strip_prefix(prefix.as_str())?)));
        let is_other = |node: &&usize| **node != asker;
        let (mut others, mut any) =
            (found.clone().flat_map(|nodes| nodes.iter().rev()).filter(is_other), found.flatten());
        others.next().or_else(|| any.next()).copied().ok_or_else(|| {
            let hint = "If it is in another DMN file, give that file under imports.";
            Fault::new(format!("requires {}, which the model does not have", quoted(name)), hint)
                .of_kind(ErrorKind::UnknownName)
        })
    }

    fn find_all(&self, asker: usize, key: &str) -> Result<Vec<(&'a str, usize)>, Fault> {
        let names = items(&self.written[asker].1[key]).iter().filter_map(Json::as_str);
        names.map(|name| Ok((name, self.find(asker, name)?))).collect()
    }

    /// The other names by which a decision's value is known.
    fn aliases(&self, node: usize) -> Vec<Source> {
        let json = self.written[node].1;
        let source = |name: &str, field| Source { name: name.into(), node, field };
        let mut aliases: Vec<Source> = json["variable"].as_str().map(|name| source(name, None)).into_iter().collect();
        if self.graph.dialect == Dialect::Camunda && self.graph.nodes[node].role != Role::Input {
            // Camunda 8 goes by a decision's id, and Camunda 7 by the names of its outputs.
            aliases.extend(json["id"].as_str().map(|id| source(id, None)));
            let outputs = items(&json["outputs"]);
            aliases.extend(
                outputs
                    .iter()
                    .filter_map(|output| output["name"].as_str())
                    .map(|name| source(name, (outputs.len() > 1).then(|| name.into()))),
            );
        }
        aliases
    }

    fn compile(&mut self, own: usize) -> Result<()> {
        let body = match self.graph.nodes[own].role {
            Role::Input => Ok(Body::Given),
            Role::Service => self.service(own),
            _ => self.logic(own),
        };
        if let Some(fault) = body.as_ref().err().filter(|fault| fault.is_too_large()) {
            return Err(fault.clone().about(&self.graph.nodes[own].described()).at(&self.graph.nodes[own].path));
        }
        self.graph.nodes[own].body = body.unwrap_or_else(Body::Broken);
        self.graph.nodes[own].undeclared.clone().iter().try_for_each(|name| self.add_undeclared(own, name))?;
        let needs = &mut self.graph.nodes[own].needs;
        needs.sort_unstable();
        needs.dedup();
        Ok(())
    }

    fn service(&self, own: usize) -> Result<Body, Fault> {
        let nodes = |key| self.find_all(own, key).map(|found| found.into_iter().map(|(_, node)| node).collect());
        Ok(Body::Service { inputs: nodes("inputs")?, outputs: nodes("outputs")? })
    }

    fn logic(&mut self, own: usize) -> Result<Body, Fault> {
        let ((file, json), is_a_function) = (self.written[own], self.graph.nodes[own].role == Role::Knowledge);
        let mut required = self.find_all(own, "requires")?;
        required.retain(|(_, node)| *node != own || !is_a_function);
        let mut sources: Vec<Source> =
            required.iter().map(|&(name, node)| Source { name: name.into(), node, field: None }).collect();
        let mut names = Names::new(required.iter().map(|(name, _)| *name));
        for alias in required.iter().flat_map(|(_, node)| self.aliases(*node)) {
            let has_a_decision = names
                .slot(&alias.name)
                .is_some_and(|slot| self.graph.nodes[sources[slot].node].role != Role::Input && alias.field.is_none());
            if !has_a_decision {
                names.push(alias.name.to_string(), Shape::Any);
                sources.push(alias);
            }
        }
        let node = &mut self.graph.nodes[own];
        node.outputs = Some(items(&json["outputs"]))
            .filter(|all| all.len() > 1)
            .into_iter()
            .flatten()
            .map(|output| text(output, "name").into())
            .collect();
        node.needs = required.iter().map(|(_, node)| *node).collect();
        if !LOGIC.split(' ').any(|key| json.get(key).is_some()) {
            node.needs.clear();
            return if is_a_function {
                Err(Fault::new("has no logic", "Give it a function."))
            } else {
                Ok(Body::Given)
            };
        }
        let own_name = Some(text(json, "name")).filter(|_| is_a_function);
        let logic = Logic::read(json, own_name, &names, &self.glossaries[file], self.graph.dialect)?;
        (node.sources, node.undeclared, node.mistakes) = (sources, logic.undeclared, logic.mistakes);
        Ok(Body::Logic(logic.expression, json["formula"].as_str().map(String::from), None))
    }

    /// Some editors write no input data, and leave it to the columns to name and type the inputs.
    fn add_undeclared(&mut self, user: usize, name: &Arc<str>) -> Result<()> {
        let (file, json) = self.written[user];
        let nodes = &mut self.graph.nodes;
        let input =
            nodes.iter().position(|node| node.role == Role::Input && node.own_name == *name).unwrap_or(nodes.len());
        if input == nodes.len() {
            limits::UNDECLARED_INPUTS.check(nodes.len() + 1 - self.written.len(), &nodes[user].path)?;
            nodes.push(Node { name: name.clone(), own_name: name.clone(), ..Node::default() });
        }
        nodes[user].needs.push(input);
        for column in items(&json["columns"]).iter().filter(|_| input >= self.written.len()) {
            let path: Vec<&str> = column_key(column).split('.').map(str::trim).collect();
            let declared = self.glossaries[file].type_of(text(column, "type")).unwrap_or_default();
            if path[0] == &**name && path.iter().all(|name| Names::is_valid(name)) {
                nodes[input].declared = with_field(&nodes[input].declared, &path[1..], declared);
            }
        }
        Ok(())
    }
}

/// `whole`, with this type at a path of fields unless it has one there.
fn with_field(whole: &Type, path: &[&str], declared: Type) -> Type {
    let mut fields = match (whole, path) {
        (Type::Any, []) => return declared,
        (Type::Any, _) => Vec::new(),
        (Type::Record(fields), [_, ..]) => fields.to_vec(),
        _ => return whole.clone(),
    };
    let place = fields.iter().position(|(name, _)| **name == *path[0]).unwrap_or(fields.len());
    fields.resize(fields.len().max(place + 1), (path[0].into(), Type::Any));
    fields[place].1 = with_field(&fields[place].1, &path[1..], declared);
    Type::Record(fields.into())
}

fn frame(model: &Object, graph: &mut Graph, notes: &mut Notes) -> Result<RuleSet> {
    let undeclared = quoted_list(graph.nodes.iter().filter(|node| node.path.is_empty()).map(|node| &*node.name));
    if !undeclared.is_empty() && graph.dialect != Dialect::Camunda {
        notes.add(format!("The model does not declare {undeclared}, taken to be among its inputs."));
    }
    let (mut inputs, mut results) = (Object::new(), Object::new());
    let is_needed = graph.needed_for(&graph.own(Role::Decision).map(|(index, _)| index).collect::<Vec<_>>(), |_| false);
    for (node, is_needed) in graph.nodes.iter_mut().zip(is_needed) {
        node.schema = schema_of(&node.declared, &graph.types);
        if node.is_asked_for() && is_needed {
            inputs.entry(&*node.own_name).or_insert(node.schema.clone());
        } else if node.role == Role::Decision && !node.is_imported {
            results.insert(node.name.to_string(), json!({}));
        }
    }
    let kept = [ID, VERSION, META, TESTS]
        .into_iter()
        .filter_map(|field| Some((field.key.into(), model.get(field.key)?.clone())));
    let empty = [("inputSchema", json!({})), ("outputSchema", json!({"properties": results})), ("rules", json!([]))];
    let mut frame = RuleSet::read(&kept.chain(empty.map(|(key, part)| (key.into(), part))).collect(), notes)?;
    // These only shape forms and files of cases, so one that JSON Schema cannot hold goes without its type.
    let read = |inputs: &Object| {
        Schema::read(
            &json!({"properties": inputs, "required": inputs.keys().collect::<Vec<_>>()}),
            &mut Notes::default(),
        )
    };
    frame.input = read(&inputs).or_else(|_| read(&inputs.keys().map(|name| (name.clone(), json!({}))).collect()))?;
    Ok(frame)
}
