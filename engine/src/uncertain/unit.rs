//! What payoffs are counted in.

use serde_json::Value;

use super::fields::UNIT;
use crate::base::cursor::Cursor;
use crate::base::error::{Error, Result};
use crate::base::json;
use crate::base::number::Number;
use crate::base::number::typed::{CURRENCY_SIGNS, Typed, is_currency, sign_of};
use crate::base::words::capitalized;

const LONGEST_NAME: usize = 40;

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub enum Unit {
    #[default]
    None,
    /// Written beside the number as it stands: 5 is $5, 5 days or 5%.
    Named(String),
    /// 0.05 is 5%.
    Percentage,
}

impl Unit {
    /// The unit that a number or a formula is written in.
    pub fn written_in(value: &Value) -> Self {
        let text = value.as_str().unwrap_or_default();
        if Number::read(text).is_ok() {
            return Self::None;
        }
        match (Typed::read(text), text.matches(CURRENCY_SIGNS).next()) {
            (Some(typed), _) if typed.unit == "%" => Self::Percentage,
            (Some(typed), _) if typed.is_money() => Self::Named(typed.unit),
            (_, Some(sign)) => Self::Named(sign.into()),
            _ => Self::None,
        }
    }

    pub fn name(&self) -> Option<&str> {
        if let Self::Named(name) = self { Some(name) } else { None }
    }

    /// With every digit.
    pub fn write(&self, value: Number) -> String {
        match self {
            Self::None => value.grouped(),
            Self::Percentage => value.shifted(2).map_or_else(|_| value.grouped(), |percent| percent.with_unit("%")),
            // Cents have two digits, and $1.048 could be taken for thousands.
            Self::Named(name) if [1, 3].contains(&value.places()) && is_currency(name) => {
                value.fixed_with_unit(value.places() + 1, name)
            }
            Self::Named(name) => value.with_unit(name),
        }
    }
}

/// Finds a model's unit: its `unit`, or else the one that its amounts are written in.
#[derive(Debug, Default)]
pub struct UnitReader {
    given: Option<String>,
    currency: Option<String>,
    has_percentages: bool,
    has_other_amounts: bool,
}

impl UnitReader {
    pub fn new(model: &Cursor) -> Result<Self> {
        let given = model.optional_text(UNIT)?.map(str::trim).filter(|name| !name.is_empty());
        if given.is_some_and(|name| name.chars().count() > LONGEST_NAME) {
            let message = format!("The unit is longer than {LONGEST_NAME} characters.");
            return Err(model.fault(UNIT, Error::invalid(message, "Use a sign or a word, such as $ or days.")));
        }
        let currency = given.filter(|name| is_currency(name)).map(str::to_owned);
        Ok(Self { given: given.map(str::to_owned), currency, ..Self::default() })
    }

    /// Takes note of an amount. Two currencies cannot be added up.
    pub fn see(&mut self, amount: &Value, what: impl Fn() -> String) -> Result<()> {
        match Unit::written_in(amount) {
            Unit::Percentage => self.has_percentages = true,
            Unit::None => self.has_other_amounts |= !json::text_of(amount).is_none_or(|text| ["", "0"].contains(&text)),
            Unit::Named(own) => {
                self.has_other_amounts = true;
                let usual = self.currency.get_or_insert_with(|| own.clone());
                if !sign_of(usual).eq_ignore_ascii_case(sign_of(&own)) {
                    let message = format!("{} is in {own}, but the model is in {usual}.", capitalized(&what()));
                    return Err(Error::invalid(message, "Give every amount in one currency, or change the unit."));
                }
            }
        }
        Ok(())
    }

    pub fn finish(self) -> Unit {
        let are_percentages = self.has_percentages && !self.has_other_amounts;
        match self.given.or(self.currency) {
            Some(name) if !(are_percentages && name == "%") => Unit::Named(name),
            _ if are_percentages => Unit::Percentage,
            _ => Unit::None,
        }
    }
}
