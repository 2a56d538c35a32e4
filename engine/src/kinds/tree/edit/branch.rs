//! One branch of a tree document, as editors read it. Any of it may be missing or unreadable.

use crate::base::cursor::Cursor;
use crate::base::field::Field;
use crate::base::keyword::Keyword;
use crate::document::Document;
use crate::kinds::tree::NodeKind;
use crate::kinds::tree::fields::{NAME, PAYOFF, PROBABILITY, THEN, TYPE};
use crate::uncertain::Probability;

pub fn kind(document: &Document, node: &str) -> Option<NodeKind> {
    Cursor::root(document.get(node)?.as_object()?).keyword(TYPE, &NodeKind::names()).ok().flatten()
}

/// A branch's node, and its place there.
pub fn place(branch: &str) -> Option<(&str, usize)> {
    branch.rsplit_once("/branches/").and_then(|(node, index)| Some((node, index.parse().ok()?)))
}

#[derive(Clone, Copy)]
pub struct BranchView<'a> {
    document: &'a Document,
    path: &'a str,
}

impl Document {
    pub fn branch<'a>(&'a self, path: &'a str) -> BranchView<'a> {
        BranchView { document: self, path }
    }
}

impl BranchView<'_> {
    fn has(self, field: Field) -> bool {
        self.document.get(&field.within(self.path)).is_some()
    }

    pub fn name(self) -> String {
        self.document.text(&NAME.within(self.path))
    }

    /// Perhaps blank or repeated, where `name` is unique.
    pub fn typed_name(self) -> String {
        self.document.typed_name(&NAME.within(self.path))
    }

    /// Whether it is an outcome, and so has a probability.
    pub fn is_by_chance(self) -> bool {
        place(self.path).and_then(|(node, _)| kind(self.document, node)) == Some(NodeKind::Chance)
    }

    /// Whether a node follows it.
    pub fn goes_on(self) -> bool {
        self.has(THEN)
    }

    /// Whether nothing has been typed into it yet.
    pub fn is_untouched(self) -> bool {
        self.typed_name().trim().is_empty()
            && !(self.has(PAYOFF) || self.goes_on())
            && self.document.get(&PROBABILITY.within(self.path)).is_none_or(Probability::is_usual)
    }
}
