//! The rules that an evaluation tried, as `evaluatedRules` lists them.

use std::io::{self, Write};

use serde_json::{Value, json};

use crate::kinds::rules::{Evaluation, Rule, RuleCell, RuleSet, Step};

/// Each rule's entries in a trace, written once: for each cell all but the value, and last for its condition.
#[derive(Debug)]
pub struct TraceParts(Vec<Vec<String>>);

impl TraceParts {
    pub fn of(set: &RuleSet) -> Self {
        let parts = |rule: &Rule| {
            let entry = |test| json!({"ruleId": rule.id, "matched": false, "failedTest": test}).to_string();
            let cell = |cell: &RuleCell| {
                entry(json!({"input": set.columns[cell.column].text, "test": cell.text, "value": null}))
            };
            let cells = rule.cells.iter().map(cell).map(|entry| entry.trim_end_matches("null}}").to_owned());
            cells.chain(rule.condition.iter().map(|condition| entry(json!({"condition": condition.0})))).collect()
        };
        Self(set.rules.iter().map(parts).collect())
    }
}

/// The entries of the rules that matched.
pub fn matches(set: &RuleSet, evaluation: &Evaluation) -> Vec<Value> {
    let entry = |(rule, why): &(usize, String)| {
        let id = &set.rules[*rule].id;
        json!({"ruleId": id, "matched": true, "explanation": why})
    };
    evaluation.matches.iter().map(entry).collect()
}

/// An entry for every rule that was tried.
pub fn write(
    body: &mut impl Write,
    set: &RuleSet,
    TraceParts(parts): &TraceParts,
    evaluation: &Evaluation,
) -> io::Result<()> {
    let rules = &set.rules;
    let mut matches = matches(set, evaluation).into_iter();
    let endings: Vec<String> = evaluation.seen.iter().map(|value| format!("{}}}}}", json!(value))).collect();
    body.write_all(b"[")?;
    for (rule, step) in evaluation.steps.iter().enumerate() {
        let pieces = match *step {
            Step::Matched => [&matches.next().unwrap_or_default().to_string(), ""],
            Step::Blank => [&json!({"ruleId": rules[rule].id, "matched": false}).to_string(), ""],
            Step::FailedCondition => [&parts[rule][rules[rule].cells.len()], ""],
            Step::FailedCell(at) => [&*parts[rule][at as usize], &endings[rules[rule].cells[at as usize].column]],
        };
        if rule > 0 {
            body.write_all(b",")?;
        }
        for piece in pieces {
            body.write_all(piece.as_bytes())?;
        }
    }
    body.write_all(b"]")
}
