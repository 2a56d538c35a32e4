//! The tool table for a JavaScript program that loads this file itself, as the npm package does.

use wasm_bindgen::prelude::*;
use weighpoint::{Host, Session};

use crate::clock;

#[wasm_bindgen]
pub struct Engine(Session);

#[wasm_bindgen(getter_with_clone)]
pub struct Answer {
    pub text: String,
    pub is_error: bool,
}

#[wasm_bindgen]
impl Engine {
    #[wasm_bindgen(constructor)]
    pub fn new(app_url: Option<String>) -> Self {
        let mut host = Host::default().with_clock(clock::now);
        host.app_url = app_url.unwrap_or(host.app_url);
        Self(Session::new(host))
    }

    pub fn call(&mut self, tool: &str, arguments: &str) -> Answer {
        let reply = self.0.call(tool, arguments);
        Answer { text: reply.text, is_error: reply.is_error }
    }

    /// Each tool's entry in an MCP `tools/list`, as JSON text.
    pub fn listings(&self) -> Vec<String> {
        self.0.tools().into_iter().map(|tool| tool.listing()).collect()
    }
}
