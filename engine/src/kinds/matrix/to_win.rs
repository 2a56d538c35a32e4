//! What it would take for a loser to win: the nearest score, in one cell, at which it draws level with the best.

use super::cell::{Cell, Span};
use super::exclusion::{MustHaves, Standing};
use super::methods::Runs;
use super::{Analysis, Criterion, Direction, Model};
use crate::base::error::{Error, ErrorKind, Result};
use crate::base::limits;
use crate::base::number::{Computed, Number, Tolerance};
use crate::base::words::{did_you_mean, or_list, quoted, quoted_list};
use crate::base::work::Work;

/// The search goes out in strides, each four times the last, from a 256th of the size of the scores.
const STRIDES: u32 = 24;
const FIRST_STRIDE: Number = Number::new(390_625, 8);
/// The usual count of rankings for one criterion.
const TRIALS: usize = 60;

/// A score that is enough, with its level if it is one.
pub type Remedy = (Number, Cell);

impl Analysis {
    /// The ranked option of this name.
    pub fn contender(&self, name: &str) -> Result<usize> {
        if let Some(option) = self.ranked.options.iter().position(|known| known == name) {
            return Ok(option);
        }
        let options = &self.whole.options;
        Err(match self.exclusions.iter().find(|exclusion| options[exclusion.option] == name) {
            Some(exclusion) => Error::invalid(
                format!("{} is ruled out: {}.", quoted(name), exclusion.reason),
                "Ask about an option that meets the must-haves, or relax that one.",
            ),
            None => Error::new(
                ErrorKind::UnknownOption,
                format!("{} is not among the options.", quoted(name)),
                format!(
                    "{}The options are {}.",
                    did_you_mean(name, options.iter().map(String::as_str)),
                    quoted_list(options)
                ),
            ),
        })
    }

    /// One for each criterion, which is `None` if no score would do. Empty for an option in first place.
    pub fn to_win(&self, option: usize, work: Work) -> Result<Vec<Option<Remedy>>> {
        let model = &*self.ranked;
        if model.method.runs == Runs::Unscored {
            let message = format!("{} gives no scores, so there is none to draw level with.", model.method.title);
            return Err(Error::new(
                ErrorKind::Unsupported,
                message,
                "Use the weighted sum, or another method that scores.",
            ));
        }
        if self.leaders().any(|leader| leader == option) {
            return Ok(Vec::new());
        }
        let count = model.criteria.len();
        let each = if model.is_sum() { model.options.len() } else { model.work_to_score() };
        limits::WORK.check(each.saturating_mul(TRIALS * count), "")?;
        let mut trial = Trial::new(self, option, work)?;
        let remedy = |criterion| {
            work.reach(criterion, count)?;
            trial.remedy(criterion)
        };
        let remedies = (0..count).map(remedy).collect::<Computed<_>>()?;
        work.go_on()?;
        Ok(remedies)
    }

    /// The same in a sentence.
    pub fn what_it_takes(&self, option: usize, remedies: &[Option<Remedy>]) -> String {
        let change = |(criterion, remedy): (&Criterion, &Option<Remedy>)| {
            let (value, cell) = remedy.as_ref()?;
            Some(format!(
                "{} from {} to {}",
                criterion.name,
                criterion.shown_at(option),
                criterion.shown_cell(*value, cell)
            ))
        };
        let (name, changes) =
            (self.name(option), or_list(self.ranked.criteria.iter().zip(remedies).filter_map(change)));
        match (remedies.is_empty(), changes.is_empty()) {
            (true, _) => format!("{name} is first already."),
            (false, true) => format!("No change to a single score would put {name} first."),
            (false, false) => format!("{name} would come first, or level, with one change: {changes}."),
        }
    }
}

/// A copy of the model in which one option's scores are tried.
struct Trial<'a> {
    analysis: &'a Analysis,
    model: Model,
    must_haves: MustHaves,
    option: usize,
    /// The criterion that is being tried, and then those whose formulas follow it.
    moved: Vec<usize>,
    /// Under the weighted sum, each option's total over all the criteria, and over those that are not moved.
    totals: Vec<Number>,
    rest: Vec<Number>,
    work: Work<'a>,
}

impl<'a> Trial<'a> {
    fn new(analysis: &'a Analysis, option: usize, work: Work<'a>) -> Result<Self> {
        let model = Model::clone(&analysis.ranked);
        let (must_haves, moved) = (MustHaves::of(&model)?, (0..model.criteria.len()).collect());
        let rest = vec![Number::ZERO; model.options.len()];
        let mut trial = Self { analysis, model, must_haves, option, moved, totals: Vec::new(), rest, work };
        if trial.model.is_sum() {
            trial.totals = trial.with_moved(&trial.rest, |part| part)?;
        }
        Ok(trial)
    }

    /// Totals, with what the moved criteria now give each option added or taken away.
    fn with_moved(&self, totals: &[Number], signed: fn(Number) -> Number) -> Computed<Vec<Number>> {
        let mut totals = totals.to_vec();
        for &index in self.moved.iter().filter(|&&index| self.analysis.shares[index].is_positive()) {
            let valuer = self.model.criteria[index].valuer(self.model.normalization);
            for (option, total) in totals.iter_mut().enumerate() {
                *total = total.plus(signed(self.analysis.shares[index].times(valuer.mean(option)?)?))?;
            }
        }
        Ok(totals)
    }

    fn remedy(&mut self, index: usize) -> Computed<Option<Remedy>> {
        let original = &self.analysis.ranked.criteria;
        self.moved = [vec![index], self.model.followers_of(index)].concat();
        if self.model.is_sum() {
            if self.moved.iter().all(|&moved| self.analysis.shares[moved].is_zero()) {
                return Ok(None);
            }
            self.rest = self.with_moved(&self.totals, |part| -part)?;
        }
        let remedy = match original[index].levels() {
            // A price's scale is ignored.
            [] if self.model.price() == Some(index) => {
                let price = Criterion { scale: None, direction: Direction::Cost, ..original[index].clone() };
                self.nearest_score(&price)?.map(|score| (score, Cell::PLAIN))
            }
            [] => self.nearest_score(&original[index])?.map(|score| (score, Cell::PLAIN)),
            levels => {
                let mut remedies =
                    levels.iter().enumerate().map(|(at, level)| (level.value, Cell::of(Span::Levels([at; 2]))));
                remedies.find(|(value, cell)| self.wins_with(*value, cell.clone()))
            }
        };
        for &moved in &self.moved {
            let criterion = &original[moved];
            self.model.criteria[moved].set(
                self.option,
                criterion.values[self.option],
                criterion.cell(self.option).clone(),
            );
        }
        Ok(remedy)
    }

    fn nearest_score(&mut self, criterion: &Criterion) -> Computed<Option<Number>> {
        let present = criterion.values[self.option];
        // Knowing a range to be its midpoint can be enough.
        if criterion.cell(self.option).is_uncertain() && self.wins_at(present) {
            return Ok(Some(present));
        }
        let is_cost = criterion.direction == Direction::Cost;
        let either_way = criterion.curve().is_some() || self.moved.len() > 1;
        let mut found = Vec::new();
        for is_up in [false, true].into_iter().filter(|is_up| either_way || *is_up != is_cost) {
            let mut lost = present;
            for stop in stops(criterion, present, is_up) {
                if self.wins_at(stop) {
                    let score = self.narrow(lost, stop, places_for(criterion))?;
                    found.push((score.minus(present)?.abs(), score));
                    break;
                }
                lost = stop;
            }
        }
        Ok(found.into_iter().min().map(|(_, score)| score))
    }

    /// The score with this many decimals that wins, and is nearest to one that does not.
    fn narrow(&mut self, mut lost: Number, mut won: Number, places: u32) -> Computed {
        loop {
            let middle = lost.plus(won.minus(lost)?.over(Number::TWO)?)?.rounded(places);
            if middle <= lost.min(won) || middle >= lost.max(won) {
                return Ok(won);
            }
            *if self.wins_at(middle) { &mut won } else { &mut lost } = middle;
        }
    }

    fn wins_at(&mut self, score: Number) -> bool {
        self.wins_with(score, Cell::PLAIN)
    }

    /// A score at which the model has no result wins nothing.
    fn wins_with(&mut self, score: Number, cell: Cell) -> bool {
        self.model.criteria[self.moved[0]].set(self.option, score, cell);
        self.model.work_out(self.option, &self.moved[1..]).is_ok() && self.leads().unwrap_or(false)
    }

    fn leads(&self) -> Result<bool> {
        self.work.go_on()?;
        let (model, option) = (&self.model, self.option);
        for tested in self.must_haves.test(model, option) {
            if let (_, Standing::Fails(_)) = tested? {
                return Ok(false);
            }
        }
        if !model.is_sum() {
            let scoring = model.score(&self.analysis.dials, self.work.part(0, usize::MAX))?;
            return Ok(scoring.tolerance().highest(scoring.merits()).contains(&option));
        }
        let is_refused = |&index: &usize| {
            let criterion = &model.criteria[index];
            criterion.normalization(model.normalization) == super::Normalization::Ratio
                && !criterion.values[option].is_positive()
        };
        if self.moved.iter().any(is_refused) {
            return Ok(false);
        }
        let totals = self.with_moved(&self.rest, |part| part)?;
        Ok(Tolerance::for_size(totals.iter().copied()).highest(&totals).contains(&option))
    }
}

fn size_of(criterion: &Criterion) -> Number {
    let (least, most) = criterion.reach();
    let ends = criterion.curve().into_iter().flat_map(|curve| curve.ends());
    ends.chain([least, most]).map(Number::abs).max().filter(|size| size.is_positive()).unwrap_or(Number::ONE)
}

/// Six decimals, and more for scores so small that those would be coarse.
fn places_for(criterion: &Criterion) -> u32 {
    (5 - size_of(criterion).magnitude()).clamp(6, 26).unsigned_abs()
}

/// The scores to try on one side of the present one, nearest first. Under the weighted sum, and with no formula in
/// between, the option's lead only rises or only falls from one to the next.
fn stops(criterion: &Criterion, present: Number, is_up: bool) -> Vec<Number> {
    let (least, most) = criterion.reach();
    let places = places_for(criterion);
    let mut stops = vec![least, most, Number::ZERO, Number::new(1, places)];
    stops.extend(criterion.require.min.into_iter().chain(criterion.require.max));
    stops.extend(criterion.curve().into_iter().flat_map(|curve| curve.corners()));
    let mut stride = size_of(criterion).times(FIRST_STRIDE);
    for _ in 0..STRIDES {
        let Ok(length) = stride else { break };
        stops.extend(present.plus(if is_up { length } else { -length }).map(|stop| stop.rounded(places)));
        stride = length.times(Number::new(4, 0));
    }
    let ends = criterion.curve().map(|curve| curve.ends());
    stops.retain(|stop| {
        (if is_up { *stop > present } else { *stop < present })
            && (least.is_negative() || !stop.is_negative())
            && ends.is_none_or(|[low, high]| (low..=high).contains(stop))
    });
    stops.sort_unstable_by_key(|stop| if is_up { *stop } else { -*stop });
    stops.dedup();
    stops
}
