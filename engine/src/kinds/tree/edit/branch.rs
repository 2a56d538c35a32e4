//! One branch of a tree document, as editors read it. Any of it may be missing or unreadable.

use crate::base::cursor::Cursor;
use crate::base::field::Field;
use crate::base::keyword::Keyword;
use crate::document::Document;
use crate::kinds::tree::fields::{COST, EFFECT, NAME, PAYOFF, PROBABILITY, THEN, TYPE};
use crate::kinds::tree::{NodeKind, OPTIONS_PATH};
use crate::uncertain::Probability;

pub fn kind(document: &Document, node: &str) -> Option<NodeKind> {
    if node == OPTIONS_PATH {
        return Some(NodeKind::Decision);
    }
    Cursor::root(document.get(node)?.as_object()?).keyword(TYPE, &NodeKind::names()).ok().flatten()
}

/// A branch's node, and its place there.
pub fn place(branch: &str) -> Option<(&str, usize)> {
    let (list, index) = branch.rsplit_once('/')?;
    let node = if list == OPTIONS_PATH { list } else { list.strip_suffix("/branches")? };
    Some((node, index.parse().ok()?))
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

    /// That of the node after it.
    pub fn next_kind(self) -> Option<NodeKind> {
        kind(self.document, &THEN.within(self.path))
    }

    /// Whether nothing has been typed into it yet.
    pub fn is_untouched(self) -> bool {
        self.typed_name().trim().is_empty()
            && ![PAYOFF, COST, EFFECT, THEN].into_iter().any(|field| self.has(field))
            && self.document.get(&PROBABILITY.within(self.path)).is_none_or(Probability::is_usual)
    }
}
