//! Our own dialect's text as the standard writes it, for other programs to read.

use super::{Parsed, Parser};
use crate::expression::functions::{self, Function};
use crate::expression::term::Term;
use crate::expression::{Names, Shape, Value};

pub struct Standard {
    pub text: String,
    /// The functions in it that the standard does not have.
    pub extensions: Vec<String>,
}

impl Standard {
    /// Of an expression, or of unary tests if it has a `subject`.
    pub fn of(text: &str, subject: Option<&Shape>, names: &Names) -> Parsed<Self> {
        let mut parser = Parser { rewrites: Some(Vec::new()), ..Parser::new(text, names)? };
        match subject {
            Some(subject) => drop(parser.cell(subject)?),
            None => parser.level(0).and_then(|_| parser.finish("an operator such as + or *"))?,
        }
        let (mut rewrites, mut standard) = (parser.rewrites.unwrap_or_default(), text.to_owned());
        rewrites.sort_by_key(|(bytes, _)| (bytes.start, bytes.end));
        let mut untouched = text.len();
        for (bytes, replacement) in rewrites.into_iter().rev() {
            if bytes.end <= untouched {
                untouched = bytes.start;
                standard.replace_range(bytes, &replacement);
            }
        }
        Ok(Self { text: standard, extensions: parser.extensions })
    }
}

impl Parser<'_> {
    /// After the closing bracket of a call with this many arguments.
    pub(super) fn rewrite_call(&mut self, function: &Function, count: usize) {
        let name = function.name();
        if name.starts_with("round") && count == 1 {
            self.rewrite(self.scanner.end_of_last - 1, || ", 0)".into());
        } else if self.rewrites.is_some() && name != "round" && !functions::is_standard(function) {
            self.extensions.push(name.into());
        }
    }

    /// The standard does not take text for a date. `term` is all from `start` to the last token taken.
    pub(super) fn rewrite_as_date(&mut self, compared_with: &Shape, term: &Term, start: usize) {
        let date = |term: &Term| match (compared_with, term) {
            (Shape::Date | Shape::Time | Shape::Duration, Term::Literal(Value::Text(text))) => {
                functions::temporal(text)
            }
            _ => None,
        };
        if self.rewrites.is_none() {
            return;
        }
        if let Some(date) = date(term) {
            self.rewrite(start, || date.as_feel());
        } else if let Term::Range(ends) = term
            && let [Some(low), Some(high)] = [0, 1].map(|side| date(&ends[side].1))
        {
            let written = &self.scanner.before()[start..self.scanner.end_of_last];
            let (opening, closing) = (&written[..1], &written[written.len() - 1..]);
            self.rewrite(start, || format!("{opening}{}..{}{closing}", low.as_feel(), high.as_feel()));
        }
    }
}
