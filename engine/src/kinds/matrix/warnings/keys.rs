//! Ignored keys that were probably meant to count.

use serde_json::Value;

use super::{Cure, Doubt, Warning};
use crate::base::error::pointer;
use crate::base::json::Object;
use crate::base::words::{nearest, quoted};
use crate::kinds::matrix::read;

/// A slip repeated on every row must not bury the result.
const MOST_WARNINGS: usize = 20;
/// Short words are two letters from too many others.
const LONGEST_SHORT_KEY: usize = 5;

/// For a model that has been unpacked. `own_keys` are those that the caller reads beside the model's.
pub fn unknown_keys(model: &Object, own_keys: &[&'static str]) -> Vec<Warning> {
    let mut found = Found::default();
    found.check(model, "", &[&read::KEYS, own_keys].concat());
    let items = |key: &'static str| model.get(key).and_then(Value::as_array).into_iter().flatten().enumerate();
    for (index, criterion) in items("criteria") {
        let path = format!("/criteria/{index}");
        found.check_value(Some(criterion), || path.clone(), &read::CRITERION_KEYS);
        for (key, known) in
            [("require", &read::RANGE_KEYS[..]), ("bounds", &read::RANGE_KEYS), ("preference", &read::PREFERENCE_KEYS)]
        {
            found.check_value(criterion.get(key), || pointer(&path, key), known);
        }
    }
    found.check_value(model.get("method_options"), || "/method_options".into(), &read::method_option_keys());
    for (list, known) in [("options", &read::OPTION_KEYS[..]), ("scores", &read::ROW_KEYS)] {
        for (index, item) in items(list) {
            found.check_value(Some(item), || format!("/{list}/{index}"), known);
        }
    }
    for (index, member) in items("members").filter(|_| own_keys.contains(&"members")) {
        found.check_value(Some(member), || format!("/members/{index}"), &read::MEMBER_KEYS);
    }
    found.0
}

#[derive(Default)]
struct Found(Vec<Warning>);

impl Found {
    fn check_value(&mut self, value: Option<&Value>, path: impl Fn() -> String, known: &[&'static str]) {
        if let Some(object) = value.and_then(Value::as_object) {
            self.check(object, &path(), known);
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
            let cure = free.map(|to| Cure::RenameKey { parent: parent.into(), from: key.clone(), to });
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
        _ => meant_key(key, &read::RANGE_KEYS),
    }
}
