//! The guide's answers, kept in step with the open document and with the browser's Back and Forward.

use leptos::ev;
use leptos::prelude::*;
use serde::{Deserialize, Serialize};
use wasm_bindgen::JsValue;
use weighpoint::unstable::document::Document;
use weighpoint::unstable::templates::guide::{Guide, Step};

use crate::browser;
use crate::shell::{Open, fragment};

const HEADING: &str = ".guide h1";

#[derive(Clone, Copy)]
pub struct Guiding {
    pub open: Open,
    guide: RwSignal<Guide>,
    pub is_shown: RwSignal<bool>,
    /// Whether the person tried to go on from this step, and so is told what it lacks.
    has_tried: RwSignal<bool>,
    /// That of the document when the guide last wrote it.
    revision: StoredValue<u64>,
}

/// What an entry of the browser's history holds. A finished document has no answers, so a reload takes these.
#[derive(Serialize, Deserialize)]
struct Visit {
    guide: Guide,
    follows_a_step: bool,
}

impl Visit {
    fn present() -> Option<Self> {
        serde_json::from_str(&window().history().ok()?.state().ok()?.as_string()?).ok()
    }

    /// Browsers only refuse when flooded, and then the screen still works.
    fn note(&self, is_new: bool) {
        let state = JsValue::from(serde_json::to_string(self).unwrap_or_default());
        let _ = window().history().and_then(|history| {
            if is_new { history.push_state(&state, "") } else { history.replace_state(&state, "") }
        });
    }
}

fn step_back_in_history() {
    let _ = window().history().and_then(|history| history.back());
}

impl Guiding {
    /// It is shown if the document is one that a guide has not finished, or that this tab was just guided to.
    pub fn resume(open: Open) -> Self {
        let (mark, visit) = (open.decimal_mark, Visit::present());
        let mut guide = open.peek(|document| {
            Guide::of(document, mark).or_else(|| visit.as_ref()?.guide.clone().if_it_made(document, mark))
        });
        match (&mut guide, visit) {
            (Some(guide), Some(visit)) => guide.go_to(visit.guide.step, mark),
            (Some(guide), None) => Visit { guide: guide.clone(), follows_a_step: false }.note(false),
            (None, _) => {}
        }
        let guiding = Self {
            open,
            is_shown: RwSignal::new(guide.is_some()),
            guide: RwSignal::new(guide.unwrap_or_default()),
            has_tried: RwSignal::new(false),
            revision: StoredValue::new(0),
        };
        // An agent, or another program, may change the document too.
        let on_change = move |revision: &u64, _: Option<&_>, _| {
            if guiding.is_shown.get_untracked() && *revision != guiding.revision.get_value() {
                guiding.is_shown.set(guiding.is_in_step());
            }
        };
        Effect::watch(move || open.revision(), on_change, false);
        let listener = window_event_listener(ev::popstate, move |_| guiding.follow_history());
        on_cleanup(move || listener.remove());
        guiding.focus_heading();
        guiding
    }

    fn is_in_step(self) -> bool {
        let same = self.open.peek(|document| self.guide.get_untracked().if_it_made(document, self.open.decimal_mark));
        same.map(|guide| self.guide.set(guide)).is_some()
    }

    fn follow_history(self) {
        // Any other address is another screen's.
        if !self.open.is_at(&fragment()) {
            return;
        }
        match Visit::present() {
            None => self.is_shown.set(false),
            Some(visit) if self.is_in_step() => self.show(visit.guide.step),
            // The editor has made more of it than the guide could show.
            Some(_) => step_back_in_history(),
        }
    }

    pub fn watch<T: PartialEq + Send + Sync + 'static>(
        self,
        read: impl Fn(&Guide) -> T + Send + Sync + 'static,
    ) -> Memo<T> {
        Memo::new(move |_| self.guide.with(&read))
    }

    /// The same, with the matrix that the answers make.
    pub fn watch_with_matrix<T: PartialEq + Send + Sync + 'static>(
        self,
        read: impl Fn(&Guide, &Document) -> T + Send + Sync + 'static,
    ) -> Memo<T> {
        self.watch(move |guide| self.open.with(|matrix| read(guide, matrix)))
    }

    pub fn change(self, change: impl FnOnce(&mut Guide)) {
        self.guide.update(change);
        self.open.edit_field("guide", |document| self.guide.read_untracked().write(document, self.open.decimal_mark));
        self.revision.set_value(untrack(|| self.open.revision()));
    }

    pub fn has_tried(self) -> bool {
        self.has_tried.get()
    }

    /// What this step needs, once the person has tried to go on without it.
    pub fn lack(self) -> Option<String> {
        let guide = self.has_tried.get().then(|| self.guide.read())?;
        self.open.with(|matrix| guide.lack(guide.shown(), matrix))
    }

    /// The same for a question, which going on again answers.
    pub fn doubt(self) -> Option<String> {
        let guide = self.has_tried.get().then(|| self.guide.read())?;
        let Step::Rating(point) = guide.shown() else { return None };
        self.open.with(|matrix| guide.doubt(point, matrix)).filter(|_| self.lack().is_none())
    }

    fn show(self, step: usize) {
        self.change(|guide| guide.go_to(step, self.open.decimal_mark));
        self.open.end_step();
        self.has_tried.set(false);
        self.is_shown.set(true);
        self.focus_heading();
    }

    fn focus_heading(self) {
        if self.is_shown.get_untracked() {
            window().scroll_to_with_x_and_y(0.0, 0.0);
            browser::focus_soon(HEADING.into());
        }
    }

    pub fn go_on(self) {
        let asked = untrack(|| self.doubt());
        self.has_tried.set(true);
        if untrack(|| self.lack().is_none() && self.doubt() == asked) {
            let next = self.guide.read_untracked().step + 1;
            self.show(next);
            Visit { guide: self.guide.get_untracked(), follows_a_step: true }.note(true);
        }
    }

    pub fn go_back(self) {
        if Visit::present().is_some_and(|visit| visit.follows_a_step) {
            return step_back_in_history();
        }
        let earlier = self.guide.read_untracked().step.saturating_sub(1);
        self.show(earlier);
        Visit { guide: self.guide.get_untracked(), follows_a_step: false }.note(false);
    }

    /// For the full editor. Back returns, for as long as that changes nothing.
    pub fn leave(self) {
        let _ = window().history().and_then(|history| history.push_state(&JsValue::NULL, ""));
        self.is_shown.set(false);
        window().scroll_to_with_x_and_y(0.0, 0.0);
        browser::focus_soon("section.verdict".into());
    }
}
