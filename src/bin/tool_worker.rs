//! The tool table in a worker, so that an agent's call never holds up the page.
//!
//! It posts its version when ready. Then each `[page address, tool, arguments]` gets one result text, in order.

#[path = "../clock.rs"]
mod clock;

use js_sys::Array;
use wasm_bindgen::prelude::*;
use web_sys::{DedicatedWorkerGlobalScope, MessageEvent};
use weighpoint::{Host, Session};

fn post(text: &str) {
    // Posting text to the page cannot fail.
    let _ = js_sys::global().unchecked_into::<DedicatedWorkerGlobalScope>().post_message(&text.into());
}

fn main() {
    let mut session = None;
    let on_message = Closure::<dyn FnMut(MessageEvent)>::new(move |event: MessageEvent| {
        let request = Array::from(&event.data());
        let [address, tool, arguments] = [0, 1, 2].map(|index| request.get(index).as_string().unwrap_or_default());
        let session = session.get_or_insert_with(|| {
            let mut host = Host::default();
            (host.app_url, host.now) = (address, clock::now);
            Session::new(host)
        });
        post(&session.call(&tool, &arguments).text);
    });
    let scope: DedicatedWorkerGlobalScope = js_sys::global().unchecked_into();
    scope.set_onmessage(Some(on_message.into_js_value().unchecked_ref()));
    post(weighpoint::VERSION);
}
