//! The open document's result, kept up to date, and its last good one while it has a fault or is being solved.

use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering};

use gloo::timers::callback::Timeout;
use leptos::prelude::*;
use weighpoint::unstable::base::error::{Error, Result};
use weighpoint::unstable::document::Document;
use weighpoint::unstable::kinds::tree::edit::guesses;
use weighpoint::unstable::view::{self, AnyQuestion, AskSummary, Desk, Question, Revision, Summary};

use super::Open;
use super::pace::Pace;
use crate::app_file;
use crate::widgets::{Entry, Typing};
use crate::worker::message::Ask;
use crate::worker::{Job, Worker};

/// Shared by all documents, since the worker outlives them.
static NEXT_REVISION: AtomicU32 = AtomicU32::new(0);

fn next_revision() -> Revision {
    NEXT_REVISION.fetch_add(1, Ordering::Relaxed)
}

#[derive(Clone, Copy)]
pub struct Outcome {
    pub last_good: RwSignal<Option<Summary>>,
    pub fault: RwSignal<Option<Error>>,
    /// While the two above are of an earlier model, or await their draws: how much is solved, in percent.
    pub progress: RwSignal<Option<f64>>,
    pub is_behind: Memo<bool>,
    /// That of `last_good`.
    pub(super) shown: RwSignal<Option<Revision>>,
    /// What was solved in place. The worker has its own.
    pub(super) desk: StoredValue<Desk>,
    /// In an app file, what the worker last solved. Cancelling a job replaces the worker there, which then needs it.
    pub(super) solved_text: StoredValue<Option<Arc<str>>>,
    pub(super) typing: Typing,
}

impl Outcome {
    pub fn follow(open: Open) -> Self {
        let progress = RwSignal::new(None);
        let outcome = Self {
            last_good: RwSignal::new(None),
            fault: RwSignal::new(None),
            progress,
            is_behind: Memo::new(move |_| progress.read().is_some()),
            shown: RwSignal::new(None),
            desk: StoredValue::default(),
            solved_text: StoredValue::new(None),
            typing: open.typing,
        };
        // Replacing the job, or closing the screen, cancels it.
        let (job, pace) = (StoredValue::new_local(None), Pace::new());
        let timer = StoredValue::new_local(None);
        let refresh = move |is_typing: &dyn Fn() -> bool| {
            job.set_value(None);
            timer.set_value(None);
            let is_small = open.peek(view::is_small);
            if (!is_small || pace.was_slow()) && is_typing() {
                return progress.set(Some(0.0));
            }
            let revision = next_revision();
            if let Some(summary) = is_small.then(|| outcome.solve_in_place(open, revision, pace)).flatten() {
                let awaits_draws = summary.as_ref().is_ok_and(|summary| summary.awaits_draws);
                outcome.settle(revision, summary);
                if !awaits_draws {
                    return;
                }
                // The base case follows each key, and the draws wait for a pause.
                if is_typing() {
                    return progress.set(Some(0.0));
                }
            }
            progress.set(Some(0.0));
            // Writing a large document gets a turn of its own.
            let send = move || job.set_value(Some(outcome.solve_in_worker(open, next_revision())));
            timer.set_value(Some(Timeout::new(0, send)));
        };
        refresh(&|| false);
        Effect::new(move |earlier: Option<()>| {
            if open.revision() > 0 || earlier.is_some() {
                refresh(&|| open.typing.holds_up());
            }
        });
        outcome
    }

    fn solve_in_place(self, open: Open, revision: Revision, pace: Pace) -> Option<Result<Summary>> {
        let sketch = super::panes::loaded(open.peek(Document::kind))?.sketch;
        pace.attempt(|work| {
            let mut desk = self.desk.write_value();
            desk.solve(revision, open.peek(Document::clone), self.shown.get_untracked(), work, sketch)?;
            desk.answer(revision, &AskSummary, work)
        })
    }

    fn solve_in_worker(self, open: Open, revision: Revision) -> Job {
        let text = open.json();
        self.send(revision, Some(text.to_string()), AskSummary, self.progress, move |summary| {
            if summary.is_ok() && app_file::is_open() {
                self.solved_text.set_value(Some(text));
            }
            self.settle(revision, summary);
        })
    }

    pub(super) fn send<Q: Question + Into<AnyQuestion>>(
        self,
        revision: Revision,
        document: Option<String>,
        question: Q,
        progress: RwSignal<Option<f64>>,
        on_answer: impl FnOnce(Result<Q::Answer>) + 'static,
    ) -> Job {
        Worker::Analysis.start(
            Ask { revision, document, shown: self.shown.get_untracked(), question: question.into() },
            move |percent| progress.set(Some(percent)),
            |reply| on_answer(reply.and_then(|answer| serde_json::from_str(answer.get()).map_err(Error::internal))),
        )
    }

    fn settle(self, revision: Revision, summary: Result<Summary>) {
        let fault = summary.as_ref().err().cloned();
        if let Ok(summary) = summary {
            self.last_good.set(Some(summary));
            self.shown.set(Some(revision));
        }
        self.fault.maybe_update(|known| std::mem::replace(known, fault.clone()) != fault);
        self.progress.maybe_update(|progress| progress.take().is_some());
    }

    /// Whether `last_good` is of the model as it is now.
    pub fn is_current(self) -> bool {
        self.fault.read().is_none() && !self.is_behind.get()
    }

    pub(super) fn awaits_draws(self) -> bool {
        self.last_good.read_untracked().as_ref().is_some_and(|summary| summary.awaits_draws)
    }

    /// What is wrong at this place in the model, if the fault is there.
    pub fn fault_at(self, path: &str) -> Option<String> {
        self.fault.with(|fault| fault.as_ref().filter(|fault| fault.path == path).map(Error::to_string))
    }

    /// A number or formula of the model as it was typed, with what is wrong with it.
    pub fn entry(self, document: &Document, path: &str) -> Entry {
        let path = &guesses::shown_path(document, path);
        let (text, remark) = (document.typed_number(path), document.reading(path));
        Entry {
            fault: self.fault_at(path).filter(|_| !text.is_empty()),
            text,
            remark,
            is_figure: true,
            ..Entry::default()
        }
    }

    /// The verdict in a line, for lists.
    pub fn in_a_line(self) -> String {
        if self.progress.get_untracked().is_some() {
            return "Open it to see its verdict.".into();
        }
        let summary = untrack(|| self.last_good.get().filter(|_| self.is_current()));
        summary.map(|summary| summary.conclusion.warned().choice).unwrap_or_default()
    }
}
