//! Options: names, or objects that bring their own scores.

use std::collections::BTreeMap;

use serde_json::Value;

use super::scores::rows::{self, Row};
use crate::base::cursor::Cursor;
use crate::base::error::{Error, ErrorKind, Result};
use crate::base::json::{self, Object};
use crate::base::notes::Notes;
use crate::base::words::quoted;
use crate::base::{field, limits};
use crate::kinds::matrix::fields;

#[derive(Default)]
pub struct Options<'a> {
    pub names: Vec<String>,
    pub(super) positions: BTreeMap<&'a str, usize>,
    /// Scores given with an option, and its position.
    pub(super) inline: Vec<(usize, Row<'a>)>,
}

impl<'a> Options<'a> {
    pub fn from_list(model: &'a Object, notes: &mut Notes) -> Result<Self> {
        let items = Cursor::root(model).list(fields::OPTIONS, r#"["Oak", "Birch"]"#)?;
        limits::OPTIONS.check(items.len(), "/options")?;
        Self::from_items(items.iter().enumerate().map(|(index, item)| (item, format!("/options/{index}"))), notes)
    }

    /// Each item comes with its path.
    pub fn from_items(items: impl IntoIterator<Item = (&'a Value, String)>, notes: &mut Notes) -> Result<Self> {
        let mut options = Self::default();
        for (position, (item, path)) in items.into_iter().enumerate() {
            let name = read_name(item, position).map_err(|error| error.at(&path))?;
            if options.positions.insert(name, position).is_some() {
                let message = format!("Two options are named {}.", quoted(name));
                return Err(Error::new(ErrorKind::DuplicateOption, message, "Rename or remove one.").at(path));
            }
            options.names.push(name.to_owned());
            if let Some(object) = item.as_object() {
                json::note_unknown_keys(object, &field::keys(&fields::OPTION), "an option", notes);
                options.inline.extend(rows::of_option(item, &path).map(|row| (position, row)));
            }
        }
        Ok(options)
    }

    pub fn bring_scores(&self) -> bool {
        !self.inline.is_empty()
    }
}

fn read_name(item: &Value, position: usize) -> Result<&str> {
    let hint = r#"Give each option as a name in quotes, or as {"name": "Oak", "scores": {"Price": 48}}."#;
    match item.get(fields::TEXT_NAME.key).unwrap_or(item).as_str().map(str::trim) {
        Some("") => Err(Error::invalid(format!("Option {} has a blank name.", position + 1), "Give it a name.")),
        Some(name) => Ok(name),
        None => Err(Error::invalid(format!("Option {} is {}, with no name.", position + 1, json::shown(item)), hint)),
    }
}
