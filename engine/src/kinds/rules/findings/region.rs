//! Sets of inputs as boxes: on each axis, some runs of its values.

use std::collections::BTreeSet;
use std::ops::{ControlFlow, Range};

use crate::base::work::Work;

/// Ascending, and never touching.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Runs(Vec<Range<usize>>);

pub type Region = Vec<Runs>;

impl Runs {
    pub fn iter(&self) -> impl Iterator<Item = usize> + Clone {
        self.0.iter().cloned().flatten()
    }

    pub fn ranges(&self) -> impl Iterator<Item = Range<usize>> {
        self.0.iter().cloned()
    }

    fn shared<'a>(&'a self, other: &'a Self) -> impl Iterator<Item = Range<usize>> + 'a {
        self.0.iter().flat_map(|own| {
            let later = &other.0[other.0.partition_point(|run| run.end <= own.start)..];
            later.iter().take_while(|run| run.start < own.end).map(|run| run.start.max(own.start)..run.end.min(own.end))
        })
    }

    pub fn and(&self, other: &Self) -> Self {
        self.shared(other).collect()
    }

    pub fn covers(&self, other: &Self) -> bool {
        other.shared(self).eq(other.0.iter().cloned())
    }

    /// One run over all of these.
    pub fn hull<'a>(all: impl Iterator<Item = &'a Self> + Clone) -> Self {
        let start = all.clone().filter_map(|runs| Some(runs.0.first()?.start)).min().unwrap_or(0);
        std::iter::once(start..all.filter_map(|runs| Some(runs.0.last()?.end)).max().unwrap_or(0)).collect()
    }
}

/// From ascending runs.
impl FromIterator<Range<usize>> for Runs {
    fn from_iter<I: IntoIterator<Item = Range<usize>>>(runs: I) -> Self {
        let mut joined: Vec<Range<usize>> = Vec::new();
        for run in runs.into_iter().filter(|run| !run.is_empty()) {
            match joined.last_mut() {
                Some(last) if last.end == run.start => last.end = run.end,
                _ => joined.push(run),
            }
        }
        Self(joined)
    }
}

pub fn meet(a: &Region, b: &Region) -> bool {
    a.iter().zip(b).all(|(a, b)| a.shared(b).next().is_some())
}

pub fn common(a: &Region, b: &Region) -> Region {
    a.iter().zip(b).map(|(a, b)| a.and(b)).collect()
}

/// Makes `region` take in `next`, if that only carries it further along one axis.
pub fn extend(region: &mut Region, next: &Region) -> bool {
    let mut differing = region.iter_mut().zip(next).filter(|(own, next)| own != next);
    let (Some((own, next)), None) = (differing.next(), differing.next()) else { return false };
    let abuts = own.0.last().map(|run| run.end) == next.0.first().map(|run| run.start);
    if abuts {
        *own = own.0.iter().chain(&next.0).cloned().collect();
    }
    abuts
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Stop {
    Enough,
    OverBudget,
}

/// Comparisons of two runs that are left to spend.
pub struct Budget<'a> {
    left: usize,
    whole: usize,
    work: Work<'a>,
}

impl<'a> Budget<'a> {
    pub fn new(comparisons: usize, work: Work<'a>) -> Self {
        Self { left: comparisons, whole: comparisons, work }
    }

    /// Cancelled work has nothing left.
    pub fn spend(&mut self, cost: usize) -> ControlFlow<Stop> {
        self.left = self.left.saturating_sub(cost);
        let is_cancelled = self.work.reach(self.whole - self.left, self.whole).is_err();
        if self.left == 0 || is_cancelled { ControlFlow::Break(Stop::OverBudget) } else { ControlFlow::Continue(()) }
    }
}

/// Hands `found` each part of `region` that none of `covers` reaches. Every cover must meet the region.
///
/// It sweeps one axis, and for each stretch looks along the later axes among the covers that span it.
pub fn uncovered(
    region: &mut Region,
    axis: usize,
    covers: &[&Region],
    budget: &mut Budget,
    found: &mut dyn FnMut(&Region, &mut Budget) -> ControlFlow<Stop>,
) -> ControlFlow<Stop> {
    if covers.is_empty() {
        return found(region, budget);
    }
    let Some(whole) = region.get(axis).cloned() else { return ControlFlow::Continue(()) };
    let finishes = |cover: &&Region| cover.iter().zip(&*region).skip(axis + 1).all(|(own, wanted)| own.covers(wanted));
    let finishes: Vec<bool> = covers.iter().map(finishes).collect();
    // The region's own edges come under an index that no cover has.
    let runs =
        covers.iter().enumerate().flat_map(|(index, cover)| cover[axis].shared(&whole).map(move |run| (run, index)));
    let runs = runs.chain(whole.0.iter().map(|run| (run.clone(), covers.len())));
    let mut edges: Vec<(usize, usize)> = runs.flat_map(|(run, index)| [(run.start, index), (run.end, index)]).collect();
    budget.spend(edges.len() * 8 + covers.len() * region.len())?;
    edges.sort_unstable();
    let (mut spanning, mut finishing, mut is_inside) = (BTreeSet::new(), 0, false);
    for pair in edges.windows(2) {
        let ((start, index), (end, _)) = (pair[0], pair[1]);
        match finishes.get(index) {
            None => is_inside = !is_inside,
            Some(finishes) if spanning.insert(index) => finishing += usize::from(*finishes),
            Some(finishes) => {
                spanning.remove(&index);
                finishing -= usize::from(*finishes);
            }
        }
        if is_inside && finishing == 0 && start < end {
            region[axis] = std::iter::once(start..end).collect();
            let spanning: Vec<&Region> = spanning.iter().map(|index| covers[*index]).collect();
            uncovered(region, axis + 1, &spanning, budget, found)?;
        }
    }
    region[axis] = whole;
    ControlFlow::Continue(())
}
