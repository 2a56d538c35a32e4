//! The two distillations. They only compare credibilities, so each is replaced by its level: 0 for 0,
//! and up from there.

use crate::base::number::{Computed, Number};
use crate::base::work::Work;
use crate::kinds::matrix::methods::searched::{NOISE, whole};

struct Levels {
    count: usize,
    of_pair: Vec<u32>,
    /// The level of a pair whose credibility clearly exceeds that of its reverse, and 0 for the others.
    of_clear_pair: Vec<u32>,
    /// For each level, how many are below it by more than its margin.
    clearly_below: Vec<u32>,
    /// Every pair with its level, the highest first.
    falling: Vec<(u32, [u16; 2])>,
}

/// A credibility less the margin by which it must exceed another to count as greater: L - (0.3 - 0.15 L).
fn less_margin(credibility: Number) -> Computed {
    credibility.times(Number::new(115, 2))?.minus(Number::new(3, 1))
}

impl Levels {
    fn of(credibility: &[Vec<Number>]) -> Computed<Self> {
        let count = credibility.len();
        let pairs = (0..count as u16).flat_map(|a| (0..count as u16).map(move |b| [a, b]));
        let mut order: Vec<(i128, [u16; 2])> =
            credibility.iter().flatten().map(|own| -whole(*own)).zip(pairs).collect();
        order.sort_unstable_by_key(|(value, _)| *value);
        let (mut values, mut falling) = (Vec::<i128>::new(), Vec::with_capacity(order.len()));
        for (value, pair) in order {
            values.extend(values.last().is_none_or(|highest| highest + value > NOISE).then_some(-value));
            falling.push((values.len() as u32, pair));
        }
        values.reverse();
        let mut of_pair = vec![0; falling.len()];
        for (level, [a, b]) in &mut falling {
            *level = values.len() as u32 - *level;
            of_pair[usize::from(*a) * count + usize::from(*b)] = *level;
        }
        let (mut clearly_below, mut below) = (Vec::with_capacity(values.len()), 0);
        for value in &values {
            let edge = whole(less_margin(Number::from_units(*value, 28)?)?);
            below += values[below..].iter().take_while(|other| edge - **other > NOISE).count();
            clearly_below.push(below as u32);
        }
        let clear = |(pair, &level): (usize, &u32)| {
            let reverse = of_pair[pair % count * count + pair / count];
            if reverse < clearly_below[level as usize] { level } else { 0 }
        };
        Ok(Self {
            count,
            of_clear_pair: of_pair.iter().enumerate().map(clear).collect(),
            of_pair,
            clearly_below,
            falling,
        })
    }

    /// The highest level within a group that is under `limit`.
    fn highest(&self, group: &[usize], limit: u32) -> u32 {
        let of_row = |row: &[u32]| group.iter().map(|&b| if row[b] < limit { row[b] } else { 0 }).max();
        group.iter().filter_map(|&a| of_row(&self.of_pair[a * self.count..])).max().unwrap_or(0)
    }

    /// The best of a group that stands level at `cut` if `sign` is 1, and the worst if it is -1.
    fn extreme(&self, mut group: Vec<usize>, mut cut: u32, sign: i32) -> Vec<usize> {
        while group.len() > 1 && cut > 0 {
            cut = self.highest(&group, self.clearly_below[cut as usize]);
            let mut standing = vec![0; self.count];
            for &a in &group {
                let (row, mut wins) = (&self.of_clear_pair[a * self.count..], 0);
                for &b in &group {
                    let beats = i32::from(row[b] > cut) * sign;
                    (wins, standing[b]) = (wins + beats, standing[b] - beats);
                }
                standing[a] += wins;
            }
            let top = group.iter().map(|&option| standing[option]).max();
            group.retain(|&option| Some(standing[option]) == top);
        }
        group
    }

    /// For each option, how many classes were taken out before its own.
    fn run(&self, sign: i32, work: Work) -> Computed<Vec<usize>> {
        const UNPLACED: usize = usize::MAX;
        let (mut unplaced, mut turns): (Vec<usize>, _) = ((0..self.count).collect(), vec![UNPLACED; self.count]);
        let beats = |a: usize, b: usize, cut: u32| i32::from(self.of_clear_pair[a * self.count + b] > cut) * sign;
        // As options are taken out, each turn's first cut can only fall. So the standings at that cut are carried on,
        // and each pair is looked at once: `from_top` and `from_cut` are the pairs that have not been passed yet.
        let (mut standing, mut from_top, mut from_cut) = (vec![0; self.count], &self.falling[..], &self.falling[..]);
        for turn in 0..self.count {
            work.reach(self.count - unplaced.len(), self.count)?;
            let is_open = |pair: [u16; 2]| pair.iter().all(|&option| turns[usize::from(option)] == UNPLACED);
            from_top = &from_top[from_top.iter().take_while(|(_, pair)| !is_open(*pair)).count()..];
            let Some(&(highest, _)) = from_top.first() else { break };
            let limit = self.clearly_below[highest as usize];
            let mut cut = 0;
            while let Some((&(level, pair), rest)) = from_cut.split_first() {
                if is_open(pair) && level < limit {
                    cut = level;
                    break;
                }
                let [a, b] = pair.map(usize::from);
                let win = if is_open(pair) { beats(a, b, 0) } else { 0 };
                (standing[a], standing[b]) = (standing[a] + win, standing[b] - win);
                from_cut = rest;
            }
            let top = unplaced.iter().map(|&option| standing[option]).max();
            let leading = unplaced.iter().copied().filter(|&option| Some(standing[option]) == top).collect();
            for taken in self.extreme(leading, cut, sign) {
                turns[taken] = turn;
                unplaced
                    .iter()
                    .for_each(|&other| standing[other] += beats(taken, other, cut) - beats(other, taken, cut));
            }
            unplaced.retain(|&option| turns[option] == UNPLACED);
        }
        Ok(turns)
    }
}

/// Each option's class in the descending run and in the ascending one, from 0 for the best.
pub fn classes(credibility: &[Vec<Number>], work: Work) -> Computed<Vec<[usize; 2]>> {
    let levels = Levels::of(credibility)?;
    let (from_best, from_worst) = (levels.run(1, work.part(1, 3))?, levels.run(-1, work.part(2, 3))?);
    let last = from_worst.iter().copied().max().unwrap_or(0);
    Ok(from_best.into_iter().zip(from_worst).map(|(down, up)| [down, last - up]).collect())
}
