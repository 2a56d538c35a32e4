//! Text for a terminal. Users' names pass through `harmless`, so that none can send it commands.

use std::io::{self, IsTerminal, Write};
use std::sync::LazyLock;

use indicatif::{ProgressBar, ProgressStyle};
use unicode_width::UnicodeWidthStr;
use weighpoint::unstable::base::error::{Error, Result};
use weighpoint::unstable::base::notes::Notes;
use weighpoint::unstable::base::words::counted;
use weighpoint::unstable::document::Document;
use weighpoint::unstable::import::column_letters;
use weighpoint::unstable::kinds::matrix::edit::warnings::unsettled;
use weighpoint::unstable::present::chart::DataTable;
use weighpoint::unstable::present::outline::{Block, Outline};

pub fn print(text: &str) -> Result<()> {
    unless_unwanted(writeln!(io::stdout().lock(), "{text}"))
}

/// A failed write is an error, unless a reader such as `head` has simply had enough.
pub fn unless_unwanted(written: io::Result<()>) -> Result<()> {
    match written {
        Err(fault) if fault.kind() != io::ErrorKind::BrokenPipe => {
            Err(Error::invalid(format!("Cannot write the result: {fault}."), "Check where the output goes."))
        }
        _ => Ok(()),
    }
}

/// If standard error is closed, there is nowhere left to say so.
pub fn print_aside(line: &str) {
    let _ = writeln!(io::stderr(), "{}", harmless(line));
}

pub fn print_notes(notes: &Notes) {
    notes.to_vec().iter().for_each(|note| print_note(note));
}

pub fn print_note(note: &str) {
    print_aside(&format!("note: {note}"));
}

pub fn print_warnings(document: &Document) {
    unsettled(document).iter().for_each(|warning| print_warning(&warning.to_string()));
}

pub fn print_warning(warning: &str) {
    print_aside(&format!("warning: {warning}"));
}

/// A bar for reading `size` bytes. It shows only on a terminal that the results are not going to.
pub fn progress(size: Option<u64>) -> ProgressBar {
    let (bar, template) = match size {
        _ if io::stdout().is_terminal() => return ProgressBar::hidden(),
        Some(size) => (ProgressBar::new(size), "{wide_bar} {percent}%, {eta} left"),
        None => (ProgressBar::no_length(), "{bytes} read"),
    };
    bar.with_style(ProgressStyle::with_template(template).unwrap_or_else(|_| ProgressStyle::default_bar()))
}

pub fn print_error(error: &Error) {
    for fault in error.all() {
        print_aside(&format!("error: {}", fault.message));
        print_aside(&format!("hint: {}", fault.hint));
    }
    faults_left_out(error).iter().for_each(|line| print_aside(line));
    for choice in &error.choices {
        let flags = choice.arguments.as_object().into_iter().flatten();
        let flags: Vec<String> = flags.map(|(key, value)| format!("--{} {value}", key.replace('_', "-"))).collect();
        print_aside(&format!("  {}: {}", choice.label, flags.join(" ")));
    }
    if let Some(grid) = error.grid.as_ref().filter(|grid| grid.0.len() > 1) {
        print_aside("If it is a matrix, point at its cells with --options, --criteria, --scores and --weights:");
        aligned(&addressed(&grid.0)).iter().for_each(|line| print_aside(line));
    }
}

pub fn faults_left_out(error: &Error) -> Option<String> {
    let more = error.others_left_out as usize;
    (more > 0).then(|| format!("And at least {}.", counted(more, "more fault", "more faults")))
}

/// Cells cut short, under their columns' letters and beside their rows' numbers.
fn addressed(rows: &[Vec<String>]) -> DataTable {
    const LONGEST: usize = 14;
    let short = |cell: &String| harmless(cell).chars().take(LONGEST).collect();
    let row = |(cells, number): (&Vec<String>, usize)| {
        [number.to_string()].into_iter().chain(cells.iter().map(short)).collect()
    };
    let letters = (0..rows[0].len()).map(column_letters);
    DataTable {
        headings: [String::new()].into_iter().chain(letters).collect(),
        rows: rows.iter().zip(1..).map(row).collect(),
    }
}

/// For data, which keeps every character unless it is going to a terminal.
pub fn harmless_lines(text: &str) -> String {
    static IS_TERMINAL: LazyLock<bool> = LazyLock::new(|| io::stdout().is_terminal());
    if *IS_TERMINAL { text.lines().map(harmless).collect::<Vec<_>>().join("\n") } else { text.into() }
}

pub fn harmless(text: &str) -> String {
    let reorders_text = |c: char| matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    text.chars().map(|c| if c.is_control() || reorders_text(c) { ' ' } else { c }).collect()
}

pub fn report(title: &str, Outline { conclusion, sections }: Outline) -> String {
    let warnings = conclusion.warnings.iter().map(|warning| format!("Warning: {warning}")).collect();
    let mut parts = vec![vec![title.to_owned()], warnings, vec![conclusion.verdict.choice, conclusion.verdict.caveat]];
    parts.extend(sections.into_iter().flat_map(|section| section.blocks).map(lines_of));
    paragraphs(&parts)
}

fn lines_of(block: Block) -> Vec<String> {
    match block {
        Block::Finding(text) | Block::Text(text) | Block::Aside(text) | Block::Absence(text) => vec![text],
        Block::List(items) => items.iter().map(|item| format!("- {item}")).collect(),
        Block::Table(table) if !table.rows.is_empty() => aligned(&table),
        Block::Table(_) | Block::Heading(_) | Block::Chart(_) | Block::Pickers(_) => Vec::new(),
    }
}

/// Each is a list of lines. Empty ones are left out.
pub fn paragraphs(paragraphs: &[Vec<String>]) -> String {
    let text = |lines: &Vec<String>| lines.iter().map(|line| harmless(line)).collect::<Vec<_>>().join("\n");
    paragraphs.iter().map(text).filter(|text| !text.is_empty()).collect::<Vec<_>>().join("\n\n")
}

/// Columns of figures go to the right, and columns of words to the left.
pub fn aligned(table: &DataTable) -> Vec<String> {
    let rows = || std::iter::once(&table.headings).chain(&table.rows);
    let columns: Vec<(usize, bool)> = (0..table.headings.len())
        .map(|column| {
            let width = rows().map(|row| row[column].width()).max().unwrap_or(0);
            (width, table.holds_figures(column))
        })
        .collect();
    let padded = |(cell, &(width, is_right)): (&String, &(usize, bool))| {
        let padding = " ".repeat(width - cell.width());
        if is_right { padding + cell } else { cell.clone() + &padding }
    };
    rows()
        .map(|row| row.iter().zip(&columns).map(padded).collect::<Vec<_>>().join("  ").trim_end().to_owned())
        .collect()
}
