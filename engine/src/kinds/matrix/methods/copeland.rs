//! Copeland's rule: every pair of options has a duel, won by the one that most of the weight prefers.
//!
//! Assumes that only the order of the scores means anything.

use super::searched::{self, NOISE, Weighing, whole_shares};
use super::{Findings, Method, normalize};
use crate::base::number::{Computed, Number};
use crate::base::work::Work;
use crate::kinds::matrix::Criterion;

pub static METHOD: Method = Method {
    name: "copeland",
    title: "Copeland",
    variant: "weighted duels, won less lost",
    description: "Holds a vote of the criteria between every two options, and counts duels won less duels lost.",
    normalization: Some("Only the order of the scores on each criterion counts."),
    score_range: "from minus to plus the number of other options, higher is better",
    best_for: "Finding the option that would beat each of the others in a straight vote.",
    compares_pairs: true,
    work: |options, criteria| options * options * criteria / 40 + 6 * options * criteria,
    work_again: |options, criteria| options * options * criteria / 40 + options + criteria,
    score: |matrix, shares, work| {
        let standings = matrix.criteria.iter().map(Criterion::standings).collect();
        let copeland = Copeland { terms: normalize::each(matrix, normalize::options_beaten)?, standings };
        searched::weigh(matrix, Box::new(copeland), shares, work)
    },
    ..Method::USUAL
};

struct Copeland {
    terms: Vec<Vec<Number>>,
    standings: Vec<Vec<usize>>,
}

impl Weighing for Copeland {
    fn terms(&self) -> &[Vec<Number>] {
        &self.terms
    }

    fn merits(&self, shares: &[Number]) -> Computed<Vec<Number>> {
        Ok(self.findings(shares, Work::FULL)?.0)
    }

    fn findings(&self, shares: &[Number], work: Work) -> Computed<(Vec<Number>, Option<Findings>)> {
        let (shares, mut balance) = (whole_shares(shares), vec![0; self.terms[0].len()]);
        for a in 0..balance.len() {
            work.reach(a * a, balance.len().pow(2))?;
            for b in 0..a {
                let votes = self
                    .standings
                    .iter()
                    .zip(&shares)
                    .map(|(standing, share)| standing[a].cmp(&standing[b]) as i128 * share);
                let margin: i128 = votes.sum();
                let outcome = i64::from(margin > NOISE) - i64::from(margin < -NOISE);
                (balance[a], balance[b]) = (balance[a] + outcome, balance[b] - outcome);
            }
        }
        Ok((balance.into_iter().map(Number::whole).collect(), None))
    }

    fn lead(&self, a: usize, b: usize, criterion: usize) -> Computed {
        Ok(Number::whole(self.standings[criterion][a].cmp(&self.standings[criterion][b]) as i64))
    }
}
