//! A text or a file on its way to being a document, and what came of it.

use std::sync::Arc;
use weighpoint::unstable::base::error::Error;
use weighpoint::unstable::document::Document;
use weighpoint::unstable::import::{Content, Source};
use weighpoint::unstable::view::intake::Intake;

use crate::storage::Slot;

#[derive(Clone, Default, PartialEq)]
pub struct Input {
    pub intake: Intake,
    /// A file whose content is still to be had.
    pub file: Option<Arc<[u8]>>,
    pub replaced: Option<Box<Replaced>>,
}

/// What an empty model had, whose place a pasted table takes.
#[derive(Clone, PartialEq)]
pub struct Replaced {
    pub title: String,
    pub notes: String,
    pub slot: Option<Slot>,
}

impl Replaced {
    pub fn carry_into(&self, document: &mut Document) {
        if !self.title.trim().is_empty() {
            document.set_title(&self.title);
        }
        if !self.notes.trim().is_empty() {
            document.set_notes(format!("{}\n{}", self.notes, document.notes()).trim_end());
        }
    }
}

/// What was understood of an input.
#[derive(Clone)]
pub struct Reading {
    pub input: Input,
    pub source: Source,
    pub notes: Vec<String>,
}

#[derive(Clone)]
pub struct Unread {
    pub input: Input,
    pub error: Error,
}

impl Unread {
    /// Whether it has enough of a table about it. Prose with commas has cells too.
    pub fn can_be_pointed_at(&self) -> bool {
        let has_several = |row: &&Vec<String>| row.iter().filter(|cell| !cell.is_empty()).count() > 1;
        self.error.grid.as_ref().is_some_and(|grid| grid.0.iter().filter(has_several).count() > 2)
    }
}

impl From<Error> for Unread {
    fn from(error: Error) -> Self {
        Self { input: Input::default(), error }
    }
}

impl Input {
    pub fn new(text: String) -> Self {
        Self { intake: Intake { content: Content { text, sums: Vec::new() }, ..Intake::default() }, ..Self::default() }
    }

    pub fn with_hints(mut self, hints: &serde_json::Value) -> Self {
        self.intake.hints.extend(hints.as_object().cloned().unwrap_or_default());
        self
    }
}
