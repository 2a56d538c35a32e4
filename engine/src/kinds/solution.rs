//! The result of a document of any kind.

use serde_json::{Value, json};

use super::matrix::warnings::{self, Warning};
use super::matrix::{self};
use super::{payoffs, rules, tree};
use crate::base::error::Result;
use crate::base::notes::Notes;
use crate::base::words::quoted;
use crate::base::work::Work;
use crate::base::{json, limits};
use crate::document::{Document, Kind};
use crate::present::chart::DataTable;
use crate::present::verdict::Verdict;

pub enum Solution {
    Matrix(Box<matrix::Analysis>),
    Tree(Box<tree::Analysis>),
    Payoffs(Box<payoffs::Analysis>),
    Rules(Box<rules::Analysis>),
}

/// What there was to choose from.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Choices {
    pub options: Vec<String>,
    /// The one that the verdict names first, if it names one.
    pub best: Option<usize>,
}

/// The arguments with which its tool solves a document and stores nothing.
pub fn arguments_for(document: &Document) -> Value {
    let model = Value::from(document.counted().model().clone());
    if document.kind() == Kind::Rules { json!({"decision": model, "dry_run": true}) } else { model }
}

impl Solution {
    /// For a document in its written form; see `Document::tidy`. `budget`, in units of `limits::WORK`, is for
    /// the analyses of a tree or a rule set that may be left out.
    pub fn of(document: &Document, work: Work, notes: &mut Notes) -> Result<Self> {
        let counted = document.counted();
        Self::of_counted(&counted, work, notes).map_err(|error| document.own_error(&counted, error))
    }

    fn of_counted(document: &Document, work: Work, notes: &mut Notes) -> Result<Self> {
        let model = document.model();
        match document.kind() {
            Kind::Matrix => {
                let analysis = matrix::edit::analyze(document, work, notes)?;
                matrix::edit::members::group_remark(document).into_iter().for_each(|remark| notes.add_first(remark));
                Ok(Self::Matrix(Box::new(analysis)))
            }
            Kind::Tree => {
                json::note_unknown_keys(model, &tree::read::KEYS, "the model", notes);
                Ok(Self::Tree(Box::new(tree::Analysis::of_model(model, work, notes)?)))
            }
            Kind::Payoffs => {
                json::note_unknown_keys(model, &payoffs::read::KEYS, "the model", notes);
                let mut analysis = payoffs::Analysis::of(payoffs::read::table(model, notes)?)?;
                analysis.add_tree(work.with_budget(limits::LIVE_WORK), notes)?;
                Ok(Self::Payoffs(Box::new(analysis)))
            }
            Kind::Rules => Ok(Self::Rules(Box::new(rules::Analysis::of_model(model, work, notes)?))),
        }
    }

    pub fn matrix(&self) -> Option<&matrix::Analysis> {
        if let Self::Matrix(analysis) = self { Some(analysis) } else { None }
    }

    pub fn payoffs(&self) -> Option<&payoffs::Analysis> {
        if let Self::Payoffs(analysis) = self { Some(analysis) } else { None }
    }

    pub fn rules(&self) -> Option<&rules::Analysis> {
        if let Self::Rules(analysis) = self { Some(analysis) } else { None }
    }

    /// A tree's analysis, or that of the tree that a payoff table makes.
    pub fn tree(&self) -> Option<&tree::Analysis> {
        if let Self::Tree(analysis) = self { Some(analysis) } else { self.payoffs()?.tree.as_ref() }
    }

    pub fn warnings(&self) -> &[Warning] {
        self.matrix().map_or(&[], |analysis| &analysis.warnings)
    }

    /// Led by the first warning, if there is one.
    pub fn verdict(&self) -> Result<Verdict> {
        Ok(warnings::leading_verdict(self.warnings(), self.bare_verdict()?))
    }

    /// For those who show every warning above it.
    pub fn bare_verdict(&self) -> Result<Verdict> {
        Ok(match self {
            Self::Matrix(analysis) => analysis.verdict(),
            Self::Tree(analysis) => analysis.verdict(),
            Self::Payoffs(analysis) => analysis.verdict(),
            Self::Rules(analysis) => Ok(analysis.verdict()),
        }?)
    }

    pub fn choices(&self) -> Choices {
        let tree = |analysis: &tree::Analysis| {
            let step = analysis.first_step()?;
            let branches = analysis.tree.nodes[step.node].branches.clone();
            Some(Choices {
                best: Some(step.choice - branches.start),
                options: branches.map(|it| analysis.name(it).into()).collect(),
            })
        };
        match self {
            Self::Matrix(analysis) => {
                let ranked = analysis.places.iter().map(|place| analysis.name(place.index));
                let excluded = analysis
                    .whole
                    .options
                    .iter()
                    .enumerate()
                    .filter(|(at, _)| analysis.positions.binary_search(at).is_err());
                Choices {
                    options: ranked.chain(excluded.map(|(_, name)| &**name)).map(str::to_owned).collect(),
                    best: Some(0),
                }
            }
            Self::Rules(analysis) => Choices {
                options: vec![format!("Adopt version {} of {}", analysis.set.version, quoted(&analysis.set.id))],
                best: None,
            },
            _ => self.tree().and_then(tree).unwrap_or_else(|| {
                let table = self.payoffs().map(|it| Choices {
                    options: it.table.options.clone(),
                    best: it.deciding().and_then(|it| it.best.first().copied()),
                });
                table.unwrap_or_default()
            }),
        }
    }

    /// How the result was reached, in a sentence or two.
    pub fn basis(&self) -> String {
        match self {
            Self::Matrix(analysis) => format!("{}. {}", analysis.ranked.method.title, analysis.ranked.scaling()),
            Self::Tree(analysis) => analysis.tree.attitude.described(&analysis.tree.unit),
            Self::Payoffs(analysis) if analysis.information.is_some() => {
                analysis.table.attitude.described(&analysis.table.unit)
            }
            Self::Payoffs(_) => "The states have no probabilities, so the verdict goes by the least regret.".into(),
            Self::Rules(analysis) => format!("{}.", analysis.set.policy.in_words()),
        }
    }

    /// The figures behind the verdict.
    pub fn tables(&self) -> Result<Vec<DataTable>> {
        let mut tables = Vec::new();
        if let Some(analysis) = self.matrix() {
            tables.extend([
                matrix::charts::contributions(analysis, usize::MAX)?,
                matrix::charts::switching_points(analysis),
            ]);
        }
        if let Some(analysis) = self.payoffs() {
            tables.extend([payoffs::charts::rules(analysis)].into_iter().chain(payoffs::charts::readings(analysis)));
        }
        if let Some(analysis) = self.tree() {
            tables.extend([
                tree::charts::policy(analysis, usize::MAX)?,
                tree::charts::outcomes(analysis, usize::MAX)?,
                tree::charts::swings(analysis),
            ]);
        }
        if let Some(analysis) = self.rules() {
            let rows = analysis.flaws().into_iter().chain(analysis.failures()).map(|line| vec![line]).collect();
            tables.push(DataTable { headings: vec!["To look at".into()], rows });
        }
        tables.retain(|table| !table.rows.is_empty());
        Ok(tables)
    }
}
