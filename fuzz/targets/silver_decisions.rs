#![no_main]

use libfuzzer_sys::{fuzz_mutator, fuzz_target};
use weighpoint::unstable::import::Hints;
use weighpoint_fuzz::{mutate_json, open};

fuzz_target!(|text: &str| {
    if text.contains("SilverDecisions") {
        open(text.as_bytes(), &Hints::default());
    }
});

fuzz_mutator!(|data: &mut [u8], size: usize, most: usize, seed: u32| { mutate_json(data, size, most, seed) });
