//! One case through the rules: its result in words, and what became of each rule.

use serde::{Deserialize, Serialize};
use serde_json::Value as Json;

use super::form::{self, Case};
use crate::base::error::Result;
use crate::base::json::Object;
use crate::base::number::typed::DecimalMark;
use crate::base::words::{and_list, capitalized, shortened};
use crate::base::work::Work;
use crate::document::Document;
use crate::expression::{Moment, Value};
use crate::kinds::rules::edit::Column;
use crate::kinds::rules::model::{self, Graph};
use crate::kinds::rules::schema::Kind;
use crate::kinds::rules::{Analysis, Evaluation, RuleSet, Rules, Status, Step, Worked, shown};
use crate::present::solved::Solved;
use crate::view::question::Question;

const MOST_ANSWERS: usize = 4;
const MOST_REASONS: usize = 12;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct AskTrial {
    pub case: Case,
    pub mark: DecimalMark,
    /// As in `AskChecks`.
    pub focus: String,
    /// The time, for a DMN model that asks for it.
    pub now: String,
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
    /// Of a model: the inputs and decisions that got a value.
    pub values: Vec<NodeValue>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct NodeValue {
    pub name: String,
    pub is_a_decision: bool,
    pub value: String,
    /// Those that fired, as in `rule 2`.
    pub rules: String,
    pub reason: String,
    /// Whether it met a mistake, or the case ended there.
    pub has_failed: bool,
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
        let Some(analysis @ Analysis { set, .. }) = solved.as_kind() else { return Ok(Trial::default()) };
        let (input, case) = (form::input_of(set, &self.case, self.mark), self.case.clone());
        let evaluation = match set.evaluate(model::Case { input: &input, profile: None, now: Moment::read(&self.now) })
        {
            Ok(evaluation) => evaluation,
            Err(error) => {
                let (headline, explanation) = (error.message, "Give the settings below the table their values.".into());
                return Ok(Trial { case, standing: Standing::Invalid, headline, explanation, ..Trial::default() });
            }
        };
        let of_inputs = || evaluation.problems.iter().filter(|problem| problem.subject == "input");
        let problems = of_inputs().map(|problem| (problem.path.clone(), capitalized(&problem.reason))).collect();
        let trial = match &set.graph {
            Some(graph) => Trial { case, problems, ..of_a_model(analysis, graph, &evaluation, &self.focus) },
            None => Trial { case, problems, ..of_a_table(set, &evaluation) },
        };
        let missing: Vec<&str> =
            of_inputs().filter(|problem| problem.reason == "is required").map(|problem| &*problem.path).collect();
        let blank = || set.input.fields().iter().map(|own| &*own.name).filter(|name| !input.contains_key(*name));
        let is_dmn = set.graph.as_ref().is_some_and(|graph| graph.dialect.is_dmn());
        let standing = match evaluation.status {
            Status::InvalidInput | Status::NoMatch if is_dmn && blank().next().is_some() => {
                return Ok(Trial { explanation: format!("Fill in {} too.", and_list(blank())), ..trial });
            }
            Status::Ok if is_dmn && !evaluation.warnings.is_empty() => Standing::Unmatched,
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
            explanation: match evaluation.decisions().last().filter(|_| evaluation.status == Status::Ok) {
                Some(_) if standing == Standing::Unmatched => evaluation.warnings.join(" "),
                Some(last) => last.reason.clone(),
                None => evaluation.explanation,
            },
            ..trial
        })
    }
}

fn of_a_table(set: &RuleSet, evaluation: &Evaluation) -> Trial {
    let (marks, tried) = (marks(set, evaluation), evaluation.steps.len());
    let reason = |rule: usize| match &marks[rule] {
        Some(Mark::Failed { reason, .. }) => Some(format!("Rule {}: {reason}", set.rules[rule].id)),
        _ => None,
    };
    let reasons = (tried.saturating_sub(MOST_REASONS)..tried).filter_map(reason).collect();
    Trial {
        reasons,
        spotlight: evaluation.winners.first().copied().or(evaluation.broken_rule),
        marks,
        ..Trial::default()
    }
}

fn shown_value(graph: &Graph, worked: &Worked) -> String {
    let unit = graph.nodes[worked.node].schema[shown::UNIT_KEYWORD].as_str().unwrap_or_default();
    match &worked.value {
        Value::Null => "nothing".into(),
        Value::Text(text) => shortened(text, 80),
        Value::Record(_) => shortened(&Status::Ok.outcome(&worked.value, &Default::default()), 120),
        value => shown::value(value, unit),
    }
}

fn of_a_model(analysis: &Analysis, graph: &Graph, evaluation: &Evaluation, focus: &str) -> Trial {
    let stopped_at = evaluation
        .trace
        .last()
        .filter(|_| evaluation.status != Status::Ok && !graph.dialect.is_dmn())
        .map(|last| last.node);
    let value = |worked: &Worked| {
        // A DMN file's ids are for programs.
        let ids: Vec<String> = worked
            .own_rules()
            .map(|(place, id)| if graph.dialect.is_dmn() { (place + 1).to_string() } else { id.to_string() })
            .collect();
        NodeValue {
            name: worked.name.to_string(),
            is_a_decision: worked.is_a_decision,
            value: shown_value(graph, worked),
            rules: if ids.is_empty() {
                String::new()
            } else {
                format!("{} {}", if ids.len() == 1 { "rule" } else { "rules" }, and_list(ids))
            },
            reason: worked.reason.clone(),
            has_failed: !worked.mistakes.is_empty() || stopped_at == Some(worked.node),
        }
    };
    let values: Vec<NodeValue> =
        evaluation.trace.iter().filter(|worked| !matches!(worked.value, Value::Function(_))).map(value).collect();
    let steps = values.iter().filter(|own| own.is_a_decision).take(MOST_REASONS);
    let reasons = steps.map(|own| format!("{} is {}. {}", own.name, own.value, own.reason)).collect();
    let edited = evaluation.trace.iter().find(|worked| graph.nodes[worked.node].path == focus);
    Trial { values, reasons, ..edited.map(|worked| of_a_node(analysis, graph, evaluation, worked)).unwrap_or_default() }
}

/// What became of each rule of one table of a model.
fn of_a_node(analysis: &Analysis, graph: &Graph, evaluation: &Evaluation, worked: &Worked) -> Trial {
    let checked = analysis.tables.iter().find(|table| table.node == Some(worked.node));
    let mut trial = checked
        .map(|table| analysis.rules_of(table))
        .map(|set| of_a_table(set, &model::retrace(graph, set, evaluation, worked.node)))
        .unwrap_or_default();
    if graph.dialect.is_dmn() {
        for &(place, _) in worked.own_rules() {
            trial.marks.resize(trial.marks.len().max(place + 1), None);
            trial.marks[place] = Some(if worked.value.is_null() { Mark::MatchesToo } else { Mark::Decides });
        }
        trial.spotlight = worked.own_rules().next().map(|(place, _)| *place);
    }
    trial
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

fn headline(set: &Rules, evaluation: &Evaluation, document: &Document, mark: DecimalMark) -> String {
    if let Some(graph) = set.graph.as_ref().filter(|_| evaluation.status == Status::Ok) {
        let answers = evaluation.decisions().filter(|worked| graph.tops.contains(&worked.node)).take(MOST_ANSWERS);
        return answers
            .map(|worked| format!("{} {}", worked.name, shown_value(graph, worked)))
            .collect::<Vec<_>>()
            .join("; ");
    }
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
