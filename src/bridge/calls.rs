//! One call by an agent: gather what the switch lets it see, run it in the worker, keep its change, then answer.

use std::cell::RefCell;
use std::rc::Rc;

use gloo::timers::future::TimeoutFuture;
use leptos::prelude::*;
use weighpoint::Reply;
use weighpoint::unstable::base::error::{Error, ErrorKind, Result};
use weighpoint::unstable::document::{Document, Kind};
use weighpoint::unstable::stores::{Access, Store};

use super::keeping::{Caller, Keeper, OPEN, Seen, overtaken};
use crate::shell::Navigation;
use crate::storage::{Listing, Saved};
use crate::worker::Worker;
use crate::worker::message::{Call, ListTools, Listed, Refuse, Response, Stored};
use crate::{browser, storage};

/// A call is run again if the person or another tab changed its store meanwhile, or it needs another store.
const MOST_TRIES: usize = 8;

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

pub async fn call(page: Navigation, caller: &Caller, tool: &str, arguments: &str) -> Response {
    let tried = async {
        let mut stores =
            Vec::from_iter(tools().await?.iter().find(|known| known.name == tool).and_then(|known| known.store));
        for _ in 0..MOST_TRIES {
            if caller.is_a_frame && stores.iter().any(|store| *store != Store::Page) {
                let message = "A site that frames the page cannot reach its saved decisions, rule sets or journal.";
                let hint = "From a frame, use read_page and edit_page. Saved work is only offered within the tab.";
                return Err(Error::new(ErrorKind::NotAllowed, message, hint));
            }
            let (call, seen) = gather(page, &stores).await?;
            let mut response =
                Worker::Tools.ask(Call { tool: tool.into(), arguments: arguments.into(), ..call }).await?;
            if let Some(store) = response.wanted {
                stores.push(store);
                continue;
            }
            let Some(change) = response.change.take() else { return Ok(response) };
            match (Keeper { page, caller, seen }).keep(change).await {
                Err(error) if error == overtaken() => {}
                kept => return kept.map(|()| response),
            }
        }
        Err(overtaken())
    };
    let response = match tried.await {
        Ok(response) => response,
        Err(error) => Response { text: refusal(tool, error).await, is_error: true, ..Response::default() },
    };
    page.agents.log(&caller.name, tool, response.is_error);
    response
}

/// In the tool's own shape, unless the worker itself has failed.
async fn refusal(tool: &str, error: Error) -> String {
    let shaped = Worker::Tools.ask(Refuse(tool.into(), error.clone())).await;
    shaped.ok().flatten().unwrap_or_else(|| Reply::from(error).text)
}

async fn gather(page: Navigation, stores: &[Store]) -> Result<(Call, Seen)> {
    let access = page.agents.access.get_untracked();
    let mut call = Call { address: browser::page_address(), access, ..Call::default() };
    let may_see = |store| access != Access::Off && stores.contains(&store);
    let mut saved = if may_see(Store::Rules) { storage::rule_sets().await? } else { Vec::new() };
    if may_see(Store::Documents) {
        let Listing { entries, skipped } = storage::listing(false).await?;
        (saved, call.skipped) = (storage::load_all(entries).await?, skipped);
    }
    if may_see(Store::Earlier) {
        call.earlier =
            Some(storage::load_all(storage::listing(true).await?.entries).await?.iter().map(stored).collect());
    }
    if may_see(Store::Journal) {
        call.journal = Some(page.book.current_text().await?);
    }
    if access != Access::Off && !stores.is_empty() {
        settled(page).await;
    }
    let mut all: Vec<Stored> = saved.iter().map(stored).collect();
    if let Some((open, autosave)) = page.agents.open.get_value() {
        call.open = may_see(Store::Page).then(|| open.json().to_string());
        // What is on the screen may be ahead of what is saved.
        let id = autosave.id.get_untracked();
        let own = all.iter().position(|stored| Some(&stored.id) == id.as_ref()).map(|at| all.remove(at));
        let is_rules = may_see(Store::Rules) && open.peek(Document::kind) == Kind::Rules;
        if is_rules || (may_see(Store::Documents) && own.is_some()) {
            let name = own.and_then(|own| own.name);
            all.insert(0, Stored { id: OPEN.into(), name, saved_at: 0, text: open.json().to_string() });
        }
    }
    if may_see(Store::Documents) {
        // Of two with one name, the first keeps it: the one that was given it, whichever was saved last.
        all.sort_by_key(|stored| stored.name.is_none());
        call.documents = Some(all);
    } else {
        call.rules = all;
    }
    call.revision = page.agents.revision();
    let journal_bytes = call.journal.as_ref().map_or(0, String::len);
    let seen = Seen { access, revision: call.revision, journal_bytes, saved };
    Ok((call, seen))
}

fn stored(Saved { entry, text }: &Saved) -> Stored {
    Stored { id: entry.slot.id.clone(), name: entry.slot.name.clone(), saved_at: entry.saved_at, text: text.clone() }
}
