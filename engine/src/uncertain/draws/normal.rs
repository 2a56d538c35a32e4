//! Standard normal draws, by the ziggurat of Marsaglia and Tsang: the bell is covered by layers of equal area, and a
//! point in a random layer is nearly always plainly under it.

use std::f64::consts::{FRAC_1_SQRT_2, FRAC_PI_2};
use std::sync::LazyLock;

use super::stream::{Stream, fraction};

const LAYERS: usize = 256;
/// Where the tail starts, for the layers to end exactly at the top.
const TAIL: f64 = 3.654_152_885_361_009;

pub(super) static NORMAL: LazyLock<Ziggurat> = LazyLock::new(Ziggurat::new);

pub(super) struct Ziggurat {
    /// Half the width of each layer from the bottom, and then 0. The first stands for the tail too.
    widths: [f64; LAYERS + 1],
}

fn bell(x: f64) -> f64 {
    libm::exp(-0.5 * x * x)
}

impl Ziggurat {
    fn new() -> Self {
        let area = TAIL * bell(TAIL) + FRAC_PI_2.sqrt() * libm::erfc(TAIL * FRAC_1_SQRT_2);
        let mut widths = [0.0; LAYERS + 1];
        (widths[0], widths[1]) = (area / bell(TAIL), TAIL);
        for layer in 2..LAYERS {
            let below = widths[layer - 1];
            widths[layer] = (-2.0 * libm::log(area / below + bell(below))).sqrt();
        }
        Self { widths }
    }

    #[inline]
    pub fn draw(&self, stream: &mut Stream) -> f64 {
        loop {
            let bits = stream.bits();
            let layer = usize::from(bits as u8);
            let score = (2.0 * fraction(bits) - 1.0) * self.widths[layer];
            if score.abs() < self.widths[layer + 1] {
                return score;
            }
            if let Some(score) = self.at_the_edge(layer, score, stream) {
                return score;
            }
        }
    }

    #[cold]
    fn at_the_edge(&self, layer: usize, score: f64, stream: &mut Stream) -> Option<f64> {
        if layer > 0 {
            let (floor, ceiling) = (bell(self.widths[layer]), bell(self.widths[layer + 1]));
            return (floor + (ceiling - floor) * stream.uniform() < bell(score)).then_some(score);
        }
        loop {
            let (beyond, height) = (-libm::log(stream.uniform()) / TAIL, -libm::log(stream.uniform()));
            if 2.0 * height > beyond * beyond {
                return Some((TAIL + beyond).copysign(score));
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::uncertain::draws::inverse::normal_share;

    #[test]
    fn the_tails_have_their_share_of_the_draws() {
        const DRAWS: usize = 3_000_000;
        let (mut stream, mut beyond) = (Stream::new(0), [-4.0, -3.7, -2.5, 2.5, 3.7, 4.0f64].map(|limit| (limit, 0.0)));
        for _ in 0..DRAWS {
            let score = NORMAL.draw(&mut stream);
            beyond.iter_mut().filter(|(limit, _)| score / limit > 1.0).for_each(|(_, count)| *count += 1.0);
        }
        for (limit, count) in beyond {
            let expected = DRAWS as f64 * normal_share(-limit.abs());
            assert!((count - expected).abs() < 3.5 * expected.sqrt(), "{count} beyond {limit}, for {expected}");
        }
    }
}
