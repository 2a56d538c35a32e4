//! The one error shape of the page, the command line and the tools.

use std::fmt::{self, Display};

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::alarm;
use super::number::Arithmetic;

pub type Result<T, E = Error> = std::result::Result<T, E>;

/// What callers match on. Wording may change; these may not.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum ErrorKind {
    MissingParameter,
    InvalidInput,
    TooLarge,
    OutOfRange,
    UnknownTool,
    InternalError,
    /// Nobody waits for such a reply.
    Cancelled,

    DuplicateOption,
    DuplicateCriterion,
    InvalidWeight,
    InvalidDirection,
    InvalidScale,
    UnknownMethod,
    TooFewOptions,
    WrongOptionCount,
    UnknownOption,
    InvalidScores,
    IncompleteScores,
    NoEligibleOption,
    NoFeasiblePortfolio,

    InvalidExpression,
    UnknownName,
    CircularVariables,
    InvalidProbability,
    InvalidDistribution,
    InvalidCorrelation,

    InvalidRules,
    DuplicateDecision,
    DecisionNotFound,
    MissingProfile,
    UnknownId,
    StorageFailed,

    NotFound,
    Conflict,
    NotAllowed,
    PageUnavailable,
    QuotaExceeded,
    Busy,

    Unsupported,
    InvalidDocument,
    UnsupportedVersion,
    DamagedLink,
    InvalidTable,
    AmbiguousTable,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Error {
    #[serde(rename = "type")]
    pub kind: ErrorKind,
    /// What is wrong, in the user's words.
    pub message: String,
    /// What to do about it.
    pub hint: String,
    /// A JSON Pointer into the arguments.
    pub path: String,
    #[serde(default, skip_serializing_if = "<[_]>::is_empty")]
    pub choices: Box<[Choice]>,
    /// In a conflict, the one that is current.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub revision: Option<u32>,
    /// Where a table could not be read, its first cells, to point at. Boxed, since every `Result` has room for it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub grid: Option<Box<Rows>>,
    /// The model's further faults, none of which has others of its own. `Faults` gathers them.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub others: Option<Box<Others>>,
    /// How many more were found than are listed.
    #[serde(default, skip_serializing_if = "is_zero")]
    pub others_left_out: u32,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Others(pub Vec<Error>);

fn is_zero(count: &u32) -> bool {
    *count == 0
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Rows(pub Vec<Vec<String>>);

/// One way to settle an ambiguity: call again with these arguments added.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Choice {
    pub label: String,
    pub arguments: Value,
}

impl Error {
    pub fn new(kind: ErrorKind, message: impl Into<String>, hint: impl Into<String>) -> Self {
        Self {
            kind,
            message: message.into(),
            hint: hint.into(),
            path: String::new(),
            choices: Box::default(),
            revision: None,
            grid: None,
            others: None,
            others_left_out: 0,
        }
    }

    pub fn invalid(message: impl Into<String>, hint: impl Into<String>) -> Self {
        Self::new(ErrorKind::InvalidInput, message, hint)
    }

    pub fn missing(message: impl Into<String>, hint: impl Into<String>) -> Self {
        Self::new(ErrorKind::MissingParameter, message, hint)
    }

    /// A fault of ours, not of the input.
    pub fn internal(cause: impl Display) -> Self {
        Self::new(
            ErrorKind::InternalError,
            format!("Weighpoint failed: {cause}."),
            "This is a bug. Please report it with the input that caused it.",
        )
    }

    pub fn at(mut self, path: impl Into<String>) -> Self {
        self.path = path.into();
        self
    }

    /// Moves the paths under `parent`, for input that was read on its own.
    pub fn under(self, parent: &str) -> Self {
        self.map_each(|mut fault| {
            fault.path.insert_str(0, parent);
            fault
        })
    }

    /// This fault, and then the others.
    pub fn all(&self) -> impl Iterator<Item = &Self> {
        std::iter::once(self).chain(self.others.iter().flat_map(|others| &others.0))
    }

    /// Changes this fault and each of the others alike.
    pub fn map_each(mut self, change: impl Fn(Self) -> Self) -> Self {
        let others = self.others.take().map(|others| Box::new(Others(others.0.into_iter().map(&change).collect())));
        let others_left_out = self.others_left_out;
        Self { others, others_left_out, ..change(self) }
    }

    pub fn or_choose(self, label: impl Into<String>, arguments: Value) -> Self {
        let choices = self.choices.into_iter().chain([Choice { label: label.into(), arguments }]).collect();
        Self { choices, ..self }
    }
}

impl Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.message, self.hint)
    }
}

impl std::error::Error for Error {}

impl From<Arithmetic> for Error {
    fn from(fault: Arithmetic) -> Self {
        let (message, hint) = match fault {
            Arithmetic::Overflow => (
                "A figure in the calculation is too large to hold in 28 digits.",
                "Use larger units, such as millions, for the largest values.",
            ),
            Arithmetic::DivisionByZero => ("The calculation divides by zero.", "Change the value that is zero."),
            Arithmetic::Cancelled => return Self::new(ErrorKind::Cancelled, "The work was cancelled.", "Try again."),
            Arithmetic::Undefined => {
                ("The calculation takes a root or logarithm that has no real value.", "Use a positive value there.")
            }
        };
        Self::new(ErrorKind::OutOfRange, message, hint)
    }
}

/// Extends a JSON Pointer by one key.
pub fn pointer(parent: &str, key: &str) -> String {
    alarm::checkpoint();
    format!("{parent}/{}", key.replace('~', "~0").replace('/', "~1"))
}
