//! The full editor: verdict on top, model on the left, results on the right.

use std::time::Duration;

use leptos::prelude::*;
use weighpoint::unstable::document::{Document, Kind};
use weighpoint::unstable::kinds::matrix::edit::members;
use weighpoint::unstable::view::{self, Summary};

use super::background::Background;
use super::banners::Understood;
use super::input::Reading;
use super::json_view::JsonView;
use super::view_bar::ViewBar;
use super::{Navigation, Open, Outcome, Panes, VerdictBar};
use crate::browser;
use crate::journal::{Model, RecordForm};
use crate::kinds::{matrix, payoffs, rules, tree};
use crate::widgets::Tabs;

#[component]
pub fn Workbench(
    open: Open,
    outcome: Outcome,
    navigation: Navigation,
    reading: Option<Reading>,
    is_recording: RwSignal<bool>,
) -> impl IntoView {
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
    let (side, model_view) = (RwSignal::new(usize::from(is_recording.get_untracked())), RwSignal::new(0));
    let can_edit = open.watch(move |document| {
        panes.with_value(|all| all.iter().any(|panes| panes.kind == document.kind() && (panes.can_edit)(document)))
    });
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
                    {untrack(|| view! { <RecordForm book=navigation.book model=Some(to_record.into()) address=open.fragment on_close /> })}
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
    }
}
