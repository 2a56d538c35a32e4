//! A document's budgets and portfolio rules, as an editor lists and changes them.

use std::collections::BTreeSet;

use serde_json::Value;

use super::read::unpacked;
use crate::base::json::{self, Object};
use crate::base::number::{Number, Rounding};
use crate::base::words::and_list;
use crate::document::Document;
use crate::kinds::matrix::edit::TABLE;
use crate::kinds::matrix::fields::{BUDGET, EXCLUDES, MUST, PORTFOLIO, REQUIRES};

#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Rule {
    Must(String),
    /// The first cannot go without the second.
    Requires(String, String),
    Excludes(Vec<String>),
}

impl Rule {
    pub fn in_words(&self) -> String {
        match self {
            Self::Must(option) => format!("{option} must be chosen"),
            Self::Requires(option, needed) => format!("{option} requires {needed}"),
            Self::Excludes(options) => format!("At most one of {}", and_list(options.iter().map(String::as_str))),
        }
    }
}

/// The criteria that have a budget, even one that cannot be read.
pub fn budgeted(document: &Document) -> Vec<usize> {
    let outline = TABLE.outline(document);
    let leaves = outline.iter().filter(|item| !item.is_group).enumerate();
    leaves.filter(|(_, item)| !item.value[BUDGET.key].is_null()).map(|(index, _)| index).collect()
}

/// Sets the first budget, which is the one that a frontier lifts.
pub fn adopt_budget(document: &mut Document, budget: Number) {
    if let Some(&first) = budgeted(document).first() {
        // A total of thirds is shown rounded, and its set must still fit.
        let budget = match budget == budget.significant(18) {
            true => budget,
            false => budget.rounded_by(Rounding::Ceiling, (11 - budget.magnitude()).max(0)).unwrap_or(budget),
        };
        document.set_text(&document.criterion(first).path(BUDGET), &budget.to_string());
    }
}

fn items(list: &Value) -> Vec<Value> {
    match unpacked(list).into_owned() {
        Value::Array(items) => items,
        Value::Null => Vec::new(),
        one => vec![one],
    }
}

fn names(list: &Value) -> Vec<String> {
    items(list).iter().map(|name| json::written(name).trim().to_owned()).collect()
}

/// Whatever is misshapen is listed as well as it can be, so that it can be removed.
pub fn rules(document: &Document) -> Vec<Rule> {
    let portfolio = document.get(&PORTFOLIO.path()).unwrap_or_default();
    let mut rules: Vec<Rule> = names(&portfolio[MUST.key]).into_iter().map(Rule::Must).collect();
    for (option, needed) in unpacked(&portfolio[REQUIRES.key]).as_object().into_iter().flatten() {
        rules.extend(names(needed).into_iter().map(|needed| Rule::Requires(option.clone(), needed)));
    }
    let lists = items(&portfolio[EXCLUDES.key]);
    // One that has lost all but one of its options says nothing.
    let lists = lists.iter().filter(|list| list.as_array().is_none_or(|list| list.len() > 1));
    rules.extend(lists.map(|list| Rule::Excludes(names(list))));
    let mut seen = BTreeSet::new();
    rules.retain(|rule| seen.insert(rule.clone()));
    rules
}

pub fn add_rule(document: &mut Document, rule: Rule) {
    let mut all = rules(document);
    if !all.contains(&rule) {
        all.push(rule);
        set_rules(document, all);
    }
}

pub fn remove_rule(document: &mut Document, rule: &Rule) {
    set_rules(document, rules(document).into_iter().filter(|other| other != rule).collect());
}

/// Keys that are not rules stay.
fn set_rules(document: &mut Document, rules: Vec<Rule>) {
    fn push(lists: &mut Object, key: &str, item: Value) {
        lists
            .entry(key)
            .or_insert(Value::Array(Vec::new()))
            .as_array_mut()
            .into_iter()
            .for_each(|list| list.push(item.clone()));
    }
    let mut portfolio = document.get(&PORTFOLIO.path()).and_then(Value::as_object).cloned().unwrap_or_default();
    portfolio.retain(|key, _| ![MUST.key, REQUIRES.key, EXCLUDES.key].contains(&key.as_str()));
    let mut requires = Object::new();
    for rule in rules {
        match rule {
            Rule::Must(option) => push(&mut portfolio, MUST.key, option.into()),
            Rule::Requires(option, needed) => push(&mut requires, &option, needed.into()),
            Rule::Excludes(options) => push(&mut portfolio, EXCLUDES.key, options.into()),
        }
    }
    if !requires.is_empty() {
        portfolio.insert(REQUIRES.key.into(), requires.into());
    }
    document.set(&PORTFOLIO.path(), (!portfolio.is_empty()).then(|| portfolio.into()));
}
