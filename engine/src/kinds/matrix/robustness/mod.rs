//! How far a result can be trusted: under other weights, other methods, and without the also-rans.

mod acceptability;
mod draw;
mod plan;
mod terms;

pub use acceptability::{Acceptability, sample};
pub use plan::{Plan, Sampling, USUAL_ITERATIONS, USUAL_VARIATION};

use super::methods::{self, METHODS, Method};
use super::{Analysis, Model};
use crate::base::error::{ErrorKind, Result};
use crate::base::limits;
use crate::base::number::{Number, Tolerance};
use crate::base::words::{and_list, counted};
use crate::base::work::Work;

const MOST_REMARKS: usize = 8;

impl Plan {
    pub fn check_work(&self, matrix: &Model) -> Result<()> {
        // The usual count is nobody's mistake, so on a large matrix the sampling is left out instead.
        let work = if self.iterations > USUAL_ITERATIONS { acceptability::cost(matrix, self.iterations) } else { 0 };
        limits::WORK.check(work, "/iterations")
    }
}

/// Options are counted as in `Analysis::ranked`. An analysis that is `None` is named in `left_out`.
#[derive(Debug, Clone, PartialEq)]
pub struct Robustness {
    pub plan: Plan,
    pub options: Vec<String>,
    /// Best first, by the matrix's own method.
    pub order: Vec<usize>,
    pub acceptability: Option<Acceptability>,
    /// Each method's name, and the rank that it gives each option.
    pub by_method: Vec<(String, Vec<usize>)>,
    /// Each method that has no result here, and why.
    pub unusable: Vec<(String, String)>,
    pub reversals: Option<Vec<Reversal>>,
    /// The options without which the method has no result.
    pub needed: Vec<usize>,
    pub is_tie: bool,
    /// Each with an option that dominates it.
    pub dominated: Option<Vec<[usize; 2]>>,
    pub left_out: Vec<String>,
    /// Whether the matrix's own method is another than the weighted sum, by which the draws are ranked.
    pub samples_another_method: bool,
}

/// What changes when an option that does not win is taken away.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Reversal {
    pub removed: usize,
    pub winners: Vec<usize>,
    pub changes_winner: bool,
    /// The highest pair whose order changes: the one that gains, and the one that loses.
    pub pair: [usize; 2],
}

/// What is left of the work budget, and what did not fit in it.
struct Budget {
    left: usize,
    left_out: Vec<String>,
}

impl Budget {
    fn allows(&mut self, work: usize, name: &str) -> bool {
        let left = self.left.checked_sub(work);
        self.left = left.unwrap_or(self.left);
        if left.is_none() {
            self.left_out.push(name.into());
        }
        left.is_some()
    }
}

impl Robustness {
    pub fn of(analysis: &Analysis, plan: Plan, work: Work) -> Result<Self> {
        let (matrix, mut budget) = (&*analysis.ranked, Budget { left: work.budget, left_out: Vec::new() });
        let (options, criteria) = (matrix.options.len() as u64, matrix.criteria.len() as u64);
        let acceptability = budget.allows(acceptability::cost(matrix, plan.iterations), "rank_acceptability");
        let acceptability = acceptability.then(|| sample(analysis, &plan, work.stage(0, 40))).transpose()?;
        let dominated = budget
            .allows(limits::units(options * options * criteria.min(8) / 100), "dominated")
            .then(|| analysis.dominated());

        let (mut by_method, mut unusable) = (Vec::new(), Vec::new());
        for (done, method) in
            METHODS.into_iter().filter(|method| !method.takes_a_price || matrix.price().is_some()).enumerate()
        {
            let work = work.stage(40, 70).part(done, METHODS.len());
            work.reach(0, 1)?;
            match rank_under(matrix, method, &mut budget, work) {
                Ok(ranks) => by_method.extend(ranks.map(|ranks| (method.name.into(), ranks))),
                Err(error) if error.kind == ErrorKind::TooLarge => budget.left_out.push(method.name.into()),
                Err(error) => unusable.push((method.name.into(), error.message)),
            }
        }
        let tries_removals =
            budget.allows(matrix.work_to_score().saturating_mul(matrix.options.len()), "rank_reversals");
        let (mut reversals, mut needed) = (Vec::new(), Vec::new());
        for (done, place) in analysis.places.iter().enumerate() {
            if tries_removals && place.rank > 1 && options > 2 {
                let work = work.stage(70, 100).part(done, matrix.options.len());
                work.reach(0, 1)?;
                match reversal(analysis, place.index, work) {
                    Ok(found) => reversals.extend(found),
                    Err(_) => needed.push(place.index),
                }
            }
        }
        work.go_on()?;
        Ok(Self {
            plan,
            options: matrix.options.clone(),
            order: analysis.places.iter().map(|place| place.index).collect(),
            samples_another_method: !matrix.is_sum() && matrix.price().is_none(),
            acceptability,
            by_method,
            unusable,
            reversals: tries_removals.then_some(reversals),
            needed,
            is_tie: analysis.is_tie(),
            dominated,
            left_out: budget.left_out,
        })
    }

    pub fn winner(&self) -> usize {
        self.order[0]
    }

    /// The methods under which an option comes first, alone or not.
    pub fn methods_for(&self, option: usize) -> impl Iterator<Item = &str> {
        self.by_method.iter().filter(move |(_, ranks)| ranks[option] == 1).map(|(name, _)| name.as_str())
    }

    /// "Pipewise comes first in 71% of nearby weightings and under 14 of 17 methods."
    pub fn finding(&self) -> String {
        let (winner, name) = (self.winner(), &self.options[self.winner()]);
        let by_sum = if self.samples_another_method { " (by the weighted sum)" } else { "" };
        let share = self.acceptability.as_ref().map(|sampled| sampled.shares[winner][0].chance());
        let weightings = share.map(|share| format!("in {share} of {}{by_sum} and ", self.plan.sampling.weightings()));
        let methods =
            format!("{} of {}", self.methods_for(winner).count(), counted(self.by_method.len(), "method", "methods"));
        let is_shared = |ranks: &[usize]| ranks[winner] == 1 && ranks.iter().filter(|rank| **rank == 1).count() > 1;
        let shared =
            Some(self.by_method.iter().filter(|(_, ranks)| is_shared(ranks)).count()).filter(|count| *count > 0);
        let shared = shared.map(|count| format!(", sharing that place under {count}")).unwrap_or_default();
        let tie = if self.is_tie { "First place is a tie. " } else { "" };
        format!("{tie}{name} comes first {}under {methods}{shared}.", weightings.unwrap_or_default())
    }

    /// What could not be tested as asked.
    pub fn cautions(&self) -> Vec<String> {
        let needed = and_list(self.needed.iter().map(|&option| self.options[option].as_str()));
        let untested = (!needed.is_empty())
            .then(|| format!("Removal is untested for {needed}, since the method then has no result."));
        let blurred = self.acceptability.as_ref().filter(|sampled| sampled.is_blurred).map(|_| {
            "Some options are too close for the sampling to tell apart, and share their ranks. Look for a score far \
             from the rest."
                .into()
        });
        untested.into_iter().chain(blurred).collect()
    }

    /// What most threatens the winner.
    pub fn caveat(&self) -> String {
        let mut threats = Vec::new();
        let rivals = || self.order[1..].iter().copied();
        if let Some(sampled) = &self.acceptability {
            let firsts: Vec<Number> = rivals().map(|option| sampled.shares[option][0]).collect();
            let nearest = Tolerance::UNIT.highest(&firsts).first().copied().filter(|&at| firsts[at].is_positive());
            threats.extend(nearest.map(|at| {
                format!(
                    "{} comes first in {} of those weightings.",
                    self.options[self.order[at + 1]],
                    firsts[at].chance()
                )
            }));
        }
        let against = |option: usize| {
            self.by_method.iter().filter(|(_, ranks)| ranks[option] == 1 && ranks[self.winner()] > 1).count()
        };
        if let Some(option) = rivals().rev().max_by_key(|&option| against(option)).filter(|&option| against(option) > 0)
        {
            threats.push(format!(
                "{} wins instead under {}.",
                self.options[option],
                counted(against(option), "method", "methods")
            ));
        }
        threats.extend(
            self.reversals
                .iter()
                .flatten()
                .find(|reversal| reversal.changes_winner)
                .map(|reversal| self.describe(reversal)),
        );
        if threats.is_empty() { "Nothing that was tried displaces it.".into() } else { threats.join(" ") }
    }

    /// The rest of what was found, for people.
    pub fn remarks(&self) -> Vec<String> {
        let name = |option: usize| self.options[option].as_str();
        let title = |name: &str| methods::find(name).map_or(name.replace('_', " "), |method| method.title.into());
        let mut remarks: Vec<String> =
            self.reversals.iter().flatten().take(MOST_REMARKS).map(|reversal| self.describe(reversal)).collect();
        remarks.extend(self.cautions());
        if self.reversals.as_ref().is_some_and(Vec::is_empty) && self.needed.is_empty() {
            remarks.push("Removing any one option that does not win leaves the order of the rest as it is.".into());
        }
        let dominated = and_list(
            self.dominated.iter().flatten().map(|&[option, by]| format!("{} (by {})", name(option), name(by))),
        );
        if !dominated.is_empty() {
            remarks.push(format!("Matched or beaten on every criterion: {dominated}."));
        }
        remarks.extend(self.unusable.iter().map(|(_, reason)| format!("Not counted: {reason}")));
        let left_out = and_list(self.left_out.iter().map(|analysis| title(analysis)));
        if !left_out.is_empty() {
            remarks.push(format!("Left out, as too much work at this size: {left_out}."));
        }
        remarks
    }

    pub fn describe(&self, reversal: &Reversal) -> String {
        let (name, [gainer, loser]) = (|option: usize| self.options[option].as_str(), reversal.pair);
        let change = match reversal.winners[..] {
            _ if !reversal.changes_winner => format!("{} would gain a place on {}", name(gainer), name(loser)),
            [only] => format!("{} would win", name(only)),
            _ => format!("{} would tie", and_list(reversal.winners.iter().map(|&option| name(option)))),
        };
        format!("Without {}, {change}.", name(reversal.removed))
    }
}

fn rank_under(matrix: &Model, method: &'static Method, budget: &mut Budget, work: Work) -> Result<Option<Vec<usize>>> {
    let other = Model { method, ..matrix.clone() };
    let is_allowed = budget.allows(other.work_to_score(), method.name);
    is_allowed.then(|| Ok(Analysis::of_places(other, work)?.ranks())).transpose()
}

fn reversal(analysis: &Analysis, removed: usize, work: Work) -> Result<Option<Reversal>> {
    let kept: Vec<usize> = (0..analysis.places.len()).filter(|&option| option != removed).collect();
    let without = Analysis::of_places(analysis.ranked.keeping(&kept), work)?;
    let mut ranks = without.ranks();
    ranks.insert(removed, 0);
    let before: Vec<_> = analysis.places.iter().filter(|place| place.index != removed).collect();
    let pair = before.windows(2).find_map(|pair| {
        let (a, b) = (pair[0].index, pair[1].index);
        let (then, now) = (pair[0].rank.cmp(&pair[1].rank), ranks[a].cmp(&ranks[b]));
        (then != now).then_some(if now > then { [b, a] } else { [a, b] })
    });
    let winners: Vec<usize> = without.leaders().map(|option| kept[option]).collect();
    let changes_winner = !analysis.leaders().eq(winners.iter().copied());
    Ok(pair.map(|pair| Reversal { removed, changes_winner, winners, pair }))
}
