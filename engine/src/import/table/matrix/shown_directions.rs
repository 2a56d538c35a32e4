//! The directions that a sheet shows only in its working: ideal scores, ranks, and scores rescaled as costs.

use std::collections::BTreeSet;

use super::reading::Reading;
use super::rounding::is_about;
use super::runs::{Run, Working};
use crate::base::number::{Number, extremes};
use crate::import::table::cells::Cells;
use crate::import::table::labels;
use crate::kinds::matrix::Direction;
use crate::kinds::matrix::leaning::says_more_is_better;

/// One for each criterion, or `None` if the sheet cannot show any.
pub fn of(cells: &Cells, reading: &Reading) -> Option<Vec<Option<Direction>>> {
    let Reading { layout, figures, .. } = reading;
    let working = Working::beside(cells, layout).filter(|_| reading.confirmed() == 0)?;
    let column = |criterion: usize| figures.scores.iter().map(|scores| scores[criterion]).collect();
    let columns: Vec<Vec<Number>> = (0..layout.criteria.len()).map(column).collect::<Option<_>>()?;
    by_ideals(&working, reading, &columns).or_else(|| {
        let is_cost =
            |name, scores| is_ranked_lowest_first(&working, name, scores) || divides_its_least(&working, scores);
        let named = layout.criteria.iter().map(|at| cells.text(*at)).zip(&columns);
        Some(named.map(|(name, scores)| is_cost(name, scores).then_some(Direction::Cost)).collect())
    })
}

/// Ranks are sometimes given as points, so they do not overrule a name such as Accuracy.
fn is_ranked_lowest_first(working: &Working, name: &str, scores: &[Number]) -> bool {
    let rank = |own: &Number| [Number::from(1 + scores.iter().filter(|other| *other < own).count())];
    let is_its_rank = |run: &Run| run.label.contains(name) && labels::mentions_ranks(run.label);
    working.runs(&scores.iter().map(rank).collect::<Vec<_>>()).iter().any(is_its_rank) && !says_more_is_better(name)
}

/// A cost is rescaled as the least over each score, and a benefit as each score over the most.
fn divides_its_least(working: &Working, scores: &[Number]) -> bool {
    let (least, most) = extremes(scores.iter().copied());
    let is_shown = |ratios: Option<Vec<Number>>| ratios.is_some_and(|ratios| working.has(&ratios));
    least.is_positive()
        && scores.iter().collect::<BTreeSet<_>>().len() > 2
        && is_shown(scores.iter().map(|score| least.over(*score).ok()).collect())
        && !is_shown(scores.iter().map(|score| score.over(most).ok()).collect())
}

/// From the lines of the best and the worst scores: as typed, or divided by their length and weighted as in TOPSIS.
fn by_ideals(working: &Working, reading: &Reading, columns: &[Vec<Number>]) -> Option<Vec<Option<Direction>>> {
    let Reading { layout, figures, .. } = reading;
    let options: BTreeSet<String> = layout.options.iter().map(|at| labels::squeezed(working.cells.text(*at))).collect();
    let weighted = |whole: Number| {
        let factor = |(scores, weight): (&Vec<Number>, &Option<Number>)| {
            let length = Number::dot(scores.iter().map(|score| (*score, *score))).ok()?.sqrt().ok()?;
            (*weight)?.over(whole).ok()?.over(length).ok()
        };
        columns.iter().zip(&figures.weights).map(factor).collect::<Option<Vec<Number>>>()
    };
    let scalings = [Some(vec![Number::ONE; columns.len()]), weighted(Number::ONE), weighted(figures.total_weight())];
    scalings.into_iter().flatten().find_map(|factors| {
        let ends = |(scores, factor): (&Vec<Number>, Number)| {
            let (least, most) = extremes(scores.iter().copied());
            Some([least.times(factor).ok()?, most.times(factor).ok()?])
        };
        let ends: Vec<[Number; 2]> = columns.iter().zip(factors).map(ends).collect::<Option<_>>()?;
        let mut runs = working.runs(&ends);
        // A+ is no option, though A may be.
        runs.retain(|run| !run.label.is_empty() && !options.contains(&labels::squeezed(run.label)));
        runs.sort_by_key(|run| labels::heads_the_worst(run.label));
        let [best, worst] = [runs.first()?, runs.last()?].map(|run| sides(run, &ends));
        let are_opposite = best.iter().zip(&worst).all(|(best, worst)| best.is_none() || best != worst);
        // Lines that keep to one end, such as Min and Max, do not say which is better.
        let is_mixed = best.contains(&Some(Direction::Cost)) && best.contains(&Some(Direction::Benefit));
        (are_opposite && is_mixed).then_some(best)
    })
}

/// Each criterion's direction, if this run is the best scores.
fn sides(run: &Run, ends: &[[Number; 2]]) -> Vec<Option<Direction>> {
    let side = |(shown, ends): (&Number, &[Number; 2])| match ends.map(|end| is_about(*shown, end, shown.places())) {
        [true, false] => Some(Direction::Cost),
        [false, true] => Some(Direction::Benefit),
        _ => None,
    };
    run.values.iter().zip(ends).map(side).collect()
}
