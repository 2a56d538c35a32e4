//! DMN 1.1 to 1.5 files: as a whole model, and each decision table as a rule set.

mod camunda;
mod definitions;
mod file;
mod logic;
mod table;
mod xml;

use serde_json::{Value as Json, json};

use crate::base::error::{Error, ErrorKind, Result};
use crate::base::json::{self, Object};
use crate::base::limits;
use crate::base::notes::Notes;
use crate::base::words::{quoted, quoted_list};
use crate::document::{Document, Kind};
use crate::kinds::rules::model::{self, Body, Role, items};
use crate::kinds::rules::{RuleSet, Rules};
use file::File;

pub fn is_xml(text: &str) -> bool {
    let tag = text.trim_start_matches('\u{feff}').trim_start().strip_prefix('<');
    tag.is_some_and(|tag| tag.starts_with(|c: char| c.is_alphabetic() || c == '?' || c == '!'))
}

/// Refuses the rule files of GoRules, which people take for DMN.
pub fn check_is_not_gorules(json: &Json) -> Result<()> {
    let is_a_node = |node: &Json| node["type"].as_str().is_some_and(|kind| kind.ends_with("Node"));
    let is_one = json["contentType"].as_str().is_some_and(|kind| kind.contains("gorules"))
        || (json["edges"].is_array() && items(&json["nodes"]).iter().any(is_a_node));
    let hint = "Its expressions are in another language. Export each table from GoRules to Excel and open that, or \
        write the model as DMN.";
    if is_one {
        Err(Error::new(
            ErrorKind::Unsupported,
            "This is a GoRules decision model (JDM), which Weighpoint does not read.",
            hint,
        ))
    } else {
        Ok(())
    }
}

/// A whole file, with those of `imports` that it uses.
pub fn read_model(text: &str, imports: &[String], notes: &mut Notes) -> Result<Document> {
    limits::IMPORTS.check(imports.len(), "/imports")?;
    json::parse(text).map_or(Ok(()), |json| check_is_not_gorules(&json)).map_err(|error| error.at("/dmn"))?;
    let own = xml::parse(text).map_err(|error| error.at("/dmn"))?;
    let others = imports
        .iter()
        .enumerate()
        .map(|(at, text)| xml::parse(text).map_err(|error| error.at(format!("/imports/{at}"))));
    let others: Vec<_> = others.collect::<Result<_>>()?;
    let files: Vec<File> = [&own].into_iter().chain(&others).map(|parsed| File::of(parsed.root_element())).collect();
    let mut model = definitions::read(&files[0], &files, notes).map_err(|error| error.at("/dmn"))?;
    let (mut libraries, mut wanted) = (Vec::<Json>::new(), items(&model["imports"]).to_vec());
    while let Some(import) = wanted.pop() {
        match files.iter().position(|file| import["namespace"] == file.namespace) {
            _ if libraries.iter().any(|library| library["namespace"] == import["namespace"]) => {}
            Some(0) => {}
            Some(at) => {
                let library = definitions::read(&files[at], &files, notes)
                    .map_err(|error| error.at(format!("/imports/{}", at - 1)))?;
                wanted.extend_from_slice(items(&library["imports"]));
                libraries.push(library);
            }
            None => notes.add(format!("The import {} was not given, so what needs it is null.", import["name"])),
        }
    }
    if !libraries.is_empty() {
        model["libraries"] = libraries.into();
    }
    let (name, dialect) = (name_of(&model), if files[0].is_camunda { "camunda" } else { "dmn" });
    let opening = [("id", json!(name)), ("version", json!("1.0.0")), ("dialect", json!(dialect))]
        .map(|(key, part)| (key.into(), part));
    let rest = model.as_object_mut().map(std::mem::take).unwrap_or_default();
    Ok(Document::new(Kind::Rules, &name, opening.into_iter().chain(rest).collect()))
}

/// Those of some other files that a DMN file imports, itself or through another. They are read only if it has imports.
pub fn imports_among(text: &str, others: impl FnOnce() -> Vec<String>) -> Vec<String> {
    let links = |text: &str| {
        let parsed = xml::parse(text).ok()?;
        let namespace = |element: xml::Element| element.attribute("namespace").map(String::from);
        let imported: Vec<String> = xml::children(parsed.root_element(), "import").filter_map(namespace).collect();
        Some((namespace(parsed.root_element())?, imported))
    };
    let (mut wanted, mut found) = (links(text).map(|(_, imported)| imported).unwrap_or_default(), Vec::new());
    let others = if wanted.is_empty() { Vec::new() } else { others() };
    let mut others: Vec<_> = others.into_iter().filter_map(|text| Some((links(&text)?, text))).collect();
    while let Some(namespace) = wanted.pop() {
        if let Some(at) = others.iter().position(|((own, _), _)| *own == namespace) {
            let ((_, imported), text) = others.remove(at);
            wanted.extend(imported);
            found.push(text);
        }
    }
    found
}

/// Editors call most files "DRD", and a table's own name is that of its rule set.
fn name_of(model: &Json) -> String {
    let decisions = items(&model["decisions"]);
    let is_taken = |name: &str| decisions.iter().any(|decision| decision["name"] == name);
    let is_a_stand_in = |name: &str| ["", "drd", "definitions", "defs", "dmn"].contains(&name.to_lowercase().as_str());
    let is_required =
        |decision: &&Json| decisions.iter().any(|other| items(&other["requires"]).contains(&decision["name"]));
    let top =
        || decisions.iter().find(|decision| !is_required(decision)).and_then(|decision| decision["name"].as_str());
    match model["name"].as_str().filter(|name| !is_a_stand_in(name)) {
        Some(name) if !is_taken(name) => name.into(),
        name => format!("{} model", name.or_else(top).unwrap_or("DMN")),
    }
}

/// What a DMN file is stored as.
pub struct Converted {
    pub model: Document,
    /// Each decision table that can stand as a rule set.
    pub tables: Vec<Document>,
    /// Whether the model has no logic but those.
    pub has_only_tables: bool,
}

pub fn read(text: &str, imports: &[String], notes: &mut Notes) -> Result<Converted> {
    let model = read_model(text, imports, notes)?;
    let rules = Rules::read(model.model(), notes).map_err(|error| error.at("/dmn"))?;
    let Some(graph) = &rules.graph else { return Err(Error::internal("a DMN file was not read as a model")) };
    let mut logic = graph.nodes.iter().filter(|node| node.role != Role::Input && !node.is_asked_for()).peekable();
    if logic.peek().is_none() {
        return Err(Error::new(
            ErrorKind::InvalidDocument,
            "The DMN file has no decisions with any logic.",
            "Give one a table or a formula.",
        )
        .at("/dmn"));
    }
    let faults: Vec<_> = logic
        .clone()
        .filter_map(|node| if let Body::Broken(fault) = &node.body { Some((node, fault)) } else { None })
        .collect();
    if let Some((node, fault)) = faults.first().filter(|_| faults.len() == logic.clone().count()) {
        return Err((*fault).clone().about(&node.described()).at("/dmn"));
    }
    let tables = tables_of(&model, &rules);
    Ok(Converted { has_only_tables: tables.len() == logic.count(), tables, model })
}

/// Each decision table of a DMN model that can stand as a rule set.
pub fn tables_of(model: &Document, rules: &Rules) -> Vec<Document> {
    let Some(graph) = rules.graph.as_ref().filter(|graph| graph.dialect.is_dmn()) else { return Vec::new() };
    let table = |node: &model::Node| {
        let set: Object = model::table_as_rule_set(graph, node, model.get(&node.path)?, &|_| None)?;
        let is_sound = matches!(node.body, Body::Logic(..)) && RuleSet::read(&set, &mut Notes::default()).is_ok();
        is_sound.then(|| Document::new(Kind::Rules, &node.name, set))
    };
    graph.own(Role::Decision).filter_map(|(_, node)| table(node)).collect()
}

impl Converted {
    pub fn is_one_table(&self) -> bool {
        self.has_only_tables && self.tables.len() == 1
    }

    /// The tables, each naming the model that works out the decisions it needs, and then the model.
    pub fn into_all(mut self) -> Vec<Document> {
        let id = self.model.rule_set_id();
        self.tables.iter_mut().for_each(|table| table.set_model_id(&id));
        self.tables.push(self.model);
        self.tables
    }

    /// The table that is `wanted`. Otherwise the whole model, or its table if that is all of it.
    pub fn into_one(mut self, wanted: Option<&str>) -> Result<Document> {
        let Some(wanted) = wanted.filter(|wanted| *wanted != self.model.title()) else {
            return Ok(if self.is_one_table() && wanted.is_none() { self.tables.remove(0) } else { self.model });
        };
        let names: Vec<String> =
            self.tables.iter().chain([&self.model]).map(|document| document.title().to_owned()).collect();
        self.tables.into_iter().find(|table| table.title() == wanted).ok_or_else(|| {
            let message = format!("The file has no decision table {}, but {}.", quoted(wanted), quoted_list(&names));
            let error = Error::new(ErrorKind::AmbiguousTable, message, "Choose one. The last is the whole model.")
                .at("/decision");
            names.iter().fold(error, |error, name| error.or_choose(name, json!({"decision": name})))
        })
    }
}
