//! A report as Markdown. Its pictures are kept at the end, and their numbers stand in for viewers that show none.

use super::report::Report;
use crate::base::words::markdown_text as text;
use crate::import::file::to_base64;
use crate::present::chart::DataTable;
use crate::present::outline::Block;

pub fn write(report: &Report) -> String {
    let verdict = format!("**{}** {}", text(&report.verdict.choice), text(&report.verdict.caveat));
    let (mut parts, mut pictures) = (vec![format!("# {}", text(&report.title))], Vec::new());
    parts.extend(report.warnings.iter().map(|warning| format!("> **Warning.** {}", text(&warning.to_string()))));
    parts.push(verdict);
    for block in &report.blocks {
        match block {
            Block::Heading(heading) => parts.push(format!("## {heading}")),
            Block::Pickers(_) => {}
            Block::Finding(words) | Block::Text(words) | Block::Aside(words) | Block::Absence(words) => {
                parts.push(text(words))
            }
            Block::List(items) => {
                parts.push(items.iter().map(|item| format!("- {}", text(item))).collect::<Vec<_>>().join("\n"))
            }
            Block::Table(data) => parts.push(table(data)),
            Block::Chart(chart) => {
                let (name, finding) = (format!("chart-{}", pictures.len() + 1), text(&chart.finding));
                parts.extend([format!("### {finding}"), format!("![{finding}][{name}]"), text(&chart.caption)]);
                let is_repeated =
                    report.blocks.iter().any(|block| matches!(block, Block::Table(data) if *data == chart.table));
                if !chart.table.rows.is_empty() && !is_repeated {
                    parts.push(table(&chart.table));
                }
                pictures.push(format!("[{name}]: data:image/svg+xml;base64,{}", to_base64(chart.svg.as_bytes())));
            }
        }
    }
    let link = report.link.as_ref().map(|link| link.replace(['<', '>', '\n', '\r'], ""));
    parts.extend(link.map(|link| format!("[Open this decision in Weighpoint](<{link}>) to check it or change it.")));
    parts.extend(pictures);
    parts.join("\n\n") + "\n"
}

fn table(table: &DataTable) -> String {
    let line = |cells: Vec<String>| format!("| {} |", cells.join(" | "));
    let row = |cells: &Vec<String>| line(cells.iter().map(|cell| text(cell)).collect());
    let rule = (0..table.headings.len()).map(|column| if table.holds_figures(column) { "---:" } else { "---" }.into());
    [row(&table.headings), line(rule.collect())]
        .into_iter()
        .chain(table.rows.iter().map(row))
        .collect::<Vec<_>>()
        .join("\n")
}
