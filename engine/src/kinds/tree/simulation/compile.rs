//! A whole tree as one program, from the drawn variables to what each strategy is worth.

use crate::base::error::Result;
use crate::base::number::{Computed, Number};
use crate::expression::Operation::{Add, Choose, Divide, Greatest, Less, Multiply, Subtract, SureLead};
use crate::expression::{Float, Program};
use crate::kinds::tree::settle::Settled;
use crate::kinds::tree::strategies::Fold;
use crate::kinds::tree::{Rollback, Tree};
use crate::uncertain::Compiler;
use crate::uncertain::draws::Column;

/// The results of every draw, a column for each strategy.
pub(super) struct Results {
    /// Expected payoffs, or with a price expected costs.
    pub money: Vec<Vec<f64>>,
    /// None unless there is a price.
    pub effects: Vec<Vec<f64>>,
    /// Certainty equivalents over the chance nodes, as gains counted in risk tolerances. None without a utility.
    pub equivalents: Vec<Vec<f64>>,
}

impl Results {
    /// From a program's outputs.
    pub fn of(tree: &Tree, strategies: usize, mut columns: Vec<Vec<f64>>) -> Self {
        let equivalents = columns.split_off(if tree.price.is_some() { 2 * strategies } else { strategies });
        let effects = columns.split_off(strategies);
        Self { money: columns, effects, equivalents }
    }
}

/// Its outputs are the columns of `Results`, in order.
pub(super) fn program(tree: &Tree, base: &Rollback, columns: &[Column]) -> Result<Program> {
    let mut compiler = Compiler::new(&tree.variables, &base.values, columns)?;
    let settled = tree.settle(&mut compiler)?;
    let expected = tree.expectations(&mut compiler, &settled)?;
    let program = &mut compiler.program;
    expected.iter().for_each(|amounts| program.output(amounts.money));
    if tree.price.is_some() {
        expected.iter().for_each(|amounts| program.output(amounts.effect));
    }
    if let Some(tolerance) = tree.attitude.risk_tolerance {
        let tolerance = tree.attitude.objective.orient(tolerance).into();
        let gambles = tree.fold(0, &mut Equivalent { program, settled: &settled, price: base.price, tolerance })?;
        gambles.into_iter().for_each(|gamble| program.output(gamble.sure));
    }
    compiler.check_length().map(|()| compiler.program)
}

/// Some outcomes: their chance together, and the sure gain that is as good as they are.
#[derive(Clone, Copy)]
struct Gamble {
    chance: Float,
    sure: Float,
}

struct Equivalent<'a> {
    program: &'a mut Program,
    settled: &'a Settled<Float>,
    price: Option<Number>,
    /// Negated too when payoffs are costs.
    tolerance: Float,
}

impl Fold for Equivalent<'_> {
    type Value = Gamble;

    fn at_an_end(&self) -> Gamble {
        Gamble { chance: Float::ONE, sure: Float::ZERO }
    }

    fn through(&mut self, branch: usize, after: Gamble) -> Computed<Gamble> {
        let (amounts, program) = (self.settled.amounts[branch], &mut *self.program);
        let payoff = self.price.map_or(amounts.money, |price| {
            let benefit = program.operate(Multiply, &[price.into(), amounts.effect]);
            program.operate(Subtract, &[benefit, amounts.money])
        });
        let gain = program.operate(Divide, &[payoff, self.tolerance]);
        Ok(Gamble { chance: self.settled.probabilities[branch], sure: program.operate(Add, &[gain, after.sure]) })
    }

    /// Measured from the worse of the two, no exponential overflows.
    fn beside(&mut self, earlier: Gamble, next: &Gamble) -> Computed<Gamble> {
        let program = &mut *self.program;
        let chance = program.operate(Add, &[earlier.chance, next.chance]);
        let whole = program.operate(Greatest, &[chance, Float::fixed(f64::MIN_POSITIVE)]);
        let is_earlier_worse = program.operate(Less, &[earlier.sure, next.sure]);
        let [worse, better] = [(earlier, *next), (*next, earlier)].map(|(if_so, if_not)| {
            let chance = program.operate(Choose, &[is_earlier_worse, if_so.chance, if_not.chance]);
            let sure = program.operate(Choose, &[is_earlier_worse, if_so.sure, if_not.sure]);
            Gamble { chance: program.operate(Divide, &[chance, whole]), sure }
        });
        let lead = program.operate(Subtract, &[better.sure, worse.sure]);
        let sure_lead = program.operate(SureLead, &[lead, better.chance, worse.chance]);
        Ok(Gamble { chance, sure: program.operate(Add, &[worse.sure, sure_lead]) })
    }
}
