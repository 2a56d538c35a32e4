//! A rule set as geometry. Each input that rules test against constants is an axis, with one value for each
//! stretch in which no test changes its answer. Each rule is a box.

use std::cmp::Ordering;

use serde_json::Value as Json;

use super::region::{Region, Runs};
use crate::base::json::Object;
use crate::base::number::Number;
use crate::base::number::typed::is_currency;
use crate::base::words::and_list;
use crate::expression::Value;
use crate::kinds::rules::evaluate::Run;
use crate::kinds::rules::schema::{Kind, Schema};
use crate::kinds::rules::{RuleCell, RuleSet};

/// The search goes one level deeper for each.
const MOST_AXES: usize = 100;

pub struct Axis<'a> {
    pub path: Vec<&'a str>,
    /// The schemas along the path; the last is the field's own.
    schemas: Vec<&'a Schema>,
    pub may_be_absent: bool,
    /// Ascending, with null last.
    pub values: Vec<Value>,
    /// The one among them that stands for all text that no rule names.
    pub unnamed: Option<Value>,
    /// Where stretches end: what rules test against, and the schema's bounds. Ascending.
    pub points: Vec<Value>,
}

pub struct Space<'a> {
    set: &'a RuleSet,
    axes: Vec<Axis<'a>>,
    pub regions: Vec<Region>,
    /// Whether each rule is its box. If not, it is some part of it.
    pub is_exact: Vec<bool>,
    /// Each value that a rule names and its input does not allow, in words.
    pub strays: Vec<String>,
}

/// A total order on the values of one axis.
pub fn order(a: &Value, b: &Value) -> Ordering {
    match (a, b) {
        (Value::Boolean(a), Value::Boolean(b)) => a.cmp(b),
        _ => a.order(b).ok().flatten().unwrap_or_else(|| a.is_null().cmp(&b.is_null())),
    }
}

impl<'a> Axis<'a> {
    fn of_column(set: &'a RuleSet, column: usize) -> Option<Self> {
        let (slot, fields) = set.columns[column].expression.as_path()?;
        let path: Vec<&str> = [&*set.input.fields().get(slot)?.name].into_iter().chain(fields).collect();
        let (mut schema, mut schemas, mut may_be_absent) = (&set.input, Vec::new(), false);
        for name in &path {
            let property = schema.field(name)?;
            schema = &property.schema;
            schemas.push(schema);
            may_be_absent |= (!property.is_required && schema.default.is_none())
                || (schema.valid(&Json::Null).is_some() && !schema.is_seldom_null);
        }
        schema.representatives(&[])?;
        Some(Self { path, schemas, may_be_absent, values: Vec::new(), unnamed: None, points: Vec::new() })
    }

    pub fn schema(&self) -> &'a Schema {
        self.schemas[self.schemas.len() - 1]
    }

    fn is_free_text(&self) -> bool {
        self.schema().kind() == Kind::Text && self.schema().allowed.is_none()
    }

    /// The values at which a cell's answer can change, if it depends on this axis alone.
    fn turning_points(&self, cell: &RuleCell, set: &RuleSet, slots: &[Value]) -> Option<Vec<Value>> {
        let is_known = |slot| slot == set.input.fields().len() && set.profile.is_some();
        let points = cell.tests.turning_points(slots).filter(|_| cell.tests.uses.slots().all(is_known))?;
        let is_usable = |(point, is_by_order): &(Value, bool)| {
            let is_temporal = matches!(point, Value::Date(_) | Value::Time(_) | Value::Duration(_));
            !(self.schema().kind() == Kind::Text && (is_temporal || (*is_by_order && point.clock().is_ok()))
                || self.is_free_text() && *is_by_order)
        };
        points.iter().all(is_usable).then(|| points.into_iter().map(|(point, _)| point).collect())
    }

    fn fill(&mut self, points: &[Value]) {
        self.values = self.schema().representatives(points).unwrap_or_default();
        self.unnamed = self.values.last().filter(|_| self.is_free_text()).cloned();
        self.values.extend(self.may_be_absent.then_some(Value::Null));
        self.values.sort_by(order);
        self.values.dedup_by(|a, b| a.equals(b));
        let bounds = self.schema().bounds.iter().map(|bound| Value::Number(bound.limit));
        let dated = |point: &Value| match self.schema().kind() {
            Kind::Date | Kind::DateTime => point.moment().ok().map(Value::Date),
            _ => point.number().ok().map(Value::Number),
        };
        self.points = points.iter().filter_map(dated).chain(bounds).collect();
        self.points.sort_by(order);
    }

    /// Whether a value stands for what lies between two amounts that are a cent apart, as 99.99 and 100 are.
    fn is_between_cents(&self, value: &Value) -> bool {
        let next = self.points.partition_point(|point| order(point, value).is_lt());
        let (Some(low), Some(high)) = (self.points[..next].last(), self.points.get(next)) else { return false };
        let (Ok(low), Ok(high), Ok(value)) = (low.number(), high.number(), value.number()) else { return false };
        // With no unit to go by, 0.49 and 0.5 may be shares, but 99.99 and 100 are prices.
        let unit = &self.schema().unit;
        let is_money =
            is_currency(unit) || (unit.is_empty() && low > Number::ONE && low.places().min(high.places()) <= 1);
        is_money && low.places() <= 2 && value != high && high.minus(low) == Ok(Number::new(1, 2))
    }

    fn whole(&self) -> Runs {
        std::iter::once(0..self.values.len()).collect()
    }

    /// Asks the cell itself once for each stretch between its turning points.
    fn admitted(&self, cell: &RuleCell, points: &[Value], slots: &[Value]) -> Option<Runs> {
        let count = self.values.len();
        let mut cuts = vec![0, count - usize::from(self.may_be_absent), count];
        for point in points {
            cuts.extend(
                [Ordering::is_lt, Ordering::is_le]
                    .map(|is| self.values.partition_point(|value| is(order(value, point)))),
            );
        }
        cuts.sort_unstable();
        cuts.dedup();
        let stretch = |pair: &[usize]| {
            let is_admitted = cell.tests.admit(&self.values[pair[0]], slots).ok()?;
            Some(pair[0]..pair[usize::from(is_admitted)])
        };
        cuts.windows(2).map(stretch).collect()
    }

    /// The plainest of some values, which is the first that is given and not negative. Later turns take others.
    fn pick(&self, runs: &Runs, turn: usize) -> &Value {
        let values = runs.iter().map(|index| &self.values[index]).filter(|value| !value.is_null());
        let is_plain = |value: &&Value| !value.number().is_ok_and(Number::is_negative) && !self.is_between_cents(value);
        values.clone().filter(is_plain).cycle().nth(turn).or(values.last()).unwrap_or(&Value::Null)
    }

    fn place(&self, value: &Value, example: &mut Json) {
        let mut parent = example;
        for (depth, (name, schema)) in self.path.iter().zip(&self.schemas).enumerate() {
            let is_leaf = depth + 1 == self.path.len();
            let Some(object) = parent.as_object_mut() else { return };
            if !value.is_null() && is_leaf {
                object.insert((*name).into(), value.to_json());
                return;
            }
            // A sample holds only what is required, so an optional field is absent already.
            if value.is_null()
                && (object.contains_key(*name) || schema.default.is_some())
                && schema.valid(&Json::Null).is_some()
            {
                object.insert((*name).into(), Json::Null);
                return;
            }
            if value.is_null() && !object.contains_key(*name) {
                return;
            }
            parent = object.entry(*name).or_insert_with(|| schema.sample());
        }
    }
}

impl<'a> Space<'a> {
    pub fn of(set: &'a RuleSet) -> Self {
        let mut axes: Vec<Axis> = Vec::new();
        let mut axis_of = |column| {
            let axis = Axis::of_column(set, column)?;
            let known = axes.iter().position(|known| known.path == axis.path);
            known.or_else(|| (axes.len() < MOST_AXES).then(|| (axes.len(), axes.push(axis)).0))
        };
        let axis_of: Vec<Option<usize>> = (0..set.columns.len()).map(&mut axis_of).collect();
        let slots = &Run::new(set).slots;
        let locate = |cell: &RuleCell| {
            axis_of[cell.column].and_then(|at| Some((at, axes[at].turning_points(cell, set, slots)?)))
        };
        let located: Vec<Vec<_>> = set.rules.iter().map(|rule| rule.cells.iter().map(locate).collect()).collect();
        let mut points = vec![Vec::new(); axes.len()];
        located.iter().flatten().flatten().for_each(|(axis, own)| points[*axis].extend_from_slice(own));
        axes.iter_mut().zip(&points).for_each(|(axis, points)| axis.fill(points));

        let mut strays = Vec::new();
        for (axis, points) in
            axes.iter().zip(&points).filter(|(axis, _)| axis.schema().kind() == Kind::Text && !axis.is_free_text())
        {
            let is_stray =
                |point: &&Value| !point.is_null() && axis.values.binary_search_by(|value| order(value, point)).is_err();
            strays.extend(points.iter().filter(is_stray).map(|point| {
                format!("A rule tests {} for {}, which is not an allowed value.", axis.path.join("."), point.shown())
            }));
        }
        let mut space = Self { set, axes, regions: Vec::new(), is_exact: Vec::new(), strays };
        for (rule, located) in set.rules.iter().zip(&located) {
            let (mut region, mut is_exact) = (space.whole(), rule.condition.is_none());
            for (cell, located) in rule.cells.iter().zip(located) {
                match located
                    .as_ref()
                    .and_then(|(at, points)| Some((*at, space.axes[*at].admitted(cell, points, slots)?)))
                {
                    Some((axis, runs)) => region[axis] = region[axis].and(&runs),
                    None => is_exact = false,
                }
            }
            space.regions.push(region);
            space.is_exact.push(is_exact);
        }
        space
    }

    pub fn whole(&self) -> Region {
        self.axes.iter().map(Axis::whole).collect()
    }

    /// The name of an input on which the region holds only fractions of a cent.
    pub fn only_between_cents(&self, region: &Region) -> Option<String> {
        let is_so = |(axis, runs): &(&Axis, &Runs)| runs.iter().all(|index| axis.is_between_cents(&axis.values[index]));
        self.axes.iter().zip(region).find(is_so).map(|(axis, _)| axis.path.join("."))
    }

    /// Whether two rules run into each other: on some input each takes values that the other does not. That is no
    /// fault if the earlier is a special case, which tests an input that the later leaves open.
    pub fn cross(&self, [earlier, later]: [usize; 2]) -> bool {
        let sides = || self.axes.iter().zip(self.regions[earlier].iter().zip(&self.regions[later]));
        sides().any(|(_, (a, b))| !a.covers(b) && !b.covers(a))
            && !sides().any(|(axis, (a, b))| a != b && *b == axis.whole())
    }

    /// An input in the region. Later turns give others.
    pub fn example(&self, region: &Region, turn: usize) -> Object {
        let required = self.set.input.fields().iter().filter(|property| property.is_required);
        let mut example: Json = required.map(|property| (&*property.name, property.schema.sample())).collect();
        for (axis, runs) in self.axes.iter().zip(region) {
            axis.place(axis.pick(runs, turn), &mut example);
        }
        example.as_object().cloned().unwrap_or_default()
    }

    /// All that a region holds, in words.
    pub fn extent(&self, region: &Region) -> String {
        let narrowed = self.axes.iter().zip(region).filter(|(axis, runs)| **runs != axis.whole());
        let parts: Vec<String> = narrowed.map(|(axis, runs)| axis.extent(runs)).collect();
        match parts.iter().any(|part| part.contains(" and ") || part.contains(" or ")) {
            _ if parts.is_empty() => "any input".into(),
            true => parts.join(", with "),
            false => and_list(parts),
        }
    }
}
