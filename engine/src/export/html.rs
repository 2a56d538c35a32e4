//! A report as one HTML file that needs nothing else, and runs nothing.

use super::edition::Link;
use super::report::{Report, how_to_open};
use crate::present::chart::{DataTable, escaped};
use crate::present::outline::Block;
use crate::present::verdict::Firmness;

const STYLE: &str = include_str!("../../assets/report.css");

pub fn write(report: &Report) -> String {
    let [title, choice, caveat] =
        [&report.title, &report.verdict.choice, &report.verdict.caveat].map(|text| escaped(text));
    let is_firm = matches!(report.verdict.firmness, Firmness::Clear | Firmness::Sound) && report.warnings.is_empty();
    let firmness = if is_firm { "firm" } else { "unsure" };
    let warning = |text: String| format!("<p class=\"warning\"><strong>Warning.</strong> {}</p>\n", escaped(&text));
    let warnings: String = report.warnings.iter().map(ToString::to_string).map(warning).collect();
    let blocks: Vec<String> = report.blocks.iter().map(block).collect();
    let date = report.date.as_ref().map(|date| format!("<p class=\"date\">{date}</p>\n")).unwrap_or_default();
    let fingerprints = report.fingerprints.as_ref().map(|prints| format!("<p>{prints}</p>")).unwrap_or_default();
    let url = if let Link::To(url) = &report.link { Some(url) } else { None };
    let link = url.map(|link| {
        let advice = how_to_open(link, |command| format!("<code>{command}</code>"));
        format!(
            r#" <a href="{}">Open this decision in Weighpoint</a> to check it or change it.{advice}"#,
            escaped(link)
        )
    });
    format!(
        r#"<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{title}</title>
<style>
{STYLE}</style>
</head>
<body>
<main>
<h1>{title}</h1>
{date}{warnings}<p class="verdict {firmness}"><strong>{choice}</strong> {caveat}</p>
{}
</main>
<footer>Made with Weighpoint.{}{fingerprints}</footer>
</body>
</html>
"#,
        blocks.join("\n"),
        link.unwrap_or_default(),
    )
}

fn block(block: &Block) -> String {
    match block {
        Block::Heading(text) => format!("<h2>{}</h2>", escaped(text)),
        Block::Pickers(_) => String::new(),
        Block::Finding(text) | Block::Text(text) | Block::Aside(text) | Block::Absence(text) => {
            format!("<p>{}</p>", escaped(text))
        }
        Block::List(items) => {
            format!("<ul>{}</ul>", items.iter().map(|item| format!("<li>{}</li>", escaped(item))).collect::<String>())
        }
        Block::Table(data) => table(data),
        Block::Chart(chart) => format!(
            r#"<figure><h3>{}</h3><div class="wide">{}</div><figcaption>{}</figcaption></figure>"#,
            escaped(&chart.finding),
            chart.svg,
            escaped(&chart.caption)
        ),
    }
}

fn table(table: &DataTable) -> String {
    let classes: Vec<&str> = (0..table.headings.len())
        .map(|column| if table.holds_figures(column) { r#" class="figure""# } else { "" })
        .collect();
    let row = |cells: &Vec<String>, is_head: bool| {
        let cell = |(column, text): (usize, &String)| {
            let tag = if is_head || column == 0 { "th" } else { "td" };
            format!("<{tag}{}>{}</{tag}>", classes[column], escaped(text))
        };
        format!("<tr>{}</tr>", cells.iter().enumerate().map(cell).collect::<String>())
    };
    let body: String = table.rows.iter().map(|cells| row(cells, false)).collect();
    format!(
        r#"<div class="wide"><table><thead>{}</thead><tbody>{body}</tbody></table></div>"#,
        row(&table.headings, true)
    )
}
