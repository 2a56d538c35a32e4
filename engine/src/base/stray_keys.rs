//! Ignored keys that were probably meant to count.

use serde_json::Value;

use super::error::pointer;
use super::field::{self, Field, Holds};
use super::json::Object;
use super::warning::{Cure, Doubt, Warning};
use super::words::{nearest, quoted};

/// How a direction is tried, for a criterion or for a whole model.
pub const DIRECTIONS: [&str; 14] = [
    "direction",
    "lowerisbetter",
    "higherisbetter",
    "minimize",
    "minimise",
    "iscost",
    "invert",
    "better",
    "goal=min",
    "objective=min",
    "sense=min",
    "type=cost",
    "type=min",
    "impact=-",
];

/// A slip repeated on every row must not bury the result.
const MOST_WARNINGS: usize = 20;
/// Short words are two letters from too many others.
const LONGEST_SHORT_KEY: usize = 5;

#[derive(Default)]
pub struct StrayKeys {
    pub warnings: Vec<Warning>,
}

impl StrayKeys {
    pub fn check_list(&mut self, model: &Object, key: &str, fields: &[Field]) {
        let items = model.get(key).and_then(Value::as_array).into_iter().flatten().enumerate();
        for (index, item) in items.filter(|(_, item)| item.is_object()) {
            self.check_record(item, &format!("/{key}/{index}"), fields);
        }
    }

    pub fn check_record(&mut self, record: &Value, path: &str, fields: &[Field]) {
        let Value::Object(record) = record else { return };
        self.check(record, path, fields);
        for field in fields {
            if let (Holds::Record(inner), Some(value)) = (field.holds, record.get(field.key)) {
                self.check_record(value, &field.within(path), inner);
            }
        }
    }

    pub fn check(&mut self, object: &Object, parent: &str, fields: &[Field]) {
        let known = field::keys(fields);
        let is_must_have = parent.ends_with("/require");
        for key in object.keys().filter(|key| !known.contains(&key.as_str())) {
            if self.warnings.len() == MOST_WARNINGS {
                return;
            }
            let meant = if is_must_have { meant_bound(key) } else { meant_key(key, &known) };
            let (message, hint) = match meant {
                Some(meant) => (
                    format!("The key {} was ignored, and may be a slip for {}.", quoted(key), quoted(meant)),
                    format!("Rename it to {}, or remove it.", quoted(meant)),
                ),
                None if is_must_have => (
                    format!("The key {} in a must-have was ignored, so it rules nothing out.", quoted(key)),
                    r#"A must-have takes "min" and "max"."#.into(),
                ),
                None => match fields.iter().find(|field| stands_for(key, &object[key], field)) {
                    Some(field) => (
                        format!("The key {} was ignored, though it may be meant to count.", quoted(key)),
                        format!("Say it with {}, or remove it. {}", quoted(field.key), field.about).trim_end().into(),
                    ),
                    None => continue,
                },
            };
            let free = meant.filter(|meant| !object.contains_key(*meant));
            let cure = free.map(|to| Cure::RenameKey { parent: parent.into(), from: key.clone(), to: to.into() });
            self.warnings.push(Warning {
                doubt: Doubt::UnknownKey { path: pointer(parent, key) },
                message,
                hint,
                cure,
            });
        }
    }
}

/// An entry such as `type=cost` counts only with that value, since the key has other uses.
fn stands_for(key: &str, value: &Value, field: &Field) -> bool {
    let key = key.to_lowercase().replace(['_', '-', ' '], "");
    let is_it = |known: &&str| match known.split_once('=') {
        Some((own, word)) => own == key && value.as_str().is_some_and(|text| text.to_lowercase().starts_with(word)),
        None => *known == key,
    };
    !value.is_null() && field.mistaken_as.iter().any(is_it)
}

fn meant_key(key: &str, known: &[&'static str]) -> Option<&'static str> {
    let near = nearest(key, known.iter().copied())?;
    let most_slips = match key.len() {
        0..=2 => 0,
        3..=LONGEST_SHORT_KEY => 1,
        _ => return Some(near),
    };
    Some(near).filter(|near| strsim::osa_distance(&key.to_lowercase(), near) <= most_slips)
}

fn meant_bound(key: &str) -> Option<&'static str> {
    match key.to_lowercase().replace(['_', ' '], "").as_str() {
        "minimum" | "atleast" | "gte" | ">=" => Some("min"),
        "maximum" | "atmost" | "lte" | "<=" => Some("max"),
        _ => meant_key(key, &["min", "max"]),
    }
}
