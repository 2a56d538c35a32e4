//! A rule set with its findings and the results of its saved tests.

use std::collections::BTreeMap;

use serde_json::Value as Json;

use super::evaluate::Run;
use super::model::{self, Body, Graph, Role};
use super::{Finding, Flaw, HitPolicy, RuleSet, Rules, TestResult, findings};
use crate::base::error::Result;
use crate::base::json::Object;
use crate::base::limits;
use crate::base::notes::Notes;
use crate::base::words::{and_list, counted, quoted, quoted_list};
use crate::base::work::Work;
use crate::expression::Value;
use crate::present::verdict::{Firmness, Verdict};

#[derive(Debug)]
pub struct Analysis {
    pub set: Rules,
    /// That of a rule set, or one for each table of a model that could be checked.
    pub tables: Vec<Checked>,
    /// Each part of a DMN model that cannot be worked out, by its node, as a sentence or two.
    pub broken: Vec<(usize, String)>,
    /// Whether the findings are all there are.
    pub is_complete: bool,
    /// One for each of the set's tests.
    pub tests: Vec<TestResult>,
}

#[derive(Debug)]
pub struct Checked {
    /// Its place in a model's graph.
    pub node: Option<usize>,
    /// A table of a DMN model, as a rule set.
    converted: Option<RuleSet>,
    pub findings: Vec<Finding>,
    is_complete: bool,
    /// Each rule whose outputs are the same for every input and are not valid, with why.
    pub faulty_outputs: Vec<(usize, String)>,
}

impl RuleSet {
    fn has_constant_output(&self, rule: usize) -> bool {
        let is_known = |slot| slot == self.input.fields().len() && self.profile.is_some();
        self.rules[rule].emit.iter().all(|(_, own)| !own.is_open_ended && own.uses.slots().all(is_known))
    }

    /// A rule's outputs, if they are valid and the same for every input.
    pub(super) fn constant_output(&self, rule: usize) -> Option<Value> {
        self.has_constant_output(rule).then(|| Run::new(self).output(Some(rule), &self.rules[rule].emit).ok())?
    }
}

impl Checked {
    fn of(set: &RuleSet, work: Work, notes: &mut Notes) -> Self {
        let (mut run, mut faulty_outputs) = (Run::new(set), Vec::new());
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
        let (findings, is_complete) = findings::find(set, work, notes);
        Self { node: None, converted: None, findings, is_complete, faulty_outputs }
    }

    /// The same for a table of a model, whose name goes before all that is said of it.
    fn of_node(node: usize, set: &RuleSet, work: Work, notes: &mut Notes) -> Self {
        let (mut own_notes, prefix) = (Notes::default(), format!("In {}: ", quoted(&set.id)));
        let mut checked = Self::of(set, work, &mut own_notes);
        notes.extend(own_notes.to_vec().into_iter().map(|note| format!("{prefix}{note}")));
        let findings = checked.findings.iter_mut().map(|finding| &mut finding.message);
        findings
            .chain(checked.faulty_outputs.iter_mut().map(|(_, fault)| fault))
            .for_each(|text| text.insert_str(0, &prefix));
        Self { node: Some(node), ..checked }
    }
}

/// Each table is checked against what the decisions before it can give. Also says whether every one could be.
fn check_tables(graph: &Graph, model: &Object, work: Work, notes: &mut Notes) -> (Vec<Checked>, bool) {
    let written = |node: usize| model["decisions"].pointer(graph.nodes[node].path.strip_prefix("/decisions")?);
    let is_a_table = |node: &usize| {
        !matches!(graph.nodes[*node].body, Body::Broken(_)) && written(*node).is_some_and(|own| own["rules"].is_array())
    };
    let tables: Vec<usize> = graph.order.iter().copied().filter(is_a_table).collect();
    let (mut checked, mut results, mut left_out) = (Vec::new(), BTreeMap::<usize, Json>::new(), Vec::new());
    for (index, &node) in tables.iter().enumerate() {
        let (own, work) = (&graph.nodes[node], work.part(index, tables.len()).with_budget(work.budget / tables.len()));
        if let Body::Table(set) = &own.body {
            checked.push(Checked::of_node(node, set, work, notes));
            continue;
        }
        let read = |known: &dyn Fn(usize) -> Option<Json>| {
            let model = model::table_as_rule_set(graph, own, written(node)?, known)?;
            Some((RuleSet::read(&model, &mut Notes::default()).ok()?, model))
        };
        match read(&|other| results.get(&other).cloned()).or_else(|| read(&|_| None)) {
            Some((set, model)) => {
                results.insert(node, model::schema_of_value(&set, &model["outputSchema"]).0);
                let table = Checked::of_node(node, &set, work, notes);
                checked.push(Checked { converted: Some(set), ..table });
            }
            None => left_out.push(&*own.name),
        }
    }
    if !left_out.is_empty() {
        notes.add(format!(
            "Gaps and overlaps were not looked for in {}, which a rule set cannot express.",
            quoted_list(&left_out)
        ));
    }
    (checked, left_out.is_empty())
}

fn broken_parts(graph: &Graph) -> Vec<(usize, String)> {
    let mut broken = Vec::new();
    for (index, node) in graph.nodes.iter().enumerate().filter(|(_, node)| node.role != Role::Input) {
        let whole = if let Body::Broken(fault) = &node.body { Some(fault) } else { None };
        broken.extend(
            whole
                .into_iter()
                .chain(node.mistakes.iter().take(3))
                .cloned()
                .chain(node.undeclared.iter().filter_map(|name| graph.unknown_name(name)).take(3))
                .map(|fault| (index, fault.about(&node.described()).to_string())),
        );
    }
    broken
}

impl Analysis {
    /// The budget is for the findings.
    pub fn of_model(model: &Object, work: Work, notes: &mut Notes) -> Result<Self> {
        let set = Rules::read(model, notes)?;
        let (tables, are_all) = match &set.graph {
            Some(graph) => check_tables(graph, model, work.stage(0, 80), notes),
            None => (vec![Checked::of(&set, work.stage(0, 80), notes)], true),
        };
        work.go_on()?;
        let (mut tests, mut spent) = (Vec::new(), 0);
        for test in &set.tests {
            work.stage(80, 100).reach(tests.len(), set.tests.len())?;
            limits::WORK.check(spent, "/tests")?;
            tests.push(test.run(&set));
            spent += tests.last().map_or(0, |result| result.spent);
        }
        let is_complete = are_all && tables.iter().all(|table| table.is_complete);
        let broken = set.graph.as_deref().map(broken_parts).unwrap_or_default();
        Ok(Self { set, tables, broken, is_complete, tests })
    }

    /// The rules that were checked.
    pub fn rules_of<'a>(&'a self, table: &'a Checked) -> &'a RuleSet {
        let body = table.node.zip(self.set.graph.as_ref()).map(|(node, graph)| &graph.nodes[node].body);
        match (&table.converted, body) {
            (Some(set), _) => set,
            (_, Some(Body::Table(set))) => set,
            _ => &self.set,
        }
    }

    pub fn findings(&self) -> impl Iterator<Item = &Finding> {
        self.tables.iter().flat_map(|table| &table.findings)
    }

    /// What is wrong besides the findings, each as a sentence or two.
    pub fn faults(&self) -> impl Iterator<Item = &String> {
        self.broken.iter().chain(self.tables.iter().flat_map(|table| &table.faulty_outputs)).map(|(_, fault)| fault)
    }

    /// As in `12 rules`, or `3 decisions with 12 rules`.
    pub fn size(&self) -> String {
        let rules = self.tables.iter().flat_map(|table| &self.rules_of(table).rules).filter(|rule| !rule.is_blank);
        match (counted(rules.count(), "rule", "rules"), &self.set.graph) {
            (rules, None) => rules,
            (rules, Some(graph)) => {
                let decisions = counted(graph.own(Role::Decision).count(), "decision", "decisions");
                if self.tables.is_empty() { decisions } else { format!("{decisions} with {rules}") }
            }
        }
    }

    /// Each failing test, as a sentence or two.
    pub fn failures(&self) -> Vec<String> {
        let failing = self.set.tests.iter().zip(&self.tests).filter(|(_, result)| !result.passed);
        failing.map(|(test, result)| format!("The test {} fails. {}", quoted(&test.name), result.message)).collect()
    }

    /// Each finding and faulty output, as a sentence or two.
    pub fn flaws(&self) -> Vec<String> {
        self.faults().chain(self.findings().map(|finding| &finding.message)).cloned().collect()
    }

    /// What to say if there are no findings: what was looked for, and what was not.
    pub fn all_clear(&self) -> String {
        let sentence = match self.set.policy {
            _ if !self.is_complete => "Not everything could be analysed. Nothing was found in the part that could.",
            _ if self.tables.is_empty() => "Every decision can be read. There is no table to check for gaps.",
            _ if self.set.graph.is_some() => "No gaps, overlaps or unreachable rules were found in any table.",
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
        let rules = self.size();
        let tests = match (self.tests.len(), failures.len()) {
            (0, _) => "No tests are saved.".into(),
            (1, 0) => "The saved test passes.".into(),
            (all, 0) => format!("All {all} saved tests pass."),
            (all, 1) => format!("1 of {} fails.", counted(all, "saved test", "saved tests")),
            (all, failing) => format!("{failing} of {all} saved tests fail."),
        };
        let count = |flaw| self.findings().filter(|finding| finding.flaw == flaw).count();
        let tally = [
            (self.broken.len(), "broken expression", "broken expressions"),
            (self.faults().count() - self.broken.len(), "invalid output", "invalid outputs"),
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
            _ if set.graph.is_some() => (self.all_clear(), format!("{found} {tests}")),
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
