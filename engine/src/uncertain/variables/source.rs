//! Where one variable's value comes from.

use serde_json::Value as Json;

use crate::base::error::Result;
use crate::base::notes::Notes;
use crate::base::number::Number;
use crate::expression::{Definition, Evaluated, Family, Formula, Names, Value};
use crate::uncertain::Distribution;

/// Units of `limits::WORK` for the logarithms in a distribution's mean.
const COST_OF_A_MEAN: usize = 400;

#[derive(Debug, Clone)]
pub(super) enum Source {
    Formula(Formula),
    /// `mean` is kept if the parameters use no variable.
    Drawn {
        family: Family,
        parameters: Vec<Formula>,
        mean: Option<Value>,
    },
    /// The number of a cohort's cycle.
    Cycle,
}

impl Source {
    /// What stands for one that has a fault.
    pub const UNREAD: Self = Self::Formula(Formula::Constant(Number::ZERO));

    /// An error's path is within the variable.
    pub fn read(given: &Json, scope: &Names, what: impl Fn() -> String, notes: &mut Notes) -> Result<Self> {
        if let Json::Array(items) = given {
            return Formula::read_list(items, scope, &what, notes).map(Self::Formula);
        }
        let Some(text) = Formula::text_in(given) else {
            return Formula::read(given, scope, what, notes).map(Self::Formula);
        };
        let Definition { family, parts } = Definition::parse(text, scope).map_err(|fault| fault.about(&what()))?;
        let mut parameters =
            parts.into_iter().map(|part| Formula::of(part, &what, notes)).collect::<Result<Vec<_>>>()?;
        let Some(family) = family else { return Ok(Self::Formula(parameters.remove(0))) };
        let is_fixed = parameters.iter().all(|parameter| parameter.slots().next().is_none());
        let mean = is_fixed.then(|| distribution(family, &parameters, &[])).transpose();
        Ok(Self::Drawn { family, mean: mean.map_err(|fault| fault.about(&what()))?.map(|(_, mean)| mean), parameters })
    }

    pub fn formulas(&self) -> &[Formula] {
        match self {
            Self::Formula(formula) => std::slice::from_ref(formula),
            Self::Drawn { parameters, .. } => parameters,
            Self::Cycle => &[],
        }
    }

    pub fn slots(&self) -> impl Iterator<Item = usize> {
        self.formulas().iter().flat_map(Formula::slots)
    }

    /// Beside that of its formulas.
    pub fn own_cost(&self) -> usize {
        if matches!(self, Self::Drawn { mean: None, .. }) { COST_OF_A_MEAN } else { 1 }
    }

    /// In the base case, where a distribution is at its mean.
    pub fn value(&self, values: &[Value], cycle: usize) -> Evaluated {
        match self {
            Self::Formula(formula) => formula.evaluate(values),
            Self::Drawn { mean: Some(mean), .. } => Ok(mean.clone()),
            Self::Drawn { family, parameters, .. } => distribution(*family, parameters, values).map(|(_, mean)| mean),
            Self::Cycle => Ok(Value::Number(cycle.into())),
        }
    }
}

/// With its mean.
pub(super) fn distribution(
    family: Family,
    parameters: &[Formula],
    values: &[Value],
) -> Evaluated<(Distribution, Value)> {
    let parameters = parameters.iter().map(|parameter| parameter.evaluate(values)).collect::<Evaluated<Vec<_>>>()?;
    Distribution::new(family, &parameters)
}
