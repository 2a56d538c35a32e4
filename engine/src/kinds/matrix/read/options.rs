//! Options: names, or objects that bring their own scores.

use std::collections::{BTreeMap, BTreeSet};

use serde_json::Value;

use super::scores::rows::{self, Row};
use crate::base::cursor::Cursor;
use crate::base::error::{Error, ErrorKind, Result};
use crate::base::faults::Faults;
use crate::base::json::{self, Object};
use crate::base::notes::Notes;
use crate::base::words::quoted;
use crate::base::{field, limits};
use crate::kinds::matrix::fields;

#[derive(Default)]
pub struct Options<'a> {
    pub names: Vec<String>,
    /// False if any was left out for a fault.
    pub is_whole: bool,
    pub(super) positions: BTreeMap<&'a str, usize>,
    pub(super) passed_over: BTreeSet<&'a str>,
    /// Scores given with an option, and its position.
    pub(super) inline: Vec<(usize, Row<'a>)>,
}

impl<'a> Options<'a> {
    pub fn from_list(model: &'a Object, notes: &mut Notes, faults: &mut Faults) -> Self {
        let Some(items) = faults.read(|| Self::listed(model)) else { return Self::default() };
        let placed = items.iter().enumerate().map(|(index, item)| (item, format!("/options/{index}")));
        Self::from_items(placed, notes, faults)
    }

    fn listed(model: &'a Object) -> Result<&'a [Value]> {
        let items = Cursor::root(model).list(fields::OPTIONS, r#"["Oak", "Birch"]"#)?;
        limits::OPTIONS.check(items.len(), "/options").map(|()| items)
    }

    /// Each item comes with its path.
    pub fn from_items(
        items: impl IntoIterator<Item = (&'a Value, String)>,
        notes: &mut Notes,
        faults: &mut Faults,
    ) -> Self {
        let mut options = Self { is_whole: true, ..Self::default() };
        for (index, (item, path)) in items.into_iter().enumerate() {
            let Some(name) = faults.read(|| options.new_name(item, index).map_err(|error| error.at(&path))) else {
                options.is_whole = false;
                continue;
            };
            let position = options.names.len();
            options.positions.insert(name, position);
            options.names.push(name.to_owned());
            if let Some(object) = item.as_object() {
                json::note_unknown_keys(object, &field::keys(&fields::OPTION), "an option", notes);
                options.inline.extend(rows::of_option(item, &path).map(|row| (position, row)));
            }
        }
        options
    }

    fn new_name(&self, item: &'a Value, index: usize) -> Result<&'a str> {
        let name = read_name(item, index)?;
        if self.positions.contains_key(name) {
            let message = format!("Two options are named {}.", quoted(name));
            return Err(Error::new(ErrorKind::DuplicateOption, message, "Rename or remove one."));
        }
        Ok(name)
    }

    /// Scores for these are left out, and are no fault.
    pub fn passing_over(self, names: impl IntoIterator<Item = &'a str>) -> Self {
        Self { passed_over: names.into_iter().collect(), ..self }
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
