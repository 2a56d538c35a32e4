//! The tables of time zones and of Unicode, as a program of their own, which the worker loads if a model needs them.

use wasm_bindgen::prelude::*;
use weighpoint::unstable::expression::world::BUILT_IN;

#[wasm_bindgen]
pub fn zone_offset(zone: &str, unix_time: i64) -> Option<i32> {
    (BUILT_IN.zone_offset)(zone, unix_time)
}

#[wasm_bindgen]
pub fn plain_pattern(pattern: &str) -> Result<String, String> {
    (BUILT_IN.plain_pattern)(pattern)
}

fn main() {}
