//! DMN files in a few words.

use serde_json::{Value, json};

use super::{call, fixture};

pub fn file(name: &str) -> String {
    std::fs::read_to_string(fixture(&format!("models/{name}"))).unwrap()
}

pub fn model(parts: &str) -> String {
    format!(
        r#"<definitions xmlns="https://www.omg.org/spec/DMN/20230324/MODEL/" namespace="urn:own">{parts}</definitions>"#
    )
}

pub fn formula(feel: &str) -> String {
    format!("<literalExpression><text>{}</text></literalExpression>", feel.replace('&', "&amp;").replace('<', "&lt;"))
}

/// Its id is its name, and so are those of the decisions that it `needs`.
pub fn decision(name: &str, needs: &[&str], logic: &str) -> String {
    let need =
        |id: &&str| format!(r##"<informationRequirement><requiredDecision href="#{id}"/></informationRequirement>"##);
    format!(r#"<decision id="{name}" name="{name}">{}{logic}</decision>"#, needs.iter().map(need).collect::<String>())
}

/// A table of the number x. Each rule is its test and its output.
pub fn table(attributes: &str, output: &str, rules: &[[&str; 2]]) -> String {
    let rule = |[test, result]: &[&str; 2]| {
        let test = test.replace('<', "&lt;");
        format!(
            "<rule><inputEntry><text>{test}</text></inputEntry><outputEntry><text>{result}</text></outputEntry></rule>"
        )
    };
    let (input, rules) = (
        r#"<input><inputExpression typeRef="number"><text>x</text></inputExpression></input>"#,
        rules.iter().map(rule),
    );
    format!("<decisionTable {attributes}>{input}<output>{output}</output>{}</decisionTable>", rules.collect::<String>())
}

pub fn evaluated(dmn: &str, input: Value) -> Value {
    call("evaluate_model", &json!({"dmn": dmn, "input": input}))
}
