//! What a kind of decision gives the rest of the engine.

use std::borrow::Cow;

use serde_json::Value;

use crate::base::error::{Error, Result};
use crate::base::json::{self, Object};
use crate::base::notes::Notes;
use crate::base::warning::Warning;
use crate::base::work::Work;
use crate::document::Document;
use crate::document::table::NamedGrid;
use crate::present::outline::Outlined;
use crate::present::sheet::Layout;

/// Called through `for_kind!` and never through `dyn`, so that a program links only the parts that it uses.
pub(crate) trait DecisionKind {
    /// The key by which a bare model is known to be of this kind.
    const TELLING_KEY: &str;
    /// The tool that takes its model.
    const TOOL: &str;
    /// How it is written as a sheet, and read back.
    const SHEET: Layout;
    /// If its cells are kept under the names of rows and columns.
    const TABLE: Option<NamedGrid> = None;

    /// Its result, which says what terminal, reports and page show.
    type Solution: Outlined;

    /// For a document as it is `counted`.
    fn solve(document: &Document, work: Work, notes: &mut Notes) -> Result<Self::Solution>;

    /// The same without any draws, for a result that follows typing.
    fn sketch(document: &Document, work: Work, notes: &mut Notes) -> Result<Self::Solution> {
        Self::solve(document, work, notes)
    }

    /// Whether some bare arguments are a model of this kind.
    fn is_model(arguments: &Object) -> bool {
        json::given(arguments, Self::TELLING_KEY).is_some()
    }

    /// Warnings about the model as it is written, for a kind whose solution does not have them.
    fn doubts(_document: &Document) -> Vec<Warning> {
        Vec::new()
    }

    /// What its tool takes to solve this model and store nothing.
    fn tool_arguments(model: Value) -> Value {
        model
    }

    /// What its editor starts from.
    fn blank() -> Document;

    /// Brings a model that its tool would accept into the one form that editors work on.
    fn tidy(document: &mut Document);

    /// Stores figures such as `"$900"` as its editor would have, in a document that is otherwise tidy.
    fn enter_typed(_document: &mut Document, _notes: &mut Notes) {}

    /// The document as it is solved and exported, while some of it is still being typed.
    fn counted(document: &Document) -> Cow<'_, Document> {
        Cow::Borrowed(document)
    }

    /// An error about `counted`, as one about `document`.
    fn own_error(_document: &Document, _counted: &Document, error: Error) -> Error {
        error
    }
}
