//! The edge where JSON becomes checked values, or an error that points into it.

use std::collections::BTreeSet;
use std::ops::Range;

use serde_json::{Map, Value};

use super::error::{Error, ErrorKind, Result, pointer};
use super::faults::Faults;
use super::limits;
use super::notes::Notes;
use super::number::{Number, Unreadable};
use super::words::{capitalized, did_you_mean, quoted};

pub type Object = Map<String, Value>;

/// The place of each bracket, brace, comma and colon that is not in a string.
fn punctuation(text: &str) -> impl Iterator<Item = (usize, u8)> {
    let mut bytes = text.bytes().enumerate();
    std::iter::from_fn(move || {
        loop {
            match bytes.next()? {
                found @ (_, b'[' | b']' | b'{' | b'}' | b',' | b':') => return Some(found),
                (_, b'"') => {
                    while bytes.find(|(_, byte)| matches!(byte, b'"' | b'\\'))?.1 == b'\\' {
                        bytes.next();
                    }
                }
                _ => {}
            }
        }
    })
}

/// Refuses a text that is too large to read.
pub fn check_size(text: &str) -> Result<()> {
    const OF_A_CONTAINER: usize = 4;
    limits::DOCUMENT_BYTES.check(text.len(), "")?;
    if text.len() * OF_A_CONTAINER <= limits::JSON_VALUES.most {
        return Ok(());
    }
    let values = punctuation(text).map(|(_, mark)| match mark {
        b'[' | b'{' => OF_A_CONTAINER,
        other => usize::from(other == b','),
    });
    limits::JSON_VALUES.check(values.sum(), "")
}

pub fn parse(text: &str) -> Result<Value> {
    check_size(text)?;
    serde_json::from_str(text.trim_start_matches('\u{feff}')).map_err(|fault| {
        if fault.to_string().starts_with("recursion limit") {
            return limits::JSON_DEPTH.exceeded();
        }
        let hint = if fault.is_eof() {
            "The text ends too early. Check that all of it was copied."
        } else {
            "Check the commas, quotes and brackets at that place."
        };
        Error::invalid(format!("This is not valid JSON: {fault}."), hint)
    })
}

/// Where the object under `key` stands in the text of an object.
fn place_of(text: &str, key: &str) -> Option<Range<usize>> {
    let (quoted_key, mut depth, mut start) = (format!("\"{key}\""), 0usize, None);
    let mut earlier = [0; 2];
    for (place, mark) in punctuation(text) {
        match mark {
            b'{' if depth == 1 && text.get(earlier[0] + 1..earlier[1]).map(str::trim) == Some(&quoted_key) => {
                (depth, start) = (2, Some(place));
            }
            b'{' | b'[' => depth += 1,
            b'}' | b']' if depth == 2 && start.is_some() => return Some(start?..place + 1),
            b'}' | b']' => depth = depth.checked_sub(1)?,
            _ => {}
        }
        earlier = [earlier[1], place];
    }
    None
}

/// Like `parse`, but in an object, an object under `key` stays as its text, which its reader must check.
pub fn parse_all_but(text: &str, key: &str) -> Result<Value> {
    const STAND_IN: &str = "left as text";
    check_size(text)?;
    let apart = place_of(text, key).and_then(|place| {
        let mut rest = parse(&format!("{}\"{STAND_IN}\"{}", &text[..place.start], &text[place.end..])).ok()?;
        *rest.get_mut(key).filter(|value| *value == STAND_IN)? = text[place].into();
        Some(rest)
    });
    apart.map_or_else(|| parse(text), Ok)
}

/// The value under `key`, counting null as absent.
pub fn given<'a>(object: &'a Object, key: &str) -> Option<&'a Value> {
    object.get(key).filter(|value| !value.is_null())
}

/// The items of the list under `key`, if it is one.
pub fn items_mut<'a>(object: &'a mut Object, key: &str) -> impl Iterator<Item = &'a mut Value> {
    object.get_mut(key).and_then(Value::as_array_mut).into_iter().flatten()
}

/// Some clients send an array or object as JSON text. This reads such text in place.
pub fn unpack(value: &mut Value) {
    if let Value::String(text) = value
        && text.trim_start().starts_with(['[', '{'])
        && let Ok(parsed) = parse(text)
    {
        *value = parsed;
    }
}

/// A value as a message shows it.
pub fn shown(value: &Value) -> String {
    match value {
        Value::String(text) => quoted(text),
        Value::Number(number) if number.as_str().len() > 40 => quoted(number.as_str()),
        Value::Array(_) => "a list".into(),
        Value::Object(_) => "an object".into(),
        other => other.to_string(),
    }
}

/// The text of a string, or the digits of a number as written.
pub fn text_of(value: &Value) -> Option<&str> {
    match value {
        Value::String(text) => Some(text),
        Value::Number(number) => Some(number.as_str()),
        _ => None,
    }
}

/// The text of a string, and anything else as JSON.
pub fn written(value: &Value) -> String {
    value.as_str().map_or_else(|| value.to_string(), str::to_owned)
}

/// The same, but a list as a formula would have it: `[1, 2 * x]`.
pub fn as_formula(value: &Value) -> String {
    match value {
        Value::Array(items) => format!("[{}]", items.iter().map(as_formula).collect::<Vec<_>>().join(", ")),
        other => written(other),
    }
}

/// A JSON number or decimal string. `what` names it, as in `the weight of "Price"`.
pub fn number(value: &Value, what: impl Fn() -> String, notes: &mut Notes) -> Result<Number> {
    if value.is_null() || value == "" {
        return Err(Error::missing(format!("{} is empty.", capitalized(&what())), "Enter a number."));
    }
    match text_of(value).map_or(Err(Unreadable::NotANumber), Number::read) {
        Ok(read) => {
            if read.rounded {
                notes.add(format!(
                    "{} has more digits than fit, and was rounded to {}.",
                    capitalized(&what()),
                    read.value
                ));
            }
            Ok(read.value)
        }
        Err(fault) => {
            let (problem, hint) = match fault {
                Unreadable::NotANumber => {
                    ("not a number", "Use a plain decimal such as 1200.5, with no units, spaces or separators.")
                }
                Unreadable::TooLarge => ("too large to hold", "Keep values under 7.9e28 by using larger units."),
                Unreadable::TooSmall => ("too small to tell from 0", "Keep values over 1e-28 by using smaller units."),
            };
            Err(Error::invalid(format!("{} is {}, which is {problem}.", capitalized(&what()), shown(value)), hint))
        }
    }
}

/// The same under a key that may be absent.
pub fn optional_number(
    object: &Object,
    key: &str,
    what: impl Fn() -> String,
    notes: &mut Notes,
) -> Result<Option<Number>> {
    given(object, key).map(|value| number(value, what, notes).map_err(|error| error.at(pointer("", key)))).transpose()
}

/// An optional whole number within `range`.
pub fn whole_number(object: &Object, key: &str, range: std::ops::RangeInclusive<usize>) -> Result<Option<usize>> {
    let Some(value) = given(object, key) else { return Ok(None) };
    let whole = text_of(value).and_then(|text| Number::read(text).ok()).filter(|read| !read.rounded);
    match whole.and_then(|read| read.value.to_count()) {
        Some(count) if range.contains(&count) => Ok(Some(count)),
        _ => {
            let hint = format!("Use a whole number from {} to {}.", range.start(), range.end());
            Err(Error::invalid(format!("{key} cannot be {}.", shown(value)), hint).at(pointer("", key)))
        }
    }
}

pub fn optional_text<'a>(object: &'a Object, key: &str) -> Result<Option<&'a str>> {
    given(object, key)
        .map(|value| {
            value.as_str().ok_or_else(|| {
                Error::invalid(format!("{key} must be text, not {}.", shown(value)), "Put it in quotes.")
                    .at(pointer("", key))
            })
        })
        .transpose()
}

/// An optional true or false; false if absent.
pub fn flag(object: &Object, key: &str) -> Result<bool> {
    let Some(value) = given(object, key) else { return Ok(false) };
    value.as_bool().or_else(|| value.as_str()?.parse().ok()).ok_or_else(|| {
        Error::invalid(format!("{key} cannot be {}.", shown(value)), "Use true or false.").at(pointer("", key))
    })
}

/// An optional word from a fixed list, trimmed and in any case.
pub fn keyword<T: Copy>(object: &Object, key: &str, words: &[(&str, T)]) -> Result<Option<T>> {
    let Some(value) = given(object, key).filter(|value| *value != "") else { return Ok(None) };
    let word = value.as_str().unwrap_or_default().trim();
    match words.iter().find(|(known, _)| known.eq_ignore_ascii_case(word)) {
        Some((_, meaning)) => Ok(Some(*meaning)),
        None => {
            let known: Vec<String> = words.iter().map(|(known, _)| quoted(known)).collect();
            let hint = format!("Use one of {}.", known.join(", "));
            Err(Error::invalid(format!("{key} cannot be {}.", shown(value)), hint).at(pointer("", key)))
        }
    }
}

/// `value` as an object; `shape` shows what one looks like.
pub fn object<'a>(value: &'a Value, what: &str, shape: &str) -> Result<&'a Object> {
    value.as_object().ok_or_else(|| {
        Error::invalid(
            format!("{} must be an object, not {}.", capitalized(what), shown(value)),
            format!("Write it as {shape}."),
        )
    })
}

/// A list with at least one item; `shape` shows what one looks like.
pub fn required_list<'a>(object: &'a Object, key: &str, shape: &str) -> Result<&'a [Value]> {
    match object.get(key) {
        Some(Value::Array(items)) if !items.is_empty() => Ok(items),
        _ => Err(Error::missing(format!("There are no {key}."), format!("Give {key} as a list, such as {shape}."))
            .at(pointer("", key))),
    }
}

/// The names of the items under the key `list`. Each is a name, or an object with one.
pub fn unique_names(items: &[Value], list: &str, if_repeated: ErrorKind) -> Result<Vec<String>> {
    let mut faults = Faults::default();
    let names = sound_names(items, list, if_repeated, &mut faults);
    faults.finish().map(|()| names)
}

/// The same, less those that are blank or repeated.
pub fn sound_names(items: &[Value], list: &str, if_repeated: ErrorKind, faults: &mut Faults) -> Vec<String> {
    let mut seen = BTreeSet::new();
    let mut name = |(index, item): (usize, &Value)| {
        let name = text_of(item.get("name").unwrap_or(item)).unwrap_or_default().trim().to_owned();
        let error = match name.as_str() {
            "" => Error::invalid(format!("Item {} of the {list} has no name.", index + 1), "Give it one."),
            _ if seen.insert(name.clone()) => return Ok(name),
            _ => Error::new(if_repeated, format!("Two {list} are named {}.", quoted(&name)), "Rename or remove one."),
        };
        Err(error.at(format!("/{list}/{index}")))
    };
    items.iter().enumerate().filter_map(|item| faults.read(|| name(item))).collect()
}

/// A misspelt key changes the result without failing, so each unknown one is named.
pub fn note_unknown_keys(object: &Object, known: &[&str], owner: &str, notes: &mut Notes) {
    for key in object.keys().filter(|key| !known.contains(&key.as_str())) {
        let suggestion = did_you_mean(key, known.iter().copied());
        notes.add(format!("Ignored the unknown key {} in {owner}. {suggestion}", quoted(key)).trim_end());
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_outer_object_under_the_key_is_left_as_text() {
        let read = |text| parse_all_but(text, "k").map(|all| all["k"].clone()).ok();
        assert_eq!(read(r#"{"a": {"k": {}}, "b": "\"k\": {", "k" : {"}": [{}]}}"#).unwrap(), r#"{"}": [{}]}"#);
        assert_eq!(read(r#"{"k": {}, "k": 1}"#).unwrap(), 1);
        for broken in ["\u{feff}{{", r#"{"k": {"#, r#"{"k": {}} x"#, "]"] {
            assert_eq!(read(broken), None);
        }
    }
}
