//! The page's end of the tool worker, which starts on first use and again after a failure.

use std::cell::RefCell;
use std::collections::VecDeque;

use futures_channel::oneshot;
use serde::de::DeserializeOwned;
use wasm_bindgen::prelude::*;
use web_sys::{MessageEvent, Worker};
use weighpoint::unstable::error::{Error, ErrorKind, Result};

use super::message::Request;

const SCRIPT: &str = "start-tool-worker.js";

struct Connection {
    worker: Worker,
    /// Requests made before the worker was ready; `None` once it is.
    held: Option<Vec<String>>,
    /// The worker answers in order.
    waiting: VecDeque<oneshot::Sender<String>>,
}

thread_local! {
    static CONNECTION: RefCell<Option<Connection>> = const { RefCell::new(None) };
}

pub async fn ask<T: DeserializeOwned>(request: &Request) -> Result<T> {
    let (sender, answer) = oneshot::channel();
    let request = serde_json::to_string(request).map_err(Error::internal)?;
    CONNECTION.with_borrow_mut(|slot| {
        *slot = slot.take().or_else(connect);
        if let Some(connection) = slot {
            connection.waiting.push_back(sender);
            connection.send(request);
        }
    });
    answer.await.ok().and_then(|text| serde_json::from_str(&text).ok()).ok_or_else(|| {
        let hint = "Check the connection, reload the page, and call again.";
        Error::new(ErrorKind::InternalError, "The page's tools stopped, or could not be loaded.", hint)
    })
}

fn connect() -> Option<Connection> {
    let worker = Worker::new(SCRIPT).ok()?;
    worker.set_onmessage(Some(Closure::<dyn Fn(MessageEvent)>::new(receive).into_js_value().unchecked_ref()));
    worker.set_onerror(Some(Closure::<dyn Fn()>::new(|| CONNECTION.set(None)).into_js_value().unchecked_ref()));
    Some(Connection { worker, held: Some(Vec::new()), waiting: VecDeque::new() })
}

fn receive(event: MessageEvent) {
    let text = event.data().as_string().unwrap_or_default();
    CONNECTION.with_borrow_mut(|slot| {
        let Some(connection) = slot else { return };
        match connection.held.take() {
            None => drop(connection.waiting.pop_front().map(|caller| caller.send(text))),
            Some(held) if text == weighpoint::VERSION => held.into_iter().for_each(|request| connection.send(request)),
            // A worker's file name has no hash, so a cache can serve one from another release.
            Some(_) => *slot = None,
        }
    });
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
