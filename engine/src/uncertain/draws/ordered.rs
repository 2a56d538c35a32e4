//! Where draws stand in order of value, and then of draw number, found without sorting them all.
//!
//! They are counted into even buckets, and only the few buckets that hold a wanted rank are sorted.

use std::cmp::Ordering;

const MOST_BUCKETS: usize = 1 << 13;
/// So many of the first draws show where the buckets should lie.
const SAMPLE: usize = 512;

/// A value and its draw number, which compare as draws are ordered.
type Ranked = (f64, usize);

pub struct Ordered<'a> {
    pub values: &'a [f64],
    low: f64,
    buckets_per_unit: f64,
    /// The rank at which each bucket starts, and then the number of draws.
    starts: Vec<usize>,
}

fn by_rank(a: &Ranked, b: &Ranked) -> Ordering {
    a.partial_cmp(b).unwrap_or(Ordering::Equal)
}

impl<'a> Ordered<'a> {
    pub fn new(values: &'a [f64]) -> Self {
        let mut sample = values[..values.len().min(SAMPLE)].to_vec();
        sample.sort_unstable_by(f64::total_cmp);
        let (tail, buckets) = (sample.len() / 200, (values.len() / 4).clamp(1, MOST_BUCKETS));
        let (low, high) = (sample[tail], sample[sample.len() - 1 - tail]);
        let buckets_per_unit = buckets as f64 / (high - low).max(1e-200);
        let mut ordered = Self { values, low, buckets_per_unit, starts: vec![0; buckets + 1] };
        for &value in values {
            let bucket = ordered.bucket(value);
            ordered.starts[bucket + 1] += 1;
        }
        for bucket in 0..buckets {
            ordered.starts[bucket + 1] += ordered.starts[bucket];
        }
        ordered
    }

    #[inline]
    fn bucket(&self, value: f64) -> usize {
        (((value - self.low) * self.buckets_per_unit) as u32 as usize).min(self.starts.len() - 2)
    }

    /// The draw at each of these ranks, counted from 0.
    pub fn at(&self, ranks: &[usize]) -> Vec<Ranked> {
        let holding = |rank: usize| self.starts.partition_point(|start| *start <= rank) - 1;
        let mut gathered: Vec<Vec<Ranked>> = Vec::new();
        let mut places = vec![None::<u16>; self.starts.len()];
        for &rank in ranks {
            places[holding(rank)].get_or_insert_with(|| {
                gathered.push(Vec::new());
                gathered.len() as u16 - 1
            });
        }
        for (draw, &value) in self.values.iter().enumerate() {
            if let Some(place) = places[self.bucket(value)] {
                gathered[usize::from(place)].push((value, draw));
            }
        }
        gathered.iter_mut().for_each(|bucket| bucket.sort_unstable_by(by_rank));
        let at_rank = |&rank: &usize| {
            let bucket = holding(rank);
            gathered[places[bucket].map_or(0, usize::from)][rank - self.starts[bucket]]
        };
        ranks.iter().map(at_rank).collect()
    }

    /// For each draw, which of so many equal groups it falls in, lowest first.
    pub fn groups(&self, count: usize) -> Vec<u32> {
        let firsts: Vec<usize> = (1..count).map(|group| group * self.values.len() / count).collect();
        let cuts = self.at(&firsts);
        let lowest: Vec<usize> =
            self.starts.iter().map(|start| firsts.partition_point(|first| first < start)).collect();
        let group = |(draw, &value): (usize, &f64)| {
            let bucket = self.bucket(value);
            let within = &cuts[lowest[bucket]..lowest[bucket + 1]];
            (lowest[bucket] + within.partition_point(|cut| *cut <= (value, draw))) as u32
        };
        self.values.iter().enumerate().map(group).collect()
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    fn values() -> impl Strategy<Value = Vec<f64>> {
        let value = prop_oneof![-1e3..1e3, (-2..3).prop_map(f64::from), (0.0..60.0).prop_map(libm::exp)];
        prop_oneof![prop::collection::vec(value, 100..900), Just(vec![7.0; 300])]
    }

    proptest! {
        #[test]
        fn ranks_and_groups_are_those_of_a_full_sort(values in values(), count in 1..20usize) {
            let mut sorted: Vec<Ranked> = values.iter().copied().zip(0..).collect();
            sorted.sort_by(by_rank);
            let ordered = Ordered::new(&values);
            prop_assert_eq!(&ordered.at(&Vec::from_iter(0..values.len())), &sorted);
            let groups = ordered.groups(count);
            for group in 0..count {
                let members = &sorted[group * values.len() / count..(group + 1) * values.len() / count];
                prop_assert!(members.iter().all(|(_, draw)| groups[*draw] as usize == group));
            }
        }
    }
}
