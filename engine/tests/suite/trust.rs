//! Deriving weights, testing a result, and deciding as a group.

use serde_json::{Value, json};
use weighpoint::unstable::base::notes::Notes;
use weighpoint::unstable::base::work::Work;
use weighpoint::unstable::document::table::Axis;
use weighpoint::unstable::document::{Document, Kind};
use weighpoint::unstable::kinds::matrix::edit::TABLE;
use weighpoint::unstable::kinds::matrix::edit::elicitation;
use weighpoint::unstable::kinds::matrix::edit::elicitation::Subject;
use weighpoint::unstable::kinds::matrix::edit::members;

use crate::support::{assert_mentions, each, example, matrix, refuse, succeed, with};

fn pairs(ratios: &[(&str, &str, &str)]) -> Value {
    let comparisons: Value = ratios.iter().map(|(a, b, ratio)| json!({"a": a, "b": b, "ratio": ratio})).collect();
    json!({"method": "ahp", "criteria": ["A", "B", "C", "D"], "comparisons": comparisons})
}

#[track_caller]
fn assert_near(value: &Value, wanted: f64, within: f64) {
    assert!((value.as_f64().unwrap() - wanted).abs() <= within, "{value} is not {wanted}");
}

#[test]
fn ahp_finds_the_slip_and_suggests_what_the_others_imply() {
    let mut answers =
        [("A", "B", "2"), ("A", "C", "4"), ("A", "D", "8"), ("B", "C", "2"), ("B", "D", "4"), ("C", "D", "2")];
    let sound = succeed("derive_weights", &pairs(&answers));
    assert_eq!((&sound["consistency_ratio"], &sound["worst_judgment"]), (&json!(0), &Value::Null));
    answers[4].2 = "1/4";
    let slip = succeed("derive_weights", &pairs(&answers));
    assert_eq!(
        slip["worst_judgment"],
        json!({
            "a": "B",
            "b": "D",
            "path": "/comparisons/4",
            "ratio": "1/4",
            "suggested_ratio": "4",
            "consistency_ratio_if_changed": 0,
        })
    );
    assert_mentions(&refuse("derive_weights", &pairs(&answers[1..]))["hint"], r#""A" with "B""#);
    answers[4] = ("B", "A", "2");
    assert_eq!(refuse("derive_weights", &pairs(&answers))["path"], "/comparisons/4");
}

#[test]
fn weights_from_degenerate_scores_are_finite_or_refused_by_cause() {
    let derive = |method: &str, rows: &[[i32; 2]]| with(matrix(&[1, 1], rows), json!({"method": method}));
    for method in ["entropy", "critic"] {
        let result = succeed("derive_weights", &derive(method, &[[0, 0], [0, 2]]));
        assert_eq!(result["weights"], json!({"c1": 0, "c2": 1}));
        assert_mentions(&result["notes"], "same on c1");
        assert_mentions(&refuse("derive_weights", &derive(method, &[[1, 2], [1, 2]]))["message"], "do not differ");
    }
    assert_eq!(refuse("derive_weights", &derive("entropy", &[[-1, 2], [1, 3]]))["path"], "/scores/A/c1");
    let alone = json!({
        "criteria": ["A"],
        "best": "A",
        "worst": "A",
        "best_to_others": {"A": 1},
        "others_to_worst": {"A": 1},
        "points": {"A": 5},
    });
    for method in ["ahp", "bwm", "roc", "swing"] {
        assert_eq!(
            succeed("derive_weights", &with(alone.clone(), json!({"method": method})))["weights"],
            json!({"A": 1})
        );
    }
}

#[test]
fn sampling_meets_probabilities_that_are_known_exactly() {
    let sample =
        |weights: &[i32], more: Value| succeed("analyze_robustness", &with(matrix(weights, &[[1, 0], [0, 1]]), more));
    // With each weight within a fifth of itself, 10 passes 11 in the triangle 3.2² / 2 of the rectangle 4 × 4.4.
    let near = sample(&[11, 10], json!({}));
    assert_near(&near["rank_acceptability"]["B"][0], 5.12 / 17.6, 0.02);
    assert_near(&near["standard_error"], 0.0045, 0.0002);
    assert_ne!(near["rank_acceptability"], sample(&[11, 10], json!({"seed": 1}))["rank_acceptability"]);
    assert_near(&sample(&[9, 1], json!({"sampling": "any"}))["central_weights"]["B"]["c2"], 0.75, 0.01);
    let ordered = sample(&[11, 10], json!({"sampling": "ordered"}));
    assert_eq!((&ordered["rank_acceptability"]["A"], &ordered["central_weights"]["B"]), (&json!([1, 0]), &Value::Null));
    assert_near(&sample(&[1, 1], json!({"sampling": "ordered"}))["rank_acceptability"]["A"][0], 0.5, 0.02);
}

#[test]
fn twins_share_their_ranks_however_many_options_there_are() {
    let shares = |also_rans: usize| {
        let rows = [vec![[9, 1], [9, 1], [1, 9]], vec![[0, 0]; also_rans]].concat();
        let result = succeed("analyze_robustness", &with(matrix(&[1, 1], &rows), json!({"iterations": 333})));
        ["A", "B", "C"].map(|name| result["rank_acceptability"][name].as_array().unwrap()[..3].to_vec())
    };
    let few = shares(1);
    assert_eq!((&few[0], &few[0][1]), (&few[1], &json!(0.5)));
    assert_eq!(few, shares(50));
    assert_eq!(few, shares(250));
}

#[test]
fn an_also_ran_that_decides_the_winner_is_named() {
    let result = succeed("analyze_robustness", &matrix(&[3, 2], &[[10, 5], [9, 10], [0, 4]]));
    assert_eq!(
        result["rank_reversals"],
        json!([{"removed": "C", "winner_changes": true, "winners": ["A"], "gains": "A", "loses": "B"}])
    );
    assert_eq!(result["dominated"], json!([{"option": "C", "dominated_by": "B"}]));
    assert_mentions(&result["explanation"], "Without C, A would win.");
    assert_mentions(&result["method_agreement"]["not_applicable"]["waspas"], "above 0");
}

#[test]
fn too_much_work_is_left_out_by_name_or_refused() {
    let rows: Vec<[i32; 1]> = (0..3_500).map(|row| [-row]).collect();
    let result = succeed(
        "analyze_robustness",
        &with(matrix(&[1], &rows), json!({"iterations": 1, "detail": "summary", "top": 1})),
    );
    assert_eq!(result["left_out"], json!(["promethee_ii", "electre_i", "electre_iii", "copeland", "rank_reversals"]));
    for iterations in [json!(1_000_000_000), json!("1e15")] {
        let error = refuse("analyze_robustness", &with(example("crm"), json!({"iterations": iterations})));
        assert_eq!((&error["type"], &error["path"]), (&json!("too_large"), &json!("/iterations")));
    }
}

fn three_views(more: Value) -> Value {
    let members = json!([
        {"name": "Sales"},
        {"name": "IT", "scores": {"C": {"c2": 4}}},
        {"name": "Finance", "weights": {"c1": 0}},
    ]);
    with(with(matrix(&[3, 1], &[[3, 1], [2, 2], [1, 3]]), json!({"members": members})), more)
}

#[test]
fn a_group_learns_how_far_it_agrees_and_where_it_does_not() {
    let result = succeed("group_decision", &three_views(json!({"aggregation": "borda"})));
    assert_eq!(each(&result["ranking"], "score"), json!([1.333333, 1, 0.666667]));
    assert_eq!((&result["agreement"], each(&result["members"], "winner")), (&json!(0.111111), json!(["A", "A", "C"])));
    assert_mentions(&result["explanation"], "the weight of c1: Finance says 0%, and Sales says 75%.");
    assert_eq!(result["disagreements"]["scores"][0]["high"], json!({"member": "IT", "value": 4}));
    assert_eq!(succeed("group_decision", &three_views(json!({"method": "spotis"})))["winner"]["option"], "A");
    assert_eq!(refuse("group_decision", &three_views(json!({"method": "electre_i"})))["path"], "/aggregation");
}

#[test]
fn a_members_fault_points_at_their_own_value() {
    for (member, path) in [
        (json!({"name": "IT", "weights": {"c9": 1}}), "/members/0/weights/c9"),
        (json!({"name": "IT", "weights": {"c1": -1}}), "/members/0/weights/c1"),
        (json!({"name": "IT", "scores": {"A": {"c1": "good"}}}), "/members/0/scores/A/c1"),
        (json!({"name": "IT", "influence": 0}), "/members/0/influence"),
    ] {
        assert_eq!(refuse("group_decision", &three_views(json!({"members": [member]})))["path"], path);
    }
}

#[test]
fn an_option_that_fails_a_must_have_for_one_member_leaves_for_all() {
    let mut arguments = three_views(json!({}));
    arguments["criteria"][1]["require"] = json!({"max": 3});
    let result = succeed("group_decision", &arguments);
    assert_eq!(
        (each(&result["ranking"], "option"), each(&result["excluded"], "member")),
        (json!(["A", "B"]), json!(["IT"]))
    );
}

#[test]
fn views_and_answers_follow_a_renaming() {
    let mut document = Document::new(Kind::Matrix, "", example("job").as_object().unwrap().clone());
    let view = members::as_view_of(&document, "Sales");
    members::add(&mut document, view, &mut Notes::default()).unwrap();
    let mut interview = elicitation::interview(&document, &Subject::Weights);
    interview.pairs[0].1 = Some("3".into());
    elicitation::keep_answers(&mut document, &Subject::Weights, &interview);
    TABLE.rename(&mut document, Axis::Columns, 0, "Pay");
    TABLE.rename(&mut document, Axis::Rows, 0, "Bank");
    TABLE.remove(&mut document, Axis::Columns, 4);
    assert_eq!(
        members::kept_group(&document, Work::FULL, &mut Notes::default()).unwrap().matrix().criteria[0].name,
        "Pay"
    );
    assert_eq!(
        elicitation::interview(&document, &Subject::Weights).pairs[..2],
        [([0, 1], Some("3".into())), ([0, 2], None)]
    );
}

#[test]
fn a_tie_is_called_a_tie_and_its_advice_holds() {
    let explanation = |tool, model: Value| succeed(tool, &model)["explanation"].take();
    let crossed = |weights| matrix(weights, &[[9, 1], [1, 9]]);
    assert_mentions(&explanation("analyze_robustness", crossed(&[1, 1])), "First place is a tie");
    let shortlist = with(crossed(&[9, 1]), json!({"method": "electre_i"}));
    assert_mentions(&explanation("create_decision", shortlist), "No change to a single weight puts another ahead of A");
    let of_three = matrix(&[1, 1, 1], &[[1, 2, 3], [2, 3, 1], [3, 1, 2]]);
    assert_mentions(
        &explanation("create_decision", of_three),
        "C wins if c1 rises from 33% to 34% of the total weight",
    );
}

#[test]
fn robustness_says_what_it_could_not_test() {
    let tested = |model: Value, more: Value| succeed("analyze_robustness", &with(model, more));
    let leftover = json!({"method": "topsis", "method_options": {"normalization": "ratio"}});
    assert_eq!(tested(matrix(&[1, 1], &[[9, 1], [0, 1]]), leftover)["rank_acceptability"]["A"], json!([1, 0]));
    let fragile = tested(matrix(&[1, 1], &[[9, 8], [5, 1], [1, 2]]), json!({"method": "cocoso"}));
    assert_mentions(&fragile["notes"], "Removal is untested for B and C");
    let outlier = tested(matrix(&["1"], &[["-100"], ["-110"], ["-999999999999"]]), json!({}));
    assert_mentions(&outlier["notes"], "too close for the sampling");
    let idle = matrix(&["1", "0"], &[["5", "1e12"], ["4", "5e12"]]);
    assert_eq!(
        tested(idle, json!({"method_options": {"normalization": "none"}}))["rank_acceptability"]["A"],
        json!([1, 0])
    );
}

#[test]
fn a_group_is_told_of_the_difference_that_matters() {
    let members = json!([
        {"name": "Sales", "weights": {"c1": 90}},
        {"name": "Support", "weights": {"c2": 80}, "scores": {"A": {"c3": 101}}},
    ]);
    let group = with(matrix(&[10, 10, 1], &[[9, 1, 100], [1, 9, 100]]), json!({"members": members}));
    assert_mentions(&succeed("group_decision", &group)["explanation"], "differ most on the weight of c1");
    let members = json!([{"name": "Sales", "weights": {"c1": 0}}, {"name": "Support", "weights": {"c2": 0}}]);
    let unrelated = with(matrix(&[1, 1], &[[4, 2], [3, 4], [2, 1], [1, 3]]), json!({"members": members}));
    assert_mentions(&succeed("group_decision", &unrelated)["explanation"], "weak, 0.50");
}

#[test]
fn advice_on_answers_that_disagree_can_be_acted_on() {
    let answers = [
        ("B", "A", "1/7"),
        ("A", "C", "1/5"),
        ("D", "A", "1/2"),
        ("B", "C", "1/9"),
        ("D", "B", "6"),
        ("D", "C", "1/9"),
    ];
    let worst = succeed("derive_weights", &pairs(&answers))["worst_judgment"].take();
    assert_eq!([&worst["ratio"], &worst["suggested_ratio"]], ["6", "2"]);
    let at_odds = json!({"method": "bwm", "criteria": ["A", "B", "C"], "best": "A", "worst": "C",
        "best_to_others": {"A": 1, "B": 9, "C": 9}, "others_to_worst": {"A": 9, "B": 9, "C": 1}});
    assert_mentions(&succeed("derive_weights", &at_odds)["notes"], "The answers about B contradict");
}
