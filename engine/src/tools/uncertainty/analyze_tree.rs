use serde_json::{Value, json};

use super::attitude_schema;
use crate::base::error::Result;
use crate::base::json::{self, Object};
use crate::base::keyword::Keyword;
use crate::base::number::{Computed, Exact, Number};
use crate::base::work::Work;
use crate::kinds::tree::{Analysis, Step, Swing, fields, read};
use crate::tools::schema::{by_name, described, flag, number, object, or_text, record, text};
use crate::tools::tool::Call;
use crate::tools::{Body, Tool, ToolSet};

pub static TOOL: Tool = Tool {
    name: "analyze_tree",
    title: "Solve a decision tree",
    description: "Solve a sequence of choices and chance events. Returns the best policy, its expected value and risk \
        profile, and for each variable how far the value swings and where the policy switches. Payoffs add along a \
        path. A probability or payoff is a number or an expression such as \"1/3\", \"30%\" or \"-cost * 2\". For one \
        choice among options with shared outcomes, analyze_payoffs is simpler.",
    set: Some(ToolSet::Uncertainty),
    schema,
    run,
    ..Tool::USUAL
};

fn schema() -> Value {
    let range = object([("low", number()), ("high", number())], &[]);
    let map = object([("x", text("A variable.")), ("y", text("Another."))], &["x", "y"]);
    let own = [
        ("tree", or_text([record(&fields::NODE)])),
        (
            "variables",
            described("{name: number, or an expression over other variables}.", or_text([by_name(number())])),
        ),
        (
            "ranges",
            described(
                "The variables to move, and how far. By default every plain one moves by 20%.",
                or_text([by_name(range)]),
            ),
        ),
        ("sweep_all", flag("With ranges, move the other plain variables too.")),
        ("map", described("Also map the best first choice as two variables move together.", or_text([map]))),
    ];
    object(own.into_iter().chain(attitude_schema()), &["tree"])
}

fn run(Call { mut arguments, mut notes, .. }: Call) -> Result<Body> {
    read::unpack(&mut arguments);
    let analysis = Analysis::of_model(&arguments, Work::FULL, &mut notes)?;
    let Analysis { tree, rollback, expected_value, .. } = &analysis;
    let equivalent = tree.attitude.risk_tolerance.map(|_| rollback.value()).transpose()?;
    let first = |branch| Ok(json!({"choice": analysis.name(branch), "value": rollback.value_of(branch)?.reported()}));
    let first_choices =
        analysis.first_step().map(|_| tree.nodes[0].branches.clone().map(first).collect::<Computed<Value>>());
    let profile = analysis
        .risk_profile
        .iter()
        .map(|outcome| json!({"payoff": outcome.payoff.reported(), "probability": outcome.probability.reported()}));
    Ok(Body::success()
        .with("objective", tree.attitude.objective.name())
        .with("expected_value", expected_value.reported())
        .with("expected_value_exact", Exact(*expected_value))
        .with_some("certainty_equivalent", equivalent.map(Number::reported))
        .with_some("certainty_equivalent_exact", equivalent.map(Exact))
        .with("policy", analysis.policy.iter().map(|decision| step(&analysis, decision)).collect::<Vec<_>>())
        .with_some("first_choices", first_choices.transpose()?)
        .with("risk_profile", profile.collect::<Value>())
        .with("sensitivity", analysis.swings.iter().map(|found| swing(&analysis, found)).collect::<Value>())
        .with_some("map", map(&analysis, &arguments).map_err(|error| error.under("/map"))?)
        .explained(analysis.verdict()?, &notes))
}

#[derive(serde::Serialize)]
struct PolicyRow<'a> {
    path: Vec<&'a str>,
    decision: &'a str,
    choice: &'a str,
    tied_with: Vec<&'a str>,
}

fn step<'a>(analysis: &'a Analysis, Step { node, choice, tied_with }: &Step) -> PolicyRow<'a> {
    PolicyRow {
        path: analysis.tree.route_names(*node),
        decision: &analysis.tree.nodes[*node].name,
        choice: analysis.name(*choice),
        tied_with: tied_with.iter().map(|&branch| analysis.name(branch)).collect(),
    }
}

fn swing(analysis: &Analysis, swing: &Swing) -> Value {
    let switches = swing.switch_points.iter().map(|point| {
        let path = analysis.tree.route_names(analysis.tree.branches[point.below].node);
        json!({
            "at": point.at.reported(),
            "at_exact": Exact(point.at),
            "path": path,
            "below": analysis.name(point.below),
            "above": analysis.name(point.above),
        })
    });
    json!({
        "variable": analysis.tree.variables.names[swing.slot],
        "value": analysis.rollback.variables[swing.slot],
        "low": swing.span.low.significant(20),
        "high": swing.span.high.significant(20),
        "value_at_low": swing.value_at_low.reported(),
        "value_at_high": swing.value_at_high.reported(),
        "switch_points": swing.switch_points.iter().map(|point| point.at.reported()).collect::<Vec<_>>(),
        "switches": switches.collect::<Value>(),
    })
}

fn map(analysis: &Analysis, arguments: &Object) -> Result<Option<Value>> {
    let Some(sides) = json::given(arguments, "map") else { return Ok(None) };
    let sides = json::object(sides, "map", r#"{"x": "cost", "y": "p_wet"}"#)?;
    let variables = &analysis.tree.variables;
    let slot = |key: &str| {
        variables
            .slot(json::optional_text(sides, key)?.unwrap_or_default())
            .map_err(|error| error.at(format!("/{key}")))
    };
    let map = analysis.map([slot("x")?, slot("y")?], Work::FULL)?;
    let side = |side: usize| {
        json!({
            "variable": variables.names[map.slots[side]],
            "values": map.values[side].iter().map(|value| value.significant(12)).collect::<Vec<_>>(),
        })
    };
    let choices: Vec<&str> = analysis.tree.nodes[0].branches.clone().map(|branch| analysis.name(branch)).collect();
    Ok(Some(json!({"x": side(0), "y": side(1), "choices": choices, "best": map.best})))
}
