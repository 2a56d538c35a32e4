//! SilverDecisions' random functions, as our distributions.

use crate::base::number::{Computed, Number};

pub const FUNCTIONS: [&str; 18] = [
    "random",
    "randomint",
    "pickrandom",
    "uniform",
    "normal",
    "lognormal",
    "triangular",
    "exponential",
    "pareto",
    "weibull",
    "erlang",
    "gamma",
    "loglogistic",
    "trapezoidal",
    "bernoulli",
    "binomial",
    "geometric",
    "poisson",
];
/// Of the chances that are worked out for a count.
const PLACES: u32 = 12;
/// Up to these, a count's chances keep their digits and fit in one formula.
const MOST_TRIALS: usize = 150;
const LARGEST_MEAN: Number = Number::new(30, 0);

/// A formula for a call. `declare` makes a variable of a distribution, and gives its name.
///
/// `None` if we have nothing that does the same.
pub fn translate(function: &str, given: &[String], mut declare: impl FnMut(String) -> String) -> Option<String> {
    let argument = |nth: usize, usual: &str| given.get(nth).cloned().unwrap_or_else(|| usual.into());
    let bracketed = |nth: usize, usual: &str| format!("({})", argument(nth, usual));
    let (shape, scale) = (bracketed(0, "1"), bracketed(1, "1"));
    let between = || match given {
        [high] => format!("uniform(0, {high})"),
        _ => format!("uniform({}, {})", argument(0, "0"), argument(1, "1")),
    };
    let constant = |nth: usize| Some(Number::read(given.get(nth)?).ok()?.value);
    Some(match function {
        "random" => declare(between()),
        "randomInt" => format!("floor({})", declare(between())),
        "Uniform" | "Normal" | "LogNormal" => {
            declare(format!("{}({}, {})", function.to_lowercase(), argument(0, "0"), argument(1, "1")))
        }
        "Triangular" => {
            declare(format!("triangular({}, {}, {})", argument(0, "0"), argument(2, "0.5"), argument(1, "1")))
        }
        "Gamma" => declare(format!("gamma({}, {})", argument(0, "1"), argument(1, "1"))),
        "Exponential" => declare(format!("gamma(1, {})", argument(0, "1"))),
        "Erlang" => declare(format!("gamma(floor{shape}, {scale} / floor{shape})")),
        "Bernoulli" => declare(format!("discrete([0, 1], [1 - {chance}, {chance}])", chance = bracketed(0, "0.5"))),
        "Binomial" => declare(counts(&binomial(constant(0)?.to_count()?, constant(1)?)?)?),
        "Poisson" => declare(counts(&poisson(constant(0)?)?)?),
        // The rest are worked out from one draw of a simpler distribution.
        "Weibull" => format!("({scale} * {} ^ (1 / {shape}))", declare("gamma(1, 1)".into())),
        "Pareto" => format!("({scale} * exp({} / {shape}))", declare("gamma(1, 1)".into())),
        "Geometric" => format!("floor(-{} / log(1 - {}))", declare("gamma(1, 1)".into()), bracketed(0, "0.5")),
        "Loglogistic" => {
            format!("({scale} * ({share} / (1 - {share})) ^ (1 / {shape}))", share = declare("uniform(0, 1)".into()))
        }
        "Trapezoidal" => {
            let corners = [(0, "0"), (2, "0.25"), (3, "0.75"), (1, "1")].map(|(nth, usual)| bracketed(nth, usual));
            trapezoid(&corners, &declare("uniform(0, 1)".into()))
        }
        _ => return None,
    })
}

/// The value with this share below it. The corners are from left to right.
fn trapezoid([a, b, c, d]: &[String; 4], share: &str) -> String {
    let width = format!("({d} - {a} + {c} - {b})");
    format!(
        "(if {share} * {width} <= {b} - {a} then {a} + sqrt({share} * {width} * ({b} - {a})) \
         else if (1 - {share}) * {width} < {d} - {c} then {d} - sqrt((1 - {share}) * {width} * ({d} - {c})) \
         else ({a} + {b} + {share} * {width}) / 2)"
    )
}

/// The chance of each count from 0, one trial at a time.
fn binomial(trials: usize, chance: Number) -> Option<Vec<Number>> {
    let miss = Number::ONE
        .minus(chance)
        .ok()
        .filter(|miss| trials <= MOST_TRIALS && !miss.is_negative() && !chance.is_negative())?;
    let one_more = |chances: Vec<Number>, _| {
        let (fewer, same) = ([&[Number::ZERO], &chances[..]].concat(), [&chances[..], &[Number::ZERO]].concat());
        fewer
            .into_iter()
            .zip(same)
            .map(|(fewer, same)| Number::dot([(fewer, chance), (same, miss)]))
            .collect::<Computed<_>>()
    };
    (0..trials).try_fold(vec![Number::ONE], one_more).ok()
}

fn poisson(mean: Number) -> Option<Vec<Number>> {
    let mut chances = vec![(-mean).exp().ok().filter(|_| mean.is_positive() && mean <= LARGEST_MEAN)?];
    for count in 1..MOST_TRIALS {
        chances.push(chances[count - 1].times(mean).ok()?.over(count.into()).ok()?);
    }
    Some(chances)
}

/// The counts from 0 with these chances, of which the largest takes up the rounding.
fn counts(chances: &[Number]) -> Option<String> {
    let rounded = chances.iter().map(|chance| chance.rounded(PLACES)).enumerate();
    let mut kept: Vec<(usize, Number)> = rounded.filter(|(_, chance)| chance.is_positive()).collect();
    let left = Number::ONE.minus(Number::sum(kept.iter().map(|(_, chance)| *chance)).ok()?).ok()?;
    let (_, largest) = kept.iter_mut().max_by_key(|(_, chance)| *chance)?;
    *largest = largest.plus(left).ok()?;
    let (counts, chances): (Vec<_>, Vec<_>) =
        kept.iter().map(|(count, chance)| (count.to_string(), chance.to_string())).unzip();
    Some(format!("discrete([{}], [{}])", counts.join(", "), chances.join(", ")))
}
