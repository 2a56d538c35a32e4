//! `rules compare`: whose result a change would alter, and by how much in total.

use std::path::PathBuf;
use std::process::ExitCode;

use clap::Args;
use serde_json::json;
use weighpoint::unstable::base::error::{Error, Result};
use weighpoint::unstable::kinds::rules::impact::{Changed, Impact};
use weighpoint::unstable::present::chart::DataTable;

use super::case_file::{CaseOptions, Output};
use super::chosen::Chosen;
use crate::settings::Settings;
use crate::terminal;

/// As in diff(1), since 1 says that a result changes.
const TROUBLE: u8 = 2;

#[derive(Args)]
pub struct Versions {
    /// The rules as they are: a file, or an id in the rules folder
    pub old: String,
    /// The rules as they would be
    pub new: String,
    /// A CSV file whose first row names the inputs, or - for standard input
    #[arg(default_value = "-")]
    pub cases: PathBuf,
    /// How many of the changed cases to list
    #[arg(long, default_value_t = 20, value_name = "N")]
    pub top: usize,
    /// Print every changed row as CSV, with its results before and after
    #[arg(long, conflicts_with = "json")]
    pub csv: bool,
    /// Print the counts, totals and listed cases as JSON
    #[arg(long)]
    pub json: bool,
    #[command(flatten)]
    pub options: CaseOptions,
}

pub fn run(versions: &Versions, settings: &Settings) -> ExitCode {
    ExitCode::from(compare(versions, settings).map(u8::from).unwrap_or_else(|error| {
        terminal::print_error(&error);
        TROUBLE
    }))
}

/// Whether any result changes.
fn compare(versions: &Versions, settings: &Settings) -> Result<bool> {
    let find = |name| Chosen::find(name, versions.options.decision.as_deref(), settings);
    let (old, new) = (find(&versions.old)?, find(&versions.new)?);
    let (opening, mut rows) = versions.options.open(&versions.cases)?;
    let mut impact = Impact::new([old.decider()?, new.decider()?], opening.reading())?;
    impact.versions[1].warnings.iter().for_each(|warning| terminal::print_warning(warning));
    let (mut output, mut listed) = (Output::new(rows.separator), Vec::new());
    let headings = opening.with_headings(["before", "after", "because"].into_iter());
    let mut written = if versions.csv { output.write(&headings) } else { Ok(()) };
    while written.is_ok()
        && let Some(mut cells) = rows.next()?
    {
        match impact.add(&cells)? {
            Some(changed) if versions.csv => {
                cells.resize(opening.headings.len(), String::new());
                cells.extend([changed.before, changed.after, changed.because]);
                written = output.write(&cells);
            }
            changed => listed.extend(changed.filter(|_| impact.changed <= versions.top)),
        }
    }
    opening.progress.finish_and_clear();
    terminal::print_notes(&rows.notes);
    output.finish(written)?;
    // A file that neither version can read must not pass for one on which they agree.
    if impact.cases == impact.undecided.0 {
        return Err(Error::invalid(impact.sentences().join(" "), "Give cases that the rules can decide."));
    }
    match (versions.csv, versions.json) {
        (true, _) => impact.sentences().iter().for_each(|sentence| terminal::print_aside(sentence)),
        (_, true) => terminal::print(&as_json(&impact, &listed).to_string())?,
        _ => report(&impact, listed).iter().try_for_each(|line| terminal::print(&terminal::harmless(line)))?,
    }
    Ok(impact.changed > 0)
}

fn as_json(impact: &Impact, listed: &[Changed]) -> serde_json::Value {
    let totals = impact.totals().map(|total| {
        let moves: Vec<_> =
            total.moves.iter().map(|([from, to], count)| json!({"from": from, "to": to, "cases": count})).collect();
        json!({
            "name": total.name, "cases_summed": total.counted, "before": total.before, "after": total.after,
            "difference": total.difference(), "rises": total.rises, "falls": total.falls, "moves": moves,
        })
    });
    json!({
        "explanation": impact.sentences().join(" "), "cases": impact.cases, "changed": impact.changed,
        "undecided": impact.undecided.0, "totals": totals.collect::<Vec<_>>(), "listed": listed,
    })
}

fn report(impact: &Impact, listed: Vec<Changed>) -> Vec<String> {
    let (mut lines, more) = (impact.sentences(), impact.changed - listed.len());
    let row = |own: Changed| vec![own.number.to_string(), own.case, own.before, own.after, own.because];
    let headings = ["No.", "Case", "Before", "After", "Because"].map(String::from).into();
    if !listed.is_empty() {
        lines.push(String::new());
        lines.extend(terminal::aligned(&DataTable { headings, rows: listed.into_iter().map(row).collect() }));
    }
    lines.extend((more > 0).then(|| format!("And {more} more. --csv lists them all.")));
    lines
}
