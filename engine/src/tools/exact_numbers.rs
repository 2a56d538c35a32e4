//! Some clients give their model only a reply's parsed form, in which every number has become a double.

use std::borrow::Cow;

use serde_json::Value;

use crate::base::error::pointer;
use crate::base::json::Object;

/// A double keeps any decimal of this many digits.
const SAFE_DIGITS: usize = 15;

/// A JSON object, led by `exact_numbers` if it has any that a double would change: their digits as text, by path.
pub fn beside(text: &str) -> Cow<'_, str> {
    let mut exact = Object::new();
    if may_have_a_long_number(text.as_bytes()) && has_a_long_number(text) {
        collect(&serde_json::from_str(text).unwrap_or_default(), "", &mut exact);
    }
    if exact.is_empty() {
        text.into()
    } else {
        format!(r#"{{"exact_numbers":{},{}"#, Value::from(exact), &text[1..]).into()
    }
}

/// A run of so many digits covers one of the bytes that this looks at. One that follows a quote is in a string.
fn may_have_a_long_number(bytes: &[u8]) -> bool {
    let is_part = |byte: &&u8| matches!(byte, b'0'..=b'9' | b'.' | b'-');
    let mut at = 0;
    while at < bytes.len() {
        let after = bytes[at..].iter().take_while(is_part).count();
        let start = at - if after > 0 { bytes[..at].iter().rev().take_while(is_part).count() } else { 0 };
        if at + after - start > SAFE_DIGITS && !bytes[..start].ends_with(b"\"") {
            return true;
        }
        at += after + SAFE_DIGITS;
    }
    false
}

/// Few replies have one, and parsing a large reply would take longer than making it.
fn has_a_long_number(text: &str) -> bool {
    let (mut is_in_string, mut is_escaped, mut digits) = (false, false, 0);
    text.bytes().any(|byte| {
        match byte {
            _ if is_escaped => is_escaped = false,
            b'\\' => is_escaped = true,
            b'"' => is_in_string = !is_in_string,
            b'0'..=b'9' if !is_in_string => digits += 1,
            b'.' => {}
            _ => digits = 0,
        }
        digits > SAFE_DIGITS
    })
}

fn collect(value: &Value, path: &str, exact: &mut Object) {
    match value {
        Value::Number(number) if !fits_a_double(number.as_str()) => {
            _ = exact.insert(path.into(), number.as_str().into())
        }
        Value::Array(items) => {
            (items.iter().zip(0..)).for_each(|(item, at)| collect(item, &format!("{path}/{at}"), exact))
        }
        Value::Object(members) => members.iter().for_each(|(key, member)| collect(member, &pointer(path, key), exact)),
        _ => {}
    }
}

fn fits_a_double(written: &str) -> bool {
    let significant = |text: &str| {
        let digits: String = text.split(['e', 'E']).take(1).flat_map(str::chars).filter(char::is_ascii_digit).collect();
        digits.trim_matches('0').to_owned()
    };
    written.parse::<f64>().is_ok_and(|double| significant(&format!("{double:e}")) == significant(written))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_long_number_is_found_wherever_it_stands_but_not_in_a_string() {
        for padding in 0..40 {
            let reply = |value: &str| format!(r#"{{"{}":[1,{value},22]}}"#, "k".repeat(padding));
            assert!(beside(&reply("9007199254740993")).contains("exact_numbers"), "{padding}");
            assert!(!may_have_a_long_number(reply(r#""-0.9007199254740993""#).as_bytes()), "{padding}");
        }
    }
}
