//! A matrix as a kind of decision.

use std::borrow::Cow;

use super::outline::Solution;
use super::{edit, fields, sheet};
use crate::base::error::{Error, Result};
use crate::base::notes::Notes;
use crate::base::work::Work;
use crate::document::Document;
use crate::document::table::NamedGrid;
use crate::kinds::kind::DecisionKind;
use crate::present::sheet::Layout;

pub(crate) struct MatrixKind;

impl DecisionKind for MatrixKind {
    const TELLING_KEY: &str = fields::CRITERIA.key;
    const TOOL: &str = "create_decision";
    const SHEET: Layout = sheet::LAYOUT;
    const TABLE: Option<NamedGrid> = Some(edit::TABLE);

    type Solution = Solution;

    fn solve(document: &Document, work: Work, notes: &mut Notes) -> Result<Solution> {
        Solution::of(document, work, notes)
    }

    fn blank() -> Document {
        edit::blank()
    }

    fn tidy(document: &mut Document) {
        edit::tidy(document);
    }

    fn enter_typed(document: &mut Document, notes: &mut Notes) {
        edit::enter_typed(document, notes);
    }

    fn counted(document: &Document) -> Cow<'_, Document> {
        edit::counted(document)
    }

    fn own_error(document: &Document, counted: &Document, error: Error) -> Error {
        edit::own_error(document, counted, error)
    }
}
