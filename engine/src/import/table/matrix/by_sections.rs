//! A reading of notes that give each option, or each criterion, a small table under its own caption.

use super::layout::Layout;
use super::reading::{Origin, Proposal};
use crate::import::table::address::{Area, At};
use crate::import::table::blocks::{are_headed_alike, heading_row, row_names};
use crate::import::table::cells::Cells;
use crate::import::table::labels::{self, Role};

/// Each with the area that its tables cover.
pub fn propose(cells: &Cells, tables: &[Area]) -> Vec<(Area, Proposal)> {
    let names = |table: &Area| row_names(cells, table).into_iter().take(2);
    let runs = tables.chunk_by(|a, b| are_headed_alike(cells, a, b) && names(a).eq(names(b)));
    let covered = |run: &[Area]| Area { rows: run[0].rows.start..run[run.len() - 1].rows.end, ..run[0].clone() };
    runs.filter(|run| run.len() > 1).filter_map(|run| Some((covered(run), proposal(cells, run)?))).collect()
}

/// The cells of one small table.
struct Section {
    caption: At,
    corner: At,
    names: Vec<At>,
    scores: Vec<At>,
    weights: Vec<At>,
}

fn section(cells: &Cells, table: &Area) -> Option<Section> {
    let top = heading_row(cells, table)?;
    let first_words =
        |row| table.columns.clone().map(move |column| At::new(row, column)).find(|at| cells.is_words(*at));
    let (caption, corner) = ((table.rows.start..top).rev().find_map(first_words)?, first_words(top)?);
    let heading = |column: usize| cells.text(At::new(top, column));
    let with_figures =
        || (corner.column + 1..table.columns.end).filter(|&column| cells.value(At::new(top + 1, column)).is_some());
    let weights = with_figures().find(|&column| labels::role(heading(column)) == Role::Weight);
    let is_score = |&column: &usize| Some(column) != weights && labels::mentions_a_rating(heading(column));
    let scores = with_figures().find(is_score)?;
    let is_named = |&row: &usize| {
        let name = cells.text(At::new(row, corner.column));
        !name.is_empty() && labels::role(name) != Role::Derived
    };
    let rows: Vec<usize> = (top + 1..table.rows.end).take_while(is_named).collect();
    let down = |column: usize| rows.iter().map(|&row| At::new(row, column)).collect::<Vec<At>>();
    Some(Section {
        caption,
        corner,
        names: down(corner.column),
        scores: down(scores),
        weights: weights.map(down).unwrap_or_default(),
    })
}

fn proposal(cells: &Cells, tables: &[Area]) -> Option<Proposal> {
    let sections: Vec<Section> = tables.iter().map(|table| section(cells, table)).collect::<Option<_>>()?;
    let first = &sections[0];
    let texts = |list: &[At]| list.iter().map(|at| cells.text(*at)).collect::<Vec<_>>();
    let is_like_the_first =
        |other: &Section| texts(&other.names) == texts(&first.names) && texts(&other.weights) == texts(&first.weights);
    if first.names.len() < 2 || !sections.iter().all(is_like_the_first) {
        return None;
    }
    let captions = sections.iter().map(|section| section.caption).collect();
    let layout = if labels::heads_options(cells.text(first.corner)) {
        let scores =
            (0..first.names.len()).map(|option| sections.iter().map(|section| section.scores[option]).collect());
        Layout { options: first.names.clone(), criteria: captions, scores: scores.collect(), ..Layout::default() }
    } else {
        let scores = sections.iter().map(|section| section.scores.clone()).collect();
        Layout {
            options: captions,
            criteria: first.names.clone(),
            scores,
            weights: first.weights.clone(),
            ..Layout::default()
        }
    };
    Some(Proposal::new(layout, Origin::Sections))
}
