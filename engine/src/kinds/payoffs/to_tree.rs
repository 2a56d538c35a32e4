//! A payoff table as the model of a tree, with every input a variable and Bayes' rule as formulas over them.

use serde_json::{Value, json};

use super::{Distribution, Table, Test};
use crate::base::error::{Error, Result};
use crate::base::json::Object;
use crate::base::keyword::Keyword;
use crate::base::limits;
use crate::base::notes::Notes;
use crate::base::number::{Number, Tolerance};
use crate::base::words::first_free;
use crate::kinds::tree::{self, Tree};
use crate::uncertain::{Objective, Probability, Unit};

/// Short enough that a sum over every state stays within the length of an expression.
const LONGEST_NAME_PART: usize = 24;

#[derive(Default)]
struct Variables {
    defined: Object,
    /// Whether probabilities with no "rest" among them all move alike, which a model cannot say.
    is_even_handed: bool,
    /// The sets of variables that then keep their proportions.
    distributions: Vec<Vec<String>>,
}

impl Variables {
    /// Defines a variable whose name is some parts, of which the first is a word, and returns that name.
    fn define(&mut self, parts: &[&str], value: impl ToString) -> String {
        let shortened: String =
            parts.iter().flat_map(|part| part.chars().take(LONGEST_NAME_PART).chain([' '])).collect();
        let words: Vec<&str> =
            shortened.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
        let name = first_free(&words.join(" "), " ", |name| self.defined.contains_key(name));
        self.defined.insert(name.clone(), value.to_string().into());
        name
    }

    /// The members that take what the others leave, so that any of those can move on its own.
    fn takers(&self, Distribution { chances, rests }: &Distribution, labels: &[String]) -> Vec<usize> {
        let likeliest = (0..chances.len()).max_by_key(|&index| (chances[index], &labels[index])).unwrap_or(0);
        if !rests.is_empty() {
            rests.clone()
        } else if !self.is_even_handed {
            vec![chances.len() - 1]
        } else if chances.len() <= 2 || chances[likeliest] == Number::ONE {
            vec![likeliest]
        } else {
            Vec::new()
        }
    }

    /// A formula for each probability. `ending` follows each label in its variable's name.
    fn define_distribution(
        &mut self,
        distribution: &Distribution,
        labels: &[String],
        ending: &[&str],
        names_takers: bool,
    ) -> Vec<String> {
        let takers = self.takers(distribution, labels);
        let parts = |index: usize| [&["chance of", &labels[index]], ending].concat();
        let mut formulas = vec![Probability::REST.to_owned(); labels.len()];
        let mut left = String::from("1");
        for index in (0..labels.len()).filter(|index| !takers.contains(index)) {
            formulas[index] = self.define(&parts(index), as_written(distribution.chances[index]));
            left += &format!(" - {}", formulas[index]);
        }
        let share = if takers.len() > 1 { format!("({left}) / {}", takers.len()) } else { left };
        for &index in takers.iter().filter(|_| names_takers) {
            formulas[index] = self.define(&parts(index), &share);
        }
        if takers.is_empty() {
            self.distributions.push(formulas.clone());
        }
        formulas
    }
}

/// A repeating decimal as the fraction that it came from.
pub fn as_written(chance: Number) -> String {
    let fraction = |bottom: usize| {
        let top = chance.times(bottom.into()).ok()?;
        Tolerance::UNIT.equal(top, top.rounded(0)).then(|| format!("{}/{bottom}", top.rounded(0)))
    };
    (3..100).filter(|_| chance.places() > 20).find_map(fraction).unwrap_or(chance.to_string())
}

fn node(kind: &str, name: &str, branches: impl Iterator<Item = Value>) -> Value {
    json!({"type": kind, "name": name, "branches": branches.collect::<Value>()})
}

impl Table {
    pub fn to_tree(&self) -> Result<Object> {
        self.tree_model(&mut Variables::default())
    }

    /// The tree, and its model, for an analysis that does not depend on the order of the states or the signals.
    pub(super) fn to_even_handed_tree(&self) -> Result<(Tree, Object)> {
        let mut variables = Variables { is_even_handed: true, ..Variables::default() };
        let model = self.tree_model(&mut variables)?;
        let mut tree = tree::read::tree(&model, &mut Notes::default())?;
        let slots = |names: &Vec<String>| names.iter().map(|name| tree.variables.slot(name)).collect();
        tree.variables.shares = variables.distributions.iter().map(slots).collect::<Result<_>>()?;
        Ok((tree, model))
    }

    fn amount(&self, amount: Number) -> String {
        match amount.shifted(2) {
            Ok(percent) if self.unit == Unit::Percentage => format!("{percent}%"),
            _ => amount.to_string(),
        }
    }

    fn tree_model(&self, variables: &mut Variables) -> Result<Object> {
        let prior = self.probabilities.as_ref().ok_or_else(|| {
            Error::missing("A tree needs probabilities for the states.", "Give each state one.")
                .at("/states/0/probability")
        })?;
        let signals = self.test.as_ref().map_or(0, |test| test.signals.len());
        limits::STATES_AS_TREE.check(self.states.len().max(signals), "/states")?;
        limits::LEAVES_AS_TREE.check(self.options.len() * self.states.len() * (signals + 1), "/payoffs")?;

        let cost = self.test.as_ref().map(|test| variables.define(&["test cost"], self.amount(test.cost)));
        // Only Bayes' rule needs what is left by name.
        let priors = variables.define_distribution(prior, &self.states, &[], self.test.is_some());
        let payoffs: Vec<Vec<String>> = self
            .options
            .iter()
            .zip(&self.payoffs)
            .map(|(option, row)| self.define_payoffs(option, row, variables))
            .collect();
        let mut tree = self.decision(&payoffs, &priors);
        if let Some((test, cost)) = self.test.as_ref().zip(cost) {
            let sign = if self.attitude.objective == Objective::Maximize { "-" } else { "" };
            let result = self.result_of(test, &prior.chances, &priors, &payoffs, variables);
            let branches = [
                json!({"name": "Test", "payoff": format!("{sign}{cost}"), "then": result}),
                json!({"name": "No test", "then": tree}),
            ];
            tree = node("decision", "Test first?", branches.into_iter());
        }

        let mut model =
            Object::from_iter([("tree".into(), tree), ("variables".into(), variables.defined.clone().into())]);
        model.extend(self.unit.name().map(|name| ("unit".into(), name.into())));
        model.insert("objective".into(), self.attitude.objective.name().into());
        if let Some(tolerance) = self.attitude.risk_tolerance {
            model.insert("utility".into(), json!({"function": "exponential", "risk_tolerance": tolerance.to_string()}));
        }
        Ok(model)
    }

    /// One formula for each state, or a single one if the payoff is sure.
    fn define_payoffs(&self, option: &str, row: &[Number], variables: &mut Variables) -> Vec<String> {
        let mut formula = |parts: &[&str], payoff: Number| {
            if payoff.is_zero() { "0".into() } else { variables.define(parts, self.amount(payoff)) }
        };
        if row.iter().all(|payoff| *payoff == row[0]) {
            return vec![formula(&["payoff of", option], row[0])];
        }
        self.states
            .iter()
            .zip(row)
            .map(|(state, payoff)| formula(&["payoff of", option, "if", state], *payoff))
            .collect()
    }

    fn decision(&self, payoffs: &[Vec<String>], chances: &[String]) -> Value {
        let branch = |(option, payoffs): (&String, &Vec<String>)| {
            if let [sure] = payoffs.as_slice() {
                return json!({"name": option, "payoff": sure});
            }
            let outcome = |state: usize| {
                let name = &self.states[state];
                json!({"name": name, "probability": chances[state], "payoff": payoffs[state]})
            };
            json!({"name": option, "then": node("chance", "", (0..self.states.len()).map(outcome))})
        };
        node("decision", "", self.options.iter().zip(payoffs).map(branch))
    }

    fn result_of(
        &self,
        test: &Test,
        prior: &[Number],
        priors: &[String],
        payoffs: &[Vec<String>],
        variables: &mut Variables,
    ) -> Value {
        let define_likelihoods = |(state, chances): (&String, &Distribution)| {
            variables.define_distribution(chances, &test.signals, &["if", state], true)
        };
        let likelihoods: Vec<Vec<String>> = self.states.iter().zip(&test.likelihoods).map(define_likelihoods).collect();
        let reading = |(signal, name): (usize, &String)| {
            let joint: Vec<String> =
                priors.iter().zip(&likelihoods).map(|(prior, given)| format!("{prior} * {}", given[signal])).collect();
            let total = variables.define(&["chance of", name], joint.join(" + "));
            let chance = Number::dot(
                prior.iter().zip(&test.likelihoods).map(|(chance, given)| (*chance, given.chances[signal])),
            );
            let is_impossible = chance.is_ok_and(|chance| chance < Number::new(1, 20));
            let posterior = |(joint, prior): (&String, &String)| {
                if is_impossible {
                    format!("if {total} < 1e-20 then {prior} else {joint} / {total}")
                } else {
                    format!("{joint} / {total}")
                }
            };
            // The last takes up the rounding of the others' divisions.
            let worked_out = joint.iter().zip(priors).map(posterior).take(priors.len() - 1);
            let posteriors: Vec<String> = worked_out.chain([Probability::REST.into()]).collect();
            json!({"name": name, "probability": total, "then": self.decision(payoffs, &posteriors)})
        };
        node("chance", "Result", test.signals.iter().enumerate().map(reading))
    }
}
