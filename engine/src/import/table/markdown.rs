//! The tables of a Markdown text, without their emphasis and links.

use super::grid::{Grid, clean};
use super::prose;
use crate::base::error::Result;
use crate::base::limits;

const MOST_LISTS: usize = 10;

/// Several tables stand one under another, each below its caption and above a row with no cells.
pub fn read(text: &str) -> Result<Option<Grid>> {
    let lines: Vec<&str> = text.lines().map(|line| line.trim_start_matches(['>', ' ']).trim()).collect();
    let opens_a_table = |at: usize| lines[at].contains('|') && lines.get(at + 1).is_some_and(|next| is_rule(next));
    let (mut tables, mut caption, mut is_in_table, mut size) =
        (Vec::<(String, Vec<_>)>::new(), String::new(), false, 0);
    for (at, line) in lines.iter().enumerate().filter(|(_, line)| !line.is_empty() && !is_rule(line)) {
        if opens_a_table(at) {
            tables.push((std::mem::take(&mut caption), Vec::new()));
            is_in_table = true;
        }
        is_in_table &= line.contains('|');
        match tables.last_mut() {
            Some((_, rows)) if is_in_table => {
                size += line.matches('|').count();
                limits::SHEET_CELLS.check(size, "")?;
                rows.push(cells(line));
            }
            _ if line.starts_with('#') => caption = plain(line.trim_start_matches('#')),
            _ if caption.is_empty() && line.starts_with("**") && line.ends_with("**") => caption = plain(line),
            _ => {}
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
    Ok(Some(Grid { rows: all.join(&Vec::new()), title, separator: None }))
}

/// Whether a text that starts with a tag is a note all the same.
pub fn has_a_table(text: &str) -> bool {
    text.lines().map(str::trim).any(is_rule)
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
    const DROPPED: [&str; 5] = ["**", "<b>", "</b>", "<strong>", "</strong>"];
    const SPACES: [&str; 4] = ["<br>", "<br/>", "<br />", "&nbsp;"];
    let text = DROPPED.iter().fold(cell.to_owned(), |text, mark| text.replace(mark, ""));
    let text = SPACES.iter().fold(text, |text, mark| text.replace(mark, " ")).replace("&amp;", "&");
    let text = ["$", "+", "-", "*"].iter().fold(text, |text, sign| text.replace(&format!("\\{sign}"), sign));
    let mut text = text.trim();
    for mark in ["__", "*", "_", "`"] {
        text = text.strip_prefix(mark).and_then(|rest| rest.strip_suffix(mark)).unwrap_or(text);
    }
    let link_text = text.strip_prefix('[').and_then(|rest| rest.split_once("](")).filter(|(_, to)| to.ends_with(')'));
    clean(link_text.map_or(text, |(label, _)| label))
}
