//! A distribution with checked parameters, in exact decimals.

use super::draws::Law;
use crate::base::error::ErrorKind;
use crate::base::number::{Arithmetic, Computed, Number, Tolerance};
use crate::expression::{Evaluated, Family, Fault, Value};

/// The 95th percentile of the standard normal distribution.
const Z_95: &str = "1.644853626951472714863848908";
const TAIL: Number = Number::new(5, 2);
/// A percentile that has no closed form is found in floats, and is good to so many digits.
const FOUND_DIGITS: i32 = 12;
const MOST_ITEMS_SHOWN: usize = 12;

#[derive(Debug, Clone, PartialEq)]
pub enum Distribution {
    /// Its 5th and 95th percentiles.
    Interval([Number; 2]),
    Normal {
        mean: Number,
        sd: Number,
    },
    Lognormal {
        mu: Number,
        sigma: Number,
    },
    Uniform([Number; 2]),
    /// Low, mode and high.
    Triangular([Number; 3]),
    Pert([Number; 3]),
    Beta([Number; 2]),
    Gamma {
        shape: Number,
        scale: Number,
    },
    /// Each value once, ascending, with a probability above 0.
    Discrete(Vec<(Number, Number)>),
    Dirichlet(Vec<Number>),
}

fn z_95() -> Number {
    Number::read(Z_95).map(|read| read.value).unwrap_or_default()
}

fn shown(parameter: &Value) -> String {
    let Value::List(items) = parameter else {
        return parameter.number().map_or_else(|_| parameter.shown(), |number| number.significant(10).to_string());
    };
    let more = (items.len() > MOST_ITEMS_SHOWN).then(|| "…".to_owned());
    format!("[{}]", items.iter().take(MOST_ITEMS_SHOWN).map(shown).chain(more).collect::<Vec<_>>().join(", "))
}

/// Why some parameters will not do, and the cure.
type Flaw = (String, &'static str);

fn require(holds: bool, problem: &str, hint: &'static str) -> Result<(), Flaw> {
    if holds { Ok(()) } else { Err((problem.into(), hint)) }
}

fn numbers(values: &[Value], problem: &str, hint: &'static str) -> Result<Vec<Number>, Flaw> {
    values.iter().map(Value::number).collect::<Evaluated<_>>().map_err(|_| (problem.into(), hint))
}

fn list(parameter: &Value) -> Result<Vec<Number>, Flaw> {
    let (problem, hint) = ("needs a list of numbers", "Put them in square brackets, as in [1, 2, 5].");
    require(matches!(parameter, Value::List(items) if !items.is_empty()), problem, hint)?;
    numbers(parameter.items(), problem, hint)
}

fn rising(low: Number, high: Number) -> Result<(), Flaw> {
    let hint = "Put the lower end first, and give each end its own unit, as in 5% to 10% or 60k to 130k. Write a \
        figure that is certain as a plain number.";
    require(low < high, "has a low end that is not below its high end", hint)
}

fn discrete(values: Vec<Number>, chances: Vec<Number>) -> Result<Distribution, Flaw> {
    let hint = "Give each value a probability from 0 to 1, so that they add to 1. Write thirds as 1/3.";
    require(values.len() == chances.len(), "has lists of different lengths", hint)?;
    let is_chance = |chance: &Number| (Number::ZERO..=Number::ONE).contains(&chance.settled());
    require(chances.iter().all(is_chance), "has a probability outside 0 to 1", hint)?;
    let total = Number::sum(chances.iter().copied()).unwrap_or_default();
    let problem = format!("has probabilities that add to {}", total.settled());
    require(Tolerance::UNIT.equal(total, Number::ONE), &problem, hint)?;
    let mut outcomes: Vec<_> = values.into_iter().zip(chances).filter(|(_, chance)| chance.is_positive()).collect();
    outcomes.sort();
    let merged = outcomes.chunk_by(|a, b| a.0 == b.0);
    let merged = merged.map(|same| (same[0].0, Number::sum(same.iter().map(|outcome| outcome.1)).unwrap_or_default()));
    Ok(Distribution::Discrete(merged.collect()))
}

fn checked(family: Family, parameters: &[Value]) -> Result<Distribution, Flaw> {
    let positive = |given: &[Number], problem: &str| {
        let hint = "Use a value above 0. Write a figure that is certain as a plain number.";
        require(given.iter().all(|number| number.is_positive()), problem, hint)
    };
    let plain = match family {
        Family::Discrete => return discrete(list(&parameters[0])?, list(&parameters[1])?),
        Family::Dirichlet => {
            let counts = list(&parameters[0])?;
            return positive(&counts, "has a count that is not above 0").map(|()| Distribution::Dirichlet(counts));
        }
        _ => numbers(parameters, "has a parameter that is not a number", "Give it a number in each place.")?,
    };
    let (a, b, c) = (plain[0], plain[1], plain[plain.len() - 1]);
    let three_points = || {
        rising(a, c)?;
        let hint = "Give the lowest, the likeliest and the highest value, in that order.";
        require((a..=c).contains(&b), "has a mode outside its ends", hint).map(|()| [a, b, c])
    };
    match family {
        Family::To => rising(a, b).map(|()| Distribution::Interval([a, b])),
        Family::Uniform => rising(a, b).map(|()| Distribution::Uniform([a, b])),
        Family::Normal => {
            positive(&[b], "has an sd that is not above 0").map(|()| Distribution::Normal { mean: a, sd: b })
        }
        Family::Lognormal => {
            positive(&[b], "has a sigma that is not above 0").map(|()| Distribution::Lognormal { mu: a, sigma: b })
        }
        Family::Triangular => three_points().map(Distribution::Triangular),
        Family::Pert => three_points().map(Distribution::Pert),
        Family::Beta => positive(&plain, "has a shape that is not above 0").map(|()| Distribution::Beta([a, b])),
        _ => positive(&plain, "has a shape or scale that is not above 0")
            .map(|()| Distribution::Gamma { shape: a, scale: b }),
    }
}

/// The mean and sd of the normal distribution with these 5th and 95th percentiles.
fn normal_between(low: Number, high: Number) -> Computed<[Number; 2]> {
    let half = high.minus(low)?.over(Number::TWO)?;
    Ok([low.plus(half)?, half.over(z_95())?])
}

impl Distribution {
    /// With its mean, which is a list for a Dirichlet distribution.
    pub fn new(family: Family, parameters: &[Value]) -> Evaluated<(Self, Value)> {
        let with_mean = |distribution: Self| match distribution.mean() {
            Ok(mean) => Ok((distribution, mean)),
            Err(_) if family == Family::Lognormal => Err((
                "has a mean too large to hold".into(),
                "Its mu and sigma are those of the logarithm. To go by the figure itself, write it as low to high.",
            )),
            Err(_) => Err(("has a mean too large to hold".into(), "Use larger units, or a narrower range.")),
        };
        checked(family, parameters).and_then(with_mean).map_err(|(problem, hint)| {
            let shown: Vec<String> = parameters.iter().map(shown).collect();
            let written = family.written(&shown.iter().map(String::as_str).collect::<Vec<_>>());
            Fault::new(format!("is {written}, which {problem}"), hint).of_kind(ErrorKind::InvalidDistribution)
        })
    }

    /// An interval as the normal or lognormal distribution that it stands for.
    fn fitted([low, high]: [Number; 2]) -> Computed<Self> {
        Ok(match low.is_positive() {
            true => normal_between(low.ln()?, high.ln()?).map(|[mu, sigma]| Self::Lognormal { mu, sigma })?,
            false => normal_between(low, high).map(|[mean, sd]| Self::Normal { mean, sd })?,
        })
    }

    fn mean(&self) -> Computed<Value> {
        let mean = match *self {
            Self::Interval(ends) => return Self::fitted(ends)?.mean(),
            Self::Normal { mean, .. } => mean,
            // The last digits of a figure found through logarithms are noise.
            Self::Lognormal { mu, sigma } => mu.plus(sigma.squared()?.over(Number::TWO)?)?.exp()?.significant(24),
            Self::Uniform(ends) => Number::sum(ends)?.over(Number::TWO)?,
            Self::Triangular(points) => Number::sum(points)?.over(3.into())?,
            Self::Pert([low, mode, high]) => Number::sum([low, mode.times(4.into())?, high])?.over(6.into())?,
            Self::Beta([a, b]) => a.over(a.plus(b)?)?,
            Self::Gamma { shape, scale } => shape.times(scale)?,
            Self::Discrete(ref outcomes) => Number::dot(outcomes.iter().copied())?,
            Self::Dirichlet(ref counts) => {
                let total = Number::sum(counts.iter().copied())?;
                let shares = counts.iter().map(|count| count.over(total).map(Value::Number));
                return shares.collect::<Computed<_>>().map(Value::List);
            }
        };
        Ok(Value::Number(mean))
    }

    /// Its 5th and 95th percentiles. A list has none.
    pub fn usual_range(&self) -> Computed<[Number; 2]> {
        let around = |middle: Number, spread: Number| {
            let reach = spread.times(z_95())?;
            Computed::Ok([middle.minus(reach)?, middle.plus(reach)?])
        };
        let both = |[low, high]: [Computed; 2]| Ok([low?, high?]);
        let tails = [TAIL, Number::ONE.minus(TAIL)?];
        match *self {
            Self::Interval(ends) => Ok(ends),
            Self::Normal { mean, sd } => around(mean, sd),
            Self::Lognormal { mu, sigma } => both(around(mu, sigma)?.map(Number::exp)),
            Self::Uniform([low, high]) => both(tails.map(|share| low.plus(high.minus(low)?.times(share)?))),
            Self::Triangular(points) => both(tails.map(|share| triangular_percentile(points, share))),
            Self::Discrete(ref outcomes) => both(tails.map(|share| discrete_percentile(outcomes, share))),
            Self::Pert(_) | Self::Beta(_) | Self::Gamma { .. } => {
                let (law, z) = (self.law()?, z_95().to_float());
                both([-z, z].map(|z| Ok(Number::from_float(law.at_normal_score(z))?.significant(FOUND_DIGITS))))
            }
            Self::Dirichlet(_) => Err(Arithmetic::Undefined),
        }
    }

    /// The same in floats.
    pub fn law(&self) -> Computed<Law> {
        let float = Number::to_float;
        Ok(match *self {
            Self::Interval(ends) => Self::fitted(ends)?.law()?,
            Self::Normal { mean, sd } => Law::Normal { mean: float(mean), sd: float(sd) },
            Self::Lognormal { mu, sigma } => Law::Lognormal { mu: float(mu), sigma: float(sigma) },
            Self::Uniform([low, high]) => Law::Uniform { low: float(low), width: float(high.minus(low)?) },
            Self::Triangular([low, mode, high]) => {
                let width = high.minus(low)?;
                Law::Triangular { low: float(low), width: float(width), peak: float(mode.minus(low)?.over(width)?) }
            }
            Self::Pert([low, mode, high]) => {
                let width = high.minus(low)?;
                let peak = float(mode.minus(low)?.over(width)?);
                Law::Beta { shapes: [1.0 + 4.0 * peak, 5.0 - 4.0 * peak], low: float(low), width: float(width) }
            }
            Self::Beta(shapes) => Law::Beta { shapes: shapes.map(float), low: 0.0, width: 1.0 },
            Self::Gamma { shape, scale } => Law::Gamma { shape: float(shape), scale: float(scale) },
            Self::Discrete(ref outcomes) => {
                let mut so_far = Number::ZERO;
                let steps = outcomes.iter().map(|&(value, chance)| {
                    so_far = so_far.plus(chance)?;
                    Ok((float(value), float(so_far)))
                });
                Law::Discrete(steps.collect::<Computed<_>>()?)
            }
            Self::Dirichlet(ref counts) => Law::Dirichlet(counts.iter().copied().map(float).collect()),
        })
    }
}

fn triangular_percentile([low, mode, high]: [Number; 3], share: Number) -> Computed {
    let width = high.minus(low)?;
    let peak = mode.minus(low)?.over(width)?;
    if share <= peak {
        return low.plus(width.times(share.times(peak)?.sqrt()?)?);
    }
    high.minus(width.times(Number::ONE.minus(share)?.times(Number::ONE.minus(peak)?)?.sqrt()?)?)
}

/// The lowest value at which the probabilities reach `share`.
fn discrete_percentile(outcomes: &[(Number, Number)], share: Number) -> Computed {
    let mut so_far = Number::ZERO;
    for &(value, chance) in outcomes {
        so_far = so_far.plus(chance)?;
        if so_far.settled() >= share {
            return Ok(value);
        }
    }
    Err(Arithmetic::Undefined)
}
