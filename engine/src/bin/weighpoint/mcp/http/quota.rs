//! A number of tool calls a day for each of some callers.

use std::collections::BTreeMap;
use std::sync::{Mutex, PoisonError};

use chrono::NaiveDate;
use weighpoint::unstable::base::error::{Error, ErrorKind, Result};

/// Past this many in a day, a new caller has no calls.
const MOST_CALLERS: usize = 200_000;

pub struct Quota<Who> {
    calls: u64,
    /// The day in UTC, and the calls made on it.
    used: Mutex<(NaiveDate, BTreeMap<Who, u64>)>,
}

impl<Who: Ord> Quota<Who> {
    pub fn new(calls: u64) -> Self {
        Self { calls, used: Mutex::default() }
    }

    /// `called` is what the message calls the caller.
    pub fn spend(&self, who: Who, called: &str, today: NaiveDate) -> Result<()> {
        let mut used = self.used.lock().unwrap_or_else(PoisonError::into_inner);
        if used.0 != today {
            *used = (today, BTreeMap::new());
        }
        let has_room = used.1.len() < MOST_CALLERS || used.1.contains_key(&who);
        if let Some(count) = has_room.then(|| used.1.entry(who).or_default()).filter(|count| **count < self.calls) {
            *count += 1;
            return Ok(());
        }
        let hint = format!("It is renewed at {}T00:00:00Z.", today.succ_opt().unwrap_or(today));
        Err(Error::new(
            ErrorKind::QuotaExceeded,
            format!("{called} has used its {} calls for today.", self.calls),
            hint,
        ))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_caller_has_a_quota_which_is_renewed_each_day() {
        let quota = Quota::new(1);
        let spend = |(who, day)| quota.spend(who, "It", NaiveDate::from_ymd_opt(2026, 3, day).unwrap()).is_ok();
        assert_eq!([('a', 1), ('a', 1), ('b', 1), ('a', 2)].map(spend), [true, false, true, true]);
    }
}
