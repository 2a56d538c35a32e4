//! The tool table, for agents' calls, with the stores that they have built up.

use std::collections::BTreeMap;
use std::sync::Arc;

use weighpoint::unstable::base::error::Result;
use weighpoint::unstable::document::Document;
use weighpoint::unstable::expression::Moment;
use weighpoint::unstable::import::file::to_base64;
use weighpoint::unstable::journal::Journal;
use weighpoint::unstable::stores::{Change, Exported, Kept, OpenPage, Store, StoredRules, Version};
use weighpoint::{Host, Reply, Session, Tool};

use crate::clock;
use crate::message::{self, Call, Listed, Refuse, Response, Stored, ToSave};

#[derive(Default)]
pub struct Tools {
    session: Option<Session>,
    /// By the id that each is saved under, with its text, so that it is parsed only when that changes.
    rules: BTreeMap<String, (String, Result<Arc<StoredRules>>)>,
}

fn session(app_url: String) -> Session {
    let mut host = Host::default().with_clock(clock::now);
    (host.app_url, host.makes_png) = (app_url, true);
    host.offers = |tool| tool.name() != "connect_page";
    Session::new(host)
}

impl Tools {
    pub fn call(&mut self, call: Call) -> Response {
        let session = self.session.get_or_insert_with(|| session(call.address));
        let stores = &mut session.stores;
        stores.access = call.access;
        stores.page = Some(OpenPage {
            document: call.open.and_then(|text| Document::parse(&text).ok()),
            revision: call.revision,
        });
        let has_journal = call.journal.is_some();
        if let Some(text) = call.journal {
            if stores.journal.bytes().is_empty() || !text.as_bytes().starts_with(stores.journal.bytes()) {
                stores.journal = Journal::new(Moment::read(&clock::now()));
            }
            stores.journal.extend(text.as_bytes()[stores.journal.bytes().len()..].to_vec());
        }
        for Stored { id, text, .. } in &call.rules {
            if self.rules.get(id).is_none_or(|(known, _)| known != text) {
                self.rules.insert(id.clone(), (text.clone(), Document::parse(text).and_then(StoredRules::of)));
            }
        }
        let loaded = || call.rules.iter().map(|stored| (&stored.id, &self.rules[&stored.id].1));
        stores.load_rules(
            loaded().map(|(id, set)| (format!("The document {id}"), set.as_ref().map(std::slice::from_ref))),
        );
        let source = |wanted: &str| {
            Some(loaded().find(|(_, read)| read.as_ref().is_ok_and(|stored| stored.set.id == wanted))?.0.clone())
        };
        let given = [
            (Store::Documents, call.documents.is_some()),
            (Store::Earlier, call.earlier.is_some()),
            (Store::Journal, has_journal),
        ];
        stores.unread = given.into_iter().filter(|(_, is_given)| !is_given).map(|(store, _)| store).collect();
        // An export is a download, so its path is only its name.
        (stores.library.skipped, stores.library.exports) = (call.skipped, Some(String::new()));
        let documents = read_all(call.documents, &mut stores.library.skipped);
        stores.library.load(documents);
        stores.library.earlier = read_all(call.earlier, &mut Vec::new());

        let (reply, change) = session.prepare(&call.tool, &call.arguments);
        let change = change.map(|change| match change {
            Change::EditPage(document) => message::Change::Open(document.to_json()),
            Change::SaveRules(sets) => message::Change::Save(
                sets.iter().map(|stored| to_save(source(&stored.set.id), None, stored.document.clone())).collect(),
            ),
            Change::SaveDocument { id, name, document } => {
                message::Change::Save(vec![to_save(id, Some(name), document)])
            }
            Change::RemoveRules(id) => message::Change::Remove(source(&id).unwrap_or_default()),
            Change::AppendToJournal(lines) => message::Change::AppendToJournal(String::from_utf8_lossy(&lines).into()),
            Change::Export { file_name, content: Exported::Bytes(bytes) } => {
                message::Change::Download { file_name, base64: to_base64(&bytes) }
            }
            Change::Export { content: Exported::App(document), .. } => message::Change::DownloadApp(document.to_json()),
        });
        let structured =
            Reply::structured(&reply.text).filter(|structured| *structured != reply.text).map(String::from);
        let wanted = session.stores.wanted.take();
        Response { text: reply.text, structured, is_error: reply.is_error, picture: reply.picture, change, wanted }
    }
}

fn read_all(stored: Option<Vec<Stored>>, skipped: &mut Vec<String>) -> Vec<Kept> {
    let read = |Stored { id, name, saved_at, text }| match Document::parse(&text) {
        Ok(document) => Some(Kept { saved_at, ..Kept::new(id, name.as_deref(), Version::of(document)) }),
        Err(error) => {
            skipped.push(format!("The document {id} was skipped. {error}"));
            None
        }
    };
    stored.into_iter().flatten().filter_map(read).collect()
}

fn to_save(over: Option<String>, name: Option<String>, document: Document) -> ToSave {
    let version = Version::of(document);
    ToSave { over, name, text: version.document.to_json(), summary: version.verdict().unwrap_or_default().into() }
}

pub fn list() -> Vec<Listed> {
    let listed = |tool: &Tool| Listed { name: tool.name().into(), store: tool.store(), listing: tool.listing() };
    session(String::new()).tools().into_iter().map(listed).collect()
}

pub fn refuse(Refuse(name, error): Refuse) -> Option<String> {
    let tool = session(String::new()).tools().into_iter().find(|tool| tool.name() == name)?;
    Some(tool.refuse(error).text)
}
