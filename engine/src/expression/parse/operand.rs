//! What operators work on: literals, names, paths and calls.

use std::sync::Arc;

use super::{Parsed, Parser, folded};
use crate::base::error::ErrorKind;
use crate::base::number::Number;
use crate::base::words::{did_you_mean, quoted, quoted_list};
use crate::expression::evaluate::no_field;
use crate::expression::scan::Scanner;
use crate::expression::term::{Operator, Step, Term};
use crate::expression::{Family, Fault, Moment, Names, Period, Shape, Value, functions};

/// FEEL that is outside the subset.
const UNSUPPORTED: [&str; 4] = ["for", "some", "every", "function"];
const CLOCK_FUNCTIONS: [&str; 2] = ["now", "today"];

impl<'a> Parser<'a> {
    pub(super) fn operand(&mut self) -> Parsed {
        let start = self.primary()?;
        if let Term::Slot(slot) = start
            && !self.scanner.goes_on_with_a_step()
        {
            self.whole_slots.push(slot);
        }
        let (mut shape, mut steps) = (None, Vec::new());
        while self.scanner.goes_on_with_a_step() {
            let before: Shape = shape.unwrap_or_else(|| start.shape(self.names));
            let step = if self.scanner.eat(".") { Step::Field(self.field(&before)?) } else { self.index()? };
            shape = Some(before.after(&step));
            steps.push(step);
        }
        Ok(if steps.is_empty() { start } else { Term::Path(Box::new(start), steps) })
    }

    fn index(&mut self) -> Parsed<Step> {
        let index = self.expect("[").and_then(|()| self.inner())?;
        if matches!(index.shape(self.names), Shape::Boolean) {
            return Err(unsupported("a filter", self.scanner));
        }
        self.expect("]").map(|()| Step::Index(index))
    }

    fn field(&mut self, shape: &Shape) -> Parsed<Arc<str>> {
        let (start, fields) = (self.scanner, shape.fields());
        if let Some(fields) = fields
            && let Some((slot, after)) = fields.known.longest(start)
        {
            self.scanner = after;
            return Ok(fields.known.name(slot).into());
        }
        let name = self.scanner.unknown_name().ok_or_else(|| self.unexpected("the name of a field"))?;
        match (shape, fields) {
            (_, Some(fields)) if !fields.is_open => Err(unknown("field", &name, start, &fields.known)),
            (Shape::Boolean | Shape::Number | Shape::Text, _) => Err(no_field(shape, &name)),
            _ => Ok(name.into()),
        }
    }

    fn primary(&mut self) -> Parsed {
        let start = self.scanner;
        if let Some(literal) = self.literal()? {
            return Ok(Term::Literal(literal));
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
        self.named(start)
    }

    fn literal(&mut self) -> Parsed<Option<Value>> {
        let start = self.scanner;
        let fault = |what: &str, hint| Fault::new(format!("has {what} at character {}", start.position()), hint);
        if let Some(amount) = self.amount()? {
            return Ok(Some(Value::Number(amount)));
        }
        if let Some(digits) = self.scanner.number() {
            let unheld = |_| fault("a number that cannot be held", "Keep numbers between 1e-28 and 7.9e28.");
            let number = Number::read(digits).map_err(unheld)?.value;
            return Ok(Some(Value::Number(if self.scanner.eat("%") { number.shifted(-2)? } else { number })));
        }
        let is_time = self.scanner.rest().starts_with("@\"") && self.scanner.eat("@");
        if !self.scanner.rest().starts_with('"') {
            return Ok(None);
        }
        let unclosed = || fault("a quotation mark that is never closed", "End the text with a straight double quote.");
        let text = self.scanner.string().ok_or_else(unclosed)?;
        if !is_time {
            return Ok(Some(Value::Text(text.into())));
        }
        let time = Moment::read(&text).map(Value::Date).or(Period::read(&text).map(Value::Duration));
        time.map(Some).ok_or_else(|| fault("no date or duration", "Write it as @\"2026-03-01\" or @\"P30D\"."))
    }

    fn list_or_range(&mut self) -> Parsed {
        if self.scanner.eat("]") {
            return folded(Term::List(Vec::new()));
        }
        let first = self.inner()?;
        self.range(&first, Operator::AtLeast).unwrap_or_else(|| {
            let items = self.and_more(first, Self::inner)?;
            self.cost += if self.is_quantity { items.len() } else { 0 };
            self.expect("]").and_then(|()| folded(Term::List(items)))
        })
    }

    /// The rest of a range that starts at `low`, if one follows.
    pub(super) fn range(&mut self, low: &Term, above: Operator) -> Option<Parsed> {
        self.scanner.eat("..").then(|| {
            let high = self.inner()?;
            let ends = [("]", Operator::AtMost), (")", Operator::Less), ("[", Operator::Less)];
            let end = ends.into_iter().find(|(end, _)| self.scanner.eat(end));
            let (_, below) = end.ok_or_else(|| self.unexpected("] to include the end, or ) to leave it out,"))?;
            self.loose_ranges += 1;
            Ok(Term::Range(Box::new([(above, low.clone()), (below, high)])))
        })
    }

    fn record(&mut self) -> Parsed {
        let field = |parser: &mut Self| {
            let name = parser.scanner.string().or_else(|| parser.scanner.unknown_name());
            let name = name.ok_or_else(|| parser.unexpected("the name of a field"))?;
            Ok((name.into(), parser.expect(":").and_then(|()| parser.inner())?))
        };
        if self.scanner.eat("}") {
            return Ok(Term::Record(Vec::new()));
        }
        let fields = field(self).and_then(|first| self.and_more(first, field))?;
        self.expect("}").map(|()| Term::Record(fields))
    }

    /// A name in scope, a call, or a keyword. Of a name and a function, the longer wins.
    fn named(&mut self, start: Scanner<'a>) -> Parsed {
        if let Some((family, _)) = Family::called(start).filter(|_| self.names.may_be_drawn) {
            return Err(family.misplaced());
        }
        let name = self.names.longest(start);
        if let Some((function, after)) = functions::called(start)
            && name.is_none_or(|(_, after_name)| after_name.offset <= after.offset)
        {
            self.scanner = after;
            return self.call(function, start);
        }
        if let Some((slot, after)) = name {
            self.uses.0.push((slot, start.offset..after.end_of_last));
            self.scanner = after;
            return Ok(Term::Slot(slot));
        }
        match self.scanner.word() {
            Some(word @ ("true" | "false")) => Ok(Term::Literal(Value::Boolean(word == "true"))),
            Some("null") => Ok(Term::Literal(Value::Null)),
            Some("if") => {
                let condition = self.inner()?;
                let yes = self.expect("then").and_then(|()| self.inner())?;
                let no = self.expect("else").and_then(|()| self.inner())?;
                Ok(Term::If(Box::new([condition, yes, no])))
            }
            Some(word) if UNSUPPORTED.contains(&word) => Err(unsupported(&quoted(word), start)),
            _ => {
                self.scanner = start;
                let name = self.scanner.unknown_name().ok_or_else(|| self.unexpected("a number or a name"))?;
                let is_called = self.scanner.eat("(");
                Err(if is_called {
                    unknown_function(&name, start)
                } else {
                    unknown("name", &name, start, self.names).naming(name)
                })
            }
        }
    }

    fn call(&mut self, function: &'static functions::Function, start: Scanner) -> Parsed {
        let is_empty = self.scanner.rest().starts_with(')');
        let arguments =
            if is_empty { Vec::new() } else { self.inner().and_then(|first| self.and_more(first, Self::inner))? };
        self.expect(")")?;
        if !function.takes(arguments.len()) {
            let (name, position) = (function.name(), start.position());
            let problem = format!("gives {name} the wrong number of values at character {position}");
            return Err(Fault::new(problem, format!("Write it as {}.", function.signature)));
        }
        self.cost += function.cost + arguments.len();
        folded(Term::Call(function, arguments))
    }
}

fn unsupported(what: &str, at: Scanner) -> Fault {
    let problem = format!("uses {what} at character {}, which Weighpoint's FEEL does not have", at.position());
    Fault::new(problem, "Use the list functions, or work the value out first and pass it in.")
        .of_kind(ErrorKind::Unsupported)
}

fn unknown(what: &str, name: &str, at: Scanner, known: &Names) -> Fault {
    let advice = match quoted_list(known.all()) {
        listed if known.may_be_drawn => {
            let others = if listed.is_empty() { listed } else { format!(" The variables are {listed}.") };
            format!("Add it as a variable: a number, or a guess such as 10 to 50.{others}")
        }
        listed if listed.is_empty() => format!("No {what}s are defined here."),
        listed => format!("The {what}s are {listed}."),
    };
    let quoting = if what == "name" && !known.may_be_drawn { " Text needs double quotes." } else { "" };
    let problem = format!("uses the unknown {what} {} at character {}", quoted(name), at.position());
    Fault::new(problem, did_you_mean(name, known.all()) + &advice + quoting).of_kind(ErrorKind::UnknownName)
}

fn unknown_function(name: &str, at: Scanner) -> Fault {
    let known = || functions::all().map(functions::Function::name);
    let hint = if CLOCK_FUNCTIONS.contains(&name) {
        "Expressions have no clock. Pass the date as an input.".into()
    } else {
        format!("{}The functions are {}.", did_you_mean(name, known()), known().collect::<Vec<_>>().join(", "))
    };
    let problem = format!("uses the unknown function {} at character {}", quoted(name), at.position());
    Fault::new(problem, hint).of_kind(ErrorKind::UnknownName)
}
