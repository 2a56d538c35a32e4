//! The format version that a document is written with: the lowest whose readers would not misread it.

use serde_json::Value;

pub const FIRST: usize = 1;
pub const NEWEST: usize = 2;

/// Whether a matrix has anything that the first version did not.
pub(super) fn is_a_scorecard(root: &Value) -> bool {
    fn items(list: &Value) -> impl Iterator<Item = &Value> {
        let listed = list.as_array().into_iter().flatten();
        listed.chain(list.as_object().into_iter().flat_map(|object| object.values()))
    }
    let has = |record: &Value, keys: &[&str]| keys.iter().any(|key| !record[key].is_null());
    let has_new_cell = |row: &Value| row.is_object() && items(row).any(|cell| cell.is_object() || cell == "?");
    let has_new_cells =
        |scores: &Value| items(scores).any(|row| has_new_cell(if scores.is_array() { &row["scores"] } else { row }));
    let model = &root["model"];
    has(model, &["portfolio"])
        || has(&model["method_options"], &["price"])
        || has(root, &["agreed"])
        || root["aggregation"].as_str().is_some_and(|word| word.trim().eq_ignore_ascii_case("pooled"))
        || items(&model["criteria"]).any(|criterion| has(criterion, &["criteria", "scale", "formula", "budget"]))
        || items(&root["members"]).any(|member| has_new_cells(&member["scores"]))
        || (model["options"].is_array() && has_new_cells(&model["options"]))
        || has_new_cells(&model["scores"])
}

const NEW_TREE_KEYS: [&str; 8] = [
    "options",
    "iterations",
    "seed",
    "correlations",
    "information",
    "willingness_to_pay",
    "thresholds",
    "include_trace",
];
const NEW_FUNCTIONS: [&str; 11] = [
    "normal",
    "lognormal",
    "uniform",
    "triangular",
    "pert",
    "beta",
    "gamma",
    "discrete",
    "dirichlet",
    "npv",
    "annuity",
];

fn calls_a_new_function(formula: &Value) -> bool {
    let text = formula.as_str().unwrap_or_default();
    let called = text
        .match_indices('(')
        .filter_map(|(at, _)| text[..at].trim_end().rsplit(|c: char| !c.is_alphanumeric()).next());
    called.into_iter().any(|name| NEW_FUNCTIONS.iter().any(|new| new.eq_ignore_ascii_case(name)))
}

/// Whether a tree has anything that the first version did not. The page's first screen has no parser to ask.
pub(super) fn is_a_newer_tree(model: &Value) -> bool {
    fn is_new_node(node: &Value) -> bool {
        let is_new_branch = |branch: &Value| {
            calls_a_new_function(&branch["payoff"])
                || calls_a_new_function(&branch["probability"])
                || is_new_node(&branch["then"])
        };
        let is_a_cohort = node["type"].as_str().is_some_and(|kind| kind.trim().eq_ignore_ascii_case("markov"));
        is_a_cohort || node["branches"].as_array().into_iter().flatten().any(is_new_branch)
    }
    let variables = || model["variables"].as_object().into_iter().flatten();
    let has_to = |text: &str| text.split(|c: char| c.is_whitespace() || "()".contains(c)).any(|word| word == "to");
    let names_with_to: Vec<&String> = variables().map(|(name, _)| name).filter(|name| has_to(name)).collect();
    let is_new_variable = |value: &Value| {
        let text = value.as_str().unwrap_or_default();
        let without_names = || names_with_to.iter().fold(text.to_owned(), |text, name| text.replace(*name, ""));
        let is_a_list = value.is_array() || (text.trim_start().starts_with('[') && text.trim_end().ends_with(']'));
        is_a_list || calls_a_new_function(value) || (has_to(text) && has_to(&without_names()))
    };
    NEW_TREE_KEYS.iter().any(|key| !model[key].is_null())
        || variables().any(|(_, value)| is_new_variable(value))
        || is_new_node(&model["tree"])
}

/// Whether it is a model of several decisions.
pub(super) fn is_a_newer_rule_set(model: &Value) -> bool {
    model["rules"].is_null() && !model["decisions"].is_null()
}
