//! What a result shows, as plain data. A kind of decision fills it in; terminal, reports and page only render it.

use std::any::Any;
use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};
use strum::{IntoStaticStr, VariantArray};

use super::chart::{Chart, DataTable};
use super::gist::Gist;
use super::verdict::Conclusion;
use crate::base::error::Result;
use crate::base::warning::Warning;
use crate::base::work::Work;
use crate::document::Document;

/// A solved model of any kind.
pub trait Outlined: Any + Send + Sync {
    fn conclusion(&self) -> Result<Conclusion>;

    fn choices(&self) -> Choices;

    /// Warnings that its conclusion does not have, since only its document knows which are settled.
    fn doubts(&self) -> Vec<Warning> {
        Vec::new()
    }

    /// Whether it is only a sketch of a model that asks for draws.
    fn awaits_draws(&self) -> bool {
        false
    }

    fn gist(&self) -> Result<Gist>;

    /// How the result was reached: a sentence or two, and then any details.
    fn basis(&self) -> Vec<String>;

    /// What it has to say, in a reader's order.
    fn topics(&self) -> Vec<Topic>;

    /// Empty for a topic that it does not have, or that is too deep for the medium.
    fn section(&self, topic: Topic, wish: &Wish, work: Work) -> Result<Vec<Block>>;

    /// The model as it was typed, for `Topic::Model`.
    fn model(&self, _document: &Document) -> DataTable {
        DataTable::default()
    }

    /// `None` for a chart that it does not have.
    fn chart(&self, _name: ChartName, _wish: &Wish, _work: Work) -> Result<Option<Chart>> {
        Ok(None)
    }

    /// What a chart can be drawn of.
    fn pickers(&self, _name: ChartName, _picks: &Picks) -> Vec<Picker> {
        Vec::new()
    }
}

#[derive(Debug, Clone, PartialEq)]
pub struct Outline {
    pub conclusion: Conclusion,
    pub sections: Vec<Section>,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Section {
    pub topic: Topic,
    pub blocks: Vec<Block>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Topic {
    /// The ranking, the policy, or what the checks found. Every kind has this.
    Result,
    /// What uncertain scores could do to it.
    Unknowns,
    Scores,
    Why,
    /// What would change the result.
    WhatIf,
    /// What `HowSure` is to try.
    Sampling,
    HowSure,
    Group,
    /// The set that is chosen under budgets.
    Portfolio,
    /// The policy in the tree that a table makes.
    Plan,
    Risk,
    /// What each option of an estimate, or each strategy that is drawn, may come to.
    Spread,
    /// What it is worth to find things out first.
    Learning,
    /// Cost against effect.
    Effectiveness,
    Cohorts,
    Model,
    Notes,
}

impl Topic {
    /// Whether it is another thing once the draws are made.
    pub fn rests_on_draws(self) -> bool {
        matches!(self, Self::Spread | Self::Learning | Self::Effectiveness)
    }
}

/// A tab of the page: its name, and what it shows.
pub type Tab = (&'static str, &'static [Topic]);

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub enum Block {
    Heading(String),
    /// The point of a section.
    Finding(String),
    Text(String),
    /// How to read what is beside it.
    Aside(String),
    /// Why there is nothing to show.
    Absence(String),
    List(Vec<String>),
    Table(DataTable),
    Chart(Chart),
    Pickers(Vec<Picker>),
}

impl Block {
    pub fn heading(text: &str) -> Self {
        Self::Heading(text.into())
    }

    /// A chart that cannot be drawn need not take the rest of its section with it.
    pub fn chart_or_reason(chart: Result<Chart>) -> Self {
        chart.map_or_else(|error| Self::Absence(error.to_string()), Self::Chart)
    }

    /// Nothing, if there are no rows.
    pub fn titled_table(heading: &str, table: DataTable) -> Vec<Self> {
        if table.rows.is_empty() { Vec::new() } else { vec![Self::heading(heading), Self::Table(table)] }
    }

    /// Nothing, if there are no items.
    pub fn titled_list(heading: &str, items: Vec<String>) -> Vec<Self> {
        if items.is_empty() { Vec::new() } else { vec![Self::heading(heading), Self::List(items)] }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "snake_case")]
pub enum ChartName {
    Ranking,
    HeatMap,
    HeadToHead,
    Weights,
    RankAcceptability,
    MethodAgreement,
    Frontier,
    Regret,
    Distribution,
    Tree,
    RiskProfile,
    Tornado,
    Map,
    Information,
    CostEffectiveness,
    Acceptability,
    Trace,
}

/// What there was to choose from.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Choices {
    pub options: Vec<String>,
    /// The one that the verdict names first, if it names one.
    pub best: Option<usize>,
    /// Those that are as good as it.
    pub tied: Vec<usize>,
    /// Those that it chooses together, where it chooses a set. None is then the best.
    pub set: Option<Vec<usize>>,
    /// Each must-have that one of them fails, in words.
    pub failures: Vec<(usize, String)>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Medium {
    /// The figures behind the verdict, with no pictures and nothing that takes long.
    Brief,
    /// All of it, to be read from top to bottom.
    Report,
    /// One section at a time, with things to pick.
    Page,
}

/// How a result is wanted.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Wish {
    pub medium: Medium,
    /// Of a chart, in pixels.
    pub width: i32,
    pub picks: Picks,
    pub drawing: DrawingView,
    /// If not, a chart whose numbers take as long as its picture comes without them.
    pub needs_numbers: bool,
}

impl Wish {
    pub fn new(medium: Medium, width: i32) -> Self {
        Self { medium, width, picks: Picks::new(), drawing: DrawingView::default(), needs_numbers: true }
    }

    pub fn brief() -> Self {
        Self::new(Medium::Brief, 0)
    }
}

/// How the user wants a tree shown. Branches are known by their JSON Pointers.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct DrawingView {
    pub folded: BTreeSet<String>,
    /// Whether it is drawn from left to right, however wide that makes it.
    pub is_wide: bool,
    pub is_best_only: bool,
    pub selected: Option<String>,
}

/// The value picked under each picker's label. One that is no longer on offer is passed over.
pub type Picks = BTreeMap<String, String>;

#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Picker {
    pub label: String,
    /// Each a value and its text.
    pub choices: Vec<(String, String)>,
    pub chosen: usize,
}

impl Picker {
    pub fn new(label: &str, choices: Vec<(String, String)>, picks: &Picks, usual: usize) -> Self {
        let picked = picks.get(label).and_then(|picked| choices.iter().position(|(value, _)| value == picked));
        Self { label: label.into(), choices, chosen: picked.unwrap_or(usual) }
    }

    pub fn of_names(label: &str, names: &[impl AsRef<str>], picks: &Picks, usual: usize) -> Self {
        let choices = names.iter().map(|name| (name.as_ref().into(), name.as_ref().into())).collect();
        Self::new(label, choices, picks, usual)
    }

    /// Two different names, if there are two. A side that is not picked takes the first one free in `preferred`.
    pub fn pair(labels: [&str; 2], names: &[impl AsRef<str>], picks: &Picks, preferred: &[usize]) -> Option<[Self; 2]> {
        let [first, second] =
            labels.map(|label| picks.get(label).and_then(|pick| names.iter().position(|name| name.as_ref() == pick)));
        let best_but = |taken: Option<usize>| preferred.iter().copied().find(|index| Some(*index) != taken);
        let first = first.or(best_but(second))?;
        let second = second.filter(|second| *second != first).or(best_but(Some(first)))?;
        let side = |label, chosen| Self::of_names(label, names, &Picks::new(), chosen);
        Some([side(labels[0], first), side(labels[1], second)])
    }
}
