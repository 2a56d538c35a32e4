//! The tool table: a name, a schema and a function for each thing that an agent can ask.
//!
//! To add a tool, write its file and list it in `TOOLS`.

mod documents;
mod health_check;
mod journal;
pub(crate) mod matrix;
mod page;
mod render_chart;
mod reply;
mod rules;
mod schema;
mod session;
pub mod stores;
mod uncertainty;

use serde_json::{Value, json};

pub use reply::Reply;
pub use session::{Host, Session};

use crate::base::error::{Error, Result};
use crate::base::json::Object;
use crate::base::notes::Notes;
use reply::Body;
use stores::Store;

static TOOLS: [&Tool; 29] = [
    &matrix::create_decision::TOOL,
    &matrix::score_options::TOOL,
    &matrix::sensitivity_analysis::TOOL,
    &matrix::compare_two::TOOL,
    &matrix::list_methods::TOOL,
    &matrix::derive_weights::TOOL,
    &matrix::analyze_robustness::TOOL,
    &matrix::group_decision::TOOL,
    &uncertainty::analyze_tree::TOOL,
    &uncertainty::analyze_payoffs::TOOL,
    &uncertainty::decision_framework::TOOL,
    &rules::catalogue::LIST_DECISIONS,
    &rules::catalogue::GET_DECISION_SCHEMA,
    &rules::evaluate_decision::TOOL,
    &rules::explain_result::TOOL,
    &rules::define_rules::TOOL,
    &journal::recording::RECORD_DECISION,
    &journal::recording::RECORD_PREDICTION,
    &journal::recording::RECORD_OUTCOME,
    &journal::recording::UPDATE_DECISION,
    &journal::reading::QUERY_DECISIONS,
    &journal::reading::JOURNAL_REPORT,
    &page::CONNECT_PAGE,
    &page::READ_PAGE,
    &page::EDIT_PAGE,
    &documents::IMPORT_DOCUMENT,
    &documents::SHARE_LINK,
    &render_chart::TOOL,
    &health_check::TOOL,
];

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
}

/// What a call does to what is remembered or stored.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Effect {
    None,
    /// The same call twice leaves what once does.
    Merges,
    Adds,
    Replaces,
}

/// One thing that [`Session::call`] can do.
#[derive(Debug)]
pub struct Tool {
    name: &'static str,
    title: &'static str,
    description: &'static str,
    /// `None` for a tool that is always offered.
    set: Option<ToolSet>,
    schema: fn() -> Value,
    /// An argument that is left as JSON text, for the tool to read in one pass.
    bulk: Option<&'static str>,
    run: fn(Call) -> Result<Body>,
    effect: Effect,
    store: Option<Store>,
    /// A tool that replaces another server's keeps that server's shape of error.
    refusal: fn(Error) -> Value,
}

impl Tool {
    /// What most tools have in their last fields. Each sets the others itself.
    const USUAL: Self = Self {
        name: "",
        title: "",
        description: "",
        set: None,
        schema: || schema::object([], &[]),
        bulk: None,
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
        (entry["inputSchema"], entry["annotations"]) = ((self.schema)(), annotations);
        entry
    }
}

/// What a tool is given.
struct Call<'a> {
    arguments: Object,
    /// Already holds a note for each argument that the schema does not know.
    notes: Notes,
    session: &'a mut Session,
}
