//! The tables of a Markdown text, without their emphasis and links.

use std::collections::BTreeMap;

use super::clean::clean;
use super::{html, prose};
use crate::base::error::Result;
use crate::base::limits;

const MOST_LISTS: usize = 10;

pub struct Tables {
    /// Several tables stand one under another, each below its caption and above a row with no cells.
    pub rows: Vec<Vec<String>>,
    pub title: String,
}

pub fn read(text: &str) -> Result<Option<Tables>> {
    let text = html::tables_as_markdown(text);
    let lines: Vec<&str> = text.lines().map(|line| line.trim_start_matches(['>', ' ']).trim()).collect();
    let opens_a_table = |at: usize| lines[at].contains('|') && lines.get(at + 1).is_some_and(|next| is_rule(next));
    let (mut tables, mut caption, mut is_in_table, mut size) =
        (Vec::<(String, Vec<_>)>::new(), String::new(), false, 0);
    let (mut outline, mut parents) = (Vec::<(usize, String)>::new(), Vec::new());
    for (at, line) in lines.iter().enumerate().filter(|(_, line)| !line.is_empty() && !is_rule(line)) {
        if opens_a_table(at) {
            tables.push((std::mem::take(&mut caption), Vec::new()));
            parents.push(outline.iter().rev().nth(1).map(|(_, heading)| heading.clone()));
            is_in_table = true;
        }
        is_in_table &= line.contains('|');
        match tables.last_mut() {
            Some((_, rows)) if is_in_table => {
                size += line.matches('|').count();
                limits::SHEET_CELLS.check(size, "")?;
                rows.push(cells(line));
            }
            _ if line.starts_with('#') => {
                let heading = line.trim_start_matches('#');
                let level = line.len() - heading.len();
                caption = plain(heading);
                outline.retain(|(above, _)| *above < level);
                outline.push((level, caption.clone()));
            }
            _ if caption.is_empty() && line.starts_with("**") && line.ends_with("**") => caption = plain(line),
            _ => {}
        }
    }
    // A caption such as Scoring, which each option's section repeats, gives way to the heading of that section.
    let mut uses = BTreeMap::<String, usize>::new();
    for (caption, _) in &tables {
        *uses.entry(caption.clone()).or_default() += 1;
    }
    for ((caption, _), parent) in tables.iter_mut().zip(parents) {
        if let Some(parent) = parent.filter(|_| !caption.is_empty() && uses[caption.as_str()] > 1) {
            *caption = parent;
        }
    }
    // They come last, so that the text's own tables keep their numbers and places.
    let paragraphs = lines.split(|line| line.is_empty() || line.contains('|') || line.starts_with('#'));
    let listed =
        paragraphs.filter(|_| !tables.is_empty()).filter_map(prose::weights).take(MOST_LISTS).collect::<Vec<_>>();
    let (title, has_captions) = match &tables[..] {
        [] => return Ok(None),
        [(caption, _)] => (caption.clone(), false),
        _ => (String::new(), true),
    };
    let captioned = |(caption, rows)| if has_captions { [vec![vec![caption]], rows].concat() } else { rows };
    let all: Vec<Vec<Vec<String>>> = tables.into_iter().map(captioned).chain(listed).collect();
    Ok(Some(Tables { rows: all.join(&Vec::new()), title }))
}

/// Whether a text that starts with a tag is a note all the same.
pub fn has_a_table(text: &str) -> bool {
    text.contains("</table>") || text.lines().map(str::trim).any(is_rule)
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
    let text = without_colours(&html::without_tags(cell)).replace("**", "");
    let text = ["$", "+", "-", "*"].iter().fold(text, |text, sign| text.replace(&format!("\\{sign}"), sign));
    let mut text = text.trim();
    for mark in ["__", "*", "_", "`"] {
        text = text.strip_prefix(mark).and_then(|rest| rest.strip_suffix(mark)).unwrap_or(text);
    }
    let link_text = text.strip_prefix('[').and_then(|rest| rest.split_once("](")).filter(|(_, to)| to.ends_with(')'));
    clean(link_text.map_or(text, |(label, _)| label))
}

/// Without swatches such as `![#f03c15](red.png)`, and with the text alone of `$\color{red}{Oak}$`.
fn without_colours(cell: &str) -> String {
    let swatch = cell.split_once("![#").and_then(|(before, rest)| Some([before, rest.split_once(')')?.1].concat()));
    let text = swatch.unwrap_or_else(|| cell.to_owned());
    let coloured = ["\\color{", "\\textcolor{"].iter().find_map(|command| text.split_once(command));
    let Some((before, (_, after))) = coloured.and_then(|(before, rest)| Some((before, rest.split_once('}')?))) else {
        return text;
    };
    let commands = ["\\textsf", "\\textbf", "\\text", "\\space"];
    commands
        .iter()
        .fold([before, after].concat(), |text, command| text.replace(command, " "))
        .replace(['$', '{', '}'], "")
}
