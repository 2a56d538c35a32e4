//! What a scorecard has beyond a plain table: lines such as Scale or Requires, and cells such as `3..4` or `Good`.
//!
//! `lines` finds those lines, and `card` takes them off the grid and leaves a plain number in each such cell. What is
//! left is read as any table is, and the rest is then written over that.

pub mod card;
pub mod entries;
pub mod lines;
