//! Where things stand on the working sheet.

use super::page::{At, FIRST_OPTION, Page, Style};
use super::source::{Input, Source};
use crate::kinds::matrix::{Analysis, Model, Requirement};

pub const NAMES: usize = 2;
pub const SCORE: usize = 3;
pub const RANK: usize = 4;
pub const ELIGIBLE: usize = 5;
pub const QUALITY: usize = 6;
const FIRST_BLOCK: usize = 8;

/// Each has a line for every criterion and category, and a column for every option.
#[derive(Debug, Clone, Copy)]
pub enum Block {
    Contributions,
    Values,
    MustHaves,
    Typed,
    Low,
    High,
    /// These two are there only for thresholds.
    Worst,
    Best,
}

pub struct Plan<'a> {
    pub source: Source<'a>,
    pub analysis: &'a Analysis,
    pub model: &'a Model,
    /// The node on each line, and the line of each node.
    pub nodes: Vec<usize>,
    lines: Vec<usize>,
    pub page: Page,
    /// The first row that nothing has taken.
    free: usize,
    /// Cells whose text the formulas rest on, and cannot follow.
    pub fixed: Vec<Vec<Input>>,
}

impl<'a> Plan<'a> {
    pub fn new(source: Source<'a>, analysis: &'a Analysis) -> Self {
        let (model, nodes) = (&*analysis.whole, analysis.whole.nodes());
        let mut lines = vec![0; nodes.len()];
        nodes.iter().enumerate().for_each(|(line, &node)| lines[node] = line);
        let mut plan =
            Self { source, analysis, model, nodes, lines, page: Page::default(), free: 0, fixed: Vec::new() };
        let has_thresholds = plan.nodes.iter().any(|&node| plan.has_a_threshold(node));
        plan.free = plan.top(if has_thresholds { Block::Best } else { Block::High }) + plan.nodes.len() + 2;
        plan
    }

    pub fn options(&self) -> std::ops::Range<usize> {
        0..self.model.options.len()
    }

    /// An option's index in the analysis, unless it is ruled out.
    pub fn ranked(&self, option: usize) -> Option<usize> {
        self.analysis.positions.binary_search(&option).ok()
    }

    pub fn has_a_threshold(&self, node: usize) -> bool {
        self.model.category(node).is_some_and(|category| category.require != Requirement::default())
    }

    /// The node, and then the categories around it.
    pub fn path(&self, node: usize) -> impl Iterator<Item = usize> + use<'a> {
        let model = self.model;
        std::iter::successors(Some(node), move |&below| model.parent_of(below))
    }

    pub fn line(&self, node: usize) -> usize {
        self.lines[node]
    }

    /// The row of a block's headings.
    pub fn top(&self, block: Block) -> usize {
        FIRST_BLOCK + block as usize * (self.nodes.len() + 2)
    }

    /// One of a node's own figures, in column 1, 2 or 3.
    pub fn own(&self, block: Block, node: usize, column: usize) -> At {
        At::new(self.top(block) + 1 + self.lines[node], column)
    }

    pub fn cell(&self, block: Block, node: usize, option: usize) -> At {
        self.own(block, node, FIRST_OPTION + option)
    }

    /// The address of a node's cell in one of the columns that every sheet has.
    pub fn setting(&self, node: usize, heading: &str) -> String {
        self.source.setting(self.lines[node], heading).map(|input| input.address).unwrap_or_default()
    }

    /// Takes a row for headings, these many after it, and a blank one. Gives the first after the headings.
    pub fn take_rows(&mut self, headings: &[&str], count: usize) -> usize {
        let top = self.free;
        self.page.headings(top, headings);
        self.free += count + 2;
        top + 1
    }

    /// Writes a block's headings and names.
    pub fn open(&mut self, block: Block, headings: [&str; FIRST_OPTION]) {
        self.page.headings(self.top(block), &headings);
        self.name_options(self.top(block));
        self.name_nodes(self.top(block) + 1);
    }

    pub fn name_options(&mut self, row: usize) {
        for (option, name) in self.model.options.iter().enumerate() {
            self.page.formula(At::new(row, FIRST_OPTION + option), self.source.option(option), name, Style::Heading);
        }
    }

    pub fn name_nodes(&mut self, first_row: usize) {
        for node in self.nodes.clone() {
            let style =
                Style::Name { depth: self.path(node).count() - 1, is_a_category: self.model.category(node).is_some() };
            self.page.text(At::new(first_row + self.lines[node], 0), self.model.name_of(node), style);
        }
    }

    /// A sum over what a category holds, or over the top level. `term` is given each unbroken run: its first node
    /// and its length.
    pub fn over_children(&self, parent: Option<usize>, term: impl Fn(usize, usize) -> String) -> String {
        let children: Vec<usize> =
            self.nodes.iter().copied().filter(|&node| self.model.parent_of(node) == parent).collect();
        let runs = children.chunk_by(|&a, &b| self.lines[a] + 1 == self.lines[b]);
        format!("({})", runs.map(|run| term(run[0], run.len())).collect::<Vec<_>>().join("+"))
    }

    /// A category's own weighted sum of a block's figures.
    pub fn sum_within(&self, block: Block, category: usize, option: usize) -> String {
        self.over_children(Some(category), |first, count| {
            let shares = self.own(Block::Contributions, first, 2).down(count);
            format!("SUMPRODUCT({shares},{})", self.cell(block, first, option).down(count))
        })
    }
}
