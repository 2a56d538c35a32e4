//! SilverDecisions' formulas, which follow math.js, rewritten in ours.
//!
//! They differ in that `2p` is a product, `-2^2` is -4, and `2^3^2` groups from the right.

use std::collections::BTreeMap;
use std::fmt::{self, Display};

use super::random;
use crate::base::limits;
use crate::base::words::quoted;
use crate::expression::Scanner;

/// From a name in the file to the variable that it means at this place, and whether that depends on a draw.
pub type Scope = BTreeMap<String, (String, bool)>;

/// Makes a variable of a distribution, and gives its name.
pub type Declare<'a> = &'a mut dyn FnMut(String) -> String;

const SAME_FUNCTIONS: [&str; 9] = ["abs", "exp", "floor", "max", "mean", "min", "round", "sqrt", "sum"];
const CONSTANTS: [(&str, &str); 2] = [("pi", "3.141592653589793238462643383"), ("e", "exp(1)")];

pub enum Refusal {
    Random(String),
    Other(String),
}

impl Display for Refusal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Random(function) => {
                write!(f, "is drawn by {function}() in a way that is not supported, and has no saved value")
            }
            Self::Other(problem) => f.write_str(problem),
        }
    }
}

type Translated = Result<String, Refusal>;

pub fn without_comment(line: &str) -> &str {
    line.split('#').next().unwrap_or(line)
}

/// Gives the formula, and whether it depends on a draw. With no way to `declare`, a random function is refused.
pub fn translate(source: &str, scope: &Scope, declare: Option<Declare<'_>>) -> Result<(String, bool), Refusal> {
    if source.len() > limits::EXPRESSION_LENGTH.most {
        return Err(Refusal::Other(format!("is over {}", limits::EXPRESSION_LENGTH.described())));
    }
    let mut translator = Translator { scanner: Scanner::new(source), scope, declare, depth: 0, draws: 0 };
    let text = translator.sum()?;
    if translator.scanner.rest().is_empty() { Ok((text, translator.draws > 0)) } else { Err(translator.stuck()) }
}

struct Translator<'a, 'd> {
    scanner: Scanner<'a>,
    scope: &'a Scope,
    declare: Option<Declare<'d>>,
    depth: usize,
    /// How many drawn values it has used so far.
    draws: usize,
}

/// `gamma` in small letters is the gamma function.
fn is_random(function: &str) -> bool {
    function != "gamma" && random::FUNCTIONS.contains(&function.to_lowercase().as_str())
}

pub fn negated(text: String) -> String {
    format!("-{}", grouped(text))
}

/// In brackets, unless it is one number or name.
fn grouped(text: String) -> String {
    if text.chars().all(|c| c.is_alphanumeric() || "_.".contains(c)) { text } else { format!("({text})") }
}

impl Translator<'_, '_> {
    fn stuck(&self) -> Refusal {
        Refusal::Other(match self.scanner.rest() {
            "" => "is empty or unfinished".into(),
            rest => format!("has something that is not supported at {}", quoted(rest)),
        })
    }

    fn chain(&mut self, operators: [&str; 2], operand: fn(&mut Self) -> Translated) -> Translated {
        let mut text = operand(self)?;
        while let Some(operator) = operators.iter().find(|operator| self.scanner.eat(operator)) {
            text = format!("{text} {operator} {}", operand(self)?);
        }
        Ok(text)
    }

    fn sum(&mut self) -> Translated {
        self.chain(["+", "-"], |translator| translator.chain(["*", "/"], Self::implied_product))
    }

    /// Binds tighter than `/`, except that `1/2p` is half of p.
    fn implied_product(&mut self) -> Translated {
        let is_factor = |scanner: &Scanner| scanner.rest().starts_with(|c: char| c.is_alphabetic() || c == '(');
        let mut ahead = self.scanner;
        let fraction = ahead.number().filter(|_| ahead.eat("/")).and_then(|top| Some((top, ahead.number()?)));
        let mut factors = vec![match fraction.filter(|_| is_factor(&ahead)) {
            Some((top, bottom)) => {
                self.scanner = ahead;
                format!("{top} / {bottom}")
            }
            None => self.signed()?,
        }];
        while is_factor(&self.scanner) {
            factors.push(self.signed()?);
        }
        Ok(if factors.len() == 1 { factors.concat() } else { format!("({})", factors.join(" * ")) })
    }

    fn signed(&mut self) -> Translated {
        self.depth += 1;
        if self.depth > limits::EXPRESSION_DEPTH.most {
            return Err(Refusal::Other(format!("is over {}", limits::EXPRESSION_DEPTH.described())));
        }
        let text = if self.scanner.eat("-") {
            negated(self.signed()?)
        } else if self.scanner.eat("+") {
            self.signed()?
        } else {
            let base = self.primary()?;
            if self.scanner.eat("^") { format!("{base} ^ {}", grouped(self.signed()?)) } else { base }
        };
        self.depth -= 1;
        Ok(text)
    }

    fn primary(&mut self) -> Translated {
        if let Some(number) = self.scanner.number() {
            // Between two values, % is a remainder.
            let is_percent = { self.scanner }
                .rest()
                .strip_prefix('%')
                .is_some_and(|after| !after.trim_start().starts_with(|c: char| c.is_alphanumeric() || c == '('));
            return Ok(format!("{number}{}", if is_percent && self.scanner.eat("%") { "%" } else { "" }));
        }
        if self.scanner.eat("(") {
            let inner = self.sum()?;
            return if self.scanner.eat(")") { Ok(format!("({inner})")) } else { Err(self.stuck()) };
        }
        let word = self.scanner.word().ok_or_else(|| self.stuck())?;
        if let Some((variable, is_drawn)) = self.scope.get(word) {
            self.draws += usize::from(*is_drawn);
            return Ok(variable.clone());
        }
        if self.scanner.eat("(") {
            return self.call(word);
        }
        let constant = CONSTANTS.iter().find(|(name, _)| *name == word).map(|(_, value)| value.to_string());
        constant.ok_or_else(|| Refusal::Other(format!("uses the unknown name {}", quoted(word))))
    }

    fn call(&mut self, function: &str) -> Translated {
        let (mut arguments, draws) = (Vec::new(), self.draws);
        while !self.scanner.rest().starts_with(')') && (arguments.is_empty() || self.scanner.eat(",")) {
            arguments.push(
                self.sum()
                    .map_err(|refusal| if is_random(function) { Refusal::Random(function.into()) } else { refusal })?,
            );
        }
        if is_random(function) && self.scanner.eat(")") {
            // Our distributions take no parameter that is itself drawn.
            let declare = self.declare.as_mut().filter(|_| self.draws == draws);
            self.draws += 1;
            let translated = declare.and_then(|declare| random::translate(function, &arguments, declare));
            return translated.ok_or_else(|| Refusal::Random(function.into()));
        }
        match (function, arguments.as_slice()) {
            _ if !self.scanner.eat(")") => Err(self.stuck()),
            ("ceil", [x]) => Ok(format!("ceiling({x})")),
            ("log", [x]) => Ok(format!("log({x})")),
            ("log", [x, base]) => Ok(format!("(log({x}) / log({base}))")),
            ("pow", [base, exponent]) => Ok(format!("(({base}) ^ ({exponent}))")),
            _ if SAME_FUNCTIONS.contains(&function) => Ok(format!("{function}({})", arguments.join(", "))),
            _ => Err(Refusal::Other(format!("calls {function}(), which is not supported"))),
        }
    }
}
