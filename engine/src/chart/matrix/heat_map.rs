//! The scores as typed, shaded by how good each is on its criterion.

use super::{MOST_OPTIONS_DRAWN, MOST_TABLE_ROWS, ink, shown_of};
use crate::chart::canvas::{Align, Canvas};
use crate::chart::ink::Ink;
use crate::chart::{Chart, DataTable, text};
use crate::matrix::methods::normalize;
use crate::matrix::{Analysis, Criterion, Direction, Normalization};
use crate::number::{Computed, Number, extremes};
use crate::words::counted;

const ROW: i32 = 30;
const LINE: i32 = 15;
const NARROWEST_COLUMN: i32 = 72;

pub fn heat_map(analysis: &Analysis, width: i32) -> Computed<Chart> {
    let criteria = &analysis.ranked.criteria;
    let labels: Vec<String> = criteria.iter().map(label).collect();
    let left = (text::widest(&labels) + 12).min(width / 3);
    let count = analysis.places.len().min(MOST_OPTIONS_DRAWN).min(((width - left) / NARROWEST_COLUMN).max(1) as usize);
    let column = (width - left) / count as i32;
    let drawn: Vec<usize> = analysis.places[..count].iter().map(|place| place.index).collect();
    let names: Vec<Vec<String>> =
        drawn.iter().map(|&option| text::wrapped(analysis.name(option), text::room_for_bold(column - 6), 2)).collect();
    let top = LINE * names.iter().map(Vec::len).max().unwrap_or(1) as i32 + 12;

    let canvas = Canvas::new(width, top + ROW * criteria.len() as i32);
    for (row, label) in labels.iter().enumerate() {
        canvas.pen(Ink::Text).label(label, (0, top + ROW * row as i32 + ROW / 2), Align::Left, left - 6);
    }
    let shades = shades(analysis)?;
    for (place, (&option, lines)) in drawn.iter().zip(&names).enumerate() {
        let (x, name) = (left + column * place as i32, analysis.name(option));
        for (above, line) in lines.iter().rev().enumerate() {
            let at = (x + column / 2, top - 17 - LINE * above as i32);
            canvas.pen(ink(analysis, option)).bold_if(true).tooltip(name).text(line, at, Align::Center);
        }
        for (row, criterion) in criteria.iter().enumerate() {
            let (y, value) = (top + ROW * row as i32, criterion.values[option].with_unit(&criterion.unit));
            let level = Ink::heat_level(shades[row][option].to_f64());
            let tooltip = format!("{name}, {}: {value}", criterion.name);
            canvas.pen(Ink::Heat(level)).tooltip(tooltip).rectangle((x + 2, y + 1), (x + column, y + ROW - 1));
            canvas.pen(Ink::OnHeat(level)).label(&value, (x + column / 2, y + ROW / 2), Align::Center, column - 4);
        }
    }

    let winner = analysis.winner();
    let best_on = criteria.iter().filter(|it| it.values[winner] == it.worst_and_best().1).count();
    let finding = format!(
        "{} has the best score on {best_on} of {}",
        analysis.name(winner),
        counted(criteria.len(), "criterion", "criteria")
    );
    let arrows = if criteria.iter().any(|it| it.direction == Direction::Cost) {
        " An arrow marks where lower is better."
    } else {
        ""
    };
    let caption = format!("Darker is better.{arrows}{}", shown_of(analysis, count));
    let row = |option: usize| {
        let values = criteria.iter().map(|it| it.values[option].with_unit(&it.unit));
        std::iter::once(analysis.name(option).to_owned()).chain(values).collect()
    };
    let table = DataTable {
        headings: std::iter::once("Option".to_owned()).chain(labels).collect(),
        rows: analysis.places.iter().take(MOST_TABLE_ROWS).map(|place| row(place.index)).collect(),
    };
    Ok(Chart { svg: canvas.finish(&finding), finding, caption, table })
}

fn label(criterion: &Criterion) -> String {
    format!("{}{}", criterion.name, if criterion.direction == Direction::Cost { " ↓" } else { "" })
}

/// From 0 for the worst to 1 for the best. Ratings that share a scale share their shades too.
fn shades(analysis: &Analysis) -> Computed<Vec<Vec<Number>>> {
    let matrix = &analysis.ranked;
    let (least, most) = extremes(matrix.criteria.iter().flat_map(|it| it.values.iter().copied()));
    if matrix.method.normalization.is_some() || matrix.normalization != Normalization::None || least == most {
        return matrix.criteria.iter().map(normalize::min_max).collect();
    }
    let shade = |value: &Number| value.minus(least)?.over(most.minus(least)?);
    matrix.criteria.iter().map(|it| it.values.iter().map(shade).collect()).collect()
}
