//! The rules that a command line names: a file, or an id in the rules folder.

use std::path::Path;

use weighpoint::unstable::base::error::{Error, Result};
use weighpoint::unstable::base::notes::Notes;
use weighpoint::unstable::base::words::{quoted, quoted_list};
use weighpoint::unstable::kinds::rules::Decider;
use weighpoint::unstable::kinds::rules::model::Role;
use weighpoint::unstable::stores::Stores;

use super::folder::{self, Folder};
use crate::documents::Places;
use crate::settings::Settings;
use crate::storage::Storage;
use crate::terminal;

pub struct Chosen {
    stores: Stores,
    id: String,
    /// One decision of the model that has that id.
    decision: Option<String>,
}

impl Chosen {
    pub fn find(file_or_id: &str, decision: Option<&str>, settings: &Settings) -> Result<Self> {
        let (mut stores, mut notes, path) = (Stores::default(), Notes::default(), Path::new(file_or_id));
        let id = if path.is_file() {
            stores.rules = folder::load(path, &mut notes)?;
            terminal::print_notes(&notes);
            let ids: Vec<&str> = stores.rules.iter().map(|stored| &*stored.set.id).collect();
            // A DMN file is its tables and then its model, which adds nothing if it has one decision.
            let has_one = stores
                .rules
                .last()
                .and_then(|last| last.set.graph.as_ref())
                .is_some_and(|graph| graph.own(Role::Decision).count() == 1);
            let usual = if has_one { ids.first() } else { ids.last() };
            decision.filter(|name| ids.contains(name)).or(usual.copied()).unwrap_or_default().to_owned()
        } else {
            Folder::new(Places::of(settings)).refresh(&mut stores, None)?;
            if stores.decider(file_or_id).is_err() {
                let hint = match quoted_list(stores.rules.iter().map(|stored| &stored.set.id)) {
                    ids if ids.is_empty() => "Check its name.".into(),
                    ids => format!("The stored ones are {ids}."),
                };
                return Err(Error::invalid(
                    format!("There is no file or stored rule set {}.", quoted(file_or_id)),
                    hint,
                ));
            }
            file_or_id.into()
        };
        Ok(Self { decision: decision.filter(|name| *name != id).map(String::from), stores, id })
    }

    pub fn decider(&self) -> Result<Decider<'_>> {
        let (_, whole) = self.stores.decider(&self.id)?;
        match (&self.decision, whole.model.unwrap_or(whole.rules)) {
            (Some(name), rules) if let Some(graph) = &rules.graph => {
                Ok(Decider { only: Some(graph.find(Role::Decision, name)?), ..Decider::of(rules) })
            }
            (Some(name), _) => Err(Error::invalid(
                format!("{} is one table, and has no decision {}.", quoted(&self.id), quoted(name)),
                "Leave out --decision.",
            )),
            (None, _) => Ok(whole),
        }
    }
}
