//! Ignored keys that were probably meant to count.

use serde_json::Value;

use crate::base::error::pointer;
use crate::base::field::{self, Field, Holds};
use crate::base::json::Object;
use crate::base::warning::{Cure, Doubt, Warning};
use crate::base::words::{nearest, quoted};
use crate::kinds::matrix::{fields, read};

/// A slip repeated on every row must not bury the result.
const MOST_WARNINGS: usize = 20;
/// Short words are two letters from too many others.
const LONGEST_SHORT_KEY: usize = 5;

/// For a model that has been unpacked. `own_keys` are those that the caller reads beside the model's.
pub fn unknown_keys(model: &Object, own_keys: &[&'static str]) -> Vec<Warning> {
    let mut found = Found::default();
    found.check(model, "", &[&field::keys(&fields::MODEL), own_keys].concat());
    found.check_list(model, "criteria", &fields::CRITERION);
    if let Some(Value::Object(settings)) = model.get("method_options") {
        found.check(settings, "/method_options", &read::method_option_keys());
    }
    found.check_list(model, "options", &fields::OPTION);
    found.check_list(model, "scores", &fields::ROW);
    if own_keys.contains(&"members") {
        found.check_list(model, "members", &fields::MEMBER);
    }
    found.0
}

#[derive(Default)]
struct Found(Vec<Warning>);

impl Found {
    fn check_list(&mut self, model: &Object, key: &str, fields: &[Field]) {
        let items = model.get(key).and_then(Value::as_array).into_iter().flatten().enumerate();
        for (index, item) in items.filter(|(_, item)| item.is_object()) {
            self.check_record(item, &format!("/{key}/{index}"), fields);
        }
    }

    fn check_record(&mut self, record: &Value, path: &str, fields: &[Field]) {
        let Value::Object(record) = record else { return };
        self.check(record, path, &field::keys(fields));
        for field in fields {
            if let (Holds::Record(inner), Some(value)) = (field.holds, record.get(field.key)) {
                self.check_record(value, &field.within(path), inner);
            }
        }
    }

    fn check(&mut self, object: &Object, parent: &str, known: &[&'static str]) {
        let is_must_have = parent.ends_with("/require");
        for key in object.keys().filter(|key| !known.contains(&key.as_str())) {
            if self.0.len() == MOST_WARNINGS {
                return;
            }
            let meant = if is_must_have { meant_bound(key) } else { meant_key(key, known) };
            let (message, hint) = match meant {
                Some(meant) => (
                    format!("The key {} was ignored, and may be a slip for {}.", quoted(key), quoted(meant)),
                    format!("Rename it to {}, or remove it.", quoted(meant)),
                ),
                None if is_must_have => (
                    format!("The key {} in a must-have was ignored, so it rules nothing out.", quoted(key)),
                    r#"A must-have takes "min" and "max"."#.into(),
                ),
                None => continue,
            };
            let free = meant.filter(|meant| !object.contains_key(*meant));
            let cure = free.map(|to| Cure::RenameKey { parent: parent.into(), from: key.clone(), to: to.into() });
            self.0.push(Warning { doubt: Doubt::UnknownKey { path: pointer(parent, key) }, message, hint, cure });
        }
    }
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
        _ => meant_key(key, &field::keys(&fields::RANGE)),
    }
}
