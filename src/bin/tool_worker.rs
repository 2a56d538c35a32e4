//! The tool table in a worker, with the work that is too slow or too heavy for the page: long analyses, workbooks and reports.
//!
//! It says when it is ready. Then each `message::Request` gets one answer, in order.

#[path = "../clock.rs"]
mod clock;
#[path = "../worker/message.rs"]
mod message;

use std::collections::BTreeMap;
use std::sync::Arc;

use wasm_bindgen::prelude::*;
use web_sys::{DedicatedWorkerGlobalScope, MessageEvent};
use weighpoint::unstable::base::error::Result;
use weighpoint::unstable::base::notes::Notes;
use weighpoint::unstable::base::work::Work;
use weighpoint::unstable::document::Document;
use weighpoint::unstable::export::export;
use weighpoint::unstable::expression::Moment;
use weighpoint::unstable::import::{Hints, file};
use weighpoint::unstable::journal::Journal;
use weighpoint::unstable::kinds::matrix::robustness::{Plan, Robustness};
use weighpoint::unstable::kinds::matrix::{Analysis, read};
use weighpoint::unstable::stores::{Change, OpenPage, StoredRules};
use weighpoint::{Host, Session};

use message::{Call, Listed, Request, Response};

#[derive(Default)]
struct Tools {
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
    fn call(&mut self, call: Call) -> Response {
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
        let source =
            |wanted: &str| Some(loaded().find(|(_, it)| it.as_ref().is_ok_and(|it| it.set.id == wanted))?.0.clone());

        let (reply, change) = session.prepare(&call.tool, &call.arguments);
        let change = change.map(|change| match change {
            Change::EditPage(document) => message::Change::Open(document.to_json()),
            Change::SaveRules(sets) => {
                message::Change::SaveRules(sets.iter().map(|it| (source(&it.set.id), it.document.to_json())).collect())
            }
            Change::RemoveRules(id) => message::Change::RemoveRules(source(&id)),
            Change::AppendToJournal(lines) => message::Change::AppendToJournal(String::from_utf8_lossy(&lines).into()),
        });
        Response { text: reply.text, is_error: reply.is_error, picture: reply.picture, change }
    }

    fn answer(&mut self, request: &str) -> serde_json::Result<String> {
        let listed =
            |tool: &weighpoint::Tool| Listed { name: tool.name().into(), store: tool.store(), listing: tool.listing() };
        match serde_json::from_str(request)? {
            Request::List => {
                serde_json::to_string(&session(String::new()).tools().into_iter().map(listed).collect::<Vec<_>>())
            }
            Request::Decode(bytes, hints) => {
                noted(|notes| file::open(file::from_base64(&bytes)?, &Hints::read(&hints)?, notes))
            }
            Request::Export(document, format, address) => {
                noted(|notes| Ok(file::to_base64(&export(&Document::parse(&document)?, format, &address, notes)?)))
            }
            Request::Call(call) => serde_json::to_string(&self.call(call)),
            Request::Refuse(name, error) => {
                let tool = session(String::new()).tools().into_iter().find(|tool| tool.name() == name);
                serde_json::to_string(&tool.map(|tool| tool.refuse(error).text))
            }
            Request::Robustness(document, plan) => serde_json::to_string(&robustness(&document, plan)),
        }
    }
}

fn noted<T: serde::Serialize>(work: impl FnOnce(&mut Notes) -> Result<T>) -> serde_json::Result<String> {
    let mut notes = Notes::default();
    serde_json::to_string(&work(&mut notes).map(|made| (made, notes)))
}

fn robustness(document: &str, plan: Plan) -> Result<Robustness> {
    let matrix = read::decision(Document::parse(document)?.model(), &mut Notes::default())?;
    plan.check_work(&matrix)?;
    Robustness::of(
        &Analysis::of_places(matrix, Work::FULL)?,
        plan,
        Work::FULL.watched(&|done| post(100.0 * done), &|| false),
    )
}

fn post(message: impl Into<JsValue>) {
    // Posting text or a number to the page cannot fail.
    let _ = js_sys::global().unchecked_into::<DedicatedWorkerGlobalScope>().post_message(&message.into());
}

fn main() {
    let mut tools = Tools::default();
    let on_message = Closure::<dyn FnMut(MessageEvent)>::new(move |event: MessageEvent| {
        post(tools.answer(&event.data().as_string().unwrap_or_default()).unwrap_or_default());
    });
    let scope: DedicatedWorkerGlobalScope = js_sys::global().unchecked_into();
    scope.set_onmessage(Some(on_message.into_js_value().unchecked_ref()));
    post("ready");
}
