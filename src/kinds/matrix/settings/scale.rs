//! A criterion's scale: picked or typed, and drawn with the options on it.

use leptos::prelude::*;
use weighpoint::unstable::kinds::matrix::edit::{self, scales};
use weighpoint::unstable::view::matrix::AskScale;

use crate::kinds::matrix::MatrixState;
use crate::shell::ScaleFixing;
use crate::widgets::{ChartFrame, Select, SettledInput, Typing, measured_width};

pub(super) fn view(state: MatrixState, index: usize) -> AnyView {
    let MatrixState { open, outcome, .. } = state;
    let text = open.watch(move |document| edit::typed_scale(document, index));
    let fault = open.watch(move |document| scales::fault(&document.criterion(index)));
    // Both look at every score.
    let choices = Typing::memo(|| false, move || open.with(|document| scales::ready_made(document, index)));
    let has_loose = Typing::memo(|| false, move || open.with(|document| !scales::proposals(document, None).is_empty()));
    let change = Callback::new(move |typed: String| {
        open.edit(|document| {
            scales::change(document, index, &typed, open.decimal_mark);
            state.reconsider(document, index..index + 1);
        });
    });

    let frame = NodeRef::<leptos::html::Div>::new();
    let width = measured_width(move || frame.get().map(Into::into));
    let name = open.watch(move |document| document.criterion(index).name());
    let asked = outcome.ask(move || (width.get() > 0).then(|| AskScale { criterion: name.get(), width: width.get() }));
    let chart = Memo::new(move |_| asked.with(Clone::clone).flatten());
    view! {
        <Select label="Kind of scale" choices value=text on_change=change />
        <label class="field">
            <span>"Scale"</span>
            <SettledInput label="Scale" text placeholder="Such as 0..10 or Poor < Good" on_settle=change />
            {move || fault.get().map(|fault| view! { <small class="invalid" role="alert">{fault}</small> })}
        </label>
        <div class="scale-drawing" class:stale=move || !outcome.is_current() node_ref=frame>
            <Show when=move || chart.read().is_some()><ChartFrame chart width /></Show>
            <Show when=move || has_loose.get()>
                <p class="quiet">"Some criteria have no fixed scale. " {ScaleFixing::button(None)}</p>
            </Show>
        </div>
    }
    .into_any()
}
