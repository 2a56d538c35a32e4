//! The built-in functions. To add one, add a row to the table of its kind.

mod dates;
mod lists;
mod numbers;
mod text;

use super::{Evaluated, Scanner, Shape, Value};

#[derive(Debug)]
pub struct Function {
    /// Its name and parameters. `?` marks an optional one, and `…` any number more.
    pub signature: &'static str,
    pub gives: Shape,
    /// Units of `limits::WORK`.
    pub cost: usize,
    /// Most functions give null if they are given one.
    takes_null: bool,
    /// Is given as many values as the signature allows.
    apply: fn(&[Value]) -> Evaluated,
}

const fn function(signature: &'static str, gives: Shape, apply: fn(&[Value]) -> Evaluated) -> Function {
    Function { signature, gives, cost: 1, takes_null: false, apply }
}

impl Function {
    const fn costing(mut self, cost: usize) -> Self {
        self.cost = cost;
        self
    }

    const fn taking_null(mut self) -> Self {
        self.takes_null = true;
        self
    }

    pub fn name(&self) -> &'static str {
        self.signature.split('(').next().unwrap_or_default()
    }

    pub fn takes(&self, count: usize) -> bool {
        let marks = |mark: char| self.signature.matches(mark).count();
        let listed = marks(',') + 1;
        count >= listed - marks('?') - marks('…') && (count <= listed || marks('…') > 0)
    }

    /// Whether it is how a date or a duration is written.
    pub fn reads_a_literal(&self) -> bool {
        matches!(self.gives, Shape::Date | Shape::Duration)
    }

    pub fn call(&self, values: &[Value]) -> Evaluated {
        if !self.takes_null && values.iter().any(Value::is_null) { Ok(Value::Null) } else { (self.apply)(values) }
    }
}

pub fn all() -> impl Iterator<Item = &'static Function> {
    [&numbers::ALL[..], &text::ALL, &lists::ALL, &dates::ALL].into_iter().flatten()
}

/// The function that the text goes on to call, and what follows its opening bracket.
pub fn called(start: Scanner<'_>) -> Option<(&'static Function, Scanner<'_>)> {
    let first = { start }.word()?;
    all().filter(|function| function.signature.starts_with(first)).find_map(|function| {
        let mut ahead = start;
        function.name().split(' ').chain(["("]).all(|token| ahead.eat(token)).then_some((function, ahead))
    })
}

/// The items of one list, or else the values themselves: `sum([1, 2])` is `sum(1, 2)`.
fn spread(values: &[Value]) -> &[Value] {
    if let [only] = values { only.items() } else { values }
}

fn count(count: usize) -> Evaluated {
    Ok(Value::Number(count.into()))
}

/// The run of `total` things that a start position and an optional length pick.
fn span(values: &[Value], total: usize) -> Evaluated<std::ops::Range<usize>> {
    let start = super::evaluate::place(&values[1], total)?.unwrap_or(0).min(total);
    let length = values.get(2).map(Value::number).transpose()?;
    let length = length.map_or(total, |it| it.floor().to_count().unwrap_or(if it.is_negative() { 0 } else { total }));
    Ok(start..total.min(start.saturating_add(length)))
}
