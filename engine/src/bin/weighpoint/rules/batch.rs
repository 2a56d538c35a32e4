//! `rules eval`: a CSV of inputs in, the same rows with their results out, one at a time.

use std::path::PathBuf;

use clap::Args;
use weighpoint::unstable::base::error::Result;
use weighpoint::unstable::base::keyword::Keyword;
use weighpoint::unstable::base::notes::Notes;
use weighpoint::unstable::base::number::typed::DecimalMark;
use weighpoint::unstable::base::words::counted;
use weighpoint::unstable::expression::Value;
use weighpoint::unstable::kinds::rules::cases::Cases;
use weighpoint::unstable::kinds::rules::{Evaluation, Status};

use super::case_file::{CaseOptions, Output};
use super::chosen::Chosen;
use crate::settings::Settings;
use crate::terminal;

#[derive(Args)]
pub struct Batch {
    /// A file, or the id of a rule set in the rules folder
    pub rule_set: String,
    /// A CSV file whose first row names the inputs, or - for standard input
    #[arg(default_value = "-")]
    pub inputs: PathBuf,
    #[command(flatten)]
    pub options: CaseOptions,
}

/// Outputs, status, rule and reason.
fn results(cases: &Cases, evaluation: &Evaluation, mark: DecimalMark) -> Vec<String> {
    let outputs = cases.outputs.iter().map(|output| match output.of(evaluation) {
        Value::Null => String::new(),
        Value::Number(number) if mark == DecimalMark::Comma => number.to_string().replace('.', ","),
        other => other.to_string(),
    });
    outputs.chain([evaluation.status.name().into(), cases.rules(evaluation), evaluation.explanation.clone()]).collect()
}

/// Whether every row was valid. A row that no rule matches is.
pub fn run(batch: &Batch, settings: &Settings) -> Result<bool> {
    let chosen = Chosen::find(&batch.rule_set, batch.options.decision.as_deref(), settings)?;
    let (opening, mut rows) = batch.options.open(&batch.inputs)?;
    let cases = Cases::new(chosen.decider()?, opening.reading())?;
    cases.warnings.iter().for_each(|warning| terminal::print_warning(warning));
    let added = cases.outputs.iter().map(|output| &*output.heading).chain(["status", "rule", "reason"]);
    let (mut output, mut counts, mut warnings) = (Output::new(rows.separator), [0; 4], Notes::default());
    let mut written = output.write(&opening.with_headings(added));
    while written.is_ok()
        && let Some(mut cells) = rows.next()?
    {
        let evaluation = cases.evaluate(&cells)?;
        counts[evaluation.status as usize] += 1;
        cells.resize(opening.headings.len(), String::new());
        cells.extend(results(&cases, &evaluation, opening.mark));
        warnings.extend(evaluation.warnings);
        written = output.write(&cells);
    }
    opening.progress.finish_and_clear();
    terminal::print_notes(&rows.notes);
    warnings.to_vec().iter().for_each(|warning| terminal::print_warning(warning));
    output.finish(written)?;
    let tally = Status::all()
        .zip(counts)
        .filter(|(_, count)| *count > 0)
        .map(|(status, count)| format!(", {count} {}", status.name()));
    terminal::print_aside(&(counted(counts.iter().sum(), "row", "rows") + &tally.collect::<String>()));
    Ok(counts[Status::InvalidInput as usize] + counts[Status::InvalidOutput as usize] == 0)
}
