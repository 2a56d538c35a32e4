//! Figures that are valid as they are written, and were probably meant otherwise.

use serde_json::Value;

use crate::base::json;
use crate::base::number::Number;
use crate::base::number::typed::{DecimalMark, Typed};
use crate::base::words::quoted;

/// How a figure is read, and the cure.
pub type Misreading = (String, String);

/// 41% is 0.41.
fn number(text: &str) -> Option<Number> {
    let typed = Typed::read(text)?;
    typed.value(DecimalMark::Point).shifted(if typed.unit == "%" { -2 } else { 0 }).ok()
}

/// The arguments of the first call of a function, as far as they have no brackets of their own.
fn arguments<'a>(text: &'a str, function: &str) -> Vec<&'a str> {
    let inside = text.split_once(function).and_then(|(_, rest)| rest.trim_start().strip_prefix('('));
    inside
        .and_then(|inside| inside.split(['(', ')', '[']).next())
        .map_or(Vec::new(), |plain| plain.split(',').map(str::trim).collect())
}

/// `60 to 130k`, `-5 to 10%` and `pert(60, 90, 130k)`.
fn suffix_at_one_end(text: &str) -> Option<Misreading> {
    let of_call =
        ["uniform", "triangular", "pert"].iter().map(|family| arguments(text, family)).find(|ends| ends.len() > 1);
    let (low, high) = of_call.map(|ends| (ends[0], ends[ends.len() - 1])).or_else(|| text.split_once(" to "))?;
    let (low, high) = (low.trim(), high.trim());
    let digits = high.trim_end_matches(|c: char| !c.is_ascii_digit());
    let (own, bare, whole) = (number(low)?, number(digits)?, number(high)?);
    let is_meant_for_both = match whole.abs() < bare.abs() {
        true => own.abs() >= Number::ONE,
        false => !own.is_zero() && own.abs() < bare && bare < whole,
    };
    (is_meant_for_both && low.ends_with(|c: char| c.is_ascii_digit())).then(|| {
        let message = format!("{} runs from {} to {}.", quoted(text), own.grouped(), whole.grouped());
        (message, format!("If you mean from {low}{}, write that.", &high[digits.len()..]))
    })
}

/// `10-50`. With spaces it is more likely a sum, unless it is all that a variable is.
fn range_with_a_dash(text: &str, is_a_variable: bool) -> Option<Misreading> {
    let (low, high) = text.trim().split_once('-').filter(|_| is_a_variable || !text.trim().contains(' '))?;
    let (low, high) = (low.trim(), high.trim());
    (number(low)?.is_positive() && number(low) < number(high)).then(|| {
        let hint = format!("If it is a range, write {low} to {high}. If not, write the difference itself.");
        (format!("{} is read as a subtraction.", quoted(text)), hint)
    })
}

/// `normal(100, 10%)`.
fn relative_spread(text: &str) -> Option<Misreading> {
    let [mean, sd] = arguments(text, "normal")[..] else { return None };
    (text.trim_start().starts_with("normal") && sd.ends_with('%') && number(mean)?.abs() > Number::TWO).then(|| {
        let message = format!("{} has an sd of {}.", quoted(text), number(sd).unwrap_or_default());
        (message, format!("For a share of the mean, write normal({mean}, {sd} * {mean})."))
    })
}

/// `[1,500, 900]`.
fn parted_thousands(text: &str) -> Option<Misreading> {
    let pieces = text
        .split(", ")
        .filter(|piece| piece.len() < text.len() && !(piece.contains(['[', '(']) && piece.contains([']', ')'])));
    let mut items = pieces.filter_map(|piece| piece.rsplit(['[', '(']).next()?.split([']', ')']).next());
    let is_grouped = |item: &&str| {
        item.contains(',')
            && Typed::read(item).is_some_and(|typed| !typed.is_money() && typed.proves() != Some(DecimalMark::Comma))
    };
    items.find(is_grouped).map(|item| {
        let hint = format!("Write it as {}, or put a space after each comma.", item.replace(',', ""));
        (format!("{item} in {} is read as separate values.", quoted(text)), hint)
    })
}

/// A rate of `8`, given outright or as one of these variables.
pub fn rate(given: &str, variables: &Value) -> Option<Misreading> {
    let text = json::text_of(&variables[given.trim()]).unwrap_or(given).trim();
    let rate = Number::read(text).ok()?.value;
    (rate >= Number::ONE).then(|| {
        let hint = format!("If you mean {rate}%, write that. If not, write {}.", rate.percent(0));
        (format!("A discount rate of {rate} is {} a period.", rate.percent(0)), hint)
    })
}

pub fn formula(text: &str, is_a_variable: bool, variables: &Value) -> Option<Misreading> {
    // Most are plain numbers or names.
    if !text.contains(['(', '[', '-', ' ']) {
        return None;
    }
    let rates = [("npv", 0), ("annuity", 1)].into_iter();
    let mut rates = rates.filter_map(|(function, place)| rate(arguments(text, function).get(place)?, variables));
    (suffix_at_one_end(text).or_else(|| range_with_a_dash(text, is_a_variable)))
        .or_else(|| relative_spread(text).or_else(|| parted_thousands(text)))
        .or_else(|| rates.next())
}
