//! The open predictions as an iCalendar file (RFC 5545).

use weighpoint::unstable::base::json::Object;
use weighpoint::unstable::expression::Moment;
use weighpoint::unstable::journal::{Journal, markdown, text};

/// In bytes. A longer line goes on in the next, after a space.
const LONGEST_LINE: usize = 75;

pub fn write(journal: &Journal) -> String {
    let opening = ["BEGIN:VCALENDAR", "VERSION:2.0", "PRODID:-//Weighpoint//Journal//EN"].map(String::from);
    let open = journal.open().into_iter().filter_map(|id| journal.prediction(id));
    let lines = opening.into_iter().chain(open.flat_map(|prediction| entry(journal, &prediction)));
    lines.chain(["END:VCALENDAR".into()]).map(|line| folded(&line)).collect()
}

/// An event of a whole day, or a to-do if the prediction has no date.
fn entry(journal: &Journal, prediction: &Object) -> Vec<String> {
    let (id, decision_id) = (text(prediction, "prediction_id"), text(prediction, "decision_id"));
    let decision = journal.place_of(decision_id).map(|place| journal.decision(place)).unwrap_or_default();
    let facts = [
        ("Problem", text(&decision, "problem").to_owned()),
        ("Chose", text(&decision, "chosen_solution").into()),
        ("Confidence", markdown::confidence(prediction)),
        ("Decision", decision_id.into()),
        ("Prediction", id.into()),
    ];
    let facts = facts.iter().filter(|(_, fact)| !fact.is_empty()).map(|(name, fact)| format!("{name}: {fact}"));
    let made = Moment::read(text(prediction, "ts")).map(Moment::instant).unwrap_or_default();
    let due = Moment::read(text(prediction, "due")).map(|due| due.local.format("%Y%m%d"));
    let kind = if due.is_some() { "VEVENT" } else { "VTODO" };
    // Other journals have the same ids, and a merge may change this one. Importing again must not make a copy.
    let first_id = Some(text(prediction, "original_id")).filter(|first| !first.is_empty()).unwrap_or(id);
    let lines = [
        Some(format!("BEGIN:{kind}")),
        Some(format!("UID:{}-{}@weighpoint", escaped(first_id), made.format("%Y%m%dT%H%M%S%6f"))),
        Some(format!("DTSTAMP:{}", made.format("%Y%m%dT%H%M%SZ"))),
        due.map(|day| format!("DTSTART;VALUE=DATE:{day}")),
        Some(format!("SUMMARY:Did it come true? {}", escaped(text(prediction, "predicted_value")))),
        Some(format!("DESCRIPTION:{}", escaped(&facts.collect::<Vec<_>>().join("\n")))),
        Some(format!("END:{kind}")),
    ];
    lines.into_iter().flatten().collect()
}

fn escaped(text: &str) -> String {
    let escaped = |c: char| match c {
        '\\' | ';' | ',' => format!("\\{c}"),
        '\n' => "\\n".into(),
        _ if c.is_control() => " ".into(),
        _ => c.into(),
    };
    text.replace("\r\n", "\n").chars().map(escaped).collect()
}

/// With its line ending.
fn folded(mut line: &str) -> String {
    let (mut lines, mut room) = (String::new(), LONGEST_LINE);
    while line.len() > room {
        let (start, rest) = line.split_at(line.floor_char_boundary(room));
        lines.extend([start, "\r\n "]);
        (line, room) = (rest, LONGEST_LINE - 1);
    }
    lines + line + "\r\n"
}
