//! The payoffs of a tree, where some are written as `"5 days"` or `true`.

use serde_json::Value;

use super::fields::{BRANCHES, NAME, OPTIONS, PAYOFF, THEN, TREE, VARIABLES};
use super::read::items;
use crate::base::json::{self, Object};
use crate::base::series::{Figure, Series};
use crate::uncertain::amounts::Amounts;

pub fn payoffs(model: &Object) -> Option<Series> {
    let amounts = Amounts { model, variables: model.get(VARIABLES.key).and_then(Value::as_object) };
    let of_tree = model.get(TREE.key).map(|root| (&root[BRANCHES.key], BRANCHES.within(&TREE.path())));
    let (first, path) = of_tree.or_else(|| Some((model.get(OPTIONS.key)?, OPTIONS.path())))?;
    if !has_typed_payoff(first, amounts) {
        return None;
    }
    let mut figures = Vec::new();
    gather(first, &path, &mut figures);
    amounts.series(figures)
}

fn after(branch: &Value) -> &Value {
    &branch[THEN.key][BRANCHES.key]
}

fn has_typed_payoff(branches: &Value, amounts: Amounts) -> bool {
    items(branches).any(|branch| amounts.is_typed(&branch[PAYOFF.key]) || has_typed_payoff(after(branch), amounts))
}

fn gather<'a>(branches: &'a Value, list: &str, figures: &mut Vec<Figure<'a>>) {
    for (index, branch) in items(branches).enumerate() {
        let path = format!("{list}/{index}");
        figures.extend(branch.get(PAYOFF.key).map(|value| Figure {
            path: PAYOFF.within(&path),
            value,
            what: format!("the payoff of {}", json::shown(&branch[NAME.key])),
            is_limit: false,
        }));
        gather(after(branch), &BRANCHES.within(&THEN.within(&path)), figures);
    }
}
