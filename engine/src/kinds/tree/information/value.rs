//! The tree solved again for each thing that the news may say.

use super::event::Event;
use super::read::News;
use crate::base::cursor::Cursor;
use crate::base::error::{Error, Result};
use crate::base::notes::Notes;
use crate::base::number::{Computed, Number};
use crate::base::work::Work;
use crate::base::{faults, limits};
use crate::kinds::tree::fields::INFORMATION;
use crate::kinds::tree::{NodeKind, Rollback, Tree};

/// Units of `limits::WORK` for a signal's own row in the result.
const COST_OF_A_SIGNAL: usize = 300;

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Information {
    /// The names of its events.
    pub about: Vec<String>,
    pub is_a_list: bool,
    pub is_perfect: bool,
    /// The gain over the base case, before any fee.
    pub value: Number,
    pub perfect_value: Number,
    /// Those that are possible.
    pub signals: Vec<Signal>,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Signal {
    pub name: String,
    pub probability: Number,
    /// The branch to take at the first decision, if the tree begins with one.
    pub choice: Option<usize>,
}

/// What may be heard: its name, its chance, and the chances of each event's outcomes after it.
struct Message {
    name: String,
    probability: Number,
    beliefs: Vec<Vec<Number>>,
}

fn count_outcomes(events: &[Event]) -> usize {
    events.iter().map(|event| event.outcomes.len()).fold(1, usize::saturating_mul)
}

/// The `nth` way that some events can turn out, with the first changing slowest.
fn outcome(events: &[Event], mut nth: usize) -> Computed<Message> {
    let (mut names, mut probability, mut beliefs) = (Vec::new(), Number::ONE, Vec::new());
    for event in events.iter().rev() {
        let count = event.outcomes.len();
        let own = nth % count;
        nth /= count;
        names.insert(0, event.outcomes[own]);
        probability = probability.times(event.chances[own])?;
        beliefs.insert(0, (0..count).map(|outcome| usize::from(outcome == own).into()).collect());
    }
    Ok(Message { name: names.join(" / "), probability, beliefs })
}

/// By Bayes' rule.
fn signal(event: &Event, name: &str, likelihoods: &[Number]) -> Computed<Message> {
    let joint = event.chances.iter().zip(likelihoods).map(|(chance, likelihood)| chance.times(*likelihood));
    let joint = joint.collect::<Computed<Vec<_>>>()?;
    let probability = Number::sum(joint.iter().copied())?;
    let belief = joint.iter().filter(|_| probability.is_positive()).map(|joint| joint.over(probability));
    Ok(Message { name: name.into(), probability, beliefs: vec![belief.collect::<Computed<_>>()?] })
}

/// What hearing one of these first is worth, and what to do on each.
fn worth(
    messages: impl Iterator<Item = Computed<Message>>,
    events: &[Event],
    (tree, base): (&Tree, &Rollback),
    work: Work,
) -> Computed<(Number, Vec<Signal>)> {
    let (mut gamble, mut signals) = (Vec::new(), Vec::new());
    for message in messages.filter(|message| !message.as_ref().is_ok_and(|message| message.probability.is_zero())) {
        work.go_on()?;
        let (Message { name, probability, beliefs }, mut probabilities) = (message?, base.probabilities.clone());
        for (event, belief) in events.iter().zip(&beliefs) {
            event.branches.iter().for_each(|&(branch, outcome)| probabilities[branch] = belief[outcome]);
        }
        let rollback = tree.roll_back_from(probabilities, base.payoffs.clone())?;
        gamble.push((probability, rollback.root_gain));
        let choice = (tree.nodes[0].kind == NodeKind::Decision).then(|| rollback.choices[0]);
        signals.push(Signal { name, probability: probability.settled(), choice });
    }
    let gain = tree.attitude.worth(gamble.iter().copied(), base.scale)?.minus(base.root_gain)?;
    // A utility loses a few more digits than a sum does, and news that changes nothing must be worth exactly that.
    Ok((base.scale.result(gain.rounded(22).max(Number::ZERO))?, signals))
}

impl Information {
    /// For each item of the model's `information`.
    pub fn of_model(model: &Cursor, tree: &Tree, base: &Rollback, work: Work, notes: &mut Notes) -> Result<Vec<Self>> {
        let Some(given) = model.get(INFORMATION) else { return Ok(Vec::new()) };
        let not_a_list =
            || Error::invalid("The information is not a list.", r#"Give one such as [{"about": "Well"}]."#);
        let items = given.as_array().ok_or_else(|| model.fault(INFORMATION, not_a_list()))?;
        let (cost, mut spent) = (tree.cost_of_folding().saturating_add(COST_OF_A_SIGNAL), 0usize);
        let asked =
            faults::collect(items.iter().enumerate().filter(|(_, item)| !item.is_null()).map(|(index, item)| {
                let path = format!("{}/{index}", INFORMATION.path());
                let news = News::read(item, path.clone(), tree, base, notes)?;
                let rollbacks = count_outcomes(&news.events).saturating_add(news.signals.len());
                spent = spent.saturating_add(cost.saturating_mul(rollbacks));
                let hint = "Ask about fewer events at a time.".to_owned();
                limits::WORK.check(spent, &path).map(|()| news).map_err(|error| Error { hint, ..error })
            }))?;
        Ok(asked.iter().map(|news| Self::of(news, tree, base, work)).collect::<Computed<_>>()?)
    }

    /// That of one chance node's outcome; or of an expert who names it rightly with this chance, and otherwise names
    /// each of the others equally often.
    pub fn of_node(node: usize, accuracy: Option<Number>, tree: &Tree, base: &Rollback, work: Work) -> Result<Self> {
        let event = Event::at(node, tree, base)?;
        let count = event.outcomes.len();
        limits::STATES.check(count, "")?;
        limits::WORK.check(tree.cost_of_folding().saturating_mul(2 * count), "")?;
        let mut signals = Vec::new();
        if let Some(right) = accuracy.filter(|_| count > 1) {
            let wrong = Number::ONE.minus(right)?.over((count - 1).into())?;
            let chances =
                |named: usize| (0..count).map(|outcome| if outcome == named { right } else { wrong }).collect();
            signals.extend(event.outcomes.iter().enumerate().map(|(named, name)| (*name, chances(named))));
        }
        Ok(Self::of(&News { events: vec![event], is_a_list: false, signals }, tree, base, work)?)
    }

    fn of(news: &News, tree: &Tree, base: &Rollback, work: Work) -> Computed<Self> {
        let events = &news.events;
        let outcomes = (0..count_outcomes(events)).map(|nth| outcome(events, nth));
        let (perfect_value, of_outcomes) = worth(outcomes, events, (tree, base), work)?;
        let heard = news.signals.iter().map(|(name, likelihoods)| signal(&events[0], name, likelihoods));
        let is_perfect = news.signals.is_empty();
        let (value, signals) =
            if is_perfect { (perfect_value, of_outcomes) } else { worth(heard, events, (tree, base), work)? };
        let about = events.iter().map(|event| event.name.into()).collect();
        Ok(Self { about, is_a_list: news.is_a_list, is_perfect, value, perfect_value, signals })
    }
}
