//! Changing a criterion's scale, and proposing fixed ones.

use serde_json::Value;

use super::scores::{self, enter_scale, typed_scale};
use super::{CriterionView, TABLE, directions, panel, remarks, weights};
use crate::base::cursor::Cursor;
use crate::base::error::{Error, ErrorKind, Result, pointer};
use crate::base::json;
use crate::base::notes::Notes;
use crate::base::number::typed::{DecimalMark, Typed};
use crate::base::number::{Computed, Number, Rounding, extremes};
use crate::base::warning::{Doubt, Warning};
use crate::base::words::quoted;
use crate::document::Document;
use crate::document::table::Axis;
use crate::kinds::matrix::fields::{self, AGREED, HIGH, LOW, MAX, MEMBERS, MIN, REQUIRE, SCALE, VALUE};
use crate::kinds::matrix::read::{self, cell::UNKNOWN, scale::read_scale};
use crate::kinds::matrix::value_scale::ValueScale;
use crate::kinds::matrix::{Direction, Model, score_path};

const FIVE: Number = Number::new(5, 0);
const TEN: Number = Number::new(10, 0);

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Proposal {
    pub criterion: String,
    /// As it would be typed. Empty if there are no scores to go by.
    pub scale: String,
    /// What it was made from, in words.
    pub basis: String,
}

/// Which scores a fixed scale makes better. `None` for any other, and for one that has a fault.
pub fn better_when(criterion: &CriterionView) -> Option<&'static str> {
    let scale = checked(criterion.value(SCALE), "").ok()??;
    match scale.rises_and_falls() {
        _ if scale == ValueScale::Ratio => None,
        [true, false] => Some("higher"),
        [false, true] => Some("lower"),
        _ => Some("on target"),
    }
}

fn checked(scale: &Value, name: &str) -> Result<Option<ValueScale>> {
    let record = [(SCALE.key.to_owned(), scale.clone())].into_iter().collect();
    read_scale(&Cursor::root(&record), &quoted(name), &mut Notes::default())
}

/// What is wrong with a criterion's scale, whatever else is wrong with the model.
pub fn fault(criterion: &CriterionView) -> Option<String> {
    let error = checked(criterion.value(SCALE), &criterion.name()).err()?;
    Some(match criterion.value(SCALE) {
        Value::String(_) => {
            "Type it as 0..10, 900..300, Poor < Good, 0=0; 50=0.8; 100=1, target 20 in 16..28, or ratio.".into()
        }
        _ => error.to_string(),
    })
}

/// Enters a scale, and keeps the meaning of what was typed under the earlier one: scores, must-have and direction.
pub fn change(document: &mut Document, criterion: usize, typed: &str, mark: DecimalMark) {
    let view = document.criterion(criterion);
    let levels_of = |view: &CriterionView| view.levels().into_iter().map(str::to_lowercase).collect::<Vec<_>>();
    let (name, old_levels, was_a_cost) = (view.name(), levels_of(&view), better_when(&view) == Some("lower"));
    let (bounds, direction) = ([MIN, MAX].map(|end| end.within(&view.path(REQUIRE))), view.path(fields::DIRECTION));
    let paths: Vec<String> = TABLE.names(document, Axis::Rows).iter().map(|row| score_path(row, &name)).collect();
    let cells: Vec<String> = paths.iter().map(|path| scores::typed_score(document, path, criterion)).collect();
    let mut limits = bounds.each_ref().map(|path| document.typed_number(path));

    enter_scale(document, criterion, typed, mark);
    let view = document.criterion(criterion);
    let (new_levels, unit) = (levels_of(&view), view.unit());
    if !view.has_fixed_scale() && (was_a_cost || old_levels == ["yes", "no"]) {
        document.set_text(&direction, Direction::Cost.name());
    }
    if old_levels.is_empty() == new_levels.is_empty() {
        return;
    }
    // Yes is a word among levels and 1 among numbers, where it is the greater.
    if [&old_levels, &new_levels].iter().any(|levels| **levels == ["yes", "no"]) {
        limits.reverse();
    }
    for (path, limit) in bounds.iter().zip(&limits) {
        match new_levels.is_empty() {
            true => document.enter_number(path, limit, &unit, mark),
            false => document.set_text(path, limit.trim()),
        }
    }
    for (path, cell) in paths.iter().zip(&cells).filter(|(_, cell)| !cell.is_empty()) {
        remarks::kept_through(document, path, |document| {
            scores::enter_cell(document, path, criterion, cell, mark);
        });
    }
}

/// Whether fixed scales would remove the cause of a warning. Other methods rescale whatever they are given.
pub fn would_cure(document: &Document, warning: &Warning) -> bool {
    matches!(warning.doubt, Doubt::StretchedDifference { .. } | Doubt::RankReversal { .. })
        && read::method(document.model()).is_ok_and(|method| method.normalization.is_none())
        && !loose(document, None).is_empty()
}

/// Whether an error asks for fixed scales.
pub fn would_mend(document: &Document, error: &Error) -> bool {
    let cell = document.get(&error.path).map(|cell| cell.get(VALUE.key).unwrap_or(cell));
    let asks = match error.kind {
        ErrorKind::Unsupported => error.path.ends_with(&SCALE.path()) || error.hint.contains("fixed scale"),
        ErrorKind::InvalidScores => cell.is_some_and(is_unknown),
        _ => false,
    };
    asks && !loose(document, Some(error)).is_empty()
}

fn is_unknown(cell: &Value) -> bool {
    json::text_of(cell).is_some_and(|text| text.trim() == UNKNOWN)
}

/// The criteria that have no fixed scale, and either weight or an unknown score. A `ratio` was chosen, as a tender's
/// price is, so an error that is about something else leaves it be.
fn loose(document: &Document, cause: Option<&Error>) -> Vec<usize> {
    let is_loose = |row: &weights::Share| {
        let view = document.criterion_at(row.record.clone());
        let is_meant = |error: &Error| error.path == view.path(SCALE) || error.path.ends_with(&pointer("", &row.name));
        let has_unknowns = || cells(document, &row.name).any(|cell| is_unknown(cell.get(VALUE.key).unwrap_or(cell)));
        !view.has_fixed_scale()
            && (!view.has(SCALE) || cause.is_none_or(is_meant))
            && (row.local.is_positive() || has_unknowns())
    };
    weights::shares(document)
        .into_iter()
        .filter(|row| row.criterion.is_some() && is_loose(row))
        .filter_map(|row| row.criterion)
        .collect()
}

fn tables(document: &Document) -> impl Iterator<Item = &Value> {
    let members = document.beside(MEMBERS.key).as_array().into_iter().flatten().map(|member| &member["scores"]);
    document.get(TABLE.cells).into_iter().chain(members).chain([document.beside(AGREED.key)])
}

/// What anybody has scored on a criterion.
fn cells<'a>(document: &'a Document, criterion: &'a str) -> impl Iterator<Item = &'a Value> {
    let rows = tables(document).filter_map(Value::as_object).flat_map(|table| table.values());
    rows.filter_map(move |row| row.get(criterion))
}

/// A criterion's scores, as far as they say which scale would suit them.
struct Scores {
    name: String,
    unit: String,
    values: Vec<Number>,
    is_cost: bool,
    is_yes_or_no: bool,
    is_rating: bool,
}

impl Scores {
    fn of_all(document: &Document) -> Vec<Self> {
        let has_formulas = document.criteria().any(|criterion| criterion.has(fields::FORMULA));
        let model = has_formulas.then(|| panel::read(document, &mut Notes::default()).ok()).flatten();
        let options = TABLE.names(document, Axis::Rows);
        // Words would not do for a formula or for members, whose scores are numbers.
        let takes_words = !has_formulas && document.beside(MEMBERS.key).is_null();
        let scores = |(index, view)| Self::of(document, &view, &options, takes_words, model.as_ref().zip(Some(index)));
        document.criteria().enumerate().map(scores).collect()
    }

    fn of(
        document: &Document,
        view: &CriterionView,
        options: &[String],
        takes_words: bool,
        computed: Option<(&Model, usize)>,
    ) -> Self {
        let (name, unit, has_formula) = (view.name(), view.unit(), view.has(fields::FORMULA));
        let figures = cells(document, &name).flat_map(|cell| [cell, &cell[VALUE.key], &cell[LOW.key], &cell[HIGH.key]]);
        let values: Vec<Number> = match computed {
            Some((model, index)) if has_formula => model.criteria[index].values.clone(),
            _ if has_formula => Vec::new(),
            _ => figures
                .filter_map(|figure| Some(Typed::read(json::text_of(figure)?)?.value(DecimalMark::Point)))
                .collect(),
        };
        let is_yes_or_no = {
            let paths = options.iter().map(|option| score_path(option, &name));
            let paths = paths.flat_map(|path| [VALUE.within(&path), path]);
            let mut typed = paths.filter_map(|path| Typed::read(&document.typed_number(&path))).peekable();
            typed.peek().is_some() && typed.all(|typed| typed.is_yes_or_no)
        };
        let is_a_step = |value: &Number| {
            (Number::ZERO..=TEN).contains(value) && value.times(Number::TWO).is_ok_and(|twice| twice.places() == 0)
        };
        Self {
            is_rating: unit.is_empty() && !has_formula && !is_yes_or_no && values.iter().all(is_a_step),
            is_yes_or_no: is_yes_or_no && takes_words && !view.has(fields::BUDGET),
            is_cost: view.direction() == Some(Direction::Cost) || better_when(view) == Some("lower"),
            name: name.clone(),
            unit,
            values,
        }
    }

    /// `ratings` are the ends of the scale that the model's ratings share.
    fn proposal(&self, ratings: [Number; 2]) -> Proposal {
        let (least, most) = extremes(self.values.iter().copied());
        let shown = |value: Number| value.significant(6).with_unit(&self.unit);
        let way = if self.is_cost { "lower" } else { "higher" };
        let (scale, basis) = if self.values.is_empty() {
            (String::new(), "It has no figures to go by.".into())
        } else if self.is_yes_or_no {
            (if self.is_cost { "Yes < No" } else { "No < Yes" }.into(), "It is scored Yes or No.".into())
        } else {
            let mut ends = if self.is_rating { ratings } else { self.round_ends().unwrap_or([least, most]) };
            if self.is_cost {
                ends.reverse();
            }
            let basis = format!("Its scores run from {} to {}, and {way} is better.", shown(least), shown(most));
            (format!("{}..{}", ends[0], ends[1]), basis)
        };
        Proposal { criterion: self.name.clone(), scale, basis }
    }

    /// Just outside the scores, and at least half their size apart, so that a small difference stays small.
    fn round_ends(&self) -> Computed<[Number; 2]> {
        let (least, most) = extremes(self.values.iter().copied());
        if [least, most].iter().all(|end| [Number::ZERO, Number::ONE].contains(end)) && self.unit.is_empty() {
            return Ok([Number::ZERO, Number::ONE]);
        }
        let size = Some(least.abs().max(most.abs())).filter(|size| size.is_positive()).unwrap_or(Number::ONE);
        let unit = Number::ONE.shifted(size.magnitude())?;
        let step = if size < unit.times(Number::new(3, 0))? { unit.over(Number::TWO)? } else { unit };
        let beyond = |end: Number, rounding, step: Number| {
            end.over(step.abs())?.rounded_by(rounding, 0)?.times(step.abs())?.plus(step)
        };
        let (mut low, mut high) = (beyond(least, Rounding::Ceiling, -step)?, beyond(most, Rounding::Floor, step)?);
        if !least.is_negative() {
            low = low.max(Number::ZERO);
        }
        if self.unit == "%" && most <= Number::HUNDRED {
            high = high.min(Number::HUNDRED);
        }
        while high.minus(low)?.times(Number::TWO)? < size {
            match least.is_negative() {
                true => high = high.plus(step)?,
                false => low = low.minus(step)?,
            }
        }
        Ok([low, high])
    }
}

fn rating_scale(all: &[Scores]) -> [Number; 2] {
    let ratings = all.iter().filter(|scores| scores.is_rating).flat_map(|scores| scores.values.iter().copied());
    let (least, most) = extremes(ratings);
    [if least < Number::ONE { Number::ZERO } else { Number::ONE }, if most <= FIVE { FIVE } else { TEN }]
}

/// A fixed scale for each criterion that wants one. `cause` is the error that asks for them, if one does.
pub fn proposals(document: &Document, cause: Option<&Error>) -> Vec<Proposal> {
    let (mut all, loose) = (Scores::of_all(document), loose(document, cause));
    all.iter_mut().enumerate().for_each(|(index, scores)| scores.is_rating &= loose.contains(&index));
    let ratings = rating_scale(&all);
    loose.into_iter().map(|index| all[index].proposal(ratings)).collect()
}

/// Gives each criterion its scale. One whose scale is blank stays as it is.
pub fn apply(document: &mut Document, proposals: &[Proposal], mark: DecimalMark) -> Result<()> {
    for Proposal { criterion, scale, .. } in proposals.iter().filter(|proposal| !proposal.scale.trim().is_empty()) {
        let Some(index) = TABLE.position(document, Axis::Columns, criterion) else { continue };
        change(document, index, scale, mark);
        if let Some(fault) = fault(&document.criterion(index)) {
            let message = format!("{} is no scale for {}.", quoted(scale), quoted(criterion));
            return Err(Error::new(ErrorKind::InvalidScale, message, fault));
        }
    }
    directions::fit_scaling(document);
    Ok(())
}

/// Scales to pick from, each as it is typed and with what it is for. The present one is among them.
pub fn ready_made(document: &Document, criterion: usize) -> Vec<(String, String)> {
    let all = Scores::of_all(document);
    let Some(own) = all.get(criterion) else { return Vec::new() };
    let mut offers = vec![(String::new(), "None")];
    if let Some([low, high]) = own.round_ends().ok().filter(|_| !own.values.is_empty()) {
        let middle = low.plus(high).and_then(|sum| sum.over(Number::TWO)).unwrap_or(low);
        let [at_low, at_high] = if own.is_cost { [1, 0] } else { [0, 1] };
        offers.extend([
            (own.proposal(rating_scale(&all)).scale, "From worst to best"),
            (format!("{low}={at_low}; {middle}=0.8; {high}={at_high}"), "Less gain near the best"),
            (format!("target {middle} in {low}..{high}"), "Best at a target"),
        ]);
    }
    let ratings = if own.is_cost { ["5..1", "10..0"] } else { ["1..5", "0..10"] };
    offers.extend(ratings.map(|scale| (scale.into(), "Ratings")));
    let words = ["Poor < Fair < Good < Excellent", "Low < Medium < High", "High < Medium < Low", "No < Yes"];
    offers.extend(words.map(|scale| (scale.into(), "In words")));
    offers.extend([
        (read::scale::RATIO.into(), "A fraction of the best"),
        (typed_scale(document, criterion), "Your own"),
    ]);
    let mut choices: Vec<(String, String)> = Vec::new();
    for (scale, title) in offers {
        if !choices.iter().any(|(other, _)| *other == scale) {
            let text = if scale.is_empty() { title.into() } else { format!("{title}: {scale}") };
            choices.push((scale, text));
        }
    }
    choices
}
