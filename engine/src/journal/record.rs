//! New records, checked whole before any is written. Each function gives the lines to append in one write.

use chrono::Datelike;
use serde_json::{Value, json};

use super::accuracy::{self, Accuracy};
use super::ids::Counters;
use super::{Journal, PREDICTION_TYPES, SOURCES, STATUSES, Validation, is_standing, line, records, text};
use crate::base::error::{Error, ErrorKind, Result, pointer};
use crate::base::json::{self, Object};
use crate::base::notes::Notes;
use crate::base::number::Number;
use crate::base::number::typed::DecimalMark;
use crate::base::words::quoted;
use crate::expression::Moment;
use crate::import;

const PREDICTION_KEYS: [&str; 4] = ["prediction_type", "predicted_value", "confidence", "due"];

/// Lines on their way into a journal.
pub struct Draft<'a> {
    journal: &'a Journal,
    now: Moment,
    counters: Counters,
    pub notes: Notes,
    pub lines: Vec<u8>,
}

pub struct Outcome {
    pub id: String,
    pub accuracy: Accuracy,
    pub validation: Validation,
    /// Those that this one replaces.
    pub earlier: Vec<Object>,
}

fn optional_text<'a>(arguments: &'a Object, key: &str) -> Result<Option<&'a str>> {
    match json::given(arguments, key) {
        Some(Value::Number(digits)) => Ok(Some(digits.as_str())),
        _ => Ok(json::optional_text(arguments, key)?.filter(|text| !text.trim().is_empty())),
    }
}

fn required<T>(key: &str, value: Option<T>, hint: &str) -> Result<T> {
    value.ok_or_else(|| Error::missing(format!("There is no {}.", key.replace('_', " ")), hint).at(pointer("", key)))
}

fn required_text<'a>(arguments: &'a Object, key: &str, example: &str) -> Result<&'a str> {
    required(key, optional_text(arguments, key)?, &format!("Give {key} as text, such as \"{example}\"."))
}

fn word(arguments: &Object, key: &str, words: &[&'static str]) -> Result<Option<&'static str>> {
    json::keyword(arguments, key, &words.iter().map(|word| (*word, *word)).collect::<Vec<_>>())
}

fn required_word(arguments: &Object, key: &str, words: &[&'static str]) -> Result<&'static str> {
    required(key, word(arguments, key, words)?, &format!("Give {key} as one of {}.", words.join(", ")))
}

fn list(arguments: &Object, key: &str) -> Result<Vec<Value>> {
    let mut given = json::given(arguments, key).cloned().unwrap_or(json!([]));
    json::unpack(&mut given);
    let Value::Array(items) = given else {
        let message = format!("{key} must be a list, not {}.", json::shown(&given));
        return Err(Error::invalid(message, "Put its items in square brackets.").at(pointer("", key)));
    };
    Ok(items)
}

fn text_list(arguments: &Object, key: &str) -> Result<Vec<Value>> {
    let items = list(arguments, key)?;
    match items.iter().position(|item| !item.is_string()) {
        Some(at) => {
            let message = format!("Each of {key} must be text, not {}.", json::shown(&items[at]));
            Err(Error::invalid(message, "Put it in quotes.").at(format!("/{key}/{at}")))
        }
        None => Ok(items),
    }
}

/// One text may stand for a list of one. `None` if there is nothing in it.
fn optional_texts(arguments: &Object, key: &str) -> Result<Option<Vec<Value>>> {
    let mut given = json::given(arguments, key).cloned().unwrap_or_default();
    json::unpack(&mut given);
    let mut items = if given.is_string() { vec![given] } else { text_list(arguments, key)? };
    items.retain(|item| item.as_str().is_some_and(|text| !text.trim().is_empty()));
    Ok(Some(items).filter(|items| !items.is_empty()))
}

/// A predicted or an actual value, in which true and false are words like any other.
fn required_value<'a>(arguments: &'a Object, key: &str, example: &str) -> Result<&'a str> {
    match arguments.get(key) {
        Some(Value::Bool(answer)) => Ok(if *answer { "true" } else { "false" }),
        _ => required_text(arguments, key, example),
    }
}

/// One of the types; or `OTHER`, with the word that was given in its place.
fn prediction_type(given: &Object) -> Result<(&'static str, Option<&str>)> {
    let own = json::optional_text(given, "prediction_type")?.map(str::trim).filter(|own| !own.is_empty());
    let hint = format!("Give prediction_type as one of {}.", PREDICTION_TYPES.join(", "));
    let own = required("prediction_type", own, &hint)?;
    let known = PREDICTION_TYPES.into_iter().find(|known| known.eq_ignore_ascii_case(&own.replace([' ', '-'], "_")));
    Ok(known.map_or(("OTHER", Some(own)), |known| (known, None)))
}

/// Adds the keys that have a value.
fn with(mut record: Value, extras: impl IntoIterator<Item = (&'static str, Value)>) -> Value {
    extras.into_iter().filter(|(_, value)| !value.is_null()).for_each(|(key, value)| record[key] = value);
    record
}

impl<'a> Draft<'a> {
    pub fn new(journal: &'a Journal, now: Moment, notes: Notes) -> Self {
        Self { journal, now, counters: journal.counters.clone(), notes, lines: Vec::new() }
    }

    fn next_id(&mut self, prefix: &str) -> String {
        self.counters.next(&format!("{prefix}-{}", self.now.local.year()))
    }

    fn add(&mut self, record: &Value) -> Result<()> {
        line::write(record).map(|line| self.lines.extend(line))
    }

    /// The id under `key`, which must be that of a decision, or of a prediction.
    fn known_id<'b>(&mut self, arguments: &'b Object, key: &str) -> Result<Option<&'b str>> {
        let Some(id) = optional_text(arguments, key)? else { return Ok(None) };
        let (noun, is_known, finder) = match key {
            "prediction_id" => ("prediction", self.journal.prediction(id).is_some(), "journal-report"),
            _ => ("decision", self.journal.place_of(id).is_some(), "query-decisions"),
        };
        if !is_known {
            let error = Error::new(
                ErrorKind::UnknownId,
                format!("There is no {noun} {}.", quoted(id)),
                format!("Find its id with {finder}."),
            );
            return Err(error.at(pointer("", key)));
        }
        if self.journal.repeated_ids.contains(id) {
            self.notes.add(format!("More than one {noun} has the id {id}. This goes with the last of them."));
        }
        Ok(Some(id))
    }

    fn required_id<'b>(&mut self, arguments: &'b Object, key: &str) -> Result<&'b str> {
        required(
            key,
            self.known_id(arguments, key)?,
            &format!("Give the {key} that was returned when it was recorded."),
        )
    }

    /// The ids of the decision and of its predictions.
    pub fn decision(&mut self, arguments: &Object) -> Result<(String, Vec<String>)> {
        let (id, supersedes) = (self.next_id("DEC"), self.known_id(arguments, "supersedes")?);
        let status = word(arguments, "status", &STATUSES)?.unwrap_or(STATUSES[0]);
        let record = json!({
            "type": "decision",
            "decision_id": id,
            "ts": self.now.stamp(),
            "problem": required_text(arguments, "problem", "Search is slow")?,
            "chosen_solution": required_text(arguments, "chosen_solution", "Add a full-text index")?,
            "rejected_alternatives": text_list(arguments, "rejected_alternatives")?,
            "technologies": text_list(arguments, "technologies")?,
            "status": status,
            "adr_ref": json::optional_text(arguments, "adr_ref")?,
            "domain": json::optional_text(arguments, "domain")?,
        });
        let (rationale, document) = (
            optional_text(arguments, "rationale")?,
            json::given(arguments, "document")
                .map(|given| import::from_argument(given, &mut self.notes))
                .transpose()?,
        );
        self.add(&with(
            record,
            [
                ("rationale", json!(rationale)),
                ("deciders", json!(optional_texts(arguments, "deciders")?)),
                ("consequences", json!(optional_texts(arguments, "consequences")?)),
                ("supersedes", json!(supersedes)),
                ("document", json!(document)),
            ],
        ))?;
        let mut inline = |(index, given): (usize, &Value)| {
            let shape = r#"{"prediction_type": "LATENCY", "predicted_value": "p99 < 200 ms"}"#;
            let added = json::object(given, "a prediction", shape).and_then(|given| {
                json::note_unknown_keys(given, &PREDICTION_KEYS, "a prediction", &mut self.notes);
                self.add_prediction(&id, given)
            });
            added.map_err(|error| error.under(&format!("/predictions/{index}")))
        };
        let predictions = list(arguments, "predictions")?.iter().enumerate().map(&mut inline).collect::<Result<_>>()?;
        match supersedes {
            Some(earlier) if status == "PROPOSED" => {
                self.notes.add(format!("{earlier} stays as it is until this proposal is made ACTIVE."))
            }
            Some(earlier) => self.add_update(earlier, Some("SUPERSEDED"), Some(&id), None)?,
            None => {}
        }
        Ok((id, predictions))
    }

    pub fn prediction(&mut self, arguments: &Object) -> Result<String> {
        self.required_id(arguments, "decision_id").and_then(|decision| self.add_prediction(decision, arguments))
    }

    fn add_prediction(&mut self, decision: &str, given: &Object) -> Result<String> {
        let (id, (kind, topic)) = (self.next_id("PRD"), prediction_type(given)?);
        let predicted = required_value(given, "predicted_value", "p99 < 200 ms")?;
        self.notes
            .extend(topic.map(|topic| format!("Kept {} as the topic of a prediction of type OTHER.", quoted(topic))));
        let record = json!({
            "type": "prediction",
            "prediction_id": id,
            "decision_id": decision,
            "ts": self.now.stamp(),
            "prediction_type": kind,
            "predicted_value": predicted,
        });
        let confidence = json::given(given, "confidence").map(|value| {
            match json::number(value, || "the confidence".into(), &mut self.notes)? {
                chance if (Number::ZERO..=Number::ONE).contains(&chance) => Ok(chance),
                other => Err(Error::invalid(
                    format!("The confidence is {other}."),
                    "Give a chance from 0 to 1, such as 0.8 for 80%.",
                )),
            }
        });
        let confidence = confidence.transpose().map_err(|error: Error| error.at("/confidence"))?;
        let due = optional_text(given, "due")?;
        if let Some(due) = due.filter(|due| Moment::read(due).is_none()) {
            return Err(Error::invalid(format!("{} is not a date.", quoted(due)), "Write it as 2027-03-01.").at("/due"));
        }
        let due = due.map(String::from).or_else(|| accuracy::deadline(predicted, self.now).map(|day| day.to_string()));
        self.add(&with(record, [("topic", json!(topic)), ("confidence", json!(confidence)), ("due", json!(due))]))
            .map(|()| id)
    }

    pub fn outcome(&mut self, arguments: &Object) -> Result<Outcome> {
        let prediction_id = self.required_id(arguments, "prediction_id")?;
        let prediction = self.journal.prediction(prediction_id).unwrap_or_default();
        let actual = required_value(arguments, "actual_value", "p99 = 180 ms")?;
        let source = required_word(arguments, "measurement_source", &SOURCES)?;
        let mark =
            json::keyword(arguments, "decimal_mark", &import::Hints::DECIMAL_MARKS)?.unwrap_or(DecimalMark::Point);
        let (predicted, made) = (text(&prediction, "predicted_value"), Moment::read(text(&prediction, "ts")));
        let accuracy = match json::whole_number(arguments, "accuracy_score", 0..=100)? {
            Some(score) => Accuracy { score, working: None },
            None => accuracy::compute_with(predicted, actual, mark, made).map_err(|cause| {
                let hint = "Give accuracy_score, from 0 to 100; or word the actual value as the prediction is; or \
                    give it as \"came true\" or \"did not come true\".";
                Error::missing(format!("The accuracy cannot be computed, so accuracy_score is needed: {cause}."), hint)
                    .at("/accuracy_score")
            })?,
        };
        let (id, validation) = (self.next_id("OUT"), Validation::of_score(accuracy.score));
        self.add(&json!({
            "type": "outcome",
            "prediction_id": prediction_id,
            "ts": self.now.stamp(),
            "actual_value": actual,
            "measurement_source": source,
            "accuracy_score": accuracy.score,
            "validation_status": validation.name(),
            "outcome_id": id,
            "accuracy_source": accuracy.source(),
        }))?;
        Ok(Outcome {
            id,
            accuracy,
            validation,
            earlier: records(&prediction, "outcomes").into_iter().cloned().collect(),
        })
    }

    /// The decision's id, and its status afterwards.
    pub fn update<'b>(&mut self, arguments: &'b Object) -> Result<(&'b str, String)> {
        let (id, successor) = (self.required_id(arguments, "decision_id")?, self.known_id(arguments, "superseded_by")?);
        let status = word(arguments, "status", &STATUSES)?.or(successor.map(|_| "SUPERSEDED"));
        let lesson = optional_text(arguments, "lesson")?;
        if successor == Some(id) || (successor.is_some() && status.is_some_and(is_standing)) {
            let message = "A decision cannot be superseded by itself, or be superseded and stay active or proposed.";
            return Err(Error::invalid(message, "Name the later decision, and leave status out.").at("/superseded_by"));
        }
        if status.is_none() && lesson.is_none() {
            return Err(Error::missing("There is nothing to update.", "Give a status, superseded_by or a lesson.")
                .at("/lesson"));
        }
        self.add_update(id, status, successor, lesson)?;
        let current = self.journal.place_of(id).map(|place| self.journal.decision(place)).unwrap_or_default();
        let is_accepted = status == Some("ACTIVE") && text(&current, "status") == "PROPOSED";
        let earlier = text(&current, "supersedes");
        if is_accepted && self.journal.place_of(earlier).is_some() {
            self.add_update(earlier, Some("SUPERSEDED"), Some(id), None)?;
            self.notes.add(format!("{earlier} is now superseded by {id}."));
        }
        Ok((id, status.unwrap_or(text(&current, "status")).into()))
    }

    fn add_update(
        &mut self,
        id: &str,
        status: Option<&str>,
        successor: Option<&str>,
        lesson: Option<&str>,
    ) -> Result<()> {
        let record = json!({"type": "update", "decision_id": id, "ts": self.now.stamp()});
        self.add(&with(
            record,
            [("status", json!(status)), ("superseded_by", json!(successor)), ("lesson", json!(lesson))],
        ))
    }
}
