//! Inputs kept with the result that they should give.

use serde_json::Value as Json;

use super::Status;
use crate::base::error::{Error, Result};
use crate::base::json::{self, Object};
use crate::base::keyword::Keyword;
use crate::base::limits;
use crate::base::notes::Notes;
use crate::base::words::quoted;

const SHAPE: &str = r#"{"name": "big order", "input": {"total": 80}, "expect": {"fee": 0}}"#;

#[derive(Debug)]
pub struct SavedTest {
    pub name: String,
    pub input: Object,
    pub(super) profile: Option<Object>,
    pub status: Status,
    pub expect: Json,
}

impl SavedTest {
    pub(super) fn read_all(model: &Object, notes: &mut Notes) -> Result<Vec<Self>> {
        let listed = match json::given(model, "tests") {
            None => return Ok(Vec::new()),
            Some(Json::Array(listed)) => listed,
            Some(_) => json::required_list(model, "tests", &format!("[{SHAPE}]"))?,
        };
        limits::SAVED_TESTS.check(listed.len(), "/tests")?;
        let read =
            |(index, json)| Self::read(json, index, notes).map_err(|error| error.under(&format!("/tests/{index}")));
        listed.iter().enumerate().map(read).collect()
    }

    fn read(json: &Json, index: usize, notes: &mut Notes) -> Result<Self> {
        let test = json::object(json, "a test", SHAPE)?;
        let name = json::optional_text(test, "name")?.map_or_else(|| format!("Test {}", index + 1), str::to_owned);
        let what = format!("the test {}", quoted(&name));
        json::note_unknown_keys(test, &["name", "input", "profile", "expect", "status"], &what, notes);
        let part = |key: &str| {
            let read = json::given(test, key)
                .map(|given| json::object(given, &format!("the {key} of {what}"), r#"{"total": 80}"#));
            read.transpose().map(Option::<&Object>::cloned).map_err(|error| error.at(format!("/{key}")))
        };
        let status = match (json::keyword(test, "status", &Status::names())?, test.get("expect")) {
            (Some(status), _) => status,
            (None, Some(Json::Null)) => Status::NoMatch,
            (None, Some(_)) => Status::Ok,
            (None, None) => {
                let hint = "Give the outputs under expect, null for no match, or a status.";
                return Err(Error::missing(format!("The test {} expects nothing.", quoted(&name)), hint).at("/expect"));
            }
        };
        let expect = test.get("expect").cloned().unwrap_or_default();
        Ok(Self { input: part("input")?.unwrap_or_default(), profile: part("profile")?, status, expect, name })
    }
}
