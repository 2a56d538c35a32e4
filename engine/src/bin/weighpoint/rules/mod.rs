//! `weighpoint rules`, and the folder that rule sets live in.

mod batch;
mod case_file;
mod chosen;
mod compare;
mod folder;
mod review;
mod rows;

use std::path::PathBuf;
use std::process::ExitCode;

use clap::{Args, Subcommand};
use weighpoint::unstable::base::error::Result;

pub use folder::Folder;

use crate::settings::Settings;
use batch::Batch;
use compare::Versions;

#[derive(Subcommand)]
pub enum RulesCommand {
    /// Look for gaps, overlaps and unreachable rules, and exit with 1 if there are any
    Check(RuleFiles),
    /// Run the saved tests, and exit with 1 if any fails
    Test(RuleFiles),
    /// Run a rule set on each row of a CSV file, and print the rows with their results
    Eval(Batch),
    /// Say whose result a change to the rules would alter, and by how much, and exit with 1 if any would
    Compare(Versions),
}

#[derive(Args)]
pub struct RuleFiles {
    /// Files or folders [default: the rules folder]
    pub paths: Vec<PathBuf>,
}

pub fn run(command: RulesCommand, settings: &Settings) -> Result<ExitCode> {
    let is_clean = match command {
        RulesCommand::Check(files) => review::run(files.paths, settings, review::CHECK)?,
        RulesCommand::Test(files) => review::run(files.paths, settings, review::TEST)?,
        RulesCommand::Eval(batch) => batch::run(&batch, settings)?,
        RulesCommand::Compare(versions) => return Ok(compare::run(&versions, settings)),
    };
    Ok(if is_clean { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}
