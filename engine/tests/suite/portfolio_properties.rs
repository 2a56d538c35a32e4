//! Portfolios against every subset, in exact fractions.

use num_traits::Zero;
use proptest::collection::vec;
use proptest::prelude::*;
use serde_json::{Value, json};

use crate::support::fractions::{Fraction, exact, ten_to, whole};
use crate::support::{call, with};

#[derive(Debug, Clone)]
struct Case {
    /// For each option: two ratings, which weigh 1 and 2, and two costs.
    rows: Vec<([i32; 2], [u32; 2])>,
    budgets: [u32; 2],
    /// The power of ten that costs are counted in.
    exponent: i32,
    has_scales: bool,
    must: Vec<usize>,
    requires: Vec<[usize; 2]>,
    excludes: Vec<Vec<usize>>,
    /// A first rating below this fails a must-have.
    least: i32,
}

fn cases() -> impl Strategy<Value = Case> {
    (1..=9_usize, prop_oneof![Just(3), Just(40)]).prop_flat_map(|(count, most)| {
        let row = ([-2..=7, -2..=7], [0..=most as u32, 0..=most as u32]);
        let rules = (vec(0..count, 0..2), vec([0..count, 0..count], 0..5), vec(vec(0..count, 2..4), 0..4));
        let budgets = [0..=5 * most as u32, 0..=5 * most as u32];
        let exponent = prop_oneof![Just(0), Just(-1), Just(-28), Just(25)];
        (vec(row, count), budgets, exponent, any::<bool>(), rules, -4..=0).prop_map(
            |(rows, budgets, exponent, has_scales, (must, requires, excludes), least)| Case {
                rows,
                budgets,
                exponent,
                has_scales,
                must,
                requires,
                excludes,
                least,
            },
        )
    })
}

fn name(option: usize) -> String {
    format!("o{option}")
}

impl Case {
    fn arguments(&self) -> Value {
        let cost = |cost: u32| format!("{cost}e{}", self.exponent);
        let scale = if self.has_scales { json!({"worst": 0, "best": 7}) } else { Value::Null };
        let names = |options: &[usize]| options.iter().copied().map(name).collect::<Value>();
        let row = |(option, ([a, b], [x, y])): (usize, &([i32; 2], [u32; 2]))| {
            (name(option), json!({"a": a, "b": b, "x": cost(*x), "y": cost(*y)}))
        };
        let needs = |option: usize| {
            let needed: Vec<usize> =
                self.requires.iter().filter(|pair| pair[0] == option).map(|pair| pair[1]).collect();
            (name(option), names(&needed))
        };
        json!({
            "options": (0..self.rows.len()).map(name).collect::<Value>(),
            "criteria": [
                {"name": "a", "weight": 1, "scale": scale, "require": {"min": self.least}},
                {"name": "b", "weight": 2, "scale": scale},
                {"name": "x", "weight": 0, "direction": "cost", "budget": cost(self.budgets[0])},
                {"name": "y", "weight": 0, "direction": "cost", "budget": cost(self.budgets[1])},
            ],
            "scores": self.rows.iter().enumerate().map(row).collect::<Value>(),
            "method_options": {"normalization": if self.has_scales { "min_max" } else { "none" }},
            "portfolio": {
                "must": names(&self.must),
                "requires": (0..self.rows.len()).map(needs).collect::<Value>(),
                "excludes": self.excludes.iter().map(|list| names(list)).collect::<Value>(),
            },
        })
    }

    /// The first cost and the value of a set that keeps everything but the first budget.
    fn pair(&self, set: u32) -> Option<(u32, Fraction)> {
        let has = |option: &usize| set >> option & 1 == 1;
        let rows = || (0..self.rows.len()).filter(has).map(|option| self.rows[option]);
        let used = |budget: usize| rows().map(|(_, costs)| costs[budget]).sum::<u32>();
        let is_allowed = self.must.iter().all(has)
            && self.requires.iter().all(|[option, needed]| !has(option) || has(needed))
            && self.excludes.iter().all(|list| list.iter().all(|a| list.iter().all(|b| a == b || !has(a) || !has(b))))
            && rows().all(|([a, _], _)| a >= self.least)
            && used(1) <= self.budgets[1];
        let rating = |rating: i32| if self.has_scales { rating.max(0) } else { rating };
        let total: i32 = rows().map(|([a, b], _)| rating(a) + 2 * rating(b)).sum();
        is_allowed.then(|| (used(0), whole(total) / whole(if self.has_scales { 21 } else { 3 })))
    }

    fn frontier(&self) -> Vec<(u32, Fraction)> {
        let mut pairs: Vec<_> = (0..1 << self.rows.len()).filter_map(|set| self.pair(set)).collect();
        pairs.sort_by(|a, b| a.0.cmp(&b.0).then(b.1.cmp(&a.1)));
        pairs.dedup_by(|pair, cheaper| pair.1 <= cheaper.1);
        pairs
    }

    fn check(&self, selected: &Value, cost: &Value, value: &Value, expected: &(u32, Fraction)) {
        let is_selected = |option: &usize| selected.as_array().unwrap().contains(&name(*option).into());
        let set = (0..self.rows.len()).filter(is_selected).map(|option| 1 << option).sum();
        assert_eq!(self.pair(set).as_ref(), Some(expected));
        assert_eq!(exact(cost).unwrap(), whole(expected.0) * ten_to(self.exponent));
        assert!(((exact(value).unwrap() - &expected.1) * ten_to(6)).trunc().is_zero());
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 400, failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn the_set_its_tie_rule_and_the_frontier_equal_brute_force(case in cases()) {
        let result = call("select_portfolio", &with(case.arguments(), json!({"frontier": true})));
        let frontier = case.frontier();
        let is_any_eligible = case.rows.iter().any(|([a, _], _)| *a >= case.least);
        match frontier.iter().rfind(|(cost, _)| *cost <= case.budgets[0]) {
            None => assert_eq!(result["error"]["type"], "no_feasible_portfolio", "{result}"),
            Some(_) if !is_any_eligible => assert_eq!(result["error"]["type"], "no_eligible_option"),
            Some(best) => {
                assert_eq!([&result["optimal"], &result["frontier_complete"]], [true, true], "{result}");
                case.check(&result["selected"], &result["budgets"][0]["used"], &result["value"], best);
                assert_eq!(result["frontier"].as_array().unwrap().len(), frontier.len());
                for (point, expected) in result["frontier"].as_array().unwrap().iter().zip(&frontier) {
                    case.check(&point["selected"], &point["cost"], &point["value"], expected);
                }
            }
        }
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 40, failure_persistence: None, ..ProptestConfig::default() })]

    /// Enough options for the search to narrow and to try cores. They come in threes: the second requires the first,
    /// which excludes the third, so a table of the best value at each pair of costs gives the answer.
    #[test]
    fn larger_sets_equal_dynamic_programming(
        rows in vec((0..=6_usize, 1..=12_usize, 1..=12_usize), 60),
        budgets in [20..=120_usize, 20..=120_usize],
        follows_cost in any::<bool>(),
    ) {
        let value = |option: usize| rows[option].0 + usize::from(follows_cost) * (rows[option].1 + rows[option].2);
        let mut best = vec![vec![0; budgets[1] + 1]; budgets[0] + 1];
        for first in (0..rows.len()).step_by(3) {
            let before = best.clone();
            let with_rules = [vec![0], vec![0, 1], vec![2]];
            let others = [vec![1], vec![0, 2], vec![1, 2], vec![0, 1, 2]];
            for picks in with_rules.iter().chain(others.iter().filter(|_| first >= 30)) {
                let total = |of: &dyn Fn(usize) -> usize| picks.iter().map(|pick| of(first + pick)).sum::<usize>();
                let (gain, x, y) = (total(&value), total(&|option| rows[option].1), total(&|option| rows[option].2));
                for (row, earlier) in best.iter_mut().skip(x).zip(&before) {
                    row.iter_mut().skip(y).zip(earlier).for_each(|(best, earlier)| *best = (earlier + gain).max(*best));
                }
            }
        }
        let most = best[budgets[0]][budgets[1]];
        let row = |option: usize| (name(option), json!({"v": value(option), "x": rows[option].1, "y": rows[option].2}));
        let firsts = || (0..30).step_by(3);
        let result = call("select_portfolio", &json!({
            "options": (0..rows.len()).map(name).collect::<Value>(),
            "criteria": [
                {"name": "v", "weight": 1, "scale": {"worst": 0, "best": 30}},
                {"name": "x", "weight": 0, "budget": budgets[0]},
                {"name": "y", "weight": 0, "budget": budgets[1]},
            ],
            "scores": (0..rows.len()).map(row).collect::<Value>(),
            "portfolio": {
                "requires": firsts().map(|first| (name(first + 1), json!([name(first)]))).collect::<Value>(),
                "excludes": firsts().map(|first| json!([name(first), name(first + 2)])).collect::<Value>(),
            },
        }));
        assert_eq!(result["optimal"], true);
        assert_eq!((exact(&result["value"]).unwrap() * whole(30)).round(), whole(most));
        assert_eq!(result["budgets"][0]["used"], best.iter().position(|row| row[budgets[1]] == most).unwrap());
    }
}
