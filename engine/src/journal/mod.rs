//! The decision journal: an append-only log of decisions, predictions, outcomes and updates, and an index of it.
//!
//! The lines are those of mcp-server-decisions, which can still read them. `docs/details/journal.md` has the format.

pub mod accuracy;
pub mod attached;
pub mod charts;
mod fields;
mod ids;
mod index;
mod line;
pub mod markdown;
mod merge;
mod query;
pub mod record;
mod report;
mod search;

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use chrono::{NaiveDate, NaiveDateTime};

pub use fields::{day, in_words, is_standing, records, text, texts};
pub use query::Query;
pub use report::{Band, Technology, TrackRecord};

use crate::base::number::Number;
use crate::expression::Moment;

pub const STATUSES: [&str; 4] = ["ACTIVE", "SUPERSEDED", "DEPRECATED", "PROPOSED"];
pub const PREDICTION_TYPES: [&str; 8] =
    ["LATENCY", "COST", "SCALABILITY", "DATA_QUALITY", "RELIABILITY", "MAINTAINABILITY", "BUSINESS_IMPACT", "OTHER"];
pub const SOURCES: [&str; 6] = ["HEURISTIC", "LOGS", "MONITORING", "BENCHMARK", "USER_FEEDBACK", "PRODUCTION_METRICS"];

/// An outcome that scores under this is worth a lesson, and a notice.
pub const LESSON_SCORE: usize = 75;

/// The bytes of one record. Records are parsed again when they are shown, which keeps the index small.
type Line = Range<usize>;

#[derive(Debug, Default)]
pub struct Journal {
    bytes: Vec<u8>,
    /// Gives its offset to the times that have none.
    zone: Option<Moment>,
    /// How many lines have ended.
    lines: usize,
    /// Where the line that has not ended starts.
    tail: usize,
    decisions: Vec<Decision>,
    /// The text of every decision, end to end, so that a search reads memory in order.
    searched: String,
    newest_first: BTreeSet<(Reverse<Option<NaiveDateTime>>, usize)>,
    threads: BTreeMap<Box<str>, Thread>,
    predictions: BTreeMap<Box<str>, Prediction>,
    /// The predictions that have a date and no outcome.
    awaited: BTreeSet<(NaiveDate, Box<str>)>,
    /// How many predictions have no outcome.
    pub open_count: usize,
    counters: ids::Counters,
    /// Counted from 1.
    pub damaged_lines: Vec<usize>,
    pub repeated_ids: BTreeSet<Box<str>>,
}

/// Its texts are folded for searching.
#[derive(Debug)]
struct Decision {
    line: Line,
    id: Box<str>,
    /// Its part of `Journal::searched`.
    text: Range<usize>,
    /// Where the part of that ends which `keyword` searches.
    keyword_end: usize,
    /// The kind and title of its document.
    model: Option<Box<str>>,
    domain: Box<str>,
    technologies: Box<[Box<str>]>,
    status: Box<str>,
}

/// All that refers to one decision id. Of lines that repeat an id, the last counts.
#[derive(Debug, Default)]
struct Thread {
    decision: Option<usize>,
    predictions: Vec<Box<str>>,
    updates: Vec<Line>,
    /// From the last update that gave one.
    status: Option<Box<str>>,
    /// What supersedes it now, folded.
    successor: Box<str>,
    /// The text of its predictions, outcomes and lessons, folded.
    searched: String,
}

#[derive(Debug, Default)]
struct Prediction {
    /// `None` while only outcomes mention it.
    line: Option<Line>,
    decision: Box<str>,
    confidence: Option<Number>,
    due: Option<NaiveDate>,
    outcomes: Vec<Line>,
    /// From the last outcome.
    score: Option<Number>,
    validation: Option<Validation>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Validation {
    Partial,
    Success,
    Failed,
}

impl Validation {
    pub fn of_score(score: usize) -> Self {
        match score {
            90.. => Self::Success,
            50.. => Self::Partial,
            _ => Self::Failed,
        }
    }

    pub fn name(self) -> &'static str {
        ["PARTIAL_SUCCESS", "SUCCESS", "FAILED"][self as usize]
    }
}
