//! What it would take for a loser to win: the nearest score, in one cell, at which it draws level with the best.

use serde::{Deserialize, Serialize};

use super::cell::{Cell, Span};
use super::exclusion::{MustHaves, Standing};
use super::methods::Runs;
use super::{Analysis, Criterion, Direction, Model};
use crate::base::error::{Error, ErrorKind, Result};
use crate::base::limits;
use crate::base::number::{Computed, Number, Rounding, Tolerance};
use crate::base::words::{did_you_mean, or_list, quoted, quoted_list};
use crate::base::work::Work;

/// The search goes out in strides, each four times the last, from a 256th of the size of the scores.
const STRIDES: u32 = 24;
const FIRST_STRIDE: Number = Number::new(390_625, 8);
/// The usual count of rankings for one criterion.
const TRIALS: usize = 60;

/// A score that is enough, with its level if it is one.
pub type Remedy = (Number, Cell);

/// A round figure may ask for this much more than the change that is needed.
const MOST_OVERSHOOT: Number = Number::new(5, 1);

/// A change to one typed score that puts an option first, as people are told of it.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Offer {
    pub criterion: String,
    pub from: String,
    pub to: String,
    /// The new score as a model holds it.
    pub score: String,
    pub only_draws_level: bool,
}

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

    /// Those of `to_win` that can be typed, each as a round figure if one that is near wins outright.
    pub fn offers(&self, option: usize, work: Work) -> Result<Vec<Offer>> {
        let remedies = self.to_win(option, work.stage(0, 90))?;
        let mut trial = Trial::new(self, option, work.stage(90, 100))?;
        let mut offers = Vec::new();
        for (index, (criterion, remedy)) in self.ranked.criteria.iter().zip(remedies).enumerate() {
            let Some((exact, cell)) = remedy.filter(|_| criterion.formula.is_none()) else { continue };
            trial.choose(index)?;
            let figures = match criterion.level_in(&cell) {
                Some(_) => vec![exact],
                None => round_figures(criterion, criterion.values[option], exact)?,
            };
            let mut first_that_wins = |must_be_alone| {
                trial.must_be_alone = must_be_alone;
                figures.iter().copied().find(|&score| trial.wins_with(score, cell.clone()))
            };
            let (outright, level) = (first_that_wins(true), first_that_wins(false));
            trial.put_back();
            offers.extend(outright.or(level).map(|score| Offer {
                criterion: criterion.name.clone(),
                from: criterion.shown_at(option),
                to: criterion.shown_cell(score, &cell),
                score: criterion.level_in(&cell).map_or_else(|| score.to_string(), String::from),
                only_draws_level: outright.is_none(),
            }));
        }
        work.go_on()?;
        Ok(offers)
    }

    /// Those of `to_win` in a sentence.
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
    /// Whether drawing level is too little.
    must_be_alone: bool,
    work: Work<'a>,
}

impl<'a> Trial<'a> {
    fn new(analysis: &'a Analysis, option: usize, work: Work<'a>) -> Result<Self> {
        let model = Model::clone(&analysis.ranked);
        let (must_haves, moved) = (MustHaves::of(&model)?, (0..model.criteria.len()).collect());
        let rest = vec![Number::ZERO; model.options.len()];
        let mut trial =
            Self { analysis, model, must_haves, option, moved, totals: Vec::new(), rest, must_be_alone: false, work };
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

    /// Makes this the criterion that is tried.
    fn choose(&mut self, index: usize) -> Computed<()> {
        self.moved = [vec![index], self.model.followers_of(index)].concat();
        if self.model.is_sum() {
            self.rest = self.with_moved(&self.totals, |part| -part)?;
        }
        Ok(())
    }

    fn put_back(&mut self) {
        for &moved in &self.moved {
            let (criterion, option) = (&self.analysis.ranked.criteria[moved], self.option);
            self.model.criteria[moved].set(option, criterion.values[option], criterion.cell(option).clone());
        }
    }

    fn remedy(&mut self, index: usize) -> Computed<Option<Remedy>> {
        let original = &self.analysis.ranked.criteria;
        self.choose(index)?;
        if self.model.is_sum() && self.moved.iter().all(|&moved| self.analysis.shares[moved].is_zero()) {
            return Ok(None);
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
        self.put_back();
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
        let is_enough = |first: Vec<usize>| first.contains(&option) && !(self.must_be_alone && first.len() > 1);
        if !model.is_sum() {
            let scoring = model.score(&self.analysis.dials, self.work.part(0, usize::MAX))?;
            return Ok(is_enough(scoring.tolerance().highest(scoring.merits())));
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
        Ok(is_enough(Tolerance::for_size(totals.iter().copied()).highest(&totals)))
    }
}

/// Scores at or a little past `exact`, as seen from `present`, the roundest first.
fn round_figures(criterion: &Criterion, present: Number, exact: Number) -> Computed<Vec<Number>> {
    if criterion.is_yes_or_no && criterion.levels().is_empty() {
        return Ok(vec![Number::ONE.minus(present)?]);
    }
    let change = exact.minus(present)?;
    let (rounding, step) =
        if change.is_negative() { (Rounding::Floor, -Number::ONE) } else { (Rounding::Ceiling, Number::ONE) };
    let mut figures = Vec::new();
    for places in -size_of(criterion).magnitude()..=places_for(criterion).cast_signed() {
        let round = exact.rounded_by(rounding, places)?;
        figures.push(round);
        // A round score at which the option only draws level has a neighbour at which it wins.
        figures.extend((round == exact).then(|| round.plus(step.shifted(-places)?)).transpose()?);
    }
    let (allowed, ends) = (change.abs().times(MOST_OVERSHOOT)?, criterion.curve().map(|curve| curve.ends()));
    let may_be_negative = criterion.reach().0.is_negative();
    figures.retain(|figure| {
        figure.minus(exact).is_ok_and(|excess| excess.abs() <= allowed)
            && (may_be_negative || !figure.is_negative())
            && ends.is_none_or(|[low, high]| (low..=high).contains(figure))
    });
    figures.push(exact);
    figures.dedup();
    Ok(figures)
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
