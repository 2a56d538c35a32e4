use serde_json::{Value, json};

use crate::base::error::Result;
use crate::base::field;
use crate::base::keyword::Keyword;
use crate::kinds::matrix::Normalization;
use crate::kinds::matrix::methods::{DEFAULT, METHODS, Parameter};
use crate::kinds::matrix::tuning::PREFERENCE_FUNCTIONS;
use crate::kinds::matrix::weights::WAYS;
use crate::tools::tool::Call;
use crate::tools::{Body, Tool, ToolSet, schema};

pub static TOOL: Tool = Tool {
    name: "list_methods",
    title: "List ranking methods",
    description: "List the methods that can rank a decision matrix, the ways to derive its weights, and when to use \
        which.",
    set: Some(ToolSet::Matrix),
    schema: || schema::object([], &[]),
    run,
    ..Tool::USUAL
};

fn about_setting(key: &str) -> String {
    let functions =
        PREFERENCE_FUNCTIONS.map(|(name, _, needs)| format!("{name}({})", field::keys(needs).join(", "))).join(", ");
    match key {
        "preference" => format!("{{function, q, p, s}} in the criterion's units. The functions are {functions}."),
        "q" => "The largest gap that counts for nothing. Default 0.".into(),
        "p" => "The gap from which a shortfall counts in full. Default q.".into(),
        "veto" => "The shortfall that nothing can make up for. Above p, and optional.".into(),
        _ => "{min, max}: the range that any option's score could have.".into(),
    }
}

fn run(call: Call) -> Result<Body> {
    let parameter = |parameter: &Parameter| {
        (
            parameter.key,
            json!({"description": format!("{}, from 0 to 1.", parameter.label), "default": parameter.default}),
        )
    };
    let methods = METHODS.iter().map(|method| {
        let price =
            method.takes_a_price.then(|| ("price", json!({"description": "The name of a top-level criterion."})));
        let about = json!({
            "name": method.title,
            "aliases": method.aliases,
            "description": method.description,
            "normalization": method.normalization.unwrap_or("Set by method_options.normalization; min_max by default."),
            "score_range": method.score_range,
            "best_for": method.best_for,
            "handles_negative_scores": method.handles_negative_scores,
            "variant": method.variant,
            "score_direction": method.runs.name(),
            "method_options": method.parameters.iter().map(parameter).chain(price).collect::<Value>(),
            "criterion_settings": method.criterion_keys.iter().map(|key| (*key, about_setting(key))).collect::<Value>(),
        });
        (method.name, about)
    });
    Ok(Body::success()
        .with("count", METHODS.len())
        .with("default_method", DEFAULT.name)
        .with("methods", methods.collect::<Value>())
        .with(
            "normalizations",
            Normalization::names()
                .iter()
                .map(|(name, normalization)| (*name, normalization.description()))
                .collect::<Value>(),
        )
        .with("weighting_methods", WAYS.iter().map(|way| (way.name, way.best_for)).collect::<Value>())
        .with("directions", json!({"benefit": "Higher is better. The default.", "cost": "Lower is better."}))
        .explained(
            format!("Start with {}, and let analyze_robustness say whether the others agree.", DEFAULT.name),
            &call.notes,
        ))
}
