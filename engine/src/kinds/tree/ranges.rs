//! The range through which each variable is moved.

use std::collections::BTreeMap;

use serde_json::Value;

use super::fields::{LOW, RANGE, RANGES, SWEEP_ALL};
use super::{Rollback, Tree};
use crate::base::cursor::Cursor;
use crate::base::error::{Error, Result, pointer};
use crate::base::faults;
use crate::base::json::Object;
use crate::base::notes::Notes;
use crate::base::number::{Computed, Number};
use crate::base::words::quoted;
use crate::expression::Formula;
use crate::uncertain::{Unit, Variables};

const DEFAULT_SWING: Number = Number::new(2, 1);
/// The most rollbacks that finding one boundary takes.
pub const HALVINGS: usize = 90;

/// The ends that a model asks for, by variable. An end left out is 20% from the variable's value, or
/// a percentile of its distribution.
#[derive(Debug, Clone, Default)]
pub struct Ranges {
    pub(super) asked: Vec<(usize, [Option<Number>; 2])>,
    /// Whether the other plain variables are moved too.
    pub(super) includes_all: bool,
    /// The 5th and 95th percentiles of those that are drawn.
    percentiles: BTreeMap<usize, [Number; 2]>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Span {
    pub low: Number,
    pub high: Number,
}

/// An end of a range as it was given.
#[derive(Clone, Copy)]
struct End {
    value: Number,
    is_percentage: bool,
    has_plus: bool,
}

impl End {
    fn read(given: &Value, what: impl Fn() -> String, notes: &mut Notes) -> Result<Self> {
        Ok(Self {
            value: Formula::read_constant(given, what, notes)?,
            is_percentage: Unit::written_in(given) == Unit::Percentage,
            has_plus: given.as_str().is_some_and(|text| text.trim_start().starts_with('+')),
        })
    }
}

/// Which ends are changes to the variable's value, as in -20% to +20%. A rate may itself run from -2% to 5%, so
/// there it takes a plus.
fn relative_ends([low, high]: [Option<End>; 2], value: Number, is_rate: bool) -> [bool; 2] {
    let [low, high] = [low, high].map(|end| end.filter(|end| end.is_percentage && !value.is_zero()));
    let has_plus = [low, high].iter().flatten().any(|end| end.has_plus);
    let is_signed = |end: End| end.has_plus || (end.value.is_negative() && (has_plus || !is_rate));
    let is_low_relative = low.is_some_and(is_signed);
    [is_low_relative, high.is_some_and(|end| is_signed(end) || is_low_relative)]
}

impl Ranges {
    pub fn read(model: &Object, tree: &Tree, base: &Rollback, notes: &mut Notes) -> Result<Self> {
        let (variables, shape) = (&tree.variables, r#"{"cost": {"low": 0, "high": 20000}}"#);
        let model = Cursor::root(model);
        let read = |(name, range): (&String, &Value)| {
            let (path, owner) = (pointer(&RANGES.path(), name), format!("the range of {}", quoted(name)));
            let slot = variables.slot(name).map_err(|error| error.at(&path))?;
            variables.check_movable(slot).map_err(|error| error.at(&path))?;
            let range = Cursor::open(range, path, &owner, r#"{"low": 0, "high": 20000}"#)?;
            range.note_all_but(&RANGE, &owner, notes);
            let [low, high] = RANGE.map(|end| {
                range.read(end, |given| End::read(given, || format!("the {} end of {owner}", end.key), notes))
            });
            let (ends, value, unit) = ([low?, high?], base.variable(slot), &variables.units[slot]);
            let is_rate = (*unit == Unit::Percentage || value.abs() < Number::ONE) && !tree.is_chance(slot, value);
            let mut settled = ends.map(|end| end.map(|end| end.value));
            for (end, is_relative) in settled.iter_mut().zip(relative_ends(ends, value, is_rate)) {
                if let Some(end) = end.as_mut().filter(|_| is_relative) {
                    let change = Unit::Percentage.write(*end);
                    *end = value.plus(value.abs().times(*end)?)?;
                    let end = unit.write(end.significant(12));
                    notes.add(format!("In {owner}, {change} is read as a change to its value, which gives {end}."));
                }
            }
            if let [Some(low), Some(high)] = settled
                && low > high
            {
                let message = format!("The range of {} runs from {low} down to {high}.", quoted(name));
                return Err(range.fault(LOW, Error::invalid(message, "Swap low and high.")));
            }
            if !variables.is_plain(slot) {
                notes.add(format!(
                    "{} is worked out from other variables; its range replaces that formula.",
                    quoted(name)
                ));
            }
            Ok((slot, settled))
        };
        let given = model.inner(RANGES, "ranges", shape)?.into_iter().flat_map(|ranges| ranges.object);
        let asked = faults::collect(given.map(read))?;
        let of_slot = |slot: usize| {
            let ends = variables.distribution(slot, &base.values)?.usual_range();
            Ok((slot, ends.map_err(|fault| variables.fault(slot, fault.into()))?))
        };
        let percentiles =
            variables.drawn().filter(|&slot| variables.can_move(slot)).map(of_slot).collect::<Result<_>>()?;
        Ok(Self { includes_all: asked.is_empty() || model.flag(SWEEP_ALL)?, asked, percentiles })
    }

    pub(super) fn ends(&self, slot: usize) -> Option<[Option<Number>; 2]> {
        self.asked.iter().find(|(asked, _)| *asked == slot).map(|(_, ends)| *ends)
    }

    /// The variables to move, in the order of the model.
    pub(super) fn slots(&self, variables: &Variables) -> Vec<usize> {
        (0..variables.names.len())
            .filter(|&slot| (self.includes_all && variables.is_plain(slot)) || self.ends(slot).is_some())
            .collect()
    }

    pub(super) fn wanted(&self, slot: usize, base: &Rollback) -> Computed<Span> {
        let value = base.variable(slot);
        let margin = value.abs().times(DEFAULT_SWING)?;
        let [low, high] = self.ends(slot).unwrap_or_default();
        let [usual_low, usual_high] = match self.percentiles.get(&slot) {
            Some(ends) => *ends,
            None => [value.minus(margin)?, value.plus(margin)?],
        };
        Ok(Span {
            low: low.unwrap_or(usual_low.min(high.unwrap_or(usual_low))),
            high: high.unwrap_or(usual_high.max(low.unwrap_or(usual_high))),
        })
    }

    /// The wanted range, narrowed to where the tree is valid.
    pub(super) fn span(&self, tree: &Tree, slot: usize, base: &Rollback, notes: &mut Notes) -> Result<Span> {
        let (wanted, name) = (self.wanted(slot, base)?, &tree.variables.names[slot]);
        let is_valid = |value| tree.roll_back(&[(slot, value)]).is_ok();
        let nearest = base.variable(slot).clamp(wanted.low, wanted.high);
        let anchor = [nearest, wanted.low, wanted.high].into_iter().find(|value| is_valid(*value));
        let Some(anchor) = anchor else {
            let cause = tree.roll_back(&[(slot, nearest)]).err().map(|error| error.message).unwrap_or_default();
            let message = format!("The tree is not valid in the range of {}. {cause}", quoted(name));
            return Err(Error::invalid(message, "Choose a range nearer to the variable's value.")
                .at(LOW.within(&pointer(&RANGES.path(), name))));
        };
        let [low, high] = [wanted.low, wanted.high].map(|end| {
            if is_valid(end) {
                return Ok(end);
            }
            let (inside, outside) = Span::halve_towards(anchor, end, |middle| Ok(is_valid(middle)))?;
            let neat = Span::simplest_between(inside, outside)?;
            Computed::Ok(if is_valid(neat) { neat } else { inside })
        });
        let span = Span { low: low?, high: high? };
        if span.low == span.high && self.ends(slot).is_none() {
            let reason = match wanted == span {
                true if self.percentiles.contains_key(&slot) => "it nearly always has one value, so give it a range",
                true => "it is 0, so give it a range",
                false => "any other value breaks the tree; make a probability beside it \"rest\"",
            };
            notes.add(format!("{} was not moved: {reason}.", quoted(name)));
        } else if span != wanted {
            notes.add(format!(
                "The range of {} was narrowed to {} to {}, where the tree is valid.",
                quoted(name),
                span.low.brief(),
                span.high.brief()
            ));
        }
        Ok(span)
    }
}

impl Span {
    pub(super) fn surrounds(self, value: Number) -> bool {
        self.low < value && value < self.high
    }

    /// `count` evenly spaced values, both ends included.
    pub fn samples(self, count: usize) -> Computed<Vec<Number>> {
        let width = self.high.minus(self.low)?;
        let sample = |step: usize| self.low.plus(width.times(Number::from(step).over((count - 1).into())?)?);
        (0..count - 1).map(sample).chain([Ok(self.high)]).collect()
    }

    /// How closely a boundary between two values is found: to six decimals, and to ten digits of a small range.
    pub(super) fn precision(a: Number, b: Number) -> Computed {
        Ok(b.minus(a)?.abs().shifted(-10)?.min(Number::new(1, 9)))
    }

    /// Narrows two values to either side of the place where `holds`, true at `inside`, turns false.
    pub(super) fn halve_towards(
        mut inside: Number,
        mut outside: Number,
        mut holds: impl FnMut(Number) -> Computed<bool>,
    ) -> Computed<(Number, Number)> {
        let enough = Self::precision(inside, outside)?;
        for _ in 0..HALVINGS {
            let gap = outside.minus(inside)?;
            if gap.abs() <= enough {
                break;
            }
            let middle = inside.plus(gap.over(Number::TWO)?)?;
            *(if holds(middle)? { &mut inside } else { &mut outside }) = middle;
        }
        Ok((inside, outside))
    }

    /// The value with the fewest decimals from `a` to `b`, so that a boundary at 12,500 is reported as that.
    pub(super) fn simplest_between(a: Number, b: Number) -> Computed {
        let middle = a.plus(b.minus(a)?.over(Number::TWO)?)?;
        Ok((0..28)
            .map(|places| middle.rounded(places))
            .find(|value| (a.min(b)..=a.max(b)).contains(value))
            .unwrap_or(middle))
    }
}
