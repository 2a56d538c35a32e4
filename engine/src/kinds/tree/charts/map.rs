//! The best first choice over two variables, as coloured regions.

use std::collections::BTreeSet;

use crate::base::number::Number;
use crate::kinds::tree::{Analysis, Map};
use crate::present::chart::axis::Axis;
use crate::present::chart::canvas::{Align, Canvas};
use crate::present::chart::ink::Ink;
use crate::present::chart::{Chart, DataTable, text};

const TOP: i32 = 24;
const CELL_HEIGHT: i32 = 13;
const STEPS: i32 = Map::STEPS as i32;
const BOTTOM: i32 = TOP + STEPS * CELL_HEIGHT;

/// Cells side by side with one choice: the choice, the row, and the first and last column.
type Run = (Option<usize>, usize, usize, usize);

pub fn map(analysis: &Analysis, map: &Map, width: i32) -> Chart {
    let ([across, up], names) = (&map.values, map.slots.map(|slot| &analysis.tree.variables.labels[slot]));
    let [write_across, write_up] = [0, 1].map(|side| {
        let figures = analysis.figures_of(map.slots[side], map.values[side].iter().copied());
        move |value| figures.write(value)
    });
    let ticks = [0, Map::STEPS / 2, Map::STEPS - 1];
    let left = (text::widest(ticks.map(|tick| write_up(up[tick]))) + 10).min(width / 3);
    let x = |column: usize| left + (width - left) * column as i32 / STEPS;
    let y = |row: usize| BOTTOM - CELL_HEIGHT * row as i32;
    let name = |choice: Option<usize>| choice.map_or("Not valid", |branch| analysis.name(branch));
    let runs = runs(map);
    let choices: BTreeSet<Option<usize>> = runs.iter().map(|run| run.0).collect();

    let canvas = Canvas::new(width, BOTTOM + 44);
    for &(choice, row, first, last) in &runs {
        canvas
            .pen(choice.map_or(Ink::Rule, Ink::Option))
            .tooltip(name(choice))
            .rectangle((x(first), y(row + 1)), (x(last + 1), y(row) + 1));
    }
    let now = [0, 1].map(|side| analysis.rollback.variable(map.slots[side]));
    let is_on_map =
        [0, 1].iter().all(|&side| (map.values[side][0]..=map.values[side][Map::STEPS - 1]).contains(&now[side]));
    let here_y =
        Axis::new((up[0], up[Map::STEPS - 1]), y(0) - CELL_HEIGHT / 2, y(Map::STEPS) + CELL_HEIGHT / 2).pixel(now[1]);
    for &choice in &choices {
        // The widest stretch, away from the edges and from the ring.
        let is_clear =
            |row: usize| (1..Map::STEPS - 1).contains(&row) && (y(row) - CELL_HEIGHT / 2 - here_y).abs() > 20;
        let roomiest = runs.iter().filter(|run| run.0 == choice).max_by_key(|run| (is_clear(run.1), run.3 - run.2));
        if let Some(&(_, row, first, last)) = roomiest {
            let at = ((x(first) + x(last + 1)) / 2, y(row) - CELL_HEIGHT / 2);
            canvas.pen(choice.map_or(Ink::Text, |_| Ink::OnOption)).bold_if(true).label(
                name(choice),
                at,
                Align::Center,
                x(last + 1) - x(first),
            );
        }
    }
    if is_on_map {
        let here = (
            Axis::new((across[0], across[Map::STEPS - 1]), (x(0) + x(1)) / 2, (x(Map::STEPS - 1) + width) / 2)
                .pixel(now[0]),
            here_y,
        );
        canvas.pen(Ink::Paper).dot(here, 6);
        canvas.pen(Ink::Text).width(2).tooltip("Now").ring(here, 6);
    }
    for (tick, (at, align)) in
        ticks.into_iter().zip([(left, Align::Left), ((left + width) / 2, Align::Center), (width, Align::Right)])
    {
        canvas.pen(Ink::Muted).label(&write_across(across[tick]), (at, BOTTOM + 13), align, (width - left) / 3);
        canvas.pen(Ink::Muted).label(
            &write_up(up[tick]),
            (left - 8, y(tick) - CELL_HEIGHT / 2),
            Align::Right,
            left - 8,
        );
    }
    canvas.pen(Ink::Text).label(&format!("↑ {}", names[1]), (0, 9), Align::Left, width);
    canvas.pen(Ink::Text).label(
        &format!("{} →", names[0]),
        ((left + width) / 2, BOTTOM + 34),
        Align::Center,
        width - left,
    );

    let chosen = Some(analysis.rollback.choices[0]);
    let count = |counts: &dyn Fn(&Option<usize>) -> bool| {
        Number::from(map.best.iter().flatten().filter(|best| counts(best)).count())
    };
    let share = count(&|best| *best == chosen).over(count(&Option::is_some)).unwrap_or_default();
    let finding = format!("{} is the best first choice on {} of this map", name(chosen), share.chance());
    let row = |&(choice, row, first, last): &Run| {
        vec![
            write_up(up[row]),
            format!("{} to {}", write_across(across[first]), write_across(across[last])),
            name(choice).into(),
        ]
    };
    let table = DataTable {
        headings: vec![names[1].clone(), names[0].clone(), "Best first choice".into()],
        rows: runs.iter().map(row).collect(),
    };
    Chart {
        svg: canvas.finish(&finding),
        finding,
        caption: "Both variables go through their ranges. The dot marks their present values.".into(),
        table_caption: "Both variables go through their ranges.".into(),
        table,
    }
}

fn runs(map: &Map) -> Vec<Run> {
    let mut runs = Vec::new();
    for (row, cells) in map.best.iter().enumerate() {
        let mut first = 0;
        for run in cells.chunk_by(|a, b| a == b) {
            runs.push((run[0], row, first, first + run.len() - 1));
            first += run.len();
        }
    }
    runs
}
