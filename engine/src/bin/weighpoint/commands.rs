//! What each subcommand does.

use std::io::{self, IsTerminal};
use std::path::PathBuf;
use std::process::ExitCode;

use clap::CommandFactory;
use serde_json::{Value, json};
use weighpoint::unstable::base::error::{Error, Result};
use weighpoint::unstable::base::work::Work;
use weighpoint::unstable::document::{Kind, link};
use weighpoint::unstable::export::{Edition, Format};
use weighpoint::unstable::import::Imported;
use weighpoint::unstable::present::outline::Wish;
use weighpoint::unstable::{export, matrix_reply};
use weighpoint::{Host, Reply, Session, Tool};

use crate::cli::{Cli, Command};
use crate::host::Caller;
use crate::journal::{self, JournalCommand};
use crate::panel::ViewFlags;
use crate::settings::Settings;
use crate::source::Source;
use crate::watchdog::Leash;
use crate::{check, diff, documents, files, mcp, page, png, rules, terminal};

const WRONG_USAGE: u8 = 2;

pub fn run(cli: Cli) -> Result<ExitCode> {
    let settings = &cli.settings;
    match cli.command {
        Command::Mcp { tools, http } => {
            let sets: Vec<_> = tools.into_iter().flatten().flatten().map(Into::into).collect();
            let sets = Some(sets).filter(|sets| !sets.is_empty());
            match &http.address {
                None => mcp::serve_stdio(Caller::new(settings, sets, |_| true))?,
                // Its clients would share whatever is stored, so that must be asked for.
                Some(address) if sets.is_none() => {
                    mcp::http::serve(Caller::new(settings, None, Tool::is_stateless), address, &http)?
                }
                Some(address) => mcp::http::serve(Caller::new(settings, sets, |_| true), address, &http)?,
            }
        }
        Command::Open { source, port, no_browser } => {
            let imported = (!source.file_or_link.is_empty()).then(|| source.import()).transpose()?;
            imported.iter().for_each(|imported| terminal::print_notes(&imported.notes));
            page::open(settings, port, imported.as_ref().map(|imported| &imported.document), !no_browser)?;
        }
        Command::Chart { source, chart, out, of, width } => {
            draw(source.import()?, json!({"chart": chart, "of": of, "width": width}), out)?
        }
        Command::Export { source, out, views, report } => {
            export(&source, out, &views, report.edition(settings.app_url()), settings)?
        }
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "weighpoint", &mut script);
            terminal::print(&String::from_utf8_lossy(&script))?;
        }
        Command::List { words, earlier } => {
            documents::commands::list(&words, earlier, |tool, text| Caller::for_one_call(settings).call(tool, text))?
        }
        Command::Restore { name, revision } => {
            documents::commands::restore(&name, revision, |tool, text| Caller::for_one_call(settings).call(tool, text))?
        }
        Command::Check { paths } => return check::run(&paths),
        Command::Diff { versions } => return diff::run(&versions),
        Command::Rules(command) => return rules::run(command, settings),
        Command::Journal(JournalCommand::Report { json: true }) if settings.journal_file().exists() => {
            return print_reply(&Caller::for_one_call(settings).call("journal-report", ""));
        }
        Command::Journal(command) => return journal::run(command, settings),
        Command::Call { tool, file } => return call(Caller::for_one_call(settings), &tool, file),
        Command::Solve { source, method, json: true } => {
            let reply = solve_as_json(&source, method).unwrap_or_else(Reply::from);
            return print_reply(&reply);
        }
        Command::Solve { source, method, json: false } => {
            let Imported { mut document, mut notes, .. } = import(&source, method)?;
            document.tidy_noting(&mut notes);
            let solved = document.solve(Work::FULL, &mut notes).inspect_err(|_| terminal::print_notes(&notes))?;
            let outline = solved.outline(&document, &Wish::brief(), Work::FULL)?;
            terminal::print(&terminal::report(document.title(), outline))?;
        }
        Command::Link { source, views } => {
            let mut imported = source.import()?;
            views.apply(&mut imported.document, &mut imported.notes)?;
            terminal::print_notes(&imported.notes);
            terminal::print_warnings(&imported.document);
            terminal::print(&link::encode(settings.app_url(), &imported.document)?)?;
        }
    }
    Ok(ExitCode::SUCCESS)
}

fn call(mut caller: Caller, tool: &str, file: Option<PathBuf>) -> Result<ExitCode> {
    let Some(known) = caller.tools().into_iter().find(|known| known.name() == tool) else {
        print_reply(&caller.call(tool, ""))?;
        return Ok(ExitCode::from(WRONG_USAGE));
    };
    // Nobody means to type arguments to a tool that needs none.
    let takes_none = || {
        let schema = known.entry()["inputSchema"].take();
        let reads_a_model = ["document", "text"].iter().any(|key| schema["properties"].get(key).is_some());
        known.is_read_only() && !reads_a_model && schema.get("required").is_none()
    };
    let arguments = match file {
        None if io::stdin().is_terminal() && takes_none() => Ok(String::new()),
        file => files::read_text(&file.unwrap_or("-".into())),
    };
    let answer = |arguments: String| {
        Leash::default()
            .run(caller.allowance(), || caller.call(tool, &arguments))
            .unwrap_or_else(|why| known.refuse(why))
    };
    print_reply(&arguments.map_or_else(Reply::from, answer))
}

fn import(source: &Source, method: Option<String>) -> Result<Imported> {
    let mut imported = source.import()?;
    match method {
        Some(method) if imported.document.kind() == Kind::Matrix => imported.document.set_text("/method", &method),
        Some(_) => imported.notes.add("Ignored --method, which only applies to a matrix."),
        None => {}
    }
    Ok(imported)
}

fn solve_as_json(source: &Source, method: Option<String>) -> Result<Reply> {
    let mut imported = import(source, method)?;
    terminal::print_notes(&imported.notes);
    if imported.document.kind() == Kind::Matrix {
        imported.document.tidy();
        return matrix_reply(&imported.document);
    }
    let arguments = imported.document.tool_arguments().to_string();
    Ok(Session::default().call(imported.document.kind().tool(), &arguments))
}

fn export(source: &Source, out: PathBuf, views: &ViewFlags, edition: Edition, settings: &Settings) -> Result<()> {
    let ending = out.extension().unwrap_or_default().to_string_lossy().to_lowercase();
    let ending = match ending.as_str() {
        "svg" | "png" => {
            edition.check_fits(None)?;
            let mut imported = source.import()?;
            views.apply(&mut imported.document, &mut imported.notes)?;
            return draw(imported, json!({}), Some(out));
        }
        "htm" => "html",
        "md" if files::has_ending(&out, ".adr.md") => "adr",
        "dmn" if files::has_ending(&out, ".13.dmn") => "dmn13",
        "markdown" => "md",
        ending => ending,
    };
    let (_, format) = Format::ENDINGS.into_iter().find(|(known, _)| *known == ending).ok_or_else(|| {
        let hint = "End the file's name with .html, .app.html, .md, .adr.md, .csv, .xlsx, .svg, .png, .json or \
            .dmn. For a PDF, print the HTML.";
        Error::invalid(format!("The name {} does not say what to write.", out.display()), hint)
    })?;
    if out.canonicalize().is_ok_and(|out| std::fs::canonicalize(&source.file_or_link).is_ok_and(|input| input == out)) {
        return Err(Error::invalid(
            "That would overwrite the file that is being read.",
            "Give the export another name.",
        ));
    }
    let Imported { mut document, mut notes, .. } = source.import()?;
    views.apply(&mut document, &mut notes)?;
    let bytes = if files::has_ending(&out, export::app_file::ENDING) {
        edition.check_fits(None).and_then(|()| page::app_file(settings, &document))
    } else {
        export::export(&document, format, edition, &mut notes)
    };
    terminal::print_notes(&notes);
    terminal::print_warnings(&document);
    files::write(&out, &bytes?)
}

fn draw(imported: Imported, mut arguments: Value, out: Option<PathBuf>) -> Result<()> {
    let is_png = match out.as_ref().map(|out| out.extension().unwrap_or_default().to_ascii_lowercase()) {
        Some(ending) if ending != "png" && ending != "svg" => {
            return Err(Error::invalid("A chart is written as SVG or PNG.", "End the file's name with .svg or .png."));
        }
        ending => ending.is_some_and(|ending| ending == "png"),
    };
    terminal::print_notes(&imported.notes);
    terminal::print_warnings(&imported.document);
    arguments["document"] = json!(imported.document);
    let mut host = Host::default();
    host.makes_png = true;
    let reply = Session::new(host).call("render_chart", &arguments.to_string());
    let result: Value = serde_json::from_str(&reply.text).map_err(Error::internal)?;
    let text = |value: &Value| value.as_str().unwrap_or_default().to_owned();
    result["notes"].as_array().into_iter().flatten().for_each(|note| terminal::print_note(&text(note)));
    let picture = reply
        .picture
        .ok_or_else(|| Error::invalid(text(&result["error"]["message"]), text(&result["error"]["hint"])))?;
    let Some(out) = out else { return terminal::print(&picture.svg) };
    let bytes = if is_png { png::render(&picture)? } else { picture.svg.into_bytes() };
    files::write(&out, &bytes)?;
    terminal::print(&terminal::harmless(&text(&result["finding"])))
}

fn print_reply(reply: &Reply) -> Result<ExitCode> {
    match &reply.picture {
        Some(picture) => {
            terminal::print(&format!(r#"{},"png":"{}"}}"#, &reply.text[..reply.text.len() - 1], png::base64(picture)?))?
        }
        None => terminal::print(&reply.text)?,
    }
    Ok(if reply.is_error { ExitCode::FAILURE } else { ExitCode::SUCCESS })
}
