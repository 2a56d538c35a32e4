//! Switch points in words.

use crate::base::number::Number;
use crate::kinds::tree::{Analysis, SwitchPoint};
use crate::uncertain::{Figures, Unit};

impl Analysis {
    /// The switch point that moves its variable by the smallest fraction, preferring those of the first choice.
    pub(super) fn nearest_switch(&self, is_wanted: impl Fn(usize) -> bool) -> Option<(usize, SwitchPoint, Number)> {
        let mut measured = Vec::new();
        for swing in self.swings.iter().filter(|swing| is_wanted(swing.slot) && !swing.all_points().is_empty()) {
            let value = self.rollback.variable(swing.slot);
            // An event and its opposite are one figure, so both go by the rarer.
            let opposite = Number::ONE.minus(value).ok().filter(|_| self.tree.is_chance(swing.slot, value));
            let size = value.abs().min(opposite.unwrap_or(value.abs()));
            for point in swing.all_points() {
                let gap = point.at.minus(value).map_or(Number::ONE, Number::abs);
                // Switch points are only found to about ten digits.
                let distance = gap.over(size).unwrap_or(Number::ONE).significant(5);
                measured.push((swing.slot, point, distance, gap.significant(5)));
            }
        }
        let nearest = measured.into_iter().min_by_key(|(slot, point, distance, gap)| {
            (self.tree.branches[point.below].node != 0, *distance, &self.tree.variables.names[*slot], *gap)
        });
        nearest.map(|(slot, point, distance, _)| (slot, point, distance))
    }

    /// As it was written, or a percentage if it is a chance.
    pub fn unit_of(&self, slot: usize) -> Unit {
        let is_chance = self.tree.is_chance(slot, self.rollback.variable(slot));
        if is_chance { Unit::Percentage } else { self.tree.variables.units[slot].clone() }
    }

    /// For writing these values of a variable, and its own.
    pub fn figures_of(&self, slot: usize, values: impl IntoIterator<Item = Number>) -> Figures {
        Figures::new(&self.unit_of(slot), values.into_iter().chain([self.rollback.variable(slot)]))
    }

    /// "If test cost rises above 12,500, choose No test instead".
    pub fn describe(&self, slot: usize, point: &SwitchPoint) -> String {
        let (winner, movement) =
            if point.is_rise { (point.above, "rises above") } else { (point.below, "falls below") };
        let after = self.tree.nodes[self.tree.branches[winner].node].after;
        let place = after.map(|branch| format!(" after {}", self.name(branch))).unwrap_or_default();
        let (name, at) = (self.label(slot), self.unit_of(slot).write(point.stated));
        let moves_others = self.tree.variables.shares.iter().any(|members| members.contains(&slot));
        let others = if moves_others { " and the others keep their proportions" } else { "" };
        format!("If {name} {movement} {at}{others}, choose {}{place} instead", self.name(winner))
    }
}
