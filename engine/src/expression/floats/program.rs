//! The steps that work out one draw, in order and with no branches.

use std::collections::{BTreeMap, BTreeSet};

use super::Operation;
use super::operation::LARGEST;
use crate::base::limits;
use crate::base::number::Number;

/// Steps are looked up so that none is done twice. The later ones of a long program seldom repeat.
const MOST_REMEMBERED: usize = 50_000;

/// A quantity in a draw.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Float {
    /// The bits of one that is the same in every draw.
    Fixed(u64),
    /// The result of the step at this place.
    Step(usize),
}

impl Float {
    pub const ZERO: Self = Self::fixed(0.0);
    pub const ONE: Self = Self::fixed(1.0);
    pub(super) const NO_ANSWER: Self = Self::fixed(f64::NAN);
    pub const LARGEST: Self = Self::fixed(LARGEST);

    pub const fn fixed(value: f64) -> Self {
        Self::Fixed(value.to_bits())
    }

    /// If it is a whole number above 0, and so small that a power of it is a few multiplications.
    pub(super) fn small_count(self) -> Option<u32> {
        self.if_fixed()
            .filter(|count| (1.0..=1_024.0).contains(count) && libm::floor(*count) == *count)
            .map(|count| count as u32)
    }

    fn if_fixed(self) -> Option<f64> {
        if let Self::Fixed(bits) = self { Some(f64::from_bits(bits)) } else { None }
    }
}

impl From<Number> for Float {
    fn from(number: Number) -> Self {
        // Adding 0 turns -0 into 0.
        Self::fixed(number.to_float() + 0.0)
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Step {
    /// A column of draws.
    Input(usize),
    Operate(Operation, [Float; 3]),
    /// A draw fails here if this has no answer.
    Check(Float),
    /// Appends to a column of results.
    Output(usize, Float),
}

impl Step {
    pub fn operands(&self) -> &[Float] {
        match self {
            Self::Input(_) => &[],
            Self::Operate(operation, operands) => &operands[..operation.operands()],
            Self::Check(operand) | Self::Output(_, operand) => std::slice::from_ref(operand),
        }
    }

    pub fn earlier_steps(&self) -> impl Iterator<Item = usize> {
        self.operands().iter().filter_map(|operand| if let Float::Step(step) = operand { Some(*step) } else { None })
    }
}

#[derive(Default)]
pub struct Program {
    pub(super) steps: Vec<Step>,
    remembered: BTreeMap<Step, usize>,
    outputs: usize,
}

impl Program {
    /// Past the limit steps are no longer kept, and the program must not be run.
    pub fn is_too_long(&self) -> bool {
        self.steps.len() > limits::STEPS_IN_A_DRAW.most
    }

    /// How many columns of results it has.
    pub fn outputs(&self) -> usize {
        self.outputs
    }

    /// Of one draw, in units of `limits::FLOAT_OPERATIONS`.
    pub fn cost(&self) -> u64 {
        self.steps.iter().map(|step| if let Step::Operate(operation, _) = step { operation.cost() } else { 0 }).sum()
    }

    fn push(&mut self, step: Step) -> Float {
        if let Some(&earlier) = self.remembered.get(&step) {
            return Float::Step(earlier);
        }
        if self.remembered.len() < MOST_REMEMBERED {
            self.remembered.insert(step, self.steps.len());
        }
        if !self.is_too_long() {
            self.steps.push(step);
        }
        Float::Step(self.steps.len() - 1)
    }

    pub fn input(&mut self, column: usize) -> Float {
        self.push(Step::Input(column))
    }

    /// Adds the next column of results.
    pub fn output(&mut self, value: Float) {
        self.require_held(value);
        self.push(Step::Output(self.outputs, value));
        self.outputs += 1;
    }

    /// Fails a draw in which `value` is not from `low` to `high`.
    pub fn require(&mut self, value: Float, low: Float, high: Float) {
        let within = self.operate(Operation::Within, &[value, low, high]);
        if within.if_fixed().is_none_or(f64::is_nan) {
            self.push(Step::Check(within));
        }
    }

    /// Fails a draw in which `value` has no answer, or one that no decimal can hold.
    pub fn require_held(&mut self, value: Float) {
        self.require(value, Float::fixed(-LARGEST), Float::LARGEST);
    }

    pub fn operate(&mut self, operation: Operation, given: &[Float]) -> Float {
        let operands = [0, 1, 2].map(|at| given.get(at).copied().unwrap_or(Float::ZERO));
        match (operation, operands) {
            (Operation::Multiply, [Float::ONE, other, _])
            | (Operation::Multiply | Operation::Divide, [other, Float::ONE, _])
            | (Operation::Add, [Float::ZERO, other, _] | [other, Float::ZERO, _]) => return other,
            (Operation::MultiplyAdd, [a, b, Float::ZERO]) => return self.operate(Operation::Multiply, &[a, b]),
            _ => {}
        }
        let [Some(a), Some(b), Some(c)] = operands.map(Float::if_fixed) else {
            return self.push(Step::Operate(operation, operands));
        };
        let mut result = [0.0];
        operation.run(&mut result, [&[a], &[b], &[c]]);
        // A NaN's own bits differ between hosts.
        if result[0].is_nan() { Float::NO_ANSWER } else { Float::fixed(result[0]) }
    }

    /// The columns of draws that a step depends on.
    pub fn inputs_of(&self, step: usize) -> BTreeSet<usize> {
        let (mut is_needed, mut columns) = (vec![false; step + 1], BTreeSet::new());
        is_needed[step] = true;
        for at in (0..=step).rev() {
            match &self.steps[at] {
                _ if !is_needed[at] => {}
                Step::Input(column) => drop(columns.insert(*column)),
                other => other.earlier_steps().for_each(|earlier| is_needed[earlier] = true),
            }
        }
        columns
    }
}
