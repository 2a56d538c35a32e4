//! A model's inputs and decisions as a graph, with the values of the case that is being tried.

use leptos::prelude::*;
use weighpoint::unstable::kinds::rules::edit::decisions::DECISIONS;
use weighpoint::unstable::kinds::rules::model::Role;
use weighpoint::unstable::view::rules::{Drawing, Shape};

use super::RulesState;

/// In pixels, as `style/models.css` has them.
const SHAPE_HEIGHT: usize = 50;
const ROW_HEIGHT: usize = 76;
const LEAST_WIDTH: usize = 104;

/// All the lines as one path, in thousandths of the width and in pixels down.
fn lines(drawing: &Drawing) -> String {
    let middle = |[row, at]: [usize; 2]| (2 * at + 1) * 500 / drawing.rows[row].len();
    let line = |&[from, to]: &[[usize; 2]; 2]| {
        let (x, y, end_x, end_y) = (middle(from), from[0] * ROW_HEIGHT + SHAPE_HEIGHT, middle(to), to[0] * ROW_HEIGHT);
        // One that skips a row bows out, so that it does not seem to come from the shape in between.
        let bow = if to[0] > from[0] + 1 && x.abs_diff(end_x) < 60 { 200 } else { 0 };
        format!("M{x} {y}C{} {} {} {} {end_x} {end_y}", x + bow, y + 18, end_x + bow, end_y.saturating_sub(18))
    };
    drawing.lines.iter().map(line).collect()
}

fn shape(state: RulesState, Shape { name, role, path, is_flawed }: Shape) -> AnyView {
    let name = StoredValue::new(name);
    let worked = Memo::new(move |_| {
        let trial = state.trial.read();
        let values = trial.iter().flat_map(|trial| &trial.values);
        values
            .into_iter()
            .find(|own| own.name == *name.read_value() && own.is_a_decision == (role == Role::Decision))
            .cloned()
    });
    let value = move || {
        worked.get().map(|own| if own.rules.is_empty() { own.value } else { format!("{} · {}", own.value, own.rules) })
    };
    let inside = view! { <span>{name.get_value()}</span><strong>{value}</strong> };
    let title =
        move || worked.get().map_or(name.get_value(), |own| format!("{} is {}. {}", own.name, own.value, own.reason));
    let has_failed = move || worked.read().as_ref().is_some_and(|own| own.has_failed);
    if role == Role::Input {
        return view! { <div class="shape input" class:failed=has_failed title=title>{inside}</div> }.into_any();
    }
    let focused = state.open.watch(move |document| document.text(&format!("{}/name", state.focus.read())));
    let is_shown = move || {
        *focused.read() == *name.read_value() || (path.starts_with("/libraries") && *state.focus.read() == path)
    };
    view! {
        <button
            class="shape"
            class:function=role != Role::Decision
            class:flawed=is_flawed
            class:failed=has_failed
            title=title
            aria-pressed=move || is_shown().to_string()
            on:click=move |_| state.chosen.set(name.get_value())
        >
            {inside}
        </button>
    }
    .into_any()
}

#[component]
pub(super) fn Graph(state: RulesState) -> impl IntoView {
    let names = state.open.watch(|document| {
        document.items(DECISIONS).iter().filter_map(|own| own["name"].as_str().map(String::from)).collect::<Vec<_>>()
    });
    let is_gone = move |shape: &Shape| shape.path.starts_with(DECISIONS) && !names.read().contains(&shape.name);
    let lines = move |drawing: &Drawing| (!drawing.rows.iter().flatten().any(is_gone)).then(|| lines(drawing));
    let rows = Memo::new(move |_| {
        let mut rows = state.drawing.with(|drawing| drawing.rows.clone()).unwrap_or_default();
        // While the model has a fault the drawing is an older one, and must still follow what is added and removed.
        rows.iter_mut().for_each(|row| row.retain(|shape| !is_gone(shape)));
        let is_drawn = |name: &String| rows.iter().flatten().any(|shape| shape.name == *name);
        let new =
            |name: &String| Shape { name: name.clone(), role: Role::Decision, path: String::new(), is_flawed: true };
        let is_faulty = state.outcome.fault.read().is_some();
        let undrawn: Vec<Shape> = names.read().iter().filter(|name| is_faulty && !is_drawn(name)).map(new).collect();
        rows.extend((!undrawn.is_empty()).then_some(undrawn));
        rows
    });
    let height = move || rows.read().len() * ROW_HEIGHT;
    let least_width = move || format!("{}px", rows.read().iter().map(Vec::len).max().unwrap_or(0) * LEAST_WIDTH);
    let row = move |row: Vec<Shape>| view! { <div class="row">{row.into_iter().map(|own| view! { <div>{shape(state, own)}</div> }).collect_view()}</div> };
    view! {
        <section class="graph" aria-label="Decisions" tabindex="0">
            <div style:min-width=least_width>
                <svg aria-hidden="true" height=height viewBox=move || format!("0 0 1000 {}", height()) preserveAspectRatio="none">
                    <path d=move || state.drawing.with(lines).flatten().unwrap_or_default() />
                </svg>
                {move || rows.get().into_iter().map(row).collect_view()}
            </div>
        </section>
    }
}
