mod findings;
mod simulation;

use serde_json::{Value, json};

use crate::base::cursor::Cursor;
use crate::base::error::Result;
use crate::base::keyword::Keyword;
use crate::base::number::{Computed, Exact, Number};
use crate::base::work::Work;
use crate::document::Kind;
use crate::kinds::tree::{Analysis, Step, Swing, fields, read};
use crate::present::outline::Outlined;
use crate::tools::schema::record;
use crate::tools::tool::{Call, Takes};
use crate::tools::{Body, Tool, ToolSet};

pub static TOOL: Tool = Tool {
    name: "analyze_tree",
    title: "Solve a decision tree or an estimate",
    // Clients drop a schema of over 4,000 bytes, so the rarer parts are described here.
    description: "Solve a sequence of choices and chance events, or options whose payoffs rest on guesses. Returns the \
        best policy, its expected value and risk profile, and for each variable how far the value swings and where the \
        policy switches. Payoffs add along a path. A probability or payoff is a number or an expression such as \
        \"1/3\", \"30%\", \"-cost * 2\" or \"npv(8%, [-100, 60, 70])\". For one choice among options with shared \
        outcomes, analyze_payoffs is simpler.\n\
        A variable may be a guess: \"10 to 50\" (5th and 95th percentiles), normal(mean, sd), lognormal(mu, sigma), \
        uniform(low, high), triangular or pert(low, mode, high), beta(a, b), gamma(shape, scale), discrete([values], \
        [probabilities]) or dirichlet([counts]). simulation.best is then the choice, with each plan's chance of being \
        best and what each guess is worth finding out.\n\
        information says what it is worth to learn of a chance node before choosing: [{about: its name, signals?: \
        {signal: {branch: chance of the signal in that case}}}]. Without signals, the outcome itself is learned.\n\
        A markov node ends a path with a cohort: {type, cycles, states: [{name, start, payoff, transitions: [{to, \
        probability, payoff?}]}], discount_rate?, effect_discount_rate?, counting?: half_cycle, start or end}. Its \
        formulas may use cycle, from 1. A start or probability may be \"rest\".",
    set: Some(ToolSet::Uncertainty),
    schema: || record(&fields::MODEL),
    takes: Takes::Model(Kind::Tree, &fields::MODEL),
    run,
    ..Tool::USUAL
};

fn run(Call { mut arguments, mut notes, source, .. }: Call) -> Result<Body> {
    read::unpack(&mut arguments);
    let includes_trace = Cursor::root(&arguments).flag(fields::INCLUDE_TRACE)?;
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
    let mut warnings = super::warnings(read::doubts(&arguments), source.as_ref());
    warnings.extend(source.as_ref().map_or_else(|| analysis.doubts(), |source| source.unsettled(analysis.doubts())));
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
        .with_some("map", map(&analysis, &Cursor::root(&arguments))?)
        .with_some("information", findings::information(&analysis))
        .with_some("cost_effectiveness", findings::effectiveness(&analysis, &analysis.effectiveness))
        .with_some("markov", findings::cohorts(&analysis, includes_trace)?)
        .with_some("simulation", analysis.simulation.as_ref().map(|drawn| simulation::written(&analysis, drawn)))
        .warned_if_any(&warnings, analysis.verdict()?, &notes))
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
        "value": analysis.rollback.variable(swing.slot),
        "low": swing.span.low.significant(20),
        "high": swing.span.high.significant(20),
        "value_at_low": swing.value_at_low.reported(),
        "value_at_high": swing.value_at_high.reported(),
        "switch_points": swing.switch_points.iter().map(|point| point.at.reported()).collect::<Vec<_>>(),
        "switches": switches.collect::<Value>(),
    })
}

fn map(analysis: &Analysis, model: &Cursor) -> Result<Option<Value>> {
    let Some(sides) = model.inner(fields::MAP, "map", r#"{"x": "cost", "y": "p_wet"}"#)? else { return Ok(None) };
    let variables = &analysis.tree.variables;
    let [x, y] = fields::MAP_SIDES.map(|side| {
        let slot = variables.slot(sides.optional_text(side)?.unwrap_or_default());
        slot.and_then(|slot| variables.check_movable(slot).map(|()| slot)).map_err(|error| sides.fault(side, error))
    });
    let map = analysis.map([x?, y?], Work::FULL).map_err(|error| error.under(&sides.path))?;
    let side = |side: usize| {
        json!({
            "variable": variables.names[map.slots[side]],
            "values": map.values[side].iter().map(|value| value.significant(12)).collect::<Vec<_>>(),
        })
    };
    let choices: Vec<&str> = analysis.tree.nodes[0].branches.clone().map(|branch| analysis.name(branch)).collect();
    Ok(Some(json!({"x": side(0), "y": side(1), "choices": choices, "best": map.best})))
}
