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
use weighpoint::{Host, Reply, Session};

use crate::cli::{Cli, Command, Source};
use crate::{files, mcp, terminal};

const WRONG_USAGE: u8 = 2;

pub fn run(cli: Cli) -> Result<ExitCode> {
    let mut host = Host::default();
    host.app_url = cli.app_url;
    match cli.command {
        Command::Mcp { tools } => {
            host.tool_sets = tools.map(|sets| sets.into_iter().map(Into::into).collect());
            mcp::serve_stdio(Session::new(host))?;
        }
        Command::Call { tool, file } => return call(Session::new(host), &tool, file),
        Command::Solve { source, method, json: true } => {
            let reply = solve_as_json(Session::new(host), &source, method).unwrap_or_else(Reply::from);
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
            terminal::print(&link::encode(&host.app_url, &imported.document)?)?;
        }
    }
    Ok(ExitCode::SUCCESS)
}

fn call(mut session: Session, tool: &str, file: Option<PathBuf>) -> Result<ExitCode> {
    let schema = session.tools().iter().find(|known| known.name() == tool).map(|known| known.input_schema());
    let Some(schema) = schema else {
        print_reply(&session.call(tool, ""))?;
        return Ok(ExitCode::from(WRONG_USAGE));
    };
    // Nobody means to type arguments to a tool that takes none.
    let takes_none = serde_json::from_str(&schema).is_ok_and(|schema: Value| schema.get("required").is_none());
    let arguments = match file {
        None if takes_none && io::stdin().is_terminal() => Ok(String::new()),
        file => files::read_text(&file.unwrap_or("-".into())),
    };
    print_reply(&arguments.map_or_else(Reply::from, |arguments| session.call(tool, &arguments)))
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

fn solve_as_json(mut session: Session, source: &Source, method: Option<String>) -> Result<Reply> {
    let imported = import(source, method)?;
    terminal::print_notes(&imported.notes);
    let arguments = Value::from(imported.document.model().clone()).to_string();
    Ok(session.call(solution::tool_for(imported.document.kind())?, &arguments))
}

fn print_reply(reply: &Reply) -> Result<ExitCode> {
    terminal::print(&reply.text)?;
    Ok(if reply.is_error { ExitCode::FAILURE } else { ExitCode::SUCCESS })
}
