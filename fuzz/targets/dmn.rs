#![no_main]

use libfuzzer_sys::fuzz_target;
use weighpoint::unstable::base::notes::Notes;
use weighpoint::unstable::import::{Hints, dmn};
use weighpoint_fuzz::{accepted, open};

fuzz_target!(|text: &str| {
    for document in accepted(dmn::read(text, &mut Notes::default())).unwrap_or_default() {
        open(document.to_json().as_bytes(), &Hints::default());
    }
});
