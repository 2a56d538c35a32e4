//! The page's end of its workers. Each starts on first use, and again only after it failed.

pub mod message;

use std::cell::RefCell;
use std::collections::VecDeque;
use std::rc::{Rc, Weak};

use futures_channel::oneshot;
use gloo::file::{Blob, ObjectUrl};
use wasm_bindgen::prelude::*;
use web_sys::MessageEvent;
use weighpoint::unstable::base::error::{Error, ErrorKind, Result};
use weighpoint::unstable::base::json::Object;
use weighpoint::unstable::import::{Content, file};

use message::{Decode, Noted, Request};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Worker {
    /// Files, agents' calls, and what those have built up.
    Tools,
    /// The same program, for the open decision's results, so that neither waits for the other.
    Analysis,
}

/// A request that is still wanted. Dropping this revokes its address, which is how a busy worker finds out: it
/// takes no messages, and memory can only be shared under headers that a static host does not send.
pub struct Job {
    _address: Rc<ObjectUrl>,
}

struct Caller {
    name: &'static str,
    request: String,
    address: Weak<ObjectUrl>,
    on_progress: Rc<dyn Fn(f64)>,
    /// Is given nothing if the worker fails.
    on_reply: Box<dyn FnOnce(&str)>,
}

struct Connection {
    worker: web_sys::Worker,
    is_ready: bool,
    is_second_try: bool,
    /// One at a time, so that a request that is cancelled while it waits is never sent.
    running: Option<Caller>,
    waiting: VecDeque<Caller>,
}

thread_local! {
    static CONNECTIONS: [RefCell<Option<Connection>>; 2] = const { [const { RefCell::new(None) }; 2] };
}

fn stopped() -> Error {
    let hint = "Check the connection, reload the page, and try again.";
    Error::new(ErrorKind::InternalError, "The page's tools stopped, or could not be loaded.", hint)
}

impl Worker {
    pub async fn ask<R: Request + 'static>(self, request: R) -> Result<R::Reply> {
        let (sender, receiver) = oneshot::channel();
        let _job = self.start(request, |_| {}, |reply| drop(sender.send(reply)));
        receiver.await.unwrap_or_else(|_| Err(stopped()))
    }

    /// Neither function is called once the job is dropped.
    pub fn start<R: Request + 'static>(
        self,
        request: R,
        on_progress: impl Fn(f64) + 'static,
        on_reply: impl FnOnce(Result<R::Reply>) + 'static,
    ) -> Job {
        let address = Rc::new(ObjectUrl::from(Blob::new("")));
        self.enqueue(Caller {
            name: R::NAME,
            request: serde_json::to_string(&request).unwrap_or_default(),
            address: Rc::downgrade(&address),
            on_progress: Rc::new(on_progress),
            on_reply: Box::new(|reply| on_reply(serde_json::from_str(reply).unwrap_or_else(|_| Err(stopped())))),
        });
        Job { _address: address }
    }

    fn with<T>(self, change: impl FnOnce(&mut Option<Connection>) -> T) -> T {
        CONNECTIONS.with(|all| change(&mut all[self as usize].borrow_mut()))
    }

    fn enqueue(self, caller: Caller) {
        let unserved = self.with(|slot| {
            *slot = slot.take().or_else(|| self.connect());
            let Some(connection) = slot else { return Some(caller) };
            connection.waiting.retain(Caller::is_wanted);
            connection.waiting.push_back(caller);
            connection.send_next();
            None
        });
        if let Some(caller) = unserved {
            leptos::task::spawn_local(async { caller.reply("") });
        }
    }

    fn connect(self) -> Option<Connection> {
        let worker = web_sys::Worker::new(&crate::host::address_of("start-worker.js")).ok()?;
        let on_message = Closure::<dyn Fn(MessageEvent)>::new(move |event: MessageEvent| self.receive(&event.data()));
        worker.set_onmessage(Some(on_message.into_js_value().unchecked_ref()));
        worker.set_onerror(Some(Closure::<dyn Fn()>::new(move || self.fail()).into_js_value().unchecked_ref()));
        Some(Connection { worker, is_ready: false, is_second_try: false, running: None, waiting: VecDeque::new() })
    }

    /// A worker that loads just as a new release's service worker takes over is cut off, so it gets a second try.
    fn fail(self) {
        let Some(failed) = self.with(Option::take) else { return };
        failed.worker.terminate();
        match (!failed.is_ready && !failed.is_second_try).then(|| self.connect()).flatten() {
            Some(second) => {
                self.with(|slot| *slot = Some(Connection { waiting: failed.waiting, is_second_try: true, ..second }));
            }
            None => failed.running.into_iter().chain(failed.waiting).for_each(|caller| caller.reply("")),
        }
    }

    fn receive(self, message: &JsValue) {
        if let Some(percent) = message.as_f64() {
            let wanted = |caller: &Caller| caller.is_wanted().then(|| caller.on_progress.clone());
            if let Some(on_progress) = self.with(|slot| wanted(slot.as_ref()?.running.as_ref()?)) {
                on_progress(percent);
            }
            return;
        }
        // The worker's first message, which says that it is ready, answers nobody.
        let answered = self.with(|slot| {
            let connection = slot.as_mut()?;
            let answered = connection.running.take();
            connection.is_ready = true;
            connection.send_next();
            answered
        });
        if let Some(caller) = answered {
            caller.reply(&message.as_string().unwrap_or_default());
        }
    }
}

impl Connection {
    fn send_next(&mut self) {
        while self.is_ready && self.running.is_none() {
            let Some(mut caller) = self.waiting.pop_front() else { return };
            let Some(address) = caller.address.upgrade() else { continue };
            let parts = [caller.name, &std::mem::take(&mut caller.request), &address].map(JsValue::from_str);
            // Posting text to a worker cannot fail.
            let _ = self.worker.post_message(&js_sys::Array::from_iter(parts));
            self.running = Some(caller);
        }
    }
}

impl Caller {
    fn is_wanted(&self) -> bool {
        self.address.strong_count() > 0
    }

    fn reply(self, text: &str) {
        if self.is_wanted() {
            (self.on_reply)(text);
        }
    }
}

/// The content of a file to import, and notes on how it was read. Only workbooks and other encodings need the worker.
pub async fn content_of(bytes: &[u8], hints: &Object) -> Result<Noted<Content>> {
    match file::as_plain_text(bytes) {
        Some(text) => Ok((text.into(), Vec::new())),
        None => Worker::Tools.ask(Decode { base64: file::to_base64(bytes), hints: hints.clone() }).await,
    }
}
