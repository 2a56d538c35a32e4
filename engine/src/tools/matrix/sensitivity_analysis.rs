use serde_json::{Value, json};

use super::report::Ranked;
use super::{matrix_schema, read_variation};
use crate::base::error::{Error, Result};
use crate::base::number::{Exact, Number};
use crate::base::work::Work;
use crate::base::{json, limits};
use crate::kinds::matrix::cell::Cell;
use crate::kinds::matrix::to_win::Remedy;
use crate::kinds::matrix::{Analysis, BreakEven, Criterion, Sweep, SweptCriterion, Switch};
use crate::tools::schema::{described, number, text, whole_number};
use crate::tools::tool::Call;
use crate::tools::{Body, Tool, ToolSet};

const PROCEDURE: &str = "Each weight in turn takes evenly spaced values from (1 - variation) to (1 + variation) times \
    itself, the others staying as typed, and the options are ranked again. Break-even weights are solved or searched \
    for, not sampled.";

pub static TOOL: Tool = Tool {
    name: "sensitivity_analysis",
    title: "Test a matrix's weights",
    description: "Find out how firmly a decision matrix's winner holds. Moves each weight through a range and counts \
        the flips, and gives each criterion's exact break-even weights, at which another option draws level. \
        With to_win, also the score in each cell that would make a loser win.",
    set: Some(ToolSet::Matrix),
    schema: || {
        let variation =
            described("How far each weight moves either way, above 0 and at most 1. Default 0.2.", number());
        let steps = whole_number("Weights tried for each criterion, 2 to 100. Default 10.");
        let to_win = text("An option that does not win.");
        matrix_schema([("variation", variation), ("steps", steps), ("to_win", to_win)], &["options", "criteria"])
    },
    bulk: Some("scores"),
    takes: super::A_MATRIX,
    run,
    ..Tool::USUAL
};

fn run(Call { mut arguments, mut notes, source, .. }: Call) -> Result<Body> {
    let variation = read_variation(&arguments, &mut notes)?;
    let sweep = Sweep { variation, steps: json::whole_number(&arguments, "steps", 2..=100)?.unwrap_or(10) };
    let matrix = super::read_model(&mut arguments, source.as_ref(), &mut notes)?;
    let work = sweep.work(&matrix);
    limits::WORK.check(work, "/steps")?;
    if (0..matrix.criteria.len())
        .any(|index| matrix.criteria[index].weight.is_zero() && !matrix.is_only_a_figure(index))
    {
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
    let report = Ranked::new(analysis, &arguments, source.as_ref(), &["variation", "steps", "to_win"], notes)?;
    let analysis = &report.analysis;
    let contender = json::given(&arguments, "to_win").map(json::written).filter(|name| !name.trim().is_empty());
    let to_win =
        contender.map(|name| to_win(analysis, name.trim()).map_err(|error| error.at("/to_win"))).transpose()?;
    let (to_win, what_it_takes) = to_win.unzip();
    let categories = swept.len()..analysis.dials.len();
    let per_category = categories
        .clone()
        .map(|node| json!({"category": analysis.ranked.name_of(node), "break_even": break_even(analysis, node)}));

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
        .with_list("per_criterion", swept.iter().enumerate(), |(index, swept), bytes| {
            serde_json::to_writer(bytes, &per_criterion(&report, index, swept)).map_err(Error::internal)
        })?
        .with_some("per_category", (!categories.is_empty()).then(|| per_category.collect::<Value>()))
        .with_some("to_win", to_win);

    let mut methodology = report.methodology();
    methodology["procedure"] = PROCEDURE.into();
    let explanation = format!(
        "{winner} {} first in {held} of {total} trials that move one weight by up to {}%. {}",
        if analysis.is_tie() { "ties for first place, and stays" } else { "stays" },
        sweep.variation.shifted(2)?,
        analysis.verdict()?.caveat,
    );
    let explanation = what_it_takes.into_iter().chain([explanation]).collect::<Vec<_>>().join(" ");
    Ok(report.closing(body, methodology, report.inputs_used(), explanation))
}

/// The list, and the same in a sentence.
fn to_win(analysis: &Analysis, name: &str) -> Result<(Value, String)> {
    let option = analysis.contender(name)?;
    let remedies = analysis.to_win(option, Work::FULL)?;
    let entry = |(criterion, remedy): (&Criterion, &Option<Remedy>)| {
        let score = |value: Number, cell: &Cell| criterion.level_in(cell).map_or(json!(value), Value::from);
        let present = criterion.values[option];
        json!({
            "criterion": criterion.name,
            "from": score(if criterion.is_computed { present.significant(12) } else { present }, criterion.cell(option)),
            "to": remedy.as_ref().map(|(value, cell)| score(*value, cell)),
        })
    };
    Ok((analysis.ranked.criteria.iter().zip(&remedies).map(entry).collect(), analysis.what_it_takes(option, &remedies)))
}

fn point(analysis: &Analysis, weight: Number, share: Number, winner: usize) -> Value {
    json!({"weight": weight.reported(), "weight_normalized": share.reported(), "winner": analysis.name(winner)})
}

/// Null if it was not searched for.
fn break_even(analysis: &Analysis, node: usize) -> Value {
    let switch = |switch: Switch| {
        let share = switch.share.times(analysis.dials[node].pool.global).unwrap_or_default();
        point(analysis, switch.weight, share.significant(18), switch.rival)
    };
    let BreakEven { below, above } = analysis.break_evens[node];
    analysis.knows_break_evens.then(|| json!({"below": below.map(switch), "above": above.map(switch)})).into()
}

fn per_criterion(report: &Ranked, index: usize, swept: &SweptCriterion) -> Value {
    let analysis = &report.analysis;
    let criterion = &analysis.ranked.criteria[index];
    let weights = || swept.scenarios.iter().map(|scenario| scenario.weight.reported());
    let mut result = json!({
        "criterion": criterion.name,
        "baseline_weight": Exact(criterion.weight),
        "tested_range": {"from": weights().next(), "to": weights().next_back()},
        "winner_stable": swept.flips().next().is_none(),
        "scenarios_flipped": swept.flips().count(),
        "scenarios_total": swept.scenarios.len(),
        "first_flip_at_weight": swept.flips().next().map(|scenario| scenario.weight.reported()),
        "break_even": break_even(analysis, index),
    });
    if report.extent.is_full {
        result["scenario_winners"] = swept
            .scenarios
            .iter()
            .map(|scenario| point(analysis, scenario.weight, scenario.share, scenario.winner))
            .collect();
    }
    result
}
