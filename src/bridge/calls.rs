//! One call by an agent: gather what the switch lets it see, run it in the worker, keep its change, then answer.

use std::cell::RefCell;
use std::rc::Rc;

use gloo::timers::future::TimeoutFuture;
use leptos::prelude::*;
use weighpoint::Reply;
use weighpoint::unstable::base::error::{Error, ErrorKind, Result};
use weighpoint::unstable::document::{Document, Kind};
use weighpoint::unstable::stores::{Access, Store};

use crate::shell::{Navigation, Origin, Screen};
use crate::worker::Worker;
use crate::worker::message::{Call, Change, ListTools, Listed, Refuse, Response};
use crate::{browser, storage};

/// A call is run again if the person or another tab changed its store meanwhile.
const MOST_TRIES: usize = 5;
/// Stands for the id of the open document, whether or not it is saved.
const OPEN: &str = "that is open";

thread_local! {
    static TOOLS: RefCell<Option<Rc<[Listed]>>> = const { RefCell::new(None) };
}

pub async fn tools() -> Result<Rc<[Listed]>> {
    if let Some(tools) = TOOLS.with_borrow(Clone::clone) {
        return Ok(tools);
    }
    let tools: Rc<[Listed]> = Worker::Tools.ask(ListTools).await?.into();
    TOOLS.set(Some(tools.clone()));
    Ok(tools)
}

/// Waits out a screen that is being loaded or replaced.
pub async fn settled(page: Navigation) {
    while page.is_changing() {
        TimeoutFuture::new(10).await;
    }
}

pub async fn call(page: Navigation, client: &str, tool: &str, arguments: &str, is_from_a_frame: bool) -> Response {
    let tried = async {
        let store = tools().await?.iter().find(|known| known.name == tool).and_then(|known| known.store);
        if is_from_a_frame && matches!(store, Some(Store::Rules | Store::Journal)) {
            let hint = "From a frame, use read_page and edit_page. Saved work is only offered within the tab.";
            return Err(Error::new(
                ErrorKind::NotAllowed,
                "A site that frames the page cannot reach its rule sets or journal.",
                hint,
            ));
        }
        for _ in 0..MOST_TRIES {
            let call = Call { tool: tool.into(), arguments: arguments.into(), ..gather(page, store).await? };
            let seen = (call.access, call.revision, call.journal.as_ref().map_or(0, String::len));
            let mut response = Worker::Tools.ask(call).await?;
            match keep(page, client, response.change.take(), seen).await {
                Err(error) if error == overtaken() => {}
                kept => return kept.map(|()| response),
            }
        }
        Err(overtaken())
    };
    let response = match tried.await {
        Ok(response) => response,
        Err(error) => Response { text: refusal(tool, error).await, is_error: true, picture: None, change: None },
    };
    page.agents.log(client, tool, response.is_error);
    response
}

/// In the tool's own shape, unless the worker itself has failed.
async fn refusal(tool: &str, error: Error) -> String {
    let shaped = Worker::Tools.ask(Refuse(tool.into(), error.clone())).await;
    shaped.ok().flatten().unwrap_or_else(|| Reply::from(error).text)
}

fn overtaken() -> Error {
    Error::new(ErrorKind::Conflict, "The page kept changing during the call.", "Nothing was changed. Call again.")
}

async fn gather(page: Navigation, store: Option<Store>) -> Result<Call> {
    let mut call =
        Call { address: browser::page_address(), access: page.agents.access.get_untracked(), ..Call::default() };
    let Some(store) = store.filter(|_| call.access != Access::Off) else { return Ok(call) };
    let saved = if store == Store::Rules { storage::rule_sets().await? } else { Vec::new() };
    if store == Store::Journal {
        call.journal = Some(page.book.current_text().await?);
    }
    settled(page).await;
    let (open, autosave) = page.agents.open.get_value().unzip();
    let text_of =
        |wanted: fn(&Document) -> bool| open.filter(|open| open.peek(wanted)).map(|open| open.json().to_string());
    match store {
        Store::Page => call.open = text_of(|_| true),
        Store::Rules => {
            let open_id = autosave.and_then(|autosave| autosave.id.get_untracked());
            let others = saved.into_iter().filter(|(id, _)| Some(id) != open_id.as_ref());
            call.rules = text_of(|document| document.kind() == Kind::Rules)
                .map(|text| (OPEN.into(), text))
                .into_iter()
                .chain(others)
                .collect();
        }
        Store::Journal => {}
    }
    Ok(Call { revision: page.agents.revision(), ..call })
}

/// `seen` is the access, the revision and the journal's length that the change was made against.
async fn keep(page: Navigation, client: &str, change: Option<Change>, seen: (Access, usize, usize)) -> Result<()> {
    let (Some(change), agents) = (change, page.agents) else { return Ok(()) };
    if agents.access.get_untracked() != seen.0
        || (agents.revision() != seen.1 && !matches!(change, Change::AppendToJournal(_)))
    {
        return Err(overtaken());
    }
    let show = |text: &str| {
        let document = Document::parse(text)?;
        match agents.open.get_value() {
            Some((open, _)) if open.has_a_draft.get_value() => {
                let message = "The person is in the middle of editing the JSON.";
                return Err(Error::new(
                    ErrorKind::Conflict,
                    message,
                    "Nothing was changed. Read the page again later.",
                ));
            }
            Some((open, _)) => open.edit_as_agent(client, document),
            None => page.open(document, Origin::Agent(client.into())),
        }
        Ok(())
    };
    match change {
        Change::Open(text) => show(&text),
        Change::AppendToJournal(lines) => {
            let lines = |journal: &weighpoint::unstable::journal::Journal| {
                (journal.bytes().len() == seen.2)
                    .then(|| (lines.clone().into_bytes(), String::new()))
                    .ok_or_else(overtaken)
            };
            page.book.append(lines).await.map(drop)
        }
        Change::SaveRules(mut sets) => {
            // The open one first, while the revision is still the one that was checked.
            sets.sort_by_key(|(id, _)| id.as_deref() != Some(OPEN));
            for (id, text) in sets {
                if id.as_deref() == Some(OPEN) {
                    show(&text)?
                } else {
                    storage::put(id.as_deref(), &Document::parse(&text)?).await?
                }
            }
            Ok(())
        }
        Change::RemoveRules(id) => remove_rules(page, &id.unwrap_or_default()).await,
    }
}

/// The panel then offers to bring it back.
async fn remove_rules(page: Navigation, id: &str) -> Result<()> {
    let open = page.agents.open.get_value().filter(|_| id == OPEN);
    let (document, id) = match open {
        Some((open, autosave)) => (open.peek(Document::clone), autosave.id.get_untracked().unwrap_or_default()),
        None => (storage::load(id).await?.0, id.into()),
    };
    storage::remove(&id).await?;
    if open.is_some() {
        page.go(Screen::Home(None), "#");
    }
    page.agents.removed.set(Some(document));
    page.agents.is_shown.set(true);
    Ok(())
}
