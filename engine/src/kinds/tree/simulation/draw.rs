//! Making the draws, within the limits, and saying what is wrong with the first that fails.

use super::compile::{self, Results};
use super::settings::Settings;
use crate::base::error::{Error, ErrorKind, Result};
use crate::base::limits::{self, Limit};
use crate::base::number::{Arithmetic, Number};
use crate::base::words::{and_list, lower_first};
use crate::base::work::Work;
use crate::expression::{Failure, Machine, Program};
use crate::kinds::tree::fields::ITERATIONS;
use crate::kinds::tree::{Rollback, Tree};
use crate::uncertain::draws::{BLOCK, Column, Sampler};
use crate::uncertain::{Distribution, Unit, Variables};

pub(super) struct Draws {
    pub columns: Vec<Column>,
    /// For each of those.
    pub values: Vec<Vec<f64>>,
    pub results: Results,
}

/// `each` is what one draw takes of each limit.
fn check_limits(iterations: usize, each: [(&Limit, u64); 2]) -> Result<()> {
    let fitting = each.map(|(limit, each)| (limit.most as u64 / each.max(1), limit));
    let Some((fit, limit)) =
        fitting.into_iter().min_by_key(|(fit, _)| *fit).filter(|(fit, _)| *fit < iterations as u64)
    else {
        return Ok(());
    };
    let hint = match fit as usize {
        ..Settings::FEWEST_ITERATIONS => format!("{}, or set iterations to 0 for the base case alone.", limit.hint),
        fit => format!("{}, or set iterations to {fit} or fewer: {} fit.", limit.hint, Number::from(fit).grouped()),
    };
    Err(Error { hint, ..limit.exceeded() }.at(ITERATIONS.path()))
}

impl Draws {
    pub fn make(tree: &Tree, base: &Rollback, settings: &Settings, strategies: usize, work: Work) -> Result<Self> {
        let mut sampler = Sampler::new(&tree.variables, &base.values, &settings.correlations, settings.seed)?;
        let program = compile::program(tree, base, &sampler.columns)?;
        let (count, inputs, outputs) = (settings.iterations, sampler.columns.len() as u64, program.outputs() as u64);
        let comparing = strategies as u64 * (inputs + 3 * (1 + settings.thresholds.len() as u64));
        let operations = sampler.cost() + program.cost() + comparing + 10 * (inputs + outputs);
        check_limits(count, [(&limits::STORED_VALUES, inputs + outputs), (&limits::FLOAT_OPERATIONS, operations)])?;

        let columns = |columns: u64| (0..columns).map(|_| Vec::with_capacity(count)).collect::<Vec<_>>();
        let (mut values, mut results, mut machine) = (columns(inputs), columns(outputs), Machine::new(&program));
        for start in (0..count).step_by(BLOCK) {
            work.reach(start, count)?;
            let block = start..count.min(start + BLOCK);
            sampler.draw(block.len(), &mut values);
            let ran = machine.run(&values, block, &mut results);
            ran.map_err(|failure| {
                Failed { tree, base, sampler: &sampler, program: &program, values: &values }.error(failure)
            })?;
        }
        Ok(Self { columns: sampler.columns, values, results: Results::of(tree, strategies, results) })
    }
}

struct Failed<'a> {
    tree: &'a Tree,
    base: &'a Rollback,
    sampler: &'a Sampler<'a>,
    program: &'a Program,
    values: &'a [Vec<f64>],
}

impl Failed<'_> {
    fn error(&self, Failure { draw, step }: Failure) -> Error {
        let inputs = self.program.inputs_of(step);
        let shown = |&input: &usize| {
            let column = self.sampler.columns[input];
            let value = Number::from_float(self.values[input][draw]).map(|value| value.significant(6).to_string());
            format!("{} is {}", column.called(&self.tree.variables.names[column.slot]), value.unwrap_or("vast".into()))
        };
        let cause = self.cause(draw).unwrap_or_else(|| {
            let slot = inputs.first().map_or(self.sampler.columns[0].slot, |&input| self.sampler.columns[input].slot);
            let hint = "Narrow the guesses, so that no draw divides by zero or passes 7.9e28.";
            Error::new(ErrorKind::OutOfRange, "The model has no value that can be held.", hint)
                .at(Variables::path(&self.tree.variables.names[slot]))
        });
        let hint = match cause.kind {
            ErrorKind::InvalidProbability => format!(
                "No draw is dropped or clipped, so draw a probability from pert(low, mode, high) or beta(a, b), which \
                 stay between their ends, and several that add to 1 from dirichlet.{}",
                inputs.iter().find_map(|&input| self.with_ends(input)).unwrap_or_default()
            ),
            _ => format!(
                "{} No draw is dropped, so use a distribution with ends, such as pert(low, mode, high), or guard it \
                 with if.",
                cause.hint
            ),
        };
        let given =
            if inputs.is_empty() { String::new() } else { format!(", where {}", and_list(inputs.iter().map(shown))) };
        let message = format!("In draw {}{given}, {}", draw + 1, lower_first(&cause.message));
        Error::new(cause.kind, message, hint).at(cause.path)
    }

    /// What to type in place of a range of chances.
    fn with_ends(&self, input: usize) -> Option<String> {
        let distribution =
            self.tree.variables.distribution(self.sampler.columns[input].slot, &self.base.values).ok()?;
        let Distribution::Interval([low, high]) = distribution else { return None };
        let [low_end, mode, high_end] =
            [low, low.plus(high).ok()?.over(Number::TWO).ok()?, high].map(|chance| Unit::Percentage.write(chance));
        (!low.is_negative() && high <= Number::ONE)
            .then(|| format!(" In place of {low_end} to {high_end}, try pert({low_end}, {mode}, {high_end})."))
    }

    /// The error that the draw's values give in decimals. At the very edge, rounding may leave none.
    fn cause(&self, draw: usize) -> Option<Error> {
        let variables = &self.tree.variables;
        let drawn = self
            .sampler
            .in_decimals(self.values, draw)
            .map_err(|slot| variables.fault(slot, Arithmetic::Overflow.into()));
        let values = drawn.and_then(|drawn| variables.values_given(&drawn));
        values.and_then(|values| self.tree.settle(&mut self.tree.exactly(values))).err()
    }
}
