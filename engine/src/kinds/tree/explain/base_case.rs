//! The verdict of a model that is not drawn.

use std::cmp::Reverse;

use crate::base::number::{Computed, Number, Rounding};
use crate::base::words::lower_first;
use crate::kinds::tree::{Analysis, Coverage, NodeKind};
use crate::present::verdict::{Firmness, Verdict};
use crate::uncertain::{Figures, Objective};

/// A result is close when a variable need only move by this fraction of itself to change the first choice,
const CLOSE_MOVE: Number = Number::new(5, 2);
/// or when the lead is under this fraction of the value.
const CLOSE_LEAD: Number = Number::new(1, 2);
const TEST_WORDS: [&str; 6] = ["test", "tests", "testing", "survey", "inspect", "inspection"];
const DENIALS: [&str; 5] = ["no", "not", "don", "without", "skip"];

impl Analysis {
    pub(super) fn verdict_of_base_case(&self) -> Computed<Verdict> {
        let (first, value) = (self.first_step(), self.rollback.value()?);
        let rival = first.and_then(|step| self.best_but(step.choice));
        let rival_value = rival.map(|rival| self.rollback.value_of(rival)).transpose()?;
        let tie = first.filter(|step| !step.tied_with.is_empty());
        let ends = [self.risk_profile.first(), self.risk_profile.last()].into_iter().flatten().map(|end| end.payoff);
        let amounts = Figures::new(&self.tree.unit, ends.chain([value]).chain(rival_value));
        let opening = match (self.tree.attitude.risk_tolerance, self.tree.attitude.objective) {
            (None, _) if self.tree.price.is_some() => "Net benefit",
            (None, Objective::Maximize) => "Worth",
            (None, Objective::Minimize) => "Expected cost",
            (Some(_), Objective::Maximize) => "Allowing for risk, worth",
            (Some(_), Objective::Minimize) => "Allowing for risk, it costs",
        };
        let worth = match rival.zip(rival_value).filter(|_| tie.is_none()) {
            Some((rival, other)) => {
                format!(
                    "{opening} {}, against {} for {}.",
                    amounts.write(value),
                    amounts.write(other),
                    self.name(rival)
                )
            }
            None => format!("{opening} {}.", amounts.write(value)),
        };
        // A cohort's total is an average, and a net benefit is no sum that anybody gains or loses.
        let has_outcomes = !self.tree.has_cohorts() && self.tree.price.is_none();
        let risk = match (tie, self.risk_in_words(&amounts)?) {
            _ if self.tree.has_guesses() => Some("That is with every guess at its average.".into()),
            _ if !has_outcomes => None,
            (Some(step), risk) => Some(format!("With {}, {}.", self.name(step.choice), lower_first(&risk))),
            (None, risk) => Some(format!("{risk}.")),
        };

        let switch = self.nearest_switch(|_| true);
        let is_narrow = rival_value
            .map(|other| Computed::Ok(value.minus(other)?.abs() < value.abs().times(CLOSE_LEAD)?))
            .transpose()?;
        let is_fragile = switch
            .is_some_and(|(_, point, distance)| distance <= CLOSE_MOVE && self.tree.branches[point.below].node == 0);
        let is_narrow = if self.tree.price.is_some() { self.is_near_its_price() } else { is_narrow == Some(true) };
        let firmness = match is_narrow || is_fragile {
            _ if tie.is_some() => Firmness::Tie,
            true => Firmness::Close,
            false => Firmness::Clear,
        };
        let price = self.price_of_test()?;
        let has_moved = self.swings.iter().any(|swing| swing.span.low < swing.span.high);
        let can_say_none = has_moved && !self.policy.is_empty() && tie.is_none();
        let change = match (switch, self.coverage) {
            (Some((slot, point, _)), _) => Some(format!("{}.", self.describe(slot, &point))),
            (None, Coverage::EveryVariable) if can_say_none => {
                Some("No variable changes the plan within its range.".into())
            }
            (None, Coverage::SomeVariables) if can_say_none => {
                Some("The variables that were moved do not change the plan within their ranges.".into())
            }
            _ => self.margin(rival.filter(|_| price.is_none() && tie.is_none() && self.tree.price.is_none()))?,
        };
        let caveat = [Some(worth), self.price_in_words(), price, risk, self.information_in_words(), change];
        let caveat: Vec<String> = caveat.into_iter().flatten().collect();
        Ok(Verdict { choice: self.plan(), caveat: caveat.join(" "), firmness })
    }

    /// The best branch of the first decision other than this one. Of equals, the first by name.
    fn best_but(&self, branch: usize) -> Option<usize> {
        let others = self.tree.nodes[0].branches.clone().filter(|other| *other != branch);
        others.max_by_key(|&other| (self.rollback.gains[other].settled(), Reverse(self.name(other))))
    }

    /// A test is a first choice that only reveals something, after which there is a decision whatever it shows.
    /// Waiting, or going to trial, can have that shape too, so it must also be called a test.
    fn is_test(&self, branch: usize) -> bool {
        let Some(node) = self.tree.branches[branch].then.map(|node| &self.tree.nodes[node]) else { return false };
        let leads_to_decision = |result: usize| {
            self.tree.branches[result].then.is_some_and(|next| self.tree.nodes[next].kind == NodeKind::Decision)
        };
        let name = self.name(branch).to_lowercase();
        let says = |words: &[&str]| name.split(|c: char| !c.is_alphabetic()).any(|word| words.contains(&word));
        says(&TEST_WORDS)
            && !says(&DENIALS)
            && node.kind == NodeKind::Chance
            && node.branches.clone().all(|result| leads_to_decision(result) && self.rollback.payoffs[result].is_zero())
    }

    /// Under either measure a sure payoff adds to a branch's value one for one, so the price follows from the lead.
    fn price_of_test(&self) -> Computed<Option<String>> {
        let first_choices = self.tree.nodes[0].branches.clone().filter(|_| self.first_step().is_some());
        let tests: Vec<usize> = first_choices.filter(|&branch| self.is_test(branch)).collect();
        let [test] = tests[..] else { return Ok(None) };
        let cost = -self.tree.attitude.objective.orient(self.rollback.payoffs[test]);
        let Some(other) = self.best_but(test).filter(|_| !cost.is_negative()) else { return Ok(None) };
        let lead = self.rollback.scale.result(self.rollback.gains[test].minus(self.rollback.gains[other])?)?;
        let price = lead.plus(cost)?;
        let most = Figures::new(&self.tree.unit, [cost]).write_rounded(price, Rounding::Floor);
        Ok(Some(match lead.is_negative() {
            _ if !price.is_positive() => format!("{} would not pay even if it were free.", self.name(test)),
            true => format!("{} would pay at a cost under {most}.", self.name(test)),
            false => format!("Pay up to {most} for this test."),
        }))
    }

    /// With no variables to move, what would change the choice is the size of the lead.
    fn margin(&self, rival: Option<usize>) -> Computed<Option<String>> {
        let Some(rival) = rival else { return Ok(None) };
        let lead = self.rollback.value()?.minus(self.rollback.value_of(rival)?)?.abs();
        let lead = Figures::new(&self.tree.unit, []).write_rounded(lead, Rounding::Ceiling);
        Ok(Some(format!("{} wins if it comes out more than {lead} better.", self.name(rival))))
    }

    /// "The chance of a loss is 61%".
    pub fn risk_in_words(&self, amounts: &Figures) -> Computed<String> {
        let (lowest, highest) = (self.risk_profile[0], self.risk_profile[self.risk_profile.len() - 1]);
        let losses = Number::sum(
            self.risk_profile.iter().filter(|outcome| outcome.payoff.is_negative()).map(|outcome| outcome.probability),
        )?;
        let is_maximizing = self.tree.attitude.objective == Objective::Maximize;
        let worst = if is_maximizing { lowest } else { highest };
        Ok(if lowest == highest && self.tree.has_guesses() {
            "With every guess at its average, there is one outcome".into()
        } else if lowest == highest {
            "The outcome is certain".into()
        } else if is_maximizing && lowest.payoff.is_negative() && !highest.payoff.is_negative() {
            format!("The chance of a loss is {}", Figures::chances([]).write(losses))
        } else {
            format!(
                "The worst case is {}, with a chance of {}",
                amounts.write(worst.payoff),
                Figures::chances([]).write(worst.probability)
            )
        })
    }
}
