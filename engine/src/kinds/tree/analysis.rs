//! A tree, solved: the best policy, what it may lead to, and what would change it.

use super::simulation::Settings;
use super::{
    Coverage, Effectiveness, Information, Ranges, Rollback, Simulation, Strategy, Swing, Tree, read, sensitivity,
};
use crate::base::cursor::Cursor;
use crate::base::error::Result;
use crate::base::faults;
use crate::base::json::Object;
use crate::base::limits;
use crate::base::notes::Notes;
use crate::base::number::{Computed, Number};
use crate::base::words::quoted_list;
use crate::base::work::Work;
use crate::uncertain::{Exactly, Figures};

/// A utility makes every rollback dearer. The budget follows this far, so that a small tree keeps its analysis.
const BUDGET_FOR_RISK: usize = 8;
/// Of an expected cost or effect.
const TRUSTED_DIGITS: u32 = 22;

pub struct Analysis {
    pub tree: Tree,
    pub rollback: Rollback,
    pub policy: Vec<Step>,
    /// For each branch, the chance of taking it under the policy; `None` if the policy never does.
    pub reach: Vec<Option<Number>>,
    /// By rising payoff.
    pub risk_profile: Vec<Prospect>,
    /// Of the policy, whatever it was chosen by.
    pub expected_value: Number,
    pub ranges: Ranges,
    pub swings: Vec<Swing>,
    pub coverage: Coverage,
    pub information: Vec<Information>,
    /// Listed only if the model has a price, or is drawn.
    pub strategies: Vec<Strategy>,
    /// Empty unless it has a price.
    pub effectiveness: Vec<Effectiveness>,
    pub settings: Settings,
    pub simulation: Option<Simulation>,
}

/// What to do at one decision that the policy can reach.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Step {
    pub node: usize,
    pub choice: usize,
    pub tied_with: Vec<usize>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Prospect {
    pub payoff: Number,
    pub probability: Number,
}

impl Analysis {
    /// The budget is for the sensitivity analysis.
    pub fn of_model(model: &Object, work: Work, notes: &mut Notes) -> Result<Self> {
        let mut analysis = Self::unswept(read::tree(model, notes)?, model, work, notes)?;
        if analysis.settings.iterations == 0 {
            return analysis.swept(work, notes);
        }
        // The draws come first, so that a model past their limits is refused at once.
        let Self { tree, rollback, settings, strategies, .. } = &analysis;
        analysis.simulation = Some(Simulation::run(tree, rollback, settings, strategies.len(), work.stage(0, 85))?);
        analysis.swept(work.stage(85, 100), notes)
    }

    /// With no draws, for a tree that was read from `model`.
    pub fn of_base_case(tree: Tree, model: &Object, work: Work, notes: &mut Notes) -> Result<Self> {
        Self::unswept(tree, model, work, notes)?.swept(work, notes)
    }

    fn swept(self, work: Work, notes: &mut Notes) -> Result<Self> {
        let factor = if self.tree.attitude.risk_tolerance.is_some() { BUDGET_FOR_RISK } else { 1 };
        let work = work.with_budget(work.budget.saturating_mul(factor).min(limits::WORK.most));
        let (swings, coverage) = sensitivity::sweep(&self.tree, &self.ranges, &self.rollback, work, notes)?;
        Ok(Self { swings, coverage, ..self })
    }

    fn unswept(tree: Tree, model: &Object, work: Work, notes: &mut Notes) -> Result<Self> {
        let (rollback, record) = (tree.roll_back_checked()?, &Cursor::root(model));
        let asked =
            faults::both(Ranges::read(model, &tree, &rollback, notes), Settings::read(record, &tree, &rollback, notes));
        let ((ranges, settings), information) =
            faults::both(asked, Information::of_model(record, &tree, &rollback, work, notes))?;
        note_unused_variables(&tree, notes);
        let strategies = if settings.iterations > 0 || tree.price.is_some() { tree.strategies()? } else { Vec::new() };
        let effectiveness = rollback.price.map_or(Ok(Vec::new()), |price| effectiveness(&tree, &rollback, price))?;

        let step = |node: usize| {
            let choice = rollback.choices[node];
            let later = choice + 1..tree.nodes[node].branches.end;
            Step { node, choice, tied_with: later.filter(|&other| rollback.are_level(choice, other)).collect() }
        };
        let policy = tree.decisions_reached(&rollback).into_iter().map(step).collect();
        let reach = reach(&tree, &rollback)?;
        let leaves = (0..tree.branches.len()).filter(|&branch| tree.branches[branch].then.is_none());
        let (gains, chances): (Vec<Number>, Vec<Number>) =
            leaves.filter_map(|leaf| Some((rollback.gains[leaf], reach[leaf]?))).unzip();
        let expected_value = rollback.payoff(Number::dot(gains.iter().copied().zip(chances.iter().copied()))?)?;
        let risk_profile = risk_profile(&rollback, &gains, &chances)?;
        Ok(Self {
            tree,
            rollback,
            policy,
            reach,
            risk_profile,
            expected_value,
            ranges,
            swings: Vec::new(),
            coverage: Coverage::LeftOut,
            information,
            strategies,
            effectiveness,
            settings,
            simulation: None,
        })
    }

    /// For working formulas out in the base case.
    pub fn exactly(&self) -> Exactly<'_> {
        self.tree.exactly(self.rollback.values.clone())
    }

    /// What a variable is called where people read of it.
    pub fn label(&self, slot: usize) -> &str {
        &self.tree.variables.labels[slot]
    }

    /// The first decision, if the tree begins with one.
    pub fn first_step(&self) -> Option<&Step> {
        self.policy.first().filter(|step| step.node == 0)
    }

    /// Whether a branch is a best one at its decision, tied or not. Every chance branch is.
    pub fn is_kept(&self, branch: usize) -> bool {
        self.tree.is_kept(&self.rollback, branch)
    }

    /// For writing what any branch is worth or pays.
    pub fn amounts(&self) -> Figures {
        let totals = (0..self.tree.branches.len()).filter_map(|branch| self.rollback.value_of(branch).ok());
        let whole = self.rollback.value().into_iter().chain([self.expected_value]);
        Figures::new(&self.tree.unit, totals.chain(whole).chain(self.rollback.payoffs.iter().copied()))
    }

    /// For writing the chance of any branch or outcome.
    pub fn chances(&self) -> Figures {
        let of_branches = self.reach.iter().flatten().chain(&self.rollback.probabilities).copied();
        Figures::chances(of_branches.chain(self.risk_profile.iter().map(|prospect| prospect.probability)))
    }

    pub fn name(&self, branch: usize) -> &str {
        &self.tree.branches[branch].name
    }
}

fn effectiveness(tree: &Tree, base: &Rollback, price: Number) -> Result<Vec<Effectiveness>> {
    let exactly = &mut tree.exactly(base.values.clone());
    let settled = tree.settle(exactly)?;
    Ok(Effectiveness::table(&tree.expectations(exactly, &settled)?, price, TRUSTED_DIGITS)?)
}

fn note_unused_variables(tree: &Tree, notes: &mut Notes) {
    let variables = &tree.variables;
    let mut is_used = vec![false; variables.names.len()];
    let formulas = tree.formulas().chain(tree.cohorts().flat_map(|cycles| cycles.cohort.formulas()));
    let of_variables = variables.given().flat_map(|slot| variables.uses(slot));
    formulas.flat_map(|formula| formula.slots()).chain(of_variables).for_each(|slot| is_used[slot] = true);
    let unused = quoted_list(variables.given().filter(|&slot| !is_used[slot]).map(|slot| &variables.names[slot]));
    if !unused.is_empty() {
        notes.add(format!("Nothing uses {unused}."));
    }
}

fn reach(tree: &Tree, rollback: &Rollback) -> Computed<Vec<Option<Number>>> {
    let mut reach: Vec<Option<Number>> = Vec::with_capacity(tree.branches.len());
    for (index, branch) in tree.branches.iter().enumerate() {
        let of_node = tree.nodes[branch.node].after.map_or(Some(Number::ONE), |after| reach[after]);
        let followed = of_node.filter(|_| tree.is_followed(rollback, index));
        reach.push(followed.map(|chance| chance.times(rollback.probabilities[index])).transpose()?);
    }
    Ok(reach)
}

fn risk_profile(rollback: &Rollback, gains: &[Number], chances: &[Number]) -> Computed<Vec<Prospect>> {
    let places = rollback.scale.tolerance().rank(gains);
    let merged = places.chunk_by(|a, b| a.rank == b.rank).map(|equal| {
        let probability = Number::sum(equal.iter().map(|place| chances[place.index]))?.settled();
        Ok(Prospect { payoff: rollback.payoff(gains[equal[0].index])?, probability })
    });
    let mut profile = merged.collect::<Computed<Vec<_>>>()?;
    if profile.first().map(|outcome| outcome.payoff) > profile.last().map(|outcome| outcome.payoff) {
        profile.reverse();
    }
    Ok(profile)
}
