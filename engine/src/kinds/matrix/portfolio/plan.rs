//! A matrix as a portfolio to choose: checked, and known to have a set that keeps its budgets and rules.

use super::solver::{Budget, Problem, Rules, Set};
use super::{measures, read};
use crate::base::error::{Error, ErrorKind, Result};
use crate::base::json::Object;
use crate::base::limits;
use crate::base::notes::Notes;
use crate::base::number::{Computed, Number, Scale};
use crate::base::words::{and_list, quoted, quoted_list};
use crate::kinds::matrix::fields::{BUDGET, EXCLUDES, MUST, PORTFOLIO};
use crate::kinds::matrix::{Criterion, Model};

/// Options are numbered as in the whole model.
pub struct Plan {
    pub(super) model: Model,
    /// The criteria that have a budget, and those budgets.
    pub(super) budgets: Vec<(usize, Number)>,
    /// The same as the solver has them.
    pub(super) limits: Vec<Budget>,
    pub(super) rules: Rules,
    /// Why an option fails a must-have, if it does.
    pub(super) failures: Vec<Option<String>>,
    /// Each option's weighted sum, in the working range of `scale`.
    pub(super) merits: Vec<Number>,
    pub(super) scale: Scale,
    pub(super) problem: Problem,
}

impl Plan {
    /// `given` holds the key `portfolio`, if there is one.
    pub fn of(model: Model, given: &Object, notes: &mut Notes) -> Result<Self> {
        let budget = |(index, criterion): (usize, &Criterion)| Some((index, criterion.budget?));
        let budgets: Vec<(usize, Number)> = model.criteria.iter().enumerate().filter_map(budget).collect();
        let weighted = check(&model, budgets.len())?;
        let (must, rules) = read::rules(given, &model.options, notes)?;
        let limits = budgets.iter().map(|&(index, limit)| measures::budget(&model.criteria[index], limit));
        let limits = limits.collect::<Computed<Vec<_>>>()?;

        let exclusions = model.exclusions()?;
        let mut failures = vec![None; model.options.len()];
        exclusions.iter().rev().for_each(|failed| failures[failed.option] = Some(failed.reason.clone()));
        let least = Musts::of(&model, &must, &rules).checked(&failures, &budgets, &limits)?;
        let (merits, scale, tie) = merits(&model, &model.survivors(&exclusions)?, &weighted)?;
        let barred = failures.iter().map(Option::is_some).collect();
        let problem = Problem::new(measures::computed(&merits, tie), limits.clone(), rules.clone(), least, barred);
        Ok(Self { model, budgets, limits, rules, failures, merits, scale, problem })
    }

    pub(super) fn names(&self, set: &[bool]) -> Vec<String> {
        self.model.options.iter().zip(set).filter(|(_, is_in)| **is_in).map(|(name, _)| name.clone()).collect()
    }

    pub(super) fn value(&self, set: &[bool]) -> Computed {
        let merits = self.merits.iter().zip(set).filter(|(_, is_in)| **is_in).map(|(merit, _)| *merit);
        self.scale.up(Number::sum(merits)?.rounded(22))
    }

    /// Of the budget at this place.
    pub(super) fn used(&self, budget: usize, set: &[bool]) -> Computed {
        used(&self.model.criteria[self.budgets[budget].0], set)
    }
}

fn used(criterion: &Criterion, set: &[bool]) -> Computed {
    let total = Number::sum((0..set.len()).filter(|&option| set[option]).map(|option| criterion.ends(option)[1]))?;
    Ok(if criterion.is_computed { total.significant(22) } else { total })
}

/// Returns the criteria that have weight.
fn check(model: &Model, budgets: usize) -> Result<Vec<usize>> {
    if budgets == 0 {
        let hint = r#"Give a criterion a budget, such as {"name": "Cost", "weight": 0, "budget": 400}."#;
        return Err(Error::missing("No criterion has a budget.", hint).at("/criteria"));
    }
    limits::PORTFOLIO_OPTIONS.check(model.options.len(), "/options")?;
    limits::BUDGETS.check(budgets, "/criteria")?;
    if !model.is_sum() {
        let message = format!("A portfolio adds up weighted sums, but the method is {}.", model.method.title);
        return Err(Error::new(ErrorKind::Unsupported, message, "Use the weighted sum.").at("/method"));
    }
    let dials = model.dials()?;
    let weighted: Vec<usize> = (0..model.criteria.len()).filter(|&criterion| dials[criterion].counts).collect();
    model.check_independent(&weighted, "A portfolio")?;
    Ok(weighted)
}

/// The weighted sums, their scale and the width of a tie. Costs of no weight have no say in those, however large.
fn merits(model: &Model, eligible: &[usize], weighted: &[usize]) -> Result<(Vec<Number>, Scale, Number)> {
    let ranked = model.keeping(eligible);
    let dials = ranked.dials()?;
    let columns = ranked.resolve(&dials)?.criteria;
    let scale = match weighted.iter().any(|&criterion| model.criteria[criterion].has_fixed_scale()) {
        true => Scale::UNIT,
        false => Scale::of(weighted.iter().flat_map(|&criterion| columns[criterion].values.iter().copied())),
    };
    let mut merits = vec![Number::ZERO; model.options.len()];
    for (place, &option) in eligible.iter().enumerate() {
        let term = |&criterion: &usize| Ok((scale.down(columns[criterion].values[place])?, dials[criterion].global));
        merits[option] = Number::dot(weighted.iter().map(term).collect::<Computed<Vec<_>>>()?)?;
    }
    Ok((merits, scale, scale.tolerance().width()))
}

/// The musts and all that they require. No cost is negative, so if this set will not do, none will.
struct Musts<'a> {
    model: &'a Model,
    rules: &'a Rules,
    set: Set,
    /// For each option in it, the must that brought it in.
    causes: Vec<usize>,
}

impl<'a> Musts<'a> {
    fn of(model: &'a Model, must: &[usize], rules: &'a Rules) -> Self {
        let (mut set, mut causes) = (vec![false; model.options.len()], vec![0; model.options.len()]);
        for &must in must {
            rules.take(must, &mut set).into_iter().for_each(|option| causes[option] = must);
            causes[must] = must;
        }
        Self { model, rules, set, causes }
    }

    fn named(&self, option: usize) -> String {
        let name = |option: usize| quoted(&self.model.options[option]);
        match self.causes[option] {
            cause if cause == option => name(option),
            cause => format!("{} (which {} requires)", name(option), name(cause)),
        }
    }

    fn checked(self, failures: &[Option<String>], budgets: &[(usize, Number)], limits: &[Budget]) -> Result<Set> {
        let fault = |message: String, hint: &str, path: String| {
            Err(Error::new(ErrorKind::NoFeasiblePortfolio, message, hint).at(path))
        };
        let members = || (0..self.set.len()).filter(|&option| self.set[option]);
        if let Some((option, why)) = members().find_map(|option| Some((option, failures[option].as_ref()?))) {
            let message = format!("{} must be chosen, but fails a must-have: {why}.", self.named(option));
            return fault(message, "Drop it from the musts, or relax the must-have.", MUST.within(&PORTFOLIO.path()));
        }
        if let Some(index) = self.rules.clash(&self.set) {
            let list = &self.rules.excludes[index];
            let message = format!(
                "{} must be chosen, but a rule allows at most one of {}.",
                and_list(list.iter().filter(|&&option| self.set[option]).map(|&option| self.named(option))),
                quoted_list(list.iter().map(|&option| &self.model.options[option]))
            );
            let path = format!("{}/{index}", EXCLUDES.within(&PORTFOLIO.path()));
            return fault(message, "Drop a must, or change that rule.", path);
        }
        for (&(index, budget), Budget { costs, limit }) in budgets.iter().zip(limits) {
            if costs.total(&self.set) > *limit {
                let criterion = &self.model.criteria[index];
                let costly = members().filter(|&option| criterion.ends(option)[1].is_positive());
                let total = used(criterion, &self.set).ok().filter(|total| *total > budget);
                let message = format!(
                    "{} must be chosen, which takes {}more than the budget of {} for {}.",
                    and_list(costly.map(|option| self.named(option))),
                    total.map(|total| format!("{}, ", total.with_unit(&criterion.unit))).unwrap_or_default(),
                    budget.with_unit(&criterion.unit),
                    quoted(&criterion.name)
                );
                return fault(message, "Raise the budget, or drop a must.", BUDGET.within(&criterion.path));
            }
        }
        Ok(self.set)
    }
}
