//! The changes to a tree's shape, whether a key, a button or the drawing asks for them.

use leptos::prelude::*;
use weighpoint::unstable::base::keyword::Keyword;
use weighpoint::unstable::document::Document;
use weighpoint::unstable::kinds::tree::{self, NodeKind};

use super::{TreeState, cohort};
use crate::browser;
use crate::widgets::{Icon, IconButton};

#[derive(Clone)]
pub enum Command {
    AddSibling,
    /// With no kind, the one that alternates.
    AddChild(Option<NodeKind>),
    /// These two move a branch that has nothing typed in it by one level.
    Indent,
    Outdent,
    Shift(isize),
    Remove,
    Paste(String),
}

/// Where the focus goes afterwards: the name of the branch in the outline, or under the drawing.
#[derive(Clone, Copy, PartialEq)]
pub enum Side {
    Outline,
    Drawing,
}

pub fn field_selector(branch: &str, field: &str) -> String {
    format!(".outline [data-field='{branch}/{field}']")
}

fn apply(document: &mut Document, branch: &str, command: &Command) -> Option<String> {
    match command {
        Command::AddSibling => tree::edit::add_sibling(document, branch),
        Command::AddChild(kind) => tree::edit::add_child(document, branch, *kind),
        Command::Indent => {
            tree::edit::remove(document, branch).and_then(|previous| tree::edit::add_child(document, &previous, None))
        }
        Command::Outdent => {
            let parent = tree::edit::parent(branch)?;
            tree::edit::remove(document, branch).and_then(|_| tree::edit::add_sibling(document, parent))
        }
        Command::Shift(step) => tree::edit::shift(document, branch, *step),
        Command::Remove => tree::edit::remove(document, branch),
        Command::Paste(text) => tree::edit::paste(document, branch, tree::edit::read_clipping(text)?),
    }
}

impl TreeState {
    pub(super) fn run(self, branch: &str, command: Command, side: Side) {
        let room = match &command {
            Command::AddChild(_) | Command::Indent => tree::edit::check_room(branch, None),
            Command::Paste(text) => tree::edit::check_room(
                branch,
                tree::edit::read_clipping(text).as_ref().and_then(|branch| branch.get("then")),
            ),
            _ => Ok(()),
        };
        if let Err(error) = room {
            return self.open.notices.say(error.to_string());
        }
        // Tried on a copy, so that a command that does not apply leaves nothing to undo.
        let mut changed = self.open.peek(Document::clone);
        let Some(next) = apply(&mut changed, branch, &command) else { return };
        self.open.edit(|document| *document = changed);
        // Folds are known by their places, which may have moved.
        let moved = tree::edit::place(
            tree::edit::parent(branch).filter(|_| matches!(command, Command::Outdent)).unwrap_or(branch),
        )
        .map_or("", |(node, _)| node);
        self.view.update(|view| {
            view.folded.retain(|fold| {
                if matches!(command, Command::AddChild(_)) { fold != branch } else { !fold.starts_with(moved) }
            })
        });
        self.select(&next);
        browser::focus_soon(if side == Side::Outline {
            field_selector(&next, "name")
        } else {
            ".inspector input".into()
        });
    }

    /// Keeps a branch and all that follows it for pasting, and returns it as text.
    pub(super) fn copy(self, branch: &str) -> Option<String> {
        let text = self.open.peek(|document| tree::edit::clipping(document, branch));
        self.clipping.set(text.clone());
        text
    }
}

/// A button for each command, for the selected branch.
#[component]
pub(super) fn Toolbar(state: TreeState, side: Side) -> impl IntoView {
    let selected = Memo::new(move |_| state.selected());
    let is_idle = Signal::derive(move || selected.read().is_none());
    let next = state.open.watch(move |document| tree::edit::kind(document, &tree::edit::then_path(&selected.get()?)));
    let on = move |command: Command| {
        move |_| selected.get_untracked().into_iter().for_each(|branch| state.run(&branch, command.clone(), side))
    };
    let add_after = move |kind: NodeKind| {
        let label = move || {
            if next.get() == Some(kind) {
                format!("Add an {} after", kind.branch_noun().to_lowercase())
            } else {
                format!("Then a {}", kind.name())
            }
        };
        let is_blocked = move || is_idle.get() || next.get().is_some_and(|next| next != kind);
        view! { <button disabled=is_blocked on:click=on(Command::AddChild(Some(kind)))>{label}</button> }
    };
    let add_cohort = move |_| selected.get_untracked().into_iter().for_each(|branch| cohort::add(state, &branch));
    let copy = move |_| selected.get_untracked().into_iter().for_each(|branch| drop(state.copy(&branch)));
    let paste = move |_| {
        if let Some((branch, text)) = selected.get_untracked().zip(state.clipping.get_untracked()) {
            state.run(&branch, Command::Paste(text), side);
        }
    };
    view! {
        <div class="tree-tools">
            <button disabled=is_idle on:click=on(Command::AddSibling)>"Add beside"</button>
            {[NodeKind::Decision, NodeKind::Chance].map(add_after)}
            <button
                title="A Markov model: states that things move between, period by period"
                disabled=move || is_idle.get() || next.get().is_some()
                on:click=add_cohort
            >
                "Then a cohort"
            </button>
            <span class="icons">
                <IconButton icon=Icon::Up label="Move branch up" repeats=true disabled=is_idle on_click=on(Command::Shift(-1)) />
                <IconButton icon=Icon::Down label="Move branch down" repeats=true disabled=is_idle on_click=on(Command::Shift(1)) />
                <IconButton icon=Icon::Copy label="Copy branch" disabled=is_idle on_click=copy />
                <IconButton
                    icon=Icon::Paste
                    label="Paste branch"
                    disabled=Signal::derive(move || is_idle.get() || state.clipping.read().is_none())
                    on_click=paste
                />
                <IconButton icon=Icon::Remove label="Remove branch" disabled=is_idle on_click=on(Command::Remove) />
            </span>
        </div>
    }
}
