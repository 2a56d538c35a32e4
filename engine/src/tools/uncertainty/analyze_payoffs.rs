use serde_json::{Value, json};

use crate::base::error::Result;
use crate::base::field::{Field, Holds};
use crate::base::json;
use crate::base::keyword::Keyword;
use crate::base::number::{Computed, Exact, Number};
use crate::base::work::Work;
use crate::document::{Document, Kind};
use crate::kinds::payoffs::{Analysis, Judgment, Reading, fields, read};
use crate::tools::schema::record;
use crate::tools::tool::{Call, Takes};
use crate::tools::{Body, Tool, ToolSet};

pub static TOOL: Tool = Tool {
    name: "analyze_payoffs",
    title: "Solve a payoff table",
    description: "Choose among options whose payoffs depend on an unknown state of the world. Returns the best option \
        by expected value, maximin, maximax, minimax regret, Hurwicz and Laplace, and what perfect information (EVPI) \
        or an imperfect test (EVSI) is worth. Probabilities are optional.",
    set: Some(ToolSet::Uncertainty),
    schema: || record(&[&fields::MODEL[..], &[INCLUDE_TREE]].concat()),
    takes: Takes::Model(Kind::Payoffs, &fields::MODEL),
    run,
    ..Tool::USUAL
};

const INCLUDE_TREE: Field = Field::new("include_tree", Holds::Flag)
    .about("Also return the decision as a tree document, with Bayes' rule as live formulas.");

fn run(Call { mut arguments, mut notes, source, .. }: Call) -> Result<Body> {
    read::unpack(&mut arguments);
    let mut analysis = Analysis::of(read::table(&arguments, &mut notes)?)?;
    let tree = json::flag(&arguments, INCLUDE_TREE.key)?.then(|| analysis.table.to_tree()).transpose()?;
    analysis.add_tree(Work::LIVE, &mut notes)?;
    let (table, information) = (&analysis.table, analysis.information.as_ref());

    let judgment = |Judgment { rule, values, best }: &Judgment| {
        (rule.key(), json!({"best": analysis.names(best).collect::<Value>(), "values": named(&table.options, values)}))
    };
    let regrets = table.options.iter().enumerate().map(|(option, name)| {
        let row = (0..table.states.len()).map(|state| analysis.regret(option, state)).collect::<Computed<Vec<_>>>()?;
        Ok((name, named(&table.states, &row)))
    });
    let reading = |(signal, Reading { probability, posterior, best }): (&String, &Reading)| {
        let best: Value = analysis.names(best).collect();
        json!({
            "signal": signal,
            "probability": probability.reported(),
            "posterior": named(&table.states, posterior),
            "best": best,
        })
    };
    let signals = table
        .test
        .as_ref()
        .zip(information)
        .map(|(test, information)| test.signals.iter().zip(&information.readings).map(reading).collect::<Value>());
    let (evpi, evsi) =
        (information.map(|information| information.evpi), information.and_then(|information| information.evsi));
    Ok(Body::success()
        .with("objective", table.attitude.objective.name())
        .with("criteria", analysis.judgments.iter().map(judgment).collect::<Value>())
        .with("hurwicz_alpha", table.hurwicz_alpha)
        .with("regrets", regrets.collect::<Computed<Value>>()?)
        .with_some("evpi", evpi.map(Number::reported))
        .with_some("evpi_exact", evpi.map(Exact))
        .with_some("evsi", evsi.map(Number::reported))
        .with_some("evsi_exact", evsi.map(Exact))
        .with_some("signals", signals)
        .with_some("document", tree.map(|model| Document::new(Kind::Tree, "", model)))
        .warned_if_any(&super::warnings(read::stray_keys(&arguments), source.as_ref()), analysis.verdict()?, &notes))
}

fn named(names: &[String], values: &[Number]) -> Value {
    names.iter().zip(values).map(|(name, value)| (name, json!(value.reported()))).collect()
}
