//! Weights from judgments or from the scores themselves. Each way is listed in `WAYS`.

pub mod ahp;
mod arguments;
mod bwm;
mod consistency;
mod data;
mod direct;
mod way;

pub use way::{Fit, Way};

use super::weight_tree::shares_of;
use crate::base::error::{Error, ErrorKind, Result};
use crate::base::json::{self, Object};
use crate::base::limits;
use crate::base::notes::Notes;
use crate::base::number::{Number, Tolerance};
use crate::base::words::{and_list, did_you_mean, quoted};

pub const WAYS: [Way; 6] = [ahp::WAY, bwm::WAY, direct::RANK_ORDER, direct::SWING, data::ENTROPY, data::CRITIC];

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
