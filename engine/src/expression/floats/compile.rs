//! From a formula to the steps of a program.

use std::cell::Cell;

use super::Operation::{self, Add, AtMost, Choose, Divide, Equal, Less, Multiply, Power, Subtract};
use super::symbol::cannot_be_drawn;
use super::{Float, Program, Symbol};
use crate::base::limits;
use crate::expression::evaluate::run_of;
use crate::expression::parts::{field, item, place};
use crate::expression::term::{Domain, Loop, Operator, Otherwise, Quantifier, Step, Term, Test};
use crate::expression::{Dialect, Evaluated, Fault, Formula, Value};

/// What each name stands for.
#[derive(Clone, Copy)]
struct Symbols<'a> {
    slots: &'a [Symbol],
    /// Those of the loops around, innermost last.
    locals: &'a [(&'a str, Symbol)],
    /// The terms compiled so far. Loops are unrolled, so they count against its fuel.
    terms: &'a Cell<usize>,
}

impl Formula {
    /// Fails only for what floats cannot do. Any other fault is left for the draws that meet it.
    pub fn compile(&self, slots: &[Symbol], program: &mut Program) -> Evaluated<Symbol> {
        match self {
            Self::Constant(number) => Ok(Symbol::Known(Value::Number(*number))),
            Self::Variable(own) if own.is_open_ended && self.slots().all(|slot| slots[slot].known().is_some()) => {
                let values: Vec<Value> = slots.iter().map(|slot| slot.known().cloned().unwrap_or_default()).collect();
                Ok(own.evaluate(&values).into())
            }
            Self::Variable(own) => program.term(&own.root, Symbols { slots, locals: &[], terms: &Cell::new(0) }),
        }
    }
}

impl Program {
    fn term(&mut self, term: &Term, slots: Symbols) -> Evaluated<Symbol> {
        Fault::unless_within(&limits::FORMULA_STEPS, slots.terms.replace(slots.terms.get() + 1))?;
        let mut each = |terms: &[Term]| terms.iter().map(|term| self.term(term, slots)).collect::<Evaluated<Vec<_>>>();
        Ok(match term {
            Term::Literal(value) => Symbol::Known(value.clone()),
            Term::Slot(slot) => slots.slots[*slot].clone(),
            Term::Local(name, otherwise) => match (slots.locals.iter().rfind(|(own, _)| *own == &**name), otherwise) {
                (Some((_, symbol)), _) => symbol.clone(),
                (None, Otherwise::Slot(slot)) => slots.slots[*slot].clone(),
                _ => return Err(cannot_be_drawn("an object whose entries use each other")),
            },
            Term::Loop(looped) => {
                let results = self.unrolled(looped, &looped.domains, slots)?;
                match looped.quantifier {
                    Quantifier::For => Symbol::list(results),
                    Quantifier::Some => self.joined(Operator::Or, &results),
                    Quantifier::Every => self.joined(Operator::And, &results),
                }
            }
            Term::List(items) => Symbol::list(each(items)?),
            Term::Call(function, arguments) => each(arguments).and_then(|given| self.call(function, &given))?,
            Term::Negate(inner) => match self.term(inner, slots)? {
                Symbol::Known(value) => Term::Negate(Box::new(Term::Literal(value))).evaluate_alone().into(),
                other => Symbol::Number(self.negated(other.number())),
            },
            Term::If(parts, _) => match self.term(&parts[0], slots)? {
                Symbol::Known(condition) => match condition.truth() {
                    Ok(truth) => self.term(&parts[if truth == Some(true) { 1 } else { 2 }], slots)?,
                    Err(_) => Symbol::FAILED,
                },
                condition => {
                    let (yes, no) = (self.term(&parts[1], slots)?, self.term(&parts[2], slots)?);
                    self.choose(condition.truth(), &yes, &no)?
                }
            },
            Term::Chain(first, rest) => rest.iter().try_fold(self.term(first, slots)?, |left, (operator, right)| {
                self.term(right, slots).map(|right| self.apply(*operator, &left, &right))
            })?,
            Term::Path(start, steps) => steps.iter().try_fold(self.term(start, slots)?, |whole, step| match step {
                Step::Field(name) => Ok(whole.known().map_or(Symbol::FAILED, |value| field(value, name).into())),
                Step::Index(index) => self.term(index, slots).and_then(|index| self.item(&whole, &index)),
                Step::Filter(_) | Step::Invoke(_) => Err(cannot_be_drawn("a filter or a function of its own")),
            })?,
            Term::In(subject, tests) => {
                let subject = self.term(subject, slots)?;
                let held = tests.iter().map(|test| self.test(test, &subject, slots)).collect::<Evaluated<Vec<_>>>()?;
                self.joined(Operator::Or, &held)
            }
            Term::Record(fields, _) => {
                let known = |(name, term): &(_, Term)| match self.term(term, slots)? {
                    Symbol::Known(value) => Ok((Clone::clone(name), value)),
                    _ => Err(cannot_be_drawn("an object")),
                };
                Symbol::Known(Value::Record(fields.iter().map(known).collect::<Evaluated<_>>()?))
            }
            Term::Subject | Term::Range(_) | Term::Beyond(..) => Symbol::FAILED,
            _ => return Err(cannot_be_drawn("a type or a function of its own")),
        })
    }

    /// The body of a loop, once for each turn.
    fn unrolled(&mut self, looped: &Loop, domains: &[Domain], symbols: Symbols) -> Evaluated<Vec<Symbol>> {
        if looped.uses_partial {
            return Err(cannot_be_drawn("partial"));
        }
        let Some((domain, inner)) = domains.split_first() else { return Ok(vec![self.term(&looped.body, symbols)?]) };
        let first = self.term(&domain.from, symbols)?;
        let values = match domain.to.as_ref().map(|last| self.term(last, symbols)).transpose()? {
            None => first.items(),
            Some(last) => {
                let ends = first.known().zip(last.known()).ok_or_else(|| cannot_be_drawn("a loop that counts"))?;
                run_of(ends.0, ends.1)?.into_iter().map(Symbol::Known).collect()
            }
        };
        symbols.terms.set(symbols.terms.get() + values.len());
        let mut results = Vec::new();
        for value in values.iter() {
            let locals = [symbols.locals, &[(&*domain.name, value.clone())]].concat();
            results.extend(self.unrolled(looped, inner, Symbols { locals: &locals, ..symbols })?);
        }
        Ok(results)
    }

    pub(super) fn negated(&mut self, value: Float) -> Float {
        self.operate(Subtract, &[Float::ZERO, value])
    }

    pub(super) fn not(&mut self, truth: Float) -> Float {
        self.operate(Subtract, &[Float::ONE, truth])
    }

    /// `and` or `or` of them all.
    pub(super) fn joined(&mut self, operator: Operator, truths: &[Symbol]) -> Symbol {
        let none = Symbol::Known(Value::Boolean(operator == Operator::And));
        truths.iter().fold(none, |left, right| self.apply(operator, &left, right))
    }

    fn choose(&mut self, condition: Float, yes: &Symbol, no: &Symbol) -> Evaluated<Symbol> {
        let is_plain = |symbol: &Symbol| {
            matches!(symbol.known(), None | Some(Value::Number(_) | Value::Boolean(_) | Value::List(_) | Value::Null))
        };
        if !is_plain(yes) || !is_plain(no) {
            return Err(cannot_be_drawn("text, a date or an object"));
        }
        if yes.is_list() || no.is_list() {
            let (yes, no) = (yes.items(), no.items());
            if yes.len() != no.len() {
                return Err(cannot_be_drawn("lists of different lengths"));
            }
            let items = yes.iter().zip(&*no).map(|(yes, no)| self.choose(condition, yes, no));
            return items.collect::<Evaluated<_>>().map(Symbol::List);
        }
        Ok(match yes.is_truth() || no.is_truth() {
            true => Symbol::Truth(self.operate(Choose, &[condition, yes.truth(), no.truth()])),
            false => Symbol::Number(self.operate(Choose, &[condition, yes.number(), no.number()])),
        })
    }

    fn item(&mut self, list: &Symbol, index: &Symbol) -> Evaluated<Symbol> {
        if let (Some(list), Some(index)) = (list.known(), index.known()) {
            return Ok(item(list, index).into());
        }
        let items = list.items();
        if let Some(index) = index.known() {
            let Ok(place) = place(index, items.len()) else { return Ok(Symbol::FAILED) };
            return Ok(place.and_then(|place| items.get(place)).cloned().unwrap_or(Symbol::Known(Value::Null)));
        }
        // A drawn position is tried against each, counted from either end.
        let index = index.number();
        let from_the_end = self.operate(Add, &[index, Float::fixed(items.len() as f64 + 1.0)]);
        let is_negative = self.operate(Less, &[index, Float::ZERO]);
        let position = self.operate(Choose, &[is_negative, from_the_end, index]);
        let failed = items.first().map_or(Symbol::FAILED, failed_like);
        items.iter().zip(1u32..).try_fold(failed, |others, (item, own)| {
            let is_it = self.operate(Equal, &[position, Float::fixed(own.into())]);
            self.choose(is_it, item, &others)
        })
    }

    fn test(&mut self, test: &Test, subject: &Symbol, slots: Symbols) -> Evaluated<Symbol> {
        let mut compare =
            |operator: Operator, term: &Term| self.term(term, slots).map(|other| self.apply(operator, subject, &other));
        Ok(match test {
            Test::Compare(operator, term) => compare(*operator, term)?,
            Test::Within([low, high]) => {
                let ends = [compare(low.0, &low.1)?, compare(high.0, &high.1)?];
                self.joined(Operator::And, &ends)
            }
            Test::Holds(term) => self.term(term, slots)?,
            Test::Is(term) => self.term(term, slots).map(|list| self.is_among(subject, &list))?,
        })
    }

    pub(super) fn is_among(&mut self, subject: &Symbol, list: &Symbol) -> Symbol {
        let matches: Vec<Symbol> = list.items().iter().map(|item| self.apply(Operator::Equal, subject, item)).collect();
        self.joined(Operator::Or, &matches)
    }

    pub(super) fn apply(&mut self, operator: Operator, left: &Symbol, right: &Symbol) -> Symbol {
        match (operator, left.known(), right.known()) {
            (Operator::And, Some(Value::Boolean(false)), _) | (Operator::Or, Some(Value::Boolean(true)), _) => {
                return left.clone();
            }
            (_, Some(left), Some(right)) => return operator.apply(left, right, Dialect::Own).into(),
            _ => {}
        }
        let (a, b) = (left.number(), right.number());
        let mut number = |operation: Operation| Symbol::Number(self.operate(operation, &[a, b]));
        match operator {
            Operator::Add => number(Add),
            Operator::Subtract => number(Subtract),
            Operator::Multiply => number(Multiply),
            Operator::Divide => number(Divide),
            Operator::Power => Symbol::Number(self.power(a, b)),
            Operator::Less => Symbol::Truth(self.operate(Less, &[a, b])),
            Operator::AtMost => Symbol::Truth(self.operate(AtMost, &[a, b])),
            Operator::Greater => Symbol::Truth(self.operate(Less, &[b, a])),
            Operator::AtLeast => Symbol::Truth(self.operate(AtMost, &[b, a])),
            Operator::And => Symbol::Truth(self.operate(Choose, &[left.truth(), right.truth(), Float::ZERO])),
            Operator::Or => Symbol::Truth(self.operate(Choose, &[left.truth(), Float::ONE, right.truth()])),
            Operator::Equal | Operator::NotEqual => {
                let sides = if left.is_truth() { [left.truth(), right.truth()] } else { [a, b] };
                let is_equal = self.operate(Equal, &sides);
                Symbol::Truth(if operator == Operator::Equal { is_equal } else { self.not(is_equal) })
            }
        }
    }

    fn power(&mut self, base: Float, exponent: Float) -> Float {
        let Some(whole) = exponent.small_count() else { return self.operate(Power, &[base, exponent]) };
        (0..whole.ilog2()).rev().fold(base, |power, bit| {
            let squared = self.operate(Multiply, &[power, power]);
            if whole >> bit & 1 == 1 { self.operate(Multiply, &[squared, base]) } else { squared }
        })
    }
}

/// No answer, in the shape of `item`.
fn failed_like(item: &Symbol) -> Symbol {
    if item.is_list() { Symbol::List(item.items().iter().map(failed_like).collect()) } else { Symbol::FAILED }
}
