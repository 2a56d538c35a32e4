//! How agents reach the page. The adapters in `public/` speak each protocol, and call these functions.

mod agents;
mod calls;
mod keeping;
mod panel;

use std::cell::Cell;
use std::pin::Pin;

use leptos::prelude::*;
use wasm_bindgen::prelude::*;
use wasm_split_helpers::wasm_split;
use weighpoint::unstable::document::Document;

pub use agents::Agents;
pub use panel::{AgentsButton, AgentsPanel};

use crate::lazy::{self, Part};
use crate::shell::{Navigation, Origin};

thread_local! {
    static PAGE: Cell<Option<Navigation>> = const { Cell::new(None) };
}

pub fn start(navigation: Navigation) {
    PAGE.set(Some(navigation));
}

fn page() -> Result<Navigation, JsError> {
    PAGE.get().ok_or_else(|| JsError::new("the page has not started"))
}

#[wasm_bindgen]
pub fn version() -> String {
    weighpoint::VERSION.into()
}

/// The tools of an MCP `tools/list`, as JSON text.
#[wasm_bindgen]
pub async fn list_tools() -> Result<String, JsError> {
    Ok(format!("[{}]", calls::tools().await?.iter().map(|tool| &*tool.listing).collect::<Vec<_>>().join(",")))
}

/// `{text, structured, isError, picture}` as JSON text. The caller makes one call at a time.
#[wasm_bindgen]
pub async fn call_tool(
    client: String,
    tool: String,
    arguments: String,
    is_from_a_frame: bool,
    is_cancelled: js_sys::Function,
) -> Result<String, JsError> {
    let has_cancelled = Box::new(move || is_cancelled.call0(&JsValue::NULL).is_ok_and(|answer| answer.is_truthy()));
    let caller = keeping::Caller { name: client, is_a_frame: is_from_a_frame, has_cancelled };
    let answer = answerer().await.map_err(lazy::missing)?;
    Ok(answer(page()?, caller, tool, arguments).await?)
}

type Answer = Pin<Box<dyn Future<Output = serde_json::Result<String>>>>;
type Answerer = fn(Navigation, keeping::Caller, String, String) -> Answer;

/// With the journal's part, since a call may write to it.
#[wasm_split(journal, fallible)]
fn answerer() -> Part<Answerer> {
    Ok(|page, caller, tool, arguments| {
        Box::pin(async move { serde_json::to_string(&calls::call(page, &caller, &tool, &arguments).await) })
    })
}

#[wasm_bindgen]
pub fn set_connected(client: String, is_connected: bool) -> Result<(), JsError> {
    page().map(|page| page.agents.set_connected(client, is_connected))
}

/// Asks the person whether the site that has framed the page may call its tools.
#[wasm_bindgen]
pub async fn approve(origin: String) -> Result<bool, JsError> {
    Ok(page()?.agents.approve(origin).await)
}

/// Shows the panel, with why pairing failed if it did, and a link that may work instead.
#[wasm_bindgen]
pub fn report_pairing(problem: Option<String>, link: Option<String>) -> Result<(), JsError> {
    let agents = page()?.agents;
    agents.pairing_problem.set(problem.map(|problem| (problem, link)));
    agents.is_shown.set(true);
    Ok(())
}

/// Opens the document that came with an invitation.
#[wasm_bindgen]
pub async fn open_document(text: String) -> Result<(), JsError> {
    let page = page()?;
    calls::settled(page).await;
    page.open(Document::parse(&text)?, Origin::Agent(panel::PAIRED.into()));
    Ok(())
}
