use serde_json::json;

use super::{CONTRACT_TOOL, required_object};
use crate::base::error::Result;
use crate::compat::rules::explanation;
use crate::tools::tool::Call;
use crate::tools::{Body, Tool, schema};

pub static TOOL: Tool = Tool {
    name: "explain_result",
    title: "Explain a rule result",
    description: "Turn a result of evaluate_decision into plain text for a person: the status, the rule that matched, \
        its reason, and the rules tried.",
    schema: || {
        let result = json!({"type": "object", "description": "What evaluate_decision returned."});
        schema::object([("result", result)], &["result"])
    },
    store: None,
    run,
    ..CONTRACT_TOOL
};

fn run(Call { arguments, .. }: Call) -> Result<Body> {
    required_object(&arguments, "result", "the object that evaluate_decision returned")?;
    explanation::of(&arguments["result"]).map(Body::plain).map_err(|error| error.at("/result"))
}
