//! Criteria: a name, a weight, a direction and perhaps a must-have.

use serde_json::Value;

use super::range::read_range;
use crate::base::cursor::Cursor;
use crate::base::error::{Error, ErrorKind, Result};
use crate::base::faults::Faults;
use crate::base::json::{self, Object};
use crate::base::limits;
use crate::base::notes::Notes;
use crate::base::number::Number;
use crate::base::words::quoted;
use crate::kinds::matrix::fields::{CRITERIA, CRITERION, DIRECTION, NAME, REQUIRE, UNIT, WEIGHT};
use crate::kinds::matrix::{Criterion, Direction};

const SHAPE: &str = r#"{"name": "Price", "weight": 3, "direction": "cost"}"#;

/// Those that have a name of their own, whatever else is wrong with them, so that their scores can still be checked.
pub fn read(model: &Object, notes: &mut Notes, faults: &mut Faults) -> Vec<Criterion> {
    let items = faults.read(|| {
        let items = Cursor::root(model).list(CRITERIA, &format!("[{SHAPE}]"))?;
        limits::CRITERIA.check(items.len(), "/criteria").map(|()| items)
    });
    let Some(items) = items else { return Vec::new() };
    let mut criteria = Vec::new();
    for (index, item) in items.iter().enumerate() {
        if let Some((criterion, name)) = faults.read(|| open(item, index, &criteria)) {
            criteria.push(read_one(&criterion, name, notes, faults));
        }
    }
    if criteria.len() == items.len() && criteria.iter().all(|criterion| criterion.weight.is_zero()) {
        let hint = "Give at least one criterion a weight above 0.";
        faults.add(Error::new(ErrorKind::InvalidWeight, "Every weight is 0.", hint).at("/criteria/0/weight"));
    }
    criteria
}

fn open<'a>(item: &'a Value, index: usize, earlier: &[Criterion]) -> Result<(Cursor<'a>, String)> {
    let label = format!("Criterion {}", index + 1);
    let criterion = Cursor::open(item, format!("/criteria/{index}"), &label, SHAPE)?;
    let nameless = || criterion.fault(NAME, Error::invalid(format!("{label} has no name."), "Give it a name."));
    let name = read_name(&criterion).ok_or_else(nameless)?;
    if earlier.iter().any(|other| other.name == name) {
        let message = format!("Two criteria are named {}.", quoted(&name));
        return Err(criterion.fault(NAME, Error::new(ErrorKind::DuplicateCriterion, message, "Rename or remove one.")));
    }
    Ok((criterion, name))
}

fn read_one(criterion: &Cursor, name: String, notes: &mut Notes, faults: &mut Faults) -> Criterion {
    let owner = quoted(&name);
    criterion.note_all_but(&CRITERION, &format!("the criterion {owner}"), notes);
    let must_have = format!("the must-have of {owner}");
    Criterion {
        weight: faults.read(|| read_weight(criterion, &owner, notes)).unwrap_or(Number::ONE),
        direction: faults.read(|| read_direction(criterion, &owner)).unwrap_or_default(),
        is_direction_given: !criterion.text(DIRECTION).is_empty(),
        is_yes_or_no: false,
        unit: criterion.text(UNIT).to_owned(),
        require: faults.read(|| read_range(criterion, REQUIRE, &must_have, &owner, notes)).unwrap_or_default(),
        tuning: super::tuning::of_criterion(criterion, &owner, notes),
        name,
        values: Vec::new(),
    }
}

fn read_direction(criterion: &Cursor, owner: &str) -> Result<Direction> {
    direction(criterion.object).ok_or_else(|| {
        let message = format!("{owner} cannot have the direction {}.", json::shown(criterion.value(DIRECTION)));
        let hint = r#"Use "benefit" if higher is better, or "cost" if lower is."#;
        criterion.fault(DIRECTION, Error::new(ErrorKind::InvalidDirection, message, hint))
    })
}

fn read_name(criterion: &Cursor) -> Option<String> {
    let name = match criterion.get(NAME)? {
        Value::Number(digits) => Number::read(digits.as_str()).ok()?.value.to_string(),
        _ => criterion.text(NAME).to_owned(),
    };
    Some(name).filter(|name| !name.is_empty())
}

fn read_weight(criterion: &Cursor, owner: &str, notes: &mut Notes) -> Result<Number> {
    let weight = criterion.number(WEIGHT, || format!("the weight of {owner}"), notes)?;
    if weight.is_negative() {
        let message = format!("{owner} has a negative weight, {weight}.");
        let hint = "Use 0 or more. If lower is better, say so with its direction.";
        return Err(criterion.fault(WEIGHT, Error::new(ErrorKind::InvalidWeight, message, hint)));
    }
    Ok(weight)
}

/// `None` if the criterion has a direction that is not one.
pub fn direction(criterion: &Object) -> Option<Direction> {
    match json::given(criterion, DIRECTION.key).map_or(Some(""), Value::as_str)?.trim() {
        "" => Some(Direction::Benefit),
        word => Direction::from_word(word),
    }
}
