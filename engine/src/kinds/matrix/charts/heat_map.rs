//! The scores as typed, shaded by how good each is on its criterion.

use super::options::{MOST_OPTIONS_DRAWN, ink, shown_of};
use crate::base::number::{Computed, Number, extremes};
use crate::base::words::counted;
use crate::kinds::matrix::methods::normalize;
use crate::kinds::matrix::{Analysis, Criterion, Direction, Normalization};
use crate::present::chart::heat::HeatMap;
use crate::present::chart::{Chart, DataTable, MOST_TABLE_ROWS};

pub fn heat_map(analysis: &Analysis, width: i32) -> Computed<Chart> {
    let criteria = &analysis.ranked.criteria;
    let (labels, shades): (Vec<String>, _) = (criteria.iter().map(label).collect(), shades(analysis)?);
    let columns = analysis
        .places
        .iter()
        .take(MOST_OPTIONS_DRAWN)
        .map(|place| (analysis.name(place.index), ink(analysis, place.index)))
        .collect();
    let cell = |row: usize, column: usize| {
        let option = analysis.places[column].index;
        (criteria[row].shown_at(option), shades[row][option].to_f64())
    };
    let (canvas, count) = HeatMap { rows: &labels, columns, cell: &cell }.draw(width);

    let winner = analysis.winner();
    let is_best =
        |criterion: &&Criterion| analysis.places.iter().all(|other| criterion.compare(winner, other.index).is_ge());
    let best_on = analysis.judged().filter(is_best).count();
    let finding = format!(
        "{} has the best score on {best_on} of {}",
        analysis.name(winner),
        counted(analysis.judged().count(), "criterion", "criteria")
    );
    let arrows = if criteria.iter().any(|criterion| criterion.direction == Direction::Cost) {
        " An arrow marks where lower is better."
    } else {
        ""
    };
    let caption = format!("Darker is better.{arrows}{}", shown_of(analysis, count));
    let row = |option: usize| {
        let values = criteria.iter().map(|criterion| criterion.shown_at(option));
        std::iter::once(analysis.name(option).to_owned()).chain(values).collect()
    };
    let table = DataTable {
        headings: std::iter::once("Option".to_owned()).chain(labels).collect(),
        rows: analysis.places.iter().take(MOST_TABLE_ROWS).map(|place| row(place.index)).collect(),
    };
    Ok(Chart { svg: canvas.finish(&finding), finding, caption, table_caption: String::new(), table })
}

fn label(criterion: &Criterion) -> String {
    format!("{}{}", criterion.name, if criterion.direction == Direction::Cost { " ↓" } else { "" })
}

/// From 0 for the worst to 1 for the best. Ratings that share a scale share their shades too.
fn shades(analysis: &Analysis) -> Computed<Vec<Vec<Number>>> {
    let matrix = &analysis.ranked;
    let (least, most) = extremes(matrix.criteria.iter().flat_map(|criterion| criterion.values.iter().copied()));
    if !matrix.adds_as_typed() || !matrix.computed.is_empty() || least == most {
        let shades = |criterion: &Criterion| match criterion.has_fixed_scale() {
            true => criterion.valuer(Normalization::MinMax).means(),
            false => normalize::min_max(criterion),
        };
        return matrix.criteria.iter().map(shades).collect();
    }
    let shade = |value: &Number| value.minus(least)?.over(most.minus(least)?);
    matrix.criteria.iter().map(|criterion| criterion.values.iter().map(shade).collect()).collect()
}
