//! Boxed expressions.

use serde_json::{Value as Json, json};

use super::camunda;
use super::file::{File, merged, sparse};
use super::xml::{self, Element};
use crate::base::error::Result;
use crate::base::notes::Notes;
use crate::base::words::quoted;

const BOXES: &str = "literalExpression decisionTable invocation context relation list functionDefinition conditional \
    for every some filter";

pub struct Reader<'a> {
    pub file: &'a File<'a>,
    pub notes: &'a mut Notes,
    /// The decision or function that is being read.
    pub owner: String,
}

fn boxes<'a>(parent: Element<'a>) -> impl Iterator<Item = Element<'a>> {
    parent.children().filter(|child| BOXES.split(' ').any(|tag| tag == child.tag_name().name()))
}

/// A box that is a bare formula is written as its text.
fn short(logic: Json) -> Json {
    match logic.as_object() {
        Some(parts) if parts.len() == 1 && parts.contains_key("formula") => logic["formula"].clone(),
        _ => logic,
    }
}

impl Reader<'_> {
    /// The logic in a decision or an entry, with the type of its variable.
    pub fn with_variable(&mut self, parent: Element) -> Result<Json> {
        let logic = self.within(Some(parent))?;
        // Older editors give a function the type of its result.
        let declared = self.file.type_of(xml::child(parent, "variable").filter(|_| logic.get("function").is_none()));
        Ok(merged(sparse([("type", declared)]), logic))
    }

    pub fn knowledge(&mut self, element: Element) -> Result<Json> {
        let Some(logic) = xml::child(element, "encapsulatedLogic") else { return Ok(json!({})) };
        self.function(logic, self.file.result_type(xml::child(element, "variable")).unwrap_or_default())
    }

    /// The box in an element, if it has one.
    fn within(&mut self, parent: Option<Element>) -> Result<Json> {
        parent.and_then(|parent| boxes(parent).next()).map_or(Ok(json!({})), |logic| self.boxed(logic))
    }

    fn part(&mut self, parent: Element, tag: &'static str) -> Result<Json> {
        self.within(xml::child(parent, tag)).map(short)
    }

    fn all_within(&mut self, parent: Element) -> Result<Json> {
        boxes(parent).map(|logic| self.boxed(logic).map(short)).collect()
    }

    fn boxed(&mut self, element: Element) -> Result<Json> {
        let looped = |reader: &mut Self, key: &str, body: &'static str| -> Result<Json> {
            let name = element.attribute("iteratorVariable").unwrap_or_default();
            Ok(json!({key: name, "in": reader.part(element, "in")?, body: reader.part(element, body)?}))
        };
        let logic = match element.tag_name().name() {
            // Editors give these two the type of one result, or of one of many.
            "decisionTable" => return self.table(element),
            "functionDefinition" => return self.function(element, Json::Null),
            "literalExpression" => match self.text(element, None) {
                Ok(text) => json!({"formula": text.unwrap_or_default()}),
                Err(language) => json!({"language": language, "formula": xml::feel(element)}),
            },
            "context" => {
                let entry = |entry| {
                    let name = xml::child(entry, "variable").and_then(xml::name);
                    Ok(merged(sparse([("name", name.into())]), self.with_variable(entry)?))
                };
                json!({"context": xml::children(element, "contextEntry").map(entry).collect::<Result<Json>>()?})
            }
            "invocation" => {
                let callee = self.within(Some(element))?;
                let binding = |binding| {
                    let name = xml::child(binding, "parameter").and_then(xml::name);
                    Ok(merged(json!({"name": name}), self.within(Some(binding))?))
                };
                let bindings = xml::children(element, "binding").map(binding).collect::<Result<Json>>()?;
                // Its type there is that of the result.
                json!({"invoke": callee.get("formula").unwrap_or(&callee), "with": bindings})
            }
            "relation" => {
                let columns: Json =
                    xml::children(element, "column").map(|column| json!({"name": xml::name(column)})).collect();
                let rows: Json =
                    xml::children(element, "row").map(|row| self.all_within(row)).collect::<Result<_>>()?;
                json!({"relation": {"columns": columns, "rows": rows}})
            }
            "list" => json!({"list": self.all_within(element)?}),
            "conditional" => {
                let [condition, yes, no] = ["if", "then", "else"].map(|tag| self.part(element, tag));
                json!({"if": condition?, "then": yes?, "else": no?})
            }
            "filter" => json!({"filter": self.part(element, "in")?, "match": self.part(element, "match")?}),
            "for" => looped(self, "for", "return")?,
            quantifier => looped(self, quantifier, "satisfies")?,
        };
        Ok(merged(sparse([("type", self.file.type_of(Some(element)))]), logic))
    }

    fn function(&mut self, element: Element, result: Json) -> Result<Json> {
        let parameter = |own| sparse([("name", xml::name(own).into()), ("type", self.file.type_of(Some(own)))]);
        let parameters: Json = xml::children(element, "formalParameter").map(parameter).collect();
        let kind = element.attributes().find(|attribute| attribute.name() == "kind").map(|kind| kind.value());
        let external = kind.filter(|kind| !["FEEL", "F"].contains(kind));
        let body = short(merged(self.within(Some(element))?, sparse([("type", result)])));
        let opening = sparse([("parameters", parameters), ("external", external.into())]);
        Ok(json!({"function": merged(opening, json!({"body": body}))}))
    }

    /// The FEEL of an expression or a cell, in which `subject` is another name for `?`. Otherwise its language.
    pub fn text(&mut self, element: Element, subject: Option<&str>) -> Result<Option<String>, String> {
        let Some(text) = xml::feel(element) else { return Ok(None) };
        let named =
            element.ancestors().find_map(|own| own.attribute("expressionLanguage").filter(|name| !name.is_empty()));
        let is_juel = named.is_some_and(|name| name.eq_ignore_ascii_case("juel"));
        if let Some(language) = named.filter(|name| !is_juel && !name.to_lowercase().contains("feel")) {
            // A number or a text reads the same in them all.
            return if serde_json::from_str::<Json>(&text).is_ok() { Ok(Some(text)) } else { Err(language.into()) };
        }
        let feel = if is_juel || self.file.is_camunda { camunda::as_feel(&text, is_juel) } else { text.clone() };
        if feel != text {
            self.notes.add(format!(
                "In {}, Camunda's {} is read as {}.",
                quoted(&self.owner),
                quoted(&text),
                quoted(&feel)
            ));
        }
        Ok(Some(subject.map_or(feel.clone(), |name| camunda::with_subject(&feel, name))))
    }
}
