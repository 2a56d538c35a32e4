//! A criterion's scale, in each of its shapes.

use std::collections::BTreeSet;

use serde_json::Value;

use crate::base::cursor::Cursor;
use crate::base::error::{Error, ErrorKind, Result};
use crate::base::field::Field;
use crate::base::notes::Notes;
use crate::base::number::Number;
use crate::base::words::quoted;
use crate::base::{json, limits};
use crate::kinds::matrix::fields::{
    BEST, HIGH, LEVELS, LOW, MAX, MIN, NAME, POINTS, SCALE, SCALE_PARTS, TARGET, VALUE, WORST,
};
use crate::kinds::matrix::value_scale::{Curve, Level, ValueScale};

pub const RATIO: &str = "ratio";
const SHAPES: &str = r#"Use {"worst": 0, "best": 10}, {"points": [[0, 0], [50, 1]]}, {"min": 16, "target": 20, "max": 28}, {"levels": ["Poor", "Good"]} or "ratio". As text: 0..10, 0=0; 50=1, target 20 in 16..28, or Poor < Good."#;

struct ScaleReader<'a> {
    scale: Cursor<'a>,
    owner: &'a str,
    notes: &'a mut Notes,
}

pub fn read_scale(criterion: &Cursor, owner: &str, notes: &mut Notes) -> Result<Option<ValueScale>> {
    let read = |scale: &Value| match scale {
        Value::String(text) if text.trim().is_empty() => Ok(None),
        Value::String(text) if text.trim().eq_ignore_ascii_case(RATIO) => Ok(Some(ValueScale::Ratio)),
        Value::Object(scale) => ScaleReader { scale: Cursor::root(scale), owner, notes }.read().map(Some),
        other => Err(invalid(owner, &format!("cannot be {}", json::shown(other)), SHAPES)),
    };
    Ok(criterion.read(SCALE, read)?.flatten())
}

fn invalid(owner: &str, problem: &str, hint: &str) -> Error {
    Error::new(ErrorKind::InvalidScale, format!("The scale of {owner} {problem}."), hint)
}

impl<'a> ScaleReader<'a> {
    fn read(&mut self) -> Result<ValueScale> {
        self.scale.note_all_but(&SCALE_PARTS, &format!("the scale of {}", self.owner), self.notes);
        let has = |fields: &[Field]| fields.iter().any(|field| self.scale.get(*field).is_some());
        let points = match [has(&[WORST, BEST]), has(&[POINTS]), has(&[MIN, TARGET, MAX]), has(&[LEVELS])] {
            [true, false, false, false] => self.line(),
            [false, true, false, false] => self.points(),
            [false, false, true, false] => self.peak(),
            [false, false, false, true] => return self.levels().map(ValueScale::Levels),
            [false, false, false, false] => Err(self.fault("does not say what its scores are worth", SHAPES)),
            _ => Err(self.fault("mixes two kinds of scale", SHAPES)),
        };
        points.map(|points| ValueScale::Curve(Curve(points)))
    }

    fn fault(&self, problem: &str, hint: &str) -> Error {
        invalid(self.owner, problem, hint)
    }

    fn number(&mut self, value: &Value, part: &str) -> Result<Number> {
        if value.is_null() {
            return Err(self.fault(&format!("has no {part}"), SHAPES));
        }
        let number = json::number(value, || format!("the {part} in the scale of {}", self.owner), self.notes);
        number.map_err(|error| Error { kind: ErrorKind::InvalidScale, ..error })
    }

    fn part(&mut self, field: Field) -> Result<Number> {
        self.number(self.scale.value(field), field.key)
    }

    fn worth(&mut self, value: &Value) -> Result<Number> {
        match self.number(value, VALUE.key)? {
            worth if (Number::ZERO..=Number::ONE).contains(&worth) => Ok(worth),
            worth => {
                Err(self.fault(&format!("has the value {worth}"), "Use values from 0 for the worst to 1 for the best."))
            }
        }
    }

    fn list(&self, field: Field) -> Result<&'a [Value]> {
        let items = self.scale.value(field).as_array().filter(|items| items.len() >= 2);
        let items = items.ok_or_else(|| self.fault(&format!("needs a list of two {} or more", field.key), SHAPES))?;
        limits::SCALE_STEPS.check(items.len(), "").map(|()| items.as_slice())
    }

    fn line(&mut self) -> Result<Vec<[Number; 2]>> {
        let (worst, best) = (self.part(WORST)?, self.part(BEST)?);
        if worst == best {
            return Err(self.fault(&format!("has {worst} as both its worst and its best"), "Make them differ."));
        }
        let mut points = vec![[worst, Number::ZERO], [best, Number::ONE]];
        points.sort_unstable();
        Ok(points)
    }

    fn points(&mut self) -> Result<Vec<[Number; 2]>> {
        let mut points: Vec<[Number; 2]> = Vec::new();
        for point in self.list(POINTS)? {
            let Some([score, worth]) = point.as_array().map(Vec::as_slice) else {
                return Err(self.fault("has a point that is not a pair", "Write each as [score, value]."));
            };
            let point = [self.number(score, "score")?, self.worth(worth)?];
            if let Some([before, _]) = points.last().filter(|[before, _]| *before >= point[0]) {
                let problem = format!("has a point at {} after one at {before}", point[0]);
                return Err(self.fault(&problem, "List the points by rising score, each score once."));
            }
            points.push(point);
        }
        Ok(points)
    }

    fn peak(&mut self) -> Result<Vec<[Number; 2]>> {
        let (low, high) = match self.scale.value(TARGET) {
            range @ Value::Object(_) => {
                (self.number(&range[LOW.key], "low target")?, self.number(&range[HIGH.key], "high target")?)
            }
            _ => self.part(TARGET).map(|target| (target, target))?,
        };
        let mut end = |field| self.scale.get(field).map(|_| self.part(field)).transpose();
        let (min, max) = (end(MIN)?, end(MAX)?);
        if low > high {
            return Err(self.fault(&format!("has a target from {low} down to {high}"), "Swap them."));
        }
        if min.or(max).is_none() {
            return Err(
                self.fault("has a target and no end", "Add the min or the max at which a score is worth nothing.")
            );
        }
        if min.is_some_and(|min| min >= low) || max.is_some_and(|max| max <= high) {
            return Err(
                self.fault("has a target that is not inside its ends", "Keep min under the target, and max over it.")
            );
        }
        let nothing_at = |end: Option<Number>| end.map(|end| [end, Number::ZERO]);
        let mut points: Vec<_> = nothing_at(min)
            .into_iter()
            .chain([[low, Number::ONE], [high, Number::ONE]])
            .chain(nothing_at(max))
            .collect();
        points.dedup();
        Ok(points)
    }

    fn levels(&mut self) -> Result<Vec<Level>> {
        let items = self.list(LEVELS)?;
        let are_valued = items.iter().any(|item| !item[VALUE.key].is_null());
        let (mut levels, mut names) = (Vec::<Level>::new(), BTreeSet::new());
        for (index, item) in items.iter().enumerate() {
            let name = level_name(item).filter(|name| !["", "?"].contains(name));
            let name = name.ok_or_else(|| self.fault("has a level with no name", "Name each, worst first."))?;
            if !names.insert(name.to_lowercase()) {
                return Err(self.fault(&format!("has the level {} twice", quoted(name)), "Rename or remove one."));
            }
            let value = match &item[VALUE.key] {
                Value::Null if are_valued => {
                    return Err(
                        self.fault(&format!("has no value for {}", quoted(name)), "Give every level a value, or none.")
                    );
                }
                Value::Null => Number::from(index).over((items.len() - 1).into())?,
                value => self.worth(value)?,
            };
            if let Some(before) = levels.last().filter(|before| before.value > value) {
                let problem = format!("has {} after {}, which is worth more", quoted(name), quoted(&before.name));
                return Err(self.fault(&problem, "List the levels from the worst to the best."));
            }
            levels.push(Level { name: name.into(), value });
        }
        Ok(levels)
    }
}

/// A level is a name, or an object with one.
pub fn level_name(level: &Value) -> Option<&str> {
    json::text_of(level.get(NAME.key).unwrap_or(level)).map(str::trim)
}
