//! What a decision record takes from a model.

use crate::base::error::Result;
use crate::base::notes::Notes;
use crate::base::work::Work;
use crate::document::Document;
use crate::export::edition::Link;
use crate::export::report::{WIDTH, fit_for_paper};
use crate::kinds::matrix::figures::percentages;
use crate::kinds::matrix::outline::Solution;
use crate::kinds::matrix::{Analysis, Criterion, Direction};
use crate::present::outline::{Block, Choices, Medium, Topic, Wish};
use crate::present::verdict::Conclusion;

pub struct Model {
    pub(super) title: String,
    /// The document's notes and background.
    pub(super) context: Vec<String>,
    /// The members of its group.
    pub(super) deciders: Vec<String>,
    pub(super) drivers: Vec<String>,
    pub(super) choices: Choices,
    pub(super) conclusion: Conclusion,
    /// Its tables, under their headings.
    pub(super) figures: Vec<Block>,
    /// What would change the verdict, with no heading.
    pub(super) switches: Vec<Block>,
    pub(super) method: Vec<String>,
    pub(super) link: Link,
}

impl Model {
    /// Fails if the document has no result. `address` is that of the page; with none, there is no link.
    pub fn of(document: &Document, address: Option<&str>) -> Result<Self> {
        let mut document = document.clone();
        document.tidy();
        let solved = document.solve(Work::FULL, &mut Notes::default())?;
        let (mut figures, mut switches) = (Vec::new(), Vec::new());
        // Sampling takes long, and is left to the report.
        for topic in solved.topics().into_iter().filter(|topic| *topic != Topic::HowSure) {
            let blocks = solved.blocks(&document, topic, &Wish::new(Medium::Report, WIDTH), Work::FULL)?;
            let blocks = blocks.into_iter().flat_map(fit_for_paper);
            match topic {
                Topic::WhatIf => switches.extend(blocks.filter(|block| !matches!(block, Block::Heading(_)))),
                _ => figures.extend(blocks),
            }
        }
        let background =
            document.background().into_iter().map(|(name, text)| format!("{name}: {}", text.replace('\n', "; ")));
        let members = document.beside("members").as_array().into_iter().flatten();
        // The other kinds have no criteria, and go by the rule that their basis names.
        let (drivers, method) = match solved.as_kind::<Solution>() {
            Some(matrix) => (criteria(&matrix.analysis), solved.basis()),
            None => (solved.basis(), Vec::new()),
        };
        Ok(Self {
            title: document.title().trim().into(),
            context: document.notes().lines().map(String::from).chain(background).collect(),
            deciders: members.filter_map(|member| member["name"].as_str()).map(String::from).collect(),
            drivers,
            choices: solved.choices(),
            conclusion: solved.conclusion()?,
            figures,
            switches,
            method: [method, solved.notes.clone()].concat(),
            link: Link::of(&document, address),
        })
    }
}

fn criteria(analysis: &Analysis) -> Vec<String> {
    let described = |(criterion, share): (&Criterion, String)| {
        let better = if criterion.direction == Direction::Cost { "lower" } else { "higher" };
        let bounds = [("at least", criterion.require.min), ("at most", criterion.require.max)];
        let must = bounds.into_iter().filter_map(|(side, bound)| {
            let shown = criterion.shown(bound?);
            Some(if criterion.is_yes_or_no {
                format!("; must be {shown}")
            } else {
                format!("; must be {side} {shown}")
            })
        });
        format!("{}: {share} of the weight; {better} is better{}", criterion.name, must.collect::<String>())
    };
    analysis.whole.criteria.iter().zip(percentages(&analysis.shares)).map(described).collect()
}
