//! The choices that a search has made so far, with all that the rules make of them.

use super::problem::{Problem, Set};

pub struct Choices<'a> {
    problem: &'a Problem,
    choices: Vec<Option<bool>>,
    /// The items that have a choice, in the order in which they got it.
    trail: Vec<usize>,
    steps: usize,
}

impl<'a> Choices<'a> {
    pub fn new(problem: &'a Problem) -> Self {
        Self { problem, choices: vec![None; problem.least.len()], trail: Vec::new(), steps: 0 }
    }

    pub fn of(&self, item: usize) -> Option<bool> {
        self.choices[item]
    }

    pub fn open(&self) -> impl Iterator<Item = usize> {
        (0..self.choices.len()).filter(|&item| self.choices[item].is_none())
    }

    pub fn chosen(&self) -> Set {
        self.choices.iter().map(|choice| *choice == Some(true)).collect()
    }

    /// Where `undo` can go back to.
    pub fn mark(&self) -> usize {
        self.trail.len()
    }

    pub fn chosen_since(&self, mark: usize) -> impl Iterator<Item = usize> {
        self.trail[mark..].iter().copied().filter(|&item| self.choices[item] == Some(true))
    }

    /// The steps of effort since it was last asked.
    pub fn take_steps(&mut self) -> usize {
        std::mem::take(&mut self.steps)
    }

    /// Chooses, and does the same with those `among` that are plainly better or worse.
    pub fn branch(&mut self, item: usize, is_chosen: bool, among: &[usize]) -> bool {
        let problem = self.problem;
        let follows =
            |other: &&usize| if is_chosen { problem.replaces(**other, item) } else { problem.replaces(item, **other) };
        self.make(item, is_chosen) && among.iter().filter(follows).all(|&other| self.make(other, is_chosen))
    }

    /// Makes a choice and all that the rules make of it. False if that goes against an earlier one.
    pub fn make(&mut self, item: usize, is_chosen: bool) -> bool {
        let (problem, mut next) = (self.problem, self.trail.len());
        let mut agrees = self.set(item, is_chosen);
        while let Some(&item) = self.trail.get(next).filter(|_| agrees) {
            agrees = if self.choices[item] == Some(true) {
                let mut rivals = problem.lists[item].iter().flat_map(|&list| &problem.rules.excludes[list]);
                problem.rules.requires[item].iter().all(|&needed| self.set(needed, true))
                    && rivals.all(|&rival| rival == item || self.set(rival, false))
            } else {
                problem.required_by[item].iter().all(|&other| self.set(other, false))
            };
            next += 1;
        }
        agrees
    }

    fn set(&mut self, item: usize, is_chosen: bool) -> bool {
        self.steps += 2;
        if self.choices[item].is_none() {
            self.choices[item] = Some(is_chosen);
            self.trail.push(item);
        }
        self.choices[item] == Some(is_chosen)
    }

    pub fn undo(&mut self, mark: usize) {
        self.trail.drain(mark..).for_each(|item| self.choices[item] = None);
    }
}
