//! Types and boxed expressions.

use serde_json::Value as Json;

use super::xml::{self, Xml};
use crate::base::error::{Error, ErrorKind, Result};
use crate::base::json;
use crate::base::words::UniqueNames;
use crate::expression::{Dialect, Value};
use crate::kinds::rules::edit::decisions::column_keys;
use crate::kinds::rules::model::{column_key, items};

#[derive(Clone, Copy, PartialEq)]
pub enum Version {
    Latest,
    /// 1.3, the last that Camunda's editor opens.
    Older,
}

pub struct Writer {
    pub xml: Xml,
    /// The ids so far.
    pub names: UniqueNames,
    pub count: usize,
    pub version: Version,
    pub dialect: Dialect,
}

/// A cell that is no text is its own value.
pub fn feel_of(cell: &Json) -> String {
    match cell {
        Json::Array(_) | Json::Object(_) => Value::from_json(cell).unwrap_or_default().as_feel(),
        plain => json::written(plain),
    }
}

fn name_of(json: &Json) -> Option<&str> {
    json["name"].as_str().or(json.as_str())
}

impl Writer {
    /// For an element that has no id of its own.
    pub fn id(&mut self, kind: &str) -> String {
        self.count += 1;
        xml::id(&format!("{kind}{}", self.count), &mut self.names, false)
    }

    /// Only Camunda has several types of number.
    pub fn type_name(&self, name: Option<&str>) -> Option<String> {
        let is_a_number = |name: &str| ["integer", "int", "long", "double", "decimal"].contains(&name);
        name.map(|name| if is_a_number(name) && self.dialect != Dialect::Camunda { "number" } else { name }.into())
    }

    pub fn item_definition(&mut self, tag: &str, json: &Json) {
        self.xml.open(tag, &[("name", name_of(json)), ("isCollection", (json["list"] == true).then_some("true"))]);
        match items(&json["fields"]) {
            [] if json["type"] == "function" => self.xml.empty("functionItem", &[]),
            [] => {
                self.xml.text("typeRef", self.type_name(json["type"].as_str().or(Some("Any"))).as_deref());
                self.xml.feel("allowedValues", &[], json["values"].as_str());
                self.xml.feel(
                    "typeConstraint",
                    &[],
                    json["constraint"].as_str().filter(|_| self.version == Version::Latest),
                );
            }
            fields => fields.iter().for_each(|field| self.item_definition("itemComponent", field)),
        }
        self.xml.close();
    }

    /// `is_typed` is false where a variable beside it has its type.
    pub fn boxed(&mut self, json: &Json, is_typed: bool) -> Result<()> {
        let declared = self.type_name(json["type"].as_str().filter(|_| is_typed));
        let (has, typed) = (|key: &str| json.get(key).is_some(), ("typeRef", declared.as_deref()));
        let looped = ["for", "some", "every"].into_iter().find(|key| has(key));
        if self.version == Version::Older && (looped.is_some() || has("if") || has("filter")) {
            let message = "The model has a boxed loop, filter or condition, which DMN 1.3 does not have.";
            return Err(Error::new(ErrorKind::Unsupported, message, "Write it as DMN 1.5.").at("/format"));
        }
        let parts = match looped {
            _ if has("rules") => {
                self.table(json);
                return Ok(());
            }
            _ if has("function") => return self.function("functionDefinition", &json["function"]),
            Some(key) => {
                self.xml.open(key, &[typed, ("iteratorVariable", json[key].as_str())]);
                vec![("in", "in"), if key == "for" { ("return", "return") } else { ("satisfies", "satisfies") }]
            }
            None if has("if") => {
                self.xml.open("conditional", &[typed]);
                vec![("if", "if"), ("then", "then"), ("else", "else")]
            }
            None if has("filter") => {
                self.xml.open("filter", &[typed]);
                vec![("in", "filter"), ("match", "match")]
            }
            None => return self.without_parts(json, typed),
        };
        parts.into_iter().try_for_each(|(tag, key)| self.within(tag, |writer| writer.boxed(&json[key], true)))?;
        self.xml.close();
        Ok(())
    }

    fn within(&mut self, tag: &str, inside: impl FnOnce(&mut Self) -> Result<()>) -> Result<()> {
        self.xml.open(tag, &[]);
        inside(self).map(|()| self.xml.close())
    }

    fn without_parts(&mut self, json: &Json, typed: (&str, Option<&str>)) -> Result<()> {
        let tags = [("context", "context"), ("invoke", "invocation"), ("list", "list"), ("relation", "relation")];
        let Some((key, tag)) = tags.into_iter().find(|(key, _)| json.get(key).is_some()) else {
            let (id, formula) = (self.id("formula_"), if json.is_object() { &json["formula"] } else { json });
            let attributes = [("id", Some(&*id)), typed, ("expressionLanguage", json["language"].as_str())];
            self.xml.feel("literalExpression", &attributes, Some(&feel_of(formula)));
            return Ok(());
        };
        self.xml.open(tag, &[typed]);
        match key {
            "context" => items(&json[key]).iter().try_for_each(|entry| self.named("contextEntry", "variable", entry)),
            "invoke" => self
                .boxed(&json[key], true)
                .and_then(|()| items(&json["with"]).iter().try_for_each(|own| self.named("binding", "parameter", own))),
            "list" => items(&json[key]).iter().try_for_each(|item| self.boxed(item, true)),
            _ => {
                items(&json[key]["columns"])
                    .iter()
                    .for_each(|column| self.xml.empty("column", &[("name", name_of(column))]));
                let row = |row: &Json| {
                    self.within("row", |writer| items(row).iter().try_for_each(|cell| writer.boxed(cell, true)))
                };
                items(&json[key]["rows"]).iter().try_for_each(row)
            }
        }?;
        self.xml.close();
        Ok(())
    }

    fn named(&mut self, tag: &str, variable: &str, json: &Json) -> Result<()> {
        self.within(tag, |writer| {
            let (name, declared) = (json["name"].as_str(), writer.type_name(json["type"].as_str()));
            if name.is_some() {
                writer.xml.empty(variable, &[("name", name), ("typeRef", declared.as_deref())]);
            }
            writer.boxed(json, name.is_none() || variable == "parameter")
        })
    }

    pub fn function(&mut self, tag: &str, function: &Json) -> Result<()> {
        let kind = function["external"].as_str().map(|kind| if kind.starts_with('P') { "PMML" } else { "Java" });
        self.xml.open(tag, &[("kind", kind)]);
        for parameter in items(&function["parameters"]) {
            let declared = self.type_name(parameter["type"].as_str());
            self.xml.empty("formalParameter", &[("name", name_of(parameter)), ("typeRef", declared.as_deref())]);
        }
        self.boxed(&function["body"], true).map(|()| self.xml.close())
    }

    fn table(&mut self, table: &Json) {
        let policy = table["hitPolicy"].as_str().unwrap_or("unique").to_uppercase().replace('_', " ");
        let aggregation = policy.strip_prefix("COLLECT ");
        let id = self.id("table_");
        self.xml.open(
            "decisionTable",
            &[
                ("id", Some(&id)),
                ("hitPolicy", Some(if aggregation.is_some() { "COLLECT" } else { &policy })),
                ("aggregation", aggregation),
            ],
        );
        let (keys, outputs, rules) = (column_keys(table), items(&table["outputs"]), items(&table["rules"]));
        for key in &keys {
            let column =
                items(&table["columns"]).iter().find(|column| column_key(column) == *key).unwrap_or(&Json::Null);
            let (id, declared) = (self.id("input_"), self.type_name(column["type"].as_str()));
            self.xml.open("input", &[("id", Some(&id)), ("label", column["label"].as_str())]);
            self.xml.feel("inputExpression", &[("typeRef", declared.as_deref())], Some(key));
            self.xml.feel("inputValues", &[], column["values"].as_str());
            self.xml.close();
        }
        for output in outputs {
            let (id, declared) = (self.id("output_"), self.type_name(output["type"].as_str()));
            self.xml.open("output", &[("id", Some(&id)), ("name", name_of(output)), ("typeRef", declared.as_deref())]);
            self.xml.feel("outputValues", &[], output["values"].as_str());
            self.xml.feel(
                "defaultOutputEntry",
                &[],
                name_of(output).and_then(|name| table["default"].get(name)).map(feel_of).as_deref(),
            );
            self.xml.close();
        }
        for rule in rules.iter().filter(|rule| rule.get("when").is_some() || rule.get("emit").is_some()) {
            let id = json::text_of(&rule["id"])
                .map(|id| xml::id(id, &mut self.names, false))
                .unwrap_or_else(|| self.id("rule_"));
            self.xml.open("rule", &[("id", Some(&id))]);
            self.xml.text(
                "description",
                rule["explain"].as_str().map(|text| text.replace("{{", "{").replace("}}", "}")).as_deref(),
            );
            let tests = keys.iter().map(|key| ("inputEntry", rule["when"].get(key), "-"));
            let results = outputs
                .iter()
                .map(|output| ("outputEntry", rule["emit"].get(name_of(output).unwrap_or_default()), "null"));
            for (tag, cell, blank) in tests.chain(results) {
                let id = self.id("cell_");
                self.xml.feel(tag, &[("id", Some(&id))], Some(&cell.map_or(blank.into(), feel_of)));
            }
            self.xml.close();
        }
        self.xml.close();
    }
}
