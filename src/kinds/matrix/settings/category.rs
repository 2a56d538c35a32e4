//! A category's settings, and the choice of the category that something is in.

use leptos::prelude::*;
use weighpoint::unstable::base::field;
use weighpoint::unstable::document::Document;
use weighpoint::unstable::kinds::matrix::edit::{SCALING, categories};
use weighpoint::unstable::kinds::matrix::fields;

use crate::browser;
use crate::kinds::matrix::MatrixState;
use crate::widgets::{Entry, Field, Select, SettledInput};

/// No name has spaces at its ends.
const NEW: &str = " new";

fn name_at(document: &Document, record: &str) -> String {
    document.criterion_at(record.into()).name()
}

pub(super) fn view(state: MatrixState, record: String) -> AnyView {
    let (open, stored) = (state.open, StoredValue::new(record.clone()));
    let name = open.watch(move |document| name_at(document, &stored.read_value()));
    let rename = Callback::new(move |new: String| {
        let old = name.get_untracked();
        open.try_edit(|document| categories::rename(document, &old, &new));
        state.opened.set(Some(name.get_untracked()));
    });
    let threshold = |label: &str, end: field::Field| {
        let path = StoredValue::new(end.within(&fields::REQUIRE.within(&record)));
        let entry = open.watch(move |document| {
            // Ratings that are added up as typed give a category a score in their own terms.
            let is_as_typed =
                document.text(SCALING) == "none" && !document.criteria().any(|own| own.has(fields::SCALE));
            let placeholder = if is_as_typed { "A mean rating, such as 3" } else { "Such as 60% or 0.6" };
            Entry { placeholder: placeholder.into(), ..state.outcome.entry(document, &path.read_value()) }
        });
        let on_input = Callback::new(move |text: String| {
            let path = path.get_value();
            open.edit_field(&path, |document| categories::enter_threshold(document, &path, &text, open.decimal_mark));
        });
        view! { <Field label entry on_input /> }
    };
    let ungroup = move |_| {
        let name = name.get_untracked();
        let has_threshold = open.peek(|document| document.criterion_at(stored.get_value()).has(fields::REQUIRE));
        open.try_edit(|document| categories::ungroup(document, &name));
        if has_threshold {
            open.notices.say(format!("The threshold on {name} went with it."));
        }
        browser::focus_soon("#help-with-weights".into());
    };
    view! {
        <label class="field">
            <span>"Category name"</span>
            <SettledInput label="Category name" text=name on_settle=rename />
        </label>
        {state.number_field("Weight".into(), fields::WEIGHT.within(&record), None, "The total of what is in it".into())}
        {threshold("Must score at least", fields::MIN)}
        {state.text_field("Note", fields::NOTE.within(&record), "", None)}
        {picker(state, record.clone())}
        <p><button class="link" on:click=ungroup>"Ungroup"</button></p>
    }
    .into_any()
}

pub(super) fn picker(state: MatrixState, record: String) -> AnyView {
    let (open, record) = (state.open, StoredValue::new(record));
    let value =
        open.watch(move |document| categories::around(document, &record.read_value()).pop().unwrap_or_default());
    let choices = open.watch(move |document| {
        let others =
            categories::destinations(document, &record.read_value()).into_iter().map(|name| (name.clone(), name));
        [(String::new(), "None".into())].into_iter().chain(others).chain([(NEW.into(), "A new one…".into())]).collect()
    });
    let on_change = Callback::new(move |category: String| {
        let name = open.peek(|document| name_at(document, &record.read_value()));
        if category != NEW {
            let category = Some(category.as_str()).filter(|category| !category.is_empty());
            open.try_edit(|document| categories::move_into(document, &name, category));
            return browser::focus_soon(".settings select[aria-label='In category']".into());
        }
        open.try_edit(|document| categories::enclose(document, &name).map(|new| state.opened.set(Some(new))));
        browser::focus_soon(".settings input[aria-label='Category name']".into());
    });
    view! { <Select label="In category" choices value on_change /> }.into_any()
}
