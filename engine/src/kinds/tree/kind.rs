//! A tree as a kind of decision.

use std::borrow::Cow;

use super::fields::WILLINGNESS_TO_PAY;
use super::{Analysis, edit, fields, read, sheet, typed};
use crate::base::cursor::Cursor;
use crate::base::error::{Error, Result};
use crate::base::json::Object;
use crate::base::notes::Notes;
use crate::base::warning::Warning;
use crate::base::work::Work;
use crate::document::Document;
use crate::kinds::kind::DecisionKind;
use crate::kinds::quantities;
use crate::present::sheet::Layout;

pub(crate) struct TreeKind;

/// What only a document can have wrong: a tool notes its own unknown keys, and takes what is empty as nothing.
fn check_document(document: &Document, notes: &mut Notes) -> Result<()> {
    let model = Cursor::root(document.model());
    model.note_all_but(&fields::MODEL, "the model", notes);
    if model.value(WILLINGNESS_TO_PAY) == "" {
        let message = "The willingness to pay is empty: say what one unit of effect is worth to you.";
        return Err(model.fault(WILLINGNESS_TO_PAY, Error::missing(message, "Give an amount of 0 or more.")));
    }
    edit::check_options_are_filled(document)
}

impl DecisionKind for TreeKind {
    const TELLING_KEY: &str = fields::TREE.key;
    const TOOL: &str = "analyze_tree";
    const SHEET: Layout = sheet::LAYOUT;

    type Solution = Analysis;

    fn solve(document: &Document, work: Work, notes: &mut Notes) -> Result<Analysis> {
        check_document(document, notes)?;
        Analysis::of_model(document.model(), work, notes)
    }

    fn sketch(document: &Document, work: Work, notes: &mut Notes) -> Result<Analysis> {
        check_document(document, notes)?;
        Analysis::of_base_case(read::tree(document.model(), notes)?, document.model(), work, notes)
    }

    fn is_model(arguments: &Object) -> bool {
        read::is_a_model(arguments)
    }

    fn doubts(document: &Document) -> Vec<Warning> {
        read::doubts(document.model())
    }

    fn blank() -> Document {
        edit::blank()
    }

    fn tidy(document: &mut Document) {
        read::unpack(document.model_mut());
    }

    fn enter_typed(document: &mut Document, notes: &mut Notes) {
        if let Some(payoffs) = typed::payoffs(document.model()) {
            document.enter_series(&payoffs, notes);
        }
    }

    fn counted(document: &Document) -> Cow<'_, Document> {
        let mut counted = Cow::Borrowed(document);
        edit::drop_untouched(&mut counted);
        edit::information::follow_tree(&mut counted);
        quantities::spell_out_currencies(&mut counted, document);
        counted
    }

    fn own_error(document: &Document, counted: &Document, error: Error) -> Error {
        quantities::hint_at_blank_rows(document, counted, error)
    }
}
