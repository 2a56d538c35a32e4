//! A row for the root and then for each branch, depth first, with the node that the branch leads to.
//!
//! Under a Markov node stand its states, with their start shares as probabilities, and under each its transitions.

use serde_json::{Value, json};

use super::fields::{
    BRANCHES, COST, COUNTING, CYCLES, DISCOUNT_RATE, EFFECT, EFFECT_DISCOUNT_RATE, NAME, OPTIONS, PAYOFF, PROBABILITY,
    START, STATES, THEN, TO, TRANSITIONS, TREE, TYPE,
};
use super::read::{is_a_cohort, items};
use super::{NodeKind, OPTIONS_PATH, ROOT_PATH};
use crate::base::error::Result;
use crate::base::field::Field;
use crate::base::json::Object;
use crate::base::keyword::Keyword;
use crate::base::limits;
use crate::base::number::Number;
use crate::document::Document;
use crate::present::sheet::{Cell, Layout, MORE, Others, Sheet, SheetBody, at, invalid, level_in};

const OPENING: [&str; 6] = ["Level", "Branch", "Probability", "Payoff", "Leads to", "Node"];
const OPTIONAL: [&str; 6] = ["Cost", "Effect", "Cycles", "Counting", "Discount rate", "Effect discount rate"];
/// The columns of a row's amounts, and of its cohort's settings, once they are in order.
const AMOUNTS: [(usize, Field); 3] = [(3, PAYOFF), (6, COST), (7, EFFECT)];
const SETTINGS: [(usize, Field); 4] = [(8, CYCLES), (9, COUNTING), (10, DISCOUNT_RATE), (11, EFFECT_DISCOUNT_RATE)];
const LEADS_TO: usize = 4;
const MORE_COLUMN: usize = OPENING.len() + OPTIONAL.len();

pub(crate) const LAYOUT: Layout = Layout {
    opening: &OPENING,
    optional: &OPTIONAL,
    needed: &["Level", "Branch", "Probability", "Payoff", "Leads to"],
    telling: &["Leads to"],
    own_row_has: &[],
    others: Others::Nothing,
    about_others: "A tree has no place for it.",
    beside: &[],
    write,
    read: |table, document, _| read(table, document),
};

#[derive(Clone, Copy, PartialEq)]
enum Row {
    Branch,
    State,
    Transition,
}

impl Row {
    /// What its Branch and its Probability stand for, and the field that holds the rows under it.
    fn fields(self) -> [Field; 3] {
        match self {
            Self::Branch => [NAME, PROBABILITY, THEN],
            Self::State => [NAME, START, TRANSITIONS],
            Self::Transition => [TO, PROBABILITY, TO],
        }
    }
}

fn cells(level: usize, row: Row, record: &Value) -> Vec<Cell> {
    let [name, chance, _] = row.fields();
    let node = if row == Row::Branch { &record[THEN.key] } else { &Value::Null };
    let mut cells = vec![Cell::EMPTY; MORE_COLUMN];
    cells[..3].clone_from_slice(&[
        Cell::Figure(Number::from(level)),
        Cell::text(&record[name.key]),
        Cell::figure(&record[chance.key]),
    ]);
    (cells[LEADS_TO], cells[LEADS_TO + 1]) = (Cell::text(&node[TYPE.key]), Cell::text(&node[NAME.key]));
    AMOUNTS.into_iter().for_each(|(column, field)| cells[column] = Cell::figure(&record[field.key]));
    SETTINGS.into_iter().for_each(|(column, field)| cells[column] = Cell::figure(&node[field.key]));
    let taken: Vec<&str> =
        row.fields().into_iter().chain(AMOUNTS.map(|(_, field)| field)).map(|field| field.key).collect();
    cells.push(Cell::rest(record, &taken));
    cells
}

/// The sort of the rows under one, and their list. `None` if it is shaped so that they would be lost.
fn rows_under(row: Row, record: &Value) -> Option<(Row, &Value)> {
    let node = record.as_object()?.get(THEN.key).unwrap_or_default();
    let (under, list) = match row {
        Row::Branch if is_a_cohort(node) => (Row::State, &node[STATES.key]),
        Row::Branch if !node.is_null() => {
            return node[BRANCHES.key].is_array().then(|| (Row::Branch, &node[BRANCHES.key]));
        }
        Row::State => (Row::Transition, &record[TRANSITIONS.key]),
        _ => (row, &Value::Null),
    };
    (list.is_null() || list.is_array()).then_some((under, list))
}

fn write(_: &Document, rest: &mut Object) -> Option<Sheet> {
    let estimate = |options: Value| json!({"type": OPTIONS.key, "branches": options});
    let root = json!({"then": rest.shift_remove(TREE.key).or_else(|| rest.shift_remove(OPTIONS.key).map(estimate))?});
    let (mut rows, mut waiting) = (Vec::new(), vec![(0, Row::Branch, &root)]);
    while let Some((level, row, record)) = waiting.pop() {
        let (under, list) = rows_under(row, record)?;
        rows.push(cells(level, row, record));
        let listed: Vec<&Value> = items(list).filter(|item| !item.is_null()).collect();
        waiting.extend(listed.into_iter().rev().map(|item| (level + 1, under, item)));
    }
    let headings = OPENING.into_iter().chain(OPTIONAL).chain([MORE]).map(String::from).collect();
    let mut sheet = Sheet { headings, rows, ..Sheet::default() };
    for column in (OPENING.len()..=MORE_COLUMN).rev() {
        if sheet.rows.iter().all(|row| row[column] == Cell::EMPTY) {
            sheet.remove_column(column);
        }
    }
    Some(sheet)
}

/// Starts the node that a row leads to, and gives the sort and the list of the rows under it.
fn read_node(node: &str, row: &[String], table: &SheetBody, document: &mut Document) -> (Row, String) {
    let kind = at(row, LEADS_TO).trim();
    if node == ROOT_PATH && kind.eq_ignore_ascii_case(OPTIONS.key) {
        return (Row::Branch, OPTIONS_PATH.into());
    }
    document.set_text(&TYPE.within(node), kind);
    document.set_text(&NAME.within(node), at(row, LEADS_TO + 1));
    for (column, field) in SETTINGS {
        document.enter_formula(&field.within(node), at(row, column), table.mark);
    }
    match kind.eq_ignore_ascii_case(NodeKind::Markov.name()) {
        true => (Row::State, STATES.within(node)),
        false => (Row::Branch, BRANCHES.within(node)),
    }
}

/// Adds a row's record to a list, and gives its path.
fn read_record(
    list: &str,
    sort: Row,
    (number, row): (usize, &[String]),
    table: &SheetBody,
    document: &mut Document,
) -> Result<String> {
    let more = table.more((number, row), MORE_COLUMN)?;
    let path = document.push_item(list, more.into());
    let [name, chance, _] = sort.fields();
    document.set_text(&name.within(&path), at(row, 1));
    // An earlier release kept a cost under More settings.
    for (column, field) in
        [(2, chance)].into_iter().chain(AMOUNTS).filter(|(column, _)| !at(row, *column).trim().is_empty())
    {
        document.enter_formula(&field.within(&path), at(row, column), table.mark);
    }
    Ok(path)
}

fn read(table: &SheetBody, document: &mut Document) -> Result<()> {
    limits::TREE_NODES.check(table.rows.len(), "")?;
    // At each level, the sort of the rows that may come next under it, and the path of their list.
    let mut lists: Vec<(Row, String)> = Vec::new();
    for &(number, row) in &table.rows {
        let level = level_in(at(row, 0)).filter(|&depth| depth <= lists.len() && (depth == 0) == lists.is_empty());
        let hint = "Level 0 is the first node, and each branch is one level under the row that leads to its node.";
        lists.truncate(level.ok_or_else(|| invalid(number, "has a level that fits nowhere", hint))?);
        let leads_on = !at(row, LEADS_TO).trim().is_empty();
        let node = match lists.last().cloned() {
            None => ROOT_PATH.to_owned(),
            Some((Row::State | Row::Transition, _)) if leads_on => {
                return Err(invalid(
                    number,
                    "is part of a Markov node, and so leads to no other",
                    "Empty its Leads to.",
                ));
            }
            Some((sort, list)) => {
                let path = read_record(&list, sort, (number, row), table, document)?;
                lists.extend((sort == Row::State).then(|| (Row::Transition, TRANSITIONS.within(&path))));
                if !leads_on {
                    continue;
                }
                THEN.within(&path)
            }
        };
        let (sort, list) = read_node(&node, row, table, document);
        document.set(&list, Some(json!([])));
        lists.push((sort, list));
        limits::TREE_DEPTH.check(lists.len(), "")?;
    }
    Ok(())
}
