//! Documents, links and back-ups.

#![no_main]

use libfuzzer_sys::{fuzz_mutator, fuzz_target};
use weighpoint::unstable::document::backup::Backup;
use weighpoint::unstable::import::Hints;
use weighpoint_fuzz::{accepted, mutate_json, open};

fuzz_target!(|text: &str| {
    accepted(Backup::parse(text));
    open(text.as_bytes(), &Hints::default());
});

fuzz_mutator!(|data: &mut [u8], size: usize, most: usize, seed: u32| { mutate_json(data, size, most, seed) });
