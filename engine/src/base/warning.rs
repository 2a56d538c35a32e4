//! Warnings: reasons to think that a verdict is wrong. None of them changes a figure.

use std::fmt::{self, Display};

use serde::{Deserialize, Serialize};

use super::words::quoted;

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Warning {
    #[serde(flatten)]
    pub doubt: Doubt,
    pub message: String,
    pub hint: String,
    /// Replies leave it out, since the hint says the same.
    #[serde(skip)]
    pub cure: Option<Cure>,
}

/// What a warning is about. Callers match on its `type`, never on wording.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Doubt {
    DoubtfulDirection { criterion: String },
    OffScale { criterion: String },
    MixedScales { criterion: String },
    StretchedDifference { criterion: String },
    RankReversal { option: String },
    UnknownKey { path: String },
    DoubtfulFigure { path: String },
    TooFewDraws { path: String },
    TotalsDisagree,
    DoubtfulReading,
}

/// A change to the model that removes the cause of a warning.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub enum Cure {
    LowerIsBetter { criterion: String },
    Rescale,
    RatioScaling,
    NoWeight { criterion: String },
    RemoveOption { option: String },
    RenameKey { parent: String, from: String, to: String },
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

/// For `#[serde(with)]`, where the reader can apply the cures.
pub mod with_cures {
    use serde::{Deserialize, Deserializer, Serializer};

    use super::{Cure, Warning};

    pub fn serialize<S: Serializer>(warnings: &[Warning], serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(warnings.iter().map(|warning| (warning, &warning.cure)))
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<Warning>, D::Error> {
        let pairs = Vec::<(Warning, Option<Cure>)>::deserialize(deserializer)?;
        Ok(pairs.into_iter().map(|(warning, cure)| Warning { cure, ..warning }).collect())
    }
}
