//! Text for a terminal. Users' names pass through `harmless`, so that none can send it commands.

use std::io::{self, Write};

use unicode_width::UnicodeWidthStr;
use weighpoint::unstable::chart::DataTable;
use weighpoint::unstable::error::{Error, Result};
use weighpoint::unstable::notes::Notes;
use weighpoint::unstable::solution::Solution;

pub fn print(text: &str) -> Result<()> {
    match writeln!(io::stdout().lock(), "{text}") {
        // A reader such as `head` may stop when it likes.
        Err(fault) if fault.kind() != io::ErrorKind::BrokenPipe => {
            Err(Error::invalid(format!("Cannot write the result: {fault}."), "Check where the output goes."))
        }
        _ => Ok(()),
    }
}

/// If standard error is closed, there is nowhere left to say so.
fn print_aside(line: &str) {
    let _ = writeln!(io::stderr(), "{}", harmless(line));
}

pub fn print_notes(notes: &Notes) {
    notes.to_vec().iter().for_each(|note| print_aside(&format!("note: {note}")));
}

pub fn print_error(error: &Error) {
    print_aside(&format!("error: {}", error.message));
    print_aside(&format!("hint: {}", error.hint));
    for choice in &error.choices {
        let flags = choice.arguments.as_object().into_iter().flatten();
        let flags: Vec<String> = flags.map(|(key, value)| format!("--{} {value}", key.replace('_', "-"))).collect();
        print_aside(&format!("  {}: {}", choice.label, flags.join(" ")));
    }
}

fn harmless(text: &str) -> String {
    let reorders_text = |c: char| matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    text.chars().map(|c| if c.is_control() || reorders_text(c) { ' ' } else { c }).collect()
}

pub fn report(title: &str, solution: &Solution, notes: &Notes) -> Result<String> {
    let verdict = solution.verdict()?;
    let mut paragraphs = vec![vec![title.to_owned()], vec![verdict.choice, verdict.caveat]];
    paragraphs.extend(solution.tables()?.iter().map(aligned));
    paragraphs.push(std::iter::once(solution.basis()).chain(notes.to_vec()).map(|note| format!("- {note}")).collect());
    let text = |lines: &Vec<String>| lines.iter().map(|line| harmless(line)).collect::<Vec<_>>().join("\n");
    Ok(paragraphs.iter().map(text).filter(|text| !text.is_empty()).collect::<Vec<_>>().join("\n\n"))
}

/// Columns of figures go to the right, and columns of words to the left.
fn aligned(table: &DataTable) -> Vec<String> {
    let rows = || std::iter::once(&table.headings).chain(&table.rows);
    let is_figure = |cell: &str| !cell.contains(char::is_alphabetic);
    let columns: Vec<(usize, bool)> = (0..table.headings.len())
        .map(|column| {
            let width = rows().map(|row| row[column].width()).max().unwrap_or(0);
            (width, column > 0 && table.rows.iter().all(|row| is_figure(&row[column])))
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
