//! A result in a few hundred tokens, whatever the size of the model.

use serde_json::{Value, json};

use crate::base::error::{Error, Result};
use crate::base::json::Object;
use crate::base::keyword::Keyword;
use crate::base::notes::Notes;
use crate::base::warning::Warning;
use crate::base::words::shortened;
use crate::base::work::Work;
use crate::document::{Document, Kind};
use crate::kinds::matrix::edit::warnings::reading_doubts;
use crate::present::gist::{Gist, MOST_ITEMS};
use crate::tools::Body;

/// Leaves room for the few short keys that a tool adds.
const MOST_BYTES: usize = 2_850;

/// How much may be said: the bytes of a name and of a sentence, the items of a list of sentences, and rows.
#[derive(Clone, Copy)]
struct Room {
    name: usize,
    sentence: usize,
    items: usize,
    rows: usize,
}

/// The first that fits is used. The last fits even if every byte has to be escaped.
const ROOMS: [Room; 7] = [
    Room { name: 400, sentence: 1_000, items: 6, rows: MOST_ITEMS },
    Room { name: 120, sentence: 500, items: 3, rows: MOST_ITEMS },
    Room { name: 80, sentence: 300, items: 2, rows: MOST_ITEMS },
    Room { name: 48, sentence: 200, items: 1, rows: MOST_ITEMS },
    Room { name: 24, sentence: 160, items: 1, rows: MOST_ITEMS },
    Room { name: 16, sentence: 100, items: 1, rows: 3 },
    Room { name: 2, sentence: 20, items: 1, rows: 1 },
];

pub struct Brief {
    kind: Kind,
    verdict: String,
    warnings: Vec<Warning>,
    pub gist: Gist,
    /// The result without a patch, if there was a patch: `None` if that has none.
    pub before: Option<Option<Gist>>,
}

impl Brief {
    /// For a document in its written form.
    pub fn of(document: &Document, notes: &mut Notes) -> Result<Self> {
        let solved = document.solve(Work::FULL, notes)?;
        let conclusion = solved.conclusion()?;
        let verdict = conclusion.warned().to_string();
        Ok(Self { kind: document.kind(), verdict, warnings: conclusion.warnings, gist: solved.gist()?, before: None })
    }

    pub fn compare_with(&mut self, earlier: &Document) {
        self.before = Some(Self::of(earlier, &mut Notes::default()).ok().map(|brief| brief.gist));
    }

    pub fn body(&self, notes: &Notes) -> Body {
        let mut tried = ROOMS.iter().map(|room| self.within(*room, &notes.to_vec()));
        let fitting = tried.find(|keys| json!(keys).to_string().len() <= MOST_BYTES).unwrap_or_default();
        fitting.iter().fold(Body::default(), |body, (key, value)| body.with(key, value)).with("status", "success")
    }

    fn within(&self, room: Room, notes: &[String]) -> Object {
        let gist = &self.gist;
        let rows = |rows: Value| cut(rows, room.rows, room.name);
        let sentences = |sentences: Value| cut(sentences, room.items, room.sentence);
        let mut keys = json!({
            "verdict": shortened(&self.verdict, 2 * room.sentence),
            "warnings": sentences(json!(self.warnings)),
            "kind": self.kind.name(),
            "choice": rows(json!(gist.choice())),
        });
        if let Some(before) = &self.before {
            keys["before"] = rows(json!(before.as_ref().map(Gist::choice)));
        }
        // A single step says no more than the ranking does.
        let policy = if gist.policy.len() == 1 && self.kind != Kind::Tree { &[][..] } else { &gist.policy };
        let lists = [
            ("ranking", rows(json!(gist.ranking)), gist.ranked),
            ("policy", rows(json!(policy)), policy.len()),
            ("ruled_out", rows(json!(gist.ruled_out)), gist.ruled_out.len()),
            ("would_change", sentences(json!(gist.would_change)), gist.would_change.len()),
            ("to_look_at", sentences(json!(gist.to_look_at)), gist.to_look_at.len()),
            ("notes", sentences(json!(notes)), notes.len()),
        ];
        let mut left_out = Object::new();
        let mut count_left_out = |key: &str, shown: &Value, whole: usize| {
            let missing = whole.saturating_sub(shown.as_array().map_or(0, Vec::len));
            if missing > 0 {
                left_out.insert(key.into(), missing.into());
            }
        };
        count_left_out("warnings", &keys["warnings"], self.warnings.len());
        count_left_out("choice", &keys["choice"], gist.leaders);
        for (key, shown, whole) in lists.into_iter().filter(|(key, _, whole)| *whole > 0 || *key == "notes") {
            count_left_out(key, &shown, whole);
            keys[key] = shown;
        }
        if !left_out.is_empty() {
            keys["left_out"] = left_out.into();
        }
        keys.as_object_mut().map(std::mem::take).unwrap_or_default()
    }
}

/// In place of a result, for a model that has none yet.
pub fn unfinished(document: &Document, fault: Error, notes: &Notes) -> Body {
    Body::default()
        .with("verdict", format!("There is no verdict yet. {fault}"))
        .with("warnings", reading_doubts(document))
        .with("kind", document.kind().name())
        .with("choice", json!([]))
        .with("problem", fault.under("/model"))
        .with("notes", notes)
        .with("status", "success")
}

/// The first `items` of a list, with all text in them cut to `bytes`.
fn cut(mut list: Value, items: usize, bytes: usize) -> Value {
    if let Value::Array(all) = &mut list {
        all.truncate(items);
    }
    shorten_texts(&mut list, bytes);
    list
}

fn shorten_texts(value: &mut Value, bytes: usize) {
    match value {
        Value::String(text) => *text = shortened(text, bytes),
        Value::Array(items) => items.iter_mut().for_each(|item| shorten_texts(item, bytes)),
        Value::Object(members) => members.values_mut().for_each(|member| shorten_texts(member, bytes)),
        _ => {}
    }
}
