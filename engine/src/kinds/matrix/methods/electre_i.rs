//! ELECTRE I, due to Roy: one option outranks another if most of the weight agrees and no criterion objects strongly.
//!
//! Assumes that a great weakness cannot be made up for. It gives a shortlist, the kernel, and no ranking.

use super::normalize::{self, MIN_MAX};
use super::searched::{self, NOISE, Weighing, whole, whole_shares};
use super::{Findings, Method, Parameter, Runs, Scoring};
use crate::base::error::Result;
use crate::base::number::{Computed, Number};
use crate::base::work::Work;
use crate::kinds::matrix::{Criterion, Matrix};

pub static METHOD: Method = Method {
    name: "electre_i",
    title: "ELECTRE I",
    variant: "each gap measured against its own criterion's range; the kernel of the graph, with cycles merged",
    description: "Shortlists options that between them outrank all the rest, and do not outrank each other.",
    normalization: Some(MIN_MAX),
    score_range: "no scores: rank 1 is the shortlist, and the rest are not ordered",
    runs: Runs::Unscored,
    best_for: "Making a shortlist, when a great weakness should not be made up for.",
    compares_pairs: true,
    parameters: &[CONCORDANCE, DISCORDANCE],
    work: |options, criteria| options * options * (criteria + 10) / 20 + 3 * options * criteria,
    work_again: |options, criteria| options * options * (criteria + 10) / 20 + criteria,
    score,
    ..Method::USUAL
};

const CONCORDANCE: Parameter = Parameter {
    key: "concordance_threshold",
    label: "Share of the weight that must agree",
    default: Number::new(65, 2),
};
const DISCORDANCE: Parameter = Parameter {
    key: "discordance_threshold",
    label: "Largest shortfall, as a share of the range",
    default: Number::new(35, 2),
};

struct ElectreOne {
    terms: Vec<Vec<Number>>,
    standings: Vec<Vec<usize>>,
    /// The pairs to which no criterion objects, whatever the weights.
    unopposed: Vec<[usize; 2]>,
    concordance: i128,
}

fn score(matrix: &Matrix, shares: &[Number], work: Work) -> Result<Box<dyn Scoring>> {
    let terms = normalize::each(matrix, normalize::min_max)?;
    let columns: Vec<Vec<i128>> = terms.iter().map(|terms| whole_shares(terms)).collect();
    let (count, allowed) = (matrix.options.len(), whole(matrix.parameter(&DISCORDANCE)) + NOISE);
    let mut unopposed = Vec::new();
    for a in 0..count {
        work.stage(0, 50).reach(a, count)?;
        let is_unopposed = |&b: &usize| a != b && columns.iter().all(|column| column[b] - column[a] <= allowed);
        unopposed.extend((0..count).filter(is_unopposed).map(|b| [a, b]));
    }
    let standings = matrix.criteria.iter().map(Criterion::standings).collect();
    let electre = ElectreOne { terms, standings, unopposed, concordance: whole(matrix.parameter(&CONCORDANCE)) };
    searched::weigh(matrix, Box::new(electre), shares, work.stage(50, 100))
}

impl ElectreOne {
    fn arcs(&self, shares: &[Number]) -> Vec<[usize; 2]> {
        let shares = whole_shares(shares);
        let support = |[a, b]: [usize; 2]| -> i128 {
            self.standings
                .iter()
                .zip(&shares)
                .filter(|(standing, _)| standing[a] >= standing[b])
                .map(|(_, share)| share)
                .sum()
        };
        self.unopposed.iter().copied().filter(|pair| support(*pair) + NOISE >= self.concordance).collect()
    }
}

/// For each option, a bit for each that it leads to along the arcs, itself included.
fn reach(count: usize, arcs: &[[usize; 2]]) -> Vec<Vec<u64>> {
    let mut reach = vec![vec![0u64; count.div_ceil(64)]; count];
    for [a, b] in arcs.iter().copied().chain((0..count).map(|option| [option; 2])) {
        reach[a][b / 64] |= 1 << (b % 64);
    }
    for via in 0..count {
        let onward = reach[via].clone();
        for row in reach.iter_mut().filter(|row| row[via / 64] >> (via % 64) & 1 == 1) {
            row.iter_mut().zip(&onward).for_each(|(own, more)| *own |= more);
        }
    }
    reach
}

/// 1 for each member of the kernel, and 0 for the rest.
fn kernel(count: usize, arcs: &[[usize; 2]]) -> Vec<Number> {
    let reach = reach(count, arcs);
    // Options in one cycle reach the same options, and those upstream reach more.
    let mut order: Vec<usize> = (0..count).collect();
    order.sort_by_cached_key(|&option| {
        (reach[option].iter().map(|bits| bits.count_zeros()).sum::<u32>(), reach[option].clone())
    });
    let (mut merits, mut is_outranked) = (vec![Number::ZERO; count], vec![false; count]);
    for cycle in order.chunk_by(|&a, &b| reach[a] == reach[b]) {
        if cycle.iter().any(|&option| is_outranked[option]) {
            continue;
        }
        for &option in cycle {
            merits[option] = Number::ONE;
            let onward = arcs[arcs.partition_point(|arc| arc[0] < option)..].iter().take_while(|arc| arc[0] == option);
            onward.for_each(|arc| is_outranked[arc[1]] = true);
        }
    }
    merits
}

impl Weighing for ElectreOne {
    fn terms(&self) -> &[Vec<Number>] {
        &self.terms
    }

    fn merits(&self, shares: &[Number]) -> Computed<Vec<Number>> {
        Ok(self.findings(shares, Work::FULL)?.0)
    }

    fn findings(&self, shares: &[Number], work: Work) -> Computed<(Vec<Number>, Option<Findings>)> {
        let arcs = self.arcs(shares);
        work.reach(1, 2)?;
        Ok((kernel(self.terms[0].len(), &arcs), Some(Findings::Outranking(arcs))))
    }
}
