//! What the page and its tool worker say to each other, as JSON text.

use serde::{Deserialize, Serialize};
use weighpoint::unstable::base::error::Error;
use weighpoint::unstable::base::json::Object;
use weighpoint::unstable::export::Format;
use weighpoint::unstable::kinds::matrix::robustness::Plan;
use weighpoint::unstable::present::chart::Picture;
use weighpoint::unstable::stores::{Access, Store};

#[derive(Serialize, Deserialize)]
pub enum Request {
    /// Answered with a `Listed` for each tool.
    List,
    /// Answered with a `Response`.
    Call(Call),
    /// Answered with the text of the error in that tool's own shape, if there is such a tool.
    Refuse(String, Error),
    /// Of a document. Answered with a `Result<Robustness>`, after percentages that say how far it is.
    Robustness(String, Plan),
    /// A file in base64, with import hints. Answered with a `Result` of its `Content` and notes.
    Decode(String, Object),
    /// A document, with the page's address. Answered with a `Result` of the file in base64 and notes.
    Export(String, Format, String),
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Listed {
    pub name: String,
    pub store: Option<Store>,
    /// Its entry in an MCP `tools/list`.
    pub listing: String,
}

/// A call, with as much of the page's state as it may see. Documents are JSON text.
#[derive(Default, Serialize, Deserialize)]
pub struct Call {
    pub address: String,
    pub tool: String,
    pub arguments: String,
    pub access: Access,
    pub open: Option<String>,
    pub revision: usize,
    /// Each under the id that it is saved by.
    pub rules: Vec<(String, String)>,
    pub journal: Option<String>,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Response {
    pub text: String,
    pub is_error: bool,
    pub picture: Option<Picture>,
    /// To be kept before the agent gets the text.
    pub change: Option<Change>,
}

#[derive(Serialize, Deserialize)]
pub enum Change {
    Open(String),
    /// Each with the id of the saved document that it replaces.
    SaveRules(Vec<(Option<String>, String)>),
    RemoveRules(Option<String>),
    AppendToJournal(String),
}
