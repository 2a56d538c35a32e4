//! What one version of a decision comes to, and how that differs from another's.

use std::collections::{BTreeMap, BTreeSet};

use crate::base::error::Result;
use crate::base::notes::Notes;
use crate::base::words::{and_list, quoted, quoted_list};
use crate::base::work::Work;
use crate::document::{Document, Kind};
use crate::kinds::matrix::edit::members;
use crate::kinds::matrix::outline::Solution;
use crate::kinds::matrix::warnings::Ranked;
use crate::kinds::rules::Rules;
use crate::kinds::{payoffs, rules, tree};
use crate::present::outline::Choices;
use crate::present::solved::Solved;
use crate::present::verdict::Verdict;

pub struct Standing {
    /// Led by the first warning, if there is one.
    pub verdict: Result<Verdict>,
    solved: Option<Solved>,
    plan: Plan,
    /// Where options are chosen together, and so none is the best.
    set: Option<BTreeSet<String>>,
}

/// For each decision that is reached, by the names on the way to it, all the choices that tie for best.
type Plan = BTreeMap<Vec<String>, BTreeSet<String>>;

impl Standing {
    pub(super) fn of(document: &Document) -> Self {
        let solve = || {
            let solved = document.solve(Work::FULL, &mut Notes::default())?;
            Ok((solved.conclusion()?.warned(), plan_of(document, &solved)?, solved))
        };
        match solve() {
            Ok((verdict, plan, solved)) => {
                Self { verdict: Ok(verdict), set: set_of(&solved), solved: Some(solved), plan }
            }
            Err(error) => Self { verdict: Err(error), solved: None, plan: Plan::new(), set: None },
        }
    }

    pub(super) fn rule_set(&self) -> Option<&Rules> {
        Some(&self.solved.as_ref()?.as_kind::<rules::Analysis>()?.set)
    }
}

fn plan_of(document: &Document, solved: &Solved) -> Result<Plan> {
    let at_once = |best: Vec<&str>| Plan::from([(Vec::new(), best.into_iter().map(String::from).collect())]);
    if document.kind() == Kind::Matrix && !members::all(document).is_empty() {
        return Ok(at_once(members::kept_group(document, Work::FULL, &mut Notes::default())?.winners()));
    }
    if let Some(matrix) = solved.as_kind::<Solution>() {
        return Ok(at_once(matrix.analysis.winners()));
    }
    Ok(match solved.as_kind::<payoffs::Analysis>() {
        Some(payoffs::Analysis { tree: Some(tree), table, .. }) if table.test.is_some() => policy_of(tree),
        Some(table) => at_once(table.deciding().into_iter().flat_map(|judgment| table.names(&judgment.best)).collect()),
        None => solved.as_kind().map(policy_of).unwrap_or_default(),
    })
}

/// Empty if there is a budget, but no set can be chosen.
fn set_of(solved: &Solved) -> Option<BTreeSet<String>> {
    solved.as_kind::<Solution>()?.portfolio.as_ref()?;
    let Choices { options, set, .. } = solved.choices();
    Some(set.into_iter().flatten().map(|option| options[option].clone()).collect())
}

fn effect_on_set(was: &BTreeSet<String>, is: &BTreeSet<String>) -> (bool, Vec<String>) {
    let moves =
        [("gains", is.difference(was)), ("loses", was.difference(is))].map(|(verb, names)| (verb, quoted_list(names)));
    let moves: Vec<String> =
        moves.iter().filter(|(_, names)| !names.is_empty()).map(|(verb, names)| format!("{verb} {names}")).collect();
    let effect = if moves.is_empty() { "is the same".into() } else { moves.join(", and ") };
    (!moves.is_empty(), vec![format!("The chosen set {effect}.")])
}

fn policy_of(analysis: &tree::Analysis) -> Plan {
    let decision = |step: &tree::Step| {
        let best = step.tied_with.iter().chain([&step.choice]).map(|branch| analysis.name(*branch).to_owned());
        (analysis.tree.route_names(step.node).into_iter().map(String::from).collect(), best.collect())
    };
    analysis.advice().iter().map(decision).collect()
}

fn in_words(best: &BTreeSet<String>) -> String {
    let names = and_list(best.iter().map(|name| quoted(name)));
    if best.len() > 1 { format!("a tie between {names}") } else { names }
}

/// Whether any decision that both versions reach goes another way, and how. A new name alone is no other choice.
pub fn effects(before: &Standing, after: &Standing, renamed: &BTreeMap<String, String>) -> (bool, Vec<String>) {
    let new_name = |name: &String| renamed.get(name).unwrap_or(name).clone();
    match (&before.set, &after.set) {
        (Some(was), Some(is)) => return effect_on_set(&was.iter().map(new_name).collect(), is),
        (None, Some(_)) => return (true, vec!["The choice changed from one option to a set.".into()]),
        (Some(_), None) => return (true, vec!["The choice changed from a set to one option.".into()]),
        (None, None) => {}
    }
    let (mut effects, mut shared) = (Vec::new(), 0);
    for (route, was) in &before.plan {
        let found = after.plan.get_key_value(route);
        let found = found.or_else(|| after.plan.get_key_value(&route.iter().map(new_name).collect::<Vec<_>>()));
        let Some((route, is)) = found else { continue };
        shared += 1;
        if was != is && was.iter().map(new_name).collect::<BTreeSet<_>>() != *is {
            let after = if route.is_empty() { String::new() } else { format!(" after \"{}\"", route.join(" › ")) };
            effects.push(format!("The choice{after} changed from {} to {}.", in_words(was), in_words(is)));
        }
    }
    if shared == 0 && before.plan != after.plan {
        effects.push("The choice changed: there are other decisions to make.".into());
    }
    match after.plan.get(&Vec::new()) {
        _ if !effects.is_empty() => (true, effects),
        Some(best) => (false, vec![format!("The choice is still {}.", in_words(best))]),
        None => (false, vec!["The choices are the same.".into()]),
    }
}
