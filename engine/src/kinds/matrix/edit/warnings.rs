//! A matrix document's warnings: which are open, and how each is cured or settled.

use serde_json::{Value, json};

use super::lists::{DOUBTS, KEYS, MIXES, REVERSALS, STRAYS, STRETCHES, WINNERS, add_to_list, kept_list, set_list};
use super::{SCALING, TABLE, clear_weight, counted, directions, tidy};
use crate::base::keyword::Keyword;
use crate::base::notes::Notes;
use crate::base::warning::{Cure, Doubt, Warning};
use crate::base::words::and_list;
use crate::base::work::Work;
use crate::document::table::Axis;
use crate::document::{Document, Kind};
use crate::kinds::matrix::fields;
use crate::kinds::matrix::methods::DEFAULT;
use crate::kinds::matrix::warnings::{self, Ranked};
use crate::kinds::matrix::{Analysis, Direction, Model, Normalization, edit};

/// The list in which a settled warning is kept, and its entry there. The other types leave no cause once settled.
fn record_of(doubt: &Doubt) -> Option<([&'static str; 2], &str)> {
    match doubt {
        Doubt::OffScale { criterion } => Some((STRAYS, criterion)),
        Doubt::MixedScales { criterion } => Some((MIXES, criterion)),
        Doubt::StretchedDifference { criterion } => Some((STRETCHES, criterion)),
        Doubt::RankReversal { option } => Some((REVERSALS, option)),
        // By the key alone, since its path changes when a criterion moves.
        Doubt::UnknownKey { path } => Some((KEYS, path.rsplit('/').next()?)),
        Doubt::DoubtfulFigure { path } | Doubt::TooFewDraws { path } => Some((KEYS, path)),
        _ => None,
    }
}

/// Keeps the options that an imported sheet's own totals or ranks put first.
/// While the model puts another first, that is a `totals_disagree` warning.
pub fn set_sheet_winners<'a>(document: &mut Document, winners: impl IntoIterator<Item = &'a str>) {
    set_list(document, WINNERS, winners.into_iter().map(Value::from).collect());
}

/// Keeps a doubt about how a sheet was read, which is a `doubtful_reading` warning until it is settled.
pub fn add_reading_doubt(document: &mut Document, message: &str, hint: &str) {
    add_to_list(document, DOUBTS, json!({"message": message, "hint": hint}));
}

/// The warnings that are not settled, gravest first. A model with no result has only the doubts about its reading.
/// This solves the model: a `Solved` has the same warnings already.
pub fn unsettled(document: &Document) -> Vec<Warning> {
    if document.kind() != Kind::Matrix {
        return reading_doubts(document);
    }
    let mut tidied = document.clone();
    tidy(&mut tidied);
    let tidied = counted(&tidied);
    match edit::read(&tidied, &mut Notes::default()).and_then(|matrix| Analysis::of_places(matrix, Work::FULL)) {
        Ok(analysis) => unsettled_about(&tidied, &analysis, Work::FULL),
        Err(_) => reading_doubts(document),
    }
}

/// The same, for the result of this document's model or of its group.
pub fn unsettled_about(document: &Document, result: &dyn Ranked, work: Work) -> Vec<Warning> {
    let mut found = reading_doubts(document);
    found.extend(disagreement_with_sheet(document, result, work));
    found.extend(warnings::unknown_keys(document.model(), &[]));
    let names = TABLE.names(document, Axis::Columns);
    let open: Vec<&str> = directions::assumed_benefits(document).into_iter().map(|index| &*names[index]).collect();
    found.extend(warnings::open_directions(result, &open, work));
    found.extend(warnings::of_result(result, work));
    found.retain(|warning| !is_settled(document, warning));
    found
}

pub(crate) fn is_settled(document: &Document, warning: &Warning) -> bool {
    record_of(&warning.doubt).is_some_and(|(list, entry)| kept_list(document, list).iter().any(|kept| kept == entry))
}

pub fn reading_doubts(document: &Document) -> Vec<Warning> {
    let warning = |doubt: &Value| {
        let (message, hint) = (doubt["message"].as_str()?.into(), doubt["hint"].as_str().unwrap_or_default().into());
        Some(Warning { doubt: Doubt::DoubtfulReading, message, hint, cure: None })
    };
    kept_list(document, DOUBTS).iter().filter_map(warning).collect()
}

fn disagreement_with_sheet(document: &Document, result: &dyn Ranked, work: Work) -> Option<Warning> {
    let theirs: Vec<&str> = kept_list(document, WINNERS).iter().filter_map(Value::as_str).collect();
    let ours = result.winners();
    if theirs.is_empty() || ours.iter().all(|winner| theirs.contains(winner)) {
        return None;
    }
    let summed = result.winners_if(work, &added_up_as_typed);
    let sum_agrees = summed.is_some_and(|winners| winners.iter().all(|winner| theirs.contains(&winner.as_str())));
    let hint = if sum_agrees {
        "The sheet adds up the scores as typed, with higher as better throughout. Check which is meant."
    } else {
        "Check the weights, scores and directions against the sheet, and the sheet's own formulas."
    };
    Some(Warning {
        doubt: Doubt::TotalsDisagree,
        message: format!(
            "The sheet's own totals or ranks put {} first, but this model puts {} first.",
            and_list(theirs),
            and_list(ours)
        ),
        hint: hint.into(),
        cure: sum_agrees.then_some(Cure::AddUpAsTyped),
    })
}

/// Keeps the model as it is, and remembers that the person has seen this warning.
pub fn settle(document: &mut Document, warning: &Warning) {
    match &warning.doubt {
        Doubt::DoubtfulDirection { criterion } => {
            direct(document, criterion, Direction::Benefit);
            // A cure that was just declined is not offered again under another warning.
            let is_repeat =
                |other: &Warning| matches!(other.doubt, Doubt::MixedScales { .. }) && other.cure == warning.cure;
            unsettled(document).into_iter().filter(is_repeat).for_each(|repeat| settle(document, &repeat));
        }
        Doubt::TotalsDisagree => set_list(document, WINNERS, Vec::new()),
        Doubt::DoubtfulReading => {
            let others = kept_list(document, DOUBTS).iter().filter(|doubt| doubt["message"] != warning.message);
            set_list(document, DOUBTS, others.cloned().collect());
        }
        doubt => record_of(doubt).into_iter().for_each(|(list, entry)| add_to_list(document, list, entry.into())),
    }
}

pub fn cure(document: &mut Document, cure: &Cure) {
    match cure {
        Cure::LowerIsBetter { criterion } => direct(document, criterion, Direction::Cost),
        Cure::Rescale => document.set_text(SCALING, Normalization::MinMax.name()),
        Cure::RatioScaling => document.set_text(SCALING, Normalization::Ratio.name()),
        Cure::NoWeight { criterion } => {
            let Some(index) = TABLE.position(document, Axis::Columns, criterion) else { return };
            clear_weight(document, index);
        }
        Cure::RemoveOption { option } => {
            let Some(index) = TABLE.position(document, Axis::Rows, option) else { return };
            TABLE.remove(document, Axis::Rows, index);
        }
        Cure::RenameKey { parent, from, to } => {
            document.rename_key(parent, from, Some(to));
            tidy(document);
            directions::fit_scaling(document);
        }
        Cure::AddUpAsTyped => {
            for index in 0..TABLE.count(document, Axis::Columns) {
                document.set_text(&document.criterion(index).path(fields::DIRECTION), Direction::Benefit.name());
            }
            document.set("/method", None);
            document.set_text(SCALING, Normalization::None.name());
            // Warning of the sum that was just asked for would lead back to where this began.
            for warning in
                unsettled(document).iter().filter(|warning| matches!(warning.doubt, Doubt::MixedScales { .. }))
            {
                settle(document, warning);
            }
        }
    }
}

fn direct(document: &mut Document, criterion: &str, direction: Direction) {
    let Some(index) = TABLE.position(document, Axis::Columns, criterion) else { return };
    if direction == Direction::Cost {
        turn_rising_scale(document, &document.criterion(index).path(fields::SCALE));
    }
    document.set_text(&document.criterion(index).path(fields::DIRECTION), direction.name());
    directions::fit_scaling(document);
}

fn turn_rising_scale(document: &mut Document, scale: &str) {
    let [worst, best] = [fields::WORST, fields::BEST].map(|end| end.within(scale));
    let Some((low, high)) = document.number(&worst).zip(document.number(&best)).filter(|(low, high)| low < high) else {
        return;
    };
    let [as_worst, as_best] = [&best, &worst].map(|end| document.typed_number(end));
    document.set_typed(&worst, &high.to_string(), &as_worst);
    document.set_typed(&best, &low.to_string(), &as_best);
}

fn added_up_as_typed(matrix: &Model) -> Model {
    let mut summed = Model { method: DEFAULT, normalization: Normalization::None, ..matrix.clone() };
    summed.criteria.iter_mut().for_each(|criterion| criterion.direction = Direction::Benefit);
    summed
}
