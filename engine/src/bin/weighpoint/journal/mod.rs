//! `weighpoint journal`, and the file that the journal lives in.

mod calendar;
mod log;
mod merge;
pub mod webhook;

use std::collections::BTreeSet;
use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use clap::{Args, Subcommand};
use weighpoint::unstable::base::error::{Error, Result};
use weighpoint::unstable::base::json::Object;
use weighpoint::unstable::base::words::{counted, first_free};
use weighpoint::unstable::expression::Moment;
use weighpoint::unstable::journal::{self, Journal, Query, day, in_words, markdown, records, text};
use weighpoint::unstable::present::chart::DataTable;
use weighpoint::unstable::stores::Stores;

pub use log::Log;

use crate::settings::Settings;
use crate::storage::{Storage, storage_error};
use crate::{clock, terminal};

const LONGEST_CELL: usize = 48;

#[derive(Subcommand)]
pub enum JournalCommand {
    /// List decisions, newest first
    List(Filters),
    /// Show each technology's record, the open predictions and the calibration
    Report {
        /// Print the result of journal-report instead
        #[arg(long)]
        json: bool,
    },
    /// List the predictions whose date has come, and exit with 1 if there are any
    Due {
        /// Write all open predictions as a calendar instead
        #[arg(long)]
        ics: bool,
    },
    /// Add what another journal has and this one lacks; a record whose id is taken gets a new one
    Merge {
        /// The other journal, or - for standard input
        file: PathBuf,
    },
    /// Write decisions as Markdown decision records (MADR)
    Export {
        #[command(flatten)]
        filters: Filters,
        /// A folder to write one file for each into [default: all to standard output]
        #[arg(short, long, value_name = "DIR")]
        out: Option<PathBuf>,
    },
}

#[derive(Args)]
pub struct Filters {
    /// Words in any order, anywhere in a decision, its predictions, outcomes or lessons
    #[arg(long, default_value = "", hide_default_value = true, value_name = "WORDS")]
    pub search: String,
    /// One phrase in the problem, the choice or a rejected alternative
    #[arg(long, default_value = "", hide_default_value = true, value_name = "TEXT")]
    pub keyword: String,
    #[arg(long, default_value = "", hide_default_value = true, value_name = "NAME")]
    pub technology: String,
    #[arg(long, default_value = "", hide_default_value = true, value_name = "TEXT")]
    pub domain: String,
    #[arg(long, value_parser = ["proposed", "active", "superseded", "deprecated"], ignore_case = true)]
    pub status: Option<String>,
    /// One decision's id
    #[arg(long, default_value = "", hide_default_value = true)]
    pub id: String,
}

pub fn run(command: JournalCommand, settings: &Settings) -> Result<ExitCode> {
    let (path, app_url) = (settings.journal_file(), settings.app_url());
    match command {
        JournalCommand::Merge { file } => merge::run(path, &file)?,
        JournalCommand::Report { .. } => report(&read(path)?)?,
        // A repository's CI runs this before anything has been recorded.
        JournalCommand::Due { ics: false } if !path.exists() => {
            terminal::print_aside(&format!("Nothing is due: there is no journal at {} yet.", path.display()));
        }
        JournalCommand::Due { ics: false } => return due(&read(path)?),
        JournalCommand::Due { ics: true } => {
            terminal::unless_unwanted(io::stdout().write_all(calendar::write(&read(path)?).as_bytes()))?
        }
        JournalCommand::List(filters) => list(found(&read(path)?, &filters.into()))?,
        JournalCommand::Export { filters, out: Some(folder) } => {
            export(found(&read(path)?, &filters.into()), &folder, app_url)?
        }
        JournalCommand::Export { filters, out: None } => {
            for decision in found(&read(path)?, &filters.into()) {
                terminal::print(&terminal::harmless_lines(&markdown::record(None, Some(&decision), None, app_url)?))?;
            }
        }
    }
    Ok(ExitCode::SUCCESS)
}

impl From<Filters> for Query {
    fn from(Filters { search, keyword, technology, domain, status, id }: Filters) -> Self {
        Self { search, keyword, technology, domain, status: status.unwrap_or_default().to_uppercase(), decision_id: id }
    }
}

fn read(path: PathBuf) -> Result<Journal> {
    if !path.exists() {
        let hint = "Record a decision first, or name the file with --journal or MCP_DECISIONS_LOG_PATH.";
        return Err(Error::missing(format!("There is no journal at {}.", path.display()), hint));
    }
    let mut stores = Stores::default();
    Log::new(path).refresh(&mut stores, None)?;
    let journal = stores.journal;
    journal.warnings().iter().chain(&journal.orphans()).for_each(|warning| terminal::print_warning(warning));
    Ok(journal)
}

fn found(journal: &Journal, query: &Query) -> impl Iterator<Item = Object> {
    journal.find(query).map(|place| journal.decision_with_history(place))
}

fn brief(text: &str) -> String {
    text.char_indices().nth(LONGEST_CELL).map_or(text.into(), |(end, _)| format!("{}…", &text[..end]))
}

fn table(headings: &[&str], rows: impl Iterator<Item = Vec<String>>) -> DataTable {
    DataTable { headings: headings.iter().map(|heading| heading.to_string()).collect(), rows: rows.collect() }
}

fn list(decisions: impl Iterator<Item = Object>) -> Result<()> {
    let row = |decision: Object| {
        let open = records(&decision, "predictions")
            .iter()
            .filter(|prediction| records(prediction, "outcomes").is_empty())
            .count();
        let [id, problem, choice] =
            ["decision_id", "problem", "chosen_solution"].map(|key| brief(text(&decision, key)));
        vec![id, day(&decision).into(), in_words(text(&decision, "status")), open.to_string(), problem, choice]
    };
    let listed = table(&["Id", "Date", "Status", "Open", "Problem", "Choice"], decisions.map(row));
    if listed.rows.is_empty() {
        terminal::print("No decision matches.")
    } else {
        terminal::print(&terminal::paragraphs(&[terminal::aligned(&listed)]))
    }
}

fn due(journal: &Journal) -> Result<ExitCode> {
    let row = |id: &str| {
        let prediction = journal.prediction(id)?;
        let decision = journal.place_of(text(&prediction, "decision_id")).map(|place| journal.decision(place));
        let [date, decision_id, predicted] =
            ["due", "decision_id", "predicted_value"].map(|key| brief(text(&prediction, key)));
        Some(vec![id.into(), date, predicted, decision_id, brief(text(&decision.unwrap_or_default(), "problem"))])
    };
    let ids = Moment::read(&clock::now()).into_iter().flat_map(|now| journal.due(now));
    let listed = table(&["Prediction", "Due", "Predicted", "Decision", "Problem"], ids.filter_map(row));
    if listed.rows.is_empty() {
        return terminal::print("No prediction is due.").map(|()| ExitCode::SUCCESS);
    }
    let count = counted(listed.rows.len(), "prediction is", "predictions are");
    let advice = format!("{count} due. Record what happened with record-outcome, or in the page.");
    terminal::print(&terminal::paragraphs(&[terminal::aligned(&listed), vec![advice]])).map(|()| ExitCode::FAILURE)
}

fn report(journal: &Journal) -> Result<()> {
    let report = journal.report()?;
    let due: BTreeSet<&str> = Moment::read(&clock::now()).into_iter().flat_map(|now| journal.due(now)).collect();
    let row = |id: &str| {
        let prediction = journal.prediction(id)?;
        let date = format!("{}{}", text(&prediction, "due"), if due.contains(id) { " (due)" } else { "" });
        Some(vec![
            id.into(),
            text(&prediction, "decision_id").into(),
            brief(text(&prediction, "predicted_value")),
            markdown::confidence(&prediction),
            date,
        ])
    };
    let open = table(
        &["Open prediction", "Decision", "Predicted", "Confidence", "Date"],
        journal.open().into_iter().filter_map(row),
    );
    let tables = [journal::charts::technologies(&report), open, journal::charts::bands(&report)];
    let tables = tables.iter().filter(|table| !table.rows.is_empty()).map(terminal::aligned);
    terminal::print(&terminal::paragraphs(&tables.chain([report.in_words()?.into()]).collect::<Vec<_>>()))
}

fn export(decisions: impl Iterator<Item = Object>, folder: &Path, app_url: &str) -> Result<()> {
    fs::create_dir_all(folder).map_err(|fault| storage_error("make the folder", folder, &fault))?;
    let (mut written, named) = (BTreeSet::new(), |stem: &str| folder.join(format!("{stem}.md")));
    for decision in decisions {
        let is_someone_elses = |path: &Path| {
            path.exists()
                && !fs::read_to_string(path).is_ok_and(|content| content.trim_end().ends_with(markdown::SIGNATURE))
        };
        let stem = first_free(&markdown::file_stem(&decision), "-", |stem| {
            written.contains(stem) || is_someone_elses(&named(stem))
        });
        crate::files::write(&named(&stem), markdown::record(None, Some(&decision), None, app_url)?.as_bytes())?;
        written.insert(stem);
    }
    terminal::print(&terminal::harmless(&format!(
        "Wrote {} to {}.",
        counted(written.len(), "decision record", "decision records"),
        folder.display()
    )))
}
