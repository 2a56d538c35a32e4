use std::collections::BTreeSet;

use chrono::DateTime;
use serde_json::{Value, json};

use crate::base::error::Result;
use crate::base::json;
use crate::base::keyword::Keyword;
use crate::base::words::{counted, shortened};
use crate::tools::library::Kept;
use crate::tools::stores::Store;
use crate::tools::tool::Call;
use crate::tools::{Body, Tool, ToolSet, schema};

const USUAL_TOP: usize = 50;
const LONGEST_VERDICT: usize = 300;

pub static TOOL: Tool = Tool {
    name: "list_documents",
    title: "List saved decisions",
    description: "List the saved decisions, each with its verdict. Look here before building one afresh.",
    set: Some(ToolSet::Documents),
    store: Some(Store::Documents),
    schema: || {
        let properties = [
            ("query", schema::text("Words in any order.")),
            ("earlier", schema::flag("List versions that were replaced or removed, latest first.")),
            ("top", schema::whole_number("Default 50.")),
        ];
        schema::object(properties, &[])
    },
    run,
    ..Tool::USUAL
};

fn run(Call { arguments, mut notes, session, .. }: Call) -> Result<Body> {
    let query = json::optional_text(&arguments, "query")?.unwrap_or_default().to_lowercase();
    let top = json::whole_number(&arguments, "top", 1..=u32::MAX as usize)?.unwrap_or(USUAL_TOP);
    let is_earlier = json::flag(&arguments, "earlier")?;
    if is_earlier {
        session.need(Store::Earlier)?;
    }
    let library = &session.stores.library;
    let mut seen = BTreeSet::new();
    let mut found: Vec<&Kept> = if is_earlier { &library.earlier } else { &library.kept }
        .iter()
        .filter(|kept| seen.insert((&kept.name, kept.version.revision)) && matches(kept, &query))
        .collect();
    if !is_earlier {
        found.sort_by_cached_key(|kept| (kept.name.to_lowercase(), &kept.name));
    }
    notes.extend(library.skipped.iter().cloned());
    if found.len() > top {
        notes.add(format!("Only the first {top} are listed. Give a query, or a larger top."));
    }
    let explanation = match is_earlier {
        true => format!(
            "Found {}. save_document with restore brings one back.",
            counted(found.len(), "earlier version", "earlier versions")
        ),
        false => format!("Found {}.", counted(found.len(), "saved decision", "saved decisions")),
    };
    let rows: Value = found.iter().take(top).map(|kept| row(kept, is_earlier)).collect();
    Ok(Body::success().with("count", found.len()).with("documents", rows).explained(explanation, &notes))
}

fn row(kept: &Kept, is_earlier: bool) -> Value {
    let mut row = json!({
        "name": kept.name,
        "title": kept.document().title(),
        "kind": kept.document().kind().name(),
        "verdict": kept.version.verdict().map(|verdict| shortened(verdict, LONGEST_VERDICT)),
        "revision": kept.version.revision,
    });
    if let Some(time) =
        DateTime::from_timestamp_millis(kept.saved_at as i64).filter(|_| is_earlier && kept.saved_at > 0)
    {
        row["replaced"] = format!("{}T{}Z", time.date_naive(), time.time()).into();
    }
    row
}

/// Each word is looked for in its name and in all its text: title, notes, options, criteria and the rest.
fn matches(kept: &Kept, query: &str) -> bool {
    if query.trim().is_empty() {
        return true;
    }
    let (mut text, mut waiting) = (kept.name.clone(), Vec::from_iter(kept.document().whole().values()));
    while let Some(value) = waiting.pop() {
        match value {
            Value::String(own) => text.extend(["\n", own]),
            Value::Array(items) => waiting.extend(items),
            Value::Object(members) => waiting.extend(members.values()),
            _ => {}
        }
    }
    let text = text.to_lowercase();
    query.split_whitespace().all(|word| text.contains(word))
}
