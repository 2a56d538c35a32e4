//! What an auditor looks for in the report of a matrix: who was ruled out, and all that each member gave.

use std::collections::{BTreeMap, BTreeSet};

use serde_json::Value;

use crate::base::json;
use crate::document::Document;
use crate::kinds::matrix::Model;
use crate::kinds::matrix::edit::marks::{self, Marks};
use crate::kinds::matrix::edit::members;
use crate::kinds::matrix::fields::{AGREED, INFLUENCE, WEIGHT};
use crate::kinds::matrix::group::Pooled;
use crate::kinds::matrix::outline::Solution;
use crate::present::chart::DataTable;
use crate::present::outline::{Block, Outlined};

fn table<const N: usize>(headings: [&str; N], rows: impl Iterator<Item = [String; N]>) -> DataTable {
    DataTable { headings: headings.map(String::from).into(), rows: rows.map(Vec::from).collect() }
}

/// The ranking's chart has room for a few options, and for one reason each.
pub fn exclusions(solution: &Solution) -> Vec<Block> {
    let choices = solution.choices();
    if solution.group().is_none() && choices.failures.len() < 2 {
        return Vec::new();
    }
    let rows = choices.failures.iter().map(|(option, why)| [choices.options[*option].clone(), why.clone()]);
    Block::titled_table("Who was ruled out", table(["Option", "Why"], rows))
}

/// Nothing, unless there is a group.
pub fn scoring(document: &Document, solution: &Solution) -> Vec<Block> {
    let Some(joint) = solution.group() else { return Vec::new() };
    let (model, pooled) = (&*solution.analysis.whole, joint.group.pooled.as_ref());
    let record = Record { document, members: members::all(document), marks: marks::all(document), model, pooled };
    let scores = model
        .options
        .iter()
        .enumerate()
        .flat_map(|(option, name)| Block::titled_table(&format!("Every score of {name}"), record.scores(option)));
    [
        Block::titled_table("Agreed scores", record.agreed()),
        Block::titled_table("The members", record.members()),
        vec![Block::Text(if pooled.is_some() { POOLED } else { UNPOOLED }.into())],
        Block::titled_list("What their views did not change", marks::remarks(document)),
        Block::titled_table("The shared weights", record.shared_weights(solution)),
        Block::titled_table("Their own weights", record.weights()),
        scores.collect(),
        Block::titled_table("Their notes", record.notes()),
    ]
    .concat()
}

const POOLED: &str = "A score is the mean of those who gave one, by influence, unless one was agreed. The shared score \
    counts only where nobody with influence gave one.";
const UNPOOLED: &str = "Each member ranks the options by their own scores and weights, and by the shared ones wherever \
    they gave none.";

struct Record<'a> {
    document: &'a Document,
    members: &'a [Value],
    marks: Marks<'a>,
    model: &'a Model,
    pooled: Option<&'a Pooled>,
}

impl Record<'_> {
    fn name(&self, member: usize) -> String {
        members::name_of(&self.members[member]).into()
    }

    fn names(&self, option: usize, criterion: usize) -> [&str; 2] {
        [&self.model.options[option], &self.model.criteria[criterion].name]
    }

    fn members(&self) -> DataTable {
        let row = |member: &Value| {
            let influence = json::text_of(&member[INFLUENCE.key]).unwrap_or("1");
            [members::name_of(member).into(), influence.into(), marks::share_of_work(member)]
        };
        table(["Member", "Influence", "Gave"], self.members.iter().map(row))
    }

    /// Empty if the rest of the report has them.
    fn shared_weights(&self, solution: &Solution) -> DataTable {
        let nodes = self.model.nodes().into_iter().filter(|_| !solution.stands_by_its_analysis());
        let row = |node: usize| {
            let weight = self.document.typed_number(&WEIGHT.within(self.model.path_of(node)));
            [self.model.name_of(node).into(), weight]
        };
        table(["Criterion", "Weight"], nodes.map(row))
    }

    fn weights(&self) -> DataTable {
        let records = self.document.categories().chain(self.document.criteria());
        let shared: BTreeMap<String, String> =
            records.map(|record| (record.name(), self.document.typed_number(&record.path(WEIGHT)))).collect();
        let rows = self.members.iter().flat_map(|member| {
            let given = member["weights"].as_object().into_iter().flatten().filter(|(_, weight)| !weight.is_null());
            given.map(|(name, weight)| {
                let usual = shared.get(name.trim()).cloned().unwrap_or_default();
                [members::name_of(member).into(), name.clone(), json::written(weight), usual]
            })
        });
        table(["Member", "Criterion", "Their weight", "Shared weight"], rows)
    }

    /// Empty under pooling, unless the cell was rated.
    fn mean(&self, option: usize, criterion: usize) -> String {
        self.pooled.and_then(|pooled| pooled.shown_mean(pooled.rating(option, criterion)?)).unwrap_or_default()
    }

    fn scores(&self, option: usize) -> DataTable {
        let criteria = (0..self.model.criteria.len()).filter(|&at| self.model.criteria[at].formula.is_none());
        let marks_on = |criterion| self.marks.get(&self.names(option, criterion)).map_or(&[][..], Vec::as_slice);
        let raters: BTreeSet<usize> = criteria.clone().flat_map(marks_on).map(|(member, _)| *member).collect();
        let closing = if self.pooled.is_some() { &["Shared", "Mean", "Used"][..] } else { &["Shared"] };
        let row = |criterion: usize| {
            let (marks, [name, what]) = (marks_on(criterion), self.names(option, criterion));
            let own = raters.iter().map(|member| match marks.binary_search_by_key(member, |(member, _)| *member) {
                Ok(at) => marks[at].1.score.clone(),
                Err(_) => String::new(),
            });
            let shared = marks::shared_score(self.document, [name, what]);
            let results = [shared, self.mean(option, criterion), self.model.criteria[criterion].shown_at(option)];
            [what.to_owned()].into_iter().chain(own).chain(results.into_iter().take(closing.len())).collect()
        };
        let headings =
            raters.iter().map(|&member| self.name(member)).chain(closing.iter().map(|word| word.to_string()));
        DataTable {
            headings: ["Criterion".into()].into_iter().chain(headings).collect(),
            rows: criteria.map(row).collect(),
        }
    }

    /// Each cell, option by option.
    fn cells(&self) -> impl Iterator<Item = (usize, usize)> {
        let criteria = self.model.criteria.len();
        (0..self.model.options.len()).flat_map(move |option| (0..criteria).map(move |criterion| (option, criterion)))
    }

    fn notes(&self) -> DataTable {
        let rows = self.cells().flat_map(|(option, criterion)| {
            let at = self.names(option, criterion);
            let noted = self.marks.get(&at).into_iter().flatten().filter(|(_, said)| !said.note.is_empty());
            noted.map(move |(member, said)| [at.join(", "), self.name(*member), said.score.clone(), said.note.clone()])
        });
        table(["Cell", "Member", "Score", "Note"], rows)
    }

    fn agreed(&self) -> DataTable {
        let agreed: BTreeMap<_, _> = marks::cells_of(self.document.beside(AGREED.key)).collect();
        let rows = self.cells().filter_map(|(option, criterion)| {
            self.pooled?.rating(option, criterion).filter(|rating| rating.is_agreed)?;
            let at = self.names(option, criterion);
            let reason = Some(agreed.get(&at)?.note.clone()).filter(|reason| !reason.is_empty());
            let score = self.model.criteria[criterion].shown_at(option);
            Some([at.join(", "), self.mean(option, criterion), score, reason.unwrap_or("No reason was given.".into())])
        });
        table(["Cell", "Mean", "Agreed", "Reason"], rows)
    }
}
