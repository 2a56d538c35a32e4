//! `weighpoint list` and `weighpoint restore`: what their tools say, for a person.

use serde_json::{Value, json};
use weighpoint::Reply;
use weighpoint::unstable::base::error::{Error, Result};

use crate::terminal;

fn result_of(reply: &Reply) -> Result<Value> {
    let mut result: Value = serde_json::from_str(&reply.text).map_err(Error::internal)?;
    if reply.is_error {
        return Err(serde_json::from_str(&result["error"].take().to_string()).map_err(Error::internal)?);
    }
    result["notes"].as_array().into_iter().flatten().for_each(|note| terminal::print_note(&text(note)));
    Ok(result)
}

fn text(value: &Value) -> String {
    terminal::harmless(value.as_str().unwrap_or("Not finished yet.")).to_string()
}

pub fn list(words: &[String], earlier: bool, call: impl FnOnce(&str, &str) -> Reply) -> Result<()> {
    let arguments = json!({"query": words.join(" "), "earlier": earlier, "top": u32::MAX});
    let result = result_of(&call("list_documents", &arguments.to_string()))?;
    let documents = result["documents"].as_array().map_or(&[][..], Vec::as_slice);
    if documents.is_empty() {
        terminal::print_aside("There are none.");
    }
    for found in documents {
        let version = match earlier {
            true => format!(" (revision {}, replaced {})", found["revision"], text(&found["replaced"])),
            false => String::new(),
        };
        terminal::print(&format!("{}{version}: {}", text(&found["name"]), text(&found["verdict"])))?;
    }
    Ok(())
}

pub fn restore(name: &str, revision: u32, call: impl FnOnce(&str, &str) -> Reply) -> Result<()> {
    let result = result_of(&call("save_document", &json!({"name": name, "restore": revision}).to_string()))?;
    terminal::print(&format!("Restored {}. {}", text(&result["name"]), text(&result["verdict"])))
}
