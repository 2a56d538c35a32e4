//! A rule set as a table to edit: its columns, cells and rows.

mod column;
pub mod decisions;
pub mod fields;
pub mod profile;
pub mod typed;
mod unit_words;
pub mod units;

use serde_json::{Value, json};

pub use column::{Column, RULES, TESTS, default_path, rules};

use super::fields::{EXPECT, HIT_POLICY, ID, INPUT, STATUS, VERSION};
use super::schema::{Kind, Schema};
use super::{HitPolicy, Status};
use crate::base::json::Object;
use crate::base::keyword::Keyword;
use crate::base::notes::Notes;
use crate::base::words::{first_free, quoted};
use crate::document::{Document, Kind as DocumentKind};
use fields::Side;

/// Beside the model.
const MODEL_ID: &str = "modelId";

impl Document {
    /// What agents call a rule set by.
    pub fn rule_set_id(&self) -> String {
        self.text(&ID.path())
    }

    /// Of the DMN model that a rule set came with. Empty if there is none.
    pub fn model_id(&self) -> &str {
        self.beside(MODEL_ID).as_str().unwrap_or_default()
    }

    pub fn set_model_id(&mut self, id: &str) {
        self.set_beside(MODEL_ID, Some(id.into()));
    }

    /// The name of a rule set's hit policy, which may not be one.
    pub fn hit_policy_name(&self) -> String {
        let name = self.text(&HIT_POLICY.path()).to_lowercase();
        if name.is_empty() { HitPolicy::First.name().into() } else { name }
    }
}

pub fn empty(title: &str) -> Document {
    let mut document = Document::new(DocumentKind::Rules, title, Object::new());
    document.set_text(&ID.path(), if title.is_empty() { "rules" } else { title });
    document.set_text(&VERSION.path(), "1.0.0");
    Side::BOTH.iter().for_each(|side| document.set(side.path(), Some(json!({"type": "object", "properties": {}}))));
    document.set_text(&HIT_POLICY.path(), HitPolicy::First.name());
    document.set(RULES, Some(json!([])));
    document
}

pub fn blank() -> Document {
    let mut document = empty("");
    fields::add(&mut document, Side::Input, "amount", Kind::Number);
    fields::add(&mut document, Side::Output, "result", Kind::Text);
    add_rules(&mut document, 2);
    document
}

/// Numbers a rule set's id if it is taken. Returns whether it was.
pub fn make_id_unique(document: &mut Document, taken: &[String]) -> bool {
    let id = document.rule_set_id();
    let free = first_free(&id, "-", |id| taken.iter().any(|other| other == id));
    document.set_text(&ID.path(), &free);
    free != id
}

pub fn fits_a_table(document: &Document) -> bool {
    let is_object = |value: &Value| value.is_null() || value.is_object();
    let is_rule = |rule: &Value| rule.is_object() && is_object(&rule["when"]) && is_object(&rule["emit"]);
    let are_fields = |side: &Side| {
        let fields = document.get(side.path()).map(|schema| &schema["properties"]);
        fields.is_none_or(|properties| {
            is_object(properties) && properties.as_object().is_none_or(|fields| fields.values().all(Value::is_object))
        })
    };
    let is_a_table = |table: &Value| table["rules"].as_array().is_some_and(|rules| rules.iter().all(is_rule));
    let is_a_decision = |own: &Value| own.is_object() && (own["rules"].is_null() || is_a_table(own));
    let decisions =
        document.get(decisions::DECISIONS).and_then(Value::as_array).filter(|_| document.get(RULES).is_none());
    decisions.map_or_else(|| is_a_table(document.beside("model")), |all| all.iter().all(is_a_decision))
        && Side::BOTH.iter().all(are_fields)
}

/// The declared fields that fit in a cell, and then whatever else the rules use.
fn keys(document: &Document, side: Side) -> Vec<(String, Kind)> {
    let mut keys: Vec<(String, Kind)> =
        fields::all(document, side).into_iter().map(|field| (field.name, field.kind)).collect();
    let schema =
        document.get(side.path()).and_then(|json| Schema::read(json, &mut Notes::default()).ok()).unwrap_or_default();
    let leaves = schema.leaves();
    let used = rules(document).iter().filter_map(|rule| rule[side.rule_key()].as_object()).flat_map(Object::keys);
    let used: std::collections::BTreeSet<&String> = used.collect();
    keys.retain(|(name, kind)| {
        side == Side::Output
            || *kind != Kind::Other
            || used.contains(name)
            || schema.field(name).is_some_and(|property| property.schema.fields().is_empty())
    });
    for key in used {
        if keys.iter().all(|(known, _)| known != key) {
            let leaf = leaves.iter().find(|(path, ..)| path.join(".") == key.trim_matches(['(', ')']));
            keys.push((key.clone(), leaf.map_or(Kind::Other, |(_, schema, _)| schema.kind())));
        }
    }
    keys
}

pub fn columns(document: &Document, wants_condition: bool) -> Vec<Column> {
    let has_condition = wants_condition || rules(document).iter().any(|rule| !rule["condition"].is_null());
    let mut columns = vec![Column::Id];
    columns.extend(keys(document, Side::Input).into_iter().map(|(key, kind)| Column::Input(key, kind)));
    columns.extend(has_condition.then_some(Column::Condition));
    columns.extend(keys(document, Side::Output).into_iter().map(|(name, kind)| Column::Output(name, kind)));
    columns.push(Column::Explanation);
    columns
}

/// New rules are numbered, and have no conditions yet.
pub fn add_rules(document: &mut Document, count: usize) {
    let highest = rules(document).iter().filter_map(|rule| rule["id"].as_str()?.parse::<u32>().ok()).max();
    let first = rules(document).len().max(highest.unwrap_or(0) as usize).saturating_add(1);
    if let Some(Value::Array(rules)) = document.get_mut(RULES) {
        rules.extend((first..first.saturating_add(count)).map(|number| json!({"id": number.to_string()})));
    }
}

pub fn is_untouched(document: &Document) -> bool {
    rules(document).iter().all(|rule| rule.as_object().is_some_and(|rule| rule.len() <= 1))
        && Side::BOTH.iter().all(|side| document.get(side.path()) == blank().get(side.path()))
}

/// Saves a case as the test at `place`, which keeps its name, or else as the one that has this input or a new one.
pub fn save_test(
    document: &mut Document,
    place: Option<usize>,
    name: &str,
    input: Object,
    status: Status,
    data: Value,
) {
    let (tests, input) = (document.items(TESTS), Value::from(input));
    let place = place.filter(|place| *place < tests.len()).or(tests.iter().position(|test| test[INPUT.key] == input));
    let place = place.unwrap_or(tests.len());
    if place == tests.len() {
        document.push_item(TESTS, json!({"name": name}));
    }
    document.set(&INPUT.within(&format!("{TESTS}/{place}")), Some(input));
    expect(document, place, status, data);
}

/// Makes a result the one that a saved test expects.
pub fn expect(document: &mut Document, test: usize, status: Status, data: Value) {
    let test = format!("{TESTS}/{test}");
    document.set(&EXPECT.within(&test), Some(data));
    let needs_saying = matches!(status, Status::InvalidInput | Status::InvalidOutput);
    document.set_text(&STATUS.within(&test), if needs_saying { status.name() } else { "" });
}

/// The path of each output cell of text that looks like arithmetic, with what to do.
pub fn formulas_taken_for_text(document: &Document) -> Vec<(String, String)> {
    let mut doubts = Vec::new();
    for column in columns(document, false) {
        let Column::Output(name, Kind::Text) = &column else { continue };
        for path in (0..rules(document).len()).map(|rule| column.path(rule)) {
            let cell = document.text(&path);
            let has_figures = cell.contains(|c: char| c.is_ascii_digit());
            if cell.starts_with('"') && cell.matches('"').count() == 2 && has_figures && cell.contains(" * ") {
                doubts
                    .push((path, format!("{cell} is taken as text. To work it out, make {} a Number.", quoted(name))));
            }
        }
    }
    doubts
}
