//! The screen of an open decision: verdict on top, model on the left, results on the right.

use std::time::Duration;

use leptos::ev;
use leptos::prelude::*;
use weighpoint::unstable::document::{Document, Kind};
use weighpoint::unstable::kinds::matrix::edit::members;
use weighpoint::unstable::view::{self, Summary};

use super::background::Background;
use super::banners::{AgentBanner, SaveBanner, Understood};
use super::file_banner::FileBanner;
use super::header::Header;
use super::input::Input;
use super::json_view::JsonView;
use super::navigation::{Navigation, Opening, Origin};
use super::saving::keep_saved;
use super::verdict_bar::VerdictBar;
use super::view_bar::ViewBar;
use super::views::{Received, add_views};
use super::{Open, Outcome, Panes, ScaleFixing};
use crate::browser;
use crate::journal::{Model, RecordForm};
use crate::kinds::{matrix, payoffs, rules, tree};
use crate::storage::{Autosave, SaveState};
use crate::widgets::Tabs;

#[component]
pub fn Workspace(navigation: Navigation, opening: Opening) -> impl IntoView {
    let on_table = Callback::new(move |table: Input| table.open(navigation));
    let on_change = Callback::new(move |()| navigation.agents.note_change());
    let open = Open::new(opening.document, navigation.notices, on_table, on_change);
    let is_saved_at_once =
        matches!(opening.origin, Origin::Imported(_) | Origin::Unsaved | Origin::Agent(_) | Origin::Gaining(..));
    let outcome = Outcome::follow(open);
    let scale_fixing = ScaleFixing::provide(open);
    let (slot, preview, reading) = match opening.origin {
        Origin::Library(slot) => (Some(slot), None, None),
        Origin::Gaining(slot, view) => {
            add_views(open, vec![Ok(*view)]);
            (Some(slot), None, None)
        }
        Origin::Link if open.peek(|document| members::owner(document).is_some()) => {
            (None, Some("This view came as a link."), None)
        }
        Origin::Link => {
            if open.peek(Document::kind) == Kind::Matrix {
                provide_context(Received(StoredValue::new(open.peek(Document::clone))));
            }
            (None, Some("This is a preview of a shared decision."), None)
        }
        Origin::Example => (None, Some("This is a worked example."), None),
        Origin::Journal => (None, Some("This is the model as it was when the decision was recorded."), None),
        Origin::Agent(client) => {
            open.changed_by.set(Some(client));
            (None, None, None)
        }
        Origin::Blank | Origin::Unsaved => (None, None, None),
        Origin::Imported(reading) => (None, None, Some(reading)),
    };
    let autosave = Autosave::new(slot);
    navigation.agents.open.set_value(Some((open, autosave)));
    let on_save = keep_saved(open, outcome, autosave, navigation.library_changes);
    if is_saved_at_once {
        on_save.run(());
    }
    listen_for_undo_keys(open);
    on_cleanup(move || {
        if matches!(autosave.state.get_untracked(), SaveState::Failed(_)) {
            navigation.stranded.set(Some(open.peek(Document::clone)));
        }
    });

    let panes = [
        matrix::panes(open, outcome),
        tree::panes(open, outcome),
        payoffs::panes(open, outcome),
        rules::panes(open, outcome),
    ];
    let panes = StoredValue::new(panes);
    let kind = open.watch(Document::kind);
    let with_panes = move |show: fn(&Panes) -> &ViewFn| {
        let kind = kind.get();
        panes
            .with_value(|all| all.iter().find(|panes| panes.kind == kind).map(show).cloned())
            .map(|view| untrack(|| view.run()))
    };
    let (side, model_view) = (RwSignal::new(0), RwSignal::new(0));
    let can_edit = open.watch(move |document| {
        panes.with_value(|all| all.iter().any(|panes| panes.kind == document.kind() && (panes.can_edit)(document)))
    });
    let shows_editor = Memo::new(move |_| model_view.get() == 0 && can_edit.get());
    let is_a_view = open.watch(|document| members::owner(document).is_some());
    let notes = open.watch(|document| document.notes().to_owned());
    let set_notes = move |event| {
        open.edit_field("notes", |document: &mut Document| document.set_notes(&event_target_value(&event)))
    };
    let is_recording = RwSignal::new(false);
    let to_record = Memo::new(move |_| {
        let Summary { conclusion, choices, .. } =
            (is_recording.get() && outcome.is_current()).then(|| outcome.last_good.get())??;
        Some(Model {
            document: open.with(Document::clone),
            choices,
            verdict: conclusion.warned().to_string(),
            is_in_doubt: !conclusion.warnings.is_empty(),
        })
    });
    let on_record = Callback::new(move |()| {
        is_recording.set(true);
        side.set(1);
    });
    let on_close = Callback::new(move |()| is_recording.set(false));
    // Opening a large document and drawing its editor each take a turn.
    let is_model_due = RwSignal::new(open.peek(view::is_small));
    if !is_model_due.get_untracked() {
        set_timeout(move || _ = is_model_due.try_set(true), Duration::ZERO);
    }
    let model = move || {
        if !is_model_due.get() {
            return ().into_any();
        }
        if !shows_editor.get() {
            return view! { <JsonView open /> }.into_any();
        }
        view! {
            {move || with_panes(|panes| &panes.editor)}
            <Background open />
            <h2><label for="notes">"Notes"</label></h2>
            <textarea
                id="notes"
                rows="3"
                placeholder="Sources, assumptions, who was asked"
                prop:value=notes
                on:input=set_notes
            />
        }
        .into_any()
    };
    view! {
        <div class="workspace" on:focusout=move |_| open.end_step() on:change=move |_| open.end_step()>
            <Header open autosave agents=navigation.agents />
            <AgentBanner open />
            <SaveBanner open autosave preview on_save />
            <FileBanner open autosave />
            <Show when=move || is_a_view.get() fallback=move || view! { <VerdictBar open outcome on_record /> }>
                {untrack(|| view! { <ViewBar open outcome navigation /> })}
            </Show>
            <div class="side-switch"><Tabs label="Side" names=vec!["Model", "Results"] selected=side /></div>
            <main class="panes" class:shows-results=move || side.get() == 1>
                <section class="pane model" aria-label="Model">
                    <Tabs label="Model view" names=vec!["Editor", "JSON"] selected=model_view />
                    {reading.map(|reading| view! { <Understood open reading /> })}
                    <Show when=move || !can_edit.get()>
                        <p class="callout">
                            "The editor cannot show this model as it is. Mend it here, and the editor comes back."
                        </p>
                    </Show>
                    {model}
                </section>
                <section class="pane results" aria-label="Results" class:stale=move || !outcome.is_current()>
                    <Show when=move || is_recording.get()>
                        {untrack(|| view! { <RecordForm book=navigation.book model=Some(to_record.into()) on_close /> })}
                    </Show>
                    <Show
                        when=move || outcome.last_good.with(Option::is_some)
                        fallback=move || view! {
                            <p class="empty" hidden=outcome.is_behind>
                                "Results appear here as soon as the model is complete."
                            </p>
                            <Show when=move || kind.get() == Kind::Matrix><matrix::BeforeAResult open outcome /></Show>
                        }
                    >
                        {move || with_panes(|panes| &panes.results)}
                    </Show>
                </section>
            </main>
            {scale_fixing.dialog()}
        </div>
    }
}

fn listen_for_undo_keys(open: Open) {
    let listener = window_event_listener(ev::keydown, move |event| {
        if !(event.ctrl_key() || event.meta_key()) || event.alt_key() || browser::is_within(&event, ".own-undo, form") {
            return;
        }
        match (event.key().to_lowercase().as_str(), event.shift_key()) {
            ("z", false) => open.undo(),
            ("z", true) | ("y", false) => open.redo(),
            _ => return,
        }
        event.prevent_default();
    });
    on_cleanup(move || listener.remove());
}
