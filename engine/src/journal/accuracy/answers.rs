//! Predictions that come true or do not, and so score 100 or 0.

use super::score::Accuracy;
use super::wording::{DENIALS, is_among};
use crate::base::words::quoted;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Form {
    /// After a denial, "no" may agree with it or not.
    YesOrNo,
    TrueOrFalse,
    /// Says how the prediction fared, whatever it was.
    Verdict,
}

const ANSWERS: [(Form, [&str; 2]); 3] = [
    (Form::YesOrNo, ["no,nein,non", "yes,ja,oui,sí"]),
    (Form::TrueOrFalse, ["false", "true"]),
    (
        Form::Verdict,
        ["did not come true,it did not come true,didn't come true,it didn't come true", "came true,it came true"],
    ),
];
const NEGATIVES: &str = "no none nobody nothing without zero 0 0%";

fn read(clause: &str) -> Option<(bool, Form)> {
    let clause = clause.trim().to_lowercase().replace('’', "'");
    ANSWERS.into_iter().find_map(|(form, sides)| {
        Some((sides.iter().position(|words| words.split(',').any(|word| word == clause))? == 1, form))
    })
}

/// An answer has a clause to itself: "No, it slipped" is one, and "no outages" and "No. 1" are not.
fn opening(text: &str) -> Option<(bool, Form, &str)> {
    let marks = text.find([',', ';', ':', '.', '!', '(', '–', '—']).into_iter().chain(text.find(" - "));
    let (first, rest) = text.split_at(marks.min().unwrap_or(text.len()));
    let is_a_number =
        rest.strip_prefix('.').is_some_and(|rest| rest.trim_start().starts_with(|c: char| c.is_ascii_digit()));
    read(first).filter(|_| !is_a_number).map(|(answer, form)| (answer, form, rest))
}

/// The answer that a text opens with, if any, and the rest of it.
pub fn split(text: &str) -> (Option<bool>, &str) {
    opening(text).map_or((None, text), |(answer, _, rest)| (Some(answer), rest))
}

pub fn is_negative(text: &str) -> bool {
    let text = text.to_lowercase().replace("n't", " not").replace("n’t", " not");
    let mut words = text.split(|c: char| !c.is_alphanumeric() && !".%".contains(c)).map(|word| word.trim_matches('.'));
    words.any(|word| word != "t" && (is_among(word, DENIALS) || is_among(word, NEGATIVES)))
}

/// `None` if `actual` is no answer.
pub fn compare(predicted: &str, actual: &str) -> Option<Result<Accuracy, String>> {
    let (answer, form, _) = opening(actual)?;
    // As in "Will they renew? No".
    let closing = || read(predicted.trim_end_matches(['.', '!', ' ']).rsplit(['?', ':', '=']).next()?);
    let expected = split(predicted).0.or_else(|| closing().map(|(answer, _)| answer));
    let came_true = match (form, expected) {
        (Form::Verdict, _) => answer,
        (_, Some(expected)) => answer == expected,
        (Form::YesOrNo, None) if is_negative(predicted) => {
            return Some(Err(format!("after {}, a yes or a no could mean either", quoted(predicted))));
        }
        (_, None) => answer,
    };
    let working = format!("the answer that it {}", if came_true { "came true" } else { "did not come true" });
    Some(Ok(Accuracy { score: if came_true { 100 } else { 0 }, working: Some(working) }))
}
