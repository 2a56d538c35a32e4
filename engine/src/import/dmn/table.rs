//! One decision table as the model of a rule set.

use serde_json::{Value as Json, json};

use super::errors::{invalid, unsupported};
use super::inputs::{input_columns, mentions_null, require_what_is_used, required_inputs, undeclared_inputs};
use super::types::{Types, restrict};
use super::xml::{self, Element};
use crate::base::error::Result;
use crate::base::json::Object;
use crate::base::keyword::Keyword;
use crate::base::notes::Notes;
use crate::base::words::{UniqueNames, quoted, quoted_list};
use crate::document::{Document, Kind};
use crate::kinds::rules::{HitPolicy, RuleSet, Template};

pub fn read(definitions: Element, decision: Element, table: Element, notes: &mut Notes) -> Result<Document> {
    let name = xml::name(decision).or(decision.attribute("id")).unwrap_or("Decision");
    check_language(definitions, table)?;
    let mut types = Types::of(definitions);
    let mut inputs = required_inputs(definitions, decision, &mut types, notes)?;
    let variables = undeclared_inputs(table, &mut inputs)?;
    if !variables.is_empty() {
        notes.add(format!(
            "The decision {} does not declare {}, taken to be among its inputs.",
            quoted(name),
            quoted_list(&variables)
        ));
    }
    let columns = input_columns(table, &mut inputs, &mut types)?;
    let (outputs, default) = output_columns(decision, table, name, &mut types)?;
    let mut ids = UniqueNames::default();
    let rule = |(index, rule)| read_rule(rule, ids.claim(&rule_id(rule, index)), &columns, &outputs);
    let rules: Vec<Json> = xml::children(table, "rule").enumerate().map(rule).collect::<Result<_>>()?;

    let mut input_schema = json!({"type": "object", "properties": inputs});
    let written: String = table.descendants().filter_map(xml::feel).collect::<Vec<_>>().join("\n");
    let is_tested_for_null =
        |path: &str| rules.iter().any(|rule| rule["when"][path].as_str().is_some_and(mentions_null));
    require_what_is_used(&mut input_schema, "", &written, &is_tested_for_null);
    let is_always_given =
        |name: &&String| rules.iter().map(|rule| &rule["emit"]).chain(&default).all(|emit| emit.get(*name).is_some());
    let required: Json = outputs.keys().filter(is_always_given).cloned().collect();

    let mut document = Document::new(Kind::Rules, name, Object::new());
    document.set_text("/id", name);
    document.set_text("/version", "1.0.0");
    let description = ["description", "question"].into_iter().find_map(|tag| xml::content(xml::child(decision, tag)?));
    document.set_text("/meta/description", &description.unwrap_or_default());
    document.set("/inputSchema", Some(input_schema));
    document.set("/outputSchema", Some(json!({"type": "object", "properties": outputs, "required": required})));
    document.set_text("/hitPolicy", hit_policy(table)?.name());
    document.set("/rules", Some(rules.into()));
    document.set("/default", default);
    RuleSet::read(document.model(), &mut Notes::default()).map_err(|mut error| {
        error.message.insert_str(0, &format!("In the decision {}: ", quoted(name)));
        error.at("")
    })?;
    Ok(document)
}

fn check_language(definitions: Element, table: Element) -> Result<()> {
    let mut languages = [definitions]
        .into_iter()
        .chain(table.descendants())
        .filter_map(|element| element.attribute("expressionLanguage"));
    match languages.find(|language| !language.is_empty() && !language.to_lowercase().contains("feel")) {
        Some(language) => {
            Err(unsupported(&format!("the expressionLanguage {}", quoted(language)), "Write it in FEEL."))
        }
        None => Ok(()),
    }
}

fn hit_policy(table: Element) -> Result<HitPolicy> {
    let written = [
        table.attribute("hitPolicy").or(Some("UNIQUE")),
        table.attribute("aggregation").filter(|aggregation| !aggregation.is_empty()),
    ];
    let written = written.into_iter().flatten().collect::<Vec<_>>().join(" ");
    let name = written.to_lowercase().replace(' ', "_");
    let known = HitPolicy::names().into_iter().find(|(known, _)| *known == name);
    known
        .map(|named| named.1)
        .ok_or_else(|| unsupported(&format!("the hit policy {}", quoted(&written)), "Use one of DMN's own."))
}

/// The outputs' schemas by name, and the default.
fn output_columns(decision: Element, table: Element, name: &str, types: &mut Types) -> Result<(Object, Option<Json>)> {
    let mut whole = types.referred(
        xml::child(decision, "variable").filter(|variable| variable.has_attribute("typeRef")).or(Some(table)),
    )?;
    if hit_policy(table)?.gives_a_list() && whole["type"] == "array" {
        whole = whole.get("items").cloned().unwrap_or(json!({}));
    }
    let (mut outputs, mut default, is_single) =
        (Object::new(), Object::new(), xml::children(table, "output").count() == 1);
    for (column, number) in xml::children(table, "output").zip(1..) {
        let own = xml::name(column).or(is_single.then_some(name)).or(column.attribute("label"));
        let own = own.filter(|own| !outputs.contains_key(*own)).ok_or_else(|| {
            invalid(format!("Output column {number} of {} has no name of its own.", quoted(name)), "Give it one.")
        })?;
        // Under an aggregation the decision's type is that of the total.
        let is_the_whole = is_single && whole.get("properties").is_none() && !hit_policy(table)?.aggregates();
        let declared = if is_the_whole { Some(&whole) } else { whole["properties"].get(own) };
        let mut schema = types.referred(Some(column))?;
        if let Some(declared) = declared.filter(|declared| {
            schema == json!({}) || (declared["type"] == schema["type"] && schema.get("enum").is_none())
        }) {
            schema = declared.clone();
        }
        restrict(&mut schema, xml::child(column, "outputValues"))?;
        default.extend(xml::child(column, "defaultOutputEntry").and_then(output).map(|value| (own.to_owned(), value)));
        outputs.insert(own.into(), schema);
    }
    Ok((outputs, (!default.is_empty()).then(|| default.into())))
}

/// Nothing for an entry that is empty, a dash or null.
fn output(entry: Element) -> Option<Json> {
    let text = xml::feel(entry).filter(|text| text != "-" && text != "null")?;
    Some(
        serde_json::from_str(&text)
            .ok()
            .filter(|json: &Json| json.is_number() || json.is_boolean())
            .unwrap_or(text.into()),
    )
}

fn rule_id(rule: Element, index: usize) -> String {
    rule.attribute("id").map_or_else(|| (index + 1).to_string(), str::to_owned)
}

fn read_rule(rule: Element, id: String, columns: &[String], outputs: &Object) -> Result<Json> {
    let (tests, results) = (xml::children(rule, "inputEntry"), xml::children(rule, "outputEntry"));
    if tests.clone().count() != columns.len() || results.clone().count() != outputs.len() {
        let message = format!("Rule {} does not have one entry for each column.", quoted(&id));
        return Err(invalid(message, "Export the DMN file again."));
    }
    let when =
        columns.iter().zip(tests).filter_map(|(key, entry)| Some((key, xml::feel(entry).filter(|text| text != "-")?)));
    let emit = outputs.keys().zip(results).filter_map(|(name, entry)| Some((name, output(entry)?)));
    let mut read = json!({"id": id, "when": when.collect::<Json>(), "emit": emit.collect::<Json>()});
    let remarks = xml::children(rule, "description").filter_map(xml::content);
    let remarks: Vec<String> = remarks.chain(xml::children(rule, "annotationEntry").filter_map(xml::feel)).collect();
    if !remarks.is_empty() {
        read["explain"] = Template::escaped(&remarks.join(" ")).into();
    }
    Ok(read)
}
