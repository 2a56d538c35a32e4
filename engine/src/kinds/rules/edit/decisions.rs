//! Editing a model: its decisions, and one of its tables as if that were a rule set.

use std::collections::BTreeSet;

use serde_json::{Value as Json, json};

use super::column::TESTS;
use crate::base::error::{Error, Result, pointer};
use crate::base::json::Object;
use crate::base::words::{first_free, quoted};
use crate::document::edit::rename_in_place;
use crate::document::{Document, Kind};
use crate::expression::Names;
use crate::kinds::rules::fields::{COLUMNS, DEFAULT, HIT_POLICY, INPUT_SCHEMA, NAME, OUTPUT_SCHEMA, RULES};
use crate::kinds::rules::model::{self, Form, column_key, items, texts};
use crate::kinds::rules::{PROFILE, input_names};

pub const DECISIONS: &str = "/decisions";
const ENTERED: &str = "entered";

pub fn form(document: &Document) -> Form {
    Form::of(document.model())
}

pub fn path(index: usize) -> String {
    format!("{DECISIONS}/{index}")
}

fn decision_names(document: &Document) -> impl Iterator<Item = &str> {
    document.items(DECISIONS).iter().filter_map(|decision| decision[NAME.key].as_str())
}

/// All that a formula of a chain can name.
fn names(document: &Document) -> Names {
    let inputs = input_names(document.model());
    Names::new(inputs.all().chain(decision_names(document)))
}

/// Makes a rule set the first decision of a chain.
pub fn make_a_chain(document: &mut Document) {
    if form(document) != Form::Table {
        return;
    }
    let outputs = document.get("/outputSchema/properties").and_then(Json::as_object).filter(|all| all.len() == 1);
    let wanted = outputs.and_then(|all| all.keys().next()).map_or("result", String::as_str);
    let name = first_free(wanted, " ", |name| names(document).slot(name).is_some());
    let columns: Json = document
        .get("/inputSchema/properties")
        .and_then(Json::as_object)
        .into_iter()
        .flat_map(Object::keys)
        .cloned()
        .collect();
    *document.model_mut() = model::as_a_chain(document.model(), &name);
    document.set(&COLUMNS.within(&path(0)), Some(columns));
    let is_of_the_table =
        |old: &str| ["/rules/", "/default/", "/outputSchema/"].iter().any(|start| old.starts_with(start));
    document.move_entered(|old| Some(if is_of_the_table(old) { path(0) + old } else { old.into() }));
}

/// All that the decision at `path` could use, for when the chain cannot be read and circles are not known.
pub fn other_names(document: &Document, path: &str) -> Vec<String> {
    let own = document.text(&NAME.within(path));
    names(document).all().filter(|name| *name != own && *name != PROFILE).map(String::from).collect()
}

/// A table that tests the decision at `after`, or else the last; or a blank formula. Gives its path.
pub fn add(document: &mut Document, is_a_table: bool, after: &str) -> String {
    make_a_chain(document);
    let tested = document.get(&NAME.within(after)).and_then(Json::as_str).or(decision_names(document).last());
    let columns = Vec::from_iter(tested.map(String::from));
    let name =
        first_free(if is_a_table { "table" } else { "formula" }, " ", |name| names(document).slot(name).is_some());
    let decision = match is_a_table {
        true => {
            let outputs = json!({"type": "object", "properties": {&name: {"type": "string"}}, "required": [name]});
            let rules = json!([{"id": "1"}, {"id": "2"}]);
            json!({"name": name, "columns": columns, "outputSchema": outputs, "hitPolicy": "first", "rules": rules})
        }
        false => json!({"name": name, "formula": ""}),
    };
    document.push_item(DECISIONS, decision)
}

pub fn remove(document: &mut Document, index: usize) -> Result<()> {
    if document.items(DECISIONS).len() < 2 {
        return Err(Error::invalid("This is the only decision.", "Add another first."));
    }
    let name = document.text(&NAME.within(&path(index)));
    document.remove_item(DECISIONS, index);
    rekey_tests(document, &name, None);
    drop_blank_columns(document, &name);
    Ok(())
}

/// Columns of this name that no rule tests.
pub(super) fn drop_blank_columns(document: &mut Document, name: &str) {
    for decision in document.get_mut(DECISIONS).and_then(Json::as_array_mut).into_iter().flatten() {
        decision
            .get_mut(COLUMNS.key)
            .and_then(Json::as_array_mut)
            .into_iter()
            .for_each(|columns| columns.retain(|key| key != name));
    }
}

pub(super) fn rekey_tests(document: &mut Document, old: &str, new: Option<&str>) {
    let tests = document.get_mut(TESTS).and_then(Json::as_array_mut).into_iter().flatten();
    tests
        .filter_map(|test| test.get_mut("expect")?.as_object_mut())
        .for_each(|expected| rename_in_place(expected, old, new));
}

pub fn check_is_free(document: &Document, name: &str) -> Result<()> {
    match name {
        "" => Err(Error::invalid("A name cannot be empty.", "Type one.")),
        _ if name == PROFILE || name.contains('`') => {
            Err(Error::invalid(format!("{} cannot be a name.", quoted(name)), "Choose another."))
        }
        _ if decision_names(document).any(|taken| taken == name) => {
            Err(Error::invalid(format!("The name {} is taken.", quoted(name)), "Choose another."))
        }
        _ => Ok(()),
    }
}

/// In every formula of a rule set or of all the decisions of a chain.
pub(super) fn rewrite_uses(document: &mut Document, old: &str, new: &str) {
    let names = names(document);
    let Some(slot) = names.slot(old) else { return };
    let mut whole = Json::from(std::mem::take(document.model_mut()));
    let mut rewrite =
        |table: &mut Json| texts::rewrite_each(table, &mut |piece, text| piece.renamed(text, &names, slot, new));
    match whole.get_mut("decisions").and_then(Json::as_array_mut) {
        Some(decisions) => decisions.iter_mut().for_each(&mut rewrite),
        None => rewrite(&mut whole),
    }
    *document.model_mut() = whole.as_object_mut().map(std::mem::take).unwrap_or_default();
    let [old, new] = [old, new].map(|name| pointer("/when", name));
    document.move_entered(|path| Some(path.strip_suffix(&old).map_or(path.into(), |rule| format!("{rule}{new}"))));
}

/// The keys of a table's columns: those that it lists, and any others that its rules test.
pub fn column_keys(table: &Json) -> Vec<&str> {
    let tested = items(&table[RULES.key]).iter().filter_map(|rule| rule["when"].as_object()).flat_map(Object::keys);
    let mut seen = BTreeSet::new();
    items(&table[COLUMNS.key])
        .iter()
        .map(column_key)
        .chain(tested.map(String::as_str))
        .filter(|key| seen.insert(*key))
        .collect()
}

/// In a DMN model a decision sees only what it requires.
pub fn require(document: &mut Document, decision: &str, name: &str) {
    let list = format!("{decision}/requires");
    if form(document) == Form::Dmn && !document.items(&list).iter().any(|required| required == name) {
        document.push_item(&list, name.into());
    }
}

pub fn add_column(document: &mut Document, table: &str, name: &str) {
    let (mut columns, key) = (document.items(&COLUMNS.within(table)).to_vec(), name.to_owned());
    let unlisted =
        column_keys(document.get(table).unwrap_or(&Json::Null)).into_iter().skip(columns.len()).map(String::from);
    columns.extend(
        unlisted
            .chain([key])
            .map(|key| if form(document) == Form::Dmn { json!({"input": key}) } else { key.into() })
            .collect::<Vec<_>>(),
    );
    document.set(&COLUMNS.within(table), Some(columns.into()));
}

pub fn remove_column(document: &mut Document, table: &str, key: &str) {
    document
        .get_mut(&COLUMNS.within(table))
        .and_then(Json::as_array_mut)
        .into_iter()
        .for_each(|columns| columns.retain(|own| column_key(own) != key));
    for rule in 0..document.items(&RULES.within(table)).len() {
        document.rename_key(&format!("{}/{rule}/when", RULES.within(table)), key, None);
    }
}

/// The table at `path` as a rule set. `schemas` has those of its columns, and for DMN its `outputSchema`.
pub fn table_at(document: &Document, path: &str, schemas: &Object) -> Document {
    let (table, is_dmn) = (document.get(path).unwrap_or(&Json::Null), form(document) == Form::Dmn);
    let known = schemas.get(INPUT_SCHEMA.key).unwrap_or(&Json::Null);
    let columns: Json =
        column_keys(table).into_iter().map(|key| (key, known.get(key).cloned().unwrap_or(json!({})))).collect();
    let outputs = if is_dmn { schemas.get(OUTPUT_SCHEMA.key) } else { table.get(OUTPUT_SCHEMA.key) };
    let mut view = Document::new(Kind::Rules, "", Object::new());
    view.set(&INPUT_SCHEMA.path(), Some(json!({"properties": columns})));
    view.set(
        &OUTPUT_SCHEMA.path(),
        Some(
            outputs
                .cloned()
                .unwrap_or_else(|| model::outputs_used(table, table[NAME.key].as_str().unwrap_or_default())),
        ),
    );
    view.set(&HIT_POLICY.path(), table.get(HIT_POLICY.key).cloned().or(is_dmn.then(|| "unique".into())));
    view.set(&RULES.path(), Some(items(&table[RULES.key]).into()));
    view.set(&DEFAULT.path(), table.get(DEFAULT.key).cloned());
    for (own, typed) in document.beside(ENTERED).as_object().into_iter().flatten() {
        own.strip_prefix(path)
            .filter(|inner| inner.starts_with('/'))
            .inspect(|inner| view.remember(inner, typed.as_str()));
    }
    view
}

pub fn edit_table(document: &mut Document, path: &str, schemas: &Object, change: impl FnOnce(&mut Document)) {
    let mut view = table_at(document, path, schemas);
    change(&mut view);
    let outputs = (form(document) == Form::Chain).then_some(OUTPUT_SCHEMA);
    for field in outputs.into_iter().chain([HIT_POLICY, RULES, DEFAULT]) {
        document.set(&field.within(path), view.model_mut().shift_remove(field.key));
    }
    let inside = format!("{path}/");
    document.move_entered(|own| (!own.starts_with(&inside)).then(|| own.into()));
    for (inner, typed) in view.beside(ENTERED).as_object().into_iter().flatten() {
        document.remember(&format!("{path}{inner}"), typed.as_str());
    }
}
