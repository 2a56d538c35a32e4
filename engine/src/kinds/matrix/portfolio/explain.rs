//! A portfolio in words: what to choose, why, and what would change that.

use std::cmp::Reverse;

use serde::{Deserialize, Serialize};

use super::answer::{Portfolio, Spending, amount};
use super::solver::{Measure, Whole};
use crate::base::number::{Computed, Number, Rounding, places_to_tell_apart};
use crate::base::words::{and_list, counted};
use crate::present::chart::DataTable;
use crate::present::verdict::{Firmness, Verdict};

/// A larger set is told by its size, and by its best.
const MOST_NAMED: usize = 8;

/// All that is shown of a portfolio beside its verdict.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Overview {
    pub finding: String,
    pub spending: Vec<Spending>,
    pub chosen: DataTable,
    pub left_out: DataTable,
}

/// What keeps an option out of the set as it is.
enum Obstacle {
    /// This option, which is itself or one that it requires, fails a must-have.
    Fails(usize),
    /// The first, which is itself or one that it requires, cannot go with the second.
    Clashes(usize, usize),
    AddsNothing,
    /// How much more it needs of each budget, if that is a number that can be held.
    Lacks(Vec<(usize, Option<Number>)>),
    /// The search stopped before it could be added.
    Untried,
}

impl Portfolio {
    /// The chosen options, or the others. The most valuable first.
    fn by_value(&self, is_chosen: bool) -> Vec<usize> {
        let mut options: Vec<usize> = (0..self.set.len()).filter(|&option| self.set[option] == is_chosen).collect();
        options
            .sort_by_key(|&option| (self.plan.failures[option].is_some(), Reverse(self.plan.merits[option].settled())));
        options
    }

    fn name(&self, option: usize) -> &str {
        &self.plan.model.options[option]
    }

    fn obstacle(&self, option: usize) -> Obstacle {
        let (plan, mut set) = (&self.plan, self.set.clone());
        let added = plan.rules.take(option, &mut set);
        if let Some(&failed) = added.iter().find(|&&added| plan.failures[added].is_some()) {
            return Obstacle::Fails(failed);
        }
        if let Some(list) = plan.rules.clash(&set) {
            let mut rivals: Vec<usize> =
                plan.rules.excludes[list].iter().copied().filter(|&rival| set[rival]).collect();
            rivals.sort_by_key(|&rival| (rival != option, self.set[rival]));
            return Obstacle::Clashes(rivals[0], rivals[1]);
        }
        let total = |measure: &Measure| added.iter().map(|&added| measure.amounts[added]).sum::<Whole>();
        if total(&plan.problem.values) <= Whole::ZERO {
            return Obstacle::AddsNothing;
        }
        let is_over = |&budget: &usize| total(&plan.limits[budget].costs) > self.room[budget];
        let lack = |budget: usize| {
            let (criterion, spending) = (&plan.model.criteria[plan.budgets[budget].0], &self.spending[budget]);
            let costs = added.iter().map(|&added| criterion.ends(added)[1]);
            let more = Number::sum([-spending.budget, spending.used].into_iter().chain(costs));
            (budget, more.ok().filter(|more| more.is_positive()))
        };
        let lacks: Vec<_> = (0..plan.limits.len()).filter(is_over).map(lack).collect();
        if lacks.is_empty() { Obstacle::Untried } else { Obstacle::Lacks(lacks) }
    }

    /// To follow the option's name.
    fn why_not(&self, option: usize) -> String {
        match self.obstacle(option) {
            Obstacle::Fails(failed) if failed == option => {
                format!("fails a must-have: {}", self.plan.failures[failed].as_deref().unwrap_or_default())
            }
            Obstacle::Fails(failed) => format!("requires {}, which fails a must-have", self.name(failed)),
            Obstacle::Clashes(own, rival) if own == option => format!("cannot go with {}", self.name(rival)),
            Obstacle::Clashes(own, rival) => {
                format!("requires {}, which cannot go with {}", self.name(own), self.name(rival))
            }
            Obstacle::AddsNothing => format!("adds no value{}", self.with_required(option)),
            Obstacle::Lacks(lacks) => {
                format!("needs {} to fit as well{}", self.more(&lacks), self.with_required(option))
            }
            Obstacle::Untried => "fits, but was not reached within the work limit".into(),
        }
    }

    fn with_required(&self, option: usize) -> &'static str {
        let is_alone = self.plan.rules.requires[option].iter().all(|&needed| self.set[needed]);
        if is_alone { "" } else { ", counting what it requires" }
    }

    /// "$12 more Cost and 3 more Crew".
    fn more(&self, lacks: &[(usize, Option<Number>)]) -> String {
        and_list(lacks.iter().map(|&(budget, more)| {
            let Spending { criterion, unit, .. } = &self.spending[budget];
            more.map(|more| amount(more, unit) + " ").unwrap_or_default() + "more " + criterion
        }))
    }

    /// The value, and the bound on it if that is higher.
    fn figures(&self) -> (String, Option<String>) {
        let bound = self.upper_bound.filter(|bound| *bound > self.value);
        let places = bound.map_or(2, |bound| places_to_tell_apart(self.value, bound, 2)).max(places_for(self.value));
        let rounded_up = |bound: Number| bound.rounded_by(Rounding::Ceiling, places as i32);
        (shown(self.value, places), bound.map(|bound| shown(rounded_up(bound).unwrap_or(bound), places)))
    }

    fn choice(&self) -> String {
        let (chosen, count, (value, _)) = (self.by_value(true), self.set.len(), self.figures());
        let is_proved = self.upper_bound.is_none();
        let what = match chosen.len() {
            0 if is_proved => {
                return "Choose nothing: no set that keeps the budgets and rules is worth more than 0.".into();
            }
            0 => return "No set worth more than 0 was found.".into(),
            1..=MOST_NAMED => and_list(self.selected()),
            size => format!("{size} of the {count} options, led by {}", self.name(chosen[0])),
        };
        let budgets = if self.spending.len() == 1 { "budget" } else { "budgets" };
        match is_proved {
            true => format!("Choose {what}: a total value of {value}, the most within the {budgets}."),
            false => format!("Choose {what}: a total value of {value}, the most found within the {budgets}."),
        }
    }

    fn doubt(&self) -> Option<String> {
        self.upper_bound.map(|_| match self.figures().1 {
            Some(bound) => {
                format!("The search stopped at its work limit: a better set may exist, worth at most {bound}.")
            }
            None => format!(
                "No set is worth more, but the search stopped at its work limit: an equal one may use less {}.",
                self.spending[0].criterion
            ),
        })
    }

    /// The best option that is left out, and the one that the least rise of the budgets would let in.
    pub fn would_change(&self) -> Vec<String> {
        let mut left_out = self.by_value(false);
        left_out.retain(|&option| self.plan.failures[option].is_none());
        let Some(&best) = left_out.first() else { return Vec::new() };
        let rise = |&(budget, more): &(usize, Option<Number>)| more?.over(self.spending[budget].budget).ok();
        let lacking = left_out.iter().filter_map(|&option| {
            let Obstacle::Lacks(lacks) = self.obstacle(option) else { return None };
            let rises: Vec<Number> = lacks.iter().map(rise).collect::<Option<_>>()?;
            Some((Number::sum(rises).ok()?, option, lacks))
        });
        let nearest = lacking.min_by_key(|(rise, ..)| *rise).filter(|(_, option, _)| *option != best);
        let first = format!("The best option left out, {}, {}.", self.name(best), self.why_not(best));
        let second = nearest
            .map(|(_, option, lacks)| format!("With {}, {} would fit too.", self.more(&lacks), self.name(option)));
        [first].into_iter().chain(second).collect()
    }

    /// A value for each unit of cost, such as RICE, ranks well, but its total is not what a set is worth.
    fn counted_twice(&self) -> Option<String> {
        let model = &self.plan.model;
        self.plan.budgets.iter().find_map(|&(budgeted, _)| {
            let mut followers = model.followers_of(budgeted).into_iter().map(|index| &model.criteria[index]);
            let (formula, cost) = (&followers.find(|own| own.weight.is_positive())?.name, &model.criteria[budgeted].name);
            Some(format!(
                "{cost} counts twice, in {formula} and in its budget: for the most value in all, weigh a formula without it."
            ))
        })
    }

    pub fn verdict(&self) -> Verdict {
        let tightest = self.spending.iter().rev().max_by_key(|spending| spending.share()).map(|spending| {
            match self.spending.len() {
                1 => format!("It uses {} {}.", spending.in_words(), spending.criterion),
                _ => format!("The tightest budget is {}, with {} used.", spending.criterion, spending.in_words()),
            }
        });
        let caveat: Vec<String> =
            self.doubt().into_iter().chain(tightest).chain(self.would_change()).chain(self.counted_twice()).collect();
        let firmness = if self.upper_bound.is_none() { Firmness::Clear } else { Firmness::Doubtful };
        Verdict { choice: self.choice(), caveat: caveat.join(" "), firmness }
    }

    pub fn overview(&self) -> Computed<Overview> {
        let plan = &self.plan;
        let places = places_for(plan.scale.up(plan.merits.iter().map(|merit| merit.abs()).max().unwrap_or_default())?);
        let row = |option: usize| {
            let value = plan.failures[option].is_none().then(|| plan.scale.result(plan.merits[option])).transpose()?;
            Ok(vec![self.name(option).to_owned(), value.map(|value| value.fixed(places)).unwrap_or_default()])
        };
        let chosen = |option: usize| {
            let costs = plan.budgets.iter().map(|&(index, _)| &plan.model.criteria[index]);
            Ok([row(option)?, costs.map(|criterion| amount(criterion.ends(option)[1], &criterion.unit)).collect()]
                .concat())
        };
        let left_out = |option: usize| Ok([row(option)?, vec![format!("It {}.", self.why_not(option))]].concat());
        let headings = |more: Vec<&str>| ["Option", "Value"].into_iter().chain(more).map(String::from).collect();
        let size = counted(self.by_value(true).len(), "option", "options");
        let proof = self.doubt().unwrap_or_else(|| "No set within the budgets and rules is worth more.".into());
        Ok(Overview {
            finding: format!("{size} of {}, with a total value of {}. {proof}", self.set.len(), self.figures().0),
            spending: self.spending.clone(),
            chosen: DataTable {
                headings: headings(self.spending.iter().map(|spending| spending.criterion.as_str()).collect()),
                rows: self.by_value(true).into_iter().map(chosen).collect::<Computed<_>>()?,
            },
            left_out: DataTable {
                headings: headings(vec!["Why it cannot be added"]),
                rows: self.by_value(false).into_iter().map(left_out).collect::<Computed<_>>()?,
            },
        })
    }
}

/// Two decimals, or as many as show two digits.
pub(super) fn places_for(value: Number) -> u32 {
    (1 - value.magnitude()).clamp(2, 28).unsigned_abs()
}

pub(super) fn shown(value: Number, places: u32) -> String {
    if value.places() == 0 { value.grouped() } else { value.fixed(places) }
}
