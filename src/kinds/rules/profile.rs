//! The default profile: thresholds and rates that rules share, and that a caller may replace.

use leptos::prelude::*;
use weighpoint::unstable::document::Document;
use weighpoint::unstable::kinds::rules::edit::{fields, profile};

use super::RulesState;
use crate::browser::{self, select_all};
use crate::widgets::{Icon, IconButton, SettledInput};

#[component]
pub(super) fn Profile(state: RulesState) -> impl IntoView {
    let names = state.open.watch(profile::names);
    let add = move |_| {
        state.open.edit(profile::add);
        browser::focus_soon(".declared.profile .declaration:last-child input".into());
    };
    let line =
        move |index: usize| line(state, Memo::new(move |_| names.read().get(index).cloned().unwrap_or_default()));
    view! {
        <h2>"Profile" <small>"Settings that rules use as profile.name."</small></h2>
        <div class="declared profile"><For each=move || 0..names.read().len() key=|index| *index children=line /></div>
        <button on:click=add>"Add setting"</button>
    }
}

fn line(state: RulesState, name: Memo<String>) -> AnyView {
    let open = state.open;
    let rename = Callback::new(move |new: String| {
        let old = name.get_untracked();
        open.try_edit(|document| {
            fields::check_new_name(document, &profile::path(&new), &new)
                .map(|()| profile::rename(document, &old, Some(&new)))
        });
    });
    let value = open.watch(move |document| profile::typed(document, &name.read()));
    let set = move |event| {
        let (name, text) = (name.get_untracked(), event_target_value(&event));
        open.edit_field(profile::path(&name), |document: &mut Document| {
            profile::enter(document, &name, &text, open.decimal_mark)
        });
    };
    let remove = move |_| {
        let name = name.get_untracked();
        open.edit(|document| profile::rename(document, &name, None));
    };
    let label = move |before: &'static str| Signal::derive(move || format!("{before} {}", name.get()));
    let fault = move || {
        state
            .outcome
            .fault_at(&profile::path(&name.read()))
            .map(|fault| view! { <small class="invalid">{fault}</small> })
    };
    view! {
        <div class="declaration">
            <SettledInput label=label("Name of") text=name on_settle=rename />
            <input aria-label=label("Value of") spellcheck="false" prop:value=value on:focus=select_all on:input=set />
            <IconButton icon=Icon::Remove label=label("Remove") on_click=remove />
            {fault}
        </div>
    }
    .into_any()
}
