//! Exporting a document, and looking into what was written.

use std::io::Cursor;

use calamine::{Data, Range, Reader, Xlsx};
use serde_json::{Value, json};
use weighpoint::unstable::base::notes::Notes;
use weighpoint::unstable::document::Document;
use weighpoint::unstable::export::{Format, export};
use weighpoint::unstable::import::file::to_base64;

use super::{succeed, with};

pub fn exported(document: &Value, format: Format) -> Vec<u8> {
    export(&Document::from_value(document.clone()).unwrap(), format, "", &mut Notes::default()).unwrap()
}

/// The whole reply.
#[track_caller]
pub fn imported(bytes: &[u8]) -> Value {
    succeed("import_document", &json!({"base64": to_base64(bytes)}))
}

pub fn matrix_document(model: Value, beside: Value) -> Value {
    with(json!({"weighpoint": 1, "kind": "matrix", "title": "", "notes": "", "model": model}), beside)
}

/// Each sheet's name and saved values.
pub fn sheets(workbook: &[u8]) -> Vec<(String, Range<Data>)> {
    Xlsx::new(Cursor::new(workbook)).unwrap().worksheets()
}

/// A model of several decisions does not.
pub fn fits_a_sheet(document: &Document) -> bool {
    document.get("/decisions").is_none()
}
