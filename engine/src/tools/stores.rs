//! What tools read and change beyond one call.
//!
//! A host with storage of its own locks it, refreshes `Session::stores`, calls `Session::prepare`, commits the
//! change, and only then replies. It need only refresh the tool's own store, and list the others in `unread`: a call
//! that turns out to need one of those fails and names it in `wanted`, and the host then reads it and calls again.

use std::collections::BTreeSet;
use std::sync::{Arc, OnceLock};

use serde::{Deserialize, Serialize};

use super::library::{Kept, Library, Version};
use crate::base::error::{Error, ErrorKind, Result};
use crate::base::notes::Notes;
use crate::base::words::{did_you_mean, quoted};
use crate::compat::rules::trace::TraceParts;
use crate::document::{Document, Kind};
use crate::journal::Journal;
use crate::kinds::rules::RuleSet;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Store {
    Rules,
    Journal,
    Page,
    Documents,
    /// The versions of documents that were replaced or removed.
    Earlier,
}

/// What a person has let agents do with their stores.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Access {
    Off,
    Read,
    #[default]
    Edit,
}

#[derive(Debug, Clone, Default)]
pub struct OpenPage {
    /// `None` on a screen with no decision.
    pub document: Option<Document>,
    /// Rises by one with each change.
    pub revision: usize,
}

#[derive(Debug)]
pub enum Change {
    SaveRules(Vec<Arc<StoredRules>>),
    RemoveRules(String),
    /// Whole lines, to go in one write.
    AppendToJournal(Vec<u8>),
    EditPage(Document),
    /// Over the one with this id, which the host keeps as an earlier version.
    SaveDocument {
        id: Option<String>,
        name: String,
        document: Document,
    },
    Export {
        file_name: String,
        content: Exported,
    },
}

#[derive(Debug)]
pub enum Exported {
    Bytes(Vec<u8>),
    /// For the host to pack with the page, which only it has.
    App(Document),
}

#[derive(Debug, Default)]
pub struct Stores {
    /// In the order of definition.
    pub rules: Vec<Arc<StoredRules>>,
    /// Why any stored rule sets could not be loaded.
    pub unloaded_rules: Vec<String>,
    pub journal: Journal,
    pub page: Option<OpenPage>,
    pub library: Library,
    pub access: Access,
    pub unread: Vec<Store>,
    pub wanted: Option<Store>,
}

#[derive(Debug)]
pub struct StoredRules {
    pub document: Document,
    pub set: RuleSet,
    pub(super) trace_parts: OnceLock<TraceParts>,
}

impl StoredRules {
    pub fn of(document: Document) -> Result<Arc<Self>> {
        RuleSet::read(document.model(), &mut Notes::default()).map(|set| Self::new(document, set))
    }

    pub(super) fn new(document: Document, set: RuleSet) -> Arc<Self> {
        Arc::new(Self { document, set, trace_parts: OnceLock::new() })
    }
}

impl Stores {
    /// The error's choices are the ids that there are.
    pub fn rules(&self, id: &str) -> Result<&StoredRules> {
        self.rules.iter().find(|stored| stored.set.id == id).map(Arc::as_ref).ok_or_else(|| {
            let ids = self.rules.iter().map(|stored| stored.set.id.as_str());
            let advice = ["Define it with define_rules.".to_owned()].into_iter().chain(self.unloaded_rules.clone());
            let hint = did_you_mean(id, ids.clone()) + &advice.collect::<Vec<_>>().join(" ");
            let error = Error::new(ErrorKind::DecisionNotFound, format!("There is no decision {}.", quoted(id)), hint);
            ids.fold(error, |error, id| error.or_choose(id, serde_json::json!({"decisionId": id})))
        })
    }

    /// Takes the rule sets of each named source in place of those it had. Of two with one id, the first counts.
    pub fn load_rules<'a>(
        &mut self,
        sources: impl Iterator<Item = (String, Result<&'a [Arc<StoredRules>], &'a Error>)>,
    ) {
        let mut ids = BTreeSet::new();
        (self.rules, self.unloaded_rules) = (Vec::new(), Vec::new());
        for (name, sets) in sources {
            self.unloaded_rules.extend(sets.err().map(|error| format!("{name} was not loaded. {error}")));
            for stored in sets.unwrap_or_default() {
                if ids.insert(&stored.set.id) {
                    self.rules.push(stored.clone());
                } else {
                    self.unloaded_rules.push(format!(
                        "{name} has the id {} too, and that rule set was not loaded.",
                        quoted(&stored.set.id)
                    ));
                }
            }
        }
        self.rules.sort_by_key(|stored| stored.document.position());
    }

    pub fn apply(&mut self, change: Change) {
        match change {
            Change::EditPage(document) => {
                let revision = self.page.as_ref().map_or(0, |page| page.revision) + 1;
                self.page = Some(OpenPage { document: Some(document), revision });
            }
            Change::AppendToJournal(lines) => self.journal.extend([self.journal.fresh_line(), &lines].concat()),
            Change::RemoveRules(id) => {
                self.holder_of_rules(&id).inspect(|holder| self.library.remove(holder));
                self.rules.retain(|stored| stored.set.id != id);
            }
            Change::SaveRules(saved) => {
                for stored in saved {
                    let id = self.holder_of_rules(&stored.set.id);
                    let name = self
                        .library
                        .kept
                        .iter()
                        .find(|kept| Some(&kept.id) == id.as_ref())
                        .map(|kept| kept.name.clone());
                    self.keep(id, name.as_deref(), stored.document.clone(), Some(stored));
                }
            }
            Change::SaveDocument { id, name, document } => {
                let rules = (document.kind() == Kind::Rules).then(|| StoredRules::of(document.clone()).ok());
                self.keep(id, Some(&name), document, rules.flatten());
            }
            Change::Export { .. } => {}
        }
    }

    /// The id in the library of the document that is this rule set.
    fn holder_of_rules(&self, id: &str) -> Option<String> {
        let holds = |kept: &&Kept| kept.document().kind() == Kind::Rules && kept.document().rule_set_id() == id;
        self.library.kept.iter().find(holds).map(|kept| kept.id.clone())
    }

    /// A rule set is both a document of the library and one to evaluate.
    fn keep(&mut self, id: Option<String>, name: Option<&str>, document: Document, rules: Option<Arc<StoredRules>>) {
        if let Some(earlier) = self.library.kept.iter().find(|kept| Some(&kept.id) == id.as_ref()) {
            let earlier = earlier.document().rule_set_id();
            self.rules.retain(|stored| stored.set.id != earlier);
        }
        self.rules.extend(rules);
        self.rules.sort_by_key(|stored| stored.document.position());
        self.library.put(Kept::new(id.unwrap_or_else(|| self.library.unused_id()), name, Version::of(document)));
    }
}
