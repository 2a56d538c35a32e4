//! The `simulation` of a tree's reply.

use serde_json::{Value, json};

use super::findings;
use crate::base::number::Number;
use crate::kinds::tree::{Analysis, Simulation};
use crate::uncertain::draws::{Column, Measured, QUANTILES, Spread};

fn quantiles(spread: &Spread, figure: fn(&Measured) -> Number) -> Value {
    QUANTILES
        .iter()
        .zip(&spread.quantiles)
        .map(|((key, _), quantile)| (*key, json!(figure(quantile).reported())))
        .collect()
}

pub fn written(analysis: &Analysis, simulation: &Simulation) -> Value {
    let strategy = |index: usize| analysis.strategies[index].name.as_str();
    let variable = |column: Column| column.called(&analysis.tree.variables.names[column.slot]);
    let strategies = simulation.strategies.iter().enumerate().map(|(index, drawn)| {
        let mut written = json!({
            "name": strategy(index),
            "mean": drawn.spread.mean.value.reported(),
            "mean_se": drawn.spread.mean.se.reported(),
            "sd": drawn.spread.sd.reported(),
            "quantiles": quantiles(&drawn.spread, |quantile| quantile.value),
            "quantiles_se": quantiles(&drawn.spread, |quantile| quantile.se),
            "chance_negative": drawn.chance_negative.reported(),
            "chance_best": drawn.chance_best.value.reported(),
            "chance_best_se": drawn.chance_best.se.reported(),
        });
        if let Some(equivalent) = drawn.certainty_equivalent {
            written["certainty_equivalent"] = json!(equivalent.value.reported());
        }
        written
    });
    let variables = simulation.variables.iter().map(|guess| {
        let (mean, sd) = (guess.spread.mean.value.reported(), guess.spread.sd.reported());
        let quantiles = quantiles(&guess.spread, |quantile| quantile.value);
        (variable(guess.column), json!({"mean": mean, "sd": sd, "quantiles": quantiles}))
    });
    let evppi = simulation.by_worth().into_iter().map(|guess| {
        (variable(guess.column), json!({"value": guess.evppi.value.reported(), "se": guess.evppi.se.reported()}))
    });
    let acceptability = simulation.acceptability.iter().map(|at| {
        let chances =
            at.chances_best.iter().enumerate().map(|(index, chance)| (strategy(index), json!(chance.reported())));
        json!({
            "willingness_to_pay": at.price.reported(),
            "chance_best": chances.collect::<Value>(),
            "best": strategy(at.best),
            "evpi": at.evpi.reported(),
        })
    });
    let mut written = json!({
        "iterations": simulation.iterations,
        "seed": simulation.seed,
        "best": strategy(simulation.best()),
        "strategies": strategies.collect::<Value>(),
        "variables": variables.collect::<Value>(),
        "evpi": simulation.evpi.value.reported(),
        "evpi_se": simulation.evpi.se.reported(),
        "evppi": evppi.collect::<Value>(),
    });
    if let Some(table) = findings::effectiveness(analysis, &simulation.effectiveness) {
        written["cost_effectiveness"] = table;
        written["acceptability"] = acceptability.collect();
    }
    written
}
