//! Text into an `Expression`.
//!
//! ```text
//! expression = the levels, loosest to tightest: or; and; = != < <= > >= in between; + -; * /; ^ **; a leading -
//! operand    = primary {"." field | "[" expression "]"}
//! primary    = number ["%"] | amount | string | "@" string | "true" | "false" | "null" | "?" | name
//!            | function "(" list ")" | "(" expression ")" | "[" list "]" | "{" fields "}" | range
//!            | "if" … "then" … "else" …
//! tests      = "-" | "not" "(" test {"," test} ")" | test {"," test}
//! test       = [comparison] expression
//! definition = expression ["to" expression] | distribution "(" list ")"
//! ```

mod amount;
mod definition;
mod operand;
mod unary;

pub use definition::Definition;

use super::evaluate::{Scope, loose_range};
use super::scan::Scanner;
use super::term::{Operator, Term};
use super::{Evaluated, Expression, Family, Fault, Names, Uses, Value};
use crate::base::limits;
use crate::base::words::quoted;

type Parsed<T = Term> = Evaluated<T>;

const LEVELS: [&[(&str, Operator)]; 6] = {
    use Operator::*;
    [
        &[("or", Or)],
        &[("and", And)],
        &[("=", Equal), ("!=", NotEqual), ("<=", AtMost), ("<", Less), (">=", AtLeast), (">", Greater)],
        &[("+", Add), ("-", Subtract), ("−", Subtract)],
        &[("*", Multiply), ("×", Multiply), ("/", Divide)],
        &[("**", Power), ("^", Power)],
    ]
};
const COMPARISONS: usize = 2;
const SUMS: usize = 3;
const POWER_COST: usize = 200;

struct Parser<'a> {
    scanner: Scanner<'a>,
    names: &'a Names,
    uses: Uses,
    depth: usize,
    cost: usize,
    has_signed_base: bool,
    has_grouped_digits: bool,
    whole_slots: Vec<usize>,
    /// Whether the whole text is one number's formula, in which `30,000` cannot be a list.
    is_quantity: bool,
    /// How often `?` has come; `None` where it may not.
    subjects: Option<usize>,
    /// Ranges that no test has taken yet.
    loose_ranges: usize,
}

impl Expression {
    pub fn parse(text: &str, names: &Names) -> Parsed<Self> {
        Self::read(Parser::new(text, names)?)
    }

    /// For a payoff, a probability or a variable, whose numbers may have thousands separators.
    pub fn parse_quantity(text: &str, names: &Names) -> Parsed<Self> {
        Self::read(Parser { is_quantity: true, ..Parser::new(text, names)? })
    }

    fn read(mut parser: Parser) -> Parsed<Self> {
        let root = parser.level(0)?;
        parser.finish("an operator such as + or *")?;
        Ok(parser.expression(root))
    }
}

/// Works out a term whose parts are all literals, so that a wrong date is refused and `-2` is a literal.
fn folded(term: Term) -> Parsed {
    let parts = match &term {
        Term::Negate(part) => std::slice::from_ref(&**part),
        Term::List(parts) => parts,
        Term::Call(function, parts) if function.reads_a_literal() => parts,
        _ => return Ok(term),
    };
    if !parts.iter().all(|part| matches!(part, Term::Literal(_))) {
        return Ok(term);
    }
    term.evaluate(Scope { slots: &[], subject: &Value::Null }).map(Term::Literal)
}

impl<'a> Parser<'a> {
    fn new(text: &'a str, names: &'a Names) -> Parsed<Self> {
        Fault::unless_within(&limits::EXPRESSION_LENGTH, text.chars().count())?;
        let (scanner, uses) = (Scanner::new(text), Uses::default());
        Ok(Self {
            scanner,
            names,
            uses,
            depth: 0,
            cost: 0,
            has_signed_base: false,
            has_grouped_digits: false,
            whole_slots: Vec::new(),
            is_quantity: false,
            subjects: None,
            loose_ranges: 0,
        })
    }

    /// `root`, with all that was noted since the last one.
    fn expression(&mut self, root: Term) -> Expression {
        use std::mem::take;
        Expression {
            root,
            uses: take(&mut self.uses),
            cost: take(&mut self.cost),
            has_signed_base: take(&mut self.has_signed_base),
            has_grouped_digits: take(&mut self.has_grouped_digits),
            whole_slots: take(&mut self.whole_slots),
        }
    }

    fn finish(&self, wanted: &str) -> Parsed<()> {
        match self.scanner.rest() {
            "" if self.loose_ranges == 0 => Ok(()),
            "" => Err(loose_range()),
            _ => Err(self.unexpected(wanted)),
        }
    }

    fn unexpected(&self, wanted: &str) -> Fault {
        let (position, rest) = (self.scanner.position(), self.scanner.rest());
        let next = { self.scanner }.token();
        let hint = match next {
            Some("to") if self.names.may_be_drawn => return Family::To.misplaced(),
            Some("–" | "—" | "." | "~" | "±") if self.names.may_be_drawn && self.scanner.offset > 0 => {
                "Write a guess as 10 to 50, and a subtraction with a plain minus.".into()
            }
            Some("to") if self.is_quantity => "Give one number. Only a tree or an estimate takes a guess.".into(),
            Some(word) if self.names.may_be_drawn && word.starts_with(char::is_alphabetic) => {
                format!("Put {wanted} there. A guess is written as 10 to 50, and a word such as days goes under unit.")
            }
            Some(",") => "Write numbers with a decimal point and no thousands separators, as in 1200.5.".into(),
            Some("'" | "“" | "‘") => "Put text in straight double quotes.".into(),
            Some("=") => "The comparisons are =, !=, <, <=, > and >=.".into(),
            Some("&" | "|" | "!") => "Write and, or and not(…) as words.".into(),
            _ if rest.starts_with("..") => "Put a range in brackets, as in [10..49].".into(),
            _ => format!("Put {wanted} there."),
        };
        match next {
            Some(token) => Fault::new(format!("has an unexpected {} at character {position}", quoted(token)), hint),
            None => Fault::new(format!("ends too early, at character {position}"), hint),
        }
    }

    fn expect(&mut self, token: &str) -> Parsed<()> {
        if self.scanner.eat(token) { Ok(()) } else { Err(self.unexpected(&quoted(token))) }
    }

    fn nested<T>(&mut self, parse: impl FnOnce(&mut Self) -> Parsed<T>) -> Parsed<T> {
        self.depth += 1;
        Fault::unless_within(&limits::EXPRESSION_DEPTH, self.depth)?;
        parse(self).inspect(|_| self.depth -= 1)
    }

    fn inner(&mut self) -> Parsed {
        self.nested(|parser| parser.level(0))
    }

    /// `first`, and any more that commas bring.
    fn and_more<T>(&mut self, first: T, mut parse: impl FnMut(&mut Self) -> Parsed<T>) -> Parsed<Vec<T>> {
        let mut items = vec![first];
        while self.scanner.eat(",") {
            items.push(parse(self)?);
        }
        Ok(items)
    }

    fn operator(&mut self, level: usize) -> Option<Operator> {
        LEVELS[level].iter().find(|(token, _)| self.scanner.eat(token)).map(|(_, operator)| *operator)
    }

    fn level(&mut self, level: usize) -> Parsed {
        if level == LEVELS.len() {
            return self.signed();
        }
        let is_signed = self.scanner.rest().starts_with(['-', '−']);
        let first = self.level(level + 1)?;
        if level == COMPARISONS
            && let Some(tests) = self.membership(&first)?
        {
            return Ok(Term::In(Box::new(first), tests));
        }
        let mut rest = Vec::new();
        while let Some(operator) = self.operator(level) {
            self.cost += if operator == Operator::Power { POWER_COST } else { 1 };
            self.has_signed_base |= is_signed && operator == Operator::Power;
            rest.push((operator, self.level(level + 1)?));
        }
        match rest.as_slice() {
            [] => return Ok(first),
            [(_, second)] if level == COMPARISONS => self.check_alike(&first.shape(self.names), second, false)?,
            _ if level == COMPARISONS => return Err(Fault::new("chains comparisons", "Write it as: 1 < x and x < 5.")),
            _ => {}
        }
        Ok(Term::Chain(Box::new(first), rest))
    }

    fn signed(&mut self) -> Parsed {
        if self.scanner.eat("-") || self.scanner.eat("−") {
            folded(Term::Negate(Box::new(self.nested(Self::signed)?)))
        } else if self.scanner.eat("+") {
            self.nested(Self::signed)
        } else {
            self.operand()
        }
    }
}
