//! The rule tools. All but `define_rules` and `evaluate_model` keep the contract of @criterionx/mcp.

pub mod catalogue;
pub mod define_rules;
pub mod evaluate_decision;
pub mod evaluate_model;
pub mod explain_result;
mod tally;
mod worked;

use super::stores::{Store, StoredRules};
use super::{Session, Tool, ToolSet};
use crate::base::error::{Error, Result};
use crate::base::json::{self, Object};
use crate::compat::rules::refusal;
use crate::kinds::rules::Decider;

const CONTRACT_TOOL: Tool = Tool { set: Some(ToolSet::Rules), store: Some(Store::Rules), refusal, ..Tool::USUAL };

fn named_decision<'a>(arguments: &Object, session: &'a Session) -> Result<(&'a StoredRules, Decider<'a>)> {
    let missing = || Error::missing("There is no decisionId.", "Give an id that list_decisions returns.");
    let id = json::optional_text(arguments, "decisionId")?.ok_or_else(missing);
    id.and_then(|id| session.stores.decider(id)).map_err(|error| error.at("/decisionId"))
}

/// Unlike our own tools, these take neither null nor JSON text for an object.
fn optional_object<'a>(arguments: &'a Object, key: &str, shape: &str) -> Result<Option<&'a Object>> {
    arguments
        .get(key)
        .map(|given| json::object(given, key, shape).map_err(|error| error.at(format!("/{key}"))))
        .transpose()
}

fn required_object<'a>(arguments: &'a Object, key: &str, shape: &str) -> Result<&'a Object> {
    let missing =
        || Error::missing(format!("There is no {key}."), format!("Give it as {shape}.")).at(format!("/{key}"));
    optional_object(arguments, key, shape)?.ok_or_else(missing)
}
