//! How points and ranges lie to each other.
//!
//! An end that is left out lies just inside its value, and a point is a range of one value. Each relation is then a
//! comparison of ends.

use std::cmp::Ordering;
use std::mem::discriminant;
use std::sync::Arc;

use super::Function;
use super::function::{Given, function};
use crate::base::number::Number;
use crate::expression::operators::order;
use crate::expression::value::Range;
use crate::expression::{Evaluated, Fault, Moment, Period, Scanner, Shape, Value};

/// How the ends of one thing compare with those of another.
#[derive(Clone, Copy)]
struct Ends {
    starts: Ordering,
    ends: Ordering,
    start_to_end: Ordering,
    end_to_start: Ordering,
}

impl Ends {
    fn overlap(self) -> bool {
        self.end_to_start.is_ge() && self.start_to_end.is_le()
    }
}

macro_rules! relation {
    ($name:literal, $first:literal $(or $other:literal)*, $holds:expr) => {
        function(concat!($name, $first $(, " or ", $name, $other)*), Shape::Boolean, |values| {
            relation(values, &[$first $(, $other)*], $holds)
        })
    };
}

pub static ALL: [Function; 15] = [
    relation!("after", "(point1, point2)" or "(point, range)" or "(range, point)" or "(range1, range2)", |ends| ends.start_to_end.is_gt()),
    relation!("before", "(point1, point2)" or "(point, range)" or "(range, point)" or "(range1, range2)", |ends| ends.end_to_start.is_lt()),
    relation!("coincides", "(point1, point2)" or "(range1, range2)", |ends| ends.starts.is_eq() && ends.ends.is_eq()),
    relation!("during", "(point, range)" or "(range1, range2)", |ends| ends.starts.is_ge() && ends.ends.is_le()),
    relation!("finished by", "(range, point)" or "(range1, range2)", |ends| ends.ends.is_eq() && ends.starts.is_le()),
    relation!("finishes", "(point, range)" or "(range1, range2)", |ends| ends.ends.is_eq() && ends.starts.is_ge()),
    relation!("includes", "(range, point)" or "(range1, range2)", |ends| ends.starts.is_le() && ends.ends.is_ge()),
    relation!("meets", "(range1, range2)", |ends| ends.end_to_start.is_eq()),
    relation!("met by", "(range1, range2)", |ends| ends.start_to_end.is_eq()),
    relation!("overlaps", "(range1, range2)", Ends::overlap),
    relation!("overlaps after", "(range1, range2)", |ends| ends.overlap() && ends.starts.is_gt() && ends.ends.is_ge()),
    relation!("overlaps before", "(range1, range2)", |ends| ends.overlap() && ends.starts.is_lt() && ends.ends.is_le()),
    relation!("started by", "(range, point)" or "(range1, range2)", |ends| ends.starts.is_eq() && ends.ends.is_ge()),
    relation!("starts", "(point, range)" or "(range1, range2)", |ends| ends.starts.is_eq() && ends.ends.is_le()),
    function("range(from)", Shape::Range, |values| {
        let hint = "Write it as \"[1..5)\", with ends of one kind and the lower first.";
        read(values[0].text()?).ok_or_else(|| Fault::new(format!("reads {} as a range", values[0].shown()), hint))
    })
    .costing(20),
];

/// A value, or none for no bound, and whether it lies just after that (1), just before (-1) or on it.
type End<'a> = (Option<&'a Value>, i8);

fn ends_of(value: &Value) -> [End<'_>; 2] {
    let Value::Range(range) = value else { return [(Some(value), 0); 2] };
    [(0, 1), (1, -1)].map(|(side, inward): (usize, i8)| match &range.ends[side] {
        Some((end, is_included)) => (Some(end), if *is_included { 0 } else { inward }),
        None => (None, -inward),
    })
}

fn relation(values: &Given, forms: &[&str], holds: fn(Ends) -> bool) -> Evaluated {
    let kinds = [0, 1].map(|index| if matches!(values[index], Value::Range(_)) { "range" } else { "point" });
    if !forms.iter().any(|form| form[1..].split(", ").zip(kinds).all(|(parameter, kind)| parameter.starts_with(kind))) {
        let problem = format!("compares a {} with a {} in a way that does not apply to them", kinds[0], kinds[1]);
        return Err(Fault::new(problem, format!("That function takes {}.", forms.join(" or "))));
    }
    let compare = |a: End, b: End| match (a.0, b.0) {
        (Some(first), Some(second)) => {
            let side = order(first, second, values.evaluator.dialect)?;
            side.map(|side| side.then(a.1.cmp(&b.1))).ok_or_else(|| Value::Null.misfit("the end of a range"))
        }
        (first, second) => Ok(first.map_or(a.1, |_| 0).cmp(&second.map_or(b.1, |_| 0))),
    };
    let ([start, end], [other_start, other_end]) = (ends_of(&values[0]), ends_of(&values[1]));
    Ok(Value::Boolean(holds(Ends {
        starts: compare(start, other_start)?,
        ends: compare(end, other_end)?,
        start_to_end: compare(start, other_end)?,
        end_to_start: compare(end, other_start)?,
    })))
}

/// A date, a time or a duration, as the text after `@` writes it.
pub(in crate::expression) fn temporal(text: &str) -> Option<Value> {
    let date = || Moment::read_of_any_year(text).map(Value::Date);
    date().or_else(|| Moment::read_clock(text).map(Value::Time)).or_else(|| Period::read(text).map(Value::Duration))
}

/// Only a literal can be the end of a range that is read from text.
fn read_end(scanner: &mut Scanner) -> Option<Value> {
    if let Some(name) = ["date and time", "date", "time", "duration"].into_iter().find(|name| scanner.eat_all(name)) {
        let value = temporal(&scanner.eat("(").then(|| scanner.string())??).filter(|_| scanner.eat(")"))?;
        return Some(if let (Value::Date(day), "date and time") = (&value, name) {
            Value::Date(day.timed())
        } else {
            value
        });
    }
    if scanner.eat("@") {
        return temporal(&scanner.string()?);
    }
    if let Some(text) = scanner.string() {
        return Some(Value::Text(text.into()));
    }
    let (is_negative, number) = (scanner.eat("-"), Number::read(scanner.number()?).ok()?.value);
    Some(Value::Number(if is_negative { -number } else { number }))
}

fn read(text: &str) -> Option<Value> {
    let mut scanner = Scanner::new(text);
    let opening = scanner.token().filter(|token| ["[", "(", "]"].contains(token))?;
    let low = read_end(&mut scanner).filter(|_| scanner.eat(".."))?;
    let high = read_end(&mut scanner)?;
    let closing = scanner.token().filter(|token| ["]", ")", "["].contains(token) && scanner.rest().is_empty())?;
    let has_time = |end: &Value| matches!(end, Value::Date(moment) if moment.has_time);
    let are_alike = discriminant(&low) == discriminant(&high) && has_time(&low) == has_time(&high);
    (are_alike && low.order(&high).ok()??.is_le()).then(|| {
        Value::Range(Arc::new(Range { ends: [Some((low, opening == "[")), Some((high, closing == "]"))], sign: "" }))
    })
}
