//! Whether the open decision is saved, and whether the browser has promised to keep what is.

use leptos::prelude::*;
use leptos::task::spawn_local;

use super::linked_file::{LinkOffer, LinkedFile};
use super::{Navigation, Open, backup};
use crate::storage::{Autosave, SaveState};
use crate::widgets::{Icon, IconButton};
use crate::{app_file, browser, host};

const NO_PROMISE: &str = "This browser has not promised to keep your decisions. It may clear them when space runs low, \
    and Safari does after seven days of browsing without a visit here.";
const HOW_TO_INSTALL: &str = "To install the page, choose Install, Add to Home Screen or Add to Dock in the browser's \
    menu. On an iPhone or a Mac the installed page starts empty, so restore a back-up there.";

/// What the browser says, each time that `when` changes. Files that the binary keeps need no promise.
pub fn promise(when: impl Fn() + 'static) -> RwSignal<Option<bool>> {
    let promise = RwSignal::new(host::is_served().then_some(true));
    Effect::new(move || {
        when();
        if !host::is_served() {
            spawn_local(async move { _ = promise.try_set(host::is_promised().await.as_bool()) });
        }
    });
    promise
}

/// What can be done where there is no promise.
#[component]
pub fn NoPromise(promise: RwSignal<Option<bool>>, navigation: Navigation) -> impl IntoView {
    let advice = RwSignal::new("");
    let ask = move |_| {
        spawn_local(async move {
            match host::ask_to_keep().await.is_truthy() {
                true => navigation.notices.say("The browser has promised to keep your decisions."),
                false => _ = advice.try_set("The browser said no. Installing the page usually changes its mind."),
            }
            promise.try_set(host::is_promised().await.as_bool());
        });
    };
    let install = move |_| {
        spawn_local(async move {
            if !host::install().await.is_truthy() {
                advice.try_set(HOW_TO_INSTALL);
            }
            promise.try_set(host::is_promised().await.as_bool());
        });
    };
    view! {
        <div class="no-promise">
            <p>{NO_PROMISE}</p>
            <div class="actions">
                <button on:click=move |_| backup::back_up(navigation)>"Save a back-up"</button>
                <button on:click=install>"Install the page"</button>
                <button on:click=ask>"Ask it to keep them"</button>
            </div>
            <p role="status">{advice}</p>
        </div>
    }
}

#[component]
pub fn SaveStatus(open: Open, autosave: Autosave, navigation: Navigation) -> impl IntoView {
    let (is_shown, linked) = (RwSignal::new(false), expect_context::<LinkedFile>());
    let promise = promise(move || _ = (autosave.id.track(), is_shown.track()));
    let is_in_a_file = move || linked.name_if_up_to_date();
    let words = move || match autosave.state.get() {
        SaveState::Failed(_) => "Not saved".into(),
        _ if open.lacks_typing() => "Not saved yet".into(),
        SaveState::Unsaved => "Not saved yet".into(),
        SaveState::Saving => "Saving…".into(),
        SaveState::Saved => match is_in_a_file() {
            Some(name) => format!("Saved to {name}"),
            None if promise.get() == Some(true) => "Saved on this device".into(),
            None => "Saved in this browser, for now".into(),
        },
    };
    let close = move || {
        if is_shown.try_update(std::mem::take) == Some(true) {
            browser::focus(".save-state > button");
        }
    };
    browser::on_press_outside(".save-state", move || is_shown.set(false));
    let place = match host::is_served() {
        true => "Each change is saved to a file on this computer, which your agents share.",
        false => {
            "Each change is saved in this browser, which has promised to keep it until you clear this site's data."
        }
    };
    view! {
        // In an app file, "Saved" would be taken to mean in the file. Its banner says where the changes are.
        <div class="save-state" hidden=app_file::is_open() on:keydown=browser::on_escape(close)>
            <button aria-expanded=move || is_shown.get().to_string() on:click=move |_| *is_shown.write() ^= true>
                <span>{words}</span>
            </button>
            <Show when=move || is_shown.get()>
                <section class="share-panel" aria-label="Where it is kept">
                    <header>
                        <h2>"Where it is kept"</h2>
                        <IconButton icon=Icon::Close label="Close" on_click=move |_| close() />
                    </header>
                    <Show when=move || promise.get() != Some(true) fallback=move || view! { <p>{place}</p> }>
                        <NoPromise promise navigation />
                    </Show>
                    <LinkOffer />
                </section>
            </Show>
        </div>
    }
}
