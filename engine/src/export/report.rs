//! What a report says, before it is HTML or Markdown.

use crate::base::error::Result;
use crate::base::notes::Notes;
use crate::base::warning::Warning;
use crate::base::words::counted;
use crate::base::work::Work;
use crate::document::{Document, link};
use crate::present::chart::{DataTable, MOST_TABLE_ROWS};
use crate::present::outline::{Block, Medium, Outline, Wish};
use crate::present::verdict::Verdict;

/// Of a chart, to fill a printed page.
pub const WIDTH: i32 = 680;

pub struct Report {
    pub title: String,
    /// They come before the verdict.
    pub warnings: Vec<Warning>,
    pub verdict: Verdict,
    pub blocks: Vec<Block>,
    /// `None` if the decision is too large for one.
    pub link: Option<String>,
}

impl Report {
    /// For a document in its written form.
    pub fn of(document: &Document, address: &str) -> Result<Self> {
        let solved = document.solve(Work::FULL, &mut Notes::default())?;
        let Outline { conclusion, sections } =
            solved.outline(document, &Wish::new(Medium::Report, WIDTH), Work::FULL)?;
        let title = Some(document.title().trim()).filter(|title| !title.is_empty());
        Ok(Self {
            title: title.unwrap_or("Decision report").into(),
            warnings: conclusion.warnings,
            verdict: conclusion.verdict,
            blocks: sections.into_iter().flat_map(|section| section.blocks).flat_map(fit_for_paper).collect(),
            link: link::encode(address, document).ok(),
        })
    }
}

/// A sentence to follow a link that leads nowhere until the page is served; else nothing. `as_code` marks a command.
pub fn how_to_open(url: &str, as_code: fn(&str) -> String) -> String {
    if !link::is_local(url) {
        return String::new();
    }
    let port = |url: &str| url.split(['/', '#']).nth(2)?.rsplit_once(':')?.1.parse::<u16>().ok();
    let command = match port(url).filter(|own| Some(*own) != port(link::DEFAULT_ADDRESS)) {
        Some(other) => format!("weighpoint open --port {other}"),
        None => "weighpoint open".into(),
    };
    format!(" The link is to your own computer, so run {} first.", as_code(&command))
}

pub fn fit_for_paper(block: Block) -> Vec<Block> {
    let Block::Table(mut table) = block else { return vec![block] };
    let left_out = table.rows.len().saturating_sub(MOST_TABLE_ROWS);
    table.rows.truncate(MOST_TABLE_ROWS);
    let parts = in_page_widths(table).into_iter().filter(|part| !part.rows.is_empty());
    let mut blocks: Vec<Block> = parts.map(Block::Table).collect();
    if left_out > 0 {
        blocks.push(Block::Text(format!("{} left out.", counted(left_out, "more row is", "more rows are"))));
    }
    blocks
}

/// A wide table as several, each with the first column.
fn in_page_widths(table: DataTable) -> Vec<DataTable> {
    let beside_the_first = DataTable::MOST_COLUMNS - 1;
    let part = |from: usize| {
        let cut = |row: &Vec<String>| {
            row.iter().take(1).chain(row.iter().skip(from).take(beside_the_first)).cloned().collect()
        };
        DataTable { headings: cut(&table.headings), rows: table.rows.iter().map(cut).collect() }
    };
    (1..table.headings.len().max(2)).step_by(beside_the_first).map(part).collect()
}
