//! The outcome gate: a reminder, which blocks nothing, of the predictions that wait for an outcome.

use std::collections::BTreeMap;

use crate::base::words::counted;
use crate::expression::Moment;
use crate::journal::{Journal, text};

/// An old journal may have thousands that are due. `journal-report` lists them all.
const MOST_DUE: usize = 200;

/// The predictions that this session recorded.
#[derive(Debug, Default)]
pub struct Gate {
    /// Each with its time, until it has been seen in the journal. A write that failed leaves its id to someone else.
    unconfirmed: Vec<(String, String)>,
    own: Vec<String>,
}

impl Gate {
    pub fn watch(&mut self, ids: &[String], now: Moment) {
        self.unconfirmed.extend(ids.iter().map(|id| (id.clone(), now.stamp())));
    }

    /// `new` are those that are about to be written.
    pub fn reminder(&mut self, journal: &Journal, new: &[String], now: Moment) -> Option<String> {
        let is_ours = |(id, time): &(String, String)| {
            journal.prediction(id).is_some_and(|prediction| text(&prediction, "ts") == time)
        };
        self.own.extend(self.unconfirmed.drain(..).filter(is_ours).map(|(id, _)| id));
        self.own.retain(|id| journal.open_at(id).is_some());
        let mut due = journal.due(now);
        let pending = self.own.iter().map(String::as_str).chain(due.by_ref().take(MOST_DUE));
        let in_order: BTreeMap<_, _> = pending.map(|id| (journal.open_at(id), id)).collect();
        let ids: Vec<&str> = in_order.into_values().chain(new.iter().map(String::as_str)).collect();
        if ids.is_empty() {
            return None;
        }
        let (all, listed) = (journal.open_count + new.len(), ids.join(", "));
        let which = match all.saturating_sub(ids.len()) {
            0 => format!(": {listed}."),
            others => {
                let more = if due.next().is_some() { ", of which more are due" } else { "" };
                format!(". Recorded in this session, or due: {listed}. journal-report lists the other {others}{more}.")
            }
        };
        let count = counted(all, "prediction has", "predictions have");
        Some(format!("{count} no outcome yet{which} When a result is known, call record-outcome."))
    }
}
