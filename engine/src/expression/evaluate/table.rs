//! A decision table of a DMN model, by the standard's hit policies.

use crate::base::number::Number;
use crate::base::words::{and_list, quoted, quoted_list};
use crate::expression::evaluator::Hit;
use crate::expression::scope::Scope;
use crate::expression::term::{Row, Table, Term};
use crate::expression::{Dialect, Evaluated, Fault, HitPolicy, Value, functions};

const MOST_REASONS: usize = 5;

/// A row that matched, by its place, with the value of each output.
type Match = (usize, Vec<Value>);

pub(super) fn decide(table: &Table, scope: Scope) -> Evaluated {
    let inputs = inputs(table, scope)?;
    let mut matches: Vec<Match> = Vec::new();
    scope.evaluator.spend(table.rows.len())?;
    for (place, row) in table.rows.iter().enumerate() {
        if admits(row, &inputs, scope)? {
            matches.push((place, scope.each(&row.results)?));
            if table.policy == HitPolicy::First {
                break;
            }
        }
    }
    let result = if matches.is_empty() { unmatched(table, scope) } else { combine(table, &mut matches, scope) };
    scope.evaluator.record(|| hit(table, &matches, &inputs));
    scope.evaluator.made(result?)
}

fn inputs(table: &Table, scope: Scope) -> Evaluated<Vec<Value>> {
    let mut values = Vec::new();
    for column in &table.columns {
        let value = column.value.evaluate(scope)?;
        if let Some(allowed) = column.allowed.as_ref().filter(|_| !value.is_null())
            && !allowed.admits(&value, scope)?
        {
            let problem = format!("has {} for {}, which its table does not allow", value.shown(), quoted(&column.text));
            let fault = Fault::new(problem, "Give one of the column's values, or add this one to them.");
            // To Camunda they are only suggestions.
            if scope.evaluator.dialect == Dialect::Camunda { scope.evaluator.forgive(fault) } else { Err(fault) }?;
        }
        values.push(value);
    }
    Ok(values)
}

fn admits(row: &Row, inputs: &[Value], scope: Scope) -> Evaluated<bool> {
    for (column, _, check) in &row.cells {
        if !check.admits(&inputs[*column], scope)? {
            return Ok(false);
        }
    }
    Ok(true)
}

/// One output stands alone, and several make an object.
fn whole(table: &Table, values: &[Value]) -> Value {
    match values {
        [only] => only.clone(),
        _ => {
            Value::Record(table.outputs.iter().map(|output| output.name.clone()).zip(values.iter().cloned()).collect())
        }
    }
}

fn has_default(table: &Table) -> bool {
    table.outputs.iter().any(|output| output.default.is_some())
}

fn unmatched(table: &Table, scope: Scope) -> Evaluated {
    if has_default(table) {
        let value = |default: Option<&Term>| default.map_or(Ok(Value::Null), |default| default.evaluate(scope));
        let values = table.outputs.iter().map(|output| value(output.default.as_ref()));
        return Ok(whole(table, &values.collect::<Evaluated<Vec<_>>>()?));
    }
    Ok(match table.policy {
        HitPolicy::Collect => Value::List([].into()),
        HitPolicy::Count => Value::Number(Number::ZERO),
        _ => Value::Null,
    })
}

/// Leaves in `matches` those that count, or those that clash.
fn combine(table: &Table, matches: &mut Vec<Match>, scope: Scope) -> Evaluated {
    if table.policy.ranks_outputs() {
        matches.sort_by_cached_key(|(_, values)| {
            let ranks = table.outputs.iter().zip(values);
            ranks.filter_map(|(output, value)| Some(output.allowed.as_ref()?.rank(value, scope))).collect::<Vec<_>>()
        });
    }
    let results: Vec<Value> = matches.iter().map(|(_, values)| whole(table, values)).collect();
    let clash = |problem: &str| {
        let ids = quoted_list(matches.iter().map(|(row, _)| &table.rows[*row].id));
        Err(Fault::new(format!("has the rules {ids} matching at once, {problem}"), "Change them, or the hit policy."))
    };
    let aggregated = |name: &str| {
        let present = Value::List(results.iter().filter(|result| !result.is_null()).cloned().collect());
        functions::named(name).map_or(Ok(Value::Null), |function| function.call(&[present], scope.evaluator))
    };
    match table.policy {
        HitPolicy::Unique if results.len() > 1 => clash("where only one may"),
        HitPolicy::Any if results.iter().any(|result| !result.equals(&results[0])) => clash("with different outputs"),
        HitPolicy::Count => Ok(Value::Number(results.len().into())),
        HitPolicy::Sum => aggregated("sum"),
        HitPolicy::Min => aggregated("min"),
        HitPolicy::Max => aggregated("max"),
        policy if policy.gives_a_list() => Ok(Value::List(results.into())),
        _ => {
            matches.truncate(1);
            Ok(results[0].clone())
        }
    }
}

fn hit(table: &Table, matches: &[Match], inputs: &[Value]) -> Hit {
    let seen = |column: usize| format!("{} is {}", table.columns[column].text, inputs[column].shown());
    let reason = |(place, _): &Match| {
        let row = &table.rows[*place];
        let met = row.cells.iter().map(|(column, test, _)| match *test == inputs[*column].shown() {
            true => seen(*column),
            false => format!("{} ({test})", seen(*column)),
        });
        let met = if row.cells.is_empty() { "it has no conditions".into() } else { and_list(met) };
        let remark =
            if row.remark.is_empty() { String::new() } else { format!(" {}.", row.remark.trim_end_matches('.')) };
        format!("Rule {} matched: {met}.{remark}", row.place + 1)
    };
    let mut reasons: Vec<String> = matches.iter().take(MOST_REASONS).map(reason).collect();
    if matches.len() > MOST_REASONS {
        reasons.push(format!("So did {} more.", matches.len() - MOST_REASONS));
    } else if matches.is_empty() {
        let outcome = if has_default(table) { ", so the default applies" } else { "" };
        reasons.push(format!("No rule matches where {}{outcome}.", and_list((0..inputs.len()).map(seen))));
    }
    let rules = matches.iter().map(|(place, _)| (table.rows[*place].place, table.rows[*place].id.clone())).collect();
    Hit { rules, reason: reasons.join(" "), table: table.name.clone() }
}
