//! Where a rare draw would matter so much that those made cannot be trusted.

use crate::base::number::Number;
use crate::base::warning::{Doubt, Warning};
use crate::base::words::quoted;
use crate::kinds::tree::simulation::Guess;
use crate::kinds::tree::{Analysis, Simulation};
use crate::uncertain::Variables;
use crate::uncertain::fields::UTILITY;

/// A listed value is expected at least so often.
const FEWEST_OF_A_VALUE: f64 = 10.0;
/// A mean of the draws is within so many standard errors of the true one.
const MOST_ERRORS: f64 = 5.0;
/// With a standard error of this many risk tolerances, under 50 draws carry a certainty equivalent.
const WIDEST_ERROR: f64 = 0.15;
const MOST_WARNINGS: usize = 5;

fn warning(path: String, message: String, hint: &str) -> Warning {
    Warning { doubt: Doubt::TooFewDraws { path }, message, hint: hint.into(), cure: None }
}

impl Analysis {
    pub(in crate::kinds::tree) fn doubts_about_draws(&self, simulation: &Simulation) -> Vec<Warning> {
        let of_guesses = simulation.variables.iter().filter_map(|guess| self.missed_tail(guess, simulation.iterations));
        of_guesses.take(MOST_WARNINGS).chain(self.thin_equivalent(simulation)).collect()
    }

    fn missed_tail(&self, guess: &Guess, iterations: usize) -> Option<Warning> {
        let (slot, mean) = (guess.column.slot, guess.spread.mean);
        let (path, name) = (Variables::path(&self.tree.variables.names[slot]), quoted(&self.guess_label(guess)));
        if let Some(rarest) = guess.column.rarest {
            let hint = "Make that event a chance node, which is worked out exactly, or raise iterations.";
            let message = format!("A value of {name} is so rare that the draws may miss it.");
            return (rarest * (iterations as f64) < FEWEST_OF_A_VALUE).then(|| warning(path, message, hint));
        }
        let exact = self.rollback.values[slot].items()[guess.column.item.unwrap_or(0)].number().ok()?;
        let gap = exact.minus(mean.value).ok()?.abs().to_float();
        (gap > MOST_ERRORS * mean.se.to_float() && gap > 1e-3 * exact.abs().to_float()).then(|| {
            let message = format!(
                "The draws of {name} average {} and not {}, since they miss its rare extremes.",
                mean.value.brief(),
                exact.brief()
            );
            warning(path, message, "Narrow it, give it ends with pert(low, mode, high), or raise iterations.")
        })
    }

    /// Unseen extremes would lower a cautious equivalent, and raise a daring one.
    fn thin_equivalent(&self, simulation: &Simulation) -> Option<Warning> {
        let tolerance = self.tree.attitude.risk_tolerance?;
        let at_risk = &simulation.order[..if tolerance.is_negative() { simulation.order.len() } else { 1 }];
        let error = |strategy: usize| {
            simulation.strategies[strategy].merit().se.over(tolerance.abs()).map_or(1.0, Number::to_float)
        };
        let strategy = at_risk.iter().copied().find(|&strategy| error(strategy) > WIDEST_ERROR)?;
        let name = &self.strategies[strategy].name;
        let message =
            format!("What {name} is worth, allowing for risk, rests on a few extreme draws and may be far out.");
        let hint = "Check the risk tolerance, which is small beside the spread, or give the guesses ends with pert.";
        Some(warning(UTILITY.path(), message, hint))
    }
}
