//! The tools that say which rule sets there are, and what each takes and gives.

use serde_json::{Value, json};

use super::{CONTRACT_TOOL, named_decision};
use crate::base::error::Result;
use crate::base::json;
use crate::base::keyword::Keyword;
use crate::base::words::quoted_list;
use crate::document::Document;
use crate::kinds::rules::model::{Node, Role, items};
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
            "rulesCount": rules_in(document), "meta": document.get("/meta"),
            "modelId": Some(document.model_id()).filter(|id| !id.is_empty()),
            "decisions": set.graph.as_ref().map(|graph| graph.own(Role::Decision).map(|(_, node)| &*node.name).collect::<Value>()),
        });
        entry.as_object_mut().into_iter().for_each(|entry| entry.retain(|_, value| !value.is_null()));
        entry
    };
    notes.extend(session.stores.unloaded_rules.iter().cloned());
    let listed = |is_dmn: bool| {
        session
            .stores
            .rules
            .iter()
            .filter(|stored| stored.is_a_dmn_model() == is_dmn)
            .map(|stored| entry(stored))
            .collect::<Vec<_>>()
    };
    let models = Some(listed(true)).filter(|models| !models.is_empty());
    Ok(Body::default().with("decisions", listed(false)).with_some("models", models).with_some("notes", notes.if_any()))
}

fn rules_in(document: &Document) -> usize {
    document.items("/rules").len()
        + document.items("/decisions").iter().map(|own| items(&own["rules"]).len()).sum::<usize>()
}

/// The schemas of a model's nodes by name, as that of an object.
fn schema_of<'a>(nodes: impl Iterator<Item = &'a Node>) -> Value {
    json!({"type": "object", "properties": nodes.map(|node| (&*node.own_name, node.schema.clone())).collect::<Value>()})
}

fn get_decision_schema(Call { arguments, mut notes, session, .. }: Call) -> Result<Body> {
    let (StoredRules { document, set, .. }, decider) = named_decision(&arguments, session)?;
    let (inputs, outputs) = set
        .graph
        .as_deref()
        .map(|graph| {
            let is_needed = graph.needed_for(decider.targets(), |_| false);
            let needed =
                || graph.nodes.iter().zip(&is_needed).filter(|(_, is_needed)| **is_needed).map(|(node, _)| node);
            let decisions = needed().filter(|node| node.role == Role::Decision && !node.is_imported);
            (schema_of(needed().filter(|node| node.is_asked_for())), schema_of(decisions))
        })
        .unzip();
    let others = quoted_list(
        decider
            .inputs()
            .iter()
            .filter(|(path, ..)| set.input.field(path[0]).is_none())
            .map(|(path, ..)| path.join(".")),
    );
    if !others.is_empty() {
        notes.add(format!(
            "An input that is a decision of its model may be left out. It is then worked out, from {others}."
        ));
    }
    let nothing = json!({"properties": {}});
    let undeclared = document.get("/profile").is_none().then_some(&nothing);
    Ok(Body::default()
        .with("id", &set.id)
        .with("version", &set.version)
        .with("inputSchema", published(document.get("/inputSchema").or(inputs.as_ref())))
        .with("outputSchema", published(outputs.as_ref().or(document.get("/outputSchema"))))
        .with("profileSchema", published(document.get("/profileSchema").or(undeclared)))
        .with_some("hitPolicy", set.graph.is_none().then(|| set.policy.name()))
        .with_some("document", json::flag(&arguments, "include_rules")?.then_some(document))
        .with_some("notes", notes.if_any()))
}
