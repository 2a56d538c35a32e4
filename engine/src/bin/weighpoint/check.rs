//! `weighpoint check`: a line for each decision, and whether all can be relied on.

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use weighpoint::unstable::base::error::{Error, Result};
use weighpoint::unstable::base::notes::Notes;
use weighpoint::unstable::base::words::quoted;
use weighpoint::unstable::base::work::Work;
use weighpoint::unstable::document::{Document, Kind};
use weighpoint::unstable::kinds::matrix::edit::{members, warnings};
use weighpoint::unstable::kinds::rules;

use crate::storage::storage_error;
use crate::{decision_files, terminal};

#[derive(Default)]
struct Report {
    passed: usize,
    failed: usize,
}

/// What a decision comes to, and each reason that it fails the check.
struct Finding {
    verdict: String,
    wrongs: Vec<String>,
}

pub fn run(paths: &[PathBuf]) -> Result<ExitCode> {
    let mut report = Report::default();
    for path in paths {
        let found = if path.is_dir() { decision_files::find(path) } else { vec![(path.clone(), Ok(()))] };
        // A mistyped folder must not pass a team's CI.
        if found.is_empty() {
            let hint = "Name a folder that has *.weighpoint.json or *.dmn files.";
            report.print(path.display(), Err(Error::missing("There is nothing to check here.", hint)))?;
        }
        for (path, listed) in found {
            match listed {
                Ok(()) => report.file(&path)?,
                Err(fault) => report.print(path.display(), Err(storage_error("read", &path, &fault)))?,
            }
        }
    }
    terminal::print_aside(&format!("{} passed, {} failed.", report.passed, report.failed));
    Ok(if report.failed == 0 { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

impl Report {
    fn file(&mut self, path: &Path) -> Result<()> {
        match decision_files::read(path).as_deref() {
            Err(error) => self.print(path.display(), Err(error.clone())),
            Ok([only]) => self.print(path.display(), judge(only)),
            Ok(several) => several.iter().try_for_each(|document| {
                self.print(format!("{}, {}", path.display(), quoted(&document.rule_set_id())), judge(document))
            }),
        }
    }

    fn print(&mut self, name: impl std::fmt::Display, finding: Result<Finding>) -> Result<()> {
        let Finding { verdict, wrongs } = finding.unwrap_or_else(|error| refusal(&error));
        let (mark, count) = if wrongs.is_empty() { ("ok  ", &mut self.passed) } else { ("FAIL", &mut self.failed) };
        *count += 1;
        let details = wrongs.iter().filter(|wrong| **wrong != verdict).map(|wrong| format!("      {wrong}"));
        let lines = [format!("{mark}  {name}: {verdict}")].into_iter().chain(details);
        terminal::print(&terminal::paragraphs(&[lines.collect()]))
    }
}

fn refusal(error: &Error) -> Finding {
    let placed = |fault: &Error| match fault.path.as_str() {
        "" => fault.to_string(),
        path => format!("{fault} (at {path})"),
    };
    let verdict = if error.others.is_none() { placed(error) } else { "It has several faults.".into() };
    Finding { verdict, wrongs: error.all().map(placed).chain(terminal::faults_left_out(error)).collect() }
}

fn judge(document: &Document) -> Result<Finding> {
    let solved = document.solve(Work::FULL, &mut Notes::default())?;
    let mut conclusion = solved.conclusion()?;
    if document.kind() != Kind::Matrix {
        conclusion.warnings.extend(warnings::reading_doubts(document));
    } else if !members::all(document).is_empty() {
        // Solving passes over a group that has a fault, and ranks the shared model.
        members::kept_group(document, Work::FULL, &mut Notes::default())?;
    }
    let mut wrongs: Vec<String> = conclusion.warnings.iter().map(|warning| format!("Warning: {warning}")).collect();
    if !wrongs.is_empty() {
        wrongs.push("To keep it as it is, choose Keep it in the page, or give save_document settle.".into());
    }
    if let Some(rules) = solved.as_kind::<rules::Analysis>() {
        wrongs.extend(rules.faults().cloned().chain(rules.failures()));
    }
    Ok(Finding { verdict: conclusion.verdict.choice, wrongs })
}
