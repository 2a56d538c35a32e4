//! What an expression works on, and how two such values compare.

use std::any::Any;
use std::cmp::Ordering;
use std::fmt;
use std::fmt::Display;
use std::sync::Arc;

use serde::{Serialize, Serializer};
use serde_json::Value as Json;

use super::names::Fields;
use super::{Fault, Moment, Names, Period, Shape};
use crate::base::number::{Number, Unreadable};

pub type Evaluated<T = Value> = Result<T, Fault>;
pub type Record = [(Arc<str>, Value)];

#[derive(Debug, Clone, Default, PartialEq)]
pub enum Value {
    #[default]
    Null,
    Boolean(bool),
    Number(Number),
    Text(Arc<str>),
    Date(Moment),
    Time(Moment),
    Duration(Period),
    List(Arc<[Value]>),
    Record(Arc<Record>),
    Range(Arc<Range>),
    Function(Arc<Closure>),
}

#[derive(Debug, Clone, PartialEq)]
pub struct Range {
    /// The low and the high end, each with whether it is included.
    pub ends: [Option<(Value, bool)>; 2],
    /// Of one that is written as a comparison, such as `< 5`. Otherwise empty.
    pub sign: &'static str,
}

#[derive(Debug)]
pub struct Closure {
    /// How deep the values that it holds are nested.
    pub(super) depth: usize,
    /// A `Callable`, which is made of values in turn.
    pub(super) code: Box<dyn Any + Send + Sync>,
}

impl PartialEq for Closure {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self, other)
    }
}

pub(super) fn find<'a>(fields: &'a Record, name: &str) -> Option<&'a Value> {
    fields.iter().find(|(key, _)| **key == *name).map(|(_, value)| value)
}

impl Value {
    pub fn from_json(json: &Json) -> Result<Self, Unreadable> {
        Ok(match json {
            Json::Null => Self::Null,
            Json::Bool(truth) => Self::Boolean(*truth),
            Json::Number(number) => Self::Number(Number::read(number.as_str())?.value),
            Json::String(text) => text.as_str().into(),
            Json::Array(items) => Self::List(items.iter().map(Self::from_json).collect::<Result<_, _>>()?),
            Json::Object(fields) => {
                let field = |(name, value): (&String, _)| Ok((name.as_str().into(), Self::from_json(value)?));
                Self::Record(fields.iter().map(field).collect::<Result<_, _>>()?)
            }
        })
    }

    pub fn to_json(&self) -> Json {
        serde_json::to_value(self).unwrap_or_default()
    }

    pub fn is_null(&self) -> bool {
        matches!(self, Self::Null)
    }

    /// A record's field; null if there is none.
    pub fn field(&self, name: &str) -> &Self {
        self.get(name).unwrap_or(&Self::Null)
    }

    pub fn get(&self, name: &str) -> Option<&Self> {
        if let Self::Record(fields) = self { find(fields, name) } else { None }
    }

    pub(crate) fn misfit(&self, wanted: &str) -> Fault {
        let hint = match (self, wanted) {
            (Self::Boolean(_), "a number") => "Write it as: if a > b then 1 else 0.",
            (Self::Number(_), "true or false") => "Compare it with something, as in a > 0.",
            (Self::Text(_), "a number") => "Take the quotes off, or convert it with number(x).",
            (Self::Null, "a number") => "A position past the end of a list gives null. Make the list longer.",
            (Self::List(_), "a number") => "Pick one item, as in costs[1], or add them up with sum(costs).",
            (Self::Text(_), "a date") => "Write dates as year, month and day: date(\"2026-03-01\").",
            (Self::Range(_), _) => "Test against it, as in: x in [1..5].",
            (_, "text") => "Convert it with string(x).",
            _ => "Check the types of the values that it uses.",
        };
        Fault::new(format!("has {} where {wanted} is needed", Shape::of(self).noun()), hint)
    }

    pub fn number(&self) -> Evaluated<Number> {
        if let Self::Number(number) = self { Ok(*number) } else { Err(self.misfit("a number")) }
    }

    pub fn text(&self) -> Evaluated<&str> {
        if let Self::Text(text) = self { Ok(text) } else { Err(self.misfit("text")) }
    }

    /// True, false, or for null neither.
    pub fn truth(&self) -> Evaluated<Option<bool>> {
        match self {
            Self::Boolean(truth) => Ok(Some(*truth)),
            Self::Null => Ok(None),
            _ => Err(self.misfit("true or false")),
        }
    }

    /// JSON has no dates, so text that is an ISO date stands for one.
    pub fn moment(&self) -> Evaluated<Moment> {
        match self {
            Self::Date(moment) => Some(*moment),
            Self::Text(text) => Moment::read(text),
            _ => None,
        }
        .ok_or_else(|| self.misfit("a date"))
    }

    /// Nor has it times of day.
    pub fn clock(&self) -> Evaluated<Moment> {
        match self {
            Self::Time(time) => Some(*time),
            Self::Text(text) => Moment::read_typed_clock(text),
            _ => None,
        }
        .ok_or_else(|| self.misfit("a time of day"))
    }

    /// Nor durations.
    pub fn period(&self) -> Evaluated<Period> {
        match self {
            Self::Duration(period) => Some(*period),
            Self::Text(text) => Period::read(text),
            _ => None,
        }
        .ok_or_else(|| self.misfit("a duration"))
    }

    pub fn record(&self) -> Evaluated<&Record> {
        if let Self::Record(fields) = self { Ok(fields) } else { Err(self.misfit("an object")) }
    }

    /// A list's items. As in FEEL, any other value is a list of one.
    pub fn items(&self) -> &[Self] {
        if let Self::List(items) = self { items } else { std::slice::from_ref(self) }
    }

    pub fn equals(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Text(a), Self::Text(b)) => a == b,
            (Self::Date(_) | Self::Time(_) | Self::Duration(_), _)
            | (_, Self::Date(_) | Self::Time(_) | Self::Duration(_)) => self.order(other) == Ok(Some(Ordering::Equal)),
            (Self::List(a), Self::List(b)) => a.len() == b.len() && a.iter().zip(&**b).all(|(a, b)| a.equals(b)),
            (Self::Record(a), Self::Record(b)) => {
                a.len() == b.len()
                    && a.iter().zip(&**b).all(|((name, value), (beside, theirs))| {
                        value.equals(if name == beside { theirs } else { other.field(name) })
                    })
            }
            _ => self == other,
        }
    }

    /// `None` if either is null, which is neither less nor greater than anything.
    #[inline]
    pub fn order(&self, other: &Self) -> Evaluated<Option<Ordering>> {
        match (self, other) {
            (Self::Number(a), Self::Number(b)) => Ok(Some(a.cmp(b))),
            _ => self.order_of_others(other),
        }
    }

    fn order_of_others(&self, other: &Self) -> Evaluated<Option<Ordering>> {
        let by_instant = |a: Moment, b: Moment| a.nanoseconds().cmp(&b.nanoseconds());
        let order = match (self, other) {
            (Self::Null, _) | (_, Self::Null) => return Ok(None),
            (Self::Text(a), Self::Text(b)) => Some(a.cmp(b)),
            (Self::Date(_), _) | (_, Self::Date(_)) => Some(by_instant(self.moment()?, other.moment()?)),
            (Self::Time(_), _) | (_, Self::Time(_)) => Some(by_instant(self.clock()?, other.clock()?)),
            (Self::Duration(_), Self::Duration(_) | Self::Text(_)) | (Self::Text(_), Self::Duration(_)) => {
                self.period()?.order(other.period()?)
            }
            _ => None,
        };
        order.map(Some).ok_or_else(|| {
            let problem = format!("puts {} and {} in order", Shape::of(self).noun(), Shape::of(other).noun());
            Fault::new(problem, "Compare numbers with numbers, text with text, and dates with dates.")
        })
    }

    /// As FEEL writes it inside a list: text in quotes, and an object's keys without.
    pub fn as_feel(&self) -> String {
        let listed = |parts: Vec<String>| parts.join(", ");
        match self {
            Self::Text(text) => Json::from(&**text).to_string(),
            Self::Date(_) | Self::Time(_) | Self::Duration(_) => format!("@\"{self}\""),
            Self::List(items) => format!("[{}]", listed(items.iter().map(Self::as_feel).collect())),
            Self::Record(fields) => {
                let key = |name: &str| if Names::is_valid(name) { name.into() } else { Json::from(name).to_string() };
                let entries = fields.iter().map(|(name, value)| format!("{}: {}", key(name), value.as_feel()));
                format!("{{{}}}", listed(entries.collect()))
            }
            other => other.to_string(),
        }
    }

    /// As it would be written in a message: text in quotes, and cut short if long.
    pub fn shown(&self) -> String {
        match self {
            Self::Text(text) => crate::base::words::quoted(text),
            other => other.to_string().chars().take(80).collect(),
        }
    }
}

impl From<&str> for Value {
    fn from(text: &str) -> Self {
        Self::Text(text.into())
    }
}

impl From<Option<bool>> for Value {
    fn from(truth: Option<bool>) -> Self {
        truth.map_or(Self::Null, Self::Boolean)
    }
}

/// As it reads in a sentence: text without quotes.
impl Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Text(text) => text.fmt(f),
            Self::Number(number) => number.fmt(f),
            Self::Date(moment) => moment.fmt(f),
            Self::Time(time) => time.clock().fmt(f),
            Self::Duration(period) => period.fmt(f),
            Self::Range(range) => range.fmt(f),
            Self::Function(_) => "a function".fmt(f),
            other => other.to_json().fmt(f),
        }
    }
}

impl Display for Range {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.ends {
            [Some((low, has_low)), Some((high, has_high))] if self.sign.is_empty() => {
                let (opening, closing) = (if *has_low { '[' } else { '(' }, if *has_high { ']' } else { ')' });
                write!(f, "{opening}{}..{}{closing}", low.as_feel(), high.as_feel())
            }
            [Some((end, _)), _] | [_, Some((end, _))] => write!(f, "{} {}", self.sign, end.as_feel()),
            [None, None] => Ok(()),
        }
    }
}

impl Serialize for Value {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Null => serializer.serialize_none(),
            Self::Boolean(truth) => serializer.serialize_bool(*truth),
            Self::Number(number) => number.serialize(serializer),
            Self::Text(text) => serializer.serialize_str(text),
            Self::Date(_) | Self::Time(_) | Self::Duration(_) | Self::Range(_) | Self::Function(_) => {
                serializer.collect_str(self)
            }
            Self::List(items) => serializer.collect_seq(items.iter()),
            Self::Record(fields) => serializer.collect_map(fields.iter().map(|(name, value)| (&**name, value))),
        }
    }
}

impl Shape {
    /// The outermost kind of a value, with nothing of its insides.
    pub fn of(value: &Value) -> Self {
        match value {
            Value::Null => Self::Null,
            Value::Boolean(_) => Self::Boolean,
            Value::Number(_) => Self::Number,
            Value::Text(_) => Self::Text,
            Value::Date(_) => Self::Date,
            Value::Time(_) => Self::Time,
            Value::Duration(_) => Self::Duration,
            Value::Range(_) => Self::Range,
            Value::Function(_) => Self::Function,
            Value::List(_) => Self::List(Arc::default()),
            Value::Record(_) => Self::Record(Arc::new(Fields { known: Names::default(), is_open: true })),
        }
    }
}
