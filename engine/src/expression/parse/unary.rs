//! Unary tests: a whole cell of them, or those after `in`.

use super::{COMPARISONS, Parsed, Parser, SUMS};
use crate::expression::term::{Operator, Term, Test};
use crate::expression::{Fault, Names, Shape, Tests, Value};

impl Tests {
    /// `subject` is the shape of what will be tested.
    pub fn parse(text: &str, subject: &Shape, names: &Names) -> Parsed<Self> {
        let start = || Parser::new(text, names).map(|parser| Parser { subjects: Some(0), ..parser });
        let mut parser = start()?;
        if ["", "-"].contains(&text.trim()) {
            return Ok(Self { any_of: Vec::new(), is_negated: true, uses: parser.uses });
        }
        if parser.scanner.eat("not") && parser.scanner.eat("(") {
            // It may also be the function, as in `not(?.is_new) and ?.age > 3`.
            return Self::read(parser, subject, true)
                .or_else(|fault| Self::read(start()?, subject, false).or(Err(fault)));
        }
        Self::read(start()?, subject, false)
    }

    fn read(mut parser: Parser, subject: &Shape, is_negated: bool) -> Parsed<Self> {
        let test = |parser: &mut Parser| parser.test(subject, 0);
        let any_of = test(&mut parser).and_then(|first| parser.and_more(first, test))?;
        if is_negated {
            parser.expect(")")?;
        }
        parser.finish("a comma")?;
        Ok(Self { any_of, is_negated, uses: parser.uses })
    }
}

impl Parser<'_> {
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
        let term = self.level(if operator.is_some() { SUMS } else { level })?;
        if level == 0 && operator.is_some() && self.subjects != subjects {
            let problem = format!("compares the value with itself at character {}", start.position());
            return Err(Fault::new(problem, "With ?, write the whole comparison, as in: ? > 5."));
        }
        if let Some(operator) = operator {
            return self.check_alike(subject, &term, false).map(|()| Test::Compare(operator, term));
        }
        let is_a_claim = !matches!(term, Term::Literal(_))
            && matches!(term.shape(self.names), Shape::Boolean)
            && !subject.may_equal(&Shape::Boolean);
        if level == 0 && (is_a_claim || self.subjects != subjects) {
            return Ok(Test::Holds(term));
        }
        self.test_of(subject, term)
    }

    fn test_of(&mut self, subject: &Shape, term: Term) -> Parsed<Test> {
        let Term::Range(ends) = term else { return self.check_alike(subject, &term, true).map(|()| Test::Is(term)) };
        self.loose_ranges -= 1;
        self.within(subject, *ends)
    }

    fn within(&self, subject: &Shape, ends: [(Operator, Term); 2]) -> Parsed<Test> {
        ends.iter().try_for_each(|(_, end)| self.check_alike(subject, end, false)).map(|()| Test::Within(ends))
    }

    /// Refuses a comparison that no input could make sense of.
    pub(super) fn check_alike(&self, subject: &Shape, term: &Term, may_be_a_list: bool) -> Parsed<()> {
        let shape = match term.shape(self.names) {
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
