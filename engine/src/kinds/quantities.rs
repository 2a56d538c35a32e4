//! Typing into a tree or a payoff table, where a number is read with an eye on those beside it.

use serde_json::Value;

use super::payoffs;
use super::tree::edit::variables;
use super::tree::{self, ROOT_PATH};
use crate::base::json;
use crate::base::number::Number;
use crate::base::number::typed::{DecimalMark, Typed};
use crate::document::Document;
use crate::document::edit::one_number;
use crate::uncertain::Unit;

const UNIT: &str = "/unit";
/// How many neighbours show what a column holds. Asking all would make pasting a block quadratic.
const NEIGHBOURS: usize = 50;

fn is_payoff(path: &str) -> bool {
    path.starts_with("/payoffs/") || (path.starts_with(ROOT_PATH) && path.ends_with("/payoff"))
}

fn is_amount(path: &str) -> bool {
    is_payoff(path) || ["/test_cost", "/utility/risk_tolerance"].contains(&path)
}

fn is_percentage(value: &Value) -> bool {
    Unit::written_in(value) == Unit::Percentage
}

fn is_something(value: &&Value) -> bool {
    !value.is_null() && Typed::read(&json::written(value)).is_none_or(|read| !read.value(DecimalMark::Point).is_zero())
}

fn items(value: &Value) -> impl Iterator<Item = &Value> {
    value.as_array().into_iter().flatten().chain(value.as_object().into_iter().flat_map(|object| object.values()))
}

impl Document {
    /// As `enter_formula`, but a 3 among percentages is 3%, and an amount's unit becomes the model's.
    pub fn enter_quantity(&mut self, path: &str, typed: &str, mark: DecimalMark) {
        let bare = one_number(typed).filter(|read| read.unit.is_empty()).map(|read| read.value(mark));
        match bare {
            Some(number) if self.takes_as_percentage(path, number) => {
                self.set_typed(path, &format!("{number}%"), typed)
            }
            _ if is_amount(path) => self.enter_amount(path, typed, mark),
            _ => self.enter_formula(path, typed, mark),
        }
    }

    /// Under 1, a bare number is the fraction that it looks like.
    fn takes_as_percentage(&self, path: &str, number: Number) -> bool {
        if number.abs() < Number::ONE {
            return false;
        }
        if let Some((name, _)) = path.strip_prefix("/ranges/").and_then(|rest| rest.rsplit_once('/')) {
            return number != Number::ONE && self.get(&format!("/variables/{name}")).is_some_and(is_percentage);
        }
        if is_payoff(path) {
            let others: Vec<&Value> = self.other_payoffs(path).take(NEIGHBOURS).collect();
            return !others.is_empty() && others.into_iter().all(is_percentage);
        }
        let own = self.get(path).unwrap_or_default();
        self.chances_beside(path)
            .into_iter()
            .any(|other| !std::ptr::eq(other, own) && is_something(&other) && is_percentage(other))
    }

    /// The probabilities that add up to 1 with the one at `path`, if it is one.
    fn chances_beside(&self, path: &str) -> Vec<&Value> {
        let (list, field) = match path.strip_prefix("/signals/") {
            Some(cell) => (Some(payoffs::edit::SIGNALS), cell.find('/').map_or("", |at| &cell[at..])),
            None => {
                let item = path.strip_suffix("/probability").and_then(|item| item.rsplit_once('/'));
                (item.map(|(list, _)| list), "/probability")
            }
        };
        let list = list.and_then(|list| self.get(list)).unwrap_or_default();
        items(list).take(NEIGHBOURS).filter_map(|item| item.pointer(field)).collect()
    }

    /// Every payoff that is not zero, other than the one at `path`.
    fn other_payoffs(&self, path: &str) -> impl Iterator<Item = &Value> {
        let own = self.get(path).unwrap_or_default();
        let cells = items(self.get(payoffs::edit::TABLE.cells).unwrap_or_default()).flat_map(items);
        let of_branches = tree::edit::all_branches(self).map(|branch| &branch["payoff"]);
        cells.chain(of_branches).filter(move |payoff| !std::ptr::eq(*payoff, own)).filter(is_something)
    }

    /// A currency may join bare numbers. A word is the unit only of the first amount, as `5 mil` may not be 5.
    fn enter_amount(&mut self, path: &str, typed: &str, mark: DecimalMark) {
        let read = one_number(typed);
        let own = read.as_ref().map(|read| read.unit.clone()).unwrap_or_default();
        let mut unit = self.unit();
        let is_alone = || self.other_payoffs(path).next().is_none();
        let sets_the_unit = match own.as_str() {
            own if own == unit => false,
            "" | "%" => one_number(&self.typed_number(path)).is_some_and(|was| was.unit == unit) && is_alone(),
            _ if read.as_ref().is_some_and(Typed::is_money) => unit.is_empty() || is_alone(),
            word => word != "x" && self.get(&variables::value_path(word)).is_none() && is_alone(),
        };
        if sets_the_unit {
            unit = if own == "%" { String::new() } else { own };
            self.set_text(UNIT, &unit);
        }
        match read.map(|read| read.in_unit(&unit)) {
            Some(read) if read.unit == unit => self.set_typed(path, &read.value(mark).to_string(), typed),
            // Kept with its currency, for the reader to refuse.
            Some(read) if read.is_money() => {
                self.set_typed(path, &Unit::Named(read.unit.clone()).write(read.value(mark)), typed)
            }
            _ => self.enter_formula(path, typed, mark),
        }
    }

    /// Each amount or variable that is stored without the unit that it was typed in: its path, and that unit.
    pub(crate) fn typed_units(&self) -> impl Iterator<Item = (&str, String)> {
        let paths = self.root["entered"].as_object().into_iter().flat_map(|entered| entered.keys());
        let paths = paths.filter(|path| is_amount(path) || path.starts_with("/variables/"));
        paths.filter(|path| self.number(path).is_some()).filter_map(|path| {
            let read = one_number(&self.typed_number(path)).filter(|read| !read.unit.is_empty())?;
            Some((path.as_str(), read.unit))
        })
    }

    /// Empty if the model has none.
    pub fn unit(&self) -> String {
        self.text(UNIT)
    }

    /// Amounts that were typed in the earlier unit become plain numbers.
    pub fn set_unit(&mut self, unit: &str) {
        let earlier = self.unit();
        let outdated = self.typed_units().filter(|(_, typed)| *typed == earlier && typed != unit.trim());
        for path in outdated.map(|(path, _)| path.to_owned()).collect::<Vec<_>>() {
            self.remember(&path, None);
        }
        self.set_text(UNIT, unit);
    }
}
