//! Reasons to think that a model does not say what its writer meant.

use serde_json::Value;

use super::written::{has_price, is_a_cohort, items};
use crate::base::field::Field;
use crate::base::json::Object;
use crate::base::number::Number;
use crate::base::number::typed::{DecimalMark, Typed};
use crate::base::stray_keys::StrayKeys;
use crate::base::warning::{Doubt, Warning};
use crate::base::words::quoted;
use crate::kinds::tree::fields::{
    self, BRANCHES, COST, Counted, INFORMATION, OPTIONS, PAYOFF, STATES, THEN, TRANSITIONS, TREE, VARIABLES,
};
use crate::kinds::tree::{OPTIONS_PATH, ROOT_PATH};
use crate::uncertain::Variables;

/// A slip repeated on every row must not bury the result.
const MOST_RANGES: usize = 10;

/// For a model that has been unpacked.
pub fn doubts(model: &Object) -> Vec<Warning> {
    let mut search = Search { keys: StrayKeys::default(), ranges: Vec::new(), counted: Counted::of(has_price(model)) };
    search.keys.check(model, "", &fields::MODEL);
    search.keys.check_list(model, INFORMATION.key, &fields::NEWS);
    for (name, value) in model.get(VARIABLES.key).and_then(Value::as_object).into_iter().flatten() {
        search.check_range(value, || Variables::path(name));
    }
    model.get(TREE.key).into_iter().for_each(|root| search.node(root, ROOT_PATH));
    model.get(OPTIONS.key).into_iter().for_each(|options| search.branches(options, OPTIONS_PATH));
    [search.keys.warnings, search.ranges].concat()
}

fn number(text: &str) -> Option<Number> {
    Typed::read(text).map(|typed| typed.value(DecimalMark::Point))
}

/// What is wrong with `10-50` or `60 to 130k`, and the cure.
fn misread_range(text: &str) -> Option<(String, String)> {
    if let Some((low, high)) = text.split_once(" to ") {
        let digits = high.trim_end_matches(|c: char| !c.is_ascii_digit());
        let (own, bare, whole) = (number(low)?, number(digits)?, number(high)?);
        return (!own.is_zero() && own.abs() < bare && bare < whole).then(|| {
            let meant = format!("{}{} to {high}", low.trim(), &high[digits.len()..]);
            let message = format!("{} runs from {} to {}.", quoted(text), own.grouped(), whole.grouped());
            (message, format!("If you mean {meant}, write that."))
        });
    }
    let (low, high) = text.trim().split_once('-').filter(|_| !text.trim().contains(' '))?;
    (number(low)?.is_positive() && number(high)?.is_positive() && number(low) < number(high)).then(|| {
        let hint = format!(
            "If it is a range, make it a variable that is {low} to {high}. If not, put spaces around the minus."
        );
        (format!("{} is read as a subtraction.", quoted(text)), hint)
    })
}

struct Search {
    keys: StrayKeys,
    ranges: Vec<Warning>,
    counted: Counted,
}

impl Search {
    fn check_range(&mut self, value: &Value, path: impl Fn() -> String) {
        if let Some((message, hint)) =
            value.as_str().filter(|_| self.ranges.len() < MOST_RANGES).and_then(misread_range)
        {
            self.ranges.push(Warning { doubt: Doubt::DoubtfulRange { path: path() }, message, hint, cure: None });
        }
    }

    /// A branch, a state or a transition. Most have nothing wrong, and need no path.
    fn record(&mut self, record: &Value, path: impl Fn() -> String, fields: &[Field]) {
        let Some(object) = record.as_object() else { return };
        if !object.keys().all(|key| fields.iter().any(|field| field.key == key)) {
            self.keys.check(object, &path(), fields);
        }
        for money in fields.iter().filter(|field| [PAYOFF.key, COST.key].contains(&field.key)) {
            self.check_range(&record[money.key], || money.within(&path()));
        }
    }

    fn node(&mut self, node: &Value, path: &str) {
        if !is_a_cohort(node) {
            self.record(node, || path.into(), &fields::BRANCHING_NODE);
            return self.branches(&node[BRANCHES.key], &BRANCHES.within(path));
        }
        self.record(node, || path.into(), &fields::MARKOV_NODE);
        for (index, state) in items(&node[STATES.key]).enumerate() {
            let path = || format!("{}/{index}", STATES.within(path));
            self.record(state, path, self.counted.state);
            for (index, transition) in items(&state[TRANSITIONS.key]).enumerate() {
                self.record(transition, || format!("{}/{index}", TRANSITIONS.within(&path())), self.counted.transition);
            }
        }
    }

    fn branches(&mut self, branches: &Value, list: &str) {
        for (index, branch) in items(branches).enumerate() {
            let path = || format!("{list}/{index}");
            self.record(branch, path, self.counted.branch);
            branch.get(THEN.key).into_iter().for_each(|then| self.node(then, &THEN.within(&path())));
        }
    }
}
