//! Where the binary serves the page, the journal is its file. The browser may hold one of its own at that address.

use leptos::prelude::*;
use leptos::task::spawn_local;

use super::Book;
use crate::host;
use crate::storage::journal;

#[component]
pub fn JournalInBrowser(book: Book) -> impl IntoView {
    let own = RwSignal::new(String::new());
    if host::is_served() && !host::is_for_pairing() {
        spawn_local(async move {
            own.try_set(journal::in_browser(0).await.map(|writes| writes.texts.concat()).unwrap_or_default());
        });
    }
    let has_more = Memo::new(move |_| {
        let own = own.read();
        !own.is_empty() && book.journal.read().merge(own.as_bytes()).is_ok_and(|merged| !merged.lines.is_empty())
    });
    let add = move |_| {
        let own = own.get_untracked();
        spawn_local(async move {
            book.notices.say(book.merge(own.as_bytes()).await.unwrap_or_else(|error| error.to_string()))
        });
    };
    view! {
        <Show when=move || has_more.get()>
            <div class="callout">
                <p>"This browser holds records that are not in your journal file, so agents cannot see them."</p>
                <div class="actions"><button on:click=add>"Add them to the journal"</button></div>
            </div>
        </Show>
    }
}
