//! A model as tables for a reader, who wants it as it was typed and not as it is stored.

use serde_json::Value;

use super::chart::DataTable;
use super::outline::Block;
use super::sheet::{Cell, Sheet};
use crate::base::error::pointer;
use crate::base::json;
use crate::base::number::Number;
use crate::document::Document;
use crate::uncertain::Unit;

/// The model's table without its empty columns, and then its named figures.
pub fn section(DataTable { headings, rows }: DataTable, counted: &Document) -> Vec<Block> {
    let is_used = |&column: &usize| rows.iter().any(|row| !row[column].is_empty());
    let used: Vec<usize> = (0..headings.len()).filter(is_used).collect();
    let keep = |row: &Vec<String>| used.iter().map(|&column| row[column].clone()).collect();
    let table = DataTable { headings: keep(&headings), rows: rows.iter().map(keep).collect() };
    [Block::titled_table("The model", table), Block::titled_table("Its assumptions", assumptions(counted))].concat()
}

/// `is_amount` is given a figure's row and its column's heading, and says whether it takes the unit.
pub fn table_of(sheet: Sheet, unit: &Unit, is_amount: fn(&[Cell], &str) -> bool) -> DataTable {
    let Sheet { headings, rows, .. } = sheet;
    let shown = |row: &Vec<Cell>| {
        let cell = |(cell, heading): (&Cell, &String)| match cell {
            Cell::Figure(amount) if is_amount(row, heading) => unit.write(*amount),
            _ => cell.shown(),
        };
        row.iter().zip(&headings).map(cell).collect()
    };
    DataTable { rows: rows.iter().map(shown).collect(), headings }
}

fn assumptions(document: &Document) -> DataTable {
    let shown = |value: &Value| {
        let text = json::as_formula(value);
        Number::read(&text).map_or(text, |read| read.value.grouped())
    };
    let named = ["/variables", "/profile"].into_iter().filter_map(|path| document.get(path)?.as_object()).flatten();
    let cost = document.get("/test_cost").map(|_| vec!["Cost of the test".into(), document.typed_number("/test_cost")]);
    let called = |name: &String| match document.text(&pointer("/labels", name)) {
        label if label.trim().is_empty() => name.clone(),
        label => format!("{label} ({name})"),
    };
    DataTable {
        headings: vec!["Name".into(), "Value".into()],
        rows: named.map(|(name, value)| vec![called(name), shown(value)]).chain(cost).collect(),
    }
}
