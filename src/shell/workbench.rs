//! The full editor: verdict on top, model on the left, results on the right.

use std::time::Duration;

use leptos::prelude::*;
use leptos::task::spawn_local;
use wasm_split_helpers::wasm_split;
use weighpoint::unstable::document::{Document, Kind};
use weighpoint::unstable::kinds::matrix::edit::members;
use weighpoint::unstable::view::{self, Summary};

use super::background::Background;
use super::banners::Understood;
use super::input::Reading;
use super::json_view::JsonView;
use super::view_bar::ViewBar;
use super::{Navigation, Open, Outcome, Panes, VerdictBar, panes};
use crate::journal::{Book, Model, RecordForm};
use crate::lazy::Part;
use crate::widgets::Tabs;
use crate::{browser, lazy};

#[component]
pub fn Workbench(
    open: Open,
    outcome: Outcome,
    navigation: Navigation,
    reading: Option<Reading>,
    is_recording: RwSignal<bool>,
) -> impl IntoView {
    let kind = open.watch(Document::kind);
    let panes = panes_of(open, outcome, kind);
    let with_panes = move |show: fn(&Panes) -> &ViewFn| panes.get().map(|panes| untrack(|| show(&panes).run()));
    let (side, model_view) = (RwSignal::new(usize::from(is_recording.get_untracked())), RwSignal::new(0));
    let can_edit = open.watch(move |document| panes.get().is_none_or(|panes| (panes.can_edit)(document)));
    let shows_editor = Memo::new(move |_| model_view.get() == 0 && can_edit.get());
    let is_a_view = open.watch(|document| members::owner(document).is_some());
    let notes = open.watch(|document| document.notes().to_owned());
    let set_notes = move |event| {
        open.edit_field("notes", |document: &mut Document| document.set_notes(&event_target_value(&event)))
    };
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
    let on_close = Callback::new(move |()| {
        is_recording.set(false);
        browser::focus("section.verdict");
    });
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
        <Show when=move || is_a_view.get() fallback=move || view! { <VerdictBar open outcome on_record side /> }>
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
                    {lazy::view(record_form(), move |show| show(navigation.book, to_record.into(), open, on_close))}
                </Show>
                <Show
                    when=move || outcome.last_good.with(Option::is_some)
                    fallback=move || view! {
                        <p class="empty" hidden=outcome.is_behind>
                            "Results appear here as soon as the model is complete."
                        </p>
                        {move || with_panes(|panes| &panes.before_a_result)}
                    }
                >
                    {move || with_panes(|panes| &panes.results)}
                </Show>
            </section>
        </main>
    }
}

type FormMaker = fn(Book, Signal<Option<Model>>, Open, Callback<()>) -> AnyView;

#[wasm_split(journal, fallible)]
fn record_form() -> Part<FormMaker> {
    Ok(|book, model, open, on_close| {
        view! { <RecordForm book model=Some(model) address=open.fragment on_close /> }.into_any()
    })
}

/// Those of a kind last while the screen does, so that undoing a change of kind finds them as they were.
fn panes_of(open: Open, outcome: Outcome, kind: Memo<Kind>) -> Signal<Option<Panes>> {
    let (made, owner) = (RwSignal::new(Vec::<(Kind, Panes)>::new()), StoredValue::new(Owner::new()));
    let make = move |kind: Kind| {
        let is_made = made.try_with_untracked(|all| all.iter().any(|(own, _)| *own == kind));
        if let Some(code) = panes::loaded(kind).filter(|_| is_made == Some(false)) {
            let panes = owner.get_value().with(|| untrack(|| (code.panes)(open, outcome)));
            made.write().push((kind, panes));
        }
    };
    make(kind.get_untracked());
    let fetch = move |&kind: &Kind, _: Option<&_>, _| {
        spawn_local(async move {
            panes::load(kind)
                .await
                .map_or_else(|fault| open.notices.say(lazy::missing(fault).to_string()), |()| make(kind));
        });
    };
    Effect::watch(move || kind.get(), fetch, false);
    Signal::derive(move || made.read().iter().find(|(own, _)| *own == kind.get()).map(|(_, panes)| panes.clone()))
}
