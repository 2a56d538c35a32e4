//! What a report says, before it is HTML or Markdown.

use super::model;
use crate::base::error::Result;
use crate::base::notes::Notes;
use crate::base::words::counted;
use crate::base::work::Work;
use crate::document::{Document, link};
use crate::kinds::matrix::edit::members;
use crate::kinds::matrix::edit::warnings::unsettled_about;
use crate::kinds::matrix::robustness::{Plan, Robustness};
use crate::kinds::matrix::warnings::{self, Warning};
use crate::kinds::matrix::{self};
use crate::kinds::solution::Solution;
use crate::kinds::{payoffs, tree};
use crate::present::chart::{Chart, DataTable};
use crate::present::verdict::Verdict;

/// Of a chart, to fill a printed page.
const WIDTH: i32 = 680;
const MOST_ROWS: usize = 100;
/// Testing the result takes seconds for more options than this.
const MOST_OPTIONS_TESTED: usize = 100;

pub enum Block {
    Heading(&'static str),
    Text(String),
    List(Vec<String>),
    Table(DataTable),
    Chart(Chart),
}

pub struct Report {
    pub title: String,
    /// They come before the verdict.
    pub warnings: Vec<Warning>,
    pub verdict: Verdict,
    pub blocks: Vec<Block>,
    /// `None` if the decision is too large for one.
    pub link: Option<String>,
}

impl Report {
    /// For a document in its written form.
    pub fn of(document: &Document, address: &str) -> Result<Self> {
        let mut notes = Notes::default();
        let solution = Solution::of(document, Work::FULL, &mut notes)?;
        let title = Some(document.title().trim()).filter(|title| !title.is_empty()).unwrap_or("Decision report").into();
        let mut report = Self {
            title,
            warnings: solution.warnings().to_vec(),
            verdict: solution.bare_verdict()?,
            blocks: Vec::new(),
            link: link::encode(address, document).ok(),
        };
        if let Some(analysis) = solution.matrix() {
            report.group(document, &mut notes);
            report.matrix(analysis)?;
        }
        if let Some(analysis) = solution.payoffs() {
            report.model(document);
            report.add([Block::Heading("The options under each rule")]).table(payoffs::charts::rules(analysis));
            report.add([Block::Chart(payoffs::charts::regrets(analysis, WIDTH)?)]);
            if let Some(readings) = payoffs::charts::readings(analysis) {
                report.add([Block::Heading("What the test would say")]).table(readings);
            }
        }
        if let Some(analysis) = solution.tree() {
            report.tree(analysis)?;
        }
        if let Some(analysis) = solution.rules() {
            report.section(
                "To look at",
                analysis.flaws().into_iter().chain(analysis.failures()).take(MOST_ROWS).collect(),
            );
        }
        if solution.matrix().is_none() && solution.payoffs().is_none() {
            report.model(document);
        }
        report.section(
            "Method and assumptions",
            [solution.basis()].into_iter().chain(method_notes(&solution)).chain(notes.to_vec()).collect(),
        );
        let background =
            document.background().into_iter().map(|(name, text)| format!("{name}: {}", text.replace('\n', "; ")));
        report.section(
            "Notes",
            document
                .notes()
                .lines()
                .filter(|line| !line.trim().is_empty())
                .map(String::from)
                .chain(background)
                .collect(),
        );
        Ok(report)
    }

    fn add(&mut self, blocks: impl IntoIterator<Item = Block>) -> &mut Self {
        self.blocks.extend(blocks);
        self
    }

    fn section(&mut self, heading: &'static str, items: Vec<String>) {
        if !items.is_empty() {
            self.add([Block::Heading(heading), Block::List(items)]);
        }
    }

    fn table(&mut self, mut table: DataTable) -> &mut Self {
        let cut = table.rows.len().checked_sub(MOST_ROWS).filter(|cut| *cut > 0);
        table.rows.truncate(MOST_ROWS);
        self.add(in_page_widths(table).into_iter().filter(|it| !it.rows.is_empty()).map(Block::Table));
        self.add(cut.map(|cut| Block::Text(format!("{} left out.", counted(cut, "more row is", "more rows are")))))
    }

    fn matrix(&mut self, analysis: &matrix::Analysis) -> Result<()> {
        self.add([Block::Heading("The result"), Block::Chart(matrix::charts::ranking(analysis, WIDTH)?)]);
        self.table(matrix::charts::scores(analysis));
        if let Some(second) = analysis.runner_up() {
            let duel = matrix::charts::head_to_head(analysis, analysis.winner(), second, WIDTH)?;
            self.add([Block::Heading("Head to head"), Block::Chart(duel)]);
            self.add([Block::Heading("What would change it")]).table(matrix::charts::switching_points(analysis));
        }
        if let Some(nearest) = analysis.switches().first() {
            self.add([Block::Chart(matrix::charts::weight_lines(analysis, nearest.criterion, WIDTH, Work::FULL)?)]);
        }
        if (2..=MOST_OPTIONS_TESTED).contains(&analysis.places.len()) {
            let found = Robustness::of(analysis, Plan::default(), Work::FULL)?;
            self.add([
                Block::Heading("How sure it is"),
                Block::Text(format!("{} {}", found.finding(), found.caveat())),
                Block::Text(format!(
                    "In a nearby weighting, each weight is within {} of its own.",
                    found.plan.variation.percent(0)
                )),
            ]);
            self.add(matrix::charts::acceptability(&found, WIDTH).map(Block::Chart));
        }
        Ok(())
    }

    fn group(&mut self, document: &Document, notes: &mut Notes) {
        match (!members::all(document).is_empty()).then(|| members::kept_group(document, Work::FULL, notes)) {
            Some(Ok(group)) => {
                let shared = std::mem::replace(&mut self.verdict, group.verdict());
                let of_shared = std::mem::replace(&mut self.warnings, unsettled_about(document, &group, Work::FULL));
                let shared = warnings::leading(&of_shared, shared);
                self.add([Block::Heading("The group"), Block::Chart(matrix::charts::group_ranks(&group, WIDTH))])
                    .table(matrix::charts::disagreements(&group));
                let scope =
                    format!("What follows is of the shared weights and scores, before any member's changes. {shared}");
                self.add([Block::Heading("The shared model"), Block::Text(scope)]);
            }
            Some(Err(error)) => notes.add(format!("The group's result is left out. {error}")),
            None => {}
        }
    }

    fn tree(&mut self, analysis: &tree::Analysis) -> Result<()> {
        self.add([Block::Heading("What to do")]).table(tree::charts::policy(analysis, usize::MAX)?);
        self.add([Block::Chart(tree::charts::drawing(analysis, &Default::default())?)]);
        self.add([Block::Heading("What could happen"), Block::Chart(tree::charts::risk_profile(analysis, WIDTH)?)]);
        if !analysis.swings.is_empty() {
            self.add([Block::Heading("What would change it"), Block::Chart(tree::charts::tornado(analysis, WIDTH)?)]);
            self.table(tree::charts::swings(analysis));
        }
        Ok(())
    }

    fn model(&mut self, document: &Document) {
        let assumptions = model::assumptions(document);
        self.add([Block::Heading("The model")]).table(model::as_typed(document));
        self.add((!assumptions.rows.is_empty()).then_some(Block::Heading("Its assumptions"))).table(assumptions);
    }
}

/// A wide table as several, each with the first column.
fn in_page_widths(table: DataTable) -> Vec<DataTable> {
    let beside_the_first = DataTable::MOST_COLUMNS - 1;
    let part = |from: usize| {
        let cut = |row: &Vec<String>| {
            row.iter().take(1).chain(row.iter().skip(from).take(beside_the_first)).cloned().collect()
        };
        DataTable { headings: cut(&table.headings), rows: table.rows.iter().map(cut).collect() }
    };
    (1..table.headings.len().max(2)).step_by(beside_the_first).map(part).collect()
}

fn method_notes(solution: &Solution) -> Vec<String> {
    let Some(matrix) = solution.matrix().map(|analysis| &analysis.ranked) else { return Vec::new() };
    let parameters = matrix.method.parameters.iter().map(|it| format!("{}: {}.", it.label, matrix.parameter(it)));
    [matrix.method.description.to_owned()].into_iter().chain(parameters).collect()
}
