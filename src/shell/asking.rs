//! A question about the last good result, whose answer follows both.

use leptos::prelude::*;
use weighpoint::unstable::base::error::Result;
use weighpoint::unstable::document::Document;
use weighpoint::unstable::view::{AnyQuestion, Question, Revision};

use super::Outcome;
use super::pace::Pace;
use crate::worker::Job;

pub struct Asked<A: Send + Sync + 'static> {
    /// The latest. It may be of an earlier model, so look things up in it by name.
    pub answer: RwSignal<Option<Result<A>>>,
    /// While the worker is at it: how far it is, in percent.
    pub progress: RwSignal<Option<f64>>,
}

impl<A: Send + Sync> Copy for Asked<A> {}

impl<A: Send + Sync> Clone for Asked<A> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<A: PartialEq + Send + Sync> Asked<A> {
    pub fn with<T>(self, read: impl FnOnce(&A) -> T) -> Option<T> {
        Some(read(self.answer.read().as_ref()?.as_ref().ok()?))
    }

    fn settle(self, answer: Result<A>) {
        if self.answer.read_untracked().as_ref() != Some(&answer) {
            self.answer.set(Some(answer));
        }
        self.stop();
    }

    fn stop(self) {
        self.progress.maybe_update(|progress| progress.take().is_some());
    }
}

impl Outcome {
    /// While `question` gives none, nothing is worked out and the last answer stays.
    pub fn ask<Q: Question + Into<AnyQuestion>>(self, question: impl Fn() -> Option<Q> + 'static) -> Asked<Q::Answer> {
        let asked = Asked { answer: RwSignal::new(None), progress: RwSignal::new(None) };
        let answered = StoredValue::new(None::<(Revision, Q)>);
        let running = StoredValue::new_local(None::<((Revision, Q), Job)>);
        let pace = Pace::new();
        Effect::new(move || {
            // The worker is needed for the next revision first.
            let is_behind = self.is_behind.get();
            let wanted =
                self.shown.get().zip(question()).filter(|wanted| answered.read_value().as_ref() != Some(wanted));
            if !is_behind && running.read_value().as_ref().is_some_and(|(begun, _)| Some(begun) == wanted.as_ref()) {
                return;
            }
            running.set_value(None);
            let Some((revision, question)) = wanted else { return asked.stop() };
            if question.rests_on_draws() && self.awaits_draws() {
                // If the draws have failed, none are coming.
                return if is_behind { asked.progress.set(Some(0.0)) } else { asked.stop() };
            }
            let key = (revision, question.clone());
            let finish = move |key, answer| {
                answered.set_value(Some(key));
                running.set_value(None);
                asked.settle(answer);
            };
            let desk = self.desk.read_value();
            let is_quick = desk.document(revision).is_some() && !question.is_long();
            if (!is_quick || pace.was_slow()) && self.typing.holds_up() {
                return asked.progress.set(Some(0.0));
            }
            if let Some(answer) =
                is_quick.then(|| pace.attempt(|work| desk.answer(revision, &question, work))).flatten()
            {
                return finish(key, answer);
            }
            asked.progress.set(Some(0.0));
            if !is_behind {
                let solved_text = || self.solved_text.read_value().as_deref().map(String::from);
                let (document, begun) =
                    (desk.document(revision).map(Document::to_json).or_else(solved_text), key.clone());
                let job = self.send(revision, document, question, asked.progress, move |answer| finish(key, answer));
                running.set_value(Some((begun, job)));
            }
        });
        asked
    }
}
