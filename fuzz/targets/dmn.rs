#![no_main]

use libfuzzer_sys::fuzz_target;
use serde_json::json;
use weighpoint::Session;
use weighpoint::unstable::base::notes::Notes;
use weighpoint::unstable::import::{Hints, dmn};
use weighpoint_fuzz::{accepted, open};

fuzz_target!(|text: &str| {
    for document in
        accepted(dmn::read(text, &[], &mut Notes::default())).map(|read| read.into_all()).unwrap_or_default()
    {
        open(document.to_json().as_bytes(), &Hints::default());
    }
    let reply = Session::default().call("evaluate_model", &json!({"dmn": text}).to_string());
    assert!(!reply.text.contains(r#""internal_error""#));
});
