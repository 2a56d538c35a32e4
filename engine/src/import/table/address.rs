//! Places in a grid, and how spreadsheets write them: `B4`, `B4:B12`, `C2,E2`.

use std::fmt::{self, Display};
use std::ops::Range;

use serde::{Deserialize, Serialize};

use crate::base::error::{Error, Result};
use crate::base::limits;
use crate::base::words::quoted;

/// Ordered as a page is read.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct At {
    pub row: usize,
    pub column: usize,
}

/// A rectangle of cells.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Area {
    pub rows: Range<usize>,
    pub columns: Range<usize>,
}

/// A column as spreadsheets name it: A, B, … Z, AA.
pub fn column_letters(index: usize) -> String {
    let last = char::from(b'A' + (index % 26) as u8);
    if index < 26 { last.to_string() } else { format!("{}{last}", column_letters(index / 26 - 1)) }
}

impl At {
    pub fn new(row: usize, column: usize) -> Self {
        Self { row, column }
    }

    /// From `B4`, `b4` or `$B$4`.
    pub fn read(text: &str) -> Option<Self> {
        let text = text.trim().replace('$', "").to_ascii_uppercase();
        let (letters, digits) = text.split_at(text.find(|c: char| !c.is_ascii_uppercase())?);
        if !(1..=4).contains(&letters.len()) || !(1..=7).contains(&digits.len()) {
            return None;
        }
        let column = letters.bytes().fold(0, |column, letter| column * 26 + usize::from(letter - b'A') + 1);
        Some(Self::new(digits.parse::<usize>().ok()?.checked_sub(1)?, column - 1))
    }
}

impl Display for At {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", column_letters(self.column), self.row + 1)
    }
}

impl Area {
    pub fn between(a: At, b: At) -> Self {
        Self {
            rows: a.row.min(b.row)..a.row.max(b.row) + 1,
            columns: a.column.min(b.column)..a.column.max(b.column) + 1,
        }
    }

    /// From `B4:C12` or `B4`.
    pub fn read(text: &str) -> Option<Self> {
        let (first, last) = text.split_once(':').unwrap_or((text, text));
        Some(Self::between(At::read(first)?, At::read(last)?))
    }

    pub fn size(&self) -> usize {
        self.rows.len().saturating_mul(self.columns.len())
    }

    pub fn contains(&self, at: At) -> bool {
        self.rows.contains(&at.row) && self.columns.contains(&at.column)
    }

    pub fn cells(&self) -> impl Iterator<Item = At> + use<> {
        let columns = self.columns.clone();
        self.rows.clone().flat_map(move |row| columns.clone().map(move |column| At::new(row, column)))
    }
}

impl Display for Area {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (first, last) =
            (At::new(self.rows.start, self.columns.start), At::new(self.rows.end - 1, self.columns.end - 1));
        if first == last { write!(f, "{first}") } else { write!(f, "{first}:{last}") }
    }
}

/// The cells of ranges that are joined by commas, in the order given.
pub fn cells_of(ranges: &str) -> Result<Vec<At>> {
    let mut cells = Vec::new();
    for range in ranges.split([',', ';']).filter(|range| !range.trim().is_empty()) {
        let area = Area::read(range).ok_or_else(|| {
            let hint = "Write a cell or a range, such as C2 or B4:B12, or several joined by commas.";
            Error::invalid(format!("{} is not a range.", quoted(range.trim())), hint)
        })?;
        limits::SHEET_CELLS.check(cells.len().saturating_add(area.size()), "")?;
        cells.extend(area.cells());
    }
    Ok(cells)
}

/// Ranges that `cells_of` reads as these cells, in this order.
pub fn ranges_of(cells: &[At]) -> String {
    let (mut areas, mut rest) = (Vec::new(), cells);
    while let Some(&first) = rest.first() {
        let run = |down: usize, across: usize| {
            let follows =
                |(step, at): &(usize, &At)| **at == At::new(first.row + step * down, first.column + step * across);
            rest.iter().enumerate().take_while(follows).count()
        };
        let length = run(1, 0).max(run(0, 1));
        areas.push(Area::between(first, rest[length - 1]).to_string());
        rest = &rest[length..];
    }
    areas.join(",")
}

/// The fewest ranges that cover where these rows and columns cross. Both must be in order.
pub fn ranges_crossing(rows: &[usize], columns: &[usize]) -> String {
    let runs = |lines: &[usize]| -> Vec<Range<usize>> {
        lines.chunk_by(|a, b| a + 1 == *b).map(|run| run[0]..run[0] + run.len()).collect()
    };
    let (rows, mut areas) = (runs(rows), Vec::new());
    for columns in runs(columns) {
        areas.extend(rows.iter().map(|rows| Area { rows: rows.clone(), columns: columns.clone() }.to_string()));
    }
    areas.join(",")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ranges_are_written_as_they_are_read() {
        for ranges in ["B4", "B4:B12", "C2,E2", "Z1:AB1,A3:A4", "B2:B3,B2"] {
            assert_eq!(ranges_of(&cells_of(ranges).unwrap()), ranges);
        }
        assert_eq!(cells_of(" $c$4:b4 ").unwrap(), [At::new(3, 1), At::new(3, 2)]);
        for text in ["B", "4", "B0", "B4:", "B-4", "B4 B5", "A1:ZZZZ9999999"] {
            assert!(cells_of(text).is_err(), "{text}");
        }
    }
}
