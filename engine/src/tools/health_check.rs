use super::tool::Call;
use super::{Body, Tool, schema};
use crate::base::error::Result;
use crate::kinds::matrix::methods::METHODS;

pub static TOOL: Tool = Tool {
    name: "health_check",
    title: "Health check",
    description: "Report the server's version, precision, tools and ranking methods.",
    set: None,
    schema: || schema::object([], &[]),
    run,
    ..Tool::USUAL
};

fn run(call: Call) -> Result<Body> {
    let tools: Vec<&str> = call.session.tools().iter().map(|tool| tool.name).collect();
    Ok(Body::default()
        .with("status", "ok")
        .with("server", "Weighpoint")
        .with("version", crate::VERSION)
        .with("precision", "exact decimals of 28 digits")
        .with("runtime", if cfg!(target_family = "wasm") { "WebAssembly in the browser" } else { "native" })
        .with("deterministic", true)
        .with("stateless", call.session.tools().iter().all(|tool| tool.is_stateless()))
        .with("tools", tools)
        .with("methods", METHODS.map(|method| method.name))
        .with("notes", call.notes))
}
