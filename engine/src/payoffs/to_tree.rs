//! A payoff table as the model of a tree, with every input a variable and Bayes' rule as formulas over them.

use serde_json::{Value, json};

use super::{Table, Test};
use crate::chance::{Objective, Probability};
use crate::error::{Error, Result};
use crate::json::Object;
use crate::limits;
use crate::number::{Number, Tolerance};
use crate::words::first_free;

/// Short enough that a sum over every state stays within the length of an expression.
const LONGEST_NAME_PART: usize = 24;

#[derive(Default)]
struct Variables(Object);

impl Variables {
    /// Defines a variable whose name is some parts, of which the first is a word, and returns that name.
    fn define(&mut self, parts: &[&str], value: impl ToString) -> String {
        let shortened: String =
            parts.iter().flat_map(|part| part.chars().take(LONGEST_NAME_PART).chain([' '])).collect();
        let words: Vec<&str> = shortened.split(|c: char| !c.is_alphanumeric()).filter(|it| !it.is_empty()).collect();
        let name = first_free(&words.join(" "), " ", |name| self.0.contains_key(name));
        self.0.insert(name.clone(), value.to_string().into());
        name
    }

    /// The last is what the others leave, so that any of those can move on its own.
    fn define_distribution(&mut self, chances: &[Number], parts: impl Fn(usize) -> Vec<String>) -> Vec<String> {
        let mut names: Vec<String> = Vec::new();
        for (index, chance) in chances.iter().enumerate() {
            let value = if index + 1 < chances.len() {
                as_written(*chance)
            } else {
                ["1"].into_iter().chain(names.iter().map(String::as_str)).collect::<Vec<_>>().join(" - ")
            };
            names.push(self.define(&parts(index).iter().map(String::as_str).collect::<Vec<_>>(), value));
        }
        names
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
        let prior = self.probabilities.as_ref().ok_or_else(|| {
            Error::missing("A tree needs probabilities for the states.", "Give each state one.")
                .at("/states/0/probability")
        })?;
        let signals = self.test.as_ref().map_or(0, |test| test.signals.len());
        limits::STATES_AS_TREE.check(self.states.len().max(signals), "/states")?;
        limits::LEAVES_AS_TREE.check(self.options.len() * self.states.len() * (signals + 1), "/payoffs")?;

        let mut variables = Variables::default();
        let cost = self.test.as_ref().map(|test| variables.define(&["test cost"], test.cost));
        let priors = variables.define_distribution(prior, |state| vec!["chance of".into(), self.states[state].clone()]);
        let payoffs: Vec<Vec<String>> = self
            .options
            .iter()
            .zip(&self.payoffs)
            .map(|(option, row)| self.define_payoffs(option, row, &mut variables))
            .collect();
        let mut tree = self.decision(&payoffs, &priors);
        if self.test.is_none() {
            // Only Bayes' rule needs the last probability by name.
            priors.last().map(|last| variables.0.shift_remove(last));
        }
        if let Some((test, cost)) = self.test.as_ref().zip(cost) {
            let sign = if self.attitude.objective == Objective::Maximize { "-" } else { "" };
            let result = self.result_of(test, prior, &priors, &payoffs, &mut variables);
            let branches = [
                json!({"name": "Test", "payoff": format!("{sign}{cost}"), "then": result}),
                json!({"name": "No test", "then": tree}),
            ];
            tree = node("decision", "Test first?", branches.into_iter());
        }

        let mut model = Object::from_iter([("tree".into(), tree), ("variables".into(), variables.0.into())]);
        model.insert("objective".into(), self.attitude.objective.name().into());
        if let Some(tolerance) = self.attitude.risk_tolerance {
            model.insert("utility".into(), json!({"function": "exponential", "risk_tolerance": tolerance.to_string()}));
        }
        Ok(model)
    }

    /// One formula for each state, or a single one if the payoff is sure.
    fn define_payoffs(&self, option: &str, row: &[Number], variables: &mut Variables) -> Vec<String> {
        let mut formula = |parts: &[&str], payoff: Number| {
            if payoff.is_zero() { "0".into() } else { variables.define(parts, payoff) }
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
                // The last takes up the rounding of the others' divisions.
                let chance = if state + 1 < chances.len() { &chances[state] } else { Probability::REST };
                json!({"name": self.states[state], "probability": chance, "payoff": payoffs[state]})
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
        let define_likelihoods = |(state, chances): (&String, &Vec<Number>)| {
            variables.define_distribution(chances, |signal| {
                vec!["chance of".into(), test.signals[signal].clone(), "if".into(), state.clone()]
            })
        };
        let likelihoods: Vec<Vec<String>> = self.states.iter().zip(&test.likelihoods).map(define_likelihoods).collect();
        let reading = |(signal, name): (usize, &String)| {
            let joint: Vec<String> =
                priors.iter().zip(&likelihoods).map(|(prior, given)| format!("{prior} * {}", given[signal])).collect();
            let total = variables.define(&["chance of", name], joint.join(" + "));
            let chance =
                Number::dot(prior.iter().zip(&test.likelihoods).map(|(chance, given)| (*chance, given[signal])));
            let is_impossible = chance.is_ok_and(|chance| chance < Number::new(1, 20));
            let posterior = |(joint, prior): (&String, &String)| {
                if is_impossible {
                    format!("if {total} < 1e-20 then {prior} else {joint} / {total}")
                } else {
                    format!("{joint} / {total}")
                }
            };
            let posteriors: Vec<String> = joint.iter().zip(priors).map(posterior).collect();
            json!({"name": name, "probability": total, "then": self.decision(payoffs, &posteriors)})
        };
        node("chance", "Result", test.signals.iter().enumerate().map(reading))
    }
}
