//! A quantity in a model: a number, or an expression over variables.

use serde_json::Value as Json;

use crate::base::error::Result;
use crate::base::json;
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

impl Formula {
    /// `what` names the quantity, as in `the payoff of "Drill"`.
    pub fn read(value: &Json, names: &Names, what: impl Fn() -> String, notes: &mut Notes) -> Result<Self> {
        let is_expression = |text: &&str| !text.is_empty() && Number::read(text) == Err(Unreadable::NotANumber);
        let Some(text) = value.as_str().filter(is_expression) else {
            return json::number(value, what, notes).map(Self::Constant);
        };
        if let Some(loss) = loss_in_brackets(text) {
            notes.add(format!("{} is in brackets, so it is read as a loss: {loss}.", capitalized(&what())));
            return Ok(Self::Constant(loss));
        }
        let expression = Expression::parse_quantity(text, names).map_err(|fault| fault.about(&what()))?;
        if expression.has_grouped_digits {
            notes.add(format!("{} has a comma, which is read as a thousands separator.", capitalized(&what())));
        }
        if expression.has_signed_base {
            notes.add(format!(
                "{} has a minus before a power, which is read as (-a)^b. For the other reading write -(a^b).",
                capitalized(&what())
            ));
        }
        let is_constant = expression.uses.slots().next().is_none();
        let formula = Self::Variable(Box::new(expression));
        if is_constant {
            formula.value(&[]).map(Self::Constant).map_err(|fault| fault.about(&what()))
        } else {
            Ok(formula)
        }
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

    pub fn cost(&self) -> usize {
        self.expression().map_or(0, |expression| expression.cost + 1)
    }
}
