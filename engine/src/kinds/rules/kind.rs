//! A rule set as a kind of decision.

use super::{edit, read, sheet};
use crate::document::Document;
use crate::kinds::kind::DecisionKind;
use crate::present::sheet::Layout;

pub(crate) struct RulesKind;

impl DecisionKind for RulesKind {
    const TELLING_KEY: &str = "rules";
    const TOOL: &str = "define_rules";
    const SHEET: Layout = sheet::LAYOUT;

    fn blank() -> Document {
        edit::blank()
    }

    fn tidy(document: &mut Document) {
        read::unpack(document.model_mut());
        edit::units::adopt(document);
    }
}
