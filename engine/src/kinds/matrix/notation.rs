//! Scales and cells as people type them in one box: `0..10`, `Poor < Good`, `3 to 4 // a note // its source`.
//!
//! Figures stay the text that was typed, for whoever reads numbers to make sense of.

use std::collections::BTreeMap;

use serde_json::{Value, json};

use super::fields::{
    BEST, CRITERIA, HIGH, LEVELS, LOW, MAX, MIN, NAME, NOTE, OPTIONS, OWN_SCORES, POINTS, SCALE, SCORES, SOURCE,
    TARGET, VALUE, WORST,
};
use super::read::scale::{RATIO, level_name};
use super::value_scale::find_level;
use crate::base::field::Field;
use crate::base::json::{self, Object};
use crate::base::number::is_short_decimal;
use crate::base::number::typed::{DecimalMark, Typed};

const RANGE_MARKS: [&str; 4] = ["...", "..", "…", " to "];
const REMARK_MARK: &str = "//";

pub fn is_figure(text: &str) -> bool {
    Typed::read(text).is_some_and(|typed| !typed.is_yes_or_no)
}

fn record<const N: usize>(parts: [(Field, &str); N]) -> Value {
    parts.into_iter().filter(|(_, text)| !text.is_empty()).map(|(field, text)| (field.key, text)).collect()
}

/// The two sides of the first range mark that leaves a fit end on each.
fn ends<'a>(text: &'a str, is_fit: &dyn Fn(&str) -> bool) -> Option<[&'a str; 2]> {
    let cuts = RANGE_MARKS.into_iter().flat_map(|mark| text.match_indices(mark));
    let sides = |(at, mark): (usize, &str)| [text[..at].trim(), text[at + mark.len()..].trim()];
    cuts.map(sides).find(|sides| sides.iter().all(|side| is_fit(side)))
}

/// `None` for text that is no scale in any form.
pub fn scale_from_text(text: &str) -> Option<Value> {
    let text = text.trim();
    if text.eq_ignore_ascii_case(RATIO) {
        return Some(RATIO.into());
    }
    if text.starts_with('{') {
        return serde_json::from_str(text).ok();
    }
    // Nobody means a subtraction by 1-5 here, as they may in a cell.
    let dashed = || {
        text.split_once(['-', '–'])
            .map(|(worst, best)| [worst.trim(), best.trim()])
            .filter(|ends| ends.iter().all(|end| is_figure(end)))
    };
    let line = || ends(text, &is_figure).or_else(dashed).map(|[worst, best]| record([(WORST, worst), (BEST, best)]));
    target(text).or_else(line).or_else(|| pairs(text)).or_else(|| ladder(text))
}

fn target(text: &str) -> Option<Value> {
    let rest = text
        .get(..TARGET.key.len())
        .filter(|word| word.eq_ignore_ascii_case(TARGET.key))
        .map(|word| &text[word.len()..])?;
    let (aim, span) = rest.rsplit_once(" in ").unwrap_or((rest, ".."));
    let [min, max] = ends(span, &|end| end.is_empty() || is_figure(end))?;
    let range = ends(aim, &is_figure).map(|[low, high]| record([(LOW, low), (HIGH, high)]));
    let aim = range.or_else(|| is_figure(aim).then(|| aim.trim().into()))?;
    let parts = [(MIN, min.into()), (TARGET, aim), (MAX, max.into())];
    Some(
        parts
            .into_iter()
            .filter(|(_, part): &(Field, Value)| part != "")
            .map(|(field, part)| (field.key, part))
            .collect(),
    )
}

/// `0=0; 50=1` or `Poor=0; Good=1`.
fn pairs(text: &str) -> Option<Value> {
    let pair = |item| {
        str::rsplit_once(item, '=').map(|(key, value)| (key.trim(), value.trim())).filter(|(_, value)| is_figure(value))
    };
    let pairs: Vec<(&str, &str)> =
        text.split(';').filter(|item| !item.trim().is_empty()).map(pair).collect::<Option<_>>()?;
    Some(match pairs.iter().all(|(key, _)| is_figure(key)) {
        true => json!({POINTS.key: Some(pairs).filter(|pairs| !pairs.is_empty())?}),
        false => {
            json!({LEVELS.key: pairs.into_iter().map(|(name, value)| record([(NAME, name), (VALUE, value)])).collect::<Value>()})
        }
    })
}

/// `Poor < Good`, or the best first with `>`. Where the sign also begins a name, spaces set the joints apart.
fn ladder(text: &str) -> Option<Value> {
    let joint = [" < ", " > ", "<", ">"].into_iter().find(|joint| text.contains(joint))?;
    let mut levels: Vec<&str> = text.split(joint).map(str::trim).collect();
    if joint.contains('>') {
        levels.reverse();
    }
    Some(json!({LEVELS.key: levels}))
}

/// The pointers, within a scale, of the figures that are in the unit of its criterion's scores.
pub fn scores_in(scale: &Value) -> Vec<String> {
    let points =
        (0..scale[POINTS.key].as_array().map_or(0, Vec::len)).map(|index| format!("{}/{index}/0", POINTS.path()));
    let parts = [WORST, BEST, MIN, TARGET, MAX].map(Field::path).into_iter();
    let all = parts.chain([LOW, HIGH].map(|end| end.within(&TARGET.path()))).chain(points);
    all.filter(|path| scale.pointer(path).is_some_and(|figure| !figure.is_object())).collect()
}

/// The same for those that are values from 0 to 1.
pub fn values_in(scale: &Value) -> Vec<String> {
    let each = |list: Field, last: &'static str| {
        (0..scale[list.key].as_array().map_or(0, Vec::len)).map(move |index| format!("{}/{index}/{last}", list.path()))
    };
    each(POINTS, "1").chain(each(LEVELS, VALUE.key)).filter(|path| scale.pointer(path).is_some()).collect()
}

/// Empty unless the scale has levels.
pub fn levels_of(scale: &Value) -> Vec<&str> {
    scale[LEVELS.key].as_array().into_iter().flatten().filter_map(level_name).collect()
}

fn plain(value: &Value) -> String {
    if value.is_null() { String::new() } else { json::written(value) }
}

/// The same value, with its numbers as text, and without regard to the order of its keys.
fn is_alike(a: &Value, b: &Value) -> bool {
    match (a, b) {
        (Value::Array(a), Value::Array(b)) => a.len() == b.len() && a.iter().zip(b).all(|(a, b)| is_alike(a, b)),
        (Value::Object(a), Value::Object(b)) => {
            a.len() == b.len() && a.iter().all(|(key, a)| b.get(key).is_some_and(|b| is_alike(a, b)))
        }
        _ => plain(a) == plain(b),
    }
}

/// A scale that no short form would give back is written as JSON.
pub fn scale_text(scale: &Value) -> String {
    let part = |field: Field| plain(&scale[field.key]);
    let each = |field: Field, joint: &str, item: fn(&Value) -> String| {
        scale[field.key].as_array().map(|items| items.iter().map(item).collect::<Vec<_>>().join(joint))
    };
    let text = match &scale[TARGET.key] {
        _ if !scale.is_object() => return plain(scale),
        Value::Null if scale[LEVELS.key][0].is_object() => {
            each(LEVELS, "; ", |level| format!("{}={}", plain(&level[NAME.key]), plain(&level[VALUE.key])))
        }
        Value::Null => each(LEVELS, " < ", plain)
            .or_else(|| each(POINTS, "; ", |point| format!("{}={}", plain(&point[0]), plain(&point[1])))),
        aim => Some(format!("target {} in {}..{}", cell_text(aim, &[]), part(MIN), part(MAX))),
    };
    let text = text.unwrap_or_else(|| format!("{}..{}", part(WORST), part(BEST)));
    if scale_from_text(&text).is_some_and(|read| is_alike(&read, scale)) { text } else { scale.to_string() }
}

/// What stands before the first mark of a remark, and after it. The two slashes of an address are none.
fn split_remark(text: &str) -> (&str, &str) {
    let mark = text.match_indices(REMARK_MARK).map(|(at, _)| at).find(|&at| !text[..at].ends_with(':'));
    mark.map_or((text.trim(), ""), |at| (text[..at].trim(), text[at + REMARK_MARK.len()..].trim()))
}

/// What stands before any remark, and the note and the source, each if its mark was typed.
pub fn score_and_remarks<'a>(text: &'a str, levels: &[&str]) -> (&'a str, [Option<&'a str>; 2]) {
    let (score, remark) = split_remark(text);
    if score == text.trim() || find_level(levels.iter().copied(), text).is_some() {
        return (text, [None; 2]);
    }
    let (note, source) = split_remark(remark);
    (score, [Some(note), (note != remark).then_some(source)])
}

/// An object for a range or a remark, and `None` for any other text. `levels` are those of its criterion.
pub fn cell_from_text(text: &str, levels: &[&str]) -> Option<Value> {
    let is_level = |word: &str| find_level(levels.iter().copied(), word).is_some();
    if !has_a_mark(text) || is_level(text) {
        return None;
    }
    if let Ok(cell @ Value::Object(_)) = serde_json::from_str(text) {
        return Some(cell);
    }
    let (score, remark) = split_remark(text);
    let (note, source) = split_remark(remark);
    // Between two dots, a word that is no level is better refused as that.
    let range = match levels {
        [] => ends(score, &is_figure),
        _ if is_level(score) => None,
        _ => ends(score, &is_level).or_else(|| score.split_once("..").map(|(low, high)| [low.trim(), high.trim()])),
    };
    match range {
        Some([low, high]) => {
            let completed = completed_low_end(low, high).filter(|_| levels.is_empty());
            Some(record([(LOW, completed.as_deref().unwrap_or(low)), (HIGH, high), (NOTE, note), (SOURCE, source)]))
        }
        None => (score != text.trim()).then(|| record([(VALUE, score), (NOTE, note), (SOURCE, source)])),
    }
}

/// `10 to 12k` begins at 10k, whereas `500 to 2k` begins at 500.
fn completed_low_end(low: &str, high: &str) -> Option<String> {
    let ending = &high[high.rfind(|c: char| c.is_ascii_digit())? + 1..];
    let value = |text: &str| Typed::read(text).map(|typed| typed.value(DecimalMark::Point));
    let completed = format!("{low}{ending}");
    let is_meant = value(&completed) > value(low) && value(&completed) <= value(high);
    (low.ends_with(|c: char| c.is_ascii_digit()) && is_meant).then_some(completed)
}

/// Most cells are plain decimals, which this passes over quickly.
fn has_a_mark(text: &str) -> bool {
    let is_plain = is_short_decimal(text) || text.len() < 3;
    !is_plain
        && (text.starts_with('{') || text.contains(REMARK_MARK) || RANGE_MARKS.iter().any(|mark| text.contains(mark)))
}

/// A cell that no short form would give back is written as JSON.
pub fn cell_text(cell: &Value, levels: &[&str]) -> String {
    let Some(parts) = cell.as_object() else { return plain(cell) };
    let [value, low, high, note, source] = [VALUE, LOW, HIGH, NOTE, SOURCE].map(|field| plain(&cell[field.key]));
    if parts.len() == 1 && !value.is_empty() {
        return value;
    }
    let score = if low.is_empty() && high.is_empty() { value } else { format!("{low}..{high}") };
    let text = match (note.is_empty(), source.is_empty()) {
        (true, true) => score,
        (false, true) => format!("{score} // {note}"),
        (true, false) => format!("{score} // // {source}"),
        (false, false) => format!("{score} // {note} // {source}"),
    };
    if cell_from_text(&text, levels).is_some_and(|read| is_alike(&read, cell)) { text } else { cell.to_string() }
}

/// Whether `expand` may find anything to do.
pub(super) fn may_be_in(model: &Object) -> bool {
    fn is_in(value: &Value) -> bool {
        match value {
            Value::String(text) => has_a_mark(text),
            Value::Array(items) => items.iter().any(is_in),
            Value::Object(parts) => parts.get(SCALE.key).is_some_and(Value::is_string) || parts.values().any(is_in),
            _ => false,
        }
    }
    [OPTIONS, CRITERIA, SCORES].iter().filter_map(|field| model.get(field.key)).any(is_in)
}

/// Makes objects of the scales and cells that an unpacked model has as text.
pub(super) fn expand(model: &mut Object) {
    let mut scales = BTreeMap::new();
    expand_scales(model, &mut scales);
    let levels: BTreeMap<&str, Vec<&str>> =
        scales.iter().map(|(name, scale)| (name.as_str(), levels_of(scale))).collect();
    let expand_row = |row: &mut Value| {
        for (criterion, cell) in row.as_object_mut().into_iter().flatten() {
            let text = cell.as_str().filter(|text| has_a_mark(text));
            let own_levels = || levels.get(criterion.trim()).map_or(&[][..], Vec::as_slice);
            if let Some(expanded) = text.and_then(|text| cell_from_text(text, own_levels())) {
                *cell = expanded;
            }
        }
    };
    for list in [OPTIONS, SCORES] {
        json::items_mut(model, list.key).filter_map(|item| item.get_mut(OWN_SCORES.key)).for_each(expand_row);
    }
    model
        .get_mut(SCORES.key)
        .and_then(Value::as_object_mut)
        .into_iter()
        .flat_map(Object::values_mut)
        .for_each(expand_row);
}

/// Gathers the scales by the names of their criteria.
fn expand_scales(parent: &mut Object, scales: &mut BTreeMap<String, Value>) {
    for criterion in json::items_mut(parent, CRITERIA.key).filter_map(Value::as_object_mut) {
        let name = criterion.get(NAME.key).map(plain).unwrap_or_default();
        if let Some(scale) = criterion.get_mut(SCALE.key) {
            if let Some(expanded) = scale.as_str().and_then(scale_from_text) {
                *scale = expanded;
            }
            scales.insert(name.trim().into(), scale.clone());
        }
        expand_scales(criterion, scales);
    }
}
