//! Ids such as `DEC-2026-0007`: one counter for each prefix and year, which never refills a gap.

use std::collections::BTreeMap;

use super::text;
use crate::base::json::Object;

/// Each type of record that has an id, with its key and prefix.
pub const KINDS: [(&str, &str, &str); 3] =
    [("decision", "decision_id", "DEC"), ("prediction", "prediction_id", "PRD"), ("outcome", "outcome_id", "OUT")];

/// The highest number in use, by what comes before it.
#[derive(Debug, Clone, Default)]
pub struct Counters(BTreeMap<String, u128>);

impl Counters {
    /// References count too, so that a new record never adopts those of a lost one.
    pub fn note(&mut self, record: &Object) {
        for (_, key, _) in KINDS {
            let Some((series, digits)) = text(record, key).rsplit_once('-') else { continue };
            let Some(number) = digits.parse::<u128>().ok().filter(|_| digits.len() < 38) else { continue };
            match self.0.get_mut(series) {
                Some(highest) => *highest = number.max(*highest),
                None => _ = self.0.insert(series.into(), number),
            }
        }
    }

    /// `series` is a prefix and a year, such as `DEC-2026`.
    pub fn next(&mut self, series: &str) -> String {
        let highest = self.0.entry(series.into()).or_default();
        *highest += 1;
        format!("{series}-{highest:04}")
    }
}
