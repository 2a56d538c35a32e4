//! A rule in each row, with a column for each thing that is tested and each output. The cells are FEEL.

use serde_json::{Value, json};

use super::fields::{CONDITION, EMIT, EXPLAIN, ID, WHEN};
use crate::base::error::Result;
use crate::base::json::Object;
use crate::base::limits;
use crate::base::number::typed::{DecimalMark, Typed};
use crate::document::Document;
use crate::present::sheet::{Cell, Layout, MORE, Others, Sheet, SheetBody, at, check_names};

const OPENING: [&str; 3] = ["Rule id", "Explanation", "Only if"];
const OWN_KEYS: [&str; 3] = [ID.key, EXPLAIN.key, CONDITION.key];
const SIDES: [(&str, &str); 2] = [(WHEN.key, "When: "), (EMIT.key, "Then: ")];
pub(crate) const LAYOUT: Layout = Layout {
    opening: &OPENING,
    optional: &[],
    needed: &["Rule id"],
    telling: &["Only if"],
    own_row_has: &[],
    others: Others::Headed(|heading| side_of(heading).is_some()),
    about_others: "To use it, begin its heading with \"When: \" or \"Then: \".",
    beside: &[],
    write,
    read: |table, document, _| read(table, document),
};

fn write(_: &Document, rest: &mut Object) -> Option<Sheet> {
    let Value::Array(rules) = rest.shift_remove("rules")? else { return None };
    // A list or an object means itself, which its text in a cell would not.
    let is_plain = |side: &Value| {
        side.as_object()
            .is_some_and(|cells| cells.values().all(|cell| cell.is_string() || cell.is_number() || cell.is_boolean()))
    };
    let mut columns = Vec::new();
    for (side, prefix) in SIDES {
        let keys = rules
            .iter()
            .filter(|rule| is_plain(&rule[side]))
            .filter_map(|rule| rule[side].as_object())
            .flat_map(Object::keys);
        let mut seen = std::collections::BTreeSet::new();
        columns.extend(keys.filter(|key| seen.insert(*key)).map(|key| (side, key, format!("{prefix}{key}"))));
    }
    limits::CELLS.check(columns.len().saturating_mul(rules.len()), "").ok()?;
    let row = |rule: &Value| {
        let taken: Vec<&str> = OWN_KEYS
            .into_iter()
            .chain(SIDES.map(|(side, _)| side).into_iter().filter(|side| is_plain(&rule[side])))
            .collect();
        let cells = columns
            .iter()
            .map(|(side, key, _)| Cell::figure(if taken.contains(side) { &rule[side][key] } else { &Value::Null }));
        OWN_KEYS.map(|key| Cell::text(&rule[key])).into_iter().chain([Cell::rest(rule, &taken)]).chain(cells).collect()
    };
    let headings = OPENING
        .into_iter()
        .chain([MORE])
        .chain(columns.iter().map(|(_, _, heading)| heading.as_str()))
        .map(String::from)
        .collect();
    Some(Sheet { headings, rows: rules.iter().map(row).collect(), ..Sheet::default() }.with_more_at(OPENING.len()))
}

/// The part of a rule that a heading stands for, and its key there.
fn side_of(heading: &str) -> Option<(&'static str, &str)> {
    let (word, key) = heading.split_once(':')?;
    let (side, _) = SIDES.iter().find(|(_, prefix)| prefix.trim_end_matches([':', ' ']).eq_ignore_ascii_case(word))?;
    Some((side, key.strip_prefix(' ').unwrap_or(key)))
}

fn value(cell: &str, mark: DecimalMark) -> Value {
    let is_local_number = mark == DecimalMark::Comma && cell.chars().all(|c| c.is_ascii_digit() || ",-".contains(c));
    let plain = Typed::read(cell)
        .filter(|_| is_local_number)
        .map_or_else(|| cell.to_lowercase(), |typed| typed.value(mark).to_string());
    serde_json::from_str(&plain)
        .ok()
        .filter(|value: &Value| value.is_number() || value.is_boolean())
        .unwrap_or_else(|| cell.into())
}

fn read(table: &SheetBody, document: &mut Document) -> Result<()> {
    let first = OPENING.len() + usize::from(at(table.headings, OPENING.len()) == MORE);
    let headings = table.names(first);
    check_names(headings.iter().copied(), "column")?;
    limits::RULES.check(table.rows.len(), "")?;
    let mut rules = Vec::new();
    for &(number, row) in &table.rows {
        let own = OWN_KEYS.into_iter().zip(0..).filter(|(_, column)| !at(row, *column).is_empty());
        let mut rule: Object = own.map(|(key, column)| (key.into(), at(row, column).into())).collect();
        for (heading, column) in headings.iter().zip(first..) {
            let cell = at(row, column);
            if let Some((side, key)) = side_of(heading).filter(|_| !cell.trim().is_empty()) {
                rule.entry(side).or_insert_with(|| json!({}))[key] = value(cell, table.mark);
            }
        }
        rule.extend(table.more((number, row), OPENING.len())?);
        rules.push(rule);
    }
    document.set("/rules", Some(rules.into()));
    Ok(())
}
