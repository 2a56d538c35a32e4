//! A file on disk that the open decision stays linked to. `public/linked-file.js` holds and writes it.

use leptos::ev;
use leptos::prelude::*;
use leptos::task::spawn_local;
use serde::Deserialize;
use weighpoint::unstable::document::Document;

use super::Open;
use crate::storage::{Autosave, SaveState};
use crate::{app_file, host};

#[derive(Clone, PartialEq, Deserialize)]
struct Link {
    name: String,
    standing: Standing,
}

#[derive(Clone, PartialEq, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Standing {
    Written,
    /// The browser wants leave to write it again.
    Locked,
    /// Something else has written this to it.
    Changed(String),
    Failed(String),
}

#[derive(Clone, Copy)]
pub struct LinkedFile {
    open: Open,
    autosave: Autosave,
    on_save: Callback<()>,
    link: RwSignal<Option<Link>>,
    /// That of the document which was last sent to the file.
    revision: RwSignal<u64>,
}

fn is_possible() -> bool {
    host::can_link_files() && !host::is_served() && !app_file::is_open()
}

impl LinkedFile {
    pub fn provide(open: Open, autosave: Autosave, on_save: Callback<()>) {
        let linked = Self { open, autosave, on_save, link: RwSignal::new(None), revision: RwSignal::new(0) };
        provide_context(linked);
        if !is_possible() {
            return;
        }
        let on_saved = move |is_saved: &bool, _: Option<&_>, _| is_saved.then(|| linked.write("")).unwrap_or_default();
        Effect::watch(move || autosave.state.get() == SaveState::Saved, on_saved, true);
        let listener = window_event_listener(ev::focus, move |_| linked.write(""));
        on_cleanup(move || listener.remove());
    }

    /// `how` is as `writeLinkedFile` takes it.
    fn write(self, how: &'static str) {
        let Some(id) = self.autosave.id.get_untracked() else { return };
        spawn_local(async move {
            let is_linked = host::is_linked(&id).await.is_truthy();
            if self.link.is_disposed() {
                return;
            }
            let revision = untrack(|| self.open.revision());
            let link = match is_linked {
                true => host::write_linked_file(&id, self.open.peek(Document::to_indented_json), how).await.as_string(),
                false => None,
            };
            self.link.try_set(link.and_then(|link| serde_json::from_str(&link).ok()));
            self.revision.try_set(revision);
        });
    }

    pub fn name_if_up_to_date(self) -> Option<String> {
        let is_written =
            |link: &Link| link.standing == Standing::Written && self.revision.get() == self.open.revision();
        self.link.get().filter(is_written).map(|link| link.name)
    }

    fn pick(self) {
        // The link is kept under the decision's id, so it must have one.
        if self.autosave.id.read_untracked().is_none() {
            self.on_save.run(());
        }
        let name = self.open.peek(Document::file_name);
        spawn_local(async move {
            let file = host::pick_file(&name).await;
            match self.autosave.id.try_get_untracked().filter(|_| file.is_truthy()) {
                Some(Some(id)) => {
                    host::link_file(&id, file).await;
                    self.write("over");
                }
                Some(None) => self.open.notices.say("The file could not be linked, since this browser saves nothing."),
                None => {}
            }
        });
    }

    fn unlink(self) {
        let Some(id) = self.autosave.id.get_untracked() else { return };
        self.link.set(None);
        spawn_local(async move { _ = host::link_file(&id, Default::default()).await });
    }

    fn take_from_file(self, text: &str) {
        match Document::parse(text) {
            Ok(mut theirs) => {
                theirs.tidy();
                self.open.edit(|document| *document = theirs);
                self.open.notices.say("This is the decision as the file holds it. Undo brings yours back.");
                self.write("over");
            }
            Err(error) => self.open.notices.say(format!("The file cannot be opened. {error}")),
        }
    }
}

#[component]
pub fn LinkOffer() -> impl IntoView {
    let linked = expect_context::<LinkedFile>();
    let name = Memo::new(move |_| linked.link.get().map(|link| link.name));
    let about =
        move || name.get().map_or("On your disk, and kept up to date".into(), |name| format!("Linked to {name}"));
    let press = move |_| if name.read_untracked().is_some() { linked.unlink() } else { linked.pick() };
    view! {
        <p class="format" hidden=!is_possible()>
            <button on:click=press>
                {move || if name.read().is_some() { "Unlink the file" } else { "Save to a linked file" }}
            </button>
            <small>{about}</small>
        </p>
    }
}

/// Says so when the linked file does not have the decision.
#[component]
pub fn LinkBanner() -> impl IntoView {
    let linked = expect_context::<LinkedFile>();
    let link = Memo::new(move |_| linked.link.get());
    move || {
        let Link { name, standing } = link.get()?;
        let write = move |how, label| view! { <button on:click=move |_| linked.write(how)>{label}</button> };
        let (words, actions) = match standing {
            Standing::Written => return None,
            Standing::Locked => {
                ("The browser needs your leave to write to it.".into(), write("ask", "Allow it").into_any())
            }
            Standing::Failed(cause) => (cause, write("ask", "Try again").into_any()),
            Standing::Changed(text) => (
                "Something else has changed it.".into(),
                view! {
                    <button on:click=move |_| linked.take_from_file(&text)>"Use the file's version"</button>
                    {write("over", "Write mine over it")}
                }
                .into_any(),
            ),
        };
        Some(view! {
            <section class="banner of-file behind" aria-label="Linked file">
                <p role="status"><strong>{name} " is not being kept up to date."</strong> " " {words}</p>
                {actions}
                <button on:click=move |_| linked.unlink()>"Unlink it"</button>
            </section>
        })
    }
}
