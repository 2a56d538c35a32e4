//! The value of an expression, given the value in each slot.

use super::{Expression, Fault, Operator, Term, Value};
use crate::number::Number;

pub type Evaluated<T = Value> = Result<T, Fault>;

impl Expression {
    pub fn evaluate(&self, slots: &[Value]) -> Evaluated {
        self.root.evaluate(slots)
    }
}

impl Value {
    pub fn number(self) -> Evaluated<Number> {
        match self {
            Self::Number(number) => Ok(number),
            Self::Boolean(_) => {
                Err(Fault::new("has true or false where a number is needed", "Write it as: if a > b then 1 else 0."))
            }
        }
    }

    pub fn boolean(self) -> Evaluated<bool> {
        match self {
            Self::Boolean(truth) => Ok(truth),
            Self::Number(_) => {
                Err(Fault::new("has a number where true or false is needed", "Compare it with something, as in a > 0."))
            }
        }
    }
}

impl Term {
    fn evaluate(&self, slots: &[Value]) -> Evaluated {
        match self {
            Self::Literal(value) => Ok(*value),
            Self::Slot(slot) => Ok(slots[*slot]),
            Self::Negate(term) => Ok(Value::Number(-term.evaluate(slots)?.number()?)),
            Self::If(parts) => parts[if parts[0].evaluate(slots)?.boolean()? { 1 } else { 2 }].evaluate(slots),
            Self::Call(function, arguments) => {
                (function.apply)(&arguments.iter().map(|term| term.evaluate(slots)).collect::<Evaluated<Vec<_>>>()?)
            }
            Self::Chain(first, rest) => rest.iter().try_fold(first.evaluate(slots)?, |left, (operator, right)| {
                // So that `b != 0 and a / b > 1` is safe.
                let is_settled = matches!(
                    (operator, left),
                    (Operator::And, Value::Boolean(false)) | (Operator::Or, Value::Boolean(true))
                );
                if is_settled { Ok(left) } else { operator.apply(left, right.evaluate(slots)?) }
            }),
        }
    }
}

impl Operator {
    fn apply(self, left: Value, right: Value) -> Evaluated {
        let order = || -> Evaluated<_> {
            match (left, right) {
                (Value::Boolean(left), Value::Boolean(right)) => Ok(left.cmp(&right)),
                _ => Ok(left.number()?.cmp(&right.number()?)),
            }
        };
        let compute = |operation: fn(Number, Number) -> _| -> Evaluated {
            Ok(Value::Number(Result::map_err(operation(left.number()?, right.number()?), Fault::from)?))
        };
        Ok(Value::Boolean(match self {
            Self::Add => return compute(Number::plus),
            Self::Subtract => return compute(Number::minus),
            Self::Multiply => return compute(Number::times),
            Self::Divide => return compute(Number::over),
            Self::Power => return compute(Number::power),
            Self::And | Self::Or => left.boolean().and(right.boolean())?,
            Self::Equal => order()?.is_eq(),
            Self::NotEqual => order()?.is_ne(),
            Self::Less => left.number()? < right.number()?,
            Self::AtMost => left.number()? <= right.number()?,
            Self::Greater => left.number()? > right.number()?,
            Self::AtLeast => left.number()? >= right.number()?,
        }))
    }
}
