//! Knowing one of our sheets by its headings, wherever they have been moved to.

use crate::base::error::{Error, ErrorKind, Result};
use crate::base::keyword::Keyword;
use crate::base::words::quoted_list;
use crate::document::Kind;
use crate::present::sheet::{Layout, SETTING, at};

/// Where a row has a heading: as we write it, or else in another case.
pub fn column_of(row: &[String], heading: &str) -> Option<usize> {
    let exact = row.iter().position(|cell| cell.trim() == heading);
    exact.or_else(|| row.iter().position(|cell| cell.trim().eq_ignore_ascii_case(heading)))
}

/// The columns in which a row has something.
pub fn filled(row: &[String]) -> impl Iterator<Item = usize> {
    (0..row.len()).filter(|&column| !row[column].trim().is_empty())
}

/// Whether a row holds just a key of the model and its value.
pub fn is_a_setting(row: &[String]) -> bool {
    let is_a_key = |key: &str| key.starts_with(char::is_lowercase) && !key.contains(' ');
    let key = |column| at(row, column).trim().strip_prefix(SETTING);
    filled(row).count() == 2 && filled(row).any(|column| key(column).is_some_and(is_a_key))
}

fn is_a_title(row: &[String]) -> bool {
    filled(row).count() == 2 && row.iter().any(|cell| cell == "Title")
}

/// The row of headings and the kind of decision, if this is one of our sheets.
///
/// One that has lost its headings is an error, since reading it as any other table would drop its settings.
pub fn headings(rows: &[Vec<String>]) -> Result<Option<(usize, Kind)>> {
    let has_settings = rows.iter().any(|row| is_a_setting(row));
    let layouts: Vec<_> = Kind::all().map(|kind| (kind, kind.sheet_layout())).collect();
    let mut has_title = false;
    for (index, row) in rows.iter().enumerate() {
        let has = |heading: &&str| column_of(row, heading).is_some();
        let fits = |layout: &Layout| {
            layout.needed.iter().all(has)
                && (layout.telling.iter().any(has) || has_settings || (has_title && layout.needed.len() > 1))
        };
        if let Some((kind, _)) = layouts.iter().find(|(_, layout)| fits(layout)) {
            return Ok(Some((index, *kind)));
        }
        has_title |= is_a_title(row);
    }
    let is_anywhere = |heading: &&&str| rows.iter().any(|row| column_of(row, heading).is_some());
    let traces = |layout: &Layout| layout.opening.iter().filter(is_anywhere).count();
    let is_damaged = |layout: &&Layout| {
        let least = if has_settings { 1 } else { 4 };
        (has_settings || layout.telling.iter().any(|heading| is_anywhere(&heading))) && traces(layout) >= least
    };
    let damaged = layouts.iter().map(|(_, layout)| layout).filter(is_damaged);
    let Some(layout) = damaged.max_by_key(|layout| traces(layout)) else { return Ok(None) };
    let message = format!(
        "This sheet was exported from Weighpoint, but no row has the headings {} any more.",
        quoted_list(layout.needed)
    );
    let hint = "Put them back in one row, in any order. Read as any other table, the sheet would lose its settings.";
    Err(Error::new(ErrorKind::InvalidTable, message, hint))
}
