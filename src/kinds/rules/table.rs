//! The editor of one decision table: its rules, its hit policy, and what it gives when none matches.

use std::sync::Arc;

use leptos::prelude::*;
use weighpoint::unstable::base::keyword::Keyword;
use weighpoint::unstable::document::Document;
use weighpoint::unstable::kinds::rules::HitPolicy;
use weighpoint::unstable::kinds::rules::edit::{self, Column};
use weighpoint::unstable::kinds::rules::fields::HIT_POLICY;
use weighpoint::unstable::kinds::rules::model::Form;

use super::{RulesState, sheet};
use crate::widgets::grid::Grid;
use crate::widgets::{Field, Select};

#[component]
pub(super) fn Rules(state: RulesState) -> impl IntoView {
    let table = state.table;
    let policies: Vec<_> =
        HitPolicy::all().map(|policy| (policy.name().to_owned(), policy.in_words().to_owned())).collect();
    let policy = table.watch(Document::hit_policy_name);
    let set_policy =
        Callback::new(move |name: String| table.edit(|document| document.set_text(&HIT_POLICY.path(), &name)));
    let has_no_room =
        Memo::new(move |_| state.form.get() == Form::Dmn || state.columns.read().contains(&Column::Condition));
    view! {
        <Grid id="rules" label="Rules" sheet=Arc::new(sheet::RuleSheet(state)) />
        <p class="quiet hint">
            "Type conditions such as "
            <code>">= 100"</code>
            ", "
            <code>"10..49"</code>
            ", "
            <code>"EU, UK"</code>
            " or "
            <code>"not US"</code>
            "; blank means any. Outputs may be formulas; for text, start one with =. "
            <button class="link" hidden=has_no_room on:click=move |_| state.wants_condition.set(true)>
                "Add a column for other conditions"
            </button>
        </p>
        <div class="fields wide">
            <Select label="When several rules match" choices=policies value=policy on_change=set_policy />
        </div>
    }
}

#[component]
pub(super) fn Otherwise(state: RulesState) -> impl IntoView {
    let outputs = move || {
        state.columns.get().into_iter().filter(|column| matches!(column, Column::Output(..))).collect::<Vec<_>>()
    };
    let default = move |column: Column| {
        let (label, path) = (format!("Otherwise, {}", column.heading()), edit::default_path(column.heading()));
        let cell = StoredValue::new((column, path));
        let entry =
            state.table.watch(move |document| cell.with_value(|(column, path)| state.entry(document, column, path)));
        let on_input = Callback::new(move |text: String| {
            cell.with_value(|(column, path)| state.enter(column, path, &text));
        });
        view! { <Field label entry on_input /> }
    };
    view! {
        <h2>"When no rule matches" <small>"Leave these empty to get no result."</small></h2>
        <div class="fields"><For each=outputs key=|column| format!("{column:?}") children=default /></div>
    }
}
