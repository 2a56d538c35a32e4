#![no_main]

use libfuzzer_sys::fuzz_target;
use weighpoint::unstable::import::{Hints, Orientation};
use weighpoint_fuzz::open;

fuzz_target!(|bytes: &[u8]| {
    open(bytes, &Hints::default());
    let answers = Hints {
        kind: Some(Hints::KINDS[bytes.len() % 3].1),
        orientation: Some([Orientation::CriteriaInRows, Orientation::CriteriaInColumns][bytes.len() % 2]),
        decimal_mark: Some(Hints::DECIMAL_MARKS[bytes.len() / 2 % 2].1),
        keep_unreadable: true,
        ..Hints::default()
    };
    open(bytes, &answers);
});
