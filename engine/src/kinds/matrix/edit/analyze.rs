//! The result of a matrix document.

use super::{panel, warnings};
use crate::base::cursor::Cursor;
use crate::base::error::Result;
use crate::base::notes::Notes;
use crate::base::work::Work;
use crate::document::Document;
use crate::kinds::matrix::Analysis;
use crate::kinds::matrix::fields;

/// What `create_decision` would find for a document in its written form, less the warnings that it has settled.
pub fn analyze(document: &Document, work: Work, notes: &mut Notes) -> Result<Analysis> {
    Cursor::root(document.model()).note_all_but(&fields::MODEL, "the model", notes);
    let matrix = panel::read(document, notes)?;
    let mut analysis = Analysis::of(matrix, work.stage(0, 90))?;
    analysis.note_cautions(notes);
    analysis.warnings = warnings::unsettled_about(document, &analysis, work.stage(90, 100));
    work.go_on()?;
    Ok(analysis)
}
