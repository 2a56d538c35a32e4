//! Unary tests: a whole cell of them, or those after `in`.

use super::{COMPARISONS, Parsed, Parser, SUMS};
use crate::expression::term::{Check, Operator, Term, Test};
use crate::expression::{Fault, Names, Shape, Tests, Value};

impl Tests {
    /// `subject` is the shape of what will be tested.
    pub fn parse(text: &str, subject: &Shape, names: &Names) -> Parsed<Self> {
        let mut parser = Parser::new(text, names)?;
        Ok(Self { check: parser.cell(subject)?, uses: parser.uses, is_open_ended: parser.is_open_ended })
    }
}

impl Parser<'_> {
    /// All that is left of the text, as unary tests.
    pub(super) fn cell(&mut self, subject: &Shape) -> Parsed<Check> {
        let (start, mut ahead) = (self.scanner, self.scanner);
        ahead.eat("-");
        if ahead.rest().is_empty() {
            return Ok(Check { any_of: Vec::new(), is_negated: true });
        }
        let (outer, depth, height) = (self.subjects.replace(0), self.depth, self.lexicon.height());
        let (uses, free, rewrites) = (self.uses.0.len(), self.lexicon.free.len(), self.rewrites.clone());
        let is_negated = self.scanner.eat_all("not (");
        let check = self.tests(subject, is_negated).or_else(|fault| {
            // It may also be the function, as in `not(?.is_new) and ?.age > 3`.
            (self.scanner, self.depth, self.rewrites, self.lexicon.filters) = (start, depth, rewrites, 0);
            self.uses.0.truncate(uses);
            self.lexicon.free.truncate(free);
            self.lexicon.unbind(height);
            is_negated.then(|| self.tests(subject, false).ok()).flatten().ok_or(fault)
        });
        self.subjects = outer;
        check
    }

    fn tests(&mut self, subject: &Shape, is_negated: bool) -> Parsed<Check> {
        let test = |parser: &mut Self| parser.test(subject, 0);
        let any_of = test(self).and_then(|first| self.and_more(first, test))?;
        if is_negated {
            self.expect(")")?;
        }
        self.finish("a comma").map(|()| Check { any_of, is_negated })
    }

    /// The tests after `in` or `between`, if one of those comes next.
    pub(super) fn membership(&mut self, subject: &Term) -> Parsed<Option<Vec<Test>>> {
        let is_between = self.scanner.eat("between");
        if !is_between && !self.scanner.eat("in") {
            return Ok(None);
        }
        let shape = &subject.shape(self.names);
        // Here `?` keeps its outer meaning, so it makes no test a free expression.
        let test = |parser: &mut Self| parser.nested(|parser| parser.test(shape, SUMS));
        self.cost += 1;
        if is_between {
            let low = (Operator::AtLeast, self.level(SUMS)?);
            let high = (Operator::AtMost, self.expect("and").and_then(|()| self.level(SUMS))?);
            return self.within(shape, [low, high]).map(|test| Some(vec![test]));
        }
        if !self.scanner.eat("(") {
            return test(self).map(|test| Some(vec![test]));
        }
        let first = test(self)?;
        if let Test::Is(low) = &first
            && let Some(range) = self.range(low, Operator::Greater)
        {
            return self.test_of(shape, range?).map(|test| Some(vec![test]));
        }
        let tests = self.and_more(first, test)?;
        self.expect(")").map(|()| Some(tests))
    }

    fn test(&mut self, subject: &Shape, level: usize) -> Parsed<Test> {
        let (start, subjects) = (self.scanner, self.subjects);
        let operator = self.operator(COMPARISONS);
        let (first, term) = (self.scanner.offset, self.level(if operator.is_some() { SUMS } else { level })?);
        self.rewrite_as_date(subject, &term, first);
        if level == 0 && operator.is_some() && self.subjects != subjects {
            let problem = format!("compares the value with itself at character {}", start.position());
            return Err(Fault::new(problem, "With ?, write the whole comparison, as in: ? > 5."));
        }
        if let Some(operator) = operator {
            return self.check_alike(subject, &term, false).map(|()| Test::Compare(operator, term));
        }
        let is_a_claim = !matches!(term, Term::Literal(_))
            && !self.dialect.is_dmn()
            && matches!(term.shape(self.names), Shape::Boolean)
            && !subject.may_equal(&Shape::Boolean);
        if level == 0 && (is_a_claim || self.subjects != subjects) {
            return Ok(Test::Holds(term));
        }
        self.test_of(subject, term)
    }

    fn test_of(&mut self, subject: &Shape, term: Term) -> Parsed<Test> {
        let Term::Range(ends) = term else { return self.check_alike(subject, &term, true).map(|()| Test::Is(term)) };
        self.within(subject, *ends)
    }

    fn within(&self, subject: &Shape, ends: [(Operator, Term); 2]) -> Parsed<Test> {
        ends.iter().try_for_each(|(_, end)| self.check_alike(subject, end, false)).map(|()| Test::Within(ends))
    }

    /// Refuses a comparison that no input could make sense of.
    pub(super) fn check_alike(&self, subject: &Shape, term: &Term, may_be_a_list: bool) -> Parsed<()> {
        let shape = match term.shape(self.names) {
            _ if self.dialect.is_dmn() => return Ok(()),
            Shape::Range if may_be_a_list => return Ok(()),
            Shape::List(item) if may_be_a_list && !matches!(subject, Shape::List(_)) => Shape::clone(&item),
            shape => shape,
        };
        if let (Shape::Date, Term::Literal(text @ Value::Text(_))) = (subject, term) {
            text.moment()?;
        }
        let hint = match (subject, &shape) {
            _ if subject.may_equal(&shape) => return Ok(()),
            (Shape::Date, _) => "Write a date as date(\"2026-03-01\").",
            (Shape::Text, _) => "Put text in double quotes.",
            (Shape::List(_), _) => "To look in a list, write: list contains(?, \"a\").",
            (_, Shape::Text) => "Take the quotes off.",
            _ => "Check the types of the two sides.",
        };
        Err(Fault::new(format!("compares {} with {}", subject.noun(), shape.noun()), hint))
    }
}
