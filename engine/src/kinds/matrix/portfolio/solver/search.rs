//! Branch and bound.

use super::choices::Choices;
use super::effort::Effort;
use super::problem::{Budget, Measure, Problem, Set, members};
use super::relaxation::Relaxation;
use super::whole::Whole;

/// A value nearer than this to a whole number is taken for it.
const NEARLY: f64 = 1e-6;
/// How many items the first search for a good set leaves open.
const FIRST_CORE: usize = 12;

pub struct Best {
    pub set: Set,
    /// `None` if no set is worth more. Otherwise none is worth more than this, as a multiple of the value furthest from 0.
    pub ceiling: Option<f64>,
    /// Whether it is also proved that none of the same value uses less of the first budget.
    pub is_proved: bool,
}

impl Problem {
    /// The musts have to fit the budgets.
    pub fn best(&self, effort: &mut Effort) -> Best {
        self.best_within(self.budgets[0].limit, self.least.clone(), effort)
    }

    /// With another first budget, which `start` fits.
    pub(super) fn best_within(&self, limit: Whole, start: Set, effort: &mut Effort) -> Best {
        let (set, ceiling) = self.most_value(limit, start, effort);
        if ceiling.is_some() {
            let largest = self.values.amounts.iter().fold(1.0, |largest, amount| amount.to_f64().abs().max(largest));
            return Best { set, ceiling: ceiling.map(|ceiling| ceiling / largest), is_proved: false };
        }
        let (set, is_proved) = self.least_cost(self.values.total(&set) - self.values.tie, set, effort);
        Best { set: self.with_earliest(set), ceiling, is_proved }
    }

    pub(super) fn most_value(&self, limit: Whole, start: Set, effort: &mut Effort) -> (Set, Option<f64>) {
        let mut limits = self.budgets.clone();
        limits[0].limit = limit;
        Search::run(self, &self.values, &limits, start, effort)
    }

    /// The cheapest set that is worth `value`, as `start` is, and whether that is proved.
    pub(super) fn least_cost(&self, value: Whole, start: Set, effort: &mut Effort) -> (Set, bool) {
        let (mut limits, costs) = (self.budgets.clone(), &self.budgets[0].costs);
        limits[0].limit = costs.total(&start);
        limits.push(Budget { costs: self.values.negated(), limit: -value });
        let (set, ceiling) = Search::run(self, &costs.negated(), &limits, start, effort);
        (set, ceiling.is_none())
    }
}

struct Search<'a> {
    problem: &'a Problem,
    objective: &'a Measure,
    limits: &'a [Budget],
    /// What the objective is divided by in the relaxation.
    unit: f64,
    best: Set,
    /// What a set must reach to be better,
    goal: Whole,
    /// and the same in the relaxation.
    enough: f64,
    choices: Choices<'a>,
}

impl<'a> Search<'a> {
    /// The best set found, and a bound on the objective if there may be a better one.
    fn run(
        problem: &'a Problem,
        objective: &'a Measure,
        limits: &'a [Budget],
        start: Set,
        effort: &mut Effort,
    ) -> (Set, Option<f64>) {
        let choices = Choices::new(problem);
        let mut search =
            Self { problem, objective, limits, unit: 1.0, best: Set::new(), goal: Whole::ZERO, enough: 0.0, choices };
        let mut relaxation = search.relax(effort);
        search.keep(start);
        let bound = search.solve(&mut relaxation, effort);
        let is_open = effort.is_spent() && bound >= search.enough;
        (problem.without_idle(search.best), is_open.then_some(bound * search.unit))
    }

    /// Settles what the musts and the budgets alone decide, and relaxes the rest.
    fn relax(&mut self, effort: &mut Effort) -> Relaxation {
        let (problem, count) = (self.problem, self.problem.least.len());
        for item in members(&problem.least) {
            self.choices.make(item, true);
        }
        let budgets = &self.limits[..problem.budgets.len()];
        let left: Vec<Whole> = budgets.iter().map(|budget| budget.limit - budget.costs.total(&problem.least)).collect();
        for item in (0..count).filter(|&item| !problem.least[item]) {
            if problem.barred[item]
                || budgets.iter().zip(&left).any(|(budget, left)| budget.costs.amounts[item] > *left)
            {
                self.choices.make(item, false);
            }
        }
        // An item that is out counts as 0, so that a huge one does not make all others look alike.
        let near_one = |measure: &Measure| {
            let amount =
                |item: usize| if self.choices.of(item) == Some(false) { 0.0 } else { measure.amounts[item].to_f64() };
            let amounts: Vec<f64> = (0..count).map(amount).collect();
            let unit = amounts.iter().fold(1.0, |unit, amount| amount.abs().max(unit));
            (amounts.iter().map(|amount| amount / unit).collect::<Vec<f64>>(), unit)
        };
        let (gains, unit) = near_one(self.objective);
        let mut relaxation = Relaxation::new(gains, &problem.rules);
        for Budget { costs, limit } in self.limits {
            let (weights, unit) = near_one(costs);
            relaxation.limit(&weights, (limit.to_f64() / unit).min(count as f64 + 1.0));
        }
        effort.spend(30 * count * (self.limits.len() + 1));
        self.unit = unit;
        relaxation
    }

    /// Returns the bound that it starts from.
    fn solve(&mut self, relaxation: &mut Relaxation, effort: &mut Effort) -> f64 {
        // Many rules can take all the effort, so there is first a set and a bound that make do with the budgets.
        let mut bound = f64::INFINITY;
        for heeds_rules in [false, true] {
            let enough = if heeds_rules { self.enough } else { f64::INFINITY };
            bound = effort.part(2, |effort| relaxation.bound(&self.choices, enough, effort));
            if bound < self.enough {
                return bound;
            }
            self.fill(relaxation, effort);
        }
        let net_gains = relaxation.net_gains.clone();
        let mut open: Vec<usize> = self.choices.open().collect();

        // Good sets differ from the relaxation's in items that it is nearly indifferent to, so those are tried first.
        let is_in: Set = (0..self.problem.least.len()).map(|item| relaxation.value(item) > 0.5).collect();
        let is_whole = |item: usize| fraction(relaxation.value(item)) <= NEARLY;
        open.sort_by(|&a, &b| is_whole(a).cmp(&is_whole(b)).then(net_gains[a].abs().total_cmp(&net_gains[b].abs())));
        let mut core = FIRST_CORE.max(open.partition_point(|&item| !is_whole(item)));
        while !effort.is_spent()
            && open.get(core * 3 / 2).is_some_and(|&item| bound - net_gains[item].abs() >= self.enough)
        {
            let mark = self.choices.mark();
            for &item in open[core..].iter().rev() {
                let mark = self.choices.mark();
                if !self.choices.make(item, is_in[item]) {
                    self.choices.undo(mark);
                }
            }
            let mut narrowed = relaxation.narrowed(&self.choices, effort);
            let is_finished = effort.part(4, |effort| {
                self.explore(&mut narrowed, effort);
                !effort.is_spent()
            });
            self.choices.undo(mark);
            core = if is_finished { core * 3 / 2 } else { open.len() };
        }
        self.explore(relaxation, effort);
        bound
    }

    /// Takes each item in turn that fits, with all that it requires: first where they pay their way, then any.
    fn fill(&mut self, relaxation: &Relaxation, effort: &mut Effort) {
        let (mark, net_gains) = (self.choices.mark(), &relaxation.net_gains);
        let mut used: Vec<Whole> = self.limits.iter().map(|limit| limit.costs.total(&self.problem.least)).collect();
        let mut order: Vec<usize> =
            self.choices.open().filter(|&item| self.objective.amounts[item] > Whole::ZERO).collect();
        let merit = |item: usize| relaxation.value(item) + net_gains[item];
        order.sort_by(|&a, &b| merit(b).total_cmp(&merit(a)));
        for (must_pay, &item) in [true, false].into_iter().flat_map(|pass| order.iter().map(move |item| (pass, item))) {
            let before = self.choices.mark();
            let is_allowed = self.choices.make(item, true);
            let added = || self.choices.chosen_since(before);
            let total = |measure: &Measure| added().map(|item| measure.amounts[item]).sum::<Whole>();
            let pays = !must_pay || added().map(|item| net_gains[item]).sum::<f64>() > -NEARLY;
            let fits = self.limits.iter().zip(&used).all(|(limit, used)| *used + total(&limit.costs) <= limit.limit);
            effort.spend(10 * (self.choices.mark() - before + 1) * self.limits.len());
            if is_allowed && pays && fits && total(self.objective) > Whole::ZERO {
                self.limits.iter().zip(&mut used).for_each(|(limit, used)| *used = *used + total(&limit.costs));
            } else {
                self.choices.undo(before);
            }
        }
        self.offer(self.choices.chosen(), effort);
        self.choices.undo(mark);
    }

    /// Finds the best set that agrees with the choices so far, if that is better than the best known.
    fn explore(&mut self, relaxation: &mut Relaxation, effort: &mut Effort) {
        let mark = self.choices.mark();
        while let Some(next) = self.next_step(relaxation, effort) {
            match next {
                Step::Narrow => {
                    self.explore(&mut relaxation.narrowed(&self.choices, effort), effort);
                    break;
                }
                Step::Count(count) => {
                    self.split_count(relaxation, count, effort);
                    break;
                }
                Step::Item(item, is_chosen) => {
                    let before = self.choices.mark();
                    if self.choices.branch(item, is_chosen, &relaxation.items) {
                        self.explore(relaxation, effort);
                    }
                    self.choices.undo(before);
                    if !self.choices.branch(item, !is_chosen, &relaxation.items) {
                        break;
                    }
                }
            }
        }
        self.choices.undo(mark);
    }

    /// Where values follow costs, most of the relaxation's lead comes from choosing, say, 50.6 items.
    fn split_count(&mut self, relaxation: &mut Relaxation, count: f64, effort: &mut Effort) {
        let [low, high] = *relaxation.count_bounds();
        let mut sides = [[low, count.floor()], [count.floor() + 1.0, high]];
        if count - count.floor() > 0.5 {
            sides.reverse();
        }
        for side in sides {
            *relaxation.count_bounds() = side;
            self.explore(relaxation, effort);
        }
        *relaxation.count_bounds() = [low, high];
    }

    /// `None` if nothing better is left here.
    fn next_step(&mut self, relaxation: &mut Relaxation, effort: &mut Effort) -> Option<Step> {
        if effort.is_spent() {
            return None;
        }
        effort.spend(12 * relaxation.items.len() + 100 + self.choices.take_steps());
        let bound = relaxation.bound(&self.choices, self.enough, effort);
        if bound < self.enough {
            return None;
        }
        let size = relaxation.items.len();
        let places = || 0..size;
        if places().all(|place| fraction(relaxation.value(place)) <= NEARLY) {
            let mut set: Set = self.choices.chosen();
            places().for_each(|place| set[relaxation.items[place]] = relaxation.value(place) > 0.5);
            self.offer(set, effort);
            if bound < self.enough {
                return None;
            }
        }
        // An item whose other choice would cost more than there is to spare is settled.
        for (&item, &gain) in relaxation.items.iter().zip(&relaxation.net_gains) {
            if self.choices.of(item).is_none()
                && bound - gain.abs() < self.enough
                && !self.choices.make(item, gain > 0.0)
            {
                return None;
            }
        }
        let open = || places().filter(|&place| self.choices.of(relaxation.items[place]).is_none());
        if open().next().is_none() {
            self.offer(self.choices.chosen(), effort);
            return None;
        }
        if relaxation.is_worth_narrowing(&self.choices) {
            return Some(Step::Narrow);
        }
        let (count, [low, high]) = (relaxation.value(relaxation.count()), *relaxation.count_bounds());
        if fraction(count) > NEARLY && low < count && count < high {
            return Some(Step::Count(count));
        }
        let stakes =
            |place: usize| if fraction(relaxation.value(place)) > NEARLY { relaxation.stakes(place) } else { 0.0 };
        let open = (0..relaxation.items.len()).filter(|&place| self.choices.of(relaxation.items[place]).is_none());
        let (place, _) = open.map(|place| (place, stakes(place))).max_by(|a, b| a.1.total_cmp(&b.1))?;
        Some(Step::Item(relaxation.items[place], relaxation.value(place) > 0.5))
    }

    fn offer(&mut self, set: Set, effort: &mut Effort) {
        effort.spend(4 * set.len() * (self.limits.len() + 2));
        let fits = |limit: &Budget| limit.costs.total(&set) <= limit.limit;
        if self.objective.total(&set) >= self.goal && self.limits.iter().all(fits) && self.problem.rules.allow(&set) {
            self.keep(set);
        }
    }

    fn keep(&mut self, set: Set) {
        self.goal = self.objective.total(&set) + self.objective.step();
        self.enough = self.goal.to_f64() / self.unit;
        self.best = set;
    }
}

enum Step {
    Narrow,
    /// Go on with fewer items than this, and with more.
    Count(f64),
    /// Go on with this choice, and then with the other.
    Item(usize, bool),
}

/// How far from the nearest whole number.
fn fraction(value: f64) -> f64 {
    let part = (value - (value as i32) as f64).abs();
    part.min(1.0 - part)
}
