//! A quantity in a model: a number, or an expression over variables.

use serde_json::Value as Json;

use crate::base::error::Result;
use crate::base::json;
use crate::base::limits;
use crate::base::notes::Notes;
use crate::base::number::typed::{DecimalMark, Typed};
use crate::base::number::{Number, Unreadable};
use crate::base::words::capitalized;
use crate::expression::{Expression, Fault, Names, Value};

#[derive(Debug, Clone)]
pub enum Formula {
    Constant(Number),
    Variable(Box<Expression>),
}

/// `(300)` alone is how accountants write -300. Nobody needs it as a formula.
fn loss_in_brackets(text: &str) -> Option<Number> {
    let typed = Typed::read(Some(text).filter(|text| text.contains('('))?)?;
    (typed.unit.is_empty() || typed.is_money()).then(|| typed.value(DecimalMark::Point))
}

fn note_doubts(expression: &Expression, what: impl Fn() -> String, notes: &mut Notes) {
    let doubts = [
        (expression.has_grouped_digits, "has a comma, which is read as a thousands separator"),
        (
            expression.has_signed_base,
            "has a minus before a power, which is read as (-a)^b. For the other reading write -(a^b)",
        ),
    ];
    for (_, doubt) in doubts.into_iter().filter(|(is_there, _)| *is_there) {
        notes.add(format!("{} {doubt}.", capitalized(&what())));
    }
}

impl Formula {
    /// The text of a value that is to be parsed: neither a plain number nor a loss in brackets.
    pub fn text_in(value: &Json) -> Option<&str> {
        let is_expression = |text: &&str| !text.is_empty() && Number::read(text) == Err(Unreadable::NotANumber);
        value.as_str().filter(is_expression).filter(|text| loss_in_brackets(text).is_none())
    }

    /// `what` names the quantity, as in `the payoff of "Drill"`.
    pub fn read(value: &Json, names: &Names, what: impl Fn() -> String, notes: &mut Notes) -> Result<Self> {
        let Some(text) = Self::text_in(value) else {
            let Some(loss) = value.as_str().and_then(loss_in_brackets) else {
                return json::number(value, what, notes).map(Self::Constant);
            };
            notes.add(format!("{} is in brackets, so it is read as a loss: {loss}.", capitalized(&what())));
            return Ok(Self::Constant(loss));
        };
        let expression = Expression::parse_quantity(text, names).map_err(|fault| fault.about(&what()))?;
        match Self::of(expression, &what, notes)? {
            formula if formula.slots().next().is_some() => Ok(formula),
            fixed => fixed.value(&[]).map(Self::Constant).map_err(|fault| fault.about(&what())),
        }
    }

    /// One that may be a list. If it uses no names it is worked out at once.
    pub fn of(expression: Expression, what: impl Fn() -> String, notes: &mut Notes) -> Result<Self> {
        note_doubts(&expression, &what, notes);
        if expression.uses.slots().next().is_some() {
            return Ok(Self::Variable(Box::new(expression)));
        }
        Ok(match expression.evaluate(&[]).map_err(|fault| fault.about(&what()))? {
            Value::Number(number) => Self::Constant(number),
            other => Self::Variable(Box::new(Expression::constant(other))),
        })
    }

    /// A JSON array of numbers, formulas or more arrays. An error's path is that of the item.
    pub fn read_list(items: &[Json], names: &Names, what: &dyn Fn() -> String, notes: &mut Notes) -> Result<Self> {
        limits::COMPUTED_LENGTH.check(items.len(), "")?;
        let mut read = |(index, item): (usize, &Json)| {
            let what = || format!("item {} of {}", index + 1, what());
            let formula = match item {
                Json::Array(inner) => Self::read_list(inner, names, &what, notes),
                _ => Self::read(item, names, what, notes),
            };
            Ok(match formula.map_err(|error| error.under(&format!("/{index}")))? {
                Self::Constant(number) => Expression::constant(Value::Number(number)),
                Self::Variable(expression) => *expression,
            })
        };
        let items = items.iter().enumerate().map(&mut read).collect::<Result<_>>()?;
        Self::of(Expression::list(items), what, notes)
    }

    /// A number, or an expression with no names in it.
    pub fn read_constant(value: &Json, what: impl Fn() -> String, notes: &mut Notes) -> Result<Number> {
        Self::read(value, &Names::default(), &what, notes)?.value(&[]).map_err(|fault| fault.about(&what()))
    }

    pub fn value(&self, variables: &[Value]) -> Result<Number, Fault> {
        match self {
            Self::Constant(number) => Ok(*number),
            Self::Variable(expression) => expression.evaluate(variables)?.number(),
        }
    }

    /// For one that may be a list.
    pub fn evaluate(&self, variables: &[Value]) -> Result<Value, Fault> {
        match self {
            Self::Constant(number) => Ok(Value::Number(*number)),
            Self::Variable(expression) => expression.evaluate(variables),
        }
    }

    fn expression(&self) -> Option<&Expression> {
        match self {
            Self::Constant(_) => None,
            Self::Variable(expression) => Some(expression),
        }
    }

    /// The variables that it uses.
    pub fn slots(&self) -> impl Iterator<Item = usize> {
        self.expression().into_iter().flat_map(|expression| expression.uses.slots())
    }

    /// Those that are in its own unit.
    pub fn added_slots(&self) -> Vec<usize> {
        self.expression().map(Expression::added_slots).unwrap_or_default()
    }

    /// Those that it uses for all that they hold, and not for one item.
    pub fn whole_slots(&self) -> &[usize] {
        self.expression().map_or(&[], |expression| &expression.whole_slots)
    }

    pub fn cost(&self) -> usize {
        self.expression().map_or(0, |expression| expression.cost + 1)
    }
}
