//! The words of the questions that set weights, and of their answers.

use weighpoint::unstable::base::number::Number;
use weighpoint::unstable::base::words::and_list;
use weighpoint::unstable::document::Document;
use weighpoint::unstable::document::table::Axis;
use weighpoint::unstable::kinds::matrix::edit::elicitation::{Interview, Subject};
use weighpoint::unstable::kinds::matrix::edit::{self, TABLE};
use weighpoint::unstable::kinds::matrix::{fields, score_path};

/// Steps of the scale from 1 to 9. A suggestion may fall between them.
const STRENGTHS: [(u32, &str); 4] = [(2, "slightly"), (3, "somewhat"), (5, "much"), (9, "vastly")];

pub struct Answer {
    pub words: String,
    pub is_chosen: bool,
    pub give: Box<dyn Fn(&mut Interview)>,
}

/// "Salary (£51,250 to £72,000)": a weight is only the worth of that range.
fn with_range(document: &Document, subject: &Subject, interview: &Interview, index: usize) -> String {
    let name = &interview.names[index];
    if !subject.is_weights() {
        return name.clone();
    }
    let Some(index) = TABLE.position(document, Axis::Columns, name) else {
        let rows = edit::shares(document);
        let inside = rows.iter().filter(|row| row.parent.is_some_and(|parent| rows[parent].name == *name));
        return format!("{name} ({})", and_list(inside.map(|row| row.name.as_str())));
    };
    let criterion = document.criterion(index);
    if let [worst, .., best] = criterion.levels()[..] {
        return format!("{name} ({worst} to {best})");
    } else if criterion.has_fixed_scale() {
        return format!("{name} ({})", edit::typed_scale(document, index).replace("..", " to "));
    }
    let cells = TABLE.names(document, Axis::Rows).into_iter().map(|option| score_path(&option, name));
    let parts = [fields::VALUE, fields::LOW, fields::HIGH];
    let paths = cells.flat_map(|cell| parts.map(|part| part.within(&cell)).into_iter().chain([cell]));
    let cells: Vec<(Number, String)> = paths.filter_map(|path| Some((document.number(&path)?, path))).collect();
    let shown = |(value, path): &(Number, String)| match document.typed_number(path) {
        typed if typed.contains(|c: char| c.is_ascii_digit()) => value.with_unit(&criterion.unit()),
        word => word,
    };
    match cells.iter().min().zip(cells.iter().max()) {
        Some((least, most)) if least.0 < most.0 => format!("{name} ({} to {})", shown(least), shown(most)),
        Some((only, _)) => format!("{name} (always {})", shown(only)),
        None => name.clone(),
    }
}

/// "Salary matters much more than Commute (5×)".
pub fn judgment(subject: &Subject, interview: &Interview, [a, b]: [usize; 2], ratio: Number) -> String {
    let inverse = Number::ONE.over(ratio).unwrap_or_default();
    let (a, b, strength) = if ratio < Number::ONE { (b, a, inverse) } else { (a, b, ratio) };
    let (a, b, strength) = (&interview.names[a], &interview.names[b], strength.significant(3));
    let degree = STRENGTHS
        .iter()
        .rev()
        .find(|(least, _)| Number::new(*least, 0) <= strength)
        .map_or("slightly", |&(_, word)| word);
    match (subject.is_weights(), strength == Number::ONE) {
        (true, true) => format!("{a} and {b} matter equally"),
        (true, false) => format!("{a} matters {degree} more than {b} ({strength}×)"),
        (false, true) => format!("{a} and {b} are equally good"),
        (false, false) => format!("{a} is {degree} better than {b} ({strength}×)"),
    }
}

pub fn question(document: &Document, subject: &Subject, interview: &Interview, step: usize) -> (String, Vec<Answer>) {
    let named = |index: usize| with_range(document, subject, interview, index);
    if interview.is_by_order {
        let answer = |index: usize| Answer {
            words: named(index),
            is_chosen: interview.order.get(step) == Some(&index),
            give: Box::new(move |interview| interview.place(step, index)),
        };
        let among = if step == 0 { "Which" } else { "Of the rest, which" };
        let asked = match subject {
            Subject::Weights | Subject::WeightsIn(_) => {
                format!("{among} would you most want to move from its worst to its best?")
            }
            Subject::Scores(criterion) => format!("{among} is best on {criterion}?"),
        };
        return (
            asked,
            (0..interview.names.len()).filter(|index| !interview.order[..step].contains(index)).map(answer).collect(),
        );
    }
    let [a, b] = interview.pairs[step].0;
    let (a, b) = (a.min(b), a.max(b));
    let asked = match subject {
        Subject::Weights | Subject::WeightsIn(_) => {
            format!("Which difference matters more: {} or {}?", named(a), named(b))
        }
        Subject::Scores(criterion) => format!("Which is better on {criterion}: {} or {}?", named(a), named(b)),
    };
    let given = interview.ratio(step).map(|ratio| judgment(subject, interview, interview.pairs[step].0, ratio));
    let answer = |(pair, strength): ([usize; 2], u32)| {
        let (ratio, words) = (Number::new(strength, 0), judgment(subject, interview, pair, Number::new(strength, 0)));
        Answer {
            is_chosen: given.as_ref() == Some(&words),
            words,
            give: Box::new(move |interview| interview.set_ratio(step, pair, ratio)),
        }
    };
    let [for_a, for_b] = [[a, b], [b, a]].map(|pair| STRENGTHS.map(|(strength, _)| (pair, strength)));
    (asked, for_a.into_iter().rev().chain([([a, b], 1)]).chain(for_b).map(answer).collect())
}

/// One for each question.
pub fn answers_given(subject: &Subject, interview: &Interview) -> Vec<String> {
    let said = |step: usize| match interview.is_by_order {
        true => Some(interview.names[*interview.order.get(step)?].clone()),
        false => Some(judgment(subject, interview, interview.pairs[step].0, interview.ratio(step)?)),
    };
    (0..interview.questions()).map(|step| said(step).unwrap_or_default()).collect()
}
