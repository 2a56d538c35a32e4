//! What a call ignored, defaulted or rescaled, to be told beside its result.

use super::alarm;
use serde::Serialize;

/// A mistake repeated on every row must not bury the result.
const MOST_NOTES: usize = 40;

#[derive(Debug, Clone, Default, PartialEq)]
pub struct Notes {
    kept: Vec<String>,
    left_out: usize,
}

impl Notes {
    pub fn add(&mut self, note: impl Into<String>) {
        alarm::checkpoint();
        let note = note.into();
        if self.kept.contains(&note) {
            return;
        }
        if self.kept.len() < MOST_NOTES {
            self.kept.push(note);
        } else {
            self.left_out += 1;
        }
    }

    pub fn extend(&mut self, notes: impl IntoIterator<Item = String>) {
        notes.into_iter().for_each(|note| self.add(note));
    }

    /// Adds the note that readers should meet first.
    pub fn add_first(&mut self, note: String) {
        self.kept.insert(0, note);
    }

    /// For results that leave the key out when there is nothing to say.
    pub fn if_any(&self) -> Option<Vec<String>> {
        (!self.kept.is_empty()).then(|| self.to_vec())
    }

    pub fn to_vec(&self) -> Vec<String> {
        let rest = (self.left_out > 0).then(|| format!("{} more notes were left out.", self.left_out));
        self.kept.iter().cloned().chain(rest).collect()
    }
}

impl Serialize for Notes {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.to_vec().serialize(serializer)
    }
}
