//! Walking the frontier: what another first budget would buy.

use leptos::prelude::*;
use weighpoint::unstable::kinds::matrix::portfolio::Frontier;
use weighpoint::unstable::kinds::matrix::portfolio::edit::adopt_budget;
use weighpoint::unstable::view::portfolio::AskFrontier;

use crate::shell::{Open, Outcome};
use crate::widgets::{ChartFrame, measured_width};

/// A point of the walk, beside the present set.
#[derive(Clone, Default, PartialEq)]
struct Stop {
    place: usize,
    last: usize,
    description: String,
    adds: Vec<String>,
    drops: Vec<String>,
    selected: Vec<String>,
    is_present: bool,
}

impl Stop {
    fn of(frontier: &Frontier, picked: Option<usize>) -> Self {
        let (points, present) = frontier.walk();
        let place = picked.filter(|picked| *picked < points.len()).unwrap_or(present);
        let point = points[place];
        Self {
            place,
            last: points.len() - 1,
            description: frontier.describe(point),
            adds: point.beyond(&frontier.present),
            drops: frontier.present.beyond(point),
            selected: point.selected.clone(),
            is_present: place == present,
        }
    }
}

pub fn view(open: Open, outcome: Outcome) -> AnyView {
    let frame = NodeRef::<leptos::html::Section>::new();
    let width = measured_width(move || frame.get().map(Into::into));
    // A hidden pane has no width, and costs nothing.
    let asked = outcome.ask(move || (width.get() > 0).then_some(AskFrontier));
    let frontier = Memo::new(move |_| asked.with(Clone::clone).flatten());
    let picked = RwSignal::new(None::<usize>);
    Effect::watch(move || frontier.track(), move |_, _, _| picked.set(None), false);
    let is_waiting = Memo::new(move |_| asked.progress.read().is_some());
    let is_outdated = move || is_waiting.get() || !outcome.is_current();

    let chart = Memo::new(move |_| frontier.read().as_ref()?.chart(picked.get(), width.get()).ok());
    let stop = Memo::new(move |_| frontier.read().as_ref().map(|all| Stop::of(all, picked.get())).unwrap_or_default());
    let on_click = move |event: web_sys::MouseEvent| {
        let place = event_target::<web_sys::Element>(&event).get_attribute("data-path");
        place.and_then(|place| place.parse().ok()).into_iter().for_each(|place| picked.set(Some(place)));
    };
    let cannot_adopt = move || is_outdated() || stop.read().is_present;
    let adopt = move |_| {
        let cost = untrack(|| Some(frontier.read().as_ref()?.walk().0.get(stop.read().place)?.cost));
        if let Some(cost) = cost.filter(|_| !untrack(cannot_adopt)) {
            open.edit(|document| adopt_budget(document, cost));
        }
    };
    let names = move |title: &'static str, names: fn(&Stop) -> &Vec<String>| {
        move || {
            let names = names(&stop.read()).clone();
            let title = format!("{title} {}: ", names.len());
            (!names.is_empty()).then(|| view! { <p class="names"><strong>{title}</strong>{names.join(", ")}</p> })
        }
    };
    let fault = move || {
        let fault = asked.answer.read().as_ref()?.as_ref().err()?.to_string();
        Some(view! { <p class="callout invalid">{fault}</p> })
    };
    view! {
        <section class="frontier" aria-label="Frontier" node_ref=frame>
            <Show when=move || is_waiting.get()>
                <div class="progress"><progress max="100" aria-label="Working out the frontier" value=asked.progress /></div>
            </Show>
            {fault}
            <div hidden=move || chart.read().is_none() class:outdated=is_outdated>
                <div on:click=on_click><ChartFrame chart width /></div>
                <label class="field">
                    <span>"Walk the frontier"</span>
                    <input
                        type="range"
                        prop:max=move || stop.read().last
                        prop:value=move || stop.read().place
                        aria-valuetext=move || stop.read().description.clone()
                        on:input=move |event| picked.set(event_target_value(&event).parse().ok())
                    />
                </label>
                <div class="heading-row">
                    <p>
                        {move || stop.read().description.clone()}
                        {move || if stop.read().is_present { ". This is the present set." } else { "." }}
                    </p>
                    // Not `disabled`, which would drop the focus as soon as it is pressed.
                    <button aria-disabled=move || cannot_adopt().to_string() on:click=adopt>"Make this the budget"</button>
                </div>
                {names("Adds", |stop| &stop.adds)}
                {names("Drops", |stop| &stop.drops)}
                <details>
                    <summary>"The whole set"</summary>
                    {names("Has", |stop| &stop.selected)}
                </details>
            </div>
        </section>
    }
    .into_any()
}
