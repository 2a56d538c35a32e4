//! Charts as SVG, the same from every host.

mod axis;
mod backend;
mod canvas;
mod ink;
pub mod matrix;
mod text;

pub use ink::option_class;

/// A picture, its point in words, and its numbers for those who cannot use the picture.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Chart {
    pub finding: String,
    /// How to read it, and what it leaves out.
    pub caption: String,
    pub svg: String,
    pub table: DataTable,
}

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct DataTable {
    pub headings: Vec<String>,
    /// The first cell of a row is its heading.
    pub rows: Vec<Vec<String>>,
}
