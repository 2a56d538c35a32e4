//! Values that stand for all the others that a schema allows.

use serde_json::Value as Json;

use super::{Kind, Schema, Type};
use crate::base::number::{Number, Rounding};
use crate::expression::{Moment, Period, Value};

const MOST_SAMPLE_ITEMS: usize = 100;

impl Schema {
    /// A plain value, valid unless the schema asks for something unusual. Optional fields are left out.
    pub fn sample(&self) -> Json {
        let plain = self.representatives(&[]).and_then(|values| {
            let is_plain = |value: &&Value| !value.number().is_ok_and(Number::is_negative);
            values.iter().find(is_plain).or(values.last()).cloned()
        });
        if let Some(value) = self.default.as_ref().or(plain.as_ref()).or(self.allowed.iter().flatten().next()) {
            return value.to_json();
        }
        match (self.any_of.first(), self.types.first()) {
            (Some(choice), _) => choice.sample(),
            (_, Some(Type::Object)) => {
                let required = self.fields().iter().filter(|property| property.is_required);
                required.map(|property| (&*property.name, property.schema.sample())).collect()
            }
            (_, Some(Type::Array)) => {
                let count = self.count[0].unwrap_or(0).min(MOST_SAMPLE_ITEMS);
                // Lists of lists would multiply without bound.
                let item = self.items.as_ref().filter(|item| count == 1 || (count > 1 && !item.has_lists()));
                item.map_or(Vec::new(), |item| vec![item.sample(); count]).into()
            }
            (_, Some(Type::String)) => "other".into(),
            (_, Some(Type::Boolean)) => false.into(),
            (_, Some(Type::Null)) => Json::Null,
            _ => 0.into(),
        }
    }

    fn has_lists(&self) -> bool {
        self.items.is_some()
            || self.any_of.iter().chain(self.fields().iter().map(|property| &property.schema)).any(Self::has_lists)
    }

    /// Each allowed value among `points`, and one from each stretch around them that has any. Null is left out.
    /// `None` if the values are not of one simple kind.
    pub fn representatives(&self, points: &[Value]) -> Option<Vec<Value>> {
        let mut values = match (self.kind(), &self.allowed) {
            (Kind::Other, _) => return None,
            _ if !self.any_of.is_empty() => return None,
            (_, Some(allowed)) => return Some(allowed.iter().filter(|value| !value.is_null()).cloned().collect()),
            (Kind::YesOrNo, _) => vec![Value::Boolean(false), Value::Boolean(true)],
            (Kind::Number | Kind::Whole, _) => self.numbers(points)?,
            (Kind::Date | Kind::DateTime, _) => self.dates(points),
            (Kind::Text, _) => points.iter().filter(|point| matches!(point, Value::Text(_))).cloned().collect(),
        };
        values.retain(|value| self.valid(&value.to_json()).is_some());
        if self.kind() == Kind::Text {
            values.push(self.other_text(points));
        }
        Some(values)
    }

    fn numbers(&self, points: &[Value]) -> Option<Vec<Value>> {
        let step = match (self.kind(), self.multiple_of) {
            (Kind::Whole, None) => Some(Number::ONE),
            (Kind::Whole, Some(step)) if step.places() > 0 => return None,
            (_, step) => step,
        };
        let limits = self.bounds.iter().map(|bound| bound.limit);
        let mut points: Vec<Number> = points.iter().filter_map(|point| point.number().ok()).chain(limits).collect();
        points.sort();
        points.dedup();
        let unit = step.unwrap_or(Number::ONE);
        let above = |point: Number| point.over(unit)?.rounded_by(Rounding::Floor, 0)?.plus(Number::ONE)?.times(unit);
        let mut numbers = vec![points.first().map_or(Ok(Number::ZERO), |least| above(-*least).map(|number| -number))];
        for (index, &point) in points.iter().enumerate() {
            let next = points
                .get(index + 1)
                .filter(|next| step.is_none() && !above(point).is_ok_and(|beyond| beyond < **next));
            let halfway = |next: &Number| point.plus(next.minus(point)?.over(Number::TWO)?);
            numbers.extend([Ok(point), next.map_or_else(|| above(point), halfway)]);
        }
        Some(numbers.into_iter().flatten().map(Value::Number).collect())
    }

    fn dates(&self, points: &[Value]) -> Vec<Value> {
        let has_time = self.kind() == Kind::DateTime;
        let step = if has_time { Period::Exact(chrono::TimeDelta::seconds(1)) } else { Period::days(1) };
        let mut points: Vec<Moment> = points.iter().filter_map(|point| point.moment().ok()).collect();
        points.extend(Moment::read("2000-01-01").filter(|_| points.is_empty()));
        let around = |mut point: Moment| {
            point = if has_time { point } else { Moment::day(point.instant().date()) };
            point.has_time = has_time;
            [point.plus(-step), Some(point), point.plus(step)]
        };
        // Times have fractions, so 23:59:59 and 00:00:00 leave room between them.
        let instants: std::collections::BTreeSet<_> = points.iter().map(|point| point.instant()).collect();
        let is_crowded =
            |point: &&Moment| has_time && point.plus(step).is_some_and(|next| instants.contains(&next.instant()));
        let half = Period::Exact(chrono::TimeDelta::milliseconds(500));
        points.extend(points.iter().filter(is_crowded).filter_map(|point| point.plus(half)).collect::<Vec<_>>());
        points.into_iter().flat_map(around).flatten().map(Value::Date).collect()
    }

    /// Text that no rule names. It is kept even if it is not valid, since some such text surely is.
    fn other_text(&self, taken: &[Value]) -> Value {
        let least = self.length[0].unwrap_or(0).min(MOST_SAMPLE_ITEMS);
        let runs =
            (least.max(1)..least + 12).flat_map(|length| ["X", "x", "0", "Z"].map(|letter| letter.repeat(length)));
        let is_free = |text: &str| !taken.iter().any(|value| value.text() == Ok(text));
        let mut guesses =
            [self.example.split(' ').next().filter(|example| !example.is_empty()).unwrap_or("other").to_owned()]
                .into_iter()
                .chain(runs)
                .chain(self.pattern.as_ref().map(|pattern| instance_of(pattern.as_str())));
        let valid = guesses.find(|text| is_free(text) && self.valid(&text.as_str().into()).is_some());
        Value::Text(valid.unwrap_or_else(|| crate::base::words::first_free("other", " ", |text| !is_free(text))).into())
    }
}

/// Text that an everyday pattern probably matches: the first choice everywhere, as few times as is allowed.
fn instance_of(pattern: &str) -> String {
    let escaped = |c: Option<char>| match c {
        Some('d') => "0".into(),
        Some('w' | 'S' | 'D') => "a".into(),
        Some('s') => " ".into(),
        Some('b') | None => String::new(),
        Some(other) => other.to_string(),
    };
    let (mut text, mut last, mut groups) = (String::new(), 0, Vec::new());
    let mut rest = pattern.chars();
    while let Some(c) = rest.next() {
        let mut until = |end: char| rest.by_ref().take_while(|c| *c != end).collect::<String>();
        let atom = match c {
            '^' | '$' | '+' => continue,
            '(' => {
                rest = rest.as_str().strip_prefix("?:").unwrap_or(rest.as_str()).chars();
                groups.push(text.len());
                continue;
            }
            '|' | ')' => {
                (c == '|').then(|| until(')'));
                last = groups.pop().unwrap_or(0).min(text.len());
                continue;
            }
            '?' | '*' | '{' => {
                let least =
                    if c == '{' { until('}').split(',').next().and_then(|digits| digits.parse().ok()) } else { None };
                let unit = text.split_off(last);
                text.push_str(&unit.repeat(least.unwrap_or(0).min(MOST_SAMPLE_ITEMS / unit.len().max(1))));
                continue;
            }
            '[' => {
                let class = until(']');
                let mut members = class.chars();
                match members.next() {
                    Some('\\') => escaped(members.next()),
                    Some('^') | None => "a".into(),
                    Some(first) => first.into(),
                }
            }
            '\\' => escaped(rest.next()),
            other => other.into(),
        };
        last = text.len();
        text.push_str(&atom);
    }
    text
}
