//! The cells of the working sheet, gathered before any is written. Rows count from 1, as in a formula.

use rust_xlsxwriter::utility::column_number_to_name as letters;
use rust_xlsxwriter::{Format, FormatAlign, Worksheet, XlsxError};

use crate::base::number::Number;
use crate::export::workbook::cells::{heading, put};

/// The columns before it hold a row's name and up to three figures of its own.
pub const FIRST_OPTION: usize = 4;
/// Excel does not open a workbook that has a longer one.
const LONGEST_FORMULA: usize = 8_192;

#[derive(Debug, Clone, Copy)]
pub struct At {
    pub row: usize,
    pub column: usize,
}

#[derive(Debug, Clone, Copy)]
pub enum Style {
    Text,
    Name { depth: usize, is_a_category: bool },
    Heading,
    Plain,
    Figure,
    Total,
    Share,
}

enum Content {
    Text(String),
    Number(Number),
    /// With the value that it has now.
    Formula(String, String),
}

#[derive(Default)]
pub struct Page {
    cells: Vec<(At, Content, Style)>,
}

impl std::fmt::Display for At {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(out, "{}{}", letters(self.column as u16), self.row)
    }
}

impl At {
    pub fn new(row: usize, column: usize) -> Self {
        Self { row, column }
    }

    /// The range of this many cells, from here to the right.
    pub fn across(self, count: usize) -> String {
        format!("{self}:{}", Self { column: self.column + count - 1, ..self })
    }

    pub fn down(self, count: usize) -> String {
        format!("{self}:{}", Self { row: self.row + count - 1, ..self })
    }
}

impl Page {
    pub fn text(&mut self, at: At, text: impl Into<String>, style: Style) {
        self.cells.push((at, Content::Text(text.into()), style));
    }

    pub fn number(&mut self, at: At, number: Number) {
        self.cells.push((at, Content::Number(number), Style::Plain));
    }

    pub fn formula(&mut self, at: At, formula: String, value: impl ToString, style: Style) {
        self.cells.push((at, Content::Formula(formula, value.to_string()), style));
    }

    pub fn headings(&mut self, row: usize, headings: &[&str]) {
        (0..).zip(headings).for_each(|(column, text)| self.text(At::new(row, column), *text, Style::Heading));
    }

    pub fn has_too_long_a_formula(&self) -> bool {
        self.cells
            .iter()
            .any(|(_, content, _)| matches!(content, Content::Formula(text, _) if text.len() > LONGEST_FORMULA))
    }

    pub fn write(&self, sheet: &mut Worksheet) -> Result<(), XlsxError> {
        for (at, content, style) in &self.cells {
            let (row, column) = (at.row as u32 - 1, at.column.try_into().unwrap_or(u16::MAX));
            let format = style.format(at.column);
            match content {
                Content::Text(text) => sheet.write_string_with_format(row, column, text, &format).map(drop),
                Content::Number(number) => sheet.write_number(row, column, number.to_f64()).map(drop),
                Content::Formula(formula, value) => put(sheet, (row, column), formula.clone(), value, &format),
            }?;
        }
        let last = self.cells.iter().map(|(at, ..)| at.column).max().unwrap_or(1);
        sheet.set_column_width(0, 44)?.set_column_range_width(1, last as u16, 15)?.set_freeze_panes(2, 1).map(drop)
    }
}

impl Style {
    fn format(self, column: usize) -> Format {
        let figure = || Format::new().set_num_format("0.000");
        match self {
            Self::Text => Format::new(),
            Self::Name { depth, is_a_category: true } => Format::new().set_indent(depth as u8).set_bold(),
            Self::Name { depth, .. } => Format::new().set_indent(depth as u8),
            Self::Heading if column == 0 => heading(),
            Self::Heading => heading().set_align(FormatAlign::Right),
            Self::Plain => Format::new().set_align(FormatAlign::Right),
            Self::Figure => figure(),
            Self::Total => figure().set_bold(),
            Self::Share => Format::new().set_num_format("0.0%"),
        }
    }
}
