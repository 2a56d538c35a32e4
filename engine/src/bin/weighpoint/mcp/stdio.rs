//! One JSON-RPC message a line. Unlike rmcp's own transport, this answers every line that it cannot use.

use std::io::{self, BufRead, BufWriter, Read, Write};

use rmcp::RoleServer;
use rmcp::model::{
    CallToolResult, ClientJsonRpcMessage, ClientRequest, ErrorCode, GetExtensions, JsonRpcMessage, RequestId,
    ServerJsonRpcMessage, ServerResult,
};
use rmcp::transport::Transport;
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;
use serde_json::{Value, json};
use tokio::sync::mpsc;
use weighpoint::Reply;
use weighpoint::unstable::base::limits::INPUT_BYTES;

use super::envelope::Envelope;
use super::result::tool_result;

/// A call's arguments as the client wrote them. The engine parses them, as it does for every other host.
#[derive(Clone)]
pub struct Arguments(pub String);

enum Incoming {
    Message(Box<ClientJsonRpcMessage>),
    /// The answer to a line that rmcp never sees.
    Refusal(Value),
}

pub struct Stdio {
    incoming: mpsc::Receiver<Incoming>,
    /// The next message waits for this call's answer, so calls take effect in order and none is lost at exit.
    call_in_hand: Option<RequestId>,
}

impl Stdio {
    pub fn open() -> Self {
        let (sender, incoming) = mpsc::channel(1);
        std::thread::spawn(move || {
            let mut input = io::stdin().lock();
            while let Ok(Some(next)) = read_next(&mut input) {
                if sender.blocking_send(next).is_err() {
                    break;
                }
            }
        });
        Self { incoming, call_in_hand: None }
    }
}

impl Transport<RoleServer> for Stdio {
    type Error = io::Error;

    fn send(&mut self, message: ServerJsonRpcMessage) -> impl Future<Output = io::Result<()>> + Send + 'static {
        let answered = match &message {
            JsonRpcMessage::Response(response) => Some(&response.id),
            JsonRpcMessage::Error(error) => error.id.as_ref(),
            _ => None,
        };
        self.call_in_hand.take_if(|id| answered == Some(id));
        std::future::ready(write_message(&message))
    }

    async fn receive(&mut self) -> Option<ClientJsonRpcMessage> {
        if self.call_in_hand.is_some() {
            // rmcp drops this future to send the answer, and then asks again.
            std::future::pending::<()>().await;
        }
        loop {
            match self.incoming.recv().await? {
                Incoming::Refusal(answer) => write_line(&answer).ok()?,
                Incoming::Message(message) => {
                    if let JsonRpcMessage::Request(request) = &*message
                        && matches!(request.request, ClientRequest::CallToolRequest(_))
                    {
                        self.call_in_hand = Some(request.id.clone());
                    }
                    return Some(*message);
                }
            }
        }
    }

    async fn close(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// A tool's text is JSON already, so it serves as the structured content without being parsed.
fn write_message(message: &ServerJsonRpcMessage) -> io::Result<()> {
    #[derive(Serialize)]
    struct Response<'a> {
        jsonrpc: &'static str,
        id: &'a RequestId,
        result: Structured<'a>,
    }
    #[derive(Serialize)]
    #[serde(rename_all = "camelCase")]
    struct Structured<'a> {
        #[serde(flatten)]
        result: &'a CallToolResult,
        structured_content: &'a RawValue,
    }
    if let JsonRpcMessage::Response(response) = message
        && let ServerResult::CallToolResult(result) = &response.result
        && let ([only], None) = (&result.content[..], &result.structured_content)
        && let Some(structured) = only.as_text().and_then(|content| Reply::structured(&content.text))
        && let Ok(structured_content) = serde_json::from_str(&structured)
    {
        return write_line(&Response {
            jsonrpc: "2.0",
            id: &response.id,
            result: Structured { result, structured_content },
        });
    }
    write_line(message)
}

fn write_line(message: &impl Serialize) -> io::Result<()> {
    let mut output = BufWriter::with_capacity(1 << 16, io::stdout().lock());
    serde_json::to_writer(&mut output, message)?;
    output.write_all(b"\n")?;
    output.flush()
}

fn read_next(input: &mut impl BufRead) -> io::Result<Option<Incoming>> {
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
        return Ok(Some(parse(&line)));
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

fn refusal(id: Value, code: ErrorCode, message: &str) -> Value {
    json!({"jsonrpc": "2.0", "id": id, "error": {"code": code, "message": message}})
}

fn parse(line: &[u8]) -> Incoming {
    let line = line.strip_prefix("\u{feff}".as_bytes()).unwrap_or(line);
    let refuse = |code, message: &str| Incoming::Refusal(refusal(Envelope::id_of(line), code, message));
    let text = match serde_json::from_slice::<&RawValue>(line) {
        Ok(whole) => whole.get(),
        Err(fault) => return refuse(ErrorCode::PARSE_ERROR, &format!("This is not valid JSON: {fault}.")),
    };
    if let Ok(batch) = serde_json::from_str::<Vec<&RawValue>>(text) {
        let answer =
            |id| refusal(id, ErrorCode::INVALID_REQUEST, "Batches are not supported. Send one message a line.");
        let ids = batch.iter().map(|message| Envelope::id_of(message.get().as_bytes()));
        let answers: Vec<Value> = ids.filter(|id| !id.is_null()).map(answer).collect();
        return Incoming::Refusal(if answers.is_empty() { answer(Value::Null) } else { answers.into() });
    }
    let (rest, arguments) = split_off_arguments(text);
    match serde_json::from_str::<ClientJsonRpcMessage>(&rest) {
        // rmcp reads a request with an id that it cannot hold as a notification.
        Ok(JsonRpcMessage::Notification(_)) if !Envelope::id_of(line).is_null() => {
            refuse(ErrorCode::INVALID_REQUEST, "A request's id must be a string or a whole number.")
        }
        Ok(mut message) => {
            if let JsonRpcMessage::Request(request) = &mut message {
                request.request.extensions_mut().insert(Arguments(arguments.to_owned()));
            }
            Incoming::Message(Box::new(message))
        }
        Err(_) => refuse(
            ErrorCode::INVALID_REQUEST,
            "This is not a JSON-RPC 2.0 message: it needs jsonrpc, method and an object as params.",
        ),
    }
}

/// A tool call with empty arguments, and the text of the arguments that it had.
fn split_off_arguments(text: &str) -> (String, &str) {
    #[derive(Deserialize)]
    struct Call<'a> {
        method: String,
        #[serde(borrow)]
        params: Params<'a>,
    }
    #[derive(Deserialize)]
    struct Params<'a> {
        #[serde(borrow)]
        arguments: &'a RawValue,
    }
    match serde_json::from_str::<Call>(text) {
        Ok(call) if call.method == "tools/call" => {
            let arguments = call.params.arguments.get();
            let start = arguments.as_ptr().addr() - text.as_ptr().addr();
            (format!("{}{{}}{}", &text[..start], &text[start + arguments.len()..]), arguments)
        }
        _ => (text.to_owned(), ""),
    }
}
