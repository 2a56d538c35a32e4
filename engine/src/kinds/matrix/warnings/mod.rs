//! Warnings: reasons to think that a verdict is wrong. None of them changes a figure.

mod keys;
mod trials;

use std::fmt::{self, Display};

use serde::Serialize;

pub use keys::unknown_keys;
pub use trials::{Ranked, open_directions};

use super::leaning::{Measured, is_money_either_way, likely_costs};
use super::{Criterion, Matrix};
use crate::base::words::quoted;
use crate::base::work::Work;
use crate::present::verdict::{Firmness, Verdict};

const SET_ITS_DIRECTION: &str = r#"Set its direction to "cost" if lower is better, or to "benefit" if higher is."#;

#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub struct Warning {
    #[serde(flatten)]
    pub doubt: Doubt,
    pub message: String,
    pub hint: String,
    #[serde(skip)]
    pub cure: Option<Cure>,
}

/// What a warning is about. Callers match on its `type`, never on wording.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Doubt {
    DoubtfulDirection { criterion: String },
    MixedScales { criterion: String },
    StretchedDifference { criterion: String },
    RankReversal { option: String },
    UnknownKey { path: String },
    TotalsDisagree,
    DoubtfulReading,
}

/// A change to the model that removes the cause of a warning.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Cure {
    LowerIsBetter { criterion: String },
    Rescale,
    RatioScaling,
    NoWeight { criterion: String },
    RemoveOption { option: String },
    RenameKey { parent: String, from: String, to: &'static str },
    AddUpAsTyped,
}

impl Display for Warning {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.message, self.hint)
    }
}

impl Cure {
    pub fn label(&self) -> String {
        match self {
            Self::LowerIsBetter { .. } => "Lower is better".into(),
            Self::Rescale => "Rescale each criterion".into(),
            Self::RatioScaling => "Use ratio scaling".into(),
            Self::NoWeight { .. } => "Give it no weight".into(),
            Self::RemoveOption { option } => format!("Remove {option}"),
            Self::RenameKey { to, .. } => format!("Rename it to {}", quoted(to)),
            Self::AddUpAsTyped => "Add up as the sheet does".into(),
        }
    }
}

/// A verdict's text after the first warning, if there is one.
pub fn leading(warnings: &[Warning], verdict: impl ToString) -> String {
    match warnings.first() {
        Some(first) => format!("{} {}", first.message, verdict.to_string()),
        None => verdict.to_string(),
    }
}

pub fn leading_verdict(warnings: &[Warning], verdict: Verdict) -> Verdict {
    let firmness = if warnings.is_empty() { verdict.firmness } else { Firmness::Doubtful };
    Verdict { choice: leading(warnings, verdict.choice), firmness, ..verdict }
}

/// What a result itself gives cause for, gravest first.
pub fn of_result(result: &dyn Ranked, work: Work) -> Vec<Warning> {
    let mut warnings = doubtful_directions(&result.views()[0].whole);
    warnings.extend(trials::mixed_scales(result, work.part(0, 3)));
    warnings.extend(trials::stretched_differences(result, work.part(1, 3)));
    warnings.extend(trials::rank_reversals(result, work.part(2, 3)));
    warnings
}

fn likely_costs_in(matrix: &Matrix) -> Vec<bool> {
    let measured: Vec<Measured> = (matrix.criteria.iter())
        .map(|criterion| Measured { name: &criterion.name, unit: &criterion.unit, values: &criterion.values })
        .collect();
    likely_costs(&measured)
}

fn doubtful_directions(matrix: &Matrix) -> Vec<Warning> {
    if matrix.criteria.iter().all(|criterion| criterion.is_direction_given) {
        return Vec::new();
    }
    let warning = |(Criterion { name, unit, .. }, is_cost): (&Criterion, bool)| {
        let doubt = match is_cost {
            true => format!("Lower is probably better for {name}"),
            false if is_money_either_way(name, unit) => format!("{name} may be money that you pay"),
            false => return None,
        };
        Some(Warning {
            doubt: Doubt::DoubtfulDirection { criterion: name.clone() },
            message: format!("{doubt}, but no direction was given, so higher counts as better."),
            hint: SET_ITS_DIRECTION.into(),
            cure: Some(Cure::LowerIsBetter { criterion: name.clone() }),
        })
    };
    let criteria = matrix.criteria.iter().zip(likely_costs_in(matrix));
    criteria.filter(|(criterion, _)| !criterion.is_direction_given).filter_map(warning).collect()
}
