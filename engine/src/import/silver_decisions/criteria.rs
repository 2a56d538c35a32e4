//! Which of a file's two payoffs count, and how.

use serde_json::Value;

use crate::base::error::{Error, ErrorKind, Result};
use crate::base::field::Field;
use crate::base::json;
use crate::base::notes::Notes;
use crate::base::number::Number;
use crate::base::words::quoted;
use crate::kinds::tree::fields::{COST, EFFECT, PAYOFF};
use crate::uncertain::Objective;

const OTHER_RULES: [&str; 4] = ["maxi-min", "maxi-max", "mini-min", "mini-max"];

pub struct Criteria {
    /// For each of the two payoffs that counts, the field that it becomes, and whether it is negated.
    pub fields: [Option<(Field, bool)>; 2],
    pub objective: Objective,
    /// The willingness to pay, if both count. It may be a formula of the file's.
    pub price: Option<String>,
}

impl Criteria {
    pub fn of(file: &Value, data: &Value, notes: &mut Notes) -> Result<Self> {
        let rule = json::text_of(&file["rule"]).unwrap_or_default();
        if let Some((first @ ("min" | "max"), second @ ("min" | "max"))) = rule.split_once('-') {
            return Ok(Self::of_two([first == "max", second == "max"], data, notes));
        }
        if file["viewMode"] == "twoCriteria" {
            return Ok(Self::of_two([false, true], data, notes));
        }
        if OTHER_RULES.contains(&rule) {
            let message =
                format!("This file is solved by the rule {}. A tree here goes by expected value.", quoted(rule));
            let hint = "In SilverDecisions, choose expected value as the rule, and save again.";
            return Err(Error::new(ErrorKind::Unsupported, message, hint));
        }
        if !["", "expected-value-maximization", "expected-value-minimization"].contains(&rule) {
            notes.add(format!(
                "The rule {} is unknown, so the expected value is maximised, as SilverDecisions does.",
                quoted(rule)
            ));
        }
        let objective = if rule == "expected-value-minimization" { Objective::Minimize } else { Objective::Maximize };
        let shown = usize::from(file["viewMode"] == "criterion2");
        Ok(Self { fields: [0, 1].map(|place| (place == shown).then_some((PAYOFF, false))), objective, price: None })
    }

    /// The file goes by ± weight × the first payoff ± the second.
    fn of_two(is_maximized: [bool; 2], data: &Value, notes: &mut Notes) -> Self {
        let weight = json::text_of(&data["defaultCriterion1Weight"])
            .map(str::trim)
            .filter(|text| !text.is_empty())
            .unwrap_or("1");
        let is_zero = Number::read(weight).is_ok_and(|read| read.value.is_zero());
        let (cost, price) = match weight {
            "Infinity" => (0, "0".into()),
            "1" if is_maximized == [false, true] => (0, weight.into()),
            _ if is_maximized == [false, true] && !is_zero => {
                notes.add(format!(
                    "Values here are in units of the cost: they are the file's own divided by its weight, {weight}."
                ));
                (0, format!("1 / ({weight})"))
            }
            _ => (1, weight.to_owned()),
        };
        let fields = [0, 1]
            .map(|place| if place == cost { (COST, is_maximized[place]) } else { (EFFECT, !is_maximized[place]) });
        let [first, second] = [0, 1].map(|place| {
            let name = json::text_of(&data["payoffNames"][place]).filter(|name| !name.trim().is_empty());
            let (field, is_negated) = fields[place];
            let name = name.map_or_else(|| format!("payoff {}", place + 1), quoted);
            format!("{name} is the {}{}", field.key, if is_negated { ", negated" } else { "" })
        });
        notes.add(format!("The file weighs two criteria. Here {first}, and {second}."));
        Self { fields: fields.map(Some), objective: Objective::Maximize, price: Some(price) }
    }
}
