//! What each subcommand does.

use std::io::{self, IsTerminal};
use std::path::PathBuf;
use std::process::ExitCode;

use serde_json::Value;
use weighpoint::unstable::document::{Kind, link};
use weighpoint::unstable::error::Result;
use weighpoint::unstable::import::Imported;
use weighpoint::unstable::limits;
use weighpoint::unstable::solution::{self, Solution};
use weighpoint::{Reply, Session};

use crate::cli::{Cli, Command, Source};
use crate::host::Caller;
use crate::{files, journal, mcp, rules, terminal};

const WRONG_USAGE: u8 = 2;

pub fn run(cli: Cli) -> Result<ExitCode> {
    let (settings, caller) = (&cli.settings, |tool_sets| Caller::new(&cli.settings, tool_sets));
    match cli.command {
        Command::Mcp { tools } => {
            mcp::serve_stdio(caller(tools.map(|sets| sets.into_iter().map(Into::into).collect())))?
        }
        Command::Rules(command) => return rules::run(command, settings),
        Command::Journal(command) => journal::run(command, settings)?,
        Command::Call { tool, file } => return call(caller(None), &tool, file),
        Command::Solve { source, method, json: true } => {
            let reply = solve_as_json(&source, method).unwrap_or_else(Reply::from);
            return print_reply(&reply);
        }
        Command::Solve { source, method, json: false } => {
            let mut imported = import(&source, method)?;
            imported.document.tidy();
            let solved = Solution::of(&imported.document, limits::WORK.most, &mut imported.notes);
            let solution = solved.inspect_err(|_| terminal::print_notes(&imported.notes))?;
            terminal::print(&terminal::report(imported.document.title(), &solution, &imported.notes)?)?;
        }
        Command::Link { source } => {
            let imported = files::import(&source)?;
            terminal::print_notes(&imported.notes);
            terminal::print(&link::encode(&settings.app_url, &imported.document)?)?;
        }
    }
    Ok(ExitCode::SUCCESS)
}

fn call(mut caller: Caller, tool: &str, file: Option<PathBuf>) -> Result<ExitCode> {
    let Some(known) = caller.tools().into_iter().find(|known| known.name() == tool) else {
        print_reply(&caller.call(tool, ""))?;
        return Ok(ExitCode::from(WRONG_USAGE));
    };
    // Nobody means to type arguments to a tool that takes none.
    let takes_none = known.is_read_only()
        && serde_json::from_str(&known.input_schema()).is_ok_and(|schema: Value| schema.get("required").is_none());
    let arguments = match file {
        None if takes_none && io::stdin().is_terminal() => Ok(String::new()),
        file => files::read_text(&file.unwrap_or("-".into())),
    };
    print_reply(&arguments.map_or_else(Reply::from, |arguments| caller.call(tool, &arguments)))
}

fn import(source: &Source, method: Option<String>) -> Result<Imported> {
    let mut imported = files::import(source)?;
    match method {
        Some(method) if imported.document.kind() == Kind::Matrix => imported.document.set_text("/method", &method),
        Some(_) => imported.notes.add("Ignored --method, which only applies to a matrix."),
        None => {}
    }
    Ok(imported)
}

fn solve_as_json(source: &Source, method: Option<String>) -> Result<Reply> {
    let imported = import(source, method)?;
    terminal::print_notes(&imported.notes);
    let arguments = solution::arguments_for(&imported.document).to_string();
    Ok(Session::default().call(solution::tool_for(imported.document.kind()), &arguments))
}

fn print_reply(reply: &Reply) -> Result<ExitCode> {
    terminal::print(&reply.text)?;
    Ok(if reply.is_error { ExitCode::FAILURE } else { ExitCode::SUCCESS })
}
