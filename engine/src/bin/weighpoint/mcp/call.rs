//! A tool call's arguments and its reply, which go round rmcp. That would parse and copy each several times over.

use std::borrow::Cow;
use std::sync::{Arc, OnceLock};

use axum::body::Bytes;
use rmcp::model::{CallToolResult, ContentBlock};
use serde::Deserialize;
use serde_json::value::RawValue;
use weighpoint::Reply;
use weighpoint::unstable::base::error::{Error, ErrorKind, Result};

use super::result::tool_result;
use crate::watchdog::Leash;

/// As JSON, what rmcp is given in place of a reply's text, and of its structured form.
const STAND_INS: [&str; 2] = [r#""<the reply>""#, r#"{"<the reply>":0}"#];

#[derive(Clone)]
pub struct Call {
    /// As the client wrote them. The engine parses them, as it does for every other host.
    pub arguments: Arc<str>,
    pub leash: Leash,
    /// The JSON to put in the place of each stand-in.
    reply: Arc<OnceLock<[Bytes; 2]>>,
}

impl Call {
    /// A message, with its arguments emptied if it is a tool call, and the call that has them.
    pub fn split_off(message: &str) -> (Cow<'_, str>, Self) {
        #[derive(Deserialize)]
        struct Message<'a> {
            method: String,
            #[serde(borrow)]
            params: Params<'a>,
        }
        #[derive(Deserialize)]
        struct Params<'a> {
            #[serde(borrow)]
            arguments: &'a RawValue,
        }
        let (rest, arguments) = match serde_json::from_str::<Message>(message) {
            Ok(call) if call.method == "tools/call" => {
                let arguments = call.params.arguments.get();
                let start = arguments.as_ptr().addr() - message.as_ptr().addr();
                (format!("{}{{}}{}", &message[..start], &message[start + arguments.len()..]).into(), arguments)
            }
            _ => (message.into(), ""),
        };
        (rest, Self { arguments: arguments.into(), leash: Leash::default(), reply: Arc::default() })
    }

    /// Refuses a message that is too much for rmcp even without a tool's arguments.
    pub fn check_the_rest(rest: &str) -> Result<()> {
        const MOST_BYTES: usize = 1 << 20;
        if rest.len() <= MOST_BYTES {
            return Ok(());
        }
        let message = "This is over the limit of 1 MiB in a message, not counting a tool's arguments.";
        Err(Error::new(ErrorKind::TooLarge, message, "Send less."))
    }

    pub fn result(&self, reply: Reply) -> CallToolResult {
        let is_compact_json = reply.text.starts_with('{') && reply.text.bytes().min() >= Some(b' ');
        if reply.picture.is_some() || !is_compact_json {
            return tool_result(reply, true);
        }
        let mut result = tool_result(Reply::new(String::new(), reply.is_error), false);
        result.content = vec![ContentBlock::text(STAND_INS[0].trim_matches('"'))];
        result.structured_content = serde_json::from_str(STAND_INS[1]).ok();
        let quoted = as_json_string(&reply.text);
        let structured = if let Some(Cow::Owned(own)) = Reply::structured(&reply.text) { own } else { reply.text };
        self.reply.get_or_init(|| [quoted.into(), structured.into()]);
        result
    }

    /// The pieces of the message that rmcp made of the result, with the reply in it.
    pub fn filled_in(&self, mut message: Bytes) -> Vec<Bytes> {
        let mut pieces = Vec::new();
        // From the end, since the id comes first and may be any text.
        for (own, stand_in) in self.reply.get().map_or(&[][..], |reply| reply).iter().zip(STAND_INS).rev() {
            if let Some(start) = memchr::memmem::rfind(&message, stand_in.as_bytes()) {
                pieces.extend([message.slice(start + stand_in.len()..), own.clone()]);
                message.truncate(start);
            }
        }
        pieces.push(message);
        pieces.reverse();
        pieces
    }
}

/// Of compact JSON, which has no control characters. It has a quote every few bytes, which slows `serde_json` threefold.
fn as_json_string(json: &str) -> Vec<u8> {
    let is_escaped = |byte: u8| byte == b'"' || byte == b'\\';
    let escapes =
        memchr::memchr_iter(b'"', json.as_bytes()).count() + memchr::memchr_iter(b'\\', json.as_bytes()).count();
    let (mut quoted, mut end) = (vec![b'\\'; json.len() + escapes + 2], 0);
    for byte in json.bytes() {
        end += 1 + usize::from(is_escaped(byte));
        quoted[end] = byte;
    }
    (quoted[0], quoted[end + 1]) = (b'"', b'"');
    quoted
}
