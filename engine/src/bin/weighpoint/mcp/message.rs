//! What both transports say of a message that cannot be used, and how they answer a batch.

use axum::body::Bytes;
use rmcp::model::ErrorCode;
use serde_json::{Value, json};
use weighpoint::unstable::base::limits::REPLY_BYTES;

/// The one revision that has batches.
pub const WITH_BATCHES: &str = "2025-03-26";
pub const MOST_IN_A_BATCH: usize = 100;
pub const NO_BATCH: &str = "A batch needs revision 2025-03-26, and 1 to 100 messages. Send one message at a time.";
/// From this revision on, an error about no request has no id, where JSON-RPC has null.
const WITHOUT_NULL_IDS: &str = "2025-11-25";

pub fn refusal(id: Value, code: ErrorCode, message: &str) -> Value {
    json!({"jsonrpc": "2.0", "id": id, "error": {"code": code, "message": message}})
}

/// `revision` is the one agreed on, if any is yet.
pub fn written(mut answer: Value, revision: Option<&str>) -> Bytes {
    if let Some(answer) = answer.as_object_mut().filter(|_| revision.is_none_or(|own| own >= WITHOUT_NULL_IDS)) {
        answer.retain(|_, value| !value.is_null());
    }
    answer.to_string().into()
}

/// The answers to a batch so far.
#[derive(Default)]
pub struct Answers {
    pieces: Vec<Bytes>,
}

impl Answers {
    pub fn add(&mut self, id: Value, mut answer: Vec<Bytes>) {
        if self.pieces.iter().chain(&answer).map(Bytes::len).sum::<usize>() > REPLY_BYTES.most {
            let message = format!("too_large: {}", REPLY_BYTES.exceeded());
            answer = vec![refusal(id, ErrorCode::INVALID_REQUEST, &message).to_string().into()];
        }
        self.pieces.push(if self.pieces.is_empty() { "[" } else { "," }.into());
        self.pieces.extend(answer);
    }

    /// Nothing, if all were notifications.
    pub fn into_list(mut self) -> Vec<Bytes> {
        self.pieces.extend((!self.pieces.is_empty()).then(|| "]".into()));
        self.pieces
    }
}
