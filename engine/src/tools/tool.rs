//! What a tool is, and the call, session and host that it is given. These types refer to each other.

use std::fmt;
use std::sync::Arc;

use serde_json::{Value, json};

use super::reply::{self, Body, Reply};
use super::schema;
use super::stores::{Access, Store, Stores};
use crate::base::error::{Error, ErrorKind, Result};
use crate::base::field::{self, Field};
use crate::base::json::Object;
use crate::base::notes::Notes;
use crate::base::words::quoted;
use crate::compat::framework::Memory;
use crate::compat::journal::Gate;
use crate::document::{Document, Kind, link};
use crate::expression::Moment;

/// A group of tools that a host can offer or leave out.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum ToolSet {
    /// Weighted decision matrices.
    Matrix,
    /// Decision trees, payoff tables, and decisions built up in stages.
    Uncertainty,
    /// Business rules as decision tables.
    Rules,
    /// The journal of decisions, predictions and outcomes.
    Journal,
    /// The decision that a person has open in the page. Only the page and the binary offer these.
    Page,
    /// Decisions that are kept by name: deciding, saving, listing and exporting.
    Documents,
    /// A short list across the sets, with which an agent can decide, keep, hand over and record.
    Lean,
}

/// What a tool can also be given by `name` or as a `document`.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Takes {
    Nothing,
    /// These fields of a model of this kind.
    Model(Kind, &'static [Field]),
    /// Its argument `document`.
    Document,
}

/// What a call does to what is remembered or stored.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Effect {
    None,
    /// The same call twice leaves what once does.
    Merges,
    Adds,
    Replaces,
}

/// One thing that [`Session::call`] can do.
#[derive(Debug)]
pub struct Tool {
    pub(super) name: &'static str,
    pub(super) title: &'static str,
    pub(super) description: &'static str,
    /// `None` for a tool that is always offered.
    pub(super) set: Option<ToolSet>,
    pub(super) schema: fn() -> Value,
    /// An argument that is left as JSON text, for the tool to read in one pass.
    pub(super) bulk: Option<&'static str>,
    pub(super) takes: Takes,
    pub(super) run: fn(Call) -> Result<Body>,
    pub(super) effect: Effect,
    pub(super) store: Option<Store>,
    /// A tool that replaces another server's keeps that server's shape of error.
    pub(super) refusal: fn(Error) -> Value,
}

impl Tool {
    /// What most tools have in their last fields. Each sets the others itself.
    pub(super) const USUAL: Self = Self {
        name: "",
        title: "",
        description: "",
        set: None,
        schema: || schema::object([], &[]),
        bulk: None,
        takes: Takes::Nothing,
        run: |_| Err(Error::internal("a tool has no function")),
        effect: Effect::None,
        store: None,
        refusal: reply::envelope,
    };

    /// Whether calling it leaves the session as it was. Unstable.
    #[doc(hidden)]
    pub fn is_read_only(&self) -> bool {
        self.effect == Effect::None
    }

    /// Whether it neither reads nor changes anything that outlasts a call. Unstable.
    #[doc(hidden)]
    pub fn is_stateless(&self) -> bool {
        self.is_read_only() && self.store.is_none()
    }

    /// What a host must refresh before a call. Unstable.
    #[doc(hidden)]
    pub fn store(&self) -> Option<Store> {
        self.store
    }

    /// An error in this tool's own shape. Unstable.
    #[doc(hidden)]
    pub fn refuse(&self, error: Error) -> Reply {
        Reply::refusal((self.refusal)(error))
    }

    /// The name to call it by.
    pub fn name(&self) -> &'static str {
        self.name
    }

    /// Its entry in an MCP `tools/list`, as JSON text: its title, description, input schema and annotations.
    pub fn listing(&self) -> String {
        self.entry().to_string()
    }

    /// The same, parsed. Unstable.
    #[doc(hidden)]
    pub fn entry(&self) -> Value {
        let annotations = json!({
            "readOnlyHint": self.is_read_only(), "destructiveHint": self.effect == Effect::Replaces,
            "idempotentHint": self.effect != Effect::Adds, "openWorldHint": false,
        });
        let mut entry = json!({"name": self.name, "title": self.title, "description": self.description});
        (entry["inputSchema"], entry["annotations"]) = (self.input_schema(), annotations);
        entry
    }

    pub(super) fn input_schema(&self) -> Value {
        let mut input = (self.schema)();
        let replaced = match self.takes {
            Takes::Nothing => return input,
            Takes::Model(_, fields) => {
                input["properties"]["document"] = schema::document("In place of the model: a document, link or table.");
                field::keys(fields)
            }
            Takes::Document => vec!["document"],
        };
        input["properties"]["name"] = schema::text("In place of a model or document: a saved decision.");
        if let Some(Value::Array(required)) = input.get_mut("required") {
            required.retain(|key| !replaced.iter().any(|replaced| key == replaced));
        }
        if let Some(input) = input.as_object_mut() {
            input.retain(|_, part| *part != json!([]));
        }
        input
    }
}

/// What a tool is given.
pub(super) struct Call<'a> {
    pub(super) arguments: Object,
    /// Already holds a note for each argument that the schema does not know.
    pub(super) notes: Notes,
    /// The document that the model in the arguments was taken from.
    pub(super) source: Option<Document>,
    pub(super) session: &'a mut Session,
}

/// What the engine cannot know by itself about where it runs.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Host {
    /// The address of the page, which links begin with.
    pub app_url: String,
    /// The sets of tools on offer, or `None` for all of them.
    pub tool_sets: Option<Vec<ToolSet>>,
    clock: Clock,
    /// Whether the host turns a reply's picture into a PNG. Unstable.
    #[doc(hidden)]
    pub makes_png: bool,
    /// Narrows the tools further. Unstable.
    #[doc(hidden)]
    pub offers: fn(&Tool) -> bool,
    /// If the host can serve the page itself, links lead there. Unstable.
    #[doc(hidden)]
    pub page_server: Option<Arc<dyn PageServer>>,
}

/// Unstable.
#[doc(hidden)]
pub trait PageServer: fmt::Debug + Send + Sync {
    /// Starts serving, unless it does already.
    fn address(&self) -> Result<String>;
}

#[derive(Clone)]
struct Clock(Arc<dyn Fn() -> String + Send + Sync>);

impl fmt::Debug for Clock {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("Clock")
    }
}

impl Default for Host {
    fn default() -> Self {
        Self {
            app_url: link::DEFAULT_ADDRESS.into(),
            tool_sets: None,
            clock: Clock(Arc::new(|| "1970-01-01T00:00:00Z".into())),
            makes_png: false,
            page_server: None,
            offers: |tool| tool.set != Some(ToolSet::Page),
        }
    }
}

impl Host {
    /// `now` gives the time, as RFC 3339 text with the local offset.
    /// Without it, time stands still at the start of 1970.
    #[must_use]
    pub fn with_clock(self, now: impl Fn() -> String + Send + Sync + 'static) -> Self {
        Self { clock: Clock(Arc::new(now)), ..self }
    }

    pub(super) fn now(&self) -> String {
        (self.clock.0)()
    }

    pub(super) fn moment(&self) -> Result<Moment> {
        let text = self.now();
        Moment::read(&text).ok_or_else(|| Error::internal(format!("the host gave {} as the time", quoted(&text))))
    }
}

/// One client's calls, in the order in which they arrive. What they store lasts as long as the session.
#[derive(Debug, Default)]
pub struct Session {
    pub(super) host: Host,
    pub(super) decisions: Memory,
    pub(super) gate: Gate,
    /// Unstable.
    #[doc(hidden)]
    pub stores: Stores,
}

impl Session {
    pub(super) fn check_access(&self, needed: Access, what: &str) -> Result<()> {
        if self.stores.access >= needed {
            return Ok(());
        }
        let switch = if needed == Access::Edit { "edit" } else { "read" };
        let now = if self.stores.access == Access::Off { "off" } else { "at read" };
        let message = format!("{what} needs the Agents switch at {switch}, and it is {now}.");
        let hint = format!("Ask the person to open the Agents panel in the page, and turn the switch to {switch}.");
        Err(Error::new(ErrorKind::NotAllowed, message, hint))
    }

    /// Call before reading a store other than the tool's own.
    pub(super) fn need(&mut self, store: Store) -> Result<()> {
        self.check_access(Access::Read, "Reading saved work")?;
        if !self.stores.unread.contains(&store) {
            return Ok(());
        }
        self.stores.wanted = Some(store);
        Err(Error::new(ErrorKind::NotAllowed, "Saved decisions are not on offer here.", "Give the document itself."))
    }
}
