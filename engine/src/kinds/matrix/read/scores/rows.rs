//! Each shape that scores come in, as rows. Both the reader and the written form go by these.

use serde_json::Value;

use crate::base::cursor::Cursor;
use crate::base::error::{Error, ErrorKind, Result, pointer};
use crate::base::faults;
use crate::base::json;
use crate::base::notes::Notes;
use crate::kinds::matrix::fields::{OWN_SCORES, ROW, ROW_OPTION, SCORES, TEXT_NAME};

/// One option's cells from one source.
#[derive(Clone)]
pub struct Row<'a> {
    /// Trimmed. `None` if the row does not say.
    pub option: Option<&'a str>,
    pub cells: &'a Value,
    /// The path of the cells.
    pub path: String,
}

/// The scores that come with the option at `path`.
pub fn of_option<'a>(option: &'a Value, path: &str) -> Option<Row<'a>> {
    let cells = json::given(option.as_object()?, OWN_SCORES.key)?;
    Some(Row { option: option[TEXT_NAME.key].as_str().map(str::trim), cells, path: OWN_SCORES.within(path) })
}

/// The rows of a model's `scores`.
pub fn of_table<'a>(scores: &'a Value, notes: &mut Notes) -> Result<Vec<Row<'a>>> {
    let path = SCORES.path();
    match scores {
        Value::Null => Ok(Vec::new()),
        Value::Object(by_option) => {
            let row =
                |(name, cells): (&'a String, _)| Row { option: Some(name.trim()), cells, path: pointer(&path, name) };
            Ok(by_option.iter().map(row).collect())
        }
        Value::Array(rows) => {
            faults::collect(rows.iter().enumerate().map(|(index, row)| listed(row, format!("{path}/{index}"), notes)))
        }
        other => {
            let message = format!("The scores cannot be {}.", json::shown(other));
            Err(Error::new(ErrorKind::InvalidScores, message, r#"Write them as {"Oak": {"Price": 48}}."#).at(path))
        }
    }
}

fn listed<'a>(row: &'a Value, path: String, notes: &mut Notes) -> Result<Row<'a>> {
    let row = Cursor::open(row, path, "a row of scores", r#"{"option": "Oak", "scores": {"Price": 48}}"#)?;
    row.note_all_but(&ROW, "a row of scores", notes);
    let option = row.get(ROW_OPTION).or(row.get(TEXT_NAME)).and_then(json::text_of).map(str::trim);
    Ok(Row { option, cells: row.value(OWN_SCORES), path: OWN_SCORES.within(&row.path) })
}
