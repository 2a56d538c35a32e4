//! The lines of text above a table.

use crate::base::notes::Notes;
use crate::base::words::counted;
use crate::document::Document;

pub fn keep(document: &mut Document, remarks: &[String], notes: &mut Notes) {
    document.set_notes(&remarks.join("\n"));
    if !remarks.is_empty() {
        notes.add(format!("Kept {} above the table as notes.", counted(remarks.len(), "line", "lines")));
    }
}
