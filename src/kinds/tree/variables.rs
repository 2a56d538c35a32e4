//! A tree's variables, with their values and the ranges that the tornado moves them through.

use leptos::prelude::*;
use weighpoint::unstable::base::field::Field;
use weighpoint::unstable::document::Document;
use weighpoint::unstable::kinds::quantities;
use weighpoint::unstable::kinds::tree::edit::variables;
use weighpoint::unstable::kinds::tree::fields::{HIGH, LOW};
use weighpoint::unstable::view::tree::{AskVariables, VariableFigures};

use super::TreeState;
use super::outline::reading_view;
use crate::browser::{self, select_all};
use crate::shell::Asked;
use crate::widgets::{Icon, IconButton, SettledInput};

#[component]
pub(super) fn Variables(state: TreeState) -> impl IntoView {
    let open = state.open;
    let names = open.watch(variables::names);
    let figures = state.outcome.ask(move || Some(AskVariables(names.get())));
    let add = move |_| {
        open.edit(variables::add);
        browser::focus_soon(".variables .line:last-child input".into());
    };
    view! {
        <h2>"Variables" <small>"Use them in any probability or payoff."</small></h2>
        <Show when=move || !names.read().is_empty()>
            <div class="variables">
                <div class="line heading">
                    <span>"Name"</span><span>"Value or formula"</span><span>"Low"</span><span>"High"</span>
                </div>
                <For
                    each=move || 0..names.read().len()
                    key=|index| *index
                    children=move |index| {
                        line(state, figures, Memo::new(move |_| names.read().get(index).cloned().unwrap_or_default()))
                    }
                />
            </div>
        </Show>
        <button id="add-variable" on:click=add>"Add variable"</button>
    }
}

fn line(state: TreeState, figures: Asked<Vec<VariableFigures>>, name: Memo<String>) -> impl IntoView {
    let open = state.open;
    let rename = Callback::new(move |new: String| {
        let old = name.get_untracked();
        open.try_edit(|document| {
            variables::check_new_name(document, &new).map(|()| variables::rename(document, &old, &new))
        });
    });
    let own =
        Memo::new(move |_| figures.with(|all| all.iter().find(|own| own.name == *name.read()).cloned()).flatten());
    let value_path = move || variables::value_path(&name.read());
    let end_path = move |end: Field| end.within(&variables::range_path(&name.read()));
    let value = open.watch(move |document| state.outcome.entry(document, &value_path()));
    let set_value = move |event| {
        let (path, text) = (untrack(value_path), event_target_value(&event));
        // An empty value stays, as removing it would remove the variable.
        if text.trim().is_empty() {
            open.edit_field(&path, |document| document.set(&path, Some("".into())))
        } else {
            open.enter_formula(&path, &text)
        }
    };
    let end = move |end: Field, usual: fn(VariableFigures) -> Option<String>| {
        let set = move |event| {
            let path = untrack(|| end_path(end));
            open.edit_field(&path, |document: &mut Document| {
                variables::keep_default_ranges(document);
                quantities::enter(document, &path, &event_target_value(&event), open.decimal_mark);
            });
        };
        let text = open.watch(move |document| document.typed_number(&end_path(end)));
        view! {
            <input
                aria-label=move || format!("{}, {} end", name.get(), end.key)
                placeholder=move || own.get().and_then(usual)
                prop:value=text
                on:focus=select_all
                on:input=set
            />
        }
    };
    let is_formula = open.watch(move |document| document.number(&value_path()).is_none());
    let worked_out = move || own.get()?.worked_out.filter(|_| is_formula.get());
    let paths = move || [value_path(), end_path(LOW), end_path(HIGH)];
    let fault = move || paths().iter().find_map(|path| state.outcome.fault_at(path));
    let readings = open.watch(move |document| paths().map(|path| document.reading(&path)));
    view! {
        <div class="line">
            <SettledInput label=Signal::derive(move || format!("Name of {}", name.get())) text=name on_settle=rename />
            <span class="formula">
                <input
                    aria-label=move || format!("Value of {}", name.get())
                    aria-invalid=move || value.read().fault.is_some().to_string()
                    spellcheck="false"
                    title=move || value.read().text.clone()
                    prop:value=move || value.read().text.clone()
                    on:focus=select_all
                    on:input=set_value
                />
                {move || worked_out().map(|figure| view! { <output>"= " {figure}</output> })}
            </span>
            {end(LOW, |figures| figures.low)}
            {end(HIGH, |figures| figures.high)}
            <IconButton
                icon=Icon::Remove
                label=Signal::derive(move || format!("Remove {}", name.get()))
                on_click=move |_| {
                    let name = name.get_untracked();
                    open.edit(|document| variables::remove(document, &name));
                }
            />
            {move || fault().map(|fault| view! { <small class="invalid">{fault}</small> })}
            {move || readings.get().map(reading_view)}
        </div>
    }
    .into_any()
}
