//! The raw sheet with our reading coloured in, for the person to correct by selecting cells.

mod selection;
mod sheet;

use std::sync::Arc;

use leptos::prelude::*;
use serde_json::json;
use wasm_split_helpers::wasm_split;
use weighpoint::unstable::base::error::{Error, Result};
use weighpoint::unstable::base::work::Work;
use weighpoint::unstable::import::{Grid, Part, Ranges};
use weighpoint::unstable::view::intake::Preview;

use super::input::Input;
use crate::lazy;
use crate::worker::Worker;
use crate::worker::message::{Foresee, Survey};
use selection::{Selection, described};
use sheet::Sheet;

/// What pointing at an input is for, and who is told when it ends.
#[derive(Clone)]
pub struct Pointing {
    pub input: Input,
    /// What to know first, such as why it could not be read.
    pub remark: Option<String>,
    /// With the input as it was pointed at, or `None` if the person gave up.
    pub on_end: Callback<Option<Input>>,
}

pub fn view(pointing: Pointing) -> AnyView {
    lazy::view(pointer(), move |show| show(pointing.clone()))
}

/// A part of its own, since a preview reads and solves every kind.
#[wasm_split(pointing, fallible)]
fn pointer() -> lazy::Part<fn(Pointing) -> AnyView> {
    Ok(surveyed)
}

fn surveyed(pointing: Pointing) -> AnyView {
    let (surveyed, intake) = (RwSignal::new(None), pointing.input.intake.clone());
    leptos::task::spawn_local(async move {
        surveyed.try_set(Some(if intake.is_small() {
            intake.survey()
        } else {
            Worker::Tools.ask(Survey(intake)).await
        }));
    });
    let shown = move || match surveyed.get() {
        None => view! { <p class="quiet" role="status">"Reading…"</p> }.into_any(),
        Some(Ok((grid, ranges))) => untrack(|| dialog(pointing.clone(), grid, ranges)),
        Some(Err(error)) => view! { <p class="callout invalid" role="alert">{error.to_string()}</p> }.into_any(),
    };
    shown.into_any()
}

/// What each selection would give; `None` while the worker is at it.
fn previews(pointed: impl Fn() -> Input + 'static) -> RwSignal<Option<Result<Preview>>> {
    let (preview, job) = (RwSignal::new(None), StoredValue::new_local(None));
    Effect::new(move || {
        let intake = pointed().intake;
        if intake.is_small() {
            return preview.set(Some(intake.preview(Work::LIVE)));
        }
        preview.set(None);
        job.set_value(Some(Worker::Tools.start(Foresee(intake), |_| {}, move |found| preview.set(Some(found)))));
    });
    preview
}

fn dialog(Pointing { input, remark, on_end }: Pointing, grid: Grid, ranges: Option<Ranges>) -> AnyView {
    let selection = Selection {
        grid: StoredValue::new(Arc::new(grid)),
        ranges: RwSignal::new(ranges.unwrap_or_default()),
        part: RwSignal::new(Part::Options),
        own: RwSignal::default(),
    };
    let input = StoredValue::new(input);
    // A cell that is no number is mended in the editor, so it is no reason to stop here.
    let pointed =
        move || input.get_value().with_hints(&json!({"layout": selection.ranges.get(), "unreadable_cells": "keep"}));
    let outcome = previews(pointed);

    let dialog = NodeRef::<leptos::html::Dialog>::new();
    // It only fails for a dialog that is open already.
    dialog.on_load(|dialog| request_animation_frame(move || drop(dialog.show_modal())));
    view! {
        <dialog
            class="pointing own-undo"
            aria-labelledby="pointing-title"
            node_ref=dialog
            on:close=move |_| on_end.run(None)
        >
            <header>
                <h2 id="pointing-title">"Point at the table"</h2>
                {remark.map(|remark| view! { <p class="quiet">{remark}</p> })}
            </header>
            <div class="parts" role="radiogroup" aria-label="What to select">
                {Part::ALL.map(|part| view! { <PartPicker selection part /> })}
            </div>
            <p class="how">
                <strong>{move || described(selection.part.get()).2}</strong>
                " Drag over cells, or click one to add it or take it out."
            </p>
            <Sheet selection />
            <footer>
                <div class="preview" role="status" aria-label="Preview">
                    {move || previewed(outcome.get(), selection)}
                </div>
                <div class="actions">
                    <button on:click=move |_| on_end.run(None)>"Cancel"</button>
                    <button
                        class="primary"
                        disabled=move || matches!(&*outcome.read(), Some(Err(error)) if error.choices.is_empty())
                        on:click=move |_| on_end.run(Some(untrack(pointed)))
                    >
                        "Use this reading"
                    </button>
                </div>
            </footer>
        </dialog>
    }
    .into_any()
}

fn previewed(outcome: Option<Result<Preview>>, selection: Selection) -> AnyView {
    let is_missing = |part: &Part| selection.ranges.with(|ranges| ranges.of(*part).is_empty());
    match (outcome, [Part::Options, Part::Criteria, Part::Scores].into_iter().find(is_missing)) {
        (_, Some(part)) => view! { <p class="verdict-line stale">"Now the " {described(part).1} "."</p> }.into_any(),
        (None, _) => view! { <p class="verdict-line stale">"Working it out…"</p> }.into_any(),
        (Some(Err(Error { message, hint, .. })), _) => {
            view! { <p><strong>{message}</strong> " " {hint}</p> }.into_any()
        }
        (Some(Ok(Preview { verdict, warning, reading })), _) => view! {
            {warning.map(|warning| view! { <p class="doubt">{warning}</p> })}
            <p class="verdict-line">{verdict}</p>
            <p class="quiet">{reading}</p>
        }
        .into_any(),
    }
}

/// Chooses what the next cells are, and shows the ranges, which may also be typed.
#[component]
fn PartPicker(selection: Selection, part: Part) -> impl IntoView {
    let (name, class, _) = described(part);
    let on_input = move |event| selection.change(part, |ranges, _| ranges.set(part, event_target_value(&event)));
    view! {
        <div class=format!("part {class}") class:chosen=move || selection.part.get() == part>
            <label>
                <input
                    type="radio"
                    name="part"
                    prop:checked=move || selection.part.get() == part
                    on:change=move |_| selection.part.set(part)
                />
                {name}
            </label>
            <input
                aria-label=format!("Cells of the {class}")
                placeholder="none"
                autocapitalize="characters"
                spellcheck="false"
                prop:value=move || selection.ranges.with(|ranges| ranges.of(part).to_owned())
                on:focus=move |_| selection.part.set(part)
                on:input=on_input
            />
        </div>
    }
}
