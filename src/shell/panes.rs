//! What a kind of decision puts in the two panes.

use leptos::prelude::*;
use weighpoint::unstable::document::{Document, Kind};

pub struct Panes {
    pub kind: Kind,
    /// Whether the model has a shape that the editor can show.
    pub can_edit: fn(&Document) -> bool,
    pub editor: ViewFn,
    pub results: ViewFn,
}
