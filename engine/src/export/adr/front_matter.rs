//! The YAML that opens a decision record.

use crate::expression::Moment;

/// A text in double quotes, on one line. `<` is escaped for viewers that take the front matter for Markdown.
fn quoted(text: &str) -> String {
    let escaped = |c: char| match c {
        '"' | '\\' => format!("\\{c}"),
        _ if c.is_control() || "<[\u{2028}\u{2029}\u{feff}\u{fffe}\u{ffff}".contains(c) => {
            format!("\\u{:04x}", c as u32)
        }
        _ => c.into(),
    };
    format!("\"{}\"", text.chars().map(escaped).collect::<String>())
}

/// A date that is not known is left out.
pub fn write(status: &str, date: &str, deciders: &[String]) -> String {
    let is_usual = ["proposed", "accepted", "deprecated", "superseded"].contains(&status);
    let lines = [
        Some(format!("status: {}", if is_usual { status.into() } else { quoted(status) })),
        Moment::read(date).map(|date| format!("date: {date}")),
        Some(format!("decision-makers: [{}]", deciders.iter().map(|name| quoted(name)).collect::<Vec<_>>().join(", "))),
    ];
    format!("---\n{}\n---", lines.into_iter().flatten().collect::<Vec<_>>().join("\n"))
}
