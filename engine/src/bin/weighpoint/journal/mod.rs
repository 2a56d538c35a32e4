//! `weighpoint journal`, and the file that the journal lives in.

mod log;

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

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
    /// Write decisions as Markdown decision records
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
    /// Text in the problem, the choice or a rejected alternative
    #[arg(long, default_value = "", hide_default_value = true, value_name = "TEXT")]
    pub keyword: String,
    #[arg(long, default_value = "", hide_default_value = true, value_name = "NAME")]
    pub technology: String,
    #[arg(long, default_value = "", hide_default_value = true, value_name = "TEXT")]
    pub domain: String,
    #[arg(long, value_parser = ["active", "superseded", "deprecated"], ignore_case = true)]
    pub status: Option<String>,
    /// One decision's id
    #[arg(long, default_value = "", hide_default_value = true)]
    pub id: String,
}

pub fn run(command: JournalCommand, settings: &Settings) -> Result<()> {
    let path = settings.journal_file();
    if !path.exists() {
        let hint = "Record a decision first, or name the file with --journal or MCP_DECISIONS_LOG_PATH.";
        return Err(Error::missing(format!("There is no journal at {}.", path.display()), hint));
    }
    let mut stores = Stores::default();
    Log::new(path).refresh(&mut stores, None)?;
    let journal = &stores.journal;
    journal.warnings().iter().chain(&journal.orphans()).for_each(|warning| terminal::print_warning(warning));
    let found = |Filters { keyword, technology, domain, status, id },
                 act: &dyn Fn(&mut dyn Iterator<Item = Object>) -> Result<()>| {
        let query =
            Query { keyword, technology, domain, status: status.unwrap_or_default().to_uppercase(), decision_id: id };
        act(&mut journal.find(&query).map(|place| journal.decision_with_history(place)))
    };
    match command {
        JournalCommand::Report { .. } => report(journal),
        JournalCommand::List(filters) => found(filters, &list),
        JournalCommand::Export { filters, out: Some(folder) } => {
            found(filters, &|all| export(all, &folder, settings.app_url()))
        }
        JournalCommand::Export { filters, out: None } => found(filters, &|all| {
            all.map(|decision| markdown::record(&decision, settings.app_url()))
                .try_for_each(|page| terminal::print(&terminal::harmless_lines(&page)))
        }),
    }
}

fn brief(text: &str) -> String {
    text.char_indices().nth(LONGEST_CELL).map_or(text.into(), |(end, _)| format!("{}…", &text[..end]))
}

fn table(headings: &[&str], rows: impl Iterator<Item = Vec<String>>) -> DataTable {
    DataTable { headings: headings.iter().map(|heading| heading.to_string()).collect(), rows: rows.collect() }
}

fn list(decisions: &mut dyn Iterator<Item = Object>) -> Result<()> {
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

fn export(decisions: &mut dyn Iterator<Item = Object>, folder: &Path, app_url: &str) -> Result<()> {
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
        fs::write(named(&stem), markdown::record(&decision, app_url))
            .map_err(|fault| storage_error("write", &named(&stem), &fault))?;
        written.insert(stem);
    }
    terminal::print(&terminal::harmless(&format!(
        "Wrote {} to {}.",
        counted(written.len(), "decision record", "decision records"),
        folder.display()
    )))
}
