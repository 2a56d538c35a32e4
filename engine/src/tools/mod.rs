//! The tool table: a name, a schema and a function for each thing that an agent can ask.
//!
//! To add a tool, write its file and list it in `TOOLS`.

mod documents;
mod health_check;
mod matrix;
mod reply;
mod schema;
mod session;
mod uncertainty;

use serde_json::Value;

pub use reply::Reply;
pub use session::{Host, Session};

use crate::error::{Error, Result};
use crate::json::Object;
use crate::notes::Notes;
use reply::Body;

static TOOLS: [&Tool; 11] = [
    &matrix::create_decision::TOOL,
    &matrix::score_options::TOOL,
    &matrix::sensitivity_analysis::TOOL,
    &matrix::compare_two::TOOL,
    &matrix::list_methods::TOOL,
    &uncertainty::analyze_tree::TOOL,
    &uncertainty::analyze_payoffs::TOOL,
    &uncertainty::decision_framework::TOOL,
    &documents::IMPORT_DOCUMENT,
    &documents::SHARE_LINK,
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
    run: fn(Call) -> Result<Body>,
    is_read_only: bool,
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
        run: |_| Err(Error::internal("a tool has no function")),
        is_read_only: true,
        refusal: reply::envelope,
    };

    /// Whether calling it leaves the session as it was.
    pub fn is_read_only(&self) -> bool {
        self.is_read_only
    }

    /// The name to call it by.
    pub fn name(&self) -> &'static str {
        self.name
    }

    /// A name for people.
    pub fn title(&self) -> &'static str {
        self.title
    }

    /// What it does and when to use it.
    pub fn description(&self) -> &'static str {
        self.description
    }

    /// The JSON Schema of its arguments, as JSON text.
    pub fn input_schema(&self) -> String {
        (self.schema)().to_string()
    }
}

/// What a tool is given.
struct Call<'a> {
    arguments: Object,
    /// Already holds a note for each argument that the schema does not know.
    notes: Notes,
    session: &'a mut Session,
}
