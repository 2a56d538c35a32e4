//! Guesses, prices and cohorts in documents, links, sheets, charts, reports and comparisons.

use serde_json::{Value, json};
use weighpoint::unstable::compare;
use weighpoint::unstable::document::{Document, Kind};
use weighpoint::unstable::export::Format;

use crate::cases::cases_in;
use crate::support::sheets::{exported, imported};
use crate::support::{assert_mentions, call, estimate, example, fixture, node, refuse, succeed, text, with};

fn document(model: &Value) -> Document {
    Document::new(Kind::Tree, "Title", model.as_object().unwrap().clone())
}

/// Every model that solves among the cases and the worked examples, with few draws.
fn models() -> Vec<Value> {
    let cases = ["cases/simulation.jsonl", "cases/simulation-stored.jsonl"]
        .into_iter()
        .flat_map(|file| cases_in(&fixture(file)));
    let models = cases.filter(|case| case["expect"]["status"] != "error").map(|case| case["arguments"].clone());
    let models = models.chain(["build-or-buy", "treatments", "pump"].map(example));
    models.map(|model| with(model, json!({"iterations": 100, "ranges": null, "map": null}))).collect()
}

#[test]
fn sheets_and_links_keep_every_field() {
    for mut model in models() {
        model.as_object_mut().unwrap().retain(|_, value| !value.is_null());
        let (whole, result) = (json!(document(&model)), succeed("analyze_tree", &model));
        let link = succeed("share_link", &json!({"document": whole}))["url"].take();
        let sheets = [Format::Csv, Format::Xlsx].map(|format| imported(&exported(&whole, format))["document"].take());
        for again in sheets.into_iter().chain([link]) {
            assert_eq!(succeed("analyze_tree", &json!({"document": again})), result, "{model}");
        }
    }
}

#[test]
fn only_a_tree_that_the_first_release_could_not_solve_is_version_2() {
    let plain = |payoff: &str, variables: Value| {
        let tree = node("decision", json!([{"name": "A", "payoff": payoff}]));
        json!({"tree": tree, "variables": variables})
    };
    let version = |model: &Value| json!(document(model))["weighpoint"].take();
    for model in [
        example("lawsuit"),
        plain("beta", json!({"beta": "time to market * (2)", "time to market": 4})),
        plain("x", json!({"x": "[1, 2][1] + alphabeta", "alphabeta": "max(1, 2)"})),
        with(example("lawsuit"), json!({"labels": {"fees": "the fees"}})),
    ] {
        assert_eq!(version(&model), 1, "{model}");
    }
    for model in [
        estimate(&["1"], json!({})),
        plain("x", json!({"x": "time to market to 9", "time to market": 4})),
        plain("x", json!({"x": "Pert (1, 2, 3)"})),
        plain("x[1]", json!({"x": [1]})),
        plain("2 * npv(0, [1])", json!({})),
        with(example("lawsuit"), json!({"information": [{"about": "Verdict"}]})),
        example("pump"),
        example("treatments"),
    ] {
        assert_eq!(version(&model), 2, "{model}");
    }
}

#[test]
fn each_new_chart_is_drawn_where_it_applies_and_refused_where_it_does_not() {
    let has = |model: &Value, chart: &str| match chart {
        "distribution" => model["simulation"].is_object(),
        "information" => model["simulation"].is_object() || model["information"].is_array(),
        "cost_effectiveness" => model["cost_effectiveness"].is_array(),
        "acceptability" => model["simulation"]["acceptability"].is_array(),
        _ => model["markov"].is_array(),
    };
    for model in models() {
        let result = succeed("analyze_tree", &model);
        for chart in ["distribution", "information", "cost_effectiveness", "acceptability", "trace"] {
            let drawn =
                call("render_chart", &json!({"document": model, "chart": chart, "format": "svg", "width": 320}));
            assert_eq!(drawn["svg"].is_string(), has(&result, chart), "{chart} of {model}: {}", drawn["error"]);
            assert!(
                drawn["svg"].as_str().is_none_or(|svg| roxmltree::Document::parse(svg).is_ok() && !svg.contains("NaN"))
            );
        }
    }
    let trace = |of: &str| json!({"document": example("pump"), "chart": "trace", "of": [of]});
    assert_mentions(&succeed("render_chart", &trace("Repair"))["finding"], "Repair: after cycle 10");
    assert_mentions(&refuse("render_chart", &trace("Repar"))["hint"], "\"Repair\"");
}

#[test]
fn a_report_has_the_new_sections_and_calls_variables_by_their_labels() {
    let report = |id: &str, format| String::from_utf8(exported(&json!(document(&example(id))), format)).unwrap();
    for (id, words) in [
        (
            "build-or-buy",
            &["What could happen", "What is worth finding out", "the licence fee (licence)", "drawn 10,000 times"][..],
        ),
        ("treatments", &["Cost and effect", "ICER", "Best on average", "£30,000 for each QALY"]),
        ("pump", &["The cohorts", "discounted by 5% a cycle", "20% + 2% "]),
    ] {
        for format in [Format::Markdown, Format::Html] {
            let report = report(id, format).replace('\\', "");
            let is_in_the_picture = |words: &str| format == Format::Html && words == "Best on average";
            assert!(words.iter().all(|words| report.contains(words) || is_in_the_picture(words)), "{id}: {report}");
        }
    }
}

#[test]
fn a_comparison_names_the_transition_or_the_option_that_changed() {
    let changes = |old: Value, path: &str, value: &str| {
        let mut new = old.clone();
        *new.pointer_mut(path).unwrap() = json!(value);
        let compared = compare::compare(Some(&document(&old)), Some(&document(&new)));
        json!([compared.changes, compared.effects].concat().join("\n"))
    };
    let moved = changes(example("pump"), "/tree/branches/0/then/states/1/transitions/1/probability", "5%");
    assert_mentions(&moved, "of going to \"Broken\" from \"Worn\" after \"Repair\"");
    let correlated =
        with(example("treatments"), json!({"correlations": [{"between": ["risk", "care"], "rank": "0.3"}]}));
    assert_mentions(
        &changes(correlated, "/correlations/0/rank", "0.4"),
        "rank of the correlation of \"risk and care\"",
    );
    let dearer = changes(example("build-or-buy"), "/options/1/payoff", "2 * licence + setup");
    assert!(text(&dearer).contains("payoff of \"Buy\"") && text(&dearer).contains("\"Build\""), "{dearer}");
}
