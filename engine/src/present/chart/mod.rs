//! Charts as SVG, the same from every host.

pub(crate) mod axis;
mod backend;
pub(crate) mod canvas;
pub(crate) mod heat;
pub(crate) mod ink;
mod picture;
pub(crate) mod plot;
pub(crate) mod text;

use serde::{Deserialize, Serialize};

pub use picture::Picture;
pub use text::escaped;

/// A chart's table stops here; the tools give every row.
pub(crate) const MOST_TABLE_ROWS: usize = 100;

/// A picture, its point in words, and its numbers for those who cannot use the picture.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Chart {
    pub finding: String,
    /// How to read it, and what it leaves out.
    pub caption: String,
    /// The same for its table, where that stands in for the picture. Empty if the headings say it all.
    pub table_caption: String,
    pub svg: String,
    pub table: DataTable,
}

impl Chart {
    /// The picture's width and height in pixels.
    pub fn size(&self) -> [f64; 2] {
        let attribute = |name: &str| self.svg.split_once(name)?.1.split_once('"')?.0.parse().ok();
        [" width=\"", " height=\""].map(|name| attribute(name).unwrap_or(1.0))
    }
}

#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct DataTable {
    pub headings: Vec<String>,
    /// The first cell of a row is its heading.
    pub rows: Vec<Vec<String>>,
}

impl DataTable {
    /// That fit across a page.
    pub const MOST_COLUMNS: usize = 9;

    /// Whether a column is one to align on the right.
    pub fn holds_figures(&self, column: usize) -> bool {
        let is_figure =
            |cell: &str| !cell.contains(char::is_alphabetic) || crate::base::number::typed::Typed::read(cell).is_some();
        // One word, such as "Ruled out", does not make a column of words.
        let words = self.rows.iter().filter(|row| !is_figure(&row[column])).count();
        let filled = self.rows.iter().filter(|row| !row[column].is_empty()).count();
        column > 0 && words * 3 <= filled
    }
}
