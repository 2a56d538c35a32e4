//! The text of a cell as a person sees it.

/// Without the spaces, line breaks and invisible marks that spreadsheets let through.
pub fn clean(cell: &str) -> String {
    let visible = cell.replace(['\u{200b}', '\u{feff}', '\u{200e}', '\u{200f}'], "");
    let words = visible.split_whitespace().collect::<Vec<_>>().join(" ");
    // A space before a quoted cell stops the CSV reader from taking the quotes off.
    match words.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')) {
        Some(inner) if cell.starts_with(' ') => inner.to_owned(),
        _ => words,
    }
}
