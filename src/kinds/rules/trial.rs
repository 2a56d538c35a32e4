//! A form made from the input schema, and the result for what is typed in it.

use std::collections::BTreeMap;

use leptos::prelude::*;
use serde_json::Value as Json;
use weighpoint::unstable::base::error::Result;
use weighpoint::unstable::base::json::Object;
use weighpoint::unstable::base::number::typed::DecimalMark;
use weighpoint::unstable::base::words::{and_list, capitalized};
use weighpoint::unstable::expression::Value;
use weighpoint::unstable::kinds::rules::edit::typed::Reader;
use weighpoint::unstable::kinds::rules::edit::{Column, units};
use weighpoint::unstable::kinds::rules::schema::{Kind, Schema};
use weighpoint::unstable::kinds::rules::{self, Evaluation, RuleSet, Status, Step, shown};

use super::{RulesState, read_as};
use crate::shell::{Open, Outcome};
use crate::widgets::{Entry, Field, Select};

const MOST_REASONS: usize = 12;
const MOST_CHOICES: usize = 200;

#[derive(Clone, PartialEq, Eq, Hash)]
struct Question {
    name: String,
    /// Empty unless the answers can be listed.
    choices: Vec<String>,
    placeholder: String,
    kind: Kind,
    unit: String,
}

fn answer(typed: &str, reader: Reader, unit: &str) -> Option<Json> {
    reader.value(&units::spelled_out(reader, typed, unit))
}

fn input(set: &RuleSet, case: &BTreeMap<String, String>, mark: DecimalMark) -> Object {
    let leaf = |(path, schema, _): (Vec<_>, &Schema, _)| {
        let value = answer(case.get(&path.join("."))?, Reader { kind: schema.kind(), mark }, &schema.unit)?;
        Some((path, value))
    };
    rules::edit::typed::nested(set.input.leaves().into_iter().filter_map(leaf))
}

pub fn run(open: Open, outcome: Outcome, case: &BTreeMap<String, String>) -> Option<Result<Evaluation>> {
    outcome.with(|solution| {
        let set = &solution.rules().filter(|_| !case.is_empty() && outcome.fault.read().is_none())?.set;
        Some(set.evaluate(&input(set, case, open.decimal_mark), None))
    })
}

/// Why a rule that was tried did not match.
pub fn why_not(set: &RuleSet, evaluation: &Evaluation, rule: usize) -> Option<String> {
    match *evaluation.steps.get(rule)? {
        Step::Matched | Step::Blank => None,
        Step::FailedCondition => Some(format!("{} is not true", set.rules[rule].condition.as_ref()?.0)),
        Step::FailedCell(at) => {
            let cell = &set.rules[rule].cells[at as usize];
            let column = &set.columns[cell.column];
            let seen = evaluation.seen[cell.column].as_ref().filter(|seen| !seen.is_null());
            let seen = seen.map_or("missing".into(), |seen| shown::value(seen, &column.unit));
            Some(format!("{} is {seen}, not {}", column.text, shown::test(&cell.text, &column.unit)))
        }
    }
}

fn as_typed(value: &Json, unit: &str, mark: DecimalMark) -> String {
    match value {
        Json::Null => String::new(),
        Json::String(text) => text.clone(),
        Json::Bool(truth) => if *truth { "yes" } else { "no" }.into(),
        Json::Number(number) if unit == "%" => units::as_percentages(number.as_str(), mark).unwrap_or_default(),
        Json::Number(number) if mark == DecimalMark::Comma => number.as_str().replace('.', ","),
        other => other.to_string(),
    }
}

impl RulesState {
    /// Puts an input into the form.
    pub(super) fn try_input(self, input: &Object) {
        let input = Json::from(input.clone());
        let typed = |(path, schema, _): (Vec<&str>, &Schema, _)| {
            let value = path.iter().fold(&input, |parent, name| &parent[*name]);
            (path.join("."), as_typed(value, &schema.unit, self.open.decimal_mark))
        };
        let case =
            untrack(|| self.with_analysis(|analysis| analysis.set.input.leaves().into_iter().map(typed).collect()));
        self.case.set(case.unwrap_or_default());
    }

    fn questions(self) -> Vec<Question> {
        let typed = |value: &Value, schema: &Schema| as_typed(&value.to_json(), &schema.unit, self.open.decimal_mark);
        let questions = self.with_analysis(|analysis| {
            let leaves = analysis.set.input.leaves().into_iter().map(|(path, schema, is_required)| Question {
                name: path.join("."),
                kind: schema.kind(),
                unit: schema.unit.clone(),
                choices: match (schema.kind(), &schema.allowed) {
                    (_, Some(allowed)) if allowed.len() <= MOST_CHOICES => {
                        allowed.iter().filter(|it| !it.is_null()).map(|value| typed(value, schema)).collect()
                    }
                    (Kind::YesOrNo, _) => vec!["yes".into(), "no".into()],
                    _ => Vec::new(),
                },
                placeholder: schema.default.as_ref().map(|value| typed(value, schema)).unwrap_or_else(|| {
                    let hint = match schema.kind() {
                        Kind::Date => "2026-03-01",
                        Kind::DateTime => "2026-03-01T09:30",
                        Kind::Other => "JSON",
                        _ if is_required => &schema.unit,
                        _ => "optional",
                    };
                    hint.into()
                }),
            });
            leaves.collect()
        });
        questions.unwrap_or_default()
    }
}

fn question(state: RulesState, Question { name, choices, placeholder, kind, unit }: Question) -> AnyView {
    let key = StoredValue::new(name.clone());
    let text = Signal::derive(move || state.case.read().get(&*key.read_value()).cloned().unwrap_or_default());
    let on_input =
        Callback::new(move |text: String| state.case.update(|case| drop(case.insert(key.get_value(), text))));
    if !choices.is_empty() {
        let choices: Vec<_> =
            [(String::new(), placeholder)].into_iter().chain(choices.into_iter().map(|it| (it.clone(), it))).collect();
        return view! { <Select label=name choices value=text on_change=on_input /> }.into_any();
    }
    let fault = move || {
        let problems = state.trial.get()?.ok()?.problems;
        let own = problems.into_iter().find(|it| it.subject == "input" && it.path == *key.read_value());
        own.filter(|_| !text.read().is_empty()).map(|problem| capitalized(&problem.reason))
    };
    let remark = move || {
        let stored = answer(&text.read(), Reader { kind, mark: state.open.decimal_mark }, &unit)?;
        read_as(&text.read(), stored.as_number()?.as_str(), &unit)
    };
    let entry = Signal::derive(move || Entry {
        text: text.get(),
        placeholder: placeholder.clone(),
        fault: fault(),
        remark: remark(),
    });
    view! { <Field label=name entry on_input /> }.into_any()
}

/// A class, a headline and its reason.
fn summary(state: RulesState) -> (&'static str, String, String) {
    let evaluation = match state.trial.get() {
        None if state.outcome.fault.read().is_some() => {
            return ("", String::new(), "Mend the fault to try a case.".into());
        }
        None => return ("", String::new(), "Fill in a case, and the rule that decides it lights up.".into()),
        Some(Err(error)) => {
            return ("invalid", error.message, "Give the settings below the table their values.".into());
        }
        Some(Ok(evaluation)) => evaluation,
    };
    let is_unfinished = evaluation.problems.iter().all(|it| it.subject == "input" && it.reason == "is required");
    let class = match evaluation.status {
        Status::Ok => "won",
        Status::NoMatch => "caution",
        _ if is_unfinished && !evaluation.problems.is_empty() => {
            let missing = and_list(evaluation.problems.iter().map(|it| it.path.as_str()));
            return ("", String::new(), format!("Fill in {missing} too."));
        }
        _ => "invalid",
    };
    let matches = evaluation.steps.iter().filter(|step| **step == Step::Matched).count();
    let headline = match evaluation.status {
        Status::InvalidOutput if matches > 1 && evaluation.broken_rule.is_none() => format!("{matches} rules match"),
        status => outputs_as_typed(state, &evaluation).unwrap_or_else(|| {
            state.with_analysis(|analysis| status.outcome(&evaluation.data, &analysis.set.output)).unwrap_or_default()
        }),
    };
    (class, capitalized(&headline), evaluation.explanation)
}

/// "Fee 2%" and not 0.02, where one rule decides and its cell says so, even in a column that also holds "$5".
fn outputs_as_typed(state: RulesState, evaluation: &Evaluation) -> Option<String> {
    let (&[rule], Value::Record(outputs)) = (&evaluation.winners[..], &evaluation.data) else { return None };
    let output = |(name, value): (&str, &Value)| {
        let column = Column::Output(name.into(), Kind::Number);
        let path = column.path(rule);
        let unit = state.with_analysis(|analysis| Some(analysis.set.output.field(name)?.schema.unit.clone()));
        let unit = unit.flatten().unwrap_or_default();
        let typed = state.open.with(|it| {
            it.get(&path)
                .filter(|it| unit.is_empty() && it.is_number() && **it == value.to_json())
                .is_some()
                .then(|| column.typed(it, &path, state.open.decimal_mark))
        });
        format!("{name} {}", typed.unwrap_or_else(|| shown::value(value, &unit)))
    };
    Some(outputs.iter().map(|(name, value)| output((name, value))).collect::<Vec<_>>().join(", "))
        .filter(|it| !it.is_empty())
}

#[component]
pub(super) fn Trial(state: RulesState) -> impl IntoView {
    if state.case.read_untracked().is_empty() {
        let first = untrack(|| state.with_analysis(|analysis| Some(analysis.set.tests.last()?.input.clone())));
        first.flatten().iter().for_each(|input| state.try_input(input));
    }
    let (questions, summary) = (Memo::new(move |_| state.questions()), Memo::new(move |_| summary(state)));
    let reasons = move || {
        let evaluation = state.trial.get()?.ok()?;
        let reason = |set: &RuleSet, rule: usize| {
            Some(format!("Rule {}: {}", set.rules[rule].id, why_not(set, &evaluation, rule)?))
        };
        let last = evaluation.steps.len().saturating_sub(MOST_REASONS)..evaluation.steps.len();
        let reasons: Vec<String> = state.with_analysis(|it| last.filter_map(|rule| reason(&it.set, rule)).collect())?;
        Some(reasons.into_iter().map(|reason| view! { <li>{reason}</li> }).collect_view())
    };
    let save = move |_| {
        let Some(Ok(evaluation)) = state.trial.get_untracked() else { return };
        let case = state.case.get_untracked();
        let Some(input) = untrack(|| state.with_analysis(|it| input(&it.set, &case, state.open.decimal_mark))) else {
            return;
        };
        let given = Value::from_json(&input.clone().into()).unwrap_or_default();
        let name = untrack(|| state.with_analysis(|analysis| Status::Ok.outcome(&given, &analysis.set.input)));
        let name = name.unwrap_or_default();
        state.open.edit(|document| rules::edit::add_test(document, &name, input, &evaluation));
    };
    view! {
        <h2>"Try it"</h2>
        <div class="fields case"><For each=move || questions.get() key=Question::clone children=move |it| question(state, it) /></div>
        <section class=move || format!("trial {}", summary.read().0) aria-label="Result" aria-live="polite">
            <div>
                <strong>{move || summary.get().1}</strong>
                <p>{move || summary.get().2}</p>
            </div>
            <button disabled=move || summary.read().0.is_empty() on:click=save>"Save as a test"</button>
        </section>
        <ul class="reasons quiet">{reasons}</ul>
    }
}
