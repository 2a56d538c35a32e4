//! The payoffs of a tree, where some are written as `"5 days"` or `true`.

use serde_json::Value;

use super::fields::{BRANCHES, NAME, PAYOFF, THEN, TREE, VARIABLES};
use crate::base::json::{self, Object};
use crate::base::series::{Figure, Series};
use crate::uncertain::amounts::Amounts;

pub fn payoffs(model: &Object) -> Option<Series> {
    let amounts = Amounts { model, variables: model.get(VARIABLES.key).and_then(Value::as_object) };
    let root = model.get(TREE.key)?;
    if !has_typed_payoff(root, amounts) {
        return None;
    }
    let mut figures = Vec::new();
    gather(root, &TREE.path(), &mut figures);
    amounts.series(figures)
}

fn branches(node: &Value) -> impl Iterator<Item = &Value> {
    node[BRANCHES.key].as_array().into_iter().flatten()
}

fn has_typed_payoff(node: &Value, amounts: Amounts) -> bool {
    branches(node).any(|branch| amounts.is_typed(&branch[PAYOFF.key]) || has_typed_payoff(&branch[THEN.key], amounts))
}

fn gather<'a>(node: &'a Value, path: &str, figures: &mut Vec<Figure<'a>>) {
    for (index, branch) in branches(node).enumerate() {
        let path = format!("{}/{index}", BRANCHES.within(path));
        figures.extend(branch.get(PAYOFF.key).map(|value| Figure {
            path: PAYOFF.within(&path),
            value,
            what: format!("the payoff of {}", json::shown(&branch[NAME.key])),
            is_limit: false,
        }));
        gather(&branch[THEN.key], &THEN.within(&path), figures);
    }
}
