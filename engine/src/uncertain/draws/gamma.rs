//! Gamma draws with a scale of 1, by the method of Marsaglia and Tsang, and the shares that are made of them.

use super::Stream;
use super::normal::{NORMAL, Ziggurat};

pub(super) struct Gamma {
    shape: f64,
    middle: f64,
    spread: f64,
    normal: &'static Ziggurat,
}

impl Gamma {
    pub fn new(shape: f64) -> Self {
        // The method needs a shape of 1 or more. A smaller one is drawn larger, and then shrunk.
        let middle = if shape < 1.0 { shape + 1.0 } else { shape } - 1.0 / 3.0;
        Self { shape, middle, spread: 1.0 / (9.0 * middle).sqrt(), normal: &NORMAL }
    }

    #[inline]
    fn unshrunk(&self, stream: &mut Stream) -> f64 {
        loop {
            let score = self.normal.draw(stream);
            let root = 1.0 + self.spread * score;
            let (cube, square, chance) = (root * root * root, score * score, stream.uniform());
            let is_plainly_inside = chance < 1.0 - 0.0331 * square * square;
            let is_inside = || libm::log(chance) < 0.5 * square + self.middle * (1.0 - cube + libm::log(cube));
            if root > 0.0 && (is_plainly_inside || is_inside()) {
                return self.middle * cube;
            }
        }
    }

    /// Under a shape of 1, the draw itself may be too small for a float.
    fn logarithm(&self, stream: &mut Stream) -> f64 {
        let unshrunk = libm::log(self.unshrunk(stream));
        if self.shape < 1.0 { unshrunk + libm::log(stream.uniform()) / self.shape } else { unshrunk }
    }

    #[inline]
    pub fn draw(&self, stream: &mut Stream) -> f64 {
        if self.shape < 1.0 { libm::exp(self.logarithm(stream)) } else { self.unshrunk(stream) }
    }

    /// Shares that add to 1, from the Dirichlet distribution whose counts are the shapes of these.
    #[inline]
    pub fn draw_shares(parts: &[Self], stream: &mut Stream, shares: &mut [f64]) {
        if parts.iter().all(|part| part.shape >= 1.0) {
            shares.iter_mut().zip(parts).for_each(|(share, part)| *share = part.unshrunk(stream));
        } else {
            shares.iter_mut().zip(parts).for_each(|(share, part)| *share = part.logarithm(stream));
            let largest = shares.iter().copied().fold(f64::MIN, f64::max);
            shares.iter_mut().for_each(|share| *share = libm::exp(*share - largest));
        }
        let total: f64 = shares.iter().sum();
        shares.iter_mut().for_each(|share| *share /= total);
    }
}
