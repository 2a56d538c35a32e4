//! Finding decisions and predictions.

use std::collections::BTreeSet;

use serde_json::{Value, json};

use super::search::{Words, folded};
use super::{Decision, Journal, Thread, is_standing, text};
use crate::base::json::Object;
use crate::expression::Moment;

/// Every filter must hold. An empty one is ignored.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Query {
    /// Words in any order, anywhere in a decision or its history.
    pub search: String,
    /// One phrase in the problem, the solution or the rejected alternatives.
    pub keyword: String,
    pub technology: String,
    pub domain: String,
    pub status: String,
    pub decision_id: String,
}

impl Journal {
    /// The places of the decisions that match, newest first.
    pub fn find(&self, query: &Query) -> impl Iterator<Item = usize> {
        let [keyword, technology, domain] =
            [&query.keyword, &query.technology, &query.domain].map(|wanted| folded(wanted));
        let finder = memchr::memmem::Finder::new(&*keyword).into_owned();
        let words = Words::of(&query.search);
        let matches = move |decision: &Decision| {
            (query.decision_id.is_empty() || *decision.id == query.decision_id)
                && (technology.is_empty() || decision.technologies.contains(&technology))
                && (domain.is_empty() || decision.domain.contains(&*domain))
                && finder.find(&self.searched.as_bytes()[decision.text.start..decision.keyword_end]).is_some()
                && (query.status.is_empty() || self.status(decision) == query.status)
                && words.are_in(&self.searched[decision.text.clone()], || self.later_words(decision))
        };
        self.newest_first.iter().map(|(_, place)| *place).filter(move |place| matches(&self.decisions[*place]))
    }

    /// What is searched of a decision, beyond its own line.
    fn later_words(&self, decision: &Decision) -> [&str; 3] {
        let thread = &self.threads[&decision.id];
        // The usual status is not shown, and would make "act" find everything.
        let status = match &**thread.status.as_ref().unwrap_or(&decision.status) {
            "SUPERSEDED" => "superseded",
            "DEPRECATED" => "deprecated",
            "PROPOSED" => "proposed",
            _ => "",
        };
        [&thread.searched, &thread.successor, status]
    }

    fn status<'a>(&'a self, decision: &'a Decision) -> &'a str {
        self.thread_of(decision).and_then(|thread| thread.status.as_ref()).unwrap_or(&decision.status)
    }

    /// Updates are for the last decision that has their id.
    fn thread_of(&self, decision: &Decision) -> Option<&Thread> {
        self.threads
            .get(&decision.id)
            .filter(|thread| thread.decision.is_some_and(|last| self.decisions[last].line == decision.line))
    }

    /// A decision as stored, but with its current status.
    pub fn decision(&self, place: usize) -> Object {
        let decision = &self.decisions[place];
        let mut record = self.record(&decision.line);
        for update in self.thread_of(decision).iter().flat_map(|thread| &thread.updates).map(|line| self.record(line)) {
            if is_standing(text(&update, "status")) {
                record.shift_remove("superseded_by");
            }
            let changes = update
                .into_iter()
                .filter(|(key, value)| value.is_string() && ["status", "superseded_by"].contains(&key.as_str()));
            record.extend(changes);
        }
        record
    }

    /// The same with its `predictions`, each with its `outcomes`, and its `lessons`. All are oldest first.
    pub fn decision_with_history(&self, place: usize) -> Object {
        let (mut record, thread) = (self.decision(place), &self.threads[&self.decisions[place].id]);
        record.insert("predictions".into(), thread.predictions.iter().filter_map(|id| self.prediction(id)).collect());
        let updates =
            thread.updates.iter().map(|line| self.record(line)).filter(|update| !text(update, "lesson").is_empty());
        record.insert(
            "lessons".into(),
            updates.map(|update| json!({"ts": update.get("ts"), "lesson": update["lesson"]})).collect(),
        );
        record
    }

    pub fn awaits_an_outcome(&self, place: usize) -> bool {
        self.threads[&self.decisions[place].id].predictions.iter().any(|id| self.open_at(id).is_some())
    }

    pub fn place_of(&self, decision_id: &str) -> Option<usize> {
        self.threads.get(decision_id)?.decision
    }

    /// A prediction as stored, with its `outcomes`.
    pub fn prediction(&self, id: &str) -> Option<Object> {
        let prediction = self.predictions.get(id)?;
        let mut record = self.record(prediction.line.as_ref()?);
        record
            .insert("outcomes".into(), prediction.outcomes.iter().map(|line| Value::from(self.record(line))).collect());
        Some(record)
    }

    /// Where a prediction with no outcome is in the log.
    pub fn open_at(&self, id: &str) -> Option<usize> {
        self.predictions
            .get(id)
            .filter(|prediction| prediction.outcomes.is_empty())?
            .line
            .as_ref()
            .map(|line| line.start)
    }

    /// The predictions with no outcome, in the log's order.
    pub fn open(&self) -> Vec<&str> {
        let placed = self.predictions.keys().filter_map(|id| Some((self.open_at(id)?, &**id)));
        placed.collect::<BTreeSet<_>>().into_iter().map(|(_, id)| id).collect()
    }

    /// Those of them whose date has come, the longest overdue first.
    pub fn due(&self, now: Moment) -> impl Iterator<Item = &str> {
        self.awaited.iter().take_while(move |(due, _)| *due <= now.local.date()).map(|(_, id)| &**id)
    }

    /// Every technology, in lower case and in order.
    pub fn technologies(&self) -> BTreeSet<&str> {
        self.decisions.iter().flat_map(|decision| &decision.technologies).map(|name| &**name).collect()
    }
}
