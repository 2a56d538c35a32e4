//! A switch in words. Its figure is a round one just past the crossing, and has been tried.

use super::methods::WeightLine;
use super::{Analysis, Model, Switch};
use crate::base::number::{Computed, Number, Rounding, places_to_tell_apart};
use crate::base::words::and_list;
use crate::base::work::Work;

/// How many more decimals a figure may take before it is given up.
const MOST_REFINEMENTS: i32 = 12;

/// A weight or a share at which the result differs, and who is first there.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Stated {
    pub figure: Number,
    pub leaders: Vec<usize>,
}

impl Analysis {
    /// A share of its pool, in whole percent if one will do.
    pub fn share_past(&self, switch: &Switch) -> Option<Stated> {
        let others = Number::ONE.minus(self.dials[switch.node].present).ok()?;
        self.past(switch, switch.share, 2, |share| others.times(share)?.over(Number::ONE.minus(share)?))
    }

    /// A weight to type, the others staying as they are.
    pub fn weight_past(&self, switch: &Switch) -> Option<Stated> {
        let total = self.dials[switch.node].pool.total.ok()?;
        let size = if switch.weight.is_zero() { total } else { switch.weight };
        let places = if self.ranked.weights_are_percentages { 0 } else { (2 - size.magnitude()).max(0) };
        self.past(switch, switch.weight, places, |weight| weight.over(total))
    }

    /// The roundest figure beyond `crossing`, from `places` decimals on, at which the switch has happened.
    fn past(
        &self,
        switch: &Switch,
        crossing: Number,
        places: i32,
        to_line_weight: impl Fn(Number) -> Computed,
    ) -> Option<Stated> {
        let is_above = self.is_above(switch);
        if crossing.is_zero() && !is_above {
            return self.at_no_weight(switch);
        }
        let line = self.line(switch.node).ok()?;
        let try_figure = |(places, steps): (i32, i64)| {
            let (rounding, steps) = if is_above { (Rounding::Floor, steps) } else { (Rounding::Ceiling, -steps) };
            let step = Number::whole(steps).shifted(-places).ok()?;
            let figure = crossing.rounded_by(rounding, places).ok()?.plus(step).ok()?;
            let weight = to_line_weight(figure).ok().filter(|weight| weight.is_positive())?;
            Some(Stated { figure, leaders: self.leaders_at(line.as_ref(), weight).ok()? })
        };
        // A searched crossing is not exact, so the first step may land on the true one.
        let figures = (places..=places + MOST_REFINEMENTS).flat_map(|places| [(places, 1), (places, 2)]);
        let mut second_best = None;
        for stated in figures.filter_map(try_figure).filter(|stated| self.is_upset_by(&stated.leaders)) {
            if stated.leaders == [switch.rival] || (switch.only_ties && stated.leaders.contains(&switch.rival)) {
                return Some(stated);
            }
            second_best.get_or_insert(stated);
        }
        second_best
    }

    /// Ranked afresh, since some methods have no result without a criterion.
    fn at_no_weight(&self, switch: &Switch) -> Option<Stated> {
        let leaders = if self.has_exact_break_evens() {
            self.leaders_at(self.line(switch.node).ok()?.as_ref(), Number::ZERO).ok()?
        } else {
            let mut matrix = Model::clone(&self.ranked);
            match switch.node.checked_sub(matrix.criteria.len()) {
                Some(category) => matrix.categories[category].weight = Some(Number::ZERO),
                None => matrix.criteria[switch.node].weight = Number::ZERO,
            }
            Self::of_places(matrix, Work::FULL).ok()?.leaders().collect()
        };
        Some(Stated { figure: Number::ZERO, leaders }).filter(|stated| self.is_upset_by(&stated.leaders))
    }

    fn leaders_at(&self, line: &dyn WeightLine, weight: Number) -> Computed<Vec<usize>> {
        let mut may_lead = line.screen(self.winner(), weight, Some(weight));
        let mut contenders = vec![self.winner()];
        for pair in self.places.windows(2) {
            // The screen passes only the first of options that are level now, and they may stay level.
            let is_level = pair[0].rank == pair[1].rank;
            if may_lead(pair[1].index) || is_level {
                contenders.push(pair[1].index);
            }
        }
        contenders.sort_unstable();
        let best = self.scoring.tolerance().highest(&line.merits_at(weight, &contenders)?);
        Ok(best.into_iter().map(|at| contenders[at]).collect())
    }

    fn is_upset_by(&self, leaders: &[usize]) -> bool {
        !leaders.contains(&self.winner()) || !self.newcomers(leaders).is_empty()
    }

    fn newcomers(&self, leaders: &[usize]) -> Vec<usize> {
        let present: Vec<usize> = self.leaders().collect();
        leaders.iter().copied().filter(|option| present.binary_search(option).is_err()).collect()
    }

    fn is_above(&self, switch: &Switch) -> bool {
        self.break_evens[switch.node].above == Some(*switch)
    }

    /// "Northdesk wins", "Northdesk draws level" or "Northdesk and Clientry tie for first".
    pub fn upset(&self, Stated { leaders, .. }: &Stated) -> String {
        let (options, verb) = match self.newcomers(leaders) {
            _ if leaders.len() == 1 => (leaders.clone(), "wins"),
            _ if !leaders.contains(&self.winner()) => (leaders.clone(), "tie for first"),
            only if only.len() == 1 => (only, "draws level"),
            several => (several, "draw level"),
        };
        format!("{} {verb}", and_list(options.into_iter().map(|option| self.name(option))))
    }

    /// "Northdesk wins if Reporting rises from 20% to 22% of the total weight".
    /// Where weights are typed as percentages, the figures are those to type.
    pub fn describe(&self, switch: &Switch) -> String {
        if !self.ranked.weights_are_percentages {
            return self.describe_as_share(switch);
        }
        let present = self.ranked.shown_weight(self.dials[switch.node].weight);
        self.sentence(switch, self.weight_past(switch), |weight| {
            format!("from {present} to {}, the other weights unchanged", self.ranked.shown_weight(weight))
        })
    }

    /// For a scale of shares. A percentage to type, which is another figure, comes after.
    pub fn describe_as_share(&self, switch: &Switch) -> String {
        let present = self.dials[switch.node].present.settled();
        let stated = self.share_past(switch);
        let typed = if self.ranked.weights_are_percentages { self.weight_past(switch) } else { None };
        // One sentence cannot have two figures with different outcomes.
        if typed.as_ref().zip(stated.as_ref()).is_some_and(|(typed, share)| typed.leaders != share.leaders) {
            return self.describe(switch);
        }
        self.sentence(switch, stated, |share| {
            let places = [share, Number::ZERO, Number::ONE].map(|other| places_to_tell_apart(present, other, 2));
            let from = present.percent(places.into_iter().max().unwrap_or(2) - 2);
            let typed = typed.as_ref().map(|typed| format!(" (type {})", self.ranked.shown_weight(typed.figure)));
            let pool = self.pool_name(switch.node);
            format!("from {from} to {} of {pool}{}", exact_percentage(share), typed.unwrap_or_default())
        })
    }

    /// What a node's share is a share of.
    pub fn pool_name(&self, node: usize) -> &str {
        self.dials[node].pool.node.map_or("the total weight", |category| self.ranked.name_of(category))
    }

    fn sentence(&self, switch: &Switch, stated: Option<Stated>, movement: impl Fn(Number) -> String) -> String {
        let criterion = self.ranked.name_of(switch.node);
        match stated {
            None => format!(
                "{} comes closest when {criterion} has about {} of {}",
                self.name(switch.rival),
                switch.share.percent(0),
                self.pool_name(switch.node)
            ),
            Some(stated) if stated.figure.is_zero() => {
                format!("{} only if {criterion} is given no weight", self.upset(&stated))
            }
            Some(stated) => {
                let way = if self.is_above(switch) { "rises" } else { "falls" };
                format!("{} if {criterion} {way} {}", self.upset(&stated), movement(stated.figure))
            }
        }
    }
}

/// A share as a percentage with every digit.
pub fn exact_percentage(share: Number) -> String {
    share.percent(share.places().saturating_sub(2))
}
