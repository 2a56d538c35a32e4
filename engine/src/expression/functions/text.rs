use regex_lite::{Regex, RegexBuilder};

use super::Function;
use super::arguments::{count, span};
use super::function::function;
use crate::base::limits;
use crate::expression::evaluate::made_text;
use crate::expression::{Evaluated, Fault, Shape, Value};

pub static ALL: [Function; 15] = [
    function("contains(text, part)", Shape::Boolean, |values| test(values, |text, part| text.contains(part))),
    function("ends with(text, part)", Shape::Boolean, |values| test(values, |text, part| text.ends_with(part))),
    function("lower case(text)", Shape::Text, |values| made_text(values[0].text()?.to_lowercase())),
    function("matches(text, pattern, flags?)", Shape::Boolean, |values| {
        Ok(Value::Boolean(pattern(&values[1], values.get(2))?.is_match(values[0].text()?)))
    })
    .costing(100),
    function("replace(text, pattern, replacement, flags?)", Shape::Text, replace).costing(100),
    function("split(text, pattern)", Shape::Any, |values| {
        Ok(Value::List(pattern(&values[1], None)?.split(values[0].text()?).map(Value::from).collect()))
    })
    .costing(100),
    function("starts with(text, part)", Shape::Boolean, |values| test(values, |text, part| text.starts_with(part))),
    function("string(x)", Shape::Text, |values| made_text(values[0].to_string())),
    function("string join(list, delimiter?)", Shape::Text, join),
    function("string length(text)", Shape::Number, |values| count(values[0].text()?.chars().count())),
    function("substring(text, start, length?)", Shape::Text, |values| {
        let text = values[0].text()?;
        let span = span(values, text.chars().count())?;
        made_text(text.chars().skip(span.start).take(span.len()).collect())
    }),
    function("substring after(text, part)", Shape::Text, |values| Ok(halves(values)?.1.into())),
    function("substring before(text, part)", Shape::Text, |values| Ok(halves(values)?.0.into())),
    function("trim(text)", Shape::Text, |values| Ok(values[0].text()?.trim().into())),
    function("upper case(text)", Shape::Text, |values| made_text(values[0].text()?.to_uppercase())),
];

fn test(values: &[Value], holds: fn(&str, &str) -> bool) -> Evaluated {
    Ok(Value::Boolean(holds(values[0].text()?, values[1].text()?)))
}

fn halves(values: &[Value]) -> Evaluated<(&str, &str)> {
    Ok(values[0].text()?.split_once(values[1].text()?).unwrap_or_default())
}

fn join(values: &[Value]) -> Evaluated {
    let parts =
        values[0].items().iter().filter(|item| !item.is_null()).map(Value::text).collect::<Evaluated<Vec<_>>>()?;
    let delimiter = values.get(1).map_or(Ok(""), Value::text)?;
    let length = parts.iter().fold(0usize, |sum, part| sum.saturating_add(part.len() + delimiter.len()));
    Fault::unless_within(&limits::COMPUTED_LENGTH, length)?;
    made_text(parts.join(delimiter))
}

fn pattern(pattern: &Value, flags: Option<&Value>) -> Evaluated<Regex> {
    let source = match flags.map_or(Ok(""), Value::text)? {
        "" => pattern.text()?.to_owned(),
        flags => format!("(?{flags}){}", pattern.text()?),
    };
    RegexBuilder::new(&source).size_limit(limits::PATTERN_BYTES).build().map_err(|fault| {
        Fault::new(format!("has the unusable pattern {} ({fault})", pattern.shown()), limits::PATTERN_HINT)
    })
}

fn replace(values: &[Value]) -> Evaluated {
    let (text, pattern) = (values[0].text()?, pattern(&values[1], values.get(3))?);
    // FEEL's $1a is group 1 and a letter, where the library would look for a group named 1a.
    let replacement = (0..10).fold(values[2].text()?.to_owned(), |replacement, n| {
        replacement.replace(&format!("${n}"), &format!("${{{n}}}"))
    });
    let (mut replaced, mut copied) = (String::new(), 0);
    for captures in pattern.captures_iter(text) {
        let Some(found) = captures.get(0) else { continue };
        let most = found.len().saturating_mul(replacement.matches('$').count());
        Fault::unless_within(&limits::COMPUTED_LENGTH, replaced.len().saturating_add(most))?;
        replaced.push_str(&text[copied..found.start()]);
        captures.expand(&replacement, &mut replaced);
        copied = found.end();
    }
    made_text(replaced + &text[copied..])
}
