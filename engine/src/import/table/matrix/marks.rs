//! Says how scores that are more than a number were read, and where that is a guess.

use super::doubt::Doubt;
use super::reading::Reading;
use crate::base::notes::Notes;
use crate::base::number::Number;
use crate::base::words::quoted;
use crate::import::table::address::At;
use crate::import::table::cells::Cells;
use crate::import::table::fuzzy::Fuzzy;
use crate::import::table::score;

pub fn note(cells: &Cells, reading: &Reading, notes: &mut Notes) -> Option<Doubt> {
    let ungraded = || reading.layout.scores.iter().flatten().filter(|at| cells.grade(**at).is_none());
    let marked = || ungraded().filter_map(|at| Some((*at, cells.score(*at)?)));
    let example = |at: At| format!("{} as {}", quoted(cells.text(at)), reading.figures.score_text(cells, at));
    if let Some((blank, _)) = marked().find(|(at, _)| cells.text(*at).is_empty()) {
        notes.add(format!("Read the blank cells of the baseline, such as {blank}, as 0."));
    }
    if let Some((first, _)) = marked().find(|(at, _)| !cells.text(*at).is_empty()) {
        notes.add(match score::of_sign(cells.text(first)) {
            Some(_) => "Read + as 1, - as -1 and S as 0, and doubled signs as 2 and -2.".into(),
            None if Fuzzy::read(cells.text(first)).is_some() => {
                format!("Read each fuzzy number as the mean of its figures: {}.", example(first))
            }
            None => format!("Read {}, and others like it the same way.", example(first)),
        });
    }
    if let Some(at) = reading.counted_as_nothing(cells).next() {
        notes.add(format!(
            "Read {} in {at} as 0, and others like it, as the sheet's totals do.",
            quoted(cells.text(at))
        ));
    }
    let is_a_caution =
        |at: &At| score::of_tick(cells.text(*at)) == Some(score::HALF) && cells.figure(*at, 0) == score::HALF;
    if let Some(at) = marked().map(|(at, _)| at).find(is_a_caution) {
        return Some(format!("Cell {at} has no figure, and reading {} is a guess.", example(at)));
    }
    if let Some(at) =
        (0..reading.layout.criteria.len()).find_map(|criterion| tick_among_ratings(cells, reading, criterion))
    {
        return Some(format!("Cell {at} is a tick among ratings, and counted as 1."));
    }
    let (several, _) = marked().find(|(_, score)| score.figures.len() > 1 && reading.confirmed() == 0)?;
    Some(format!("Cell {several} holds more than one figure. Nothing confirms reading {}.", example(several)))
}

pub fn note_further_lines(cells: &Cells, reading: &Reading, notes: &mut Notes) -> Option<Doubt> {
    let Reading { layout, figures, .. } = reading;
    let name = quoted(cells.text(layout.further.first()?.name));
    if figures.is_summed {
        notes.add(format!(
            "Added up the lines of each option that has several, such as {name}, as the sheet's totals do."
        ));
        return None;
    }
    notes.add(format!("Averaged the lines of each option that has several, such as {name}."));
    // Each rater gives each option a score. Lines that do not may list parts of it.
    let is_uneven = |criterion: &usize| {
        let mut counts = vec![0; layout.options.len()];
        layout.scores_on(*criterion, cells.grid).into_iter().for_each(|(option, _)| counts[option] += 1);
        counts.iter().any(|count| *count != counts[0])
    };
    let uneven = (0..layout.criteria.len()).find(is_uneven).filter(|_| reading.confirmed() == 0)?;
    let criterion = quoted(cells.text(layout.criteria[uneven]));
    Some(format!("Some options have more scores on {criterion} than others, and no totals bear out averaging them."))
}

fn tick_among_ratings(cells: &Cells, Reading { layout, figures, .. }: &Reading, criterion: usize) -> Option<At> {
    let is_rated = figures.scores.iter().any(|scores| scores[criterion] > Some(Number::ONE));
    let is_a_tick = |at: &At| {
        score::of_tick(cells.text(*at)) == Some("Yes")
            && cells.grade(*at).is_none()
            && cells.value(*at) == Some(Number::ONE)
            && !cells.text(*at).contains('1')
    };
    layout.scores.iter().map(|places| places[criterion]).find(is_a_tick).filter(|_| is_rated)
}
