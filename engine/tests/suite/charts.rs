//! Charts are well-formed whatever users call things, and say what the numbers say.

use serde_json::{Value, json};
use weighpoint::unstable::base::notes::Notes;
use weighpoint::unstable::base::work::Work;
use weighpoint::unstable::kinds::matrix::{Analysis, charts, read};
use weighpoint::unstable::present::chart::Chart;

use crate::support::{assert_mentions, example, matrix, refuse, succeed, text, with};

fn all_charts(model: &Value, width: i32) -> Vec<Chart> {
    let analysis =
        Analysis::of(read::decision(model.as_object().unwrap(), &mut Notes::default()).unwrap(), Work::FULL).unwrap();
    let charts = [
        charts::ranking(&analysis, width),
        charts::heat_map(&analysis, width),
        Ok(charts::weight_lines(&analysis, 0, width, Work::FULL).unwrap()),
        charts::head_to_head(&analysis, 0, 1, width),
    ];
    charts.map(Result::unwrap).into()
}

#[test]
fn names_stay_text() {
    let name = "<script>\"&\u{1}";
    let model = json!({
        "options": [{"name": name, "scores": {name: 2, "b": 1}}, {"name": "B", "scores": {name: 1, "b": 2}}],
        "criteria": [{"name": name, "weight": 2, "unit": "<b>"}, {"name": "b", "weight": 1}],
    });
    for chart in all_charts(&model, 900) {
        let svg = roxmltree::Document::parse(&chart.svg).unwrap();
        assert!(
            svg.descendants()
                .all(|node| !["script", "b"].contains(&node.tag_name().name()) && !node.has_attribute("style"))
        );
        assert!(svg.descendants().any(|node| node.is_text() && node.text().unwrap().contains("<script>\"&")));
    }
}

#[test]
fn degenerate_and_extreme_matrices_are_drawn() {
    let typed = json!({"method_options": {"normalization": "none"}});
    for model in [
        matrix(&["1"], &[["3"], ["3"]]),
        with(matrix(&["0", "1"], &[["0", "0"], ["0", "0"]]), json!({"method": "topsis"})),
        with(matrix(&["1", "2"], &[["-1e24", "4"], ["5e23", "-3"]]), typed.clone()),
        with(matrix(&["1", "2"], &[["1e-27", "4e-27"], ["2e-27", "1e-28"]]), typed),
    ] {
        for chart in [280, 900].into_iter().flat_map(|width| all_charts(&model, width)) {
            assert!(roxmltree::Document::parse(&chart.svg).is_ok() && !chart.svg.contains("=\"-"), "{}", chart.svg);
            assert!(chart.table.rows.iter().all(|row| row.len() == chart.table.headings.len()));
        }
    }
}

#[test]
fn the_crossing_is_marked_and_listed() {
    let lines = &all_charts(&matrix(&[3, 1], &[[1, 0], [0, 1]]), 600)[2];
    assert_eq!(lines.finding, "B wins if c1 falls from 75% to 49% of the total weight");
    assert!(lines.svg.contains(&format!("<title>{}</title></circle>", lines.finding)));
    assert!(lines.table.rows.contains(&["50.0% (level)", "0.50", "0.50"].map(String::from).into()));
}

#[test]
fn a_library_caller_gets_the_chart_as_svg() {
    let chart = succeed("render_chart", &json!({"document": example("crm"), "format": "png", "of": r#"["A"]"#}));
    assert!(text(&chart["svg"]).starts_with("<svg"));
    assert_mentions(&chart["notes"], "makes no PNG");
    assert_mentions(&chart["notes"], "Ignored of");
    assert_eq!(refuse("render_chart", &json!({"document": example("crm"), "of": [{}]}))["path"], "/of");
}

#[test]
fn a_tree_is_mapped_by_the_variables_that_it_names() {
    let branches = json!([{"name": "Go", "payoff": "10 * a + 5 * b + c"}, {"name": "Stay", "payoff": 16}]);
    let tree = json!({"variables": {"a": 1, "b": 1, "c": 1}, "tree": {"type": "decision", "branches": branches}});
    let map = |model: Value, of: Value| {
        succeed("render_chart", &json!({"document": model, "chart": "map", "of": of}))["svg"].take()
    };
    let named = map(with(tree.clone(), json!({"map": {"x": "c", "y": "b"}})), Value::Null);
    assert_eq!(named, map(tree.clone(), json!(["c", "b"])));
    assert_ne!(named, map(tree, Value::Null));
}
