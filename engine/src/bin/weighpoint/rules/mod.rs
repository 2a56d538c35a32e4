//! `weighpoint rules`, and the folder that rule sets live in.

mod batch;
mod folder;
mod review;
mod rows;

use std::process::ExitCode;

use weighpoint::unstable::base::error::Result;

pub use folder::Folder;

use crate::cli::{RulesCommand, Settings};

pub fn run(command: RulesCommand, settings: &Settings) -> Result<ExitCode> {
    let is_clean = match command {
        RulesCommand::Check(files) => review::run(files.paths, settings, review::CHECK)?,
        RulesCommand::Test(files) => review::run(files.paths, settings, review::TEST)?,
        RulesCommand::Eval(batch) => batch::run(&batch, settings)?,
    };
    Ok(if is_clean { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}
