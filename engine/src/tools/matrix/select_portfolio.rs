use serde_json::{Value, json};

use super::report::Ranked;
use crate::base::error::Result;
use crate::base::field::{Field, Holds};
use crate::base::json;
use crate::base::number::{Exact, Number, Rounding};
use crate::base::work::Work;
use crate::compat;
use crate::kinds::matrix::portfolio::{Frontier, Plan, Point, Portfolio, Spending};
use crate::kinds::matrix::{Analysis, fields};
use crate::tools::tool::Call;
use crate::tools::{Body, Tool, ToolSet, schema};

const FRONTIER: &str = "frontier";

pub static TOOL: Tool = Tool {
    name: "select_portfolio",
    title: "Choose a set under budgets",
    description: "Choose the set of options with the highest total score within budgets, by exact search. Give each \
        cost criterion a budget and weight 0. Weighted criteria need fixed scales, or normalization none.",
    set: Some(ToolSet::Matrix),
    schema: input_schema,
    bulk: Some("scores"),
    takes: super::A_MATRIX,
    run,
    ..Tool::USUAL
};

fn input_schema() -> Value {
    let rules = Field::new(fields::PORTFOLIO.key, Holds::OrText(&[Holds::Record(&fields::PORTFOLIO_PARTS)]));
    let listed = [
        fields::OPTIONS,
        fields::CRITERIA,
        fields::SCORES,
        fields::METHOD_OPTIONS,
        rules,
        fields::MEMBERS,
        fields::AGGREGATION,
    ];
    let frontier = schema::flag("Also the best set at every level of the first budget.");
    let mut schema =
        schema::object(schema::properties(&listed).chain([(FRONTIER, frontier)]), &["options", "criteria"]);
    schema["properties"][fields::CRITERIA.key]["anyOf"][0]["items"]["properties"][fields::BUDGET.key] =
        schema::described("The most that the chosen options' scores may add up to.", schema::number());
    schema
}

fn run(Call { mut arguments, mut notes, source, .. }: Call) -> Result<Body> {
    let wants_frontier = json::flag(&arguments, FRONTIER)?;
    let model = super::read_model(&mut arguments, source.as_ref(), &mut notes)?;
    let plan = Plan::of(model.clone(), &arguments, &mut notes)?;
    let analysis = Analysis::of_places(model, Work::FULL)?;
    let Ranked { analysis, mut notes, .. } = Ranked::new(analysis, &arguments, source.as_ref(), &[FRONTIER], notes)?;
    let portfolio = Portfolio::of(plan, Work::FULL)?;
    let frontier = wants_frontier.then(|| portfolio.frontier(Work::FULL)).transpose()?;
    notes.extend(frontier.as_ref().and_then(Frontier::caution));
    let point = |Point { cost, value, selected }: &Point| json!({"cost": cost, "value": value.reported(), "selected": selected});
    Ok(with_portfolio(Body::success(), &portfolio)
        .with("excluded", compat::matrix::excluded(&analysis))
        .with_some(FRONTIER, frontier.as_ref().map(|frontier| frontier.points.iter().map(point).collect::<Value>()))
        .with_some("frontier_complete", frontier.map(|frontier| frontier.is_complete))
        .warned(&analysis.warnings, portfolio.verdict(), &notes))
}

pub(super) fn with_portfolio(body: Body, portfolio: &Portfolio) -> Body {
    let budget = |Spending { criterion, budget, used, .. }: &Spending| json!({"criterion": criterion, "budget": budget, "used": used});
    let rounded_up = |bound: Number| bound.rounded_by(Rounding::Ceiling, 6).unwrap_or(bound);
    body.with("selected", portfolio.selected())
        .with("value", portfolio.value.reported())
        .with("value_exact", Exact(portfolio.value))
        .with("optimal", portfolio.upper_bound.is_none())
        .with_some("upper_bound", portfolio.upper_bound.map(rounded_up))
        .with("budgets", portfolio.spending.iter().map(budget).collect::<Value>())
}
