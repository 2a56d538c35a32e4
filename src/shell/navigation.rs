//! Which screen is shown, and the address that names it: `#doc=<id>`, `#example=<id>`, `#journal`,
//! `#file`, a link, or nothing for home.

use gloo::timers::future::TimeoutFuture;
use leptos::prelude::*;
use leptos::task::spawn_local;
use wasm_bindgen::JsValue;
use wasm_split_helpers::wasm_split;
use weighpoint::unstable::base::error::Result;
use weighpoint::unstable::document::{Document, link};
use weighpoint::unstable::examples::{EXAMPLES, Example};

use super::Notices;
use super::input::{Reading, Unread};
use crate::bridge::Agents;
use crate::journal::Book;
use crate::lazy::{self, Part};
use crate::storage::{self, Slot};
use crate::{app_file, browser};

pub const JOURNAL: &str = "#journal";

#[derive(Clone)]
pub enum Screen {
    Starting,
    /// With whatever could not be opened.
    Home(Option<Unread>),
    Journal,
    Workspace(Opening),
}

#[derive(Clone)]
pub struct Opening {
    pub document: Document,
    pub origin: Origin,
}

#[derive(Clone)]
pub enum Origin {
    Library(Slot),
    /// The same, with a member's view to add to it.
    Gaining(Slot, Box<Document>),
    Link,
    Example,
    /// Kept with a decision in the journal.
    Journal,
    Blank,
    /// It is to be saved at once.
    Unsaved,
    /// By this client.
    Agent(String),
    Imported(Reading),
}

#[derive(Clone, Copy)]
pub struct Navigation {
    screen: RwSignal<Screen>,
    pub notices: Notices,
    pub book: Book,
    pub agents: Agents,
    /// A decision that was left while it could not be saved, or that was open when the page stopped.
    pub stranded: RwSignal<Option<Document>>,
    /// Rises when an agent or another program has changed what is saved.
    pub library_changes: RwSignal<u32>,
}

pub fn fragment() -> String {
    window().location().hash().unwrap_or_default()
}

pub fn saved_fragment(id: &str) -> String {
    // A reload then shows what the file holds, even if it has been replaced since.
    if app_file::is_its_slot(id) { app_file::FRAGMENT.into() } else { format!("#doc={id}") }
}

/// Changes the address without leaving the screen.
pub fn replace_fragment(fragment: &str) {
    // Browsers only refuse when flooded, and then the screen still works.
    let _ =
        window().history().and_then(|history| history.replace_state_with_url(&history.state()?, "", Some(fragment)));
}

impl Navigation {
    pub fn start(notices: Notices) -> Self {
        let navigation = Self {
            screen: RwSignal::new(Screen::Starting),
            notices,
            book: Book::open(notices),
            agents: Agents::new(),
            stranded: RwSignal::new(crate::crash::rescued()),
            library_changes: RwSignal::new(0),
        };
        if crate::host::is_served() {
            spawn_local(storage::served::watch(move || {
                navigation.note_library_change();
                spawn_local(navigation.book.refresh());
            }));
        }
        navigation.follow_address();
        window_event_listener(leptos::ev::hashchange, move |_| navigation.follow_address());
        navigation
    }

    /// For the one view that shows it. A document is handed over, not copied, since it may be large.
    pub fn take_screen(self) -> Screen {
        self.screen.track();
        match &mut *self.screen.write_untracked() {
            Screen::Workspace(Opening { document, origin }) => {
                let stand_in = Document::new(document.kind(), "", Default::default());
                Screen::Workspace(Opening { document: std::mem::replace(document, stand_in), origin: origin.clone() })
            }
            other => other.clone(),
        }
    }

    pub fn note_library_change(self) {
        self.library_changes.update(|count| *count += 1);
    }

    pub fn is_changing(self) -> bool {
        self.screen.with_untracked(|screen| match screen {
            Screen::Starting => true,
            Screen::Workspace(_) => self.agents.open.read_value().is_none(),
            _ => false,
        })
    }

    pub fn is_home(self) -> bool {
        self.screen.with_untracked(|screen| matches!(screen, Screen::Home(_)))
    }

    /// Shows a screen that the address does not name yet, so that Back returns to the present one.
    pub fn go(self, screen: Screen, fragment: &str) {
        let _ = window().history().and_then(|history| history.push_state_with_url(&JsValue::NULL, "", Some(fragment)));
        self.show(screen);
    }

    pub fn open(self, document: Document, origin: Origin) {
        self.go(Screen::Workspace(Opening { document, origin }), "#new");
    }

    /// Opens a document that is not the user's to change, under its link, so that a reload keeps it.
    pub fn preview(self, document: Document, origin: Origin) {
        let fragment = link::encode("", &document).unwrap_or_default();
        self.go(Screen::Workspace(Opening { document, origin }), &fragment);
    }

    pub fn show(self, screen: Screen) {
        self.notices.clear();
        self.agents.open.set_value(None);
        self.agents.note_change();
        spawn_local(self.book.refresh());
        self.screen.set(screen);
        window().scroll_to_with_x_and_y(0.0, 0.0);
    }

    fn follow_address(self) {
        browser::settle_field();
        spawn_local(async move {
            let asked = fragment();
            let screen = match resolve(&asked).await.transpose() {
                Ok(Some(opening)) => Screen::Workspace(opening),
                Ok(None) if asked == JOURNAL => Screen::Journal,
                Ok(None) => Screen::Home(None),
                Err(error) => Screen::Home(Some(Unread::from(error))),
            };
            // Reading a large document and showing it each take a while.
            if matches!(screen, Screen::Workspace(_)) {
                TimeoutFuture::new(0).await;
            }
            if asked == fragment() {
                self.show(screen);
            }
        });
    }
}

async fn resolve(fragment: &str) -> Option<Result<Opening>> {
    let opening = |document, origin| Opening { document, origin };
    if link::is_link(fragment) {
        Some(link::decode(fragment).map(|document| opening(document, Origin::Link)))
    } else if let Some(id) = fragment.strip_prefix("#doc=") {
        Some(storage::load(id).await.map(|(document, slot)| opening(document, Origin::Library(slot))))
    } else if fragment == app_file::FRAGMENT {
        Some(app_file::load().await?.map(|(document, slot)| opening(document, Origin::Library(slot))))
    } else {
        let example = EXAMPLES.iter().find(|example| fragment.strip_prefix("#example=") == Some(example.id))?;
        let document = example_reader().await.map_err(lazy::missing).and_then(|read| read(example));
        Some(document.map(|document| opening(document, Origin::Example)))
    }
}

#[wasm_split(examples, fallible)]
fn example_reader() -> Part<fn(&Example) -> Result<Document>> {
    Ok(Example::document)
}
