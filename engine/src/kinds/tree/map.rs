//! The best first choice as two variables move together.

use super::{Analysis, NodeKind};
use crate::base::error::{Error, Result};
use crate::base::limits;
use crate::base::number::Number;
use crate::base::work::Work;

#[derive(Debug, Clone)]
pub struct Map {
    /// The variables across and up.
    pub slots: [usize; 2],
    pub values: [Vec<Number>; 2],
    /// A row for each value of the second variable; `None` where the tree is not valid.
    pub best: Vec<Vec<Option<usize>>>,
}

impl Map {
    pub const STEPS: usize = 21;
}

impl Analysis {
    pub fn map(&self, slots: [usize; 2], work: Work) -> Result<Map> {
        let tree = &self.tree;
        if tree.nodes[0].kind != NodeKind::Decision {
            return Err(Error::invalid(
                "This tree begins with a chance, so there is no first choice to map.",
                "Begin it with a decision.",
            ));
        }
        if slots[0] == slots[1] {
            return Err(Error::invalid("A map needs two different variables.", "Pick another for one of its sides."));
        }
        if tree.cost().saturating_mul(Map::STEPS * Map::STEPS) > work.budget {
            return Err(limits::WORK.exceeded());
        }
        let [across, up] = slots.map(|slot| {
            let swept = self.swings.iter().find(|swing| swing.slot == slot).map(|swing| swing.span);
            swept.map_or_else(|| self.ranges.wanted(slot, &self.rollback), Ok)?.samples(Map::STEPS)
        });
        let (across, up) = (across?, up?);
        let best = |x: Number, y: Number| {
            tree.roll_back(&[(slots[0], x), (slots[1], y)]).ok().map(|rollback| rollback.choices[0])
        };
        let row = |(done, &y): (usize, &Number)| {
            work.reach(done, Map::STEPS)?;
            Ok(across.iter().map(|&x| best(x, y)).collect())
        };
        let best = up.iter().enumerate().map(row).collect::<Result<_>>()?;
        Ok(Map { slots, values: [across, up], best })
    }
}
