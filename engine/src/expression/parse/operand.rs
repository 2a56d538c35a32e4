//! What operators work on: literals, lists and ranges, with any steps that follow them.

use super::{Parsed, Parser};
use crate::base::number::Number;
use crate::expression::term::{Filter, Operator, Step, Term};
use crate::expression::{Fault, Shape, Value, functions};

impl Parser<'_> {
    pub(super) fn operand(&mut self) -> Parsed {
        let start = self.primary()?;
        if let Term::Slot(slot) = start
            && !self.scanner.goes_on_with_a_step()
        {
            self.whole_slots.push(slot);
        }
        // In our own documents `cost (1 + tax)` lacks an operator, and calls nothing.
        let may_call = self.dialect.is_dmn() || matches!(start, Term::Local(..) | Term::Lambda(_) | Term::Record(..));
        let (mut shape, mut steps) = (None, Vec::new());
        while self.scanner.goes_on_with_a_step() || (may_call && self.scanner.rest().starts_with('(')) {
            let before: Shape = shape.unwrap_or_else(|| start.shape(self.names));
            let step = if self.scanner.eat(".") {
                Step::Field(self.field(&before)?)
            } else if self.scanner.eat("[") {
                self.brackets(&before, false, |parser| {
                    parser.inner().and_then(|inside| parser.expect("]").map(|()| inside))
                })?
            } else {
                self.invocation(Some(&start).filter(|_| steps.is_empty()))?
            };
            shape = Some(before.after(&step));
            steps.push(step);
        }
        Ok(if steps.is_empty() { start } else { Term::Path(Box::new(start), steps) })
    }

    fn invocation(&mut self, callee: Option<&Term>) -> Parsed<Step> {
        let mut arguments = self.arguments(true)?;
        arguments.built_in = match callee {
            Some(Term::Slot(slot)) => functions::named(self.names.name(*slot)),
            Some(Term::Local(name, _)) => functions::named(name),
            _ => None,
        };
        self.is_open_ended = true;
        Ok(Step::Invoke(Box::new(arguments)))
    }

    /// What picks an item of a list of this shape, or filters it.
    pub(super) fn brackets(
        &mut self,
        list: &Shape,
        is_boxed: bool,
        inside: impl FnOnce(&mut Self) -> Parsed,
    ) -> Parsed<Step> {
        let (used, free) = (self.lexicon.used.len(), self.lexicon.free.len());
        self.lexicon.filters += 1;
        let condition = inside(self)?;
        self.lexicon.filters -= 1;
        let is_a_test = matches!(condition.shape(self.names), Shape::Boolean);
        let may_be_of_items = match self.dialect.is_dmn() || is_a_test {
            true => self.lexicon.used.len() > used,
            false => self.lexicon.free.len() > free,
        };
        if !may_be_of_items && !is_boxed {
            return Ok(Step::Index(condition));
        }
        self.is_open_ended = true;
        let fields = self.fields_of_items(free, list, is_a_test)?;
        Ok(Step::Filter(Box::new(Filter { condition, fields, is_boxed })))
    }

    fn primary(&mut self) -> Parsed {
        if let Some(literal) = self.literal()? {
            return Ok(literal);
        }
        if self.scanner.eat("(") {
            self.refuse_money_in_brackets()?;
            let inner = self.inner()?;
            return self.range(&inner, Operator::Greater).unwrap_or_else(|| self.expect(")").map(|()| inner));
        }
        if self.scanner.eat("[") {
            return self.list_or_range();
        }
        if self.scanner.eat("]") {
            let low = self.inner()?;
            return self.range(&low, Operator::Greater).unwrap_or_else(|| Err(self.unexpected("\"..\"")));
        }
        if self.scanner.eat("{") {
            return self.record();
        }
        if let Some(count) = self.subjects.as_mut().filter(|_| self.scanner.eat("?")) {
            *count += 1;
            return Ok(Term::Subject);
        }
        self.named()
    }

    fn literal(&mut self) -> Parsed<Option<Term>> {
        let (start, is_own) = (self.scanner, !self.dialect.is_dmn());
        let fault = |what: &str, hint| Fault::new(format!("has {what} at character {}", start.position()), hint);
        if is_own && let Some(amount) = self.amount()? {
            self.rewrite(start.offset, || amount.to_string());
            return Ok(Some(Term::Literal(Value::Number(amount))));
        }
        if let Some(digits) = self.scanner.number() {
            let Ok(mut number) = Number::read(digits).map(|read| read.value) else {
                return self
                    .mistake(fault("a number that cannot be held", "Keep numbers between 1e-28 and 7.9e28."))
                    .map(Some);
            };
            if is_own && self.scanner.eat("%") {
                number = number.shifted(-2)?;
                self.rewrite(start.offset, || number.to_string());
            }
            return Ok(Some(Term::Literal(Value::Number(number))));
        }
        let is_time = self.scanner.rest().starts_with("@\"") && self.scanner.eat("@");
        if !self.scanner.rest().starts_with('"') {
            return Ok(None);
        }
        let unclosed = || fault("a quotation mark that is never closed", "End the text with a straight double quote.");
        let text = self.scanner.string().ok_or_else(unclosed)?;
        let is_held = |value: &Value| !is_own || !matches!(value, Value::Date(date) if !date.is_of_usual_years());
        match if is_time { functions::temporal(&text).filter(is_held) } else { Some(Value::Text(text.into())) } {
            Some(value) => Ok(Some(Term::Literal(value))),
            None => self.mistake(fault("no date or duration", "Write it as @\"2026-03-01\" or @\"P30D\".")).map(Some),
        }
    }

    fn list_or_range(&mut self) -> Parsed {
        if self.scanner.eat("]") {
            return self.folded(Term::List(Vec::new()));
        }
        let first = self.item()?;
        self.range(&first, Operator::AtLeast).unwrap_or_else(|| {
            let items = self.and_more(first, Self::item)?;
            self.cost += if self.is_quantity { items.len() } else { 0 };
            self.expect("]").and_then(|()| self.folded(Term::List(items)))
        })
    }

    /// The rest of a range that starts at `low`, if one follows.
    pub(super) fn range(&mut self, low: &Term, above: Operator) -> Option<Parsed> {
        self.scanner.eat("..").then(|| {
            let high = self.inner()?;
            let ends = [("]", Operator::AtMost), (")", Operator::Less), ("[", Operator::Less)];
            let end = ends.into_iter().find(|(end, _)| self.scanner.eat(end));
            let (_, below) = end.ok_or_else(|| self.unexpected("] to include the end, or ) to leave it out,"))?;
            Ok(Term::Range(Box::new([(above, low.clone()), (below, high)])))
        })
    }
}
