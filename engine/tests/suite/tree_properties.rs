//! Rollback against listing every strategy, in exact fractions.

use std::collections::BTreeMap;

use num_traits::{Signed, Zero};
use proptest::prelude::*;
use serde_json::{Value, json};

use crate::support::fractions::{Fraction, exact, ten_to, whole};
use crate::support::{node, succeed};

#[derive(Debug, Clone)]
struct Node {
    is_decision: bool,
    /// For each branch: its odds, its payoff in tenths, and what follows.
    branches: Vec<(i64, i64, Option<Node>)>,
}

/// One choice at every decision that can be reached, and the chance of each total that results.
#[derive(Clone, Default)]
struct Plan {
    choices: Vec<Value>,
    totals: BTreeMap<Fraction, Fraction>,
}

impl Plan {
    fn mean(&self) -> Fraction {
        self.totals.iter().map(|(total, chance)| total * chance).sum()
    }
}

fn trees() -> impl Strategy<Value = Node> {
    fn level(below: impl Strategy<Value = Option<Node>>) -> impl Strategy<Value = Node> {
        let branches = prop::collection::vec((0..4i64, -3..4i64, below), 1..4);
        (any::<bool>(), branches).prop_map(|(is_decision, mut branches)| {
            branches[0].0 += 1;
            Node { is_decision, branches }
        })
    }
    level(prop::option::of(level(prop::option::of(level(Just(None))))))
}

impl Node {
    fn odds(&self) -> i64 {
        self.branches.iter().map(|branch| branch.0).sum()
    }

    fn to_json(&self, exponent: i32) -> Value {
        let branch = |(index, (odds, payoff, then)): (usize, &(i64, i64, Option<Node>))| {
            let probability =
                (!self.is_decision).then(|| if index == 0 { "rest".into() } else { format!("{odds}/{}", self.odds()) });
            json!({
                "name": index.to_string(),
                "probability": probability,
                "payoff": format!("{payoff}e{exponent}"),
                "then": then.as_ref().map(|node| node.to_json(exponent)),
            })
        };
        node(
            if self.is_decision { "decision" } else { "chance" },
            self.branches.iter().enumerate().map(branch).collect::<Value>(),
        )
    }

    /// In order of preference among equals: earlier branches first, depth first.
    fn plans(&self, path: &[String], so_far: i64) -> Vec<Plan> {
        let mut plans = if self.is_decision { Vec::new() } else { vec![Plan::default()] };
        for (index, (odds, payoff, then)) in self.branches.iter().enumerate() {
            let below = match then {
                Some(next) => next.plans(&[path, &[index.to_string()]].concat(), so_far + payoff),
                None => vec![Plan { choices: Vec::new(), totals: [(whole(so_far + payoff), whole(1))].into() }],
            };
            if self.is_decision {
                let choice = json!([path, index.to_string()]);
                plans.extend(
                    below
                        .into_iter()
                        .map(|plan| Plan { choices: [vec![choice.clone()], plan.choices].concat(), ..plan }),
                );
            } else if *odds > 0 {
                let join = |(mut plan, next): (Plan, &Plan)| {
                    plan.choices.extend(next.choices.clone());
                    for (total, chance) in &next.totals {
                        *plan.totals.entry(total.clone()).or_insert_with(Fraction::zero) +=
                            chance * whole(*odds) / whole(self.odds());
                    }
                    plan
                };
                plans = plans.iter().flat_map(|plan| below.iter().map(|next| (plan.clone(), next))).map(join).collect();
            }
        }
        plans
    }
}

proptest! {
    #![proptest_config(ProptestConfig { failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn rollback_finds_the_first_best_of_all_strategies(
        tree in trees(), minimizes in any::<bool>(), exponent in prop::sample::select(vec![-1, -1, 22])
    ) {
        let objective = if minimizes { "minimize" } else { "maximize" };
        let result = succeed("analyze_tree", &json!({"tree": tree.to_json(exponent), "objective": objective}));
        let plans = tree.plans(&[], 0);
        let best = plans.iter().min_by_key(|plan| if minimizes { plan.mean() } else { -plan.mean() }).unwrap();

        let choices: Vec<Value> =
            result["policy"].as_array().unwrap().iter().map(|step| json!([step["path"], step["choice"]])).collect();
        prop_assert_eq!(&choices, &best.choices);
        let unit = ten_to(exponent);
        prop_assert!((exact(&result["expected_value_exact"]).unwrap() / &unit - best.mean()).abs() < ten_to(-22));
        let profile = result["risk_profile"].as_array().unwrap();
        prop_assert_eq!(profile.len(), best.totals.len());
        for (found, (total, chance)) in profile.iter().zip(&best.totals) {
            prop_assert_eq!(exact(&found["payoff"]).unwrap(), total * &unit);
            prop_assert_eq!(exact(&found["probability"]).unwrap(), (chance * ten_to(6)).round() / ten_to(6));
        }
    }
}
