//! The inverse distribution functions that have no closed form.
//!
//! Each is solved for a logarithm, in which the distribution is near to normal and has no ends.

use special::{Beta, Gamma};

/// Past this shape the first estimate is better than the distribution function, which also grows slow.
const LARGE_SHAPE: f64 = 1e6;
/// Past this shape a beta distribution's own gamma draw is as good as fixed.
const HUGE_SHAPE: f64 = 1e9;
/// The logarithm of any float is nearer to 0.
const FURTHEST: f64 = 746.0;
const MOST_STEPS: usize = 100;
const MOST_TERMS: u32 = 10_000;

/// The standard normal distribution function.
pub(super) fn normal_share(score: f64) -> f64 {
    0.5 * libm::erfc(-score * std::f64::consts::FRAC_1_SQRT_2)
}

/// The mean, variance and roughly the third cumulant of the logarithm of a gamma draw.
fn cumulants(shape: f64) -> [f64; 3] {
    let variance = shape.trigamma();
    [shape.digamma(), variance, -variance * variance]
}

/// The Cornish-Fisher estimate of the value at a normal score.
fn estimate([mean, variance, third]: [f64; 3], score: f64) -> f64 {
    mean + variance.sqrt() * score + third * (score * score - 1.0) / (6.0 * variance)
}

/// Newton's method, halving the interval whenever a step would leave it. `at` gives a share and its slope.
fn solve(cumulants: [f64; 3], score: f64, at: impl Fn(f64) -> (f64, f64)) -> f64 {
    let (wanted, enough) = (normal_share(score), 1e-7 * cumulants[1].sqrt().min(1.0));
    let (mut low, mut high) = (-FURTHEST, FURTHEST);
    let mut guess = estimate(cumulants, score).clamp(low, high);
    for _ in 0..MOST_STEPS {
        let (share, slope) = at(guess);
        *(if share < wanted { &mut low } else { &mut high }) = guess;
        let step = (wanted - share) / slope;
        if step.abs() < enough {
            return guess + step;
        }
        guess = if low < guess + step && guess + step < high { guess + step } else { 0.5 * (low + high) };
        if high - low < enough * 1e-6 {
            break;
        }
    }
    guess
}

fn log_gamma_at(shape: f64, score: f64) -> f64 {
    if shape > LARGE_SHAPE {
        return estimate(cumulants(shape), score);
    }
    let log_area = libm::lgamma(shape);
    solve(cumulants(shape), score, |log| {
        let value = libm::exp(log);
        (value.inc_gamma(shape), libm::exp(shape * log - value - log_area))
    })
}

/// With a scale of 1.
pub(super) fn gamma_at(shape: f64, score: f64) -> f64 {
    libm::exp(log_gamma_at(shape, score))
}

pub(super) fn beta_at([a, b]: [f64; 2], score: f64) -> f64 {
    let ([mean_a, variance_a, third_a], [mean_b, variance_b, third_b]) = (cumulants(a), cumulants(b));
    let of_odds = [mean_a - mean_b, variance_a + variance_b, third_a - third_b];
    let log_odds = match a.min(b) > LARGE_SHAPE {
        true => estimate(of_odds, score),
        false if b > HUGE_SHAPE => log_gamma_at(a, score) - mean_b,
        false if a > HUGE_SHAPE => mean_a - log_gamma_at(b, -score),
        false => {
            let log_area = a.ln_beta(b);
            solve(of_odds, score, |log_odds| beta_share([a, b], log_area, log_odds))
        }
    };
    libm::exp(log_of_share(log_odds))
}

/// ln(x), where ln(x / (1 - x)) is given.
fn log_of_share(log_odds: f64) -> f64 {
    log_odds.min(0.0) - libm::log1p(libm::exp(-log_odds.abs()))
}

/// The beta distribution function and its slope, both by the log odds.
fn beta_share([a, b]: [f64; 2], log_area: f64, log_odds: f64) -> (f64, f64) {
    let (log_below, log_above) = (log_of_share(log_odds), log_of_share(-log_odds));
    let (below, slope) = (libm::exp(log_below), libm::exp(a * log_below + b * log_above - log_area));
    // The fraction settles quickly on one side of this, and the other side is its mirror image.
    match below < (a + 1.0) / (a + b + 2.0) {
        true => (slope / (a * beta_fraction(a, b, below)), slope),
        false => (1.0 - slope / (b * beta_fraction(b, a, libm::exp(log_above))), slope),
    }
}

/// The continued fraction of the incomplete beta function, by Lentz's method. The series that `special` sums
/// instead takes millions of terms for a rare event, such as beta(2.5, 100000).
fn beta_fraction(a: f64, b: f64, x: f64) -> f64 {
    let not_zero = |value: f64| if value == 0.0 { f64::MIN_POSITIVE } else { value };
    let (mut fraction, mut upper, mut lower) = (1.0, 1.0, 0.0);
    for nth in 1..MOST_TERMS {
        let half = f64::from(nth / 2);
        let top = if nth % 2 == 0 { half * (b - half) } else { -(a + half) * (a + b + half) };
        let term = top * x / ((a + f64::from(nth - 1)) * (a + f64::from(nth)));
        (upper, lower) = (not_zero(1.0 + term / upper), 1.0 / not_zero(1.0 + term * lower));
        fraction *= upper * lower;
        if nth % 2 == 1 && (upper * lower - 1.0).abs() < 1e-15 {
            break;
        }
    }
    fraction
}
