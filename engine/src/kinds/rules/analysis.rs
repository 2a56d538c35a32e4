//! A rule set with its findings and the results of its saved tests.

use super::evaluate::Run;
use super::{Finding, Flaw, HitPolicy, RuleSet, TestResult, findings};
use crate::base::error::Result;
use crate::base::json::Object;
use crate::base::notes::Notes;
use crate::base::words::{and_list, counted, quoted, quoted_list};
use crate::base::work::Work;
use crate::expression::Value;
use crate::present::verdict::{Firmness, Verdict};

#[derive(Debug)]
pub struct Analysis {
    pub set: RuleSet,
    pub findings: Vec<Finding>,
    /// Whether the findings are all there are.
    pub is_complete: bool,
    /// Each rule whose outputs are the same for every input and are not valid, with why.
    pub faulty_outputs: Vec<(usize, String)>,
    /// One for each of the set's tests.
    pub tests: Vec<TestResult>,
}

impl RuleSet {
    fn has_constant_output(&self, rule: usize) -> bool {
        let is_known = |slot| slot == self.input.fields().len() && self.profile.is_some();
        self.rules[rule].emit.iter().all(|(_, expression)| expression.uses.slots().all(is_known))
    }

    /// A rule's outputs, if they are valid and the same for every input.
    pub(super) fn constant_output(&self, rule: usize) -> Option<Value> {
        self.has_constant_output(rule).then(|| Run::new(self).output(Some(rule), &self.rules[rule].emit).ok())?
    }
}

impl Analysis {
    /// The budget is for the findings.
    pub fn of_model(model: &Object, work: Work, notes: &mut Notes) -> Result<Self> {
        let set = RuleSet::read(model, notes)?;
        let (mut run, mut faulty_outputs) = (Run::new(&set), Vec::new());
        let (blank, written): (Vec<_>, Vec<_>) = (0..set.rules.len()).partition(|rule| set.rules[*rule].is_blank);
        match quoted_list(blank.iter().map(|rule| &set.rules[*rule].id)) {
            _ if blank.is_empty() => {}
            id if blank.len() == 1 => notes.add(format!("Rule {id} is blank, so it does not count.")),
            ids => notes.add(format!("Rules {ids} are blank, so they do not count.")),
        }
        for rule in written.into_iter().filter(|rule| set.policy != HitPolicy::Count && set.has_constant_output(*rule))
        {
            if let Err((_, reason)) = run.output(Some(rule), &set.rules[rule].emit) {
                faulty_outputs
                    .push((rule, format!("Rule {} fails whenever it fires. {reason}", quoted(&set.rules[rule].id))));
            }
        }
        notes.extend(faulty_outputs.iter().map(|(_, fault)| fault.clone()).chain(run.take_warnings()));
        let (findings, is_complete) = findings::find(&set, work.stage(0, 80), notes);
        work.go_on()?;
        let mut tests = Vec::new();
        for test in &set.tests {
            work.stage(80, 100).reach(tests.len(), set.tests.len())?;
            tests.push(test.run(&set));
        }
        Ok(Self { set, findings, is_complete, faulty_outputs, tests })
    }

    /// Each failing test, as a sentence or two.
    pub fn failures(&self) -> Vec<String> {
        let failing = self.set.tests.iter().zip(&self.tests).filter(|(_, result)| !result.passed);
        failing.map(|(test, result)| format!("The test {} fails. {}", quoted(&test.name), result.message)).collect()
    }

    /// Each finding and faulty output, as a sentence or two.
    pub fn flaws(&self) -> Vec<String> {
        self.faulty_outputs
            .iter()
            .map(|(_, fault)| fault)
            .chain(self.findings.iter().map(|finding| &finding.message))
            .cloned()
            .collect()
    }

    /// What to say if there are no findings: what was looked for, and what was not.
    pub fn all_clear(&self) -> String {
        let sentence = match self.set.policy {
            _ if !self.is_complete => "Not everything could be analysed. Nothing was found in the part that could.",
            HitPolicy::First => {
                "No gaps, unreachable rules or ranges that run into each other were found. \
                Where a special case and a general rule both match, the first wins."
            }
            HitPolicy::Unique => "No gaps, overlaps or unreachable rules were found.",
            HitPolicy::Any => "No gaps, unreachable rules or overlaps with different outputs were found.",
            HitPolicy::Priority => {
                "No gaps or unreachable rules were found. Overlaps were not looked for, since priority settles them."
            }
            _ => {
                "No unreachable rules were found. \
                Gaps and overlaps were not looked for, since any number of rules may match."
            }
        };
        sentence.into()
    }

    pub fn verdict(&self) -> Verdict {
        let (set, failures) = (&self.set, self.failures());
        let rules = counted(set.rules.iter().filter(|rule| !rule.is_blank).count(), "rule", "rules");
        let tests = match (self.tests.len(), failures.len()) {
            (0, _) => "No tests are saved.".into(),
            (1, 0) => "The saved test passes.".into(),
            (all, 0) => format!("All {all} saved tests pass."),
            (all, 1) => format!("1 of {} fails.", counted(all, "saved test", "saved tests")),
            (all, failing) => format!("{failing} of {all} saved tests fail."),
        };
        let count = |flaw| self.findings.iter().filter(|finding| finding.flaw == flaw).count();
        let tally = [
            (self.faulty_outputs.len(), "invalid output", "invalid outputs"),
            (count(Flaw::Gap), "gap", "gaps"),
            (count(Flaw::Overlap), "overlap", "overlaps"),
            (count(Flaw::Unreachable), "unreachable rule", "unreachable rules"),
        ];
        let tally = and_list(
            tally.into_iter().filter(|(count, _, _)| *count > 0).map(|(count, one, many)| counted(count, one, many)),
        );
        let found = format!("The checks found {} in {rules}.", if tally.is_empty() { "nothing wrong" } else { &tally });
        if let Some(choice) = failures.into_iter().chain(self.flaws()).next() {
            return Verdict { choice, caveat: format!("{found} {tests}"), firmness: Firmness::Flawed };
        }
        let (choice, caveat) = match set.policy {
            _ if !self.is_complete => (self.all_clear(), tests),
            HitPolicy::Unique if set.default.is_none() => {
                ("Every input matches exactly one rule.".into(), format!("{found} {tests}"))
            }
            policy if policy.is_single_hit() => {
                ("Every input is covered, and every rule can fire.".into(), format!("{found} {tests}"))
            }
            _ => ("Every rule can fire.".into(), format!("{found} {tests}")),
        };
        Verdict { choice, caveat, firmness: Firmness::Sound }
    }
}
