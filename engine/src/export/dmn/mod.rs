//! Any rule document as a DMN file with a diagram.

mod diagram;
mod logic;
mod ours;
mod xml;

use serde_json::Value as Json;

use crate::base::error::{Error, ErrorKind, Result};
use crate::base::notes::Notes;
use crate::base::words::{UniqueNames, file_stem, quoted_list};
use crate::document::{Document, Kind};
use crate::expression::Dialect;
use crate::kinds::rules::Rules;
use crate::kinds::rules::model::{Body, Graph, Node, Role, items};
pub use logic::Version;
use logic::Writer;
use xml::Xml;

const OMG: &str = "www.omg.org/spec/DMN";

pub fn write(document: &Document, version: Version, notes: &mut Notes) -> Result<String> {
    if document.kind() != Kind::Rules {
        return Err(Error::new(ErrorKind::Unsupported, "Only rules can be written as DMN.", "Choose another format.")
            .at("/format"));
    }
    let rules = Rules::read(document.model(), &mut Notes::default())?;
    let is_dmn = rules.graph.as_ref().is_some_and(|graph| graph.dialect.is_dmn());
    let model = if is_dmn { document.model().clone() } else { ours::as_dmn(document, &rules, notes)? };
    let graph =
        Rules::read(&model, &mut Notes::default())?.graph.ok_or_else(|| Error::internal("a model has no graph"))?;
    let model = Json::from(model);
    let mut names = UniqueNames::default();
    let ids = graph
        .nodes
        .iter()
        .map(|node| {
            xml::id(written(&model, node)["id"].as_str().unwrap_or(&node.own_name), &mut names, node.is_imported)
        })
        .collect();
    let mut file = File {
        writer: Writer { xml: Xml::default(), names, count: 0, version, dialect: graph.dialect },
        model: &model,
        graph: &graph,
        ids,
    };
    file.definitions(document.title(), notes)?;
    Ok(file.writer.xml.finish())
}

fn written<'a>(model: &'a Json, node: &Node) -> &'a Json {
    model.pointer(&node.path).filter(|_| !node.path.is_empty()).unwrap_or(&Json::Null)
}

struct File<'a> {
    writer: Writer,
    model: &'a Json,
    graph: &'a Graph,
    /// One for each node.
    ids: Vec<String>,
}

impl File<'_> {
    fn definitions(&mut self, title: &str, notes: &mut Notes) -> Result<()> {
        let (model, date) = (self.model, if self.writer.version == Version::Latest { "20230324" } else { "20191111" });
        let (own, drawing) = (format!("https://{OMG}/{date}/MODEL/"), format!("https://{OMG}/{date}/DMNDI/"));
        let name = [model["name"].as_str().unwrap_or_default(), title, model["id"].as_str().unwrap_or_default()]
            .into_iter()
            .find(|name| !name.is_empty())
            .unwrap_or("Rules");
        let id = xml::id("definitions", &mut self.writer.names, false);
        let namespace = model["namespace"]
            .as_str()
            .filter(|own| !own.is_empty())
            .map_or_else(|| format!("urn:weighpoint:{}", file_stem(name, "rules")), String::from);
        let camunda = (self.graph.dialect == Dialect::Camunda).then_some("http://camunda.org/schema/1.0/dmn");
        self.writer.xml.open(
            "definitions",
            &[
                ("xmlns", Some(&own)),
                ("xmlns:dmndi", Some(&drawing)),
                ("xmlns:dc", Some(&format!("http://{OMG}/20180521/DC/"))),
                ("xmlns:di", Some(&format!("http://{OMG}/20180521/DI/"))),
                ("xmlns:camunda", camunda),
                ("id", Some(&id)),
                ("name", Some(name)),
                ("namespace", Some(&namespace)),
                ("exporter", Some("Weighpoint")),
            ],
        );
        self.writer.xml.text("description", model["meta"]["description"].as_str());
        for import in items(&model["imports"]) {
            self.writer.xml.empty(
                "import",
                &[
                    ("name", import["name"].as_str()),
                    ("namespace", import["namespace"].as_str()),
                    ("importType", Some(&own)),
                ],
            );
        }
        items(&model["types"]).iter().for_each(|own| self.writer.item_definition("itemDefinition", own));
        let edges = self.nodes()?;
        diagram::write(&mut self.writer, self.graph, &self.ids, &edges);
        self.writer.xml.close();
        let imports = quoted_list(items(&model["imports"]).iter().filter_map(|import| import["name"].as_str()));
        if !imports.is_empty() {
            notes.add(format!("The file imports {imports}, which are not in it. Keep their own files beside it."));
        }
        if !items(&model["tests"]).is_empty() {
            notes.add("DMN has no place for saved tests. The Weighpoint file keeps them.");
        }
        Ok(())
    }

    fn link(&self, node: usize) -> String {
        let library = self.graph.nodes[node].path.split('/').nth(2).filter(|_| self.graph.nodes[node].is_imported);
        let library = library.and_then(|at| self.model.pointer(&format!("/libraries/{at}/namespace"))?.as_str());
        format!("{}#{}", library.unwrap_or_default(), self.ids[node])
    }

    /// Gives each requirement by its id, its source and its user.
    fn nodes(&mut self) -> Result<Vec<(String, [usize; 2])>> {
        let mut edges = Vec::new();
        for (index, node) in self.graph.nodes.iter().enumerate().filter(|(_, node)| !node.is_imported) {
            let json = written(self.model, node);
            let tag = ["inputData", "decision", "businessKnowledgeModel", "decisionService"][node.role as usize];
            self.writer.xml.open(tag, &[("id", Some(&self.ids[index])), ("name", Some(&node.name))]);
            self.writer.xml.text("description", json["description"].as_str());
            let of_a_column =
                Some(node.declared.name(&self.graph.types)).filter(|name| node.path.is_empty() && name != "context");
            let declared = self.writer.type_name(json["type"].as_str().or(of_a_column.as_deref()));
            self.writer.xml.empty(
                "variable",
                &[("name", json["variable"].as_str().or(Some(&node.name))), ("typeRef", declared.as_deref())],
            );
            if node.role == Role::Knowledge && json.get("function").is_some() {
                self.writer.function("encapsulatedLogic", &json["function"])?;
            }
            edges.extend(self.requirements(index));
            match (node.role, &node.body) {
                (Role::Decision, Body::Logic(..) | Body::Broken(_)) => self.writer.boxed(json, false)?,
                (_, Body::Service { inputs, outputs }) => self.service(json, inputs, outputs),
                _ => {}
            }
            self.writer.xml.close();
        }
        Ok(edges)
    }

    fn requirements(&mut self, user: usize) -> Vec<(String, [usize; 2])> {
        let (nodes, mut edges) = (&self.graph.nodes, Vec::new());
        let mut needs = nodes[user].needs.clone();
        // The schema has information before knowledge, and gives a function no information.
        needs.retain(|need| nodes[user].role == Role::Decision || nodes[*need].role as usize > 1);
        let place = |need: usize| nodes[user].sources.iter().position(|source| source.node == need);
        needs.sort_by_key(|need| (nodes[*need].role as usize > 1, place(*need)));
        for need in needs {
            let (outer, inner) = match nodes[need].role {
                Role::Input => ("informationRequirement", "requiredInput"),
                Role::Decision => ("informationRequirement", "requiredDecision"),
                _ => ("knowledgeRequirement", "requiredKnowledge"),
            };
            let (id, link) = (
                xml::id(&format!("{}_for_{}", self.ids[need], self.ids[user]), &mut self.writer.names, false),
                self.link(need),
            );
            self.writer.xml.open(outer, &[("id", Some(&id))]);
            self.writer.xml.empty(inner, &[("href", Some(&link))]);
            self.writer.xml.close();
            edges.push((id, [need, user]));
        }
        edges
    }

    fn service(&mut self, json: &Json, inputs: &[usize], outputs: &[usize]) {
        let nodes = &self.graph.nodes;
        let inner =
            items(&json["encapsulated"]).iter().filter_map(|name| self.graph.find(Role::Decision, name.as_str()?).ok());
        let of_role = |role| inputs.iter().copied().filter(move |input| nodes[*input].role == role).collect();
        let lists: [(&str, Vec<usize>); 4] = [
            ("outputDecision", outputs.into()),
            ("encapsulatedDecision", inner.collect()),
            ("inputDecision", of_role(Role::Decision)),
            ("inputData", of_role(Role::Input)),
        ];
        for (tag, list) in lists {
            for link in list.into_iter().map(|node| self.link(node)).collect::<Vec<_>>() {
                self.writer.xml.empty(tag, &[("href", Some(&link))]);
            }
        }
    }
}
