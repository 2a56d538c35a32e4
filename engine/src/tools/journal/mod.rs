//! The journal tools. Four keep the contract of mcp-server-decisions.

mod gate;
pub mod reading;
pub mod recording;

use serde_json::json;

use super::stores::Store;
use super::{Tool, ToolSet};

pub use gate::Gate;

const JOURNAL_TOOL: Tool = Tool {
    set: Some(ToolSet::Journal),
    store: Some(Store::Journal),
    refusal: |error| json!({"error": error.message, "type": error.kind, "hint": error.hint, "path": error.path}),
    ..Tool::USUAL
};
