//! The distributions that a variable can be written as.

use strum::{IntoStaticStr, VariantArray};

use super::{Fault, Scanner};
use crate::base::error::ErrorKind;
use crate::base::keyword::Keyword;

#[derive(Debug, Clone, Copy, PartialEq, Eq, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "snake_case")]
pub enum Family {
    /// `10 to 50`. The others are written as calls.
    To,
    Normal,
    Lognormal,
    Uniform,
    Triangular,
    Pert,
    Beta,
    Gamma,
    Discrete,
    Dirichlet,
}

impl Family {
    pub fn parameters(self) -> &'static [&'static str] {
        match self {
            Self::To | Self::Uniform => &["low", "high"],
            Self::Normal => &["mean", "sd"],
            Self::Lognormal => &["mu", "sigma"],
            Self::Triangular | Self::Pert => &["low", "mode", "high"],
            Self::Beta => &["a", "b"],
            Self::Gamma => &["shape", "scale"],
            Self::Discrete => &["[values]", "[probabilities]"],
            Self::Dirichlet => &["[counts]"],
        }
    }

    /// As it is written with these parameters.
    pub fn written(self, parameters: &[&str]) -> String {
        if self == Self::To { parameters.join(" to ") } else { format!("{}({})", self.name(), parameters.join(", ")) }
    }

    /// The one that the text goes on to call, and what follows its opening bracket.
    pub(super) fn called(mut ahead: Scanner<'_>) -> Option<(Self, Scanner<'_>)> {
        let word = ahead.word()?;
        let family = Self::all().find(|family| *family != Self::To && family.name().eq_ignore_ascii_case(word))?;
        ahead.eat("(").then_some((family, ahead))
    }

    /// For one that is not the whole formula of a variable.
    pub(super) fn misplaced(self) -> Fault {
        let hint = format!(
            "Make it a variable of its own, whose whole formula is {}, and use that variable's name here.",
            self.written(self.parameters())
        );
        Fault::new("has a distribution, which only a variable can be", hint).of_kind(ErrorKind::InvalidDistribution)
    }
}
