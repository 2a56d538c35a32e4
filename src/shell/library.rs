//! The decisions saved on this device, latest first.

use std::pin::Pin;

use leptos::prelude::*;
use leptos::task::spawn_local;
use weighpoint::unstable::base::error::Result;
use weighpoint::unstable::base::words::slug;
use weighpoint::unstable::document::Document;

use super::bin::Bin;
use super::header::shown_title;
use super::keeping::{self, NoPromise};
use super::navigation::{Navigation, saved_fragment};
use super::{Notices, backup};
use crate::storage::{self, Entry, Listing, Saved, Slot};
use crate::widgets::{Icon, IconButton, SettledInput};
use crate::{browser, host};

const SHOWN_AT_FIRST: usize = 5;

#[derive(Clone, Copy)]
struct Shelf {
    listing: RwSignal<Result<Listing>>,
    /// What was deleted since this screen opened, the latest last, each with its id in the bin.
    deleted: RwSignal<Vec<(Saved, Option<String>)>>,
    renaming: RwSignal<Option<String>>,
    notices: Notices,
    library_changes: RwSignal<u32>,
}

impl Shelf {
    fn change(self, work: Pin<Box<dyn Future<Output = Result<()>>>>) {
        spawn_local(async move {
            work.await.unwrap_or_else(|error| self.notices.say(error.to_string()));
            let listed = storage::listing(false).await;
            // Drawing the same rows again would take the focus from them.
            self.listing.try_maybe_update(|known| (std::mem::replace(known, listed) != *known, ()));
        });
    }

    /// With no `title`, makes a copy.
    fn retitle(self, id: String, title: Option<String>) {
        self.change(Box::pin(async move {
            let Saved { mut entry, text } = storage::load_saved(&id).await?;
            let mut document = Document::parse(&text)?;
            if title.is_none() {
                (entry.slot, entry.saved_at) = (Slot::default(), js_sys::Date::now() as u64);
                storage::claim_rule_id(&mut document).await;
            }
            entry.title = title.unwrap_or_else(|| format!("{} (copy)", shown_title(&entry)));
            document.set_title(&entry.title);
            storage::keep(Saved { entry, text: document.to_json() }).await
        }));
    }

    fn delete(self, id: String) {
        self.change(Box::pin(async move {
            let mut saved = storage::load_saved(&id).await?;
            let in_bin = storage::move_to_bin(&saved).await?;
            if saved.entry.slot.is_a_file() {
                saved.entry.slot = Slot::named(saved.entry.slot.name);
            }
            self.deleted.try_update(|deleted| deleted.push((saved, in_bin)));
            *self.library_changes.write() += 1;
            browser::focus_soon("#undo-delete".into());
            Ok(())
        }));
    }

    fn undo(self) {
        let Some((saved, in_bin)) = self.deleted.with_untracked(|deleted| deleted.last().cloned()) else { return };
        self.change(Box::pin(async move {
            let is_back = storage::listing(false).await?.entries.iter().any(|entry| entry.title == saved.entry.title);
            let has_left_the_bin = match &in_bin {
                Some(id) => storage::load_saved(id).await.is_err(),
                None => false,
            };
            if !(is_back && has_left_the_bin) {
                storage::keep(saved).await?;
            }
            self.deleted.try_update(Vec::pop);
            if let Some(id) = in_bin {
                storage::remove(&id).await?;
            }
            *self.library_changes.write() += 1;
            Ok(())
        }));
    }
}

#[component]
pub fn Library(navigation: Navigation) -> impl IntoView {
    let notices = navigation.notices;
    let shelf = Shelf {
        listing: RwSignal::new(Ok(Listing::default())),
        deleted: RwSignal::default(),
        renaming: RwSignal::default(),
        notices,
        library_changes: navigation.library_changes,
    };
    Effect::watch(
        move || navigation.library_changes.get(),
        move |_, _, _| shelf.change(Box::pin(async { Ok(()) })),
        true,
    );
    let (search, shows_all) = (RwSignal::new(String::new()), RwSignal::new(false));
    let found = Memo::new(move |_| {
        let words = search.read().to_lowercase();
        let matches = |entry: &Entry| {
            let name = entry.slot.name.as_deref().unwrap_or_default();
            let text = format!("{} {name} {} {}", shown_title(entry), entry.summary, entry.kind).to_lowercase();
            words.split_whitespace().all(|word| text.contains(word))
        };
        shelf.listing.get().unwrap_or_default().entries.into_iter().filter(matches).collect::<Vec<_>>()
    });
    let shown = move || found.get().into_iter().take(if shows_all.get() { usize::MAX } else { SHOWN_AT_FIRST });
    let is_empty = Memo::new(move |_| {
        shelf.listing.with(|listed| !listed.as_ref().is_ok_and(|listed| !listed.entries.is_empty()))
    });
    let deleted = move || {
        let title = shelf.deleted.with(|deleted| Some(shown_title(&deleted.last()?.0.entry)))?;
        Some(view! {
            <p class="deleted">
                "Deleted “"
                {title}
                "”. "
                <button id="undo-delete" class="link" on:click=move |_| shelf.undo()>"Undo"</button>
            </p>
        })
    };
    let promise = keeping::promise(move || is_empty.track());
    let faults = move || shelf.listing.get().map_or_else(|error| vec![error.to_string()], |listed| listed.skipped);
    let restore = move |event| {
        let Some(file) = browser::picked_file(&event) else { return };
        spawn_local(async move {
            browser::read_file(file)
                .await
                .map_or_else(|error| notices.say(error.to_string()), |bytes| backup::restore(bytes, navigation))
        });
    };
    view! {
        <section class="library" aria-label="Library">
            {move || faults().into_iter().map(|fault| view! { <p class="callout" role="alert">{fault}</p> }).collect_view()}
            <Show when=move || !is_empty.get()>
                <header>
                    <h2>"Recent decisions"</h2>
                    <label class="field">
                        <input
                            type="search"
                            aria-label="Search your decisions"
                            placeholder="Search"
                            bind:value=search
                        />
                    </label>
                </header>
                <ul class="recent">{move || shown().map(|entry| row(shelf, entry)).collect_view()}</ul>
                <p class="quiet" role="status">{move || found.read().is_empty().then_some("No decision matches.")}</p>
            </Show>
            <div role="status">{deleted}</div>
            <Show when=move || promise.get() == Some(false) && !is_empty.get()>
                <details class="unpromised">
                    <summary>"These are kept only until the browser clears them"</summary>
                    <NoPromise promise navigation />
                </details>
            </Show>
            <div class="actions">
                <button
                    class="link"
                    hidden=move || shows_all.get() || found.read().len() <= SHOWN_AT_FIRST
                    on:click=move |_| shows_all.set(true)
                >
                    "Show all " {move || found.read().len()}
                </button>
                <button
                    class="link"
                    hidden=move || is_empty.get() && navigation.book.journal.read().bytes().is_empty()
                    on:click=move |_| backup::back_up(navigation)
                >
                    "Back up everything"
                </button>
                <label class="link">
                    "Restore a back-up" <input type="file" class="visually-hidden" on:change=restore />
                </label>
            </div>
            <Bin navigation />
        </section>
    }
}

fn row(shelf: Shelf, entry: Entry) -> AnyView {
    let (id, title) = (StoredValue::new(entry.slot.id.clone()), shown_title(&entry));
    let label = |action: &str| format!("{action} {title}");
    let [rename, duplicate, delete] = ["Rename", "Duplicate", "Delete"].map(label);
    let start_renaming = move |_| {
        shelf.renaming.set(Some(id.get_value()));
        browser::focus_soon(".recent input".into());
    };
    let on_settle = Callback::new(move |title| shelf.retitle(id.get_value(), Some(title)));
    let stop_renaming = move || shelf.renaming.maybe_update(|renaming| renaming.take().is_some());
    let back_to_the_row = move || {
        stop_renaming();
        browser::focus_soon(format!(".recent a[href='{}']", saved_fragment(&id.read_value())));
    };
    let summary = if entry.summary.is_empty() { "Not finished yet.".into() } else { entry.summary };
    // What an agent calls it, unless that is the title or only the title's file name.
    let saved_as = entry.slot.name.clone().filter(|name| slug(name) != slug(&entry.title) && !entry.title.is_empty());
    let saved_as = saved_as.map(|name| format!("Saved as {name}"));
    let place = (host::is_served() && !entry.slot.is_a_file()).then_some("Only in this browser");
    let name = move || match shelf.renaming.get() == id.try_get_value() {
        true => view! {
            <label
                class="field"
                on:focusout=move |_| stop_renaming()
                on:keydown=browser::on_escape(back_to_the_row)
                on:change=move |_| request_animation_frame(move || _ = shelf.renaming.try_set(None))
            >
                <SettledInput label="New name" text=entry.title.clone() on_settle />
            </label>
        }
        .into_any(),
        false => view! {
            <a href=saved_fragment(&entry.slot.id)>
                <strong>{title.clone()} <small>{saved_as.clone()}</small></strong>
                <span>{summary.clone()}</span>
                <span class="when">{browser::date_and_time(entry.saved_at)} <small>{place}</small></span>
            </a>
        }
        .into_any(),
    };
    view! {
        <li>
            {name}
            <IconButton icon=Icon::Pencil label=rename on_click=start_renaming />
            <IconButton icon=Icon::Copy label=duplicate on_click=move |_| shelf.retitle(id.get_value(), None) />
            <IconButton icon=Icon::Remove label=delete on_click=move |_| shelf.delete(id.get_value()) />
        </li>
    }
    .into_any()
}
