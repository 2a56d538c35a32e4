//! Criteria: a name, a weight, a direction and perhaps a must-have.

use serde_json::Value;

use super::range::read_range;
use crate::base::cursor::Cursor;
use crate::base::error::{Error, ErrorKind, Result};
use crate::base::json::{self, Object};
use crate::base::limits;
use crate::base::notes::Notes;
use crate::base::number::Number;
use crate::base::words::quoted;
use crate::kinds::matrix::fields::{CRITERIA, CRITERION, DIRECTION, NAME, REQUIRE, UNIT, WEIGHT};
use crate::kinds::matrix::{Criterion, Direction};

const SHAPE: &str = r#"{"name": "Price", "weight": 3, "direction": "cost"}"#;

pub fn read(model: &Object, notes: &mut Notes) -> Result<Vec<Criterion>> {
    let items = Cursor::root(model).list(CRITERIA, &format!("[{SHAPE}]"))?;
    limits::CRITERIA.check(items.len(), "/criteria")?;
    let mut criteria = Vec::new();
    for item in items {
        criteria.push(read_one(item, &criteria, notes)?);
    }
    if criteria.iter().all(|criterion| criterion.weight.is_zero()) {
        let hint = "Give at least one criterion a weight above 0.";
        return Err(Error::new(ErrorKind::InvalidWeight, "Every weight is 0.", hint).at("/criteria/0/weight"));
    }
    Ok(criteria)
}

fn read_one(item: &Value, earlier: &[Criterion], notes: &mut Notes) -> Result<Criterion> {
    let label = format!("Criterion {}", earlier.len() + 1);
    let criterion = Cursor::open(item, format!("/criteria/{}", earlier.len()), &label, SHAPE)?;
    let nameless = || criterion.fault(NAME, Error::invalid(format!("{label} has no name."), "Give it a name."));
    let name = read_name(&criterion).ok_or_else(nameless)?;
    let owner = quoted(&name);
    if earlier.iter().any(|other| other.name == name) {
        let message = format!("Two criteria are named {owner}.");
        return Err(criterion.fault(NAME, Error::new(ErrorKind::DuplicateCriterion, message, "Rename or remove one.")));
    }
    criterion.note_all_but(&CRITERION, &format!("the criterion {owner}"), notes);
    Ok(Criterion {
        weight: read_weight(&criterion, &owner, notes)?,
        direction: direction(criterion.object).ok_or_else(|| {
            let message = format!("{owner} cannot have the direction {}.", json::shown(&item[DIRECTION.key]));
            let hint = r#"Use "benefit" if higher is better, or "cost" if lower is."#;
            criterion.fault(DIRECTION, Error::new(ErrorKind::InvalidDirection, message, hint))
        })?,
        is_direction_given: !criterion.text(DIRECTION).is_empty(),
        is_yes_or_no: false,
        unit: criterion.text(UNIT).to_owned(),
        require: read_range(&criterion, REQUIRE, &format!("the must-have of {owner}"), &owner, notes)?,
        tuning: super::tuning::of_criterion(&criterion, &owner, notes),
        name,
        values: Vec::new(),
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
