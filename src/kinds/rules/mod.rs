//! The editor and the results of a rule set.

mod checks;
mod fields;
mod profile;
mod sheet;
mod state;
mod trial;

use std::sync::Arc;

use leptos::prelude::*;
use weighpoint::unstable::base::keyword::Keyword;
use weighpoint::unstable::document::{Document, Kind};
use weighpoint::unstable::kinds::rules::edit::{Column, units};
use weighpoint::unstable::kinds::rules::fields::{DESCRIPTION, HIT_POLICY, ID, META, VERSION};
use weighpoint::unstable::kinds::rules::{self, HitPolicy};
use weighpoint::unstable::present::outline::Topic;
use weighpoint::unstable::view::rules::{AskChecks, AskTrial, Case, Trial};

use crate::shell::results::Section;
use crate::shell::{Open, Outcome, Panes};
use crate::widgets::grid::Grid;
use crate::widgets::{Field, Select};
use state::{RulesState, read_as};

pub fn panes(open: Open, outcome: Outcome) -> Panes {
    let (wants_condition, case) = (RwSignal::new(false), RwSignal::new(Case::new()));
    let columns = open.watch(move |document| rules::edit::columns(document, wants_condition.get()));
    let doubts = open.watch(units::doubts);
    let (mark, is_open) = (open.decimal_mark, open.watch(|document| document.kind() == Kind::Rules));
    let checks = outcome.ask(move || is_open.get().then_some(AskChecks(mark)));
    let can_try = move || is_open.get() && !case.read().is_empty() && outcome.fault.read().is_none();
    let tried = outcome.ask(move || can_try().then(|| AskTrial { case: case.get(), mark }));
    let trial = Memo::new(move |_| tried.with(Trial::clone).filter(|_| can_try()));
    let tried_case = Memo::new(move |_| tried.with(|trial| trial.case.clone()));
    let state = RulesState { open, outcome, wants_condition, columns, doubts, checks, case, trial, tried_case };
    let results = move || {
        view! {
            <trial::TryIt state />
            <checks::Findings state />
            <checks::SavedTests state />
            <Section outcome topic=Topic::Notes />
        }
    };
    let editor = move || view! { <Editor state /> };
    Panes { kind: Kind::Rules, can_edit: rules::edit::fits_a_table, editor: editor.into(), results: results.into() }
}

#[component]
fn Editor(state: RulesState) -> impl IntoView {
    let open = state.open;
    let policies: Vec<_> =
        HitPolicy::all().map(|policy| (policy.name().to_owned(), policy.in_words().to_owned())).collect();
    let policy = open.watch(Document::hit_policy_name);
    let set_policy =
        Callback::new(move |name: String| open.edit(|document| document.set_text(&HIT_POLICY.path(), &name)));
    let has_condition = Memo::new(move |_| state.columns.read().contains(&Column::Condition));
    let outputs = move || {
        state.columns.get().into_iter().filter(|column| matches!(column, Column::Output(..))).collect::<Vec<_>>()
    };
    let default = move |column: Column| {
        let (label, path) = (format!("Otherwise, {}", column.heading()), rules::edit::default_path(column.heading()));
        let cell = StoredValue::new((column, path));
        let entry = open.watch(move |document| cell.with_value(|(column, path)| state.entry(document, column, path)));
        let on_input = Callback::new(move |text: String| {
            cell.with_value(|(column, path)| state.enter(column, path, &text));
        });
        view! { <Field label entry on_input /> }
    };
    view! {
        <div class="rules-editor">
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
                <button class="link" hidden=has_condition on:click=move |_| state.wants_condition.set(true)>
                    "Add a column for other conditions"
                </button>
            </p>
            <div class="fields wide">
                <Select label="When several rules match" choices=policies value=policy on_change=set_policy />
            </div>
            <fields::Fields state side=rules::edit::fields::Side::Input />
            <fields::Fields state side=rules::edit::fields::Side::Output />
            <h2>"When no rule matches" <small>"Leave these empty to get no result."</small></h2>
            <div class="fields"><For each=outputs key=|column| format!("{column:?}") children=default /></div>
            <profile::Profile state />
            <h2>"For agents"</h2>
            <div class="fields">
                {state.text_field("Id", ID.path())}
                {state.text_field("Version", VERSION.path())}
                {state.text_field("Description", DESCRIPTION.within(&META.path()))}
            </div>
        </div>
    }
}
