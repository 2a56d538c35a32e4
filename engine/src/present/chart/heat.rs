//! A table of figures, shaded so that darker is better.

use super::canvas::{Align, Canvas};
use super::ink::Ink;
use super::text;

const ROW: i32 = 30;
const LINE: i32 = 15;
const NARROWEST_COLUMN: i32 = 72;

pub struct HeatMap<'a> {
    pub rows: &'a [String],
    /// Each column's heading and its colour. Those that do not fit are left out.
    pub columns: Vec<(&'a str, Ink)>,
    /// For a row and a column: the figure, and how good it is from 0 to 1.
    pub cell: &'a dyn Fn(usize, usize) -> (String, f64),
}

impl HeatMap<'_> {
    /// The picture, and how many columns are in it.
    pub fn draw(mut self, width: i32) -> (Canvas, usize) {
        let left = (text::widest(self.rows) + 12).min(width / 3);
        self.columns.truncate(((width - left) / NARROWEST_COLUMN).max(1) as usize);
        let span = (width - left) / self.columns.len() as i32;
        let headings: Vec<Vec<String>> =
            self.columns.iter().map(|(name, _)| text::wrapped(name, text::room_for_bold(span - 6), 2)).collect();
        let top = LINE * headings.iter().map(Vec::len).max().unwrap_or(1) as i32 + 12;

        let canvas = Canvas::new(width, top + ROW * self.rows.len() as i32);
        for (row, label) in self.rows.iter().enumerate() {
            canvas.pen(Ink::Text).label(label, (0, top + ROW * row as i32 + ROW / 2), Align::Left, left - 6);
        }
        for (column, (&(name, ink), lines)) in self.columns.iter().zip(&headings).enumerate() {
            let x = left + span * column as i32;
            for (above, line) in lines.iter().rev().enumerate() {
                canvas.pen(ink).bold_if(true).tooltip(name).text(
                    line,
                    (x + span / 2, top - 17 - LINE * above as i32),
                    Align::Center,
                );
            }
            for (row, label) in self.rows.iter().enumerate() {
                let (y, (figure, merit)) = (top + ROW * row as i32, (self.cell)(row, column));
                let level = Ink::heat_level(merit);
                canvas
                    .pen(Ink::Heat(level))
                    .tooltip(format!("{name}, {label}: {figure}"))
                    .rectangle((x + 2, y + 1), (x + span, y + ROW - 1));
                canvas.pen(Ink::OnHeat(level)).label(&figure, (x + span / 2, y + ROW / 2), Align::Center, span - 4);
            }
        }
        (canvas, self.columns.len())
    }
}
