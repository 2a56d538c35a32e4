//! Keeps the change that an agent's call made. Whatever it replaces or removes is kept as an earlier version first.

use leptos::prelude::*;
use weighpoint::unstable::base::error::{Error, ErrorKind, Result};
use weighpoint::unstable::document::Document;
use weighpoint::unstable::import::file::from_base64;
use weighpoint::unstable::journal::Journal;
use weighpoint::unstable::stores::Access;

use crate::shell::{Navigation, Origin, Screen};
use crate::storage::{Entry, Saved, Slot};
use crate::worker::message::{Change, ToSave};
use crate::{app_file, browser, storage};

/// Stands for the id of the open document, whether or not it is saved.
pub const OPEN: &str = "that is open";

pub struct Caller {
    pub name: String,
    pub is_a_frame: bool,
    pub has_cancelled: Box<dyn Fn() -> bool>,
}

/// What a change was made against.
pub struct Seen {
    pub access: Access,
    pub revision: usize,
    pub journal_bytes: usize,
    pub saved: Vec<Saved>,
}

pub struct Keeper<'a> {
    pub page: Navigation,
    pub caller: &'a Caller,
    pub seen: Seen,
}

pub fn overtaken() -> Error {
    Error::new(ErrorKind::Conflict, "The page kept changing during the call.", "Nothing was changed. Call again.")
}

impl Keeper<'_> {
    pub async fn keep(&self, change: Change) -> Result<()> {
        self.check_is_wanted()?;
        match change {
            Change::Open(text) => self.show(&text).await?,
            Change::Save(mut all) => {
                // The open one first, while the revision is still the one that was seen.
                all.sort_by_key(|one| one.over.as_deref() != Some(OPEN));
                for one in all {
                    self.save(one).await?;
                }
            }
            Change::Remove(id) => self.remove(&id).await?,
            Change::AppendToJournal(lines) => {
                let lines = |journal: &Journal| match journal.bytes().len() == self.seen.journal_bytes {
                    true => Ok((lines.clone().into_bytes(), String::new())),
                    false => Err(overtaken()),
                };
                self.page.book.append(lines).await?;
            }
            Change::Download { file_name, base64 } => {
                browser::download(&file_name, "application/octet-stream", from_base64(&base64)?);
            }
            Change::DownloadApp(text) => _ = app_file::download(&Document::parse(&text)?).await?,
        }
        self.page.note_library_change();
        Ok(())
    }

    fn check_is_wanted(&self) -> Result<()> {
        if (self.caller.has_cancelled)() {
            return Err(Error::new(ErrorKind::Cancelled, "The call was cancelled.", "Nothing was changed."));
        }
        if self.page.agents.access.get_untracked() == self.seen.access { Ok(()) } else { Err(overtaken()) }
    }

    fn check_screen_is_as_seen(&self) -> Result<()> {
        if self.page.agents.revision() != self.seen.revision {
            return Err(overtaken());
        }
        if self.page.agents.open.get_value().is_some_and(|(open, _)| open.has_a_draft.get_untracked()) {
            let message = "The person is in the middle of editing the JSON.";
            return Err(Error::new(ErrorKind::Conflict, message, "Nothing was changed. Read the page again later."));
        }
        self.check_is_wanted()
    }

    /// Only what was saved: a preview is still at its link. Where storage does not work, Undo has to do.
    async fn keep_what_is_open(&self) -> Result<()> {
        self.check_screen_is_as_seen()?;
        if let Some((open, autosave)) = self.page.agents.open.get_value()
            && let Some(slot) = autosave.slot()
        {
            drop(storage::keep_earlier(slot.name, &open.json(), autosave.summary()).await);
        }
        self.check_screen_is_as_seen()
    }

    async fn show(&self, text: &str) -> Result<()> {
        let document = Document::parse(text)?;
        self.keep_what_is_open().await?;
        match self.page.agents.open.get_value() {
            Some((open, _)) => open.edit_as_agent(&self.caller.name, document),
            None => self.page.open(document, Origin::Agent(self.caller.name.clone())),
        }
        Ok(())
    }

    /// Keeps it as it was seen, and returns its slot then.
    async fn keep_earlier(&self, id: &str) -> Result<Slot> {
        let Saved { entry, text } =
            self.seen.saved.iter().find(|saved| saved.entry.slot.id == id).ok_or_else(overtaken)?;
        // The person may have opened it meanwhile.
        if self
            .page
            .agents
            .open
            .get_value()
            .is_some_and(|(_, autosave)| autosave.id.get_untracked().as_deref() == Some(id))
        {
            return Err(overtaken());
        }
        storage::keep_earlier(entry.slot.name.clone(), text, entry.summary.clone()).await?;
        self.check_is_wanted().map(|()| entry.slot.clone())
    }

    async fn save(&self, ToSave { over, name, text, summary }: ToSave) -> Result<()> {
        let slot = match over.as_deref() {
            Some(OPEN) => return self.show(&text).await,
            Some(id) => self.keep_earlier(id).await?,
            None => Slot::named(name),
        };
        let mut entry = Entry::of(&Document::parse(&text)?, slot, summary);
        if storage::save(&mut entry, &text).await? { Ok(()) } else { Err(overtaken()) }
    }

    /// The panel then offers to bring it back.
    async fn remove(&self, id: &str) -> Result<()> {
        let (page, agents) = (self.page, self.page.agents);
        let document = match agents.open.get_value().filter(|_| id == OPEN) {
            Some((open, autosave)) => {
                self.keep_what_is_open().await?;
                let document = open.peek(Document::clone);
                storage::remove(&autosave.id.get_untracked().unwrap_or_default()).await?;
                page.go(Screen::Home(None), "#");
                document
            }
            None => {
                let (document, _) = storage::load(id).await?;
                self.keep_earlier(id).await?;
                storage::remove(id).await.map(|()| document)?
            }
        };
        agents.removed.set(Some(document));
        agents.is_shown.set(true);
        Ok(())
    }
}
