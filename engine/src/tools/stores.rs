//! What tools read and change beyond one call.
//!
//! A host with storage of its own locks it, refreshes `Session::stores`, calls `Session::prepare`, commits the
//! change, and only then replies. It need only refresh the tool's own store, and list the others in `unread`: a call
//! that turns out to need one of those fails and names it in `wanted`, and the host then reads it and calls again.

use std::collections::{BTreeMap, BTreeSet};
use std::hash::Hasher;
use std::sync::{Arc, OnceLock};

use fnv::FnvHasher;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::library::{Kept, Library, Version};
use crate::base::error::{Error, ErrorKind, Result};
use crate::base::json;
use crate::base::notes::Notes;
use crate::base::words::{did_you_mean, quoted};
use crate::compat::rules::trace::TraceParts;
use crate::document::{Document, Kind};
use crate::import::dmn;
use crate::journal::Journal;
use crate::kinds::rules::model::Role;
use crate::kinds::rules::{Decider, Rules};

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
    pub set: Rules,
    pub(super) trace_parts: OnceLock<TraceParts>,
    /// Of each of its tables by name, to tell whether another document's copy is the same.
    fingerprints: OnceLock<BTreeMap<String, u64>>,
}

impl StoredRules {
    pub fn of(document: Document) -> Result<Arc<Self>> {
        Rules::read(document.model(), &mut Notes::default()).map(|set| Self::new(document, set))
    }

    pub(super) fn new(document: Document, set: Rules) -> Arc<Self> {
        Arc::new(Self { document, set, trace_parts: OnceLock::new(), fingerprints: OnceLock::new() })
    }

    pub fn is_a_dmn_model(&self) -> bool {
        self.set.graph.as_ref().is_some_and(|graph| graph.dialect.is_dmn())
    }

    fn fingerprint(&self, table: &str) -> Option<u64> {
        let of = |table: &Value| {
            let mut hasher = FnvHasher::default();
            ["hitPolicy", "rules", "default"].iter().for_each(|key| hasher.write(table[key].to_string().as_bytes()));
            hasher.finish()
        };
        let all = || match self.document.items("/decisions") {
            [] => [(self.set.id.clone(), of(self.document.beside("model")))].into(),
            decisions => decisions.iter().map(|own| (json::written(&own["name"]), of(own))).collect(),
        };
        self.fingerprints.get_or_init(all).get(table).copied()
    }
}

impl Stores {
    /// The error's choices are the ids that there are.
    pub fn rules(&self, id: &str) -> Result<&StoredRules> {
        self.rules.iter().find(|stored| stored.set.id == id).map(Arc::as_ref).ok_or_else(|| {
            let ids = self.rules.iter().filter(|stored| !stored.is_a_dmn_model()).map(|stored| stored.set.id.as_str());
            let advice = ["Define it with define_rules.".to_owned()].into_iter().chain(self.unloaded_rules.clone());
            let hint = did_you_mean(id, ids.clone()) + &advice.collect::<Vec<_>>().join(" ");
            let error = Error::new(ErrorKind::DecisionNotFound, format!("There is no decision {}.", quoted(id)), hint);
            ids.fold(error, |error, id| error.or_choose(id, serde_json::json!({"decisionId": id})))
        })
    }

    /// The same where a model is meant, whose ids are then the ones to suggest.
    pub fn model(&self, id: &str) -> Result<&StoredRules> {
        self.rules.iter().find(|stored| stored.set.id == id).map(Arc::as_ref).ok_or_else(|| {
            let ids =
                self.rules.iter().filter(|stored| stored.set.graph.is_some()).map(|stored| stored.set.id.as_str());
            let hint = did_you_mean(id, ids.clone()) + "Store it with define_rules, or give dmn.";
            let error = Error::new(ErrorKind::DecisionNotFound, format!("There is no model {}.", quoted(id)), hint);
            ids.fold(error, |error, id| error.or_choose(id, serde_json::json!({"modelId": id})))
        })
    }

    /// The DMN model that a table came with, if it is still there.
    pub fn model_of(&self, table: &StoredRules) -> Option<&StoredRules> {
        let id = Some(table.document.model_id()).filter(|id| !id.is_empty())?;
        self.rules.iter().map(Arc::as_ref).find(|stored| stored.set.id == id && stored.is_a_dmn_model())
    }

    /// A rule set or a model by its id, or else a decision of a DMN model by its name.
    pub fn decider(&self, id: &str) -> Result<(&StoredRules, Decider<'_>)> {
        let within = |stored: &'_ StoredRules| {
            let (only, _) = stored.set.graph.as_ref()?.own(Role::Decision).find(|(_, node)| *node.name == *id)?;
            // A table that was stored by itself and then removed stays removed.
            let is_a_table =
                stored.document.get(&format!("{}/rules", stored.set.graph.as_ref()?.nodes[only].path)).is_some();
            let was_stored = || dmn::tables_of(&stored.document, &stored.set).iter().any(|table| table.title() == id);
            (stored.is_a_dmn_model() && !(is_a_table && was_stored())).then_some(only)
        };
        match self.rules(id) {
            Ok(stored) => Ok((
                stored,
                Decider { model: self.model_of(stored).map(|model| &model.set), ..Decider::of(&stored.set) },
            )),
            Err(error) => {
                let (stored, only) =
                    self.rules.iter().find_map(|stored| Some((stored, within(stored)?))).ok_or(error)?;
                Ok((stored, Decider { only: Some(only), ..Decider::of(&stored.set) }))
            }
        }
    }

    /// A warning for each of these decisions of a DMN model whose table was changed there or in its own rule set.
    pub fn disagreements<'a>(&self, model: &StoredRules, decisions: impl Iterator<Item = &'a str>) -> Vec<String> {
        let differs = |name: &&str| {
            let copy =
                self.rules.iter().find(|stored| stored.set.id == *name && stored.document.model_id() == model.set.id);
            copy.is_some_and(|copy| copy.fingerprint(name) != model.fingerprint(name))
        };
        let warning = |name| {
            let (name, model) = (quoted(name), quoted(&model.set.id));
            format!(
                "The rule set {name} differs from its table in the model {model}, which was used. Define the DMN again to bring them together."
            )
        };
        decisions.filter(differs).map(warning).collect()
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
