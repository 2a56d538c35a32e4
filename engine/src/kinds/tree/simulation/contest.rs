//! Which strategy wins each draw, and what always knowing that would be worth.

use crate::uncertain::draws::{BLOCK, Moments};

/// Values this close, as a fraction of the largest beside them, are level.
const TIE: f64 = 1e-12;

/// All the places of some gains, best first, and how many are level with the best. Those keep their order.
pub(super) fn ranked(gains: &[f64]) -> (Vec<usize>, usize) {
    let best = gains.iter().copied().fold(f64::MIN, f64::max);
    let least = best - TIE * gains.iter().map(|gain| gain.abs()).fold(0.0, f64::max);
    let (mut order, mut others): (Vec<usize>, Vec<usize>) = (0..gains.len()).partition(|&at| gains[at] >= least);
    let leaders = order.len();
    others.sort_by(|&a, &b| gains[b].total_cmp(&gains[a]));
    order.extend(others);
    (order, leaders)
}

pub(super) struct Contest {
    /// The strategy with the best mean.
    pub leader: usize,
    /// For each strategy, its share of each draw's win.
    pub wins: Vec<Moments>,
    /// By how much each draw's best beats the leader.
    pub regret: Moments,
}

fn larger(a: f64, b: f64) -> f64 {
    if b > a { b } else { a }
}

impl Contest {
    /// `fill` is given a strategy and a first draw, and writes its gains from there on.
    pub fn over(draws: usize, means: &[f64], fill: impl Fn(usize, usize, &mut [f64])) -> Self {
        let leader = ranked(means).0[0];
        let mut contest = Self { leader, wins: vec![Moments::default(); means.len()], regret: Moments::default() };
        let mut gains = vec![Vec::new(); means.len()];
        for start in (0..draws).step_by(BLOCK) {
            for (strategy, own) in gains.iter_mut().enumerate() {
                own.resize(BLOCK.min(draws - start), 0.0);
                fill(strategy, start, own);
            }
            contest.add_block(&gains);
        }
        contest
    }

    fn add_block(&mut self, gains: &[Vec<f64>]) {
        let count = gains[0].len();
        let (mut best, mut size, mut winners) = (vec![f64::MIN; count], vec![0.0; count], vec![0.0; count]);
        for own in gains {
            for ((best, size), gain) in best.iter_mut().zip(&mut size).zip(own) {
                (*best, *size) = (larger(*best, *gain), larger(*size, gain.abs()));
            }
        }
        let least: Vec<f64> = best.iter().zip(&size).map(|(best, size)| best - TIE * size).collect();
        let won = |gain: &f64, least: &f64| if gain >= least { 1.0 } else { 0.0 };
        for own in gains {
            winners.iter_mut().zip(own).zip(&least).for_each(|((winners, gain), least)| *winners += won(gain, least));
        }
        let shares: Vec<f64> = winners.iter().map(|winners| 1.0 / winners).collect();
        for (wins, own) in self.wins.iter_mut().zip(gains) {
            wins.add_block(own.iter().zip(&least).zip(&shares).map(|((gain, least), share)| share * won(gain, least)));
        }
        self.regret.add_block(best.iter().zip(&gains[self.leader]).map(|(best, gain)| best - gain));
    }
}
