//! The rules of a portfolio, as rows under the criteria with a cell for each option.

use std::collections::{BTreeMap, BTreeSet};

use serde::Deserialize;
use serde_json::{Value, json};

use super::spellings::Spellings;
use crate::base::error::Result;
use crate::base::json::Object;
use crate::base::number::Number;
use crate::base::number::typed::{DecimalMark, Typed};
use crate::base::words::quoted;
use crate::kinds::matrix::fields::PORTFOLIO;
use crate::present::sheet::{at, invalid};

const YES: &str = "Yes";

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Rule {
    Must,
    Requires,
    /// The option, and each that its cell names.
    Excludes,
    /// All that the row marks, which are more than two.
    AtMostOne,
}

/// A portfolio in its plainest shape.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Rules {
    pub must: Vec<String>,
    pub requires: BTreeMap<String, Vec<String>>,
    pub excludes: Vec<Vec<String>>,
}

impl Rule {
    fn label(self) -> &'static str {
        ["Must", "Requires", "Excludes", "Excludes each other"][self as usize]
    }

    pub fn named(label: &str) -> Option<Self> {
        let all = [Self::Must, Self::Requires, Self::Excludes, Self::AtMostOne];
        all.into_iter().find(|rule| rule.label().eq_ignore_ascii_case(label.trim()))
    }
}

/// Takes the portfolio out of the model, unless it has a fault or a shape that rows cannot hold.
pub(super) fn take_rows(model: &mut Object, options: &[String]) -> Vec<(&'static str, Vec<String>)> {
    let rules =
        model.get(PORTFOLIO.key).filter(|given| given.is_object()).and_then(|given| Rules::deserialize(given).ok());
    let rows = rules.and_then(|rules| rows_of(&rules, options)).unwrap_or_default();
    if !rows.is_empty() {
        model.shift_remove(PORTFOLIO.key);
    }
    rows.into_iter().map(|(rule, cells)| (rule.label(), cells)).collect()
}

fn rows_of(rules: &Rules, options: &[String]) -> Option<Vec<(Rule, Vec<String>)>> {
    let known: BTreeSet<&String> = options.iter().collect();
    let lists = rules.requires.values().chain(&rules.excludes).chain([&rules.must]);
    lists.flatten().chain(rules.requires.keys()).all(|name| known.contains(name)).then_some(())?;
    let marked = |names: &[String]| {
        let names: BTreeSet<&String> = names.iter().collect();
        options.iter().map(|option| if names.contains(option) { YES.into() } else { String::new() }).collect()
    };
    let named = |lists: &BTreeMap<String, Vec<String>>| {
        options
            .iter()
            .map(|option| lists.get(option).map(|names| list_text(names, &known)).unwrap_or_default())
            .collect()
    };
    let (mut pairs, mut groups) = (BTreeMap::<String, Vec<String>>::new(), Vec::new());
    for list in &rules.excludes {
        match &list[..] {
            [one, other] => pairs.entry(one.clone()).or_default().push(other.clone()),
            _ => groups.push((Rule::AtMostOne, marked(list))),
        }
    }
    let rows: [(Rule, Vec<String>); 3] =
        [(Rule::Must, marked(&rules.must)), (Rule::Requires, named(&rules.requires)), (Rule::Excludes, named(&pairs))];
    Some(rows.into_iter().chain(groups).filter(|(_, cells)| cells.iter().any(|cell| !cell.is_empty())).collect())
}

/// Names that semicolons would not give back are written as JSON.
fn list_text(names: &[String], options: &BTreeSet<&String>) -> String {
    let text = names.join("; ");
    if names_in(&text, options.contains(&text)) == names { text } else { json!(names).to_string() }
}

fn names_in(text: &str, is_an_option: bool) -> Vec<String> {
    let parted = || text.split(';').map(str::trim).filter(|name| !name.is_empty()).map(String::from).collect();
    if is_an_option { vec![text.into()] } else { serde_json::from_str(text).unwrap_or_else(|_| parted()) }
}

/// Each row has its number, and its cells under the options.
pub(super) fn read<'a>(
    rows: impl Iterator<Item = (usize, Rule, &'a [String])>,
    options: &[&str],
) -> Result<Option<Value>> {
    let (mut rules, mut pairs) = (Rules::default(), BTreeSet::new());
    let known = Spellings::of(options.iter().copied());
    for (number, rule, cells) in rows {
        let filled = options.iter().zip(0..).map(|(option, column)| (option.to_string(), at(cells, column).trim()));
        let mut marked = Vec::new();
        for (option, text) in filled.filter(|(_, text)| known.find(text).is_some() || !["", "-", "–"].contains(text))
        {
            let names = names_in(text, known.find(text).is_some()).into_iter().map(|name| known.meant(&name));
            match rule {
                Rule::Must | Rule::AtMostOne => marked.extend(is_yes(number, &option, text)?.then_some(option)),
                Rule::Requires => rules.requires.entry(option).or_default().extend(names),
                Rule::Excludes => {
                    // People say it of both.
                    let is_new = |other: &String| pairs.insert(BTreeSet::from([option.clone(), other.clone()]));
                    rules.excludes.extend(names.filter(is_new).map(|other| vec![option.clone(), other]));
                }
            }
        }
        match rule {
            Rule::AtMostOne if !marked.is_empty() => rules.excludes.push(marked),
            _ => rules.must.extend(marked),
        }
    }
    let parts = [("must", json!(rules.must)), ("requires", json!(rules.requires)), ("excludes", json!(rules.excludes))];
    let parts: Vec<_> = parts.into_iter().filter(|(_, part)| *part != json!([]) && *part != json!({})).collect();
    Ok((!parts.is_empty()).then(|| parts.into_iter().collect()))
}

fn is_yes(row: usize, option: &str, text: &str) -> Result<bool> {
    match Typed::read(text).map(|typed| typed.value(DecimalMark::Point)) {
        _ if text.eq_ignore_ascii_case("x") => Ok(true),
        Some(value) if value.is_zero() || value == Number::ONE => Ok(!value.is_zero()),
        _ => Err(invalid(row, &format!("has {} for {}", quoted(text), quoted(option)), "Write Yes, or nothing.")),
    }
}
