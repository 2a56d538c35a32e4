//! The amounts of a payoff table, where some are written as `"5 days"` or `true`.

use std::collections::BTreeSet;

use serde_json::Value;

use super::fields::{NAME, OPTIONS, PAYOFFS, STATES, TEST_COST};
use crate::base::error::pointer;
use crate::base::field::Field;
use crate::base::json::{self, Object};
use crate::base::series::{Figure, Series};
use crate::base::words::quoted;
use crate::uncertain::amounts::Amounts;

pub fn payoffs(model: &Object) -> Option<Series> {
    let amounts = Amounts { model, variables: None };
    let (options, states) = (&names(model, OPTIONS), &names(model, STATES));
    let rows = entries(model.get(PAYOFFS.key)?).filter(|(option, _)| options.contains(option.trim()));
    let cells = rows.flat_map(|(option, row)| entries(row).map(move |(state, value)| (option, state, value)));
    let cells = cells.filter(|(_, state, _)| states.contains(state.trim()));
    let cost = model.get(TEST_COST.key);
    if !cells.clone().map(|(_, _, value)| value).chain(cost).any(|value| amounts.is_typed(value)) {
        return None;
    }
    let payoffs = cells.map(|(option, state, value)| Figure {
        path: pointer(&pointer(&PAYOFFS.path(), option), state),
        value,
        what: format!("the payoff of {} in {}", quoted(option), quoted(state)),
        is_limit: false,
    });
    let cost =
        cost.map(|value| Figure { path: TEST_COST.path(), value, what: "the cost of the test".into(), is_limit: true });
    amounts.series(payoffs.chain(cost).collect())
}

fn entries(object: &Value) -> impl Iterator<Item = (&String, &Value)> + Clone {
    object.as_object().into_iter().flat_map(|object| object.iter())
}

fn names(model: &Object, list: Field) -> BTreeSet<&str> {
    let items = model.get(list.key).and_then(Value::as_array).into_iter().flatten();
    items.filter_map(|item| json::text_of(item.get(NAME.key).unwrap_or(item))).map(str::trim).collect()
}
