//! A payoff table's result in words.

use super::{Analysis, Judgment, Rule};
use crate::base::number::{Computed, Rounding};
use crate::base::words::{and_list, or_list};
use crate::present::verdict::{Firmness, Verdict};
use crate::uncertain::Figures;

impl Analysis {
    pub fn verdict(&self) -> Computed<Verdict> {
        let Some(information) = &self.information else { return Ok(self.by_agreement()) };
        let mut verdict = match &self.tree {
            Some(tree) => tree.verdict()?,
            None => self.by_rule(&self.judgments[0]),
        };
        let worths = Figures::new(&self.table.unit, information.evsi.into_iter().chain([information.evpi]));
        if let Some(evsi) = information.evsi.filter(|_| self.tree.is_none()) {
            verdict.caveat += &format!(" The test is worth {} before its cost.", worths.write(evsi));
        }
        // Under a utility, information can be worth more than its expected value.
        if self.table.attitude.risk_tolerance.is_none() {
            verdict.caveat += &match information.evpi {
                evpi if evpi.is_zero() => " No test could improve the choice.".into(),
                evpi => format!(" No test can be worth more than {}.", worths.write_rounded(evpi, Rounding::Ceiling)),
            };
        }
        Ok(verdict)
    }

    /// The rule that the verdict goes by where there is no tree.
    pub fn deciding(&self) -> Option<&Judgment> {
        if self.information.is_some() { self.judgments.first() } else { self.judgment(Rule::MinimaxRegret) }
    }

    pub fn names<'a>(&'a self, options: &'a [usize]) -> impl Iterator<Item = &'a str> {
        options.iter().map(|&option| self.table.options[option].as_str())
    }

    /// For writing what a rule makes of the options.
    pub fn figures(&self, judgment: &Judgment) -> Figures {
        Figures::new(&self.table.unit, judgment.values.iter().copied())
    }

    fn choose(&self, best: &[usize]) -> (String, Firmness) {
        match best {
            [only] => (format!("Choose {}", self.table.options[*only]), Firmness::Clear),
            _ => (format!("It is a tie between {}", and_list(self.names(best))), Firmness::Tie),
        }
    }

    fn by_rule(&self, judgment: &Judgment) -> Verdict {
        let (choice, firmness) = self.choose(&judgment.best);
        let value = self.figures(judgment).write(judgment.values[judgment.best[0]]);
        let caveat = format!("Its {} is {value}.", self.table.attitude.measure());
        Verdict { choice: choice + ".", caveat, firmness }
    }

    /// With no probabilities no one rule is right. Least regret is the middle way, and the others are reported.
    fn by_agreement(&self) -> Verdict {
        let regret = self.deciding().unwrap_or(&self.judgments[0]);
        let (choice, firmness) = self.choose(&regret.best);
        let dissent = self
            .judgments
            .iter()
            .filter(|other| !regret.best.iter().all(|option| other.best.binary_search(option).is_ok()));
        let dissent: Vec<String> = dissent
            .map(|judgment| format!("{} by {}", or_list(self.names(&judgment.best)), judgment.rule.basis()))
            .collect();
        if dissent.is_empty() {
            return Verdict {
                choice: choice + ".",
                caveat: "Every rule that needs no probabilities agrees.".into(),
                firmness,
            };
        }
        let most = self.figures(regret).write_rounded(regret.values[regret.best[0]], Rounding::Ceiling);
        Verdict {
            choice: format!("{choice} for the least regret: at most {most}."),
            caveat: format!("Other rules pick {}. Probabilities for the states would settle it.", and_list(dissent)),
            firmness: if firmness == Firmness::Tie { firmness } else { Firmness::Close },
        }
    }
}
