//! The analytic hierarchy process, due to Saaty: weights from how many times as important each
//! criterion is as each other.

use serde_json::Value;

pub use super::consistency::{Consistency, Misfit, written};

use super::arguments::named;
use super::{Fit, Way};
use crate::base::error::{Error, Result};
use crate::base::json::{self, Object};
use crate::base::limits;
use crate::base::notes::Notes;
use crate::base::number::{Computed, Number, Tolerance};
use crate::base::words::{and_list, counted, quoted};
use crate::expression::Formula;
use crate::kinds::matrix::weight_tree::shares_of;

pub const WAY: Way = Way {
    name: "ahp",
    best_for: "Up to about seven criteria: compare every pair, and learn whether the answers agree.",
    keys: &["comparisons", "method_options"],
    derive,
};

pub const VARIANTS: [(&str, bool); 2] = [("eigenvector", false), ("geometric_mean", true)];
/// In hundredths, from three criteria up.
const RANDOM_INDEX: [u32; 13] = [58, 90, 112, 124, 132, 141, 145, 149, 152, 154, 156, 158, 159];
/// Judgments whose correction is worked out, each with a solution of its own.
const MOST_TRIED: usize = 6;
const STRONGEST: Number = Number::new(9, 0);
const LARGEST_RATIO: Number = Number::new(1_000_000, 0);
const MOST_ROUNDS: usize = 400;

#[derive(Clone)]
struct Judgments {
    ratios: Vec<Vec<Number>>,
    pairs: Vec<[usize; 2]>,
    is_geometric: bool,
}

fn derive(names: &[String], arguments: &Object, notes: &mut Notes) -> Result<(Vec<Number>, Fit)> {
    limits::CRITERIA_IN_PAIRS.check(names.len(), "/criteria")?;
    let judgments = read(names, arguments, notes)?;
    let (weights, mut consistency) = judgments.solve()?;
    if consistency.ratio.is_positive() {
        consistency.worst = judgments.worst(&weights)?;
    }
    if !consistency.is_acceptable() {
        notes.add("The consistency ratio is over 0.10. The weights are from the judgments as given; none was changed.");
    }
    if names.len() > RANDOM_INDEX.len() + 2 {
        notes.add("The table of random indices ends at 15 criteria, so its last value was used.");
    }
    Ok((weights, Fit::Pairs(consistency)))
}

fn read(names: &[String], arguments: &Object, notes: &mut Notes) -> Result<Judgments> {
    let mut variant = || {
        let Some(value) = json::given(arguments, "method_options") else { return Ok(None) };
        let settings = json::object(value, "method_options", r#"{"variant": "geometric_mean"}"#)?;
        json::note_unknown_keys(settings, &["variant"], "method_options", notes);
        json::keyword(settings, "variant", &VARIANTS)
    };
    let is_geometric = variant().map_err(|error| error.under("/method_options"))?.unwrap_or(false);
    let mut judgments =
        Judgments { ratios: vec![vec![Number::ONE; names.len()]; names.len()], pairs: Vec::new(), is_geometric };
    let shape = r#"[{"a": "Price", "b": "Quality", "ratio": "1/3"}]"#;
    let items = if names.len() > 1 { json::required_list(arguments, "comparisons", shape)? } else { &[] };
    for (index, item) in items.iter().enumerate() {
        judgments.add(names, item, notes).map_err(|error| error.under(&format!("/comparisons/{index}")))?;
    }
    let pairs = (0..names.len()).flat_map(|a| (a + 1..names.len()).map(move |b| [a, b]));
    let absent: Vec<String> = pairs
        .filter(|&[a, b]| !judgments.has(a, b))
        .map(|[a, b]| format!("{} with {}", quoted(&names[a]), quoted(&names[b])))
        .collect();
    if absent.is_empty() {
        return Ok(judgments);
    }
    let message = format!("{} missing.", counted(absent.len(), "comparison is", "comparisons are"));
    Err(Error::missing(message, format!("Compare {}.", and_list(absent))).at("/comparisons"))
}

impl Judgments {
    fn has(&self, a: usize, b: usize) -> bool {
        self.pairs.contains(&[a, b]) || self.pairs.contains(&[b, a])
    }

    fn set(&mut self, a: usize, b: usize, ratio: Number) -> Computed<()> {
        (self.ratios[a][b], self.ratios[b][a]) = (ratio, Number::ONE.over(ratio)?);
        Ok(())
    }

    fn add(&mut self, names: &[String], item: &Value, notes: &mut Notes) -> Result<()> {
        let object = json::object(item, "a comparison", r#"{"a": "Price", "b": "Quality", "ratio": 3}"#)?;
        json::note_unknown_keys(object, &["a", "b", "ratio"], "a comparison", notes);
        let (a, b) = (named(names, object, "a")?, named(names, object, "b")?);
        let what = || format!("the ratio of {} to {}", quoted(&names[a]), quoted(&names[b]));
        if a == b || self.has(a, b) {
            let hint = "Compare each two different criteria once, in either direction.";
            return Err(Error::invalid(format!("There is one comparison too many: {}.", what()), hint));
        }
        let ratio = Formula::read_constant(&item["ratio"], what, notes).map_err(|error| error.at("/ratio"))?;
        let strength = Number::ONE
            .over(ratio)
            .ok()
            .filter(|_| ratio.is_positive())
            .map(|inverse| inverse.max(ratio).significant(20));
        let strength = strength.filter(|strength| *strength <= LARGEST_RATIO).ok_or_else(|| {
            let hint = r#"Use 1 for equal, up to 9 for far more important, and fractions such as "1/3" for less."#;
            Error::invalid(format!("{} cannot be {ratio}.", crate::base::words::capitalized(&what())), hint)
                .at("/ratio")
        })?;
        if strength > STRONGEST {
            notes.add("A ratio is outside the usual scale of 1/9 to 9, for which the consistency ratio was made.");
        }
        self.pairs.push([a, b]);
        Ok(self.set(a, b, ratio)?)
    }

    /// For each criterion, how many times its weight the judgments make of these weights.
    fn growth(&self, weights: &[Number]) -> Computed<Vec<Number>> {
        let product = |row: &Vec<Number>| Number::dot(row.iter().copied().zip(weights.iter().copied()));
        self.ratios.iter().zip(weights).map(|(row, weight)| product(row)?.over(*weight)).collect()
    }

    fn solve(&self) -> Computed<(Vec<Number>, Consistency)> {
        let count = self.ratios.len();
        let geometric = |row: &Vec<Number>| {
            row.iter().try_fold(Number::ZERO, |sum, ratio| sum.plus(ratio.ln()?))?.over(count.into())?.exp()
        };
        let mut weights = shares_of(&self.ratios.iter().map(geometric).collect::<Computed<Vec<_>>>()?)?;
        for _ in 0..if self.is_geometric { 0 } else { MOST_ROUNDS } {
            // Half a step of power iteration, which does not circle when the judgments do.
            let moved = |(weight, growth): (&Number, Number)| weight.times(growth.sqrt()?);
            let next =
                shares_of(&weights.iter().zip(self.growth(&weights)?).map(moved).collect::<Computed<Vec<_>>>()?)?;
            let has_settled =
                next.iter().zip(&weights).all(|(a, b)| a.minus(*b).is_ok_and(|gap| gap.abs() < Number::new(1, 26)));
            weights = next;
            if has_settled {
                break;
            }
        }
        let lambda = Number::sum(self.growth(&weights)?)?.over(count.into())?.significant(18);
        let random_index = count
            .checked_sub(3)
            .map_or(Number::ZERO, |at| Number::new(RANDOM_INDEX[at.min(RANDOM_INDEX.len() - 1)], 2));
        let ratio = if count < 3 {
            Number::ZERO
        } else {
            lambda.minus(count.into())?.over(random_index.times((count - 1).into())?)?
        };
        Ok((weights, Consistency { is_geometric: self.is_geometric, lambda, random_index, ratio, worst: None }))
    }

    /// The judgment furthest from the ratio of its weights. Among three criteria all are equally far, so of those that
    /// tie, the one whose correction helps most.
    fn worst(&self, weights: &[Number]) -> Computed<Option<Misfit>> {
        let miss =
            |&[a, b]: &[usize; 2]| Ok(self.ratios[a][b].times(weights[b])?.over(weights[a])?.ln()?.abs().rounded(12));
        let places = Tolerance::UNIT.rank(&self.pairs.iter().map(miss).collect::<Computed<Vec<_>>>()?);
        for furthest in places[..places.len().min(MOST_TRIED)].chunk_by(|a, b| a.rank == b.rank) {
            let misfits = furthest.iter().map(|place| self.corrected(place.index)).collect::<Computed<Vec<_>>>()?;
            // At an end of the scale, there may be nowhere to move it.
            let movable = misfits.into_iter().filter(|misfit| misfit.suggested.rounded(6) != misfit.ratio.rounded(6));
            if let Some(misfit) = movable.min_by_key(|misfit| misfit.ratio_then) {
                return Ok(Some(misfit));
            }
        }
        Ok(None)
    }

    /// The suggestion is the geometric mean of what each third criterion implies, moved onto the usual scale.
    fn corrected(&self, index: usize) -> Computed<Misfit> {
        let ([a, b], count) = (self.pairs[index], self.ratios.len());
        let mut others = (0..count).filter(|via| ![a, b].contains(via));
        let implied = others
            .try_fold(Number::ZERO, |sum, via| sum.plus(self.ratios[a][via].times(self.ratios[via][b])?.ln()?))?;
        let strength = implied.abs().over((count - 2).into())?.exp()?.significant(20).rounded(0).min(STRONGEST);
        let suggested = if implied.is_negative() { Number::ONE.over(strength)? } else { strength };
        let mut changed = self.clone();
        changed.set(a, b, suggested)?;
        Ok(Misfit { index, a, b, ratio: self.ratios[a][b], suggested, ratio_then: changed.solve()?.1.ratio })
    }
}
