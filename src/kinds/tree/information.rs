//! What a chance node is worth knowing, and the questions of that sort that the model keeps.

use leptos::prelude::*;
use weighpoint::unstable::document::Document;
use weighpoint::unstable::kinds::tree::edit::information;
use weighpoint::unstable::kinds::tree::fields::NAME;
use weighpoint::unstable::kinds::tree::{self, NodeKind};
use weighpoint::unstable::view::tree::{self as questions, AskKnowing};

use super::TreeState;
use crate::widgets::{Entry, Field, Icon, IconButton, NumbersTable};

/// The chance node after a branch, or else the one that it is an outcome of.
fn chance_at(document: &Document, branch: &str) -> Option<String> {
    let nodes = [Some(tree::edit::then_path(branch)), tree::edit::place(branch).map(|(node, _)| node.to_owned())];
    nodes.into_iter().flatten().find(|node| tree::edit::kind(document, node) == Some(NodeKind::Chance))
}

/// For the selected branch, if a chance node is beside it.
#[component]
pub(super) fn Knowing(state: TreeState) -> impl IntoView {
    let node = state.open.watch(move |document| chance_at(document, &state.selected()?));
    move || {
        let (node, is_open) = (node.get()?, RwSignal::new(false));
        let toggle = move |_| is_open.set(!is_open.get_untracked());
        Some(view! {
            <div class="knowing">
                <button aria-expanded=move || is_open.get().to_string() on:click=toggle>
                    "What is knowing this worth?"
                </button>
                {move || is_open.get().then(|| untrack(|| answers(state, node.clone())))}
            </div>
        })
    }
}

fn answers(state: TreeState, node: String) -> AnyView {
    let (open, node, accuracy) = (state.open, StoredValue::new(node), RwSignal::new("4 in 5".to_owned()));
    let asked = state.outcome.ask(move || Some(AskKnowing { node: node.get_value(), accuracy: accuracy.get() }));
    let name = open.watch(move |document| document.text(&NAME.within(&node.read_value())));
    let perfect = move || {
        let answer = asked.answer.get()?;
        Some(answer.map_or_else(|fault| fault.to_string(), |knowing| knowing.perfect))
    };
    let expert = Memo::new(move |_| asked.with(|knowing: &questions::Knowing| knowing.expert.clone()));
    let entry = Signal::derive(move || Entry {
        text: accuracy.get(),
        fault: expert.get().and_then(Result::err).map(|fault| fault.to_string()),
        ..Entry::default()
    });
    let on_input = Callback::new(move |text| accuracy.set(text));
    let keep = move |_| {
        let accuracy = information::read_accuracy(&accuracy.get_untracked());
        open.try_edit(|document| accuracy.map(|accuracy| information::keep(document, &node.read_value(), accuracy)));
    };
    let advice = move || {
        let (worth, table) = expert.get()?.ok()?;
        Some(view! {
            <p class="finding" role="status">{worth}</p>
            <NumbersTable table />
            <button class="link" on:click=keep>"Put both in the verdict and the report"</button>
        })
    };
    view! {
        <p class="finding" role="status">
            {move || Some(name.get()).filter(|name| !name.trim().is_empty()).map(|name| format!("{name}: "))} {perfect}
        </p>
        <Show when=move || expert.read().is_some()>
            <Field label="Or from an expert who is right" entry on_input />
        </Show>
        {advice}
    }
    .into_any()
}

#[component]
pub(super) fn Kept(state: TreeState) -> impl IntoView {
    let TreeState { open, outcome, .. } = state;
    let kept = open.watch(information::kept);
    let item = move |(index, asked): (usize, String)| {
        let is_about_it = move |path: &str| {
            path.strip_prefix(&information::path(index)).is_some_and(|rest| rest.is_empty() || rest.starts_with('/'))
        };
        let fault = move || outcome.fault.get().filter(|fault| is_about_it(&fault.path));
        view! {
            <div class="line">
                <span>{asked.clone()}</span>
                <IconButton
                    icon=Icon::Remove
                    label=format!("Stop asking: {asked}")
                    on_click=move |_| open.edit(|document| information::remove(document, index))
                />
                {move || fault().map(|fault| view! { <small class="invalid">{fault.to_string()}</small> })}
            </div>
        }
    };
    view! {
        <Show when=move || !kept.read().is_empty()>
            <h2>"Information" <small>"The verdict says what each is worth."</small></h2>
            <div class="variables asked">{move || kept.get().into_iter().enumerate().map(item).collect_view()}</div>
        </Show>
    }
}
