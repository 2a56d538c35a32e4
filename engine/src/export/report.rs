//! What a report says, before it is HTML or Markdown.

use std::collections::BTreeMap;

use super::edition::{Edition, Link};
use super::{audit, summary};
use crate::base::error::Result;
use crate::base::notes::Notes;
use crate::base::warning::Warning;
use crate::base::words::counted;
use crate::base::work::Work;
use crate::document::{Document, link};
use crate::kinds::matrix::edit::fingerprint;
use crate::kinds::matrix::outline::Solution;
use crate::present::chart::{DataTable, MOST_TABLE_ROWS};
use crate::present::outline::{Block, Medium, Outline, Topic, Wish};
use crate::present::solved::Solved;
use crate::present::verdict::Verdict;

/// Of a chart, to fill a printed page.
pub const WIDTH: i32 = 680;
const WIDTH_ON_A_PHONE: i32 = 358;
/// A longer document takes too long to draw twice, so on a phone its charts scroll sideways.
const MOST_BYTES_TO_DRAW_TWICE: usize = 30_000;

pub struct Report {
    pub title: String,
    /// They come before the verdict.
    pub warnings: Vec<Warning>,
    pub verdict: Verdict,
    /// What follows the verdict on a first page that stands alone. Only HTML has pages.
    pub summary: Vec<Block>,
    pub blocks: Vec<Block>,
    /// Each chart's picture, with the same drawn for a phone.
    pub narrow_pictures: BTreeMap<String, String>,
    pub date: Option<String>,
    /// As a sentence with no full stop, which would be copied with the last one.
    pub fingerprints: Option<String>,
    pub(super) link: Link,
}

impl Report {
    /// For a document in its written form.
    pub fn of(document: &Document, edition: &Edition) -> Result<Self> {
        let solved = document.solve(Work::FULL, &mut Notes::default())?;
        let outline = solved.outline(document, &Wish::new(Medium::Report, WIDTH), Work::FULL)?;
        Self::new(document, &solved, outline, edition)
    }

    /// The same with a summary, and with charts for a phone too.
    pub fn in_pages(document: &Document, edition: &Edition) -> Result<Self> {
        let solved = document.solve(Work::FULL, &mut Notes::default())?;
        let outline = solved.outline(document, &Wish::new(Medium::Report, WIDTH), Work::FULL)?;
        let mut narrow_pictures = BTreeMap::new();
        for section in outline.sections.iter().filter(|_| document.to_json().len() <= MOST_BYTES_TO_DRAW_TWICE) {
            let wide = pictures(&section.blocks);
            if !wide.is_empty() {
                let wish = Wish::new(Medium::Report, WIDTH_ON_A_PHONE);
                let narrow = pictures(&solved.blocks(document, section.topic, &wish, Work::FULL)?);
                narrow_pictures.extend(wide.into_iter().zip(narrow).filter(|(wide, narrow)| wide != narrow));
            }
        }
        let mut report = Self::new(document, &solved, outline, edition)?;
        let summary = summary::take(document, &solved, &mut report.blocks, WIDTH)?;
        Ok(Self { summary, narrow_pictures, ..report })
    }

    fn new(document: &Document, solved: &Solved, outline: Outline, edition: &Edition) -> Result<Self> {
        let Outline { conclusion, sections } = outline;
        let title = Some(document.title().trim()).filter(|title| !title.is_empty());
        let (matrix, counted) = (solved.as_kind::<Solution>(), document.counted());
        // A group's report is its record, so nothing in it is cut short.
        let fit = if matrix.and_then(Solution::group).is_some() { in_full } else { fit_for_paper };
        let mut blocks = Vec::new();
        for section in sections {
            blocks.extend(section.blocks.into_iter().flat_map(fit));
            blocks.extend(
                matrix.filter(|_| section.topic == Topic::Result).into_iter().flat_map(audit::exclusions).flat_map(fit),
            );
        }
        blocks.extend(matrix.into_iter().flat_map(|matrix| audit::scoring(&counted, matrix)).flat_map(in_full));
        let fingerprints = matrix.map(|_| {
            let (whole, rules) = (fingerprint::of_model(&counted), fingerprint::of_weights_and_scales(&counted));
            format!("SHA-256 of the model: {whole}; of its weights and scales: {rules}")
        });
        Ok(Self {
            title: title.unwrap_or("Decision report").into(),
            warnings: conclusion.warnings,
            verdict: conclusion.verdict,
            summary: Vec::new(),
            blocks,
            narrow_pictures: BTreeMap::new(),
            date: edition.day(),
            fingerprints,
            link: Link::of(document, edition.address.as_deref()),
        })
    }
}

fn pictures(blocks: &[Block]) -> Vec<String> {
    blocks
        .iter()
        .filter_map(|block| if let Block::Chart(chart) = block { Some(chart.svg.clone()) } else { None })
        .collect()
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
    let mut blocks = in_full(Block::Table(table));
    if left_out > 0 {
        blocks.push(Block::Text(format!("{} left out.", counted(left_out, "more row is", "more rows are"))));
    }
    blocks
}

/// With every row.
pub fn in_full(block: Block) -> Vec<Block> {
    let Block::Table(table) = block else { return vec![block] };
    in_page_widths(table).into_iter().filter(|part| !part.rows.is_empty()).map(Block::Table).collect()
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
