//! The verdict of a simulation, to the digits that its standard errors support.

use crate::base::number::Number;
use crate::base::words::and_list;
use crate::kinds::tree::simulation::Guess;
use crate::kinds::tree::{Analysis, Simulation};
use crate::present::verdict::{Firmness, Verdict};
use crate::uncertain::Objective;
use crate::uncertain::draws::Measured;

/// A choice that is best in a smaller share of the draws is close.
const CLEAR_SHARE: Number = Number::new(6, 1);

impl Analysis {
    pub fn write_measured(&self, measured: Measured) -> String {
        self.tree.unit.write(measured.supported())
    }

    pub fn guess_label(&self, guess: &Guess) -> String {
        guess.column.called(self.label(guess.column.slot))
    }

    pub(super) fn verdict_of_draws(&self, simulation: &Simulation) -> Verdict {
        let best = simulation.best();
        let is_in_the_noise = simulation.lead.is_some_and(|lead| !lead.by.is_beyond_noise());
        let base_case_agrees = self.base_case_agrees_with(best);
        let is_shaky = simulation.strategies[best].chance_best.value < CLEAR_SHARE;
        let firmness = match is_in_the_noise || !base_case_agrees || is_shaky {
            _ if simulation.leaders > 1 => Firmness::Tie,
            true => Firmness::Close,
            false => Firmness::Clear,
        };
        let noise = simulation.lead.filter(|_| is_in_the_noise).map(|lead| {
            let rival = &self.strategies[lead.over].name;
            format!("Its lead over {rival} is under two standard errors, so it may be luck of the draws.")
        });
        let dissent = (!base_case_agrees).then(|| {
            let choices: Vec<usize> = self.policy.iter().map(|step| step.choice).collect();
            let name = self.tree.strategy_name(&choices);
            format!("The base case disagrees: with every guess at its average, {name} would win.")
        });
        let of_guess =
            simulation.by_worth().into_iter().find_map(|guess| self.nearest_switch(|slot| slot == guess.column.slot));
        let switch = of_guess.or_else(|| self.nearest_switch(|_| true)).filter(|_| self.advises_base_policy());
        let caveat = [
            noise,
            self.learning_in_words(simulation),
            Some(self.worth_in_draws(simulation)),
            self.risk_of_chances(),
            self.price_in_words(),
            dissent,
            self.information_in_words(),
            switch.map(|(slot, point, _)| format!("{}.", self.describe(slot, &point))),
        ];
        let caveat: Vec<String> = caveat.into_iter().flatten().collect();
        Verdict { choice: self.choice_in_draws(simulation), caveat: caveat.join(" "), firmness }
    }

    /// The draws average the chance nodes, and so hide what those may bring.
    fn risk_of_chances(&self) -> Option<String> {
        let has_outcomes = self.risk_profile.len() > 1 && !self.tree.has_cohorts() && self.tree.price.is_none();
        let risk = self.risk_in_words(&self.amounts()).ok().filter(|_| has_outcomes && self.advises_base_policy())?;
        Some(self.of_base_case_in_words(&(risk + ".")))
    }

    pub fn choice_in_draws(&self, simulation: &Simulation) -> String {
        let name = |strategy: usize| self.strategies[strategy].name.as_str();
        let chance = |strategy: usize| simulation.strategies[strategy].chance_best;
        let best = simulation.best();
        if self.strategies.len() == 1 {
            let mean = self.write_measured(simulation.strategies[best].spread.mean);
            return format!("{} comes to {mean} on average.", name(best));
        }
        if simulation.leaders > 1 {
            return format!(
                "It is a tie between {}.",
                and_list(simulation.order[..simulation.leaders].iter().copied().map(name))
            );
        }
        let others = simulation.order[1..].iter().copied().filter(|&other| chance(other).value > chance(best).value);
        let (own, share) = (name(best), chance(best).as_chance());
        let draws = Number::from(simulation.iterations).grouped();
        let reason = if self.tree.attitude.risk_tolerance.is_some() { "allowing for risk" } else { "on average" };
        match others.min_by_key(|&other| -chance(other).value) {
            Some(other) => format!(
                "Choose {own}, which does best {reason}, though it is best in {share} of cases and {} in {}.",
                name(other),
                chance(other).as_chance()
            ),
            // With chance nodes it is the best bet in each draw, which is not to say that it turns out best.
            None if chance(best).value == Number::ONE && self.tree.has_chances() => {
                format!("{own} is the best bet in all {draws} draws of the guesses.")
            }
            None if chance(best).value == Number::ONE => format!("{own} is best in all {draws} cases drawn."),
            None => format!("{own} is best in {share} of cases."),
        }
    }

    /// `None` where there is nothing to choose.
    pub fn learning_in_words(&self, simulation: &Simulation) -> Option<String> {
        let guesses = simulation.by_worth();
        let most = guesses.first().filter(|_| self.strategies.len() > 1)?;
        Some(if most.evppi.is_beyond_noise() {
            format!("Finding out {} is worth up to {}.", self.guess_label(most), self.write_measured(most.evppi))
        } else if simulation.evpi.is_beyond_noise() && guesses.len() == 1 {
            format!("Finding out {} is worth up to {}.", self.guess_label(most), self.write_measured(simulation.evpi))
        } else if simulation.evpi.is_beyond_noise() {
            let all = self.write_measured(simulation.evpi);
            format!("No one guess is worth finding out, though all together are worth up to {all}.")
        } else {
            "Finding out more about the guesses would hardly change the choice.".into()
        })
    }

    fn worth_in_draws(&self, simulation: &Simulation) -> String {
        let own = &simulation.strategies[simulation.best()];
        let [low, high] = own.spread.usual_range().map(|end| self.write_measured(end));
        // Chance nodes are averaged, so their outcomes may lie further out.
        let subject = if self.tree.has_chances() { "its average over the chances is" } else { "it is" };
        let range = (low != high).then(|| format!("9 times in 10 {subject} from {low} to {high}"));
        if self.strategies.len() == 1 {
            return range
                .map_or("The guesses seldom make any difference to it.".into(), |range| format!("About {range}."));
        }
        let is_a_cost = self.tree.attitude.objective == Objective::Minimize;
        let (name, merit) = (&self.strategies[simulation.best()].name, self.write_measured(own.merit()));
        let verb = match self.tree.price {
            Some(_) => "has a net benefit of",
            None if is_a_cost => "costs",
            None => "is worth",
        };
        let basis = if own.certainty_equivalent.is_some() { "allowing for risk" } else { "on average" };
        let against = simulation.lead.map(|lead| {
            let rival = self.write_measured(simulation.strategies[lead.over].merit());
            format!(", against {rival} for {}", self.strategies[lead.over].name)
        });
        let range = range.filter(|_| self.tree.price.is_none()).map(|range| format!("; {range}"));
        format!("{name} {verb} {merit} {basis}{}{}.", against.unwrap_or_default(), range.unwrap_or_default())
    }
}
