//! What people call a setting, given its keys from the thing that has it.

use crate::base::words::quoted;

pub fn label(keys: &[&str]) -> String {
    match keys {
        ["require", "min"] => "required minimum".into(),
        ["require", "max"] => "required maximum".into(),
        ["threshold", "min"] => "threshold".into(),
        ["threshold", "max"] => "upper threshold".into(),
        ["agreed", option, criterion] => format!("agreed score of {} for {}", quoted(option), quoted(criterion)),
        ["method_options", "price"] => "criterion that holds the prices".into(),
        ["view_of"] => "rater whose view this is".into(),
        ["hitPolicy"] => "hit policy".into(),
        ["hurwicz_alpha"] => "Hurwicz optimism".into(),
        ["test_cost"] => "cost of the test".into(),
        ["explain"] => "explanation".into(),
        ["enum"] => "list of allowed values".into(),
        ["notes"] => "text of the notes".into(),
        ["low" | "high"] => format!("{} end", keys[0]),
        ["method_options" | "meta", key] | ["utility", key @ "risk_tolerance"] => key.replace('_', " "),
        ["settled", ..] => "list of settled warnings".into(),
        ["when", input] => format!("test of {}", quoted(input)),
        ["emit", output] => format!("output {}", quoted(output)),
        ["default", output] => format!("default for {}", quoted(output)),
        ["profile", name] => format!("profile's {}", quoted(name)),
        ["input", name] => format!("input {}", quoted(name)),
        ["expect", output] => format!("expected {}", quoted(output)),
        ["weights", criterion] => format!("weight of {}", quoted(criterion)),
        ["scores", option, criterion] => format!("score of {} for {}", quoted(option), quoted(criterion)),
        [key] => key.replace('_', " "),
        _ => format!("setting {}", keys.join(".")),
    }
}
