//! This browser's journal, kept in step with its storage and its other tabs.

use leptos::prelude::*;
use leptos::task::spawn_local;
use wasm_bindgen::prelude::*;
use wasm_split_helpers::wasm_split;
use web_sys::{BroadcastChannel, File};
use weighpoint::unstable::base::error::{Error, Result};
use weighpoint::unstable::base::notes::Notes;
use weighpoint::unstable::expression::Moment;
use weighpoint::unstable::import::file;
use weighpoint::unstable::journal::Journal;
use weighpoint::unstable::journal::record::Draft;

use crate::lazy::{self, Part};
use crate::shell::Notices;
use crate::storage::journal::{self as stored, Writes};
use crate::{browser, clock};

const CHANNEL: &str = "weighpoint-journal";

#[derive(Clone, Copy)]
pub struct Book {
    pub journal: RwSignal<Journal>,
    /// Why it could not be read.
    pub fault: RwSignal<Option<Error>>,
    /// How many stored writes it has taken in.
    known: StoredValue<u32>,
    channel: StoredValue<Option<BroadcastChannel>, LocalStorage>,
    pub notices: Notices,
}

pub fn now() -> Option<Moment> {
    Moment::read(&clock::now())
}

impl Book {
    pub fn open(notices: Notices) -> Self {
        let channel = StoredValue::new_local(BroadcastChannel::new(CHANNEL).ok());
        let book = Self {
            journal: RwSignal::new(Journal::new(now())),
            fault: RwSignal::new(None),
            known: StoredValue::new(0),
            channel,
            notices,
        };
        let on_message = Closure::<dyn Fn()>::new(move || spawn_local(book.refresh())).into_js_value();
        channel.read_value().iter().for_each(|channel| channel.set_onmessage(Some(on_message.unchecked_ref())));
        book
    }

    pub async fn refresh(self) {
        let refreshed = async {
            // Someone who keeps no journal is spared the code that reads one.
            if self.known.get_value() == 0 && stored::read(0).await?.texts.iter().all(String::is_empty) {
                return Ok(());
            }
            let take = taker().await.map_err(lazy::missing)?;
            stored::read(self.known.get_value()).await.map(|writes| take(self, writes))
        };
        self.fault.set(refreshed.await.err());
    }

    fn take(self, Writes { first, texts }: Writes) {
        let (known, total) = (self.known.get_value(), first + texts.len() as u32);
        let new = if first == 0 {
            let mut whole = texts.concat().into_bytes();
            if !self.journal.with_untracked(|journal| whole.starts_with(journal.bytes())) {
                self.journal.set(Journal::new(now()));
            }
            self.known.set_value(total);
            whole.split_off(self.journal.with_untracked(|journal| journal.bytes().len()))
        } else {
            self.known.set_value(total.max(known));
            // Another read may have brought some of them meanwhile.
            texts.get(known.saturating_sub(first) as usize..).unwrap_or_default().concat().into_bytes()
        };
        if !new.is_empty() {
            self.journal.update(|journal| journal.extend(new));
        }
    }

    pub async fn current_text(self) -> Result<String> {
        self.refresh().await;
        self.fault.get_untracked().map_or_else(|| Ok(self.text()), Err)
    }

    fn text(self) -> String {
        self.journal.with_untracked(|journal| String::from_utf8_lossy(journal.bytes()).into_owned())
    }

    /// `lines` sees the journal as it stands under the lock, and returns what to append and what to tell the user.
    pub async fn append(self, lines: impl Fn(&Journal) -> Result<(Vec<u8>, String)>) -> Result<String> {
        let (take, mut message) = (taker().await.map_err(lazy::missing)?, String::new());
        let write = |writes| {
            take(self, writes);
            let bytes;
            (bytes, message) = self.journal.with_untracked(&lines)?;
            String::from_utf8(bytes).map_err(Error::internal)
        };
        stored::append(self.known.get_value(), write).await?;
        // Posting nothing to an open channel cannot fail.
        self.channel.read_value().iter().for_each(|channel| drop(channel.post_message(&JsValue::NULL)));
        self.refresh().await;
        Ok(message)
    }

    /// Stores a draft, says what `fill` returns, and hands `done` any fault.
    pub fn record(
        self,
        fill: impl Fn(&mut Draft) -> Result<String> + 'static,
        done: impl FnOnce(Option<Error>) + 'static,
    ) {
        spawn_local(async move {
            let lines = |journal: &Journal| {
                let mut draft =
                    Draft::new(journal, now().ok_or(Error::internal("the clock is not working"))?, Notes::default());
                fill(&mut draft).map(|message| (draft.lines, message))
            };
            done(self.append(lines).await.map(|message| self.notices.say(message)).err());
        });
    }

    /// Returns what was added, in words.
    pub async fn merge(self, bytes: &[u8]) -> Result<String> {
        let merge = merger().await.map_err(lazy::missing)?;
        self.append(|journal| merge(journal, bytes)).await
    }

    pub fn import(self, file: File) {
        spawn_local(async move {
            let imported = async {
                let bytes = browser::read_file(file).await?;
                // Other damage is reported line by line, so only UTF-16 is decoded first.
                let bytes = if file::has_utf16_mark(&bytes) {
                    crate::worker::content_of(&bytes, &Default::default()).await?.0.text.into()
                } else {
                    bytes
                };
                self.merge(&bytes).await
            };
            self.notices.say(imported.await.unwrap_or_else(|error| format!("Nothing was imported. {error}")));
        });
    }

    pub fn export(self) {
        browser::download("decisions_log.jsonl", "application/jsonl", self.text());
    }
}

#[wasm_split(journal, fallible)]
fn taker() -> Part<fn(Book, Writes)> {
    Ok(Book::take)
}

type Merger = fn(&Journal, &[u8]) -> Result<(Vec<u8>, String)>;

#[wasm_split(journal, fallible)]
fn merger() -> Part<Merger> {
    Ok(|journal, bytes| journal.merge(bytes).map(|merged| (merged.lines.clone(), merged.in_words())))
}
