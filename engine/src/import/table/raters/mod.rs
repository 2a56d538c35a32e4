//! A table with a Rater column. Each rater's scores of an option are read as an option of their own, and then pooled.

mod columns;
mod listed;
mod panel;
mod wide;

use super::address::Area;
use super::cells::Cells;
use crate::base::error::Result;
use columns::Columns;
pub use panel::Panel;

/// The first table that several raters filled in.
pub fn find(cells: &Cells, tables: &[Area]) -> Option<Result<Panel>> {
    tables.iter().filter_map(|table| Columns::find(cells, table)).find_map(|columns| match columns.criterion {
        Some(criterion) => listed::panel(&columns, criterion).transpose(),
        None => wide::panel(&columns).transpose(),
    })
}
