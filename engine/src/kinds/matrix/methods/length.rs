//! Euclidean length, with the parts scaled near 1 so that their squares neither overflow nor vanish.

use crate::base::number::{Computed, Number, Scale};

#[derive(Clone, Copy)]
pub struct Length {
    pub scale: Scale,
    pub longest_part: usize,
    squared: Number,
}

impl Length {
    pub fn of(parts: &[Number]) -> Computed<Self> {
        let longest_part = (0..parts.len()).max_by_key(|&index| parts[index].abs()).unwrap_or(0);
        let scale = Scale::of(parts.get(longest_part).copied());
        // No part is longer than the one that set the scale, so none can overflow.
        let squared = Number::dot(parts.iter().filter_map(|part| scale.down(*part).ok()).map(|part| (part, part)))?;
        Ok(Self { scale, longest_part, squared })
    }

    pub fn without(&self, part: Number) -> Computed<Self> {
        Ok(Self { squared: self.squared.minus(self.scale.down(part)?.squared()?)?, ..*self })
    }

    pub fn is_zero(&self) -> bool {
        self.squared.is_zero()
    }

    /// The length in units of `scale`.
    pub fn scaled(&self) -> Computed {
        self.squared.sqrt()
    }

    pub fn value(&self) -> Computed {
        self.scale.up(self.scaled()?)
    }
}
