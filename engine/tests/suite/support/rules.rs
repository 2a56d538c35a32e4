//! Rule sets in a few words, and a session that holds them.

use serde_json::{Value, json};
use weighpoint::Session;

use super::with;

/// An object schema whose properties are all required.
pub fn fields(properties: Value) -> Value {
    let required: Value = properties.as_object().unwrap().keys().cloned().collect();
    json!({"type": "object", "properties": properties, "required": required})
}

/// The rule set "t", from the number x to the number y, with `more` in place of its keys.
pub fn decision(more: Value) -> Value {
    let [input, output] = ["x", "y"].map(|name| fields(json!({name: {"type": "number"}})));
    with(json!({"id": "t", "inputSchema": input, "outputSchema": output, "rules": [{"emit": {"y": 1}}]}), more)
}

#[derive(Default)]
pub struct Defined {
    session: Session,
    pub report: Value,
}

impl Defined {
    #[track_caller]
    pub fn by(arguments: Value) -> Self {
        let mut defined = Self::default();
        defined.report = defined.call("define_rules", arguments);
        assert_eq!(defined.report["status"], "success", "{}", defined.report);
        defined
    }

    #[track_caller]
    pub fn with(more: Value) -> Self {
        Self::by(json!({"decision": decision(more)}))
    }

    pub fn call(&mut self, tool: &str, arguments: Value) -> Value {
        let text = self.session.call(tool, &arguments.to_string()).text;
        serde_json::from_str(&text).unwrap_or(text.into())
    }

    /// With the first rule set.
    pub fn evaluate(&mut self, input: Value) -> Value {
        self.call("evaluate_decision", json!({"decisionId": self.report["decisionIds"][0], "input": input}))
    }
}
