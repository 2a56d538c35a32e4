//! Any logic as indented lines, for people to read where there is no editor for it.

use serde_json::Value as Json;

use super::dmn_types::text;
use super::written::items;
use crate::base::json;

/// Each with its depth.
pub fn lines_of(logic: &Json) -> Vec<(usize, String)> {
    let mut lines = Vec::new();
    write("", logic, 0, &mut lines);
    lines
}

fn names(list: &Json) -> String {
    items(list)
        .iter()
        .map(|own| own["name"].as_str().or(own.as_str()).unwrap_or_default())
        .collect::<Vec<_>>()
        .join(", ")
}

fn rule(rule: &Json) -> String {
    let cells = |side: &Json, joint: &str| {
        let cells =
            side.as_object().into_iter().flatten().map(|(key, cell)| format!("{key}{joint}{}", json::written(cell)));
        cells.collect::<Vec<_>>()
    };
    let tests =
        [cells(&rule["when"], " is "), rule["condition"].as_str().map(String::from).into_iter().collect()].concat();
    let opening = if tests.is_empty() { "In any case".into() } else { format!("If {}", tests.join(" and ")) };
    format!("{opening}: {}", cells(&rule["emit"], " = ").join(", "))
}

/// `label` goes before its first line.
fn write(label: &str, logic: &Json, depth: usize, lines: &mut Vec<(usize, String)>) {
    let has = |key: &str| logic.get(key).is_some();
    let each = |list: &'static str, label: fn(&Json) -> String| {
        items(&logic[list]).iter().map(|own| (label(own), own)).collect()
    };
    let parts = |keys: &[&str]| keys.iter().map(|key| (format!("{key} "), &logic[key])).collect();
    let named = |own: &Json| format!("{}: ", own["name"].as_str().unwrap_or("Result"));
    let (heading, inner): (String, Vec<(String, &Json)>) = match ["for", "some", "every"]
        .into_iter()
        .find(|key| has(key))
    {
        Some(key) => {
            (format!("{key} {}", text(logic, key)), parts(&["in", if key == "for" { "return" } else { "satisfies" }]))
        }
        None if has("language") => (format!("{} (in {})", text(logic, "formula"), text(logic, "language")), Vec::new()),
        None if has("rules") => {
            lines.push((
                depth,
                format!("{label}A table ({})", logic["hitPolicy"].as_str().unwrap_or("first").replace('_', " ")),
            ));
            lines.extend(items(&logic["rules"]).iter().map(|own| (depth + 1, rule(own))));
            let otherwise = logic
                .get("default")
                .map(|emit| rule(&serde_json::json!({"emit": emit})).replace("In any case", "Otherwise"));
            return lines.extend(otherwise.map(|line| (depth + 1, line)));
        }
        None if has("relation") => {
            lines.push((depth, format!("{label}Rows of {}", names(&logic["relation"]["columns"]))));
            let cell = |cell: &Json| json::written(cell.get("formula").unwrap_or(cell));
            let row = |row: &Json| (depth + 1, items(row).iter().map(cell).collect::<Vec<_>>().join(" | "));
            return lines.extend(items(&logic["relation"]["rows"]).iter().map(row));
        }
        None if has("context") => ("Entries".into(), each("context", named)),
        None if has("list") => ("A list".into(), each("list", |_| String::new())),
        None if has("invoke") => (format!("Call {} with", json::written(&logic["invoke"])), each("with", named)),
        None if has("function") => (
            format!("A function of ({})", names(&logic["function"]["parameters"])),
            vec![(String::new(), &logic["function"]["body"])],
        ),
        None if has("if") => ("A choice".into(), parts(&["if", "then", "else"])),
        None if has("filter") => ("A filter".into(), parts(&["filter", "match"])),
        None if has("outputs") => {
            (format!("Gives {} from ({})", names(&logic["outputs"]), names(&logic["inputs"])), Vec::new())
        }
        None if logic.is_object() && !has("formula") => ("No logic: it has to be given.".into(), Vec::new()),
        None => (json::written(logic.get("formula").unwrap_or(logic)), Vec::new()),
    };
    lines.push((depth, format!("{label}{heading}")));
    inner.into_iter().for_each(|(label, own)| write(&label, own, depth + 1, lines));
}
