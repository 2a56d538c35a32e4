//! Saves changes one write at a time, and finishes even if its screen closes.

use std::cell::RefCell;
use std::rc::Rc;
use std::sync::Arc;

use leptos::prelude::*;
use leptos::task::spawn_local;
use weighpoint::unstable::base::error::Error;
use weighpoint::unstable::document::Document;

use super::{Entry, Slot, write};

#[derive(Debug, Clone, PartialEq)]
pub enum SaveState {
    /// Not in the library yet.
    Unsaved,
    Saving,
    Saved,
    Failed(Error),
}

#[derive(Clone, Copy)]
pub struct Autosave {
    pub state: RwSignal<SaveState>,
    /// Where the document is saved. It changes when another tab saved there first.
    pub id: RwSignal<Option<String>>,
    queue: StoredValue<Rc<RefCell<Queue>>, LocalStorage>,
}

#[derive(Default)]
struct Queue {
    slot: Option<Slot>,
    /// Only the latest change needs writing.
    next: Option<(Entry, Arc<str>)>,
    /// The verdict of the last change.
    summary: String,
    is_writing: bool,
    /// A change that is not here yet.
    is_announced: bool,
}

impl Autosave {
    pub fn new(slot: Option<Slot>) -> Self {
        Self {
            state: RwSignal::new(if slot.is_some() { SaveState::Saved } else { SaveState::Unsaved }),
            id: RwSignal::new(slot.as_ref().map(|slot| slot.id.clone())),
            queue: StoredValue::new_local(Rc::new(RefCell::new(Queue { slot, ..Queue::default() }))),
        }
    }

    pub fn slot(self) -> Option<Slot> {
        self.queue.try_get_value()?.borrow().slot.clone()
    }

    pub fn summary(self) -> String {
        self.queue.get_value().borrow().summary.clone()
    }

    /// Goes on from a version that something else has saved.
    pub fn adopt(self, slot: Slot) {
        self.queue.get_value().borrow_mut().slot = Some(slot.clone());
        self.id.maybe_update(|id| id.replace(slot.id.clone()) != Some(slot.id));
    }

    /// Says that a save is on its way. A failure stays on show until one succeeds.
    pub fn announce(self) {
        self.queue.get_value().borrow_mut().is_announced = true;
        if matches!(self.state.get_untracked(), SaveState::Unsaved | SaveState::Saved) {
            self.state.set(SaveState::Saving);
        }
    }

    pub fn save(self, document: &Document, json: Arc<str>, summary: String) {
        let queue = self.queue.get_value();
        queue.borrow_mut().summary.clone_from(&summary);
        let entry = Entry::of(document, Slot::default(), summary);
        self.announce();
        queue.borrow_mut().is_announced = false;
        queue.borrow_mut().next = Some((entry, json));
        if !std::mem::replace(&mut queue.borrow_mut().is_writing, true) {
            spawn_local(self.write_all(queue));
        }
    }

    async fn write_all(self, queue: Rc<RefCell<Queue>>) {
        let take_next = || queue.borrow_mut().next.take();
        let mut state = SaveState::Saved;
        while let Some((mut entry, text)) = take_next() {
            entry.slot = queue.borrow().slot.clone().unwrap_or_default();
            state = match write(&mut entry, &text).await {
                Ok(()) => {
                    self.id.try_maybe_update(|id| {
                        (id.replace(entry.slot.id.clone()).as_ref() != Some(&entry.slot.id), ())
                    });
                    queue.borrow_mut().slot = Some(entry.slot);
                    SaveState::Saved
                }
                Err(error) => SaveState::Failed(error),
            };
        }
        queue.borrow_mut().is_writing = false;
        let is_behind = state == SaveState::Saved && queue.borrow().is_announced;
        self.state.try_set(if is_behind { SaveState::Saving } else { state });
    }
}
