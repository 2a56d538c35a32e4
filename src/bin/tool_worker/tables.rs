//! Lends the engine the program of `bin/tables.rs`, which is loaded at its first use.

use wasm_bindgen::prelude::*;
use weighpoint::unstable::expression::world::{self, Tables};

#[wasm_bindgen]
extern "C" {
    type Program;

    /// The script that starts the worker has it. If it throws, the worker fails, since no result would be right.
    #[wasm_bindgen(js_name = loadTables)]
    fn loaded() -> Program;

    #[wasm_bindgen(method)]
    fn zone_offset(this: &Program, zone: &str, unix_time: i64) -> Option<i32>;

    #[wasm_bindgen(method, catch)]
    fn plain_pattern(this: &Program, pattern: &str) -> Result<String, JsValue>;
}

pub fn lend() {
    world::lend(Tables {
        zone_offset: |zone, unix_time| loaded().zone_offset(zone, unix_time),
        plain_pattern: |pattern| loaded().plain_pattern(pattern).map_err(|why| why.as_string().unwrap_or_default()),
    });
}
