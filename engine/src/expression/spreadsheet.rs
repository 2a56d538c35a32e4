//! An expression of numbers as a spreadsheet's formula, with only the functions that all spreadsheets have.

use super::term::{Operator, Term};
use super::{Formula, Value};

/// Ours, and the spreadsheet's that takes the same arguments.
const SAME: [(&str, &str); 13] = [
    ("abs", "ABS"),
    ("all", "AND"),
    ("any", "OR"),
    ("exp", "EXP"),
    ("log", "LN"),
    ("max", "MAX"),
    ("mean", "AVERAGE"),
    ("median", "MEDIAN"),
    ("min", "MIN"),
    ("modulo", "MOD"),
    ("product", "PRODUCT"),
    ("sqrt", "SQRT"),
    ("sum", "SUM"),
];
/// These take a number of places, which we let be left out.
const ROUNDING: [(&str, &str); 4] =
    [("round", "ROUND"), ("round half up", "ROUND"), ("round down", "ROUNDDOWN"), ("round up", "ROUNDUP")];

impl Formula {
    /// `cell` gives what stands for a variable. `None` if a spreadsheet has nothing that does the same.
    pub fn for_a_spreadsheet(&self, cell: &dyn Fn(usize) -> String) -> Option<String> {
        match self {
            Self::Constant(number) => Some(number.to_string()),
            Self::Variable(expression) => expression.root.for_a_spreadsheet(cell),
        }
    }
}

impl Term {
    /// Whatever has parts is in brackets, since the two languages rank their operators differently.
    fn for_a_spreadsheet(&self, cell: &dyn Fn(usize) -> String) -> Option<String> {
        let each = |terms: &[Self]| terms.iter().map(|term| term.for_a_spreadsheet(cell)).collect::<Option<Vec<_>>>();
        match self {
            Self::Literal(Value::Number(number)) => Some(format!("({number})")),
            Self::Slot(slot) => Some(cell(*slot)),
            Self::Negate(term) => Some(format!("(-{})", term.for_a_spreadsheet(cell)?)),
            Self::If(parts, _) => Some(format!("IF({})", each(&parts[..])?.join(","))),
            Self::Call(function, arguments) => call(function.name(), &each(arguments)?),
            Self::Chain(first, rest) => {
                rest.iter().try_fold(first.for_a_spreadsheet(cell)?, |left, (operator, right)| {
                    Some(joined(&left, *operator, &right.for_a_spreadsheet(cell)?))
                })
            }
            _ => None,
        }
    }
}

fn call(name: &str, arguments: &[String]) -> Option<String> {
    let among =
        |pairs: &[(&str, &'static str)]| pairs.iter().find(|(ours, _)| *ours == name).map(|(_, theirs)| *theirs);
    match (name, arguments) {
        ("floor", [x]) => Some(format!("INT({x})")),
        ("ceiling", [x]) => Some(format!("(-INT(-{x}))")),
        ("not", [x]) => Some(format!("NOT({x})")),
        (_, [x]) if among(&ROUNDING).is_some() => Some(format!("{}({x},0)", among(&ROUNDING)?)),
        _ => Some(format!("{}({})", among(&SAME).or(among(&ROUNDING))?, arguments.join(","))),
    }
}

fn joined(left: &str, operator: Operator, right: &str) -> String {
    let sign = match operator {
        // Not AND and OR, which would work out `a / b > 1` even after `b != 0` has failed.
        Operator::And => return format!("IF({left},{right},FALSE)"),
        Operator::Or => return format!("IF({left},TRUE,{right})"),
        Operator::Equal => "=",
        Operator::NotEqual => "<>",
        Operator::Less => "<",
        Operator::AtMost => "<=",
        Operator::Greater => ">",
        Operator::AtLeast => ">=",
        Operator::Add => "+",
        Operator::Subtract => "-",
        Operator::Multiply => "*",
        Operator::Divide => "/",
        Operator::Power => "^",
    };
    format!("({left}{sign}{right})")
}
