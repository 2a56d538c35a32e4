//! FEEL's types, and whether a value is of one.

use std::sync::Arc;

use super::{Moment, Period, Value};

#[derive(Debug, Clone, Default, PartialEq)]
pub enum Type {
    #[default]
    Any,
    Null,
    Boolean,
    Number,
    /// Camunda's. It tells the checks that nothing lies between 49 and 50, and admits any number.
    Whole,
    Text,
    Date,
    Time,
    DateAndTime,
    Months,
    Exact,
    /// Either kind of duration.
    Duration,
    Function,
    List(Arc<Type>),
    Range(Arc<Type>),
    Record(Arc<[(Arc<str>, Type)]>),
    /// One of a model's definitions, by its place among them.
    Defined(usize),
}

pub type Constraint = Box<dyn Fn(&Value) -> bool + Send + Sync>;

#[derive(Default)]
pub struct TypeDefinition {
    /// Empty for that of a field.
    pub name: String,
    pub base: Type,
    /// The values that it allows, as they are written and as a test.
    pub allowed: Option<(String, Constraint)>,
}

/// The standard's name comes first, and then those that editors write. A name goes before any that it starts with.
pub(super) const BUILT_IN: [(&str, Type); 21] = [
    ("Any", Type::Any),
    ("Null", Type::Null),
    ("boolean", Type::Boolean),
    ("number", Type::Number),
    ("string", Type::Text),
    ("date and time", Type::DateAndTime),
    ("date", Type::Date),
    ("time", Type::Time),
    ("years and months duration", Type::Months),
    ("days and time duration", Type::Exact),
    ("duration", Type::Duration),
    ("function", Type::Function),
    ("any", Type::Any),
    ("integer", Type::Whole),
    ("int", Type::Whole),
    ("long", Type::Whole),
    ("double", Type::Number),
    ("decimal", Type::Number),
    ("dateTime", Type::DateAndTime),
    ("yearMonthDuration", Type::Months),
    ("dayTimeDuration", Type::Exact),
];

impl Type {
    /// Past the definitions that only name or narrow another type. Their reader lets none of those form a circle.
    pub fn resolved<'a>(&'a self, definitions: &'a [TypeDefinition]) -> &'a Self {
        let mut resolved = self;
        while let Self::Defined(index) = resolved {
            resolved = &definitions[*index].base;
        }
        resolved
    }

    pub fn name(&self, definitions: &[TypeDefinition]) -> String {
        match self {
            Self::List(item) => format!("list<{}>", item.name(definitions)),
            Self::Range(end) => format!("range<{}>", end.name(definitions)),
            Self::Record(_) => "context".into(),
            Self::Defined(index) if definitions[*index].name.is_empty() => definitions[*index].base.name(definitions),
            Self::Defined(index) => definitions[*index].name.clone(),
            plain => BUILT_IN.iter().find(|(_, known)| known == plain).map_or("", |(name, _)| name).into(),
        }
    }

    /// Why a value is not of this type, as in `its age is "old", not number`. Null is of every type.
    pub fn misfit(&self, value: &Value, definitions: &[TypeDefinition], heeds_allowed: bool) -> Option<String> {
        let inner = |own: &Self, value| own.misfit(value, definitions, heeds_allowed);
        let fits = match (self, value) {
            (Self::Any, _) | (_, Value::Null) => true,
            (Self::Defined(index), _) => {
                let TypeDefinition { base, allowed, .. } = &definitions[*index];
                let is_outside = |(_, allows): &&(String, Constraint)| heeds_allowed && !allows(value);
                let outside = |(text, _): &(String, _)| format!("{} is not among {text}", value.shown());
                return inner(base, value).or_else(|| allowed.as_ref().filter(is_outside).map(outside));
            }
            (Self::List(item), Value::List(items)) => return items.iter().find_map(|value| inner(item, value)),
            (Self::Range(own), Value::Range(range)) => {
                return range.ends.iter().flatten().find_map(|(end, _)| inner(own, end));
            }
            (Self::Record(fields), Value::Record(_)) => {
                return fields.iter().find_map(|(name, own)| match value.get(name) {
                    Some(value) => inner(own, value).map(|why| format!("under {name}, {why}")),
                    None => Some(format!("{name} is missing")),
                });
            }
            (Self::Date | Self::DateAndTime, Value::Date(moment)) => moment.has_time == (*self == Self::DateAndTime),
            (Self::Months | Self::Duration, Value::Duration(Period::Months(_))) => true,
            (Self::Exact | Self::Duration, Value::Duration(Period::Exact(_))) => true,
            (Self::Boolean, Value::Boolean(_))
            | (Self::Number | Self::Whole, Value::Number(_))
            | (Self::Text, Value::Text(_)) => true,
            (Self::Time, Value::Time(_)) | (Self::Function, Value::Function(_)) => true,
            _ => false,
        };
        (!fits).then(|| format!("{} is not of the type {}", value.shown(), self.name(definitions)))
    }

    /// The value as one of this type, by the conversions that FEEL makes unasked. Otherwise why it is none.
    pub fn converted(&self, value: &Value, definitions: &[TypeDefinition]) -> Result<Value, String> {
        let Some(why) = self.misfit(value, definitions, true) else { return Ok(value.clone()) };
        let only_item = if let [only] = value.items() { Some(only.clone()) } else { None };
        let midnight = match value {
            Value::Date(day) if !day.has_time => day.at_midnight_in_utc().map(Value::Date),
            _ => None,
        };
        let mut others = only_item.into_iter().chain([Value::List([value.clone()].into())]).chain(midnight);
        others.find(|other| self.misfit(other, definitions, true).is_none()).ok_or(why)
    }

    /// What came as JSON, with its dates, times and durations read, and null for each field that was left out.
    pub fn read_into(&self, value: &Value, definitions: &[TypeDefinition]) -> Value {
        let read = match (self.resolved(definitions), value) {
            (Self::Date, Value::Text(text)) => Moment::read_of_any_year(text).map(Value::Date),
            (Self::DateAndTime, Value::Text(text)) => {
                Moment::read_of_any_year(text).map(|moment| Value::Date(moment.timed()))
            }
            (Self::Time, Value::Text(_)) => value.clock().ok().map(Value::Time),
            (Self::Months | Self::Exact | Self::Duration, Value::Text(_)) => value.period().ok().map(Value::Duration),
            (Self::List(item), Value::List(items)) => {
                Some(Value::List(items.iter().map(|value| item.read_into(value, definitions)).collect()))
            }
            (Self::Record(declared), Value::Record(given)) => {
                let typed =
                    declared.iter().map(|(name, own)| (name.clone(), own.read_into(value.field(name), definitions)));
                let others = given.iter().filter(|(name, _)| declared.iter().all(|(own, _)| own != name));
                Some(Value::Record(typed.chain(others.cloned()).collect()))
            }
            _ => None,
        };
        read.unwrap_or_else(|| value.clone())
    }
}
