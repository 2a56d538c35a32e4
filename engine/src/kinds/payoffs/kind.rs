//! A payoff table as a kind of decision.

use std::borrow::Cow;

use super::edit::{self, TABLE};
use super::{Analysis, fields, read, sheet, typed};
use crate::base::cursor::Cursor;
use crate::base::error::{Error, Result};
use crate::base::limits;
use crate::base::notes::Notes;
use crate::base::warning::Warning;
use crate::base::work::Work;
use crate::document::Document;
use crate::document::table::{Axis, NamedGrid};
use crate::kinds::kind::DecisionKind;
use crate::kinds::quantities;
use crate::present::sheet::Layout;

pub(crate) struct PayoffsKind;

impl DecisionKind for PayoffsKind {
    const TELLING_KEY: &str = fields::STATES.key;
    const TOOL: &str = "analyze_payoffs";
    const SHEET: Layout = sheet::LAYOUT;
    const TABLE: Option<NamedGrid> = Some(TABLE);

    type Solution = Analysis;

    fn solve(document: &Document, work: Work, notes: &mut Notes) -> Result<Analysis> {
        Cursor::root(document.model()).note_all_but(&fields::MODEL, "the model", notes);
        let mut analysis = Analysis::of(read::table(document.model(), notes)?)?;
        analysis.add_tree(work.with_budget(limits::LIVE_WORK), notes)?;
        Ok(analysis)
    }

    fn doubts(document: &Document) -> Vec<Warning> {
        read::stray_keys(document.model())
    }

    fn blank() -> Document {
        edit::blank()
    }

    fn tidy(document: &mut Document) {
        edit::tidy(document);
    }

    fn enter_typed(document: &mut Document, notes: &mut Notes) {
        if let Some(payoffs) = typed::payoffs(document.model()) {
            document.enter_series(&payoffs, notes);
        }
    }

    fn counted(document: &Document) -> Cow<'_, Document> {
        let mut counted = Cow::Borrowed(document);
        edit::drop_untouched(&mut counted);
        quantities::spell_out_currencies(&mut counted, document);
        counted
    }

    fn own_error(document: &Document, counted: &Document, mut error: Error) -> Error {
        let state = error.path.strip_prefix("/states/").and_then(|rest| rest.strip_suffix("/probability"));
        if let Some(Ok(state)) = state.map(str::parse)
            && let Some(own) = TABLE.position(document, Axis::Columns, &TABLE.name(counted, Axis::Columns, state))
        {
            error.path = edit::probability_path(own);
        }
        quantities::hint_at_blank_rows(document, counted, error)
    }
}
