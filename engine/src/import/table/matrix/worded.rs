//! What grades in words mean for a reading: which way they run, and how sure their numbers are.

use std::collections::BTreeSet;

use super::doubt::Doubt;
use super::layout::Layout;
use super::reading::Reading;
use crate::base::notes::Notes;
use crate::base::words::and_list;
use crate::import::table::address::At;
use crate::import::table::cells::Cells;
use crate::import::table::grades::{Grade, Scale};

pub fn graded_cells<'a>(cells: &'a Cells, layout: &'a Layout) -> impl Iterator<Item = At> + 'a {
    layout.weights.iter().chain(layout.scores.iter().flatten()).copied().filter(|at| cells.grade(*at).is_some())
}

/// For a criterion that is graded in words, whether those are amounts such as High, and not merits such as Good.
pub fn is_in_amounts(cells: &Cells, layout: &Layout, criterion: usize) -> Option<bool> {
    let grades: Vec<Grade> = layout.scores.iter().filter_map(|option| cells.grade(option[criterion])).collect();
    (!grades.is_empty()).then(|| grades.iter().all(|grade| grade.is_amount))
}

pub fn note(cells: &Cells, reading: &Reading, notes: &mut Notes) -> Option<Doubt> {
    let mut seen = BTreeSet::new();
    let mut examples: Vec<At> =
        graded_cells(cells, &reading.layout).filter(|at| seen.insert(cells.grade(*at))).collect();
    examples.sort_by_key(|at| std::cmp::Reverse(cells.value(*at)));
    let read = and_list(examples.iter().map(|at| format!("{} as {}", cells.text(*at), cells.figure(*at, 0))));
    if read.is_empty() {
        None
    } else if matches!(cells.scale, Some(Scale::Legend(_) | Scale::Marks(_))) {
        notes.add(format!("Read {read}, as the legend says."));
        None
    } else {
        notes.add(format!("Read {read}."));
        (reading.confirmed() == 0).then(|| "Grades in words were given numbers, and no totals bear those out.".into())
    }
}
