//! Our own dialect's text as the standard writes it, for other programs to read.

use super::{Parsed, Parser};
use crate::base::words::quoted;
use crate::expression::functions::{self, Function};
use crate::expression::term::Term;
use crate::expression::{Moment, Names, Shape, Value};

pub struct Standard {
    pub text: String,
    /// Where other programs will not run it, or will read it in another way. Each is a sentence.
    pub differences: Vec<String>,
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
        Ok(Self { text: standard, differences: parser.differences })
    }
}

impl Parser<'_> {
    pub(super) fn differs(&mut self, how: impl FnOnce() -> String) {
        self.differences.extend(self.rewrites.is_some().then(how));
    }

    /// After the closing bracket of a call, whose arguments start at `first`.
    pub(super) fn rewrite_call(&mut self, function: &Function, arguments: &[Term], first: usize) {
        let (name, closing) = (function.name(), self.scanner.end_of_last - 1);
        if name.starts_with("round") && arguments.len() == 1 {
            self.rewrite(closing, || ", 0)".into());
        } else if name == "sum" && !matches!(arguments, [_, _, ..] | [Term::List(_)]) {
            // The standard's sum of nothing is null, and ours 0.
            self.rewrites.iter_mut().for_each(|all| all.push((first..first, "flatten([0, ".into())));
            self.rewrite(closing, || "]))".into());
        } else if name != "round" && !functions::is_standard(function) {
            self.differs(|| format!("Standard FEEL has no {}, so other programs may not run it.", quoted(name)));
        }
    }

    /// After a name in backquotes, which start at `start`.
    pub(super) fn rewrite_name(&mut self, name: &str, start: usize) {
        if Names::written(name) == name {
            self.rewrite(start, || name.into());
        } else {
            self.differs(|| format!("{} is no name in standard FEEL. Its backquotes work in Camunda.", quoted(name)));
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
        let is_a_clock_time =
            |term: &Term| matches!(term, Term::Literal(Value::Text(text)) if Moment::read_typed_clock(text).is_some());
        let has_a_clock_time =
            is_a_clock_time(term) || matches!(term, Term::Range(ends) if is_a_clock_time(&ends[0].1));
        if has_a_clock_time && !matches!(compared_with, Shape::Time) {
            self.differs(|| "DMN orders text by the alphabet, so write times of day as 09:30, not 9:30.".into());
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
