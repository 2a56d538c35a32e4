//! Inputs kept with the result that they should give.

use serde_json::Value as Json;

use super::Status;
use super::fields::{EXPECT, INPUT, NAME, NOW, PROFILE, STATUS, TEST, TESTS};
use crate::base::cursor::Cursor;
use crate::base::error::{Error, Result};
use crate::base::faults;
use crate::base::field::Field;
use crate::base::json::Object;
use crate::base::keyword::Keyword;
use crate::base::limits;
use crate::base::notes::Notes;
use crate::base::words::quoted;
use crate::expression::Moment;

const SHAPE: &str = r#"{"name": "big order", "input": {"total": 80}, "expect": {"fee": 0}}"#;

#[derive(Debug)]
pub struct SavedTest {
    pub name: String,
    pub input: Object,
    pub(super) profile: Option<Object>,
    /// What `now()` gives in a DMN model, so that the test has the same result on every day.
    pub(super) now: Option<Moment>,
    pub status: Status,
    pub expect: Json,
}

impl SavedTest {
    pub(super) fn read_all(model: &Cursor, notes: &mut Notes) -> Result<Vec<Self>> {
        let listed = match model.get(TESTS) {
            None => return Ok(Vec::new()),
            Some(Json::Array(listed)) => listed,
            Some(_) => model.list(TESTS, &format!("[{SHAPE}]"))?,
        };
        limits::SAVED_TESTS.check(listed.len(), &TESTS.path())?;
        faults::collect(listed.iter().enumerate().map(|(index, json)| Self::read(json, index, notes)))
    }

    fn read(json: &Json, index: usize, notes: &mut Notes) -> Result<Self> {
        let test = Cursor::open(json, format!("{}/{index}", TESTS.path()), "a test", SHAPE)?;
        let name = test.optional_text(NAME)?.map_or_else(|| format!("Test {}", index + 1), str::to_owned);
        let what = format!("the test {}", quoted(&name));
        test.note_all_but(&TEST, &what, notes);
        let part = |field: Field| {
            let part = test.inner(field, &format!("the {} of {what}", field.key), r#"{"total": 80}"#);
            part.map(|part| part.map(|part| part.object.clone()))
        };
        let status = match (test.keyword(STATUS, &Status::names())?, test.object.get(EXPECT.key)) {
            (Some(status), _) => status,
            (None, Some(Json::Null)) => Status::NoMatch,
            (None, Some(_)) => Status::Ok,
            (None, None) => {
                let hint = "Give the outputs under expect, null for no match, or a status.";
                return Err(
                    test.fault(EXPECT, Error::missing(format!("The test {} expects nothing.", quoted(&name)), hint))
                );
            }
        };
        let expect = test.value(EXPECT).clone();
        let no_time =
            || Error::invalid(format!("The time of {what} cannot be read."), "Write it as 2026-03-01T09:30:00Z.");
        let now = test.read(NOW, |now| now.as_str().and_then(Moment::read).map(Moment::timed).ok_or_else(no_time))?;
        Ok(Self { now, input: part(INPUT)?.unwrap_or_default(), profile: part(PROFILE)?, status, expect, name })
    }
}
