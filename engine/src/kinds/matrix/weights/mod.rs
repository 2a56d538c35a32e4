//! Weights from judgments or from the scores themselves. Each way is listed in `WAYS`.

pub mod ahp;
mod bwm;
mod data;
mod direct;

use serde_json::Value;

use super::shares_of;
use crate::base::error::{Error, ErrorKind, Result, pointer};
use crate::base::json::{self, Object};
use crate::base::limits;
use crate::base::notes::Notes;
use crate::base::number::{Number, Tolerance};
use crate::base::words::{and_list, did_you_mean, quoted, quoted_list};
use crate::expression::Formula;

type Derive = fn(&[String], &Object, &mut Notes) -> Result<(Vec<Number>, Fit)>;

#[derive(Debug, Clone, Copy)]
pub struct Way {
    pub name: &'static str,
    pub best_for: &'static str,
    /// The arguments that it reads, beside `criteria`.
    pub keys: &'static [&'static str],
    derive: Derive,
}

pub const WAYS: [Way; 6] = [ahp::WAY, bwm::WAY, direct::RANK_ORDER, direct::SWING, data::ENTROPY, data::CRITIC];

/// How well the weights fit what they came from.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Fit {
    Exact,
    Pairs(ahp::Consistency),
    /// The largest miss of the best-worst model.
    Xi(Number),
}

#[derive(Debug, Clone)]
pub struct Weights {
    pub way: Way,
    pub names: Vec<String>,
    /// They add up to 1.
    pub shares: Vec<Number>,
    pub fit: Fit,
}

impl Weights {
    /// From the arguments of `derive_weights`.
    pub fn derive(arguments: &Object, notes: &mut Notes) -> Result<Self> {
        let way = read_way(arguments).map_err(|error| error.at("/method"))?;
        let others = WAYS.iter().flat_map(|other| other.keys).filter(|key| !way.keys.contains(key));
        for key in others.filter(|key| json::given(arguments, key).is_some()) {
            notes.add(format!("Ignored {key}, which {} does not use.", way.name));
        }
        let names = read_names(arguments)?;
        let (weights, fit) = (way.derive)(&names, arguments, notes)?;
        Ok(Self { way, names, shares: shares_of(&weights)?.into_iter().map(Number::settled).collect(), fit })
    }

    pub fn explanation(&self) -> String {
        let places = Tolerance::UNIT.rank(&self.shares);
        let named = |place: &crate::base::number::Place| {
            format!("{} {}", self.names[place.index], self.shares[place.index].chance())
        };
        let caveat = match &self.fit {
            Fit::Pairs(consistency) => format!(" {}", consistency.described(&self.names)),
            Fit::Xi(xi) => format!(
                " Their misfit with the answers, xi, is {} of the total weight; 0 is a perfect fit.",
                xi.brief()
            ),
            Fit::Exact => String::new(),
        };
        format!("The weights are {}.{caveat}", and_list(places.iter().map(named)))
    }
}

fn read_way(arguments: &Object) -> Result<Way> {
    let names = WAYS.map(|way| way.name);
    let hint = || format!("Use one of {}.", names.join(", "));
    let given =
        json::optional_text(arguments, "method")?.ok_or_else(|| Error::missing("There is no method.", hint()))?;
    let name = match given.trim().to_lowercase().replace([' ', '-'], "_").as_str() {
        "best_worst" => "bwm".into(),
        "rank_order" => "roc".into(),
        name => name.to_owned(),
    };
    WAYS.into_iter().find(|way| way.name == name).ok_or_else(|| {
        let message = format!("There is no way to derive weights named {}.", quoted(given));
        Error::new(ErrorKind::UnknownMethod, message, did_you_mean(&name, names) + &hint())
    })
}

fn read_names(arguments: &Object) -> Result<Vec<String>> {
    let items = json::required_list(arguments, "criteria", r#"["Price", "Quality"]"#)?;
    limits::CRITERIA.check(items.len(), "/criteria")?;
    json::unique_names(items, "criteria", ErrorKind::DuplicateCriterion)
}

fn position(names: &[String], name: &str) -> Result<usize> {
    names.iter().position(|known| known == name.trim()).ok_or_else(|| {
        let hint =
            format!("{}The criteria are {}.", did_you_mean(name, names.iter().map(String::as_str)), quoted_list(names));
        Error::new(ErrorKind::UnknownName, format!("{} is not among the criteria.", quoted(name)), hint)
    })
}

/// The criterion that is named under `key`.
fn named(names: &[String], object: &Object, key: &str) -> Result<usize> {
    let missing = || Error::missing(format!("There is no {key}."), format!("Give {key} as the name of a criterion."));
    let name = json::given(object, key).and_then(json::text_of).ok_or_else(missing);
    name.and_then(|name| position(names, name)).map_err(|error| error.at(pointer("", key)))
}

/// The number under `key` for every criterion, each at least `least`.
fn for_each(names: &[String], arguments: &Object, key: &str, least: Number, notes: &mut Notes) -> Result<Vec<Number>> {
    let (path, empty) = (pointer("", key), Value::from(Object::new()));
    let given = json::object(json::given(arguments, key).unwrap_or(&empty), key, r#"{"Price": 3}"#)
        .map_err(|error| error.at(&path))?;
    let mut values = vec![None; names.len()];
    for (name, value) in given {
        let mut read = || {
            let what = || format!("{key} for {}", quoted(name));
            let value = Formula::read_constant(value, what, notes)?;
            if value < least {
                return Err(Error::invalid(format!("{} is {value}.", what()), format!("Use {least} or more.")));
            }
            Ok((position(names, name)?, value))
        };
        let (index, value) = read().map_err(|error| error.at(pointer(&path, name)))?;
        values[index] = Some(value);
    }
    values.iter().copied().collect::<Option<_>>().ok_or_else(|| {
        let absent = quoted_list(names.iter().zip(&values).filter(|(_, value)| value.is_none()).map(|(name, _)| name));
        Error::missing(format!("{key} has no number for {absent}."), "Give one for every criterion.").at(path)
    })
}
