//! Every distribution's draws against its distribution function, as another library has it.

use serde_json::{Value as Json, json};
use statrs::distribution::{Beta, ContinuousCDF, Gamma, LogNormal, Normal, Triangular, Uniform};

use super::*;
use crate::base::cursor::Cursor;
use crate::base::faults::Faults;
use crate::base::notes::Notes;

const DRAWS: usize = 20_000;
const Z_95: f64 = 1.644_853_626_951_472_2;

type Share = Box<dyn Fn(f64) -> f64>;

fn draws(model: &Json, seed: u64) -> Vec<Vec<f64>> {
    let (model, notes, mut faults) =
        (Cursor::root(model.as_object().unwrap()), &mut Notes::default(), Faults::default());
    let variables = Variables::read(&model, false, notes, &mut faults).unwrap();
    faults.finish().unwrap();
    let correlations = Correlations::read(&model, &variables, notes).unwrap();
    let mut sampler = Sampler::new(&variables, &variables.values(&[]).unwrap(), &correlations, seed).unwrap();
    let mut columns = vec![Vec::new(); sampler.columns.len()];
    sampler.draw(DRAWS, &mut columns);
    columns
}

fn correlated(formula: &str, rank: f64) -> Json {
    json!({"variables": {"x": formula, "a": "uniform(0, 1)"}, "correlations": [{"between": ["x", "a"], "rank": rank}]})
}

/// Kolmogorov's statistic times the root of the count. True draws pass 1.95 once in a thousand times.
fn misfit(values: &[f64], share: &Share) -> f64 {
    let mut sorted = values.to_vec();
    sorted.sort_by(f64::total_cmp);
    let count = sorted.len() as f64;
    let gap = |(rank, value): (usize, &f64)| (share(*value) - (rank as f64 + 0.5) / count).abs() + 0.5 / count;
    sorted.iter().enumerate().map(gap).fold(0.0, f64::max) * count.sqrt()
}

fn of(distribution: impl ContinuousCDF<f64, f64> + 'static) -> Share {
    Box::new(move |value| distribution.cdf(value))
}

fn beta(a: f64, b: f64) -> Share {
    of(Beta::new(a, b).unwrap())
}

fn gamma(shape: f64, scale: f64) -> Share {
    of(Gamma::new(shape, 1.0 / scale).unwrap())
}

fn continuous() -> Vec<(&'static str, Share)> {
    let (pert, logs) = (beta(1.0 + 4.0 / 6.0, 1.0 + 20.0 / 6.0), [libm::log(10.0), libm::log(50.0)]);
    vec![
        ("10 to 50", of(LogNormal::new((logs[0] + logs[1]) / 2.0, (logs[1] - logs[0]) / (2.0 * Z_95)).unwrap())),
        ("-5 to 20", of(Normal::new(7.5, 12.5 / Z_95).unwrap())),
        ("0 to 20", of(Normal::new(10.0, 10.0 / Z_95).unwrap())),
        ("normal(3, 2)", of(Normal::new(3.0, 2.0).unwrap())),
        ("lognormal(1, 2.5)", of(LogNormal::new(1.0, 2.5).unwrap())),
        ("uniform(2, 9)", of(Uniform::new(2.0, 9.0).unwrap())),
        ("triangular(1, 2, 7)", of(Triangular::new(1.0, 7.0, 2.0).unwrap())),
        ("triangular(1, 1, 7)", of(Triangular::new(1.0, 7.0, 1.0).unwrap())),
        ("triangular(1, 7, 7)", of(Triangular::new(1.0, 7.0, 7.0).unwrap())),
        ("pert(1, 2, 7)", Box::new(move |value| pert((value - 1.0) / 6.0))),
        ("pert(0, 0, 1)", beta(1.0, 5.0)),
        ("beta(2, 5)", beta(2.0, 5.0)),
        ("beta(0.5, 0.5)", beta(0.5, 0.5)),
        ("beta(0.2, 3)", beta(0.2, 3.0)),
        ("beta(437, 1312)", beta(437.0, 1312.0)),
        ("beta(2.5, 100000)", beta(2.5, 1e5)),
        ("beta(3, 1e12)", gamma(3.0, 1e-12)),
        ("beta(4e8, 4e8)", of(Normal::new(0.5, (0.25 / 8e8f64).sqrt()).unwrap())),
        ("gamma(0.3, 2)", gamma(0.3, 2.0)),
        ("gamma(1, 2756)", gamma(1.0, 2756.0)),
        ("gamma(40, 0.5)", gamma(40.0, 0.5)),
        ("gamma(1e10, 1)", of(Normal::new(1e10, 1e5).unwrap())),
    ]
}

#[test]
fn draws_follow_their_distribution_whether_or_not_they_are_correlated() {
    for (seed, (formula, share)) in continuous().into_iter().enumerate() {
        for model in [json!({"variables": {"x": formula}}), correlated(formula, 0.7)] {
            let misfit = misfit(&draws(&model, seed as u64)[0], &share);
            assert!(misfit < 1.95, "{model} is out by {misfit}");
        }
    }
}

#[test]
fn draws_of_a_near_distribution_are_told_apart() {
    assert!(misfit(&draws(&json!({"variables": {"x": "beta(2, 5)"}}), 0)[0], &beta(2.0, 5.3)) > 1.95);
}

#[test]
fn the_inverse_functions_are_exact_far_into_the_tails() {
    let standard = Normal::standard();
    let laws = [(0.05, 0.3), (0.5, 0.5), (1.0, 1.0), (2.0, 5.0), (437.0, 1312.0), (2.5, 1e5)].into_iter().flat_map(
        |(a, b)| {
            [
                (Law::Beta { shapes: [a, b], low: 0.0, width: 1.0 }, beta(a, b)),
                (Law::Gamma { shape: a, scale: 3.0 }, gamma(a, 3.0)),
            ]
        },
    );
    for (law, share) in laws {
        for score in [-1.0, -0.2, 0.0, 0.3, Z_95, 2.5] {
            let found = share(law.at_normal_score(score));
            assert!((found - standard.cdf(score)).abs() < 1e-8, "{law:?} at {score}: {found}");
        }
        let values = [-8.5, -5.0, -3.0, 3.0, 5.0, 8.5].map(|score| law.at_normal_score(score));
        assert!(values.is_sorted() && values.iter().all(|value| value.is_finite()), "{law:?}: {values:?}");
    }
}

#[test]
fn each_share_of_a_dirichlet_draw_is_a_beta_draw_and_they_add_to_one() {
    for counts in [[1.0, 2.0, 5.0], [0.3, 0.6, 2.0]] {
        let shares = draws(&json!({"variables": {"p": format!("dirichlet({counts:?})")}}), 1);
        for (own, count) in shares.iter().zip(counts) {
            assert!(misfit(own, &beta(count, counts.iter().sum::<f64>() - count)) < 1.95, "{counts:?}");
        }
    }
    let tiny = draws(&json!({"variables": {"p": "dirichlet([0.0001, 0.0001, 0.0002])"}}), 1);
    assert!((0..DRAWS).all(|draw| (tiny.iter().map(|own| own[draw]).sum::<f64>() - 1.0).abs() < 1e-15));
}

#[test]
fn each_discrete_value_comes_as_often_as_its_probability() {
    let formula = "discrete([20, 1, 7, 5, 1], [0.2, 0.1, 0, 0.3, 0.4])";
    for model in [json!({"variables": {"x": formula}}), correlated(formula, -0.5)] {
        let values = &draws(&model, 2)[0];
        for (value, chance) in [(1.0, 0.5), (5.0, 0.3), (7.0, 0.0), (20.0, 0.2f64)] {
            let share = values.iter().filter(|own| **own == value).count() as f64 / DRAWS as f64;
            assert!(
                (share - chance).abs() <= 3.3 * (chance * (1.0 - chance) / DRAWS as f64).sqrt(),
                "{value}: {share}"
            );
        }
    }
}

#[test]
fn the_rank_correlation_is_the_one_asked_for_and_none_otherwise() {
    let share = gamma(2.0, 1.0);
    let alone = json!({"variables": {"x": "gamma(2, 1)", "a": "uniform(0, 1)"}});
    for (model, rank) in [(correlated("gamma(2, 1)", 0.9), 0.9), (correlated("gamma(2, 1)", -0.4), -0.4), (alone, 0.0)]
    {
        let columns = draws(&model, 3);
        let products = columns[0].iter().zip(&columns[1]).map(|(x, a)| (share(*x) - 0.5) * (a - 0.5));
        let found = 12.0 * products.sum::<f64>() / DRAWS as f64;
        assert!((found - rank).abs() < 0.025, "{found} for {rank}");
    }
}
