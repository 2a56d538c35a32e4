//! MCP over standard input and output. Tool calls take effect in order, one at a time, and none is lost at exit.
//! Meanwhile the input is still read, for pings, listings and word that a call is cancelled.

mod lines;

use std::collections::VecDeque;
use std::io::{self, BufWriter, Write};
use std::time::Duration;

use axum::body::Bytes;
use rmcp::RoleServer;
use rmcp::model::{
    ClientJsonRpcMessage, ClientNotification, ErrorCode, JsonRpcMessage, ServerJsonRpcMessage, ServerResult,
};
use rmcp::transport::Transport;
use serde_json::{Value, json};
use tokio::sync::mpsc;
use tokio::time::{Instant, sleep_until};
use weighpoint::unstable::base::limits::INPUT_BYTES;

use super::call::Call;
use super::message::{self, Answers, NO_BATCH, WITH_BATCHES, refusal};
use lines::Incoming;

/// Nothing overtakes a call that is quicker, so a script's answers come in the order of its lines.
const LONGEST_IN_ORDER: Duration = Duration::from_millis(100);
/// Past either, the input waits.
const MOST_WAITING: usize = 1_000;
const MOST_BYTES_WAITING: usize = 2 * INPUT_BYTES.most;

enum Event {
    Read(Incoming),
    InputEnded,
    /// Nobody reads the answers any more.
    #[cfg(unix)]
    Abandoned,
}

struct InHand {
    id: Value,
    call: Call,
    since: Instant,
}

struct Batch {
    /// The ids that are still to be answered.
    open: Vec<Value>,
    answers: Answers,
}

pub struct Stdio {
    events: mpsc::Receiver<Event>,
    has_ended: bool,
    waiting: VecDeque<Incoming>,
    in_hand: Option<InHand>,
    batch: Option<Batch>,
    revision: Option<String>,
}

impl Stdio {
    pub fn open() -> Self {
        let (sender, events) = mpsc::channel(1);
        #[cfg(unix)]
        watch_output(sender.clone());
        std::thread::spawn(move || {
            let mut input = io::BufReader::with_capacity(1 << 16, io::stdin().lock());
            while let Ok(Some(next)) = lines::read_next(&mut input) {
                if sender.blocking_send(Event::Read(next)).is_err() {
                    break;
                }
            }
            sender.blocking_send(Event::InputEnded).is_ok()
        });
        Self { events, has_ended: false, waiting: VecDeque::new(), in_hand: None, batch: None, revision: None }
    }

    /// With no pieces, only notes that this id needs no answer.
    fn answer(&mut self, id: Value, pieces: Vec<Bytes>) -> io::Result<()> {
        let Some((batch, place)) =
            self.batch.as_mut().and_then(|batch| batch.open.iter().position(|own| *own == id).map(|at| (batch, at)))
        else {
            return write_line(&pieces);
        };
        batch.open.remove(place);
        if !pieces.is_empty() {
            batch.answers.add(id, pieces);
        }
        self.batch.take_if(|batch| batch.open.is_empty()).map_or(Ok(()), |batch| write_line(&batch.answers.into_list()))
    }

    fn begin_batch(&mut self, all: Vec<Incoming>) -> io::Result<()> {
        let is_answered = |own: &&Incoming| matches!(own, Incoming::Refusal(_)) || !own.id().is_null();
        let open: Vec<Value> = all.iter().filter(is_answered).map(Incoming::id).collect();
        if self.revision.as_deref() == Some(WITH_BATCHES) {
            self.batch = (!open.is_empty()).then(|| Batch { open, answers: Answers::default() });
            all.into_iter().rev().for_each(|message| self.waiting.push_front(message));
            return Ok(());
        }
        let refuse = |id| refusal(id, ErrorCode::INVALID_REQUEST, NO_BATCH);
        let refusals: Vec<Value> = open.into_iter().filter(|id| !id.is_null()).map(refuse).collect();
        let answer = if refusals.is_empty() { refuse(Value::Null) } else { refusals.into() };
        write_line(&[message::written(answer, self.revision.as_deref())])
    }

    /// Whether rmcp has the call, and so must be told not to answer it.
    fn cancel(&mut self, id: Value) -> io::Result<bool> {
        let (in_hand, count) = (self.in_hand.take_if(|own| own.id == id), self.waiting.len());
        in_hand.iter().for_each(|own| own.call.leash.cancel());
        self.waiting.retain(|own| own.call_bytes().is_none() || own.id() != id);
        if in_hand.is_some() || self.waiting.len() < count {
            self.answer(id, Vec::new())?;
        }
        Ok(in_hand.is_some())
    }

    /// The place of the first waiting message whose turn has come.
    fn next_due(&self) -> Option<usize> {
        let is_held_up = |own: &Incoming| matches!(own, Incoming::Batch(_)) && self.batch.is_some();
        match &self.in_hand {
            None => self.waiting.front().filter(|first| !is_held_up(first)).map(|_| 0),
            Some(own) if own.since.elapsed() < LONGEST_IN_ORDER => None,
            Some(_) => self.waiting.iter().position(|own| own.call_bytes().is_none()),
        }
    }

    async fn next(&mut self) -> io::Result<Option<ClientJsonRpcMessage>> {
        loop {
            match self.next_due().and_then(|place| self.waiting.remove(place)).map(|own| (own.id(), own)) {
                Some((id, Incoming::Message(message, call))) => {
                    self.in_hand = call.map(|call| InHand { id, call, since: Instant::now() }).or(self.in_hand.take());
                    return Ok(Some(*message));
                }
                Some((id, Incoming::Refusal(answer))) => {
                    self.answer(id, vec![message::written(answer, self.revision.as_deref())])?
                }
                Some((_, Incoming::Batch(all))) => self.begin_batch(all)?,
                None if self.has_ended && self.in_hand.is_none() && self.batch.is_none() => return Ok(None),
                None => match self.next_event().await {
                    Some(Event::Read(incoming)) => match (cancelled_id(&incoming), incoming) {
                        (Some(id), Incoming::Message(message, _)) => {
                            if self.cancel(id)? {
                                return Ok(Some(*message));
                            }
                        }
                        (_, incoming) => self.waiting.push_back(incoming),
                    },
                    Some(Event::InputEnded) => self.has_ended = true,
                    #[cfg(unix)]
                    Some(Event::Abandoned) => return Err(io::ErrorKind::BrokenPipe.into()),
                    None => {}
                },
            }
        }
    }

    /// None when the call in hand may be overtaken. rmcp drops this future to send an answer, and then asks again.
    async fn next_event(&mut self) -> Option<Event> {
        let bytes: usize = self.waiting.iter().filter_map(Incoming::call_bytes).sum();
        let has_room = self.waiting.len() < MOST_WAITING && bytes < MOST_BYTES_WAITING;
        let due = self.in_hand.as_ref().map(|own| own.since + LONGEST_IN_ORDER);
        let due = due.filter(|_| self.waiting.iter().any(|own| own.call_bytes().is_none()));
        tokio::select! {
            Some(event) = self.events.recv(), if has_room => Some(event),
            () = sleep_until(due.unwrap_or_else(Instant::now)), if due.is_some() => None,
            else => std::future::pending().await,
        }
    }
}

fn cancelled_id(incoming: &Incoming) -> Option<Value> {
    let Incoming::Message(message, _) = incoming else { return None };
    let JsonRpcMessage::Notification(own) = &**message else { return None };
    let ClientNotification::CancelledNotification(cancelled) = &own.notification else { return None };
    cancelled.params.request_id.as_ref().map(|id| json!(id))
}

/// The end of the input is no sign that the client has gone, since a script closes it and then reads.
#[cfg(unix)]
fn watch_output(sender: mpsc::Sender<Event>) {
    use rustix::event::{PollFd, PollFlags, poll};
    std::thread::spawn(move || {
        let output = io::stdout();
        let mut watched = [PollFd::new(&output, PollFlags::empty())];
        while poll(&mut watched, None) == Err(rustix::io::Errno::INTR) {}
        watched[0].revents().intersects(PollFlags::ERR | PollFlags::HUP)
            && sender.blocking_send(Event::Abandoned).is_ok()
    });
}

impl Transport<RoleServer> for Stdio {
    type Error = io::Error;

    fn send(&mut self, message: ServerJsonRpcMessage) -> impl Future<Output = io::Result<()>> + Send + 'static {
        let id = match &message {
            JsonRpcMessage::Response(response) => {
                if let ServerResult::InitializeResult(agreed) = &response.result {
                    self.revision = Some(agreed.protocol_version.to_string());
                }
                json!(response.id)
            }
            JsonRpcMessage::Error(error) => json!(error.id),
            _ => Value::Null,
        };
        let sent = serde_json::to_vec(&message).map_err(io::Error::from).and_then(|bytes| {
            let pieces = match self.in_hand.take_if(|own| own.id == id) {
                Some(own) => own.call.filled_in(bytes.into()),
                None => vec![bytes.into()],
            };
            self.answer(id, pieces)
        });
        std::future::ready(sent)
    }

    async fn receive(&mut self) -> Option<ClientJsonRpcMessage> {
        let next = self.next().await.ok().flatten();
        self.in_hand.iter().filter(|_| next.is_none()).for_each(|own| own.call.leash.cancel());
        next
    }

    async fn close(&mut self) -> io::Result<()> {
        Ok(())
    }
}

fn write_line(pieces: &[Bytes]) -> io::Result<()> {
    if pieces.is_empty() {
        return Ok(());
    }
    let mut output = BufWriter::with_capacity(1 << 16, io::stdout().lock());
    pieces.iter().try_for_each(|piece| output.write_all(piece))?;
    output.write_all(b"\n")?;
    output.flush()
}
