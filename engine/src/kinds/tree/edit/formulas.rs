//! Every formula of a tree, wherever it stands.

use serde_json::Value;

use crate::base::field::Field;
use crate::base::json::Object;
use crate::kinds::tree::fields::{
    BRANCHES, COST, DISCOUNT_RATE, EFFECT, EFFECT_DISCOUNT_RATE, OPTIONS, PAYOFF, PROBABILITY, START, STATES, THEN,
    TRANSITIONS, TREE, VARIABLES, WILLINGNESS_TO_PAY,
};

/// The fields of nodes, branches, states and transitions that hold one.
pub(super) const FORMULA_FIELDS: [Field; 7] =
    [PROBABILITY, PAYOFF, COST, EFFECT, START, DISCOUNT_RATE, EFFECT_DISCOUNT_RATE];
const HOLDERS: [Field; 6] = [TREE, OPTIONS, BRANCHES, THEN, STATES, TRANSITIONS];

/// Calls `visit` with the model, and then with each node, branch, state and transition, in the model's order.
pub(super) fn for_each_record(record: &mut Object, visit: &mut impl FnMut(&mut Object)) {
    visit(record);
    for (_, held) in record.iter_mut().filter(|(key, _)| HOLDERS.iter().any(|holder| holder.key == *key)) {
        let inner = match held {
            Value::Array(items) => items.as_mut_slice(),
            one => std::slice::from_mut(one),
        };
        inner.iter_mut().filter_map(Value::as_object_mut).for_each(|inner| for_each_record(inner, visit));
    }
}

fn for_each_text(value: &mut Value, visit: &mut impl FnMut(&mut String)) {
    match value {
        Value::String(text) => visit(text),
        Value::Array(items) => items.iter_mut().for_each(|item| for_each_text(item, visit)),
        _ => {}
    }
}

pub(super) fn for_each_formula(model: &mut Object, visit: &mut impl FnMut(&mut String)) {
    for_each_record(model, &mut |record| {
        let is_a_formula = |key: &str| FORMULA_FIELDS.iter().chain([&WILLINGNESS_TO_PAY]).any(|field| field.key == key);
        record.iter_mut().filter(|(key, _)| is_a_formula(key)).for_each(|(_, value)| for_each_text(value, visit));
    });
    let variables = model.get_mut(VARIABLES.key).and_then(Value::as_object_mut);
    variables.into_iter().flat_map(Object::values_mut).for_each(|value| for_each_text(value, visit));
}
