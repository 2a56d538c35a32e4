//! Runs a program over a block of draws, a step at a time, so that choosing the step costs little for each draw.

use std::ops::Range;

use super::program::Step;
use super::{Float, Program};

/// As many draws as keep a usual program's values in the processor's nearest caches.
const MOST_LANES: usize = 256;
/// A program that holds very many values at once gets fewer.
const MOST_VALUES: usize = 1 << 22;

pub struct Machine<'a> {
    program: &'a Program,
    /// For each step, the register that it writes.
    homes: Vec<usize>,
    registers: Vec<Vec<f64>>,
    /// For each operand, room to repeat one that is fixed.
    repeated: [Vec<f64>; 3],
}

/// The first draw that has no answer, and the first step at which it has none.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Failure {
    pub draw: usize,
    pub step: usize,
}

/// A register for each step, and how many there are. One is free again after the last step that reads it.
fn allot(steps: &[Step]) -> (Vec<usize>, usize) {
    let mut last_reads: Vec<usize> = (0..steps.len()).collect();
    for (at, step) in steps.iter().enumerate() {
        step.earlier_steps().for_each(|earlier| last_reads[earlier] = at);
    }
    let (mut homes, mut free, mut count) = (Vec::with_capacity(steps.len()), Vec::new(), 0);
    for (at, step) in steps.iter().enumerate() {
        homes.push(free.pop().unwrap_or(count));
        count = count.max(homes[at] + 1);
        for done in step.earlier_steps().chain([at]) {
            if last_reads[done] == at {
                last_reads[done] = usize::MAX;
                free.push(homes[done]);
            }
        }
    }
    (homes, count)
}

impl<'a> Machine<'a> {
    pub fn new(program: &'a Program) -> Self {
        let (homes, count) = allot(&program.steps);
        let register = vec![0.0; (MOST_VALUES / count.max(1)).clamp(1, MOST_LANES)];
        Self { program, homes, registers: vec![register.clone(); count], repeated: [(); 3].map(|()| register.clone()) }
    }

    /// Appends the results of these draws to `outputs`.
    pub fn run(&mut self, inputs: &[Vec<f64>], draws: Range<usize>, outputs: &mut [Vec<f64>]) -> Result<(), Failure> {
        let lanes = self.repeated[0].len();
        let mut starts = draws.clone().step_by(lanes);
        starts.try_for_each(|start| self.run_lanes(inputs, start..draws.end.min(start + lanes), outputs))
    }

    fn run_lanes(&mut self, inputs: &[Vec<f64>], draws: Range<usize>, outputs: &mut [Vec<f64>]) -> Result<(), Failure> {
        let (count, mut first_failure) = (draws.len(), None::<Failure>);
        for (at, step) in self.program.steps.iter().enumerate() {
            let mut result = std::mem::take(&mut self.registers[self.homes[at]]);
            for (operand, room) in step.operands().iter().zip(&mut self.repeated) {
                if let Float::Fixed(bits) = *operand
                    && room[0].to_bits() != bits
                {
                    room.fill(f64::from_bits(bits));
                }
            }
            let operand = |nth: usize| match step.operands().get(nth) {
                Some(Float::Step(earlier)) => &self.registers[self.homes[*earlier]][..count],
                _ => &self.repeated[nth][..count],
            };
            match *step {
                Step::Input(column) => result[..count].copy_from_slice(&inputs[column][draws.clone()]),
                Step::Operate(operation, _) => operation.run(&mut result[..count], [0, 1, 2].map(operand)),
                Step::Output(column, _) => outputs[column].extend_from_slice(operand(0)),
                Step::Check(_) => {
                    let failure = first_nan(operand(0)).map(|lane| Failure { draw: draws.start + lane, step: at });
                    first_failure = first_failure.into_iter().chain(failure).min();
                }
            }
            self.registers[self.homes[at]] = result;
        }
        first_failure.map_or(Ok(()), Err)
    }
}

fn first_nan(values: &[f64]) -> Option<usize> {
    // A look at all of them, with no early exit, is done several at a time.
    let has_any = values.iter().fold(false, |has_any, value| has_any | value.is_nan());
    has_any.then(|| values.iter().position(|value| value.is_nan())).flatten()
}
