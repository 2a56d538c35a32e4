//! The tools that say which rule sets there are, and what each takes and gives.

use serde_json::{Value, json};

use super::{CONTRACT_TOOL, named_decision};
use crate::base::error::Result;
use crate::base::json;
use crate::base::keyword::Keyword;
use crate::kinds::rules::schema::published;
use crate::tools::stores::StoredRules;
use crate::tools::tool::Call;
use crate::tools::{Body, Tool, schema};

pub static LIST_DECISIONS: Tool = Tool {
    name: "list_decisions",
    title: "List rule sets",
    description: "List the stored rule sets (decision tables) that evaluate_decision can run. For choices that were \
        made in the past, use query-decisions instead.",
    run: list_decisions,
    ..CONTRACT_TOOL
};

pub static GET_DECISION_SCHEMA: Tool = Tool {
    name: "get_decision_schema",
    title: "Get a rule set's schemas",
    description: "Get the JSON Schemas of a rule set's input, output and profile. With include_rules, also its whole \
        document, to edit and pass to define_rules or share_link.",
    schema: || {
        let properties = [
            ("decisionId", schema::text("An id from list_decisions.")),
            ("include_rules", schema::flag("Also return the document.")),
        ];
        schema::object(properties, &["decisionId"])
    },
    run: get_decision_schema,
    ..CONTRACT_TOOL
};

fn list_decisions(Call { mut notes, session, .. }: Call) -> Result<Body> {
    let entry = |StoredRules { document, set, .. }: &StoredRules| {
        let mut entry = json!({
            "id": set.id, "version": set.version, "description": document.get("/meta/description"),
            "rulesCount": set.rules.len(), "meta": document.get("/meta"),
        });
        entry.as_object_mut().into_iter().for_each(|entry| entry.retain(|_, value| !value.is_null()));
        entry
    };
    notes.extend(session.stores.unloaded_rules.iter().cloned());
    let decisions: Value = session.stores.rules.iter().map(|stored| entry(stored)).collect();
    Ok(Body::default().with("decisions", decisions).with_some("notes", notes.if_any()))
}

fn get_decision_schema(Call { arguments, notes, session, .. }: Call) -> Result<Body> {
    let StoredRules { document, set, .. } = named_decision(&arguments, session)?;
    let nothing = json!({"properties": {}});
    let undeclared = document.get("/profile").is_none().then_some(&nothing);
    Ok(Body::default()
        .with("id", &set.id)
        .with("version", &set.version)
        .with("inputSchema", published(document.get("/inputSchema")))
        .with("outputSchema", published(document.get("/outputSchema")))
        .with("profileSchema", published(document.get("/profileSchema").or(undeclared)))
        .with("hitPolicy", set.policy.name())
        .with_some("document", json::flag(&arguments, "include_rules")?.then_some(document))
        .with_some("notes", notes.if_any()))
}
