//! A record's fields, read leniently.

use crate::base::json::{Object, text_of};
use crate::base::words::capitalized;

/// A record's text under `key`. Old logs may hold anything there.
pub fn text<'a>(record: &'a Object, key: &str) -> &'a str {
    record.get(key).and_then(text_of).unwrap_or_default()
}

/// The same for a list of texts.
pub fn texts<'a>(record: &'a Object, key: &str) -> Vec<&'a str> {
    let listed =
        record.get(key).map_or(&[][..], |value| value.as_array().map_or(std::slice::from_ref(value), Vec::as_slice));
    listed.iter().filter_map(text_of).collect()
}

/// The records under `key`, in a decision with its history.
pub fn records<'a>(record: &'a Object, key: &str) -> Vec<&'a Object> {
    record.get(key).and_then(|list| list.as_array()).into_iter().flatten().filter_map(|item| item.as_object()).collect()
}

/// The date on which a record was made.
pub fn day(record: &Object) -> &str {
    text(record, "ts").get(..10).unwrap_or_default()
}

/// `PARTIAL_SUCCESS` as "Partial success".
pub fn in_words(name: &str) -> String {
    capitalized(&name.to_lowercase().replace('_', " "))
}

/// Whether a decision with this status has not given way to another.
pub fn is_standing(status: &str) -> bool {
    ["ACTIVE", "PROPOSED"].contains(&status)
}
