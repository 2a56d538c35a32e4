//! What happens when several rules match.

use strum::{IntoStaticStr, VariantArray};

#[derive(Debug, Clone, Copy, PartialEq, Eq, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "snake_case")]
pub enum HitPolicy {
    First,
    Unique,
    Any,
    Priority,
    RuleOrder,
    OutputOrder,
    Collect,
    #[strum(serialize = "collect_sum")]
    Sum,
    #[strum(serialize = "collect_min")]
    Min,
    #[strum(serialize = "collect_max")]
    Max,
    #[strum(serialize = "collect_count")]
    Count,
}

impl HitPolicy {
    pub fn in_words(self) -> &'static str {
        match self {
            Self::First => "The first match wins",
            Self::Unique => "Only one rule may match",
            Self::Any => "All matches must agree",
            Self::Priority => "The match whose output is listed first wins",
            Self::RuleOrder => "All matches, in the order of the rules",
            Self::OutputOrder => "All matches, in the listed order of their outputs",
            Self::Collect => "All matches",
            Self::Sum => "The sum of all matches",
            Self::Min => "The least of all matches",
            Self::Max => "The greatest of all matches",
            Self::Count => "The number of matches",
        }
    }

    pub fn is_single_hit(self) -> bool {
        matches!(self, Self::First | Self::Unique | Self::Any | Self::Priority)
    }

    pub fn gives_a_list(self) -> bool {
        matches!(self, Self::RuleOrder | Self::OutputOrder | Self::Collect)
    }

    pub fn aggregates(self) -> bool {
        !self.is_single_hit() && !self.gives_a_list()
    }

    pub fn ranks_outputs(self) -> bool {
        matches!(self, Self::Priority | Self::OutputOrder)
    }
}
