//! A report as one HTML file that needs nothing else, and runs nothing.

use super::edition::Link;
use super::pages;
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
    let written = |blocks: &[Block]| blocks.iter().map(|own| block(own, report) + "\n").collect::<String>();
    let (body, tail) = report.blocks.split_at(pages::start_of_the_tail(&report.blocks));
    let [summary, body, tail] = [&report.summary[..], body, tail].map(written);
    let detail = match (report.summary.is_empty(), pages::has_a_first_page(&report.summary, &report.blocks)) {
        (true, _) => "",
        (false, true) => "<h2 class=\"detail new-page\">In detail</h2>\n",
        (false, false) => "<h2 class=\"detail\">In detail</h2>\n",
    };
    let foot = css_text(&report.title, report.date.as_deref());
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
{STYLE}@page {{ @bottom-left {{ content: "{foot}"; }} }}
</style>
</head>
<body>
<main>
<h1>{title}</h1>
{date}{warnings}<p class="verdict {firmness}"><strong>{choice}</strong> {caveat}</p>
{summary}{detail}{body}<div class="tail">
{tail}<footer>Made with Weighpoint.{}{fingerprints}</footer>
</div>
</main>
</body>
</html>
"#,
        link.unwrap_or_default(),
    )
}

/// The foot of each printed page, with nothing that could end a string or the style sheet.
fn css_text(title: &str, date: Option<&str>) -> String {
    const MOST_LETTERS: usize = 70;
    let cut = if title.chars().count() > MOST_LETTERS { "…" } else { "" };
    let title = title.chars().take(MOST_LETTERS).collect::<String>() + cut;
    let text = date.map_or(title.clone(), |date| format!("{title} · {date}"));
    let is_plain = |letter: char| letter.is_alphanumeric() || " -.,?·…".contains(letter);
    text.chars().map(|own| if is_plain(own) { own.into() } else { format!("\\{:06x} ", u32::from(own)) }).collect()
}

fn block(block: &Block, report: &Report) -> String {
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
        Block::Chart(chart) => {
            let pictures = match report.narrow_pictures.get(&chart.svg) {
                Some(narrow) => format!(r#"<div class="desk">{}</div><div class="phone">{narrow}</div>"#, chart.svg),
                None => format!(r#"<div class="wide" tabindex="0">{}</div>"#, chart.svg),
            };
            let [finding, caption] = [&chart.finding, &chart.caption].map(|text| escaped(text));
            format!("<figure><h3>{finding}</h3>{pictures}<figcaption>{caption}</figcaption></figure>")
        }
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
        r#"<div class="wide" tabindex="0"><table><thead>{}</thead><tbody>{body}</tbody></table></div>"#,
        row(&table.headings, true)
    )
}
