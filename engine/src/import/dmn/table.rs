//! A decision table, with its rules written as those of a rule set are.

use serde_json::{Value as Json, json};

use super::file::{merged, sparse};
use super::logic::Reader;
use super::xml::{self, Element};
use crate::base::error::{Error, ErrorKind, Result};
use crate::base::json::Object;
use crate::base::limits;
use crate::base::words::{UniqueNames, quoted};
use crate::kinds::rules::Template;

/// A column's key under `when`, and the name that its cells may use for its value.
type Column<'a> = (String, Option<&'a str>);

impl Reader<'_> {
    pub fn table(&mut self, table: Element) -> Result<Json> {
        let (inputs, outputs) = (xml::children(table, "input").count(), xml::children(table, "output").count());
        limits::RULES.check(xml::children(table, "rule").count(), "")?;
        limits::FIELDS.check(inputs + outputs, "")?;
        for (rule, number) in xml::children(table, "rule").zip(1..) {
            if xml::children(rule, "inputEntry").count() != inputs
                || xml::children(rule, "outputEntry").count() != outputs
            {
                let message =
                    format!("Rule {number} of {} does not have one entry for each column.", quoted(&self.owner));
                return Err(Error::new(ErrorKind::InvalidDocument, message, "Export the DMN file again."));
            }
        }
        Ok(self.table_in_feel(table).unwrap_or_else(|language| json!({"language": language})))
    }

    /// Fails with the language of a cell that is in another.
    fn table_in_feel(&mut self, table: Element) -> Result<Json, String> {
        let (mut columns, mut written, mut keys) =
            (Vec::<Column>::new(), Vec::new(), std::collections::BTreeSet::new());
        for input in xml::children(table, "input") {
            let expression = xml::child(input, "inputExpression");
            let variable = input.attributes().find(|own| own.name() == "inputVariable").map(|own| own.value().trim());
            let variable = variable.filter(|name| !name.is_empty());
            let text = expression.map(|expression| self.text(expression, None)).transpose()?.flatten();
            // With no expression, Camunda 7 takes the variable itself, and the cells may be whole conditions.
            let mut key = text.unwrap_or_else(|| variable.unwrap_or("true").into());
            let subject = variable.or(self.file.is_camunda.then_some("cellInput")).filter(|name| *name != key);
            // The same input may head several columns, and keys may not repeat.
            while !keys.insert(key.clone()) {
                key = format!("({key})");
            }
            let values = xml::child(input, "inputValues").and_then(xml::feel);
            written.push(sparse([
                ("input", json!(key)),
                ("label", input.attribute("label").into()),
                ("type", self.file.type_of(expression)),
                ("values", values.into()),
            ]));
            columns.push((key, subject));
        }
        let (mut names, mut outputs, mut default) = (UniqueNames::default(), Vec::new(), Object::new());
        let is_single = xml::children(table, "output").count() == 1;
        for output in xml::children(table, "output") {
            let name = xml::name(output).or(is_single.then_some(&self.owner)).or(output.attribute("label"));
            let name = names.claim(name.unwrap_or("output"));
            let fallback = xml::child(output, "defaultOutputEntry").map(|entry| self.result(entry)).transpose()?;
            default.extend(fallback.flatten().map(|value| (name.clone(), value)));
            let values = xml::child(output, "outputValues").and_then(xml::feel);
            outputs.push(sparse([
                ("name", name.into()),
                ("type", self.file.type_of(Some(output))),
                ("values", values.into()),
            ]));
        }
        let mut ids = UniqueNames::default();
        let rule = |(rule, number): (Element, usize)| {
            let id = ids.claim(&rule.attribute("id").map_or_else(|| number.to_string(), str::to_owned));
            self.rule(rule, id, &columns, &outputs)
        };
        let rules: Json = xml::children(table, "rule").zip(1..).map(rule).collect::<Result<_, _>>()?;
        let whole = json!({"hitPolicy": hit_policy(table), "columns": written, "outputs": outputs, "rules": rules});
        Ok(merged(whole, sparse([("default", Some(default).filter(|default| !default.is_empty()).into())])))
    }

    /// Nothing for an entry that is empty, a dash or null.
    fn result(&mut self, entry: Element) -> Result<Option<Json>, String> {
        let plain =
            |text: &str| serde_json::from_str(text).ok().filter(|json: &Json| json.is_number() || json.is_boolean());
        let text = self.text(entry, None)?.filter(|text| text != "-" && text != "null");
        Ok(text.map(|text| plain(&text).unwrap_or(text.into())))
    }

    fn rule(&mut self, rule: Element, id: String, columns: &[Column], outputs: &[Json]) -> Result<Json, String> {
        let (mut when, mut emit) = (Object::new(), Object::new());
        for ((key, subject), entry) in columns.iter().zip(xml::children(rule, "inputEntry")) {
            when.extend(self.text(entry, *subject)?.filter(|text| text != "-").map(|text| (key.clone(), text.into())));
        }
        for (output, entry) in outputs.iter().zip(xml::children(rule, "outputEntry")) {
            emit.extend(self.result(entry)?.map(|value| (output["name"].as_str().unwrap_or_default().into(), value)));
        }
        let mut read = json!({"id": id, "when": when, "emit": emit});
        let remarks = xml::children(rule, "description").filter_map(xml::content);
        let remarks: Vec<String> =
            remarks.chain(xml::children(rule, "annotationEntry").filter_map(xml::feel)).collect();
        if !remarks.is_empty() {
            read["explain"] = Template::escaped(&remarks.join(" ")).into();
        }
        Ok(read)
    }
}

fn hit_policy(table: Element) -> String {
    let policy = table.attribute("hitPolicy").unwrap_or("UNIQUE");
    let aggregation =
        table.attribute("aggregation").filter(|aggregation| !aggregation.is_empty() && policy == "COLLECT");
    [policy].into_iter().chain(aggregation).collect::<Vec<_>>().join(" ").to_lowercase().replace(' ', "_")
}
