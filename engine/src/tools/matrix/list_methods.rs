use serde_json::{Value, json};

use crate::error::Result;
use crate::matrix::Normalization;
use crate::matrix::methods::{DEFAULT, METHODS};
use crate::tools::{Body, Call, Tool, ToolSet, schema};

pub static TOOL: Tool = Tool {
    name: "list_methods",
    title: "List ranking methods",
    description: "List the methods that can rank a decision matrix, and when to use which.",
    set: Some(ToolSet::Matrix),
    schema: || schema::object([], &[]),
    run,
    ..Tool::USUAL
};

fn run(call: Call) -> Result<Body> {
    let methods = METHODS.iter().map(|method| {
        let about = json!({
            "name": method.title,
            "aliases": method.aliases,
            "description": method.description,
            "normalization": method.normalization.unwrap_or("Set by method_options.normalization; min_max by default."),
            "score_range": method.score_range,
            "best_for": method.best_for,
            "handles_negative_scores": method.handles_negative_scores,
        });
        (method.name, about)
    });
    Ok(Body::success()
        .with("count", METHODS.len())
        .with("default_method", DEFAULT.name)
        .with("methods", methods.collect::<Value>())
        .with(
            "normalizations",
            Normalization::NAMES.iter().map(|(name, it)| (*name, it.description())).collect::<Value>(),
        )
        .with("directions", json!({"benefit": "Higher is better. The default.", "cost": "Lower is better."}))
        .explained(format!("Start with {}, and see whether the others agree.", DEFAULT.name), &call.notes))
}
