//! `rules eval`: a CSV of inputs in, the same rows with their results out, one at a time.

use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use clap::Args;
use weighpoint::unstable::base::error::{Error, Result};
use weighpoint::unstable::base::json::{self, Object};
use weighpoint::unstable::base::keyword::Keyword;
use weighpoint::unstable::base::notes::Notes;
use weighpoint::unstable::base::number::typed::DecimalMark;
use weighpoint::unstable::base::words::{counted, did_you_mean, quoted, quoted_list};
use weighpoint::unstable::expression::Value;
use weighpoint::unstable::kinds::rules::edit::typed::{Reader, amount, nested};
use weighpoint::unstable::kinds::rules::{Evaluation, RuleSet, Status};
use weighpoint::unstable::stores::{StoredRules, Stores};

use super::Folder;
use super::rows::Rows;
use crate::documents::Places;
use crate::settings::Settings;
use crate::storage::Storage;
use crate::{files, terminal};

#[derive(Args)]
pub struct Batch {
    /// A file, or the id of a rule set in the rules folder
    pub rule_set: String,
    /// A CSV file whose first row names the inputs, or - for standard input
    #[arg(default_value = "-")]
    pub inputs: PathBuf,
    /// The decision to run, if the file has several
    #[arg(long, value_name = "ID")]
    pub decision: Option<String>,
    /// A JSON file to use in place of the default profile
    #[arg(long, value_name = "FILE")]
    pub profile: Option<PathBuf>,
    /// Settles numbers such as 1.250, and is used in the results
    #[arg(long, value_parser = [".", ","], value_name = "MARK")]
    pub decimal_mark: Option<String>,
}

/// Where one column of the file goes in an input.
struct Target<'a> {
    column: usize,
    path: Vec<&'a str>,
    reader: Reader,
}

fn rule_set(batch: &Batch, settings: &Settings) -> Result<Arc<StoredRules>> {
    let (mut stores, mut notes, path) = (Stores::default(), Notes::default(), Path::new(&batch.rule_set));
    let id = if path.is_file() {
        stores.rules = super::folder::load(path, &mut notes)?;
        terminal::print_notes(&notes);
        match (&batch.decision, stores.rules.as_slice()) {
            (None, [only]) => return Ok(only.clone()),
            (decision, _) => decision.as_deref().unwrap_or_default(),
        }
    } else {
        Folder::new(Places::of(settings)).refresh(&mut stores, None)?;
        &batch.rule_set
    };
    stores.rules.iter().find(|stored| stored.set.id == id).cloned().ok_or_else(|| {
        let ids = quoted_list(stores.rules.iter().map(|stored| &stored.set.id));
        match path.is_file() {
            true => Error::missing(format!("The file has the decisions {ids}."), "Choose one with --decision."),
            false if ids.is_empty() => {
                Error::invalid(format!("There is no file or stored rule set {}.", quoted(id)), "Check its name.")
            }
            false => Error::invalid(
                format!("There is no file or stored rule set {}.", quoted(id)),
                format!("The stored ones are {ids}."),
            ),
        }
    })
}

fn targets<'a>(set: &'a RuleSet, headings: &[String], mark: DecimalMark) -> Result<Vec<Target<'a>>> {
    let plain = |name: &str| name.trim().to_lowercase().replace(['_', '\u{a0}'], " ");
    let mut targets = Vec::new();
    for (path, schema, is_required) in set.input.leaves() {
        let name = path.join(".");
        let is_exact = headings.contains(&name);
        let mut columns = (0..headings.len())
            .filter(|at| if is_exact { headings[*at] == name } else { plain(&headings[*at]) == plain(&name) });
        match (columns.next(), columns.next()) {
            (Some(_), Some(_)) => {
                return Err(Error::invalid(format!("Two columns are headed {}.", quoted(&name)), "Rename one."));
            }
            (Some(column), None) => targets.push(Target { column, path, reader: Reader { kind: schema.kind(), mark } }),
            (None, _) => {
                let (message, near) = (
                    format!("No column is headed {}.", quoted(&name)),
                    did_you_mean(&name, headings.iter().map(String::as_str)),
                );
                if is_required {
                    return Err(Error::missing(
                        message,
                        format!("{near}The first row must name the inputs; it has {}.", quoted_list(headings)),
                    ));
                }
                terminal::print_warning(format!("{message} That input is left out. {near}").trim_end());
            }
        }
    }
    Ok(targets)
}

/// `is_mark_known` is false where 1.250 could be either number.
fn input(targets: &[Target], cells: &[String], is_mark_known: bool) -> Result<Object, String> {
    let mut leaves = Vec::new();
    for Target { column, path, reader } in targets {
        let cell = cells.get(*column).map_or("", String::as_str);
        if !is_mark_known && reader.kind.is_numeric() && amount(cell).is_some_and(|typed| typed.is_ambiguous()) {
            return Err(format!(
                "{} in {} can be read in two ways. Settle it with --decimal-mark.",
                quoted(cell),
                path.join(".")
            ));
        }
        leaves.extend(reader.value(cell).map(|value| (path.clone(), value)));
    }
    Ok(nested(leaves))
}

/// Outputs, status, rule and reason.
fn results(set: &RuleSet, evaluation: &Evaluation, mark: DecimalMark) -> Vec<String> {
    let cell = |value: &Value| match value {
        Value::Null => String::new(),
        Value::Number(number) if mark == DecimalMark::Comma => number.to_string().replace('.', ","),
        other => other.to_string(),
    };
    let outputs = set.output.fields().iter().map(|output| match &evaluation.data {
        Value::List(hits) => Value::List(hits.iter().map(|hit| hit.field(&output.name).clone()).collect()).to_string(),
        data => cell(data.field(&output.name)),
    });
    let rules: Vec<&str> =
        evaluation.winners.iter().chain(&evaluation.broken_rule).map(|rule| &*set.rules[*rule].id).collect();
    outputs.chain([evaluation.status.name().into(), rules.join(", "), evaluation.explanation.clone()]).collect()
}

/// Signed amounts and lone dashes are no formulas, and pass through as they came.
fn inert(cell: &str) -> std::borrow::Cow<'_, str> {
    if cell.starts_with(char::is_alphanumeric) || cell == "-" || amount(cell).is_some() {
        cell.into()
    } else {
        weighpoint::unstable::present::sheet::inert(cell).into()
    }
}

/// Whether every row was valid. A row that no rule matches is.
pub fn run(batch: &Batch, settings: &Settings) -> Result<bool> {
    let stored = rule_set(batch, settings)?;
    let set = &stored.set;
    let profile = batch.profile.as_deref().map(|path| json::parse(&files::read_text(path)?)).transpose()?;
    let profile =
        profile.as_ref().map(|given| json::object(given, "the profile", r#"{"free_from": 50}"#)).transpose()?;
    let (source, size) = files::open(&batch.inputs)?;
    let progress = terminal::progress(size);
    let mut rows = Rows::new(Box::new(progress.wrap_read(source)) as Box<dyn Read>)?;
    let headings = rows
        .next()?
        .ok_or_else(|| Error::missing("The file is empty.", "Give a row of input names, then a row for each case."))?;
    let mark = if batch.decimal_mark.as_deref() == Some(",") { DecimalMark::Comma } else { DecimalMark::Point };
    let (targets, is_mark_known) =
        (targets(set, &headings, mark)?, batch.decimal_mark.is_some() || rows.separator != b';');

    let mut output = csv::WriterBuilder::new().delimiter(rows.separator).from_writer(io::stdout().lock());
    let mut write = |cells: Vec<String>| {
        output.write_record(cells.iter().map(|cell| terminal::harmless_lines(&inert(cell)))).map_err(
            |fault| match fault.into_kind() {
                csv::ErrorKind::Io(fault) => fault,
                other => io::Error::other(format!("{other:?}")),
            },
        )
    };
    let added = set.output.fields().iter().map(|output| &*output.name).chain(["status", "rule", "reason"]);
    let added =
        added.map(
            |name| if headings.iter().any(|heading| heading == name) { format!("result {name}") } else { name.into() },
        );
    let (mut written, mut counts) = (write(headings.iter().cloned().chain(added).collect()), [0; 4]);
    let mut warnings = Notes::default();
    while written.is_ok()
        && let Some(mut cells) = rows.next()?
    {
        let is_too_wide = cells.iter().skip(headings.len()).any(|cell| !cell.is_empty());
        let too_wide = || format!("The row has more cells than headings: {}.", quoted_list(&cells[headings.len()..]));
        let evaluation = match if is_too_wide { Err(too_wide()) } else { input(&targets, &cells, is_mark_known) } {
            Ok(input) => set.evaluate(&input, profile)?,
            Err(explanation) => Evaluation { status: Status::InvalidInput, explanation, ..Evaluation::default() },
        };
        counts[evaluation.status as usize] += 1;
        cells.resize(headings.len(), String::new());
        cells.extend(results(set, &evaluation, mark));
        warnings.extend(evaluation.warnings);
        written = write(cells);
    }
    progress.finish_and_clear();
    terminal::print_notes(&rows.notes);
    warnings.to_vec().iter().for_each(|warning| terminal::print_warning(warning));
    terminal::unless_unwanted(written.and_then(|()| output.flush()))?;
    let tally = Status::all()
        .zip(counts)
        .filter(|(_, count)| *count > 0)
        .map(|(status, count)| format!(", {count} {}", status.name()));
    terminal::print_aside(&(counted(counts.iter().sum(), "row", "rows") + &tally.collect::<String>()));
    Ok(counts[Status::InvalidInput as usize] + counts[Status::InvalidOutput as usize] == 0)
}
