//! The nesting that a column of levels stands for.

use serde_json::{Value, json};

use super::columns::LEVEL;
use crate::base::error::Result;
use crate::base::limits;
use crate::base::words::quoted;
use crate::kinds::matrix::fields::INNER;
use crate::present::sheet::{invalid, level_in};

/// How many categories are around each row, given its number and its level. The least level is the top.
///
/// A row with no level stands beside the next that has one, so that it takes nothing out of its category.
pub fn depths(rows: &[(usize, &str)]) -> Result<Vec<usize>> {
    let hint = "Write 1 at the top, 2 for what is in a category of level 1, and so on.";
    let level = |&(number, text): &(usize, &str)| {
        let unreadable = || invalid(number, &format!("has {} under {LEVEL}", quoted(text)), hint);
        (!text.is_empty()).then(|| level_in(text).ok_or_else(unreadable)).transpose()
    };
    let levels = rows.iter().map(level).collect::<Result<Vec<_>>>()?;
    let top = levels.iter().flatten().min().copied().unwrap_or(1).min(1);
    let mut depths = Vec::new();
    for (index, &(number, _)) in rows.iter().enumerate() {
        let depth = levels[index..].iter().flatten().next().map_or(0, |level| level - top);
        if depth > depths.last().map_or(0, |above| above + 1) {
            return Err(invalid(number, &format!("is at level {}, with no category above it", depth + top), hint));
        }
        limits::CATEGORY_DEPTH.check(depth, "")?;
        depths.push(depth);
    }
    Ok(depths)
}

/// An empty record for each row. One that is followed by deeper rows holds them.
pub fn records(depths: &[usize]) -> Value {
    let record = |rows: &[usize]| if rows.len() > 1 { json!({INNER.key: records(&rows[1..])}) } else { json!({}) };
    let mut starts: Vec<usize> = (0..depths.len()).filter(|&row| depths[row] == depths[0]).collect();
    starts.push(depths.len());
    starts.windows(2).map(|span| record(&depths[span[0]..span[1]])).collect()
}
