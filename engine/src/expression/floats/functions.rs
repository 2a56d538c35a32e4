//! The built-in functions, where an argument is drawn.

use std::rc::Rc;

use super::Operation::{
    self, Abs, Add, Choose, Divide, Equal, Exp, Floor, Greatest, Least, Less, Log, Multiply, MultiplyAdd, Series, Sqrt,
    Subtract, Within,
};
use super::symbol::cannot_be_drawn;
use super::{Float, Program, Symbol};
use crate::base::limits;
use crate::base::number::{Number, Rounding};
use crate::expression::functions::{Function, span};
use crate::expression::term::Operator;
use crate::expression::{Evaluated, Evaluator, Fault, Value};

const HALF: Float = Float::fixed(0.5);
const TWO: Float = Float::fixed(2.0);
const MINUS_ONE: Float = Float::fixed(-1.0);

const ROUNDINGS: [(&str, Rounding); 8] = [
    ("ceiling", Rounding::Ceiling),
    ("decimal", Rounding::HalfToEven),
    ("floor", Rounding::Floor),
    ("round", Rounding::HalfAway),
    ("round down", Rounding::TowardZero),
    ("round half down", Rounding::HalfTowardZero),
    ("round half up", Rounding::HalfAway),
    ("round up", Rounding::Away),
];

fn list(items: impl IntoIterator<Item = Symbol>) -> Evaluated<Symbol> {
    let items: Vec<Symbol> = items.into_iter().take(limits::COMPUTED_LENGTH.most + 1).collect();
    Fault::unless_within(&limits::COMPUTED_LENGTH, items.len()).map(|()| Symbol::list(items))
}

fn leaves(symbol: Symbol) -> Box<dyn Iterator<Item = Symbol>> {
    if symbol.is_list() {
        Box::new(symbol.items().to_vec().into_iter().flat_map(leaves))
    } else {
        Box::new([symbol].into_iter())
    }
}

impl Program {
    pub(super) fn call(&mut self, function: &Function, given: &[Symbol]) -> Evaluated<Symbol> {
        if let Some(values) = given.iter().map(|symbol| symbol.known().cloned()).collect::<Option<Vec<_>>>() {
            let evaluator = Evaluator::of_a_formula();
            evaluator.is_metered.set(false);
            return Ok(function.call(&values, &evaluator).into());
        }
        let (name, first) = (function.name(), &given[0]);
        let spread: Rc<[Symbol]> = if given.len() == 1 { first.items() } else { given.into() };
        let numbers: Vec<Float> = spread.iter().map(Symbol::number).collect();
        if let Some((_, rounding)) = ROUNDINGS.iter().find(|(known, _)| *known == name) {
            return self.round(first.number(), given.get(1), *rounding).map(Symbol::Number);
        }
        if let Some(number) = self.numeric(name, given, numbers) {
            return Ok(Symbol::Number(number));
        }
        Ok(match name {
            "all" => self.joined(Operator::And, &spread),
            "any" => self.joined(Operator::Or, &spread),
            "not" => Symbol::Truth(self.not(first.truth())),
            "even" | "odd" => {
                let left_over = self.modulo(first.number(), TWO);
                Symbol::Truth(self.operate(Equal, &[left_over, if name == "odd" { Float::ONE } else { Float::ZERO }]))
            }
            "list contains" => self.is_among(&given[1], first),
            "count" => Symbol::Known(Value::Number(spread.len().into())),
            "get or else" => given[usize::from(first.known().is_some_and(Value::is_null))].clone(),
            "append" => list(first.items().iter().chain(&given[1..]).cloned())?,
            "concatenate" => list(given.iter().flat_map(|list| list.items().to_vec()))?,
            "flatten" => list(leaves(first.clone()))?,
            "reverse" => list(first.items().iter().rev().cloned())?,
            "sublist" if given[1..].iter().all(|bound| bound.known().is_some()) => {
                let values: Vec<Value> =
                    given.iter().map(|symbol| symbol.known().cloned().unwrap_or_default()).collect();
                let items = first.items();
                span(&values, items.len()).map_or(Symbol::FAILED, |span| Symbol::list(items[span].to_vec()))
            }
            _ => return Err(cannot_be_drawn(name)),
        })
    }

    /// `numbers` are the items of the one list that is given, or else the arguments themselves.
    fn numeric(&mut self, name: &str, given: &[Symbol], numbers: Vec<Float>) -> Option<Float> {
        let argument = |nth: usize| given.get(nth).map_or(Float::ZERO, Symbol::number);
        Some(match name {
            "abs" => self.operate(Abs, &[argument(0)]),
            "exp" => self.operate(Exp, &[argument(0)]),
            "log" => self.operate(Log, &[argument(0)]),
            "sqrt" => self.operate(Sqrt, &[argument(0)]),
            "modulo" => self.modulo(argument(0), argument(1)),
            "min" => self.reduce(Least, &numbers),
            "max" => self.reduce(Greatest, &numbers),
            "sum" => self.reduce(Add, &numbers),
            "product" => self.reduce(Multiply, &numbers),
            "mean" => self.mean(&numbers),
            "median" => self.median(numbers),
            "npv" => self.npv(argument(0), &given[1].items()),
            "annuity" => self.annuity([0, 1, 2, 3].map(argument)),
            _ => return None,
        })
    }

    fn reduce(&mut self, operation: Operation, numbers: &[Float]) -> Float {
        numbers.iter().copied().reduce(|a, b| self.operate(operation, &[a, b])).unwrap_or(Float::NO_ANSWER)
    }

    fn mean(&mut self, numbers: &[Float]) -> Float {
        let sum = self.reduce(Add, numbers);
        self.operate(Divide, &[sum, Float::fixed(numbers.len() as f64)])
    }

    /// Sorts by swapping neighbours, which takes the same steps in every draw.
    fn median(&mut self, mut numbers: Vec<Float>) -> Float {
        let count = numbers.len();
        for upper in (1..count).flat_map(|end| (1..=end).rev()) {
            let pair = [numbers[upper - 1], numbers[upper]];
            (numbers[upper - 1], numbers[upper]) = (self.operate(Least, &pair), self.operate(Greatest, &pair));
            if self.is_too_long() {
                break;
            }
        }
        self.mean(numbers.get(count.saturating_sub(1) / 2..=count / 2).unwrap_or_default())
    }

    /// With the sign of the divisor.
    fn modulo(&mut self, value: Float, divisor: Float) -> Float {
        let quotient = self.operate(Divide, &[value, divisor]);
        let times = self.operate(Floor, &[quotient]);
        let taken = self.operate(Multiply, &[times, divisor]);
        self.operate(Subtract, &[value, taken])
    }

    fn ceiling(&mut self, value: Float) -> Float {
        let opposite = self.negated(value);
        let floor = self.operate(Floor, &[opposite]);
        self.negated(floor)
    }

    fn round(&mut self, value: Float, places: Option<&Symbol>, rounding: Rounding) -> Evaluated<Float> {
        let places = match places.map(Symbol::known) {
            None => Number::ZERO,
            Some(known) => known.ok_or_else(|| cannot_be_drawn("a number of places"))?.number()?,
        };
        let Some(Ok(power)) = places.abs().to_count().map(|count| Number::ONE.shifted(count.min(99) as i32)) else {
            return Ok(Float::NO_ANSWER);
        };
        let [there, back] = if places.is_negative() { [Divide, Multiply] } else { [Multiply, Divide] };
        let scaled = self.operate(there, &[value, power.into()]);
        let whole = self.round_to_whole(scaled, rounding);
        Ok(self.operate(back, &[whole, power.into()]))
    }

    fn round_to_whole(&mut self, value: Float, rounding: Rounding) -> Float {
        let size = self.operate(Abs, &[value]);
        let (above, below) = (self.operate(Add, &[size, HALF]), self.operate(Subtract, &[size, HALF]));
        let whole = match rounding {
            Rounding::Floor => return self.operate(Floor, &[value]),
            Rounding::Ceiling => return self.ceiling(value),
            Rounding::TowardZero => self.operate(Floor, &[size]),
            Rounding::Away => self.ceiling(size),
            Rounding::HalfAway => self.operate(Floor, &[above]),
            Rounding::HalfTowardZero => self.ceiling(below),
            Rounding::HalfToEven => {
                // The two differ only at a half.
                let (up, down) = (self.operate(Floor, &[above]), self.ceiling(below));
                let is_odd = self.modulo(up, TWO);
                self.operate(Choose, &[is_odd, down, up])
            }
        };
        let (is_negative, opposite) = (self.operate(Less, &[value, Float::ZERO]), self.negated(whole));
        self.operate(Choose, &[is_negative, opposite, whole])
    }

    /// What 1 is worth a period earlier. A rate of -100% or less has no answer.
    pub fn discount(&mut self, rate: Float) -> Float {
        let rate = self.operate(Within, &[rate, MINUS_ONE, Float::LARGEST]);
        let factor = self.operate(Add, &[Float::ONE, rate]);
        self.operate(Divide, &[Float::ONE, factor])
    }

    fn npv(&mut self, rate: Float, flows: &[Symbol]) -> Float {
        let discount = self.discount(rate);
        flows.iter().rev().fold(Float::ZERO, |later, flow| self.operate(MultiplyAdd, &[later, discount, flow.number()]))
    }

    /// For a whole number of terms, by doubling them, which is far quicker than logarithms.
    fn series(&mut self, step: Float, terms: Float) -> Float {
        let Some(count) = terms.small_count() else { return self.operate(Series, &[step, terms]) };
        let step = self.operate(Within, &[step, Float::fixed(-1.0 - 1e-12), Float::LARGEST]);
        let ratio = self.operate(Add, &[Float::ONE, step]);
        // One term is 1, unless the ratio has no answer.
        let (mut sum, mut power) = (self.operate(Equal, &[ratio, ratio]), ratio);
        for bit in (0..count.ilog2()).rev() {
            (sum, power) = (self.operate(MultiplyAdd, &[sum, power, sum]), self.operate(Multiply, &[power, power]));
            if count >> bit & 1 == 1 {
                (sum, power) = (self.operate(Add, &[sum, power]), self.operate(Multiply, &[power, ratio]));
            }
        }
        sum
    }

    fn annuity(&mut self, [amount, rate, periods, growth]: [Float; 4]) -> Float {
        let periods = self.operate(Within, &[periods, Float::ZERO, Float::LARGEST]);
        let (discount, gap) = (self.discount(rate), self.operate(Subtract, &[growth, rate]));
        let step = self.operate(Multiply, &[gap, discount]);
        let series = self.series(step, periods);
        let payments = self.operate(Multiply, &[series, discount]);
        self.operate(Multiply, &[amount, payments])
    }
}
