//! A table's payoffs in the working range, higher being better.

use super::Table;
use crate::base::number::{Computed, Number, Scale};

pub struct Gains {
    pub scale: Scale,
    /// By option and state.
    pub rows: Vec<Vec<Number>>,
    /// The most that any option gains in each state.
    pub best: Vec<Number>,
}

impl Gains {
    pub fn of(table: &Table) -> Computed<Self> {
        let scale = Scale::of(table.payoffs.iter().flatten().copied());
        let gain = |payoff: &Number| scale.down(table.attitude.objective.orient(*payoff));
        let rows = table.payoffs.iter().map(|row| row.iter().map(gain).collect()).collect::<Computed<Vec<Vec<_>>>>()?;
        let best =
            (0..table.states.len()).map(|state| rows.iter().map(|row| row[state]).max().unwrap_or_default()).collect();
        Ok(Self { scale, rows, best })
    }
}
