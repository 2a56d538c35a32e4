//! One case through the rules: its result in words, and what became of each rule.

use serde::{Deserialize, Serialize};
use serde_json::Value as Json;

use super::form::{self, Case};
use crate::base::error::Result;
use crate::base::json::Object;
use crate::base::number::typed::DecimalMark;
use crate::base::words::{and_list, capitalized};
use crate::base::work::Work;
use crate::document::Document;
use crate::expression::Value;
use crate::kinds::rules::edit::Column;
use crate::kinds::rules::schema::Kind;
use crate::kinds::rules::{Analysis, Evaluation, RuleSet, Status, Step, shown};
use crate::present::solved::Solved;
use crate::view::question::Question;

const MOST_REASONS: usize = 12;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct AskTrial {
    pub case: Case,
    pub mark: DecimalMark,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Trial {
    /// As it was asked.
    pub case: Case,
    pub standing: Standing,
    pub headline: String,
    pub explanation: String,
    /// Each input that is not valid, by its dotted path, with why.
    pub problems: Vec<(String, String)>,
    /// Why the last few rules that were tried did not match.
    pub reasons: Vec<String>,
    /// One for each rule, from the first to the last that has any.
    pub marks: Vec<Option<Mark>>,
    /// The rule that decides the case, or breaks on it.
    pub spotlight: Option<usize>,
    pub as_test: Option<NewTest>,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Standing {
    #[default]
    Unfinished,
    Decided,
    Unmatched,
    Invalid,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub enum Mark {
    Decides,
    MatchesToo,
    Broken,
    /// At the cell under this input, or else at its condition.
    Failed {
        input: Option<String>,
        reason: String,
    },
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct NewTest {
    pub name: String,
    pub input: Object,
    pub status: Status,
    pub expect: Json,
}

impl Question for AskTrial {
    type Answer = Trial;

    fn answer(&self, solved: &Solved, document: &Document, _: Work) -> Result<Trial> {
        let Some(Analysis { set, .. }) = solved.as_kind() else { return Ok(Trial::default()) };
        let (input, case) = (form::input_of(set, &self.case, self.mark), self.case.clone());
        let evaluation = match set.evaluate(&input, None) {
            Ok(evaluation) => evaluation,
            Err(error) => {
                let (headline, explanation) = (error.message, "Give the settings below the table their values.".into());
                return Ok(Trial { case, standing: Standing::Invalid, headline, explanation, ..Trial::default() });
            }
        };
        let marks = marks(set, &evaluation);
        let reason = |rule: usize| match &marks[rule] {
            Some(Mark::Failed { reason, .. }) => Some(format!("Rule {}: {reason}", set.rules[rule].id)),
            _ => None,
        };
        let tried = evaluation.steps.len();
        let of_inputs = || evaluation.problems.iter().filter(|problem| problem.subject == "input");
        let trial = Trial {
            case,
            problems: of_inputs().map(|problem| (problem.path.clone(), capitalized(&problem.reason))).collect(),
            reasons: (tried.saturating_sub(MOST_REASONS)..tried).filter_map(reason).collect(),
            spotlight: evaluation.winners.first().copied().or(evaluation.broken_rule),
            marks,
            ..Trial::default()
        };
        let missing: Vec<&str> =
            of_inputs().filter(|problem| problem.reason == "is required").map(|problem| &*problem.path).collect();
        let standing = match evaluation.status {
            Status::Ok => Standing::Decided,
            Status::NoMatch => Standing::Unmatched,
            _ if !missing.is_empty() && missing.len() == evaluation.problems.len() => {
                return Ok(Trial { explanation: format!("Fill in {} too.", and_list(missing)), ..trial });
            }
            _ => Standing::Invalid,
        };
        let name = Status::Ok.outcome(&Value::from_json(&input.clone().into()).unwrap_or_default(), &set.input);
        Ok(Trial {
            standing,
            headline: capitalized(&headline(set, &evaluation, document, self.mark)),
            as_test: Some(NewTest { name, input, status: evaluation.status, expect: evaluation.data.to_json() }),
            explanation: evaluation.explanation,
            ..trial
        })
    }
}

fn marks(set: &RuleSet, evaluation: &Evaluation) -> Vec<Option<Mark>> {
    let mark = |(rule, step): (usize, &Step)| match *step {
        Step::Blank => None,
        Step::Matched => Some(Mark::MatchesToo),
        Step::FailedCondition => {
            Some(Mark::Failed { input: None, reason: format!("{} is not true", set.rules[rule].condition.as_ref()?.0) })
        }
        Step::FailedCell(at) => {
            let cell = &set.rules[rule].cells[at as usize];
            let column = &set.columns[cell.column];
            let seen = evaluation.seen[cell.column].as_ref().filter(|seen| !seen.is_null());
            let seen = seen.map_or("missing".into(), |seen| shown::value(seen, &column.unit));
            let reason = format!("{} is {seen}, not {}", column.text, shown::test(&cell.text, &column.unit));
            Some(Mark::Failed { input: Some(column.text.clone()), reason })
        }
    };
    let mut marks: Vec<Option<Mark>> = evaluation.steps.iter().enumerate().map(mark).collect();
    for &winner in &evaluation.winners {
        marks[winner] = Some(Mark::Decides);
    }
    if let Some(broken) = evaluation.broken_rule {
        marks.resize(marks.len().max(broken + 1), None);
        marks[broken] = Some(Mark::Broken);
    }
    marks
}

fn headline(set: &RuleSet, evaluation: &Evaluation, document: &Document, mark: DecimalMark) -> String {
    let matches = evaluation.steps.iter().filter(|step| **step == Step::Matched).count();
    if evaluation.status == Status::InvalidOutput && matches > 1 && evaluation.broken_rule.is_none() {
        return format!("{matches} rules match");
    }
    outputs_as_typed(set, evaluation, document, mark)
        .unwrap_or_else(|| evaluation.status.outcome(&evaluation.data, &set.output))
}

/// "Fee 2%" and not 0.02, where one rule decides and its cell says so, even in a column that also holds "$5".
fn outputs_as_typed(set: &RuleSet, evaluation: &Evaluation, document: &Document, mark: DecimalMark) -> Option<String> {
    let (&[rule], Value::Record(outputs)) = (&evaluation.winners[..], &evaluation.data) else { return None };
    let output = |name: &str, value: &Value| {
        let column = Column::Output(name.into(), Kind::Number);
        let (path, unit) = (column.path(rule), set.output.field(name).map_or("", |field| &field.schema.unit));
        let is_constant = document.get(&path).is_some_and(|cell| cell.is_number() && *cell == value.to_json());
        let shown = if is_constant && unit.is_empty() {
            column.typed(document, &path, mark)
        } else {
            shown::value(value, unit)
        };
        format!("{name} {shown}")
    };
    let outputs: Vec<String> = outputs.iter().map(|(name, value)| output(name, value)).collect();
    (!outputs.is_empty()).then(|| outputs.join(", "))
}
