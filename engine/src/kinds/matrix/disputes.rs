//! The pooled scores on which raters are far apart, and whether siding with one of them would change the winner.

use std::cmp::Reverse;

use super::cell::Cell;
use super::pool::{Mark, Rating};
use super::{Analysis, Criterion};
use crate::base::error::{ErrorKind, Result};
use crate::base::limits;
use crate::base::number::{Computed, Number, extremes};
use crate::base::words::{and_list, counted};
use crate::base::work::Work;

/// Raters are far apart when more than one of this many parts of the scale is between them.
const PARTS_OF_A_SCALE: Number = Number::new(3, 0);
const FEWEST_TRIED: usize = 3;
/// A verdict that leaves scores untried says less, so this goes further than warnings do.
const TRIAL_WORK: usize = 10 * limits::WARNING_WORK;

#[derive(Default)]
pub struct Disputes {
    /// Widest first. An agreed score is in none.
    pub found: Vec<Dispute>,
    /// The scores on which raters differ at all, and how many of those the work limit let be tried.
    differing: usize,
    tried: usize,
    /// If one rater alone replaced a shared score, and the winner hangs on that, a sentence that says so.
    pub lone_change: Option<String>,
}

pub struct Dispute {
    /// Its place among the ratings.
    pub rating: usize,
    /// The lowest and the highest of the marks that have influence.
    pub ends: [Mark; 2],
    /// What would happen if one rater's score stood in place of the mean, if that is another result.
    pub upset: Option<String>,
    pub was_tried: bool,
}

impl Disputes {
    /// `raters` has each member's name, or `None` for one who has no influence.
    pub fn of(analysis: &Analysis, ratings: &[Rating], raters: &[Option<&str>], work: Work) -> Result<Self> {
        let mut gaps = Vec::new();
        for (index, rating) in ratings.iter().enumerate().filter(|(_, rating)| !rating.is_agreed) {
            let counting = || rating.marks.iter().filter(|mark| raters[mark.member].is_some());
            let ends = counting().min_by_key(|mark| mark.value).zip(counting().rev().max_by_key(|mark| mark.value));
            if let Some((low, high)) = ends.filter(|(low, high)| low.value != high.value) {
                gaps.push((gap(&analysis.whole.criteria[rating.criterion], counting())?, index, [low, high]));
            }
        }
        gaps.sort_by_key(|(gap, ..)| Reverse(*gap));
        let cells = analysis.whole.options.len() * analysis.whole.criteria.len();
        let allowed = TRIAL_WORK / analysis.whole.work_to_score().max(cells).saturating_mul(2);
        let allowed = allowed.max(FEWEST_TRIED);
        let lone_change = lone_change(analysis, ratings, raters, allowed, work);
        let mut disputes =
            Self { found: Vec::new(), differing: gaps.len(), tried: allowed.min(gaps.len()), lone_change };
        for (done, (gap, rating, ends)) in gaps.into_iter().enumerate() {
            work.reach(done, disputes.differing)?;
            let was_tried = done < disputes.tried;
            let mut tried = ends.into_iter().filter(|_| was_tried);
            let upset = tried.find_map(|mark| {
                upset(analysis, &ratings[rating], mark, raters[mark.member]?, work.part(done, disputes.differing))
            });
            if upset.is_some() || gap.times(PARTS_OF_A_SCALE)?.settled() > Number::ONE {
                disputes.found.push(Dispute { rating, ends: ends.map(Mark::clone), upset, was_tried });
            }
        }
        work.go_on()?;
        Ok(disputes)
    }

    pub fn first_upset(&self) -> Option<&str> {
        self.found.iter().find_map(|dispute| dispute.upset.as_deref())
    }

    pub fn in_words(&self) -> String {
        let disputed = match self.found.len() {
            0 => "No score is disputed".into(),
            count => format!("{} disputed", counted(count, "score is", "scores are")),
        };
        match self.first_upset() {
            Some(upset) => format!("{disputed}, and that could change the winner: {upset}."),
            None if self.tried < self.differing => format!(
                "{disputed}. None of the {} widest gaps alone could change the winner; the other {} were not tried.",
                self.tried,
                self.differing - self.tried
            ),
            None if self.found.is_empty() => format!("{disputed}."),
            None => format!("{disputed}, but no one dispute could change the winner."),
        }
    }
}

/// As a part of the criterion's fixed scale, or else of the largest of the scores.
fn gap<'a>(criterion: &Criterion, marks: impl Iterator<Item = &'a Mark>) -> Computed {
    let worth = |mark: &Mark| criterion.curve().map_or(Ok(mark.value), |curve| curve.value(mark.value));
    let (least, most) = extremes(marks.map(worth).collect::<Computed<Vec<_>>>()?);
    if criterion.has_fixed_scale() {
        return most.minus(least);
    }
    let (lowest, highest) = extremes(criterion.values.iter().copied().chain([least, most, Number::ZERO]));
    most.minus(least)?.over(highest.minus(lowest)?)
}

/// Nobody disputes a price that one rater mistyped, since the others left it as it was.
fn lone_change(
    analysis: &Analysis,
    ratings: &[Rating],
    raters: &[Option<&str>],
    most: usize,
    work: Work,
) -> Option<String> {
    let changes = ratings.iter().filter(|rating| !rating.is_agreed).filter_map(|rating| {
        let mut counting = rating.marks.iter().filter_map(|mark| Some((mark, raters[mark.member]?)));
        let (only, shared) = (counting.next().filter(|_| counting.next().is_none())?, rating.shared.as_ref()?);
        (only.0.value != shared.0).then_some((rating, only, shared))
    });
    changes.take(most).find_map(|(rating, (mark, rater), (value, cell))| {
        let outcome = outcome_with(analysis, rating, *value, cell, work.part(0, most))?;
        let (option, criterion) = (&analysis.whole.options[rating.option], &analysis.whole.criteria[rating.criterion]);
        let (shared, own) = (criterion.shown_cell(*value, cell), criterion.shown_cell(mark.value, &mark.cell));
        Some(format!(
            "{rater} alone changed {} for {option} from {shared} to {own}: without that, {outcome}.",
            criterion.name
        ))
    })
}

fn upset(analysis: &Analysis, rating: &Rating, mark: &Mark, rater: &str, work: Work) -> Option<String> {
    let outcome = outcome_with(analysis, rating, mark.value, &mark.cell, work)?;
    let (option, criterion) = (&analysis.whole.options[rating.option], &analysis.whole.criteria[rating.criterion]);
    let score = criterion.shown_cell(mark.value, &mark.cell);
    Some(format!("if {option} had {score} for {}, as {rater} says, {outcome}", criterion.name))
}

/// What would happen with another score in a rated cell, if that is another result.
fn outcome_with(analysis: &Analysis, rating: &Rating, value: Number, cell: &Cell, work: Work) -> Option<String> {
    let mut model = (*analysis.whole).clone();
    model.criteria[rating.criterion].set(rating.option, value, cell.clone());
    model.work_out_formulas().ok()?;
    let leaders = |found: &Analysis| found.leaders().map(|option| found.positions[option]).collect::<Vec<_>>();
    match Analysis::of_places(model, work) {
        Ok(changed) if leaders(&changed) == leaders(analysis) => None,
        Ok(changed) => {
            let names = and_list(changed.leaders().map(|option| changed.name(option)));
            Some(format!("{names} would {}", if changed.is_tie() { "tie" } else { "win" }))
        }
        Err(error) => (error.kind == ErrorKind::NoEligibleOption).then(|| "no option would be left".into()),
    }
}
