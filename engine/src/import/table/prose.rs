//! Weights that a note gives in a sentence or a list, and not in a table.

use super::labels;
use crate::base::number::Number;
use crate::base::number::typed::{DecimalMark, Typed};

const LONGEST_LINE: usize = 600;
const MOST_LINES: usize = 40;

/// As rows of a name and a weight, if the lines of one paragraph have shares that add up to a whole.
pub fn weights(paragraph: &[&str]) -> Option<Vec<Vec<String>>> {
    let lines = paragraph.iter().take(MOST_LINES).filter(|line| line.len() <= LONGEST_LINE);
    let pieces = lines.flat_map(|line| line.split(", ")).flat_map(|piece| piece.split([';', '·']));
    let entries: Vec<(String, &str, Number)> =
        pieces.flat_map(|piece| piece.split(" and ")).filter_map(entry).collect();
    let total = Number::sum(entries.iter().map(|(.., share)| *share)).ok()?;
    let rows = entries.into_iter().map(|(name, weight, _)| vec![name, weight.to_owned()]);
    let rows: Vec<Vec<String>> = [vec!["Criterion".into(), "Weight".into()]].into_iter().chain(rows).collect();
    (rows.len() > 2 && total == Number::ONE).then_some(rows)
}

/// The name, the weight as typed and its share, of `Weights: Cost (25%)` or `- **Cost**: 0.25`.
fn entry(piece: &str) -> Option<(String, &str, Number)> {
    let share = |word: &str| {
        let typed = Typed::read(word).filter(|typed| typed.unit == "%" || word.starts_with("0."))?;
        typed.value(DecimalMark::Point).shifted(if typed.unit == "%" { -2 } else { 0 }).ok()
    };
    let words = piece.split([' ', '(', ')', '*', '=', ':', '×', '`']).map(|word| word.trim_end_matches('.'));
    let (weight, share) = words.into_iter().find_map(|word| Some((word, share(word)?)))?;
    let (before, after) = piece.split_once(weight)?;
    let name = |text: &str| {
        let last =
            text.rsplit(':').find(|part| part.contains(char::is_alphabetic) && !labels::mentions_weights(part))?;
        Some(last.trim_matches(|c: char| !c.is_alphabetic()).replace('*', ""))
    };
    Some((
        name(before.trim_end_matches([' ', ':']).trim_end_matches("(weight")).or_else(|| name(after))?,
        weight,
        share,
    ))
}
