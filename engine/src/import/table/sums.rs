//! Lines that stand among the criteria but only add them up: subtotals, and the headings of sections.

use super::frame::{Line, is_number};
use super::grid::Grid;
use super::labels;
use super::roles::figure;
use crate::number::Number;

pub fn drop_from(criteria: &mut Vec<Line>, options: &[Line], weights: Option<&Line>, grid: &Grid) {
    let adds_up = |line: &Line, parts: &[Line]| {
        let at = |across: &Line| {
            let figures: Option<Vec<Number>> = parts.iter().map(|part| figure(part, across, grid)).collect();
            figures.and_then(|it| Number::sum(it).ok()).is_some_and(|sum| Some(sum) == figure(line, across, grid))
        };
        weights.map_or_else(|| options.iter().all(at), at)
    };
    let is_scored = |line: &Line| options.iter().any(|option| is_number(line.cell(option, grid)));
    let sections: Vec<&[Line]> = criteria.chunk_by(|_, next| is_scored(next)).collect();
    if sections.len() > 1 && sections.iter().all(|it| !is_scored(&it[0]) && it.len() > 1 && adds_up(&it[0], &it[1..])) {
        criteria.retain(is_scored);
    }

    let (mut kept, mut since_last) = (Vec::new(), 0);
    for line in criteria.drain(..) {
        let is_sum_of = |from: usize| kept.len() > from + 1 && adds_up(&line, &kept[from..]);
        if labels::mentions_a_total(&line.label) && (is_sum_of(since_last) || is_sum_of(0)) {
            since_last = kept.len();
        } else {
            kept.push(line);
        }
    }
    *criteria = kept;
}
