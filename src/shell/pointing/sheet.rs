//! A sheet's cells under their addresses, each in the colour of its part.

use std::collections::BTreeMap;

use leptos::ev;
use leptos::prelude::*;
use wasm_bindgen::JsCast;
use web_sys::{Element, Event};
use weighpoint::unstable::import::{Area, At, Part, column_letters};

use super::{Selection, described};

/// Cells beyond these are reached by typing their ranges.
const MOST_COLUMNS: usize = 60;
const MOST_CELLS: usize = 6_000;
const LONGEST_TEXT: usize = 120;

fn cell_of(event: &Event) -> Option<At> {
    At::read(&event.target()?.dyn_into::<Element>().ok()?.get_attribute("data-at")?)
}

#[component]
pub(super) fn Sheet(selection: Selection) -> impl IntoView {
    let grid = selection.grid.get_value();
    let columns = grid.width().clamp(1, MOST_COLUMNS);
    let rows = grid.rows.len().min(MOST_CELLS / columns);
    let shown = Area { rows: 0..rows, columns: 0..columns };
    let is_cut = shown != grid.whole();
    let parts = Memo::new(move |_| {
        let ranges = selection.ranges.read();
        let cells =
            Part::ALL.into_iter().rev().flat_map(|part| ranges.cells(part).into_iter().map(move |at| (at, part)));
        cells.filter(|(at, _)| shown.contains(*at)).collect::<BTreeMap<At, Part>>()
    });

    // From where a drag began to where it is. A finger that scrolls cancels it.
    let drag = RwSignal::new(None::<(At, At)>);
    let on_release = window_event_listener(ev::pointerup, move |_| {
        if let Some((from, to)) = drag.try_update(Option::take).flatten() {
            selection.select(Area::between(from, to));
        }
    });
    on_cleanup(move || on_release.remove());
    let on_press =
        move |event: ev::PointerEvent| drag.set(cell_of(&event).filter(|_| event.button() == 0).map(|at| (at, at)));
    let on_move = move |event: ev::PointerEvent| {
        if let Some(((from, _), to)) = drag.get_untracked().zip(cell_of(&event)) {
            drag.set(Some((from, to)));
        }
    };

    let cell = |at: At| {
        let class = move || match drag.get() {
            Some((from, to)) if Area::between(from, to).contains(at) => "dragged",
            _ => parts.with(|parts| parts.get(&at).map_or("", |part| described(*part).1)),
        };
        let text: String = grid.text(at).chars().take(LONGEST_TEXT).collect();
        view! { <td class=class data-at=at.to_string() title=text.clone()>{text.clone()}</td> }
    };
    let row = |row: usize| {
        view! {
            <tr>
                <th scope="row">{row + 1}</th> {(0..columns).map(|column| cell(At::new(row, column))).collect_view()}
            </tr>
        }
    };
    let frame = NodeRef::<leptos::html::Div>::new();
    frame.on_load(|frame| request_animation_frame(move || request_animation_frame(move || show_the_names(&frame))));
    view! {
        <div class="raw-sheet" tabindex="0" role="region" aria-label="The sheet" node_ref=frame>
            <table on:pointerdown=on_press on:pointerover=on_move on:pointercancel=move |_| drag.set(None)>
                <thead>
                    <tr>
                        <td />
                        {(0..columns).map(|column| view! {
                            <th scope="col">{column_letters(column)}</th>
                        }).collect_view()}
                    </tr>
                </thead>
                <tbody>{(0..rows).map(row).collect_view()}</tbody>
            </table>
            <p class="quiet" hidden=!is_cut>"The sheet goes on. To reach further, type the ranges above."</p>
        </div>
    }
}

/// Our reading may be far down a long text.
fn show_the_names(frame: &Element) {
    const ROOM_ABOVE: f64 = 90.0;
    if let Ok(Some(first)) = frame.query_selector("td.options, td.criteria") {
        let below = first.get_bounding_client_rect().top() - frame.get_bounding_client_rect().top();
        if below > f64::from(frame.client_height()) / 2.0 {
            frame.scroll_to_with_x_and_y(0.0, below - ROOM_ABOVE);
        }
    }
}
