//! Criteria: a name, a weight, a direction and perhaps a must-have.

use serde_json::Value;

use super::{CRITERION_KEYS, RANGE_KEYS};
use crate::base::error::{Error, ErrorKind, Result};
use crate::base::json::{self, Object};
use crate::base::limits;
use crate::base::notes::Notes;
use crate::base::number::Number;
use crate::base::words::quoted;
use crate::kinds::matrix::{Criterion, Direction, Requirement};

const SHAPE: &str = r#"{"name": "Price", "weight": 3, "direction": "cost"}"#;

pub fn read(model: &Object, notes: &mut Notes) -> Result<Vec<Criterion>> {
    let items = json::required_list(model, "criteria", &format!("[{SHAPE}]"))?;
    limits::CRITERIA.check(items.len(), "/criteria")?;
    let mut criteria = Vec::new();
    for (index, item) in items.iter().enumerate() {
        let criterion = read_one(item, &criteria, notes).map_err(|error| error.under(&format!("/criteria/{index}")))?;
        criteria.push(criterion);
    }
    if criteria.iter().all(|criterion| criterion.weight.is_zero()) {
        let hint = "Give at least one criterion a weight above 0.";
        return Err(Error::new(ErrorKind::InvalidWeight, "Every weight is 0.", hint).at("/criteria/0/weight"));
    }
    Ok(criteria)
}

fn read_one(item: &Value, earlier: &[Criterion], notes: &mut Notes) -> Result<Criterion> {
    let label = format!("Criterion {}", earlier.len() + 1);
    let object = json::object(item, &label, SHAPE)?;
    let name = read_name(object)
        .ok_or_else(|| Error::invalid(format!("{label} has no name."), "Give it a name.").at("/name"))?;
    let owner = quoted(&name);
    if earlier.iter().any(|criterion| criterion.name == name) {
        let message = format!("Two criteria are named {owner}.");
        return Err(Error::new(ErrorKind::DuplicateCriterion, message, "Rename or remove one.").at("/name"));
    }
    json::note_unknown_keys(object, &CRITERION_KEYS, &format!("the criterion {owner}"), notes);
    Ok(Criterion {
        weight: read_weight(object, &owner, notes).map_err(|error| error.at("/weight"))?,
        direction: direction(object).ok_or_else(|| {
            let message = format!("{owner} cannot have the direction {}.", json::shown(&item["direction"]));
            let hint = r#"Use "benefit" if higher is better, or "cost" if lower is."#;
            Error::new(ErrorKind::InvalidDirection, message, hint).at("/direction")
        })?,
        is_direction_given: item["direction"].as_str().is_some_and(|word| !word.trim().is_empty()),
        is_yes_or_no: false,
        unit: object.get("unit").and_then(Value::as_str).unwrap_or_default().trim().to_owned(),
        require: read_range(object, "require", &format!("the must-have of {owner}"), &owner, notes)?,
        tuning: super::tuning::of_criterion(object, &owner, &format!("/criteria/{}", earlier.len()), notes),
        name,
        values: Vec::new(),
    })
}

fn read_name(criterion: &Object) -> Option<String> {
    let name = match criterion.get("name")? {
        Value::Number(digits) => Number::read(digits.as_str()).ok()?.value.to_string(),
        other => other.as_str()?.trim().to_owned(),
    };
    Some(name).filter(|name| !name.is_empty())
}

fn read_weight(criterion: &Object, owner: &str, notes: &mut Notes) -> Result<Number> {
    let weight =
        json::number(criterion.get("weight").unwrap_or(&Value::Null), || format!("the weight of {owner}"), notes)?;
    if weight.is_negative() {
        let hint = "Use 0 or more. If lower is better, say so with its direction.";
        return Err(Error::new(ErrorKind::InvalidWeight, format!("{owner} has a negative weight, {weight}."), hint));
    }
    Ok(weight)
}

/// `None` if the criterion has a direction that is not one.
pub fn direction(criterion: &Object) -> Option<Direction> {
    match json::given(criterion, "direction").map_or(Some(""), Value::as_str)?.trim() {
        "" => Some(Direction::Benefit),
        word => Direction::from_word(word),
    }
}

/// An optional `{min, max}` under `key`.
pub fn read_range(criterion: &Object, key: &str, what: &str, owner: &str, notes: &mut Notes) -> Result<Requirement> {
    let Some(value) = json::given(criterion, key) else { return Ok(Requirement::default()) };
    let mut read = || {
        let bounds = json::object(value, what, r#"{"min": 3} or {"max": 1100}"#)?;
        json::note_unknown_keys(bounds, &RANGE_KEYS, what, notes);
        let mut bound = |key: &str| json::optional_number(bounds, key, || format!("the {key}imum for {owner}"), notes);
        match (bound("min")?, bound("max")?) {
            (Some(min), Some(max)) if min > max => {
                let message = format!("The minimum for {owner}, {min}, is above its maximum, {max}.");
                Err(Error::invalid(message, "Swap them, or remove one.").at("/min"))
            }
            (min, max) => Ok(Requirement { min, max }),
        }
    };
    read().map_err(|error| error.under(&format!("/{key}")))
}
