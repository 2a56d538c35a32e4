//! A distribution in floats, to draw from.

use super::Stream;
use super::gamma::Gamma;
use super::inverse::{beta_at, gamma_at, normal_share};
use super::normal::NORMAL;

#[derive(Debug, Clone, PartialEq)]
pub enum Law {
    Normal {
        mean: f64,
        sd: f64,
    },
    Lognormal {
        mu: f64,
        sigma: f64,
    },
    Uniform {
        low: f64,
        width: f64,
    },
    /// `peak` is the mode as a fraction of the width.
    Triangular {
        low: f64,
        width: f64,
        peak: f64,
    },
    Beta {
        shapes: [f64; 2],
        low: f64,
        width: f64,
    },
    Gamma {
        shape: f64,
        scale: f64,
    },
    /// Each value, ascending, with the chance of it or less.
    Discrete(Vec<(f64, f64)>),
    Dirichlet(Vec<f64>),
}

fn triangular_at(peak: f64, share: f64) -> f64 {
    if share <= peak { (share * peak).sqrt() } else { 1.0 - ((1.0 - share) * (1.0 - peak)).sqrt() }
}

fn discrete_at(steps: &[(f64, f64)], share: f64) -> f64 {
    steps[steps[..steps.len() - 1].partition_point(|(_, so_far)| *so_far < share)].0
}

impl Law {
    /// How many numbers a draw is.
    pub fn width(&self) -> usize {
        if let Self::Dirichlet(counts) = self { counts.len() } else { 1 }
    }

    /// The chance of its rarest listed value, if it takes only those.
    pub(super) fn rarest(&self) -> Option<f64> {
        let Self::Discrete(steps) = self else { return None };
        steps.windows(2).map(|pair| pair[1].1 - pair[0].1).chain([steps[0].1]).reduce(f64::min)
    }

    /// The value that has as many below it as this has in a standard normal distribution. A list has none.
    pub fn at_normal_score(&self, score: f64) -> f64 {
        match *self {
            Self::Normal { mean, sd } => mean + sd * score,
            Self::Lognormal { mu, sigma } => libm::exp(mu + sigma * score),
            Self::Uniform { low, width } => low + width * normal_share(score),
            Self::Triangular { low, width, peak } => low + width * triangular_at(peak, normal_share(score)),
            Self::Beta { shapes, low, width } => low + width * beta_at(shapes, score),
            Self::Gamma { shape, scale } => scale * gamma_at(shape, score),
            Self::Discrete(ref steps) => discrete_at(steps, normal_share(score)),
            Self::Dirichlet(_) => f64::NAN,
        }
    }

    /// Appends `count` draws to each of its columns.
    pub(super) fn draw(&self, stream: &mut Stream, count: usize, columns: &mut [Vec<f64>]) {
        let (draws, column, normal) = (0..count, &mut columns[0], &*NORMAL);
        match *self {
            Self::Normal { mean, sd } => column.extend(draws.map(|_| mean + sd * normal.draw(stream))),
            Self::Lognormal { mu, sigma } => column.extend(draws.map(|_| libm::exp(mu + sigma * normal.draw(stream)))),
            Self::Uniform { low, width } => column.extend(draws.map(|_| low + width * stream.uniform())),
            Self::Triangular { low, width, peak } => {
                column.extend(draws.map(|_| low + width * triangular_at(peak, stream.uniform())));
            }
            Self::Beta { shapes, low, width } => {
                let (parts, mut shares) = (shapes.map(Gamma::new), [0.0; 2]);
                column.extend(draws.map(|_| {
                    Gamma::draw_shares(&parts, stream, &mut shares);
                    low + width * shares[0]
                }));
            }
            Self::Gamma { shape, scale } => {
                let gamma = Gamma::new(shape);
                column.extend(draws.map(|_| scale * gamma.draw(stream)));
            }
            Self::Discrete(ref steps) => column.extend(draws.map(|_| discrete_at(steps, stream.uniform()))),
            Self::Dirichlet(ref counts) => {
                let (parts, mut shares) =
                    (Vec::from_iter(counts.iter().copied().map(Gamma::new)), vec![0.0; counts.len()]);
                for _ in draws {
                    Gamma::draw_shares(&parts, stream, &mut shares);
                    columns.iter_mut().zip(&shares).for_each(|(column, share)| column.push(*share));
                }
            }
        }
    }

    /// Of one draw, in units of `limits::FLOAT_OPERATIONS`.
    pub(super) fn cost(&self, is_correlated: bool) -> u64 {
        let search = |shape: f64| 600 + 20 * shape.min(1e6).sqrt() as u64;
        match *self {
            Self::Beta { shapes: [a, b], .. } if is_correlated => search(a.min(b)),
            Self::Gamma { shape, .. } if is_correlated => search(shape),
            _ if is_correlated => 40,
            Self::Uniform { .. } | Self::Triangular { .. } | Self::Discrete(_) => 5,
            Self::Beta { .. } => 40,
            _ => 20 * self.width() as u64,
        }
    }
}
