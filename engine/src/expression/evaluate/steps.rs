//! What follows a value: a field, brackets that pick or filter its items, or the arguments of a call.

use crate::base::error::ErrorKind;
use crate::base::words::quoted;
use crate::expression::parts::{field, item};
use crate::expression::scope::{Binding, Scope};
use crate::expression::term::{Arguments, Filter, Step, Term};
use crate::expression::{Evaluated, Fault, Value};

pub(super) fn follow(start: &Term, steps: &[Step], scope: Scope) -> Evaluated {
    let mut value = start.evaluate(scope)?;
    for step in steps {
        value = match step {
            Step::Field(name) => part(&value, name, scope),
            Step::Index(index) => picked(&value, &index.evaluate(scope)?, scope),
            Step::Filter(filter) => filtered(&value, filter, scope),
            Step::Invoke(arguments) => invoke(&value, arguments, scope),
        }?;
    }
    Ok(value)
}

fn part(value: &Value, name: &str, scope: Scope) -> Evaluated {
    match value {
        Value::List(_) => scope.evaluator.weigh(value).map(drop),
        Value::Record(fields) => scope.evaluator.spend(1 + fields.len() / 16),
        _ => Ok(()),
    }?;
    field(value, name)
}

fn picked(list: &Value, index: &Value, scope: Scope) -> Evaluated {
    scope.evaluator.spend(if matches!(index, Value::Boolean(_)) { list.items().len() } else { 1 })?;
    item(list, index)
}

fn invoke(callee: &Value, arguments: &Arguments, scope: Scope) -> Evaluated {
    let values = scope.each(&arguments.values)?;
    match arguments.built_in.filter(|_| !matches!(callee, Value::Function(_))) {
        Some(function) => function.invoke(values, &arguments.names, scope.evaluator),
        None => callee.invoke(values, &arguments.names, scope.evaluator),
    }
}

fn filtered(list: &Value, filter: &Filter, scope: Scope) -> Evaluated {
    let (items, evaluator) = (list.items(), scope.evaluator);
    let test = |item| scope.with(Binding::Item(item), |scope| filter.condition.evaluate(scope));
    if list.is_null() {
        return Ok(Value::Null);
    }
    if items.is_empty() {
        let is_a_position = matches!(evaluator.quietly(|| test(&Value::Null)), Ok(Value::Number(_)));
        return Ok(if is_a_position { Value::Null } else { list.clone() });
    }
    let mut kept = Vec::new();
    for (place, own) in items.iter().enumerate() {
        match test(own)? {
            position @ Value::Number(_) if place == 0 && !filter.is_boxed => return item(list, &position),
            verdict if filter.is_boxed => kept.extend(verdict.truth()?.filter(|is_kept| *is_kept).map(|_| own.clone())),
            verdict => kept.extend(evaluator.or_null(verdict.truth())?.filter(|is_kept| *is_kept).map(|_| own.clone())),
        }
        evaluator.spend(1)?;
    }
    let is_unknown = |name: &str| {
        name != "item"
            && scope.local(name).or(evaluator.undeclared.get(name)).is_none()
            && items.iter().all(|own| own.get(name).is_none())
    };
    if let Some(name) = filter.fields.iter().find(|name| is_unknown(name)) {
        let fault = Fault::new(format!("filters by {}, which no item has", quoted(name)), "Check its spelling.");
        evaluator.forgive(fault.of_kind(ErrorKind::UnknownName))?;
    }
    Ok(Value::List(kept.into()))
}
