//! The form that declares a rule set's inputs, or its outputs.

use leptos::prelude::*;
use weighpoint::unstable::base::error::Result;
use weighpoint::unstable::base::words::capitalized;
use weighpoint::unstable::document::Document;
use weighpoint::unstable::kinds::rules::edit::fields::{self, Field, KINDS, Side};
use weighpoint::unstable::kinds::rules::model::Form;
use weighpoint::unstable::kinds::rules::schema::Kind;

use super::RulesState;
use super::lens::Lens;
use crate::browser;
use crate::widgets::{Icon, IconButton, SettledInput};

/// A chain's inputs are shared, and each of its tables has outputs of its own.
fn lens(state: RulesState, side: Side) -> Lens {
    if side == Side::Input { state.whole } else { state.table }
}

#[component]
pub(super) fn Fields(state: RulesState, side: Side) -> impl IntoView {
    let (open, noun) = (lens(state, side), side.noun());
    let all = open.watch(move |document| fields::all(document, side));
    let add = move |_| {
        open.edit(|document| drop(fields::add(document, side, noun, Kind::Number)));
        browser::focus_soon(format!(".declared.{noun} .declaration:last-child input"));
    };
    let line =
        move |index: usize| line(state, side, Memo::new(move |_| all.read().get(index).cloned().unwrap_or_default()));
    view! {
        <h2>{capitalized(noun)} "s"</h2>
        <div class=format!("declared {noun}")>
            <div class="declaration heading">
                <span>"Name"</span><span>"Kind"</span><span>"Allowed values"</span><span>"Required"</span>
            </div>
            <For each=move || 0..all.read().len() key=|index| *index children=line />
        </div>
        <button id=format!("add-{noun}") on:click=add>{format!("Add {noun}")}</button>
    }
    .into_any()
}

fn line(state: RulesState, side: Side, field: Memo<Field>) -> AnyView {
    let (open, mark) = (lens(state, side), state.open.decimal_mark);
    let change = move |change: &dyn Fn(&mut Document, &Field) -> Result<()>| {
        let field = field.get_untracked();
        open.try_edit(|document| change(document, &field));
    };
    let edit = move |edit: &dyn Fn(&mut Document, &Field)| {
        let field = field.get_untracked();
        open.edit(|document| edit(document, &field));
    };
    let rename = Callback::new(move |new: String| {
        change(&|document, field| {
            fields::check_new_name(document, &side.field_path(&new), &new)
                .map(|()| fields::rename(document, side, field, &new))
        });
    });
    let restrict = Callback::new(move |typed: String| {
        change(&|document, field| fields::set_allowed(document, side, field, &typed, mark))
    });
    let retype = move |event| {
        let kind = KINDS
            .into_iter()
            .find(|(name, _)| *name == event_target_value(&event))
            .map_or(Kind::Other, |(_, kind)| kind);
        edit(&|document, field| fields::set_kind(document, side, field, kind, mark));
    };
    let require = move |event| {
        edit(&|document, field| fields::set_required(document, side, &field.name, event_target_checked(&event)))
    };
    // Its line goes, and the focus must not go with it.
    let take_out = move |change: &dyn Fn(&mut Document, &Field)| {
        edit(change);
        browser::focus(&format!("#add-{}", side.noun()));
    };
    let option = move |(name, kind): (&'static str, Kind)| {
        view! {
            <option prop:selected=move || field.read().kind == kind>{name}</option>
        }
    };
    let label = move |before: &'static str, after: &'static str| {
        Signal::derive(move || format!("{before}{}{after}", field.read().name))
    };
    let (icon, other_side) = if side == Side::Input { (Icon::Down, " an output") } else { (Icon::Up, " an input") };
    let fault = move || {
        let path = open.path(&side.field_path(&field.read().name)) + "/";
        state
            .outcome
            .fault
            .get()
            .filter(|fault| fault.path.starts_with(&path))
            .map(|fault| view! { <small class="invalid">{fault.to_string()}</small> })
    };
    view! {
        <div class="declaration">
            <SettledInput label=label("Name of ", "") text=Signal::derive(move || field.get().name) on_settle=rename />
            <select aria-label=label("Kind of ", "") on:change=retype>{KINDS.map(option)}</select>
            <SettledInput
                label=label("Allowed values of ", "")
                text=Signal::derive(move || field.get().allowed)
                placeholder="any"
                on_settle=restrict
            />
            <label>
                <input
                    type="checkbox"
                    aria-label=label("", " is required")
                    prop:checked=move || field.read().is_required
                    on:change=require
                />
                <span>"Required"</span>
            </label>
            <Show when=move || state.form.get() == Form::Table fallback=|| view! { <span /> }>
                <IconButton
                    icon
                    label=label("Make ", other_side)
                    on_click=move |_| take_out(&|document, field| fields::change_side(document, side, field, mark))
                />
            </Show>
            <IconButton
                icon=Icon::Remove
                label=label("Remove ", "")
                on_click=move |_| take_out(&|document, field| fields::remove(document, side, &field.name))
            />
            {fault}
        </div>
    }
    .into_any()
}
