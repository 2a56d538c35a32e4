//! A notice to an address of the user's when an outcome scores low. Nothing waits for it but the program's exit.

use std::sync::{Mutex, OnceLock, PoisonError};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use serde_json::{Value, json};
use ureq::Agent;
use ureq::http::Uri;
use weighpoint::unstable::base::json::Object;
use weighpoint::unstable::expression::Moment;
use weighpoint::unstable::journal::{Journal, LESSON_SCORE, text};

use crate::{clock, terminal};

const TIME_OUT: Duration = Duration::from_secs(5);
/// An older outcome is not being recorded, but imported through a served page.
const NEWS_MINUTES: i64 = 10;

// One for the process, since every writer of the journal notifies, and the exit waits for them all.
static ADDRESS: OnceLock<String> = OnceLock::new();
static SENDING: Mutex<Vec<JoinHandle<()>>> = Mutex::new(Vec::new());

/// Checks the option. Clients' settings often hold a variable that is set but empty.
pub fn address(given: &str) -> Result<String, String> {
    let is_web = |uri: Uri| matches!(uri.scheme_str(), Some("http" | "https")) && uri.host().is_some();
    if given.is_empty() || given.parse().is_ok_and(is_web) {
        Ok(given.into())
    } else {
        Err("it is not a web address. Write it whole, such as https://example.org/hook".into())
    }
}

/// When dropped, it waits for the notices that are on their way, each of which gives up at the time-out.
pub struct Webhook;

impl Webhook {
    pub fn enable(address: Option<&str>) -> Self {
        if let Some(address) = address.filter(|address| !address.is_empty()) {
            ADDRESS.get_or_init(|| address.into());
        }
        Self
    }
}

impl Drop for Webhook {
    fn drop(&mut self) {
        let sending = std::mem::take(&mut *SENDING.lock().unwrap_or_else(PoisonError::into_inner));
        sending.into_iter().for_each(|thread| drop(thread.join()));
    }
}

/// `lines` have just been added to `journal`'s file.
pub fn notify(lines: &[u8], journal: &Journal) {
    let Some((address, notice)) = ADDRESS.get().and_then(|address| Some((address, notice(lines, journal)?))) else {
        return;
    };
    let mut sending = SENDING.lock().unwrap_or_else(PoisonError::into_inner);
    sending.retain(|thread| !thread.is_finished());
    match thread::Builder::new().spawn(move || post(address, &notice).unwrap_or_else(|cause| warn(&cause))) {
        Ok(thread) => sending.push(thread),
        Err(fault) => warn(&fault.to_string()),
    }
}

/// Without the address, which is often a secret.
fn warn(cause: &str) {
    terminal::print_warning(&format!("The outcome is recorded, but the webhook failed: {cause}. Check --webhook."));
}

/// An outcome is recorded in a write of its own.
fn notice(lines: &[u8], journal: &Journal) -> Option<Value> {
    let outcome: Object = serde_json::from_slice(lines).ok()?;
    let score = text(&outcome, "accuracy_score").parse::<usize>().ok().filter(|score| *score < LESSON_SCORE)?;
    let age = Moment::read(&clock::now())?.instant() - Moment::read(text(&outcome, "ts"))?.instant();
    if text(&outcome, "type") != "outcome" || age.num_minutes().abs() > NEWS_MINUTES {
        return None;
    }
    let id = text(&outcome, "prediction_id");
    let prediction = journal.prediction(id).unwrap_or_default();
    let decision = journal.place_of(text(&prediction, "decision_id")).map(|place| journal.decision(place));
    // Chat services show `text` and act on markup in it, so it holds none of the user's words.
    let mut notice = json!({"event": "low_accuracy", "text": format!("The outcome of {id} scored {score} of 100.")});
    let parts: [(&Object, &[&str]); 3] = [
        (&decision.unwrap_or_default(), &["problem", "chosen_solution"]),
        (&prediction, &["decision_id", "prediction_id", "prediction_type", "predicted_value", "confidence"]),
        (&outcome, &["outcome_id", "actual_value", "measurement_source", "accuracy_score", "validation_status", "ts"]),
    ];
    for (record, keys) in parts {
        keys.iter().for_each(|key| notice[*key] = record.get(*key).cloned().unwrap_or_default());
    }
    Some(notice)
}

fn post(address: &str, notice: &Value) -> Result<(), String> {
    let settings = Agent::config_builder()
        .timeout_global(Some(TIME_OUT))
        .max_redirects(0)
        .http_status_as_error(false)
        .user_agent(format!("weighpoint/{}", weighpoint::VERSION));
    let request = settings.build().new_agent().post(address).content_type("application/json");
    match request.send(notice.to_string()) {
        Ok(response) if response.status().is_success() => Ok(()),
        Ok(response) => Err(format!("it answered {}", response.status())),
        Err(ureq::Error::Timeout(_)) => Err(format!("it did not answer in {} seconds", TIME_OUT.as_secs())),
        Err(fault) => Err(fault.to_string().replace(address, "its address")),
    }
}
