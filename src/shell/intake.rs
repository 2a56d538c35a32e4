//! Text and files coming into the page, by paste, drop or file picker.

use leptos::ev;
use leptos::prelude::*;
use leptos::task::spawn_local;
use web_sys::File;
use weighpoint::unstable::base::error::Result;
use weighpoint::unstable::base::limits::DOCUMENT_BYTES;
use weighpoint::unstable::document::backup::Backup;
use weighpoint::unstable::document::{Document, FILE_ENDING};
use weighpoint::unstable::expression::world;
use weighpoint::unstable::import::{Imported, Source, file};
use weighpoint::unstable::templates::guide::Guide;
use weighpoint::unstable::templates::{Template, is_a_question};
use weighpoint::unstable::view::intake::Intake;

use super::input::{Input, Reading, Unread};
use super::navigation::{JOURNAL, Navigation, Origin, Screen};
use super::{Notices, backup};
use crate::lazy::{self, Part};
use crate::worker::message::Read;
use crate::worker::{self, Worker};
use crate::{browser, storage};
use wasm_split_helpers::wasm_split;

impl Input {
    /// A long text is read in the worker, and so is one that needs the tables which only the worker has.
    pub async fn read(&self, notices: Notices) -> Result<(Document, Reading)> {
        let in_place = if self.intake.is_small() { Some(importer().await.map_err(lazy::missing)?) } else { None };
        let in_place = in_place.map(|import| import(&self.intake)).filter(|_| !world::take_missed());
        let ((mut document, source), mut notes) = if let Some(imported) = in_place.transpose()? {
            ((imported.document, imported.source), imported.notes.to_vec())
        } else {
            notices.say("Reading…");
            let read = Worker::Tools.ask(Read(self.intake.clone())).await;
            notices.clear();
            let ((text, source), notes) = read?;
            ((browser::in_its_own_turn(|| Document::parse(&text)).await?, source), notes)
        };
        if matches!(source, Source::RuleTable | Source::Sheet) && storage::claim_rule_id(&mut document).await {
            notes.push(format!("Its id is {}, since another rule set has its name.", document.rule_set_id()));
        }
        self.replaced.iter().for_each(|replaced| replaced.carry_into(&mut document));
        Ok((document, Reading { input: self.clone(), source, notes }))
    }

    pub fn open(mut self, navigation: Navigation) {
        if navigation.is_home() && is_a_question(&self.intake.content.text) {
            return start_guide(self.intake.content.text, None, navigation);
        }
        spawn_local(async move {
            let read = async {
                if let Some(bytes) = &self.file {
                    (self.intake.content, self.intake.file_notes) =
                        worker::content_of(bytes, &self.intake.hints).await?;
                    self.file = None;
                }
                self.read(navigation.notices).await
            };
            match read.await {
                Ok((document, Reading { source: Source::Link, .. })) => navigation.preview(document, Origin::Link),
                Ok((document, reading)) => navigation.open(document, Origin::Imported(reading)),
                Err(error) => refuse(navigation, Unread { input: self, error }),
            }
        });
    }
}

#[wasm_split(import, fallible)]
fn importer() -> Part<fn(&Intake) -> Result<Imported>> {
    Ok(Intake::read)
}

#[wasm_split(workspace, fallible)]
fn first_step() -> Part<fn(&str, Option<&str>) -> Document> {
    Ok(|question, template| {
        let template = template.and_then(Template::named).unwrap_or_else(|| Template::for_question(question));
        Guide::new(question, &template).document(browser::decimal_mark())
    })
}

/// With the template of this id, or else the one that suits the question.
pub fn start_guide(question: String, template: Option<&'static str>, navigation: Navigation) {
    spawn_local(async move {
        match first_step().await {
            Ok(begin) => navigation.open(begin(&question, template), Origin::Unsaved),
            Err(fault) => refuse(navigation, Unread { input: Input::new(question), error: lazy::missing(fault) }),
        }
    });
}

/// A stray paste must not close the open decision, so only a question to answer leaves it.
fn refuse(navigation: Navigation, unread: Unread) {
    if navigation.is_home() {
        navigation.show(Screen::Home(Some(unread)));
    } else if unread.error.choices.is_empty() && !unread.can_be_pointed_at() {
        navigation.notices.say(unread.error.to_string());
    } else {
        navigation.go(Screen::Home(Some(unread)), "#");
    }
}

/// What a file holds, without opening it.
pub async fn document_in(file: File, notices: Notices) -> Result<Document> {
    let bytes = browser::read_file(file).await?;
    DOCUMENT_BYTES.check(bytes.len(), "")?;
    let (content, _) = worker::content_of(&bytes, &Default::default()).await?;
    let input = Input { intake: Intake { content, ..Intake::default() }, ..Input::default() };
    Ok(input.read(notices).await?.0)
}

pub fn open_file(file: File, navigation: Navigation) {
    let file_name = file.name();
    if file_name.ends_with(".jsonl") || file_name.starts_with("decisions_log") {
        navigation.go(Screen::Journal, JOURNAL);
        return navigation.book.import(file);
    }
    let stem = file_name.strip_suffix(FILE_ENDING).or(file_name.rsplit_once('.').map(|(stem, _)| stem));
    let name = stem.unwrap_or(&file_name).to_owned();
    spawn_local(async move {
        match browser::read_file(file).await {
            Ok(bytes) if file::as_plain_text(&bytes).is_some_and(Backup::is_one) => backup::restore(bytes, navigation),
            Ok(bytes) if bytes.len() > DOCUMENT_BYTES.most => refuse(navigation, DOCUMENT_BYTES.exceeded().into()),
            Ok(bytes) => {
                Input { intake: Intake { name, ..Intake::default() }, file: Some(bytes.into()), replaced: None }
                    .open(navigation)
            }
            Err(error) => refuse(navigation, error.into()),
        }
    });
}

pub fn listen_for_pastes_and_drops(navigation: Navigation) {
    window_event_listener(ev::paste, move |event| {
        let text = browser::pasted_text(&event);
        let is_for_a_field = browser::is_within(&event, "input, textarea, .long-text") || event.default_prevented();
        if !is_for_a_field && !text.trim().is_empty() {
            Input::new(text).open(navigation);
        }
    });
    window_event_listener(ev::dragover, |event| event.prevent_default());
    window_event_listener(ev::drop, move |event| {
        if let Some(file) = event.data_transfer().and_then(|data| data.files()?.get(0)) {
            event.prevent_default();
            open_file(file, navigation);
        }
    });
}
