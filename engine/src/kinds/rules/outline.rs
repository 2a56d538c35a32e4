//! What the result of checking a rule set shows.

use super::Analysis;
use super::edit::{self, Column};
use super::model::{Graph, Role, lines_of};
use crate::base::error::Result;
use crate::base::number::typed::DecimalMark;
use crate::base::words::{and_list, quoted};
use crate::base::work::Work;
use crate::document::Document;
use crate::present::chart::{DataTable, MOST_TABLE_ROWS};
use crate::present::gist::{Gist, MOST_ITEMS};
use crate::present::model;
use crate::present::outline::{Block, Choices, Medium, Outlined, Topic, Wish};
use crate::present::verdict::Conclusion;
use crate::uncertain::Unit;

const TO_LOOK_AT: &str = "To look at";

impl Outlined for Analysis {
    fn conclusion(&self) -> Result<Conclusion> {
        Ok(self.verdict().into())
    }

    fn choices(&self) -> Choices {
        let options = vec![format!("Adopt version {} of {}", self.set.version, quoted(&self.set.id))];
        Choices { options, ..Choices::default() }
    }

    fn gist(&self) -> Result<Gist> {
        let to_look_at = self.failures().into_iter().chain(self.flaws()).take(MOST_ITEMS).collect();
        Ok(Gist { to_look_at, ..Gist::default() })
    }

    fn basis(&self) -> Vec<String> {
        match self.set.graph {
            Some(_) => vec![format!("A model of {}.", self.size())],
            None => vec![format!("{}.", self.set.policy.in_words())],
        }
    }

    fn topics(&self) -> Vec<Topic> {
        vec![Topic::Result, Topic::Model]
    }

    fn section(&self, topic: Topic, wish: &Wish, _: Work) -> Result<Vec<Block>> {
        let lines = self.flaws().into_iter().chain(self.failures());
        Ok(match (topic, wish.medium) {
            (Topic::Result, Medium::Brief) => {
                let rows = lines.map(|line| vec![line]).collect();
                vec![Block::Table(DataTable { headings: vec![TO_LOOK_AT.into()], rows })]
            }
            (Topic::Result, _) => Block::titled_list(TO_LOOK_AT, lines.take(MOST_TABLE_ROWS).collect()),
            _ => Vec::new(),
        })
    }

    fn model(&self, document: &Document) -> DataTable {
        if let Some(graph) = &self.set.graph {
            return decisions_of(graph, document);
        }
        if !edit::fits_a_table(document) {
            let sheet = document.to_sheet().unwrap_or_default();
            return model::table_of(sheet, &Unit::Named(String::new()), |_, _| false);
        }
        let columns = edit::columns(document, false);
        let heading = |column: &Column| match column {
            Column::Input(name, _) => format!("If {name}"),
            Column::Output(name, _) => format!("Then {name}"),
            other => other.heading().into(),
        };
        let cell = |column: &Column, rule| match column.typed(document, &column.path(rule), DecimalMark::Point) {
            typed if typed.is_empty() && matches!(column, Column::Input(..)) => "any".into(),
            typed => typed,
        };
        let row = |rule| columns.iter().map(|column| cell(column, rule)).collect();
        DataTable {
            headings: columns.iter().map(heading).collect(),
            rows: (0..edit::rules(document).len()).map(row).collect(),
        }
    }
}

/// A row for each line of each decision's logic, earlier decisions first.
fn decisions_of(graph: &Graph, document: &Document) -> DataTable {
    let mut rows = Vec::new();
    for node in graph.order.iter().map(|node| &graph.nodes[*node]).filter(|node| node.role != Role::Input) {
        let Some(logic) = document.get(&node.path) else { continue };
        let uses = and_list(node.needs.iter().map(|need| &*graph.nodes[*need].name));
        let mut opening = [node.name.to_string(), uses];
        for (depth, line) in lines_of(logic) {
            let line = "· ".repeat(depth.saturating_sub(1)) + &line;
            rows.push(std::mem::take(&mut opening).into_iter().chain([line]).collect());
        }
    }
    DataTable { headings: ["Decision", "Uses", "Logic"].map(String::from).into(), rows }
}
