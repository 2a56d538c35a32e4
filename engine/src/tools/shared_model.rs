//! The tools that take a whole document answer for its shared model. `group_decision` answers for the members.

use crate::base::error::Result;
use crate::base::notes::Notes;
use crate::base::work::Work;
use crate::document::{Document, Kind};
use crate::kinds::matrix::edit::{is_pooled, members};
use crate::present::solved::Solved;

/// If there are members, the first note says what they would choose.
pub fn solve(document: &Document, work: Work, notes: &mut Notes) -> Result<Solved> {
    if document.kind() != Kind::Matrix || members::all(document).is_empty() || is_pooled(document.whole()) {
        return document.solve(work, notes);
    }
    let mut shared = document.clone();
    members::set_all(&mut shared, Vec::new());
    let solved = shared.solve(work, notes)?;
    if let Some(remark) = members::group_remark(document) {
        notes.add_first(remark);
    }
    Ok(solved)
}
