//! Text into an `Expression`.
//!
//! ```text
//! expression = "if" expression "then" expression "else" expression | the levels below
//! loosest to tightest: or; and; = != < <= > >=; + -; * /; ^ **; a leading -
//! primary    = number ["%"] | "true" | "false" | name | function "(" arguments ")" | "(" expression ")"
//! ```

use std::ops::Range;

use super::scan::{KEYWORDS, Scanner};
use super::{Expression, Fault, Names, Operator, Term, Value, functions};
use crate::error::ErrorKind;
use crate::limits::{self, Limit};
use crate::number::Number;
use crate::words::{did_you_mean, quoted, quoted_list};

type Parsed<T = Term> = Result<T, Fault>;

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
const POWER_COST: usize = 200;

struct Parser<'a> {
    scanner: Scanner<'a>,
    names: &'a Names,
    uses: Vec<(usize, Range<usize>)>,
    depth: usize,
    cost: usize,
    has_signed_base: bool,
}

impl Expression {
    pub fn parse(text: &str, names: &Names) -> Parsed<Self> {
        within(&limits::EXPRESSION_LENGTH, text.chars().count())?;
        let mut parser =
            Parser { scanner: Scanner::new(text), names, uses: Vec::new(), depth: 0, cost: 0, has_signed_base: false };
        let root = parser.level(0)?;
        if !parser.scanner.rest().is_empty() {
            return Err(parser.unexpected("an operator such as + or *"));
        }
        Ok(Self { root, uses: parser.uses, cost: parser.cost, has_signed_base: parser.has_signed_base })
    }
}

fn within(limit: &Limit, count: usize) -> Parsed<()> {
    let fault = || Fault {
        kind: ErrorKind::TooLarge,
        problem: format!("is over {}", limit.described()),
        hint: limit.hint.into(),
    };
    (count <= limit.most).then_some(()).ok_or_else(fault)
}

impl Parser<'_> {
    fn unexpected(&self, wanted: &str) -> Fault {
        let position = self.scanner.position();
        let next = { self.scanner }.word().or_else(|| self.scanner.rest().matches(|_| true).next());
        let hint = match next {
            Some(",") => "Write numbers with a decimal point and no thousands separators, as in 1200.5.".into(),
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

    fn nested(&mut self, parse: impl FnOnce(&mut Self) -> Parsed) -> Parsed {
        self.depth += 1;
        within(&limits::EXPRESSION_DEPTH, self.depth)?;
        parse(self).inspect(|_| self.depth -= 1)
    }

    fn inner(&mut self) -> Parsed {
        self.nested(|parser| parser.level(0))
    }

    fn level(&mut self, level: usize) -> Parsed {
        let Some(operators) = LEVELS.get(level) else { return self.signed() };
        let is_signed = self.scanner.rest().starts_with(['-', '−']);
        let first = self.level(level + 1)?;
        let mut rest = Vec::new();
        while let Some(&(_, operator)) = operators.iter().find(|(token, _)| self.scanner.eat(token)) {
            self.cost += if operator == Operator::Power { POWER_COST } else { 1 };
            self.has_signed_base |= is_signed && operator == Operator::Power;
            rest.push((operator, self.level(level + 1)?));
        }
        Ok(if rest.is_empty() { first } else { Term::Chain(Box::new(first), rest) })
    }

    fn signed(&mut self) -> Parsed {
        if self.scanner.eat("-") || self.scanner.eat("−") {
            Ok(Term::Negate(Box::new(self.nested(Self::signed)?)))
        } else if self.scanner.eat("+") {
            self.nested(Self::signed)
        } else {
            self.primary()
        }
    }

    fn primary(&mut self) -> Parsed {
        let start = self.scanner;
        if let Some(digits) = self.scanner.number() {
            let unreadable = || {
                Fault::new(
                    format!("has a number that cannot be held at character {}", start.position()),
                    "Keep numbers between 1e-28 and 7.9e28.",
                )
            };
            let number = Number::read(digits).map_err(|_| unreadable())?.value;
            return Ok(Term::Literal(Value::Number(if self.scanner.eat("%") { number.shifted(-2)? } else { number })));
        }
        if self.scanner.eat("(") {
            return self.inner().and_then(|inner| self.expect(")").map(|()| inner));
        }
        if let Some(slot) = self.known_name() {
            return Ok(Term::Slot(slot));
        }
        match self.scanner.word() {
            Some(word @ ("true" | "false")) => Ok(Term::Literal(Value::Boolean(word == "true"))),
            Some("if") => {
                let condition = self.inner()?;
                let yes = self.expect("then").and_then(|()| self.inner())?;
                let no = self.expect("else").and_then(|()| self.inner())?;
                Ok(Term::If(Box::new([condition, yes, no])))
            }
            Some(word) if !KEYWORDS.contains(&word) && self.scanner.eat("(") => self.call(word, start),
            Some(word) if !KEYWORDS.contains(&word) => Err(self.unknown_name(start)),
            _ => {
                self.scanner = start;
                Err(self.unexpected("a number or a name"))
            }
        }
    }

    /// Takes the longest run of words that is a name in scope, unless it is being called.
    fn known_name(&mut self) -> Option<usize> {
        let (mut ahead, mut words, mut found) = (self.scanner, Vec::new(), None);
        while words.len() < self.names.most_words {
            let Some(word) = ahead.word() else { break };
            words.push(word);
            let is_called = ahead.rest().starts_with('(') && functions::find(word).is_some();
            found = self.names.slot(&words.join(" ")).filter(|_| !is_called).map(|slot| (slot, ahead)).or(found);
        }
        let (slot, after) = found?;
        self.uses.push((slot, self.scanner.offset..after.end_of_last));
        self.scanner = after;
        Some(slot)
    }

    fn unknown_name(&self, mut start: Scanner) -> Fault {
        let position = start.position();
        let words: Vec<&str> =
            std::iter::from_fn(|| start.word()).take_while(|word| !KEYWORDS.contains(word)).collect();
        let name = words.join(" ");
        let advice = match quoted_list(self.names.all()) {
            known if known.is_empty() => "No variables are defined here.".into(),
            known => format!("The variables are {known}."),
        };
        let problem = format!("uses the unknown name {} at character {position}", quoted(&name));
        Fault { kind: ErrorKind::UnknownName, problem, hint: did_you_mean(&name, self.names.all()) + &advice }
    }

    fn call(&mut self, name: &str, start: Scanner) -> Parsed {
        let function = functions::find(name).ok_or_else(|| {
            let known = functions::ALL.iter().map(|function| function.name);
            let hint = format!(
                "{}The functions are {}.",
                did_you_mean(name, known.clone()),
                known.collect::<Vec<_>>().join(", ")
            );
            let problem = format!("uses the unknown function {} at character {}", quoted(name), start.position());
            Fault { kind: ErrorKind::UnknownName, problem, hint }
        })?;
        let mut arguments = vec![self.inner()?];
        while self.scanner.eat(",") {
            arguments.push(self.inner()?);
        }
        self.expect(")")?;
        if !function.arity.contains(&arguments.len()) {
            let problem = format!("gives {name} the wrong number of values at character {}", start.position());
            return Err(Fault::new(problem, format!("Write it as {name}({}).", function.parameters)));
        }
        self.cost += function.cost + arguments.len();
        Ok(Term::Call(function, arguments))
    }
}
