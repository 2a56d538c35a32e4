//! Adding, moving and removing the grid's rows and columns.

use leptos::prelude::*;
use weighpoint::unstable::document::table::Axis;

use super::{At, State};
use crate::widgets::{Icon, IconButton};

/// To add a row, and a column.
const KEYS: [&str; 2] = ["Control+Enter", "Control+Shift+Enter"];

/// The place of a cell's row or column among those that can move.
fn index(state: State, at: At, axis: Axis) -> Option<usize> {
    at[axis as usize]
        .checked_sub(state.fixed[axis as usize])
        .filter(|_| at[axis as usize] < state.size.get()[axis as usize])
}

fn is_editable(state: State, axis: Axis) -> bool {
    !state.sheet().nouns()[axis as usize].is_empty()
}

fn neighbour(state: State, at: At, axis: Axis, step: isize) -> Option<(usize, usize, At)> {
    let mut target = at;
    target[axis as usize] = at[axis as usize].checked_add_signed(step)?;
    Some((index(state, at, axis)?, index(state, target, axis)?, target))
}

/// Moves a cell's row or column by one place. The focus goes with it.
pub fn shift(state: State, at: At, axis: Axis, step: isize) {
    if let Some((from, to, target)) = untrack(|| neighbour(state, at, axis, step)).filter(|_| is_editable(state, axis))
    {
        state.sheet().swap(axis, from, to);
        state.reveal(target);
    }
}

pub fn add(state: State, axis: Axis) {
    if is_editable(state, axis) {
        let mut first_cell = [0, 0];
        first_cell[axis as usize] = state.size.get_untracked()[axis as usize];
        state.sheet().add(axis);
        state.reveal(first_cell);
    }
}

pub fn view(state: State) -> impl IntoView {
    let group = move |(axis, icons): (Axis, [(Icon, &'static str, isize); 2])| {
        let noun = state.sheet().nouns()[axis as usize].to_lowercase();
        let mover = |(icon, way, step)| {
            let is_stuck =
                Signal::derive(move || state.selected.get().and_then(|at| neighbour(state, at, axis, step)).is_none());
            let on_click =
                move |_| state.selected.get_untracked().into_iter().for_each(|at| shift(state, at, axis, step));
            view! { <IconButton icon label=format!("Move {noun} {way}") disabled=is_stuck repeats=true on_click /> }
        };
        let selected = Signal::derive(move || index(state, state.selected.get()?, axis));
        let remove = move |_| {
            let (Some(index), Some(mut at)) = (selected.get_untracked(), state.selected.get_untracked()) else {
                return;
            };
            state.sheet().remove(axis, index);
            at[axis as usize] = at[axis as usize].min(state.size.get_untracked()[axis as usize] - 1);
            state.reveal(at);
        };
        view! {
            <div class="actions">
                <button aria-keyshortcuts=KEYS[axis as usize] on:click=move |_| add(state, axis)>
                    {format!("Add {noun}")}
                </button>
                {icons.map(mover)}
                <IconButton
                    icon=Icon::Remove
                    label=format!("Remove {noun}")
                    disabled=Signal::derive(move || selected.get().is_none())
                    on_click=remove
                />
            </div>
        }
    };
    let groups = [
        (Axis::Rows, [(Icon::Up, "up", -1), (Icon::Down, "down", 1)]),
        (Axis::Columns, [(Icon::Left, "left", -1), (Icon::Right, "right", 1)]),
    ];
    let key = |(noun, key): (&str, &str)| {
        (!noun.is_empty()).then(|| format!("New {}: {}. ", noun.to_lowercase(), key.replace("Control", "Ctrl")))
    };
    let keys: String = state.sheet().nouns().into_iter().zip(KEYS).filter_map(key).collect();
    view! {
        <div class="grid-tools">
            <small class="keys">{keys}</small>
            {groups.into_iter().filter(|(axis, _)| is_editable(state, *axis)).map(group).collect_view()}
        </div>
    }
}
