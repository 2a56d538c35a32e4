//! Reasons to think that a model does not say what its writer meant.

use serde_json::Value;

use super::misread::{self, Misreading};
use super::written::{has_a_cohort, has_price, is_a_cohort, items};
use crate::base::field::Field;
use crate::base::json::{self, Object};
use crate::base::stray_keys::StrayKeys;
use crate::base::warning::{Doubt, Warning};
use crate::base::words::quoted;
use crate::kinds::tree::fields::{
    self, BRANCHES, COST, COUNTING, Counted, DISCOUNT_RATE, EFFECT, EFFECT_DISCOUNT_RATE, INFORMATION, OPTIONS, PAYOFF,
    STATES, THEN, TRANSITIONS, TREE, VARIABLES,
};
use crate::kinds::tree::{OPTIONS_PATH, ROOT_PATH};
use crate::uncertain::Variables;

/// A slip repeated on every row must not bury the result.
const MOST_FIGURES: usize = 10;

/// For a model that has been unpacked.
pub fn doubts(model: &Object) -> Vec<Warning> {
    let (variables, counted) = (model.get(VARIABLES.key).unwrap_or_default(), Counted::of(has_price(model)));
    let mut search = Search { keys: StrayKeys::default(), figures: Vec::new(), variables, counted };
    search.keys.check(model, "", &fields::MODEL);
    search.keys.check_list(model, INFORMATION.key, &fields::NEWS);
    for (name, value) in variables.as_object().into_iter().flatten() {
        search.note(value.as_str().and_then(|text| misread::formula(text, true, variables)), || Variables::path(name));
    }
    model.get(TREE.key).into_iter().for_each(|root| search.node(root, ROOT_PATH));
    model.get(OPTIONS.key).into_iter().for_each(|options| search.branches(options, OPTIONS_PATH));
    [search.keys.warnings, misplaced_settings(model), search.figures].concat()
}

/// Those of a cohort, given for the whole model.
fn misplaced_settings(model: &Object) -> Vec<Warning> {
    let given = [DISCOUNT_RATE, EFFECT_DISCOUNT_RATE, COUNTING].into_iter();
    let given = given.filter(|field| json::given(model, field.key).is_some() && has_a_cohort(model));
    let warning = |field: Field| Warning {
        doubt: Doubt::UnknownKey { path: field.path() },
        message: format!("The key {} was ignored, since it is not on a Markov node.", quoted(field.key)),
        hint: "Give it to each Markov node that it is meant for.".into(),
        cure: None,
    };
    given.map(warning).collect()
}

struct Search<'a> {
    keys: StrayKeys,
    figures: Vec<Warning>,
    variables: &'a Value,
    counted: Counted,
}

impl Search<'_> {
    fn note(&mut self, misreading: Option<Misreading>, path: impl Fn() -> String) {
        let is_new = |(message, _): &Misreading| self.figures.iter().all(|earlier| earlier.message != *message);
        if let Some((message, hint)) = misreading.filter(is_new).filter(|_| self.figures.len() < MOST_FIGURES) {
            self.figures.push(Warning { doubt: Doubt::DoubtfulFigure { path: path() }, message, hint, cure: None });
        }
    }

    /// A node, a branch, a state or a transition. Most have nothing wrong, and need no path.
    fn record(&mut self, record: &Value, path: impl Fn() -> String, fields: &[Field]) {
        let Some(object) = record.as_object() else { return };
        if !object.keys().all(|key| fields.iter().any(|field| field.key == key)) {
            self.keys.check(object, &path(), fields);
        }
        for amount in fields.iter().filter(|field| [PAYOFF.key, COST.key, EFFECT.key].contains(&field.key)) {
            let misreading = record[amount.key].as_str().and_then(|text| misread::formula(text, false, self.variables));
            self.note(misreading, || amount.within(&path()));
        }
    }

    fn node(&mut self, node: &Value, path: &str) {
        if !is_a_cohort(node) {
            self.record(node, || path.into(), &fields::BRANCHING_NODE);
            return self.branches(&node[BRANCHES.key], &BRANCHES.within(path));
        }
        self.record(node, || path.into(), &fields::MARKOV_NODE);
        for rate in [DISCOUNT_RATE, EFFECT_DISCOUNT_RATE] {
            self.note(json::text_of(&node[rate.key]).and_then(|text| misread::rate(text, self.variables)), || {
                rate.within(path)
            });
        }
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
