//! Comparing a result with the part of it that is expected.

use num_traits::Signed;
use serde_json::Value;

use super::fractions::{Fraction, exact, whole};

pub fn difference(want: &Value, got: &Value, tolerance: Option<&Fraction>, path: &str) -> Option<String> {
    let agrees = match (want, got) {
        (Value::Object(want), Value::Object(got)) => {
            return want.iter().find_map(|(key, want)| match got.get(key) {
                Some(got) => difference(want, got, tolerance, &format!("{path}/{key}")),
                None => Some(format!("{path}/{key} is missing")),
            });
        }
        (Value::Array(want), Value::Array(got)) if want.len() == got.len() => {
            return (0..want.len()).find_map(|at| difference(&want[at], &got[at], tolerance, &format!("{path}/{at}")));
        }
        (Value::Number(_), _) if got.is_number() || tolerance.is_some() => {
            exact(got).is_some_and(|got| (got - exact(want).unwrap()).abs() <= *tolerance.unwrap_or(&whole(0)))
        }
        _ => want == got,
    };
    (!agrees).then(|| format!("{path} is {got}, not {want}"))
}
