//! Reading one JSON-RPC message a line. Unlike rmcp's own transport, this answers every line that it cannot use.

use std::io::{self, BufRead, Read};

use rmcp::model::{ClientJsonRpcMessage, ClientRequest, ErrorCode, GetExtensions, JsonRpcMessage};
use serde_json::value::RawValue;
use serde_json::{Value, json};
use weighpoint::unstable::base::limits::INPUT_BYTES;

use crate::mcp::call::Call;
use crate::mcp::envelope::Envelope;
use crate::mcp::message::{MOST_IN_A_BATCH, NO_BATCH, refusal};
use crate::mcp::result::tool_result;

pub enum Incoming {
    /// With its call, if it is one.
    Message(Box<ClientJsonRpcMessage>, Option<Call>),
    /// The answer to a line that rmcp never sees.
    Refusal(Value),
    Batch(Vec<Incoming>),
}

impl Incoming {
    /// That which its answer has; null for a notification.
    pub fn id(&self) -> Value {
        match self {
            Self::Message(message, _) => match &**message {
                JsonRpcMessage::Request(request) => json!(request.id),
                _ => Value::Null,
            },
            Self::Refusal(answer) => answer["id"].clone(),
            Self::Batch(_) => Value::Null,
        }
    }

    /// The size of its arguments, if it is a tool call.
    pub fn call_bytes(&self) -> Option<usize> {
        match self {
            Self::Message(_, call) => call.as_ref().map(|call| call.arguments.len()),
            Self::Refusal(_) => None,
            Self::Batch(all) => Some(all.iter().filter_map(Self::call_bytes).sum()),
        }
    }
}

pub fn read_next(input: &mut impl BufRead) -> io::Result<Option<Incoming>> {
    let mut read_piece = |line: &mut Vec<u8>| {
        line.clear();
        input.by_ref().take(INPUT_BYTES.most as u64 + 1).read_until(b'\n', line)
    };
    let mut line = Vec::new();
    while line.trim_ascii().is_empty() {
        if read_piece(&mut line)? == 0 {
            return Ok(None);
        }
    }
    if line.len() <= INPUT_BYTES.most || line.ends_with(b"\n") {
        return Ok(Some(parse_line(&line)));
    }
    let mut envelope = Envelope::default();
    envelope.feed(&line);
    while !line.ends_with(b"\n") && read_piece(&mut line)? > 0 {
        envelope.feed(&line);
    }
    let (id, method) = envelope.finish();
    let error = INPUT_BYTES.exceeded();
    Ok(Some(Incoming::Refusal(if method == "tools/call" && !id.is_null() {
        let mut result = json!(tool_result(error.into(), true));
        result["resultType"] = "complete".into();
        json!({"jsonrpc": "2.0", "id": id, "result": result})
    } else {
        refusal(id, ErrorCode::INVALID_REQUEST, &format!("too_large: {error}"))
    })))
}

fn parse_line(line: &[u8]) -> Incoming {
    let line = line.strip_prefix("\u{feff}".as_bytes()).unwrap_or(line);
    match str::from_utf8(line).ok().filter(|text| !text.trim_start().starts_with('[')) {
        Some(text) => parse(text),
        None => match serde_json::from_slice::<Vec<&RawValue>>(line) {
            Ok(all) if (1..=MOST_IN_A_BATCH).contains(&all.len()) => {
                Incoming::Batch(all.iter().map(|message| parse(message.get())).collect())
            }
            Ok(_) => Incoming::Refusal(refusal(Value::Null, ErrorCode::INVALID_REQUEST, NO_BATCH)),
            Err(fault) => not_json(line, &fault),
        },
    }
}

fn not_json(line: &[u8], fault: &serde_json::Error) -> Incoming {
    let message = format!("This is not valid JSON: {fault}.");
    Incoming::Refusal(refusal(Envelope::id_of(line), ErrorCode::PARSE_ERROR, &message))
}

fn parse(text: &str) -> Incoming {
    let id = || Envelope::id_of(text.as_bytes());
    let refuse = |message: &str| Incoming::Refusal(refusal(id(), ErrorCode::INVALID_REQUEST, message));
    let (rest, call) = Call::split_off(text);
    if let Err(fault) = serde_json::from_str::<&RawValue>(&rest) {
        return not_json(text.as_bytes(), &fault);
    }
    if let Err(error) = Call::check_the_rest(&rest) {
        return refuse(&format!("too_large: {error}"));
    }
    match serde_json::from_str::<ClientJsonRpcMessage>(&rest) {
        // rmcp reads a request with an id that it cannot hold as a notification.
        Ok(JsonRpcMessage::Notification(_)) if !id().is_null() => {
            refuse("A request's id must be a string or a whole number.")
        }
        Ok(JsonRpcMessage::Request(mut request)) if matches!(request.request, ClientRequest::CallToolRequest(_)) => {
            request.request.extensions_mut().insert(call.clone());
            Incoming::Message(Box::new(JsonRpcMessage::Request(request)), Some(call))
        }
        Ok(message) => Incoming::Message(Box::new(message), None),
        Err(_) => refuse("This is not a JSON-RPC 2.0 message: it needs jsonrpc, method and an object as params."),
    }
}
