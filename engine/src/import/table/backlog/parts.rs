//! The headings of RICE, ICE and WSJF, and the words that stand for their figures.

use crate::import::table::labels::{self, Role, is_among};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Part {
    Reach,
    Impact,
    Confidence,
    Ease,
    Effort,
    Value,
    Urgency,
    Risk,
    CostOfDelay,
    Size,
}

/// Each with its usual headings, and with words that show it in others.
const HEADINGS: [(Part, &str, &str); 10] = [
    (Part::CostOfDelay, "cost of delay|cod", "cod|delay"),
    (Part::Reach, "reach|reichweite|portée|alcance", "reach"),
    (Part::Impact, "impact|impacto|wirkung", "impact"),
    (Part::Confidence, "confidence|conf|confianza|confiança|confiance|konfidenz", "confidence|conf"),
    (Part::Ease, "ease|ease of implementation|easiness|facilidad|facilidade|facilité", "ease"),
    (Part::Effort, "effort|aufwand|esfuerzo|esforço", "effort"),
    (Part::Urgency, "time criticality|time crit|time critical|tc", "criticality|urgency|tc|time"),
    (Part::Risk, "risk reduction|rr oe|rroe|rr|risk oe", "risk|rr|oe|opportunity"),
    (Part::Value, "value|business value|user value|user business value|bv|ubv", "value|bv|ubv"),
    (Part::Size, "job size|size|job duration|duration|js", "size|duration|points|sp"),
];
const INITIALS: [(Part, &str); 4] =
    [(Part::Reach, "r"), (Part::Impact, "i"), (Part::Confidence, "c"), (Part::Effort, "e")];

/// The figures that RICE was published with.
const IMPACTS: [(&str, &str); 5] =
    [("massive|very high", "3"), ("high", "2"), ("medium|med", "1"), ("low", "0.5"), ("minimal|very low", "0.25")];
const CONFIDENCES: [(&str, &str); 3] = [("high", "100%"), ("medium|med", "80%"), ("low", "50%")];

fn spelt(text: &str) -> String {
    labels::words(&text.replace('-', " "))
}

impl Part {
    /// With whether the heading is a usual one, which needs no figures to bear it out.
    pub fn headed(label: &str) -> Option<(Self, bool)> {
        let (name, remark) = labels::split_remark(label);
        let (name, remark) = (spelt(name), spelt(remark));
        let bare = [" score", " pm"].iter().find_map(|ending| name.strip_suffix(ending)).unwrap_or(&name);
        let usual = |text: &str| HEADINGS.iter().find(|(_, usual, _)| is_among(text, usual)).map(|found| found.0);
        let shown = || HEADINGS.iter().find(|(.., words)| name.split(' ').any(|word| is_among(word, words)));
        let initial = || INITIALS.iter().find(|(_, letter)| *letter == name).map(|found| found.0);
        let is_usual = usual(bare).or_else(|| usual(&remark).filter(|_| name.len() < 4));
        is_usual.map(|part| (part, true)).or_else(|| Some((shown().map(|found| found.0).or_else(initial)?, false)))
    }

    /// The figure for a word such as Massive.
    pub fn figure_for(self, cell: &str) -> Option<&'static str> {
        let words: &[_] = match self {
            Self::Impact => &IMPACTS,
            Self::Confidence => &CONFIDENCES,
            _ => &[],
        };
        words.iter().find(|(word, _)| is_among(&spelt(cell), word)).map(|(_, figure)| *figure)
    }
}

/// Every team has its own figures for these.
pub fn is_a_size(cell: &str) -> bool {
    is_among(&cell.to_lowercase(), "xs|s|m|l|xl|xxl")
}

/// As in "RICE score".
pub fn names_the_method(label: &str) -> bool {
    spelt(label).split(' ').any(|word| is_among(word, "rice|ice|wsjf|cd3")) && !labels::mentions_ranks(label)
}

pub fn heads_a_result(label: &str) -> bool {
    labels::is_total(label) || is_among(&spelt(labels::split_remark(label).0), "priority score|average|avg|mean")
}

pub fn heads_items(label: &str) -> bool {
    let words =
        "feature|features|item|items|initiative|idea|epic|story|project|summary|task|experiment|job|opportunity";
    labels::heads_options(label) || labels::heads_names(label) || is_among(&spelt(label), words)
}

/// Over words that never name an item.
pub fn heads_an_aside(label: &str) -> bool {
    let is_a_remark = matches!(labels::role(label), Role::Note | Role::Group | Role::Weight | Role::Derived);
    (is_a_remark && spelt(label) != "description") || is_among(&spelt(label), "owner|assignee|status|team|quarter|type")
}
