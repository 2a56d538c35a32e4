//! Arguments that name criteria.

use serde_json::Value;

use crate::base::error::{Error, ErrorKind, Result, pointer};
use crate::base::json::{self, Object};
use crate::base::notes::Notes;
use crate::base::number::Number;
use crate::base::words::{did_you_mean, quoted, quoted_list};
use crate::expression::Formula;

fn position(names: &[String], name: &str) -> Result<usize> {
    names.iter().position(|known| known == name.trim()).ok_or_else(|| {
        let hint =
            format!("{}The criteria are {}.", did_you_mean(name, names.iter().map(String::as_str)), quoted_list(names));
        Error::new(ErrorKind::UnknownName, format!("{} is not among the criteria.", quoted(name)), hint)
    })
}

/// The criterion that is named under `key`.
pub fn named(names: &[String], object: &Object, key: &str) -> Result<usize> {
    let missing = || Error::missing(format!("There is no {key}."), format!("Give {key} as the name of a criterion."));
    let name = json::given(object, key).and_then(json::text_of).ok_or_else(missing);
    name.and_then(|name| position(names, name)).map_err(|error| error.at(pointer("", key)))
}

/// The number under `key` for every criterion, each at least `least`.
pub fn for_each(
    names: &[String],
    arguments: &Object,
    key: &str,
    least: Number,
    notes: &mut Notes,
) -> Result<Vec<Number>> {
    let (path, empty) = (pointer("", key), Value::from(Object::new()));
    let given = json::object(json::given(arguments, key).unwrap_or(&empty), key, r#"{"Price": 3}"#)
        .map_err(|error| error.at(&path))?;
    let mut values = vec![None; names.len()];
    for (name, value) in given {
        let mut read = || {
            let what = || format!("{key} for {}", quoted(name));
            let value = Formula::read_constant(value, what, notes)?;
            if value < least {
                return Err(Error::invalid(format!("{} is {value}.", what()), format!("Use {least} or more.")));
            }
            Ok((position(names, name)?, value))
        };
        let (index, value) = read().map_err(|error| error.at(pointer(&path, name)))?;
        values[index] = Some(value);
    }
    values.iter().copied().collect::<Option<_>>().ok_or_else(|| {
        let absent = quoted_list(names.iter().zip(&values).filter(|(_, value)| value.is_none()).map(|(name, _)| name));
        Error::missing(format!("{key} has no number for {absent}."), "Give one for every criterion.").at(path)
    })
}
