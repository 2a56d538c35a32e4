//! The open document, and the one path by which it changes.

use std::sync::Arc;

use gloo::timers::callback::Timeout;
use leptos::prelude::*;
use weighpoint::unstable::base::error::Result;
use weighpoint::unstable::base::keyword::Keyword;
use weighpoint::unstable::base::number::typed::DecimalMark;
use weighpoint::unstable::document::{Document, Kind};
use weighpoint::unstable::kinds::quantities;

use super::Notices;
use super::history::History;
use super::input::Input;
use crate::browser;
use crate::widgets::Typing;

#[derive(Clone, Copy)]
pub struct Open {
    document: RwSignal<Document>,
    /// The same as text, once anybody has asked for that.
    json: StoredValue<Option<Arc<str>>>,
    history: RwSignal<History>,
    /// Rises with every change, undo and redo included.
    revision: RwSignal<u64>,
    /// The agent that made the latest change, if one did.
    pub changed_by: RwSignal<Option<String>>,
    /// Whether the JSON view holds text that is not a document yet, which any other change would wipe.
    pub has_a_draft: RwSignal<bool>,
    /// The address of its screen, which changes when it is first saved.
    pub(super) fragment: RwSignal<String>,
    pub typing: Typing,
    /// Leaves this document for another.
    on_table: Callback<Input>,
    on_change: Callback<()>,
    pub notices: Notices,
    /// Settles typed numbers such as 1.250.
    pub decimal_mark: DecimalMark,
}

impl Open {
    pub fn new(mut document: Document, notices: Notices, on_table: Callback<Input>, on_change: Callback<()>) -> Self {
        document.tidy();
        let document = RwSignal::new(document);
        crate::crash::guard(document);
        Self {
            document,
            history: RwSignal::default(),
            revision: RwSignal::new(0),
            changed_by: RwSignal::new(None),
            has_a_draft: RwSignal::new(false),
            fragment: RwSignal::new(super::fragment()),
            typing: Typing::provide(),
            json: StoredValue::new(None),
            on_table,
            on_change,
            notices,
            decimal_mark: browser::decimal_mark(),
        }
    }

    /// Reads the document, and follows its changes.
    pub fn with<T>(self, read: impl FnOnce(&Document) -> T) -> T {
        self.document.with(read)
    }

    pub fn peek<T>(self, read: impl FnOnce(&Document) -> T) -> T {
        self.document.with_untracked(read)
    }

    /// Undo, saving and the worker all want it, and a large document takes a while to write.
    pub fn json(self) -> Arc<str> {
        self.json.write_value().get_or_insert_with(|| self.peek(Document::to_json).into()).clone()
    }

    /// Follows one part of the document, and is quiet while that part stays the same.
    pub fn watch<T: PartialEq + Send + Sync + 'static>(
        self,
        read: impl Fn(&Document) -> T + Send + Sync + 'static,
    ) -> Memo<T> {
        Memo::new(move |_| self.with(&read))
    }

    pub fn is_at(self, fragment: &str) -> bool {
        *self.fragment.read_untracked() == fragment
    }

    /// Whether something is typed that the document does not have yet.
    pub fn lacks_typing(self) -> bool {
        self.has_a_draft.get() || self.typing.is_unsettled.get()
    }

    pub fn revision(self) -> u64 {
        self.revision.get()
    }

    /// One step that can be undone.
    pub fn edit(self, change: impl FnOnce(&mut Document)) {
        self.record(None);
        self.apply(change);
    }

    pub fn edit_as_agent(self, client: &str, changed: Document) {
        browser::leave_field_if_it_changes();
        self.edit(|document| *document = changed);
        self.changed_by.set(Some(client.into()));
    }

    /// Part of a step that lasts while the user keeps typing in, or dragging, the same `field`.
    pub fn edit_field(self, field: impl Into<String>, change: impl FnOnce(&mut Document)) {
        self.record(Some(field.into()));
        self.apply(change);
    }

    /// Stores a typed number or formula at `path`.
    pub fn enter_formula(self, path: &str, typed: &str) {
        self.edit_field(path, |document| quantities::enter(document, path, typed, self.decimal_mark));
    }

    /// A step that may be refused, in which case nothing changes and the reason is shown.
    pub fn try_edit(self, change: impl FnOnce(&mut Document) -> Result<()>) {
        let mut changed = self.peek(Document::clone);
        match change(&mut changed) {
            Ok(()) => self.edit(|document| *document = changed),
            Err(error) => self.notices.say(error.to_string()),
        }
    }

    /// Leaves this document for a table of this kind.
    pub fn open_instead(self, text: String, kind: Kind) {
        self.on_table.run(Input::new(text).with_hints(&serde_json::json!({"kind": kind.name()})));
    }

    pub fn end_step(self) {
        self.typing.pause();
        self.history.try_update_untracked(History::end_step);
    }

    pub fn can_undo(self) -> bool {
        self.history.with(History::can_undo)
    }

    pub fn can_redo(self) -> bool {
        self.history.with(History::can_redo)
    }

    pub fn undo(self) {
        self.travel(History::undo);
    }

    pub fn redo(self) {
        self.travel(History::redo);
    }

    fn travel(self, step: fn(&mut History, Arc<str>) -> Option<Arc<str>>) {
        self.typing.pause();
        self.notices.clear();
        let text = self.history.try_update(|history| step(history, self.json())).flatten();
        match text.as_deref().map(Document::parse) {
            Some(Ok(restored)) => {
                self.apply(|document| replace(document, restored));
                self.json.set_value(text);
            }
            Some(Err(error)) => self.notices.say(error.to_string()),
            None => {}
        }
    }

    fn record(self, field: Option<String>) {
        if field.is_some() {
            self.typing.go_on()
        } else {
            self.typing.pause()
        }
        self.history.update(|history| history.record(field, || self.json()));
    }

    fn apply(self, change: impl FnOnce(&mut Document)) {
        self.document.update(change);
        self.json.set_value(None);
        self.changed_by.maybe_update(|agent| agent.take().is_some());
        self.on_change.run(());
        self.revision.update(|revision| *revision += 1);
    }
}

/// Freeing a large document takes a while too, so that waits for a turn of its own.
pub fn replace(document: &mut Document, new: Document) {
    let old = std::mem::replace(document, new);
    Timeout::new(0, move || drop(old)).forget();
}
