//! What holds for any model with categories, scales and uncertain cells.

use proptest::prelude::*;
use serde_json::{Value, json};
use weighpoint::unstable::kinds::matrix::methods::METHODS;

use crate::support::fractions::{Fraction, exact, ten_to, whole};
use crate::support::{call, each, succeed, text, with};

const LEVELS: [&str; 4] = ["Poor", "Fair", "Good", "Fine"];
/// The paths of the criteria c0 to c4, and then of the categories Outer and Inner.
const RECORDS: [&str; 7] = [
    "/criteria/0/criteria/0",
    "/criteria/0/criteria/1/criteria/0",
    "/criteria/0/criteria/1/criteria/1",
    "/criteria/1",
    "/criteria/2",
    "/criteria/0",
    "/criteria/0/criteria/1",
];

#[derive(Debug, Clone)]
struct Card {
    weights: [i64; 5],
    /// Of Outer and Inner.
    categories: [Option<i64>; 2],
    /// Which of `settings` each criterion has.
    kinds: [usize; 5],
    rows: Vec<[i64; 5]>,
}

const FIXED: std::ops::Range<usize> = 0..5;
const ANY: std::ops::Range<usize> = 0..8;

fn settings(kind: usize) -> Value {
    json!([
        {"scale": {"worst": 0, "best": 12}},
        {"scale": {"worst": 9, "best": 2}},
        {"scale": {"points": [[1, 0.1], [4, 0.7], [10, 1]]}},
        {"scale": {"min": 0, "target": {"low": 4, "high": 5}, "max": 11}},
        {"scale": {"levels": LEVELS}},
        {"scale": "ratio", "direction": "cost"},
        {"direction": "benefit"},
        {"direction": "cost"},
    ])[kind]
        .take()
}

fn cards(kinds: std::ops::Range<usize>) -> impl Strategy<Value = Card> {
    use prop::array::{uniform2, uniform5};
    let rows = prop::collection::vec(uniform5(1..11i64), 3..6);
    (uniform5(1..6i64), uniform2(prop::option::of(1..6i64)), uniform5(kinds), rows)
        .prop_map(|(weights, categories, kinds, rows)| Card { weights, categories, kinds, rows })
}

impl Card {
    fn criterion(&self, index: usize, weight: i64) -> Value {
        with(json!({"name": format!("c{index}"), "weight": weight}), settings(self.kinds[index]))
    }

    fn with_criteria(&self, criteria: Value) -> Value {
        let cell = |(index, score): (usize, &i64)| {
            (
                format!("c{index}"),
                if self.kinds[index] == 4 { json!(LEVELS[*score as usize % 4]) } else { json!(score) },
            )
        };
        let row = |(option, row): (usize, &[i64; 5])| {
            (format!("o{option}"), row.iter().enumerate().map(cell).collect::<Value>())
        };
        let scores: Value = self.rows.iter().enumerate().map(row).collect();
        json!({"options": scores.as_object().unwrap().keys().collect::<Vec<_>>(), "criteria": criteria, "scores": scores})
    }

    fn nested(&self) -> Value {
        let own = |index: usize| self.criterion(index, self.weights[index]);
        let inner = json!({"name": "Inner", "weight": self.categories[1], "criteria": [own(1), own(2)]});
        self.with_criteria(
            json!([{"name": "Outer", "weight": self.categories[0], "criteria": [own(0), inner]}, own(3), own(4)]),
        )
    }

    /// With whole weights in the proportions of the global ones.
    fn flattened(&self) -> Value {
        let [a, b, c, d, e] = self.weights;
        let inner = self.categories[1].unwrap_or(b + c);
        let outer = self.categories[0].unwrap_or(a + inner);
        let below = (a + inner) * (b + c);
        let weights = [outer * a * (b + c), outer * inner * b, outer * inner * c, d * below, e * below];
        self.with_criteria((0..5).map(|index| self.criterion(index, weights[index])).collect())
    }
}

fn figure(value: &Value) -> Fraction {
    exact(value).unwrap_or_else(|| panic!("{value} is no number"))
}

fn is_near(a: &Fraction, b: &Fraction, places: i32) -> bool {
    (a - b) * (a - b) <= ten_to(-2 * places)
}

fn decimal(value: Fraction) -> Value {
    format!("{}e-12", (value * ten_to(12)).round()).into()
}

fn is_first(model: &Value, option: &Value) -> bool {
    let ranking = call("create_decision", model)["ranking"].take();
    ranking.as_array().into_iter().flatten().any(|row| row["option"] == *option && row["rank"] == 1)
}

fn set(model: &Value, record: &str, key: &str, value: Value) -> Value {
    let mut model = model.clone();
    model.pointer_mut(record).unwrap()[key] = value;
    model
}

fn score_of(result: &Value, option: &Value, key: &str) -> Fraction {
    figure(&result["ranking"].as_array().unwrap().iter().find(|row| row["option"] == *option).unwrap()[key])
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(48))]

    #[test]
    fn a_nested_model_equals_its_flattened_twin(card in cards(ANY), method in prop_oneof![Just(0), 0..METHODS.len()]) {
        let solve = |model| call("score_options", &with(model, json!({"method": METHODS[method].name})));
        let (nested, flat) = (solve(card.nested()), solve(card.flattened()));
        prop_assert_eq!(&nested["error"]["type"], &flat["error"]["type"]);
        prop_assert_eq!(&nested["ranking"], &flat["ranking"]);
    }

    #[test]
    fn with_fixed_scales_a_new_option_changes_no_score(card in cards(FIXED)) {
        let fewer = Card { rows: card.rows[..card.rows.len() - 1].to_vec(), ..card.clone() };
        let (before, after) = (succeed("create_decision", &fewer.nested()), succeed("create_decision", &card.nested()));
        for option in fewer.nested()["options"].as_array().unwrap() {
            prop_assert_eq!(score_of(&before, option, "score_exact"), score_of(&after, option, "score_exact"));
        }
    }

    #[test]
    fn a_score_to_win_does_win_and_no_nearer_one_does(card in cards(ANY), is_sum in prop::bool::weighted(0.8)) {
        let model = with(card.nested(), json!({"method": if is_sum { "weighted_sum" } else { "topsis" }}));
        let loser = succeed("create_decision", &model)["ranking"][1]["option"].take();
        let remedies = succeed("sensitivity_analysis", &with(model.clone(), json!({"to_win": loser})))["to_win"].take();
        prop_assert_eq!(remedies == json!([]), is_first(&model, &loser));
        for (remedy, kind) in remedies.as_array().unwrap().iter().zip(card.kinds) {
            let wins = |score| is_first(&set(&model, &format!("/scores/{}", text(&loser)), text(&remedy["criterion"]), score), &loser);
            prop_assert!(remedy["to"].is_null() || wins(remedy["to"].clone()), "{remedy}");
            if kind == 4 {
                prop_assert_eq!(json!(LEVELS.into_iter().find(|level| wins(json!(level)))), remedy["to"].clone());
            } else if is_sum {
                let from = figure(&remedy["from"]);
                let reach = exact(&remedy["to"]).map(|to| (to - &from).pow(2));
                let edge = exact(&remedy["to"]).map(|to| if to > from { to - ten_to(-6) } else { to + ten_to(-6) });
                let others = (0..26).map(|half| whole(half) / whole(2)).chain(edge);
                for nearer in others.filter(|other| reach.as_ref().is_none_or(|reach| (other - &from).pow(2) < *reach)) {
                    prop_assert!(!wins(decimal(nearer.clone())), "{nearer} is nearer than {remedy}");
                }
            }
        }
    }

    #[test]
    fn the_winner_holds_up_to_the_break_even_of_any_node_and_no_further(card in cards(ANY)) {
        let found = succeed("sensitivity_analysis", &card.nested());
        prop_assume!(found["baseline_winner_tie"] == false);
        let nodes = ["per_criterion", "per_category"].into_iter().flat_map(|key| found[key].as_array().unwrap());
        for (node, record) in nodes.zip(RECORDS) {
            let holds = |weight| is_first(&set(&card.nested(), record, "weight", decimal(weight)), &found["baseline_winner"]);
            for (side, step, far) in [("below", -ten_to(-5), ten_to(-5)), ("above", ten_to(-5), ten_to(5))] {
                match exact(&node["break_even"][side]["weight"]).filter(|weight| *weight > ten_to(-5)) {
                    Some(weight) => prop_assert!(holds(&weight - &step) && !holds(weight + step), "{node}"),
                    None => prop_assert!(holds(far), "{node}"),
                }
            }
        }
    }

    #[test]
    fn what_an_unknown_is_worth_is_the_mean_over_its_levels(mut card in cards(FIXED), option in 0..3usize) {
        card.kinds[1] = 4;
        let (name, row) = (json!(format!("o{option}")), format!("/scores/o{option}"));
        let solve = |cell| succeed("create_decision", &set(&card.nested(), &row, "c1", json!(cell)));
        let (unknown, known) = (solve("?"), LEVELS.map(solve));
        let top = |result: &Value| figure(&result["winner"]["score_exact"]);
        let gain = known.iter().map(top).sum::<Fraction>() / whole(4) - top(&unknown);
        let listed = unknown["worth_finding_out"].get(0).map_or(whole(0), |first| figure(&first["gain"]));
        prop_assert!(is_near(&listed, &gain, 6));
        prop_assert_eq!(score_of(&unknown, &name, "worst_case"), score_of(&known[0], &name, "score"));
        prop_assert_eq!(score_of(&unknown, &name, "best_case"), score_of(&known[3], &name, "score"));
        let winners = each(&known.iter().map(|result| result["winner"].clone()).collect(), "option");
        let possible = unknown["possible_winners"].as_array().unwrap();
        prop_assert!(winners.as_array().unwrap().iter().all(|winner| possible.contains(winner)));
    }
}
