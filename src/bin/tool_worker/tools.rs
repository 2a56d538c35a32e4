//! The tool table, for agents' calls, with the stores that they have built up.

use std::collections::BTreeMap;
use std::sync::Arc;

use weighpoint::unstable::base::error::Result;
use weighpoint::unstable::document::Document;
use weighpoint::unstable::expression::Moment;
use weighpoint::unstable::journal::Journal;
use weighpoint::unstable::stores::{Change, OpenPage, StoredRules};
use weighpoint::{Host, Session, Tool};

use crate::clock;
use crate::message::{self, Call, Listed, Refuse, Response};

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
        if let Some(text) = call.journal {
            if stores.journal.bytes().is_empty() || !text.as_bytes().starts_with(stores.journal.bytes()) {
                stores.journal = Journal::new(Moment::read(&clock::now()));
            }
            stores.journal.extend(text.as_bytes()[stores.journal.bytes().len()..].to_vec());
        }
        for (id, text) in &call.rules {
            if self.rules.get(id).is_none_or(|(known, _)| known != text) {
                self.rules.insert(id.clone(), (text.clone(), Document::parse(text).and_then(StoredRules::of)));
            }
        }
        let loaded = || call.rules.iter().map(|(id, _)| (id, &self.rules[id].1));
        stores.load_rules(
            loaded().map(|(id, set)| (format!("The document {id}"), set.as_ref().map(std::slice::from_ref))),
        );
        let source = |wanted: &str| {
            Some(loaded().find(|(_, read)| read.as_ref().is_ok_and(|analysis| analysis.set.id == wanted))?.0.clone())
        };

        let (reply, change) = session.prepare(&call.tool, &call.arguments);
        let change = change.map(|change| match change {
            Change::EditPage(document) => message::Change::Open(document.to_json()),
            Change::SaveRules(sets) => message::Change::SaveRules(
                sets.iter().map(|analysis| (source(&analysis.set.id), analysis.document.to_json())).collect(),
            ),
            Change::RemoveRules(id) => message::Change::RemoveRules(source(&id)),
            Change::AppendToJournal(lines) => message::Change::AppendToJournal(String::from_utf8_lossy(&lines).into()),
        });
        Response { text: reply.text, is_error: reply.is_error, picture: reply.picture, change }
    }
}

pub fn list() -> Vec<Listed> {
    let listed = |tool: &Tool| Listed { name: tool.name().into(), store: tool.store(), listing: tool.listing() };
    session(String::new()).tools().into_iter().map(listed).collect()
}

pub fn refuse(Refuse(name, error): Refuse) -> Option<String> {
    let tool = session(String::new()).tools().into_iter().find(|tool| tool.name() == name)?;
    Some(tool.refuse(error).text)
}
