//! What a grid shows and does.

use crate::widgets::Entry;
use weighpoint::unstable::document::table::Axis;

/// A row and a column.
pub type At = [usize; 2];

#[derive(Debug, Clone, Default, PartialEq)]
pub struct Cell {
    pub entry: Entry,
    /// Its name for a screen reader.
    pub label: String,
    pub class: &'static str,
    /// What a name is part of, shown over it.
    pub group: String,
    /// For its drop-down list, if it has one.
    pub choices: Vec<String>,
    pub has_note: bool,
    pub is_read_only: bool,
}

impl Cell {
    /// A name as typed, and the unique one that the model holds for it.
    pub fn name(text: String, name: String, label: String) -> Self {
        let is_repeated = !text.trim().is_empty() && text.trim() != name;
        let remark = is_repeated.then(|| format!("That name is taken, so results call this one {name}."));
        Self {
            entry: Entry { text, placeholder: name, remark, ..Entry::default() },
            label,
            class: if is_repeated { "name caution" } else { "name" },
            ..Self::default()
        }
    }

    /// A cell that needs a value.
    pub fn required(entry: Entry, label: String) -> Self {
        Self { class: if entry.text.is_empty() { "missing" } else { "" }, entry, label, ..Self::default() }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum CellKind {
    Label,
    /// A label at the top of its column.
    Heading,
    Input,
    /// Has two states, and a press switches them.
    Toggle,
}

/// What a grid shows and does. Its reads are reactive.
pub trait Sheet: Send + Sync {
    /// What a row and a column are called; nothing, if they cannot be added, moved or removed here.
    fn nouns(&self) -> [&'static str; 2];
    /// How many rows and columns come before those that can be added, moved and removed.
    fn fixed(&self) -> At;
    fn size(&self) -> At;
    fn kind(&self, at: At) -> CellKind;
    fn cell(&self, at: At) -> Cell;
    /// For a toggle, the text is empty.
    fn enter(&self, at: At, text: &str);
    fn paste(&self, at: At, text: &str);
    /// These three count from the first row or column that is not fixed.
    fn add(&self, axis: Axis);
    fn remove(&self, axis: Axis, index: usize);
    fn swap(&self, axis: Axis, a: usize, b: usize);
    /// The text that, once entered, puts a cell back as it is now.
    fn held(&self, at: At) -> String {
        self.cell(at).entry.text
    }
    /// Typing in a cell is over, so it may show what it holds in its own words.
    fn left(&self) {}
    fn selected(&self, _at: At) {}
    /// Whether every cell widens its column, and not only the names.
    fn is_sized_by_content(&self) -> bool {
        false
    }
    /// Whether a phone shows a column at a time, or a row.
    fn pages(&self) -> Axis {
        Axis::Columns
    }
    /// A row to scroll to whenever this changes.
    fn spotlight(&self) -> Option<usize> {
        None
    }
}
