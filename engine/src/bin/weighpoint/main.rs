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
mod web;

use std::process::ExitCode;

use clap::Parser;

fn main() -> ExitCode {
    let cli = cli::Cli::parse();
    let _webhook = journal::webhook::Webhook::enable(cli.settings.webhook.as_deref());
    commands::run(cli).unwrap_or_else(|error| {
        terminal::print_error(&error);
        ExitCode::FAILURE
    })
}
