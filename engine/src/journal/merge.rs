//! Bringing another log into a journal. What is there already is skipped, and a clashing id is given a new one.

use std::collections::{BTreeMap, BTreeSet};

use serde_json::Value;

use super::ids::KINDS;
use super::{Journal, line, text};
use crate::base::error::Result;
use crate::base::json::Object;
use crate::base::words::{and_list, counted};
use crate::expression::Moment;

/// Under this key a record that was renumbered keeps its first id.
const ORIGINAL_ID: &str = "original_id";
/// Marks an outcome that was measured before the one that it follows in the log, and so does not correct it.
pub const CAME_LATE: &str = "came_late";
const REFERENCES: [&str; 4] = ["decision_id", "prediction_id", "supersedes", "superseded_by"];

#[derive(Debug, Default)]
pub struct Merged {
    /// To append.
    pub lines: Vec<u8>,
    pub added: usize,
    pub known: usize,
    pub renumbered: Vec<[String; 2]>,
    /// Ids of ours that the other log refers to without having them.
    pub adopted: BTreeSet<String>,
    /// Of the other log, counted from 1.
    pub damaged_lines: Vec<usize>,
}

fn lines(mut rest: &[u8]) -> impl Iterator<Item = (&[u8], usize)> {
    let whole = std::iter::from_fn(move || {
        rest.split_off(..line::end(rest).map_or(rest.len(), |end| end + 1)).filter(|line| !line.is_empty())
    });
    let trimmed = whole.map(|bytes| bytes.strip_prefix(line::BYTE_ORDER_MARK).unwrap_or(bytes).trim_ascii());
    trimmed.zip(1..).filter(|(line, _)| !line.is_empty())
}

fn own_key(record: &Object) -> &'static str {
    KINDS.iter().find(|(kind, ..)| *kind == text(record, "type")).map_or("", |(_, key, _)| key)
}

/// The same for a record and for its renumbered copies.
fn identity(record: &Object) -> String {
    let mut record = record.clone();
    if let Some(first) = record.shift_remove(ORIGINAL_ID) {
        record.insert(own_key(&record).into(), first);
    }
    record.shift_remove(CAME_LATE);
    record.sort_keys();
    Value::from(record).to_string()
}

impl Journal {
    fn has_a_later_outcome(&self, record: &Object) -> bool {
        let time = |record: &Object| Some(Moment::read(text(record, "ts"))?.or_in_zone_of(self.zone).instant());
        let ours =
            self.predictions.get(text(record, "prediction_id")).and_then(|prediction| prediction.outcomes.last());
        text(record, "type") == "outcome" && ours.is_some_and(|line| time(&self.record(line)) > time(record))
    }

    pub fn merge(&self, other: &[u8]) -> Result<Merged> {
        let (mut ids_by_identity, mut taken) = (BTreeMap::new(), BTreeSet::new());
        for record in lines(&self.bytes).filter_map(|(line, _)| line::read(line)) {
            let id = text(&record, own_key(&record)).to_owned();
            ids_by_identity.insert(identity(&record), id.clone());
            taken.insert(id);
        }
        let mut counters = self.counters.clone();
        lines(other).filter_map(|(line, _)| line::read(line)).for_each(|record| counters.note(&record));
        // What each of the other log's ids has become. A repeated one means the latest record that had it.
        let (mut merged, mut became) = (Merged::default(), BTreeMap::<String, String>::new());
        for (bytes, number) in lines(other) {
            let Some(original) = line::read(bytes) else {
                merged.damaged_lines.push(number);
                continue;
            };
            let (key, mut record) = (own_key(&original), original.clone());
            for reference in REFERENCES.into_iter().filter(|reference| *reference != key) {
                record.extend(became.get(text(&original, reference)).map(|id| (reference.into(), id.as_str().into())));
            }
            let (old, identity) = (text(&original, key), identity(&record));
            let mut id = old.to_owned();
            if let Some(known) = ids_by_identity.get(&identity) {
                (id, merged.known) = (known.clone(), merged.known + 1);
            } else {
                if !old.is_empty() && taken.contains(old) {
                    id = counters.next(old.rsplit_once('-').map_or(old, |(series, _)| series));
                    record.entry(ORIGINAL_ID).or_insert(old.into());
                    record.insert(key.into(), id.as_str().into());
                    merged.renumbered.push([old.into(), id.clone()]);
                }
                let parents = REFERENCES
                    .into_iter()
                    .filter(|reference| *reference != key)
                    .map(|reference| text(&original, reference));
                merged.adopted.extend(
                    parents
                        .filter(|id| !id.is_empty() && taken.contains(*id) && !became.contains_key(*id))
                        .map(str::to_owned),
                );
                if self.has_a_later_outcome(&record) {
                    record.insert(CAME_LATE.into(), true.into());
                }
                merged.lines.extend(if record == original {
                    [bytes, b"\n"].concat()
                } else {
                    line::write(&record.into())?
                });
                merged.added += 1;
                taken.insert(id.clone());
                ids_by_identity.insert(identity, id.clone());
            }
            became.extend((!old.is_empty()).then(|| (old.into(), id)));
        }
        Ok(merged)
    }
}

impl Merged {
    pub fn in_words(&self) -> String {
        let renumbered = and_list(self.renumbered.iter().map(|[old, new]| format!("{old} is now {new}")));
        let damaged = and_list(self.damaged_lines.iter().map(usize::to_string));
        let sentences = [
            (true, format!("Added {}.", counted(self.added, "record", "records"))),
            (self.known > 0, format!("{} here already.", counted(self.known, "was", "were"))),
            (!renumbered.is_empty(), format!("Where an id was taken, both records were kept: {renumbered}.")),
            (
                !self.adopted.is_empty(),
                format!(
                    "Check {}: the file refers to that without having it, and was taken to mean the one here.",
                    and_list(self.adopted.iter().map(String::as_str))
                ),
            ),
            (
                !damaged.is_empty(),
                format!(
                    "Skipped {} of the file: {damaged}.",
                    counted(self.damaged_lines.len(), "damaged line", "damaged lines")
                ),
            ),
        ];
        sentences
            .into_iter()
            .filter(|(applies, _)| *applies)
            .map(|(_, sentence)| sentence)
            .collect::<Vec<_>>()
            .join(" ")
    }
}
