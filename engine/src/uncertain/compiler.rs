//! A model's arithmetic as the steps of a program, with the checks that each draw must pass.

use super::draws::Column;
use super::{Odds, Probability, Reckoner, Timed, Variables};
use crate::base::error::Result;
use crate::base::limits;
use crate::base::number::{Computed, Number};
use crate::expression::Operation::{Add, Divide, Greatest, MultiplyAdd, Subtract};
use crate::expression::{Float, Formula, Program, Symbol, Value};

/// How far rounding may take a probability, or a sum of them, past its limit.
const NOISE: f64 = 1e-12;

pub struct Compiler<'a> {
    pub program: Program,
    variables: &'a Variables,
    symbols: Vec<Symbol>,
}

impl<'a> Compiler<'a> {
    /// `base` has the value of every variable in the base case.
    pub fn new(variables: &'a Variables, base: &[Value], columns: &[Column]) -> Result<Self> {
        let symbols = base.iter().cloned().map(Symbol::Known).collect();
        let mut compiler = Self { program: Program::default(), variables, symbols };
        let mut inputs = 0..;
        for own in columns.chunk_by(|a, b| a.slot == b.slot) {
            let mut items = own.iter().zip(&mut inputs).map(|(_, input)| Symbol::Number(compiler.program.input(input)));
            let symbol = if own[0].item.is_some() { Some(Symbol::List(items.collect())) } else { items.next() };
            compiler.symbols[own[0].slot] = symbol.unwrap_or(Symbol::FAILED);
        }
        for slot in variables.varying_by_draw() {
            if variables.family(slot).is_none() {
                compiler.symbols[slot] = variables.compile(slot, &compiler.symbols, 0, &mut compiler.program)?;
            }
            for item in compiler.symbols[slot].items().iter().filter(|item| !item.is_list()) {
                compiler.program.require_held(item.number());
            }
            compiler.check_length()?;
        }
        Ok(compiler)
    }

    pub fn check_length(&self) -> Result<()> {
        if self.program.is_too_long() { Err(limits::STEPS_IN_A_DRAW.exceeded()) } else { Ok(()) }
    }

    fn symbol(&mut self, formula: &Formula, field: impl Fn() -> (String, String)) -> Result<Symbol> {
        self.check_length()?;
        formula.compile(&self.symbols, &mut self.program).map_err(|fault| {
            let (what, path) = field();
            fault.about(&what).at(path)
        })
    }
}

impl Reckoner for Compiler<'_> {
    type Quantity = Float;

    fn dot(&mut self, pairs: impl IntoIterator<Item = (Float, Float)>) -> Computed<Float> {
        let terms = pairs.into_iter().filter(|(a, b)| *a != Float::ZERO && *b != Float::ZERO);
        Ok(terms.fold(Float::ZERO, |sum, (a, b)| self.program.operate(MultiplyAdd, &[a, b, sum])))
    }

    fn amount(&mut self, formula: &Formula, field: impl Fn() -> (String, String)) -> Result<Float> {
        let amount = self.symbol(formula, field)?.number();
        self.program.require_held(amount);
        Ok(amount)
    }

    fn discount(&mut self, rate: &Formula, field: impl Fn() -> (String, String)) -> Result<Float> {
        let rate = self.symbol(rate, field)?.number();
        let discount = self.program.discount(rate);
        self.program.require_held(discount);
        Ok(discount)
    }

    fn odds<'p>(
        &mut self,
        given: impl Iterator<Item = &'p Probability> + Clone,
        odds: &Odds,
        into: &mut Vec<Float>,
    ) -> Result<()> {
        // Those that are known are added exactly, so that a rest of nothing is no chance at all.
        let (mut known, mut drawn, mut chances) = (Number::ZERO, Float::ZERO, Vec::new());
        for (index, probability) in given.enumerate() {
            let symbol = probability.formula().map(|formula| self.symbol(formula, || (odds.one)(index))).transpose()?;
            match &symbol {
                Some(Symbol::Known(Value::Number(chance))) => known = known.plus(*chance)?,
                Some(other) => {
                    self.program.require(other.number(), Float::fixed(-NOISE), Float::fixed(1.0 + NOISE));
                    drawn = self.program.operate(Add, &[drawn, other.number()]);
                }
                None => {}
            }
            chances.push(symbol.map(|symbol| symbol.number()));
        }
        let left = self.program.operate(Subtract, &[Number::ONE.minus(known)?.settled().into(), drawn]);
        let rests = chances.iter().filter(|chance| chance.is_none()).count();
        self.program.require(left, Float::fixed(-NOISE), Float::fixed(if rests > 0 { 1.0 + NOISE } else { NOISE }));
        let mut rest = Float::ZERO;
        if rests > 0 {
            rest = self.program.operate(Greatest, &[left, Float::ZERO]);
            rest = self.program.operate(Divide, &[rest, Float::fixed(rests as f64)]);
        }
        into.extend(chances.into_iter().map(|chance| chance.unwrap_or(rest)));
        Ok(())
    }

    fn enter_cycle(&mut self, cycle: usize, timed: &Timed) -> Result<bool> {
        self.check_length()?;
        let mut has_changed = false;
        for &(slot, is_used) in &timed.slots {
            let symbol = self.variables.compile(slot, &self.symbols, cycle, &mut self.program)?;
            has_changed |= is_used && symbol != self.symbols[slot];
            self.symbols[slot] = symbol;
        }
        Ok(has_changed)
    }
}
