//! What the page asks of its worker, and the type of each reply. Documents travel as JSON text.

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;
use weighpoint::unstable::base::error::Error;
use weighpoint::unstable::base::json::Object;
use weighpoint::unstable::export::{Edition, Format};
use weighpoint::unstable::import::{Content, Grid, Ranges, Source};
use weighpoint::unstable::present::chart::Picture;
use weighpoint::unstable::stores::{Access, Store};
use weighpoint::unstable::view::intake::{Intake, Preview};
use weighpoint::unstable::view::{AnyQuestion, Revision};

/// It travels as an array of its name, itself as JSON, and an address that is revoked to cancel it.
/// Any percentages that say how far it is come back before the `Result` of its reply, as JSON.
pub trait Request: Serialize + DeserializeOwned {
    const NAME: &str;
    type Reply: Serialize + DeserializeOwned;
}

macro_rules! replies {
    ($($request:ident => $reply:ty),* $(,)?) => {
        $(impl Request for $request {
            const NAME: &str = stringify!($request);
            type Reply = $reply;
        })*
    };
}

replies! {
    ListTools => Vec<Listed>,
    Call => Response,
    Refuse => Option<String>,
    Decode => Noted<Content>,
    Export => Noted<String>,
    AppFile => String,
    WriteRecord => String,
    Read => Noted<(String, Source)>,
    Survey => (Grid, Option<Ranges>),
    Foresee => Preview,
    Ask => Box<RawValue>,
}

pub type Noted<T> = (T, Vec<String>);

#[derive(Serialize, Deserialize)]
pub struct ListTools;

/// For the text of this error in the shape of the tool of this name, if there is one.
#[derive(Serialize, Deserialize)]
pub struct Refuse(pub String, pub Error);

#[derive(Serialize, Deserialize)]
pub struct Decode {
    pub base64: String,
    pub hints: Object,
}

/// For a file in base64.
#[derive(Serialize, Deserialize)]
pub struct Export {
    pub document: String,
    pub format: Format,
    pub edition: Edition,
}

/// For the HTML of an app file.
#[derive(Serialize, Deserialize)]
pub struct AppFile {
    pub document: String,
    pub address: String,
    /// The release, if the page is running from such a file and so has it packed.
    pub packed: Option<String>,
}

/// For the decision record of a journal's decision with its history, which is given as JSON text.
#[derive(Serialize, Deserialize)]
pub struct WriteRecord {
    pub decision: String,
    pub address: String,
}

/// For a document in its written form.
#[derive(Serialize, Deserialize)]
pub struct Read(pub Intake);

#[derive(Serialize, Deserialize)]
pub struct Survey(pub Intake);

#[derive(Serialize, Deserialize)]
pub struct Foresee(pub Intake);

#[derive(Serialize, Deserialize)]
pub struct Ask {
    pub revision: Revision,
    /// That revision, unless the worker has solved it.
    pub document: Option<String>,
    /// The revision that is on the screen.
    pub shown: Option<Revision>,
    pub question: AnyQuestion,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Listed {
    pub name: String,
    pub store: Option<Store>,
    /// Its entry in an MCP `tools/list`.
    pub listing: String,
}

/// A call, with as much of the page's state as it may see.
#[derive(Default, Serialize, Deserialize)]
pub struct Call {
    pub address: String,
    pub tool: String,
    pub arguments: String,
    pub access: Access,
    pub open: Option<String>,
    pub revision: usize,
    pub rules: Vec<Stored>,
    pub documents: Option<Vec<Stored>>,
    pub earlier: Option<Vec<Stored>>,
    /// Why any files could not be read.
    pub skipped: Vec<String>,
    pub journal: Option<String>,
}

#[derive(Serialize, Deserialize)]
pub struct Stored {
    pub id: String,
    pub name: Option<String>,
    pub saved_at: u64,
    pub text: String,
}

#[derive(Default, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Response {
    pub text: String,
    /// MCP's `structuredContent`, where that is more than the text.
    pub structured: Option<String>,
    pub is_error: bool,
    pub picture: Option<Picture>,
    /// To be kept before the agent gets the text.
    pub change: Option<Change>,
    /// The call is to be made again with this store too.
    pub wanted: Option<Store>,
}

#[derive(Serialize, Deserialize)]
pub enum Change {
    Open(String),
    Save(Vec<ToSave>),
    Remove(String),
    AppendToJournal(String),
    Download { file_name: String, base64: String },
    DownloadApp(String),
}

#[derive(Serialize, Deserialize)]
pub struct ToSave {
    /// The id of the saved document that it replaces.
    pub over: Option<String>,
    pub name: Option<String>,
    pub text: String,
    pub summary: String,
}
