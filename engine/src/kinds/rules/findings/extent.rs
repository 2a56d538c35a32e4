//! A part of an axis in words: `total above $99 and below $100`, `region "EU" or "UK"`.

use std::ops::Range;

use super::region::Runs;
use super::space::{Axis, order};
use crate::base::number::{Number, Rounding};
use crate::base::words::or_list;
use crate::expression::Value;
use crate::kinds::rules::schema::Kind;
use crate::kinds::rules::shown;

/// One end of a stretch, and whether it is part of it.
type End = Option<(Value, bool)>;

impl Axis<'_> {
    fn shown(&self, value: &Value) -> String {
        shown::value(value, &self.schema().unit)
    }

    pub fn extent(&self, runs: &Runs) -> String {
        let (name, given) = (self.path.join("."), self.values.len() - usize::from(self.may_be_absent));
        let is_unnamed = |index: &usize| self.unnamed.as_ref() == Some(&self.values[*index]);
        let is_ordered = self.schema().allowed.is_none() && !matches!(self.schema().kind(), Kind::Text | Kind::YesOrNo);
        let runs_given = runs.and(&std::iter::once(0..given).collect());
        let listed = if is_ordered {
            or_list(runs_given.ranges().map(|run| self.stretch(run)))
        } else {
            or_list(runs_given.iter().filter(|index| !is_unnamed(index)).map(|index| self.shown(&self.values[index])))
        };
        let mut parts = Vec::new();
        if runs_given.iter().count() == given {
            parts.push(format!("any {name}"));
        } else {
            parts.extend(Some(format!("{name} {listed}")).filter(|_| !listed.is_empty()));
            parts.extend(runs_given.iter().find(is_unnamed).map(|_| format!("any other {name}")));
        }
        if *runs != runs_given {
            parts.push(format!("no {name}"));
        }
        parts.join(" or ")
    }

    fn stretch(&self, run: Range<usize>) -> String {
        let words = if self.schema().kind().is_numeric() {
            ["above", "below", "or more", "or less"]
        } else {
            ["after", "before", "or later", "or earlier"]
        };
        let [above, below, or_more, or_less] = words;
        let ends = [self.low_end(&self.values[run.start]), self.high_end(&self.values[run.end - 1])];
        match ends.map(|end| end.map(|(value, is_in)| (self.shown(&value), is_in))) {
            [Some((low, true)), Some((high, true))] if low == high => low,
            [Some((low, true)), Some((high, true))] => format!("from {low} to {high}"),
            [Some((low, true)), Some((high, false))] => format!("from {low} to {below} {high}"),
            [Some((low, false)), Some((high, true))] => format!("{above} {low} up to {high}"),
            [Some((low, false)), Some((high, false))] => format!("{above} {low} and {below} {high}"),
            [Some((low, true)), None] => format!("{low} {or_more}"),
            [Some((low, false)), None] => format!("{above} {low}"),
            [None, Some((high, true))] => format!("{high} {or_less}"),
            [None, Some((high, false))] => format!("{below} {high}"),
            [None, None] => "of any size".into(),
        }
    }

    /// The step between neighbouring values, if they have one.
    fn step(&self) -> Option<Number> {
        let whole = Some(Number::ONE).filter(|_| self.schema().kind() == Kind::Whole);
        self.schema().multiple_of.or(whole)
    }

    /// Where the stretch starts that `value` stands for.
    fn low_end(&self, value: &Value) -> End {
        let point = self.points[..self.points.partition_point(|point| order(point, value).is_le())].last()?;
        // A stretch of steps is stood for by its least value.
        if self.step().is_some() { Some((value.clone(), true)) } else { Some((point.clone(), point.equals(value))) }
    }

    fn high_end(&self, value: &Value) -> End {
        let point = self.points.get(self.points.partition_point(|point| order(point, value).is_lt()))?;
        let last_step = || {
            let step = self.step()?;
            let steps = (-point.number().ok()?).over(step).ok()?.rounded_by(Rounding::Floor, 0).ok()?;
            (-steps).minus(Number::ONE).ok()?.times(step).ok()
        };
        match last_step() {
            Some(last) if !point.equals(value) => Some((Value::Number(last), true)),
            _ => Some((point.clone(), point.equals(value))),
        }
    }
}
