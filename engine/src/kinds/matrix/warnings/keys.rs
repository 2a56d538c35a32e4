//! A matrix's ignored keys that were probably meant to count.

use serde_json::Value;

use crate::base::field::{Field, Holds};
use crate::base::json::Object;
use crate::base::stray_keys::StrayKeys;
use crate::base::warning::Warning;
use crate::document::nested_list;
use crate::kinds::matrix::{fields, read};

/// For a model that has been unpacked. `own_keys` are those that the caller reads beside the model's.
pub fn unknown_keys(model: &Object, own_keys: &[&'static str]) -> Vec<Warning> {
    let mut found = StrayKeys::default();
    found.check(model, "", &[&fields::MODEL[..], &by_key(own_keys)].concat());
    for item in
        nested_list::items(model.get(fields::CRITERIA.key), &fields::CRITERIA.path(), Some(fields::CRITERIA.key))
    {
        found.check_record(item.value, &item.path, &fields::CRITERION);
    }
    if let Some(Value::Object(settings)) = model.get("method_options") {
        found.check(settings, "/method_options", &by_key(&read::method_option_keys()));
    }
    if let Some(rules) = model.get(fields::PORTFOLIO.key) {
        found.check_record(rules, &fields::PORTFOLIO.path(), &fields::PORTFOLIO_PARTS);
    }
    found.check_list(model, "options", &fields::OPTION);
    found.check_list(model, "scores", &fields::ROW);
    if own_keys.contains(&"members") {
        found.check_list(model, "members", &fields::MEMBER);
    }
    found.warnings
}

fn by_key(keys: &[&'static str]) -> Vec<Field> {
    keys.iter().map(|key| Field::new(key, Holds::Text)).collect()
}
