//! The page's end of its workers. Each starts on first use, and again after it failed or was cancelled.

pub mod message;

use std::cell::RefCell;
use std::collections::VecDeque;

use futures_channel::oneshot;
use leptos::prelude::*;
use serde::Serialize;
use serde::de::DeserializeOwned;
use wasm_bindgen::prelude::*;
use web_sys::MessageEvent;
use weighpoint::unstable::base::error::{Error, ErrorKind, Result};
use weighpoint::unstable::base::json::Object;
use weighpoint::unstable::import::{Content, file};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Worker {
    /// Files, agents' calls, and what those have built up.
    Tools,
    /// The same program, for the person's own long analyses, so that cancelling one loses nothing else.
    Analysis,
}

struct Connection {
    worker: web_sys::Worker,
    /// Requests made before the worker was ready; `None` once it is.
    held: Option<Vec<String>>,
    /// The worker answers in order.
    waiting: VecDeque<Caller>,
    is_second_try: bool,
}

struct Caller {
    answer: oneshot::Sender<String>,
    percent_done: Option<RwSignal<f64>>,
}

thread_local! {
    static CONNECTIONS: [RefCell<Option<Connection>>; 2] = const { [const { RefCell::new(None) }; 2] };
}

impl Worker {
    fn with<T>(self, change: impl FnOnce(&mut Option<Connection>) -> T) -> T {
        CONNECTIONS.with(|all| change(&mut all[self as usize].borrow_mut()))
    }

    pub async fn ask<T: DeserializeOwned>(
        self,
        request: &impl Serialize,
        percent_done: Option<RwSignal<f64>>,
    ) -> Result<T> {
        let answer = self.send(serde_json::to_string(request).map_err(Error::internal)?, percent_done);
        answer.await.ok().and_then(|text| serde_json::from_str(&text).ok()).ok_or_else(|| {
            let hint = "Check the connection, reload the page, and try again.";
            Error::new(ErrorKind::InternalError, "The page's tools stopped, or could not be loaded.", hint)
        })
    }

    /// Ends the work in hand, if there is any. Whoever waits for it gets an error.
    pub fn cancel(self) {
        self.with(|slot| slot.take_if(|connection| !connection.waiting.is_empty()));
    }

    fn send(self, request: String, percent_done: Option<RwSignal<f64>>) -> oneshot::Receiver<String> {
        let (answer, receiver) = oneshot::channel();
        self.with(|slot| {
            *slot = slot.take().or_else(|| self.connect());
            if let Some(connection) = slot {
                connection.waiting.push_back(Caller { answer, percent_done });
                connection.send(request);
            }
        });
        receiver
    }

    fn connect(self) -> Option<Connection> {
        let worker = web_sys::Worker::new(&crate::host::address_of("start-worker.js")).ok()?;
        let on_message = Closure::<dyn Fn(MessageEvent)>::new(move |event: MessageEvent| self.receive(&event.data()));
        worker.set_onmessage(Some(on_message.into_js_value().unchecked_ref()));
        worker.set_onerror(Some(Closure::<dyn Fn()>::new(move || self.fail()).into_js_value().unchecked_ref()));
        Some(Connection { worker, held: Some(Vec::new()), waiting: VecDeque::new(), is_second_try: false })
    }

    /// A worker that loads just as a new release's service worker takes over is cut off, so it gets a second try.
    fn fail(self) {
        self.with(|slot| {
            let Some(mut first) = slot.take().filter(|it| it.held.is_some() && !it.is_second_try) else { return };
            *slot = self.connect();
            if let Some(second) = slot {
                (second.held, second.waiting) = (first.held.take(), std::mem::take(&mut first.waiting));
                second.is_second_try = true;
            }
        });
    }

    fn receive(self, message: &JsValue) {
        if let Some(percent) = message.as_f64() {
            self.with(|slot| slot.as_ref()?.waiting.front()?.percent_done).map(|done| done.try_set(percent));
            return;
        }
        let text = message.as_string().unwrap_or_default();
        self.with(|slot| {
            let Some(connection) = slot else { return };
            match connection.held.take() {
                None => drop(connection.waiting.pop_front().map(|caller| caller.answer.send(text))),
                Some(held) => held.into_iter().for_each(|request| connection.send(request)),
            }
        });
    }
}

/// What the worker made, with its notes.
pub async fn noted<T: DeserializeOwned>(request: &message::Request) -> Result<(T, Vec<String>)> {
    Worker::Tools.ask::<Result<_>>(request, None).await?
}

/// The content of a file to import, and notes on how it was read. Only workbooks and other encodings need the worker.
pub async fn content_of(bytes: &[u8], hints: &Object) -> Result<(Content, Vec<String>)> {
    match file::as_plain_text(bytes) {
        Some(text) => Ok((text.into(), Vec::new())),
        None => noted(&message::Request::Decode(file::to_base64(bytes), hints.clone())).await,
    }
}

impl Connection {
    fn send(&mut self, request: String) {
        match &mut self.held {
            Some(held) => held.push(request),
            // Posting text to a worker cannot fail.
            None => drop(self.worker.post_message(&request.into())),
        }
    }
}

impl Drop for Connection {
    fn drop(&mut self) {
        self.worker.terminate();
    }
}
