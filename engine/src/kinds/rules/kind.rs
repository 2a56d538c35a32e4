//! A rule set as a kind of decision.

use serde_json::{Value, json};

use super::{Analysis, edit, fields, read, sheet};
use crate::base::error::Result;
use crate::base::json::{self, Object};
use crate::base::notes::Notes;
use crate::base::work::Work;
use crate::document::Document;
use crate::kinds::kind::DecisionKind;
use crate::present::sheet::Layout;

pub(crate) struct RulesKind;

impl DecisionKind for RulesKind {
    const TELLING_KEY: &str = fields::RULES.key;
    const TOOL: &str = "define_rules";
    const SHEET: Layout = sheet::LAYOUT;

    type Solution = Analysis;

    fn solve(document: &Document, work: Work, notes: &mut Notes) -> Result<Analysis> {
        Analysis::of_model(document.model(), work, notes)
    }

    fn is_model(arguments: &Object) -> bool {
        let is_a_chain =
            || json::given(arguments, fields::DECISIONS.key).is_some() && arguments.contains_key(fields::ID.key);
        json::given(arguments, Self::TELLING_KEY).is_some() || is_a_chain()
    }

    fn tool_arguments(model: Value) -> Value {
        json!({"decision": model, "dry_run": true})
    }

    fn blank() -> Document {
        edit::blank()
    }

    fn tidy(document: &mut Document) {
        read::unpack(document.model_mut());
        edit::units::adopt(document);
    }
}
