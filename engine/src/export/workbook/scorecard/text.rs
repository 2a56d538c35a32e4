//! Formulas that read what is typed in a cell.

use serde_json::Value;

use super::plan::Plan;
use super::source::Input;
use crate::kinds::matrix::fields::{NOTE, SOURCE};
use crate::kinds::matrix::notation::cell_text;
use crate::kinds::matrix::value_scale::Level;

/// Text with a decimal point as a number, whatever mark the spreadsheet's language has.
pub fn decimal(text: &str) -> String {
    format!(r#"VALUE(SUBSTITUTE({text},".",MID(1/2,2,1)))"#)
}

/// The number in a cell, even if it is there as text. `otherwise` stands for an empty one.
pub fn number_or(cell: &str, otherwise: &str) -> String {
    format!(r#"IF(ISNUMBER({cell}),{cell},IF(TRIM({cell})="",{otherwise},{}))"#, decimal(cell))
}

/// The two sides of `..` in a text. Without one, the first is all of it and the second is an error.
pub fn sides(text: &str) -> [String; 2] {
    [format!(r#"TRIM(LEFT({text},FIND("..",{text}&"..")-1))"#), format!(r#"TRIM(MID({text},FIND("..",{text})+2,999))"#)]
}

/// A score without its note, with two dots for any range. Under `levels` it is always text.
pub fn bare_score(plan: &mut Plan, input: Input, levels: &[Level]) -> String {
    if let Ok(Value::Object(mut parts)) = serde_json::from_str(&input.text) {
        plan.fixed.push(vec![input]);
        parts.retain(|key, _| ![NOTE.key, SOURCE.key].contains(&key.as_str()));
        let names: Vec<&str> = levels.iter().map(|level| level.name.as_str()).collect();
        return format!(r#""{}""#, cell_text(&parts.into(), &names).replace('"', r#""""#));
    }
    let cell = input.address;
    let mut text = format!(r#"SUBSTITUTE(TRIM(LEFT({cell},FIND("//",{cell}&"//")-1)),"...","..")"#);
    if levels.iter().all(|level| !level.name.contains(" to ")) {
        text = format!(r#"SUBSTITUTE({text}," to ","..")"#);
    }
    if levels.is_empty() { format!("IF(ISNUMBER({cell}),{cell},{text})") } else { text }
}
