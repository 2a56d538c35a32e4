//! The open document's result, kept up to date, and its last good one while it has a fault.

use std::sync::Arc;

use gloo::timers::callback::Timeout;
use leptos::prelude::*;
use weighpoint::unstable::base::error::{Error, Result};
use weighpoint::unstable::base::notes::Notes;
use weighpoint::unstable::base::work::Work;
use weighpoint::unstable::document::Document;
use weighpoint::unstable::kinds::matrix::edit::members::group_remark;
use weighpoint::unstable::kinds::matrix::warnings;
use weighpoint::unstable::kinds::solution::Solution;
use weighpoint::unstable::present::verdict::Verdict;

use super::Open;
use crate::widgets::Entry;

/// A model that takes longer than this is solved when typing pauses, not at each key.
const SLOW_MILLISECONDS: f64 = 30.0;
const PAUSE_MILLISECONDS: u32 = 300;

pub struct Solved {
    pub solution: Solution,
    /// Without the warnings, which the page shows apart.
    pub verdict: Verdict,
    pub notes: Vec<String>,
}

impl Solved {
    /// For where the verdict stands alone.
    pub fn warned_verdict(&self) -> Verdict {
        warnings::leading_verdict(self.solution.warnings(), self.verdict.clone())
    }
}

#[derive(Clone, Copy)]
pub struct Outcome {
    pub last_good: RwSignal<Option<Arc<Solved>>>,
    pub fault: RwSignal<Option<Error>>,
    /// The revision that the two above describe.
    pub revision: RwSignal<u64>,
}

fn solve(document: &Document) -> Result<Solved> {
    let mut notes = Notes::default();
    let solution = Solution::of(document, Work::LIVE, &mut notes)?;
    let mut verdict = solution.bare_verdict()?;
    verdict.caveat = group_remark(document).unwrap_or(verdict.caveat);
    Ok(Solved { verdict, solution, notes: notes.to_vec() })
}

impl Outcome {
    pub fn follow(open: Open) -> Self {
        let outcome = Self { last_good: RwSignal::new(None), fault: RwSignal::new(None), revision: RwSignal::new(0) };
        let is_slow = StoredValue::new(false);
        let refresh = move |revision: u64| {
            let started = js_sys::Date::now();
            let fault = open.peek(solve).map(|solved| outcome.last_good.set(Some(Arc::new(solved)))).err();
            outcome.fault.maybe_update(|known| std::mem::replace(known, fault.clone()) != fault);
            outcome.revision.set(revision);
            is_slow.set_value(js_sys::Date::now() - started > SLOW_MILLISECONDS);
        };
        refresh(0);
        // Replacing the timer, or closing the screen, cancels it.
        let timer = StoredValue::new_local(None);
        let on_change = move |&revision: &u64, _: Option<&u64>, _| {
            timer.set_value(is_slow.get_value().then(|| Timeout::new(PAUSE_MILLISECONDS, move || refresh(revision))));
            if !is_slow.get_value() {
                refresh(revision);
            }
        };
        Effect::watch(move || open.revision(), on_change, false);
        outcome
    }

    /// What is wrong at this place in the model, if the fault is there.
    pub fn fault_at(self, path: &str) -> Option<String> {
        self.fault.with(|fault| fault.as_ref().filter(|fault| fault.path == path).map(Error::to_string))
    }

    /// Reads the last good result, which may be of an earlier model.
    pub fn with<T>(self, read: impl FnOnce(&Solution) -> Option<T>) -> Option<T> {
        read(&self.last_good.get()?.solution)
    }

    /// A number or formula of the model as it was typed, with what is wrong with it.
    pub fn entry(self, document: &Document, path: &str) -> Entry {
        let (text, remark) = (document.typed_number(path), document.reading(path));
        Entry { fault: self.fault_at(path).filter(|_| !text.is_empty()), text, remark, ..Entry::default() }
    }

    /// How the result was reached, and what to know before trusting it.
    pub fn notes_view(self) -> impl IntoView {
        let notes = Memo::new(move |_| {
            let solved = self.last_good.get();
            solved.iter().flat_map(|it| it.notes.iter().cloned().chain([it.solution.basis()])).collect::<Vec<_>>()
        });
        view! {
            <h2>"Worth knowing"</h2>
            <ul class="notes">{move || notes.get().into_iter().map(|note| view! { <li>{note}</li> }).collect_view()}</ul>
        }
    }

    /// The verdict in a line, for lists.
    pub fn summary(self) -> String {
        let solved = self.last_good.get_untracked().filter(|_| self.fault.with_untracked(Option::is_none));
        solved.map(|solved| solved.warned_verdict().choice).unwrap_or_default()
    }
}
