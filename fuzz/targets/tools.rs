//! Calls in one session, written as a conformance case.

#![no_main]

use libfuzzer_sys::{fuzz_mutator, fuzz_target};
use serde_json::Value;
use weighpoint::Session;
use weighpoint_fuzz::{call, mutate_json};

fuzz_target!(|text: &str| {
    let mut session = Session::default();
    let Ok(case) = serde_json::from_str::<Value>(text) else { return call(&mut session, "create_decision", text) };
    for step in case["steps"].as_array().map_or(std::slice::from_ref(&case), Vec::as_slice) {
        call(&mut session, step["tool"].as_str().unwrap_or_default(), &step["arguments"].to_string());
    }
});

fuzz_mutator!(|data: &mut [u8], size: usize, most: usize, seed: u32| { mutate_json(data, size, most, seed) });
