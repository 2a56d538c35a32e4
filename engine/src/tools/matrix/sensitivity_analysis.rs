use serde_json::{Value, json};

use super::report::Ranked;
use super::{matrix_schema, read_variation};
use crate::base::error::Result;
use crate::base::number::{Exact, Number};
use crate::base::work::Work;
use crate::base::{json, limits};
use crate::kinds::matrix::{Analysis, Sweep, SweptCriterion, Switch, read};
use crate::tools::schema::{described, number, whole_number};
use crate::tools::tool::Call;
use crate::tools::{Body, Tool, ToolSet};

const PROCEDURE: &str = "Each weight in turn takes evenly spaced values from (1 - variation) to (1 + variation) times \
    itself, the others staying as typed, and the options are ranked again. Break-even weights are solved or searched \
    for, not sampled.";

pub static TOOL: Tool = Tool {
    name: "sensitivity_analysis",
    title: "Test a matrix's weights",
    description: "Find out how firmly a decision matrix's winner holds. Moves each weight through a range and counts \
        the flips, and gives each criterion's exact break-even weights, at which another option draws level.",
    set: Some(ToolSet::Matrix),
    schema: || {
        let variation =
            described("How far each weight moves either way, above 0 and at most 1. Default 0.2.", number());
        let steps = whole_number("Weights tried for each criterion, 2 to 100. Default 10.");
        matrix_schema([("variation", variation), ("steps", steps)], &["options", "criteria"])
    },
    bulk: Some("scores"),
    takes: super::A_MATRIX,
    run,
    ..Tool::USUAL
};

fn run(Call { mut arguments, mut notes, source, .. }: Call) -> Result<Body> {
    let variation = read_variation(&arguments, &mut notes)?;
    let sweep = Sweep { variation, steps: json::whole_number(&arguments, "steps", 2..=100)?.unwrap_or(10) };
    let matrix = super::as_typed(read::decision_in(&mut arguments, &mut notes)?, source.as_ref());
    let work = sweep.work(&matrix);
    limits::WORK.check(work, "/steps")?;
    if matrix.criteria.iter().any(|criterion| criterion.weight.is_zero()) {
        notes.add("The sweep never moves a weight of 0. Its break_even says what would happen if it rose.");
    }
    if json::given(&arguments, "top").is_some() {
        notes.add("Ignored top: this result has no ranking.");
    }
    let mut analysis =
        Analysis::of_places(matrix, Work::FULL)?.with_break_evens(Work::FULL.with_budget(limits::WORK.most - work))?;
    if !analysis.knows_break_evens {
        notes.add("Left out break_even: with this method, searching for it is too much work at this size.");
    }
    let swept = sweep.run(&analysis, Work::FULL)?;
    analysis.heed(&swept)?;
    let report = Ranked::new(analysis, &arguments, source.as_ref(), &["variation", "steps"], notes)?;
    let analysis = &report.analysis;

    let total = swept.len() * sweep.steps;
    let held = total - swept.iter().flat_map(SweptCriterion::flips).count();
    let robustness = Number::from(held).over(total.into())?;
    let fragile = analysis.ranked.criteria.iter().zip(&swept).filter(|(_, swept)| swept.flips().next().is_some());
    let winner = analysis.name(analysis.winner());
    let body = report
        .opening()
        .with("baseline_winner", winner)
        .with("baseline_winner_tie", analysis.is_tie())
        .with("variation", sweep.variation)
        .with("steps", sweep.steps)
        .with("robustness_score", robustness.reported())
        .with("robustness_pct", robustness.percent(1))
        .with("fragile_criteria", fragile.map(|(criterion, _)| criterion.name.as_str()).collect::<Value>())
        .with(
            "per_criterion",
            swept.iter().enumerate().map(|(index, swept)| per_criterion(&report, index, swept)).collect::<Value>(),
        );

    let mut methodology = report.methodology();
    methodology["procedure"] = PROCEDURE.into();
    let explanation = format!(
        "{winner} {} first in {held} of {total} trials that move one weight by up to {}%. {}",
        if analysis.is_tie() { "ties for first place, and stays" } else { "stays" },
        sweep.variation.shifted(2)?,
        analysis.verdict()?.caveat,
    );
    Ok(report.closing(body, methodology, report.inputs_used(), explanation))
}

fn per_criterion(report: &Ranked, index: usize, swept: &SweptCriterion) -> Value {
    let analysis = &report.analysis;
    let (criterion, break_even) = (&analysis.ranked.criteria[index], analysis.break_evens[index]);
    let point = |weight: Number, share: Number, winner: usize| {
        json!({
            "weight": weight.reported(),
            "weight_normalized": share.reported(),
            "winner": analysis.name(winner),
        })
    };
    let switch = |switch: Option<Switch>| switch.map(|switch| point(switch.weight, switch.share, switch.rival));
    let weights = || swept.scenarios.iter().map(|scenario| scenario.weight.reported());
    let mut result = json!({
        "criterion": criterion.name,
        "baseline_weight": Exact(criterion.weight),
        "tested_range": {"from": weights().next(), "to": weights().next_back()},
        "winner_stable": swept.flips().next().is_none(),
        "scenarios_flipped": swept.flips().count(),
        "scenarios_total": swept.scenarios.len(),
        "first_flip_at_weight": swept.flips().next().map(|scenario| scenario.weight.reported()),
        "break_even": {"below": switch(break_even.below), "above": switch(break_even.above)},
    });
    if !analysis.knows_break_evens {
        result["break_even"] = Value::Null;
    }
    if report.extent.is_full {
        result["scenario_winners"] =
            swept.scenarios.iter().map(|scenario| point(scenario.weight, scenario.share, scenario.winner)).collect();
    }
    result
}
