//! Lines that stand among the criteria but only add them up: subtotals, and the headings of sections.

use crate::base::number::Number;
use crate::import::table::frame::Line;
use crate::import::table::grid::Grid;
use crate::import::table::labels::{self, is_number};
use crate::import::table::roles::{adds_to_a_whole, figure};

/// Gives the headings whose weights only they show, since those of their criteria do not add up to them.
pub fn drop_from(criteria: &mut Vec<Line>, options: &[Line], weights: Option<&Line>, grid: &Grid) -> Vec<Line> {
    let adds_up = |line: &Line, parts: &[Line]| {
        let at = |across: &Line| {
            sum(parts, across, None, grid).is_some_and(|total| Some(total) == figure(line, across, grid))
        };
        weights.map_or_else(|| options.iter().all(at), at)
    };
    let is_scored = |line: &Line| options.iter().any(|option| is_number(line.cell(option, grid)));
    let sections: Vec<&[Line]> = criteria.chunk_by(|_, next| is_scored(next)).collect();
    // A section weighs as much as its criteria together, or they share out a whole among themselves.
    let is_section = |lines: &&[Line]| {
        let is_whole = weights.is_some_and(|weights| adds_to_a_whole(weights, &lines[1..], grid));
        !is_scored(&lines[0]) && lines.len() > 1 && (is_whole || adds_up(&lines[0], &lines[1..]))
    };
    // Or the headings share out a whole, which criteria that were merely left unscored would not.
    let heads: Vec<Line> = sections.iter().map(|lines| lines[0].clone()).collect();
    let is_headed =
        |lines: &&[Line]| lines.len() > 1 && options.iter().all(|option| lines[0].cell(option, grid).is_empty());
    let mut weighed_heads = Vec::new();
    if sections.len() > 1 && sections.iter().all(is_section) {
        criteria.retain(is_scored);
    } else if sections.len() > 1
        && sections.iter().all(is_headed)
        && criteria.len() > 2 * heads.len()
        && weights.is_some_and(|weights| adds_to_a_whole(weights, &heads, grid))
    {
        criteria.retain(is_scored);
        weighed_heads = heads;
    } else if let Some(heads) = weights.and_then(|weights| scored_heads(criteria, options, weights, grid)) {
        criteria.retain(|line| !heads.contains(&line.index));
    }

    let is_total = |line: &Line, parts: &[Line]| {
        let has_no_weight = weights.is_some_and(|weights| line.cell(weights, grid).is_empty());
        let is_certain = weights.is_none() || labels::ends_as_a_total(&line.label) || !is_scored(line);
        (has_no_weight || adds_up(line, parts))
            && ((is_certain && !has_no_weight) || sums_scores(line, parts, options, weights, grid))
    };
    let (mut kept, mut since_last) = (Vec::new(), 0);
    for line in criteria.drain(..) {
        let is_sum_of = |from: usize| kept.len() > from + 1 && is_total(&line, &kept[from..]);
        if labels::mentions_a_total(&line.label) && (is_sum_of(since_last) || is_sum_of(0)) {
            since_last = kept.len();
        } else {
            kept.push(line);
        }
    }
    *criteria = kept;
    weighed_heads
}

/// The lines that head sections with their subtotals, if all the others are in such sections.
fn scored_heads(lines: &[Line], options: &[Line], weights: &Line, grid: &Grid) -> Option<Vec<usize>> {
    let (mut heads, mut rest) = (Vec::new(), lines);
    while let [head, after @ ..] = rest {
        let weight = figure(head, weights, grid)?.rounded(6);
        let reaches =
            |count: &usize| sum(&after[..*count], weights, None, grid).is_none_or(|sum| sum.rounded(6) >= weight);
        let (parts, later) = after.split_at((1..=after.len()).find(reaches)?);
        if sum(parts, weights, None, grid)?.rounded(6) != weight
            || !sums_scores(head, parts, options, Some(weights), grid)
        {
            return None;
        }
        heads.push(head.index);
        rest = later;
    }
    (heads.len() > 1).then_some(heads)
}

fn sum(parts: &[Line], across: &Line, weights: Option<&Line>, grid: &Grid) -> Option<Number> {
    let weight = |part: &Line| weights.map_or(Some(Number::ONE), |weights| figure(part, weights, grid));
    let terms: Option<Vec<_>> = parts.iter().map(|part| weight(part).zip(figure(part, across, grid))).collect();
    Number::dot(terms?).ok()
}

/// Whether each of a line's scores is the plain or the weighted sum of those of `parts`, or their weighted mean.
fn sums_scores(line: &Line, parts: &[Line], options: &[Line], weights: Option<&Line>, grid: &Grid) -> bool {
    let whole = weights.and_then(|weights| sum(parts, weights, None, grid));
    let ways =
        [(None, Some(Number::ONE)), (weights, Some(Number::ONE)), (weights, Some(Number::HUNDRED)), (weights, whole)];
    ways.into_iter().any(|(weights, divisor)| {
        let agrees = |option: &Line| {
            let own = figure(line, option, grid)?;
            Some(sum(parts, option, weights, grid)?.over(divisor?).ok()?.rounded(own.places()) == own)
        };
        options.iter().all(|option| agrees(option) == Some(true))
    })
}
