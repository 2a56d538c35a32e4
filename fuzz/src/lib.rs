//! What must hold for any input: no panic, no internal error, and nothing lost in a link.

#![allow(clippy::expect_used, reason = "a fuzz target reports a finding by panicking")]

mod mutate;

use weighpoint::Session;
use weighpoint::unstable::base::error::{ErrorKind, Result};
use weighpoint::unstable::base::notes::Notes;
use weighpoint::unstable::base::number::typed::DecimalMark;
use weighpoint::unstable::base::work::Work;
use weighpoint::unstable::document::{Document, link};
use weighpoint::unstable::export::{Format, export};
use weighpoint::unstable::import::{Hints, file, import};
use weighpoint::unstable::templates::guide::Guide;

pub use mutate::mutate_json;

/// A refusal must blame the input, and say what to do.
pub fn accepted<T>(result: Result<T>) -> Option<T> {
    result
        .inspect_err(|error| assert!(error.kind != ErrorKind::InternalError && !error.hint.is_empty(), "{error}"))
        .ok()
}

pub fn call(session: &mut Session, tool: &str, arguments: &str) {
    let reply = session.call(tool, arguments);
    assert!(!(reply.is_error && reply.text.contains("internal_error")), "{}", reply.text);
    if tool != "explain_result" {
        serde_json::from_str::<&serde_json::value::RawValue>(&reply.text).expect("a reply is JSON");
    }
}

/// Takes a file as far as a person could: opened, shared, solved and exported.
pub fn open(bytes: &[u8], hints: &Hints) {
    let text = file::open(bytes.to_vec(), hints, &mut Notes::default());
    if let Some(imported) = accepted(text.and_then(|text| import(&text, hints))) {
        work_with(imported.document);
    }
}

fn work_with(mut document: Document) {
    let shared = link::encode("", &document).and_then(|link| link::decode(&link));
    assert!(accepted(shared).is_none_or(|shared| shared == document));
    Guide::of(&document, DecimalMark::Point)
        .into_iter()
        .for_each(|guide| guide.write(&mut document, DecimalMark::Point));
    document.tidy();
    let solved = accepted(document.solve(Work::LIVE, &mut Notes::default()));
    accepted(export(&document, Format::Csv, "", &mut Notes::default()));
    if solved.is_some() {
        accepted(export(&document, Format::Html, "", &mut Notes::default()));
    }
}
