//! Text into an `Expression`.
//!
//! ```text
//! expression = the levels, loosest to tightest: or; and; = != < <= > >= in between, instance of; + -; * /; ^ **;
//!              a leading -
//! operand    = primary {"." field | "[" expression "]" | "(" arguments ")"}
//! primary    = number ["%"] | amount | string | "@" string | "true" | "false" | "null" | "?" | name
//!            | "(" expression ")" | "[" list "]" | "{" entries "}" | range | "if" … "then" … "else" …
//!            | "for" domains "return" … | ("some" | "every") domains "satisfies" … | "function" "(" parameters ")" …
//! domains    = name "in" expression [".." expression] {"," domains}
//! tests      = "-" | "not" "(" test {"," test} ")" | test {"," test}
//! test       = [comparison] expression
//! definition = expression ["to" expression] | distribution "(" list ")"
//! ```

mod amount;
mod boxed;
mod boxed_table;
mod calls;
mod definition;
mod forms;
mod lexicon;
mod naming;
mod operand;
mod standard;
mod type_names;
mod unary;

pub use boxed::Logic;
pub use definition::Definition;
pub use lexicon::Glossary;
pub use standard::Standard;

use std::ops::Range;

use super::evaluate::SLOW_OPERATION;
use super::scan::Scanner;
use super::scope::Scope;
use super::term::{Operator, Term};
use super::{Dialect, Evaluated, Evaluator, Expression, Family, Fault, Names, Uses};
use crate::base::limits;
use crate::base::words::quoted;
use lexicon::Lexicon;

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
/// What a formula with loops is taken to cost. Its fuel allows ten times as much.
const OPEN_ENDED_COST: usize = limits::FORMULA_STEPS.most / 10;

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
    is_open_ended: bool,
    dialect: Dialect,
    /// The types and the fields of a DMN model.
    glossary: Option<&'a Glossary>,
    lexicon: Lexicon,
    /// What a DMN model may hold, but will give null.
    mistakes: Vec<Fault>,
    /// If they are wanted: each part of the text that the standard writes in another way, with that way.
    rewrites: Option<Vec<(Range<usize>, String)>>,
    /// With them, what no rewriting mends.
    differences: Vec<String>,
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

impl<'a> Parser<'a> {
    /// Works out a term whose parts are all literals, so that a wrong date is refused and `-2` is a literal.
    fn folded(&mut self, term: Term) -> Parsed {
        let parts = match &term {
            Term::Negate(part) => std::slice::from_ref(&**part),
            Term::List(parts) => parts,
            Term::Call(function, parts) if function.reads_a_literal() => parts,
            _ => return Ok(term),
        };
        if !parts.iter().all(|part| matches!(part, Term::Literal(_))) {
            return Ok(term);
        }
        let evaluator = Evaluator::new(self.dialect, &limits::STEPS);
        let value = term.evaluate(Scope::new(&[], &evaluator))?;
        evaluator.take_record().0.pop().map_or(Ok(Term::Literal(value)), |fault| self.mistake(fault))
    }

    /// An error in our own documents. In a DMN model only this part gives null.
    fn mistake(&mut self, fault: Fault) -> Parsed {
        if !self.dialect.is_dmn() {
            return Err(fault);
        }
        self.mistakes.push(fault.clone());
        Ok(Term::Mistake(fault))
    }

    /// Notes how the standard writes all from `start` to the last token taken.
    fn rewrite(&mut self, start: usize, standard: impl FnOnce() -> String) {
        if let Some(rewrites) = &mut self.rewrites {
            rewrites.push((start..self.scanner.end_of_last, standard()));
        }
    }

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
            is_open_ended: false,
            dialect: Dialect::Own,
            glossary: None,
            lexicon: Lexicon::default(),
            mistakes: Vec::new(),
            rewrites: None,
            differences: Vec::new(),
        })
    }

    /// `root`, with all that was noted since the last one.
    fn expression(&mut self, root: Term) -> Expression {
        use std::mem::take;
        Expression {
            root,
            uses: take(&mut self.uses),
            cost: take(&mut self.cost) + if self.is_open_ended { OPEN_ENDED_COST } else { 0 },
            is_open_ended: take(&mut self.is_open_ended),
            has_signed_base: take(&mut self.has_signed_base),
            has_grouped_digits: take(&mut self.has_grouped_digits),
            whole_slots: take(&mut self.whole_slots),
        }
    }

    fn finish(&self, wanted: &str) -> Parsed<()> {
        if self.scanner.rest().is_empty() { Ok(()) } else { Err(self.unexpected(wanted)) }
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
        self.nested(Self::expression_or_bound)
    }

    /// Where a whole value is expected, `< 5` is a range.
    fn expression_or_bound(&mut self) -> Parsed {
        match self.operator(COMPARISONS) {
            Some(operator) => Ok(Term::Beyond(operator, Box::new(self.level(SUMS)?))),
            None => self.level(0),
        }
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
        let start = self.scanner.offset;
        let (token, operator) = LEVELS[level].iter().find(|(token, _)| self.scanner.eat(token))?;
        if let Some((_, standard)) = [("^", "**"), ("×", "*"), ("−", "-")].iter().find(|(own, _)| own == token) {
            self.rewrite(start, || (*standard).into());
        }
        Some(*operator)
    }

    fn level(&mut self, level: usize) -> Parsed {
        if level == LEVELS.len() {
            return self.signed();
        }
        let is_signed = self.scanner.rest().starts_with(['-', '−']);
        let mut first = self.level(level + 1)?;
        if level == COMPARISONS {
            first = self.tested(first)?;
        }
        let mut rest = Vec::new();
        while let Some(operator) = self.operator(level) {
            self.cost += if operator == Operator::Power { SLOW_OPERATION } else { 1 };
            self.has_signed_base |= is_signed && operator == Operator::Power;
            let start = self.scanner.offset;
            let second = self.level(level + 1)?;
            if level == COMPARISONS {
                if !rest.is_empty() && !self.dialect.is_dmn() {
                    return Err(Fault::new("chains comparisons", "Write it as: 1 < x and x < 5."));
                }
                self.check_alike(&first.shape(self.names), &second, false)?;
                self.rewrite_as_date(&first.shape(self.names), &second, start);
            }
            rest.push((operator, second));
        }
        Ok(if rest.is_empty() { first } else { Term::Chain(Box::new(first), rest) })
    }

    /// `subject`, with any `in`, `between` or `instance of` that follows it.
    fn tested(&mut self, subject: Term) -> Parsed {
        if self.scanner.eat_all("instance of") {
            return Ok(Term::InstanceOf(Box::new(subject), self.type_name()?));
        }
        Ok(match self.membership(&subject)? {
            Some(tests) => Term::In(Box::new(subject), tests),
            None => subject,
        })
    }

    fn signed(&mut self) -> Parsed {
        let start = self.scanner.offset;
        if self.scanner.eat("-") || self.scanner.eat("−") {
            self.rewrite(start, || "-".into());
            self.nested(Self::signed).and_then(|term| self.folded(Term::Negate(Box::new(term))))
        } else if self.scanner.eat("+") {
            self.rewrite(start, String::new);
            self.nested(Self::signed)
        } else {
            self.operand()
        }
    }
}
