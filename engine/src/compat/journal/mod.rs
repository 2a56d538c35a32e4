//! What the journal tools say because mcp-server-decisions does.

mod gate;

use serde_json::{Value, json};

pub use gate::Gate;

use crate::base::error::Error;

pub fn refusal(error: Error) -> Value {
    json!({"error": error.message, "type": error.kind, "hint": error.hint, "path": error.path})
}
