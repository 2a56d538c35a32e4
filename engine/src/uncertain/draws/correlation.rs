//! Rank correlations between drawn variables, as the mix of normal scores that gives them.

use std::collections::{BTreeMap, BTreeSet};

use serde_json::Value;

use crate::base::cursor::Cursor;
use crate::base::error::{Error, ErrorKind, Result};
use crate::base::notes::Notes;
use crate::base::number::Number;
use crate::base::words::{quoted, quoted_list};
use crate::base::{faults, json, limits};
use crate::expression::{Family, Formula};
use crate::uncertain::Variables;
use crate::uncertain::fields::{BETWEEN, CORRELATION, CORRELATIONS, RANK};

const SHAPE: &str = r#"{"between": ["price", "demand"], "rank": -0.5}"#;
/// A variance of the scores that is left over by less than this is rounding.
const NOISE: f64 = 1e-13;

#[derive(Debug, Clone, Default)]
pub struct Correlations {
    /// By the slots of each pair.
    pub ranks: BTreeMap<[usize; 2], Number>,
    /// In the order of their names, so that the order of the model changes no draw.
    pub(super) slots: Vec<usize>,
    /// For each, how much it takes of the scores of those up to itself: a Cholesky factor.
    pub(super) mixes: Vec<Vec<f64>>,
}

fn invalid(message: impl Into<String>, hint: &str) -> Error {
    Error::new(ErrorKind::InvalidCorrelation, message, hint)
}

fn drawn_slot(name: &Value, variables: &Variables) -> Result<usize> {
    let name = json::text_of(name).unwrap_or_default();
    let slot = variables.slot(name.split('[').next().unwrap_or_default())?;
    match variables.family(slot) {
        Some(Family::Dirichlet) => Err(invalid(
            format!("{} is drawn as shares of a whole, which cannot be correlated.", quoted(name)),
            "Use a beta distribution for the one share that matters.",
        )),
        Some(_) if !name.contains('[') => Ok(slot),
        _ => Err(invalid(
            format!("{} is not drawn, so it cannot be correlated.", quoted(name)),
            "Name a variable whose whole formula is a distribution, such as 10 to 50.",
        )),
    }
}

/// Lower slot first.
fn read_pair(given: &Value, variables: &Variables) -> Result<[usize; 2]> {
    let hint = r#"Name two different drawn variables, as in ["price", "demand"]."#;
    let Some([a, b]) = given.as_array().map(Vec::as_slice).filter(|names| names.iter().all(Value::is_string)) else {
        return Err(invalid("A correlation is not between two names.", hint));
    };
    let (a, b) = (drawn_slot(a, variables)?, drawn_slot(b, variables)?);
    if a == b {
        return Err(invalid(format!("{} is correlated with itself.", quoted(&variables.names[a])), hint));
    }
    Ok([a.min(b), a.max(b)])
}

fn read_rank(given: &Value, pair: &str, notes: &mut Notes) -> Result<Number> {
    let hint = "Use a value above -1 and below 1. If one follows from the other, write it as a formula.";
    let rank = Formula::read_constant(given, || format!("the rank correlation of {pair}"), notes)
        .map_err(|error| invalid(error.message, hint))?;
    if rank.abs() >= Number::ONE {
        return Err(invalid(format!("The rank correlation of {pair} cannot be {rank}."), hint));
    }
    Ok(rank)
}

impl Correlations {
    pub fn read(model: &Cursor, variables: &Variables, notes: &mut Notes) -> Result<Self> {
        let Some(given) = model.get(CORRELATIONS) else { return Ok(Self::default()) };
        let not_a_list = || invalid("The correlations are not a list.", &format!("Give one such as [{SHAPE}]."));
        let items = given.as_array().ok_or_else(|| model.fault(CORRELATIONS, not_a_list()))?;
        let mut ranks = BTreeMap::new();
        faults::all_of(items.iter().enumerate().filter(|(_, item)| !item.is_null()).map(|(index, item)| {
            let item = Cursor::open(item, format!("{}/{index}", CORRELATIONS.path()), "a correlation", SHAPE)
                .map_err(|error| Error { kind: ErrorKind::InvalidCorrelation, ..error })?;
            item.note_all_but(&CORRELATION, "a correlation", notes);
            let pair = read_pair(item.value(BETWEEN), variables).map_err(|error| item.fault(BETWEEN, error))?;
            let named = quoted_list(pair.map(|slot| &variables.names[slot]));
            let rank = read_rank(item.value(RANK), &named, notes).map_err(|error| item.fault(RANK, error))?;
            let repeated = || invalid(format!("The correlation of {named} is given twice."), "Keep one of them.");
            ranks.insert(pair, rank).map_or(Ok(()), |_| Err(item.fault(BETWEEN, repeated())))
        }))?;
        ranks.retain(|_, rank| !rank.is_zero());
        let mut slots = Vec::from_iter(ranks.keys().flatten().copied().collect::<BTreeSet<_>>());
        limits::CORRELATED_VARIABLES.check(slots.len(), &CORRELATIONS.path())?;
        slots.sort_by_key(|&slot| &variables.names[slot]);
        let of_scores = |a: usize, b: usize| {
            let rank = ranks.get(&[a.min(b), a.max(b)]).map_or(0.0, |rank| rank.to_float());
            if a == b { 1.0 } else { 2.0 * libm::sin(std::f64::consts::FRAC_PI_6 * rank) }
        };
        match cholesky(&slots, of_scores) {
            Some(mixes) => Ok(Self { ranks, slots, mixes }),
            None => Err(model.fault(CORRELATIONS, contradiction(slots, of_scores, variables))),
        }
    }
}

/// `None` if no scores can be correlated so.
fn cholesky(slots: &[usize], correlation: impl Fn(usize, usize) -> f64) -> Option<Vec<Vec<f64>>> {
    let dot = |a: &[f64], b: &[f64]| a.iter().zip(b).map(|(a, b)| a * b).sum::<f64>();
    let mut mixes: Vec<Vec<f64>> = Vec::new();
    for &slot in slots {
        let mut mix = Vec::new();
        for (earlier, &other) in mixes.iter().zip(slots) {
            mix.push((correlation(slot, other) - dot(&mix, earlier)) / earlier[mix.len()]);
        }
        mix.push(Some(1.0 - dot(&mix, &mix)).filter(|left| *left > NOISE)?.sqrt());
        mixes.push(mix);
    }
    Some(mixes)
}

/// Names only those without any one of which the rest would hold together.
fn contradiction(
    mut slots: Vec<usize>,
    correlation: impl Fn(usize, usize) -> f64 + Copy,
    variables: &Variables,
) -> Error {
    for slot in slots.clone() {
        let others: Vec<usize> = slots.iter().copied().filter(|other| *other != slot).collect();
        if cholesky(&others, correlation).is_none() {
            slots = others;
        }
    }
    slots.sort_unstable();
    let names = quoted_list(slots.iter().map(|&slot| &variables.names[slot]));
    let hint = "Two that each move closely with a third must also move with each other, and a pair that is not listed \
        has a rank of 0. Weaken one, or add the missing pair.";
    invalid(format!("The correlations of {names} cannot all hold together."), hint)
}
