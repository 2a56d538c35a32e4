use super::Function;
use super::arguments::{count, span, whole};
use super::function::{Given, function};
use crate::base::limits;
use crate::expression::operators::made_text;
use crate::expression::{Evaluated, Fault, Shape, Value};

pub static ALL: [Function; 13] = [
    function("contains(string, match)", Shape::Boolean, |values| test(values, |text, part| text.contains(part))),
    function("ends with(string, match)", Shape::Boolean, |values| test(values, |text, part| text.ends_with(part))),
    function("is blank(string)", Shape::Boolean, |values| Ok(Value::Boolean(values[0].text()?.trim().is_empty()))),
    function("lower case(string)", Shape::Text, |values| made_text(values[0].text()?.to_lowercase())),
    function("starts with(string, match)", Shape::Boolean, |values| test(values, |text, part| text.starts_with(part))),
    function("string(from)", Shape::Text, |values| match &values[0] {
        whole @ (Value::List(_) | Value::Record(_)) if values.is_dmn() => made_text(whole.as_feel()),
        value => made_text(value.to_string()),
    }),
    function("string join(list, delimiter?)", Shape::Text, join).taking_null_in_dmn(),
    function("string length(string)", Shape::Number, |values| count(values[0].text()?.chars().count())),
    function("substring(string, start position, length?)", Shape::Text, substring).taking_null_in_dmn(),
    function("substring after(string, match)", Shape::Text, |values| Ok(halves(values)?.1.into())),
    function("substring before(string, match)", Shape::Text, |values| Ok(halves(values)?.0.into())),
    function("trim(string)", Shape::Text, |values| Ok(values[0].text()?.trim().into())),
    function("upper case(string)", Shape::Text, |values| made_text(values[0].text()?.to_uppercase())),
];

fn test(values: &[Value], holds: fn(&str, &str) -> bool) -> Evaluated {
    Ok(Value::Boolean(holds(values[0].text()?, values[1].text()?)))
}

fn halves(values: &[Value]) -> Evaluated<(&str, &str)> {
    Ok(values[0].text()?.split_once(values[1].text()?).unwrap_or_default())
}

fn substring(values: &Given) -> Evaluated {
    let (text, start) = (values[0].text()?, if values.is_dmn() { whole(&values[1])? } else { values[1].clone() });
    let bounds: Vec<Value> = [Value::Null, start].into_iter().chain(values.optional(2).cloned()).collect();
    let span = span(&bounds, text.chars().count())?;
    made_text(text.chars().skip(span.start).take(span.len()).collect())
}

fn join(values: &Given) -> Evaluated {
    let parts =
        values[0].items().iter().filter(|item| !item.is_null()).map(Value::text).collect::<Evaluated<Vec<_>>>()?;
    let delimiter = values.optional(1).map_or(Ok(""), Value::text)?;
    let length = parts.iter().fold(0usize, |sum, part| sum.saturating_add(part.len() + delimiter.len()));
    Fault::unless_within(&limits::COMPUTED_LENGTH, length)?;
    made_text(parts.join(delimiter))
}
