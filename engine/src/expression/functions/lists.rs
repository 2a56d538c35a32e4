use std::cmp::Ordering;
use std::collections::BTreeSet;

use super::Function;
use super::arguments::{count, span, spread};
use super::function::function;
use crate::base::limits;
use crate::expression::evaluate::joined;
use crate::expression::{Evaluated, Fault, Shape, Value};

pub static ALL: [Function; 17] = [
    function("all(a, …)", Shape::Boolean, |values| Ok(joined(false, spread(values))?.into())).taking_null(),
    function("any(a, …)", Shape::Boolean, |values| Ok(joined(true, spread(values))?.into())).taking_null(),
    function("append(list, item, …)", Shape::Any, |values| list(values[0].items().iter().chain(&values[1..]))),
    function("concatenate(list, …)", Shape::Any, |values| list(values.iter().flat_map(Value::items))),
    function("count(list)", Shape::Number, |values| count(values[0].items().len())),
    function("distinct values(list)", Shape::Any, distinct),
    function("flatten(list)", Shape::Any, |values| list(leaves(values[0].items()))),
    function("get or else(x, otherwise)", Shape::Any, |values| Ok(values[usize::from(values[0].is_null())].clone()))
        .taking_null(),
    function("index of(list, item)", Shape::Any, |values| {
        let places = values[0].items().iter().zip(1usize..).filter(|(item, _)| item.equals(&values[1]));
        Ok(Value::List(places.map(|(_, place)| Value::Number(place.into())).collect()))
    }),
    function("is defined(x)", Shape::Boolean, |values| Ok(Value::Boolean(!values[0].is_null()))).taking_null(),
    function("list contains(list, item)", Shape::Boolean, |values| {
        Ok((!values[0].is_null()).then(|| values[0].items().iter().any(|item| item.equals(&values[1]))).into())
    })
    .taking_null(),
    function("max(a, …)", Shape::Any, |values| extreme(values, Ordering::Greater)),
    function("min(a, …)", Shape::Any, |values| extreme(values, Ordering::Less)),
    function("not(x)", Shape::Boolean, |values| Ok(values[0].truth()?.map(|truth| !truth).into())),
    function("reverse(list)", Shape::Any, |values| list(values[0].items().iter().rev())),
    function("sublist(list, start, length?)", Shape::Any, |values| {
        list(&values[0].items()[span(values, values[0].items().len())?])
    }),
    function("union(list, …)", Shape::Any, distinct),
];

fn list<'a>(items: impl IntoIterator<Item = &'a Value>) -> Evaluated {
    let items: Vec<Value> = items.into_iter().take(limits::COMPUTED_LENGTH.most + 1).cloned().collect();
    Fault::unless_within(&limits::COMPUTED_LENGTH, items.len()).map(|()| Value::List(items.into()))
}

fn leaves(items: &[Value]) -> Box<dyn Iterator<Item = &Value> + '_> {
    Box::new(items.iter().flat_map(|item| match item {
        Value::List(inner) => leaves(inner),
        leaf => Box::new(std::iter::once(leaf)),
    }))
}

fn distinct(lists: &[Value]) -> Evaluated {
    let mut seen = BTreeSet::new();
    list(lists.iter().flat_map(Value::items).filter(|item| seen.insert(item.to_json().to_string())))
}

fn extreme(values: &[Value], wanted: Ordering) -> Evaluated {
    let mut items = spread(values).iter();
    let mut best = items.next().unwrap_or(&Value::Null);
    for item in items {
        match item.order(best)? {
            None => return Ok(Value::Null),
            Some(order) if order == wanted => best = item,
            Some(_) => {}
        }
    }
    Ok(best.clone())
}
