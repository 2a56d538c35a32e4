//! The first table of a Markdown text, without its emphasis and links.

use super::grid::{Grid, clean};
use crate::notes::Notes;

pub fn read(text: &str, notes: &mut Notes) -> Option<Grid> {
    let lines: Vec<&str> = text.lines().map(str::trim).collect();
    let rule = (1..lines.len()).find(|&index| is_rule(lines[index]) && lines[index - 1].contains('|'))?;
    let mut body: Vec<&str> =
        lines[rule + 1..].iter().copied().take_while(|line| line.is_empty() || line.contains('|')).collect();
    if let Some(next_rule) = body.iter().position(|line| is_rule(line)) {
        body.truncate(next_rule.saturating_sub(1));
    }
    if lines[rule + 1..].iter().any(|line| is_rule(line)) {
        notes.add("The text has several tables. Only the first was read.");
    }
    let heading = lines[..rule].iter().rev().find(|line| line.starts_with('#') && !line.contains('|'));
    Some(Grid {
        rows: std::iter::once(lines[rule - 1]).chain(body).map(cells).collect(),
        title: heading.map(|line| plain(line.trim_start_matches('#'))).unwrap_or_default(),
        separator: None,
    })
}

/// The line under a table's headings, such as `|:--|--:|`.
fn is_rule(line: &str) -> bool {
    line.contains('|') && line.contains('-') && line.chars().all(|c| "|-:+ \t".contains(c))
}

fn cells(line: &str) -> Vec<String> {
    let escaped = line.replace("\\|", "\0");
    let inner = escaped.strip_prefix('|').unwrap_or(&escaped);
    inner.strip_suffix('|').unwrap_or(inner).split('|').map(|cell| plain(&cell.replace('\0', "|"))).collect()
}

fn plain(cell: &str) -> String {
    let text = cell.replace("**", "").replace("<br>", " ").replace("\\$", "$");
    let mut text = text.trim();
    for mark in ["__", "*", "_", "`"] {
        text = text.strip_prefix(mark).and_then(|rest| rest.strip_suffix(mark)).unwrap_or(text);
    }
    let link_text = text.strip_prefix('[').and_then(|rest| rest.split_once("](")).filter(|(_, to)| to.ends_with(')'));
    clean(link_text.map_or(text, |(label, _)| label))
}
