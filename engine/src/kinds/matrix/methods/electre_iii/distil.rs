//! The two distillations. They only compare credibilities, so each is replaced by its level: 0 for 0,
//! and up from there.

use crate::base::number::{Computed, Number, Tolerance};
use crate::base::work::Work;

struct Levels {
    count: usize,
    of_pair: Vec<u32>,
    /// The level of a pair whose credibility clearly exceeds that of its reverse, and 0 for the others.
    of_clear_pair: Vec<u32>,
    /// For each level, how many are below it by more than its margin.
    clearly_below: Vec<u32>,
}

/// A credibility less the margin by which it must exceed another to count as greater: L - (0.3 - 0.15 L).
fn less_margin(credibility: Number) -> Computed {
    credibility.times(Number::new(115, 2))?.minus(Number::new(3, 1))
}

impl Levels {
    fn of(credibility: &[Vec<Number>]) -> Computed<Self> {
        let (count, flat) = (credibility.len(), credibility.concat());
        let (mut values, mut of_pair) = (Vec::new(), vec![0; flat.len()]);
        for tied in Tolerance::UNIT.rank(&flat).chunk_by(|a, b| a.rank == b.rank).rev() {
            tied.iter().for_each(|place| of_pair[place.index] = values.len() as u32);
            values.push(flat[tied[0].index]);
        }
        let below = |value: &Number| {
            let edge = less_margin(*value)?;
            Ok(values.partition_point(|other| Tolerance::UNIT.exceeds(edge, *other)) as u32)
        };
        let clearly_below: Vec<u32> = values.iter().map(below).collect::<Computed<_>>()?;
        let clear = |(pair, &level): (usize, &u32)| {
            let reverse = of_pair[pair % count * count + pair / count];
            if reverse < clearly_below[level as usize] { level } else { 0 }
        };
        Ok(Self { count, of_clear_pair: of_pair.iter().enumerate().map(clear).collect(), of_pair, clearly_below })
    }

    /// The highest level within a group that is under `limit`.
    fn highest(&self, group: &[usize], limit: u32) -> u32 {
        let of_row = |row: &[u32]| group.iter().map(|&b| if row[b] < limit { row[b] } else { 0 }).max();
        group.iter().filter_map(|&a| of_row(&self.of_pair[a * self.count..])).max().unwrap_or(0)
    }

    /// The best of a group if `sign` is 1, and the worst if it is -1.
    fn extreme(&self, mut group: Vec<usize>, sign: i32) -> Vec<usize> {
        let mut cut = self.highest(&group, u32::MAX);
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
        let (mut unplaced, mut turns): (Vec<usize>, _) = ((0..self.count).collect(), vec![usize::MAX; self.count]);
        for turn in 0..self.count {
            work.reach(self.count - unplaced.len(), self.count)?;
            self.extreme(unplaced.clone(), sign).into_iter().for_each(|option| turns[option] = turn);
            unplaced.retain(|&option| turns[option] > turn);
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
