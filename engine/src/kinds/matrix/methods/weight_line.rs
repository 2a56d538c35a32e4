//! The options' merits as one weight moves.

use crate::base::number::{Computed, Number};

/// Weights here are in units of the matrix's total weight, so the present one is its share.
pub trait WeightLine {
    /// The merits of some options. Needs some weight, here or on another criterion.
    fn merits_at(&self, weight: Number, options: &[usize]) -> Computed<Vec<Number>>;

    /// A cheap test, for each rival from the best down. It fails only those that, from one weight to another or without
    /// end, cannot catch the `winner` or an earlier rival.
    fn screen(&self, _winner: usize, _from: Number, _to: Option<Number>) -> Box<dyn FnMut(usize) -> bool + '_> {
        Box::new(|_| true)
    }

    /// The weights, 0 or more, at which two options are level; none if they always are.
    fn level_at(&self, _a: usize, _b: usize) -> Computed<[Option<Number>; 2]> {
        Ok([None, None])
    }
}
