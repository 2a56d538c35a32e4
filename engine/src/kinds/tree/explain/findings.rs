//! The price of an effect, and the worth of information, in words.

use crate::base::number::{Number, Rounding};
use crate::base::words::{and_list, lower_first, quoted};
use crate::kinds::tree::{Analysis, Effectiveness, Information, Status};
use crate::uncertain::Figures;

/// A choice is close when a step on the frontier costs within this fraction of the willingness to pay.
const CLOSE_PRICE: Number = Number::new(5, 2);
const MOST_NEWS_SPELT_OUT: usize = 2;

impl Information {
    /// `Knowing "Well"`, or `Imperfect news of "Well"`.
    pub fn subject(&self) -> String {
        let events = and_list(self.about.iter().map(|name| quoted(name)));
        if self.is_perfect { format!("Knowing {events}") } else { format!("Imperfect news of {events}") }
    }
}

impl Analysis {
    /// What one unit of effect is called.
    pub fn effect_unit(&self) -> &str {
        if self.tree.effect_unit.is_empty() { "unit of effect" } else { &self.tree.effect_unit }
    }

    /// The best strategy's row, and the next on the frontier.
    fn steps_around_best(&self) -> Option<(&Effectiveness, Option<&Effectiveness>)> {
        let (rows, best) = (self.advised_effectiveness(), self.best_strategy()?);
        let own = rows.iter().find(|row| row.strategy == best && row.status == Status::Frontier)?;
        Some((own, rows.iter().find(|row| row.increment.is_some_and(|step| step.from == best))))
    }

    pub(super) fn is_near_its_price(&self) -> bool {
        let Some(((own, next), price)) = self.steps_around_best().zip(self.rollback.price) else { return false };
        let is_near = |ratio: Number| ratio.minus(price).ok().map(Number::abs) <= price.times(CLOSE_PRICE).ok();
        [Some(own), next].into_iter().filter_map(|row| row?.increment).any(|step| is_near(step.ratio))
    }

    /// For writing the ICERs beside the willingness to pay.
    pub fn prices(&self) -> Figures {
        let ratios = self.advised_effectiveness().iter().filter_map(|row| Some(row.increment?.ratio));
        Figures::new(&self.tree.unit, ratios.chain(self.rollback.price))
    }

    /// `None` under a utility, where the choice does not follow from the ICERs.
    pub(super) fn price_in_words(&self) -> Option<String> {
        if self.tree.attitude.risk_tolerance.is_some() {
            return None;
        }
        let ((own, next), prices, unit) = (self.steps_around_best()?, self.prices(), self.effect_unit());
        let name = |strategy: usize| &self.strategies[strategy].name;
        // An ICER of means is no surer than three digits.
        let ratio = |ratio: Number| match self.simulation {
            Some(_) => format!(
                "about {}",
                prices.write(ratio.rounded_by(Rounding::HalfAway, 2 - ratio.magnitude()).unwrap_or(ratio))
            ),
            None => prices.write(ratio),
        };
        let limit = prices.write(self.rollback.price?);
        let step_up = next.and_then(|row| Some((name(row.strategy), ratio(row.increment?.ratio))));
        Some(match (own.increment, step_up) {
            (Some(step), step_up) => format!(
                "Over {}, {} costs {} for each {unit} gained, and you would pay {limit}.{}",
                name(step.from),
                name(own.strategy),
                ratio(step.ratio),
                step_up
                    .map(|(next, ratio)| format!(" {next} wins if you would pay {ratio} or more."))
                    .unwrap_or_default(),
            ),
            (None, Some((next, ratio))) => {
                format!("{next} would cost {ratio} for each {unit} gained, and you would pay {limit}.")
            }
            (None, None) if self.strategies.len() > 1 => "No other costs less or has more effect.".into(),
            (None, None) => return None,
        })
    }

    /// For a limit on what to pay.
    pub fn write_worth(&self, worth: Number) -> String {
        Figures::new(&self.tree.unit, []).write_rounded(worth, Rounding::Floor)
    }

    /// A sentence that is true of the base case, which with guesses needs saying.
    pub fn of_base_case_in_words(&self, sentence: &str) -> String {
        match self.tree.has_guesses() {
            true => format!("With every guess at its average, {}", lower_first(sentence)),
            false => sentence.into(),
        }
    }

    pub fn worth_in_words(&self, subject: &str, asked: &Information) -> String {
        self.of_base_case_in_words(&match asked.value.is_zero() {
            true => format!("{subject} is worth nothing."),
            false => format!("{subject} is worth up to {}.", self.write_worth(asked.value)),
        })
    }

    pub(super) fn information_in_words(&self) -> Option<String> {
        let asked = self.information.iter().take(MOST_NEWS_SPELT_OUT);
        let sentences: Vec<String> = asked.map(|asked| self.worth_in_words(&asked.subject(), asked)).collect();
        (!sentences.is_empty()).then(|| sentences.join(" "))
    }
}
