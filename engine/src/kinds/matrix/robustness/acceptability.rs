//! SMAA-2, due to Lahdelma and Salminen: how often each option takes each rank as the weights are drawn at random.

use multiversion::multiversion;
use serde::{Deserialize, Serialize};

use super::Plan;
use super::draw::{BATCH, Drawer, FEW, Generator, Lanes, WHOLE};
use super::terms::Terms;
use crate::base::error::Result;
use crate::base::limits;
use crate::base::number::{Computed, Number};
use crate::base::work::Work;
use crate::kinds::matrix::{Analysis, Model};

/// What one draw adds to a count. Options that tie share it, so it is a multiple of every small number.
const DRAW: u64 = 720_720 << 12;
/// Past so many options, only the first ranks are kept.
const MOST_OPTIONS_IN_FULL: usize = 200;
const FIRST_RANKS: usize = 10;
const BATCHES_A_REPORT: usize = 16;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Acceptability {
    /// By option, then by rank.
    pub shares: Vec<Vec<Number>>,
    /// By option: the mean of the weightings in which it comes first, if there are any.
    pub central_weights: Vec<Option<Vec<Number>>>,
    /// The largest of any share.
    pub standard_error: Number,
    /// Whether options with different scores could not be told apart at the sampling's precision.
    pub is_blurred: bool,
}

pub fn cost(matrix: &Model, iterations: usize) -> usize {
    let (options, criteria) = (matrix.options.len() as u64, matrix.criteria.len() as u64);
    let uncertain: usize = matrix.criteria.iter().map(|criterion| criterion.uncertain_options().count()).sum();
    let hundredths = 20 + options * criteria / 3 + 12 * options + 12 * criteria + 12 * uncertain as u64;
    limits::units(hundredths * iterations as u64 / 100)
}

fn is_blurred(analysis: &Analysis, terms: &[Vec<u32>]) -> bool {
    const LEAST_GAP: u32 = 16;
    analysis.places.windows(2).any(|pair| {
        let mut gaps = terms[pair[0].index].iter().zip(&terms[pair[1].index]).map(|(a, b)| a.abs_diff(*b));
        pair[0].rank != pair[1].rank && gaps.all(|gap| gap < LEAST_GAP)
    })
}

struct Tally {
    ranks: usize,
    /// By option, then by rank.
    counts: Vec<u64>,
    /// By option, then by criterion: the weights with which it came first, each times its part of that place.
    winning: Vec<Vec<u128>>,
}

/// Kept out of line, as is the next, since only then does the compiler work on several lanes at once.
/// The arithmetic is in integers, so a processor with wider lanes gives the same results.
#[multiversion(targets("x86_64+avx2"))]
#[inline(never)]
fn count_above<const N: usize>(own: &Lanes<i32>, others: &[Lanes<i32>; N], above: &mut Lanes) {
    for lane in 0..BATCH {
        above[lane] += others.iter().map(|other| u32::from(other[lane] > own[lane])).sum::<u32>();
    }
}

/// The weights are under 2^32, and come widened since every option uses them.
#[multiversion(targets("x86_64+avx2"))]
#[inline(never)]
fn add_terms<const N: usize>(sums: &mut Lanes<u64>, weights: &[Lanes<u64>; N], terms: [u32; N]) {
    for lane in 0..BATCH {
        sums[lane] += (0..N).map(|at| u64::from(weights[at][lane] as u32) * u64::from(terms[at])).sum::<u64>();
    }
}

impl Tally {
    /// `tied` counts the option itself.
    fn count(&mut self, option: usize, above: usize, tied: usize, weights: &[Lanes], lane: usize) {
        let part = if tied == 1 { DRAW } else { DRAW / tied as u64 };
        for rank in above..(above + tied).min(self.ranks) {
            self.counts[option * self.ranks + rank] += part;
        }
        if above == 0 {
            self.winning[option]
                .iter_mut()
                .zip(weights)
                .for_each(|(sum, weight)| *sum += u128::from(u64::from(weight[lane]) * part));
        }
    }

    fn by_comparing(&mut self, merits: &[Lanes<i32>], weights: &[Lanes], lanes: usize) {
        let (mut above, mut all_above) = ([[0; BATCH]; FEW], [0; BATCH]);
        let (fours, rest) = merits.as_chunks();
        for (own, above) in merits.iter().zip(&mut above) {
            fours.iter().for_each(|others| count_above::<4>(own, others, above));
            rest.iter().for_each(|other| count_above(own, std::array::from_ref(other), above));
            (0..BATCH).for_each(|lane| all_above[lane] += above[lane]);
        }
        let has_tie = all_above.map(|count| count as usize != merits.len() * (merits.len() - 1) / 2);
        for (option, (own, above)) in merits.iter().zip(&above).enumerate() {
            for lane in 0..lanes.min(BATCH) {
                let above = above[lane] as usize;
                if has_tie[lane] || above == 0 {
                    let is_level = |other: &&Lanes<i32>| other[lane] == own[lane];
                    let tied = if has_tie[lane] { merits.iter().filter(is_level).count() } else { 1 };
                    self.count(option, above, tied, weights, lane);
                } else {
                    self.counts[option * self.ranks + above] += DRAW;
                }
            }
        }
    }

    fn by_sorting(&mut self, merits: &[Lanes<i32>], weights: &[Lanes], lanes: usize) {
        for lane in 0..lanes {
            let mut order: Vec<(i32, u32)> =
                merits.iter().zip(0..).map(|(merit, option)| (-merit[lane], option)).collect();
            if self.ranks < order.len() {
                let last_kept = order.select_nth_unstable(self.ranks - 1).1.0;
                order.retain(|(merit, _)| *merit <= last_kept);
            }
            order.sort_unstable();
            let mut above = 0;
            for tied in order.chunk_by(|a, b| a.0 == b.0) {
                tied.iter().for_each(|&(_, option)| self.count(option as usize, above, tied.len(), weights, lane));
                above += tied.len();
            }
        }
    }
}

pub fn sample(analysis: &Analysis, plan: &Plan, work: Work) -> Result<Acceptability> {
    let Terms { means: terms, uncertain } = Terms::of(analysis, plan)?;
    let (options, criteria) = (terms.len(), analysis.shares.len());
    let ranks = if options > MOST_OPTIONS_IN_FULL { FIRST_RANKS } else { options };
    let mut tally = Tally { ranks, counts: vec![0; options * ranks], winning: vec![vec![0; criteria]; options] };
    let mut drawer = Drawer::new(&analysis.shares, plan.sampling, plan.variation, plan.seed)?;
    // Cells have a stream of their own, so that a seed draws the same weights with or without them.
    let mut for_cells = Generator::new(!plan.seed);
    let (mut merits, mut wide) = (vec![[0; BATCH]; options], vec![[0; BATCH]; criteria]);
    for (batch, done) in (0..plan.iterations).step_by(BATCH).enumerate() {
        let weights = drawer.next_batch();
        let widen = |(wide, own): (&mut u64, &u32)| *wide = u64::from(*own);
        wide.as_flattened_mut().iter_mut().zip(weights.as_flattened()).for_each(widen);
        for ((merit, terms), uncertain) in merits.iter_mut().zip(&terms).zip(&uncertain) {
            let mut sums = [0u64; BATCH];
            let ((fives, rest), (five_terms, other_terms)) = (wide.as_chunks::<5>(), terms.as_chunks());
            fives.iter().zip(five_terms).for_each(|(weights, terms)| add_terms(&mut sums, weights, *terms));
            rest.iter()
                .zip(other_terms)
                .for_each(|(own, term)| add_terms(&mut sums, std::array::from_ref(own), [*term]));
            for cell in uncertain {
                let (weights, mean) = (&weights[cell.criterion], u64::from(terms[cell.criterion]));
                for (lane, random) in for_cells.lanes().into_iter().enumerate() {
                    let weight = u64::from(weights[lane]);
                    sums[lane] = sums[lane] - weight * mean + weight * u64::from(cell.draw(random));
                }
            }
            (0..BATCH).for_each(|lane| merit[lane] = (sums[lane] >> 30) as i32);
        }
        let count = if options <= FEW { Tally::by_comparing } else { Tally::by_sorting };
        count(&mut tally, &merits, weights, (plan.iterations - done).min(BATCH));
        if batch % BATCHES_A_REPORT == 0 {
            work.reach(done, plan.iterations)?;
        }
    }

    let all = Number::whole((DRAW * plan.iterations as u64) as i64);
    let share = |count: &u64| Ok(Number::whole(*count as i64).over(all)?.reported());
    let shares = tally
        .counts
        .chunks(ranks)
        .map(|counts| counts.iter().map(share).collect())
        .collect::<Computed<Vec<Vec<_>>>>()?;
    let central = |(sums, counts): (&Vec<u128>, &[u64])| {
        let mean = |sum: &u128| {
            Ok(Number::whole((sum / u128::from(counts[0])) as i64).over(Number::new(WHOLE, 0))?.reported())
        };
        (counts[0] > 0).then(|| sums.iter().map(mean).collect()).transpose()
    };
    let variances = shares.iter().flatten().map(|share| share.times(Number::ONE.minus(*share)?));
    let variance = variances.collect::<Computed<Vec<_>>>()?.into_iter().max().unwrap_or_default();
    Ok(Acceptability {
        central_weights: tally.winning.iter().zip(tally.counts.chunks(ranks)).map(central).collect::<Computed<_>>()?,
        standard_error: variance.over(plan.iterations.into())?.sqrt()?.reported(),
        is_blurred: uncertain.iter().all(Vec::is_empty) && is_blurred(analysis, &terms),
        shares,
    })
}
