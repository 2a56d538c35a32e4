//! Weights from an order of importance, or from points.

use super::arguments::for_each;
use super::{Fit, Way};
use crate::base::error::{Error, ErrorKind};
use crate::base::number::Number;

/// Rank-order centroids, due to Barron and Barrett: the mean of all weightings that keep the order.
pub const RANK_ORDER: Way = Way {
    name: "roc",
    best_for: "You can only put the criteria in order. List the most important first.",
    keys: &[],
    derive: |names, _, _| {
        let mut weights = vec![Number::ZERO; names.len() + 1];
        for place in (0..names.len()).rev() {
            weights[place] = weights[place + 1].plus(Number::ONE.over((place + 1).into())?)?;
        }
        Ok((weights[..names.len()].to_vec(), Fit::Exact))
    },
};

pub const SWING: Way = Way {
    name: "swing",
    best_for: "You know the ranges. Give 100 points to the most valued swing from worst to best, and fewer to the \
        others.",
    keys: &["points"],
    derive: |names, arguments, notes| {
        let points = for_each(names, arguments, "points", Number::ZERO, notes)?;
        if points.iter().all(|points| points.is_zero()) {
            let hint = "Give 100 to the swing that you value most.";
            return Err(Error::new(ErrorKind::InvalidWeight, "Every swing has 0 points.", hint).at("/points"));
        }
        Ok((points, Fit::Exact))
    },
};
