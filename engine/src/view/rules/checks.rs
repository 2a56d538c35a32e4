//! What the checks found, and how the saved tests went. Each comes with a case for the form.

use serde::{Deserialize, Serialize};
use serde_json::Value as Json;

use super::form::{self, Case, FormField};
use crate::base::error::Result;
use crate::base::json::Object;
use crate::base::number::typed::DecimalMark;
use crate::base::work::Work;
use crate::document::Document;
use crate::kinds::rules::{Analysis, Finding, Flaw, Status};
use crate::present::solved::Solved;
use crate::view::question::Question;

const MOST_TESTS_SHOWN: usize = 200;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct AskChecks {
    pub mark: DecimalMark,
    /// The path of the decision that is being edited, in a model.
    pub focus: String,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Checks {
    pub form: Vec<FormField>,
    /// That of the last saved test, for the form to start with.
    pub usual_case: Option<Case>,
    pub findings: Vec<Found>,
    /// What to say if there are none.
    pub all_clear: String,
    /// Those that changed come first.
    pub tests: Vec<CheckedTest>,
    /// Each rule that can never fire, with why.
    pub unreachable: Vec<(usize, String)>,
    /// The rules with nothing in them yet, ascending.
    pub blank: Vec<usize>,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Found {
    pub message: String,
    /// One that shows it, if there is one.
    pub case: Option<Case>,
    /// The path of its decision, in a model.
    pub decision: Option<String>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct CheckedTest {
    pub index: usize,
    pub case: Case,
    pub passed: bool,
    pub message: String,
    pub status: Status,
    pub actual: Json,
}

impl Question for AskChecks {
    type Answer = Checks;

    fn answer(&self, solved: &Solved, _: &Document, _: Work) -> Result<Checks> {
        let Some(analysis) = solved.as_kind::<Analysis>() else { return Ok(Checks::default()) };
        let (set, mark) = (&analysis.set, self.mark);
        let case_of = |input| form::case_of(set, input, mark);
        let path_of = |node: Option<usize>| Some(set.graph.as_ref()?.nodes[node?].path.clone());
        let found = |message: &String, node, case| Found { message: message.clone(), case, decision: path_of(node) };
        let mut findings: Vec<Found> =
            analysis.broken.iter().map(|(node, fault)| found(fault, Some(*node), None)).collect();
        for table in &analysis.tables {
            findings.extend(table.faulty_outputs.iter().map(|(_, fault)| found(fault, table.node, None)));
            // The form has no place for the value of an earlier decision.
            let fits = |example: &&Object| example.keys().all(|key| set.input.field(key).is_some());
            findings.extend(
                table
                    .findings
                    .iter()
                    .map(|own| found(&own.message, table.node, own.example.as_ref().filter(fits).map(case_of))),
            );
        }
        let edited = analysis.tables.iter().find(|table| path_of(table.node).is_none_or(|path| path == self.focus));
        let rules = edited.map_or(&[][..], |table| &analysis.rules_of(table).rules);
        let unreachable = |found: &Finding| match (found.flaw, &found.rules[..]) {
            (Flaw::Unreachable, &[rule]) => Some((rule, found.message.clone())),
            _ => None,
        };
        let checked = |index: usize| {
            let result = &analysis.tests[index];
            CheckedTest {
                index,
                case: case_of(&set.tests[index].input),
                passed: result.passed,
                message: result.message.clone(),
                status: result.status,
                actual: result.actual.to_json(),
            }
        };
        let (passing, changed): (Vec<_>, Vec<_>) = (0..set.tests.len()).partition(|&test| analysis.tests[test].passed);
        Ok(Checks {
            form: form::fields(set, mark),
            usual_case: set.tests.last().map(|test| case_of(&test.input)),
            findings,
            all_clear: analysis.all_clear(),
            tests: changed.into_iter().chain(passing).take(MOST_TESTS_SHOWN).map(checked).collect(),
            unreachable: edited.iter().flat_map(|table| &table.findings).filter_map(unreachable).collect(),
            blank: (0..rules.len()).filter(|&rule| rules[rule].is_blank).collect(),
        })
    }
}
