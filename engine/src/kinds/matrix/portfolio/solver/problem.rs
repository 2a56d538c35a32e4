//! What is to be solved, and what follows from its rules alone.

use super::whole::Whole;

/// Whether each item is chosen.
pub type Set = Vec<bool>;

/// Something that adds up over the chosen items.
#[derive(Clone)]
pub struct Measure {
    pub amounts: Vec<Whole>,
    /// How far apart two totals may be and still be equal.
    pub tie: Whole,
}

#[derive(Clone)]
pub struct Budget {
    /// None is negative.
    pub costs: Measure,
    pub limit: Whole,
}

#[derive(Debug, Clone, Default)]
pub struct Rules {
    /// For each item, the others that it cannot go without.
    pub requires: Vec<Vec<usize>>,
    /// At most one of each is chosen. None has an item twice.
    pub excludes: Vec<Vec<usize>>,
}

pub struct Problem {
    pub values: Measure,
    /// At least one.
    pub(super) budgets: Vec<Budget>,
    /// The musts and all that they require, which break no rule.
    pub(super) least: Set,
    /// Items that are never chosen.
    pub(super) barred: Set,
    pub(super) rules: Rules,
    pub(super) required_by: Vec<Vec<usize>>,
    /// For each item, the lists of `excludes` that it is in.
    pub(super) lists: Vec<Vec<usize>>,
    /// Whether one item can always take another's place, at no loss and no more cost.
    replaces: Vec<Set>,
}

impl Measure {
    pub fn total(&self, set: &[bool]) -> Whole {
        members(set).map(|item| self.amounts[item]).sum()
    }

    /// The least by which two unequal totals differ.
    pub(super) fn step(&self) -> Whole {
        self.tie + Whole::ONE
    }

    pub(super) fn negated(&self) -> Self {
        Self { amounts: self.amounts.iter().map(|amount| -*amount).collect(), tie: self.tie }
    }
}

pub(super) fn members(set: &[bool]) -> impl Iterator<Item = usize> {
    (0..set.len()).filter(|&item| set[item])
}

impl Rules {
    /// An item and all that it requires at any remove, less those that `set` has, to which they are added.
    pub fn take(&self, item: usize, set: &mut [bool]) -> Vec<usize> {
        let mut added = Vec::new();
        let mut waiting = vec![item];
        while let Some(next) = waiting.pop() {
            if !std::mem::replace(&mut set[next], true) {
                added.push(next);
                waiting.extend(self.requires[next].iter().filter(|needed| !set[**needed]));
            }
        }
        added
    }

    /// The first list of which a set has more than one.
    pub fn clash(&self, set: &[bool]) -> Option<usize> {
        self.excludes.iter().position(|list| list.iter().filter(|item| set[**item]).nth(1).is_some())
    }

    pub(super) fn allow(&self, set: &[bool]) -> bool {
        self.clash(set).is_none() && members(set).all(|item| self.requires[item].iter().all(|needed| set[*needed]))
    }

    /// Three items that exclude each other in pairs are better known as one list, or half of each seems to fit.
    fn with_longest_lists(self) -> Self {
        let count = self.requires.len();
        let (mut rivals, mut listed) = (vec![vec![false; count]; count], vec![vec![false; count]; count]);
        let mark = |pairs: &mut [Set], list: &[usize]| {
            list.iter().for_each(|&a| list.iter().for_each(|&b| pairs[a][b] |= a != b));
        };
        self.excludes.iter().for_each(|list| mark(&mut rivals, list));
        let mut excludes = Vec::new();
        for mut list in self.excludes {
            if list.iter().all(|&a| list.iter().all(|&b| a == b || listed[a][b])) {
                continue;
            }
            for other in members(&rivals[list[0]]) {
                if list.iter().all(|&item| rivals[other][item]) {
                    list.push(other);
                }
            }
            mark(&mut listed, &list);
            excludes.push(list);
        }
        Self { excludes, ..self }
    }
}

impl Problem {
    /// `least` must keep the rules and have nothing that is barred.
    pub fn new(values: Measure, budgets: Vec<Budget>, rules: Rules, least: Set, barred: Set) -> Self {
        let (count, rules) = (least.len(), rules.with_longest_lists());
        let (mut required_by, mut lists) = (vec![Vec::new(); count], vec![Vec::new(); count]);
        for (item, needed) in rules.requires.iter().enumerate() {
            needed.iter().for_each(|&needed| required_by[needed].push(item));
        }
        for (index, list) in rules.excludes.iter().enumerate() {
            list.iter().for_each(|&item| lists[item].push(index));
        }
        let mut problem = Self { values, budgets, least, barred, rules, required_by, lists, replaces: Vec::new() };
        problem.replaces = (0..count).map(|a| (0..count).map(|b| problem.can_replace(a, b)).collect()).collect();
        problem
    }

    /// Of two that are alike in everything, the earlier replaces the later.
    fn can_replace(&self, a: usize, b: usize) -> bool {
        let is_as_good = |a: usize, b: usize| {
            self.values.amounts[a] >= self.values.amounts[b]
                && self.budgets.iter().all(|budget| budget.costs.amounts[a] <= budget.costs.amounts[b])
        };
        let can_come = !self.barred[a] && self.rules.requires[a].is_empty() && self.lists[a].is_empty();
        let can_go = !self.least[b] && self.required_by[b].is_empty();
        can_come && can_go && is_as_good(a, b) && (a < b || !is_as_good(b, a))
    }

    /// If so, some best set has `a` wherever it has `b`.
    pub(super) fn replaces(&self, a: usize, b: usize) -> bool {
        self.replaces[a][b]
    }

    /// The same set, but that of items which are alike it has the earliest.
    pub(super) fn with_earliest(&self, mut set: Set) -> Set {
        for item in (0..set.len()).rev() {
            if set[item]
                && let Some(earlier) = (0..item).find(|&other| !set[other] && self.replaces(other, item))
            {
                set.swap(earlier, item);
            }
        }
        set
    }

    /// The same set less what is worth nothing and is not needed.
    pub(super) fn without_idle(&self, mut set: Set) -> Set {
        let mut needed = self.least.clone();
        for item in members(&set).filter(|&item| self.values.amounts[item] > Whole::ZERO) {
            self.rules.take(item, &mut needed);
        }
        set.iter_mut().zip(needed).for_each(|(is_chosen, is_needed)| *is_chosen &= is_needed);
        set
    }
}
