//! What earlier calls said about each decision. The least recently used are forgotten first.

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use super::{Decision, items};
use crate::base::limits;
use crate::base::notes::Notes;
use crate::base::words::quoted;

/// Roughly what an item takes beyond its text.
const BYTES_PER_ITEM: usize = 160;

#[derive(Debug, Default)]
pub struct Memory {
    /// The most recently used is last.
    kept: VecDeque<Remembered>,
    has_forgotten: bool,
}

#[derive(Debug, Clone)]
pub struct Remembered {
    pub decision: Decision,
    issued: Issued,
    bytes: usize,
}

/// The ids generated for one decision, by kind and then by what the item was called.
#[derive(Debug, Clone, Default)]
struct Issued(BTreeMap<&'static str, BTreeMap<(String, usize), String>>);

impl Issued {
    /// Fills each empty id. An item gets the same one each time that it comes with the same label.
    fn fill(&mut self, kind: &'static str, items: Vec<(&mut String, String)>) {
        let issued = self.0.entry(kind).or_default();
        let given: BTreeSet<String> = items.iter().map(|(id, _)| id.to_string()).collect();
        let taken: BTreeSet<String> = issued.values().cloned().collect();
        let mut fresh =
            (1..).map(|number| format!("{kind}-{number}")).filter(|id| !given.contains(id) && !taken.contains(id));
        let mut repeats: BTreeMap<String, usize> = BTreeMap::new();
        for (id, label) in items.into_iter().filter(|(id, _)| id.is_empty()) {
            let nth = *repeats.entry(label.clone()).and_modify(|count| *count += 1).or_default();
            let known = issued.get(&(label.clone(), nth)).filter(|known| !given.contains(*known)).cloned();
            *id = known.or_else(|| fresh.next()).unwrap_or_default();
            issued.insert((label, nth), id.clone());
        }
    }
}

impl Memory {
    /// The decision as it stands after a call. Nothing is stored until `keep`.
    pub fn merge(&self, mut decision: Decision, notes: &mut Notes) -> Remembered {
        let earlier = self.kept.iter().find(|kept| kept.decision.id == decision.id);
        let mut issued = earlier.map(|kept| kept.issued.clone()).unwrap_or_default();
        issued
            .fill("option", decision.options.iter_mut().map(|option| (&mut option.id, option.name.clone())).collect());
        issued.fill(
            "criterion",
            decision
                .criteria
                .iter_mut()
                .flatten()
                .map(|criterion| (&mut criterion.id, criterion.name.clone()))
                .collect(),
        );
        let outcomes = decision.outcomes.iter_mut().flatten();
        issued.fill(
            "outcome",
            outcomes
                .map(|outcome| (&mut outcome.id, format!("{}\n{}", outcome.option_id, outcome.description)))
                .collect(),
        );
        if let Some(Remembered { decision: earlier, .. }) = earlier {
            decision.criteria = decision.criteria.or_else(|| earlier.criteria.clone());
            decision.evaluations = decision.evaluations.or_else(|| earlier.evaluations.clone());
            decision.outcomes = decision.outcomes.or_else(|| earlier.outcomes.clone());
            decision.gaps = decision.gaps.or_else(|| earlier.gaps.clone());
            decision.insights = decision.insights.or_else(|| earlier.insights.clone());
        } else if self.has_forgotten {
            notes.add(format!(
                "Nothing is remembered of {}. Old decisions are forgotten, so if it is not new, send all \
                its lists again.",
                quoted(&decision.id)
            ));
        }
        Remembered { bytes: size(&decision, &issued), decision, issued }
    }

    pub fn keep(&mut self, remembered: Remembered) {
        self.kept.retain(|kept| kept.decision.id != remembered.decision.id);
        self.kept.push_back(remembered);
        while self.kept.len() > limits::DECISIONS_REMEMBERED
            || self.kept.iter().map(|kept| kept.bytes).sum::<usize>() > limits::BYTES_REMEMBERED
        {
            self.kept.pop_front();
            self.has_forgotten = true;
        }
    }
}

fn size(decision: &Decision, issued: &Issued) -> usize {
    let Decision { id, statement, time_horizon, stakeholders, constraints, recommendation, options, .. } = decision;
    let texts = [id, statement, time_horizon]
        .into_iter()
        .chain(stakeholders)
        .chain(constraints)
        .chain(recommendation)
        .chain(items(&decision.insights));
    texts
        .map(String::len)
        .chain(options.iter().map(|option| option.id.len() + option.name.len() + option.description.len()))
        .chain(
            items(&decision.criteria)
                .iter()
                .map(|criterion| criterion.id.len() + criterion.name.len() + criterion.description.len()),
        )
        .chain(items(&decision.evaluations).iter().map(|evaluation| {
            evaluation.criterion_id.len() + evaluation.option_id.len() + evaluation.justification.len()
        }))
        .chain(
            items(&decision.outcomes)
                .iter()
                .map(|outcome| outcome.id.len() + outcome.option_id.len() + outcome.description.len()),
        )
        .chain(items(&decision.gaps).iter().map(|gap| gap.description.len() + gap.research_method.len()))
        .chain(issued.0.values().flat_map(BTreeMap::keys).map(|(label, _)| label.len()))
        .map(|bytes| bytes + BYTES_PER_ITEM)
        .sum()
}
