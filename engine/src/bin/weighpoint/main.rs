//! The `weighpoint` command: an MCP server for agents, and a command line for people and scripts.

mod check;
mod cli;
mod clock;
mod commands;
mod decision_files;
mod diff;
mod documents;
mod files;
mod host;
mod imports;
mod journal;
mod locks;
mod mcp;
mod page;
mod panel;
mod png;
mod rules;
mod secret;
mod settings;
mod source;
mod storage;
mod terminal;
mod watch;
mod watchdog;
mod web;

use std::process::ExitCode;

use clap::Parser;

use cli::Command;
use watchdog::{Allowance, Leash};

fn main() -> ExitCode {
    let cli = cli::Cli::parse();
    let _webhook = journal::webhook::Webhook::enable(cli.settings.webhook.as_deref());
    let ran = match cli.command {
        // A server watches each call instead.
        Command::Mcp { .. } | Command::Open { .. } | Command::Call { .. } => commands::run(cli),
        // A command may stream a file of any length, and whoever started it can end it.
        _ => Leash::default()
            .run(Allowance { seconds: None, ..cli.settings.allowance() }, || commands::run(cli))
            .flatten(),
    };
    ran.unwrap_or_else(|error| {
        terminal::print_error(&error);
        ExitCode::FAILURE
    })
}
