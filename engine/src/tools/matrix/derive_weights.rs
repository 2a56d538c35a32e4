use serde_json::{Value, json};

use crate::base::error::Result;
use crate::base::json;
use crate::base::number::Exact;
use crate::document::Kind;
use crate::kinds::matrix::fields;
use crate::kinds::matrix::weights::{Fit, WAYS, Weights, ahp};
use crate::tools::schema::holding;
use crate::tools::schema::{by_name, described, list, number, object, one_of, or_text, text};
use crate::tools::tool::{Call, Takes};
use crate::tools::{Body, Tool, ToolSet};

pub static TOOL: Tool = Tool {
    name: "derive_weights",
    title: "Derive weights",
    description: "Work out criterion weights that add up to 1: from comparisons of every pair (ahp, which also names \
        the judgment that fits worst), from comparisons with the best and the worst (bwm), from an order (roc), from \
        points (swing), or from the scores alone (entropy, critic).",
    set: Some(ToolSet::Matrix),
    schema,
    takes: Takes::Model(Kind::Matrix, &[fields::OPTIONS, fields::CRITERIA, fields::SCORES]),
    run,
    ..Tool::USUAL
};

fn schema() -> Value {
    let (name, numbers) = (|| json!({"type": "string"}), |about| described(about, or_text([by_name(number())])));
    let criterion = or_text([object([("name", name()), ("direction", text("benefit (default) or cost."))], &["name"])]);
    let comparison = object([("a", name()), ("b", name()), ("ratio", number())], &["a", "b", "ratio"]);
    let comparisons = r#"For ahp, each pair once: a is ratio times as important as b, from "1/9" to 9."#;
    let properties = [
        ("method", one_of("How to derive them.", &WAYS.map(|way| (way.name, ())))),
        (
            "criteria",
            described(
                "Their names; for roc, the most important first. For critic, with directions.",
                or_text([list(criterion)]),
            ),
        ),
        ("comparisons", described(comparisons, or_text([list(comparison)]))),
        (
            "method_options",
            or_text([object([("variant", one_of("For ahp. eigenvector by default.", &ahp::VARIANTS))], &[])]),
        ),
        ("best", text("For bwm: the most important criterion.")),
        ("worst", text("For bwm: the least important.")),
        ("best_to_others", numbers("For bwm: how many times as important the best is as each criterion, 1 to 9.")),
        ("others_to_worst", numbers("For bwm: how many times as important each criterion is as the worst, 1 to 9.")),
        ("points", numbers("For swing: what each criterion's swing from worst to best is worth.")),
        ("options", described("For entropy and critic, as in create_decision.", holding(fields::OPTIONS.holds))),
        ("scores", described("For entropy and critic, as in create_decision.", holding(fields::SCORES.holds))),
    ];
    object(properties, &["method", "criteria"])
}

fn run(Call { mut arguments, mut notes, .. }: Call) -> Result<Body> {
    arguments
        .iter_mut()
        .filter(|(key, _)| !["best", "worst"].contains(&key.as_str()))
        .for_each(|(_, value)| json::unpack(value));
    let found = Weights::derive(&arguments, &mut notes)?;
    let named = || found.names.iter().zip(&found.shares);
    let body = Body::success()
        .with("method", found.way.name)
        .with("weights", named().map(|(name, share)| (name, json!(share.reported()))).collect::<Value>())
        .with("weights_exact", named().map(|(name, share)| (name, json!(Exact(*share)))).collect::<Value>());
    let body = match &found.fit {
        Fit::Exact => body,
        Fit::Xi(xi) => body.with("variant", "linear").with("xi", xi.reported()),
        Fit::Pairs(fit) => {
            let worst = fit.worst.map(|misfit| {
                json!({
                    "a": found.names[misfit.a],
                    "b": found.names[misfit.b],
                    "path": format!("/comparisons/{}", misfit.index),
                    "ratio": ahp::written(misfit.ratio), "suggested_ratio": ahp::written(misfit.suggested),
                    "consistency_ratio_if_changed": misfit.ratio_then.reported(),
                })
            });
            body.with("variant", ahp::VARIANTS[usize::from(fit.is_geometric)].0)
                .with("lambda_max", fit.lambda.reported())
                .with("random_index", json!({"table": "Saaty", "value": fit.random_index}))
                .with("consistency_ratio", fit.ratio.reported())
                .with("consistent", fit.is_acceptable())
                .with("worst_judgment", worst)
        }
    };
    Ok(body.explained(found.explanation(), &notes))
}
