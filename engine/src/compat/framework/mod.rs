//! A decision that an agent builds up in stages, over several calls. Its figures come from the matrix and payoff code.

mod assess;
mod criteria;
mod memory;
mod outcomes;
mod progress;
pub mod read;
mod to_document;

use serde_json::{Value, json};
use strum::{IntoStaticStr, VariantArray};

pub use assess::Assessment;
pub use memory::Memory;

use crate::base::error::Error;
use crate::base::number::Number;

#[derive(Debug, Clone)]
pub struct Decision {
    pub id: String,
    pub statement: String,
    pub time_horizon: String,
    pub analysis: AnalysisType,
    pub stage: Stage,
    pub risk: Risk,
    pub stakeholders: Vec<String>,
    pub constraints: Vec<String>,
    /// The caller's own conclusion.
    pub recommendation: Option<String>,
    pub options: Vec<Alternative>,
    /// These five are `None` when a call leaves them out, and are then taken from the call before.
    pub criteria: Option<Vec<Criterion>>,
    pub evaluations: Option<Vec<Evaluation>>,
    pub outcomes: Option<Vec<Outcome>>,
    pub gaps: Option<Vec<Gap>>,
    pub insights: Option<Vec<String>>,
}

/// An empty `id`, here and below, is one still to be generated.
#[derive(Debug, Clone)]
pub struct Alternative {
    pub id: String,
    pub name: String,
    pub description: String,
}

#[derive(Debug, Clone)]
pub struct Criterion {
    pub id: String,
    pub name: String,
    pub description: String,
    pub weight: Number,
    pub threshold: Option<Number>,
}

#[derive(Debug, Clone)]
pub struct Evaluation {
    pub criterion_id: String,
    pub option_id: String,
    pub score: Number,
    pub justification: String,
}

#[derive(Debug, Clone)]
pub struct Outcome {
    pub id: String,
    pub description: String,
    pub option_id: String,
    pub probability: Number,
    pub value: Number,
    pub confidence: Number,
}

#[derive(Debug, Clone, serde::Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Gap {
    pub description: String,
    pub impact: Number,
    pub research_method: String,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "kebab-case")]
pub enum AnalysisType {
    ExpectedUtility,
    MultiCriteria,
    Maximin,
    Maximax,
    MinimaxRegret,
    Satisficing,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "kebab-case")]
pub enum Stage {
    ProblemDefinition,
    Options,
    Criteria,
    Evaluation,
    Analysis,
    Recommendation,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "kebab-case", prefix = "risk-")]
pub enum Risk {
    Averse,
    Neutral,
    Seeking,
}

impl AnalysisType {
    fn uses_criteria(self) -> bool {
        matches!(self, Self::MultiCriteria | Self::Satisficing)
    }
}

/// The items of a list that may be absent.
pub fn items<T>(list: &Option<Vec<T>>) -> &[T] {
    list.as_deref().unwrap_or_default()
}

/// Every id, generated or given, in the order of its list.
pub fn ids(decision: &Decision) -> Value {
    json!({
        "options": decision.options.iter().map(|option| option.id.as_str()).collect::<Value>(),
        "criteria": items(&decision.criteria).iter().map(|criterion| criterion.id.as_str()).collect::<Value>(),
        "outcomes": items(&decision.outcomes).iter().map(|outcome| outcome.id.as_str()).collect::<Value>(),
    })
}

pub fn refusal(error: Error) -> Value {
    json!({"error": error.message, "status": "failed", "type": error.kind, "hint": error.hint, "path": error.path})
}
