//! The bin: deleted decisions, and versions that agents replaced, to be brought back.

use leptos::prelude::*;
use leptos::task::spawn_local;
use weighpoint::unstable::base::error::Result;
use weighpoint::unstable::document::Document;

use super::header::shown_title;
use super::navigation::Navigation;
use crate::browser;
use crate::storage::{self, Entry, Saved, Slot};
use crate::widgets::{Icon, IconButton};

const AT_A_TIME: usize = 10;

/// Beside whatever took its place, so that nothing is lost by it. Returns its title.
async fn bring_back(entry: Entry) -> Result<String> {
    let mut document = Document::parse(&storage::load_saved(&entry.slot.id).await?.text)?;
    let present = storage::listing(false).await?.entries;
    if present.iter().any(|other| other.title == entry.title) {
        document.set_title(&format!("{} (earlier)", shown_title(&entry)));
    }
    storage::claim_rule_id(&mut document).await;
    let in_bin = entry.slot.clone();
    let name = entry.slot.name.filter(|name| present.iter().all(|other| other.slot.name.as_ref() != Some(name)));
    let entry = Entry::of(&document, Slot::named(name), entry.summary);
    let title = shown_title(&entry);
    storage::keep(Saved { entry, text: document.to_json() }).await?;
    // The binary keeps a file's earlier versions for good.
    if !in_bin.is_a_file() {
        storage::remove(&in_bin.id).await?;
    }
    Ok(title)
}

async fn empty(entries: Vec<Entry>) -> Result<String> {
    for entry in entries.iter().filter(|entry| !entry.slot.is_a_file()) {
        storage::remove(&entry.slot.id).await?;
    }
    Ok("Emptied the bin.".into())
}

#[component]
pub fn Bin(navigation: Navigation) -> impl IntoView {
    let (entries, most) = (RwSignal::new(Vec::new()), RwSignal::new(AT_A_TIME));
    let refresh = move || {
        spawn_local(async move {
            let listed = storage::listing(true).await.unwrap_or_default().entries;
            entries.try_maybe_update(|known| (std::mem::replace(known, listed) != *known, ()));
        });
    };
    Effect::watch(move || navigation.library_changes.get(), move |_, _, _| refresh(), true);
    let done = move |message: Result<String>| {
        navigation.notices.say(message.unwrap_or_else(|error| error.to_string()));
        navigation.note_library_change();
    };
    let row = move |entry: Entry| {
        let (title, when, is_a_file) =
            (shown_title(&entry), browser::date_and_time(entry.saved_at), entry.slot.is_a_file());
        let (summary, entry) = (entry.summary.clone(), StoredValue::new(entry));
        let restore = move |_| {
            let entry = entry.get_value();
            spawn_local(async move { done(bring_back(entry).await.map(|title| format!("Brought back “{title}”."))) });
        };
        let forget = move |_| {
            let id = entry.read_value().slot.id.clone();
            spawn_local(
                async move { done(storage::remove(&id).await.map(|()| "Deleted that version for good.".into())) },
            );
        };
        let delete = format!("Delete this version of {title} for good");
        view! {
            <li>
                <div><strong>{title.clone()}</strong><span>{summary}</span><span class="when">{when}</span></div>
                <button class="link" aria-label=format!("Bring back {title}") on:click=restore>"Bring back"</button>
                {(!is_a_file).then(|| view! { <IconButton icon=Icon::Remove label=delete on_click=forget /> })}
            </li>
        }
    };
    let is_sure = RwSignal::new(false);
    let on_empty = move |_| {
        if is_sure.try_update(|is_sure| std::mem::replace(is_sure, !*is_sure)) == Some(true) {
            spawn_local(async move { done(empty(entries.get_untracked()).await) });
        }
    };
    view! {
        <Show when=move || !entries.read().is_empty()>
            <details class="earlier">
                <summary>"Bin (" {move || entries.read().len()} ")"</summary>
                <p class="quiet">"What was deleted, and what an agent replaced. Bringing one back changes no other."</p>
                <ul>{move || entries.get().into_iter().take(most.get()).map(row).collect_view()}</ul>
                <button
                    class="link"
                    hidden=move || entries.read().len() <= most.get()
                    on:click=move |_| most.update(|most| *most += AT_A_TIME)
                >
                    "Show more"
                </button>
                <p hidden=move || entries.read().iter().all(|entry| entry.slot.is_a_file())>
                    <button on:click=on_empty on:blur=move |_| _ = is_sure.try_set(false)>
                        {move || if is_sure.get() { "Yes, delete them for good" } else { "Empty the bin" }}
                    </button>
                </p>
            </details>
        </Show>
    }
}
