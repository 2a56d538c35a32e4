//! What the rule tools say because @criterionx/mcp does.

pub mod explanation;
pub mod trace;

use serde_json::{Value, json};

use crate::base::error::{Error, ErrorKind};

/// JSON-RPC's code for bad arguments, which the original names in its text.
const INVALID_PARAMS: i32 = -32602;

pub fn refusal(error: Error) -> Value {
    let mut refusal =
        json!({"error": "INVALID_ARGUMENTS", "message": error.message, "hint": error.hint, "path": error.path});
    if error.others.is_some() {
        refusal["others"] = error.all().skip(1).cloned().map(self::refusal).collect();
    }
    if error.others_left_out > 0 {
        refusal["others_left_out"] = error.others_left_out.into();
    }
    match error.kind {
        ErrorKind::DecisionNotFound => {
            refusal["error"] = "DECISION_NOT_FOUND".into();
            refusal["availableDecisions"] = error.choices.into_iter().map(|choice| choice.label).collect();
        }
        ErrorKind::MissingProfile => refusal["error"] = "MISSING_PROFILE".into(),
        kind @ (ErrorKind::InternalError
        | ErrorKind::StorageFailed
        | ErrorKind::NotAllowed
        | ErrorKind::QuotaExceeded) => {
            (refusal["error"], refusal["type"]) = ("EVALUATION_ERROR".into(), json!(kind));
        }
        kind => (refusal["code"], refusal["type"]) = (INVALID_PARAMS.into(), json!(kind)),
    }
    refusal
}
