//! One DMN file, and how its elements refer to types and to each other.

use std::collections::BTreeMap;

use serde_json::Value as Json;

use super::xml::{self, Element};
use crate::base::words::UniqueNames;

pub const NODES: [&str; 4] = ["inputData", "decision", "businessKnowledgeModel", "decisionService"];

pub struct File<'a> {
    pub root: Element<'a>,
    pub namespace: &'a str,
    pub is_camunda: bool,
    /// Its inputs, decisions, functions and services, each with a name that no other of its kind has.
    pub nodes: Vec<(Element<'a>, String)>,
    by_id: BTreeMap<&'a str, usize>,
}

/// An object without the parts that are null, false or an empty list.
pub fn sparse<const N: usize>(parts: [(&str, Json); N]) -> Json {
    let says_something = |(_, part): &(&str, Json)| {
        !part.is_null() && *part != false && part.as_array().is_none_or(|items| !items.is_empty())
    };
    parts.into_iter().filter(says_something).collect()
}

/// Adds the parts of `more`, keeping those that `whole` has.
pub fn merged(mut whole: Json, more: Json) -> Json {
    if let (Json::Object(whole), Json::Object(more)) = (&mut whole, more) {
        more.into_iter().for_each(|(key, part)| _ = whole.entry(key).or_insert(part));
    }
    whole
}

impl<'a> File<'a> {
    pub fn of(root: Element<'a>) -> Self {
        let namespace = root.attribute("namespace").unwrap_or_default();
        let marks =
            root.namespaces().map(|declared| declared.uri()).chain([namespace]).chain(root.attribute("exporter"));
        let is_camunda = marks.into_iter().any(|mark| mark.to_lowercase().contains("camunda"));
        let mut nodes = Vec::new();
        for tag in NODES {
            let mut names = UniqueNames::default();
            for element in xml::children(root, tag) {
                let variable = xml::child(element, "variable").filter(|_| tag == "inputData").and_then(xml::name);
                nodes.push((
                    element,
                    names.claim(variable.or(xml::name(element)).or(element.attribute("id")).unwrap_or(tag)),
                ));
            }
        }
        let by_id =
            nodes.iter().enumerate().filter_map(|(at, (element, _))| Some((element.attribute("id")?, at))).collect();
        Self { root, namespace, is_camunda, nodes, by_id }
    }

    /// What goes before the names of a file that this one imports.
    fn prefix_of(&self, namespace: &str) -> Option<String> {
        let import =
            xml::children(self.root, "import").find(|import| import.attribute("namespace") == Some(namespace))?;
        Some(xml::name(import).map_or(String::new(), |name| format!("{name}.")))
    }

    /// The name of what an element links to, or the link itself if no file has that. `None` for a mere drawing.
    pub fn target(&self, link: Element, files: &[File]) -> Option<String> {
        let href = link.attribute("href")?;
        let (namespace, id) = href.rsplit_once('#').unwrap_or(("", href));
        let prefix = self.prefix_of(namespace).filter(|_| namespace != self.namespace);
        let file = if prefix.is_some() { files.iter().find(|file| file.namespace == namespace) } else { Some(self) };
        match file.and_then(|file| Some(&file.nodes[*file.by_id.get(id)?])) {
            Some((element, _)) if is_a_drawing(*element) => None,
            Some((_, name)) => Some(prefix.unwrap_or_default() + name),
            // Camunda never follows these. The expressions name their inputs anyway.
            None if self.is_camunda && link.has_tag_name("requiredInput") => None,
            None => Some(href.into()),
        }
    }

    /// Without the prefixes of DMN 1.1, such as `feel:`.
    pub fn type_named(&self, reference: &str, element: Element) -> Json {
        let reference = reference.trim();
        let (namespace, name) = match reference.strip_prefix('{').and_then(|rest| rest.split_once('}')) {
            Some((namespace, name)) => (Some(namespace), name),
            None => match reference.split_once(':').filter(|(prefix, _)| !prefix.contains('<')) {
                Some((prefix, name)) => (element.lookup_namespace_uri(Some(prefix)), name),
                None => (None, reference.strip_prefix("feel.").unwrap_or(reference)),
            },
        };
        let prefix = namespace.and_then(|namespace| self.prefix_of(namespace)).unwrap_or_default();
        Some(prefix + name).filter(|name| !["", "Any", "any", "<Undefined>"].contains(&name.as_str())).into()
    }

    /// That of its `typeRef`, or null.
    pub fn type_of(&self, element: Option<Element>) -> Json {
        element
            .map(|element| self.type_named(element.attribute("typeRef").unwrap_or_default(), element))
            .unwrap_or_default()
    }

    /// Of a function's variable: the type of its result, if the variable's type is that of a function.
    pub fn result_type(&self, variable: Option<Element>) -> Option<Json> {
        let own = self.type_of(variable);
        let item =
            xml::children(self.root, "itemDefinition").find(|item| xml::name(*item).is_some_and(|name| own == name))?;
        let function = xml::child(item, "functionItem")?;
        Some(self.type_named(function.attribute("outputTypeRef").unwrap_or_default(), function))
    }
}

/// With no variable, input data is only a box in the diagram, and the tables' columns name the inputs.
pub fn is_a_drawing(element: Element) -> bool {
    element.tag_name().name() == "inputData" && xml::child(element, "variable").is_none()
}
