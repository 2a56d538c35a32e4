//! Taking in a log's bytes as they come. Reading is lenient: nothing was ever validated in old logs.

use std::cmp::Reverse;

use super::search::{add_words, folded};
use super::{Decision, Journal, Line, Validation, attached, is_standing, line, text, texts};
use crate::base::json::Object;
use crate::base::number::Number;
use crate::expression::Moment;

fn number(record: &Object, key: &str) -> Option<Number> {
    Number::read(text(record, key)).ok().map(|read| read.value)
}

impl Journal {
    /// An empty journal, in which a time with no offset has that of `now`.
    pub fn new(now: Option<Moment>) -> Self {
        Self { zone: now, ..Self::default() }
    }

    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    pub fn decision_count(&self) -> usize {
        self.decisions.len()
    }

    /// What must be written before new lines, so that they are not glued to a torn one.
    pub fn fresh_line(&self) -> &'static [u8] {
        if self.tail < self.bytes.len() { b"\n" } else { b"" }
    }

    pub fn extend(&mut self, mut more: Vec<u8>) {
        let (tail, known) = (self.tail, self.bytes.len());
        if more.is_empty() {
            return;
        }
        // A line that had not ended was taken as it stood. If it has now changed, all that it did must be undone.
        if tail < known && !more.starts_with(b"\n") && !more.starts_with(b"\r\n") {
            let earlier = std::mem::replace(self, Self::new(self.zone)).bytes;
            return self.extend([earlier, more].concat());
        }
        if self.bytes.is_empty() {
            self.bytes = more
        } else {
            self.bytes.append(&mut more)
        }
        loop {
            let length = line::end(&self.bytes[self.tail..]);
            let line = self.tail..length.map_or(self.bytes.len(), |length| self.tail + length);
            if line.start >= known {
                self.take_line(line.clone());
            }
            if length.is_none() {
                return;
            }
            (self.tail, self.lines) = (line.end + 1, self.lines + 1);
        }
    }

    pub(super) fn record(&self, line: &Line) -> Object {
        line::read(&self.bytes[line.clone()]).unwrap_or_default()
    }

    fn take_line(&mut self, line: Line) {
        let bytes = &self.bytes[line.clone()];
        if bytes.strip_prefix(line::BYTE_ORDER_MARK).unwrap_or(bytes).trim_ascii().is_empty() {
            return;
        }
        match line::read(bytes) {
            Some(record) => {
                self.counters.note(&record);
                self.take_record(&record, line);
            }
            None => {
                // A record in it may have been acknowledged, and may yet be mended.
                line::salvage(bytes).for_each(|record| self.counters.note(&record));
                self.damaged_lines.push(self.lines + 1);
            }
        }
    }

    fn take_record(&mut self, record: &Object, line: Line) {
        let (decision, prediction) = (text(record, "decision_id"), text(record, "prediction_id"));
        match text(record, "type") {
            "decision" | "update" if decision.is_empty() => self.damaged_lines.push(self.lines + 1),
            "prediction" | "outcome" if prediction.is_empty() => self.damaged_lines.push(self.lines + 1),
            "decision" => self.take_decision(record, decision, line),
            "prediction" => self.take_prediction(record, prediction, line),
            "outcome" => {
                let entry = self.predictions.entry(prediction.into()).or_default();
                if let Some(thread) = self.threads.get_mut(&entry.decision).filter(|_| entry.line.is_some()) {
                    add_words(record, &mut thread.searched);
                }
                if record.contains_key(super::merge::CAME_LATE) && !entry.outcomes.is_empty() {
                    return entry.outcomes.insert(0, line);
                }
                self.open_count -= usize::from(entry.line.is_some() && entry.outcomes.is_empty());
                entry.due.iter().for_each(|due| _ = self.awaited.remove(&(*due, prediction.into())));
                let known = [Validation::Success, Validation::Failed];
                let validation =
                    known.into_iter().find(|validation| validation.name() == text(record, "validation_status"));
                (entry.score, entry.validation) =
                    (number(record, "accuracy_score"), validation.or(Some(Validation::Partial)));
                entry.outcomes.reserve_exact(1);
                entry.outcomes.push(line);
            }
            "update" => {
                let thread = self.threads.entry(decision.into()).or_default();
                thread.status = Some(text(record, "status"))
                    .filter(|status| !status.is_empty())
                    .map(Box::from)
                    .or(thread.status.take());
                if is_standing(text(record, "status")) || !text(record, "superseded_by").is_empty() {
                    thread.successor = folded(text(record, "superseded_by"));
                }
                add_words(record, &mut thread.searched);
                thread.updates.push(line);
            }
            _ => {}
        }
    }

    fn take_decision(&mut self, record: &Object, id: &str, line: Line) {
        let place = self.decisions.len();
        if self.threads.entry(id.into()).or_default().decision.replace(place).is_some() {
            self.repeated_ids.insert(id.into());
        }
        let made = Moment::read(text(record, "ts")).map(|made| made.or_in_zone_of(self.zone).instant());
        self.newest_first.insert((Reverse(made), place));
        let (searched, start) =
            ([text(record, "problem"), text(record, "chosen_solution")].into_iter(), self.searched.len());
        self.searched += &folded(&searched.chain(texts(record, "rejected_alternatives")).collect::<Vec<_>>().join(" "));
        let keyword_end = self.searched.len();
        add_words(record, &mut self.searched);
        let mut technologies: Vec<Box<str>> = texts(record, "technologies").into_iter().map(folded).collect();
        technologies.sort();
        technologies.dedup();
        self.decisions.push(Decision {
            line,
            id: id.into(),
            text: start..self.searched.len(),
            keyword_end,
            model: attached::identity_in(record),
            domain: folded(text(record, "domain")),
            technologies: technologies.into(),
            status: text(record, "status").into(),
        });
    }

    fn take_prediction(&mut self, record: &Object, id: &str, line: Line) {
        let entry = self.predictions.entry(id.into()).or_default();
        self.open_count += usize::from(entry.line.is_none() && entry.outcomes.is_empty());
        let earlier_owner = entry.line.replace(line).map(|_| entry.decision.clone());
        let is_out_of_order = earlier_owner.is_some() || !entry.outcomes.is_empty();
        if earlier_owner.is_some() {
            self.repeated_ids.insert(id.into());
            entry.due.iter().for_each(|due| _ = self.awaited.remove(&(*due, id.into())));
            self.threads
                .get_mut(&entry.decision)
                .into_iter()
                .for_each(|thread| thread.predictions.retain(|own| **own != *id));
        }
        entry.decision = text(record, "decision_id").into();
        entry.confidence = number(record, "confidence").filter(|chance| (Number::ZERO..=Number::ONE).contains(chance));
        entry.due = Moment::read(text(record, "due")).map(|due| due.local.date());
        self.awaited.extend(entry.due.filter(|_| entry.outcomes.is_empty()).map(|due| (due, id.into())));
        let thread = self.threads.entry(entry.decision.clone()).or_default();
        thread.predictions.push(id.into());
        add_words(record, &mut thread.searched);
        if is_out_of_order {
            for decision in earlier_owner.into_iter().chain([entry.decision.clone()]) {
                self.gather_words(&decision);
            }
        }
    }

    /// Reads a thread's records again, when a prediction has left it, or has brought outcomes along.
    fn gather_words(&mut self, decision: &str) {
        let Some(thread) = self.threads.get(decision) else { return };
        let predictions = thread.predictions.iter().filter_map(|id| self.predictions.get(id));
        let lines = predictions.flat_map(|prediction| prediction.line.iter().chain(&prediction.outcomes));
        let mut searched = String::new();
        lines.chain(&thread.updates).for_each(|line| add_words(&self.record(line), &mut searched));
        self.threads.entry(decision.into()).or_default().searched = searched;
    }
}
