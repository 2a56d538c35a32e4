use std::cmp::Ordering;
use std::collections::BTreeSet;

use super::Function;
use super::arguments::{count, span, spread, whole};
use super::function::{Given, function};
use crate::base::limits;
use crate::expression::operators::{joined, order};
use crate::expression::parts::place;
use crate::expression::{Evaluated, Fault, Shape, Value};

pub static ALL: [Function; 24] = [
    function("all(list, …)", Shape::Boolean, |values| truths(values, false)).taking_null(),
    function("any(list, …)", Shape::Boolean, |values| truths(values, true)).taking_null(),
    function("append(list, item, …)", Shape::Any, |values| list(values[0].items().iter().chain(&values[1..])))
        .taking_null_in_dmn(),
    function("concatenate(list, …)", Shape::Any, |values| list(values.iter().flat_map(Value::items))),
    function("count(list) or count(a, b, …)", Shape::Number, |values| count(spread(values).len())).light(),
    function("distinct values(list)", Shape::Any, distinct),
    function("duplicate values(list)", Shape::Any, |values| {
        let (mut seen, mut repeated) = (BTreeSet::new(), BTreeSet::new());
        list(values[0].items().iter().filter(|item| !seen.insert(identity(item)) && repeated.insert(identity(item))))
    }),
    function("flatten(list)", Shape::Any, |values| list(leaves(values[0].items()))),
    function("get or else(value, default)", Shape::Any, |values| Ok(values[usize::from(values[0].is_null())].clone()))
        .taking_null()
        .light(),
    function("index of(list, match)", Shape::Any, |values| {
        let places = values[0].items().iter().zip(1usize..).filter(|(item, _)| item.equals(&values[1]));
        Ok(Value::List(places.map(|(_, place)| Value::Number(place.into())).collect()))
    })
    .taking_null_in_dmn(),
    function("insert before(list, position, newItem)", Shape::Any, |values| {
        let (before, after) = values[0].items().split_at(existing(values)?);
        list(before.iter().chain([&values[2]]).chain(after))
    })
    .taking_null_in_dmn(),
    function("is defined(value)", Shape::Boolean, |values| Ok(Value::Boolean(!values[0].is_null())))
        .taking_null()
        .light(),
    function("is empty(list)", Shape::Boolean, |values| Ok(Value::Boolean(values[0].items().is_empty()))).light(),
    function("list contains(list, element)", Shape::Boolean, |values| {
        Ok((!values[0].is_null()).then(|| values[0].items().iter().any(|item| item.equals(&values[1]))).into())
    })
    .taking_null(),
    function("list replace(list, position, newItem) or list replace(list, match, newItem)", Shape::Any, replace)
        .taking_null_in_dmn(),
    function("max(list, …)", Shape::Any, |values| extreme(values, Ordering::Greater)),
    function("min(list, …)", Shape::Any, |values| extreme(values, Ordering::Less)),
    function("not(negand)", Shape::Boolean, |values| Ok(values[0].truth()?.map(|truth| !truth).into())),
    function("partition(list, size)", Shape::Any, |values| {
        let size = values[1].number()?.to_count().filter(|size| *size > 0);
        let size = size.ok_or_else(|| values[1].misfit("a whole number above 0"))?;
        Ok(Value::List(values[0].items().chunks(size).map(|part| Value::List(part.into())).collect()))
    }),
    function("remove(list, position)", Shape::Any, |values| {
        let (before, after) = values[0].items().split_at(existing(values)?);
        list(before.iter().chain(&after[1..]))
    }),
    function("reverse(list)", Shape::Any, |values| list(values[0].items().iter().rev())),
    function("sort(list, precedes?)", Shape::Any, |values| list(&sorted(values[0].items(), values)?)),
    function("sublist(list, start position, length?)", Shape::Any, |values| {
        list(&values[0].items()[span(values, values[0].items().len())?])
    }),
    function("union(list, …)", Shape::Any, distinct),
];

fn list<'a>(items: impl IntoIterator<Item = &'a Value>) -> Evaluated {
    let items: Vec<Value> = items.into_iter().take(limits::COMPUTED_LENGTH.most + 1).cloned().collect();
    Fault::unless_within(&limits::COMPUTED_LENGTH, items.len()).map(|()| Value::List(items.into()))
}

fn truths(values: &Given, decisive: bool) -> Evaluated {
    Ok(joined(decisive, spread(values), values.evaluator.dialect)?.into())
}

fn leaves(items: &[Value]) -> Box<dyn Iterator<Item = &Value> + '_> {
    Box::new(items.iter().flat_map(|item| match item {
        Value::List(inner) => leaves(inner),
        leaf => Box::new(std::iter::once(leaf)),
    }))
}

/// The same for values that are equal, whatever the order of their fields.
fn identity(value: &Value) -> String {
    let mut json = value.to_json();
    json.sort_all_objects();
    json.to_string()
}

fn distinct(lists: &Given) -> Evaluated {
    let mut seen = BTreeSet::new();
    lists.evaluator.spend(5 * lists.iter().map(|list| list.items().len()).sum::<usize>())?;
    list(lists.iter().flat_map(Value::items).filter(|item| seen.insert(identity(item))))
}

/// The index of the item that the second value is the position of.
fn existing(values: &[Value]) -> Evaluated<usize> {
    let length = values[0].items().len();
    place(&whole(&values[1])?, length)?.filter(|index| *index < length).ok_or_else(|| {
        let problem = format!("asks for position {} in a list of {length}", values[1].shown());
        Fault::new(problem, "Count from 1, or from -1 at the end.")
    })
}

/// Whether a function of two values holds for these.
fn holds(function: &Value, pair: [&Value; 2], values: &Given) -> Evaluated<bool> {
    let verdict = values.evaluator.deeper(|| function.invoke(pair.map(Value::clone).into(), &[], values.evaluator))?;
    verdict.truth()?.ok_or_else(|| verdict.misfit("true or false"))
}

fn replace(values: &Given) -> Evaluated {
    let index = if matches!(values[1], Value::Function(_)) { None } else { Some(existing(values)?) };
    let replaced = values[0].items().iter().enumerate().map(|(at, item)| {
        let is_it = index.map_or_else(|| holds(&values[1], [item, &values[2]], values), |index| Ok(index == at))?;
        Ok(if is_it { &values[2] } else { item }.clone())
    });
    replaced.collect::<Evaluated<_>>().map(Value::List)
}

/// By merging, since the library's sort may panic on a function that contradicts itself.
fn sorted(items: &[Value], values: &Given) -> Evaluated<Vec<Value>> {
    if items.len() < 2 {
        return Ok(items.to_vec());
    }
    let precedes = |a, b| match values.get(1) {
        Some(function) => holds(function, [a, b], values),
        None => {
            Ok(order(a, b, values.evaluator.dialect)?.ok_or_else(|| Value::Null.misfit("a value to sort"))?.is_lt())
        }
    };
    values.evaluator.spend(items.len())?;
    let (left, right) = items.split_at(items.len() / 2);
    let (left, right) = (sorted(left, values)?, sorted(right, values)?);
    let (mut left, mut right, mut merged) = (&left[..], &right[..], Vec::new());
    while let (Some(a), Some(b)) = (left.first(), right.first()) {
        merged.extend(if precedes(b, a)? { &mut right } else { &mut left }.split_off_first().cloned());
    }
    Ok([&merged, left, right].concat())
}

fn extreme(values: &Given, wanted: Ordering) -> Evaluated {
    let mut items = spread(values).iter();
    let mut best = items.next().unwrap_or(&Value::Null);
    for item in items {
        match order(item, best, values.evaluator.dialect)? {
            None => return Ok(Value::Null),
            Some(order) if order == wanted => best = item,
            Some(_) => {}
        }
    }
    Ok(best.clone())
}
