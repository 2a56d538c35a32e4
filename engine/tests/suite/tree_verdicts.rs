//! Every sentence of a tree's or a payoff table's verdict is true.

use proptest::prelude::*;
use serde_json::{Value, json};
use weighpoint::unstable::base::notes::Notes;
use weighpoint::unstable::base::number::Number;
use weighpoint::unstable::base::number::typed::{DecimalMark, Typed};
use weighpoint::unstable::base::work::Work;
use weighpoint::unstable::document::{Document, Kind};
use weighpoint::unstable::kinds::{payoffs, tree};
use weighpoint::unstable::present::solved::Solved;
use weighpoint::unstable::present::verdict::Verdict;

use crate::support::{assert_mentions, each, example, node, succeed, text, with};

/// A tree's analysis, or that of the tree that a payoff table makes.
fn tree_of(solved: &Solved) -> &tree::Analysis {
    solved.as_kind().or_else(|| solved.as_kind::<payoffs::Analysis>()?.tree.as_ref()).unwrap()
}

fn solve(kind: Kind, model: &Value) -> Solved {
    let document = Document::new(kind, "", model.as_object().unwrap().clone());
    document.solve(Work::LIVE, &mut Notes::default()).unwrap()
}

fn verdict(kind: Kind, model: &Value) -> Verdict {
    solve(kind, model).conclusion().unwrap().warned()
}

fn between<'a>(text: &'a str, before: &str, after: &str) -> Option<&'a str> {
    Some(text.split_once(before)?.1.split_once(after)?.0)
}

/// The variable, the value as it is printed, and the branch that then wins.
fn stated_switch(sentence: &str) -> Option<(&str, &str, &str)> {
    let (condition, winner) = between(sentence, "If ", " instead")?.split_once(", choose ")?;
    let (name, value) = condition.split_once(" rises above ").or(condition.split_once(" falls below "))?;
    Some((name, value.split(' ').next()?, winner.split(" after ").next()?))
}

/// The best first choices.
fn best(kind: Kind, model: &Value) -> Vec<String> {
    let solution = solve(kind, model);
    let analysis = tree_of(&solution);
    let step = analysis.first_step().unwrap();
    [&step.choice].into_iter().chain(&step.tied_with).map(|&branch| analysis.name(branch).to_owned()).collect()
}

fn gamble(name: &str, chance: &str, win: &str, loss: i64) -> Value {
    let outcomes = json!([
        {"name": "Up", "probability": chance, "payoff": win},
        {"name": "Down", "probability": "rest", "payoff": loss},
    ]);
    json!({"name": name, "then": node("chance", outcomes)})
}

fn attitudes() -> impl Strategy<Value = Value> {
    (prop::sample::select(vec!["maximize", "minimize"]), prop::option::weighted(0.3, 5_000..90_000i64)).prop_map(
        |(objective, tolerance)| {
            let utility = tolerance.map(|tolerance| json!({"risk_tolerance": tolerance}));
            json!({"objective": objective, "utility": utility, "unit": "$"})
        },
    )
}

/// Three states, of which one takes the rest, and two options.
fn table(chances: [u32; 2], rest: usize, payoffs: &[i64]) -> Value {
    let mut states: Vec<Value> = ["Dry", "Wet"]
        .iter()
        .zip(chances)
        .map(|(name, chance)| json!({"name": name, "probability": format!("{chance}%")}))
        .collect();
    states.insert(rest, json!({"name": "Storm", "probability": "rest"}));
    let row = |cells: &[i64]| json!({"Dry": cells[0], "Wet": cells[1], "Storm": cells[2]});
    json!({"options": ["A", "B"], "states": states, "payoffs": {"A": row(&payoffs[..3]), "B": row(&payoffs[3..])}})
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 48, failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn what_a_tree_states_switches_the_choice_when_typed_in(
        chance in 1..100u32,
        amounts in prop::array::uniform4(1_000..30_000i64),
        range in prop::option::of((0..40_000i64, 1..9_000i64)),
        attitude in attitudes(),
    ) {
        let branches = json!([
            gamble("A", "p", "prize", -amounts[0] / 3),
            gamble("B", "1/3", "prize * 0.7", amounts[1] / 7),
            {"name": "C", "payoff": "offer"},
        ]);
        let model = with(attitude, json!({
            "tree": node("decision", branches),
            "variables": {"p": format!("{chance}%"), "prize": amounts[2], "offer": amounts[3] / 3},
            "ranges": range.map(|(low, width)| json!({"offer": {"low": low, "high": low + width}})),
        }));
        let typed_in = |name: &str, value: &str| {
            let mut changed = model.clone();
            changed["variables"][name] = value.into();
            best(Kind::Tree, &changed)
        };
        let (solution, now) = (solve(Kind::Tree, &model), best(Kind::Tree, &model));
        let (analysis, caveat) = (tree_of(&solution), solution.conclusion().unwrap().warned().caveat);
        if let Some((name, value, winner)) = stated_switch(&caveat) {
            prop_assert!(typed_in(name, value).contains(&winner.to_owned()), "{caveat}");
            prop_assert!(now != [winner], "{caveat}");
        }
        for (swing, row) in analysis.swings.iter().zip(tree::charts::swings(analysis).rows) {
            for (point, stated) in swing.all_points().iter().zip(row[5].split("; ")) {
                let winner = analysis.name(if point.is_rise { point.above } else { point.below });
                prop_assert!(typed_in(&row[0], stated).contains(&winner.to_owned()), "{row:?}");
            }
            for end in [swing.span.low, swing.span.high].iter().filter(|_| caveat.contains("change")) {
                prop_assert!(typed_in(&row[0], &end.to_string()).contains(&now[0]), "{caveat} {row:?}");
            }
        }
    }

    #[test]
    fn the_stated_margin_is_enough(amounts in prop::array::uniform3(1..30_000i64), attitude in attitudes()) {
        let branches = json!([
            gamble("A", "1/7", &amounts[0].to_string(), 3),
            gamble("B", "1/3", &amounts[1].to_string(), -amounts[2] / 9),
        ]);
        let mut model = with(attitude, json!({"tree": node("decision", branches)}));
        let (caveat, now) = (verdict(Kind::Tree, &model).caveat, best(Kind::Tree, &model));
        prop_assume!(now.len() == 1);
        let (rival, name) = if now == ["A"] { (1, "B") } else { (0, "A") };
        let lead = between(&caveat, &format!("{name} wins if it comes out more than "), " better").unwrap();
        let sign = if model["objective"] == "minimize" { "-" } else { "" };
        model["tree"]["branches"][rival]["payoff"] = format!("{sign}{lead}").into();
        prop_assert!(best(Kind::Tree, &model).contains(&name.to_owned()), "{caveat}");
    }

    #[test]
    fn what_a_table_states_switches_the_choice_when_typed_in(
        chances in prop::array::uniform2(1..50u32),
        rest in 0..3usize,
        payoffs in prop::array::uniform6(-9_000..30_000i64),
        attitude in attitudes(),
    ) {
        let mut model = with(table(chances, rest, &payoffs), attitude);
        let said = verdict(Kind::Payoffs, &model);
        let mut reversed = model.clone();
        ["states", "options"].iter().for_each(|list| reversed[list].as_array_mut().unwrap().reverse());
        prop_assume!(best(Kind::Payoffs, &model).len() == 1);
        prop_assert_eq!(&verdict(Kind::Payoffs, &reversed), &said);

        if let Some((name, value, winner)) = stated_switch(&said.caveat) {
            match name.split(' ').collect::<Vec<_>>()[..] {
                ["payoff", "of", option, "if", state] => model["payoffs"][option][state] = value.into(),
                ["chance", "of", state] => {
                    let mut states = model["states"].as_array_mut().unwrap().iter_mut();
                    states.find(|listed| listed["name"] == state).unwrap()["probability"] = value.into();
                }
                _ => panic!("{name} is no cell"),
            }
            prop_assert!(best(Kind::Payoffs, &model).contains(&winner.to_owned()), "{said}");
        }
    }

    #[test]
    fn the_stated_price_is_the_most_that_a_test_is_worth(
        chances in prop::array::uniform2(10..45u32),
        payoffs in prop::array::uniform3(1_000..30_000i64),
        attitude in attitudes(),
    ) {
        let signals = json!({
            "Up": {"Dry": "6/7", "Wet": 0.1, "Storm": 0.3},
            "Down": {"Dry": "rest", "Wet": "rest", "Storm": "rest"},
        });
        let mut model = with(table(chances, 2, &[payoffs[0], -payoffs[1], payoffs[2] / 9, 0, 0, 0]), attitude);
        model["signals"] = signals;
        let caveat = verdict(Kind::Payoffs, &model).caveat;
        if let Some(price) = between(&caveat, "Pay up to ", " for this test") {
            let at = |cost: Value| best(Kind::Payoffs, &with(model.clone(), json!({"test_cost": cost})));
            let more = Typed::read(price).unwrap().value(DecimalMark::Point).times(Number::new(102, 2)).unwrap();
            prop_assert!(at(price.into()).contains(&"Test".to_owned()), "{caveat}");
            prop_assert_eq!(at(json!(more)), ["No test"], "{}", caveat);
        }
    }
}

#[test]
fn only_a_test_has_a_price() {
    let then_choose = |name: &str, gain: i64| {
        let choices = json!([{"name": "Build", "payoff": gain}, {"name": "Stop"}]);
        json!({"name": name, "probability": 0.5, "then": node("decision", choices)})
    };
    let explanation = |name: &str| {
        let learn = node("chance", json!([then_choose("High", 200_000), then_choose("Low", -100_000)]));
        let branches = json!([{"name": name, "then": learn}, {"name": "Build now", "payoff": 20_000}]);
        succeed("analyze_tree", &json!({"tree": node("decision", branches)}))["explanation"].take()
    };
    for name in ["Wait", "Go to trial", "Contest it", "No test"] {
        assert!(!text(&explanation(name)).contains("this test"), "{name}");
        assert_mentions(&explanation(name), "Build now wins if it comes out more than 80,000 better.");
    }
    assert_mentions(&explanation("Market test"), "Pay up to 80,000 for this test.");
}

#[test]
fn the_order_of_the_states_changes_nothing() {
    let state = |name: &str, chance: &str| json!({"name": name, "probability": chance});
    let payoffs = json!({
        "Insure": {"Fire": -1500, "No fire": -1500, "Flood": -1500},
        "Go without": {"Fire": -100_000, "No fire": 0, "Flood": 0},
    });
    for (mut states, said) in [
        (vec![state("Fire", "1%"), state("No fire", "99%")], "If chance of Fire rises above 1.5%, choose Insure"),
        (
            vec![state("Fire", "1%"), state("No fire", "60%"), state("Flood", "39%")],
            "If chance of Fire rises above 1.5% and the others keep their proportions, choose Insure",
        ),
    ] {
        let mut verdicts = Vec::new();
        for _ in 0..states.len() {
            states.rotate_left(1);
            let model = json!({"options": ["Insure", "Go without"], "states": states, "payoffs": payoffs});
            verdicts.push(verdict(Kind::Payoffs, &model));
        }
        assert!(verdicts.iter().all(|other| *other == verdicts[0]), "{verdicts:?}");
        assert!(verdicts[0].caveat.contains(said), "{}", verdicts[0]);
    }
}

#[test]
fn no_variable_changes_the_plan_is_said_only_when_none_does() {
    let explanation = |more: Value| {
        let tree = node("decision", json!([{"name": "A", "payoff": "x"}, {"name": "B", "payoff": "y"}]));
        let model = json!({"tree": tree, "variables": {"x": 100, "y": 50}});
        succeed("analyze_tree", &with(model, more))["explanation"].take()
    };
    assert_mentions(&explanation(json!({})), "No variable changes the plan");
    for high in [40, 50] {
        let ranges = json!({"ranges": {"x": {"low": 10, "high": high}}});
        assert_mentions(&explanation(ranges), "If x falls below 50, choose B instead.");
    }
    assert_mentions(&explanation(json!({"ranges": {"x": {"low": 99}}})), "The variables that were moved do not");
    assert_mentions(&explanation(json!({"variables": {"x": 100, "y": 0}})), "The variables that were moved do not");
}

#[test]
fn a_risk_tolerance_keeps_what_if() {
    let mut table = with(example("oil"), json!({"utility": {"risk_tolerance": 500_000}}));
    table["options"].as_array_mut().unwrap().push("Farm out".into());
    table["payoffs"]["Farm out"] = json!({"Dry": -5_000, "Wet": 9_000, "Soaking": 40_000});
    table["payoffs"]["Walk away"] = json!({"Dry": 1, "Wet": 2, "Soaking": 3});
    assert_eq!(tree_of(&solve(Kind::Payoffs, &table)).swings.len(), 18);
}

#[test]
fn giving_a_range_brings_back_an_analysis_that_was_left_out() {
    let branches: Value =
        (0..300).map(|index| json!({"name": index.to_string(), "payoff": format!("v{index}")})).collect();
    let variables: Value = (0..300).map(|index| (format!("v{index}"), index + 1)).collect();
    let model = json!({"tree": node("decision", branches), "variables": variables});
    assert_mentions(&succeed("analyze_tree", &model)["notes"], "Give ranges for a few variables");
    let ranged = with(model, json!({"ranges": {"v7": {"high": 400}}, "sweep_all": true}));
    assert_eq!(each(&succeed("analyze_tree", &ranged)["sensitivity"], "switch_points"), json!([[300]]));
}

#[test]
fn figures_that_differ_never_print_alike() {
    let model = json!({
        "options": ["A", "B", "C"],
        "states": [
            {"name": "Up", "probability": "33.4%"},
            {"name": "Flat", "probability": "33.2%"},
            {"name": "Down", "probability": "rest"},
        ],
        "payoffs": {
            "A": {"Up": 1000.04, "Flat": 1000.03, "Down": 2000},
            "B": {"Up": 0.81301, "Flat": 0.81301, "Down": 0.81301},
            "C": {"Up": 0.81299, "Flat": 0.81299, "Down": 0.81299},
        },
    });
    let solution = solve(Kind::Payoffs, &model);
    assert_eq!(payoffs::charts::rules(solution.as_kind().unwrap()).rows[0][3..], ["0.81301", "0.81299"]);
    let outcomes = tree::charts::outcomes(tree_of(&solution), 2).unwrap().rows;
    assert_eq!([&outcomes[0][..2], &outcomes[1][..2]], [["1,000.03", "33.2%"], ["1,000.04", "33.4%"]]);
}

#[test]
fn rules_that_split_a_tie_are_not_said_to_agree() {
    let payoffs = json!({"Safe": {"Up": 5, "Down": 5}, "Bold": {"Up": 10, "Down": 0}});
    let model = json!({"options": ["Safe", "Bold"], "states": ["Up", "Down"], "payoffs": payoffs});
    assert_mentions(&succeed("analyze_payoffs", &model)["explanation"], "Other rules pick Safe by the worst case");
}
