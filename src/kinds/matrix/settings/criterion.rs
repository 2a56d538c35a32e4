//! A criterion's settings: must-have, unit, note, scale, category, formula and budget.

use leptos::prelude::*;
use weighpoint::unstable::base::field::Field;
use weighpoint::unstable::kinds::matrix::edit::elicitation::Subject;
use weighpoint::unstable::kinds::matrix::{edit, fields};

use super::{category, scale};
use crate::browser;
use crate::kinds::matrix::MatrixState;
use crate::widgets::Select;

pub(super) fn view(state: MatrixState, record: String, index: usize) -> AnyView {
    let open = state.open;
    let levels = open
        .watch(move |document| document.criterion(index).levels().into_iter().map(String::from).collect::<Vec<_>>());
    let require = StoredValue::new(fields::REQUIRE.within(&record));
    let bound = move |label: &'static str, end: Field| {
        move || {
            let (levels, path) = (levels.get(), end.within(&require.read_value()));
            untrack(|| match levels.is_empty() {
                true => state.number_field(label.into(), path, Some(index), String::new()),
                false => level_field(state, label, path, levels),
            })
        }
    };
    let has_formula = open.watch(move |document| document.criterion(index).has(fields::FORMULA));
    let counts_twice = open.watch(move |document| {
        let criterion = document.criterion(index);
        criterion.has(fields::BUDGET) && criterion.weight().is_some_and(|weight| weight.is_positive())
    });
    let unweigh = move |_| {
        open.edit(|document| edit::clear_weight(document, index));
        browser::focus(".settings input[aria-label='Budget']");
    };
    let compare =
        move |_| state.asking.set(Some(Subject::Scores(open.peek(|document| document.criterion(index).name()))));
    view! {
        {bound("Must be at least", fields::MIN)}
        {bound("Must be at most", fields::MAX)}
        {state.text_field("Unit", fields::UNIT.within(&record), "", Some(index))}
        {state.text_field("Note", fields::NOTE.within(&record), "", None)}
        {scale::view(state, index)}
        {category::picker(state, record.clone())}
        {state.text_field("Formula", fields::FORMULA.within(&record), "Such as Value / Size", None)}
        {state.number_field("Budget".into(), fields::BUDGET.within(&record), Some(index), "To choose several".into())}
        <Show when=move || counts_twice.get()>
            <p class="callout">
                "A budget limits the total of these scores. With a weight, they also count in each option's worth."
                <button on:click=unweigh>"Give it weight 0"</button>
            </p>
        </Show>
        <p class="quiet" hidden=has_formula>
            "A score may be a range, as 3..4, or ? under a fixed scale. Select one to give it a note and a source."
        </p>
        <p hidden=has_formula>
            <button class="link" on:click=compare>"A matter of taste? Score it by comparing the options"</button>
        </p>
    }
    .into_any()
}

fn level_field(state: MatrixState, label: &'static str, path: String, levels: Vec<String>) -> AnyView {
    let (open, path, levels) = (state.open, StoredValue::new(path), StoredValue::new(levels));
    let value = open.watch(move |document| {
        let typed = document.text(&path.read_value());
        let level = levels.read_value().iter().find(|level| level.to_lowercase() == typed.to_lowercase()).cloned();
        level.unwrap_or(typed)
    });
    // One that was set under another scale is shown too, so that it can be changed.
    let choices = Signal::derive(move || {
        let stray = Some(value.get()).filter(|value| !value.is_empty() && !levels.read_value().contains(value));
        let stray = stray.map(|value| (value.clone(), format!("{value}, which is no level")));
        let levels = levels.get_value().into_iter().map(|level| (level.clone(), level));
        [(String::new(), "Any".into())].into_iter().chain(levels).chain(stray).collect()
    });
    let on_change =
        Callback::new(move |level: String| open.edit(|document| document.set_text(&path.read_value(), &level)));
    view! { <Select label choices value on_change /> }.into_any()
}
