//! `weighpoint diff`: for a person or a script with two files, and for git as its diff driver.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use weighpoint::unstable::base::error::{Error, Result};
use weighpoint::unstable::base::words::quoted;
use weighpoint::unstable::compare::{Comparison, Standing, compare};
use weighpoint::unstable::document::Document;

use crate::{decision_files, terminal};

/// As in diff(1), since 1 says that the choice changed.
const TROUBLE: u8 = 2;
/// What git gives for the side that an added or a removed file does not have.
const NO_FILE: [&str; 2] = ["/dev/null", "nul"];

pub fn run(arguments: &[PathBuf]) -> Result<ExitCode> {
    let outcome = match arguments {
        [old, new] => print_differences([old, new], [old, new].map(|path| path.display().to_string())),
        [path, old, _, _, new, _, _] => return drive(path.display().to_string(), [old, new]),
        [path, old, _, _, new, _, _, new_path, _] => {
            return drive(format!("{} → {}", path.display(), new_path.display()), [old, new]);
        }
        [path] if std::env::var_os("GIT_DIFF_PATH_TOTAL").is_some() => {
            let line = format!("{} has a conflict that is not yet resolved.", path.display());
            return terminal::print(&terminal::harmless(&line)).map(|()| ExitCode::SUCCESS);
        }
        _ => Err(Error::invalid("diff compares two versions of a decision.", "Call it as: weighpoint diff OLD NEW")),
    };
    Ok(match outcome {
        Ok(has_choice_changed) => ExitCode::from(u8::from(has_choice_changed)),
        Err(error) => {
            terminal::print_error(&error);
            ExitCode::from(TROUBLE)
        }
    })
}

/// Git gives up on the whole diff if a driver exits with anything but 0.
fn drive(heading: String, versions: [&PathBuf; 2]) -> Result<ExitCode> {
    terminal::print(&terminal::harmless(&format!("=== {heading}")))?;
    if let Err(error) = print_differences(versions, ["the old version", "the new version"].map(String::from)) {
        let advice = "git diff --no-ext-diff compares the text.".into();
        terminal::print(&terminal::paragraphs(&[vec![error.to_string(), advice]]))?;
    }
    terminal::print("").map(|()| ExitCode::SUCCESS)
}

fn read(path: &Path, name: &str) -> Result<Vec<Document>> {
    if NO_FILE.iter().any(|none| path == *none) {
        return Ok(Vec::new());
    }
    decision_files::read(path).map_err(|error| Error { message: format!("In {name}: {}", error.message), ..error })
}

/// Gives whether any choice changed.
fn print_differences([old, new]: [&PathBuf; 2], [old_name, new_name]: [String; 2]) -> Result<bool> {
    let (old, new) = (read(old, &old_name)?, read(new, &new_name)?);
    let (mut paragraphs, mut has_choice_changed) = (Vec::new(), false);
    for (heading, [old, new]) in paired(&old, &new) {
        let comparison = compare(old, new);
        has_choice_changed |= comparison.has_choice_changed;
        paragraphs.push(heading.into_iter().chain(lines(comparison)).collect());
    }
    terminal::print(&terminal::paragraphs(&paragraphs)).map(|()| has_choice_changed)
}

/// The several tables of a DMN file go by their names, which then head what is said of them.
fn paired<'a>(old: &'a [Document], new: &'a [Document]) -> Vec<(Option<String>, [Option<&'a Document>; 2])> {
    if old.len() <= 1 && new.len() <= 1 {
        return vec![(None, [old.first(), new.first()])];
    }
    let sides = [old, new].map(|all| all.iter().map(|one| (one.rule_set_id(), one)).collect::<BTreeMap<_, _>>());
    let ids: BTreeSet<&String> = sides.iter().flat_map(BTreeMap::keys).collect();
    let pair = |id: &String| (Some(format!("{}:", quoted(id))), sides.each_ref().map(|side| side.get(id).copied()));
    ids.into_iter().map(pair).collect()
}

fn lines(Comparison { changes, standings, effects, .. }: Comparison) -> Vec<String> {
    let mut lines: Vec<String> = changes.iter().map(|change| format!("- {change}")).collect();
    if lines.is_empty() {
        lines.push("Nothing in the decision changed.".into());
    }
    let in_words = |standing: Standing| match standing.verdict {
        Ok(verdict) => verdict.to_string(),
        Err(error) => format!("No verdict. {}", error.message),
    };
    match standings.map(|standing| standing.map(in_words)) {
        [Some(before), Some(after)] if before == after => lines.push(format!("Before and after: {after}")),
        [before, after] => {
            lines.extend(before.map(|before| format!("Before: {before}")));
            lines.extend(after.map(|after| format!("After:  {after}")));
        }
    }
    lines.extend(effects);
    lines
}
