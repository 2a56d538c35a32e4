//! What happens when several rules match.

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum HitPolicy {
    First,
    Unique,
    Any,
    Priority,
    RuleOrder,
    OutputOrder,
    Collect,
    Sum,
    Min,
    Max,
    Count,
}

impl HitPolicy {
    pub const NAMES: [(&str, Self); 11] = [
        ("first", Self::First),
        ("unique", Self::Unique),
        ("any", Self::Any),
        ("priority", Self::Priority),
        ("rule_order", Self::RuleOrder),
        ("output_order", Self::OutputOrder),
        ("collect", Self::Collect),
        ("collect_sum", Self::Sum),
        ("collect_min", Self::Min),
        ("collect_max", Self::Max),
        ("collect_count", Self::Count),
    ];

    pub fn name(self) -> &'static str {
        Self::NAMES[self as usize].0
    }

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
