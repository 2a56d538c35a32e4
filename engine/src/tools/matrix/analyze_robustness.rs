use serde_json::{Value, json};

use super::report::Ranked;
use super::{matrix_schema, read_variation};
use crate::base::error::Result;
use crate::base::json::{self, Object};
use crate::base::keyword::Keyword;
use crate::base::limits;
use crate::base::notes::Notes;
use crate::base::number::Number;
use crate::base::words::and_list;
use crate::base::work::Work;
use crate::kinds::matrix::Analysis;
use crate::kinds::matrix::robustness::{Plan, Robustness, Sampling, USUAL_ITERATIONS};
use crate::tools::schema::{described, number, one_of, whole_number};
use crate::tools::tool::Call;
use crate::tools::{Body, Tool, ToolSet};

const OWN_KEYS: [&str; 4] = ["sampling", "variation", "iterations", "seed"];

pub static TOOL: Tool = Tool {
    name: "analyze_robustness",
    title: "Test a matrix's result",
    description: "Find out how sure a decision matrix's winner is: how often each option takes each rank over random \
        weightings, which of the ranking methods agree, whether removing an also-ran changes the order, and which \
        options are dominated. The same seed gives the same result.",
    set: Some(ToolSet::Matrix),
    schema: || {
        let sampling = "around (default): near the given weights. ordered: any that keep their order. any: all weightings. \
            fixed: as given. Uncertain cells are drawn too.";
        let own = [
            ("sampling", one_of(sampling, &Sampling::names())),
            (
                "variation",
                described(
                    "For around: how far each weight moves either way, above 0 and at most 1. Default 0.2.",
                    number(),
                ),
            ),
            ("iterations", whole_number("Weightings to draw. Default 10000.")),
            ("seed", whole_number("Default 0.")),
        ];
        matrix_schema(own, &["options", "criteria"])
    },
    bulk: Some("scores"),
    takes: super::A_MATRIX,
    run,
    ..Tool::USUAL
};

fn read_plan(arguments: &Object, notes: &mut Notes) -> Result<Plan> {
    let most = u32::MAX as usize;
    if json::optional_number(arguments, "iterations", || "iterations".into(), notes)? > Some(most.into()) {
        return Err(limits::WORK.exceeded().at("/iterations"));
    }
    let sampling = json::keyword(arguments, "sampling", &Sampling::names())?.unwrap_or(Sampling::Around);
    if sampling != Sampling::Around && json::given(arguments, "variation").is_some() {
        notes.add("Ignored variation, which is for sampling around the weights.");
    }
    Ok(Plan {
        sampling,
        variation: read_variation(arguments, notes)?,
        iterations: json::whole_number(arguments, "iterations", 1..=most)?.unwrap_or(USUAL_ITERATIONS),
        seed: json::whole_number(arguments, "seed", 0..=most)?.unwrap_or(0) as u64,
    })
}

fn run(Call { mut arguments, mut notes, source, .. }: Call) -> Result<Body> {
    let plan = read_plan(&arguments, &mut notes)?;
    let matrix = super::read_model(&mut arguments, source.as_ref(), &mut notes)?;
    plan.check_work(&matrix)?;
    let mut report =
        Ranked::new(Analysis::of_places(matrix, Work::FULL)?, &arguments, source.as_ref(), &OWN_KEYS, notes)?;
    let found = Robustness::of(&report.analysis, plan, Work::FULL)?;
    note_limits(&found, &mut report.notes);

    let name = |option: &usize| found.options[*option].as_str();
    let mut shown: Vec<usize> = found.order.iter().copied().take(report.extent.top).collect();
    shown.sort_unstable();
    let by_option =
        |value: &dyn Fn(usize) -> Value| shown.iter().map(|option| (name(option), value(*option))).collect::<Value>();
    let by_criterion = |weights: &Vec<Number>| {
        report
            .analysis
            .ranked
            .criteria
            .iter()
            .zip(weights)
            .map(|(criterion, weight)| (&criterion.name, json!(weight)))
            .collect::<Value>()
    };
    let sampled = found.acceptability.as_ref();
    let draws_cells = plan.sampling == Sampling::Fixed || report.analysis.whole.has_uncertain_cells();
    let of_method = |(method, ranks): &(String, Vec<usize>)| {
        let mut about = json!({
            "winners": (0..ranks.len())
                .filter(|&option| ranks[option] == 1)
                .map(|option| name(&option))
                .collect::<Value>(),
        });
        if report.extent.is_full {
            about["ranks"] = by_option(&|option| ranks[option].into());
        }
        (method.clone(), about)
    };
    let agreement = json!({
        "agreeing": found.methods_for(found.winner()).count(),
        "total": found.by_method.len(),
        "methods": found.by_method.iter().map(of_method).collect::<Value>(),
        "not_applicable": found.unusable.iter().cloned().collect::<Value>(),
    });
    let reversals = found.reversals.as_ref().map(|all| {
        let each = all.iter().map(|reversal| {
            json!({
                "removed": name(&reversal.removed),
                "winner_changes": reversal.changes_winner,
                "winners": reversal.winners.iter().map(name).collect::<Value>(),
                "gains": name(&reversal.pair[0]),
                "loses": name(&reversal.pair[1]),
            })
        });
        each.collect::<Value>()
    });
    let dominated = found.dominated.as_ref().map(|all| {
        all.iter().map(|[option, by]| json!({"option": name(option), "dominated_by": name(by)})).collect::<Value>()
    });
    let body = report
        .opening()
        .with("winner", name(&found.winner()))
        .with("tie", found.is_tie)
        .with("sampling", plan.sampling.name())
        .with_some("variation", (plan.sampling == Sampling::Around).then_some(plan.variation))
        .with("iterations", plan.iterations)
        .with("seed", plan.seed)
        .with("rank_acceptability", sampled.map(|sampled| by_option(&|option| json!(sampled.shares[option]))))
        .with_some(
            "chance_of_winning",
            sampled.filter(|_| draws_cells).map(|sampled| by_option(&|option| json!(sampled.shares[option][0]))),
        )
        .with("standard_error", sampled.map(|sampled| sampled.standard_error))
        .with(
            "central_weights",
            sampled
                .map(|sampled| by_option(&|option| sampled.central_weights[option].as_ref().map(by_criterion).into())),
        )
        .with("method_agreement", agreement)
        .with("rank_reversals", reversals)
        .with("dominated", dominated)
        .with("left_out", &found.left_out);
    let body = report.note_rows_left_out(body);
    Ok(report.closing(
        body,
        report.methodology(),
        report.inputs_used(),
        format!("{} {}", found.finding(), found.caveat()),
    ))
}

fn note_limits(found: &Robustness, notes: &mut Notes) {
    notes.extend(found.cautions());
    if !found.left_out.is_empty() {
        notes.add(format!(
            "Left out, as too much work at this size: {}.",
            and_list(found.left_out.iter().map(String::as_str))
        ));
    }
    if let Some(ranks) =
        found.acceptability.as_ref().map(|sampled| sampled.shares[0].len()).filter(|ranks| *ranks < found.options.len())
    {
        notes.add(format!("With this many options, rank_acceptability has only the first {ranks} ranks."));
    }
    if found.samples_another_method {
        notes.add("Each drawn weighting is ranked by the weighted sum, whatever the method.");
    }
}
