//! One person's weights and scores, laid over the shared model.

use std::collections::BTreeMap;

use serde_json::Value;

use super::{CriterionView, TABLE, as_typed};
use crate::base::error::{Error, ErrorKind, Result, pointer};
use crate::base::faults::Faults;
use crate::base::json;
use crate::base::notes::Notes;
use crate::base::number::Number;
use crate::base::words::{did_you_mean, quoted, quoted_list};
use crate::document::table::Axis;
use crate::document::{Document, Kind};
use crate::kinds::matrix::pool::Scored;
use crate::kinds::matrix::read::cell::is_unknown;
use crate::kinds::matrix::{Model, fields, score_path};

pub(super) struct Overlay {
    model: Document,
    /// The path of each value in the model, and where it was given.
    origins: Vec<(String, String)>,
    scored: Scored,
    is_pooled: bool,
}

/// What somebody gave, if anything, and its path.
type Given<'a> = (Option<&'a Value>, &'a str);

impl Overlay {
    /// Where members are pooled, a score of `"?"` or a blank is none, and the result is a draft.
    pub fn of(shared: &Document, [weights, scores]: [Given; 2], is_pooled: bool) -> Result<Self> {
        let model = Document::new(Kind::Matrix, "", shared.model().clone());
        let mut overlay = Self { model, origins: Vec::new(), scored: Vec::new(), is_pooled };
        let mut faults = Faults::default();
        let (weighed, records): (Vec<_>, Vec<_>) = shared
            .criteria()
            .chain(shared.categories())
            .map(|record| (record.name(), record.path(fields::WEIGHT)))
            .unzip();
        for (name, weight, own) in entries(weights, &mut faults) {
            if let Some(node) = faults.read(|| place(Axis::Columns, &weighed, name, &own)) {
                overlay.set(records[node].clone(), weight, own);
            }
        }
        let [options, criteria] = [Axis::Rows, Axis::Columns].map(|axis| TABLE.names(shared, axis));
        for (name, cells, row) in entries(scores, &mut faults) {
            let Some(option) = faults.read(|| place(Axis::Rows, &options, name, &row)) else { continue };
            for (name, cell, own) in entries((Some(cells), &row), &mut faults) {
                let criterion = faults.read(|| place(Axis::Columns, &criteria, name, &own));
                if let Some(criterion) = criterion.filter(|_| !(is_pooled && is_silent(cell))) {
                    overlay.set(score_path(&options[option], &criteria[criterion]), cell, own);
                    overlay.scored.push([option, criterion]);
                }
            }
        }
        faults.finish().map(|()| overlay)
    }

    /// A criterion that was added since they weighed these keeps the share that it has in the shared model, on
    /// whatever scale their own weights are.
    pub fn weighed_among(mut self, shared: &Document, seen: Option<&Value>) -> Result<Self> {
        let Some(seen) = seen.and_then(Value::as_array) else { return Ok(self) };
        let typed: Vec<_> =
            shared.categories().chain(shared.criteria()).filter(|own| own.has(fields::WEIGHT)).collect();
        // Weights gain on each other within the nearest category that has a weight of its own.
        let pool_of = |own: &CriterionView| {
            typed
                .iter()
                .rposition(|outer| own.record.strip_prefix(&outer.record).is_some_and(|rest| rest.starts_with('/')))
        };
        let (known, later): (Vec<_>, Vec<_>) = typed.iter().partition(|own| {
            seen.contains(own.value(fields::NAME))
                || self.origins.iter().any(|(path, _)| *path == own.path(fields::WEIGHT))
        });
        let mut totals = BTreeMap::<_, [Number; 2]>::new();
        for own in known.into_iter().filter(|_| !later.is_empty()) {
            let weights = [&self.model, shared].map(|document| document.number(&own.path(fields::WEIGHT)));
            let [Some(theirs), Some(usual)] = weights else { return Ok(self) };
            let total = totals.entry(pool_of(own)).or_default();
            *total = [total[0].plus(theirs)?, total[1].plus(usual)?];
        }
        for own in later {
            let total = totals.get(&pool_of(own)).filter(|total| total.iter().all(|total| total.is_positive()));
            if let Some((weight, [theirs, usual])) = own.weight().zip(total) {
                self.model.set_text(&own.path(fields::WEIGHT), &weight.times(*theirs)?.over(*usual)?.to_string());
            }
        }
        Ok(self)
    }

    fn set(&mut self, path: String, value: &Value, origin: String) {
        self.model.set(&path, Some(value.clone()));
        self.origins.push((path, origin));
    }

    /// `about` says whose fault it is.
    pub fn read(
        mut self,
        shared: &Document,
        about: &dyn Fn(Error) -> Error,
        notes: &mut Notes,
    ) -> Result<(Model, Scored)> {
        let placed = |error: Error| {
            let is_within =
                |path: &str| error.path.strip_prefix(path).is_some_and(|rest| rest.is_empty() || rest.starts_with('/'));
            match self.origins.iter().find(|(path, _)| is_within(path)) {
                Some((_, origin)) => about(error).at(origin),
                None if [ErrorKind::IncompleteScores, ErrorKind::MissingParameter].contains(&error.kind) => {
                    about(error)
                }
                None => error,
            }
        };
        let model = as_typed::read_view(shared, self.model.model(), self.is_pooled, notes)
            .map_err(|error| error.map_each(placed))?;
        self.scored.retain(|&[_, criterion]| model.criteria[criterion].formula.is_none());
        self.scored.sort_unstable();
        self.scored.dedup();
        Ok((model, self.scored))
    }
}

/// Whether a rater's cell is no rating, whatever note comes with it.
fn is_silent(cell: &Value) -> bool {
    let before_its_note = cell.as_str().map(|text| text.split("//").next().unwrap_or_default().trim());
    is_unknown(cell) || before_its_note.is_some_and(|score| ["", "?"].contains(&score))
}

/// Each name with its value and its path.
fn entries<'a>((given, path): (Option<&'a Value>, &str), faults: &mut Faults) -> Vec<(&'a str, &'a Value, String)> {
    let shape = r#"{"Price": 3}, under each option for scores"#;
    let object =
        given.and_then(|given| faults.read(|| json::object(given, "this", shape).map_err(|error| error.at(path))));
    let entries = object.into_iter().flatten().filter(|(_, value)| !value.is_null());
    entries.map(|(name, value)| (name.as_str(), value, pointer(path, name))).collect()
}

fn place(axis: Axis, known: &[String], name: &str, path: &str) -> Result<usize> {
    known.iter().position(|other| other == name.trim()).ok_or_else(|| {
        let (kind, plural) = if axis == Axis::Rows {
            (ErrorKind::UnknownOption, "options")
        } else {
            (ErrorKind::UnknownName, "criteria")
        };
        let hint =
            format!("{}The {plural} are {}.", did_you_mean(name, known.iter().map(String::as_str)), quoted_list(known));
        Error::new(kind, format!("{} is not among the {plural}.", quoted(name)), hint).at(path)
    })
}
