//! PROMETHEE II, due to Brans: each option scores how strongly it is preferred to the others, less the reverse.
//!
//! Assumes that preference depends only on the gap between two scores. The net flow is a weighted sum of one flow a
//! criterion, and every curve but the Gaussian is made of straight pieces, so sorting stands in for comparing pairs.

use super::{Method, Scoring, summed};
use crate::base::error::Result;
use crate::base::limits;
use crate::base::number::{Computed, Number};
use crate::base::work::Work;
use crate::kinds::matrix::tuning::Preference;
use crate::kinds::matrix::{Criterion, Matrix, Model};

pub static METHOD: Method = Method {
    name: "promethee_ii",
    aliases: &["promethee"],
    title: "PROMETHEE II",
    variant: "net flow, with a preference function for each criterion",
    description: "Compares every pair of options, and scores how strongly each is preferred less how strongly it is \
        not.",
    normalization: Some(
        "Each gap between two scores becomes a preference from 0 to 1; by default any gap counts in full.",
    ),
    score_range: "-1 to 1, higher is better",
    best_for: "When small differences should count for nothing and large ones for no more than a win.",
    is_additive: true,
    compares_pairs: true,
    criterion_keys: &["preference"],
    work: |options, criteria| 12 * options * criteria,
    score,
    ..Method::USUAL
};

const HALF: Number = Number::new(5, 1);
/// Past this many standard deviations, the Gaussian curve is 1 to every digit.
const FAR: Number = Number::new(12, 0);

pub fn work_of_curves(matrix: &Model) -> usize {
    let is_curved = |criterion: &&Criterion| matches!(criterion.tuning.preference, Ok(Preference::Gaussian { .. }));
    let curves = if matrix.method.name == METHOD.name { matrix.criteria.iter().filter(is_curved).count() } else { 0 };
    limits::units(4 * (matrix.options.len() as u64).pow(2) * curves as u64)
}

fn score(matrix: &Matrix, shares: &[Number], work: Work) -> Result<Box<dyn Scoring>> {
    let others = Number::from((matrix.options.len() - 1).max(1));
    let mut terms = Vec::new();
    for (done, criterion) in matrix.criteria.iter().enumerate() {
        let work = work.part(done, matrix.criteria.len());
        work.reach(0, 1)?;
        let flows = match criterion.tuning.preference.clone()? {
            Preference::Gaussian { s } => gaussian_flows(&criterion.gains()?, s, work)?,
            // Options beaten, less those that beat it.
            Preference::Pieces { p, .. } if p.is_zero() => {
                let middle = criterion.values.len() as i64 - 1;
                criterion.standings().into_iter().map(|halves| Number::whole(halves as i64 - middle)).collect()
            }
            Preference::Pieces { q, p, is_ramp } => {
                let gains = criterion.gains()?;
                let losses: Vec<Number> = gains.iter().map(|gain| -*gain).collect();
                let (over, under) = (preferences(&gains, q, p, is_ramp)?, preferences(&losses, q, p, is_ramp)?);
                over.iter().zip(under).map(|(over, under)| over.minus(under)).collect::<Computed<_>>()?
            }
        };
        terms.push(flows.iter().map(|flow| flow.over(others)).collect::<Computed<_>>()?);
    }
    summed::sum(matrix, terms, shares)
}

/// For each value, its summed preference over the others: none up to a gap of `q`, and full beyond `p`.
fn preferences(values: &[Number], q: Number, p: Number, is_ramp: bool) -> Computed<Vec<Number>> {
    let mut order: Vec<usize> = (0..values.len()).collect();
    order.sort_unstable_by_key(|&option| values[option]);
    let mut totals = vec![Number::ZERO; values.len()];
    // Those before `beaten` are beaten in full, and those from there to `level` in part.
    let (mut beaten, mut level, mut partly_beaten) = (0, 0, Number::ZERO);
    for &option in &order {
        let value = values[option];
        while value.minus(values[order[level]])? > q {
            (partly_beaten, level) = (partly_beaten.plus(values[order[level]])?, level + 1);
        }
        while value.minus(values[order[beaten]])? > p {
            (partly_beaten, beaten) = (partly_beaten.minus(values[order[beaten]])?, beaten + 1);
        }
        let between = Number::from(level - beaten);
        let part = if is_ramp && level > beaten {
            value.minus(q)?.times(between)?.minus(partly_beaten)?.over(p.minus(q)?)?
        } else {
            between.times(HALF)?
        };
        totals[option] = part.plus(beaten.into())?;
    }
    Ok(totals)
}

fn gaussian_flows(gains: &[Number], s: Number, work: Work) -> Computed<Vec<Number>> {
    let mut flows = vec![Number::ZERO; gains.len()];
    for a in 0..gains.len() {
        work.reach(a * a, gains.len().pow(2))?;
        for b in 0..a {
            let gap = gains[a].minus(gains[b])?;
            let deviations = gap.abs().over(s).unwrap_or(FAR).min(FAR);
            let preference = Number::ONE.minus((-deviations.squared()?.times(HALF)?).exp()?)?;
            let preference = if gap.is_negative() { -preference } else { preference };
            (flows[a], flows[b]) = (flows[a].plus(preference)?, flows[b].minus(preference)?);
        }
    }
    Ok(flows)
}
