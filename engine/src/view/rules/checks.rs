//! What the checks found, and how the saved tests went. Each comes with a case for the form.

use serde::{Deserialize, Serialize};
use serde_json::Value as Json;

use super::form::{self, Case, FormField};
use crate::base::error::Result;
use crate::base::number::typed::DecimalMark;
use crate::base::work::Work;
use crate::document::Document;
use crate::kinds::rules::{Analysis, Finding, Flaw, Status};
use crate::present::solved::Solved;
use crate::view::question::Question;

const MOST_TESTS_SHOWN: usize = 200;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct AskChecks(pub DecimalMark);

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Checks {
    pub form: Vec<FormField>,
    /// That of the last saved test, for the form to start with.
    pub usual_case: Option<Case>,
    /// Each with a case that shows it, if there is one.
    pub findings: Vec<(String, Option<Case>)>,
    /// What to say if there are none.
    pub all_clear: String,
    /// Those that changed come first.
    pub tests: Vec<CheckedTest>,
    /// Each rule that can never fire, with why.
    pub unreachable: Vec<(usize, String)>,
    /// The rules with nothing in them yet, ascending.
    pub blank: Vec<usize>,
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
        let (set, mark) = (&analysis.set, self.0);
        let case_of = |input| form::case_of(set, input, mark);
        let faults = analysis.faulty_outputs.iter().map(|(_, fault)| (fault.clone(), None));
        let shown = analysis.findings.iter().map(|found| (found.message.clone(), found.example.as_ref().map(case_of)));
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
            findings: faults.chain(shown).collect(),
            all_clear: analysis.all_clear(),
            tests: changed.into_iter().chain(passing).take(MOST_TESTS_SHOWN).map(checked).collect(),
            unreachable: analysis.findings.iter().filter_map(unreachable).collect(),
            blank: (0..set.rules.len()).filter(|&rule| set.rules[rule].is_blank).collect(),
        })
    }
}
