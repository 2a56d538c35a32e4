//! A staged decision as a document: a matrix, a payoff table or a tree, with its background in `context`.

use serde_json::{Value, json};

use super::assess::Resolved;
use super::{AnalysisType, Outcome, items};
use crate::base::json::Object;
use crate::base::keyword::Keyword;
use crate::base::number::{Computed, Exact, Number};
use crate::base::words::UniqueNames;
use crate::document::{Document, Kind};
use crate::kinds::payoffs::Table;

impl Resolved<'_> {
    pub fn to_document(&self) -> Computed<Document> {
        let decision = self.decision;
        let by_expectation = decision.analysis == AnalysisType::ExpectedUtility;
        let (kind, mut model) = match self.table() {
            _ if decision.analysis.uses_criteria() => (Kind::Matrix, self.matrix_model()),
            Ok(table) if !table.states.is_empty() && !by_expectation => {
                (Kind::Payoffs, payoffs_model(&Table { probabilities: None, ..table }))
            }
            Ok(table) if table.probabilities.is_some() => (Kind::Payoffs, payoffs_model(&table)),
            _ => (Kind::Tree, self.tree_model()?),
        };
        if let Some(tolerance) = self.attitude(decision.risk)?.risk_tolerance.filter(|_| by_expectation) {
            model["utility"] = json!({"function": "exponential", "risk_tolerance": Exact(tolerance)});
        }
        let mut document = Document::new(kind, &decision.statement, model.as_object().cloned().unwrap_or_default());
        if kind != Kind::Matrix && !by_expectation {
            let here =
                if kind == Kind::Tree { "expected value" } else { "least regret, with the other rules beside it" };
            document.set_notes(&format!(
                "This was analysed by {}. The verdict here goes by {here}.",
                decision.analysis.name()
            ));
        }

        let justification = |(&(option, criterion), evaluation): (&(usize, usize), &&super::Evaluation)| {
            format!("{} on {}: {}", self.names[option], self.criterion_names[criterion], evaluation.justification)
        };
        document.set_context(json!({
            "statement": decision.statement,
            "stakeholders": decision.stakeholders,
            "constraints": decision.constraints,
            "time_horizon": decision.time_horizon,
            "risk_tolerance": decision.risk.name(),
            "options": self.names
                .iter()
                .zip(&self.options)
                .map(|(name, option)| format!("{name}: {}", option.description))
                .collect::<Value>(),
            "justifications": self.evaluations.iter().map(justification).collect::<Value>(),
            "information_gaps": items(&decision.gaps)
                .iter()
                .map(|gap| format!("{} ({})", gap.description, gap.research_method))
                .collect::<Value>(),
            "recommendation": decision.recommendation.as_deref().unwrap_or_default(),
        }));
        Ok(document)
    }

    fn matrix_model(&self) -> Value {
        let criteria = self.criterion_names.iter().zip(&self.criteria).map(|(name, given)| {
            let mut criterion =
                json!({"name": name, "weight": Exact(given.weight), "direction": "benefit", "note": given.description});
            if let Some(threshold) = given.threshold.filter(|_| self.decision.analysis == AnalysisType::Satisficing) {
                criterion["require"] = json!({"min": Exact(threshold)});
            }
            criterion
        });
        let mut scores = json!({});
        for (&(option, criterion), evaluation) in &self.evaluations {
            scores[&self.names[option]][&self.criterion_names[criterion]] = json!(Exact(evaluation.score));
        }
        json!({
            "options": self.names,
            "criteria": criteria.collect::<Value>(),
            "scores": scores,
            "method_options": {"normalization": "none"},
        })
    }

    /// An option with no outcomes gets a chance with no probability, so that it is asked for and not taken as 0.
    fn tree_model(&self) -> Computed<Value> {
        let option = |(name, outcomes): (&String, &Vec<&Outcome>)| {
            let total = Number::sum(outcomes.iter().map(|outcome| outcome.probability))?;
            let divisor = if total == Number::ONE || total.is_zero() { String::new() } else { format!(" / {total}") };
            let names = UniqueNames::of(outcomes.iter().map(|outcome| outcome.description.as_str()));
            let branch = |(name, outcome): (String, &&Outcome)| {
                json!({
                    "name": name,
                    "probability": format!("{}{divisor}", outcome.probability),
                    "payoff": Exact(outcome.value),
                })
            };
            let branches = if outcomes.is_empty() {
                json!([{"name": "Outcome 1"}])
            } else {
                names.into_iter().zip(outcomes).map(branch).collect()
            };
            Ok(json!({"name": name, "then": {"type": "chance", "branches": branches}}))
        };
        Ok(json!({
            "tree": {
                "type": "decision",
                "branches": self.names.iter().zip(&self.outcomes).map(option).collect::<Computed<Value>>()?,
            },
        }))
    }
}

fn payoffs_model(table: &Table) -> Value {
    let state = |(index, name): (usize, &String)| match &table.probabilities {
        Some(prior) => json!({"name": name, "probability": crate::kinds::payoffs::as_written(prior.chances[index])}),
        None => json!({"name": name}),
    };
    let row = |row: &Vec<Number>| {
        table.states.iter().cloned().zip(row.iter().map(|payoff| json!(Exact(*payoff)))).collect::<Object>()
    };
    json!({
        "options": table.options,
        "states": table.states.iter().enumerate().map(state).collect::<Value>(),
        "payoffs": table.options.iter().zip(table.payoffs.iter().map(row)).collect::<Value>(),
    })
}
