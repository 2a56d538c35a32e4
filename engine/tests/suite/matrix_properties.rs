//! The matrix tools against a model in exact fractions.

use num_traits::{Signed, Zero};
use proptest::prelude::*;
use serde_json::{Value, json};

use crate::support::fractions::{Fraction, exact, ten_to, whole};
use crate::support::{each, matrix, succeed, text, with};

/// Small whole numbers, so that true ties are common, placed at awkward offsets and sizes.
#[derive(Debug, Clone)]
struct Problem {
    method: &'static str,
    weights: Vec<i64>,
    /// For each criterion: whether it is a cost, an offset, a multiplier and a power of ten.
    columns: Vec<(bool, i64, i64, i32)>,
    rows: Vec<Vec<i64>>,
}

fn problems() -> impl Strategy<Value = Problem> {
    let pick = prop::sample::select::<i64>;
    (1..5usize).prop_flat_map(move |count| {
        let column =
            (any::<bool>(), pick(vec![1, 1, 250_001]), pick(vec![1, 3, 7]), prop::sample::select(vec![0, 0, -20, 17]));
        (
            prop::sample::select(vec!["weighted_sum", "weighted_product", "topsis"]),
            prop::collection::vec(0..4i64, count)
                .prop_filter("some weight", |weights| weights.iter().any(|weight| *weight > 0)),
            prop::collection::vec(column, count),
            prop::collection::vec(prop::collection::vec(0..4i64, count), 2..6),
        )
            .prop_map(|(method, weights, columns, rows)| Problem { method, weights, columns, rows })
    })
}

impl Problem {
    fn cell(&self, option: usize, criterion: usize) -> String {
        let (_, offset, multiplier, exponent) = self.columns[criterion];
        format!("{}e{exponent}", (self.rows[option][criterion] + offset) * multiplier)
    }

    fn arguments(&self) -> Value {
        let weights: Vec<String> = self.weights.iter().map(i64::to_string).collect();
        let rows: Vec<Vec<String>> =
            (0..self.rows.len()).map(|row| (0..weights.len()).map(|column| self.cell(row, column)).collect()).collect();
        let mut arguments = with(matrix(&weights, &rows), json!({"method": self.method}));
        for (index, (is_cost, ..)) in self.columns.iter().enumerate() {
            arguments["criteria"][index]["direction"] = json!(if *is_cost { "cost" } else { "benefit" });
        }
        arguments
    }

    fn exact_weights(&self) -> Vec<Fraction> {
        self.weights.iter().map(|weight| whole(*weight)).collect()
    }

    /// For each option, a fraction that rises with its score. The weighted product needs whole weights.
    fn merits(&self, weights: &[Fraction]) -> Vec<Fraction> {
        let options = 0..self.rows.len();
        let merit = |option: usize| {
            let (mut sum, mut product, mut from_worst, mut from_best) = (whole(0), whole(1), whole(0), whole(0));
            for (criterion, weight) in weights.iter().enumerate() {
                let column: Vec<Fraction> =
                    options.clone().map(|option| exact(&json!(self.cell(option, criterion))).unwrap()).collect();
                let (least, most, own) = (column.iter().min().unwrap(), column.iter().max().unwrap(), &column[option]);
                let (worst, best) = if self.columns[criterion].0 { (most, least) } else { (least, most) };
                match self.method {
                    "weighted_sum" => {
                        sum += if worst == best { weight.clone() } else { weight * (own - worst) / (best - worst) }
                    }
                    "weighted_product" => {
                        product *= (own / best).min(best / own).pow(i32::try_from(weight.to_integer()).unwrap())
                    }
                    _ => {
                        let squared_length: Fraction = column.iter().map(|value| value * value).sum();
                        from_worst += (weight * (own - worst)).pow(2) / &squared_length;
                        from_best += (weight * (own - best)).pow(2) / &squared_length;
                    }
                }
            }
            match self.method {
                "weighted_sum" => sum / weights.iter().sum::<Fraction>(),
                "weighted_product" => product,
                _ if from_worst.is_zero() => from_worst,
                _ => &from_worst / (&from_worst + from_best),
            }
        };
        options.clone().map(merit).collect()
    }
}

fn position(name: &Value) -> usize {
    usize::from(text(name).as_bytes()[0] - b'A')
}

fn leaders(merits: &[Fraction]) -> Vec<usize> {
    (0..merits.len()).filter(|&option| Some(&merits[option]) == merits.iter().max()).collect()
}

/// Each option's rank and six-decimal score, by name.
fn standings(arguments: &Value) -> Vec<(usize, Value, Value)> {
    let result = succeed("create_decision", arguments);
    let rows = result["ranking"].as_array().unwrap().iter();
    let mut standings: Vec<_> =
        rows.map(|row| (position(&row["option"]), row["rank"].clone(), row["score"].clone())).collect();
    standings.sort_by_key(|standing| standing.0);
    standings
}

proptest! {
    #![proptest_config(ProptestConfig { failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn no_tie_is_missed_or_invented(problem in problems()) {
        let merits = problem.merits(&problem.exact_weights());
        for (option, rank, _) in standings(&problem.arguments()) {
            let ahead = merits.iter().filter(|other| **other > merits[option]).count();
            // Closer than the tie rule's tolerance, two different scores may count as one.
            let is_borderline =
                merits.iter().any(|other| *other != merits[option] && (other - &merits[option]).abs() < ten_to(-23));
            prop_assert!(is_borderline || rank == json!(ahead + 1), "option {option} has rank {rank}");
        }
    }

    #[test]
    fn weighted_sums_are_right_to_24_places(problem in problems()) {
        let problem = Problem { method: "weighted_sum", ..problem };
        let merits = problem.merits(&problem.exact_weights());
        for row in succeed("create_decision", &problem.arguments())["ranking"].as_array().unwrap() {
            let rounded = (&merits[position(&row["option"])] * ten_to(24)).round() / ten_to(24);
            prop_assert_eq!(exact(&row["score_exact"]).unwrap(), rounded);
        }
    }

    #[test]
    fn the_order_of_options_changes_nothing(problem in problems()) {
        let (listed, mut reversed) = (problem.arguments(), problem.arguments());
        reversed["options"].as_array_mut().unwrap().reverse();
        prop_assert_eq!(standings(&listed), standings(&reversed));
        let [one, other] = [listed, reversed].map(|arguments| succeed("sensitivity_analysis", &arguments));
        if one["baseline_winner_tie"] == false {
            prop_assert_eq!(&one["robustness_score"], &other["robustness_score"]);
        }
    }

    #[test]
    fn scaling_the_weights_changes_nothing(problem in problems(), multiplier in 1..1000i64, exponent in -20..20i32) {
        let mut scaled = problem.arguments();
        for (index, weight) in problem.weights.iter().enumerate() {
            scaled["criteria"][index]["weight"] = json!(format!("{}e{exponent}", weight * multiplier));
        }
        prop_assert_eq!(standings(&problem.arguments()), standings(&scaled));
    }

    #[test]
    fn sweeps_and_break_evens_agree_with_ranking_again(problem in problems()) {
        // Doubled, the weights stay whole at half and one and a half times themselves.
        let problem = Problem { weights: problem.weights.iter().map(|weight| weight * 2).collect(), ..problem };
        let result = succeed("sensitivity_analysis", &with(problem.arguments(), json!({"variation": 1, "steps": 5})));
        let winner = position(&result["baseline_winner"]);
        for (criterion, swept) in result["per_criterion"].as_array().unwrap().iter().enumerate() {
            let merits_at = |weight: Fraction| {
                let mut weights = problem.exact_weights();
                weights[criterion] = weight;
                weights.iter().any(|weight| !weight.is_zero()).then(|| problem.merits(&weights))
            };
            let [below, above] = ["below", "above"].map(|side| exact(&swept["break_even"][side]["weight"]));
            let scenarios = &swept["scenario_winners"];
            for (weight, name) in
                each(scenarios, "weight").as_array().unwrap().iter().zip(each(scenarios, "winner").as_array().unwrap())
            {
                let weight = exact(weight).unwrap();
                let first = merits_at(weight.clone()).map_or(vec![winner], |merits| leaders(&merits));
                prop_assert_eq!(position(name), if first.contains(&winner) { winner } else { first[0] });
                let is_past = below.as_ref().is_some_and(|bound| weight <= *bound)
                    || above.as_ref().is_some_and(|bound| weight >= *bound);
                prop_assert!(is_past || first.contains(&winner), "a flip at {weight} has no break-even before it");
            }
            for (side, weight) in [("below", below), ("above", above)] {
                let Some(weight) =
                    weight.filter(|weight| weight.is_positive() && problem.method != "weighted_product")
                else {
                    continue
                };
                let rival = position(&swept["break_even"][side]["winner"]);
                let margin = ten_to(-6).max(&weight * ten_to(-9));
                let lead = |weight| merits_at(weight).map(|merits| &merits[winner] - &merits[rival]).unwrap();
                let (before, after) = (lead(&weight - &margin), lead(&weight + &margin));
                prop_assert!(
                    !(before * after).is_positive() || lead(weight.clone()).is_zero(),
                    "nothing crosses at {weight}"
                );
            }
        }
    }
}
