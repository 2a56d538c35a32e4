//! A report as Markdown that diffs line by line: tables stand in for its pictures, and no line is very long.

use super::edition::Link;
use super::report::{Report, how_to_open};
use crate::base::warning::Warning;
use crate::base::words::markdown_text as text;
use crate::document::link;
use crate::present::chart::{Chart, DataTable};
use crate::present::outline::Block;

pub fn write(report: &Report) -> String {
    let mut parts = vec![format!("# {}", text(&report.title))];
    parts.extend(report.warnings.iter().map(warning));
    parts.push(format!("**{}** {}", text(&report.verdict.choice), text(&report.verdict.caveat)).trim_end().into());
    parts.extend(paragraphs(&report.blocks, "##"));
    let date = report.date.as_ref().map(|date| format!("Made on {date}."));
    parts.extend(date.into_iter().chain(report.fingerprints.clone()).reduce(|date, prints| format!("{date} {prints}")));
    parts.extend(link_lines(&report.link));
    parts.join("\n\n") + "\n"
}

pub fn warning(warning: &Warning) -> String {
    format!("> **Warning.** {}", text(&warning.to_string()))
}

/// `level` is the marks that start a heading.
pub fn paragraphs(blocks: &[Block], level: &str) -> Vec<String> {
    let has_table = |table: &DataTable| blocks.iter().any(|block| matches!(block, Block::Table(own) if own == table));
    let mut parts = Vec::new();
    for block in blocks {
        match block {
            Block::Heading(heading) => parts.push(format!("{level} {}", text(heading))),
            Block::Pickers(_) => {}
            Block::Finding(words) | Block::Text(words) | Block::Aside(words) | Block::Absence(words) => {
                parts.push(text(words))
            }
            Block::List(items) => {
                parts.push(items.iter().map(|item| format!("- {}", text(item))).collect::<Vec<_>>().join("\n"))
            }
            Block::Table(data) => parts.push(table(data)),
            Block::Chart(Chart { finding, table_caption, table: data, .. }) => {
                parts.push(format!("**{}.** {}", text(finding), text(table_caption)).trim_end().into());
                parts.extend((!data.rows.is_empty() && !has_table(data)).then(|| table(data)));
            }
        }
    }
    parts.retain(|part| !part.is_empty());
    parts
}

/// The address holds the whole decision and changes with any edit, so it has the last line to itself.
pub(super) fn link_lines(link: &Link) -> Vec<String> {
    let url = match link {
        Link::LeftOut => return Vec::new(),
        Link::To(url) if !link::is_long(url) => url,
        _ => return vec!["This decision is too large for a link here. Open its Weighpoint file to check it.".into()],
    };
    let advice = how_to_open(url, |command| format!("`{command}`"));
    vec![
        format!("[Open this decision in Weighpoint][decision] to check it or change it.{advice}"),
        format!("[decision]: <{}>", url.replace(['<', '>', '\n', '\r'], "")),
    ]
}

fn table(table: &DataTable) -> String {
    let line = |cells: Vec<String>| format!("| {} |", cells.join(" | "));
    // A tree's table shows its shape by an indent of spaces that do not break.
    let cell = |cell: &String| cell.chars().take_while(|c| *c == '\u{a0}').collect::<String>() + &text(cell);
    let row = |cells: &Vec<String>| line(cells.iter().map(cell).collect());
    let rule = (0..table.headings.len()).map(|column| if table.holds_figures(column) { "---:" } else { "---" }.into());
    [row(&table.headings), line(rule.collect())]
        .into_iter()
        .chain(table.rows.iter().map(row))
        .collect::<Vec<_>>()
        .join("\n")
}
