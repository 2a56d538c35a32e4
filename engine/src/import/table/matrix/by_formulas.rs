//! Readings from a workbook's formulas, which say which cells are weights and which are scores.

use std::collections::{BTreeMap, BTreeSet};

use super::layout::Lines;
use super::naming;
use super::reading::{Origin, Proposal};
use crate::import::content::WeightedSum;
use crate::import::table::address::{Area, At};
use crate::import::table::cells::Cells;

/// The sums that share their weights are the totals of one matrix.
pub fn propose(cells: &Cells, table: &Area, sums: &[WeightedSum]) -> Vec<Proposal> {
    let mut partners: BTreeMap<At, BTreeSet<At>> = BTreeMap::new();
    for &[a, b] in sums.iter().flat_map(|sum| &sum.terms) {
        partners.entry(a).or_default().insert(b);
        partners.entry(b).or_default().insert(a);
    }
    // A weight multiplies a score of each option, and a score has one weight.
    let score_first = |&[a, b]: &[At; 2]| if partners[&a].len() >= partners[&b].len() { (b, a) } else { (a, b) };
    let mut matrices: BTreeMap<Vec<At>, BTreeSet<Vec<At>>> = BTreeMap::new();
    for sum in sums {
        let (scores, weights) = sum.terms.iter().map(score_first).collect::<BTreeMap<At, At>>().into_iter().unzip();
        matrices.entry(weights).or_default().insert(scores);
    }
    let proposal = |(weights, scores): (Vec<At>, BTreeSet<Vec<At>>)| {
        let scores: Vec<Vec<At>> = scores.into_iter().collect();
        table.contains(scores[0][0]).then(|| matrix(cells, table, weights, scores))?
    };
    matrices.into_iter().filter_map(proposal).collect()
}

fn matrix(cells: &Cells, table: &Area, weights: Vec<At>, mut scores: Vec<Vec<At>>) -> Option<Proposal> {
    // A template's formulas reach over lines that were never filled in.
    let is_filled = |at: &At| !cells.text(*at).is_empty();
    scores.retain(|option| option.iter().any(is_filled));
    let used: Vec<usize> =
        (0..weights.len()).filter(|&at| scores.iter().any(|option| is_filled(&option[at]))).collect();
    let kept = |all: &[At]| used.iter().map(|&at| all[at]).collect::<Vec<At>>();
    let scores: Vec<Vec<At>> = scores.iter().map(|option| kept(option)).collect();
    // One cell that multiplies every score is a scale, and no weight.
    if scores.len() < 2 || used.len() < 2 || weights.iter().all(|at| *at == weights[0]) {
        return None;
    }
    let lines = Lines::of(&scores)?;
    Some(Proposal::new(naming::around(cells, table, &lines, kept(&weights))?, Origin::Formulas))
}
